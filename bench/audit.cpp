// audit/WHO/NAME: one audit under sec1. read/WHO/FORMAT: curves of degree 163 from one file.
#include "outcome.hpp"

#include <ecmath/audit/audit.hpp>
#include <ecmath/curve/named.hpp>
#include <ecmath/io/read.hpp>
#include <ecmath/io/write.hpp>

#include <benchmark/benchmark.h>

#include <sstream>

namespace ecmath::audit_bench {
namespace {

void time_audit(benchmark::State& state, const char* name) {
    const curve_description curve = named_curve(name);
    const auto never_needed = [](const curve_description&, const run_options&) -> point_count {
        throw internal_error("the generator of a standard curve proves its count");
    };
    for ([[maybe_unused]] const auto iteration : state) {
        const auto report = audit_curve(curve, profiles::sec1(), {}, never_needed, {.threads = 1});
        if (report.verdict() != check_status::pass) bench::fail(state, "the curve did not pass");
    }
    state.SetItemsProcessed(state.iterations());
}

void time_reading(benchmark::State& state, curve_format format) {
    constexpr int curves = 1000;
    const curve_description curve = named_curve("B-163");
    const std::string one = format_curve(curve, format);
    std::string file;
    for (int i = 0; i < curves; ++i) file += one;
    for ([[maybe_unused]] const auto iteration : state) {
        std::istringstream in(file);
        int right = 0;
        read_curves(in, [&](const curve_entry& entry) {
            right += entry.curve && entry.curve->coefficients == curve.coefficients ? 1 : 0;
        });
        if (right != curves) bench::fail(state, "a curve was misread");
    }
    state.SetItemsProcessed(curves * state.iterations());
}

[[maybe_unused]] const bool registered = [] {
    for (const char* name : {"P-256", "P-521", "B-233", "B-571", "K-571"}) {
        benchmark::RegisterBenchmark((std::string("audit/ecmath/") + name).c_str(), time_audit,
                                     name)
            ->Unit(benchmark::kMillisecond);
    }
    benchmark::RegisterBenchmark("read/ecmath/json", time_reading, curve_format::json);
    benchmark::RegisterBenchmark("read/ecmath/pem", time_reading, curve_format::pem);
    return true;
}();

}  // namespace
}  // namespace ecmath::audit_bench
