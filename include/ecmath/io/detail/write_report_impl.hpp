// The bodies of io/write.hpp.
#pragma once

#include <ecmath/io/write.hpp>

#include <ecmath/core/detail/json_line.hpp>
#include <ecmath/core/detail/text.hpp>
#include <ecmath/io/certificate.hpp>

namespace ecmath {

ECMATH_API std::string to_text(const audit_report& report, std::string_view curve_name) {
    return to_text(report, report_labels{curve_name});
}

ECMATH_API std::string to_text(const audit_report& report, const report_labels& labels) {
    std::string text = labels.name.empty() ? "" : detail::printable(labels.name) + ": ";
    text += std::string(name(report.verdict())) + " under " + detail::printable(report.profile);
    text += (report.caveat.empty() ? "" : ", but " + detail::printable(report.caveat)) + "\n";
    if (!labels.source.empty()) text += "  source      " + detail::printable(labels.source) + '\n';
    if (!labels.subject.empty())
        text += "  subject     " + detail::printable(labels.subject) + '\n';
    std::size_t width = 0;
    for (const check_result& check : report.checks) width = std::max(width, check.name.size());
    std::string advice;
    for (const check_result& check : report.checks) {
        const std::string_view status = name(check.status);
        std::string& part = check.advisory ? advice : text;
        part.append("  ").append(status).append(12 - status.size(), ' ');
        part.append(check.name).append(width + 2 - check.name.size(), ' ');
        part.append(check.detail) += '\n';
    }
    return advice.empty() ? text : text + "advice, outside the verdict:\n" + advice;
}

ECMATH_API std::string to_json(const audit_report& report, std::string_view curve_name) {
    return to_json(report, report_labels{curve_name});
}

ECMATH_API std::string to_json(const audit_report& report, const report_labels& labels) {
    nlohmann::ordered_json out;
    if (!labels.name.empty()) out["name"] = labels.name;
    if (!labels.source.empty()) out["source"] = labels.source;
    if (!labels.subject.empty()) out["subject"] = labels.subject;
    out["profile"] = report.profile;
    out["verdict"] = name(report.verdict());
    if (!report.caveat.empty()) out["caveat"] = report.caveat;
    auto& checks = out["checks"] = nlohmann::ordered_json::array();
    for (const check_result& check : report.checks) {
        checks.push_back({{"name", check.name},
                          {"status", name(check.status)},
                          {"detail", check.detail},
                          {"advisory", check.advisory}});
    }
    for (const integer& factor : report.factors) out["factors"].push_back(factor.str());
    for (const prime_certificate& proof : report.certificates) {
        out["certificates"].push_back(
            {{"number", proof.number.str()}, {"certificate", detail::trimmed(to_gp(proof))}});
    }
    return detail::json_line(out);
}

}  // namespace ecmath
