// The task `check`: an audit of one curve, or of many files and directories with a summary.
#pragma once

#include <cstddef>
#include <ecmath/audit/report.hpp>
#include <ecmath/core/config.hpp>
#include <ecmath/core/factor.hpp>
#include <ecmath/core/run_options.hpp>
#include <ecmath/tasks/batch.hpp>
#include <ecmath/tasks/cache.hpp>
#include <ecmath/tasks/curve_source.hpp>
#include <ecmath/tasks/search.hpp>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace ecmath {

/// The options of the command `check`.
struct check_request {
    curve_source curve{};  ///< The curve, which is taken as it is written: nothing is reduced.
    /// What is asked of it: a named_profile, or one of your own.
    audit_profile profile = profiles::sec1();
    factoring_options factoring{};  ///< How hard it tries to factor.
    task_cache cache{};             ///< What is kept from one request to the next.
    /// Certify the field's prime, the order, and every factor that the checks rest on.
    bool prove = false;
    /// Primes, one to a line, that are tried as factors; those that the audit finds are added. The
    /// file need not exist.
    std::optional<std::filesystem::path> factor_file{};
    /// Run the Brainpool procedure again, from these seeds, as the check "procedure".
    std::optional<brainpool_settings> rerun_brainpool{};
};

/// The report of one curve or key.
struct checked_curve : audit_report {
    std::string curve_name{};  ///< The curve's name, or empty.
    std::string source{};      ///< The file, if it came from one.
    std::string subject{};     ///< The subject of its certificate, as in curve_claims.
};

namespace detail {

/// The steps of `check` that do not depend on what one file claims, so that keys can share them.
ECMATH_API curve_description load_for_audit(const curve_source& source,
                                            const check_request& request,
                                            const run_options& options);
ECMATH_API claim_checker audit_as_requested(const curve_description& curve,
                                            const check_request& request,
                                            const run_options& options);
ECMATH_API claim_checker audit_genus2_source(const genus2_description& curve,
                                             const typed_parameters& typed,
                                             const check_request& request,
                                             const run_options& options);

}  // namespace detail

namespace tasks {

/// Audits the curve and, if its file holds a key or states other facts, those too. A bad curve
/// gives failed checks, not an exception: see verdict(). Throws invalid_input for text
/// that is no curve at all, and limit_exceeded, at once, for a field that is too large to audit.
ECMATH_API checked_curve check(const check_request& request, const run_options& options = {});

}  // namespace tasks

/// The result as JSON on one line: `name`, `profile`, `verdict`, `checks`, and whichever of
/// `source`, `subject`, `caveat`, `factors` and `certificates` it has.
ECMATH_API std::string to_json(const checked_curve& result);
/// The same for people.
ECMATH_API std::string to_text(const checked_curve& result);

/// What tasks::check_all found.
struct audit_summary {
    /// A result that is failed or unverified, or an entry that could not be read.
    struct problem {
        /// Where it stands, as in curve_status. For a curve that came from no file, it is the name.
        std::string place{};
        std::string subject{};  ///< The subject of its certificate, as in curve_claims.
        /// The first check with the verdict's status; empty if it was not read.
        std::string check{};
        std::string detail{};  ///< The reason, for people.
    };

    /// The results on one set of parameters.
    struct tally {
        /// A standard curve's name. Any other curve has its field and a digest after its name.
        std::string curve{};
        std::size_t keys = 0;        ///< How many were keys, certificates and requests.
        std::size_t parameters = 0;  ///< How many had no key.
        std::size_t passes = 0;      ///< How many have the verdict `pass`.
        std::size_t warnings = 0;    ///< How many have the verdict `warning`.
        std::size_t unverified = 0;  ///< How many have the verdict `unverified`.
        std::size_t failures = 0;    ///< How many have the verdict `fail`.
        /// The names of the advisory checks that it misses; none for a standard curve.
        std::vector<std::string> advice{};
    };

    std::string profile{};  ///< The name of the profile.
    /// A tally for each set of parameters, in the order in which they were met.
    std::vector<tally> curves{};
    std::vector<audit_summary::problem> failed{};      ///< The results that failed.
    std::vector<audit_summary::problem> unverified{};  ///< The results that stayed unverified.
    std::vector<audit_summary::problem> errors{};      ///< The entries that could not be read.
    /// How many entries were skipped, for each reason.
    std::map<std::string, std::size_t> skipped{};

    /// The worst of the results, and `unverified` at best if there is an error.
    [[nodiscard]] ECMATH_API check_status verdict() const;
};

/// One result of tasks::check_all, or the failure that takes its place.
struct audit_outcome : curve_outcome<checked_curve> {
    bool repeated = false;  ///< Whether an earlier result had the same parameters.
};

namespace tasks {

/// Audits every curve and key of the sources, on all threads; request.curve is not used. A source
/// may also be a directory, which is read with all below it. Identical parameters are audited once,
/// and each key is checked. The sink gets each outcome, in order and never twice at once.
///
/// An object that has no elliptic curve is skipped, and so is any other file in a directory. What
/// cannot be read is an error of the summary, and the rest goes on. Throws invalid_input if there
/// is neither a result nor an error, `interrupted`, and whatever the sink throws.
ECMATH_API audit_summary check_all(const std::vector<curve_source>& sources,
                                   const check_request& request = {},
                                   const std::function<void(const audit_outcome&)>& sink = {},
                                   const run_options& options = {});

}  // namespace tasks

/// A result's report. For repeated parameters it leaves out the advice, and the checks that pass
/// but `public-key`. Empty for a failure.
ECMATH_API std::string to_text(const audit_outcome& outcome);

/// The result as JSON on one line: `profile`, `verdict`, `audited`, `curves`, `failed`,
/// `unverified`, `errors`, `skipped`.
ECMATH_API std::string to_json(const audit_summary& summary);
/// A table of the curves, and a line for each problem.
ECMATH_API std::string to_text(const audit_summary& summary);

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/tasks/detail/check_all_impl.hpp>
#include <ecmath/tasks/detail/check_impl.hpp>
#include <ecmath/tasks/detail/summary_impl.hpp>
#endif
