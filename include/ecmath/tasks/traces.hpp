// The task `traces`: the trace of Frobenius of a curve over Q at each prime of a range.
#pragma once

#include <ecmath/core/config.hpp>
#include <ecmath/core/run_options.hpp>
#include <ecmath/count/traces.hpp>

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace ecmath {

/// The result of tasks::traces.
struct traces_result {
    std::vector<prime_trace> traces{};  ///< The traces, by increasing p.
};

/// The options of the command `traces`.
struct traces_request {
    /// The integers a1, a2, a3, a4 and a6, or just a4 and a6.
    std::vector<integer> coefficients{};
    std::uint64_t from = 2;  ///< The start of the range of primes, which is included.
    std::uint64_t to = 0;    ///< The end of the range, which is included too.
    /// If set, it gets the traces in order as they are found, and the result does not hold them.
    std::function<void(const traces_result&)> on_traces{};
};

namespace tasks {

/// Finds the trace at each prime of the range. It leaves out the primes that divide the
/// discriminant, and throws as for_each_trace does.
ECMATH_API traces_result traces(const traces_request& request, const run_options& options = {});

}  // namespace tasks

/// One line of JSON for each prime: `p` and `trace`, which are strings as other integers are.
ECMATH_API std::string to_json(const traces_result& result);
/// One line for each prime: p, a space and the trace.
ECMATH_API std::string to_text(const traces_result& result);

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/tasks/detail/traces_impl.hpp>
#endif
