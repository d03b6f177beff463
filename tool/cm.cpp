// ecmath cm: curves over prime fields by complex multiplication.
#include "curve_output.hpp"
#include "genus_options.hpp"
#include "option_values.hpp"
#include "search_options.hpp"

#include <ecmath/generate/cm_pairing.hpp>
#include <ecmath/tasks/cm.hpp>
#include <ecmath/tasks/genus2.hpp>

namespace ecmath::tool::cm_command {
namespace {

exit_status run_genus_two(const arguments& args) {
    refuse_options(args, {"--discriminant", "--order", "--factors", "--family", "--parameter",
                          "--low-weight", "--cycle", "--two-adicity", "--embedding-degree",
                          "--max-bits", "--search", "--min-class-number", "--polynomial"});
    require_default(args, "--rule", choice{cm_rule::standard}.name());
    require_default(args, "--invariant", choice{invariant_kind::smallest}.name());
    return run_genus_two_search(
        args, tasks::cm_genus2,
        {.bits = int_option(args, "--bits", min_genus2_bits, max_genus2_bits),
         .field = args.find("--field"),
         .cm_field = args.find("--cm-field")});
}

exit_status run(const arguments& args) {
    if (args.at("--genus") == "2") return run_genus_two(args);
    if (args.has("--cm-field")) throw invalid_input("--cm-field needs --genus 2");
    cm_options request{
        .bits = int_option(args, "--bits", 3, prime_field::max_bits),
        .discriminant = integer_option(args, "--discriminant"),
        .field = args.find("--field"),
        .order = integer_option(args, "--order"),
        .factors = integer_list_option(args, "--factors"),
        .family = choice_option<cm_family>(args, "--family"),
        .parameter = integer_option(args, "--parameter"),
        .embedding_degree =
            int_option(args, "--embedding-degree", 2, cocks_pinch_family::max_embedding_degree),
        .max_bits = int_option(args, "--max-bits", 3, prime_field::max_bits),
        .low_weight = args.has("--low-weight"),
        .cycle = args.has("--cycle"),
        .two_adicity = int_option(args, "--two-adicity", 0, prime_field::max_bits),
        .prime_search = choice_option<prime_finder>(args, "--search"),
        .rule = args.at("--rule"),
        .min_class_number =
            int_option(args, "--min-class-number", 1, max_class_number_bound).value_or(0),
        .invariant = args.at("--invariant")};
    if (args.has("--polynomial"))
        request.polynomial = std::filesystem::path(args.at("--polynomial"));
    return run_search_command<cm_options>(args, tasks::cm, std::move(request));
}

command describe() {
    return {
        "cm",
        "Build curves over prime fields by complex multiplication",
        with_search_options(
            {{"--bits", "N", "The size of p"},
             {"--discriminant", "D", "The CM discriminant, of either sign"},
             {"--field", "P", "Build over this prime, and search for D"},
             {"--order", "N",
              "Build a curve with this many points, over --field or over a p that is sought; for "
              "cocks-pinch, the prime order of its subgroup"},
             {"--factors", "A,B", "Known divisors of --order, if it is hard to factor"},
             {"--family", "NAME",
              "Pairing-friendly: bn, bls12, bls24, bls48, kss16, kss18, bw6, bw6-0, mnt3, mnt4, "
              "mnt6 or "
              "cocks-pinch"},
             {"--parameter", "X", "The family's parameter, in place of a search"},
             {"--low-weight", "",
              "Take the parameter of least signed weight (always, after bn and bls12)"},
             {"--cycle", "", "Two curves, each with the other's p as its order"},
             {"--two-adicity", "K", "2^K divides a family's r - 1, or both p - 1 in a cycle"},
             {"--embedding-degree", "K", "For cocks-pinch (default: 12)"},
             {"--max-bits", "N", "The largest p for an MNT curve (default: 1/16 over --bits)"},
             {"--genus",
              "G",
              "In genus 2, give --bits or --field; --cofactor 16 adds a Kummer surface",
              {"1", "2"}},
             {"--cm-field", "D,D0,D1",
              "For genus 2: adjoin sqrt(-D0 - D1 w) to Q(w), where w = (D mod 2 + sqrt D)/2"},
             {"--search", "NAME",
              "How to find p for a given D: uv (default), or random, which draws primes"},
             {"--rule", "NAME",
              "A fixed cofactor, or any smooth one and 161 bits, as Konstantinou et al. ask",
              choices_from(cm_rule::standard)},
             {"--min-class-number", "H", "The least class number of the CM field"},
             {"--invariant", "NAME", "The class polynomial to compute",
              choices_from(invariant_kind::smallest)},
             {"--polynomial", "FILE", "Use a class polynomial saved by classpoly --format json"}}),
        curve_formats(),
        {"ecmath cm --bits 256 --discriminant 1000003 --seed example", "ecmath cm --field 2^255-19",
         "ecmath cm --order 10^30",
         "ecmath cm --genus 2 --bits 128 --cofactor 16 --twist-secure --seed example",
         "ecmath cm --cycle --bits 255 --two-adicity 32",
         "ecmath cm --family bls12 --parameter -0xd201000000010000"},
        run};
}

const registration registered{describe};

}  // namespace
}  // namespace ecmath::tool::cm_command
