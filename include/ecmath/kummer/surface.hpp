// The Kummer surface of a genus-2 curve, in Gaudry's model. Its rational points are the images of
// the curve's Jacobian and of its twist's, with each element and its negative identified.
#pragma once

#include <ecmath/core/ct.hpp>
#include <ecmath/core/detail/message.hpp>
#include <ecmath/core/error.hpp>
#include <ecmath/field/ladder_field.hpp>
#include <ecmath/kummer/point.hpp>

namespace ecmath {

/// A Kummer surface in Gaudry's model. In squared coordinates, its equation is E xyzt = (x^2 + y^2
/// + z^2 + t^2 - F(xt + yz) - G(xz + yt) - H(xy + zt))^2.
template <ladder_field Field>
class kummer_surface {
public:
    /// The type of the field.
    using field_type = Field;
    /// The type of the field's elements.
    using element = typename Field::element;
    /// The type of a point.
    using point = kummer_point<element>;
    static constexpr bool squared = true;  ///< Whether points are in squared coordinates.

    /// The constants E, F, G and H of the equation.
    struct equation {
        element E, F, G, H;
    };

    /// The surface whose identity is (a : b : c : d), the squares of the theta constants. Throws
    /// invalid_input if that surface is degenerate.
    kummer_surface(const Field& field, const point& identity)
        : field_{field}, identity_{identity}, dual_{hadamard(identity)} {
        const auto& [a, b, c, d] = identity;
        const point minors{field.from_int(1), a * d - b * c, a * c - b * d, a * b - c * d};
        require_nonzero(identity, "one of its theta constants");
        require_nonzero(dual_, "one of its dual theta constants");
        require_nonzero(minors, "one of ad - bc, ac - bd and ab - cd");

        const point cofactors = reciprocal(minors);
        const element scale = inverse_or_zero(cofactors.x);
        const point sums = hadamard(square(identity));
        e_ = dual_.x * dual_.y * dual_.z * dual_.t * scale;
        equation_ = {a * b * c * d * square(e_ + e_), sums.t * cofactors.y * scale,
                     sums.z * cofactors.z * scale, sums.y * cofactors.t * scale};
        inverse_identity_ = reciprocal(identity);
        inverse_dual_ = reciprocal(dual_);
    }

    /// The field.
    [[nodiscard]] const Field& field() const { return field_; }
    /// The image of the Jacobian's neutral element.
    [[nodiscard]] const point& identity() const { return identity_; }
    /// (A : B : C : D), the Hadamard transform of the identity.
    [[nodiscard]] const point& dual() const { return dual_; }
    /// The constants of the equation.
    [[nodiscard]] const equation& coefficients() const { return equation_; }

    /// Whether a public point is on the surface.
    [[nodiscard]] bool contains(const point& p) const {
        const element xy = p.x * p.y;
        const element zt = p.z * p.t;
        return !is_origin(p) &&
               detail::vanishes(equation_.E * xy * zt - square(quadric(p, xy + zt)));
    }

    /// 2P, for any point of the surface.
    [[nodiscard]] point twice(const point& p) const {
        return square(hadamard(square(hadamard(p)) * inverse_dual_)) * inverse_identity_;
    }

    /// Whether a public point of the surface has order 1 or 2.
    [[nodiscard]] bool is_node(const point& p) const {
        const point r = twice(p);
        return detail::vanishes(r.x * identity_.y - r.y * identity_.x) &&
               same_point(r, identity_).reveal();
    }

private:
    template <ladder_field>
    friend class original_kummer_surface;

    static bool is_origin(const point& p) {
        return (zero_mask(p.x) & zero_mask(p.y) & zero_mask(p.z) & zero_mask(p.t)).reveal();
    }

    [[nodiscard]] element quadric(const point& p, const element& xy_plus_zt) const {
        const auto& [x, y, z, t] = p;
        return square(x) + square(y) + square(z) + square(t) - equation_.F * (x * t + y * z) -
               equation_.G * (x * z + y * t) - equation_.H * xy_plus_zt;
    }

    static void require_nonzero(const point& p, const char* what) {
        if (has_zero_coordinate(p).reveal()) {
            throw detail::with_message<invalid_input>(
                "the Kummer surface is degenerate: %s is zero", what);
        }
    }

    Field field_;
    point identity_;
    point dual_;
    point inverse_identity_;
    point inverse_dual_;
    element e_;  ///< ABCD/((ad - bc)(ac - bd)(ab - cd))
    equation equation_;
};

/// A Kummer surface in Gaudry's original coordinates. Squaring each coordinate maps it to
/// `squares()`.
template <ladder_field Field>
class original_kummer_surface {
public:
    /// The type of the field.
    using field_type = Field;
    /// The type of the field's elements.
    using element = typename Field::element;
    /// The type of a point.
    using point = kummer_point<element>;
    static constexpr bool squared = false;  ///< Whether points are in squared coordinates.

    /// The surface whose identity is the theta constants themselves.
    original_kummer_surface(const Field& field, const point& identity)
        : squares_{field, square(identity)}, identity_{identity} {}

    /// The field.
    [[nodiscard]] const Field& field() const { return squares_.field(); }
    /// The image of the Jacobian's neutral element.
    [[nodiscard]] const point& identity() const { return identity_; }
    /// The dual constants of squares().
    [[nodiscard]] const point& dual() const { return squares_.dual(); }
    /// The same surface in squared coordinates.
    [[nodiscard]] const kummer_surface<Field>& squares() const { return squares_; }

    /// Whether a public point is on the surface.
    [[nodiscard]] bool contains(const point& p) const {
        const point s = square(p);
        const point products = p * identity_;
        const element term = squares_.e_ * products.x * products.y * products.z * products.t;
        return !squares_.is_origin(p) &&
               detail::vanishes(squares_.quadric(s, s.x * s.y + s.z * s.t) + term + term);
    }

private:
    kummer_surface<Field> squares_;
    point identity_;
};

}  // namespace ecmath
