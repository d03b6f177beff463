// The bodies of audit/audit.hpp.
#pragma once

#include <ecmath/audit/audit.hpp>

#include <ecmath/prove/prove.hpp>
#include <ecmath/prove/verify.hpp>

#include <string>

namespace ecmath {

ECMATH_API void prove_primes(audit_report& report, const run_options& options) {
    if (report.primes.empty() || !report.certificates.empty()) return;
    if (const int bits = bit_length(report.primes.back()); bits > max_certificate_bits) {
        report.checks.push_back(
            {"primality", check_status::unverified,
             "a prime of " + std::to_string(bits) + " bits is past the limit for a certificate"});
        return;
    }
    for (const integer& prime : report.primes) {
        report.certificates.push_back(prove_prime(prime, options));
        const certificate_verdict verdict = verify_certificate(report.certificates.back(), options);
        if (!verdict.valid)
            throw internal_error("a new certificate is not valid: " + verdict.fault);
    }
    for (check_result& check : report.checks) {
        if (!check.detail_once_proved.empty()) check.detail = check.detail_once_proved;
    }
    report.checks.push_back({"primality", check_status::pass,
                             "every prime that these checks rest on is proved, by " +
                                 std::to_string(report.certificates.size()) +
                                 (report.certificates.size() == 1 ? " verified certificate"
                                                                  : " verified certificates")});
}

}  // namespace ecmath
