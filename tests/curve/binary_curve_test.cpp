#include <support/refusal.hpp>
#include <support/test.hpp>

#include <ecmath/curve/binary_basis.hpp>
#include <ecmath/curve/binary_multiply.hpp>
#include <ecmath/curve/named.hpp>

namespace ecmath::test::binary_curves {
namespace {

using field = binary_field<>;
using element = field::element;
using curve = binary_curve<>;
using point = binary_point<>;

std::vector<element> all_elements(const field& k) {
    std::vector<element> elements;
    for (std::uint64_t i = 0; i >> k.degree() == 0; ++i) elements.push_back(k.from_word(i));
    return elements;
}

/// By trying every pair.
std::vector<point> all_points(const curve& e) {
    std::vector<point> points(1);
    const auto elements = all_elements(e.field());
    for (const element& x : elements) {
        for (const element& y : elements) {
            if (y * y + x * y == x * x * x + e.a() * x * x + e.b()) points.emplace_back(x, y);
        }
    }
    return points;
}

/// Every curve up to this degree, with a = 0, a of trace 1, and one more a.
std::vector<curve> tiny_curves(int last_degree) {
    std::vector<curve> curves;
    for (int n = 1; n <= last_degree; ++n) {
        const field k(standard_polynomial(n));
        for (const element& b : all_elements(k)) {
            if (is_zero(b)) continue;
            for (const element& a : {k.zero(), k.trace_one(), b + k.x()})
                curves.emplace_back(k, a, b);
        }
    }
    return curves;
}

bool has_odd_order(const curve& e, const point& p) {
    int order = 1;
    for (point q = p; !q.infinity; q = e.add(q, p)) ++order;
    return order % 2 == 1;
}

/// The results of all methods that apply to the curve.
std::vector<point> by_every_method(const curve& e, const integer& points, const point& p,
                                   const integer& k, int window) {
    std::vector<point> results{
        multiply(e, k, p), e.multiply_vartime(k, p),
        multiply(e, k, p, double_and_add_vartime<affine_coordinates>{window}),
        multiply(e, k, p, double_and_add_vartime<lopez_dahab_coordinates>{window}),
        multiply(e, k, p, double_and_add_vartime<lambda_coordinates>{window})};
    if (points % 8 != 0) {
        results.push_back(multiply(e, k, p, halve_and_add_vartime<>{window, points}));
        results.push_back(
            multiply(e, k, p, halve_and_add_vartime<affine_coordinates>{window, points}));
    }
    return results;
}

void require_all(const std::vector<point>& results, const point& expected) {
    REQUIRE(results == std::vector(results.size(), expected));
}

/// An element that only counts the operations on it.
struct tally {
    int products = 0;
    int squares = 0;
    int inverses = 0;
    friend bool operator==(const tally&, const tally&) = default;
};

struct counted {
    tally* log;
    friend bool is_zero(counted) { return false; }
    friend counted operator+(counted a, counted) { return a; }
    friend counted operator*(counted a, counted) { return ++a.log->products, a; }
    friend counted square(counted a) { return ++a.log->squares, a; }
    friend counted inverse_vartime(counted a) { return ++a.log->inverses, a; }
};

template <class Coordinates>
void require_costs(const tally& doubling, const tally& addition) {
    tally log;
    const counted u{&log};
    const binary_coefficients<counted> c{u, u, u, false, true};
    const binary_triple<counted> p{u, u, u};
    Coordinates::twice(c, p);
    REQUIRE(std::exchange(log, {}) == doubling);
    Coordinates::add(c, p, p);
    REQUIRE(log == addition);
}

}  // namespace

TEST_CASE("binary curves: the affine law makes the enumerated points a group") {
    for (const curve& e : tiny_curves(3)) {
        const auto points = all_points(e);
        CAPTURE(e.field().degree(), e.a(), e.b());
        REQUIRE(points.size() + all_points(e.quadratic_twist()).size() ==
                (std::size_t{2} << e.field().degree()) + 2);
        for (const point& p : points) {
            REQUIRE(e.add(p, e.negate(p)).infinity);
            for (const point& q : points) {
                const point sum = e.add(p, q);
                REQUIRE(std::count(points.begin(), points.end(), sum) == 1);
                REQUIRE(std::all_of(points.begin(), points.end(), [&](const point& r) {
                    return e.add(sum, r) == e.add(q, e.add(r, p));
                }));
            }
        }
    }
}

TEST_CASE("binary curves: every method on every point and scalar of tiny curves") {
    for (const curve& e : tiny_curves(4)) {
        const auto points = all_points(e);
        const int count = static_cast<int>(points.size());
        for (const point& p : points) {
            point expected = e.negate(e.twice(p));
            for (int k = -2; k <= count + 2; ++k, expected = e.add(expected, p)) {
                CAPTURE(e.field().degree(), e.a(), e.b(), p, k);
                require_all(by_every_method(e, count, p, k, 2 + (k + count + 2) % 4), expected);
                if (p.infinity) continue;
                REQUIRE(e.quadratic_twist().kills_vartime(k, p.x) == expected.infinity);
            }
        }
    }
}

TEST_CASE("binary curves: halving and encoding on every point of tiny curves") {
    for (const curve& e : tiny_curves(5)) {
        const auto points = all_points(e);
        CAPTURE(e.field().degree(), e.a(), e.b());
        REQUIRE(supports_halving(e) == (points.size() % 8 != 0));
        std::vector<point> doubles;
        doubles.reserve(points.size());
        for (const point& p : points) doubles.push_back(e.twice(p));
        for (const point& p : points) {
            CAPTURE(p);
            for (const auto format :
                 {point_format::compressed, point_format::uncompressed, point_format::hybrid}) {
                REQUIRE(decode_point(e, encode_point(e, p, format)) == p);
            }
            const bool is_double = std::find(doubles.begin(), doubles.end(), p) != doubles.end();
            REQUIRE(detail::has_half(e, p) == is_double);
            if (!supports_halving(e)) continue;
            const auto half = halve_vartime(e, p);
            REQUIRE(half.has_value() == is_double);
            REQUIRE(detail::point_halver(e).has_odd_order_vartime(p) == has_odd_order(e, p));
            if (!half) continue;
            REQUIRE((e.contains(*half) && e.twice(*half) == p));
            REQUIRE(has_odd_order(e, *half) == has_odd_order(e, p));
        }
        for (const element& x : all_elements(e.field())) {
            const bool occurs = std::any_of(points.begin() + 1, points.end(),
                                            [&](const point& p) { return p.x == x; });
            REQUIRE((e.has_abscissa(x) == occurs && e.lift_x(x).has_value() == occurs));
        }
    }
}

TEST_CASE("binary curves: edge scalars and points outside the subgroup, on NIST curves") {
    std::mt19937_64 random(4);
    for (const char* name : {"B-163", "K-233", "B-283", "K-409", "B-571"}) {
        const auto group = make_binary_group(named_curve(name));
        const curve& e = group.curve();
        const integer& n = group.order();
        const integer points = n * group.cofactor();
        const point& g = group.generator();
        const point g2 = e.twice(g);
        const std::vector<std::pair<integer, point>> cases{
            {0, {}}, {1, g},     {2, g2},           {n - 2, e.negate(g2)}, {n - 1, e.negate(g)},
            {n, {}}, {n + 1, g}, {-1, e.negate(g)}, {n * n + 2, g2}};
        for (const auto& [k, expected] : cases) {
            CAPTURE(name, k);
            require_all(by_every_method(e, points, g, k, 0), expected);
            REQUIRE(multiply(group, k, g, halve_and_add_vartime{}) == expected);
            require_all(by_every_method(e, points, {}, k, 0), {});
        }
        point small = *e.lift_x(e.field().zero());
        if (group.cofactor() == 4) small = *halve_vartime(e, small);
        for (const point& p : {small, e.add(g, small), e.random_point(random)}) {
            const integer k = detail::random_below(random, points);
            CAPTURE(name, p, k);
            const point expected = multiply(group, k, p, halve_and_add_vartime{});
            require_all(by_every_method(e, points, p, k, 6), expected);
            REQUIRE(group.contains(p) == e.multiply_vartime(n, p).infinity);
        }
    }
}

TEST_CASE("binary curves: the ladder agrees with the affine law at every word count") {
    std::mt19937_64 random(5);
    for (const backend choice : runnable_backends()) {
        for (const int n : {63, 64, 127, 128, 191, 256, 257, 384, 447, 512, 570, 640, 641, 1279}) {
            const field k(standard_polynomial(n), choice);
            const curve e{k, k.random(random), k.random(random)};
            const point p = e.random_point(random);
            const integer scalar = random() >> 44;
            CAPTURE(name(choice), n, scalar);
            REQUIRE(e.multiply_vartime(scalar, p) ==
                    multiply(e, scalar, p, double_and_add_vartime<lopez_dahab_coordinates>{}));
        }
    }
}

TEST_CASE("binary curves: the formulas cost what their comments say") {
    require_costs<affine_coordinates>({2, 1, 1}, {2, 1, 1});
    require_costs<lopez_dahab_coordinates>({4, 5, 0}, {8, 5, 0});
    require_costs<lambda_coordinates>({4, 4, 0}, {8, 2, 0});
}

TEST_CASE("binary curves: the short form is isomorphic to the general one") {
    std::mt19937_64 random(6);
    const field k({4, 1, 0});
    for (int i = 0; i < 60; ++i) {
        curve_description general{.field = describe(k), .form = curve_form::general_weierstrass};
        for (int j = 0; j < 5; ++j) general.coefficients.emplace_back(random() % 16);
        std::array<element, 5> a;
        for (int j = 0; j < 5; ++j) a[j] = to_element(k, general.coefficients[j]);
        std::vector<point_description> solutions;
        bool singular = false;
        for (const element& x : all_elements(k)) {
            for (const element& y : all_elements(k)) {
                if (y * y + a[0] * x * y + a[2] * y != pow(x, 3) + a[1] * x * x + a[3] * x + a[4]) {
                    continue;
                }
                solutions.push_back(describe(point{x, y}));
                singular = singular || (a[0] * x == a[2] && a[0] * y == x * x + a[3]);
            }
        }
        CAPTURE(general.coefficients);
        if (singular || is_zero(a[0])) {
            require_refusal([&] { return make_binary_curve(general); },
                            singular ? "is singular" : "is supersingular");
            continue;
        }
        const curve_model model(k, general);
        REQUIRE(all_points(make_binary_curve(general)).size() == solutions.size() + 1);
        for (const auto& p : solutions) REQUIRE(model.from_model(model.to_model(p)) == p);
    }
}

TEST_CASE("binary curves: bad curves, points and parameters are refused with their cause") {
    const auto description = named_curve("K-233");
    const auto group = make_binary_group(description);
    const curve& e = group.curve();
    const field& k = e.field();
    const point& g = group.generator();
    const point off{g.x, g.y + k.one()};
    require_refusal([&] { return curve(k, k.one(), k.zero()); }, "singular");
    require_refusal([&] { return multiply(e, 5, off); }, "not on the curve");
    require_refusal([&] { return multiply(group, 5, off, halve_and_add_vartime{}); }, "not on the");
    require_refusal([&] { return halve_vartime(e, off); }, "not on the curve");
    require_refusal([&] { return multiply(e, 5, g, double_and_add_vartime{1}); }, "window");
    require_refusal([&] { return multiply(e, 5, g, halve_and_add_vartime{}); }, "number of points");
    require_refusal([&] { return multiply(e, 5, g, halve_and_add_vartime{0, 12}); }, "not divide");
    require_refusal([&] { return halve_vartime(curve(k, k.zero(), k.x()), point{}); },
                    "multiple of 8");
    require_refusal([&] { return binary_group(e, g, group.order(), 2); }, "Hasse");
    require_refusal([&] { return binary_group(e, g, 2 * group.order(), 2); }, "odd prime");
    require_refusal([&] { return binary_group(e, *e.lift_x(k.zero()), group.order(), 4); },
                    "stated order");

    const auto decoding = [&e](std::vector<std::uint8_t> octets) {
        return [&e, octets = std::move(octets)] { return decode_point(e, octets); };
    };
    const auto changed = [&](point_format format, std::size_t place, std::uint8_t bits) {
        auto octets = encode_point(e, g, format);
        octets[place] ^= bits;
        return decoding(octets);
    };
    require_refusal(decoding({}), "empty");
    require_refusal(decoding({0, 0}), "not 2");
    require_refusal(changed(point_format::uncompressed, 0, 1), "not 5");
    require_refusal(changed(point_format::uncompressed, 0, 6), "31 bytes");
    require_refusal(changed(point_format::uncompressed, 1, 2), "too large");
    require_refusal(changed(point_format::uncompressed, 40, 1), "not on the curve");
    require_refusal(changed(point_format::hybrid, 0, 1), "contradicts");

    auto incomplete = description;
    incomplete.cofactor.reset();
    REQUIRE(make_binary_group(incomplete).cofactor() == 4);
    incomplete.generator.reset();
    require_refusal([&] { return make_binary_group(incomplete); }, "without a generator");
    require_refusal([&] { return make_binary_group(named_curve("P-256")); }, "binary field");
}

TEST_CASE("binary curves: changes of basis are isomorphisms, and compose") {
    std::mt19937_64 random(7);
    for (const int n : {2, 3, 4, 6, 8, 11, 64, 65, 130}) {
        std::vector<field> fields;
        for (const int terms : {3, 5, 7}) {
            for_each_polynomial({.degree = n, .terms = terms}, [&](const std::vector<int>& f) {
                fields.emplace_back(f);
                return fields.size() % 2 == 1;
            });
        }
        const field &k = fields.back(), &l = fields.front(), &m = fields[fields.size() / 2];
        const basis_change kl(k, l), lm(l, m), km(k, m);
        for (int i = 0; i < 8; ++i) {
            const element a = k.random(random), b = k.random(random);
            CAPTURE(n, a, b);
            REQUIRE(kl.forward(a * b + k.one()) == kl.forward(a) * kl.forward(b) + l.one());
            REQUIRE(kl.backward(kl.forward(a)) == a);
            REQUIRE(lm.forward(kl.forward(a)) == km.forward(a));
        }
    }
    REQUIRE(basis_change(field({1}), field({1, 0})).forward(field({1}).one()).bit(0));
    require_refusal([] { return basis_change(field({3, 1, 0}), field({4, 1, 0})); }, "3 and 4");
    require_refusal([] { return basis_change(field({9689, 84, 0}), field({9689, 471, 0})); },
                    "8192");
}

TEST_CASE("binary curves: find_root gives the least root") {
    const field k({8, 4, 3, 1, 0});
    for (const std::vector<int>& f : {std::vector{1},
                                      {1, 0},
                                      {2, 1, 0},
                                      {3, 1, 0},
                                      {4, 3, 0},
                                      {8, 4, 3, 2, 0},
                                      {8, 4, 3, 1, 0}}) {
        std::optional<element> least;
        for (const element& x : all_elements(k)) {
            element value = k.zero();
            for (const int e : f) value += pow(x, e);
            if (is_zero(value) && !least) least = x;
        }
        REQUIRE(find_root(k, f) == least);
    }
}

TEST_CASE("binary curves: B-163 gives the same bytes when computed in its SSRF field") {
    const auto description = named_curve("B-163");
    const auto group = make_binary_group(description);
    const basis_change change(group.curve().field(), binary_field<ssrf<163, 57, 49, 29>>());
    const binary_group moved(change.forward(group.curve()), change.forward(group.generator()),
                             group.order(), group.cofactor());
    const integer k = group.order() / 3;
    const auto q = multiply(moved, k, moved.generator(), halve_and_add_vartime{});
    REQUIRE(encode_point(change.backward(moved.curve()), change.backward(q)) ==
            encode_point(group.curve(), multiply(group, k, group.generator())));

    const auto there = change_basis(description, describe(change.to()));
    REQUIRE(there.generator == describe(moved.generator()));
    REQUIRE(there.seed.empty());
    const auto back = change_basis(there, describe(change.from()));
    REQUIRE((back.coefficients == description.coefficients &&
             back.generator == description.generator && back.order == description.order));
}

}  // namespace ecmath::test::binary_curves
