// The modulus policies of binary_field, and the kernels that a fixed modulus unrolls.
#pragma once

#include <algorithm>
#include <concepts>
#include <ecmath/core/detail/gf2/quotient_ring.hpp>
#include <ecmath/core/error.hpp>
#include <initializer_list>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

namespace ecmath {

/// The largest degree of a binary field.
inline constexpr int max_binary_degree = 32768;

/// The polynomial with these exponents as text, such as "x^163 + x^7 + x^6 + x^3 + 1".
inline std::string binary_polynomial_text(std::span<const int> exponents) {
    std::string text;
    for (const int e : exponents) {
        if (!text.empty()) text += " + ";
        text += e == 0 ? "1" : e == 1 ? "x" : "x^" + std::to_string(e);
    }
    return text.empty() ? "0" : text;
}

namespace detail::gf2 {

inline void check_degree(long long degree) {
    if (degree < 1) {
        throw invalid_input("a binary field needs a degree of at least 1, not " +
                            std::to_string(degree));
    }
    if (degree > max_binary_degree) {
        throw limit_exceeded("the degree " + std::to_string(degree) + " is over the limit of " +
                             std::to_string(max_binary_degree) + " for binary fields");
    }
}

/// The exponents in descending order, once they are known to make a polynomial of a legal degree.
inline std::vector<int> checked_exponents(std::vector<int> exponents) {
    if (exponents.empty()) throw invalid_input("the field's polynomial is empty");
    std::sort(exponents.rbegin(), exponents.rend());
    if (exponents.back() < 0) {
        throw invalid_input("the field's polynomial has the negative exponent " +
                            std::to_string(exponents.back()));
    }
    if (const auto twice = std::adjacent_find(exponents.begin(), exponents.end());
        twice != exponents.end()) {
        throw invalid_input("the field's polynomial has the exponent " + std::to_string(*twice) +
                            " twice");
    }
    check_degree(exponents.front());
    return exponents;
}

}  // namespace detail::gf2
/// Avanzi's special square-root-friendly (SSRF) shapes, for which sqrt(x) has degree (n + 1)/2.
enum class ssrf_type : std::uint8_t {
    none,     ///< It has neither shape.
    type_i,   ///< 1 + x U(x)^2: every other exponent is odd
    type_ii,  ///< 1 + (x + 1) x^2 W(x)^2: the other exponents come in pairs 2i + 1, 2i
};

namespace detail {

/// The shape of the polynomial with these descending exponents, irreducible or not.
constexpr ssrf_type ssrf_type_of(std::span<const int> exponents) {
    if (exponents.size() < 3 || exponents.size() % 2 == 0 || exponents.back() != 0) {
        return ssrf_type::none;
    }
    bool odd = true;
    bool paired = true;
    for (std::size_t i = 0; i + 1 < exponents.size(); i += 2) {
        odd = odd && exponents[i] % 2 == 1 && exponents[i + 1] % 2 == 1;
        paired = paired && exponents[i] % 2 == 1 && exponents[i + 1] == exponents[i] - 1;
    }
    return odd ? ssrf_type::type_i : paired ? ssrf_type::type_ii : ssrf_type::none;
}

}  // namespace detail

/// The modulus x^Degree + x^Middle... + 1, fixed at compile time.
template <int Degree, int... Middle>
struct sparse_modulus {
    /// The exponents of all its terms.
    static constexpr std::array<int, sizeof...(Middle) + 2> exponents{Degree, Middle..., 0};

    static_assert(Degree >= 1 && Degree <= max_binary_degree,
                  "the degree of a modulus must be from 1 to 32768");
    static_assert(std::adjacent_find(exponents.begin(), exponents.end(),
                                     [](int a, int b) { return a <= b; }) == exponents.end(),
                  "the exponents of a modulus must descend and be positive: the term 1 is implied");
    static_assert(Degree == 1 || sizeof...(Middle) % 2 == 1,
                  "a modulus with an even number of terms is reducible: x + 1 divides it");
};

/// The modulus x^N + x^K + 1.
template <int N, int K>
struct trinomial : sparse_modulus<N, K> {};

/// The modulus x^N + x^A + x^B + x^C + 1.
template <int N, int A, int B, int C>
struct pentanomial : sparse_modulus<N, A, B, C> {};

/// A modulus of any weight that is required to be SSRF, of either type.
template <int Degree, int... Middle>
struct ssrf : sparse_modulus<Degree, Middle...> {
    static_assert(detail::ssrf_type_of(sparse_modulus<Degree, Middle...>::exponents) !=
                      ssrf_type::none,
                  "this modulus is not SSRF: its exponents must all be odd (type I), or come in "
                  "pairs 2i + 1, 2i (type II)");
};

/// Any polynomial, given at run time by all its exponents: {163, 7, 6, 3, 0}.
struct runtime_modulus {
    /// From the exponents of all the terms, in any order. binary_field validates them.
    runtime_modulus(std::vector<int> all) : exponents(std::move(all)) {}
    runtime_modulus(std::initializer_list<int> all) : exponents(all) {}

    std::vector<int> exponents;  ///< The exponents of all its terms.
};

/// A type with a constant array of descending `exponents`.
template <class M>
concept fixed_modulus = !std::same_as<M, runtime_modulus> &&
                        requires { typename std::integral_constant<int, M::exponents[0]>; };

namespace detail::gf2 {

/// For the library's hot loops: a polynomial given at run time whose elements have W words. They
/// are no larger than that, and trust their operands to be of one field.
template <int W>
struct sized_modulus {};

/// W for those, and otherwise 0.
template <class M>
inline constexpr int sized_words = 0;
template <int W>
inline constexpr int sized_words<sized_modulus<W>> = W;

}  // namespace detail::gf2

/// The modulus of a binary_field: a fixed_modulus, or runtime_modulus.
template <class M>
concept binary_modulus =
    fixed_modulus<M> || std::same_as<M, runtime_modulus> || (detail::gf2::sized_words<M> > 0);

namespace detail::gf2 {

/// Block i of floor(p / x^shift), where p has `Blocks` blocks. Meant for arguments that are
/// constants once loops are unrolled, when it leaves at most two shifts and one shuffle.
template <int Blocks>
ECMATH_INLINE block shifted_block(const block* p, int i, int shift) {
    const auto at = [p](int k)
                        ECMATH_INLINE_LAMBDA { return k >= 0 && k < Blocks ? p[k] : block{}; };
    const int word = 2 * i + (shift >> 6);
    const int bits = shift & 63;
    const block across = straddle(at(word >> 1), at((word >> 1) + 1));
    const block low = word % 2 == 0 ? at(word >> 1) : across;
    const block high = word % 2 == 0 ? across : at((word >> 1) + 1);
    return bits == 0 ? low : low >> bits ^ high << (64 - bits);
}

/// Reduction and the SSRF square root as shifts by constants.
template <fixed_modulus Modulus>
struct unrolled {
    static constexpr int n = Modulus::exponents[0];
    static constexpr int terms = static_cast<int>(Modulus::exponents.size());
    static constexpr int size = words_for(n);
    static constexpr int blocks = (size + 1) / 2;
    static constexpr ssrf_type shape = ssrf_type_of(Modulus::exponents);

    /// Calls f(e), as a constant, for the exponents from index `First` on.
    template <int First, class F>
    ECMATH_INLINE static void for_exponents(const F& f) {
        [&]<int... I>(std::integer_sequence<int, I...>) ECMATH_INLINE_LAMBDA {
            (f(Modulus::exponents[First + I]), ...);
        }(std::make_integer_sequence<int, terms - First>{});
    }

    /// q *= (1 + u^K)(1 + u^2K)..., with u = (f - x^n) / x^n and fractions dropped.
    template <int K>
    ECMATH_INLINE static void divide(block* q) {
        if constexpr (K * (n - Modulus::exponents[1]) < n - 1) {
            ECMATH_GF2_UNROLL for (int i = 0; i < blocks; ++i) {
                block sum = q[i];
                for_exponents<1>([&](int e) ECMATH_INLINE_LAMBDA {
                    if (128 * i + K * (n - e) < n - 1) {
                        sum ^= shifted_block<blocks>(q, i, K * (n - e));
                    }
                });
                q[i] = sum;
            }
            divide<2 * K>(q);
        }
    }

    /// c mod f, for c of `size` blocks and degree at most 2n - 2.
    ECMATH_INLINE static void reduce(u64* out, const block* c) {
        block q[blocks];
        ECMATH_GF2_UNROLL for (int i = 0; i < blocks; ++i) q[i] = shifted_block<size>(c, i, n);
        divide<1>(q);
        ECMATH_GF2_UNROLL for (int i = 0; i < blocks; ++i) {
            block sum = c[i];
            for_exponents<1>([&](int e)
                                 ECMATH_INLINE_LAMBDA { sum ^= shifted_block<blocks>(q, i, -e); });
            if (i == blocks - 1) {
                sum &= size % 2 == 0 ? block{~u64{0}, top_mask(n)} : block{top_mask(n), 0};
            }
            store(out + 2 * i, sum);
        }
    }

    static void multiply_by_hardware(const quotient_ring&, u64* out, const u64* a, const u64* b) {
        block product[size];
        short_product<hardware_carryless, size>(product, short_operand<size>(a).blocks,
                                                short_operand<size>(b).blocks);
        reduce(out, product);
    }

    static void multiply(const quotient_ring& ring, u64* out, const u64* a, const u64* b) {
        block product[size];
        ring.kernels().products->multiply(reinterpret_cast<u64*>(product), a, size, b, size);
        reduce(out, product);
    }

    template <class Carryless>
    static void square(const quotient_ring&, u64* out, const u64* a) {
        block product[size];
        short_square<Carryless, size>(product, short_operand<size>(a).blocks);
        reduce(out, product);
    }

    static ring_kernels kernels(bool hardware) {
        if (!hardware) return {false, software_products(), multiply, square<software_carryless>};
        if constexpr (size <= short_words) {
            return {true, &multiplier::with<hardware_carryless, 2>(), multiply_by_hardware,
                    square<hardware_carryless>};
        } else {
            return {true, &multiplier::with<hardware_carryless, short_words>(), multiply,
                    square<hardware_carryless>};
        }
    }

    /// even + sqrt(x) odd, which needs no reduction. The exponents of sqrt(x) are those of f,
    /// halved and rounded up; type I leaves out the constant.
    static void ssrf_sqrt(u64* out, const u64* a) {
        constexpr int halves = (blocks + 1) / 2;
        block even[halves], odd[halves];
        ECMATH_GF2_UNROLL for (int i = 0; i < halves; ++i) {
            const auto both = unzip(load_block(a, size, 2 * i), load_block(a, size, 2 * i + 1));
            even[i] = both[0];
            odd[i] = both[1];
        }
        ECMATH_GF2_UNROLL for (int i = 0; i < blocks; ++i) {
            block sum = shifted_block<halves>(even, i, 0);
            for_exponents<0>([&](int e) ECMATH_INLINE_LAMBDA {
                if (e != 0 || shape == ssrf_type::type_ii) {
                    sum ^= shifted_block<halves>(odd, i, -((e + 1) / 2));
                }
            });
            store(out + 2 * i, sum);
        }
    }
};

}  // namespace detail::gf2
}  // namespace ecmath
