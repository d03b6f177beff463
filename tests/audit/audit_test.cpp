// The order of a curve without one comes from enumeration here; the tool's tests use the counters.
#include <support/test.hpp>

#include <ecmath/analysis/stated_order.hpp>
#include <ecmath/audit/audit.hpp>
#include <ecmath/audit/detail/discriminant.hpp>
#include <ecmath/audit/detail/target_field.hpp>
#include <ecmath/audit/seed.hpp>
#include <ecmath/audit/weakness.hpp>
#include <ecmath/curve/binary_basis.hpp>
#include <ecmath/curve/named.hpp>
#include <ecmath/generate/cm.hpp>
#include <ecmath/generate/cm_pairing.hpp>

#include <fstream>
#include <map>
#include <random>
#include <set>

namespace ecmath::audit_test {

using names = std::set<std::string>;
using namespace std::chrono_literals;

/// The affine points of y^2 = x^3 + ax + b over a small F_p.
std::vector<std::pair<int, int>> points_of(int p, int a, int b) {
    std::vector<std::pair<int, int>> points;
    for (int x = 0; x < p; ++x) {
        for (int y = 0; y < p; ++y) {
            if ((x * x * x + a * x + b - y * y) % p == 0) points.emplace_back(x, y);
        }
    }
    return points;
}

point_count enumerate(const curve_description& curve, const run_options&) {
    const integer p = field_size(curve.field);
    if (p > 1000) throw limit_exceeded("too many to enumerate");
    const auto affine = points_of(p.convert_to<int>(), curve.coefficients[0].convert_to<int>(),
                                  curve.coefficients[1].convert_to<int>());
    return point_count::from_trace(p, p - affine.size(), count_algorithm::enumeration);
}

audit_report audit(const curve_description& curve,
                   const audit_profile& profile = profiles::sec1()) {
    return audit_curve(curve, profile, {.time = 0s}, enumerate);
}

names with_status(const audit_report& report, check_status status = check_status::fail) {
    names found;
    for (const check_result& check : report.checks) {
        if (check.status == status && !check.advisory) found.insert(check.name);
    }
    return found;
}

check_status status_of(const audit_report& report, const std::string& name) {
    INFO(name);
    REQUIRE(report.find(name) != nullptr);
    return report.find(name)->status;
}

curve_description prime_curve_of(const integer& p, const integer& a, const integer& b) {
    return {prime_field_description{p}, curve_form::weierstrass, {a, b}};
}

TEST_CASE("every named curve is consistent, and its seed verifies") {
    for (const auto& all : curve_names()) {
        const curve_description curve = named_curve(all.front());
        INFO(curve.name);
        const audit_report report = audit(curve, profiles::valid());
        // libcrypto gives the two Oakley groups a composite order.
        if (curve.name.starts_with("Oakley")) {
            CHECK(with_status(report) == names{"prime-order"});
        } else {
            CHECK(report.verdict() == check_status::pass);
        }
        CHECK((report.find("seed") == nullptr) == curve.seed.empty());
    }
}

TEST_CASE("seeds verify in the convention of their standard, and in no other") {
    const auto convention = [](const curve_description& c) {
        return verify_x962_seed(c).value().convention;
    };
    CHECK(convention(named_curve("P-521")) == seed_convention::prime);
    CHECK(convention(named_curve("sect193r1")) == seed_convention::direct);
    curve_description reversed = named_curve("sect163r1");
    reversed.seed =
        detail::to_big_endian(integer("0x24b7b137c8a14d696e6768756151756fd0da2e5c"), 20);
    CHECK(convention(reversed) == seed_convention::reversed);

    curve_description b163 = named_curve("B-163");
    b163.seed = detail::to_big_endian(integer("0x85e25bfe5c86226cdb12016f7553f9d0e693a268"), 20);
    for (auto [curve, type] : {std::pair{b163, 4},
                               {named_curve("B-233"), 2},
                               {named_curve("B-283"), 6},
                               {named_curve("B-409"), 4},
                               {named_curve("B-571"), 10}}) {
        CHECK(verify_x962_seed(curve).value().basis_type == type);
        curve.seed.back() ^= 1;
        CHECK_FALSE(verify_x962_seed(curve));
    }
    // A normal basis does not depend on the polynomial.
    curve_description moved = change_basis(b163, binary_field_description{{163, 57, 49, 29, 0}});
    moved.seed = b163.seed;
    CHECK(convention(moved) == seed_convention::normal_basis);
}

TEST_CASE("each inconsistency fails its own check") {
    for (const char* name : {"secp192r1", "B-233"}) {
        const curve_description good = named_curve(name);
        const bool binary = detail::is_binary(good.field);
        const integer q = field_size(good.field);
        const auto failures = [&](const std::function<void(curve_description&)>& spoil) {
            curve_description curve = good;
            spoil(curve);
            return with_status(audit(curve));
        };
        INFO(name);
        CHECK(failures([](auto&) {}).empty());
        CHECK(failures([&](auto& c) {
                  c.field = prime_field_description{q * 3};
                  if (binary) c.field = binary_field_description{{233, 73, 0}};
              }) == names{"field"});
        CHECK(failures([&](auto& c) { c.coefficients[0] += q; }) == names{"coefficients"});
        CHECK(failures([&](auto& c) { c.coefficients[1] = binary ? 0 : 2; }) ==
              names{"non-singular"});
        CHECK(failures([](auto& c) { c.generator->y ^= 1; }) == names{"generator"});
        CHECK(failures([&](auto& c) { c.generator->x += q; }) == names{"generator"});
        CHECK(failures([](auto& c) { c.order = *c.order << 5000; }) == names{"prime-order"});
        CHECK(failures([](auto& c) { c.order = 0; }) == names{"prime-order"});
        CHECK(failures([](auto& c) { *c.cofactor *= 2; }) == names{"cofactor"});
        CHECK(failures([](auto& c) { c.seed[0] ^= 1; }) == names{"seed"});
        const auto wrong_prime = [](curve_description& c) {
            do {
                --*c.order;
            } while (!is_prime(*c.order));
        };
        CHECK(failures(wrong_prime) == names{"generator-order", "cofactor"});
        CHECK(failures([&](auto& c) { wrong_prime(c), c.generator.reset(); }) == names{"cofactor"});
    }
    curve_description curve = named_curve("K-233");
    curve.generator = {0, 1};  // of order 2
    CHECK(with_status(audit(curve)) == names{"generator-order"});
    curve.order = 4 * *curve.order;
    curve.cofactor = 1;
    CHECK(with_status(audit(curve)) == names{"prime-order"});
    curve = named_curve("Ed25519");
    curve.generator = {0, 1};
    CHECK(with_status(audit(curve)) == names{"generator"});
}

TEST_CASE("a seed that is too short for X9.62 is a warning, and a false one fails") {
    curve_description curve = named_curve("P-192");
    for (const int bytes : {1, 19, 20, 32}) {
        curve.seed.assign(bytes, 7);
        CHECK(audit(curve, profiles::valid()).verdict() ==
              (bytes < 20 ? check_status::warning : check_status::fail));
    }
}

TEST_CASE("a seed is tested against what it is said to give") {
    // SEC 1's generators for these seeds, from PARI/GP.
    for (const auto& [name, x, y] :
         {std::tuple{"secp112r2", "0x978983da037230c088f63b89ff9c",
                     "0x4d1d99d8ec8bb2c70178cc6ec46a"},
          {"sect113r1", "0xda63f13e1a29f53dac829f09e7cd", "0x1e423264ccf3e0491a46fd67a546b"}}) {
        curve_description curve = named_curve(name);
        curve.seed_gives = seed_scope::curve_and_generator;
        CHECK(with_status(audit(curve, profiles::valid())) == names{"generator-seed"});
        curve.generator = {integer(x), integer(y)};
        CHECK(status_of(audit(curve, profiles::valid()), "generator-seed") == check_status::pass);
        curve.seed[0] ^= 1;
        CHECK(with_status(audit(curve, profiles::valid())) == names{"seed", "generator-seed"});
        curve.seed_gives = seed_scope::generator;
        CHECK(with_status(audit(curve, profiles::valid())) == names{"generator-seed"});
    }
    curve_description large = named_curve("P-256");
    large.seed_gives = seed_scope::generator;
    CHECK(audit(large, profiles::valid()).verdict() == check_status::unverified);
}

TEST_CASE("X9.62 bounds the cofactor by the order's level, and asks for k > 100") {
    // h = 65390 is above 2^10 for an n of 161 bits, and h = 65286 within 2^16 for one of 257.
    CHECK(
        with_status(audit(named_curve("c2pnb176v1"), profiles::x962())).contains("cofactor-size"));
    CHECK(status_of(audit(named_curve("c2pnb272w1"), profiles::x962()), "cofactor-size") ==
          check_status::pass);
    curve_description curve = prime_curve_of(integer("0xb5b15b29b92899137ca2e061e61c76c0c0c04cae478"
                                                     "f03ed50b671b43d7bac45cbf2f8c0971e4d5d64d45"),
                                             0, 6);
    curve.order = integer("0x2addcaf108429aefb64617a0a8eb18b8094bb8edbdd");
    const auto count = [&](const curve_description&, const run_options&) {
        const integer q = field_size(curve.field);
        const integer points =
            *curve.order * integer("0x43d13ec5d5d2af5ebe27b884a4dced42313fd2b530c");
        return point_count::from_trace(q, q + 1 - points, count_algorithm::enumeration, "known");
    };
    const audit_report x962 = audit_curve(curve, profiles::x962(), {0s}, count);
    CHECK(status_of(x962, "embedding-degree") == check_status::fail);
    CHECK(x962.find("cofactor-size")->detail.ends_with("80-bit level"));
    const audit_report sec1 = audit_curve(curve, profiles::sec1(), {0s}, count);
    CHECK(status_of(sec1, "embedding-degree") == check_status::pass);
    CHECK(sec1.find("cofactor-size")->detail.ends_with("128-bit level"));
}

TEST_CASE("a pass on a field that SEC 1 does not list is not conformance") {
    CHECK(audit(named_curve("secp160r1")).caveat.ends_with("no field of this kind with 160 bits"));
    CHECK(audit(named_curve("P-192")).caveat.empty());
    CHECK(audit(named_curve("secp112r1")).caveat.empty());
}

TEST_CASE("a small order that kills every point does not prove the count") {
    curve_description curve = prime_curve_of(127, 0, 1);  // 108 points, and 126 kills them all
    curve.generator = {0, 1};
    curve.order = 3;
    curve.cofactor = 42;
    CHECK(with_status(audit(curve, profiles::valid())) == names{"cofactor"});
    curve.cofactor = 36;
    CHECK(audit(curve, profiles::valid()).verdict() == check_status::pass);
}

TEST_CASE("each weak curve fails for its own reason") {
    using detail::power_of_two;
    const auto with_order = [](curve_description curve, const integer& n) {
        curve.order = n;
        return curve;
    };
    CHECK(with_status(audit(named_curve("secp128r1"))) == names{"rho"});

    const integer u("0x44e992b44a6909f1");  // Barreto and Naehrig's family has embedding degree 12
    const integer bn = 36 * pow(u, 4) + 36 * pow(u, 3) + 18 * u * u + 6 * u + 1;
    const audit_report pairing = audit(with_order(prime_curve_of(bn + 6 * u * u, 0, 3), bn));
    CHECK(with_status(pairing) == names{"embedding-degree"});
    CHECK(pairing.find("embedding-degree")->detail.find("is 12,") != std::string::npos);

    const integer p = (1 + 11 * pow(power_of_two(95) + 7, 2)) / 4;  // trace 1, with j = -2^15
    const integer k = mod(-32768 * integer(powm(integer(1728 + 32768), p - 2, p)), p);
    CHECK(with_status(audit(with_order(prime_curve_of(p, 27 * k % p, 54 * k % p), p))) ==
          names{"anomalous"});

    const integer n = power_of_two(190) + 34579;
    CHECK(with_status(audit(with_order(prime_curve_of(4 * n - 1, 1, 0), n))) ==
          names{"supersingular", "embedding-degree"});

    CHECK(with_status(audit(named_curve("c2pnb272w1"))) == names{"extension-degree", "subfield"});
    CHECK(with_status(audit(named_curve("c2pnb176v1"))).contains("cofactor-size"));
    CHECK(with_status(audit(named_curve("B-233"), profiles::safecurves())).contains("prime-field"));
    CHECK(with_status(audit(named_curve("brainpoolP160r1"), profiles::x962())) == names{"rho"});

    const integer small = power_of_two(170) + 49;
    const integer large = (power_of_two(200) + 368) * small - 1;
    const auto supersingular = [](const curve_description& c, const run_options&) {
        return point_count::from_trace(field_size(c.field), 0, count_algorithm::closed_form,
                                       "p = 3 mod 4 and j = 1728");
    };
    CHECK(with_status(audit_curve(with_order(prime_curve_of(large, 1, 0), small), profiles::x962(),
                                  {}, supersingular))
              .contains("subgroup-size"));
}

TEST_CASE("the standards' own curves meet them, and others miss as published") {
    const auto run = [](const char* name, const audit_profile& profile,
                        std::vector<integer> factors) {
        return audit_curve(named_curve(name), profile, {0.3s, std::move(factors)}, enumerate);
    };
    CHECK(run("brainpoolP160r1", profiles::brainpool(), {}).verdict() != check_status::fail);
    CHECK(with_status(run("P-224", profiles::brainpool(), {})).contains("p-mod-4"));
    CHECK(with_status(run("P-224", profiles::safecurves(), {})).contains("twist"));
    CHECK(with_status(run("secp160r1", profiles::brainpool(), {})).contains("order-below-p"));
    CHECK(with_status(run("Curve448", profiles::brainpool(), {})).contains("cofactor-one"));
    CHECK(with_status(run("secp192r1", profiles::brainpool(), {})).contains("random-prime"));
    CHECK(with_status(run("secp256k1", profiles::brainpool(), {})) ==
          names{"class-number", "random-prime", "a-minus-3"});
    CHECK(with_status(run("secp256k1", profiles::safecurves(), {})) ==
          names{"cm-discriminant", "ladder", "completeness", "indistinguishability"});

    const auto detail_has = [](const audit_report& report, const char* check, const char* part) {
        return report.find(check)->detail.find(part) != std::string::npos;
    };
    const audit_report safe = run("Curve25519", profiles::safecurves(), {});
    CHECK(safe.verdict() == check_status::pass);
    CHECK(detail_has(safe, "rho", "2^125.8"));
    CHECK(detail_has(safe, "twist", "2^124.3"));
    CHECK(detail_has(safe, "embedding-degree", "is (n - 1)/6"));
    const audit_report open = run("brainpoolP384r1", profiles::brainpool(), {0, 15});
    CHECK(open.verdict() == check_status::unverified);
    CHECK(status_of(open, "embedding-degree") == check_status::unverified);

    CHECK(detail_has(audit(named_curve("K-283")), "rho", "566 automorphisms"));
    CHECK(detail_has(audit(named_curve("K-283")), "cm-discriminant", "is -7,"));
    CHECK(detail_has(audit(named_curve("secp256k1")), "rho", "2^127.0 additions with 6"));
    CHECK(audit(named_curve("K-163")).verdict() == check_status::warning);
    const audit_report p256 = audit(named_curve("P-256"));
    CHECK(p256.verdict() == check_status::pass);
    CHECK(status_of(p256, "n-minus-1") == check_status::warning);
}

TEST_CASE("conditions on the equation agree with enumeration") {
    audit_profile profile = profiles::safecurves();
    profile.brainpool_rules = demand::required;
    std::mt19937_64 random(5);
    for (int trial = 0; trial < 120; ++trial) {
        const int p = std::array{37, 43, 59, 73}[trial % 4];
        const int a = static_cast<int>(random() % p), b = static_cast<int>(random() % p);
        if ((4 * a * a * a + 27 * b * b) % p == 0) continue;
        const auto is_power = [p](int value, int factor, int exponent) {
            for (int z = 1; z < p; ++z) {
                if ((factor * pow(integer(z), exponent) - value) % p == 0) return true;
            }
            return false;
        };
        const prime_curve e{make_prime_field(p), a, b};
        int order_two = 0, order_four = 0;
        bool montgomery = false;
        for (const auto& [x, y] : points_of(p, a, b)) {
            const prime_point point{e.field().from_int(x), e.field().from_int(y)};
            order_two += y == 0 ? 1 : 0;
            order_four += y != 0 && is_zero(e.twice(point).y) ? 1 : 0;
            montgomery = montgomery || (y == 0 && is_power(3 * x * x + a, 1, 2));
        }
        CAPTURE(p, a, b);
        const curve_description curve = prime_curve_of(p, a, b);
        const names passes = with_status(audit(curve, profile), check_status::pass);
        CHECK(passes.contains("ladder") == montgomery);
        CHECK(passes.contains("completeness") == (order_two == 1 && order_four == 2));
        CHECK(passes.contains("indistinguishability") == (order_two > 0 && b != 0));
        CHECK(passes.contains("a-minus-3") == is_power(-3, a, 4));
        CHECK(passes.contains("b-non-square") == (b != 0 && !is_power(b, 1, 2)));

        const curve_description whole = complete_curve(curve, {}, enumerate);
        CHECK(*whole.order * *whole.cofactor == points_of(p, a, b).size() + 1);
        CHECK(audit(whole, profiles::valid()).verdict() == check_status::pass);
    }
}

TEST_CASE("the bound on a class number counts distinct reduced forms") {
    for (const int d : {3, 4, 163, 9999991, 4 * 1000001, 8 * 1000003, 3 * 5 * 7 * 11 * 13 * 17}) {
        std::uint64_t all = 0, counted = 0;
        for (int a = 1; 3 * a * a <= d; ++a) {
            for (int b = 1 - a; b <= a; ++b) {
                const int c = (b * b + d) / (4 * a);
                if (4 * a * c != b * b + d || c < a || (c == a && b < 0)) continue;
                ++all;
                counted += a == 1 || (4 * a * a < d && std::gcd(a, 2 * d) == 1) ? 1 : 0;
            }
        }
        CAPTURE(d, all);
        CHECK(detail::least_class_number(-d, d, 1'000'000) == counted);
    }
}

TEST_CASE("factorizations multiply back, and claim no more than they know") {
    std::mt19937_64 random(9);
    const auto random_prime = [&](int bits) {
        integer p = detail::random_bits(random, bits);
        mpz_nextprime(detail::raw(p), detail::raw(p));
        return p;
    };
    for (int trial = 0; trial < 25; ++trial) {
        std::map<integer, int> primes;
        integer n = 1;
        for (int i = 0; i < trial % 5; ++i) {
            const integer p = random_prime(2 + static_cast<int>(random() % 34));
            const int exponent = 1 + static_cast<int>(random() % 3);
            primes[p] += exponent;
            n *= pow(p, exponent);
        }
        CAPTURE(n);
        CHECK(factorizer(60s).factor(n).primes == primes);
    }
    const integer p = random_prime(130), q = random_prime(140), r = random_prime(150);
    const integer n = 12 * p * p * q * r;
    const factorization stuck = factorizer(20ms).factor(n);
    CHECK(stuck.composites == std::map<integer, int>{{n / 12, 1}});
    CHECK(stuck.largest_possible_prime() >= r);
    CHECK_FALSE(stuck.largest_prime());
    CHECK(factorizer(0s, {p * q, -q}).factor(n).primes ==
          std::map<integer, int>{{2, 2}, {3, 1}, {p, 2}, {q, 1}, {r, 1}});
    CHECK_THROWS_AS(factorizer(-1s), invalid_input);

    const std::atomic<bool> stop = true;
    CHECK_THROWS_AS(factorizer(60s).factor(n, 1, {}, {.stop = &stop}), interrupted);
}

TEST_CASE("what cannot be counted is unverified, never passed") {
    curve_description curve = named_curve("P-256");
    curve.order.reset();
    const audit_report report = audit(curve);
    CHECK(report.verdict() == check_status::unverified);
    CHECK(with_status(report, check_status::pass) ==
          names{"field", "coefficients", "non-singular", "generator", "seed"});
}

TEST_CASE("NIST's key-validation vectors are judged as generators") {
    const auto path = test::public_file("nist-cavp/PKV.rsp");
    if (!path) return;
    std::ifstream file(*path);
    curve_description curve;
    int cases = 0;
    for (std::string raw_line; std::getline(file, raw_line);) {
        const std::string line(detail::trimmed(raw_line));
        if (line.starts_with('[')) curve = named_curve(line.substr(1, line.size() - 2));
        if (line.starts_with("Qx")) curve.generator->x = integer("0x" + line.substr(5));
        if (line.starts_with("Qy")) curve.generator->y = integer("0x" + line.substr(5));
        if (!line.starts_with("Result")) continue;
        INFO(curve.name << ": " << line);
        curve.seed.clear();
        const audit_report report = audit(curve, profiles::valid());
        const std::string& reason = report.find("generator")->detail;
        CHECK((report.verdict() != check_status::fail) == line.starts_with("Result = P"));
        CHECK((reason.find("range") == std::string::npos) ==
              (line.find("range") == std::string::npos));
        ++cases;
    }
    CHECK(cases == 180);
}

TEST_CASE("a standard equation with another generator is a lookalike") {
    for (const char* name : {"P-256", "B-163", "Ed25519"}) {
        curve_description curve = named_curve(name);
        CHECK_FALSE(audit(curve).standard_curve.empty());
        curve.generator = described_curve(curve).multiply_vartime(2, curve.generator);
        const audit_report report = audit(curve, profiles::valid());
        CHECK(report.verdict() == check_status::warning);
        CHECK(with_status(report, check_status::warning) == names{"lookalike"});
        CHECK(report.standard_curve.empty());
    }
}

TEST_CASE("what a description states of itself is checked") {
    const auto failures = [](const char* name, const std::function<void(curve_description&)>& set) {
        curve_description curve = named_curve(name);
        set(curve);
        return with_status(audit(curve, profiles::valid()));
    };
    CHECK(failures("secp256k1", [](auto& c) { c.cm_discriminant = -3; }).empty());
    CHECK(failures("secp256k1", [](auto& c) { c.cm_discriminant = -4; }) == names{"cm-field"});
    CHECK(failures("BLS12-381", [](auto& c) { c.parameter = -*c.parameter; }) ==
          names{"parameter"});
    for (const char* name : {"secp256k1", "P-384"}) {
        CHECK(failures(name, [](auto& c) { c.oid = named_curve("P-256").oid; }) == names{"oid"});
    }
}

TEST_CASE("a small stated order proves the number of points, and a false one never does") {
    for (const int d : {11, 907}) {
        const curve_description curve = generate_cm_curve(cocks_pinch_family{192, 6, d}, {}, "a");
        const integer points = *curve.order * *curve.cofactor;
        const described_curve group(curve);
        CHECK(prove_number_of_points(curve, group, *curve.order).points == points);
        CHECK(audit(curve, profiles::valid()).verdict() == check_status::pass);
        integer other;
        mpz_nextprime(detail::raw(other), detail::raw(*curve.order));
        CHECK(prove_number_of_points(curve, group, other).refuted);

        // With a tiny prime only the discriminant helps. It also exposes the twist's order.
        curve_description stated = curve;
        stated.order = 1;
        for (const integer& claim : {points, 2 * field_size(curve.field) + 2 - points}) {
            stated.cofactor = claim;
            CHECK(prove_number_of_points(stated, group, 2).points == points);
        }
        stated.coefficients[1] += 1;
        CHECK_FALSE(prove_number_of_points(stated, described_curve(stated), 2).points);
    }
}

TEST_CASE("the sieve's estimate is the published one, or errs low") {
    for (const auto& [k, bits, prime_order, cost] : {std::tuple{9, 483, false, 116},
                                                     {9, 343, false, 99},
                                                     {4, 298, true, 77},
                                                     {6, 298, true, 87},
                                                     {4, 753, true, 113},
                                                     {6, 761, false, 126}}) {
        CHECK(detail::estimate_sieve(k, bits, prime_order).cost == cost);
        CHECK(detail::estimate_sieve(k, bits, prime_order).published);
        CHECK_FALSE(detail::estimate_sieve(k, bits + 7, prime_order).published);
    }
    // Each end of a series, left out, is not overestimated from the rest.
    for (const detail::sieve_series& series : detail::published_sieve_costs()) {
        if (series.rows.size() < 2) continue;
        for (const bool first : {true, false}) {
            detail::sieve_series rest = series;
            const auto row = first ? rest.rows.front() : rest.rows.back();
            rest.rows.erase(first ? rest.rows.begin() : rest.rows.end() - 1);
            INFO(series.embedding_degree << " " << row.prime_bits);
            CHECK(detail::sieve_cost_from(rest, row.prime_bits * series.embedding_degree) <
                  row.cost + 1);
        }
    }
    CHECK(detail::estimate_sieve(7, 441, false).cost < 99);  // as large a field as BLS9-343's
}

TEST_CASE("the generators' screen fails what the audit fails") {
    for (const auto& all : curve_names()) {
        const curve_description curve = named_curve(all.front());
        if (!is_prime(*curve.order)) continue;
        INFO(curve.name);
        const audit_report quick = screen_curve(curve);
        names expected = with_status(audit(curve, named_profile(quick.profile)));
        expected.erase("subfield");  // which needs the curve itself
        CHECK(with_status(quick) == expected);
    }
    std::vector<std::string> said;
    detail::weakness_warner warn_of{
        {.on_warning = [&](std::string_view text) { said.emplace_back(text); }}};
    for (const char* name : {"P-256", "BLS12-381", "secp112r1", "secp128r1"})
        warn_of(named_curve(name));
    REQUIRE(said.size() == 1);
    CHECK(said[0].find("rho") != std::string::npos);
}

}  // namespace ecmath::audit_test
