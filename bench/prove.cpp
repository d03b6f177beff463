// prove/WHO/BITS: a certificate for each of a few random primes. verify/WHO/BITS: checks of PARI's
// certificates for them. Both sides compute their class polynomials for each proof; ecmath keeps
// its list of discriminants and its primorials from one to the next, which saves under 20 ms.
#include "outcome.hpp"

#include <ecmath/io/certificate.hpp>
#include <ecmath/prove/prove.hpp>
#include <ecmath/prove/verify.hpp>

#include <benchmark/benchmark.h>

#include <random>
#include <vector>

#include "pari.hpp"

namespace ecmath::prove_bench {
namespace {

/// The time of a proof varies by a factor of three with the prime, so each size has several.
std::vector<integer> sample_primes(std::int64_t size) {
    const auto bits = static_cast<int>(size);
    std::mt19937_64 random(bits);
    std::vector<integer> primes(bits <= 256 ? 16 : bits <= 521 ? 8 : bits <= 1024 ? 4 : 1);
    for (integer& p : primes) {
        p = detail::random_bits(random, bits) | detail::power_of_two(bits - 1);
        mpz_nextprime(detail::raw(p), detail::raw(p));
    }
    return primes;
}

void time_proofs(benchmark::State& state) {
    const std::vector<integer> primes = sample_primes(state.range(0));
    std::vector<prime_certificate> proofs;
    for ([[maybe_unused]] const auto iteration : state) {
        proofs.clear();
        for (const integer& p : primes) proofs.push_back(prove_prime(p, {.threads = 1}));
    }
    for (const prime_certificate& proof : proofs) {
        if (!verify_certificate(proof).valid) bench::fail(state, "a certificate is not valid");
#if defined(ECMATH_HAVE_PARI)
        const bench::pari_scope scope;
        if (primecertisvalid(gp_read_str(to_gp(proof).c_str())) == 0) {
            bench::fail(state, "PARI refuses a certificate");
        }
#endif
    }
    state.SetItemsProcessed(std::ssize(primes) * state.iterations());
}

#if defined(ECMATH_HAVE_PARI)

void time_proofs_by_pari(benchmark::State& state) {
    const std::vector<integer> primes = sample_primes(state.range(0));
    const bench::pari_scope scope;
    std::vector<GEN> proofs;
    for ([[maybe_unused]] const auto iteration : state) {
        proofs.clear();
        for (const integer& p : primes) proofs.push_back(primecert(bench::to_pari(p), 0));
    }
    for (GEN proof : proofs) {
        if (!verify_certificate(detail::parse_certificates(GENtostr_unquoted(proof)).front())
                 .valid) {
            bench::fail(state, "PARI's certificate is not valid");
        }
    }
    state.SetItemsProcessed(std::ssize(primes) * state.iterations());
}

void time_verification(benchmark::State& state, bool by_pari) {
    const bench::pari_scope scope;
    GEN theirs = primecert(bench::to_pari(sample_primes(state.range(0)).front()), 0);
    const prime_certificate ours = detail::parse_certificates(GENtostr_unquoted(theirs)).front();
    for ([[maybe_unused]] const auto iteration : state) {
        const bool valid = by_pari ? primecertisvalid(theirs) != 0 : verify_certificate(ours).valid;
        if (!valid) bench::fail(state, "the certificate was refused");
    }
    state.SetItemsProcessed(state.iterations());
}

#endif

void add_sizes(benchmark::internal::Benchmark* job) {
    job->Arg(256)->Arg(521)->Arg(1024)->Unit(benchmark::kMillisecond);
}

[[maybe_unused]] const bool registered = [] {
    add_sizes(benchmark::RegisterBenchmark("prove/ecmath", time_proofs)->Arg(2048));
#if defined(ECMATH_HAVE_PARI)
    add_sizes(benchmark::RegisterBenchmark("prove/pari", time_proofs_by_pari)->Arg(2048));
    add_sizes(benchmark::RegisterBenchmark("verify/ecmath", time_verification, false));
    add_sizes(benchmark::RegisterBenchmark("verify/pari", time_verification, true));
#endif
    return true;
}();

}  // namespace
}  // namespace ecmath::prove_bench
