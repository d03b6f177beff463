#include "cache_options.hpp"
#include "counting.hpp"
#include "curve_input.hpp"
#include "curve_output.hpp"
#include "factoring_options.hpp"

#include <ecmath/audit/checks.hpp>

namespace ecmath::tool::check_command {
namespace {

exit_status run(const arguments& args) {
    const audit_profile profile = named_profile(args.at("--profile"));
    const factoring_options factoring = read_factoring_options(args);
    const count_function count = shared_counter(args);
    const auto audit = [&](const curve_description& curve, const run_options& options) {
        const audit_report report = audit_curve(curve, profile, factoring, count, options);
        return curve_result{
            render_report(report, curve.name, args.at("--format")),
            report.verdict() == check_status::fail ? exit_status::negative : exit_status::done};
    };
    return for_each_curve(args, audit, curve_reading::as_written);
}

command describe_command() {
    option profile{"--profile", "NAME", "What to require of the curve"};
    for (const audit_profile& known : all_profiles()) profile.choices.push_back(known.name);
    std::vector<option> options = with_parameter_options(with_factoring_options({profile}));
    std::ranges::copy(cache_options(), std::back_inserter(options));
    return {"check",
            "Audit curves: whether their parameters are consistent, and resist the known attacks",
            options,
            {"text", "json"},
            {"ecmath check B-233", "ecmath check Curve25519 --profile safecurves --factor-time 1",
             "ecmath check --field 2^163 --a 1 --b 1 --format json"},
            run};
}

const registration registered(describe_command);

}  // namespace
}  // namespace ecmath::tool::check_command
