#include <support/prime_curves.hpp>
#include <support/refusal.hpp>
#include <support/test.hpp>

#include <ecmath/core/detail/transforms/ntt.hpp>
#include <ecmath/count/detail/sea/modular_polynomial.hpp>
#include <ecmath/count/detail/sea/prime_arithmetic.hpp>
#include <ecmath/count/detail/sea/steps.hpp>
#include <ecmath/count/detail/special_traces.hpp>
#include <ecmath/count/point_counter.hpp>
#include <ecmath/count/prime.hpp>
#include <ecmath/curve/cornacchia.hpp>
#include <ecmath/curve/named.hpp>
#include <ecmath/polynomial/roots.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <fstream>
#include <random>

namespace prime_count_test {

using namespace ecmath;
using namespace ecmath::detail;
using test::prime_from;
using test::random_curve;
using test::shared_cache;

const run_options one_thread{.threads = 1};

curve_description described(const integer& p, curve_form form, std::vector<integer> coefficients) {
    return {
        .field = prime_field_description{p}, .form = form, .coefficients = std::move(coefficients)};
}

/// The definition: p + 1 + the sum of the Legendre symbols of x^3 + ax + b.
int points_by_symbols(int p, int a, int b) {
    int points = p + 1;
    for (i64 x = 0; x < p; ++x) points += kronecker((x * x + a) % p * x + b, p);
    return points;
}

void check_named_curve(const std::string& name) {
    CAPTURE(name);
    const curve_description known = named_curve(name);
    const curve_description bare{
        .field = known.field, .form = known.form, .coefficients = known.coefficients};
    CHECK(count_points(bare, shared_cache()).points == *known.order * *known.cofactor);
}

TEST_CASE("prime-field counts agree with the reference orders") {
    std::ifstream file{test::vector_file("prime_orders.json")};
    const auto cases = nlohmann::json::parse(file);
    REQUIRE(cases.size() > 60);
    for (const auto& c : cases) {
        const auto number = [&](const char* key) { return integer{c[key].get<std::string>()}; };
        CAPTURE(c.dump());
        const point_count count = count_points(
            described(number("p"), curve_form::weierstrass, {number("a"), number("b")}),
            shared_cache());
        CHECK(count.points == number("order"));
        CHECK(count.points + count.twist_points == 2 * number("p") + 2);
    }
}

TEST_CASE("standard prime curves are counted from their coefficients") {
    for (const char* name : {"P-192", "P-224", "P-256", "secp256k1", "Curve25519"})
        check_named_curve(name);
}

TEST_CASE("the largest standard prime curves are counted from their coefficients", "[.slow]") {
    for (const char* name : {"P-384", "Curve448", "P-521"}) check_named_curve(name);
}

TEST_CASE("every general Weierstrass curve over F_2, F_3 and F_5 has the points that satisfy it") {
    for (const int p : {2, 3, 5}) {
        int singular = 0;
        for (int n = 0; n < p * p * p * p * p; ++n) {
            std::array<int, 5> a{};
            for (int i = 0, rest = n; i < 5; ++i, rest /= p) a[i] = rest % p;
            const auto [a1, a2, a3, a4, a6] = a;
            int points = 1;
            bool smooth = true;  // a singular point of a cubic is rational
            for (int i = 0; i < p * p; ++i) {
                const int x = i / p;
                const int y = i % p;
                if ((y * (y + a1 * x + a3) - ((x + a2) * x + a4) * x - a6) % p != 0) continue;
                ++points;
                smooth &=
                    (2 * y + a1 * x + a3) % p != 0 || (a1 * y - (3 * x + 2 * a2) * x - a4) % p != 0;
            }
            const auto curve = described(p, curve_form::general_weierstrass, {a.begin(), a.end()});
            CAPTURE(p, n);
            if (smooth) {
                REQUIRE(count_points(curve).points == points);
            } else {
                test::require_refusal([&] { count_points(curve); }, "singular");
                ++singular;
            }
        }
        CHECK(singular == p * p * p * p);
    }
}

TEST_CASE("Montgomery and Edwards curves over small fields have the points that satisfy them") {
    for (const int p : {3, 5, 7, 13}) {
        for (int n = 0; n < p * p; ++n) {
            const int a = n / p;
            const int b = n % p;
            int montgomery = 1;
            int edwards = 2 + kronecker(b, p) + kronecker(a * b, p);  // at infinity
            for (int i = 0; i < p * p; ++i) {
                const int x = i / p;
                const int yy = i % p * (i % p);
                montgomery += (b * yy - ((x + a) * x + 1) * x) % p == 0 ? 1 : 0;
                edwards += (a * x * x + yy - 1 - b * x * x * yy) % p == 0 ? 1 : 0;
            }
            const auto check = [&](curve_form form, int discriminant, int points) {
                const auto count = [&] { return count_points(described(p, form, {a, b})); };
                CAPTURE(p, a, b, form);
                if (discriminant % p == 0) {
                    test::require_refusal(count, "singular");
                } else {
                    CHECK(count().points == points);
                }
            };
            check(curve_form::montgomery, b * (a * a - 4), montgomery);
            check(curve_form::twisted_edwards, a * b * (a - b), edwards);
        }
    }
}

TEST_CASE("every curve over the smallest primes is counted as by the definition") {
    for (const int p : {5, 7, 11, 13, 17, 19, 23, 29, 31}) {
        const prime_counter counter{make_prime_field(p)};
        for (int n = 0; n < p * p; ++n) {
            const int a = n / p;
            const int b = n % p;
            if ((4 * a * a * a + 27 * b * b) % p == 0) continue;
            CAPTURE(p, a, b);
            REQUIRE(counter.count({counter.field(), a, b}).points == points_by_symbols(p, a, b));
        }
    }
}

TEST_CASE(
    "baby steps and the 2-part are right for every j over fields with many non-cyclic groups") {
    for (const int p : {1033, 1201}) {
        const prime_counter counter{make_prime_field(p)};
        const prime_arithmetic arithmetic{counter.field(), one_thread};
        for (int a = 1; a < p; ++a) {
            if ((4 * a + 27) % p == 0) continue;
            CAPTURE(p, a);
            const prime_curve curve{counter.field(), a, a};
            const point_count count = counter.count(curve);
            REQUIRE(count.points == points_by_symbols(p, a, a));
            REQUIRE(count.method == "bsgs");
            const trace_residues two = trace_modulo_power_of_two(
                curve, two_torsion_abscissa(curve, arithmetic, one_thread));
            REQUIRE(mod(count.trace, two.modulus) == two.values.at(0));
        }
    }
}

TEST_CASE("every step of SEA agrees with a trace found by baby steps") {
    std::mt19937_64 random{5};
    std::map<std::string, int> seen;
    for (int trial = 0; trial < 30; ++trial) {
        const prime_curve curve = random_curve(34, random);
        const integer p = characteristic(curve.field());
        const integer t = count_points(curve).trace;
        const prime_arithmetic arithmetic{curve.field(), one_thread};
        const sea_costs costs{p, p, arithmetic};
        const sea_steps<prime_field, prime_arithmetic> steps{curve, arithmetic, costs,
                                                             shared_cache()};
        for (const u64 l : {3, 5, 7, 11, 13, 17, 23, 37, 47, 59, 73, 97}) {
            const bool elkies = kronecker(t * t - 4 * p, l) >= 0;
            sea_outcome outcome = steps.classify(l, one_thread);
            REQUIRE(outcome.residues);
            for (int depth = 0; outcome.residues; ++depth) {
                const auto& [m, values] = *outcome.residues;
                CAPTURE(p, trial, l, depth);
                REQUIRE(std::ranges::binary_search(values, small_residue(t, m)));
                if (elkies) REQUIRE(values.size() == 1);
                if (depth > 0) ++seen[elkies ? "cycle" : values.size() > 1 ? "Atkin" : "Schoof"];
                if (outcome.further.empty() || (elkies && m * l > 500)) break;
                outcome = outcome.further[0].run(one_thread);
            }
        }
    }
    for (const char* kind : {"cycle", "Atkin", "Schoof"}) CHECK(seen[kind] > 30);
}

TEST_CASE("SEA can be forced on a small prime, and gives way where it cannot run") {
    for (const int p : {1031, 65537}) {
        const prime_counter counter{make_prime_field(p), shared_cache()};
        const prime_counter by_sea{counter.field(), sea{shared_cache()}};
        for (int b = 3; b < 40; ++b) {
            const point_count count = by_sea.count({counter.field(), -3, b});
            CHECK(count.method == "sea");
            CHECK(count.points == counter.count({counter.field(), -3, b}).points);
        }
        CHECK(by_sea.count({counter.field(), 0, 1}).algorithm == count_algorithm::closed_form);
    }
    CHECK(count_points(prime_curve{make_prime_field(1021), 1, 1}, sea{}).method == "enumeration");
}

TEST_CASE("curves with small discriminants have the traces that their norm equations give") {
    std::mt19937_64 random{6};
    const std::vector<std::pair<int, i64>> invariants{
        {7, -3375}, {8, 8000}, {11, -32768}, {12, 54000}, {16, 287496}, {163, -262537412640768000}};
    for (const auto& [d, j] : invariants) {
        for (int trial = 0; trial < 8; ++trial) {
            integer p = prime_from(random_bits(random, 50 + 6 * trial));
            if (trial % 2 == 0) {  // Frobenius is 1 + n sqrt(-D), so all n-torsion is rational
                integer n = 2 * 3 * 5 * 7 * 11 * 13 * 16 * (1 + random() % 100'000);
                while (!is_prime(p = 1 + d * n * n)) n += 30030;
            }
            CAPTURE(d, p);
            const prime_field field = make_prime_field(p);
            const prime_element k = field.from_int(j) / field.from_int(1728 - j);
            const prime_curve curve{field, k + k + k, k + k};
            const prime_counter counter{field, shared_cache()};
            const point_count count = counter.count(curve);
            const auto norm = cornacchia(d, p);
            if (field.bits() > 56) CHECK(count.method == (norm ? "cm" : "supersingular"));
            CHECK(count_points(curve, sea{shared_cache()}).points == count.points);
            CHECK(abs(count.trace) == (norm ? norm->u : 0));
        }
    }
}

prime_curve curve_with_j(const prime_field& field, const prime_element& j) {
    const prime_element k = j / (field.from_int(1728) - j);
    return {field, k + k + k, k + k};
}

TEST_CASE("the roots of each tabled class polynomial have the trace that baby steps find") {
    for (const auto& [d, first, second, twist] : small_class_polynomials) {
        int split = 0;
        // Class number 1 has a formula for the sign, which a wrong constant fails half the time.
        const int wanted = second == nullptr ? 60 : 2;
        for (integer p = prime_from(1 << 22); split < wanted; p = prime_from(p + 1)) {
            const prime_field field = make_prime_field(p);
            prime_polynomial hilbert{to_element(field, integer{first}), field.one()};
            if (second != nullptr)
                hilbert.insert(hilbert.begin(), to_element(field, integer{second}));
            const auto j = find_root(field, hilbert);
            if (!j) continue;
            CAPTURE(d, p);
            const prime_curve curve = curve_with_j(field, *j);
            const integer t = count_points(curve, one_thread).trace;
            REQUIRE(small_discriminant_trace(curve, one_thread) == t);
            REQUIRE(small_discriminant_trace(curve.quadratic_twist(), one_thread) == -t);
            // The same curve after x -> x + 1, which leaves its equation short no longer.
            const prime_element three = field.from_int(3), zero = field.zero();
            const weierstrass_curve<prime_field> shifted{
                field, {zero, three, zero, three + curve.a(), field.one() + curve.a() + curve.b()}};
            REQUIRE(small_discriminant_trace(shifted, one_thread) == t);
            split += t != 0 ? 1 : 0;
        }
    }
}

TEST_CASE("the descent tells supersingular curves from all others") {
    for (const int p : {1019, 1021, 1031, 1033}) {  // 3, 5, 7 and 1 modulo 8
        const prime_field field = make_prime_field(p);
        const prime_arithmetic arithmetic{field, one_thread};
        int supersingular = 0;
        for (int j = 1; j < p; ++j) {
            if (j == 1728 % p) continue;
            const prime_curve curve = curve_with_j(field, field.from_int(j));
            const auto e = two_torsion_abscissa(curve, arithmetic, one_thread);
            if (!e) continue;
            CAPTURE(p, j);
            const bool expected = count_points(curve, one_thread).trace == 0;
            REQUIRE(descends_without_end(curve, *e, one_thread) == expected);
            supersingular += expected ? 1 : 0;
        }
        CHECK(supersingular > 3);
    }
}

/// With complex multiplication by the discriminant -23, whose class number is 3.
prime_curve curve_of_discriminant_23(const integer& p) {
    const prime_field field = make_prime_field(p);
    const prime_polynomial hilbert{field.from_int(12771880859375), field.from_int(-5151296875),
                                   field.from_int(3491750), field.one()};
    return curve_with_j(field, find_root(field, hilbert).value());
}

TEST_CASE("a supersingular curve needs no modular polynomial") {
    integer p = prime_from(power_of_two(300));
    while (kronecker(-23, p) > 0) p = prime_from(p + 1);
    const modular_polynomial_cache cache;
    const point_count count = count_points(curve_of_discriminant_23(p), cache);
    CHECK(count.method == "supersingular");
    CHECK(count.points == p + 1);
    CHECK(cache.size() == 0);
}

TEST_CASE("each stage of a count is right at 1024 bits") {
    const integer v = power_of_two(509) + 1;
    integer u = power_of_two(511);
    while (!is_prime(u * u + 23 * v * v)) u += 2;
    const integer p = u * u + 23 * v * v;
    REQUIRE(bit_length(p) == max_sea_bits);
    const prime_curve curve = curve_of_discriminant_23(p);
    std::mt19937_64 random{12};
    const integer t = detail::find_trace_among(curve, {2 * u, -2 * u}).value();
    const prime_counter counter{curve.field(), shared_cache()};
    for (const u64 l : {2, 11, 13, 31}) {
        CAPTURE(l);
        const auto points = counter.points_modulo(curve, l);
        CHECK(std::ranges::binary_search(points, small_residue(p + 1 - t, l)));
        CHECK(2 * points.size() <= l + 1);
    }
    std::vector<trace_residues> known;
    for (integer m = 1, l = 2; bit_length(m) < 495; m *= l, l = prime_from(l + 1)) {
        const auto word = l.convert_to<u64>();
        known.push_back({word, {small_residue(t, word)}});
    }
    CHECK(match_trace(curve, known, 2, one_thread) == t);

    const prime_arithmetic arithmetic{curve.field(), one_thread};
    const sea_costs costs{p, p, arithmetic};
    CHECK(2 * costs.usual_levels() < costs.levels().size());
}

TEST_CASE("the early abort answers for one curve and one prime") {
    std::mt19937_64 random{13};
    for (const int bits : {20, 64, 64, 64, 64, 64}) {
        const prime_curve curve = random_curve(bits, random);
        const point_count count = count_points(curve, shared_cache());
        for (const int l : {2, 3, 5, 7, 11, 13}) {
            CHECK(divides_either_order(l, curve, shared_cache()) ==
                  (count.points % l == 0 || count.twist_points % l == 0));
        }
        for (const int l : {-3, 1, 9, 2053}) {
            test::require_refusal([&] { divides_either_order(l, curve); }, "must be a prime");
        }
    }
}

TEST_CASE("neither back end nor threads change a prime-field count") {
    std::mt19937_64 random{7};
    const prime_curve curve = random_curve(150, random);
    const point_count expected = count_points(curve, shared_cache(), one_thread);
    for (const backend b : test::runnable_backends()) {
        const point_count count = count_points(curve, {.backend = b, .threads = 5});
        CHECK(count.points == expected.points);
        CHECK(count.method == expected.method);
    }
    CHECK(count_points(curve.quadratic_twist(), shared_cache()).points == expected.twist_points);
}

TEST_CASE("an early abort is asked about true residues, and ends the count") {
    std::mt19937_64 random{8};
    const prime_curve curve = random_curve(96, random);
    const prime_counter counter{curve.field(), shared_cache()};
    const integer points = counter.count(curve).points;
    CHECK(counter.count_if(curve, [&](u64 n, u64 m) { return points % m == n; }).value().points ==
          points);
    CHECK_FALSE(counter.count_if(curve, [](u64, u64 m) { return m != 5; }));
}

TEST_CASE("a prime counter keeps its options, and a call can replace them") {
    std::mt19937_64 random{8};
    const prime_curve curve = random_curve(96, random);
    const std::atomic<bool> stop = true;
    const prime_counter counter{curve.field(), shared_cache(), {.stop = &stop}};
    CHECK_THROWS_AS(counter.count(curve), interrupted);
    CHECK(counter.count(curve, {}).points == count_points(curve, shared_cache()).points);
}

TEST_CASE("a prime-field count refuses bad curves, and can be stopped") {
    const auto refused = [](const integer& p, std::vector<integer> c, const std::string& cause) {
        const auto curve = described(p, curve_form::weierstrass, std::move(c));
        test::require_refusal([&] { count_points(curve); }, cause);
    };
    refused(power_of_two(128) + 1, {1, 1}, "not a prime");
    refused(power_of_two(127) - 1, {-3, 2}, "singular");
    refused(3, {1}, "has 2 coefficients");
    const integer huge = power_of_two(1279) - 1;
    refused(huge, {1, 1}, "limited to 1024 bits");
    CHECK(count_points(prime_curve{make_prime_field(huge), 1, 0}).trace == 0);

    std::mt19937_64 random{9};
    const prime_curve curve = random_curve(200, random);
    test::require_refusal([&] { (void)prime_counter{make_prime_field(5)}.count(curve); },
                          "another field");
    std::atomic<bool> stop = false;
    int reports = 0;
    const modular_polynomial_cache cache;
    const run_options options{.threads = 3,
                              .on_progress = [&](const progress&) { stop = ++reports > 20; },
                              .stop = &stop};
    CHECK_THROWS_AS(count_points(curve, cache, options), interrupted);
    CHECK(count_points(curve, cache).points == count_points(curve, shared_cache()).points);
}

}  // namespace prime_count_test
