// ecmath count: the number of points of each curve.
#include "cache_options.hpp"
#include "command.hpp"
#include "counting.hpp"
#include "curve_input.hpp"
#include "search_options.hpp"

#include <ecmath/count/binary_methods.hpp>
#include <ecmath/count/point_counter.hpp>

#include <memory>

namespace ecmath::tool {

count_function shared_counter(const arguments& args) {
    return [counter = std::make_shared<point_counter>(open_cache(args), args.run)](
               const curve_description& curve, const run_options& run) {
        return counter->count(curve, run);
    };
}

namespace count_command {
namespace {

/// The values are digits and method names, which need no escapes.
std::string render(const point_count& count, bool json) {
    if (json) {
        return R"({"points":")" + count.points.str() + R"(","trace":")" + count.trace.str() +
               R"(","twist_points":")" + count.twist_points.str() + R"(","method":")" +
               count.method + "\"}\n";
    }
    return "points        " + count.points.str() + "\ntrace         " + count.trace.str() +
           "\ntwist points  " + count.twist_points.str() + "\nmethod        " + count.method + '\n';
}

exit_status run(const arguments& args) {
    const std::string& method = args.at("--method");
    const std::optional<int> block_bits = number_option(args, "--block-bits", 0, 1 << 14);
    if (block_bits && method != sst::name && method != msst::name) {
        throw invalid_input("--block-bits needs --method sst or --method msst");
    }
    const run_options limits = with_memory_limit(args.run, args);
    if (const auto n = standard_degree_option(args)) {
        with_lifter(method, block_bits,
                    [&](auto chosen) { require_countable(chosen, *n, limits); });
    }
    const point_counter counter(
        [&](const binary_field<>& field, const run_options& options) {
            return make_binary_counter(field, method, block_bits, options);
        },
        open_cache(args), limits);
    const bool json = args.at("--format") == "json";
    return for_each_curve(args, [&](const curve_description& curve, const run_options& options) {
        const bool prime = std::holds_alternative<prime_field_description>(curve.field);
        if (prime && method != "auto" && method != "sea") {
            throw invalid_input("the method " + method + " counts curves over binary fields only");
        }
        return curve_result{render(counter.count(curve, options), json)};
    });
}

const registration count_registration([] {
    std::vector<std::string> methods = binary_method_names();
    methods.emplace_back("sea");
    std::vector<option> options{
        {"--method", "NAME", "A lifter for binary fields, or sea for prime fields", methods},
        {"--block-bits", "W", "The block size of sst and msst; 0 for no blocks (default: 16)"},
        {"--max-memory", "MIB", "Refuse a binary count that may need more (default: 8192)"}};
    for (option& o : cache_options()) options.push_back(std::move(o));
    return command{"count",
                   "Count the points of a curve, or of each curve in a file",
                   with_curve_options(std::move(options)),
                   {"text", "json"},
                   {"ecmath count B-233", "ecmath count --field 2^163 --a 1 --b 0x2b --method agm",
                    "ecmath count --field 2^127-1 --a -3 --b 7 --format json"},
                   run};
});

}  // namespace
}  // namespace count_command
}  // namespace ecmath::tool
