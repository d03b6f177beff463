// The traces of Frobenius a_p = p + 1 - #E(F_p) of a curve over Q, for a range of primes.
#pragma once

#include <ecmath/core/config.hpp>
#include <ecmath/core/integer.hpp>
#include <ecmath/core/run_options.hpp>

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace ecmath {

/// The primes of `traces` are below 2 to this power.
inline constexpr int max_trace_bits = 56;

/// The trace a_p of a curve over Q at one prime.
struct prime_trace {
    std::uint64_t p = 0;     ///< The prime.
    std::int64_t trace = 0;  ///< The trace of Frobenius.
    friend bool operator==(const prime_trace&, const prime_trace&) = default;
};

/// Gives `sink` the trace at each prime from `from` to `to`, both included, that does not divide
/// the discriminant of this equation. The coefficients are a1, a2, a3, a4 and a6, or just a4 and
/// a6. The traces come in increasing order, some thousands to a call, and memory does not grow with
/// the range. Each is proved. Throws invalid_input for a singular curve or a range that runs
/// backwards, and limit_exceeded past max_trace_bits.
ECMATH_API void for_each_trace(const std::vector<integer>& coefficients, std::uint64_t from,
                               std::uint64_t to,
                               const std::function<void(std::span<const prime_trace>)>& sink,
                               const run_options& options = {});

/// All that for_each_trace gives, in one list.
inline std::vector<prime_trace> traces(const std::vector<integer>& coefficients, std::uint64_t from,
                                       std::uint64_t to, const run_options& options = {}) {
    std::vector<prime_trace> all;
    const auto keep = [&](std::span<const prime_trace> some) {
        all.insert(all.end(), some.begin(), some.end());
    };
    for_each_trace(coefficients, from, to, keep, options);
    return all;
}

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/count/detail/traces_impl.hpp>
#endif
