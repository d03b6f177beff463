// The bodies of tasks/count.hpp.
#pragma once

#include <ecmath/core/detail/json_line.hpp>
#include <ecmath/tasks/count.hpp>
#include <ecmath/tasks/detail/refusal.hpp>

namespace ecmath {
namespace detail {

/// A method that was asked for by name gives way where it cannot run.
inline void warn_if_passed_over(count_method method, const point_count& result,
                                const run_options& options) {
    const bool sea = method == count_method::sea;
    if (!sea && method != count_method::satoh) return;
    if (result.algorithm == (sea ? count_algorithm::sea : count_algorithm::lift)) return;
    std::string why = sea ? "j is 0 or 1728, where the formulas of SEA divide by zero"
                          : "j is 0 or 1728, or the curve is supersingular";
    if (result.algorithm == count_algorithm::subfield) why = "j lies in a small subfield";
    if (result.algorithm == count_algorithm::enumeration) {
        why = sea ? "the field is too small for SEA" : "the field is too small for a lift";
    }
    warn(options, "the count is by " + result.method + ", not by " + choice{method}.name() +
                      ", because " + why);
}

}  // namespace detail

ECMATH_API void require_valid(const count_request& request) {
    if (request.block_bits && request.method != count_method::sst &&
        request.method != count_method::msst) {
        detail::refuse_request("`block_bits` needs `method` sst or `method` msst");
    }
    if (request.extension < 1) detail::refuse_request("`extension` must be at least 1");
}

ECMATH_API point_count tasks::count(const count_request& request, const run_options& options) {
    require_valid(request);
    const auto require_degree = [&](int n) {
        detail::require_countable(request.method, request.block_bits, n, options);
    };
    const curve_description curve = load_curve(
        request.curve, {.require_degree = require_degree, .cache = &request.cache}, options);
    if (request.extension > 1)
        detail::require_extension(field_size(curve.field), request.extension);
    point_count result = request.cache.counter(request.method, request.block_bits)(curve, options);
    detail::warn_if_passed_over(request.method, result, options);
    return request.extension == 1 ? result : count_over_extension(result, request.extension);
}

ECMATH_API std::string to_json(const point_count& count) {
    return detail::json_line({{"points", count.points.str()},
                              {"trace", count.trace.str()},
                              {"twist_points", count.twist_points.str()},
                              {"method", count.method}});
}

ECMATH_API std::string to_text(const point_count& count) {
    return "points        " + count.points.str() + "\ntrace         " + count.trace.str() +
           "\ntwist points  " + count.twist_points.str() + "\nmethod        " + count.method + '\n';
}

}  // namespace ecmath
