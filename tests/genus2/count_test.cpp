// Counting in genus 2, against values from PARI/GP and the literature, and against enumeration.
#include <support/genus2_curves.hpp>
#include <support/refusal.hpp>
#include <support/test.hpp>

#include <ecmath/genus2/count.hpp>
#include <ecmath/genus2/curve.hpp>
#include <ecmath/genus2/detail/schoof.hpp>
#include <ecmath/genus2/detail/settle.hpp>
#include <ecmath/padic/genus2_lifter.hpp>

#include <nlohmann/json.hpp>

#include <fstream>
#include <random>
#include <set>
#include <string>
#include <vector>

namespace ecmath::test::genus_two_counts {
namespace {

using json = nlohmann::json;
namespace internal = detail::genus2;

const json& vectors() {
    static const json all = json::parse(std::ifstream{vector_file("genus_two_orders.json")});
    return all["curves"];
}
const json& vector_named(const std::string& name) {
    return *std::find_if(vectors().begin(), vectors().end(),
                         [&](const json& row) { return row["name"] == name; });
}

integer number(const json& text) { return integer(text.get<std::string>()); }

any_genus2_curve curve_of(const json& row, backend choice = backend::automatic) {
    const json& stated = row["field"];
    const integer p = number(stated["p"]);
    field_description field = prime_field_description{p};
    const auto elements = [&](const json& list) {
        std::vector<integer> all;
        for (const json& c : list) {
            all.push_back(c.is_array() ? 0 : number(c));
            for (std::size_t i = c.is_array() ? c.size() : 0; i-- > 0;) {
                all.back() = all.back() * p + number(c[i]);
            }
        }
        return all;
    };
    if (p == 2) {
        field = binary_field_description{stated["modulus"].get<std::vector<int>>()};
    } else if (stated["degree"] != 1) {
        field = extension_field_description{p, elements(stated["modulus"])};
    }
    return {any_field(field, choice), elements(row["f"]), elements(row["h"])};
}

frobenius_polynomial polynomial_of(const json& row) {
    return {field_size(curve_of(row).field()), number(row["s1"]), number(row["s2"])};
}

void check_vectors(bool slow) {
    const std::set<std::string> out_of_reach{"p127_gaudry_schost_2008", "p127_supersingular"};
    const std::set<std::string> long_ones{"b1009_quintic", "p40_hidden_rm", "p48_split",
                                          "p56_split", "p128_gaudry_kohel_smith"};
    for (const json& row : vectors()) {
        if (out_of_reach.contains(row["name"]) || long_ones.contains(row["name"]) != slow) continue;
        for (const backend choice : all_backends) {
            if (!is_supported(choice)) continue;
            CAPTURE(row["name"], name(choice));
            const auto chi = count_points(curve_of(row, choice), {.backend = choice}).frobenius;
            CHECK((chi == polynomial_of(row)));
            CHECK(chi.points() == number(row["order"]));
            CHECK(chi.twist().points() == number(row["twist_order"]));
        }
    }
}

TEST_CASE("Known Frobenius polynomials, on every back end") { check_vectors(false); }
TEST_CASE("The larger known Frobenius polynomials, on every back end", "[.slow]") {
    check_vectors(true);
}

TEST_CASE("Every method in genus 2 agrees with enumeration") {
    std::mt19937_64 random{5};
    std::set<std::string> methods;
    for (const auto& [p, degree] : {std::pair{2, 7}, {67, 1}, {3, 4}}) {
        const any_field k = field_of_size(p, degree);
        const genus2_counter counter{k};
        for (int i = 0; i < 8; ++i) {
            const auto plain = random_genus2_curve(k, 5 + i % 2, i % 4, random, i >= 4);
            const auto curve = plain.substitute(k.random(random), k.one(), k.one(), k.zero());
            CAPTURE(p, curve.f(), curve.h());
            const auto expected = counter.count(curve, genus2_method::enumeration).frobenius;
            const genus2_count counted = counter.count(plain);
            methods.insert(counted.method);
            CHECK((counted.frobenius == expected));
            CHECK((counter.count(curve.quadratic_twist()).frobenius == expected.twist()));
            if (p != 3) continue;
            CHECK((counter.count(curve, "kedlaya").frobenius == expected));
            CHECK((counter.count(plain, "kedlaya").frobenius == expected));
        }
    }
    for (const char* method : {"agm", "dwork", "supersingular", "steps"}) {
        CHECK(methods.contains(method));
    }
}

// The roots of Frobenius over F_(q^n) are the n-th powers of those over F_q.
frobenius_polynomial over_extension(const frobenius_polynomial& chi, int n) {
    const auto c = chi.coefficients();
    std::vector<integer> sums{4};  // Newton's identities
    for (int k = 1; k <= 2 * n; ++k) {
        integer sum = k <= 4 ? -k * c[4 - k] : 0;
        for (int i = 1; i <= 4 && i < k; ++i) sum -= c[4 - i] * sums[k - i];
        sums.push_back(sum);
    }
    return {pow(chi.q, n), sums[n], (sums[n] * sums[n] - sums[2 * n]) / 2};
}

TEST_CASE("Curves from a subfield, whose groups are far from cyclic") {
    std::mt19937_64 random{6};
    for (const auto& [p, degree] : {std::pair{2, 8}, {2, 12}, {2, 15}, {2, 24}, {3, 6}, {5, 4}}) {
        const any_field k = field_of_size(p, degree);
        const any_field prime = field_of_size(p, 1);
        const genus2_counter counter{k};
        for (int i = 0; i < (p == 2 ? 16 : 4); ++i) {
            const auto small = random_genus2_curve(prime, 5 + i % 2, i % 4, random);
            CAPTURE(p, degree, small.f(), small.h());
            const any_genus2_curve curve{k, internal::to_integers(small.f()),
                                         internal::to_integers(small.h())};
            CHECK((counter.count(curve).frobenius ==
                   over_extension(count_points(small).frobenius, degree)));
        }
    }
}

TEST_CASE("Candidates that kill both groups are told apart over an extension") {
    // y^2 = x^5 - x has (x^2 - p)^2 for p = 5 mod 8, and the exponent p - 1 on both sides.
    const any_genus2_curve curve{field_of_size(101, 1), {0, -1, 0, 0, 0, 1}};
    const frobenius_polynomial truth{101, 0, -202};
    std::vector<frobenius_polynomial> all;
    for (int s1 = -40; s1 <= 40; s1 += 2) {
        for (int s2 = -202; s2 <= 606; s2 += 4) all.push_back({101, s1, s2});
    }
    const run_options options;
    CHECK((internal::jacobian_pair(curve, options).settle(all) == truth));
    std::erase(all, truth);
    std::erase_if(all, [&](const auto& chi) { return chi.points() % 5 == 0; });
    CHECK_FALSE(internal::jacobian_pair(curve, options).settle(all).has_value());
}

TEST_CASE("Curves that are out of reach are refused, but confirmed and right modulo small primes") {
    const run_options options;
    for (const char* name : {"p127_gaudry_schost_2008", "p127_supersingular"}) {
        const any_genus2_curve curve = curve_of(vector_named(name));
        const frobenius_polynomial chi = polynomial_of(vector_named(name));
        require_refusal([&] { static_cast<void>(count_points(curve)); }, "64 bits, not 127");
        const frobenius_polynomial wrong{chi.q, chi.s1, chi.s2 + 1};
        CHECK((internal::jacobian_pair(curve, options).settle({wrong, chi}) == chi));
        const auto f =
            internal::from_integers(make_prime_field(chi.q), internal::to_integers(curve.f()));
        for (const int l : {3, 5}) {
            const auto traces = internal::traces_modulo(l, f, options);
            if (chi.s1 == 0 && !traces) continue;
            REQUIRE(traces.has_value());
            CHECK((*traces)[0] == mod(chi.s1, l));
            CHECK((*traces)[1] == mod(chi.s2 - 2 * chi.q, l));
        }
    }
}

TEST_CASE("A family's count is that of the general method") {
    std::mt19937_64 random{7};
    for (const integer& p : {integer{100'049}, integer{1'000'039}}) {
        const prime_field k = make_prime_field(p);
        const genus2_counter counter{any_field{k}};
        for (int i = 0; i < 4; ++i) {
            family_member member{genus2_family::tautz, {random() % p}};
            if (i % 2 == 0) member = {genus2_family::mestre, {random() % p, random() % p}};
            const auto curve =
                i < 2 ? family_curve(k, member) : family_curve(k, member).quadratic_twist();
            CHECK((detail::find_family(curve) == member));
            const any_genus2_curve any{any_field{k}, internal::to_integers(curve.f())};
            const genus2_count counted = counter.count(any);
            CHECK(counted.method == "real-multiplication");
            CHECK((counted.frobenius == counter.count(any, "steps").frobenius));
        }
    }
    require_refusal(
        [] { static_cast<void>(family_curve(make_prime_field(103), {genus2_family::tautz, {1}})); },
        "1 or 4 modulo 5");
}

TEST_CASE("The lifter and the norm are policies of a genus-2 count") {
    const json& row = vector_named("b83_h_irreducible");
    const any_genus2_curve curve = curve_of(row);
    const auto& k = *curve.field().field_if<binary_field<>>();
    for (const int growth : {2, 5}) {
        const genus2_counter counter{k, mestre_agm{growth}, series_norm{}};
        CHECK((counter.count(curve).frobenius == polynomial_of(row)));
    }
}

}  // namespace
}  // namespace ecmath::test::genus_two_counts
