// Times each policy of this folder beside the library's own, with Google Benchmark.
#include "field.hpp"
#include "lifter.hpp"
#include "reductions.hpp"

#include <benchmark/benchmark.h>

#include <random>

namespace policies {

/// One count over F_2^163. The field's tables are made before the clock starts.
template <class Lifter>
void count(benchmark::State& state) {
    const ecmath::binary_field<> field({163, 7, 6, 3, 0});
    std::mt19937_64 words{1};
    const ecmath::binary_curve curve{field, field.one(), field.random(words)};
    const ecmath::counter counter{field, Lifter{}};
    if (counter.count(curve).points != ecmath::count_points(curve).points) {
        state.SkipWithError("the count differs from the default one");
    }
    for (auto _ : state) benchmark::DoNotOptimize(counter.count(curve));
}

/// One product. Each waits for the last, so this measures latency.
template <class Field>
void product(benchmark::State& state) {
    const Field field;
    std::mt19937_64 words{1};
    auto a = field.random(words);
    const auto b = field.random(words);
    for (auto _ : state) a *= b;
    benchmark::DoNotOptimize(a);
}

using ecmath::binary_field, ecmath::fixed_prime_field;

BENCHMARK(count<bitwise_lifter>);
BENCHMARK(count<ecmath::msst>);
BENCHMARK(count<ecmath::fastest_lifter>);

BENCHMARK(product<binary_field<odd_pentanomial>>);
BENCHMARK(product<binary_field<ecmath::pentanomial<163, 7, 6, 3>>>);

BENCHMARK(product<fixed_prime_field<folded_p256>>);
BENCHMARK(product<fixed_prime_field<p256>>);

BENCHMARK(product<word_field<by_division<goldilocks::p>>>);
BENCHMARK(product<word_field<goldilocks>>);
BENCHMARK(product<fixed_prime_field<ecmath::montgomery_prime<goldilocks::p>>>);

}  // namespace policies

BENCHMARK_MAIN();
