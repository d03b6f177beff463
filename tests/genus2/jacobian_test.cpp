// Jacobians over every kind of field, and halving, against enumeration of whole groups.
#include <support/genus2_curves.hpp>
#include <support/refusal.hpp>
#include <support/test.hpp>

#include <ecmath/genus2/count.hpp>
#include <ecmath/genus2/jacobian.hpp>

#include <algorithm>
#include <random>
#include <vector>

namespace ecmath::test::jacobians {
namespace {

using group = basic_jacobian<any_field>;

/// Every pair (u, v) that the Jacobian contains.
std::vector<group::divisor> all_divisors(const group& j) {
    const any_field& k = j.curve().field();
    const int q = static_cast<int>(field_size(k));
    std::vector<group::divisor> all{j.identity()};
    for (const int weight : {1, 2}) {
        for (int n = 0; n < (weight == 1 ? q * q : q * q * q * q); ++n) {
            std::vector<any_element> u;
            std::vector<any_element> v;
            for (int i = 0, rest = n; i < weight; ++i, rest /= q * q) {
                u.push_back(to_element(k, rest % q));
                v.push_back(to_element(k, rest / q % q));
            }
            u.push_back(k.one());
            const group::divisor d{u, polynomial<any_field>(k, v).coefficients()};
            if (j.contains(d)) all.push_back(d);
        }
    }
    return all;
}

TEST_CASE("The divisors over a tiny field form a group of the counted order") {
    std::mt19937_64 random{1};
    for (const auto& [p, degree] : {std::pair{2, 2}, {2, 3}, {3, 1}, {5, 1}, {7, 1}, {3, 2}}) {
        const any_field k = field_of_size(p, degree);
        for (const auto& [f_degree, h_degree] : {std::pair{5, 0}, {5, 2}, {6, 3}, {6, 1}}) {
            const any_genus2_curve curve = random_genus2_curve(k, f_degree, h_degree, random);
            if (!find_imaginary_model(curve)) continue;
            CAPTURE(p, degree, curve.f(), curve.h());
            const group j{curve};
            const auto all = all_divisors(j);
            const integer order = count_points(curve).frobenius.points();
            REQUIRE(order == all.size());
            const auto any = [&] { return all[random() % all.size()]; };
            for (const auto& a : all) {
                const auto b = any();
                const auto c = any();
                REQUIRE(j.add(j.add(a, b), c) == j.add(a, j.add(c, b)));
                REQUIRE(j.add(j.twice(a), j.negate(a)) == a);
            }
            const auto a = any();
            CHECK(group::is_identity(j.multiply_vartime(order, a)));
            CHECK(j.multiply_vartime(-3, a) == j.negate(j.add(a, j.twice(a))));
            CHECK(j.contains(j.random_divisor(random)));
        }
    }
}

TEST_CASE("A curve that is not of genus 2 is refused with its cause") {
    const any_field odd = field_of_size(7, 1);
    const any_field even = field_of_size(2, 5);
    const auto refused = [](const any_field& k, const std::vector<integer>& f,
                            const std::vector<integer>& h, const char* cause) {
        require_refusal([&] { static_cast<void>(any_genus2_curve(k, f, h)); }, cause);
    };
    refused(odd, {1, 0, 0, 0, 1, 7}, {}, "has degree 4");
    refused(odd, {1, 0, 0, 0, 0, 0, 0, 1}, {}, "has degree 7");
    refused(odd, {0, 0, 1, 0, 0, 1}, {}, "repeated root");
    refused(odd, {1, 0, 0, 0, 0, 1}, {0, 0, 0, 0, 1}, "h of degree at most 3");
    refused(even, {1, 0, 0, 0, 0, 1}, {}, "h must not be 0");
    refused(even, {0, 0, 0, 0, 0, 1}, {0, 1}, "common root");
    refused(even, {0, 1, 0, 0, 0, 0, 1}, {0, 1}, "at infinity");
    refused(even, {1, 0, 0, 1}, {0, 1}, "f of degree 5 or 6");
}

TEST_CASE("Halving inverts doubling on every divisor of odd order") {
    std::mt19937_64 random{2};
    for (const int degree : {2, 3, 3, 3, 4}) {
        const any_field k = field_of_size(2, degree);
        const auto x = polynomial<any_field>::x(k);
        const auto f = (square(x) + k.random(random)) * square(x) * x + k.trace_one() * square(x) +
                       k.one() + to_element(k, 2 + random() % 2) * x;
        const group j{{f, x}};
        const divisor_halving halving{j};
        CAPTURE(degree, f);
        const integer odd = count_points(j.curve()).frobenius.points() / 2;
        REQUIRE(odd % 2 == 1);
        for (const auto& d : all_divisors(j)) {
            REQUIRE(halving.can_halve(d) == group::is_identity(j.multiply_vartime(odd, d)));
            if (halving.can_halve(d)) {
                REQUIRE(halving.halve(d) == j.multiply_vartime((odd + 1) / 2, d));
            } else {
                require_refusal([&] { static_cast<void>(halving.halve(d)); }, "even order");
            }
        }
    }
}

TEST_CASE("Halving at a cryptographic size") {
    const binary_field<> k({83, 7, 4, 2, 0});
    const basic_jacobian<binary_field<>> j{{k, {0x2b, 0, 1, 0x51, 0, 1}, {0, 1}}};
    std::mt19937_64 random{3};
    const auto d = j.twice(j.random_divisor(random));
    CHECK(j.multiply_vartime(integer{1} << 100, divisor_halving{j}.halve(d, 100)) == d);
    require_refusal(
        [&] {
            static_cast<void>(
                divisor_halving{basic_jacobian<binary_field<>>{{k, {1, 0, 0, 1, 0, 1}, {0, 1}}}});
        },
        "trace 1");
}

}  // namespace
}  // namespace ecmath::test::jacobians
