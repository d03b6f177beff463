// The bodies of analysis/isogenies.hpp.
#pragma once

#include <ecmath/analysis/detail/isogeny_kernels.hpp>
#include <ecmath/analysis/detail/map_values.hpp>
#include <ecmath/analysis/forms.hpp>
#include <ecmath/analysis/isogenies.hpp>
#include <ecmath/core/detail/memory.hpp>
#include <ecmath/count/point_counter.hpp>
#include <ecmath/curve/curve_model.hpp>
#include <ecmath/curve/isogeny.hpp>

#include <string>

namespace ecmath {
namespace detail {

inline std::vector<polynomial<any_field>> isogeny_kernels(const weierstrass_curve<any_field>& curve,
                                                          int l,
                                                          const modular_polynomial_cache& cache,
                                                          const run_options& options) {
    const integer& p = characteristic(curve.field());
    if (l <= 3) return kernels_among(curve, division_polynomial(curve, l), l, options);
    if (p > l + 2) {
        const auto& phi =
            modular_polynomial_access::get(cache, static_cast<std::size_t>(l), options);
        if (auto kernels = kernels_by_elkies(curve, phi, options)) return *std::move(kernels);
    }
    if (l > max_factored_isogeny_degree) {
        throw limit_exceeded("in so small a characteristic, the degree is limited to " +
                             std::to_string(max_factored_isogeny_degree));
    }
    if (p == l) return kernels_of_verschiebung(curve, l);
    const integer trace = count_points(describe(curve), cache, options).trace;
    return kernels_by_eigenvalues(curve, l, trace, options);
}

inline std::vector<described_isogeny> isogenies_of(const curve_description& domain, int l,
                                                   const modular_polynomial_cache& cache,
                                                   const run_options& options) {
    const curve_model<any_field> model = make_curve_model(domain, options.backend);
    const auto generator =
        domain.generator ? std::optional{model.to_model(*domain.generator)} : std::nullopt;
    auto kernels = isogeny_kernels(model.curve(), l, cache, options);
    std::ranges::sort(kernels, polynomial_precedes<any_field>);
    std::vector<described_isogeny> found;
    for (const polynomial<any_field>& kernel : kernels) {
        report(options, {"isogenies", found.size(), kernels.size()});
        const isogeny<any_field> phi = make_isogeny(model.curve(), kernel);
        curve_description codomain = describe(phi.codomain, domain.field);
        codomain.cm_discriminant = domain.cm_discriminant;
        if (domain.order && *domain.order % l != 0) {
            codomain.order = domain.order;
            codomain.cofactor = domain.cofactor;
            if (generator) codomain.generator = model.from_model(phi(*generator));
        }
        found.push_back({std::move(codomain), integers_of(kernel.coefficients()),
                         formulas_of<isogeny_formulas>(phi.map),
                         to_integer(phi.codomain.j_invariant())});
    }
    return found;
}

}  // namespace detail

ECMATH_API void detail::validate_isogeny_degree(int degree) {
    if (!is_prime(degree)) {
        throw invalid_input("the degree must be a prime, and " + std::to_string(degree) +
                            " is not");
    }
    if (degree > max_isogeny_degree) {
        throw limit_exceeded("the degree is limited to " + std::to_string(max_isogeny_degree));
    }
}

ECMATH_API isogeny_list find_isogenies(const curve_description& curve, int degree,
                                       const modular_polynomial_cache& cache,
                                       const run_options& options) {
    detail::validate_isogeny_degree(degree);
    // The transforms of the modular polynomial's ring have a prime for every 25 bits.
    const double bits = bit_length(field_size(curve.field));
    detail::require_memory(std::min(2e8, 2 * degree * bits * bits), "finding these isogenies",
                           options);
    isogeny_list list{curve, degree};
    if (curve.form != curve_form::weierstrass && curve.form != curve_form::general_weierstrass) {
        list.domain = detail::weierstrass_model(curve, options);
    }
    list.isogenies = detail::isogenies_of(list.domain, degree, cache, options);
    return list;
}

}  // namespace ecmath
