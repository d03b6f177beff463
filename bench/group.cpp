// Pairings, logarithms and isogenies from a kernel, beside PARI on the same seeded inputs. Both
// sides are warm, start from a curve and its points, and are told the order of those points.
#include "outcome.hpp"

#include <ecmath/analysis/isogenies.hpp>
#include <ecmath/count/point_counter.hpp>
#include <ecmath/curve/curve_model.hpp>
#include <ecmath/curve/isogeny_chain.hpp>
#include <ecmath/curve/named.hpp>
#include <ecmath/curve/torsion.hpp>

#include <benchmark/benchmark.h>

#include <functional>
#include <sstream>
#include <string>

#include "pari.hpp"

namespace ecmath::bench::group {
namespace {

using curve = weierstrass_curve<any_field>;
using point = curve::point;

const run_options one_thread{.threads = 1};

/// To GP these are E, n, P and the vector Q. An iteration runs the job once for each Q.
struct input {
    curve e;
    integer n;
    point p;
    std::vector<point> q;
};

integer points_of(const curve& e) { return count_points(describe(e), one_thread).points; }

curve short_curve(const any_field& field, const integer& a, const integer& b) {
    return {field, to_element(field, a), to_element(field, b)};
}

/// A basis of E[2^248] on y^2 = x^3 + x over F_p^2, for p = 5 2^248 - 1.
input supersingular() {
    const integer n = integer(1) << 248, p = 5 * n - 1;
    const curve e = short_curve(any_field(make_extension_field(p, 2)), 1, 0);
    const auto [first, second] = torsion_basis(e, n, (p + 1) * (p + 1));
    return {e, n, first, {second}};
}

/// Points of G1 and G2, over the usual F_p[t]/(t^12 - c t^6 + d).
input pairing_groups(const std::string& name, int c, int d) {
    const curve_description named = named_curve(name);
    const integer p = field_size(named.field), &r = *named.order;
    const any_field field(
        extension_field_description{p, {d, 0, 0, 0, 0, 0, p - c, 0, 0, 0, 0, 0, 1}});
    const curve e = short_curve(field, 0, named.coefficients[1]);
    const integer points =
        field_size(field) + 1 - detail::trace_over_extension(p + 1 - r * *named.cofactor, p, 12);
    std::mt19937_64 random;
    const point s = e.multiply_vartime(points / (r * r), e.random_point(random));
    return {e,
            r,
            {to_element(field, named.generator->x), to_element(field, named.generator->y)},
            {e.add({pow(s.x, p), pow(s.y, p)}, e.negate(s))}};
}

/// A point of the prime order l, and random multiples of it.
input subgroup(const curve& e, const integer& l, std::size_t multiples) {
    std::mt19937_64 random;
    input made{e, l, e.multiply_vartime(points_of(e) / l, e.random_point(random)), {}};
    while (made.q.size() < multiples) made.q.push_back(e.multiply_vartime(random() % l, made.p));
    return made;
}

/// The first y^2 = x^3 + x + b whose number of points passes, over the last prime below 2^bits.
curve first_curve(int bits, const std::function<bool(const integer&)>& passes) {
    integer p = (integer(1) << bits) - 1;
    while (!is_prime(p)) p -= 2;
    for (int b = 1;; ++b) {
        curve e = short_curve(any_field(make_prime_field(p)), 1, b);
        if (passes(points_of(e))) return e;
    }
}

input prime_order(int bits, std::size_t multiples) {
    const curve e = first_curve(bits, is_prime);
    return subgroup(e, points_of(e), multiples);
}

input subgroup_over_prime(const char* p, int a, const integer& l, std::size_t multiples) {
    return subgroup(short_curve(any_field(make_prime_field(integer(p))), a, 0), l, multiples);
}

input subgroup_over_binary(int b, const integer& l, std::size_t multiples) {
    return subgroup(short_curve(any_field(binary_field<>({163, 7, 6, 3, 0})), 1, b), l, multiples);
}

/// A kernel of the prime order l and a random point, on y^2 = x^3 + x over a prime of 256 bits.
input prime_kernel(int l) {
    integer p = ((integer(1) << 255) / (4 * l) + 1) * 4 * l - 1;
    while (!is_prime(p)) p += 4 * l;
    input made = subgroup(short_curve(any_field(make_prime_field(p)), 1, 0), l, 0);
    std::mt19937_64 random(2);
    made.q = {made.e.random_point(random)};
    return made;
}

/// The first y^2 = x^3 + tx + b over F_13^5 that has two isogenies of degree 31.
input small_characteristic() {
    const any_field field(make_extension_field(13, 5));
    for (int b = 1;; ++b) {
        const curve e = short_curve(field, 13, b);
        if (find_isogenies(describe(e), 31).isogenies.size() == 2) return {e, 31, {}, {{}}};
    }
}

/// Both give one integer for each Q.
struct job {
    std::function<integer(const input&, const point&)> ours;
    std::string theirs;  ///< in GP, of R = Q[i], where num() gives the integer of an element
};

const job weil{
    [](const input& in, const point& q) { return to_integer(weil_pairing(in.e, in.n, in.p, q)); },
    "num(ellweilpairing(E, P, R, n))"};
const job tate{
    [](const input& in, const point& q) { return to_integer(tate_pairing(in.e, in.n, in.p, q)); },
    "num(elltatepairing(E, P, R, n)^((q - 1) / n))"};
const job logs{[](const input& in, const point& q) {
                   return discrete_log(in.e, in.p, q, {{{in.n, 1}}}, {}, one_thread).value.value();
               },
               "elllog(E, R, P, [n, Mat([n, 1])])"};
const job chain{[](const input& in, const point& q) {
                    return to_integer(isogeny_chain(in.e, in.p, {{2, 248}}, one_thread)(q).x);
                },
                "my(F = E, K = P, f); forstep(k = 247, 0, -1,"
                "f = ellisogeny(F, ellmul(F, K, 2^k)); F = ellinit(f[1]);"
                "K = ellisogenyapply(f[2], K); R = ellisogenyapply(f[2], R)); num(R[1])"};
const job codomain{[](const input& in, const point& /*q*/) {
                       const isogeny_chain phi(in.e, in.p, {{in.n, 1}}, one_thread);
                       return to_integer(phi.codomain().coefficients().a6);
                   },
                   "num(ellisogeny(E, P, 1)[5])"};
const job image{[](const input& in, const point& q) {
                    return to_integer(isogeny_chain(in.e, in.p, {{in.n, 1}}, one_thread)(q).x);
                },
                "num(ellisogenyapply(ellisogeny(E, P)[2], R)[1])"};
/// GP's side stops at the kernels, and ours goes on to the maps.
const job kernels{
    [](const input& in, const point& /*q*/) {
        integer sum = 0;
        for (const auto& phi : find_isogenies(describe(in.e), 31, {}, one_thread).isogenies)
            sum += phi.kernel[0];
        return sum;
    },
    "my(f = elldivpol(E, n), xq = lift(Mod('x * T^0, f)^q));"
    "vecsum(apply(k -> my(X = ellxn(E, abs(centerlift(k))));"
    "my(h = gcd(f, xq * X[2] - X[1])); num(polcoef(h, 0) / pollead(h)),"
    "polrootsmod('x^2 - (q + 1 - ellcard(ellinit(E[1..5]))) * 'x + q, n)))"};
const job modular{[](const input& in, const point& /*q*/) {
                      const classical_modular_polynomial phi(in.e.field(), in.n.convert_to<int>());
                      return to_integer(phi.at(in.e.j_invariant())[0]);
                  },
                  "num(polcoef(polmodular(n, 0, E.j), 0))"};

void time_ours(benchmark::State& state, const job& work, const std::function<input()>& make) {
    const input in = make();
    while (state.KeepRunning()) {
        for (const point& q : in.q) benchmark::DoNotOptimize(work.ours(in, q));
    }
    state.SetItemsProcessed(state.iterations() * std::ssize(in.q));
}

#if defined(ECMATH_HAVE_PARI)

/// A closure of i, with the input bound to it.
std::string script_for(const input& in, const std::string& body) {
    std::ostringstream out;
    const auto elements = [&](const auto&... values) {
        const char* separator = "[";
        ((out << std::exchange(separator, ",") << "el(" << to_integer(values) << ')'), ...);
        out << ']';
    };
    const auto write = [&](const point& p) {
        p.infinity ? void(out << "[0]") : elements(p.x, p.y);
    };
    out << "my(p = " << characteristic(in.e.field()) << ", q = " << field_size(in.e.field())
        << ", n = " << in.n << ", T = ";
    visit_field(
        describe(in.e.field()), [&](const prime_field_description&) { out << "Mod(1, p)"; },
        [&](const binary_field_description& k) {
            out << "ffgen(Mod(1, 2) * (0";
            for (const int e : k.exponents) out << " + 't^" << e;
            out << "))";
        },
        [&](const extension_field_description& k) {
            out << "ffgen(Mod(1, p) * (0";
            for (int e = 0; e <= k.degree(); ++e) out << " + " << k.modulus[e] << " * 't^" << e;
            out << "))";
        });
    out << ", el = (a -> 0 * T + subst(Pol(digits(a, p), 't), 't, T)),"
           "num = (a -> if(p == q, lift(a), subst((a + 0 * T).pol, 't, p))), E = ellinit(";
    const auto& [a1, a2, a3, a4, a6] = in.e.coefficients();
    elements(a1, a2, a3, a4, a6);
    out << "), P = ";
    write(in.p);
    out << ", Q = [0";
    for (const point& q : in.q) {
        out << ", ";
        write(q);
    }
    out << "]); i -> my(R = Q[i + 2]); " << body;
    return out.str();
}

void time_pari(benchmark::State& state, const job& work, const std::function<input()>& make) {
    const input in = make();
    std::vector<integer> expected;
    expected.reserve(in.q.size());
    for (const point& q : in.q) expected.push_back(work.ours(in, q));
    const pari_scope session;
    GEN closure = gp_read_str(script_for(in, work.theirs).c_str());
    while (state.KeepRunning()) {
        for (std::size_t i = 0; i < in.q.size(); ++i) {
            const pari_scope scope;
            if (from_pari(closure_callgen1(closure, utoi(i))) != expected[i])
                return fail(state, "PARI and ecmath differ");
        }
    }
    state.SetItemsProcessed(state.iterations() * std::ssize(in.q));
}

#endif

void add(const std::string& name, const std::string& size, const job& work,
         const std::function<input()>& make, [[maybe_unused]] bool with_pari = true) {
    benchmark::RegisterBenchmark((name + "/ecmath/" + size).c_str(), time_ours, work, make)
        ->Unit(benchmark::kMillisecond);
#if defined(ECMATH_HAVE_PARI)
    if (!with_pari) return;
    benchmark::RegisterBenchmark((name + "/pari/" + size).c_str(), time_pari, work, make)
        ->Unit(benchmark::kMillisecond);
#endif
}

[[maybe_unused]] const bool registered = [] {
    for (const auto& [name, work] : {std::pair{"weil_pairing", weil}, {"tate_pairing", tate}}) {
        add(name, "supersingular_248", work, supersingular);
        add(name, "BN254", work, [] { return pairing_groups("BN254", 18, 82); });
        add(name, "BLS12-381", work, [] { return pairing_groups("BLS12-381", 2, 2); });
    }
    // The time of one rho varies by a half, and at 48 bits PARI takes minutes over a long field.
    add("log", "44", logs, [] { return prime_order(44, 4); });
    add("log", "48", logs, [] { return prime_order(48, 2); });
    add("log", "56", logs, [] { return prime_order(56, 4); }, false);
    add("log", "40_in_256", logs, [] {
        return subgroup_over_prime(
            "78841121273112544597084956174993674367078832399312249644173383221763289392489", 1,
            886039873949, 3);
    });
    add("log", "48_in_256", logs, [] {
        return subgroup_over_prime(
            "99857868304053721279689364969807607485082763310560449925417246423685250722069", 4,
            145604110101841, 1);
    });
    add("log", "40_in_binary_163", logs, [] { return subgroup_over_binary(6, 802907026711, 1); });
    add("log", "48_in_binary_163", logs,
        [] { return subgroup_over_binary(35, 239594472996233, 1); });

    add("isogeny_chain", "2^248", chain, supersingular);
    for (const int l : {1009, 65537, 1048573}) {
        add("isogeny_codomain", std::to_string(l), codomain, [l] { return prime_kernel(l); });
    }
    add("isogeny_image", "1009", image, [] { return prime_kernel(1009); });
    add("isogenies", "13^5_31", kernels, small_characteristic);
    for (const int l : {11, 53}) {
        add("modpoly", std::to_string(l), modular,
            [l] { return input{make_curve_model(named_curve("P-256")).curve(), l, {}, {{}}}; });
    }
    return true;
}();

}  // namespace
}  // namespace ecmath::bench::group
