// The summary of tasks::check_all and its outcomes, as text and JSON.
#pragma once

#include <ecmath/core/detail/json_line.hpp>
#include <ecmath/core/detail/text.hpp>
#include <ecmath/tasks/check.hpp>

#include <algorithm>
#include <array>
#include <string>
#include <vector>

namespace ecmath {
namespace detail {

inline std::size_t audited_count(const audit_summary& summary) {
    std::size_t count = 0;
    for (const audit_summary::tally& tally : summary.curves) count += tally.keys + tally.parameters;
    return count;
}

/// The name comes last, so that no width of a user's text can shift a number.
inline std::string tally_line(const std::array<std::string, 6>& cells, const std::string& curve) {
    constexpr std::array<std::size_t, 6> widths{7, 12, 8, 9, 12, 8};
    std::string line;
    for (std::size_t i = 0; i < cells.size(); ++i) {
        line.append(widths[i] - std::min(widths[i] - 1, cells[i].size()), ' ') += cells[i];
    }
    return line + "  " + printable(curve) + '\n';
}

inline std::string problem_lines(const char* heading,
                                 const std::vector<audit_summary::problem>& problems) {
    if (problems.empty()) return {};
    std::string text = std::string("\n") + heading + ":\n";
    for (const auto& [place, subject, check, detail] : problems) {
        std::string line = place + (subject.empty() ? "" : ", subject " + excerpt(subject));
        if (!check.empty()) line.append(": ").append(check);
        text += "  " + printable(line.append(": ").append(detail)) + '\n';
    }
    return text;
}

inline nlohmann::ordered_json problems_as_json(
    const std::vector<audit_summary::problem>& problems) {
    auto list = nlohmann::ordered_json::array();
    for (const auto& [place, subject, check, detail] : problems) {
        list.push_back(
            {{"place", place}, {"subject", subject}, {"check", check}, {"detail", detail}});
    }
    return list;
}

}  // namespace detail

ECMATH_API check_status audit_summary::verdict() const {
    if (!failed.empty()) return check_status::fail;
    if (!unverified.empty() || !errors.empty()) return check_status::unverified;
    return std::ranges::any_of(curves, &audit_summary::tally::warnings) ? check_status::warning
                                                                        : check_status::pass;
}

ECMATH_API std::string to_text(const audit_outcome& outcome) {
    if (!outcome.result) return {};
    if (!outcome.repeated) return to_text(*outcome.result);
    checked_curve brief = *outcome.result;
    const check_result* key = outcome.result->find("public-key");
    brief.checks.clear();
    for (const check_result& check : outcome.result->checks) {
        if (&check == key || (!check.advisory && check.status != check_status::pass)) {
            brief.checks.push_back(check);
        }
    }
    return to_text(brief) + "  the rest is as above, for the same parameters\n";
}

ECMATH_API std::string to_text(const audit_summary& summary) {
    using std::to_string;
    std::size_t skipped = 0;
    for (const auto& [reason, count] : summary.skipped) skipped += count;
    std::string text =
        std::string(name(summary.verdict())) + " under " + detail::printable(summary.profile) +
        ": " + to_string(detail::audited_count(summary)) + " audited, " + to_string(skipped) +
        " skipped, " + to_string(summary.errors.size()) + " not audited for an error\n\n";
    text += detail::tally_line({"keys", "parameters", "pass", "warning", "unverified", "fail"},
                               "curve");
    std::string advice;
    for (const audit_summary::tally& t : summary.curves) {
        text += detail::tally_line(
            {to_string(t.keys), to_string(t.parameters), to_string(t.passes), to_string(t.warnings),
             to_string(t.unverified), to_string(t.failures)},
            t.curve);
        if (!t.advice.empty()) {
            advice +=
                "  " + detail::printable(t.curve) + ": " + detail::joined(t.advice, ", ") + '\n';
        }
    }
    text += detail::problem_lines("Failed", summary.failed) +
            detail::problem_lines("Unverified", summary.unverified) +
            detail::problem_lines("Errors", summary.errors);
    if (!advice.empty()) text += "\nAdvice that is not met:\n" + advice;
    if (skipped != 0) text += "\nSkipped:\n";
    for (const auto& [reason, count] : summary.skipped) {
        text += "  " + to_string(count) + ": " + detail::printable(reason) + '\n';
    }
    return text;
}

ECMATH_API std::string to_json(const audit_summary& summary) {
    auto curves = nlohmann::ordered_json::array();
    for (const audit_summary::tally& t : summary.curves) {
        curves.push_back({{"curve", t.curve},
                          {"keys", t.keys},
                          {"parameters", t.parameters},
                          {"pass", t.passes},
                          {"warning", t.warnings},
                          {"unverified", t.unverified},
                          {"fail", t.failures},
                          {"advice", t.advice}});
    }
    return detail::json_line({{"profile", summary.profile},
                              {"verdict", name(summary.verdict())},
                              {"audited", detail::audited_count(summary)},
                              {"curves", curves},
                              {"failed", detail::problems_as_json(summary.failed)},
                              {"unverified", detail::problems_as_json(summary.unverified)},
                              {"errors", detail::problems_as_json(summary.errors)},
                              {"skipped", summary.skipped}});
}

}  // namespace ecmath
