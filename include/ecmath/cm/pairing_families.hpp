// Parameters of pairing-friendly curves: the order r divides p^k - 1 for a small k.
#pragma once

#include <array>
#include <cstdint>
#include <ecmath/cm/curve.hpp>
#include <ecmath/core/integer.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace ecmath {

namespace detail {

/// A polynomial over Z, divided by a constant.
struct rational_polynomial {
    std::vector<int> terms;  ///< of the numerator, from the constant
    int denominator = 1;

    /// Nothing unless the value is whole.
    std::optional<integer> operator()(const integer& x) const {
        integer sum;
        for (std::size_t i = terms.size(); i-- > 0;) (sum *= x) += terms[i];
        return sum % denominator == 0 ? std::optional<integer>{sum / denominator} : std::nullopt;
    }
};

/// A member of the family has the order r(x), the trace t(x) and the prime p(x).
struct family_polynomials {
    std::string_view name;
    int embedding_degree;
    int discriminant;
    detail::rational_polynomial order;
    detail::rational_polynomial trace;  ///< for BW6, its residue modulo the order
    detail::rational_polynomial prime;  ///< for BW6, only its leading term, at a typical lift
    std::string_view congruence;        ///< what makes the values whole

    /// Whether p and the trace come from lifting the residue, as for BW6, and not from polynomials.
    [[nodiscard]] bool is_lifted() const { return embedding_degree == 6; }
};

/// In the order of pairing_family.
inline const std::array<detail::family_polynomials, 8>& all_family_polynomials() {
    static const detail::rational_polynomial bls12_prime{{1, 1, 0, 2, 0, -2, 1}, 3};
    static const std::array<detail::family_polynomials, 8> table{{
        {"BN", 12, 3, {{1, 6, 18, 36, 36}}, {{1, 0, 6}}, {{1, 6, 24, 36, 36}}, ""},
        {"BLS12", 12, 3, {{1, 0, -1, 0, 1}}, {{1, 1}}, bls12_prime, "1 mod 3"},
        {"BLS24",
         24,
         3,
         {{1, 0, 0, 0, -1, 0, 0, 0, 1}},
         {{1, 1}},
         {{1, 1, 1, 0, -1, 2, -1, 0, 1, -2, 1}, 3},
         "1 mod 3"},
        {"KSS16",
         16,
         4,
         {{625, 0, 0, 0, 48, 0, 0, 0, 1}, 61250},
         {{35, 41, 0, 0, 0, 2}, 35},
         {{3125, 2398, 625, 0, 240, 152, 48, 0, 5, 2, 1}, 980},
         "25 or 45 mod 70"},
        {"KSS18",
         18,
         3,
         {{343, 0, 0, 37, 0, 0, 1}, 343},
         {{7, 16, 0, 0, 1}, 7},
         {{2401, 1763, 343, 259, 188, 37, 7, 5, 1}, 21},
         "14 mod 42"},
        {"BW6",
         6,
         3,
         bls12_prime,
         {{3, -1, 0, 3, -3, 1}},
         {{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 8}},
         "1 mod 3"},
        {"BLS48",
         48,
         3,
         {{1, 0, 0, 0, 0, 0, 0, 0, -1, 0, 0, 0, 0, 0, 0, 0, 1}},
         {{1, 1}},
         {{1, 1, 1, 0, 0, 0, 0, 0, -1, 2, -1, 0, 0, 0, 0, 0, 1, -2, 1}, 3},
         "1 mod 3"},
        {"BW6",
         6,
         3,
         bls12_prime,
         {{0, 1, 0, -3, 3, -1}},
         {{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 8}},
         "1 mod 3"},
    }};
    return table;
}

/// The X > 0 with X^2 - delta Y^2 = norm, gcd(X, Y) = 1 and log2 X below about `bits`, among the
/// convergents of sqrt(delta). By Legendre's theorem those are all, if norm^2 < delta.
ECMATH_API std::vector<integer> pell_solutions(i64 delta, int norm, int bits);

/// p and r of the MNT curve with the parameter x, prime or not, with no discriminant.
inline cm_parameters mnt_member(int k, const integer& x) {
    const integer p = k == 3 ? 12 * x * x - 1 : k == 4 ? x * x + x + 1 : 4 * x * x + 1;
    const integer r = p + 1 - (k == 3 ? 6 * x - 1 : k == 4 ? -x : 2 * x + 1);
    return {0, p, r, r, x};
}

inline void require_mnt_degree(int k) {
    if (k == 3 || k == 4 || k == 6) return;
    throw invalid_input("an MNT curve has embedding degree 3, 4 or 6, not " + std::to_string(k));
}

}  // namespace detail

/// The families whose p, order r and trace are polynomials in a parameter x.
enum class pairing_family : std::uint8_t {
    bn,     ///< Barreto-Naehrig: k = 12, prime order
    bls12,  ///< Barreto-Lynn-Scott: k = 12, x = 1 mod 3
    bls24,  ///< k = 24, x = 1 mod 3
    kss16,  ///< Kachisa-Schaefer-Scott: k = 16, D = 4, x = 25 or 45 mod 70
    kss18,  ///< k = 18, x = 14 mod 42
    bw6,    ///< Brezing-Weng: k = 6, and r is the p of the BLS12 curve with the same x
    bls48,  ///< k = 48, x = 1 mod 3
    bw6_0,  ///< BW6's other variant, whose trace modulo r is 0 modulo x, where that of bw6 is 3
};

/// Every pairing_family, in order.
inline constexpr std::array all_pairing_families{
    pairing_family::bn,    pairing_family::bls12, pairing_family::bls24, pairing_family::kss16,
    pairing_family::kss18, pairing_family::bw6,   pairing_family::bls48, pairing_family::bw6_0};

/// The family's name in capitals, such as "BLS12".
ECMATH_API std::string_view name(pairing_family family);

namespace detail {

/// The D and the k that all the family's curves have.
ECMATH_API std::int64_t family_discriminant(pairing_family family);

ECMATH_API int family_embedding_degree(pairing_family family);

}  // namespace detail

/// The parameters of the family's curve for this x. There are none unless x suits the family, and p
/// and r are prime. For BW6, t = u + hr and y = u/3 + h'r are lifted by the least h^2 + 3h'^2, and
/// then the least |h|, that make p = (t^2 + 3y^2)/4 prime. Throws limit_exceeded if p is too large.
ECMATH_API std::optional<cm_parameters> family_parameters(pairing_family family, const integer& x);

namespace detail {

/// The name of the family, MNT's included, in which x gives this p and this number of points.
/// Nothing is tested for primality.
ECMATH_API std::optional<std::string> find_pairing_family(const integer& p, const integer& points,
                                                          const integer& x);

/// Cocks and Pinch: any k >= 2 and D, with p near r^2. For a prime r = 1 mod k modulo which -D is a
/// square, t = z + 1 and v = (z - 1)/sqrt(-D) for a z of order k. These are t and v modulo r, for
/// up to 8 such z; none if r does not suit.
ECMATH_API std::vector<std::pair<integer, integer>> cocks_pinch_residues(int k, std::int64_t d,
                                                                         const integer& r);

/// The curve with these lifts, if p = (t^2 + Dv^2)/4 is a prime of `bits` bits; 0 admits any size.
ECMATH_API std::optional<cm_parameters> cocks_pinch_lift(std::int64_t d, const integer& r,
                                                         const integer& t, const integer& v,
                                                         int bits);

/// The first such curve among the lifts that are nearest to 0.
ECMATH_API std::optional<cm_parameters> cocks_pinch_parameters(int k, std::int64_t discriminant,
                                                               const integer& r, int bits);

/// Miyaji, Nakabayashi and Takano: prime order and k = 3, 4 or 6. The curves of one discriminant
/// with a p of up to `max_bits` bits, smallest first. Most discriminants have none.
ECMATH_API std::vector<cm_parameters> mnt_parameters(int k, std::int64_t discriminant,
                                                     int max_bits);

}  // namespace detail
}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/cm/detail/pairing_families_impl.hpp>
#endif
