// The task `extend`: a curve and a point of it over an extension of their field.
#pragma once

#include <ecmath/analysis/points.hpp>
#include <ecmath/tasks/batch.hpp>
#include <ecmath/tasks/curve_source.hpp>

#include <string>

namespace ecmath {

/// The options of the command `extend`.
struct extend_request {
    curve_source curve{};  ///< The curve.
    int degree = 0;        ///< The degree of the extension.
    point_source point{};  ///< A point to move along, if it is set.
};

namespace tasks {

/// Moves a curve to an extension of its field, as extend_curve does.
ECMATH_API extended_curve extend(const extend_request& request, const run_options& options = {});

}  // namespace tasks

/// The result as JSON on one line: the curve as a std-curves object, with the `image` of its first
/// point if it has one.
ECMATH_API std::string to_json(const extended_curve& result);
/// The same for people.
ECMATH_API std::string to_text(const extended_curve& result);

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/tasks/detail/extend_impl.hpp>
#endif
