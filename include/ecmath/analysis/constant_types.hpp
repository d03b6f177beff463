// The results of analysis/constants.hpp, as plain data.
#pragma once

#include <ecmath/analysis/isogenies.hpp>
#include <ecmath/analysis/rational_map.hpp>

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace ecmath {

/// The constants for arithmetic modulo an odd prime p.
struct prime_constants {
    integer modulus{};      ///< The prime p.
    int two_adicity = 0;    ///< The s for which 2^s is the largest power of 2 in p - 1.
    integer non_residue{};  ///< The least positive non-square.
    /// The least primitive root. Nothing unless p - 1 was factored.
    std::optional<integer> generator{};
    /// A root of unity of order 2^s: the power (p - 1)/2^s of root_of_unity_base, which is the
    /// least number that no factor found in p - 1 rules out as a primitive root.
    integer root_of_unity{};
    integer root_of_unity_base{};  ///< The number of which root_of_unity is a power.
    /// The lesser primitive cube root of 1, if p = 1 mod 3.
    std::optional<integer> cube_root_of_unity{};
    int words = 0;  ///< The number of 64-bit words in p. Montgomery's radix R is 2^(64 words).
    integer r{};    ///< R mod p
    integer r_squared{};      ///< R^2 mod p
    integer minus_inverse{};  ///< -1/p mod 2^64
};

/// An endomorphism that splits a scalar in two, as Gallant, Lambert and Vanstone do. Multiplication
/// by lambda on the subgroup is (x, y) -> (beta x, y) for j = 0, and (x, y) -> (-x, beta y) for j =
/// 1728. Of the two values of beta this is the lesser. For any other j it is `map`, an endomorphism
/// of the least prime degree, and there is no beta.
struct glv_constants {
    int order = 0;     ///< The order of the endomorphism: 3 or 4, or 0 for a `map`.
    integer beta{};    ///< The root of unity in the curve's field.
    integer lambda{};  ///< The eigenvalue, modulo the order n of the subgroup.
    /// A basis of the (u, v) with u + lambda v = 0 mod n: reduced, the shortest first, with
    /// determinant n.
    std::array<std::array<integer, 2>, 2> basis{};
    /// The beta of the inverse endomorphism.
    integer other_beta{};
    /// The eigenvalue of the inverse endomorphism, or of the dual of `map`.
    integer other_lambda{};
    std::optional<isogeny_formulas> map{};
};

/// The map of RFC 9380 that hashes to the curve. `z`, `a` and `b` are its Z, A and B, or Z, J and K
/// for Elligator 2.
struct hashing_constants {
    /// The map's name: "sswu"; "elligator2" for a Montgomery or Edwards form; or "svdw" if ab = 0
    /// and no isogeny of a degree up to 127 mends that.
    std::string method{};
    integer z{};
    integer a{};
    integer b{};
    /// The isogeny from y^2 = x^3 + Ax + B to the short Weierstrass curve, if that has ab = 0.
    std::optional<isogeny_formulas> isogeny{};
    /// The map from K y^2 = x^3 + J x^2 + x to an Edwards curve.
    std::optional<rational_map> map{};
    /// Z for Shallue and van de Woestijne's map, which needs no isogeny.
    std::optional<integer> svdw_z{};
    /// What clears the cofactor: the cofactor itself, but the RFC's own values for G1 and G2 of
    /// BLS12-381. Nothing if the subgroup is not known.
    std::optional<integer> h_eff{};
};

/// The twist that carries G2. The pairing's field F_p^k is that of `g2`, with a root w of w^degree
/// = xi.
struct pairing_twist {
    int degree = 0;  ///< The degree of the twist: 2, 3, 4 or 6.
    integer xi{};
    /// 'M' if the twist's coefficients are a w^4 and b w^6, and 'D' if they are a/w^4 and b/w^6.
    char type = 'M';
    curve_description g2{};  ///< The twist, with its generator, order and cofactor.
    std::optional<integer> cofactor_inverse{};  ///< The inverse of G2's cofactor, modulo the order.
    /// t^(p^i) for each i below the degree of g2's field, where t generates that field.
    std::vector<integer> base_frobenius{};
    /// w^(p^i)/w, which is xi^((p^i - 1)/degree), for each i below the embedding degree.
    std::vector<integer> frobenius{};
    /// c and d in psi(x, y) = (c x^p, d y^p), which multiplies G2 by p. Empty if it does not.
    std::vector<integer> psi{};
    std::optional<hashing_constants> hash_to_curve{};  ///< The map that hashes to G2.
};

/// What an implementation of the pairing needs.
struct pairing_constants {
    int embedding_degree = 0;  ///< The order k of p modulo the subgroup's order.
    /// The family's name, such as "BLS12" or "MNT4". It is empty if none fits.
    std::string family{};
    std::optional<integer> parameter{};    ///< The family's parameter x for this curve.
    std::optional<pairing_twist> twist{};  ///< The twist that carries G2, if one was found.
};

namespace detail {

inline constexpr int max_hashing_isogeny_degree = 127;

/// The largest degree of an endomorphism for GLV. A discriminant D needs at least |D|/4.
inline constexpr int max_glv_degree = 127;

/// A curve over F_p counts as pairing-friendly up to this embedding degree.
inline constexpr int max_pairing_degree = 54;

}  // namespace detail

/// The result of derive_constants. A part that does not apply is absent.
struct curve_constants {
    /// The curve, with the prime order, cofactor and generator that the constants are for, if they
    /// were found.
    curve_description curve{};
    /// The same in short Weierstrass form, to which all but Elligator's constants refer.
    curve_description weierstrass{};
    std::optional<prime_constants> base_field{};  ///< The constants of the field's characteristic.
    std::optional<prime_constants> scalar_field{};  ///< The constants of the subgroup's order.
    /// The endomorphism, for j = 0 or 1728, or if there is one of a degree up to 127.
    std::optional<glv_constants> glv{};
    /// The map of RFC 9380 that suits the curve.
    std::optional<hashing_constants> hash_to_curve{};
    /// The pairing, for a curve over F_p whose embedding degree is at most 54.
    std::optional<pairing_constants> pairing{};
    std::vector<std::string> notes{};  ///< Why each absent part is absent, and any caveats.
    /// The inverse of the cofactor modulo the order, unless the order divides it.
    std::optional<integer> cofactor_inverse{};
};

}  // namespace ecmath
