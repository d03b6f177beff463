#include <support/ladders.hpp>

#include <ecmath/field/representation.hpp>

#include <cfenv>
#include <cstring>
#include <random>
#include <vector>

namespace ecmath::test::special_fields {
namespace {

template <class Field>
integer modulus() {
    return detail::from_words(Field::modulus_words());
}

/// Numbers that fill the words, around every place where a carry or a reduction changes course.
template <class Field>
std::vector<integer> edge_numbers() {
    const integer p = modulus<Field>();
    const integer limit = detail::power_of_two(Field::bits() + 1);
    std::vector<integer> centres{0, p, 2 * p, limit / 2, limit / 38};
    for (int bit = 64; bit < Field::bits(); bit += 64) {
        centres.push_back(detail::power_of_two(bit));
        centres.push_back(limit - detail::power_of_two(bit));
    }
    std::vector<integer> numbers;
    for (const integer& centre : centres) {
        for (const int offset : {-38, -1, 0, 1}) numbers.push_back(mod(centre + offset, limit));
    }
    std::mt19937_64 random{Field::bits()};
    for (int i = 0; i < 20; ++i) numbers.push_back(detail::random_below(random, limit));
    return numbers;
}

template <class Field, class E>
void check_words() {
    const integer p = modulus<Field>();
    const auto unreduced = [](const integer& n) {
        typename E::words words;
        detail::to_words(n, words);
        return E{words};
    };
    const auto numbers = edge_numbers<Field>();
    for (const integer& m : numbers) {
        CAPTURE(m);
        const E a = unreduced(m);
        REQUIRE(residue_of(a) == m % p);
        REQUIRE(is_zero(a) == (m % p == 0));
        REQUIRE(residue_of(square(a)) == m * m % p);
        REQUIRE(residue_of(inverse_or_zero(a)) == powm(m, p - 2, p));
        const auto root = sqrt_vartime(a);
        REQUIRE(root.has_value() == (powm(m, (p - 1) / 2, p) != p - 1));
        if (root) REQUIRE((residue_of(*root) % 2 == 0 && square(*root) == a));
        for (const std::int32_t c : {0, 121665, -833, INT32_MAX, INT32_MIN}) {
            REQUIRE(residue_of(a * small_integer{c}) == mod(m * c, p));
        }
        for (const integer& n : numbers) {
            CAPTURE(n);
            const E b = unreduced(n);
            REQUIRE(residue_of(a + b) == (m + n) % p);
            REQUIRE(residue_of(a - b) == mod(m - n, p));
            REQUIRE(residue_of(a * b) == m * n % p);
        }
    }
}

template <class Field>
void check_field() {
    check_words<Field, typename Field::element>();
    REQUIRE(residue_of(Field::from_int(INT64_MIN)) == mod(integer{INT64_MIN}, modulus<Field>()));
    std::vector<std::uint64_t> words;
    for (int i = 0; i < 10; ++i) {
        REQUIRE(residue_of(Field::from_words(words)) ==
                detail::from_words(words) % modulus<Field>());
        words.push_back(~std::uint64_t{0} - i);
    }
}

TEST_CASE("the special fields agree with GMP at the edges of their words") {
    check_field<p127_field>();
    check_field<p25519_field>();
    for_each_of<mulx_words>([](mulx_words) {
        check_words<p25519_field, mulx_words::arithmetic<p25519_field>::element>();
    });
}

TEST_CASE("division steps invert numbers of every length modulo 2^255 - 19") {
    const p25519_field k;
    std::mt19937_64 random{590};
    for (int i = 0; i < 10200; ++i) {
        const integer n = detail::random_bits(random, i % 255) + 1;
        const auto a = element_of(k, i % 3 == 0 ? n : i % 3 == 1 ? -n : n << (254 - i % 255));
        CAPTURE(i);
        REQUIRE((a * inverse(a) == k.one()));
    }
}

/// Limbs as plain numbers, so that the checks are compiled once.
struct limb_values {
    std::vector<std::vector<std::int64_t>> lanes;
    std::vector<std::pair<std::int64_t, std::int64_t>> ranges;
    std::vector<int> positions;

    [[nodiscard]] integer value(std::size_t lane) const {
        integer sum = 0;
        for (std::size_t i = 0; i < positions.size(); ++i)
            sum += lanes[lane][i] * detail::power_of_two(positions[i]);
        return sum;
    }

    void require(const integer& p, const std::function<integer(std::size_t)>& expected) const {
        for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
            REQUIRE(mod(value(lane) - expected(lane), p) == 0);
            for (std::size_t i = 0; i < ranges.size(); ++i) {
                REQUIRE((ranges[i].first <= lanes[lane][i] && lanes[lane][i] <= ranges[i].second));
            }
        }
    }
};

template <class S>
using limb_matrix = typename S::scalar[S::size][sizeof(typename S::lane) / 8];

template <class S>
ECMATH_NOINLINE limb_values values_of(const typename S::value& v,
                                      const detail::bounds_of<S>& bounds) {
    limb_matrix<S> matrix;
    std::memcpy(matrix, &v, sizeof(matrix));
    limb_values r;
    r.lanes.resize(std::size(matrix[0]));
    for (int i = 0; i < S::size; ++i) {
        r.positions.push_back(S::position(i));
        r.ranges.emplace_back(bounds.limb.at[i].low, bounds.limb.at[i].high);
        for (std::size_t lane = 0; lane < r.lanes.size(); ++lane)
            r.lanes[lane].push_back(S::to_digit(i, matrix[i][lane]));
    }
    return r;
}

/// Every limb is at the top of its range in round 0. Later, each is at or next to either end.
template <class A>
A extreme(std::mt19937_64& random, int round) {
    using S = typename A::scheme;
    limb_matrix<S> matrix;
    for (int i = 0; i < S::size; ++i) {
        const auto range = A::bounds.limb.at[i];
        for (auto& limb : matrix[i]) {
            const auto inside = static_cast<std::int64_t>(round == 0 ? 0 : random() % 4);
            limb = S::to_scalar(
                i, round < 4 || random() % 2 == 0 ? range.high - inside : range.low + inside);
        }
    }
    A a;
    std::memcpy(&a.v, matrix, sizeof(matrix));
    return a;
}

/// The widest limbs, in eighths of their nominal size, that a product takes without a carry.
template <class S>
constexpr std::int64_t widest_factor() {
    const auto fits = [](std::int64_t eighths) {
        const auto limbs = detail::bounds_of<S>::nominal(eighths).limb;
        return detail::bounds_of<S>{S::model::template product<false>(limbs, limbs)}.usable();
    };
    std::int64_t eighths = 0;
    for (std::int64_t step = 2048; step > 0; step /= 2) eighths += fits(eighths + step) ? step : 0;
    return eighths;
}

template <class Field, class R>
void check_limbs() {
    using arithmetic = typename R::template arithmetic<Field>;
    using S = typename arithmetic::element::scheme;
    constexpr std::int64_t widest = widest_factor<S>();
    static_assert(widest >= S::stored_eighths);
    using wide = detail::limbs<S, detail::bounds_of<S>::nominal(widest)>;
    const integer p = modulus<Field>();
    const auto read = [](const auto& x)
                          ECMATH_INLINE_LAMBDA { return values_of<S>(x.v, x.bounds); };

    std::mt19937_64 random{widest};
    for (int round = 0; round < 40; ++round) {
        CAPTURE(round, widest);
        const auto a = extreme<wide>(random, round);
        const auto b = extreme<wide>(random, round);
        const std::int32_t small = (round % 2 == 0 ? 1 : -1) * ((1 << 26) - 1);
        const auto fixed = -Field::from_int(1 + round / 2);
        limb_values product;
        limb_values squared;
        limb_values scaled;
        limb_values by_fixed;
        std::array<typename Field::element, arithmetic::lanes> stored;
        with_arithmetic<Field>(R{}, [&](auto in) ECMATH_INLINE_LAMBDA {
            const auto ab = a * b;
            const auto difference = a - b;
            product = read(ab);
            squared = read(square(a));
            scaled =
                read(difference * in.template load_small<26>(Field{}, [&](int) { return small; }));
            by_fixed = read(a * in.load_fixed([&](int) { return fixed; }));
            stored = in.store(difference - ab - ab);
        });
        const limb_values x = read(a);
        const limb_values y = read(b);
        product.require(p, [&](std::size_t i) { return x.value(i) * y.value(i); });
        squared.require(p, [&](std::size_t i) { return x.value(i) * x.value(i); });
        scaled.require(p, [&](std::size_t i) { return (x.value(i) - y.value(i)) * small; });
        by_fixed.require(p, [&](std::size_t i) { return x.value(i) * residue_of(fixed); });
        for (std::size_t i = 0; i < stored.size(); ++i) {
            REQUIRE(residue_of(stored[i]) ==
                    mod(x.value(i) - y.value(i) - 2 * x.value(i) * y.value(i), p));
        }
    }
}

const auto check_both_primes = []<class R>(R) {
    check_limbs<p127_field, R>();
    check_limbs<p25519_field, R>();
};

TEST_CASE("integer limbs at their bounds give exact results within the bounds claimed") {
    for_each_of<avx2_limbs, ifma_limbs, modelled_ifma_limbs>(check_both_primes);
}

TEST_CASE("floating-point limbs at their bounds are exact under every rounding mode") {
    const struct restore {
        ~restore() { std::fesetround(FE_TONEAREST); }
    } on_exit;
    for (const int mode : {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO}) {
        CAPTURE(mode);
        REQUIRE(std::fesetround(mode) == 0);
        for_each_of<float_limbs, float_vector_limbs>(check_both_primes);
        REQUIRE(std::fegetround() == mode);
    }
}

TEST_CASE("interval arithmetic refuses limbs that would overflow or round") {
    // Headroom is 585 and 16.4 for limbs of half the nominal size, so 12.09 and 2.02 times it.
    STATIC_REQUIRE(widest_factor<float_limbs::arithmetic<p127_field>::element::scheme>() == 96);
    STATIC_REQUIRE(widest_factor<float_limbs::arithmetic<p25519_field>::element::scheme>() == 16);
    // An operand of IFMA is below 2^52: twice 2^51, and 128 times 2^43 with its factor of 4.
    STATIC_REQUIRE(
        widest_factor<modelled_ifma_limbs::arithmetic<p25519_field>::element::scheme>() == 15);
    STATIC_REQUIRE(widest_factor<modelled_ifma_limbs::arithmetic<p127_field>::element::scheme>() ==
                   1023);
}

}  // namespace
}  // namespace ecmath::test::special_fields
