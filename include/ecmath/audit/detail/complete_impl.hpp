// The body of complete_curve, of audit/audit.hpp.
#pragma once

#include <ecmath/audit/audit.hpp>
#include <ecmath/audit/detail/schedule.hpp>
#include <ecmath/audit/detail/statements.hpp>

namespace ecmath {

ECMATH_API curve_description complete_curve(curve_description curve,
                                            const factoring_options& factoring,
                                            const count_function& count,
                                            const run_options& options) {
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
    // Any other generator of a standard curve would make a lookalike of it.
    if (const auto like = detail::find_resemblance(curve);
        like && !curve.generator && like->known->order == n) {
        curve.generator = like->known->generator;
    }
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
