// Between a Kummer surface and its curve y^2 = x(x - 1)(x - lambda)(x - mu)(x - nu). Public data,
// variable time. The field's elements need sqrt_vartime.
#pragma once

#include <ecmath/core/error.hpp>
#include <ecmath/field/ladder_field.hpp>
#include <ecmath/kummer/point.hpp>
#include <ecmath/kummer/surface.hpp>

#include <array>
#include <cstddef>
#include <optional>

namespace ecmath {

/// The `lambda`, mu and nu of the curve y^2 = x(x - 1)(x - lambda)(x - mu)(x - nu).
template <ladder_element E>
struct rosenhain_invariants {
    E lambda, mu, nu;
};

template <ladder_element E>
rosenhain_invariants(E, E, E) -> rosenhain_invariants<E>;

namespace detail {

/// The finite branch points of a curve of degree five.
template <class E>
using branch_points = std::array<E, 5>;

template <class Field, class E>
branch_points<E> branch_points_of(const Field& field, const rosenhain_invariants<E>& r) {
    return {field.from_int(0), field.from_int(1), r.lambda, r.mu, r.nu};
}

template <class E>
void require_distinct(const branch_points<E>& e) {
    for (std::size_t i = 0; i < e.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            if (vanishes(e[i] - e[j]))
                throw invalid_input("the curve is singular: two branch points are equal");
        }
    }
}

/// (b/d)^2 and (c/d)^2, for the identity (a : b : c : d).
template <class Field, class E>
std::array<E, 2> theta_squares(const Field& field, const rosenhain_invariants<E>& r) {
    const auto& [l, m, n] = r;
    const E one = field.from_int(1);
    return {m * (m - one) * (l - n) * inverse_or_zero(n * (n - one) * (l - m)),
            l * m * inverse_or_zero(n)};
}

}  // namespace detail

/// The invariants of a curve with this surface, if CD/(AB) has a square root s. The other root
/// gives the same curve, or its twist, with the branch points in another order.
template <ladder_field Field>
std::optional<rosenhain_invariants<typename Field::element>> to_rosenhain(
    const kummer_surface<Field>& surface) {
    const auto& [a, b, c, d] = surface.identity();
    const auto& dual = surface.dual();
    const auto s = sqrt_vartime(dual.z * dual.t * inverse_or_zero(dual.x * dual.y));
    if (!s) return std::nullopt;
    const auto one = surface.field().from_int(1);
    const auto k = (one + *s) * inverse_or_zero(one - *s);  // s^2 = 1 would need ab = cd
    return rosenhain_invariants{a * c * inverse_or_zero(b * d), c * k * inverse_or_zero(d),
                                a * k * inverse_or_zero(b)};
}

/// The surface of this curve, if its theta constants lie in the field and no dual constant is zero.
/// Otherwise jacobian_map::find tries the other orders of the branch points.
template <ladder_field Field>
std::optional<kummer_surface<Field>> from_rosenhain(
    const Field& field, const rosenhain_invariants<typename Field::element>& r) {
    detail::require_distinct(detail::branch_points_of(field, r));
    const auto squares = detail::theta_squares(field, r);
    const auto b = sqrt_vartime(squares[0]);
    const auto c = sqrt_vartime(squares[1]);
    if (!b || !c) return std::nullopt;
    const kummer_point identity{*b * *c * r.nu * inverse_or_zero(r.mu), *b, *c, field.from_int(1)};
    if (has_zero_coordinate(hadamard(identity)).reveal()) return std::nullopt;
    return kummer_surface{field, identity};
}

}  // namespace ecmath
