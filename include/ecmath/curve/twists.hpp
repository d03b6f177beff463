// The curves with one j-invariant, in any characteristic: a first one, the isomorphisms between
// them, and the twists. Variable time.
#pragma once

#include <ecmath/curve/weierstrass_curve.hpp>
#include <ecmath/polynomial/factors.hpp>

#include <algorithm>
#include <initializer_list>
#include <random>
#include <vector>

namespace ecmath {

/// A curve with this j-invariant. In general it is y^2 = x^3 + 3jcx + 2jc^2 with c = 1728 - j. For
/// j = 0 it is y^2 = x^3 + 1, and for j = 1728 it is y^2 = x^3 + x. In characteristic 3 it is y^2 =
/// x^3 + jx^2 - j^2, or x^3 + x for j = 0. In characteristic 2 it is y^2 + xy = x^3 + 1/j, or y^2 +
/// y = x^3 for j = 0.
template <finite_field Field>
weierstrass_curve<Field> curve_from_j(const Field& field, const element_t<Field>& j) {
    const element_t<Field> zero = field.zero(), one = field.one();
    if (has_characteristic_two(field)) {
        if (is_zero(j)) return {field, {zero, zero, one, zero, zero}};
        return {field, zero, inverse_vartime(field, j)};
    }
    const element_t<Field> c = field.from_int(1728) - j;
    if (is_zero(c)) return {field, one, zero};
    if (is_zero(j)) return {field, zero, one};
    if (is_zero(field.from_int(3))) return {field, {zero, j, zero, zero, -square(j)}};
    return {field, field.from_int(3) * j * c, (j + j) * square(c)};
}

namespace detail {

/// The common roots of polynomials, not all zero, each given from its constant term.
template <finite_field Field>
std::vector<element_t<Field>> common_roots(const Field& field,
                                           std::initializer_list<coefficient_list<Field>> all) {
    polynomial<Field> common(field);
    for (const auto& terms : all) common = gcd(common, polynomial<Field>(field, terms));
    return find_roots(common);
}

}  // namespace detail

/// Every isomorphism from one curve to another over their field: none, or as many as each has
/// automorphisms there.
template <elliptic_curve Curve>
std::vector<isomorphism<typename Curve::element>> isomorphisms(const Curve& from, const Curve& to) {
    using element = typename Curve::element;
    const auto& field = from.field();
    const auto n = [&](int value) { return field.from_int(value); };
    const auto binomial = [&](const element& top, std::size_t degree, const element& constant) {
        std::vector<element> terms(degree + 1, field.zero());
        terms.front() = -constant;
        terms.back() = top;
        return terms;
    };
    const weierstrass_coefficients<element>& a = from.coefficients();
    const weierstrass_coefficients<element>& image = to.coefficients();
    const auto e = invariants(from), f = invariants(to);

    // The laws by which the c, the b and the a change give u, then r, then s and t.
    std::vector<isomorphism<element>> found;
    for (const element& u :
         detail::common_roots(field, {binomial(f.c4, 4, e.c4), binomial(f.c6, 6, e.c6),
                                      binomial(f.discriminant, 12, e.discriminant)})) {
        const element u2 = square(u), u4 = square(u2), u6 = u4 * u2;
        for (const element& r : detail::common_roots(
                 field, {{e.b2 - u2 * f.b2, n(12)},
                         {e.b4 - u4 * f.b4, e.b2, n(6)},
                         {e.b6 - u6 * f.b6, n(2) * e.b4, e.b2, n(4)},
                         {e.b8 - square(u4) * f.b8, n(3) * e.b6, n(3) * e.b4, e.b2, n(3)}})) {
            const element line = a.a1 * r + a.a3;
            const element value = ((r + a.a2) * r + a.a4) * r + a.a6;
            const element slope = (n(3) * r + n(2) * a.a2) * r + a.a4;
            for (const element& s :
                 detail::common_roots(field, {{a.a1 - u * image.a1, n(2)},
                                              {u2 * image.a2 - a.a2 - n(3) * r, a.a1, n(1)}})) {
                for (const element& t : detail::common_roots(
                         field, {{line - u2 * u * image.a3, n(2)},
                                 {u4 * image.a4 - slope + s * line, a.a1 + n(2) * s},
                                 {u6 * image.a6 - value, line, n(1)}})) {
                    found.push_back({u, r, s, t});
                }
            }
        }
    }
    return found;
}

/// Whether the two curves are isomorphic over their field.
template <elliptic_curve Curve>
bool are_isomorphic(const Curve& e, const Curve& f) {
    return !isomorphisms(e, f).empty();
}

namespace detail {

/// The first element that generates the units modulo w-th powers, for w = 2, 4 or 6 dividing q - 1.
template <finite_field Field>
element_t<Field> twisting_element(const Field& field, int w) {
    if (w != 6) return non_residue(field);
    const integer third = (integer(field_size(field)) - 1) / 3;
    for (integer n = field_degree(field) > 1 ? integer(characteristic(field)) : 2;; ++n) {
        const auto c = to_element(field, n);
        if (!is_square_vartime(field, c) && pow(field, c, third) != field.one()) return c;
    }
}

/// For j = 0 in characteristic 2 or 3. Curves are drawn until the classes are all there: the
/// reciprocals of their numbers of automorphisms, which divide 24, add up to 1.
template <finite_field Field>
void add_wild_twists(std::vector<weierstrass_curve<Field>>& twists) {
    const Field field = twists.front().field();
    const auto weight = [](const auto& curve) { return 24 / isomorphisms(curve, curve).size(); };
    std::mt19937_64 random;
    for (std::size_t mass = weight(twists.front()); mass < 24;) {
        const auto zero = field.zero();
        const weierstrass_coefficients<element_t<Field>> a{
            zero, zero, has_characteristic_two(field) ? field.random(random) : zero,
            field.random(random), field.random(random)};
        if (is_zero(invariants(field, a).discriminant)) continue;
        const weierstrass_curve<Field> curve(field, a);
        if (std::ranges::none_of(twists, [&](const auto& e) { return are_isomorphic(e, curve); })) {
            mass += weight(curve);
            twists.push_back(curve);
        }
    }
}

}  // namespace detail

/// One curve from each isomorphism class with the same j, and the curve itself first: two in all,
/// or up to seven if j is 0 or 1728.
template <elliptic_curve Curve, class Field = typename Curve::field_type>
std::vector<weierstrass_curve<Field>> all_twists(const Curve& curve) {
    const Field& field = curve.field();
    std::vector<weierstrass_curve<Field>> twists{weierstrass_curve<Field>(curve)};
    const auto e = invariants(curve);
    if (!is_zero(e.c4) && (characteristic(field) <= 3 || !is_zero(e.c6))) {
        twists.push_back(twists.front().quadratic_twist());
    } else if (characteristic(field) <= 3) {
        detail::add_wild_twists(twists);
    } else {
        const int automorphisms = is_zero(e.c4) ? 6 : 4;
        const int w = integer(field_size(field)) % automorphisms == 1 ? automorphisms : 2;
        const auto c = detail::twisting_element(field, w);
        auto a = e.c4 / field.from_int(-48), b = e.c6 / field.from_int(-864);
        for (int i = 1; i < w; ++i) twists.emplace_back(field, a *= c, b *= c);
    }
    return twists;
}

}  // namespace ecmath
