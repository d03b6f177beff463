// The bodies of audit/audit.hpp.
#pragma once

#include <ecmath/audit/audit.hpp>
#include <ecmath/audit/detail/primes_used.hpp>
#include <ecmath/audit/detail/schedule.hpp>
#include <ecmath/audit/detail/statements.hpp>

namespace ecmath {

ECMATH_API audit_report audit_curve(const curve_description& curve, const audit_profile& profile,
                                    const factoring_options& factoring, const count_function& count,
                                    const run_options& options) {
    detail::audit_context audit = detail::start_audit(curve, profile, factoring, count, options);
    detail::warn_of_false_factors(audit, factoring.factors);
    if (audit.group) {
        if (detail::seed_claims_generator(curve)) {
            audit.record("generator-seed", detail::check_generator_seed(audit));
        }
        detail::check_statements(audit);
        detail::check_security(audit);
    }
    detail::list_primes(audit);
    audit.report.points = audit.points;
    const check_status verdict = audit.report.verdict();
    if (verdict == check_status::fail) audit.report.caveat.clear();
    const bool sieves =
        std::max(profile.brainpool_rules, profile.safecurves_rules) == demand::required;
    if (verdict == check_status::unverified && audit.points && sieves && !factoring.time &&
        profile.factor_time.count() > 0 && detail::field_bits(curve.field) <= 256) {
        factoring_options patient{100 * profile.factor_time, {}, audit.report.factors};
        for (const auto* given : {&factoring.factors, &factoring.spare_factors}) {
            patient.spare_factors.insert(patient.spare_factors.end(), given->begin(), given->end());
        }
        const auto counted = [&](const curve_description&, const run_options&) {
            return point_count::from_trace(audit.q, audit.trace(), {});
        };
        return audit_curve(curve, profile, patient, counted, options);
    }
    return std::move(audit.report);
}

}  // namespace ecmath
