// A curve in any form over any field: its Weierstrass model, which has the same group, and the maps
// between the two. Variable time.
#pragma once

#include <ecmath/core/backend.hpp>
#include <ecmath/curve/binary_curve.hpp>
#include <ecmath/curve/description.hpp>
#include <ecmath/curve/notation.hpp>
#include <ecmath/curve/prime_curve.hpp>
#include <ecmath/curve/weierstrass_curve.hpp>
#include <ecmath/field/any_field.hpp>

#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace ecmath {

/// The Weierstrass curve that has the same group as a given equation, and the maps between the two.
/// A Weierstrass form is its own model. An Edwards curve maps to a Montgomery curve (Bernstein,
/// Birkner, Joye, Lange and Peters, 2008), and that by (x/b, y/b) to y^2 = x^3 + (a/b)x^2 + x/b^2.
///
/// A point "in the form" has the coordinates of the given equation. There the neutral element of an
/// Edwards curve is finite, and its points at infinity, of order 2 or 4, have no coordinates.
template <finite_field Field>
class curve_model {
public:
    /// The type of the field.
    using field_type = Field;
    /// The type of the field's elements.
    using element = element_t<Field>;
    /// The type of a point.
    using point = affine_point<element>;

    /// The model of the equation with this form and these coefficients. Throws invalid_input if the
    /// form does not suit the field or the coefficients, and for a singular curve.
    curve_model(const Field& field, curve_form form, std::vector<element> coefficients)
        : form_(form),
          coefficients_(std::move(coefficients)),
          scale_(field.one()),
          inverse_scale_(scale_),
          edwards_c_(scale_),
          curve_(field, weierstrass_equation(field)) {}

    /// Reads the form and the coefficients; `field` is the one that is described. Over F_p the
    /// coefficients are taken modulo p.
    curve_model(const Field& field, const curve_description& description)
        : curve_model(field, description.form, read_coefficients(field, description)) {}

    /// The field.
    [[nodiscard]] const Field& field() const { return curve_.field(); }
    /// The model.
    [[nodiscard]] const weierstrass_curve<Field>& curve() const { return curve_; }
    /// The form of the given equation.
    [[nodiscard]] curve_form form() const { return form_; }
    /// The coefficients of the given equation, in the order of a description.
    [[nodiscard]] const std::vector<element>& coefficients() const { return coefficients_; }

    /// Whether the given equation is its own model.
    [[nodiscard]] bool is_weierstrass() const {
        return form_ == curve_form::weierstrass || form_ == curve_form::general_weierstrass;
    }
    /// Whether the form is Edwards's, twisted or not.
    [[nodiscard]] bool is_edwards() const {
        return form_ == curve_form::edwards || form_ == curve_form::twisted_edwards;
    }
    /// The b of the Montgomery curve, or 1 for a Weierstrass form.
    [[nodiscard]] const element& scale() const { return scale_; }
    /// The c of Edwards's form, or 1 for any other.
    [[nodiscard]] const element& edwards_c() const { return edwards_c_; }

    /// Whether a point in the form satisfies its equation.
    [[nodiscard]] bool contains(const point& p) const {
        if (!is_edwards()) return curve_.contains(forward(p));
        if (p.infinity) return false;
        const element xx = square(p.x), yy = square(p.y);
        return times_a(xx) + yy == times_c(times_c(field().one() + coefficients_[1] * xx * yy));
    }

    /// The model's point for a point in the form, which the curve must contain.
    [[nodiscard]] point forward(const point& p) const {
        if (is_weierstrass() || p.infinity) return p;
        if (!is_edwards()) return {p.x * inverse_scale_, p.y * inverse_scale_};
        // (x, y) -> ((c + y)/(c - y), c(c + y)/((c - y) x)), and (0, -c) -> (0, 0).
        if (is_zero(p.x)) return p.y == edwards_c_ ? point{} : point{p.x, p.x};
        const element ratio = (edwards_c_ + p.y) * inverse_scale_ *
                              inverse_vartime(field(), (edwards_c_ - p.y) * p.x);
        return {ratio * p.x, times_c(ratio)};
    }

    /// The point in the form for one of the model, or std::nullopt if it has no coordinates there.
    /// Its one division takes constant time, as the point may be a shared secret.
    [[nodiscard]] std::optional<point> backward(const point& p) const {
        if (is_weierstrass()) return p;
        if (p.infinity) return is_edwards() ? point{field().zero(), edwards_c_} : p;
        const element x = p.x * scale_, y = p.y * scale_, one = field().one();
        if (!is_edwards()) return point{x, y};
        if (is_zero(x)) return point{x, -edwards_c_};
        const element below = y * (x + one);
        if (is_zero(below)) return std::nullopt;
        const element ratio = times_c(inverse(below));
        return point{ratio * x * (x + one), ratio * y * (x - one)};
    }

    /// -P for a point in the form.
    [[nodiscard]] point negate(const point& p) const {
        if (is_weierstrass() || p.infinity) return curve_.negate(p);
        return is_edwards() ? point{-p.x, p.y} : point{p.x, -p.y};
    }

    /// P + Q for points in the form, with one inversion; std::nullopt if it has no coordinates.
    [[nodiscard]] std::optional<point> add(const point& p, const point& q) const {
        if (is_edwards()) {
            const element xx = p.x * q.x, yy = p.y * q.y, e = coefficients_[1] * xx * yy;
            const element one = field().one(), below = times_c(one - square(e));
            if (!is_zero(below)) {
                const element ratio = inverse_vartime(field(), below);
                return point{((p.x + p.y) * (q.x + q.y) - xx - yy) * (one - e) * ratio,
                             (yy - times_a(xx)) * (one + e) * ratio};
            }
        }
        return backward(curve_.add(forward(p), forward(q)));
    }

    /// A described point as one in the form, or std::nullopt if the curve does not contain it.
    /// Over F_p the coordinates are taken modulo p.
    [[nodiscard]] std::optional<point> find_in_form(const point_description& p) const {
        if (!is_element(field(), p.x) || !is_element(field(), p.y)) return std::nullopt;
        point own{to_element(field(), p.x), to_element(field(), p.y)};
        if (!contains(own)) return std::nullopt;
        return own;
    }

    /// The model's point for a described one, or std::nullopt if the curve does not contain it.
    [[nodiscard]] std::optional<point> find_point(const point_description& p) const {
        const std::optional<point> own = find_in_form(p);
        return own ? std::optional{forward(*own)} : std::nullopt;
    }

    /// The same, but throws invalid_input if the point is not on the curve.
    [[nodiscard]] point to_model(const point_description& p) const {
        if (const auto image = find_point(p)) return *image;
        throw detail::point_off_curve(field(), p);
    }

    /// The described point for one of the model, or std::nullopt if it is at infinity in the form.
    [[nodiscard]] std::optional<point_description> from_model(const point& p) const {
        const std::optional<point> own = backward(p);
        return own && !own->infinity ? std::optional{describe(*own)} : std::nullopt;
    }

private:
    /// Any integer stands for an element of F_p; elsewhere its digits are the coefficients.
    static bool is_element(const Field& field, const integer& a) {
        const auto& q = field_size(field);
        return (a >= 0 && a < q) || (q == characteristic(field) && q != 2);
    }

    static std::vector<element> read_coefficients(const Field& field,
                                                  const curve_description& description) {
        const auto names = coefficient_names(description.form);
        std::vector<element> elements;
        elements.reserve(names.size());
        for (const integer& c : description.coefficients) {
            if (elements.size() < names.size() && !is_element(field, c)) {
                detail::require_element(
                    description.field, "the coefficient " + std::string(names[elements.size()]), c);
            }
            elements.push_back(to_element(field, c));
        }
        return elements;
    }

    /// Both Edwards forms are ax^2 + y^2 = c^2 (1 + dx^2 y^2), with a = 1 or with c = 1.
    [[nodiscard]] element times_a(const element& x) const {
        return form_ == curve_form::twisted_edwards ? coefficients_[0] * x : x;
    }
    [[nodiscard]] element times_c(const element& x) const {
        return form_ == curve_form::edwards ? edwards_c_ * x : x;
    }

    weierstrass_coefficients<element> weierstrass_equation(const Field& field) {
        const std::vector<element>& c = coefficients_;
        const std::size_t expected = form_ == curve_form::general_weierstrass ? 5 : 2;
        if (c.size() != expected) {
            throw invalid_input("this form of curve has " + std::to_string(expected) +
                                " coefficients, not " + std::to_string(c.size()));
        }
        const bool binary = has_characteristic_two(field);
        if (binary && !is_weierstrass()) {
            throw invalid_input("a curve over a binary field must be in Weierstrass form");
        }
        const element zero = field.zero();
        switch (form_) {
            case curve_form::weierstrass:
                if (binary) return {field.one(), c[0], zero, zero, c[1]};
                return {zero, zero, zero, c[0], c[1]};
            case curve_form::general_weierstrass:
                return {c[0], c[1], c[2], c[3], c[4]};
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

    weierstrass_coefficients<element> from_montgomery(const Field& field, const element& a,
                                                      const element& b) {
        if (is_zero(b) || square(a) == field.from_int(4)) {
            throw invalid_input("the Montgomery curve is singular: b(a^2 - 4) = 0 modulo p");
        }
        scale_ = b;
        inverse_scale_ = inverse_vartime(field, b);
        return {field.zero(), a * inverse_scale_, field.zero(), square(inverse_scale_),
                field.zero()};
    }

    weierstrass_coefficients<element> from_twisted_edwards(const Field& field, const element& a,
                                                           const element& d) {
        if (is_zero(a * d * (a - d))) {
            throw invalid_input(form_ == curve_form::edwards
                                    ? "the Edwards curve is singular: cd(1 - dc^4) = 0 modulo p"
                                    : "the Edwards curve is singular: ad(a - d) = 0 modulo p");
        }
        const element half_b = field.from_int(2) * inverse_vartime(field, a - d);
        return from_montgomery(field, (a + d) * half_b, half_b + half_b);
    }

    curve_form form_;
    std::vector<element> coefficients_;
    element scale_, inverse_scale_, edwards_c_;
    weierstrass_curve<Field> curve_;
};

/// Returns call(model), where the model is a const curve_model<Field>& over the tuned type of the
/// curve's field. So one generic lambda serves every kind of field; it must return one type. Throws
/// invalid_input if there is no such field, or the curve is singular.
template <class Call>
auto visit_curve(const curve_description& curve, const Call& call,
                 backend choice = backend::automatic) {
    return any_field(curve.field, choice).visit([&](const auto& field) {
        const curve_model model(field, curve);
        return call(model);
    });
}

/// The model over any_field, for code that is compiled once. Throws as visit_curve does.
inline curve_model<any_field> make_curve_model(const curve_description& curve,
                                               backend choice = backend::automatic) {
    return {any_field(curve.field, choice), curve};
}

/// The short form of a described curve over F_p, for p > 3. Throws invalid_input for another field.
inline prime_curve make_prime_curve(const curve_description& curve) {
    const auto* prime = field_if<prime_field_description>(curve.field);
    if (prime == nullptr) throw invalid_input("the curve is not over a prime field");
    if (prime->p == 2 || prime->p == 3) {
        throw invalid_input("a curve over F_p needs p > 3, not " + prime->p.str());
    }
    return make_prime_curve(curve_model(make_prime_field(prime->p), curve).curve());
}

/// The model of a described curve over this field. Throws invalid_input if it is over another.
inline curve_model<binary_field<>> make_curve_model(const binary_field<>& field,
                                                    const curve_description& curve) {
    const auto* binary = field_if<binary_field_description>(curve.field);
    if (binary == nullptr) throw invalid_input("the curve is not over a binary field");
    if (detail::gf2::checked_exponents(binary->exponents) != field.exponents()) {
        throw invalid_input("the curve is over a different field");
    }
    return {field, curve};
}

/// The field of a described curve over F_2^n. Throws invalid_input for another field.
inline binary_field<> make_binary_field(const curve_description& curve,
                                        backend choice = backend::automatic) {
    const auto* binary = field_if<binary_field_description>(curve.field);
    if (binary == nullptr) throw invalid_input("the curve is not over a binary field");
    return make_binary_field(*binary, choice);
}

/// The short form, by the map of find_short_form. Throws invalid_input for a supersingular curve.
template <binary_modulus Modulus>
binary_curve<Modulus> make_binary_curve(const weierstrass_curve<binary_field<Modulus>>& curve) {
    const auto map = find_short_form(curve.field(), curve.coefficients());
    if (!map) throw invalid_input(detail::no_short_form(true));
    const auto a = change_variables(curve.coefficients(), *map);
    return {curve.field(), a.a2, a.a6};
}

/// The same for a described curve. Throws invalid_input unless it is over F_2^n.
inline binary_curve<> make_binary_curve(const curve_description& curve,
                                        backend choice = backend::automatic) {
    return make_binary_curve(curve_model(make_binary_field(curve, choice), curve).curve());
}

/// A curve over the field that `field` describes, in the form `weierstrass` if it has that shape,
/// and `general_weierstrass` otherwise.
template <elliptic_curve Curve>
curve_description describe(const Curve& curve, field_description field) {
    const auto& [a1, a2, a3, a4, a6] = curve.coefficients();
    const bool binary = has_characteristic_two(curve.field());
    curve_description result{.field = std::move(field)};
    if (is_zero(a3) && is_zero(binary ? a4 : a2) && a1 == curve.field().from_int(binary ? 1 : 0)) {
        result.coefficients = {to_integer(binary ? a2 : a4), to_integer(a6)};
    } else {
        result.form = curve_form::general_weierstrass;
        result.coefficients = {to_integer(a1), to_integer(a2), to_integer(a3), to_integer(a4),
                               to_integer(a6)};
    }
    return result;
}

/// The same over one of the library's fields, which can describe itself.
template <elliptic_curve Curve>
    requires requires(const typename Curve::field_type& field) { describe(field); }
curve_description describe(const Curve& curve) {
    return describe(curve, describe(curve.field()));
}

#if defined(ECMATH_COMPILED)
extern template struct detail::public_multiple<prime_field>;
extern template struct detail::public_multiple<binary_field<>>;
extern template struct detail::public_multiple<extension_field>;
#endif

}  // namespace ecmath
