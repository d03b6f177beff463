#include "search_options.hpp"

#include "curve_output.hpp"
#include "messages.hpp"
#include "output.hpp"

#include <ecmath/generate/candidates.hpp>
#include <ecmath/io/number.hpp>

#include <boost/algorithm/string/replace.hpp>

#include <atomic>
#include <csignal>
#include <ctime>

namespace ecmath::tool {
namespace searching {
namespace {

constexpr std::uint64_t unlimited = search_range::unlimited;

std::atomic<bool> stop_requested = false;
std::atomic<int> stop_signal = 0;
std::atomic<std::time_t> stop_time = 0;

/// The first signal asks the search to stop. One that comes well after it ends the process, but
/// not an immediate echo, such as `timeout` sends.
void on_signal(int number) {
    if (!stop_requested) {
        stop_signal = number;
        stop_time = std::time(nullptr);
        stop_requested = true;
    } else if (std::time(nullptr) > stop_time + 1) {
        std::signal(number, SIG_DFL);
        std::raise(number);
    }
}

void catch_signals() {
    std::signal(SIGINT, on_signal);
    std::signal(SIGTERM, on_signal);
    if (std::signal(SIGHUP, on_signal) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);  // under nohup
}

void read_shard(const std::string& text, search_range& range) {
    const std::size_t slash = text.find('/');
    if (slash == std::string::npos) {
        throw invalid_input("expected I/N, such as 0/4, not " + detail::excerpt(text));
    }
    range.shard = parse_bounded(text.substr(0, slash), 0, unlimited);
    range.shards = parse_bounded(text.substr(slash + 1), 1, unlimited);
    detail::validate(range);
}

search_range read_range(const arguments& args) {
    search_range range;
    if (args.has("--shard")) {
        detail::in_context("--shard", [&] { read_shard(args.at("--shard"), range); });
    }
    range.count =
        number_option(args, "--count", 1, unlimited).value_or(args.has("--end") ? unlimited : 1);
    range.start = number_option(args, "--start", 0, unlimited - 1).value_or(0);
    range.end = number_option(args, "--end", range.start, unlimited).value_or(unlimited);
    return range;
}

criteria read_criteria(const arguments& args) {
    criteria wanted{.cofactor = number_option(args, "--cofactor", 1, unlimited),
                    .twist_secure = args.has("--twist-secure")};
    if (const auto bits = number_option(args, "--min-order-bits", 0, input_limits::number_bits)) {
        wanted.min_order_bits = static_cast<int>(*bits);
    }
    if (const auto k =
            number_option(args, "--min-embedding-degree", 1, max_embedding_degree_bound)) {
        wanted.min_embedding_degree = static_cast<int>(*k);
    }
    return wanted;
}

std::string read_seed(const arguments& args) {
    if (const auto given = args.find("--seed")) {
        const std::string_view seed = detail::trimmed(*given);
        if (seed.empty()) throw invalid_input("--seed is empty; leave it out to draw a seed");
        return std::string(seed);
    }
    std::string seed = random_seed();
    say("seed: " + seed);
    if (args.has("--shard") || args.has("--start")) {
        detail::warn(args.run, "this is a new search: to share or resume one, give its --seed");
    }
    return seed;
}

std::string shell_word(std::string text) {
    const auto is_plain = [](char c) {
        return detail::is_digit(c) || detail::is_letter(c) || c == '_' || c == '-';
    };
    if (std::ranges::all_of(text, is_plain)) return text;
    boost::algorithm::replace_all(text, "'", "'\\''");
    return "'" + text + "'";
}

/// The options that change when the command is run again for the curves that remain.
std::string way_on(const arguments& args, const std::string& seed, const search_range& rest) {
    std::string text = "to go on, add to the same command:";
    if (!seed.empty()) text += " --seed " + shell_word(seed);
    text += " --start " + std::to_string(rest.start);
    if (args.has("--count")) text += " --count " + std::to_string(rest.count);
    return text;
}

}  // namespace
}  // namespace searching

std::vector<option> with_search_options(std::vector<option> own) {
    own.insert(own.end(),
               {{"--count", "N", "How many curves to find (default: 1, or all before --end)"},
                {"--seed", "TEXT", "The seed of the search (default: drawn and printed)"},
                {"--cofactor", "H", "The number of points divided by the prime order"},
                {"--twist-secure", "", "The quadratic twist must meet the criteria too"},
                {"--min-order-bits", "N", "The least size of the prime order"},
                {"--min-embedding-degree", "K", "The least embedding degree (default: 100)"},
                {"--shard", "I/N", "Try only the candidates whose index is I mod N"},
                {"--start", "INDEX", "The first candidate to try (default: 0)"},
                {"--end", "INDEX", "Stop before this candidate"}});
    return own;
}

std::optional<std::uint64_t> number_option(const arguments& args, const std::string& name,
                                           std::uint64_t least, std::uint64_t most) {
    if (!args.has(name)) return std::nullopt;
    return detail::in_context(name, [&] { return parse_bounded(args.at(name), least, most); });
}

run_options with_memory_limit(run_options run, const arguments& args) {
    if (const auto mib = number_option(args, "--max-memory", 1, 1 << 30)) {
        run.memory_limit = *mib << 20;
    }
    return run;
}

exit_status run_search_command(const arguments& args, const search_function& search, seeding use) {
    using namespace searching;
    search_request request{read_criteria(args), "", read_range(args), args.run};
    request.run.stop = &stop_requested;
    output out{args};
    catch_signals();
    if (use == seeding::seeded) request.seed = read_seed(args);

    search_range rest = request.range;
    const auto found = [&] { return request.range.count - rest.count; };
    const auto spare_unfinished = [&] {
        if (const auto path = out.keep_unfinished()) {
            say(args.at("--output") + " is unchanged; the curves found are in " + path->string());
        }
    };
    try {
        search(request, [&](const curve_description& curve) {
            out.write(render_curve(curve, args.at("--format")));
            --rest.count;
            if (curve.index) rest.start = *curve.index + 1;
        });
        out.finish();
        return exit_status::done;
    } catch (const interrupted& stop) {
        const auto* place = dynamic_cast<const search_interrupted*>(&stop);
        if (place != nullptr) rest.start = place->resume_index;
        if (found() != 0) out.finish();
        const bool append = args.has("--output") && (found() != 0 || args.has("--append"));
        say("interrupted; curves found: " + std::to_string(found()));
        say(way_on(args, request.seed, rest) + (append ? " --append" : ""));
        return static_cast<exit_status>(128 + stop_signal);
    } catch (const io_error&) {
        spare_unfinished();
        if (rest.count != 0) say(way_on(args, request.seed, rest));
        throw;
    } catch (...) {
        spare_unfinished();
        throw;
    }
}

}  // namespace ecmath::tool
