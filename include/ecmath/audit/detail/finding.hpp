// What one check finds, how its figures are written, and how it enters a report.
#pragma once

#include <ecmath/audit/report.hpp>
#include <ecmath/core/integer.hpp>

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

namespace ecmath::detail {

struct finding {
    check_status status;
    std::string detail;
    std::string detail_once_proved{};  ///< as in check_result
};

inline finding passed(std::string detail) { return {check_status::pass, std::move(detail)}; }
inline finding failed(std::string detail) { return {check_status::fail, std::move(detail)}; }
inline finding warned(std::string detail) { return {check_status::warning, std::move(detail)}; }
inline finding unsettled(std::string detail) {
    return {check_status::unverified, std::move(detail)};
}

inline finding judged(bool holds, std::string if_so, std::string if_not) {
    return holds ? passed(std::move(if_so)) : failed(std::move(if_not));
}

/// For n > 0.
inline double log2_of(const integer& n) {
    long exponent = 0;
    const double mantissa = mpz_get_d_2exp(&exponent, raw(n));
    return static_cast<double>(exponent) + std::log2(mantissa);
}

/// "2^127.8", for an exponent that is not negative.
inline std::string power_text(double exponent) {
    const long tenths = std::lround(10 * std::max(exponent, 0.0));
    return "2^" + std::to_string(tenths / 10) + "." + std::to_string(tenths % 10);
}

/// In full if it is short, and otherwise by its size.
inline std::string figure(const integer& n) {
    if (bit_length(n) <= 50) return n.str();
    return (n < 0 ? "about -" : "about ") + power_text(log2_of(abs(n)));
}

/// The complaint of a call that validates, as a failure. A limit is no fault of the curve.
template <class Validate>
finding validated(const Validate& validate, std::string if_valid) {
    try {
        validate();
    } catch (const limit_exceeded&) {
        throw;
    } catch (const invalid_input& problem) {
        return failed(problem.what());
    }
    return passed(std::move(if_valid));
}

/// Adds the check unless the profile leaves it out, and returns whether it passed.
inline bool record(audit_report& report, std::string name, finding found,
                   demand level = demand::required) {
    const bool holds = found.status == check_status::pass;
    if (level == demand::none) return holds;
    const bool advisory = level == demand::advised;
    if (advisory && found.status == check_status::fail) found.status = check_status::warning;
    report.checks.push_back({std::move(name), found.status, std::move(found.detail), advisory,
                             std::move(found.detail_once_proved)});
    return holds;
}

}  // namespace ecmath::detail
