// What the commands that search for curves share: their options, their output, and what they do
// when they are interrupted.
#pragma once

#include "command.hpp"

#include <ecmath/audit/criteria.hpp>
#include <ecmath/generate/search.hpp>

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace ecmath::tool {

/// The command's own options, followed by those of every search.
std::vector<option> with_search_options(std::vector<option> own);

/// The value of an option that takes a whole number from `least` to `most`, if it was given.
std::optional<std::uint64_t> number_option(const arguments& args, const std::string& name,
                                           std::uint64_t least, std::uint64_t most);

/// The options, with the limit of --max-memory if it was given.
run_options with_memory_limit(run_options run, const arguments& args);

struct search_request {
    criteria wanted;
    std::string seed;
    search_range range;
    run_options run;
};

using search_function = std::function<void(const search_request&, const curve_sink&)>;

/// Whether the candidates come from a seed, or are the same in every run.
enum class seeding : std::uint8_t { seeded, none };

/// Reads the options, draws and prints a seed if none was given, and writes each curve that
/// `search` finds. After an interrupt or a failed write it says how to go on.
exit_status run_search_command(const arguments& args, const search_function& search,
                               seeding use = seeding::seeded);

}  // namespace ecmath::tool
