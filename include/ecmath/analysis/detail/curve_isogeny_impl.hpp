// The bodies of analysis/isogenies.hpp.
#pragma once

#include <ecmath/analysis/detail/multiple_of_order.hpp>
#include <ecmath/analysis/isogenies.hpp>
#include <ecmath/polynomial/factors.hpp>

namespace ecmath {
namespace detail {

/// The cubic of the codomain y^2 = f(x) is (x - r)^3 + c(x - r)^2 + u^2 (x - r) if r is a root and
/// u^2 = f'(r). That is the model of a Montgomery curve with a = c/u and b = 1/u. The images of
/// (0, 0), and of the points of order 4 above it at x = 1, give an r and a u if they are finite.
inline std::optional<std::pair<any_element, any_element>> montgomery_origin(
    const ecmath::isogeny_chain<any_field>& chain, const any_element& b) {
    const any_field& field = chain.domain().field();
    std::vector<std::pair<any_element, any_element>> choices;
    const auto add = [&](const any_element& r, const any_element& u) {
        choices.emplace_back(r, u);
        choices.emplace_back(r, -u);
    };
    if (const auto r = chain.abscissa(field.zero())) {
        add(*r, chain.abscissa(inverse_vartime(b)).value() - *r);
    } else {
        const auto& a = chain.codomain().coefficients();
        const polynomial<any_field> f(field, {a.a6, a.a4, a.a2, field.one()});
        for (const any_element& root : find_roots(f)) {
            if (const auto u = sqrt_vartime(derivative(f)(root))) add(root, *u);
        }
    }
    for (const auto& choice : choices) {
        if (is_square_vartime(choice.second * b)) return choice;
    }
    return choices.empty() ? std::nullopt : std::optional{choices.front()};
}

}  // namespace detail

ECMATH_API curve_isogeny::curve_isogeny(const curve_description& curve, const run_options& options)
    : domain_(curve),
      from_(make_curve_model(curve, options.backend)),
      to_(from_),
      chain_(from_.curve()) {}

ECMATH_API curve_isogeny::curve_isogeny(const curve_description& curve,
                                        const std::optional<point_description>& generator,
                                        const count_function& count, const run_options& options)
    : curve_isogeny(curve, options) {
    const auto k = generator ? from_.to_model(*generator) : affine_point<any_element>{};
    const integer multiple = detail::multiple_of_order(from_.curve(), k, curve, count, options);
    factorization factors = factorizer(std::chrono::seconds(0)).factor(multiple);
    factors.primes.merge(factors.composites);  // the chain refuses these, if it needs them
    chain_ = {from_.curve(), k, factors.primes, options};
    describe_codomain();
}

ECMATH_API curve_isogeny::curve_isogeny(const curve_description& curve,
                                        const std::vector<integer>& kernel,
                                        const run_options& options)
    : curve_isogeny(curve, options) {
    if (from_.is_edwards()) {
        throw invalid_input(
            "on an Edwards curve x does not tell a point up to sign, so give the kernel's "
            "generator");
    }
    std::vector<any_element> terms;
    any_element scale = from_.field().one();  // the model's x is the form's over b
    for (const integer& c : kernel) {
        terms.push_back(to_element(from_.field(), c) * scale);
        scale *= from_.scale();
    }
    chain_ = {from_.curve(), polynomial<any_field>(from_.field(), std::move(terms))};
    describe_codomain();
}

ECMATH_API void curve_isogeny::describe_codomain() {
    const any_field& field = from_.field();
    const auto origin =
        from_.is_weierstrass() ? std::nullopt : detail::montgomery_origin(chain_, from_.scale());
    if (origin) {
        const auto& [r, u] = *origin;
        const any_element scale = sqrt_vartime(u * from_.scale()).value_or(field.one());
        const any_element a = (chain_.codomain().coefficients().a2 + r + r + r) / u;
        codomain_ = {
            domain_.field, curve_form::montgomery, {to_integer(a), to_integer(square(scale) / u)}};
        chain_ = chain_.then(
            {chain_.codomain(), isomorphism<any_element>{scale, r, field.zero(), field.zero()}});
    } else {
        codomain_ = describe(chain_.codomain(), domain_.field);
    }
    to_ = {field, codomain_};
    if (to_.curve() != chain_.codomain()) throw internal_error("the codomain's form is wrong");
    codomain_.cm_discriminant = domain_.cm_discriminant;
    if (!domain_.order || gcd(*domain_.order, degree()) != 1) return;
    codomain_.order = domain_.order;
    codomain_.cofactor = domain_.cofactor;
    if (domain_.generator) codomain_.generator = (*this)(domain_.generator);
}

ECMATH_API std::optional<point_description> curve_isogeny::operator()(
    const std::optional<point_description>& p) const {
    return to_.from_model(p ? chain_(from_.to_model(*p)) : affine_point<any_element>{});
}

ECMATH_API curve_isogeny curve_isogeny::then(const curve_isogeny& next) const {
    curve_isogeny both = next;
    both.chain_ = chain_.then(next.chain_);
    both.domain_ = domain_;
    both.from_ = from_;
    return both;
}

ECMATH_API curve_isogeny curve_isogeny::dual(const run_options& options) const {
    curve_isogeny back = *this;
    back.chain_ = chain_.dual(options);
    std::swap(back.domain_, back.codomain_);
    std::swap(back.from_, back.to_);
    return back;
}

}  // namespace ecmath
