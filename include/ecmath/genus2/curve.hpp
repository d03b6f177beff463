// Curves of genus two over any finite field. Variable time.
#pragma once

#include <algorithm>
#include <array>
#include <ecmath/core/integer.hpp>
#include <ecmath/field/any_field.hpp>
#include <ecmath/genus2/description.hpp>
#include <ecmath/polynomial/polynomial.hpp>
#include <optional>
#include <random>
#include <string>
#include <utility>
#include <vector>

namespace ecmath {
namespace detail::genus2 {

/// (cx + d)^n g((ax + b)/(cx + d)) for {a, b, c, d}: g as a binary form of degree n.
template <finite_field Field>
polynomial<Field> substituted_form(const polynomial<Field>& g, int n,
                                   const std::array<element_t<Field>, 4>& change) {
    const polynomial<Field> top(g.field(), {change[1], change[0]});
    const polynomial<Field> bottom(g.field(), {change[3], change[2]});
    polynomial<Field> sum(g.field());
    auto power = polynomial<Field>::one(g.field());
    for (int i = n; i >= 0; --i, power *= bottom) sum = sum * top + power * g[i];
    return sum;
}

template <finite_field Field>
polynomial<Field> from_integers(const Field& field, const std::vector<integer>& coefficients) {
    std::vector<element_t<Field>> terms;
    terms.reserve(coefficients.size());
    for (const integer& c : coefficients) terms.push_back(to_element(field, c));
    return polynomial<Field>(field, std::move(terms));
}

template <finite_field Field>
std::vector<integer> to_integers(const polynomial<Field>& g) {
    std::vector<integer> numbers;
    numbers.reserve(g.coefficients().size());
    for (const auto& c : g.coefficients()) numbers.push_back(to_integer(c));
    return numbers;
}

/// Why y^2 + hy = f is not a curve of genus 2; empty if it is one.
template <finite_field Field>
std::string defect(const polynomial<Field>& f, const polynomial<Field>& h) {
    const auto degree = [](const polynomial<Field>& g) {
        return is_zero(g) ? std::string("is 0") : "has degree " + std::to_string(g.degree());
    };
    if (h.degree() > 3) return "genus 2 needs an h of degree at most 3, but h " + degree(h);
    if (f.degree() > 6) return "genus 2 needs an f of degree 5 or 6, but f " + degree(f);
    if (!has_characteristic_two(f.field())) {
        const auto g = square(h) + f * f.field().from_int(4);
        const std::string name = is_zero(h) ? "f" : "h^2 + 4f";
        if (g.degree() < 5) {
            return "genus 2 needs an " + name + " of degree 5 or 6, but in this field " + name +
                   " " + degree(g);
        }
        if (gcd(g, derivative(g)).degree() == 0) return {};
        return "the curve is singular: " + name + " has a repeated root";
    }
    if (is_zero(h)) return "the curve is singular: in characteristic 2, h must not be 0";
    if (h.degree() < 3 && f.degree() < 5) {
        return "genus 2 needs an f of degree 5 or 6 or an h of degree 3, but f " + degree(f) +
               " and h " + degree(h);
    }
    // A singular point lies over a root of h at which f h'^2 + f'^2 vanishes too.
    if (h.degree() < 3 && f[6] * square(h[2]) == square(f[5])) {
        return "the curve is singular at infinity, so its genus is below 2";
    }
    if (gcd(h, f * square(derivative(h)) + square(derivative(f))).degree() == 0) return {};
    return "the curve is singular: h and f h'^2 + f'^2 have a common root";
}

}  // namespace detail::genus2

/// The smooth curve y^2 + h(x) y = f(x), where f has degree at most 6 and h at most 3.
template <finite_field Field>
class basic_genus2_curve {
public:
    /// The type of the field's elements.
    using element = element_t<Field>;

    /// The curve y^2 + hy = f. Throws invalid_input, with the cause, if a degree is wrong or the
    /// curve is singular.
    basic_genus2_curve(polynomial<Field> f, polynomial<Field> h)
        : f_{std::move(f)}, h_{std::move(h)} {
        const std::string why = detail::genus2::defect(f_, h_);
        if (!why.empty()) throw invalid_input(why);
    }
    /// The curve y^2 = f.
    explicit basic_genus2_curve(const polynomial<Field>& f)
        : basic_genus2_curve(f, polynomial<Field>(f.field())) {}
    /// The same from coefficients as to_element reads them, constant term first.
    basic_genus2_curve(const Field& field, const std::vector<integer>& f,
                       const std::vector<integer>& h = {})
        : basic_genus2_curve(detail::genus2::from_integers(field, f),
                             detail::genus2::from_integers(field, h)) {}

    /// The field.
    [[nodiscard]] const Field& field() const { return f_.field(); }
    /// The polynomial f.
    [[nodiscard]] const polynomial<Field>& f() const { return f_; }
    /// The polynomial h, which may be 0.
    [[nodiscard]] const polynomial<Field>& h() const { return h_; }

    /// The g of the isomorphic curve y^2 = g, which is f + h^2/4. Throws invalid_input in
    /// characteristic 2.
    [[nodiscard]] polynomial<Field> completed_square() const {
        return is_zero(h_) ? f_ : f_ + square(h_) * inverse_vartime(field(), field().from_int(4));
    }

    /// The quadratic twist. In odd characteristic, y^2 = completed_square() times the field's
    /// non-residue. In characteristic 2, f + d h^2 replaces f, where d has trace 1.
    [[nodiscard]] basic_genus2_curve quadratic_twist() const {
        if (has_characteristic_two(field())) {
            return {f_ + square(h_) * detail::element_of_trace_one(field()), h_};
        }
        return basic_genus2_curve(completed_square() * non_residue(field()));
    }

    /// The isomorphic curve on which x has become (ax + b)/(cx + d). Throws invalid_input if
    /// ad = bc.
    [[nodiscard]] basic_genus2_curve substitute(const element& a, const element& b,
                                                const element& c, const element& d) const {
        if (a * d == b * c) throw invalid_input("a change of x must be invertible");
        return {detail::genus2::substituted_form(f_, 6, {a, b, c, d}),
                detail::genus2::substituted_form(h_, 3, {a, b, c, d})};
    }

    /// The y of the points with this x: none, one or two.
    [[nodiscard]] std::vector<element> ordinates(const element& x) const {
        return quadratic_roots(field(), h_(x), -f_(x));
    }
    /// The values of y/x^3 at the points at infinity.
    [[nodiscard]] std::vector<element> ordinates_at_infinity() const {
        return quadratic_roots(field(), h_[3], -f_[6]);
    }

    friend bool operator==(const basic_genus2_curve&, const basic_genus2_curve&) = default;

private:
    polynomial<Field> f_;
    polynomial<Field> h_;
};

/// A curve over F_p.
using genus2_curve = basic_genus2_curve<prime_field>;
/// A curve over a field that is chosen at run time.
using any_genus2_curve = basic_genus2_curve<any_field>;

/// An isomorphic curve with one place at infinity. Either f has degree 5 and h at most 2, or no
/// point at infinity is rational. It is the curve itself if that is so. Otherwise x becomes
/// c + 1/x, for the first c with at most one point above it. Only a field of fewer than 16 elements
/// can lack such a c.
template <finite_field Field>
std::optional<basic_genus2_curve<Field>> find_imaginary_model(
    const basic_genus2_curve<Field>& curve) {
    const Field& field = curve.field();
    const auto top = curve.ordinates_at_infinity();
    if (top.empty() || (top.size() == 1 && is_zero(top[0]))) return curve;
    if (top.size() == 1) {  // y -> y + top x^3
        const auto zero = field.zero();
        const polynomial<Field> shift(field, {zero, zero, zero, top[0]});
        return basic_genus2_curve<Field>(curve.f() - shift * (shift + curve.h()),
                                         curve.h() + shift + shift);
    }
    // The first elements may all lie in a subfield, over whose square every fibre splits.
    std::mt19937_64 random;
    for (int i = 0; field_size(field) > 128 || i < field_size(field); ++i) {
        const auto c = i < 128 ? to_element(field, integer(i)) : field.random(random);
        if (curve.ordinates(c).size() == 2) continue;
        return find_imaginary_model(curve.substitute(c, field.one(), field.one(), field.zero()));
    }
    return std::nullopt;
}

#if defined(ECMATH_COMPILED)
extern template class basic_genus2_curve<prime_field>;
extern template class basic_genus2_curve<any_field>;
#endif

// Two families of genus-2 curves over F_p with real multiplication by sqrt 5. Their Jacobians have
// an endomorphism eta with eta^2 + eta = 1, which makes them far easier to count than other curves.
// They are special: a random curve has no such endomorphism.

/// The curve of a member of a family. Throws invalid_input if the number of parameters is wrong, if
/// p does not suit the family, or if the curve is singular.
ECMATH_API genus2_curve family_curve(const prime_field& field, const family_member& member);

namespace detail {

/// The member whose f is a constant multiple of the curve's, so that it is the curve or its twist.
/// Other models of a member are not recognised.
ECMATH_API std::optional<family_member> find_family(const genus2_curve& curve);

}  // namespace detail

namespace detail::genus2 {

/// The f of a member, which may be singular.
ECMATH_API polynomial<prime_field> family_polynomial(const prime_field& field,
                                                     const family_member& member);

}  // namespace detail::genus2
}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/genus2/detail/families_impl.hpp>
#endif
