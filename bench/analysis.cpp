// `info` and `isogenies` beside GP scripts that give the same facts. Both sides are warm: ours has
// its modular polynomials, and PARI its tables. Both factor by trial division up to 2^20.
#include "outcome.hpp"

#include <ecmath/analysis/facts.hpp>
#include <ecmath/analysis/isogenies.hpp>
#include <ecmath/count/point_counter.hpp>
#include <ecmath/curve/named.hpp>

#include <benchmark/benchmark.h>

#include <string>

#include "pari.hpp"

namespace ecmath::bench::analysis {
namespace {

const modular_polynomial_cache cache;
const run_options one_thread{.threads = 1};

/// The equation alone, so that both sides must count.
curve_description bare_curve(const std::string& name) {
    const curve_description curve = named_curve(name);
    return {curve.field, curve.form, curve.coefficients};
}

/// n1, and the product of the twists' orders.
integer our_info(const curve_description& curve) {
    static const point_counter counter(cache, one_thread);
    const auto count = [](const curve_description& c, const run_options& run) {
        return counter.count(c, run);
    };
    const curve_facts facts =
        analyse_curve(curve, count, {.time = std::chrono::seconds(0)}, {}, one_thread);
    integer digest = facts.structure.value().orders.front();
    for (const curve_facts::twist& twist : facts.twists) digest *= twist.points;
    return digest;
}

/// The sum, over the isogenies, of 1, a, b and the kernel's constant term.
integer our_isogenies(const curve_description& curve, int l) {
    integer digest = 0;
    for (const described_isogeny& phi : find_isogenies(curve, l, cache, one_thread).isogenies) {
        digest += 1 + phi.codomain.coefficients[0] + phi.codomain.coefficients[1] + phi.kernel[0];
    }
    return digest;
}

/// l is 0 for info.
void ours(benchmark::State& state, const std::string& name, int l) {
    const curve_description curve = bare_curve(name);
    const auto job = [&] { return l == 0 ? our_info(curve) : our_isogenies(curve, l); };
    const integer first = job();
    while (state.KeepRunning()) {
        if (job() != first) return fail(state, "two runs differ");
    }
    state.SetItemsProcessed(state.iterations());
}

#if defined(ECMATH_HAVE_PARI)

constexpr const char* info_script = R"((p, a, b, l) ->
    my(E = ellinit([a, b], p), N = ellcard(E), t = p + 1 - N, F = factor(N, 2^20),
       G = ellgroup(E, , 1), n = F[#F~, 1], twists = [p + 1 + t], v);
    [E.j, E.disc, factor(4 * p - t^2, 2^20), ispseudoprime(n),
     znorder(Mod(p, n), [n - 1, factor(n - 1, 2^20)])];
    if(a == 0, v = sqrtint((4 * p - t^2) / 3);
       twists = [p + 1 + u | u <- [t, (t + 3 * v) / 2, (t - 3 * v) / 2, (-t + 3 * v) / 2, (-t - 3 * v) / 2]]);
    [apply(ispseudoprime, factor(m, 2^20)[, 1]) | m <- twists];
    G[2][1] * vecprod(twists))";

/// GP has no call for a kernel. The modular equation rules a degree out; if it has a root, each
/// eigenvalue of Frobenius cuts its kernels from the division polynomial. Where that leaves more
/// than one kernel, they are told apart by the sum of their abscissas.
constexpr const char* isogeny_script = R"((p, a, b, l) ->
    my(E = ellinit([a, b], p), n = l \ 2, f, xp, X, g, s, found = List(), digest = 0);
    if(l > 3 && #polrootsmod(subst(ellmodulareqn(l)[1], 'y, E.j), p) == 0, return(0));
    f = elldivpol(E, l); f /= pollead(f);
    xp = Mod(Mod(1, p) * 'x, f)^p;
    X = vector(n, k, ellxn(E, k));
    for(k = 1, n,
        g = gcd(f, lift(xp * X[k][2] - X[k][1]));
        if(poldegree(g) == n, listput(found, g));
        if(poldegree(g) > n,
           s = sum(i = 1, n, Mod(X[i][1], g) / Mod(X[i][2], g));
           foreach(polrootsmod(minpoly(s)), r, listput(found, gcd(g, lift(s) - r)))));
    foreach(found, h, h /= pollead(h); g = ellisogeny(E, h);
            digest += 1 + lift(g[1][4]) + lift(g[1][5]) + lift(polcoef(h, 0)));
    digest)";

void pari(benchmark::State& state, const std::string& name, int l) {
    const curve_description curve = bare_curve(name);
    const integer expected = l == 0 ? our_info(curve) : our_isogenies(curve, l);
    const pari_scope session;
    GEN script = gp_read_str(l == 0 ? info_script : isogeny_script);
    const auto job = [&] {
        const pari_scope scope;
        return from_pari(closure_callgenvec(
            script, mkvec4(to_pari(field_size(curve.field)), to_pari(curve.coefficients[0]),
                           to_pari(curve.coefficients[1]), stoi(l))));
    };
    job();
    while (state.KeepRunning()) {
        if (job() != expected) return fail(state, "PARI and ecmath differ on " + name);
    }
    state.SetItemsProcessed(state.iterations());
}

#endif

[[maybe_unused]] const bool registered = [] {
    const std::pair<std::string, int> cases[] = {
        {"P-256", 0}, {"secp256k1", 0}, {"secp256k1", 3}, {"P-256", 11}, {"P-256", 23}};
    for (const auto& [name, l] : cases) {
        const std::string job = l == 0 ? "info/" : "isogenies/";
        const std::string size = '/' + name + (l == 0 ? "" : "_" + std::to_string(l));
        benchmark::RegisterBenchmark((job + "ecmath").append(size).c_str(), ours, name, l)
            ->Unit(benchmark::kMillisecond);
#if defined(ECMATH_HAVE_PARI)
        benchmark::RegisterBenchmark((job + "pari").append(size).c_str(), pari, name, l)
            ->Unit(benchmark::kMillisecond);
#endif
    }
    return true;
}();

}  // namespace
}  // namespace ecmath::bench::analysis
