// The group of a description over either kind of field, in the description's own coordinates.
// Variable time.
#pragma once

#include <ecmath/core/backend.hpp>
#include <ecmath/core/integer.hpp>
#include <ecmath/curve/binary_model.hpp>
#include <ecmath/curve/description.hpp>
#include <ecmath/curve/notation.hpp>
#include <ecmath/curve/prime_model.hpp>

#include <optional>
#include <random>
#include <vector>

namespace ecmath {

class described_curve {
public:
    /// Throws invalid_input if there is no such field, or the curve is singular.
    explicit described_curve(const curve_description& curve, backend choice = backend::automatic) {
        if (detail::is_binary(curve.field)) {
            binary_.emplace(curve, choice);
        } else {
            prime_.emplace(curve);
        }
    }

    /// One of these two is null.
    [[nodiscard]] const prime_model* prime() const { return prime_ ? &*prime_ : nullptr; }
    [[nodiscard]] const binary_model* binary() const { return binary_ ? &*binary_ : nullptr; }

    /// False for a supersingular binary curve, on which only contains() works.
    [[nodiscard]] bool has_group_law() const { return prime_ || !binary_->is_supersingular(); }

    /// For coordinates that are elements of the field.
    [[nodiscard]] bool contains(const point_description& p) const {
        return prime_ ? prime_->to_model(p).has_value() : binary_->contains(p);
    }

    /// Whether kP = O.
    [[nodiscard]] bool kills_vartime(const integer& k, const point_description& p) const {
        if (prime_) return prime_->curve().multiply_vartime(k, on_prime_model(p)).infinity;
        return binary_->curve().multiply_vartime(k, binary_->to_model(p)).infinity;
    }

    /// kP for a random P; nothing if that is neutral or has no coordinates.
    [[nodiscard]] std::optional<point_description> random_multiple(const integer& k,
                                                                   std::mt19937_64& random) const {
        const auto draw = [&](const auto& model) {
            const auto p = model.curve().multiply_vartime(k, model.curve().random_point(random));
            return p.infinity ? std::nullopt : model.from_model(p);
        };
        return prime_ ? draw(*prime_) : draw(*binary_);
    }

    /// a and b of the isomorphic curve in the form `weierstrass`.
    [[nodiscard]] std::vector<integer> short_coefficients() const {
        return (prime_ ? describe(prime_->curve()) : describe(binary_->curve())).coefficients;
    }

    /// The image of a point on that curve.
    [[nodiscard]] point_description short_point(const point_description& p) const {
        return prime_ ? describe(on_prime_model(p)) : describe(binary_->to_model(p));
    }

private:
    [[nodiscard]] prime_point on_prime_model(const point_description& p) const {
        if (const auto image = prime_->to_model(p)) return *image;
        throw invalid_input("the point (" + to_hex(p.x) + ", " + to_hex(p.y) +
                            ") is not on the curve");
    }

    std::optional<prime_model> prime_;
    std::optional<binary_model> binary_;
};

/// The isomorphic curve y^2 = x^3 + ax + b, or y^2 + xy = x^3 + ax^2 + b, with the image of the
/// generator. The object identifier and the aliases, which stand for an equation, are dropped.
inline curve_description to_weierstrass(curve_description curve) {
    if (curve.form == curve_form::weierstrass) return curve;
    detail::require_elements(curve);
    const described_curve group(curve);
    curve.form = curve_form::weierstrass;
    curve.coefficients = group.short_coefficients();
    if (curve.generator) curve.generator = group.short_point(*curve.generator);
    curve.oid.clear();
    curve.aliases.clear();
    return curve;
}

}  // namespace ecmath
