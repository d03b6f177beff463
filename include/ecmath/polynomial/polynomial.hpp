// Polynomials in one variable over any finite field. Variable time.
#pragma once

#include <ecmath/core/run_options.hpp>
#include <ecmath/field/algorithms.hpp>
#include <ecmath/polynomial/detail/lists.hpp>

#include <optional>
#include <ostream>
#include <utility>
#include <vector>

namespace ecmath {

/// A polynomial in one variable, which keeps a copy of its field. Long products, divisions and
/// gcds, and all work modulo a polynomial, run on the field's quotient_rings.
///
///     const auto x = polynomial<prime_field>::x(field);
///     const auto f = x * x * x + a * x + b;
template <finite_field Field>
class polynomial {
public:
    /// The type of the field.
    using field_type = Field;
    /// The type of the field's elements.
    using element = element_t<Field>;

    /// The polynomial with these coefficients, from the constant term. With none it is zero.
    explicit polynomial(Field field, std::vector<element> coefficients = {})
        : field_(std::move(field)), terms_(detail::trimmed(std::move(coefficients))) {}

    /// The constant c.
    [[nodiscard]] static polynomial constant(const Field& field, const element& c) {
        return polynomial(field, {c});
    }
    /// The constant 1.
    [[nodiscard]] static polynomial one(const Field& field) { return constant(field, field.one()); }
    /// The polynomial x.
    [[nodiscard]] static polynomial x(const Field& field) {
        return polynomial(field, {field.zero(), field.one()});
    }

    /// The field.
    [[nodiscard]] const Field& field() const { return field_; }
    /// The coefficients, from the constant term, with no leading zero.
    [[nodiscard]] const std::vector<element>& coefficients() const { return terms_; }
    /// The degree, which is -1 for zero.
    [[nodiscard]] int degree() const { return static_cast<int>(terms_.size()) - 1; }
    /// The coefficient of x^i, for any i.
    [[nodiscard]] element operator[](int i) const {
        return i < 0 || i > degree() ? field_.zero() : terms_[static_cast<std::size_t>(i)];
    }
    /// The coefficient of the highest power, or 0 for zero.
    [[nodiscard]] element leading_coefficient() const { return (*this)[degree()]; }
    /// The value at a.
    [[nodiscard]] element operator()(const element& a) const {
        return detail::evaluate(field_, terms_, a);
    }

    /// Arithmetic in place, with a polynomial or a constant.
    polynomial& operator+=(const polynomial& b) {
        if (terms_.size() < b.terms_.size()) terms_.resize(b.terms_.size(), field_.zero());
        for (std::size_t i = 0; i < b.terms_.size(); ++i) terms_[i] += b.terms_[i];
        return trim();
    }
    polynomial& operator-=(const polynomial& b) {
        if (terms_.size() < b.terms_.size()) terms_.resize(b.terms_.size(), field_.zero());
        for (std::size_t i = 0; i < b.terms_.size(); ++i) terms_[i] -= b.terms_[i];
        return trim();
    }
    polynomial& operator*=(const polynomial& b) {
        terms_ = detail::lists<Field>::product(field_, terms_, b.terms_);
        return *this;
    }
    // NOLINTNEXTLINE(performance-unnecessary-value-param): c may be one of the terms
    polynomial& operator*=(element c) {
        for (element& term : terms_) term *= c;
        return trim();
    }
    /// Becomes the quotient or the remainder of Euclidean division. Throws invalid_input for b = 0.
    polynomial& operator/=(const polynomial& b) { return *this = divide(*this, b).first; }
    polynomial& operator%=(const polynomial& b) { return *this = divide(*this, b).second; }

    /// The quotient and the remainder. Throws invalid_input for b = 0.
    friend std::pair<polynomial, polynomial> divide(polynomial a, const polynomial& b) {
        if (is_zero(b)) throw invalid_input("division by the zero polynomial");
        polynomial quotient(a.field_, detail::lists<Field>::divide(a.field_, a.terms_, b.terms_));
        return {std::move(quotient), std::move(a)};
    }

    /// The arithmetic of a Euclidean ring, in which an element stands for a constant. The quotient
    /// and the remainder throw invalid_input for b = 0.
    friend polynomial operator+(polynomial a, const polynomial& b) { return std::move(a += b); }
    friend polynomial operator-(polynomial a, const polynomial& b) { return std::move(a -= b); }
    friend polynomial operator*(const polynomial& a, const polynomial& b) {
        return polynomial(a.field_, detail::lists<Field>::product(a.field_, a.terms_, b.terms_));
    }
    friend polynomial operator/(polynomial a, const polynomial& b) {
        return divide(std::move(a), b).first;
    }
    friend polynomial operator%(polynomial a, const polynomial& b) {
        return divide(std::move(a), b).second;
    }
    friend polynomial operator-(polynomial a) {
        for (element& term : a.terms_) term = -term;
        return a;
    }

    friend polynomial operator+(polynomial a, const element& c) {
        return std::move(a += constant(a.field_, c));
    }
    friend polynomial operator+(const element& c, polynomial a) { return std::move(a) + c; }
    friend polynomial operator-(polynomial a, const element& c) { return std::move(a) + -c; }
    friend polynomial operator-(const element& c, polynomial a) { return -std::move(a) + c; }
    friend polynomial operator*(polynomial a, const element& c) { return std::move(a *= c); }
    friend polynomial operator*(const element& c, polynomial a) { return std::move(a *= c); }

    /// The square of a.
    friend polynomial square(const polynomial& a) { return a * a; }
    /// Whether a is 0.
    friend bool is_zero(const polynomial& a) { return a.terms_.empty(); }
    /// Whether all the coefficients are equal.
    friend bool operator==(const polynomial& a, const polynomial& b) {
        return a.terms_ == b.terms_;
    }

    /// Writes it as in x^3 + 5*x + 1. Each coefficient is written as its integer.
    friend std::ostream& operator<<(std::ostream& out, const polynomial& a) {
        if (is_zero(a)) return out << '0';
        for (int i = a.degree(); i >= 0; --i) {
            if (is_zero(a[i])) continue;
            if (i < a.degree()) out << " + ";
            if (i == 0 || a[i] != a.field_.one()) out << to_integer(a[i]) << (i > 0 ? "*" : "");
            if (i > 0) out << (i > 1 ? "x^" + std::to_string(i) : "x");
        }
        return out;
    }

private:
    polynomial& trim() {
        terms_ = detail::trimmed(std::move(terms_));
        return *this;
    }

    Field field_;
    std::vector<element> terms_;
};

/// The polynomial divided by its leading coefficient, or zero for zero.
template <finite_field Field>
polynomial<Field> monic(const polynomial<Field>& a) {
    if (is_zero(a)) return a;
    return polynomial<Field>(a.field(), detail::monic(a.field(), a.coefficients()));
}

/// The formal derivative.
template <finite_field Field>
polynomial<Field> derivative(const polynomial<Field>& a) {
    return polynomial<Field>(a.field(), detail::derivative(a.field(), a.coefficients()));
}

/// The monic greatest common divisor, or zero if both are zero.
template <finite_field Field>
polynomial<Field> gcd(const polynomial<Field>& a, const polynomial<Field>& b) {
    return polynomial<Field>(
        a.field(), detail::lists<Field>::gcd(a.field(), a.coefficients(), b.coefficients()));
}

/// The result of extended_gcd(a, b): the polynomials `gcd`, u and v with gcd = ua + vb.
template <finite_field Field>
struct bezout_identity {
    polynomial<Field> gcd;
    polynomial<Field> u;
    polynomial<Field> v;
};

/// The monic gcd, with the u and v of least degree.
template <finite_field Field>
bezout_identity<Field> extended_gcd(const polynomial<Field>& a, const polynomial<Field>& b) {
    using poly = polynomial<Field>;
    auto [g, u, v] = detail::lists<Field>::bezout(a.field(), a.coefficients(), b.coefficients());
    bezout_identity<Field> last{poly(a.field(), std::move(g)), poly(a.field(), std::move(u)),
                                poly(a.field(), std::move(v))};
    if (is_zero(last.gcd)) return last;
    const auto scale = inverse_vartime(a.field(), last.gcd.leading_coefficient());
    return {last.gcd * scale, last.u * scale, last.v * scale};
}

/// 1/a modulo m, if they are coprime.
template <finite_field Field>
std::optional<polynomial<Field>> inverse_mod(const polynomial<Field>& a,
                                             const polynomial<Field>& m) {
    auto identity = extended_gcd(a % m, m);
    return identity.gcd.degree() == 0 ? std::optional{std::move(identity.u)} : std::nullopt;
}

/// The determinant of Sylvester's matrix; 0 if either is zero.
template <finite_field Field>
element_t<Field> resultant(const polynomial<Field>& a, const polynomial<Field>& b) {
    const Field& field = a.field();
    if (is_zero(a) || is_zero(b)) return field.zero();
    return pow(field, a.leading_coefficient(), b.degree()) *
           detail::resultant(field, monic(a).coefficients(), b.coefficients());
}

/// a^n modulo m. Throws invalid_input for m = 0, or if n < 0 and a has no inverse.
template <finite_field Field>
polynomial<Field> pow_mod(const polynomial<Field>& a, const integer& n, const polynomial<Field>& m,
                          const run_options& options = {}) {
    const polynomial<Field> modulus = monic(m);
    const auto base = n < 0 ? inverse_mod(a, modulus) : a % modulus;
    if (!base) throw invalid_input("a negative power of a polynomial that has no inverse");
    if (modulus.degree() == 0) return polynomial<Field>(a.field());
    return polynomial<Field>(a.field(),
                             detail::lists<Field>::power(a.field(), base->coefficients(), abs(n),
                                                         modulus.coefficients(), options));
}

/// The composition a(b).
template <finite_field Field>
polynomial<Field> compose(const polynomial<Field>& a, const polynomial<Field>& b) {
    polynomial<Field> sum(a.field());
    for (int i = a.degree(); i >= 0; --i) sum = sum * b + a[i];
    return sum;
}

/// a(b) modulo m, by Brent and Kung's method. Throws invalid_input for m = 0.
template <finite_field Field>
polynomial<Field> compose_mod(const polynomial<Field>& a, const polynomial<Field>& b,
                              const polynomial<Field>& m) {
    if (m.degree() < 1) return a % m;
    return polynomial<Field>(
        a.field(), detail::lists<Field>::compose(a.field(), a.coefficients(), b.coefficients(),
                                                 monic(m).coefficients()));
}

}  // namespace ecmath
