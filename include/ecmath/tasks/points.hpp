// The task `points`: all the points of a small curve, or those of any curve that meet a condition.
#pragma once

#include <ecmath/analysis/points.hpp>
#include <ecmath/tasks/batch.hpp>
#include <ecmath/tasks/cache.hpp>
#include <ecmath/tasks/curve_source.hpp>

#include <optional>
#include <string>
#include <variant>

namespace ecmath {

/// The options of the command `points`. With none of `x`, `torsion_basis` and `divide`, it asks for
/// every point.
struct points_request {
    curve_source curve{};  ///< The curve.
    /// Asks for the points with this abscissa.
    std::variant<std::monostate, integer, std::string> x{};
    std::optional<integer> torsion_basis{};  ///< Asks for a basis of E[n], for this n.
    std::optional<integer> divide{};         ///< Asks for every Q with nQ = `point`, for this n.
    point_source point{};  ///< The point to divide, which by default is the neutral element.
    task_cache cache{};    ///< What is kept from one request to the next.
};

/// The result of tasks::points.
struct point_list {
    described_points points{};  ///< The points.
    field_description field{};  ///< The curve's field.
};

/// Throws invalid_input if the request is wrong whatever its curve.
ECMATH_API void require_valid(const points_request& request);

namespace tasks {

/// Finds points by the calls of analysis/points.hpp, and throws as they do. The list may be empty.
ECMATH_API point_list points(const points_request& request, const run_options& options = {});

}  // namespace tasks

/// A line of JSON for each point: `x` and `y`, or `infinity`.
ECMATH_API std::string to_json(const point_list& list);
/// The same for people.
ECMATH_API std::string to_text(const point_list& list);

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/tasks/detail/points_impl.hpp>
#endif
