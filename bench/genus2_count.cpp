// Counting and searching in genus 2: against PARI, and against our elliptic counts at the same size
// of group. And the halving of divisors beside their doubling.
#include <support/genus2_curves.hpp>

#include <ecmath/count/binary.hpp>
#include <ecmath/generate/genus2.hpp>
#include <ecmath/genus2/count.hpp>
#include <ecmath/genus2/curve.hpp>
#include <ecmath/genus2/jacobian.hpp>

#include <benchmark/benchmark.h>

#include <random>
#include <string>
#include <vector>

#include "outcome.hpp"
#include "pari.hpp"

namespace ecmath::bench::genus_two_counts {
namespace {

const run_options one_thread{.threads = 1};

integer prime_below(int bits) {
    integer p = (integer{1} << bits) - 1;
    while (!is_prime(p)) p -= 2;
    return p;
}

/// The same curves for every contender. In characteristic 2, h has this degree.
std::vector<any_genus2_curve> curves_over(const integer& p, int degree, int h_degree = 3) {
    const any_field field = test::field_of_size(p, degree);
    std::mt19937_64 random{28};
    std::vector<any_genus2_curve> curves;
    curves.reserve(8);
    for (int i = 0; i < 8; ++i) {
        curves.push_back(
            test::random_genus2_curve(field, 5 + i % 2, p == 2 ? h_degree : -1, random));
    }
    return curves;
}

/// Each count is confirmed on divisors inside the timed call. Over F_2^n the counter is warm.
void count_each(benchmark::State& state, const std::vector<any_genus2_curve>& curves) {
    const genus2_counter counter{curves[0].field(), one_thread};
    if (characteristic(curves[0].field()) == 2) benchmark::DoNotOptimize(counter.count(curves[0]));
    std::size_t next = 0;
    for ([[maybe_unused]] auto _ : state) {
        benchmark::DoNotOptimize(counter.count(curves[next++ % curves.size()]));
    }
    state.SetItemsProcessed(state.iterations());
}

void count(benchmark::State& state, const integer& p, int degree, int h_degree) {
    count_each(state, curves_over(p, degree, h_degree));
}

void count_family(benchmark::State& state, int bits) {
    const prime_field field = make_prime_field(prime_below(bits));
    std::mt19937_64 random{28};
    std::vector<any_genus2_curve> curves;
    for (int i = 0; i < 8; ++i) {
        const auto curve = family_curve(
            field, {genus2_family::mestre,
                    {to_integer(field.random(random)), to_integer(field.random(random))}});
        curves.emplace_back(any_field{field}, detail::genus2::to_integers(curve.f()));
    }
    count_each(state, curves);
}

/// Warm, and checked on points.
void count_elliptic(benchmark::State& state, int degree) {
    const auto field = make_binary_field({standard_polynomial(degree)});
    const binary_counter counter{field, one_thread};
    std::mt19937_64 random{28};
    const auto count_one = [&] {
        const binary_curve<> curve{field, field.one(), field.random(random)};
        benchmark::DoNotOptimize(counter.count(curve));
    };
    count_one();
    for ([[maybe_unused]] auto _ : state) count_one();
    state.SetItemsProcessed(state.iterations());
}

#if defined(ECMATH_HAVE_PARI)
void count_with_pari(benchmark::State& state, const integer& p, int degree) {
    const pari_scope scope;
    const auto curves = curves_over(p, degree);
    const field_description field = describe(curves[0].field());
    const auto* extension = field_if<extension_field_description>(field);
    const auto residues = [&](const std::vector<integer>& terms) {
        GEN list = cgetg(static_cast<long>(terms.size()) + 1, t_VEC);
        for (std::size_t i = 0; i < terms.size(); ++i) gel(list, i + 1) = to_pari(terms[i]);
        return RgV_to_RgX(list, 1);
    };
    GEN t = extension != nullptr ? ffgen(FpX_to_mod(residues(extension->modulus), to_pari(p)), 1)
                                 : nullptr;
    std::size_t next = 0;
    for ([[maybe_unused]] auto _ : state) {
        const any_genus2_curve& curve = curves[next++ % curves.size()];
        const std::vector<integer> f = detail::genus2::to_integers(curve.f());
        GEN terms = cgetg(static_cast<long>(f.size()) + 1, t_VEC);
        for (std::size_t i = 0; i < f.size(); ++i) {
            gel(terms, i + 1) = t != nullptr
                                    ? Fq_to_FF(residues(split_coefficients(*extension, f[i])), t)
                                    : mkintmod(to_pari(f[i]), to_pari(p));
        }
        GEN chi = hyperellcharpoly(RgV_to_RgX(terms, 0));
        state.PauseTiming();
        if (from_pari(poleval(chi, gen_1)) != count_points(curve).frobenius.points()) {
            return fail(state, "PARI has another order");
        }
        state.ResumeTiming();
    }
    state.SetItemsProcessed(state.iterations());
}
#endif

/// Cold: each curve has a seed and a search of its own.
void generate(benchmark::State& state, int degree) {
    const binary_field_description field{standard_polynomial(degree)};
    int seed = 0;
    for ([[maybe_unused]] auto _ : state) {
        integer points;
        generate_random_genus2_curves(
            field, std::nullopt, {}, std::to_string(seed++), {},
            [&](const genus2_description& curve) { points = curve.points; }, one_thread);
        if (!is_prime(points)) return fail(state, "the order is not prime");
    }
    state.SetItemsProcessed(state.iterations());
}

/// An item is one step. Doubling is the law's general formula, which does not use the shape of the
/// curve.
void step(benchmark::State& state, const std::vector<int>& exponents, bool halves) {
    constexpr unsigned steps = 1024;
    const binary_field<> field{runtime_modulus{exponents}};
    std::mt19937_64 random{28};
    const auto draw = [&] { return to_integer(field.random(random)); };
    const basic_jacobian<binary_field<>> group{{field, {draw(), 0, 1, draw(), 0, 1}, {0, 1}}};
    const divisor_halving halving{group};
    const integer power = integer{1} << steps;
    auto d = group.twice(group.random_divisor(random));
    if (group.multiply_vartime(power, halving.halve(d, steps)) != d) {
        return fail(state, "doubling does not undo halving");
    }
    for ([[maybe_unused]] auto _ : state) {
        d = halves ? halving.halve(d, steps) : group.multiply_vartime(power, d);
    }
    state.SetItemsProcessed(state.iterations() * steps);
}

[[maybe_unused]] const bool registered = [] {
    const auto add = [](const std::string& name, const auto&... function_and_arguments) {
        return benchmark::RegisterBenchmark(name.c_str(), function_and_arguments...)
            ->Unit(benchmark::kMillisecond);
    };
    using std::to_string;
    // The size is that of the group, in bits.
    for (const int n : {83, 127, 191, 283, 571, 1009}) {
        add("jacobian_binary/ecmath/" + to_string(2 * n), count, integer{2}, n, 3);
        add("jacobian_binary/ecmath_elliptic/" + to_string(2 * n), count_elliptic, 2 * n);
        if (n > 191) continue;
        add("jacobian_binary/ecmath_rank1/" + to_string(2 * n), count, integer{2}, n, 1);
        add("jacobian_binary/ecmath_rank0/" + to_string(2 * n), count, integer{2}, n, 0);
    }
    for (const int bits : {24, 32, 40, 48}) {
        add("jacobian_prime/ecmath/" + to_string(2 * bits), count, prime_below(bits), 1, -1);
    }
    for (const int bits : {48, 64, 96, 127}) {
        add("jacobian_prime/ecmath_mestre/" + to_string(2 * bits), count_family, bits);
    }
    for (const auto& [p, degree] : {std::pair{30011, 1}, {3, 53}, {7, 29}}) {
        const std::string size = to_string(p) + (degree > 1 ? "_" + to_string(degree) : "");
        add("jacobian_odd/ecmath/" + size, count, integer{p}, degree, -1)
            ->Iterations(degree > 1 ? 2 : 64);
#if defined(ECMATH_HAVE_PARI)
        add("jacobian_odd/pari/" + size, count_with_pari, integer{p}, degree)->Iterations(2);
#endif
    }
    add("jacobian_search/ecmath/127", generate, 127)->Iterations(16);
    for (const auto& [who, exponents] :
         std::vector<std::pair<std::string, std::vector<int>>>{{"ecmath", {83, 7, 4, 2, 0}},
                                                               {"ecmath_ssrf", {83, 29, 25, 3, 0}},
                                                               {"ecmath", {89, 38, 0}},
                                                               {"ecmath_ssrf", {89, 51, 0}},
                                                               {"ecmath", {127, 1, 0}}}) {
        const std::string rest = "/" + who + "/" + to_string(exponents[0]);
        add("divisor_double" + rest, step, exponents, false);
        add("divisor_halve" + rest, step, exponents, true);
    }
    return true;
}();

}  // namespace
}  // namespace ecmath::bench::genus_two_counts
