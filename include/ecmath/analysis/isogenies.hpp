// The isogenies from a described curve: all those of a prime degree, the one with a given kernel,
// and the classical modular polynomial, whose roots are the invariants of the isogenous curves.
#pragma once

#include <ecmath/core/run_options.hpp>
#include <ecmath/count/modular_polynomial_cache.hpp>
#include <ecmath/count/point_count.hpp>
#include <ecmath/curve/curve_model.hpp>
#include <ecmath/curve/description.hpp>
#include <ecmath/curve/isogeny_chain.hpp>
#include <ecmath/field/any_field.hpp>
#include <ecmath/polynomial/polynomial.hpp>
#include <optional>
#include <vector>

namespace ecmath {

inline constexpr int max_isogeny_degree = 401;  ///< The largest degree that find_isogenies takes.

namespace detail {

/// The limit where the characteristic is too small for Elkies's formulas, and the kernels are
/// cut out of the division polynomial: always if p <= l + 2, and at most if p <= 3l + 3.
inline constexpr int max_factored_isogeny_degree = 61;

}  // namespace detail

/// An isogeny as plain data. It takes (x, y) to (`x_numerator`/`x_denominator`, (y `y_numerator` +
/// `y_offset`)/`y_denominator`). Each is a polynomial in x, listed from its constant term, and the
/// denominators are monic.
struct isogeny_formulas {
    std::vector<integer> x_numerator{};
    std::vector<integer> x_denominator{};
    std::vector<integer> y_numerator{};
    std::vector<integer> y_offset{};  ///< It is empty, for 0, if a1 = a3 = 0.
    std::vector<integer> y_denominator{};
};

/// One isogeny of an isogeny_list.
struct described_isogeny {
    /// The curve where it ends, by Velu's formulas. It has the domain's order and cofactor, and the
    /// image of its generator, unless the degree divides that order.
    curve_description codomain{};
    /// The monic polynomial whose roots are the x of the kernel, from the constant term.
    std::vector<integer> kernel{};
    isogeny_formulas map{};  ///< The formulas that take a point of the domain to its image.
    integer j{};             ///< The j-invariant of the codomain.
    /// The images of the points that were given, where std::nullopt is a point at infinity.
    std::vector<std::optional<point_description>> images{};
};

/// Isogenies of one degree from one curve.
struct isogeny_list {
    /// The curve or, for a form other than Weierstrass's, an isomorphic Weierstrass curve.
    curve_description domain{};
    integer degree = 0;  ///< The degree of each isogeny.
    /// One for each kernel. For a prime degree l there are 0, 1, 2 or l + 1.
    std::vector<described_isogeny> isogenies{};
};

/// Every separable isogeny of a prime degree from the curve, over every kind of field and for every
/// j. Each map has been checked as an identity. They are ordered by kernel. Throws invalid_input if
/// the curve is malformed or the degree is not prime, and limit_exceeded past max_isogeny_degree.
/// Where the characteristic is too small for Elkies's formulas, the limit is 61.
ECMATH_API isogeny_list find_isogenies(const curve_description& curve, int degree,
                                       const modular_polynomial_cache& cache = {},
                                       const run_options& options = {});

namespace detail {

/// Throws invalid_input unless the degree is prime, and limit_exceeded past max_isogeny_degree.
ECMATH_API void validate_isogeny_degree(int degree);

}  // namespace detail
/// An isogeny_chain between two described curves. A point is in the coordinates of its curve's
/// form, and std::nullopt is a point without any: O, or a point at infinity of an Edwards curve.
///
/// From a Weierstrass form, the codomain is Velu's. From another it is a Montgomery curve, with the
/// same b if it can be; an odd degree then gives the a of Costello and Hisil's formula. If the
/// codomain has no such form, which needs (0, 0) in the kernel, it is Velu's. It has the domain's
/// order, cofactor and generator's image if the degree is prime to that order.
class curve_isogeny {
public:
    /// The isogeny whose kernel this point generates. `count` is called only if the generator's
    /// order is over 2^20 and divides none of the stated order, p, p + 1 and p - 1. Throws as
    /// isogeny_chain does.
    ECMATH_API curve_isogeny(const curve_description& curve,
                             const std::optional<point_description>& generator,
                             const count_function& count, const run_options& options = {});
    /// The isogeny of the polynomial whose roots are the x of the kernel's points, constant term
    /// first. It need not be monic. Throws as isogeny_chain does, and invalid_input for an Edwards
    /// curve.
    ECMATH_API curve_isogeny(const curve_description& curve, const std::vector<integer>& kernel,
                             const run_options& options = {});

    /// The curve where it starts.
    [[nodiscard]] const curve_description& domain() const { return domain_; }
    /// The curve where it ends.
    [[nodiscard]] const curve_description& codomain() const { return codomain_; }
    /// The degree.
    [[nodiscard]] const integer& degree() const { return chain_.degree(); }
    /// The map between the Weierstrass models of the two curves.
    [[nodiscard]] const isogeny_chain<any_field>& chain() const { return chain_; }

    /// The image of a point. Throws invalid_input if the point is not on the domain.
    ECMATH_API std::optional<point_description> operator()(
        const std::optional<point_description>& p) const;
    /// This isogeny followed by `next`. Throws as isogeny_chain::then does.
    [[nodiscard]] ECMATH_API curve_isogeny then(const curve_isogeny& next) const;
    /// The dual isogeny. Throws as isogeny_chain::dual does.
    [[nodiscard]] ECMATH_API curve_isogeny dual(const run_options& options = {}) const;

private:
    ECMATH_API curve_isogeny(const curve_description& curve, const run_options& options);
    ECMATH_API void describe_codomain();

    curve_description domain_, codomain_;
    curve_model<any_field> from_, to_;
    isogeny_chain<any_field> chain_;
};

/// The largest level l of a classical_modular_polynomial.
inline constexpr int max_classical_level = 199;

/// Phi_l(X, Y) for a prime l, over a field of any characteristic. It is computed from the expansion
/// of j, in time about l^3, and needs no table.
class classical_modular_polynomial {
public:
    /// Computes Phi_l over this field. Throws invalid_input unless l is prime, and limit_exceeded
    /// past max_classical_level.
    ECMATH_API classical_modular_polynomial(const any_field& field, int l,
                                            const run_options& options = {});

    /// Phi_l(X, j), which is monic of degree l + 1.
    [[nodiscard]] ECMATH_API polynomial<any_field> at(const any_element& j) const;

private:
    any_field field_;
    std::vector<std::vector<integer>> rows_;  ///< the coefficient of X^i Y^k, modulo p
};

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/analysis/detail/classical_modular_polynomial_impl.hpp>
#include <ecmath/analysis/detail/curve_isogeny_impl.hpp>
#include <ecmath/analysis/detail/isogenies_impl.hpp>
#endif
