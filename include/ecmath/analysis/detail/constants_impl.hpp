// The bodies of analysis/constants.hpp.
#pragma once

#include <ecmath/analysis/constants.hpp>
#include <ecmath/analysis/detail/deployed_choices.hpp>
#include <ecmath/analysis/detail/glv.hpp>
#include <ecmath/analysis/detail/group_order.hpp>
#include <ecmath/analysis/detail/hashing.hpp>
#include <ecmath/analysis/detail/pairing_data.hpp>
#include <ecmath/analysis/forms.hpp>
#include <ecmath/curve/embedding_degree.hpp>

namespace ecmath {
namespace detail {

/// Sets the order, the cofactor and the generator of the prime subgroup, or clears them.
template <finite_field Field>
void settle_subgroup(curve_constants& found, const curve_model<Field>& model, const integer& points,
                     const factoring_options& factoring, const run_options& options) {
    curve_description& curve = found.curve;
    const auto given =
        curve.generator ? std::optional{model.to_model(*curve.generator)} : std::nullopt;
    std::optional<integer> n = stated_prime_order(curve, points, options);
    if (!n) {
        factorizer work(factoring.time.value_or(std::chrono::seconds(4)),
                        factoring_hints(curve, factoring));
        const auto settled = [](const factorization& f) { return f.largest_prime().has_value(); };
        n = work.factor(points, 1, settled, options).largest_prime();
    }
    curve.order = n;
    curve.cofactor = n ? std::optional<integer>{points / *n} : std::nullopt;
    if (n && given && !given->infinity && model.curve().multiply_vartime(*n, *given).infinity)
        return;
    curve.generator.reset();
    if (!n) return;
    if (given) warn(options, "the generator does not have the subgroup's order, so it is replaced");
    const point_description g = least_generator(model.curve(), *n, points / *n);
    curve.generator =
        model.from_model({to_element(model.field(), g.x), to_element(model.field(), g.y)});
}

/// Runs the step, or notes why `part` is absent.
template <class Step>
void unless_absent(curve_constants& found, const std::string& part, const Step& step) {
    try {
        step();
    } catch (const no_such_curve& reason) {
        found.notes.push_back("no " + part + ": " + reason.what());
    } catch (const limit_exceeded& reason) {
        found.notes.push_back("no " + part + ": " + reason.what());
    }
}

inline void add_pairing(curve_constants& found, const any_field& field, const integer& trace,
                        const modular_polynomial_cache& cache, const run_options& options) {
    const integer p = characteristic(field);
    const integer& r = found.curve.order.value();
    const auto k = embedding_degree_below(p, r, max_pairing_degree + 1);
    if (!k) {
        throw no_such_curve(r == p ? "the order is p"
                                   : "the embedding degree is over " +
                                         std::to_string(max_pairing_degree));
    }
    found.pairing = {*k};
    identify_family(*found.pairing, p, trace, r);
    unless_absent(found, "G2", [&] {
        found.pairing->twist = find_pairing_twist(field, found.weierstrass, trace, *found.pairing);
    });
    if (!found.pairing->twist) return;
    pairing_twist& twist = *found.pairing->twist;
    const auto g2 = make_curve_model(twist.g2, options.backend);
    twist.cofactor_inverse = inverse_of_cofactor(twist.g2);
    add_frobenius(twist, g2);
    unless_absent(found, "hashing constants for G2", [&] {
        const integer g2_trace = field_size(twist.g2.field) + 1 - r * twist.g2.cofactor.value();
        twist.hash_to_curve = weierstrass_hashing(g2.curve(), twist.g2, g2_trace, cache, options);
        twist.hash_to_curve->h_eff = effective_cofactor(twist.g2);
    });
}

/// For a characteristic above 3.
template <finite_field Field>
void add_curve_constants(curve_constants& found, const curve_model<Field>& model,
                         const integer& trace, const modular_polynomial_cache& cache,
                         const run_options& options) {
    const curve_model<Field> short_model(model.field(), found.weierstrass);
    const auto require_subgroup = [&] {
        if (!found.weierstrass.generator)
            throw no_such_curve("no subgroup of prime order was found");
    };
    unless_absent(found, "GLV endomorphism", [&] {
        require_subgroup();
        const curve_description& e = found.weierstrass;
        found.glv =
            e.coefficients[0] * e.coefficients[1] == 0
                ? find_glv(short_model.curve(), short_model.to_model(*e.generator), *e.order)
                : find_glv_by_isogeny(short_model, e, trace, cache, options);
    });
    unless_absent(found, "hashing constants", [&] {
        const bool elligator = !model.is_weierstrass() && !is_zero(model.curve().coefficients().a2);
        found.hash_to_curve = elligator
                                  ? elligator_hashing(model, found.curve)
                                  : weierstrass_hashing(short_model.curve(), found.weierstrass,
                                                        trace, cache, options);
        if (found.curve.cofactor) found.hash_to_curve->h_eff = effective_cofactor(found.curve);
        if (elligator &&
            is_square_vartime(model.field(),
                              square(to_element(model.field(), found.hash_to_curve->a)) -
                                  model.field().from_int(4))) {
            found.notes.emplace_back(
                "RFC 9380's precondition for Elligator 2 fails, as J^2 - 4 is a square: the map "
                "gives points of the curve, but the RFC's analysis does not cover it. The "
                "constants of the Weierstrass form are for a map that it does cover");
        }
    });
    unless_absent(found, "pairing", [&] {
        require_subgroup();
        if (field_degree(found.curve.field) > 1) {
            throw no_such_curve("its constants are derived for curves over F_p");
        }
        add_pairing(found, model.field(), trace, cache, options);
    });
}

}  // namespace detail

ECMATH_API prime_constants constants_of_prime(const integer& p, const factoring_options& factoring,
                                              const run_options& options) {
    if (p == 2 || !is_prime(p)) throw invalid_input(p.str() + " is not an odd prime");
    factorizer work(factoring.time.value_or(std::chrono::milliseconds(250)), factoring.factors);
    const factorization factors = work.factor(p - 1, 1, {}, options);
    prime_constants found{p, factors.primes.at(2), 2};
    while (detail::kronecker(found.non_residue, p) != -1) ++found.non_residue;

    integer& g = found.root_of_unity_base = found.non_residue;
    const auto is_power = [&](const auto& part) {
        return powm(g, integer((p - 1) / part.first), p) == 1;
    };
    while (std::ranges::any_of(factors.primes, is_power) ||
           std::ranges::any_of(factors.composites, is_power)) {
        ++g;
    }
    if (factors.complete()) found.generator = g;
    found.root_of_unity = powm(g, integer(p >> found.two_adicity), p);
    if (p % 3 == 1) {
        const integer root = powm(g, integer(p / 3), p);
        found.cube_root_of_unity = std::min<integer>(root, p - 1 - root);
    }
    found.words = (bit_length(p) + 63) / 64;
    found.r = detail::power_of_two(64 * found.words) % p;
    found.r_squared = found.r * found.r % p;
    const integer word = detail::power_of_two(64);
    found.minus_inverse = word - integer(powm(p, integer(word - 1), word));
    return found;
}

ECMATH_API curve_constants derive_constants(const curve_description& curve,
                                            const count_function& count,
                                            const factoring_options& factoring,
                                            const modular_polynomial_cache& cache,
                                            const run_options& options) {
    curve_constants found{curve};
    const auto model = make_curve_model(curve, options.backend);
    const integer points = detail::number_of_points(curve, count, options);
    detail::settle_subgroup(found, model, points, factoring, options);
    found.weierstrass = detail::weierstrass_model(found.curve, options);
    if (characteristic(model.field()) > 3) {
        const integer trace = field_size(curve.field) + 1 - points;
        detail::add_curve_constants(found, model, trace, cache, options);
    } else {
        found.notes.emplace_back(
            "no GLV endomorphism, hashing constants or pairing: they need a characteristic above "
            "3");
    }
    found.cofactor_inverse = detail::inverse_of_cofactor(found.curve);
    detail::note_deployed_choices(found);

    // In a family, p - 1 and r - 1 share factors with x - 1, x and x + 1.
    factoring_options hinted = factoring;
    if (const auto x = found.pairing ? found.pairing->parameter : std::nullopt) {
        hinted.factors.insert(hinted.factors.end(), {*x - 1, *x, *x + 1});
    }
    for (const integer& prime : detail::known_factors(detail::field_bits(curve.field)))
        hinted.factors.push_back(prime);
    const auto constants_of = [&](const integer& p, const std::string& which) {
        prime_constants constants = constants_of_prime(p, hinted, options);
        if (!constants.generator) {
            found.notes.push_back("no generator of the " + which +
                                  " field: its size less 1 was not factored in the time allowed. "
                                  "root_of_unity_base is a non-residue that may well be one");
        }
        return constants;
    };
    if (const integer p = characteristic(curve.field); p != 2)
        found.base_field = constants_of(p, "base");
    if (found.curve.order > 2) {
        found.scalar_field = constants_of(*found.curve.order, "scalar");
    } else {
        found.notes.emplace_back("no scalar field: no subgroup of odd prime order was found");
    }
    return found;
}

}  // namespace ecmath
