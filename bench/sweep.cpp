// Jobs on seeded random inputs of small, middling and large size, beside PARI. No size here is one
// that the library was tuned to. An item is one input; the fields are set up and the tables warm.
#include "outcome.hpp"

#include <ecmath/count/point_counter.hpp>
#include <ecmath/curve/described_curve.hpp>
#include <ecmath/field/binary/polynomial_search.hpp>
#include <ecmath/io/write.hpp>

#include <benchmark/benchmark.h>

#include <functional>
#include <random>

#include "pari.hpp"

namespace ecmath::bench::sweep {
namespace {

const run_options one_thread{.threads = 1};

/// A field of degree k over a random prime of this many bits; one bit stands for p = 2.
struct field_shape {
    int bits, degree;

    [[nodiscard]] std::string name() const {
        return (bits == 1 ? "2" : 'p' + std::to_string(bits)) + '_' + std::to_string(degree);
    }
    [[nodiscard]] field_description draw(std::mt19937_64& random) const {
        if (bits == 1) return binary_field_description{standard_polynomial(degree)};
        integer p = detail::random_bits(random, bits) | detail::power_of_two(bits - 1) | 1;
        while (!is_prime(p)) p += 2;
        if (degree == 1) return prime_field_description{p};
        return default_extension_field(p, degree);
    }
};

/// Four curves with five random coefficients each, and a point and a scalar as its generator and
/// its order.
std::vector<curve_description> draw_curves(field_shape shape) {
    std::mt19937_64 random(static_cast<std::uint64_t>(1000 * shape.bits + shape.degree));
    const any_field field(shape.draw(random));
    std::vector<curve_description> curves;
    while (curves.size() < 4) {
        const auto draw = [&] { return field.random(random); };
        const weierstrass_coefficients<any_element> a{draw(), draw(), draw(), draw(), draw()};
        if (is_zero(invariants(field, a).discriminant)) continue;
        const weierstrass_curve curve(field, a);
        curves.push_back(describe(curve));
        curves.back().generator = describe(curve.random_point(random));
        curves.back().order = to_integer(draw()) + field_size(field);
    }
    return curves;
}

struct job {
    std::string name;
    /// Sets up, and gives the call that is timed.
    std::function<integer()> (*ours)(const curve_description&);
    const char* in_gp;  ///< the same, as a function of E, G and n
    bool gives_element;
};

std::function<integer()> counting(const curve_description& curve) {
    static const point_counter counter(modular_polynomial_cache{}, one_thread);
    return [curve] { return counter.count(curve).points; };
}

std::function<integer()> multiplying(const curve_description& curve) {
    return [curve, group = described_curve(curve)] {
        const auto product = group.multiply_vartime(*curve.order, curve.generator);
        return product ? product->x : integer(0);
    };
}

void ours(benchmark::State& state, const job& work, field_shape shape) {
    std::vector<std::function<integer()>> calls;
    for (const curve_description& curve : draw_curves(shape))
        calls.emplace_back(work.ours(curve))();
    while (state.KeepRunning()) {
        for (const auto& call : calls) benchmark::DoNotOptimize(call());
    }
    state.SetItemsProcessed(state.iterations() * std::ssize(calls));
}

#if defined(ECMATH_HAVE_PARI)
void pari(benchmark::State& state, const job& work, field_shape shape) {
    const pari_scope session;
    GEN function = gp_read_str(work.in_gp);
    std::vector<GEN> inputs;
    for (const curve_description& curve : draw_curves(shape)) {
        gp_read_str_multiline(to_gp(curve).c_str(), nullptr);
        inputs.push_back(gcopy(gp_read_str("[E, G, n]")));
        const integer answer = work.ours(curve)();
        std::string expected = answer.str();
        if (work.gives_element) {
            const auto* k = field_if<extension_field_description>(curve.field);
            expected.insert(0, k != nullptr ? "element(Vecrev(digits(" : "element(");
            expected += k != nullptr ? ", p)))" : ")";
        }
        if (gequal(closure_callgenvec(function, inputs.back()), gp_read_str(expected.c_str())) ==
            0) {
            return fail(state, "PARI and ecmath differ over " + shape.name());
        }
    }
    while (state.KeepRunning()) {
        const pari_scope scope;
        for (GEN input : inputs) closure_callgenvec(function, input);
    }
    state.SetItemsProcessed(state.iterations() * std::ssize(inputs));
}
#endif

[[maybe_unused]] const bool registered = [] {
    const job jobs[] = {{"sweep_count", counting, "(E, G, n) -> ellcard(ellinit(E[1..5]))", false},
                        {"sweep_multiply", multiplying,
                         "(E, G, n) -> my(P = ellmul(E, G, n)); if(#P > 1, P[1])", true}};
    const field_shape shapes[] = {{8, 1},  {27, 1},  {59, 1}, {83, 1}, {149, 1}, {1, 7},  {1, 29},
                                  {1, 78}, {1, 347}, {2, 7},  {2, 41}, {3, 13},  {3, 58}, {9, 2},
                                  {9, 7},  {14, 9},  {23, 2}, {23, 5}, {61, 2}};
    for (const job& work : jobs) {
        for (const field_shape shape : shapes) {
            benchmark::RegisterBenchmark((work.name + "/ecmath/" + shape.name()).c_str(), ours,
                                         work, shape);
#if defined(ECMATH_HAVE_PARI)
            benchmark::RegisterBenchmark((work.name + "/pari/" + shape.name()).c_str(), pari, work,
                                         shape);
#endif
        }
    }
    return true;
}();

}  // namespace
}  // namespace ecmath::bench::sweep
