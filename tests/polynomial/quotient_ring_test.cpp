// One suite for the quotient rings and the long polynomials of every field. The reference is the
// schoolbook's arithmetic, written here, and NTL for factors.
#include <support/ntl.hpp>
#include <support/small_field.hpp>
#include <support/test.hpp>

#include <ecmath/field/any_field.hpp>
#include <ecmath/field/fixed_prime_field.hpp>
#include <ecmath/polynomial/factors.hpp>

#include <NTL/ZZ_pXFactoring.h>

#include <atomic>
#include <map>
#include <random>

namespace ecmath::quotient_ring_test {

template <class Field>
struct schoolbook {
    using list = std::vector<element_t<Field>>;
    Field field;
    std::mt19937_64 random{1};

    list draw(std::size_t degree) {
        list a(degree + 1, field.one());
        for (std::size_t i = 0; i < degree; ++i) a[i] = field.random(random);
        return a;
    }
    [[nodiscard]] list plus(list a, const list& b, int sign = 1) const {
        a.resize(std::max(a.size(), b.size()), field.zero());
        for (std::size_t i = 0; i < b.size(); ++i) a[i] += sign < 0 ? -b[i] : b[i];
        while (!a.empty() && is_zero(a.back())) a.pop_back();
        return a;
    }
    [[nodiscard]] list times(const list& a, const list& b) const {
        list c(a.size() + b.size(), field.zero());
        for (std::size_t i = 0; i < a.size(); ++i) {
            for (std::size_t j = 0; j < b.size(); ++j) c[i + j] += a[i] * b[j];
        }
        return plus(c, {});
    }
    /// For a monic f.
    [[nodiscard]] list modulo(list a, const list& f) const {
        for (; a.size() >= f.size(); a.pop_back()) {
            for (std::size_t i = 1; i < f.size(); ++i) {
                a[a.size() - 1 - i] -= a.back() * f[f.size() - 1 - i];
            }
        }
        return plus(a, {});
    }
    [[nodiscard]] list power(const list& a, const integer& e, const list& f) const {
        if (e == 0) return {field.one()};
        const list half = power(a, e / 2, f);
        const list even = modulo(times(half, half), f);
        return e % 2 == 0 ? even : modulo(times(even, a), f);
    }
};

template <class Rings>
void check_rings(const Rings& rings, std::initializer_list<std::size_t> degrees) {
    static_assert(quotient_ring<typename Rings::ring>);
    const auto& field = rings.field();
    schoolbook<std::remove_cvref_t<decltype(field)>> book{field};
    for (const std::size_t n : degrees) {
        CAPTURE(field_size(field), n);
        const auto f = book.draw(n);
        const auto long_a = book.draw(3 * n);
        const auto a = book.modulo(long_a, f);
        const auto b = book.modulo(book.draw(n), f);
        auto ring = rings.make_ring(f);
        const auto is = [&](const auto& ours, const auto& expected) {
            return ring.lift(ours) == book.modulo(expected, f);
        };
        const auto x = ring.from(long_a);
        const auto y = ring.from(b);
        REQUIRE((is(x, a) && ring.degree() == n && ring.modulus() == f));
        REQUIRE(is(ring.square(x), book.times(a, a)));
        const auto u = ring.transform(x);
        const auto v = ring.transform(y);
        REQUIRE(
            (is(ring.add(x, y), book.plus(a, b)) && is(ring.subtract(x, y), book.plus(a, b, -1))));
        REQUIRE((is(ring.multiply(x, y), book.times(a, b)) &&
                 is(ring.multiply(u, v), book.times(a, b))));
        REQUIRE(is(ring.cross(u, u, u, v), book.times(a, book.plus(a, b, -1))));
        REQUIRE((ring.is_zero(ring.cross(u, v, v, u)) && !ring.is_zero(ring.one())));
        REQUIRE((ring.equal(x, ring.subtract(ring.zero(), x), true) &&
                 !ring.equal(x, ring.add(x, ring.one()), false)));
        REQUIRE((is(ring.power(x, 0), book.draw(0)) && is(ring.power(x, 1), a)));
        if (n > 40) continue;

        const auto line = book.draw(1);
        const integer q = field_size(field);
        for (const integer& e : {integer{1} << 41, (integer{1} << 44) - 333, q, q / 2}) {
            if (n > 9 && bit_length(e) > 50) continue;
            CAPTURE(e);
            REQUIRE(is(ring.power_of_x(e), book.power({field.zero(), field.one()}, e, f)));
            REQUIRE(is(ring.power(ring.from(line), e), book.power(line, e, f)));
            if (n <= 9) REQUIRE(is(ring.power(x, e), book.power(a, e, f)));
        }
        auto composed = book.plus({}, {});
        for (std::size_t i = a.size(); i-- > 0;) {
            composed = book.modulo(book.plus(book.times(composed, b), {a[i]}), f);
        }
        for (const std::size_t uses : {1, 100})
            REQUIRE(is(substitution{ring, y, uses}(x), composed));
    }
    REQUIRE_THROWS_AS(rings.make_ring({field.one()}), invalid_input);
    REQUIRE_THROWS_AS(rings.make_ring({field.one(), field.zero()}), invalid_input);
    const std::atomic<bool> stop = true;
    auto stopped = rings.make_ring(book.draw(12), {.stop = &stop});
    REQUIRE_THROWS_AS(stopped.power_of_x(integer{1} << 70), interrupted);
}

template <class Field>
void check_long_polynomials(const Field& field, std::size_t longest) {
    using poly = polynomial<Field>;
    schoolbook<Field> book{field};
    for (std::size_t n = 11; n <= longest; n = 2 * n + 7) {
        CAPTURE(field_size(field), n);
        const poly a(field, book.draw(n + book.random() % n));
        const poly b(field, book.draw(n));
        const poly rest(field, book.draw(book.random() % n));
        REQUIRE((a * b).coefficients() == book.times(a.coefficients(), b.coefficients()));
        const auto scale = to_element(field, field_size(field) - 1);
        REQUIRE(divide(a * b + rest, b * scale) == std::pair{a * inverse(scale), rest});
        REQUIRE(gcd(a * b, (a * rest + field.one()) * b) == b);
        const auto [g, u, v] = extended_gcd(a * rest, b * rest);
        REQUIRE(
            (g == u * a * rest + v * b * rest && is_zero(a * rest % g) && is_zero(b * rest % g)));
        REQUIRE((u.degree() < b.degree() && v.degree() < a.degree()));
    }
}

/// A product of known factors, some repeated and several of one degree.
template <class Field>
void check_factors(const Field& field) {
    using poly = polynomial<Field>;
    schoolbook<Field> book{field};
    CAPTURE(field_size(field));
    const poly x = poly::x(field);
    // Ben-Or's test, which shares no code with the baby steps and giant steps.
    const auto has_factor = [&](const poly& f) {
        poly power = x;
        for (int d = 1; 2 * d <= f.degree(); ++d) {
            power = pow_mod(power, field_size(field), f);
            if (gcd(f, power - x).degree() > 0) return true;
        }
        return false;
    };
    std::vector<polynomial_factor<Field>> expected;
    poly f = poly::one(field);
    for (const auto& [degree, multiplicity] : {std::pair{1, 6},
                                               {1, 1},
                                               {2, 3},
                                               {3, 1},
                                               {3, 1},
                                               {5, 1},
                                               {5, 1},
                                               {6, 1},
                                               {9, 2},
                                               {10, 1}}) {
        poly g(field);
        for (bool reducible = true; reducible || is_zero(f % g);) {
            g = poly(field, book.draw(degree));
            reducible = has_factor(g);
            REQUIRE(is_irreducible(g) == !reducible);
        }
        for (int i = 0; i < multiplicity; ++i) f *= g;
        expected.push_back({g, multiplicity});
    }
    for (const int max_degree : {0, 1, 4, 5, 9, 1000}) {
        const auto found = irreducible_factors(f, max_degree);
        std::size_t wanted = 0;
        for (const auto& known : expected) {
            if (known.factor.degree() > max_degree) continue;
            ++wanted;
            REQUIRE(std::ranges::any_of(found, [&](const auto& ours) {
                return ours.factor == known.factor && ours.multiplicity == known.multiplicity;
            }));
        }
        REQUIRE(found.size() == wanted);
    }
    const auto roots = find_roots(f);
    REQUIRE((roots.size() == 2 && is_zero(f(roots[0])) && is_zero(f(roots[1]))));
    const poly split = expected[0].factor * expected[1].factor;
    REQUIRE(is_zero(
        split(detail::split_off_root(quotient_rings{field}, split.coefficients()).value())));
}

template <class Field>
void check_field(const Field& field, std::size_t longest = 150) {
    check_rings(quotient_rings{field}, {1, 2, 3, 6, 9, 16, 35, 70});
    check_long_polynomials(field, longest);
    check_factors(field);
}

const integer p61 = (integer{1} << 61) - 1;

TEST_CASE("rings, long polynomials and factors over prime fields") {
    for (const integer& p : {integer{3}, integer{37}, p61, (integer{1} << 128) - 159}) {
        check_field(make_prime_field(p), 600);
    }
    check_rings(plain_rings{make_prime_field(p61)}, {1, 5, 20});
    for (const backend b : test::runnable_backends()) {
        check_rings(quotient_rings{make_prime_field(p61), {.backend = b}}, {7, 33, 140});
    }
}

TEST_CASE("rings, long polynomials and factors over extension fields") {
    check_field(make_extension_field(3, 2));
    check_field(make_extension_field(5, 9));
    check_field(make_extension_field((integer{1} << 65) - 49, 2));
    for (const backend b : test::runnable_backends()) {
        check_rings(quotient_rings{make_extension_field(1009, 3), {.backend = b}}, {7, 33});
    }
}

TEST_CASE("rings, long polynomials and factors over binary fields, any_field and a user's own") {
    check_field(binary_field<>({1, 0}), 1200);
    check_field(binary_field<>({17, 3, 0}));
    check_field(outside::f49{});
    check_field(outside::f4{});
    for (const any_field& field :
         {any_field{make_prime_field(101)}, any_field{binary_field<>({3, 1, 0})},
          any_field{make_extension_field(7, 2)}}) {
        check_long_polynomials(field, 70);
        check_factors(field);
    }
}

TEST_CASE("fields that are fixed at compile time borrow the rings of their run-time types") {
    using fixed = fixed_prime_field<pseudo_mersenne<61, 1>>;
    static_assert(!std::same_as<quotient_rings<fixed>::ring, plain_rings<fixed>::ring>);
    check_field(fixed{}, 300);
    check_field(fixed_extension_field<7, 3, 1>{});
}

TEST_CASE("the factors of random polynomials have the degrees that NTL finds") {
    const prime_field field = make_prime_field(p61);
    const NTL::ZZ_pPush push{test::ntl_integer(p61)};
    schoolbook<prime_field> book{field};
    for (const std::size_t n : {24, 57, 100, 150, 200}) {
        const polynomial f(field, book.draw(n));
        NTL::ZZ_pX theirs;
        for (int i = 0; i <= f.degree(); ++i)
            SetCoeff(theirs, i, to_integer(f[i]).convert_to<long>());
        std::map<long, long> surplus;
        for (const auto& part : CanZass(theirs)) surplus[deg(part.a)] += part.b;
        auto product = polynomial<prime_field>::one(field);
        for (const auto& part : irreducible_factors(f)) {
            surplus[part.factor.degree()] -= part.multiplicity;
            product *= part.factor;
        }
        REQUIRE(product == f);
        for (const auto& [degree, count] : surplus) REQUIRE(count == 0);
    }
}

TEST_CASE("a gcd by long products finds a planted factor") {
    const auto check = [](const auto& field, std::size_t n) {
        schoolbook<std::remove_cvref_t<decltype(field)>> book{field};
        const polynomial a(field, book.draw(n));
        const polynomial common(field, book.draw(n / 3));
        const polynomial b = a * polynomial(field, book.draw(n / 2)) + field.one();
        REQUIRE(gcd(a * common, b * common) == common);
        const polynomial c(field, book.draw(n));
        const polynomial g = gcd(a * common, c * common);
        REQUIRE((is_zero(g % common) && is_zero(a * common % g) && is_zero(c * common % g)));
    };
    check(make_prime_field(5), 1500);
    check(make_prime_field(p61), 2500);
    check(make_extension_field(3, 2), 600);
}

TEST_CASE("all the roots of a long split polynomial are found") {
    const prime_field field = make_prime_field(p61);
    const auto x = polynomial<prime_field>::x(field);
    auto f = x;
    std::vector roots{field.zero()};
    for (int i = 1; i < 200; ++i) f *= x - roots.emplace_back(field.from_int(i * i));
    REQUIRE(find_roots(f) == roots);
}

TEST_CASE(
    "a long product refuses coefficients of another field, and a field's tables die with it") {
    schoolbook<prime_field> one{make_prime_field(101)};
    schoolbook<prime_field> other{make_prime_field(103)};
    REQUIRE_THROWS_AS(polynomial(one.field, one.draw(50)) * polynomial(other.field, other.draw(50)),
                      invalid_input);
    std::weak_ptr<int> witness;
    {
        const prime_field field = make_prime_field(p61);
        const auto ring = quotient_rings{field}.make_ring(schoolbook<prime_field>{field}.draw(20));
        witness = detail::prime_access::tables(field).get<std::shared_ptr<int>>(
            0, [] { return std::make_shared<int>(); });
        REQUIRE(!witness.expired());
    }
    REQUIRE(witness.expired());
}

}  // namespace ecmath::quotient_ring_test
