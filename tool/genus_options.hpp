// What the commands with --genus 2 share.
#pragma once

#include "command.hpp"
#include "search_options.hpp"

#include <ecmath/tasks/genus2.hpp>

#include <initializer_list>
#include <string>
#include <utility>

namespace ecmath::tool {

/// Throws invalid_input if one of these options was given: its name, and then `why`.
inline void refuse_options(const arguments& args, std::initializer_list<const char*> names,
                           const std::string& why = "does not go with --genus 2") {
    for (const char* name : names) {
        if (args.has(name)) throw invalid_input(name + (" " + why));
    }
}

/// The same for an option with choices, unless it has this one.
inline void require_default(const arguments& args, const std::string& name,
                            const std::string& value) {
    if (args.at(name) != value) throw invalid_input(name + " does not go with --genus 2");
}

/// Runs a search in genus 2, and writes each curve as --format says.
template <class Request>
exit_status run_genus_two_search(const arguments& args,
                                 cm_genus2_result (*task)(const Request&, const run_options&),
                                 Request request) {
    const curve_format format = parse_curve_format(args.at("--format"));
    if (format == curve_format::pem || format == curve_format::der) {
        throw invalid_input("--format " + args.at("--format") + " does not go with --genus 2");
    }
    const auto search = [&](search_settings settings, const result_writer& write,
                            const run_options& run) {
        request.search = std::move(settings);
        request.on_curve = [&](const genus2_description& curve) {
            write(format_curve(curve, format), curve.index);
        };
        task(request, run);
    };
    return run_search_command(args, search);
}

}  // namespace ecmath::tool
