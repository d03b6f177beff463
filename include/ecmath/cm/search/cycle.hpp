// Cycles of two curves: one over F_p with q points, and one over F_q with p points. If the first
// has complex multiplication by D, so has the second, as 4p = t^2 + Dv^2 gives
// 4q = (2 - t)^2 + Dv^2.
#pragma once

#include <ecmath/cm/search/search.hpp>

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

namespace ecmath {

/// A search for two curves, each of which has the other's p as its number of points. Give `bits` or
/// `p`.
struct cycle_search {
    /// Receives each cycle. Both curves have the index of their candidate.
    using sink =
        std::function<void(const curve_description& first, const curve_description& second)>;

    int bits = 0;  ///< The size of both primes.
    /// Both p - 1 and q - 1 are multiples of 2 to this power, which is at most bits/2.
    int two_adicity = 0;
    /// D, which must be 3 mod 8. Unset, it is 3 with `bits`; with `p`, candidate i is D = i.
    std::optional<std::int64_t> discriminant{};
    std::optional<integer> p{};  ///< The prime of the first field. The seed then plays no part.

    /// The parameters of the first curves. Both curves of a cycle meet the criteria.
    [[nodiscard]] ECMATH_API cm_candidates candidates(const cm_criteria& wanted,
                                                      std::string_view seed,
                                                      const run_options& options = {}) const;
};

/// Hands each cycle to the sink; `range.count` counts cycles. Throws no_such_curve when the
/// candidates run out.
ECMATH_API void generate_cm_cycles(const cycle_search& search,
                                   const class_polynomial_source& source, const cm_criteria& wanted,
                                   std::string_view seed, const search_range& range,
                                   const cycle_search::sink& sink, const run_options& options = {});

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/generate/detail/cm/cycle_impl.hpp>
#endif
