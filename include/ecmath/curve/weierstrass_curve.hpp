// The general Weierstrass curve, its group and its changes of variables, over any finite field.
// Variable time.
#pragma once

#include <ecmath/curve/concepts.hpp>
#include <ecmath/curve/detail/jacobian_law.hpp>
#include <ecmath/field/algorithms.hpp>
#include <optional>
#include <ostream>
#include <string>
#include <utility>

namespace ecmath {

/// Tate's quantities b2, b4, b6, b8, c4, c6 and the `discriminant` of an equation. They satisfy (2y
/// + a1 x + a3)^2 = 4x^3 + b2 x^2 + 2 b4 x + b6, and j = c4^3/discriminant.
template <class Element>
struct weierstrass_invariants {
    Element b2, b4, b6, b8, c4, c6, discriminant;
};

/// Tate's quantities of an equation, which may be singular, or of a curve.
template <finite_field Field>
weierstrass_invariants<element_t<Field>> invariants(
    const Field& field, const weierstrass_coefficients<element_t<Field>>& coefficients) {
    const auto n = [&](int value) { return field.from_int(value); };
    const auto& [a1, a2, a3, a4, a6] = coefficients;
    const auto b2 = square(a1) + n(4) * a2;
    const auto b4 = a1 * a3 + a4 + a4;
    const auto b6 = square(a3) + n(4) * a6;
    const auto b8 = b2 * a6 - a1 * a3 * a4 + a2 * square(a3) - square(a4);
    return {b2,
            b4,
            b6,
            b8,
            square(b2) - n(24) * b4,
            b2 * (n(36) * b4 - square(b2)) - n(216) * b6,
            b2 * (n(9) * b4 * b6 - b2 * b8) - n(8) * square(b4) * b4 - n(27) * square(b6)};
}

template <elliptic_curve Curve>
weierstrass_invariants<typename Curve::element> invariants(const Curve& curve) {
    return invariants(curve.field(), curve.coefficients());
}

namespace detail {

/// Between a point over any_field and the same over its tuned field.
template <class Tuned, class Any>
affine_point<Tuned> tuned_point(const affine_point<Any>& p) {
    if (p.infinity) return {};
    return {p.x.template as<Tuned>(), p.y.template as<Tuned>()};
}
template <class Tuned, class Any>
weierstrass_coefficients<Tuned> tuned_coefficients(const weierstrass_coefficients<Any>& a) {
    const auto own = [](const Any& c) { return c.template as<Tuned>(); };
    return {own(a.a1), own(a.a2), own(a.a3), own(a.a4), own(a.a6)};
}
template <class Any, class Tuned>
affine_point<Any> untuned_point(const affine_point<Tuned>& p) {
    if (p.infinity) return {};
    return {Any(p.x), Any(p.y)};
}

/// A struct, so that the compiled core can hold the one copy for each of the library's fields.
template <finite_field Field>
struct public_multiple {
    using point = affine_point<element_t<Field>>;
    static point of(const Field& field, const weierstrass_coefficients<element_t<Field>>& a,
                    const integer& k, const point& p);
};

template <finite_field Field>
auto public_multiple<Field>::of(const Field& field,
                                const weierstrass_coefficients<element_t<Field>>& a,
                                const integer& k, const point& p) -> point {
    if constexpr (requires { typename Field::tuned_field; }) {
        return field.visit([&]<class Tuned>(const Tuned& tuned) {
            using element = element_t<Tuned>;
            return untuned_point<element_t<Field>>(public_multiple<Tuned>::of(
                tuned, tuned_coefficients<element>(a), k, tuned_point<element>(p)));
        });
    } else {
        const jacobian_law<Field> law(field, a);
        return law.to_affine(law.multiply(k, p));
    }
}

}  // namespace detail

/// The elliptic curve y^2 + a1 xy + a3 y = x^3 + a2 x^2 + a4 x + a6, in any characteristic. It
/// keeps a copy of its field. The operations take points of the curve: test foreign ones with
/// contains().
template <finite_field Field>
class weierstrass_curve {
public:
    /// The type of the field.
    using field_type = Field;
    /// The type of the field's elements.
    using element = element_t<Field>;
    /// The type of a point.
    using point = affine_point<element>;

    /// The curve with these coefficients. Throws invalid_input if the curve is singular.
    weierstrass_curve(Field field, const weierstrass_coefficients<element>& a)
        : weierstrass_curve(unchecked{}, std::move(field), a) {
        if (is_zero(discriminant())) {
            throw invalid_input("the curve is singular: its discriminant is 0");
        }
    }

    /// The curve y^2 = x^3 + ax + b, or y^2 + xy = x^3 + ax^2 + b in characteristic 2.
    weierstrass_curve(const Field& field, const element& a, const element& b)
        : weierstrass_curve(field, short_form(field, a, b)) {}

    /// The equation of any other type of curve.
    template <class Curve>
        requires(!std::derived_from<Curve, weierstrass_curve>) && elliptic_curve<Curve>
    explicit weierstrass_curve(const Curve& curve)
        : weierstrass_curve(unchecked{}, curve.field(), curve.coefficients()) {}

    /// The field.
    [[nodiscard]] const Field& field() const { return field_; }
    /// The coefficients a1, a2, a3, a4 and a6 of the general equation.
    [[nodiscard]] const weierstrass_coefficients<element>& coefficients() const { return a_; }

    /// Whether the equation is y^2 = x^3 + a4 x + a6.
    [[nodiscard]] bool is_short() const {
        return is_zero(a_.a1) && is_zero(a_.a2) && is_zero(a_.a3);
    }

    /// The discriminant of the equation, which is not 0.
    [[nodiscard]] element discriminant() const {
        if (!is_short()) return invariants(field_, a_).discriminant;
        return field_.from_int(-64) * square(a_.a4) * a_.a4 - field_.from_int(432) * square(a_.a6);
    }
    /// The j-invariant.
    [[nodiscard]] element j_invariant() const {
        const element c4 = is_short() ? field_.from_int(-48) * a_.a4 : invariants(field_, a_).c4;
        return square(c4) * c4 * inverse_vartime(field_, discriminant());
    }

    /// The curve whose order and this one's add up to 2q + 2: the twist by non_residue(field), or
    /// in characteristic 2 by an element of trace 1. If j is 0 or 1728 and the trace is 0, it may
    /// be isomorphic to this one; all_twists lists those that are not.
    [[nodiscard]] weierstrass_curve quadratic_twist() const {
        auto [a1, a2, a3, a4, a6] = a_;
        if (has_characteristic_two(field_)) {
            const element d = detail::element_of_trace_one(field_);
            return {unchecked{}, field_, {a1, a2 + d * square(a1), a3, a4, a6 + d * square(a3)}};
        }
        if (!is_zero(a1) || !is_zero(a3)) {  // complete the square
            const element half = inverse_vartime(field_, field_.from_int(2));
            a2 += square(a1 * half);
            a4 += a1 * a3 * half;
            a6 += square(a3 * half);
        }
        const element c = non_residue(field_);
        const element zero = field_.zero();
        return {unchecked{}, field_, {zero, a2 * c, zero, a4 * square(c), a6 * square(c) * c}};
    }

    /// The value of x^3 + a2 x^2 + a4 x + a6.
    [[nodiscard]] element right_side(const element& x) const {
        return ((x + a_.a2) * x + a_.a4) * x + a_.a6;
    }
    /// Whether p satisfies the equation, or is the point at infinity.
    [[nodiscard]] bool contains(const point& p) const {
        return p.infinity || p.y * (p.y + linear_terms(p.x)) == right_side(p.x);
    }
    /// Throws invalid_input unless the curve contains p.
    void require(const point& p) const {
        if (contains(p)) return;
        throw detail::point_off_curve(field(),
                                      {integer(to_integer(p.x)), integer(to_integer(p.y))});
    }

    /// A point with this x, if there is one, or its negative if `other`. On a short curve over F_p,
    /// `other` is the parity of y, as in SEC 1's compressed form.
    [[nodiscard]] std::optional<point> lift_x(const element& x, bool other = false) const {
        const auto roots = quadratic_roots(field_, linear_terms(x), -right_side(x));
        if (roots.empty()) return std::nullopt;
        return point{x, other ? roots.back() : roots.front()};
    }
    /// Whether x is the abscissa of a point. If not, it belongs to the twist.
    [[nodiscard]] bool has_abscissa(const element& x) const {
        if (is_short()) return is_square_vartime(field_, right_side(x));
        return lift_x(x).has_value();
    }

    /// A random finite point, unless there is none, which happens only if q <= 4. Points of order 2
    /// are twice as likely as others.
    template <word_generator Random>
    [[nodiscard]] point random_point(Random& random) const {
        for (int tries = 0; tries < 256 || field_size(field_) > 4; ++tries) {
            if (const auto p = lift_x(field_.random(random))) {
                return random() % 2 == 0 ? *p : negate(*p);
            }
        }
        return {};
    }

    /// -P.
    [[nodiscard]] point negate(const point& p) const {
        return p.infinity ? p : point{p.x, -p.y - linear_terms(p.x)};
    }
    /// P + Q.
    [[nodiscard]] point add(const point& p, const point& q) const {
        if (p.infinity || q.infinity) return p.infinity ? q : p;
        const auto slope = line_slope(p, q);
        if (!slope) return {};
        const element x = *slope * (*slope + a_.a1) - a_.a2 - p.x - q.x;
        return {x, *slope * (p.x - x) - p.y - linear_terms(x)};
    }
    /// 2P.
    [[nodiscard]] point twice(const point& p) const { return add(p, p); }

    /// The slope of the chord or tangent through two finite points; nothing if it is vertical.
    [[nodiscard]] std::optional<element> line_slope(const point& p, const point& q) const {
        if (p.x != q.x) return (q.y - p.y) * inverse_vartime(field_, q.x - p.x);
        const element run = p.y + q.y + linear_terms(p.x);
        if (is_zero(run)) return std::nullopt;
        const element rise = (p.x + p.x + p.x + a_.a2 + a_.a2) * p.x + a_.a4 - a_.a1 * p.y;
        return rise * inverse_vartime(field_, run);
    }

    /// kP for a public k of any sign and size, with one inversion.
    [[nodiscard]] point multiply_vartime(const integer& k, const point& p) const {
        return detail::public_multiple<Field>::of(field_, a_, k, p);
    }

    /// Whether kP = O for the points with abscissa x, be they on this curve or on its twist.
    [[nodiscard]] bool kills_vartime(const integer& k, const element& x) const {
        if (const auto p = lift_x(x)) return multiply_vartime(k, *p).infinity;
        const weierstrass_curve twist = quadratic_twist();
        const element image = has_characteristic_two(field_) ? x : x * non_residue(field_);
        return twist.multiply_vartime(k, twist.lift_x(image).value()).infinity;
    }

    /// Two curves are equal if their fields and their coefficients are.
    friend bool operator==(const weierstrass_curve& e, const weierstrass_curve& f) {
        if constexpr (std::equality_comparable<Field>) {
            if (e.field_ != f.field_) return false;
        }
        return e.a_ == f.a_;
    }

    /// Writes [a1, a2, a3, a4, a6], each as its integer.
    friend std::ostream& operator<<(std::ostream& out, const weierstrass_curve& curve) {
        const auto& [a1, a2, a3, a4, a6] = curve.a_;
        return out << '[' << to_integer(a1) << ", " << to_integer(a2) << ", " << to_integer(a3)
                   << ", " << to_integer(a4) << ", " << to_integer(a6) << ']';
    }

protected:
    struct unchecked {};

    /// Adding the field's zero ties each coefficient to this copy of the field.
    weierstrass_curve(unchecked, Field field, const weierstrass_coefficients<element>& a)
        : field_(std::move(field)) {
        const element zero = field_.zero();
        a_ = {zero + a.a1, zero + a.a2, zero + a.a3, zero + a.a4, zero + a.a6};
    }

    static weierstrass_coefficients<element> short_form(const Field& field, const element& a,
                                                        const element& b) {
        const element zero = field.zero();
        if (has_characteristic_two(field)) return {field.one(), a, zero, zero, b};
        return {zero, zero, zero, a, b};
    }

private:
    [[nodiscard]] element linear_terms(const element& x) const {
        return is_zero(a_.a1) ? a_.a3 : a_.a1 * x + a_.a3;
    }

    Field field_;
    weierstrass_coefficients<element> a_;
};

template <elliptic_curve Curve>
weierstrass_curve(const Curve&) -> weierstrass_curve<typename Curve::field_type>;

/// `multiply` takes constant time wherever it compiles, and this curve has no ladder. For a public
/// scalar, call multiply_vartime.
template <finite_field Field>
void multiply(const weierstrass_curve<Field>&, const integer&,
              const affine_point<element_t<Field>>&) = delete;

/// The change of variables x = u^2 X + r, y = u^3 Y + s u^2 X + t. It takes (x, y) to (X, Y).
template <class Element>
struct isomorphism {
    Element u, r, s, t;

    /// The image (X, Y) of a point (x, y).
    affine_point<Element> operator()(const affine_point<Element>& p) const {
        if (p.infinity) return p;
        const Element v = square(u) == u ? u : inverse(u);
        return {(p.x - r) * square(v), (p.y - s * (p.x - r) - t) * square(v) * v};
    }
    /// The point (x, y) whose image is p.
    [[nodiscard]] affine_point<Element> preimage(const affine_point<Element>& p) const {
        if (p.infinity) return p;
        const Element x = square(u) * p.x;
        return {x + r, square(u) * u * p.y + s * x + t};
    }
};

/// The equation that the map's X and Y satisfy.
template <field_element Element>
weierstrass_coefficients<Element> change_variables(const weierstrass_coefficients<Element>& a,
                                                   const isomorphism<Element>& map) {
    const auto& [u, r, s, t] = map;
    const Element v = square(u) == u ? u : inverse(u), v2 = square(v), v3 = v2 * v;
    const Element line = a.a1 * r + a.a3 + t;
    const Element a2 = a.a2 + r + r + r;
    return {(a.a1 + s + s) * v, (a2 - s * (a.a1 + s)) * v2, (line + t) * v3,
            (a.a4 + r * (a.a2 + a2) - s * (line + t) - a.a1 * t) * square(v2),
            (((r + a.a2) * r + a.a4) * r + a.a6 - t * line) * square(v3)};
}

/// The map to y^2 = x^3 + ax + b, or to y^2 + xy = x^3 + ax^2 + b in characteristic 2. There is
/// none for a supersingular curve in characteristic 2, or an ordinary one in characteristic 3.
template <finite_field Field>
std::optional<isomorphism<element_t<Field>>> find_short_form(
    const Field& field, const weierstrass_coefficients<element_t<Field>>& a) {
    using map = isomorphism<element_t<Field>>;
    if (has_characteristic_two(field)) {
        if (is_zero(a.a1)) return std::nullopt;
        const auto v = inverse_vartime(field, a.a1);
        return map{a.a1, a.a3 * v, field.zero(), (square(a.a3 * v) + a.a4) * v};
    }
    const auto minus_half = inverse_vartime(field, field.from_int(-2));
    const auto s = a.a1 * minus_half;
    auto r = a.a2 + square(s);
    if (!is_zero(r)) {
        if (is_zero(field.from_int(3))) return std::nullopt;
        r *= inverse_vartime(field, field.from_int(-3));
    }
    return map{field.one(), r, s, (a.a1 * r + a.a3) * minus_half};
}

namespace detail {

/// Why find_short_form found nothing.
inline const char* no_short_form(bool characteristic_two) {
    return characteristic_two
               ? "the curve is supersingular, so it has no form y^2 + xy = x^3 + ax^2 + b"
               : "the curve is ordinary and the characteristic is 3, so it has no form "
                 "y^2 = x^3 + ax + b";
}

}  // namespace detail
}  // namespace ecmath
