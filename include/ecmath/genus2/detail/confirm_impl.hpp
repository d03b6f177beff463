// The bodies of genus2/confirm.hpp.
#pragma once

#include <ecmath/genus2/confirm.hpp>
#include <ecmath/genus2/count.hpp>
#include <ecmath/genus2/jacobian.hpp>
#include <ecmath/polynomial/factors.hpp>

#include <random>
#include <vector>

namespace ecmath {
namespace detail::genus2 {

ECMATH_API std::optional<integer> large_prime_factor(integer n) {
    if (is_prime(n)) return n;
    for (unsigned long d = 2; d < 1 << 16 && n > 1; ++d) {
        if (mpz_divisible_ui_p(raw(n), d) == 0) continue;
        while (mpz_divisible_ui_p(raw(n), d) != 0) n /= d;
        if (n == 1) return d;
        if (is_prime(n)) return n;
    }
    return std::nullopt;
}

/// One of the two Jacobians, with its claimed order.
class order_trial {
public:
    order_trial(const genus2_curve& curve, const integer& points, const run_options& options)
        : group_{curve}, p_{characteristic(curve.field())}, points_{points}, options_{options} {}

    /// From this Jacobian alone. Weil's interval is p^2 + 6p + 1 +- 4 (p + 1) sqrt p.
    jacobian_confirmation::evidence by_prime_factor(bool full_two_torsion) {
        const integer radius = sqrt(16 * p_ * (p_ + 1) * (p_ + 1));
        if (abs(points_ - (p_ * p_ + 6 * p_ + 1)) > radius)
            return jacobian_confirmation::evidence::refuted;
        if (full_two_torsion && points_ % 16 != 0) return jacobian_confirmation::evidence::refuted;
        const integer n = large_prime_factor(points_).value_or(1);
        const bool unique = lcm(n, integer{full_two_torsion ? 16 : 1}) > 2 * radius;
        for (int attempt = 0; attempt < 3; ++attempt) {
            const jacobian::divisor d = group_.multiply_vartime(points_ / n, draw());
            if (!jacobian::is_identity(group_.multiply_vartime(n, d))) {
                return jacobian_confirmation::evidence::refuted;
            }
            if (unique && !jacobian::is_identity(d)) return jacobian_confirmation::evidence::proved;
        }
        return jacobian_confirmation::evidence::consistent;
    }

    /// The two orders differ by 2 s1 (p + 1), and their mean p^2 + 1 + s2 has s2 in [-2p, 6p]. So
    /// once the other is proved, this one is fixed modulo 2 (p + 1), within a range of 16p.
    jacobian_confirmation::evidence given_the_other(const integer& other) {
        const integer step = 2 * (p_ + 1);
        const integer twice_s2 = points_ + other - 2 * (p_ * p_ + 1);
        if ((points_ - other) % step != 0 || twice_s2 < -4 * p_ || twice_s2 > 12 * p_) {
            return jacobian_confirmation::evidence::refuted;
        }
        for (int attempt = 0; attempt < 8; ++attempt) {
            const jacobian::divisor d = draw();
            if (!jacobian::is_identity(group_.multiply_vartime(points_, d))) {
                return jacobian_confirmation::evidence::refuted;
            }
            // A wrong claim is off by k steps for some k < 8, and then 420 steps kill d too.
            if (!jacobian::is_identity(group_.multiply_vartime(420 * step, d))) {
                return jacobian_confirmation::evidence::proved;
            }
        }
        return jacobian_confirmation::evidence::consistent;
    }

private:
    jacobian::divisor draw() {
        check_stop(options_);
        return group_.random_divisor(random_);
    }

    jacobian group_;
    integer p_;
    const integer& points_;
    const run_options& options_;
    std::mt19937_64 random_;
};

}  // namespace detail::genus2

ECMATH_API jacobian_confirmation confirm_orders(const genus2_curve& curve, const integer& points,
                                                const integer& twist_points,
                                                const run_options& options) {
    using enum jacobian_confirmation::evidence;
    if (characteristic(curve.field()) < 1024) {
        const frobenius_polynomial counted = count_points(curve, options).frobenius;
        return {counted.points() == points ? proved : refuted,
                counted.twist().points() == twist_points ? proved : refuted};
    }
    const auto f = curve.completed_square();
    const bool split = static_cast<int>(find_roots(f).size()) == f.degree();
    detail::genus2::order_trial first{curve, points, options};
    detail::genus2::order_trial second{curve.quadratic_twist(), twist_points, options};
    jacobian_confirmation result{first.by_prime_factor(split), consistent};
    if (result.curve == proved) result.twist = second.given_the_other(points);
    if (result.twist == consistent) result.twist = second.by_prime_factor(split);
    if (result.curve == consistent && result.twist == proved) {
        result.curve = first.given_the_other(twist_points);
    }
    return result;
}

}  // namespace ecmath
