// The task `weak`: insecure curves, for testing that a library refuses them.
#pragma once

#include <ecmath/core/choice.hpp>
#include <ecmath/core/config.hpp>
#include <ecmath/core/run_options.hpp>
#include <ecmath/tasks/cache.hpp>
#include <ecmath/tasks/curve_source.hpp>
#include <ecmath/tasks/search.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace ecmath {

/// A kind of insecure curve.
enum class weak_kind : std::uint8_t {
    invalid,        ///< Those of invalid_curves.
    anomalous,      ///< Those of anomalous_curves.
    supersingular,  ///< Those of supersingular_curves.
    smooth,         ///< Those of smooth_curves.
};

/// The names of the enumerators, as the tool spells them.
constexpr auto names_of(weak_kind) {
    return std::to_array<std::string_view>({"invalid", "anomalous", "supersingular", "smooth"});
}

/// The options of the command `weak`. `invalid` takes a curve, and has neither seed nor range; the
/// other kinds take `bits`. None takes the criteria of a search. generate/weak.hpp describes each.
struct weak_request {
    choice<weak_kind> kind = weak_kind::invalid;  ///< The kind of curve.
    curve_source curve{};                         ///< The curve.
    std::optional<int> bits{};
    /// For `invalid` the largest prime order, by default 100; for `smooth` the bound on the order's
    /// prime factors, by default 2^16.
    std::optional<std::uint64_t> max_order{};
    search_settings search{};  ///< The seed, the range and the criteria.
    task_cache cache{};        ///< What is kept from one request to the next.
};

namespace tasks {

/// Makes insecure curves. Each curve has a generator and its order. Throws invalid_input for a
/// malformed request, limit_exceeded past a limit, and no_such_curve if no invalid curve has any of
/// the orders.
ECMATH_API search_result weak(const weak_request& request, const run_options& options = {});

}  // namespace tasks
}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/tasks/detail/weak_impl.hpp>
#endif
