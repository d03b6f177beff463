// The task `count`: the number of points of a curve.
#pragma once

#include <ecmath/core/choice.hpp>
#include <ecmath/core/config.hpp>
#include <ecmath/core/run_options.hpp>
#include <ecmath/count/methods.hpp>
#include <ecmath/tasks/batch.hpp>
#include <ecmath/tasks/cache.hpp>
#include <ecmath/tasks/curve_source.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace ecmath {

/// The options of the command `count`.
struct count_request {
    curve_source curve{};                                   ///< The curve.
    choice<count_method> method = count_method::automatic;  ///< The method of counting.
    std::optional<int> block_bits{};  ///< The block size of `sst` and `msst`, or 0 for no blocks.
    task_cache cache{};               ///< What is kept from one request to the next.
    std::int64_t extension = 1;       ///< The count is over the extension of this degree.
};

/// The names of count_method as strings.
inline std::vector<std::string> count_method_names() { return choice<count_method>::names(); }

/// Throws invalid_input if the request is wrong whatever its curve.
ECMATH_API void require_valid(const count_request& request);

namespace tasks {

/// Counts the points of a curve. The result is proved, or checked on points. Throws invalid_input
/// for a singular curve or a method that does not suit its field, and limit_exceeded, at once, for
/// a field that is too large for the method or for options.memory_limit.
ECMATH_API point_count count(const count_request& request, const run_options& options = {});

}  // namespace tasks

/// The result as JSON on one line: `points`, `trace`, `twist_points` and `method`.
ECMATH_API std::string to_json(const point_count& count);
/// The same for people.
ECMATH_API std::string to_text(const point_count& count);

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/tasks/detail/count_impl.hpp>
#endif
