// The curve over a given prime with a given number of points.
#pragma once

#include <ecmath/cm/search/search.hpp>

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace ecmath {

/// The fundamental D of the curves over F_p with this many points, if it is within
/// max_discriminant. It needs no factoring. Throws no_such_curve outside Hasse's interval.
ECMATH_API std::optional<std::int64_t> find_cm_discriminant(const integer& p,
                                                            const integer& points);

/// A cm_search for the curve over a given prime with a given number of points. There is one
/// candidate, and the seed plays no part. As the request leaves no choice, a weak curve is built,
/// with a warning; a least embedding degree other than the default is enforced. The generator's
/// order is the largest prime factor. Throws limit_exceeded if D is too large.
struct given_field_and_order {
    integer p{};       ///< The prime of the field.
    integer points{};  ///< The number of points that the curve is to have.
    /// The discriminant, which by default is the fundamental one.
    std::optional<std::int64_t> discriminant{};
    /// Any known divisors of `points`, for a number that is hard to factor.
    std::vector<integer> factors{};

    /// The candidates of a seed, as cm_search defines them.
    [[nodiscard]] ECMATH_API cm_candidates candidates(const cm_criteria& wanted,
                                                      std::string_view seed = {},
                                                      const run_options& options = {}) const;
};

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/generate/detail/cm/field_and_order_impl.hpp>
#endif
