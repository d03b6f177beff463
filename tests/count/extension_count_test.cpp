// Counting over F_p^k, against PARI's orders, enumeration, and each other method.
#include <support/refusal.hpp>
#include <support/test.hpp>

#include <ecmath/count/extension.hpp>
#include <ecmath/count/generic.hpp>
#include <ecmath/count/point_counter.hpp>
#include <ecmath/curve/twists.hpp>

#include <nlohmann/json.hpp>

#include <fstream>
#include <random>

namespace extension_count_test {

using namespace ecmath;

const modular_polynomial_cache& cache() {
    static const modular_polynomial_cache shared;
    return shared;
}

extension_curve random_curve(const extension_field& field, std::mt19937_64& random) {
    const auto c = [&] { return field.random(random); };
    return {field, {c(), c(), c(), c(), c()}};
}

void count_vectors(backend kernels) {
    const auto numbers = [](const nlohmann::json& list) {
        std::vector<integer> all;
        for (const auto& text : list) all.emplace_back(text.get<std::string>());
        return all;
    };
    const point_counter counter{cache(), {.backend = kernels}};
    std::ifstream file{test::vector_file("extension_orders.json")};
    for (const auto& entry : nlohmann::json::parse(file)) {
        const extension_field_description field{integer{entry["p"].get<std::string>()},
                                                numbers(entry["modulus"])};
        curve_description curve{field, curve_form::general_weierstrass};
        for (const auto& c : entry["coefficients"]) {
            curve.coefficients.push_back(join_coefficients(field, numbers(c)));
        }
        CAPTURE(name(kernels), field.p, field.degree(), entry["kind"].get<std::string>());
        CHECK(counter.count(curve).points == integer{entry["order"].get<std::string>()});
    }
}

TEST_CASE("the orders over extension fields are PARI's, on every back end") {
    for (const backend kernels : test::runnable_backends()) count_vectors(kernels);
}

/// Every y^2 = x^3 + a2 x^2 + a4 x + a6, or those in a normal form, against a table of the field.
void enumerate_curves(int p, int k, bool normal_forms_only) {
    const extension_field field = make_extension_field(p, k);
    const int q = field_size(field).convert_to<int>();
    std::vector<extension_element> all;
    std::vector<int> sum;
    std::vector<int> product;
    std::vector<int> roots(q);
    all.reserve(q);
    for (int i = 0; i < q; ++i) all.push_back(to_element(field, i));
    for (const auto& a : all) {
        for (const auto& b : all) {
            sum.push_back(to_integer(a + b).convert_to<int>());
            product.push_back(to_integer(a * b).convert_to<int>());
        }
        ++roots[to_integer(a * a).convert_to<int>()];
    }
    const extension_counter counter{field};
    const unit_root_function lift = satoh_lifter{}.prepare(field, {});
    const integer m = pow(integer{p}, unit_root_digits(field.description()));
    int wrong = 0;
    for (int n = 0; n < q * q * q; ++n) {
        const std::array a{n / q / q, n / q % q, n % q};
        if (normal_forms_only && a[0] != 0 && (p != 3 || a[1] != 0)) continue;
        const weierstrass_coefficients<extension_element> c{all[0], all[a[0]], all[0], all[a[1]],
                                                            all[a[2]]};
        const auto e = invariants(field, c);
        if (is_zero(e.discriminant)) continue;
        int points = 1;
        for (int x = 0; x < q; ++x) {
            int value = 1;
            for (const int next : a) value = sum[product[value * q + x] * q + next];
            points += roots[value];
        }
        if (counter.count({field, c}).points != points) ++wrong;
        if (is_zero(e.c4) || is_zero(e.c6)) continue;
        const integer u = lift({e.b2, e.c4, e.c6, e.discriminant}, {});
        if (u == 0 || (u * u - (q + 1 - points) * u + q) % m != 0) ++wrong;
    }
    CAPTURE(q);
    CHECK(wrong == 0);
}

TEST_CASE("every curve over F_9, F_25 and F_27 has the points that enumeration finds") {
    enumerate_curves(3, 2, false);
    enumerate_curves(5, 2, true);
    enumerate_curves(3, 3, true);
}

TEST_CASE("so has every cubic over F_25 and F_27", "[.][slow]") {
    enumerate_curves(5, 2, false);
    enumerate_curves(3, 3, false);
}

TEST_CASE("the lift and SEA agree, in small and middling characteristic") {
    std::mt19937_64 random{5};
    for (const auto& [p, k] :
         {std::pair{3, 41}, {5, 23}, {7, 20}, {13, 17}, {37, 13}, {211, 9}, {4099, 6}, {37, 2}}) {
        CAPTURE(p, k);
        const extension_field field = make_extension_field(p, k);
        const extension_counter lift{field, satoh_lifter{}};
        const extension_counter by_sea{field, sea{cache()}};
        for (int i = 0; i < 2; ++i) {
            const extension_curve curve = random_curve(field, random);
            const point_count lifted = lift.count(curve);
            const point_count other = by_sea.count(curve);
            CHECK(lifted.points == other.points);
            CHECK((k == 2 || (lifted.method == "satoh" && other.method == "sea")));
        }
    }
}

TEST_CASE("a small field takes the lift or baby steps, and either agrees with SEA") {
    std::mt19937_64 random{9};
    for (const auto& [p, k, method] : {std::tuple{3, 15, "bsgs"},
                                       {3, 16, "satoh"},
                                       {5, 10, "bsgs"},
                                       {5, 11, "satoh"},
                                       {13, 8, "satoh"},
                                       {101, 5, "bsgs"}}) {
        CAPTURE(p, k);
        const extension_curve curve = random_curve(make_extension_field(p, k), random);
        const point_count count = count_points(curve);
        CHECK(count.method == method);
        CHECK(count.points == count_points(curve, sea{cache()}).points);
    }
}

TEST_CASE("SEA in characteristic 2 agrees with the lift") {
    std::mt19937_64 random{6};
    for (const std::vector<int>& exponents : {std::vector{11, 2, 0}, {41, 3, 0}, {74, 35, 0}}) {
        const binary_field<> field = make_binary_field({exponents});
        const binary_counter by_sea{field, sea{cache()}};
        for (int i = 0; i < 3; ++i) {
            const binary_curve<> curve{field, field.random(random), field.random(random)};
            CHECK(by_sea.count(curve).points == count_points(curve).points);
        }
    }
}

TEST_CASE("the twists of special curves have orders that kill their points") {
    for (const auto& [p, k] : {std::pair{3, 7}, {3, 8}, {5, 5}, {5, 6}, {7, 4}, {13, 3}, {37, 2}}) {
        CAPTURE(p, k);
        const extension_field field = make_extension_field(p, k);
        const extension_counter counter{field};
        const auto c = [&](int n) { return field.from_int(n); };
        // For p = 37, j = 3 +- sqrt(15) is supersingular.
        const auto j = p == 37 ? c(3) + sqrt_vartime(c(15)).value() : c(2);
        std::vector<extension_curve> curves{{field, c(1), c(0)}};
        if (p != 3) curves.emplace_back(field, c(0), c(1));
        if (p != 3)
            curves.emplace_back(field, c(3) * j * (c(1728) - j), (j + j) * square(c(1728) - j));
        for (const extension_curve& curve : curves) {
            for (const extension_curve& twist : all_twists(curve)) {
                const integer points = counter.count(twist).points;
                CHECK(points == extension_counter{field, satoh_lifter{}}.count(twist).points);
                std::mt19937_64 random;
                for (int i = 0; i < 4; ++i) {
                    CHECK(twist.multiply_vartime(points, twist.random_point(random)).infinity);
                }
            }
        }
    }
}

TEST_CASE("an early abort refuses only what the filter would") {
    std::mt19937_64 random{8};
    for (const auto& [p, k] : {std::pair{3, 29}, {5, 19}, {7, 17}, {65537, 3}}) {
        const extension_counter counter{make_extension_field(p, k), cache()};
        for (int i = 0; i < 4; ++i) {
            const extension_curve curve = random_curve(counter.field(), random);
            const integer points = counter.count(curve).points;
            const auto is_true = [&](std::uint64_t r, std::uint64_t m) { return points % m == r; };
            CHECK(counter.count_if(curve, is_true, {}).value().points == points);
            CHECK(!counter.count_if(curve, std::not_fn(is_true), {}));
        }
    }
}

TEST_CASE("counts over extension fields state their limits, and can be stopped") {
    std::mt19937_64 random{9};
    const extension_field large = make_extension_field((integer{1} << 521) - 1, 2);
    const extension_counter counter{large};
    test::require_refusal([&] { (void)counter.count(random_curve(large, random)); },
                          "SEA is limited");
    CHECK(counter.count({large, large.one(), large.zero()}).points == integer{1} << 1042);
    test::require_refusal([&] { extension_counter{large, satoh_lifter{}}; }, "limited to p < 2^13");
    const extension_field small = make_extension_field(3, 41);
    test::require_refusal([&] { (void)counter.count(random_curve(small, random)); },
                          "another field");
    const std::atomic<bool> stop = true;
    CHECK_THROWS_AS(count_points(random_curve(small, random), {.stop = &stop}), interrupted);
}

}  // namespace extension_count_test
