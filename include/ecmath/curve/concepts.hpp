// What the generic algorithms ask of an elliptic curve. weierstrass_curve, prime_curve and
// binary_curve model it.
#pragma once

#include <ecmath/curve/description.hpp>
#include <ecmath/curve/notation.hpp>
#include <ecmath/field/concepts.hpp>

#include <concepts>
#include <optional>
#include <ostream>
#include <random>
#include <utility>

namespace ecmath {

/// A point (x, y) of a curve. The default is the point at infinity, whose coordinates mean nothing.
template <class Element>
struct affine_point {
    Element x;
    Element y;
    bool infinity = true;  ///< Whether it is the point at infinity.

    affine_point() = default;
    /// The finite point with these coordinates.
    affine_point(const Element& abscissa, const Element& ordinate)
        : x(abscissa), y(ordinate), infinity(false) {}

    /// All points at infinity are equal, whatever their coordinates.
    friend bool operator==(const affine_point& p, const affine_point& q) {
        return p.infinity || q.infinity ? p.infinity == q.infinity : p.x == q.x && p.y == q.y;
    }

    /// Writes (x, y), or "infinity".
    friend std::ostream& operator<<(std::ostream& out, const affine_point& p) {
        if (p.infinity) return out << "infinity";
        if constexpr (requires { out << p.x; }) {
            return out << '(' << p.x << ", " << p.y << ')';
        } else {
            return out << '(' << to_integer(p.x) << ", " << to_integer(p.y) << ')';
        }
    }
};

/// Writes (x, y).
template <class Traits>
std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out,
                                             const point_description& p) {
    return out << '(' << p.x << ", " << p.y << ')';
}

/// The coordinates of a finite point. Throws invalid_input for the point at infinity.
template <class Element>
point_description describe(const affine_point<Element>& p) {
    if (p.infinity) throw invalid_input("the point at infinity has no coordinates");
    return {to_integer(p.x), to_integer(p.y)};
}

namespace detail {

/// The coordinates are shown as they are typed, which over F_p^k is as polynomials.
template <class Field>
invalid_input point_off_curve(const Field& field, const point_description& p) {
    const auto shown = [&](const integer& a) {
        if constexpr (requires { field_description(describe(field)); }) {
            if (a >= 0 && a < field_size(field)) return format_element(describe(field), a);
        }
        return to_hex(a);
    };
    return invalid_input{"the point (" + shown(p.x) + ", " + shown(p.y) + ") is not on the curve"};
}

}  // namespace detail

/// The equation y^2 + a1 xy + a3 y = x^3 + a2 x^2 + a4 x + a6.
template <class Element>
struct weierstrass_coefficients {
    Element a1, a2, a3, a4, a6;
    friend bool operator==(const weierstrass_coefficients&,
                           const weierstrass_coefficients&) = default;
};

/// A curve in Weierstrass form that keeps a copy of its field. A point is made from (x, y), and a
/// default-constructed one is the point at infinity.
template <class C>
concept elliptic_curve =
    finite_field<typename C::field_type> && std::regular<typename C::point> &&
    std::same_as<typename C::element, typename C::field_type::element> &&
    requires(const C& curve, const typename C::point& p, const typename C::element& x,
             const integer& k, std::mt19937_64& generator) {
        { typename C::point(p.x, p.y).infinity } -> std::convertible_to<bool>;
        { curve.field() } -> std::same_as<const typename C::field_type&>;
        {
            curve.coefficients()
        } -> std::convertible_to<weierstrass_coefficients<typename C::element>>;
        { curve.discriminant() } -> std::convertible_to<typename C::element>;
        { curve.j_invariant() } -> std::same_as<typename C::element>;
        { curve.quadratic_twist() } -> std::same_as<C>;
        { curve.contains(p) } -> std::same_as<bool>;
        { curve.lift_x(x) } -> std::same_as<std::optional<typename C::point>>;
        { curve.random_point(generator) } -> std::same_as<typename C::point>;
        { curve.negate(p) } -> std::same_as<typename C::point>;
        { curve.add(p, p) } -> std::same_as<typename C::point>;
        { curve.twice(p) } -> std::same_as<typename C::point>;
        { curve.multiply_vartime(k, p) } -> std::same_as<typename C::point>;
    };

/// kP for a public k, on any curve. Throws invalid_input if p is not on the curve.
template <elliptic_curve Curve>
typename Curve::point multiply_vartime(const Curve& curve, const integer& k,
                                       const typename Curve::point& p) {
    if (!curve.contains(p)) throw detail::point_off_curve(curve.field(), describe(p));
    return curve.multiply_vartime(k, p);
}

}  // namespace ecmath
