// The dual of an isogeny, from the identity that it and the isogeny compose to a multiple. It needs
// no point of the dual's kernel, and holds in any characteristic. Variable time.
#pragma once

#include <ecmath/curve/division_polynomial.hpp>
#include <ecmath/curve/isogeny.hpp>
#include <ecmath/curve/weierstrass_curve.hpp>

#include <algorithm>
#include <cmath>
#include <optional>

namespace ecmath::detail {

/// Polynomials in x by their top terms, as series in z = 1/x. The recurrences of the division
/// polynomials are homogeneous in their nominal degrees, so they hold here too.
template <finite_field Field>
struct top_terms {
    using element = polynomial<Field>;
    using image = element;

    Field field;
    std::size_t length;

    [[nodiscard]] element cut(const element& a) const {
        const auto& all = a.coefficients();
        return element(field, {all.begin(), all.begin() + std::min(all.size(), length)});
    }
    [[nodiscard]] element from(coefficient_list<Field> a) const {
        std::ranges::reverse(a);
        return cut(element(field, std::move(a)));
    }
    [[nodiscard]] element one() const { return element::one(field); }
    [[nodiscard]] image transform(element a) const { return a; }
    [[nodiscard]] element multiply(const image& a, const image& b) const { return cut(a * b); }
    [[nodiscard]] element cross(const image& a, const image& b, const image& c,
                                const image& d) const {
        return cut(a * b - c * d);
    }
    /// For a series that starts with 1. Each of Newton's steps doubles the terms that are right.
    [[nodiscard]] element reciprocal(const element& a) const {
        if (length == 1) return one();
        const element half = top_terms{field, (length + 1) / 2}.reciprocal(a);
        return half + half - multiply(multiply(cut(a), half), half);
    }
    [[nodiscard]] element raised(const element& a, std::size_t n) const {
        if (n == 0) return one();
        const element half = raised(a, n / 2), even = multiply(half, half);
        return n % 2 == 0 ? even : multiply(even, a);
    }
};

/// For phi of degree n prime to p, with abscissa X and its denominator D, the denominator of the
/// dual's abscissa takes at X the value psi_n^2/(n^2 D^n). If n is odd, both sides are squares.
///
/// A polynomial G has as coefficient k the residue of G(X) dX/X^(k+1). With X = xU(z), that is one
/// term of a fixed series times U^(-k): a product of a baby step and a giant step.
template <finite_field Field>
polynomial<Field> dual_kernel(const isogeny<Field>& phi, const run_options& options) {
    using poly = polynomial<Field>;
    const Field& field = phi.domain.field();
    const auto n = static_cast<std::size_t>(phi.degree());
    const poly& poles = n % 2 == 1 ? phi.kernel : phi.map.x_denominator;
    const int top = poles.degree();
    top_terms<Field> ring{field, static_cast<std::size_t>(top) + 1};
    const auto series = [&](const poly& f) { return ring.from(f.coefficients()); };
    division_sequence psi(ring, phi.domain);
    poly value = n % 2 == 1 ? psi.f(n) : ring.multiply(psi.s(n), psi.four_y_squared());
    value = ring.multiply(value, ring.raised(ring.reciprocal(series(poles)), n));

    const poly u =
        ring.multiply(series(phi.map.x_numerator), ring.reciprocal(series(phi.map.x_denominator)));
    const poly v = ring.reciprocal(u);
    poly giant = ring.multiply(ring.multiply(value, v), u - poly::x(field) * derivative(u));
    const auto stride = static_cast<int>(std::sqrt(top)) + 1;
    std::vector<poly> babies{ring.one()};
    while (std::ssize(babies) <= stride) babies.push_back(ring.multiply(babies.back(), v));
    coefficient_list<Field> terms;
    for (int k = 0; k <= top; ++k) {
        check_stop(options);
        if (k > 0 && k % stride == 0) giant = ring.multiply(giant, babies.back());
        const poly& baby = babies[static_cast<std::size_t>(k % stride)];
        terms.push_back(field.zero());
        for (int i = 0; i <= top - k; ++i) terms.back() += giant[i] * baby[top - k - i];
    }
    const poly g = monic(poly(field, std::move(terms)));
    return n % 2 == 1 ? g : g / gcd(g, derivative(g));
}

/// Velu's formulas keep a1, a2, a3 and the invariant differential, which the multiple by n scales
/// by n. That fixes the map from their second codomain back to the curve. Its denominators divide
/// a power of n.
template <finite_field Field>
isomorphism<element_t<Field>> scaling_by(const weierstrass_curve<Field>& curve, const integer& n) {
    const Field& field = curve.field();
    const auto ratio = [&](const integer& top, int bottom) {
        const integer common = gcd(top, integer(bottom));
        return from_integer(field, top / common) *
               inverse_vartime(field, from_integer(field, bottom / common));
    };
    const auto& a = curve.coefficients();
    const auto half_r = ratio(n * n - 1, 24) * invariants(curve).b2;
    return {from_integer(field, n), half_r + half_r, ratio(n - 1, 2) * a.a1,
            ratio(n * n * n - 1, 2) * a.a3 - half_r * a.a1};
}

/// For phi of degree p, the dual is Frobenius, to the curve `twisted`, and then this map. Its u is
/// Hasse's invariant, the top coefficient of psi_p. In characteristic 2, where -1 has u = 1 too,
/// s comes from the ordinate of 2P at infinity.
template <finite_field Field>
isomorphism<element_t<Field>> map_after_frobenius(
    const isogeny<Field>& phi, const weierstrass_coefficients<element_t<Field>>& twisted) {
    using element = element_t<Field>;
    const Field& field = phi.domain.field();
    const auto& a = phi.domain.coefficients();
    const auto p = static_cast<std::size_t>(phi.degree());
    if (p == 2) {
        const element x = phi.kernel[0], r = a.a1 * a.a3 + square(x), s = a.a2 + x;
        const element rest = square(square(a.a1)) * a.a4 + twisted.a4 + s * twisted.a3 + square(r);
        return {a.a1, r, s, rest * inverse_vartime(field, twisted.a1) + r * s};
    }
    top_terms<Field> ring{field, p / 2 + 1};
    const element u = division_sequence(ring, phi.domain).f(p)[static_cast<int>(p / 2)];
    const auto from = invariants(field, twisted), to = invariants(phi.domain);
    const element r =
        p == 3 ? (square(square(u)) * to.b4 - from.b4) * inverse_vartime(field, from.b2)
               : (square(u) * to.b2 - from.b2) * inverse_vartime(field, field.from_int(12));
    const element half = inverse_vartime(field, field.from_int(2));
    return {u, r, (u * a.a1 - twisted.a1) * half,
            (square(u) * u * a.a3 - twisted.a3 - r * twisted.a1) * half};
}

/// A normalised isogeny, or Frobenius if there is none, and then an isomorphism.
template <finite_field Field>
struct dual_formulas {
    std::optional<isogeny<Field>> separable;
    isomorphism<element_t<Field>> back;
};

template <finite_field Field>
dual_formulas<Field> dual_of(const isogeny<Field>& phi, const run_options& options) {
    const Field& field = phi.domain.field();
    const integer p = characteristic(field), n = phi.degree();
    if (n % p == 0 && n != p) {
        throw invalid_input("the degree " + n.str() +
                            " is a proper multiple of the characteristic, so the dual needs the "
                            "kernel's generator, or a polynomial for each step");
    }
    dual_formulas<Field> dual;
    auto reached = phi.codomain.coefficients();
    if (n == p) {
        for (auto* c : {&reached.a1, &reached.a2, &reached.a3, &reached.a4, &reached.a6})
            *c = pow(field, *c, p);
        dual.back = map_after_frobenius(phi, reached);
    } else {
        dual = {make_isogeny(phi.codomain, dual_kernel(phi, options)), scaling_by(phi.domain, n)};
        reached = dual.separable->codomain.coefficients();
    }
    if (change_variables(reached, dual.back) != phi.domain.coefficients()) {
        throw internal_error("the dual of an isogeny does not lead back to its domain");
    }
    return dual;
}

}  // namespace ecmath::detail
