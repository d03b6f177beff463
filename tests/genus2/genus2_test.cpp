// Each step of the genus-2 CM method, against values from PARI/GP and against counting.
#include <support/refusal.hpp>
#include <support/test.hpp>

#include <ecmath/generate/detail/quartic_fields.hpp>
#include <ecmath/genus2/confirm.hpp>
#include <ecmath/genus2/construction.hpp>
#include <ecmath/genus2/count.hpp>
#include <ecmath/genus2/detail/complex_functions.hpp>
#include <ecmath/genus2/igusa.hpp>
#include <ecmath/genus2/jacobian.hpp>
#include <ecmath/genus2/key_exchange.hpp>
#include <ecmath/genus2/surface.hpp>

#include <nlohmann/json.hpp>

#include <fstream>
#include <random>
#include <set>
#include <string>
#include <vector>

namespace ecmath::test::genus_two {
namespace {

using json = nlohmann::json;
namespace internal = detail::genus2;

const json& vectors() {
    static const json all = json::parse(std::ifstream{vector_file("genus_two.json")});
    return all;
}

integer number(const json& text) { return integer{text.get<std::string>()}; }

std::vector<integer> numbers(const json& list) {
    std::vector<integer> all;
    for (const json& text : list) all.push_back(number(text));
    return all;
}

quartic_cm_field field_of(const json& row) {
    const std::vector<integer> delta = numbers(row["field"]["delta"]);
    return {row["field"]["D"], static_cast<std::int64_t>(delta[0]),
            static_cast<std::int64_t>(delta[1])};
}

genus2_description description_of(const json& row) {
    genus2_description curve{number(row["p"]), numbers(row["f"]), number(row["order"]),
                             number(row["twist_order"])};
    if (row.contains("theta")) {
        surface_description& surface = curve.surface.emplace();
        std::ranges::copy(numbers(row["rosenhain"]), surface.rosenhain.begin());
        std::ranges::copy(numbers(row["theta"]), surface.theta.begin());
        std::ranges::copy(numbers(row["base"]), surface.base.begin());
    }
    return curve;
}

weil_number weil_number_of(const json& row) {
    const std::vector<integer> chi = numbers(row["frobenius"]);
    return {{sqrt(chi[0]), -chi[3], chi[2]}, number(row["n"]), row["full_two_torsion"]};
}

/// (x/y, x/z, x/t), as a surface_exchange has them.
surface_exchange::bytes ratios_of(const json& point, const integer& p) {
    const prime_field k = make_prime_field(p);
    const std::size_t width = k.bits() <= 128 ? 16 : 32;
    surface_exchange::bytes bytes(3 * width);
    for (std::size_t i = 0; i < 3; ++i) {
        const integer r =
            to_integer(to_element(k, number(point[0])) / to_element(k, number(point[i + 1])));
        mpz_export(&bytes[i * width], nullptr, -1, 1, 0, 0, detail::raw(r));
    }
    return bytes;
}

genus2_curve random_curve(const prime_field& k, int degree, std::mt19937_64& random) {
    for (;;) {
        std::vector<prime_element> f;
        for (int i = 0; i <= degree; ++i) f.push_back(k.random(random));
        const polynomial<prime_field> g{k, f};
        if (internal::defect(g, polynomial<prime_field>{k}).empty()) return genus2_curve{g};
    }
}

TEST_CASE("Weil numbers and orbits are PARI's") {
    for (const json& row : vectors()["frobenius"]) {
        CAPTURE(row.dump());
        const auto found = find_weil_numbers(field_of(row), make_prime_field(number(row["p"])));
        REQUIRE(found.size() == row["weil"].size());
        for (const json& entry : row["weil"]) {
            const weil_number expected = weil_number_of(entry);
            const auto pi = std::ranges::find(found, expected.sqrt_norm, &weil_number::sqrt_norm);
            REQUIRE(pi != found.end());
            CHECK((pi->frobenius == expected.frobenius));
            CHECK(pi->frobenius.points() == number(entry["order"]));
            CHECK(pi->full_two_torsion == expected.full_two_torsion);
        }
    }
    for (const json& row : vectors()["orbits"]) {
        if (row["degree"] <= 120)
            CHECK(detail::class_polynomial_degree(field_of(row)) ==
                  row["degree"].get<std::size_t>());
    }
}

TEST_CASE("Genus-2 class polynomials are PARI's, on every back end") {
    for (const backend choice : runnable_backends()) {
        for (const json& row : vectors()["class_polynomials"]) {
            const quartic_cm_field field = field_of(row);
            CAPTURE(to_string(field), row["invariants"].dump());
            const auto kind =
                row["invariants"] == "igusa" ? genus2_invariants::igusa : genus2_invariants::satake;
            const auto h = compute_class_polynomials(field, kind, {.backend = choice});
            REQUIRE(h.degree() == row["degree"].get<std::size_t>());
            const auto& [c, d] = h.coefficients[0].back();
            for (std::size_t k = 0; k < 3; ++k) {
                const json& expected = row["H" + std::to_string(k + 1)];
                REQUIRE(h.coefficients[k].size() == expected.size());
                for (std::size_t i = 0; i < expected.size(); ++i) {
                    using boost::multiprecision::mpq_rational;
                    const mpq_rational a{expected[i][0].get<std::string>()};
                    const mpq_rational b{expected[i][1].get<std::string>()};
                    CHECK((a * c + b * d * field.norm() == mpq_rational{h.coefficients[k][i].a}));
                    CHECK((a * d + b * c == mpq_rational{h.coefficients[k][i].b}));
                }
            }
        }
    }
}

TEST_CASE("Long complex products, roots and exponentials agree with GMP's products") {
    std::mt19937_64 random{2};
    const auto gap = [](detail::complex_float a, const detail::complex_float& b) {
        accumulate(a, b, true);
        return a.size() - b.size();
    };
    for (const backend choice : runnable_backends()) {
        detail::choose_product_backend(choice);
        for (const int limbs : {5, 64, 129, 700}) {
            CAPTURE(limbs);
            const auto draw = [&] {
                const integer half = detail::power_of_two(64 * limbs - 1);
                return detail::complex_float{detail::random_bits(random, 64 * limbs) - half,
                                             detail::random_bits(random, 64 * limbs) - half,
                                             -limbs};
            };
            const double close = -64.0 * (limbs - 2);
            const detail::complex_float a = draw();
            const detail::complex_float b = draw();
            const detail::complex_float whole = multiply(a, b, 2L * limbs);
            CHECK(whole.re == a.re * b.re - a.im * b.im);
            CHECK(whole.im == a.re * b.im + a.im * b.re);
            CHECK(gap(internal::complex_sqrt(multiply(a, a, limbs), internal::rough_logarithm(a),
                                             limbs),
                      a) < close);
            CHECK(gap(multiply(multiply(a, b, limbs), internal::complex_inverse(b, limbs), limbs),
                      a) < close);
            const internal::exponential_table table{limbs};
            CHECK(gap(multiply(table.exp_pi_i(a, 3, limbs), table.exp_pi_i(b, 3, limbs), limbs),
                      table.exp_pi_i(add(a, b, limbs + 1), 3, limbs)) < close);
        }
    }
}

TEST_CASE("Cantor's algorithm is a group law of the counted order") {
    std::mt19937_64 random{3};
    for (const int p : {31, 37, 101}) {
        const prime_field k = make_prime_field(p);
        for (const int degree : {5, 6, 5, 6}) {
            const genus2_curve curve = random_curve(k, degree, random);
            CAPTURE(p, curve.f());
            const jacobian group{curve};
            const integer order = count_points(curve).frobenius.points();
            const auto same = [](const jacobian::divisor& a, const jacobian::divisor& b) {
                return a.u == b.u && a.v == b.v;
            };
            for (int i = 0; i < 10; ++i) {
                const auto a = group.random_divisor(random);
                const auto b = group.random_divisor(random);
                const auto c = group.multiply_vartime(-3, a);
                REQUIRE_FALSE(jacobian::is_identity(a));
                CHECK(same(group.add(group.add(a, b), c), group.add(a, group.add(c, b))));
                CHECK(same(group.add(c, group.twice(a)), group.negate(a)));
                CHECK(jacobian::is_identity(group.multiply_vartime(order, a)));
            }
            require_refusal(
                [&] { static_cast<void>(group.negate({{k.zero(), k.from_int(2)}, {}})); },
                "not on the curve");
        }
    }
}

TEST_CASE("Mestre's construction undoes Igusa's invariants") {
    for (const json& row : vectors()["curves"]) {
        const prime_field k = make_prime_field(number(row["p"]));
        const auto invariants = igusa_invariants({k, numbers(row["f"])});
        for (std::size_t i = 0; i < 3; ++i)
            CHECK(to_integer(invariants[i]) == number(row["igusa"][i]));
    }
    std::mt19937_64 random{4};
    const prime_field k = make_prime_field(1000003);
    for (int i = 0; i < 20; ++i) {
        const auto invariants = igusa_invariants(random_curve(k, 5 + i % 2, random));
        CHECK((igusa_invariants(find_mestre_curve(k, invariants).value()) == invariants));
    }
    // x -> -x is an automorphism of this one.
    CHECK_FALSE(find_mestre_curve(k, igusa_invariants({k, {1, 0, 3, 0, 7, 0, 1}})).has_value());
}

TEST_CASE("Wrong orders are refuted, and right ones proved") {
    for (const json& row : vectors()["curves"]) {
        const genus2_description c = description_of(row);
        if (bit_length(c.p) > 64) continue;
        CAPTURE(row["name"].dump());
        const genus2_curve curve{make_prime_field(c.p), c.f};
        CHECK(confirm_orders(curve, c.points, c.twist_points).proved());
        CHECK(confirm_orders(curve.quadratic_twist(), c.twist_points, c.points).proved());
        if (c.p < 1024) continue;
        CHECK((confirm_orders(curve, c.twist_points, c.points).curve ==
               jacobian_confirmation::evidence::refuted));
        CHECK((confirm_orders(curve, 2 * c.points, c.twist_points).curve ==
               jacobian_confirmation::evidence::refuted));
        CHECK((confirm_orders(curve, c.points, c.twist_points + 2 * (c.p + 1)).twist ==
               jacobian_confirmation::evidence::refuted));
    }
}

TEST_CASE("The vectors' curves are rebuilt from their Weil numbers") {
    for (const json& row : vectors()["curves"]) {
        if (row["degree"] > 35 || bit_length(number(row["p"])) > 127) continue;
        CAPTURE(row["name"].dump());
        const auto curve =
            find_genus2_curve(compute_class_polynomials(field_of(row)), weil_number_of(row));
        REQUIRE(curve.has_value());
        CHECK(curve->points == number(row["order"]));
        CHECK(curve->twist_points == number(row["twist_order"]));
        CHECK(curve->surface.has_value() == row.contains("theta"));
    }
}

TEST_CASE("The sieve keeps every field that has a wanted Weil number") {
    for (const int p : {10007, 10009, 10037, 10039}) {
        const prime_field k = make_prime_field(p);
        for (const bool surface : {false, true}) {
            std::set<std::string> kept;
            internal::field_sieve{p, surface, false}.for_each(
                125, 6000, [&](const quartic_cm_field& field) { kept.insert(to_string(field)); });
            int wanted = 0;
            for (const internal::delta_cones& real : internal::searched_real_fields()) {
                real.for_each(125, 6000, [&](internal::real_integer delta, std::int64_t norm) {
                    if (internal::is_perfect_square(norm) ||
                        !internal::real_order{real.discriminant()}.eta_trace(delta))
                        return;
                    const quartic_cm_field field{real.discriminant(), delta.a, delta.b};
                    for (const weil_number& pi : find_weil_numbers(field, k)) {
                        const integer n = pi.frobenius.points();
                        if (n % 3 == 0 ||
                            !(surface ? detail::allows_surface(pi) && n % 32 == 16 : n % 2 == 1))
                            continue;
                        ++wanted;
                        CAPTURE(p, surface, to_string(field));
                        CHECK(kept.contains(to_string(field)));
                    }
                });
            }
            CHECK(wanted > 0);
        }
    }
}

TEST_CASE("A surface given at run time multiplies as PARI does, and exchanges keys") {
    for (const json& row : vectors()["curves"]) {
        if (!row.contains("theta") || row["name"] == "p256_twist_secure") continue;
        CAPTURE(row["name"].dump());
        const genus2_description described = description_of(row);
        const surface_exchange exchange{described};
        CHECK(exchange.twist_secure() == row["twist_is_cofactor_times_prime"].get<bool>());
        CHECK(exchange.base_point() == ratios_of(row["base"], described.p));
        std::vector<std::uint8_t> k(80);
        mpz_export(k.data(), nullptr, -1, 1, 0, 0, detail::raw(number(row["scalar"])));
        for (const backend choice : runnable_backends()) {
            CHECK(exchange.multiply(k, exchange.base_point(), choice) ==
                  ratios_of(row["scalar_times_base"], described.p));
        }
        const auto twist = ratios_of(row["twist_base"], described.p);
        if (exchange.twist_secure()) {
            CHECK_NOTHROW(exchange.validate(twist));
        } else {
            require_refusal([&] { exchange.validate(twist); }, "insecure twist");
        }
        require_refusal([&] { exchange.validate(ratios_of(row["theta"], described.p)); },
                        "low order");
        if (bit_length(described.p) < 64) continue;
        const auto alice = surface_exchange::key::random();
        const auto bob = surface_exchange::key::random();
        const auto secret = exchange.shared_secret(alice, exchange.public_key(bob));
        CHECK((secret == exchange.shared_secret(bob, exchange.public_key(alice))));
        CHECK((secret != exchange.shared_secret(bob, exchange.public_key(bob))));
        require_refusal([&] { static_cast<void>(exchange.public_key({})); }, "multiple of the");
    }
}

TEST_CASE("The twist-secure surface over 2^127 - 1 is rebuilt", "[.][slow]") {
    const json& row = vectors()["large_class_polynomial_mod_p"];
    const prime_field k = make_prime_field(number(row["p"]));
    const auto h = compute_class_polynomials(field_of(row));
    std::vector<prime_element> h1;
    for (const auto& [a, b] : h.coefficients[0])
        h1.push_back(to_element(k, a + b * number(row["n"])));
    for (int x = 0; x < 3; ++x) {
        CHECK(to_integer(monic(polynomial<prime_field>{k, h1})(k.from_int(x))) ==
              number(row["H1_at_0_1_2"][x]));
    }
    const json& expected = vectors()["curves"].back();
    const auto curve = find_genus2_curve(h, weil_number_of(expected));
    REQUIRE(curve.has_value());
    CHECK(curve->points == number(expected["order"]));
    CHECK(surface_exchange{*curve}.twist_secure());
}

}  // namespace
}  // namespace ecmath::test::genus_two
