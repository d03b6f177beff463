// The isogeny with a given kernel, by Velu's formulas on the kernel's polynomial, in any
// characteristic. Variable time.
#pragma once

#include <ecmath/curve/weierstrass_curve.hpp>
#include <ecmath/polynomial/polynomial.hpp>

#include <utility>
#include <vector>

namespace ecmath {

/// The formulas of an isogeny. They take (x, y) to (`x_numerator`/`x_denominator`, (y `y_numerator`
/// + `y_offset`)/`y_denominator`). The denominators are monic, and the offset is 0 between curves
/// with a1 = a3 = 0.
template <finite_field Field>
struct isogeny_map {
    polynomial<Field> x_numerator, x_denominator, y_numerator, y_offset, y_denominator;

    /// The image of a point. The poles go to the point at infinity.
    affine_point<element_t<Field>> operator()(const affine_point<element_t<Field>>& p) const {
        if (p.infinity) return p;
        const auto u = x_denominator(p.x);
        if (is_zero(u)) return {};
        const auto v = y_denominator(p.x);
        const auto scale = inverse_vartime(x_numerator.field(), u * v);
        return {x_numerator(p.x) * v * scale, (p.y * y_numerator(p.x) + y_offset(p.x)) * u * scale};
    }
};

/// A separable isogeny with its formulas. It is normalised: it keeps the invariant differential.
template <finite_field Field>
struct isogeny {
    weierstrass_curve<Field> domain;    ///< The curve where it starts.
    weierstrass_curve<Field> codomain;  ///< The curve where it ends.
    /// The monic polynomial whose roots are the abscissas of the kernel's points.
    polynomial<Field> kernel;
    isogeny_map<Field> map;  ///< The formulas.

    /// The degree.
    [[nodiscard]] int degree() const { return map.x_numerator.degree(); }
    /// The image of a point of the domain, which is not tested.
    affine_point<element_t<Field>> operator()(const affine_point<element_t<Field>>& p) const {
        return map(p);
    }
};

namespace detail {

/// Velu attaches t_Q and u_Q to one Q of each pair Q, -Q of the kernel, and c_Q is his coefficient
/// of 1/(x - x_Q)^2 in the ordinate. Each member here, over the kernel's polynomial, is the sum of
/// that quantity over x - x_Q.
template <finite_field Field>
struct velu_sums {
    polynomial<Field> t, u, c;
};

/// `even` is the factor of h for the points of order 2. The sum of g(r)/(x - r) over the roots of h
/// is (g h' mod h)/h.
template <finite_field Field>
velu_sums<Field> sum_over_kernel(const weierstrass_curve<Field>& curve, const polynomial<Field>& h,
                                 const polynomial<Field>& even) {
    using poly = polynomial<Field>;
    const Field& field = curve.field();
    const auto& [a1, a2, a3, a4, a6] = curve.coefficients();
    const poly cubic(field, {a6, a4, a2, field.one()});
    const poly line(field, {a3, a1});
    const poly slope = derivative(cubic);
    const poly odd = h / even;
    const auto sum = [&](const poly& on_odd, const poly& on_even) {
        return on_odd * derivative(odd) % odd * even + on_even * derivative(even) % even * odd;
    };
    poly y(field);  // at the points of order 2, of which characteristic 2 has at most one
    if (!has_characteristic_two(field)) {
        y = line * inverse_vartime(field, field.from_int(-2));
    } else if (even.degree() == 1) {
        y = poly::constant(field, sqrt_vartime(field, cubic(even[0])).value());
    }
    const poly u = square(line) + field.from_int(4) * cubic;
    const poly even_t = slope - a1 * y;
    return {sum(slope + slope + a1 * line, even_t), sum(u, poly(field)),
            sum(a1 * (u - cubic - cubic) + slope * line, -even_t * y)};
}

/// The codomain's equation, from Velu's sums t and w.
template <finite_field Field>
weierstrass_coefficients<element_t<Field>> velu_codomain(
    const Field& field, const weierstrass_coefficients<element_t<Field>>& a,
    const element_t<Field>& b2, const element_t<Field>& t, const element_t<Field>& w) {
    return {a.a1, a.a2, a.a3, a.a4 - field.from_int(5) * t, a.a6 - b2 * t - field.from_int(7) * w};
}

/// a''/2, which has a meaning in every characteristic.
template <finite_field Field>
polynomial<Field> half_second_derivative(const polynomial<Field>& a) {
    coefficient_list<Field> terms;
    for (int i = 2; i <= a.degree(); ++i) {
        terms.push_back(a[i] * a.field().from_int(i64{i} * (i - 1) / 2));
    }
    return polynomial<Field>(a.field(), std::move(terms));
}

/// Whether (n/h^2, (ay + b)/h^3) lies on the curve `to` for every (x, y) on `from`.
template <finite_field Field>
bool maps_onto(const weierstrass_coefficients<element_t<Field>>& from,
               const weierstrass_coefficients<element_t<Field>>& to, const polynomial<Field>& h,
               const isogeny_map<Field>& map) {
    const Field& field = h.field();
    const auto& [n, hh, a, b, hhh] = map;
    const polynomial<Field> cubic(field, {from.a6, from.a4, from.a2, field.one()});
    const polynomial<Field> line(field, {from.a3, from.a1});
    const auto image_line = to.a1 * n * h + to.a3 * hhh;
    return line * a == b + b + image_line &&
           square(a) * cubic + (b + image_line) * b ==
               (n + to.a2 * hh) * square(n) + (to.a4 * n + to.a6 * hh) * square(hh);
}

}  // namespace detail

/// The isogeny whose kernel's finite points have the roots of `kernel` as abscissas. The map is
/// checked as an identity: invalid_input is thrown unless those points and O form a subgroup.
template <elliptic_curve Curve, class Field = typename Curve::field_type>
isogeny<Field> make_isogeny(const Curve& curve,
                            const polynomial<typename Curve::field_type>& kernel) {
    using poly = polynomial<Field>;
    const weierstrass_curve<Field> domain(curve);
    const Field& field = domain.field();
    const auto& [a1, a2, a3, a4, a6] = domain.coefficients();
    const auto b = invariants(domain);
    const poly h = poly(field) + monic(kernel);
    const poly slope = derivative(h);
    if (gcd(h, slope).degree() != 0) {
        throw invalid_input("a kernel's polynomial must be non-zero and have no repeated root");
    }
    const poly even = gcd(h, poly(field, {b.b6, b.b4 + b.b4, b.b2, field.from_int(4)}));
    const auto [t, u, c] = detail::sum_over_kernel(domain, h, even);

    // With a numerator r over h for the sum of g/(x - x_Q), the sums of g, of g x_Q, and of
    // g/(x - x_Q)^2 and ^3 are two terms of r/h at infinity, and its derivatives.
    const int top = h.degree() - 1;
    const auto w = u[top] + t[top - 1] - t[top] * h[top];
    const auto image = detail::velu_codomain(field, domain.coefficients(), b.b2, t[top], w);
    const auto over_squares = [&](const poly& r) { return r * slope - derivative(r) * h; };
    const poly hh = square(h);
    const poly n = poly::x(field) * hh + t * h + over_squares(u);
    poly offset(field);
    if (!is_zero(a1) || !is_zero(a3)) {
        const poly over_cubes =
            over_squares(u) * slope +
            (detail::half_second_derivative(u) * h - u * detail::half_second_derivative(h)) * h;
        offset = -(poly(field, {a3, a1}) * over_cubes + a1 * t * hh + over_squares(c) * h);
    }
    isogeny_map<Field> map{n, hh, derivative(n) * h - (n + n) * slope, offset, hh * h};

    if (is_zero(invariants(field, image).discriminant) ||
        !detail::maps_onto(domain.coefficients(), image, h, map)) {
        throw invalid_input("the polynomial is not that of a subgroup of the curve");
    }
    for (poly* part : {&map.x_numerator, &map.x_denominator, &map.y_numerator, &map.y_offset,
                       &map.y_denominator}) {
        *part /= even;
    }
    return {domain, {field, image}, h, std::move(map)};
}

}  // namespace ecmath
