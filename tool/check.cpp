// ecmath check: an audit of each curve.
#include "brainpool_options.hpp"
#include "cache_options.hpp"
#include "curve_input.hpp"
#include "factoring_options.hpp"
#include "messages.hpp"

#include <ecmath/tasks/check.hpp>

namespace ecmath::tool::check_command {
namespace {

std::optional<brainpool_settings> read_rerun(const arguments& args) {
    brainpool_settings seeds = read_brainpool_settings(args);
    if (args.at("--procedure") == "brainpool") return seeds;
    if (seeds.prime_seed || seeds.curve_seed) {
        throw invalid_input("--prime-seed and --curve-seed go with --procedure brainpool");
    }
    return std::nullopt;
}

exit_status status_of(check_status verdict) {
    if (verdict == check_status::unverified) return exit_status::unverified;
    return verdict == check_status::fail ? exit_status::negative : exit_status::done;
}

std::vector<curve_source> read_sources(const arguments& args) {
    if (args.repeated.empty()) return {read_curve_source(args)};
    std::vector<curve_source> sources;
    sources.reserve(args.repeated.size());
    arguments one = args;
    for (const std::string& name : args.repeated) {
        one.values["CURVE"] = name;
        sources.push_back(read_curve_source(one));
    }
    return sources;
}

exit_status run(const arguments& args) {
    const std::vector<curve_source> sources = read_sources(args);
    const check_request request{.profile = named_profile(args.at("--profile")),
                                .factoring = read_factoring_options(args),
                                .cache = read_cache(args),
                                .prove = args.has("--prove"),
                                .factor_file = args.find("--factor-file"),
                                .rerun_brainpool = read_rerun(args)};
    const bool summarises = args.has("--summary");
    const bool json = args.at("--format") == "json";
    batch_printer printer(args);
    const auto print = [&](const audit_outcome& outcome) {
        if (outcome.skipped) return;
        printer.refuse_input(outcome.source);  // it may have been found in a directory
        printed_result printed;
        if (outcome.result) {
            printed.status = status_of(outcome.result->verdict());
            printed.labelled = !json && !outcome.result->curve_name.empty();
            if (!summarises) printed.text = json ? to_json(*outcome.result) : to_text(outcome);
        }
        printer.print(outcome, printed);
    };
    const audit_summary summary = tasks::check_all(sources, request, print, args.run);
    if (summarises) {
        printer.print({}, {json_or_text(args, summary)});
    } else {
        for (const auto& [reason, count] : summary.skipped)
            say("skipped " + std::to_string(count) + ": " + reason);
    }
    return printer.finish();
}

command describe_command() {
    option profile{"--profile", "NAME", "What to require of the curve"};
    profile.choices = profile_names();
    const std::vector<option> own = with_brainpool_options(
        {profile,
         {"--summary", "", "Print one table of the curves, their keys and the verdicts"},
         {"--prove", "", "Prove every prime that the checks rest on; JSON has the certificates"},
         {"--factor-file", "FILE", "Known prime factors, one to a line; those found are added"},
         {"--procedure",
          "NAME",
          "Run the curve's published procedure again",
          {"none", "brainpool"}}});
    std::vector<option> options =
        with_parameter_options(with_cache_options(with_factoring_options(own)));
    options.front().repeats = true;
    options.front().help =
        "Any number of names such as P-256, files of curves, keys or certificates, and "
        "directories; "
        "or - for standard input";
    return {"check",
            "Audit curves and keys: whether they are consistent, and resist the known attacks",
            std::move(options),
            {"text", "json"},
            {"ecmath check B-233", "ecmath check /etc/ssl/certs --summary",
             "ecmath check Curve25519 --profile safecurves --prove",
             "ecmath check --field 2^163 --a 1 --b 1 --format json"},
            run};
}

const registration registered(describe_command);

}  // namespace
}  // namespace ecmath::tool::check_command
