// Decides whether a curve's Jacobian and its twist's have the orders that are claimed for them.
// Nothing here depends on how the curve was made. Variable time.
#pragma once

#include <ecmath/core/integer.hpp>
#include <ecmath/core/run_options.hpp>
#include <ecmath/genus2/curve.hpp>

#include <cstdint>
#include <optional>

namespace ecmath {

/// The result of confirm_orders.
struct jacobian_confirmation {
    /// What was found of one claimed order.
    enum class evidence : std::uint8_t {
        refuted,     ///< The order is not the one claimed.
        consistent,  ///< It kills the divisors that were tried, but so might another number.
        proved,      ///< It is the order, provided that is_prime is right about its large factor.
    };

    evidence curve = evidence::refuted;  ///< The evidence for the order of the curve's Jacobian.
    evidence twist = evidence::refuted;  ///< The evidence for the order of the twist's.

    /// Whether both orders are proved.
    [[nodiscard]] bool proved() const {
        return curve == evidence::proved && twist == evidence::proved;
    }
};

/// Tests the claimed orders of a curve's Jacobian and of its twist's. Below p = 1024 the points are
/// counted. Above, a divisor of large prime order n shows that n divides the order, as 16 does if
/// the branch points are rational; that proves it if Weil's interval holds no other such multiple.
/// One proved order leaves at most nine values for the other, and a divisor tells them apart.
ECMATH_API jacobian_confirmation confirm_orders(const genus2_curve& curve, const integer& points,
                                                const integer& twist_points,
                                                const run_options& options = {});

namespace detail::genus2 {

/// The largest prime factor of n > 1, if all the others are below 2^16.
ECMATH_API std::optional<integer> large_prime_factor(integer n);

}  // namespace detail::genus2
}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/genus2/detail/confirm_impl.hpp>
#endif
