// The group of a description over any kind of field, with points as integers in the description's
// own coordinates. Variable time, but for `multiply`.
#pragma once

#include <ecmath/core/backend.hpp>
#include <ecmath/core/integer.hpp>
#include <ecmath/curve/curve_model.hpp>

#include <memory>
#include <optional>
#include <random>
#include <vector>

namespace ecmath {

namespace detail {
struct described_group;
}

/// The group of a description, whose points have integers as coordinates. It is a handle: copies
/// are cheap, and threads may share one. The calls that take points throw invalid_input for one
/// that is not on the curve.
class described_curve {
public:
    /// A point, where std::nullopt is the point at infinity. The neutral element of an Edwards
    /// curve is finite, so a result gives its coordinates.
    using point = std::optional<point_description>;

    /// Validates the field and the equation. Throws invalid_input if there is no such field, or the
    /// curve is singular.
    ECMATH_API explicit described_curve(const curve_description& curve,
                                        backend choice = backend::automatic);

    /// The same from a model that is at hand, whose field is shared and not set up again.
    ECMATH_API explicit described_curve(const curve_model<any_field>& model);

    /// The same curve with elements in place of integers.
    [[nodiscard]] ECMATH_API const curve_model<any_field>& model() const;

    /// The short form over F_p, which has a constant-time ladder. It is null over F_3 and over any
    /// field that is not prime.
    [[nodiscard]] ECMATH_API const prime_curve* prime() const;
    /// The short form over F_2^n, which has a constant-time ladder. It is null in odd
    /// characteristic, and for a supersingular curve.
    [[nodiscard]] ECMATH_API const binary_curve<>* binary() const;

    /// Whether p satisfies the equation.
    [[nodiscard]] ECMATH_API bool contains(const point_description& p) const;

    /// -P. This call and the next three throw invalid_input if the result is one of the points at
    /// infinity of an incomplete Edwards curve, which have no coordinates.
    [[nodiscard]] ECMATH_API point negate(const point& p) const;
    /// P + Q.
    [[nodiscard]] ECMATH_API point add(const point& p, const point& q) const;
    /// kP for a public k.
    [[nodiscard]] ECMATH_API point multiply_vartime(const integer& k, const point& p) const;
    /// kP for a secret k. Throws invalid_input if the curve has no ladder: see prime() and
    /// binary().
    [[nodiscard]] ECMATH_API point multiply_ladder(const integer& k, const point& p) const;

    /// kP for a public k and a point of model().curve(), which is not tested.
    [[nodiscard]] ECMATH_API affine_point<any_element> multiply_on_model(
        const integer& k, const affine_point<any_element>& p) const;

    /// Whether kP = O.
    [[nodiscard]] ECMATH_API bool kills_vartime(const integer& k, const point_description& p) const;

    /// kP for a random P; std::nullopt if that is neutral or has no coordinates.
    [[nodiscard]] ECMATH_API point random_multiple(const integer& k, std::mt19937_64& random) const;

    /// a and b of the isomorphic curve in the form `weierstrass`. Throws invalid_input if there is
    /// none: for a supersingular curve in characteristic 2, and an ordinary one in
    /// characteristic 3.
    [[nodiscard]] ECMATH_API std::vector<integer> short_coefficients() const;

    /// The image of a point on the curve of short_coefficients().
    [[nodiscard]] ECMATH_API point_description short_point(const point_description& p) const;
    /// The inverse of short_point().
    [[nodiscard]] ECMATH_API point from_short_point(const point_description& p) const;

    /// The point of the short form with this x and this bit, as in SEC 1, section 2.3.4: y mod 2
    /// over F_p, and the constant term of y/x over F_2^n. std::nullopt if no point has this x.
    [[nodiscard]] ECMATH_API point decompress(const integer& x, bool bit) const;

private:
    std::shared_ptr<const detail::described_group> group_;
};

/// kP by a constant-time ladder. Throws invalid_input if the curve has none.
inline described_curve::point multiply(const described_curve& curve, const integer& k,
                                       const described_curve::point& p) {
    return curve.multiply_ladder(k, p);
}

/// kP for a public k, on any curve.
inline described_curve::point multiply_vartime(const described_curve& curve, const integer& k,
                                               const described_curve::point& p) {
    return curve.multiply_vartime(k, p);
}

/// The isomorphic curve y^2 = x^3 + ax + b, or y^2 + xy = x^3 + ax^2 + b, with the image of the
/// generator. The object identifier and the aliases, which stand for an equation, are dropped.
ECMATH_API curve_description to_weierstrass(curve_description curve);

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/curve/detail/described_curve_impl.hpp>
#endif
