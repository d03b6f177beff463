// CM curves against enumeration and published values. The tool's tests confirm large ones with
// PARI.
#include <ecmath/cm/search/cycle.hpp>
#include <ecmath/cm/search/field_and_order.hpp>
#include <ecmath/cm/search/order.hpp>
#include <ecmath/generate/cm.hpp>
#include <ecmath/generate/cm_pairing.hpp>
#include <ecmath/generate/detail/cm/sparse_parameters.hpp>

#include <support/refusal.hpp>
#include <support/test.hpp>

#include <set>

namespace cm_tests {

using namespace ecmath;
using test::require_refusal;

const run_options serial{.threads = 1};

std::int64_t enumerate_points(const curve_description& curve) {
    const auto p = static_cast<std::int64_t>(field_size(curve.field));
    const auto a = static_cast<std::int64_t>(curve.coefficients[0]);
    const auto b = static_cast<std::int64_t>(curve.coefficients[1]);
    std::vector<int> roots(p);
    for (std::int64_t y = 0; y < p; ++y) ++roots[y * y % p];
    std::int64_t points = 1;
    for (std::int64_t x = 0; x < p; ++x) points += roots[((x * x + a) % p * x + b) % p];
    return points;
}

/// The generator has its order, and the number of points fits the discriminant, and enumeration
/// where that is quick. Returns that number.
integer confirm(const curve_description& curve) {
    const auto model = make_curve_model(curve);
    const auto g = model.find_point(*curve.generator);
    REQUIRE((g && is_prime(*curve.order)));
    REQUIRE(model.curve().multiply_vartime(*curve.order, *g).infinity);
    const integer p = field_size(curve.field);
    integer points = *curve.order * *curve.cofactor;
    const integer discriminant = pow(p + 1 - points, 2) - 4 * p;
    REQUIRE(discriminant % *curve.cm_discriminant == 0);
    REQUIRE(detail::exact_sqrt(discriminant / *curve.cm_discriminant));
    if (p < 100000) REQUIRE(enumerate_points(curve) == points);
    return points;
}

std::vector<curve_description> collect(const cm_search auto& search, const cm_criteria& wanted,
                                       const search_range& range,
                                       const run_options& options = serial) {
    std::vector<curve_description> curves;
    try {
        generate_cm_curves(
            search, wanted, "test", range, [&](const curve_description& c) { curves.push_back(c); },
            options);
    } catch (const no_such_curve&) {
        REQUIRE(curves.size() < range.count);
    }
    return curves;
}

/// Each confirmed, and none twice.
std::set<std::pair<integer, integer>> fields_and_orders(
    const std::vector<curve_description>& curves) {
    std::set<std::pair<integer, integer>> found;
    for (const auto& curve : curves)
        REQUIRE(found.emplace(field_size(curve.field), confirm(curve)).second);
    return found;
}

TEST_CASE("A search that runs out has reached every curve, and names what it left out") {
    const cm_criteria lax{{.min_embedding_degree = 1}};
    for (const int n : {1009, 1225, 2310}) {
        std::set<std::pair<integer, integer>> over_primes;
        for (int p = 5; p < 2 * n; ++p) {
            const int t = p + 1 - n;
            if (is_prime(p) && t * t < 4 * p && t != 0 && t != 1) over_primes.emplace(p, n);
        }
        CHECK(fields_and_orders(collect(given_order{n}, lax, {.count = 999}, {.threads = 2})) ==
              over_primes);
    }
    std::set<std::pair<integer, integer>> over_field;
    for (int t = -63; t <= 63; ++t) {
        if (secure_order(lax.common, 1009, 1010 - t)) over_field.emplace(1009, 1010 - t);
    }
    CHECK(fields_and_orders(collect(given_prime{1009}, lax, {.count = 999})) == over_field);
    CHECK(
        fields_and_orders(collect(given_order{1009, 3}, lax, {.count = 3})).contains({991, 1009}));
    CHECK_THROWS_WITH(generate_cm_curve(given_order{52369, 19}),
                      Catch::Matchers::Predicate<std::string>([](const std::string& text) {
                          return text.find("F_52369 with 52369 points is anomalous") !=
                                 std::string::npos;
                      }));
}

TEST_CASE("A long search says so before it starts") {
    std::string warning;
    const run_options listening{.on_warning = [&](std::string_view text) { warning = text; }};
    static_cast<void>(given_prime{detail::power_of_two(255) - 19}.candidates(
        {{.twist_secure = true}}, "", listening));
    CHECK(warning.find("minutes") != std::string::npos);
}

TEST_CASE("A field and an order give their curve") {
    for (int points = 947; points <= 1073; ++points) {
        if (points == 1010) continue;
        const auto curve = generate_cm_curve(given_field_and_order{1009, points}, {}, "", serial);
        CHECK((field_size(curve.field) == 1009 && confirm(curve) == points));
    }
    CHECK_THROWS_AS(generate_cm_curve(given_field_and_order{1009, 1074}), no_such_curve);
    const integer p = detail::power_of_two(255) - 19;
    const integer helios{"0x7fffffffffffffffffffffffffffffffbf7f782cb7656b586eb6d2727927c79f"};
    CHECK(find_cm_discriminant(p, helios) == 7857907);
    CHECK(find_cm_discriminant(p, helios + 2) == std::nullopt);
    for (const std::int64_t d : {9'999'999'707LL, 4 * 2'000'000'033LL, 3 * 1'048'589LL}) {
        const integer v = 2 * (detail::power_of_two(89) - 1);
        const integer t = detail::power_of_two(100);
        const integer norm = (t * t + d * v * v) / 4;
        CHECK(find_cm_discriminant(norm, norm + 1 - t) == fundamental_discriminant(d));
    }
}

TEST_CASE("A cycle search finds every cycle of a small size") {
    for (const auto& [d, k] : {std::pair{3, 0}, {3, 2}, {3, 4}, {19, 2}, {115, 1}}) {
        const cm_criteria wanted{{.min_embedding_degree = 1}};
        std::set<std::pair<integer, integer>> expected;
        for (int t = -1; t > -256; t -= 2) {
            for (int v = 1; t * t + d * v * v < 1 << 16; v += 2) {
                const int p = (t * t + d * v * v) / 4;
                const int q = p + 1 - t;
                if (p < 1 << 13 || q >= 1 << 14 || !is_prime(p) || !is_prime(q)) continue;
                if ((p - 1) % (1 << k) == 0 && (q - 1) % (1 << k) == 0) expected.emplace(p, q);
            }
        }
        CAPTURE(d, k);
        REQUIRE(!expected.empty());
        const auto strike = [&](const curve_description& first, const curve_description& second) {
            const integer p = field_size(first.field);
            const integer q = field_size(second.field);
            CHECK((confirm(first) == q && confirm(second) == p && expected.erase({p, q}) == 1));
        };
        CHECK_THROWS_AS(generate_cm_cycles({14, k, d}, {}, wanted, "test", {.count = 9999}, strike),
                        no_such_curve);
        CHECK(expected.empty());
    }
}

TEST_CASE("Sparse parameters cover their classes once, by weight") {
    for (const pairing_family family : all_pairing_families) {
        const auto& order =
            detail::all_family_polynomials().at(static_cast<std::size_t>(family)).order;
        for (const int k : {0, 3, 7}) {
            std::set<integer> expected;
            for (int x = -700; x <= 700; ++x) {
                const auto r = order(x);
                if (std::abs(x) >= 300 && r && (*r - 1) % (1 << k) == 0) expected.insert(x);
            }
            const detail::sparse_parameters xs{order, k, 300, 700, "test"};
            for (std::uint64_t i = 0, weight = 0; i < xs.size(); ++i) {
                const integer x = xs[i];
                if (k == 0 && order.denominator == 1) {
                    REQUIRE(std::exchange(weight, detail::signed_weight(x)) <=
                            static_cast<std::uint64_t>(detail::signed_weight(x)));
                }
                if (abs(x) >= 300 && abs(x) <= 700 && order(x)) REQUIRE(expected.erase(x) == 1);
            }
            CHECK(expected.empty());
        }
    }
}

TEST_CASE("Each polynomial family gives its embedding degree, size and 2-adicity") {
    const std::array degrees{12, 12, 24, 16, 18, 6, 48, 6};
    for (const pairing_family family : all_pairing_families) {
        CAPTURE(name(family));
        const int bits = family == pairing_family::bls48 ? 400 : 200;  // it has too few of 200
        const auto curve = generate_cm_curve(
            sparse_family{.family = family, .bits = bits, .two_adicity = 5}, {}, "test", serial);
        confirm(curve);
        const integer p = field_size(curve.field);
        CHECK(embedding_degree_below(p, *curve.order, 99) ==
              degrees.at(static_cast<std::size_t>(family)));
        CHECK((bit_length(p) == bits && *curve.order % 32 == 1));
        CHECK(family_parameters(family, *curve.parameter)->p == p);
    }
    const auto bw6 = family_parameters(pairing_family::bw6, integer{"0x8508c00000000001"});
    CHECK(bw6->p ==
          integer{"68914503843157325393967896822756575424796689125361501095137901602096234222434917"
                  "36087683183289411687640864567753786613451161759120554247759349511699125301598951"
                  "605099378508850372543631423596795951899700429969112842764913119068299"});
    const auto two = detail::power_of_two;
    CHECK(bit_length(family_parameters(pairing_family::kss16,
                                       -two(34) + two(27) - two(23) + two(20) - two(11) + 1)
                         ->p) == 330);
    CHECK(bit_length(
              family_parameters(pairing_family::bls24, -two(32) + two(30) + two(22) - two(20) + 1)
                  ->p) == 315);
    const auto mnt = generate_cm_curve(mnt_family{.bits = 40}, {}, "", serial);
    CHECK(generate_cm_curve(mnt_family{.parameter = mnt.parameter}, {}, "", serial).coefficients ==
          mnt.coefficients);
}

TEST_CASE("Every order from 2 to 500 is built") {
    for (int n = 2; n <= 500; ++n) {
        CAPTURE(n);
        REQUIRE(confirm(generate_cm_curve(given_order{n}, {}, "", serial)) == n);
    }
    CHECK_THROWS_AS(generate_cm_curve(given_order{1}), no_such_curve);
}

TEST_CASE("A prescribed order takes the least discriminant") {
    for (const int n : {1024, 1225, 2310, 3600, 4913, 9973, 10000, 19683, 30030}) {
        std::int64_t least = max_discriminant;
        for (std::int64_t x = -400; x <= 400; ++x) {
            if (x * x >= 4 * n || x == 1 || x == 2 || !is_prime(n + 1 - x)) continue;
            least = std::min(least, fundamental_discriminant(4 * n - x * x));
        }
        const auto curve =
            generate_cm_curve(given_order{n}, {{.min_embedding_degree = 0}}, "", serial);
        CHECK(confirm(curve) == n);
        CHECK(curve.cm_discriminant == -least);
    }
}

TEST_CASE("Large prescribed orders: prime, smooth, square and hard to factor") {
    const integer p = detail::power_of_two(89) - 1;
    const integer q = detail::power_of_two(107) - 1;
    for (const integer& n : {p, pow(integer{10}, 30), p * p, 4 * q}) {
        CHECK(confirm(generate_cm_curve(given_order{n})) == n);
    }
    CHECK(confirm(generate_cm_curve(given_order{.points = p * q, .factors = {p}})) == p * q);
    CHECK_THROWS_AS(generate_cm_curve(given_order{4 * q}, {{.cofactor = 2}}), no_such_curve);
    integer primorial;
    mpz_primorial_ui(detail::raw(primorial), 100);
    require_refusal([&] { generate_cm_curve(given_order{primorial}); }, "past the limit of 20");
}

TEST_CASE("Every twist of every small CM curve is built") {
    for (const int d : {3, 4, 7, 8, 11, 12, 15, 16, 19, 27, 35, 36, 51}) {
        const auto polynomial = compute_split_class_polynomial(d);
        for (const int p : {5, 7, 11, 13, 17, 19, 23, 29, 37, 229, 1009, 1021, 1033, 1093, 1297}) {
            for (int t = 1; t * t < 4 * p; ++t) {
                if ((4 * p - t * t) % d != 0 || !detail::exact_sqrt((4 * p - t * t) / d)) continue;
                for (const int points : {p + 1 - t, p + 1 + t}) {
                    CAPTURE(d, p, points);
                    if (points == 1) continue;
                    const int n = detail::least_prime_factors(points).back();
                    REQUIRE(confirm(build_cm_curve({d, p, points, n}, polynomial)) == points);
                }
            }
        }
    }
}

TEST_CASE("A cofactor is refused exactly when no Frobenius has it") {
    for (const std::int64_t d : {3,  4,  7,  8,  11, 12, 15, 16, 19, 20, 24, 27,  28,
                                 32, 36, 40, 43, 48, 52, 60, 64, 72, 75, 99, 100, 112}) {
        // Only the powers of 2, 3 and 5 are compared, as no other prime is special.
        const auto smooth_part = [](std::int64_t n) {
            return std::gcd(n, std::int64_t{128 * 81 * 25});
        };
        std::set<std::int64_t> plain;
        std::set<std::int64_t> with_twist;
        for (std::int64_t t = 1000; t < 1900; ++t) {
            for (std::int64_t v = 1; v <= 60; ++v) {
                const std::int64_t p = (t * t + d * v * v) / 4;
                if ((t * t + d * v * v) % 4 != 0 || std::gcd(p, 30) != 1) continue;
                const std::int64_t h = smooth_part(p + 1 - t);
                if (h > 12) continue;
                plain.insert(h);
                if (!with_twist.contains(h) &&
                    smooth_part(p + 1 + t) == least_twist_cofactor(p, h)) {
                    with_twist.insert(h);
                }
            }
        }
        for (const int h : {1, 2, 3, 4, 5, 6, 8, 9, 10, 12}) {
            CAPTURE(d, h);
            CHECK(plain.contains(h) == !detail::cofactor_obstacle(d, h, false));
            CHECK(with_twist.contains(h) == !detail::cofactor_obstacle(d, h, true));
        }
        CHECK(detail::least_cm_cofactor(d) == (d % 8 == 3                   ? 1
                                               : d % 16 == 4 || d % 16 == 8 ? 2
                                                                            : 4));
    }
}

TEST_CASE("Both searches from a discriminant find every curve of a small size, once") {
    for (const auto& [d, h] : {std::pair{3, 1}, {4, 2}, {11, 1}, {20, 6}, {23, 4}, {43, 1}}) {
        const cm_criteria wanted{{.cofactor = h, .min_embedding_degree = 20}};
        std::set<std::pair<integer, integer>> expected;
        for (int t = -90; t <= 90; ++t) {
            for (int v = 1; t * t + d * v * v < 8192; ++v) {
                const int p = (t * t + d * v * v) / 4;
                if ((t * t + d * v * v) % 4 != 0 || p < 1024 || !is_prime(p)) continue;
                if (!secure_order(wanted.common, p, p + 1 - t)) continue;
                expected.emplace(p, p + 1 - t);
            }
        }
        CAPTURE(d);
        REQUIRE(!expected.empty());
        CHECK(fields_and_orders(collect(chosen_uv{11, d}, wanted, {.count = 999})) == expected);
        CHECK(fields_and_orders(collect(random_prime{11, d}, wanted, {.count = 999})) == expected);
    }
}

TEST_CASE("CM curves meet the criteria for each class of discriminant") {
    for (std::int64_t d = 480; d < 528; d += d % 2 == 0 ? 3 : 1) {
        CAPTURE(d);
        const bool twist = d % 5 < 2;
        const auto curve =
            generate_cm_curve(chosen_uv{64, d}, {{.twist_secure = twist}}, "s", serial);
        const integer p = field_size(curve.field);
        CHECK(bit_length(p) == 64);
        CHECK(secure_order({detail::least_cm_cofactor(d, twist), twist}, p, confirm(curve)) ==
              curve.order);
    }
}

TEST_CASE("The paper's search takes about 2h primes for each solution") {
    cm_statistics statistics;
    for (const auto& curve :
         collect(random_prime{192, 568, &statistics}, cm_criteria::paper(), {.count = 8})) {
        confirm(curve);
        CHECK(bit_length(*curve.order) > 160);
    }
    CHECK(statistics.primes > 5 * statistics.solutions);  // h = 4
    CHECK(statistics.primes < 12 * statistics.solutions);
}

TEST_CASE("A given prime takes the least discriminant that meets the criteria") {
    constexpr int p = 10007;
    for (const int h : {1, 2, 3, 4}) {
        std::set<std::int64_t> expected;
        for (int t = -200; t <= 200; ++t) {
            const std::int64_t d = fundamental_discriminant(4 * p - t * t);
            if (t != 0 && secure_order({h}, p, p + 1 - t) && class_number(d) >= 3)
                expected.insert(d);
        }
        for (const auto& curve : collect(given_prime{p}, {{h}, 3}, {.count = 3})) {
            confirm(curve);
            CHECK(curve.cm_discriminant == -expected.extract(expected.begin()).value());
        }
    }
    const auto secp256k1 = generate_cm_curve(
        given_prime{detail::power_of_two(256) - detail::power_of_two(32) - 977, 3});
    CHECK(secp256k1.coefficients == std::vector<integer>{0, 7});
    CHECK(to_hex(*secp256k1.order) ==
          "0xfffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd0364141");
}

TEST_CASE("A seed fixes a CM curve, whatever the threads, the back end and the shard") {
    const chosen_uv search{80, 100003};
    const auto curves = collect(search, {}, {.count = 3});
    REQUIRE(curves.size() == 3);
    CHECK(to_hex(field_size(curves[0].field)) + " " + to_hex(curves[0].coefficients[0]) ==
          "0xe02df6ebfd7d2f3461a5 0xc25f8bba3a51a3b9a22a");
    for (const backend b : test::runnable_backends()) {
        CHECK(collect(search, {}, {.count = 3}, {.backend = b, .threads = 3}) == curves);
    }
    const std::uint64_t index = *curves[2].index;
    CHECK(collect(search, {}, {.start = index, .shard = index % 2, .shards = 2})[0] == curves[2]);
    CHECK(generate_cm_curve(search, {}, "other").field != curves[0].field);

    auto polynomial = compute_split_class_polynomial(100003);
    CHECK(generate_cm_curve(search, polynomial, {}, "test") == curves[0]);
    CHECK(confirm(generate_cm_curve(search, gamma2{}, {}, "test")) == confirm(curves[0]));
    require_refusal([&] { generate_cm_curve(chosen_uv{80, 19}, polynomial, {}, ""); }, "not 19");
    ++polynomial.numerators[1][0];
    CHECK_THROWS_AS(generate_cm_curve(search, polynomial, {}, "test"), invalid_input);
}

TEST_CASE("BN254 and BLS12-381 come out of their parameters") {
    const auto bn = generate_cm_curve(bn_family{.parameter = 4965661367192848881});
    CHECK(to_hex(field_size(bn.field)) ==
          "0x30644e72e131a029b85045b68181585d97816a916871ca8d3c208c16d87cfd47");
    CHECK(to_hex(confirm(bn)) ==
          "0x30644e72e131a029b85045b68181585d2833e84879b9709143e1f593f0000001");
    CHECK((bn.coefficients[1] == 3 && bn.generator == point_description{1, 2}));

    const auto bls = generate_cm_curve(bls12_family{.parameter = -integer{"0xd201000000010000"}});
    CHECK(
        to_hex(field_size(bls.field)) ==
        "0x1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf6730d2a0f6b0f6241eabfffeb153ffffb9feffff"
        "ffffaaab");
    CHECK(to_hex(*bls.order) ==
          "0x73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000001");
    CHECK(bls.coefficients[1] == 4);
    CHECK(to_hex(bls.generator->x).starts_with("0x17f1d3a73197d794"));
    CHECK_THROWS_AS(generate_cm_curve(bn_family{.parameter = 1000}), no_such_curve);
}

TEST_CASE("Each pairing family has its embedding degree and size") {
    const auto check = [](const curve_description& curve, int k, int least, int most) {
        confirm(curve);
        const integer p = field_size(curve.field);
        CHECK(embedding_degree_below(p, *curve.order, 100) == k);
        CHECK((least <= bit_length(p) && bit_length(p) <= most));
    };
    check(generate_cm_curve(bn_family{15}), 12, 15, 15);
    check(generate_cm_curve(bn_family{127}), 12, 127, 127);
    check(generate_cm_curve(bls12_family{128}), 12, 128, 128);
    for (const int k : {3, 4, 6}) {
        const auto curve = generate_cm_curve(mnt_family{40, k});
        check(curve, k, 40, 48);
        CHECK(curve.cofactor == 1);
    }
    check(generate_cm_curve(mnt_family{160, 6, 1807467}), 6, 163, 163);
    for (const auto& [k, d] : {std::pair{2, 3}, {5, 4}, {8, 23}, {12, 3}, {31, 1003}}) {
        check(generate_cm_curve(cocks_pinch_family{128, k, d}), k, 128, 128);
    }
}

TEST_CASE("An impossible CM request is refused at once, and a small one warns") {
    const auto none = [](const cm_search auto& search, const cm_criteria& wanted,
                         const char* cause) {
        CHECK_THROWS_WITH(
            generate_cm_curve(search, wanted),
            Catch::Matchers::Predicate<std::string>(
                [&](const std::string& text) { return text.find(cause) != std::string::npos; },
                cause));
    };
    none(chosen_uv{256, 23}, {{.cofactor = 2}}, "least possible cofactor is 4");
    none(random_prime{256, 11}, {{.cofactor = 1, .twist_secure = true}},
         "secure twist is impossible");
    none(chosen_uv{256, 19}, {{.min_order_bits = 257}}, "there is no curve");
    none(chosen_uv{256, 19}, {.min_class_number = 2}, "class number 1");
    none(chosen_uv{16, 1000003}, {}, "too large for a prime of 16 bits");
    none(chosen_uv{256, 19}, {{.cofactor = 1 << 20}}, "limited to cofactors");
    none(chosen_uv{4096, 19}, {}, "limited to 2048 bits");
    none(given_prime{1001}, {}, "not a prime");
    none(given_prime{1013, 3}, {}, "has no solution");
    none(bn_family{256}, {{.cofactor = 2}}, "is 1");
    none(mnt_family{160, 5}, {}, "3, 4 or 6");
    require_refusal([] { build_cm_curve({19, 1009, 1000, 5}); }, "times a square");

    std::string warnings;
    const run_options options{.on_warning = [&](std::string_view text) { warnings += text; }};
    generate_cm_curve(chosen_uv{160, 19}, {}, "", options);
    CHECK(warnings.empty());
    generate_cm_curve(chosen_uv{32, 19}, {}, "", options);
    CHECK(warnings.find("too small to be secure") != std::string::npos);
}

}  // namespace cm_tests
