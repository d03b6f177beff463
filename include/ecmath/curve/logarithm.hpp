// Discrete logarithms on any curve, and among the units of any field, by the methods that need no
// index calculus. Variable time.
#pragma once

#include <ecmath/curve/detail/log/pohlig_hellman.hpp>
#include <ecmath/curve/log_result.hpp>

#include <optional>

namespace ecmath {

/// Solves x base = target. `multiple` is any multiple of the base's order, such as the number of
/// points. The group need not be cyclic.
///
/// It runs on all the threads of `options`, reports progress, and first warns if it expects to take
/// more than a minute. Throws log_out_of_reach if it would take more than 2^51 steps;
/// limit_exceeded if there is no range and the base's order needs a composite of `multiple`; and
/// invalid_input for a point off the curve, an empty range, or a `multiple` that does not kill the
/// base.
template <finite_field Field>
logarithm discrete_log(const weierstrass_curve<Field>& curve,
                       const affine_point<element_t<Field>>& base,
                       const affine_point<element_t<Field>>& target, const factorization& multiple,
                       const std::optional<log_range>& range = {},
                       const run_options& options = {}) {
    curve.require(base);
    curve.require(target);
    const detail::curve_group<Field> group{curve};
    return detail::pohlig_hellman(group, base, target, options).solve(multiple, range);
}

/// The same for base^x = target in a field, where q - 1 will do as the multiple. Throws
/// invalid_input if either is 0.
template <finite_field Field>
logarithm discrete_log(const Field& field, const element_t<Field>& base,
                       const element_t<Field>& target, const factorization& multiple,
                       const std::optional<log_range>& range = {},
                       const run_options& options = {}) {
    if (is_zero(base) || is_zero(target)) throw invalid_input("0 is not a unit of the field");
    const detail::unit_group<Field> group{field};
    return detail::pohlig_hellman(group, base, target, options).solve(multiple, range);
}

/// A positive multiple of the point's order, if that order is at most `bound`, by baby and giant
/// steps. Throws invalid_input if the point is not on the curve.
template <finite_field Field>
std::optional<integer> find_multiple_of_order(const weierstrass_curve<Field>& curve,
                                              const affine_point<element_t<Field>>& p,
                                              std::uint32_t bound,
                                              const run_options& options = {}) {
    curve.require(p);
    const integer start = integer(bound) + 1;  // farther from 0 than the search can stray
    const auto x = detail::baby_giant_log(detail::curve_group<Field>{curve}, p,
                                          curve.multiply_vartime(-start, p), bound, options);
    return x ? std::optional<integer>{start + *x} : std::nullopt;
}

#if defined(ECMATH_COMPILED)
extern template logarithm discrete_log(const weierstrass_curve<any_field>&,
                                       const affine_point<any_element>&,
                                       const affine_point<any_element>&, const factorization&,
                                       const std::optional<log_range>&, const run_options&);
extern template logarithm discrete_log(const any_field&, const any_element&, const any_element&,
                                       const factorization&, const std::optional<log_range>&,
                                       const run_options&);
#endif

}  // namespace ecmath
