// The coordinate policies of the variable-time scalar multiplications on binary curves.
// Costs leave out products by a, which are skipped when it is 0 or 1.
#pragma once

#include <concepts>
#include <utility>

namespace ecmath {

/// A point (x, y, z) in the coordinates of a policy. Its abscissa is x/z.
template <class E>
struct binary_triple {
    E x;
    E y;
    E z;
};

/// What the formulas need of the curve y^2 + xy = x^3 + ax^2 + b: its a and b, and some short cuts.
template <class E>
struct binary_coefficients {
    E a;
    E b;
    E one;                   ///< The field's 1.
    bool a_is_zero = false;  ///< Whether a is 0.
    bool a_is_one = false;   ///< Whether a is 1.

    /// Returns u + av, with no product if a is 0 or 1.
    [[nodiscard]] E plus_a_times(const E& u, const E& v) const {
        if (a_is_zero) return u;
        return a_is_one ? u + v : u + a * v;
    }
};

/// Lopez and Dahab's binary_coordinates, in which y = Y/Z^2.
struct lopez_dahab_coordinates {
    /// The triple of the point (x, y).
    template <class E>
    static binary_triple<E> from_affine(const E& x, const E& y, const E& one) {
        return {x, y, one};
    }
    /// The triple of the point with this x and lambda = x + y/x.
    template <class E>
    static binary_triple<E> from_lambda(const E& x, const E& lambda, const E& one) {
        return {x, x * (x + lambda), one};
    }
    /// The y of a scaled point.
    template <class E>
    static E ordinate(const binary_triple<E>& p) {
        return p.y;
    }
    /// The Y of the negative of a scaled point.
    template <class E>
    static E negated_y(const binary_triple<E>& p) {
        return p.x + p.y;
    }
    /// The Y of the scaled point, given 1/Z.
    template <class E>
    static E scaled_y(const E& y, const E& inverse_z) {
        return y * square(inverse_z);
    }

    /// 2P, by Lopez and Dahab 1998. Cost: 4M + 5S.
    template <class E>
    static binary_triple<E> twice(const binary_coefficients<E>& c, const binary_triple<E>& p) {
        const E xx = square(p.x);
        const E zz = square(p.z);
        const E bz4 = c.b * square(zz);
        const E z = xx * zz;
        const E x = square(xx) + bz4;
        return {x, bz4 * z + x * c.plus_a_times(square(p.y) + bz4, z), z};
    }

    /// P + Q for a scaled Q, by Al-Daoud, Mahmod, Rushdan and Kilicman 2002. Cost: 8M + 5S.
    template <class E>
    static binary_triple<E> add(const binary_coefficients<E>& c, const binary_triple<E>& p,
                                const binary_triple<E>& q) {
        const E rise = p.y + q.y * square(p.z);
        const E run = p.x + q.x * p.z;
        const E scale = run * p.z;
        const E z = square(scale);
        const E x = square(rise) + scale * c.plus_a_times(rise + square(run), scale);
        return {x, (q.x * z + x) * (rise * scale + z) + (q.x + q.y) * square(z), z};
    }
};

namespace detail::gf2 {

/// The sum of (x, y) and the point with the other abscissa on the line of this slope through it.
template <class E>
std::pair<E, E> sum_along(const E& a, const E& x, const E& y, const E& slope, const E& other_x) {
    E sum_x = square(slope) + slope + x + other_x + a;
    E sum_y = slope * (x + sum_x) + sum_x + y;
    return {std::move(sum_x), std::move(sum_y)};
}

}  // namespace detail::gf2

/// The binary_coordinates with Z = 1 throughout, at the price of an inversion in each step.
struct affine_coordinates : lopez_dahab_coordinates {
    /// 2P. Cost: I + 2M + S.
    template <class E>
    static binary_triple<E> twice(const binary_coefficients<E>& c, const binary_triple<E>& p) {
        if (is_zero(p.x)) return {p.x, p.y, p.x};
        const E slope = p.x + p.y * inverse_vartime(p.x);
        const auto [x, y] = detail::gf2::sum_along(c.a, p.x, p.y, slope, p.x);
        return {x, y, c.one};
    }

    /// P + Q. Cost: I + 2M + S.
    template <class E>
    static binary_triple<E> add(const binary_coefficients<E>& c, const binary_triple<E>& p,
                                const binary_triple<E>& q) {
        const E run = p.x + q.x;
        if (is_zero(run)) return {p.x, p.y, run};
        const E slope = (p.y + q.y) * inverse_vartime(run);
        const auto [x, y] = detail::gf2::sum_along(c.a, p.x, p.y, slope, q.x);
        return {x, y, c.one};
    }
};

/// The binary_coordinates in which x + y/x = Y/Z, by Oliveira, Lopez, Aranha and
/// Rodriguez-Henriquez 2013. The point of order 2, where x = 0, has no such form: from_affine gives
/// it Z = 0.
struct lambda_coordinates {
    /// The triple of the point (x, y).
    template <class E>
    static binary_triple<E> from_affine(const E& x, const E& y, const E&) {
        const E xx = square(x);
        return {xx, xx + y, x};
    }
    /// The triple of the point with this x and lambda = x + y/x.
    template <class E>
    static binary_triple<E> from_lambda(const E& x, const E& lambda, const E& one) {
        return {x, lambda, one};
    }
    /// The y of a scaled point.
    template <class E>
    static E ordinate(const binary_triple<E>& p) {
        return p.x * (p.x + p.y);
    }
    /// The Y of the negative of a scaled point.
    template <class E>
    static E negated_y(const binary_triple<E>& p) {
        return p.y + p.z;
    }
    /// The Y of the scaled point, given 1/Z.
    template <class E>
    static E scaled_y(const E& y, const E& inverse_z) {
        return y * inverse_z;
    }

    /// 2P. Cost: 4M + 4S.
    template <class E>
    static binary_triple<E> twice(const binary_coefficients<E>& c, const binary_triple<E>& p) {
        const E zz = square(p.z);
        const E yz = p.y * p.z;
        const E t = c.plus_a_times(square(p.y) + yz, zz);
        const E x = square(t);
        const E z = t * zz;
        return {x, square(p.x * p.z) + x + t * yz + z, z};
    }

    /// P + Q. Cost: 8M + 2S.
    template <class E>
    static binary_triple<E> add(const binary_coefficients<E>&, const binary_triple<E>& p,
                                const binary_triple<E>& q) {
        const E other_x = q.x * p.z;
        const E a = p.y + q.y * p.z;
        const E b = square(p.x + other_x);
        const E ab = a * b;
        const E term = a * other_x;
        return {a * p.x * term, square(term + b) + ab * (p.y + p.z), ab * p.z};
    }
};

/// Formulas for a binary curve, on triples (X, Y, Z) with x = X/Z. A triple is scaled if Z is 0 or
/// 1. `twice` and `add`, whose second operand is scaled, take triples with Z != 0, and return Z = 0
/// where their formula does not apply. lopez_dahab_coordinates describes the other members.
template <class C, class E>
concept binary_coordinates =
    requires(const binary_coefficients<E>& c, const binary_triple<E>& p, const E& e) {
        { C::from_affine(e, e, e) } -> std::same_as<binary_triple<E>>;
        { C::from_lambda(e, e, e) } -> std::same_as<binary_triple<E>>;
        { C::ordinate(p) } -> std::same_as<E>;
        { C::negated_y(p) } -> std::same_as<E>;
        { C::scaled_y(e, e) } -> std::same_as<E>;
        { C::twice(c, p) } -> std::same_as<binary_triple<E>>;
        { C::add(c, p, p) } -> std::same_as<binary_triple<E>>;
    };

}  // namespace ecmath
