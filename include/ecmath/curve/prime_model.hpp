// From a description in any form over F_p, p > 3, to a short Weierstrass curve with the same group,
// and back.
#pragma once

#include <ecmath/curve/description.hpp>
#include <ecmath/curve/prime_curve.hpp>

#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace ecmath {

/// The short Weierstrass model of a described curve, and the isomorphism between the two. An
/// Edwards curve is taken with its points at infinity, which the model counts.
class prime_model {
public:
    /// Reads the field, the form and the coefficients, which may be any integers. Refuses a field
    /// that is not prime, and a singular curve.
    explicit prime_model(const curve_description& description)
        : form_{description.form}, curve_{build(description)} {}

    [[nodiscard]] const prime_curve& curve() const { return curve_; }

    /// The image of a point, whose coordinates are taken modulo p. Nothing if it does not satisfy
    /// the described equation.
    [[nodiscard]] std::optional<prime_point> to_model(const point_description& point) const {
        const prime_field& field = curve_.field();
        element x = to_element(field, point.x);
        element y = to_element(field, point.y);
        if (is_edwards()) {  // (x, y) -> ((1 + y)/(1 - y), (1 + y)/((1 - y) x))
            const element one = field.one();
            const element ex = x / edwards_c_;
            const element ey = y / edwards_c_;
            if (is_zero(ex) != (square(ey) == one)) return std::nullopt;
            if (ey == one) return prime_point{};
            x = (one + ey) / (one - ey);
            y = x * inverse_or_zero(ex);  // (0, -1) goes to (0, 0)
        }
        const prime_point image{(x + r_) / scale_, (y + s_ * x + t_) / scale_};
        return curve_.contains(image) ? std::optional{image} : std::nullopt;
    }

    /// The described curve's point. Nothing if it is at infinity there: the neutral element of an
    /// Edwards curve is finite, and its points at infinity have order 2 or 4.
    [[nodiscard]] std::optional<point_description> from_model(const prime_point& point) const {
        if (point.infinity) {
            if (!is_edwards()) return std::nullopt;
            return point_description{0, to_integer(edwards_c_)};
        }
        const element x = point.x * scale_ - r_;
        const element y = point.y * scale_ - s_ * x - t_;
        if (!is_edwards()) return point_description{to_integer(x), to_integer(y)};
        const element one = curve_.field().one();
        if (x == -one || (is_zero(y) && !is_zero(x))) return std::nullopt;
        return point_description{to_integer(edwards_c_ * x * inverse_or_zero(y)),
                                 to_integer(edwards_c_ * (x - one) / (x + one))};
    }

private:
    using element = prime_element;

    [[nodiscard]] bool is_edwards() const {
        return form_ == curve_form::edwards || form_ == curve_form::twisted_edwards;
    }

    prime_curve build(const curve_description& description) {
        const auto* prime = std::get_if<prime_field_description>(&description.field);
        if (prime == nullptr) throw invalid_input("the curve is not over a prime field");
        if (prime->p == 2 || prime->p == 3) {
            throw invalid_input("a curve over F_p needs p > 3, not " + prime->p.str());
        }
        const prime_field field = make_prime_field(prime->p);
        const std::size_t expected = form_ == curve_form::general_weierstrass ? 5 : 2;
        if (description.coefficients.size() != expected) {
            throw invalid_input("the curve's form needs " + std::to_string(expected) +
                                " coefficients, not " +
                                std::to_string(description.coefficients.size()));
        }
        std::vector<element> c;
        c.reserve(expected);
        for (const integer& value : description.coefficients) c.push_back(to_element(field, value));

        r_ = s_ = t_ = field.zero();
        scale_ = edwards_c_ = field.one();
        switch (form_) {
            case curve_form::weierstrass:
                return {field, c[0], c[1]};
            case curve_form::general_weierstrass:  // complete the square
                s_ = c[0] / field.from_int(2);
                t_ = c[2] / field.from_int(2);
                return from_cubic(field, c[1] + square(s_), c[3] + c[0] * t_, c[4] + square(t_));
            case curve_form::montgomery:
                return from_montgomery(field, c[0], c[1]);
            case curve_form::twisted_edwards:
                return from_twisted_edwards(field, c[0], c[1]);
            case curve_form::edwards:  // divide x and y by c
                edwards_c_ = c[0];
                return from_twisted_edwards(field, field.one(), c[1] * square(square(c[0])));
        }
        throw invalid_input("the curve's form is unknown");
    }

    /// scale y^2 = x^3 + a2 x^2 + a4 x + a6
    prime_curve from_cubic(const prime_field& field, const element& a2, const element& a4,
                           const element& a6) {
        r_ = a2 / field.from_int(3);
        const element a = a4 - a2 * r_;
        const element b = a6 - (a + square(r_)) * r_;
        return {field, a / square(scale_), b / (square(scale_) * scale_)};
    }

    prime_curve from_montgomery(const prime_field& field, const element& a, const element& b) {
        if (is_zero(b) || square(a) == field.from_int(4)) {
            throw invalid_input("the Montgomery curve is singular: b(a^2 - 4) = 0 modulo p");
        }
        scale_ = b;
        return from_cubic(field, a, field.one(), field.zero());
    }

    /// Bernstein, Birkner, Joye, Lange and Peters (2008).
    prime_curve from_twisted_edwards(const prime_field& field, const element& a, const element& d) {
        if (is_zero(a * d * (a - d))) {
            throw invalid_input(form_ == curve_form::edwards
                                    ? "the Edwards curve is singular: cd(1 - dc^4) = 0 modulo p"
                                    : "the Edwards curve is singular: ad(a - d) = 0 modulo p");
        }
        const element half_b = field.from_int(2) / (a - d);
        return from_montgomery(field, (a + d) * half_b, half_b + half_b);
    }

    curve_form form_;
    // A cubic's point (x, y) goes to ((x + r)/scale, (y + sx + t)/scale). build() sets these, so
    // they come before the curve.
    element r_, s_, t_, scale_, edwards_c_;
    prime_curve curve_;
};

/// The short Weierstrass model of a described curve.
inline prime_curve make_prime_curve(const curve_description& description) {
    return prime_model{description}.curve();
}

/// The field and the equation.
inline curve_description describe(const prime_curve& curve) {
    return {.field = prime_field_description{characteristic(curve.field())},
            .coefficients = {to_integer(curve.a()), to_integer(curve.b())}};
}

/// The coordinates of a finite point.
inline point_description describe(const prime_point& point) {
    if (point.infinity) throw invalid_input("the point at infinity has no coordinates");
    return {to_integer(point.x), to_integer(point.y)};
}

}  // namespace ecmath
