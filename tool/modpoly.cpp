// ecmath modpoly: the classical modular polynomial at each curve's j-invariant.
#include "curve_input.hpp"
#include "option_values.hpp"

#include <ecmath/analysis/isogenies.hpp>
#include <ecmath/tasks/modpoly.hpp>

namespace ecmath::tool::modpoly_command {
namespace {

exit_status run(const arguments& args) {
    return run_on_each_curve(
        args, tasks::modpoly,
        {.curve = read_curve_source(args),
         .degree = int_option(args, "--degree", 2, max_classical_level).value()});
}

command describe() {
    return {"modpoly",
            "Evaluate the classical modular polynomial at a curve's j, and find its roots",
            with_curve_options({{"--degree", "L", "The level, which is a prime", {}, true}}),
            {"text", "json"},
            {"ecmath modpoly P-256 --degree 3", "ecmath modpoly --field 1009 --j 5 --degree 7"},
            run};
}

const registration registered(describe);

}  // namespace
}  // namespace ecmath::tool::modpoly_command
