// From a curve with rational branch points to its Kummer surface, and the check that the two belong
// together. Variable time.
#pragma once

#include <ecmath/genus2/curve.hpp>
#include <ecmath/genus2/description.hpp>

#include <optional>

namespace ecmath {

/// A Rosenhain model of the curve, or of its twist, with its theta constants. The base is left
/// zero. Nothing unless the branch points are rational and, in some order, so are the constants.
ECMATH_API std::optional<surface_description> find_theta_constants(const genus2_curve& curve);

namespace detail {

/// y^2 = x (x - 1)(x - lambda)(x - mu)(x - nu)
ECMATH_API genus2_curve rosenhain_curve(const prime_field& field,
                                        const surface_description& surface);

/// 16 times the image of a point of `model`, which is rosenhain_curve or its twist, scaled to end
/// in 1. The point has the least x >= 2 for which neither is the identity or has a zero coordinate.
ECMATH_API std::optional<std::array<integer, 4>> find_base_point(
    const genus2_curve& model, const surface_description& surface);

}  // namespace detail

/// Throws invalid_input, which names the constants that do not fit, unless: theta is a surface; it
/// is that of the Rosenhain invariants; those give the curve f; `points` is 16 times a prime, which
/// is the order of the base; and the ladder by `twist_points` kills a point of the twist.
ECMATH_API void require_fitting_surface(const genus2_description& described);

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/genus2/detail/surface_impl.hpp>
#endif
