// The kernels of all rational isogenies of a prime degree l, by Elkies's formulas. A count needs
// only one, from a simple root of the modular polynomial; this follows the multiple roots too.
#pragma once

#include <ecmath/core/run_options.hpp>
#include <ecmath/count/detail/sea/isogeny.hpp>
#include <ecmath/curve/weierstrass_curve.hpp>
#include <ecmath/polynomial/factors.hpp>

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

namespace ecmath::detail {

/// The series in e, to `length` terms, of j as the short curve moves along its Tate parameter.
/// Serre's derivatives of E4 = -a/3 and E6 = -b/2 are -E6/3 and -E4^2/2.
template <finite_field Field>
polynomial<Field> moving_j(const weierstrass_curve<Field>& curve, std::size_t length) {
    using poly = polynomial<Field>;
    const Field& field = curve.field();
    const auto over = [&](i64 n) { return inverse_vartime(field, field.from_int(n)); };
    coefficient_list<Field> e4{curve.coefficients().a4 * over(-3)};
    coefficient_list<Field> e6{curve.coefficients().a6 * over(-2)};
    for (std::size_t n = 0; n + 1 < length; ++n) {
        auto e4_squared = field.zero();
        for (std::size_t i = 0; i <= n; ++i) e4_squared += e4[i] * e4[n - i];
        const auto next = static_cast<i64>(n) + 1;
        e4.push_back(e6[n] * over(-3 * next));
        e6.push_back(e4_squared * over(-2 * next));
    }
    coefficient_list<Field> top(length + 1, field.zero());
    top.back() = field.one();
    const poly modulus(field, top);
    const poly cube = pow_mod(poly(field, e4), 3, modulus);
    return field.from_int(1728) * cube *
           inverse_mod(cube - square(poly(field, e6)), modulus).value() % modulus;
}

/// Newton and Puiseux, for the roots X(e) over the field of the sum of g[n](X) e^n. `start` has the
/// terms of X so far, and its last is a root of g[0]. Substituting X = root + eW and dividing by a
/// power of e, at most the root's multiplicity, gives the same problem for the next term.
template <finite_field Field>
void follow_branches(const std::vector<polynomial<Field>>& g, const coefficient_list<Field>& start,
                     std::vector<std::array<element_t<Field>, 4>>& branches) {
    if (start.size() == 4) return branches.push_back({start[0], start[1], start[2], start[3]});
    const Field& field = g.front().field();
    const auto linear = polynomial<Field>::x(field) - start.back();
    std::vector terms(g.size(), coefficient_list<Field>(g.size(), field.zero()));
    for (std::size_t n = 0; n < g.size(); ++n) {
        polynomial<Field> rest = g[n];
        for (std::size_t k = 0; n + k < g.size(); ++k) {
            auto [quotient, remainder] = divide(std::move(rest), linear);
            terms[n + k][k] = remainder[0];
            rest = std::move(quotient);
        }
    }
    std::vector<polynomial<Field>> h;
    for (auto& list : terms) {
        polynomial<Field> next(field, std::move(list));
        if (!h.empty() || !is_zero(next)) h.push_back(std::move(next));
    }
    for (const auto& root : find_roots(h.at(0))) {
        coefficient_list<Field> longer = start;
        longer.push_back(root);
        follow_branches(h, longer, branches);
    }
}

/// Each kernel gives one root X(e) of Phi(X, j(e)), and its terms up to e^3 give the kernel back.
/// Several share X(0) if j is 0 or 1728, or if they have isomorphic images. Nothing if the
/// characteristic is too small to tell them apart.
template <finite_field Field>
std::optional<std::vector<polynomial<Field>>> kernels_by_elkies(
    const weierstrass_curve<Field>& given, const modular_polynomial& phi,
    const run_options& options) {
    using poly = polynomial<Field>;
    const Field& field = given.field();
    const std::size_t l = phi.level.l;
    const poly phi_at_j(field, specialise_at(phi, field, given.j_invariant()));
    const auto roots = find_roots(phi_at_j, options);
    if (roots.empty()) return std::vector<poly>{};
    std::size_t length = 1;  // three terms more for each unit of the largest multiplicity
    for (const auto& root : roots) {
        const poly linear = poly::x(field) - root;
        std::size_t needed = 1;
        for (poly rest = phi_at_j; is_zero(rest(root)); rest /= linear) needed += 3;
        length = std::max(length, needed);
    }
    if (characteristic(field) <= std::max({l + 2, length - 1, std::size_t{7}})) return std::nullopt;

    const auto shift = find_short_form(field, given.coefficients()).value();
    const weierstrass_curve<Field> curve(field, change_variables(given.coefficients(), shift));
    const poly j = moving_j(curve, length);
    std::vector<coefficient_list<Field>> weights(length);
    for (poly power = poly::one(field); weights[0].size() <= phi.level.v;) {
        coefficient_list<Field> low;
        for (std::size_t n = 0; n < length; ++n) {
            weights[n].push_back(low.emplace_back(power[static_cast<int>(n)]));
        }
        power = poly(field, std::move(low)) * j;
    }
    std::vector<poly> moved_phi;
    for (const auto& row : weights) {
        check_stop(options);
        moved_phi.emplace_back(field, specialise(phi, field, row));
    }

    std::vector<std::array<element_t<Field>, 4>> branches;
    for (const auto& root : roots) follow_branches(moved_phi, {root}, branches);
    std::vector<poly> kernels;
    for (const auto& x : branches) {
        check_stop(options);
        const poly kernel(field, kernel_polynomial(curve, image_of_branch(curve, phi.level, x), l));
        kernels.push_back(compose(kernel, poly::x(field) - shift.r));
    }
    return kernels;
}

}  // namespace ecmath::detail
