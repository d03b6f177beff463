// Points of projective 3-space, and the operations on them that Gaudry's formulas are written in.
// Products and squares act on each coordinate.
#pragma once

#include <ecmath/core/config.hpp>
#include <ecmath/core/ct.hpp>
#include <ecmath/field/ladder_field.hpp>

#include <iosfwd>

namespace ecmath {

/// The projective point (x : y : z : t). Inside a formula each coordinate has its own type, as
/// limbs carry their bounds.
template <class X, class Y = X, class Z = X, class T = X>
struct kummer_point {
    X x;
    Y y;
    Z z;
    T t;

    /// Coordinate i, from 0 for x to 3 for t.
    [[nodiscard]] constexpr const X& operator[](int i) const {
        return i == 0 ? x : i == 1 ? y : i == 2 ? z : t;
    }

    /// Converts each coordinate.
    template <class E>
    ECMATH_INLINE operator kummer_point<E>() const {
        return {x, y, z, t};
    }
};

template <class X, class Y, class Z, class T>
kummer_point(X, Y, Z, T) -> kummer_point<X, Y, Z, T>;

/// The Hadamard transform (x + y + z + t, x + y - z - t, x - y + z - t, x - y - z + t), in 8
/// additions. Taken twice, it multiplies by 4.
template <class... A>
ECMATH_INLINE auto hadamard(const kummer_point<A...>& p) {
    const auto u = p.x + p.y;
    const auto v = p.x - p.y;
    const auto w = p.z + p.t;
    const auto s = p.z - p.t;
    return kummer_point{u + w, u - w, v + s, v - s};
}

/// Multiplies each coordinate of p by that of q.
template <class... A, class... B>
ECMATH_INLINE auto operator*(const kummer_point<A...>& p, const kummer_point<B...>& q) {
    return kummer_point{p.x * q.x, p.y * q.y, p.z * q.z, p.t * q.t};
}

/// Squares each coordinate.
template <class... A>
ECMATH_INLINE auto square(const kummer_point<A...>& p) {
    return kummer_point{square(p.x), square(p.y), square(p.z), square(p.t)};
}

/// Returns p if the condition holds and otherwise q, without a branch.
template <class Condition, class E>
ECMATH_INLINE kummer_point<E> select(const Condition& condition, const kummer_point<E>& p,
                                     const kummer_point<E>& q) {
    return {select(condition, p.x, q.x), select(condition, p.y, q.y), select(condition, p.z, q.z),
            select(condition, p.t, q.t)};
}

/// (1/x : 1/y : 1/z : 1/t) as (yzt : xzt : xyt : xyz), in 6M.
template <ladder_element E>
kummer_point<E> reciprocal(const kummer_point<E>& p) {
    const E xy = p.x * p.y;
    const E zt = p.z * p.t;
    return {p.y * zt, p.x * zt, xy * p.t, xy * p.z};
}

/// Whether some coordinate is 0, as a secret condition.
template <ladder_element E>
ct::mask has_zero_coordinate(const kummer_point<E>& p) {
    return zero_mask(p.x) | zero_mask(p.y) | zero_mask(p.z) | zero_mask(p.t);
}

/// Whether p and q are one projective point. (0 : 0 : 0 : 0) is none.
template <ladder_element E>
ct::mask same_point(const kummer_point<E>& p, const kummer_point<E>& q) {
    // Compare with the first coordinate in which p is not zero.
    E p_pivot = p.t;
    E q_pivot = q.t;
    for (int i = 2; i >= 0; --i) {
        const ct::mask skip = zero_mask(p[i]);
        p_pivot = select(skip, p_pivot, p[i]);
        q_pivot = select(skip, q_pivot, q[i]);
    }
    ct::mask same = ~zero_mask(p_pivot) & ~zero_mask(q_pivot);
    for (int i = 0; i < 4; ++i) same = same & zero_mask(p[i] * q_pivot - q[i] * p_pivot);
    return same;
}

/// Compares them as projective points. It reveals the answer; same_point does not.
template <ladder_element E>
bool operator==(const kummer_point<E>& p, const kummer_point<E>& q) {
    return same_point(p, q).reveal();
}

/// Writes (x : y : z : t), as it is held. Variable time.
template <class Char, class Traits, ladder_element E>
std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out,
                                             const kummer_point<E>& p) {
    return out << '(' << p.x << " : " << p.y << " : " << p.z << " : " << p.t << ')';
}

}  // namespace ecmath
