// The bodies of cm/curve.hpp.
#pragma once

#include <ecmath/cm/curve.hpp>
#include <ecmath/curve/trace.hpp>
#include <ecmath/curve/twists.hpp>

namespace ecmath {

namespace detail {

/// The field, if some ordinary curve has these parameters.
inline prime_field checked_field(const cm_parameters& wanted) {
    const i64 d = checked_discriminant(wanted.discriminant);
    if (wanted.p <= 3) throw invalid_input("CM needs a prime p > 3, not " + wanted.p.str());
    prime_field field = make_prime_field(wanted.p);
    const integer t = wanted.p + 1 - wanted.points;
    const integer rest = 4 * wanted.p - t * t;
    if (t == 0) throw invalid_input("a curve with p + 1 points is supersingular, and has no CM");
    if (rest % d != 0 || !exact_sqrt(rest / d)) {
        throw invalid_input("4p - t^2 is not " + std::to_string(d) + " times a square");
    }
    if (!is_prime(wanted.order) || wanted.points % wanted.order != 0) {
        throw invalid_input("the generator's order must be a prime that divides " +
                            wanted.points.str());
    }
    return field;
}

/// A point of the prime order n, from the least x > 0 that gives one and the smaller y. Nothing if
/// a point shows that the curve does not have this many points.
inline std::optional<prime_point> least_generator(const prime_curve& curve, const integer& points,
                                                  const integer& n) {
    integer cofactor;
    const mp_bitcnt_t exponent = mpz_remove(raw(cofactor), raw(points), raw(n));
    const integer p = characteristic(curve.field());
    for (integer x = 1; x <= p; ++x) {
        const auto start = curve.lift_x(to_element(curve.field(), x));
        if (!start) continue;
        const bool is_smaller = 2 * to_integer(start->y) < p;
        prime_point g = curve.multiply_vartime(is_smaller ? cofactor : -cofactor, *start);
        if (g.infinity) continue;
        for (mp_bitcnt_t i = 0; i < exponent; ++i) {
            const prime_point next = curve.multiply_vartime(n, g);
            if (next.infinity) return g;
            g = next;
        }
        break;
    }
    return std::nullopt;
}

/// y^2 = x^3 + c for D = 3, or y^2 = x^3 + cx for D = 4, with the least c that has this trace.
inline prime_curve special_twist(const prime_field& field, i64 d, const integer& trace) {
    for (int c = 1;; ++c) {
        prime_curve curve{field, d == 4 ? c : 0, d == 3 ? c : 0};
        if (special_j_trace(curve) == trace) return curve;
    }
}

inline std::optional<curve_description> with_generator(const prime_curve& curve,
                                                       const cm_parameters& wanted) {
    const auto generator = least_generator(curve, wanted.points, wanted.order);
    if (!generator) return std::nullopt;
    curve_description description = describe(curve);
    description.generator = describe(*generator);
    description.order = wanted.order;
    description.cofactor = wanted.points / wanted.order;
    description.cm_discriminant = -std::abs(wanted.discriminant);
    description.parameter = wanted.parameter;
    return description;
}

}  // namespace detail

ECMATH_API curve_description curve_from_j(const cm_parameters& wanted, const prime_element& j) {
    const prime_field field = detail::checked_field(wanted);
    const std::int64_t d = std::abs(wanted.discriminant);
    const prime_element own_j = field.adopt(j);
    const prime_element special = field.from_int(1728);
    std::optional<curve_description> found;
    if ((d == 3 && is_zero(own_j)) || (d == 4 && own_j == special)) {
        found = detail::with_generator(
            detail::special_twist(field, d, wanted.p + 1 - wanted.points), wanted);
    } else if (!is_zero(own_j) && own_j != special) {
        // Seeds fix the twist by 1/(1728 - j), which is y^2 = x^3 + 3kx + 2k for k = j/(1728 - j).
        const auto a = curve_from_j(field, own_j).coefficients();
        const prime_element c = inverse_vartime(special - own_j);
        const prime_curve first{field, a.a4 * square(c), a.a6 * square(c) * c};
        const integer t = wanted.p + 1 - wanted.points;
        const bool order_decides = wanted.order * wanted.order > 16 * wanted.p;
        for (const prime_curve& curve : {first, first.quadratic_twist()}) {
            if (!found && (order_decides || detail::find_trace_among(curve, {t, -t}) == t)) {
                found = detail::with_generator(curve, wanted);
            }
        }
    }
    if (found) return *found;
    throw invalid_input(
        "no twist has " + wanted.points.str() +
        " points: j is not a root of the class polynomial for D = " + std::to_string(d));
}

ECMATH_API curve_description build_cm_curve(const cm_parameters& wanted,
                                            const split_class_polynomial& polynomial,
                                            const run_options& options) {
    const prime_field field = detail::checked_field(wanted);
    detail::require_discriminant(polynomial, wanted.discriminant);
    resolve(options.backend);
    try {
        return curve_from_j(wanted, cm_j_invariant(polynomial, field, options));
    } catch (const invalid_input& e) {  // all else has been checked
        throw invalid_input("this is not the class polynomial that it claims to be: " +
                            std::string{e.what()});
    }
}

ECMATH_API curve_description build_cm_curve(const cm_parameters& wanted,
                                            const run_options& options) {
    detail::checked_field(wanted);
    return build_cm_curve(wanted, compute_split_class_polynomial(wanted.discriminant, options),
                          options);
}

}  // namespace ecmath
