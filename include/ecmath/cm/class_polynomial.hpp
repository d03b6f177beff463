// Class polynomials over Z. A coefficient is rounded only under a proved error bound.
#pragma once

#include <algorithm>
#include <cstdint>
#include <ecmath/cm/invariants.hpp>
#include <ecmath/core/integer.hpp>
#include <ecmath/core/run_options.hpp>
#include <map>
#include <optional>
#include <span>
#include <vector>

namespace ecmath {

/// The minimal polynomial over Z of a class invariant.
struct class_polynomial {
    std::int64_t discriminant = 0;  ///< The discriminant -D, which is negative.
    /// The class invariant whose values are the roots.
    any_invariant invariant = all_invariants().front();
    /// The coefficients, from the constant term. The last is 1.
    std::vector<integer> coefficients{};
    long precision = 0;  ///< The bits that the evaluation took; 0 if it was loaded.
};

namespace detail {

class class_roots;

ECMATH_API class_polynomial evaluate_class_polynomial(i64 d, const any_invariant& invariant,
                                                      class_roots& roots,
                                                      const run_options& options);

ECMATH_API class_polynomial hilbert_from_weber(i64 d, const run_options& options);

}  // namespace detail

/// The minimal polynomial of a class invariant, for a discriminant of either sign.
ECMATH_API class_polynomial compute_class_polynomial(std::int64_t discriminant,
                                                     const any_invariant& invariant = hilbert{},
                                                     const run_options& options = {});

// A class polynomial of degree mg as a tower, so that one root modulo p costs a root of degree m
// and one of degree g (Hanrot and Morain 2001; Enge and Morain 2003).
//
// Let U_c be the product of X - x over a coset c of a subgroup of order g, and y_c the sum of those
// x. Then V = prod (Y - y_c) and N = sum U_c(X) V(Y)/(Y - y_c) have integer
// coefficients, and N(X, y) is a multiple of U_c at a simple root y of V.

/// A class polynomial of degree mg as a tower of two, so that one root modulo p costs a root of
/// degree m and one of degree g.
struct split_class_polynomial {
    std::int64_t discriminant = 0;  ///< The discriminant -D, which is negative.
    /// The class invariant whose values are the roots.
    any_invariant invariant = all_invariants().front();
    /// The m + 1 coefficients of V(Y), whose roots are the sums over the cosets of a subgroup of
    /// order g, from the constant term.
    std::vector<integer> base{};
    /// N(X, Y), which at a simple root of V has the roots of that coset. Row k, for k up to g, has
    /// the m terms in Y of the coefficient of X^k.
    std::vector<std::vector<integer>> numerators{};

    /// The degree mg of the whole polynomial.
    [[nodiscard]] std::size_t degree() const { return (base.size() - 1) * (numerators.size() - 1); }
};

namespace detail {

/// The tower with one coset.
inline split_class_polynomial as_split(const class_polynomial& polynomial) {
    const std::vector<integer>& c = polynomial.coefficients;
    if (c.size() < 2) throw invalid_input("a class polynomial has degree at least 1");
    split_class_polynomial split{polynomial.discriminant, polynomial.invariant, {-c.end()[-2], 1}};
    for (const integer& term : c) split.numerators.push_back({term});
    return split;
}

inline void require_discriminant(const split_class_polynomial& polynomial, i64 discriminant) {
    if (std::abs(polynomial.discriminant) == std::abs(discriminant)) return;
    throw invalid_input(
        "the class polynomial is for D = " + std::to_string(std::abs(polynomial.discriminant)) +
        ", not " + std::to_string(std::abs(discriminant)));
}

}  // namespace detail

/// The form of a class polynomial from which curves are built fastest.
ECMATH_API split_class_polynomial compute_split_class_polynomial(std::int64_t discriminant,
                                                                 const any_invariant& invariant,
                                                                 const run_options& options = {});

/// The same with the smallest invariant.
ECMATH_API split_class_polynomial compute_split_class_polynomial(std::int64_t discriminant,
                                                                 const run_options& options = {});

/// The j-invariant of a curve over F_p whose endomorphism ring has the polynomial's discriminant,
/// for a p with 4p = u^2 + Dv^2 and u != 0. Which of the h such j it is depends on the polynomial
/// and p alone.
ECMATH_API prime_element cm_j_invariant(const split_class_polynomial& polynomial,
                                        const prime_field& field, const run_options& options = {});

namespace detail {

/// Gives a j-invariant with complex multiplication by -D from a root of the degree h/g, in place of
/// one of the degree h, for g genera. It holds a factor of the class polynomial over the genus
/// field.
///
/// Let f_G be the product of X - x over the roots of genus G; it is real. Take a set S of the prime
/// discriminants whose product d_S is positive, and its character chi_S. The Galois group
/// multiplies both sum chi_S(G) f_G and sqrt(d_S) by chi_S, so their product B_S has integer
/// coefficients. There are g such S, and the sum of B_S/sqrt(d_S) is g f_G for the principal genus.
class genus_polynomial {
public:
    /// `factors` are the prime discriminants whose product is -D: at most one of -4, 8 and -8, and
    /// p or -p, whichever is 1 mod 4. Throws invalid_input for any other list, or if D >= 2^31.
    ECMATH_API explicit genus_polynomial(std::span<const int> factors,
                                         const run_options& options = {});

    /// A root to this power is j. It is 3 unless 3 divides D, as a cube root of j needs a third of
    /// the precision.
    [[nodiscard]] int exponent() const { return d_ % 3 == 0 ? 1 : 3; }

    /// A multiple of one genus's factor modulo n, from the constant term. `roots` has a square root
    /// modulo n of each prime discriminant, in their order.
    [[nodiscard]] ECMATH_API std::vector<integer> modulo(const integer& n,
                                                         std::span<const integer> roots) const;

private:
    std::vector<int> factors_;
    int d_;
    std::map<unsigned, std::vector<integer>> parts_;  ///< B_S, for S as a set of bits
};

}  // namespace detail
}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/cm/detail/class_polynomial_impl.hpp>
#include <ecmath/cm/detail/genus_polynomial_impl.hpp>
#include <ecmath/cm/detail/split_polynomial_impl.hpp>
#endif
