// Points of a described curve, in the coordinates of its own form: all of them, those with a given
// x or a given multiple, a basis of the torsion, and their images over an extension.
#pragma once

#include <ecmath/count/point_count.hpp>
#include <ecmath/curve/description.hpp>

#include <optional>
#include <vector>

namespace ecmath {

namespace detail {

/// The largest field over which all the points are listed.
inline constexpr int max_listed_field_size = 1 << 20;

}  // namespace detail

/// A list of points in a curve's own coordinates. std::nullopt is a point at infinity: O, or one of
/// order 2 or 4 on an Edwards curve. Except in a basis, those come first, and the others follow by
/// the integers of x and y.
using described_points = std::vector<std::optional<point_description>>;

/// Every point of the curve. Throws limit_exceeded if the field has more than 2^20 elements.
ECMATH_API described_points list_points(const curve_description& curve,
                                        const run_options& options = {});

/// The points with this x: none, one or two. Throws invalid_input unless x is an element of the
/// field.
ECMATH_API described_points find_points_at(const curve_description& curve, const integer& x,
                                           const run_options& options = {});

/// Two independent points of order n. It throws as torsion_basis does. `count` is not called if the
/// curve's stated order proves its number of points.
ECMATH_API described_points find_torsion_basis(const curve_description& curve, const integer& n,
                                               const count_function& count,
                                               const run_options& options = {});
/// Every Q with nQ = p. It throws as division_points does, and counts as find_torsion_basis does.
ECMATH_API described_points find_division_points(const curve_description& curve, const integer& n,
                                                 const std::optional<point_description>& p,
                                                 const count_function& count,
                                                 const run_options& options = {});

/// The result of extend_curve.
struct extended_curve {
    curve_description curve{};  ///< The curve over the extension.
    described_points points{};  ///< The images of the given points, in their order.
};

/// The curve and these points of it over the extension of this degree, by field_embedding. The
/// form, the generator and its order stay. A cofactor, if one is stated, becomes that of the new
/// number of points. Throws as field_embedding does, and invalid_input for a point that is off the
/// curve.
ECMATH_API extended_curve extend_curve(const curve_description& curve, int degree,
                                       const described_points& points = {},
                                       const run_options& options = {});

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/analysis/detail/points_impl.hpp>
#endif
