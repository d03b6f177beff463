// A curve with a prescribed number of points. This header factors that number: link with -lecm.
#pragma once

#include <ecmath/cm/search/search.hpp>
#include <ecmath/core/factor.hpp>

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace ecmath {

/// A cm_search for a curve with a given number of points, by the method of Broker and Stevenhagen.
/// It tries the fundamental discriminants in increasing order, so that candidate i is D = i, or
/// else the one that is given. The seed plays no part. The generator's order is the largest prime
/// factor n. The least embedding degree K is asked only of an n above K^2, since a smaller one may
/// leave no choice.
struct given_order {
    /// The most odd primes that the number of points may have. Each such prime halves the share of
    /// discriminants that can serve.
    static constexpr int max_odd_primes = 20;

    integer points{};  ///< The number of points that the curve is to have.
    std::optional<std::int64_t> discriminant{};  ///< If it is set, only this discriminant is tried.
    /// Any known divisors of `points`, for a number that is hard to factor.
    std::vector<integer> factors{};

    /// The candidates of a seed, as cm_search defines them.
    [[nodiscard]] ECMATH_API cm_candidates candidates(const cm_criteria& given,
                                                      std::string_view = {},
                                                      const run_options& options = {}) const;
};

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/generate/detail/cm/order_impl.hpp>
#endif
