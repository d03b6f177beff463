// The bodies of analysis/points.hpp.
#pragma once

#include <ecmath/analysis/detail/group_order.hpp>
#include <ecmath/analysis/points.hpp>
#include <ecmath/curve/base_change.hpp>
#include <ecmath/curve/curve_model.hpp>
#include <ecmath/curve/torsion.hpp>

#include <algorithm>
#include <tuple>

namespace ecmath {
namespace detail {

inline described_points in_order(described_points points) {
    std::sort(points.begin(), points.end(), [](const auto& p, const auto& q) {
        return p && q ? std::tie(p->x, p->y) < std::tie(q->x, q->y) : !p && q;
    });
    return points;
}

}  // namespace detail

ECMATH_API described_points list_points(const curve_description& curve,
                                        const run_options& options) {
    if (field_size(curve.field) > detail::max_listed_field_size) {
        throw limit_exceeded(
            "all the points are listed only over a field of at most 2^20 elements");
    }
    const curve_model<any_field> model = make_curve_model(curve, options.backend);
    described_points points;
    for_each_point(
        model.curve(),
        [&](const affine_point<any_element>& p) {
            points.push_back(model.from_model(p));
            return true;
        },
        options);
    return model.is_weierstrass() ? points : detail::in_order(std::move(points));
}

ECMATH_API described_points find_points_at(const curve_description& curve, const integer& x,
                                           const run_options& options) {
    detail::require_element(curve.field, "x", x);
    const curve_model<any_field> model = make_curve_model(curve, options.backend);
    const any_field& field = model.field();
    const any_element own = to_element(field, x);
    described_points points;
    if (model.is_edwards()) {  // ax^2 + y^2 = c^2 (1 + dx^2 y^2), with a = 1 or c = 1
        const auto& c = model.coefficients();
        const any_element a = curve.form == curve_form::edwards ? field.one() : c[0];
        const any_element cc = square(model.edwards_c());
        const any_element below = field.one() - cc * c[1] * square(own);
        if (is_zero(below)) return {};
        for (const auto& y : quadratic_roots(field, field.zero(), (a * square(own) - cc) / below))
            points.emplace_back(point_description{x, to_integer(y)});
    } else if (const auto p = model.curve().lift_x(own / model.scale())) {
        points = {model.from_model(*p), model.from_model(model.curve().negate(*p))};
        if (points[0] == points[1]) points.pop_back();
    }
    return detail::in_order(std::move(points));
}

ECMATH_API described_points find_torsion_basis(const curve_description& curve, const integer& n,
                                               const count_function& count,
                                               const run_options& options) {
    const curve_model<any_field> model = make_curve_model(curve, options.backend);
    const integer points = detail::number_of_points(curve, count, options);
    const auto [first, second] = torsion_basis(model.curve(), n, points, options);
    return {model.from_model(first), model.from_model(second)};
}

ECMATH_API described_points find_division_points(const curve_description& curve, const integer& n,
                                                 const std::optional<point_description>& p,
                                                 const count_function& count,
                                                 const run_options& options) {
    const curve_model<any_field> model = make_curve_model(curve, options.backend);
    const auto own = p ? model.to_model(*p) : affine_point<any_element>{};
    const integer points = detail::number_of_points(curve, count, options);
    described_points found;
    for (const auto& q : division_points(model.curve(), n, own, points, options))
        found.push_back(model.from_model(q));
    return detail::in_order(std::move(found));
}

ECMATH_API extended_curve extend_curve(const curve_description& curve, int degree,
                                       const described_points& points, const run_options& options) {
    const curve_model<any_field> model = make_curve_model(curve, options.backend);
    const field_embedding into(model.field(), degree, options);
    const auto moved = [&](const std::optional<point_description>& p) {
        if (!p) return p;
        const auto own = model.find_in_form(*p);
        if (!own) throw detail::point_off_curve(model.field(), *p);
        return std::optional{describe(into(*own))};
    };
    extended_curve result{{describe(into.field()), curve.form}};
    for (const any_element& c : model.coefficients())
        result.curve.coefficients.push_back(to_integer(into(c)));
    result.curve.generator = moved(curve.generator);
    result.curve.order = curve.order;
    if (curve.order > 0 && curve.cofactor) {
        const integer& q = field_size(model.field());
        const integer trace = q + 1 - *curve.order * *curve.cofactor;
        if (trace * trace <= 4 * q) {
            result.curve.cofactor =
                (field_size(into.field()) + 1 - detail::trace_over_extension(trace, q, degree)) /
                *curve.order;
        }
    }
    for (const auto& p : points) result.points.push_back(moved(p));
    return result;
}

}  // namespace ecmath
