// The body of tasks::check_all.
#pragma once

#include <ecmath/core/detail/digest.hpp>
#include <ecmath/core/detail/hex.hpp>
#include <ecmath/io/genus2.hpp>
#include <ecmath/tasks/check.hpp>

#include <future>
#include <map>
#include <mutex>
#include <set>
#include <utility>

namespace ecmath {
namespace detail {

inline std::string digest_of(const std::string& text) {
    return hex_bytes(sha256(std::vector<u8>(text.begin(), text.end())));
}

/// An audit, and the name of its row in the summary.
struct shared_audit {
    claim_checker checker;
    std::string row;
};

/// Runs each audit once. A thread that needs one that is under way waits for it.
class audit_memo {
public:
    template <class Audit>
    std::shared_future<shared_audit> get(const std::string& key, const Audit& audit) {
        std::packaged_task<shared_audit()> task(audit);
        std::unique_lock lock(mutex_);
        if (const auto known = audits_.find(key); known != audits_.end()) return known->second;
        if (audits_.size() >= 1024) audits_.clear();  // so that memory does not grow with a file
        std::shared_future<shared_audit> result = audits_[key] = task.get_future().share();
        lock.unlock();
        task();
        return result;
    }

private:
    std::mutex mutex_;
    std::map<std::string, std::shared_future<shared_audit>> audits_;
};

/// The digest is of the parameters alone. It also keeps a file's own name for a curve from passing
/// for a standard one.
inline std::string row_name(const curve_description& curve, const audit_report& report) {
    if (!report.standard_curve.empty()) return report.standard_curve;
    const std::string field = is_binary(curve.field)
                                  ? "F_2^" + std::to_string(field_bits(curve.field))
                                  : std::to_string(field_bits(curve.field)) + " bits";
    const curve_description bare{curve.field,     curve.form,  curve.coefficients,
                                 curve.generator, curve.order, curve.cofactor};
    return (curve.name.empty() ? "unnamed" : excerpt(curve.name)) + " (" + field + ", " +
           digest_of(to_json(bare)).substr(0, 12) + ")";
}

/// Takes the outcomes in order.
class summary_builder {
public:
    explicit summary_builder(const std::string& profile) : summary_{profile} {}

    /// Returns whether the audit with this key has been met before.
    bool add_result(const std::string& key, const std::string& row, const curve_status& status,
                    const checked_curve& result, bool has_key) {
        const auto [place, is_new] = rows_.emplace(row, summary_.curves.size());
        if (is_new) summary_.curves.push_back({.curve = row});
        audit_summary::tally& tally = summary_.curves[place->second];
        ++(has_key ? tally.keys : tally.parameters);
        const check_status verdict = result.verdict();
        ++*std::array{&tally.passes, &tally.warnings, &tally.unverified, &tally.failures}.at(
            static_cast<std::size_t>(verdict));
        for (const check_result& check : result.checks) {
            if (is_new && check.advisory && check.status == check_status::warning &&
                result.standard_curve.empty()) {
                tally.advice.push_back(check.name);
            }
        }
        if (verdict >= check_status::unverified) {
            const auto cause = std::ranges::find_if(result.checks, [&](const check_result& check) {
                return !check.advisory && check.status == verdict;
            });
            (verdict == check_status::fail ? summary_.failed : summary_.unverified)
                .push_back({status.place.empty() ? row : status.place, result.subject, cause->name,
                            cause->detail});
        }
        return !keys_.insert(key).second;
    }

    void add_failure(const curve_status& status) {
        if (!status.skipped) {
            summary_.errors.push_back(
                {.place = status.place.empty() ? printable(status.source) : status.place,
                 .detail = status.problem()});
            return;
        }
        if (summary_.skipped.empty()) first_skip_ = status.place + ": " + status.problem();
        ++summary_.skipped[status.problem()];
    }

    audit_summary finish() && {
        if (!summary_.curves.empty() || !summary_.errors.empty()) return std::move(summary_);
        throw invalid_input("nothing could be audited: " +
                            (first_skip_.empty() ? "there is no file" : first_skip_));
    }

private:
    audit_summary summary_;
    std::map<std::string, std::size_t> rows_;
    std::set<std::string> keys_;
    std::string first_skip_;
};

}  // namespace detail

ECMATH_API audit_summary tasks::check_all(const std::vector<curve_source>& sources,
                                          const check_request& request,
                                          const std::function<void(const audit_outcome&)>& sink,
                                          const run_options& options) {
    using namespace detail;
    audit_memo memo;
    summary_builder summary(request.profile.name);
    const auto work = [&](const curve_source& source, const run_options& run) -> curve_step {
        const auto* genus2 = std::get_if<genus2_description>(&source.given);
        const curve_description curve =
            genus2 != nullptr ? curve_description{} : load_for_audit(source, request, run);
        const std::string key = digest_of(genus2 != nullptr ? to_json(*genus2) : to_json(curve));
        const auto audit = memo.get(key, [&]() -> shared_audit {
            if (genus2 != nullptr) {
                return {audit_genus2_source(*genus2, source.parameters, request, run),
                        "genus 2 (" + std::to_string(bit_length(genus2->p)) + " bits, " +
                            key.substr(0, 12) + ")"};
            }
            claim_checker checker = audit_as_requested(curve, request, run);
            std::string row = row_name(curve, checker.report());
            return {std::move(checker), std::move(row)};
        });
        checked_curve result{
            audit.get().checker.check(source.claims), curve.name, {}, source.claims.subject};
        return [&, key, audit, result = std::move(result),
                has_key = source.claims.key.has_value()](curve_status status) mutable {
            result.source = status.source;
            const bool repeated = summary.add_result(key, audit.get().row, status, result, has_key);
            if (sink) sink({{std::move(status), std::move(result)}, repeated});
        };
    };
    const auto on_failure = [&](curve_status status) {
        summary.add_failure(status);
        if (sink) sink({{std::move(status)}});
    };
    survey_curves(sources, work, on_failure, options);
    return std::move(summary).finish();
}

}  // namespace ecmath
