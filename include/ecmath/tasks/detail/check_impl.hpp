// The bodies of tasks/check.hpp.
#pragma once

#include <ecmath/audit/audit.hpp>
#include <ecmath/audit/claims.hpp>
#include <ecmath/audit/genus2.hpp>
#include <ecmath/generate/brainpool.hpp>
#include <ecmath/io/write.hpp>
#include <ecmath/tasks/check.hpp>
#include <ecmath/tasks/detail/audit_limit.hpp>
#include <ecmath/tasks/detail/entry_source.hpp>
#include <ecmath/tasks/detail/factor_file.hpp>
#include <ecmath/tasks/detail/refusal.hpp>

namespace ecmath {
namespace detail {

ECMATH_API claim_checker audit_genus2_source(const genus2_description& curve,
                                             const typed_parameters& typed,
                                             const check_request& request,
                                             const run_options& options) {
    if (typed.generator || typed.order || typed.cofactor || typed.seed) {
        refuse_request(
            "`generator`, `order`, `cofactor` and `seed` do not go with a curve of genus 2");
    }
    if (request.factor_file || request.rerun_brainpool) {
        refuse_request("`factor_file` and `procedure` do not go with a curve of genus 2");
    }
    audit_report report = audit_genus2_curve(curve, request.profile, request.factoring, options);
    if (request.prove) prove_primes(report, options);
    return claim_checker(std::move(report));
}

ECMATH_API curve_description load_for_audit(const curve_source& source,
                                            const check_request& request,
                                            const run_options& options) {
    return load_curve(
        source,
        {.as_written = true, .require_degree = require_auditable_degree, .cache = &request.cache},
        options);
}

ECMATH_API claim_checker audit_as_requested(const curve_description& curve,
                                            const check_request& request,
                                            const run_options& options) {
    std::optional<brainpool_seeds> seeds;
    if (request.rerun_brainpool) {
        seeds =
            chosen_brainpool_seeds(*request.rerun_brainpool, std::nullopt, field_bits(curve.field));
    }
    factoring_options factoring = request.factoring;
    std::optional<factor_file> file;
    if (request.factor_file) {
        const std::set<integer>& primes = file.emplace(*request.factor_file).primes();
        factoring.spare_factors.insert(factoring.spare_factors.end(), primes.begin(), primes.end());
    }

    audit_report report =
        audit_curve(curve, request.profile, factoring, request.cache.counter(), options);
    if (file) file->add(report.factors, options);
    if (seeds) {
        report.checks.push_back(
            rerun_brainpool(curve, *seeds, request.cache.polynomials(), options));
    }
    if (request.prove) prove_primes(report, options);
    return {curve, std::move(report), options.backend};
}

}  // namespace detail

ECMATH_API checked_curve tasks::check(const check_request& request, const run_options& options) {
    curve_source source = request.curve;
    std::string file;
    if (const auto* path = std::get_if<std::filesystem::path>(&source.given)) {
        file = path->string();
    } else if (const auto* text = std::get_if<std::string>(&source.given)) {
        auto named = detail::curve_unless_file(*text, options);
        if (named) {
            source.given = *std::move(named);
        } else {
            file = *text;
        }
    }
    if (!file.empty()) {
        source = detail::source_of(detail::only_entry_of(file, options), request.curve.parameters);
    }
    if (const auto* curve = std::get_if<genus2_description>(&source.given)) {
        return {detail::audit_genus2_source(*curve, source.parameters, request, options)
                    .check(source.claims),
                {},
                file};
    }
    const curve_description curve = detail::load_for_audit(source, request, options);
    return {detail::audit_as_requested(curve, request, options).check(source.claims), curve.name,
            file, source.claims.subject};
}

ECMATH_API std::string to_json(const checked_curve& result) {
    return to_json(result, report_labels{result.curve_name, result.source, result.subject});
}

ECMATH_API std::string to_text(const checked_curve& result) {
    return to_text(result, report_labels{result.curve_name, result.source, result.subject});
}

}  // namespace ecmath
