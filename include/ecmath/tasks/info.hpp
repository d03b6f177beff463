// The task `info`: a curve's order, structure, generators and invariants.
#pragma once

#include <ecmath/analysis/facts.hpp>
#include <ecmath/tasks/batch.hpp>
#include <ecmath/tasks/cache.hpp>
#include <ecmath/tasks/curve_source.hpp>

#include <string>

namespace ecmath {

/// The options of the command `info`.
struct info_request {
    curve_source curve{};           ///< The curve.
    point_source point{};           ///< A point whose order is wanted, if it is set.
    factoring_options factoring{};  ///< How hard it tries to factor.
    task_cache cache{};             ///< What is kept from one request to the next.
};

namespace tasks {

/// Finds the facts of a curve, as analyse_curve does. Throws invalid_input if the curve is
/// malformed or the point is not on it, and limit_exceeded if the curve is too large to count.
ECMATH_API curve_facts info(const info_request& request, const run_options& options = {});

}  // namespace tasks

/// The facts as one line of JSON. A number that factoring left open is null, beside its `_bounds`.
ECMATH_API std::string to_json(const curve_facts& facts);
/// The same for people.
ECMATH_API std::string to_text(const curve_facts& facts);

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/tasks/detail/info_impl.hpp>
#endif
