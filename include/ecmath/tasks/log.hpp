// The task `log`: the discrete logarithm of a point.
#pragma once

#include <ecmath/analysis/logarithm.hpp>
#include <ecmath/tasks/batch.hpp>
#include <ecmath/tasks/cache.hpp>
#include <ecmath/tasks/curve_source.hpp>

#include <optional>
#include <string>

namespace ecmath {

/// The options of the command `log`.
struct log_request {
    curve_source curve{};              ///< The curve.
    point_source point{};              ///< The point whose logarithm is wanted.
    point_source base{};               ///< The base, which by default is the curve's generator.
    std::optional<log_range> range{};  ///< Bounds on the logarithm, if any are known.
    factoring_options factoring{};     ///< How hard it tries to factor.
    task_cache cache{};                ///< What is kept from one request to the next.
};

/// Throws invalid_input if the request is wrong whatever its curve.
ECMATH_API void require_valid(const log_request& request);

namespace tasks {

/// Finds a discrete logarithm, as find_logarithm does.
ECMATH_API log_report log(const log_request& request, const run_options& options = {});

}  // namespace tasks

/// The result as JSON on one line: `log`, `modulus`, `method`, `verdict`, and `transfer` if there
/// is one.
ECMATH_API std::string to_json(const log_report& report);
/// The same for people.
ECMATH_API std::string to_text(const log_report& report);

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/tasks/detail/log_impl.hpp>
#endif
