// Finds the order, cofactor and generator that a description lacks.
#pragma once

#include <ecmath/audit/checks.hpp>

#include <random>

namespace ecmath {

/// A missing order is that of the generator or, with none, the largest prime factor of the number
/// of points. The same input always gives the same generator. Throws invalid_input if the curve
/// fails the profile `valid`, and limit_exceeded if the order is out of reach.
inline curve_description complete_curve(curve_description curve, const factoring_options& factoring,
                                        const count_function& count,
                                        const run_options& options = {}) {
    audit_profile profile = profiles::valid();
    profile.factor_time = std::chrono::seconds{20};
    detail::audit_context audit = detail::start_audit(curve, profile, factoring, count, options);
    for (const check_result& check : audit.report.checks) {
        if (check.advisory) continue;
        if (check.status == check_status::fail) throw invalid_input(check.detail);
        if (check.status == check_status::unverified) throw limit_exceeded(check.detail);
    }
    const integer n = audit.prime.value();
    curve.order = n;
    curve.cofactor = *audit.points / n;
    // If n^2 divides the number of points, the cofactor may kill every point: take n out of it.
    std::mt19937_64 random;
    for (integer k = *curve.cofactor; !curve.generator; k = k % n == 0 ? k / n : *curve.cofactor) {
        detail::check_stop(options);
        const auto point = audit.group->random_multiple(k, random);
        if (point && audit.group->kills_vartime(n, *point)) curve.generator = point;
    }
    return curve;
}

}  // namespace ecmath
