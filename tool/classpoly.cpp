// ecmath classpoly: the class polynomial of a discriminant.
#include "class_polynomial_options.hpp"
#include "command.hpp"
#include "output.hpp"
#include "search_options.hpp"

#include <ecmath/io/class_polynomial.hpp>
#include <ecmath/io/number.hpp>

namespace ecmath::tool::classpoly_command {
namespace {

exit_status run(const arguments& args) {
    const std::int64_t d =
        detail::in_context("D", [&] { return checked_discriminant(parse_integer(args.at("D"))); });
    const std::string& name = args.at("--invariant");
    const any_invariant invariant =
        name == "smallest" ? smallest_invariant(d) : named_invariant(name);
    const run_options options = with_memory_limit(args.run, args);
    output out{args};
    const auto write = [&](const auto& polynomial) {
        out.write(args.at("--format") == "json" ? to_json(polynomial) : to_text(polynomial));
    };
    if (args.has("--split")) {
        write(compute_split_class_polynomial(d, invariant, options));
    } else {
        write(compute_class_polynomial(d, invariant, options));
    }
    out.finish();
    return exit_status::done;
}

command describe() {
    return {
        "classpoly",
        "Compute the class polynomial of a discriminant",
        {{.name = "D",
          .value_name = "D",
          .help = "The discriminant, of either sign",
          .required = true},
         {"--invariant", "NAME", "The modular function", invariant_choices("hilbert")},
         polynomial_memory_option(),
         {"--split", "", "Split it by a subgroup: the form from which cm builds curves fastest"}},
        {"text", "json"},
        {"ecmath classpoly 23", "ecmath classpoly -472 --invariant weber",
         "ecmath classpoly 1000003 --invariant smallest --split --format json -o d.json"},
        run};
}

const registration registered{describe};

}  // namespace
}  // namespace ecmath::tool::classpoly_command
