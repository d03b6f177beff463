// ecmath cm: curves over prime fields by complex multiplication.
#include "class_polynomial_options.hpp"
#include "command.hpp"
#include "curve_output.hpp"
#include "search_options.hpp"

#include <ecmath/generate/cm.hpp>
#include <ecmath/generate/cm_order.hpp>
#include <ecmath/generate/cm_pairing.hpp>
#include <ecmath/io/class_polynomial.hpp>
#include <ecmath/io/field.hpp>
#include <ecmath/io/number.hpp>

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <set>
#include <system_error>
#include <variant>

namespace ecmath::tool::cm_command {
namespace {

using any_search = std::variant<chosen_uv, random_prime, given_prime, given_order, bn_family,
                                bls12_family, mnt_family, cocks_pinch_family>;

/// Hands out the options that choose a search, and refuses those that the search had no use for.
class search_reader {
public:
    search_reader(const arguments& args, std::optional<std::int64_t> discriminant)
        : args_{args}, discriminant_{discriminant} {}

    any_search read() {
        if (const auto family = take("--family"))
            return finish(read_family(*family), "this family");
        if (args_.has("--order")) return finish(read_order(), "--order");
        if (args_.has("--field"))
            return finish(given_prime{read_prime(), discriminant_}, "--field");
        if (!args_.has("--bits") || !discriminant_) {
            throw invalid_input(
                "give --bits N with --discriminant D, or --field P, or --order N, or --family NAME "
                "with --bits N");
        }
        const std::string method = detail::folded(take("--search").value_or("uv"));
        if (method == "uv") return finish(chosen_uv{bits(), *discriminant_}, "--bits");
        if (method == "random") return finish(random_prime{bits(), *discriminant_}, "--bits");
        throw invalid_input("--search must be uv or random, not " + detail::excerpt(method));
    }

private:
    std::optional<std::string> take(const std::string& name) {
        used_.insert(name);
        return args_.find(name);
    }
    std::optional<integer> take_integer(const std::string& name) {
        const auto text = take(name);
        if (!text) return std::nullopt;
        return detail::in_context(name, [&] { return parse_integer(*text); });
    }
    int take_int(const std::string& name, int least, int most, int otherwise) {
        used_.insert(name);
        return static_cast<int>(number_option(args_, name, least, most).value_or(otherwise));
    }
    int bits() { return take_int("--bits", 3, prime_field::max_bits, 0); }

    any_search finish(any_search search, const std::string& chosen) const {
        for (const char* name : {"--bits", "--max-bits", "--field", "--order", "--factors",
                                 "--parameter", "--embedding-degree", "--search"}) {
            if (args_.has(name) && !used_.contains(name)) {
                throw invalid_input(name + (" does not go with " + chosen));
            }
        }
        return search;
    }

    integer read_prime() {
        return detail::in_context("--field", [&] {
            const field_description field = parse_field(*take("--field"));
            if (const auto* prime = std::get_if<prime_field_description>(&field)) return prime->p;
            throw invalid_input("CM needs a prime field; for a binary one, use ecmath generate");
        });
    }

    given_order read_order() {
        given_order search{*take_integer("--order"), discriminant_};
        if (const auto list = take("--factors")) {
            for (const std::string_view text : detail::split(*list, ",")) {
                search.factors.push_back(
                    detail::in_context("--factors", [&] { return parse_integer(text); }));
            }
        }
        return search;
    }

    any_search read_family(const std::string& typed) {
        const std::string family = detail::folded(typed);
        const auto degree = [&](int otherwise) {
            return take_int("--embedding-degree", 2, cocks_pinch_family::max_embedding_degree,
                            otherwise);
        };
        const auto require = [&](bool holds, const std::string& what) {
            if (!holds) throw invalid_input("--family " + family + " " + what);
        };
        if (family == "bn" || family == "bls12") {
            const auto x = take_integer("--parameter");
            require(x || bits() != 0, "needs --bits or --parameter");
            require(discriminant_.value_or(3) == 3 && degree(12) == 12,
                    "has D = 3 and embedding degree 12");
            return family == "bn" ? any_search{bn_family{bits(), x}} : bls12_family{bits(), x};
        }
        if (family == "mnt" || family == "mnt3" || family == "mnt4" || family == "mnt6") {
            const int k = family == "mnt" ? degree(6) : family.back() - '0';
            require(degree(k) == k, "has embedding degree " + std::to_string(k));
            require(discriminant_ || bits() != 0, "needs --bits or --discriminant");
            const int most = take_int("--max-bits", 3, prime_field::max_bits,
                                      bits() == 0 ? prime_field::max_bits : 0);
            return mnt_family{std::max(bits(), 3), k, discriminant_, most};
        }
        if (family == "cockspinch") {
            require(bits() != 0, "needs --bits");
            return cocks_pinch_family{bits(), degree(12), discriminant_.value_or(3)};
        }
        throw invalid_input("--family must be bn, bls12, mnt3, mnt4, mnt6 or cocks-pinch, not " +
                            detail::excerpt(typed));
    }

    const arguments& args_;
    std::optional<std::int64_t> discriminant_;
    std::set<std::string> used_;
};

split_class_polynomial load_polynomial(const std::string& path) {
    return detail::in_context(detail::printable(path), [&] {
        if (path == "-") return read_split_class_polynomial(std::cin);
        if (std::error_code ignored; std::filesystem::is_directory(path, ignored)) {
            throw invalid_input("this is a directory, not a saved class polynomial");
        }
        std::ifstream file{path, std::ios::binary};
        if (!file) {
            throw io_error("cannot read " + detail::printable(path) + ": " +
                           std::generic_category().message(errno));
        }
        return read_split_class_polynomial(file);
    });
}

cm_criteria read_criteria(const arguments& args, const criteria& common) {
    cm_criteria wanted{common};
    if (args.at("--rule") == "paper") {
        const criteria paper = cm_criteria::paper().common;
        wanted.smooth_cofactor = true;
        if (!args.has("--min-order-bits")) wanted.common.min_order_bits = paper.min_order_bits;
        if (!args.has("--min-embedding-degree")) {
            wanted.common.min_embedding_degree = paper.min_embedding_degree;
        }
    }
    wanted.min_class_number = static_cast<std::int64_t>(
        number_option(args, "--min-class-number", 1, max_class_number_bound).value_or(0));
    return wanted;
}

exit_status run(const arguments& args) {
    std::optional<std::int64_t> d;
    if (const auto text = args.find("--discriminant")) {
        d = detail::in_context("--discriminant",
                               [&] { return checked_discriminant(parse_integer(*text)); });
    }
    if (args.has("--family") && args.has("--min-embedding-degree")) {
        throw invalid_input("--min-embedding-degree does not go with --family, which fixes it");
    }
    std::optional<split_class_polynomial> saved;
    class_polynomial_source source;
    if (args.at("--invariant") != "smallest") {
        if (args.has("--polynomial")) throw invalid_input("--polynomial brings its own invariant");
        source = named_invariant(args.at("--invariant"));
    } else if (const auto path = args.find("--polynomial")) {
        source = saved.emplace(load_polynomial(*path));
        detail::require_discriminant(*saved, d.value_or(saved->discriminant));
        d = -saved->discriminant;
    }

    const any_search search = search_reader{args, d}.read();
    const bool seeded = !args.has("--field") && !args.has("--order") && !args.has("--parameter") &&
                        !std::holds_alternative<mnt_family>(search);
    const auto run_one = [&](const search_request& request, const curve_sink& sink) {
        bool checked = false;
        const curve_sink write = [&](const curve_description& curve) {
            if (!std::exchange(checked, true)) {
                require_writable(curve.field, args.at("--format"), request.run);
            }
            sink(curve);
        };
        const cm_criteria wanted = read_criteria(args, request.wanted);
        const auto generate = [&](const auto& policy) {
            generate_cm_curves(policy, source, wanted, request.seed, request.range, write,
                               with_memory_limit(request.run, args));
        };
        std::visit(generate, search);
    };
    return run_search_command(args, run_one, seeded ? seeding::seeded : seeding::none);
}

command describe() {
    return {
        "cm",
        "Build curves over prime fields by complex multiplication",
        with_search_options(
            {{"--bits", "N", "The size of p"},
             {"--discriminant", "D", "The CM discriminant, of either sign"},
             {"--field", "P", "Build over this prime, and search for D"},
             {"--order", "N", "Build a curve with this many points, and search for D and p"},
             {"--factors", "A,B", "Known divisors of --order, if it is hard to factor"},
             {"--family", "NAME", "Pairing-friendly: bn, bls12, mnt3, mnt4, mnt6 or cocks-pinch"},
             {"--parameter", "X", "The parameter of a BN or BLS12 curve, in place of a search"},
             {"--embedding-degree", "K", "For cocks-pinch (default: 12)"},
             {"--max-bits", "N", "The largest p for an MNT curve (default: 1/16 over --bits)"},
             {"--search", "NAME",
              "How to find p for a given D: uv (default), or random as in the paper"},
             {"--rule",
              "NAME",
              "A fixed cofactor, or the paper's: any smooth one, and 161 bits",
              {"standard", "paper"}},
             {"--min-class-number", "H", "The least class number of the CM field"},
             {"--invariant", "NAME", "The class polynomial to compute",
              invariant_choices("smallest")},
             polynomial_memory_option(),
             {"--polynomial", "FILE", "Use a class polynomial saved by classpoly --format json"}}),
        curve_formats(),
        {"ecmath cm --bits 256 --discriminant 1000003 --seed example", "ecmath cm --field 2^255-19",
         "ecmath cm --order 10^30", "ecmath cm --family bls12 --parameter -0xd201000000010000"},
        run};
}

const registration registered{describe};

}  // namespace
}  // namespace ecmath::tool::cm_command
