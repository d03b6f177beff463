// Facts, forms and isogenies of seeded curves over tiny fields of every kind, against their lists
// of points.
#include "../support/test.hpp"

#include <ecmath/analysis/facts.hpp>
#include <ecmath/analysis/forms.hpp>
#include <ecmath/analysis/isogenies.hpp>
#include <ecmath/count/point_counter.hpp>
#include <ecmath/curve/described_curve.hpp>

namespace ecmath::analysis_test {

std::vector<curve_description> tiny_curves() {
    std::mt19937_64 random(11);
    std::vector<curve_description> curves;
    for (const field_description& described :
         {field_description{prime_field_description{13}},
          field_description{prime_field_description{31}},
          field_description{binary_field_description{{4, 1, 0}}},
          field_description{default_extension_field(3, 3)},
          field_description{default_extension_field(5, 2)}}) {
        const any_field field(described);
        for (int found = 0; found < 8;) {
            const auto draw = [&] {
                return random() % 3 == 0 ? field.zero() : field.random(random);
            };
            const weierstrass_coefficients<any_element> a{draw(), draw(), draw(), draw(), draw()};
            if (is_zero(invariants(field, a).discriminant)) continue;
            curves.push_back(describe(weierstrass_curve(field, a)));
            ++found;
        }
    }
    return curves;
}

/// Those that have coordinates.
std::vector<point_description> points_of(const curve_description& curve) {
    const described_curve group(curve);
    const auto q = field_size(curve.field).convert_to<int>();
    std::vector<point_description> points;
    for (int i = 0; i < q * q; ++i) {
        if (group.contains({i / q, i % q})) points.push_back({i / q, i % q});
    }
    return points;
}

int order_by_adding(const described_curve& group, const point_description& p) {
    int order = 1;
    for (described_curve::point sum = p; sum; sum = group.add(sum, p)) ++order;
    return order;
}

TEST_CASE("the structure of a group is that of its list of points") {
    const point_counter counter;
    const auto count = [&](const curve_description& curve, const run_options& options) {
        return counter.count(curve, options);
    };
    for (const curve_description& curve : tiny_curves()) {
        CAPTURE(field_size(curve.field), curve.coefficients);
        const described_curve group(curve);
        const std::vector<point_description> points = points_of(curve);
        int exponent = 1;
        for (const auto& p : points) exponent = std::max(exponent, order_by_adding(group, p));

        const curve_facts facts = analyse_curve(curve, count);
        REQUIRE(facts.points == points.size() + 1);
        REQUIRE(facts.structure.value().orders.front() == exponent);
        for (std::size_t i = 0; i < facts.structure->orders.size() && exponent > 1; ++i) {
            const point_description& generator = facts.structure->generators.at(i).value();
            REQUIRE(order_by_adding(group, generator) == facts.structure->orders[i]);
        }
        for (const curve_facts::twist& twist : facts.twists) {
            REQUIRE(twist.points == points_of(twist.curve).size() + 1);
        }
    }
}

TEST_CASE("a change of form takes points to points, and back") {
    int changes = 0;
    for (const curve_description& curve : tiny_curves()) {
        for (const target_form form : {target_form::weierstrass, target_form::a_minus_three,
                                       target_form::montgomery, target_form::twisted_edwards}) {
            form_change change;
            try {
                change = change_form(curve, form);
            } catch (const no_such_curve&) {
                continue;
            }
            ++changes;
            const described_curve source(curve), target(change.curve);
            for (const point_description& p : points_of(curve)) {
                if (source.kills_vartime(4, p)) continue;
                const point_description image = apply_map(change.forward, curve, p).value();
                REQUIRE(target.contains(image));
                REQUIRE(apply_map(change.inverse, change.curve, image) == p);
            }
        }
    }
    CHECK(changes > 40);
}

TEST_CASE("isogenous curves have as many points, and each point of order 2 gives one") {
    for (const curve_description& curve : tiny_curves()) {
        CAPTURE(field_size(curve.field), curve.coefficients);
        const described_curve group(curve);
        const std::vector<point_description> points = points_of(curve);
        const auto halves = std::ranges::count_if(
            points, [&](const point_description& p) { return group.kills_vartime(2, p); });
        REQUIRE(std::ssize(find_isogenies(curve, 2).isogenies) == halves);
        for (const int degree : {2, 3, 5, 7}) {
            for (const described_isogeny& phi : find_isogenies(curve, degree).isogenies) {
                REQUIRE(points_of(phi.codomain).size() == points.size());
            }
        }
    }
}

}  // namespace ecmath::analysis_test
