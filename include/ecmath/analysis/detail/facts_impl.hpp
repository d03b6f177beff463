// The bodies of analysis/facts.hpp.
#pragma once

#include <ecmath/analysis/detail/conductor.hpp>
#include <ecmath/analysis/detail/group_order.hpp>
#include <ecmath/analysis/facts.hpp>
#include <ecmath/core/detail/cm_discriminant.hpp>
#include <ecmath/curve/curve_model.hpp>
#include <ecmath/curve/embedding_degree.hpp>
#include <ecmath/curve/torsion.hpp>
#include <ecmath/curve/twists.hpp>

namespace ecmath {
namespace detail {

/// The factors that were found, prime or not.
inline std::map<integer, int> all_parts(const factorization& factors) {
    std::map<integer, int> parts = factors.primes;
    parts.insert(factors.composites.begin(), factors.composites.end());
    return parts;
}

/// An order that was computed as if every part were prime is a multiple of the true one, which has
/// at least one prime of each composite that was needed.
inline bounded_integer order_bounds(const integer& multiple, const factorization& factors) {
    bounded_integer order{multiple, multiple};
    for (const auto& [composite, exponent] : factors.composites) {
        if (remove_factor(order.least, composite) > 0) order.least *= trial_division_bound;
    }
    return order;
}

/// The order of q modulo the prime n.
inline bounded_integer embedding_degree_of(const integer& q, const integer& n, factorizer& work,
                                           const run_options& options) {
    if (const auto small = embedding_degree_below(q, n, 64)) return {*small, *small};
    const factorization factors = work.factor(n - 1, 0.5, {}, options);
    integer k = n - 1;
    for (const auto& [part, exponent] : all_parts(factors)) {
        while (k % part == 0 && powm(q, integer(k / part), n) == 1) k /= part;
    }
    return order_bounds(k, factors);
}

template <finite_field Field>
std::optional<group_structure> structure_of(const curve_model<Field>& model,
                                            const curve_facts& facts, const run_options& options) {
    // A composite that is prime to q - 1 belongs to the cyclic part. If t^2 = 4q, Frobenius is an
    // integer and the group is (Z/n)^2.
    const integer units = field_size(facts.curve.field) - 1;
    for (const auto& [composite, exponent] : facts.factors.composites) {
        if (gcd(composite, units) != 1 && facts.frobenius_discriminant != 0) return std::nullopt;
    }
    const group_basis<Field> basis(model.curve(), facts.points, all_parts(facts.factors), options);
    group_structure structure{
        {basis.n1}, {model.from_model(basis.first)}, facts.factors.complete()};
    if (basis.n2 > 1) {
        structure.orders.push_back(basis.n2);
        structure.generators.push_back(model.from_model(basis.second));
    }
    if (!basis.independent) structure.generators.clear();
    return structure;
}

template <finite_field Field>
void add_twists(curve_facts& facts, const weierstrass_curve<Field>& curve,
                const count_function& count, factorizer& work, const run_options& options) {
    const auto twists = all_twists(curve);
    for (std::size_t i = 1; i < twists.size(); ++i) {
        curve_facts::twist twist{describe(twists[i], facts.curve.field),
                                 facts.points + 2 * facts.trace};
        if (twists.size() > 2) twist.points = count(twist.curve, options).points;
        twist.factors =
            work.factor(twist.points, 1 / static_cast<double>(twists.size() - i), {}, options);
        facts.twists.push_back(std::move(twist));
    }
}

template <finite_field Field>
curve_facts facts_of(const curve_model<Field>& model, const curve_description& stated,
                     const count_function& count, const factoring_options& factoring,
                     const std::optional<point_description>& point, const run_options& options) {
    const weierstrass_curve<Field>& curve = model.curve();
    const integer q = field_size(model.field());
    const auto given = point ? std::optional{model.to_model(*point)} : std::nullopt;

    curve_facts facts{stated, number_of_points(stated, count, options)};
    facts.trace = q + 1 - facts.points;
    facts.j = to_integer(curve.j_invariant());
    facts.discriminant = to_integer(curve.discriminant());
    facts.supersingular = facts.trace % characteristic(model.field()) == 0;
    facts.frobenius_discriminant = facts.trace * facts.trace - 4 * q;

    const std::vector<integer> hints = factoring_hints(stated, factoring);
    factorizer work(factoring.time.value_or(std::chrono::seconds(4)), hints);
    facts.factors = work.factor(facts.points, factoring.time ? 0.7 : 1, {}, options);
    if (!factoring.time) work = factorizer(std::chrono::milliseconds(500), hints);

    facts.structure = structure_of(model, facts, options);
    const auto order_of = [&](const auto& p) {
        return order_bounds(point_order(curve, p, all_parts(facts.factors)), facts.factors);
    };
    if (given) facts.point_order = order_of(*given);
    if (const auto g = stated.generator ? model.find_point(*stated.generator) : std::nullopt) {
        facts.generator_order = order_of(*g);
        if (facts.generator_order->exact() && stated.order &&
            *stated.order != facts.generator_order->most) {
            warn(options, "the stated order is not that of the generator");
        }
    } else if (stated.generator) {
        warn(options, "the generator is not on the curve");
    }

    if (facts.frobenius_discriminant != 0) {
        const factorization parts = work.factor(-facts.frobenius_discriminant, 0.4, {}, options);
        const auto size = cm_discriminant_size(parts);
        facts.cm_discriminant = {-size.most, -size.least};
        if (!facts.supersingular) {
            const auto [least, most] =
                conductor_bounds(model.field(), curve.j_invariant(), parts, options);
            facts.conductor = {least, most};
        }
    }
    facts.subgroup_order = stated_prime_order(stated, facts.points, options);
    if (!facts.subgroup_order) facts.subgroup_order = facts.factors.largest_prime();
    if (facts.subgroup_order && q % *facts.subgroup_order != 0) {
        facts.embedding_degree = embedding_degree_of(q, *facts.subgroup_order, work, options);
    }
    add_twists(facts, curve, count, work, options);
    return facts;
}

}  // namespace detail

ECMATH_API curve_facts analyse_curve(const curve_description& curve, const count_function& count,
                                     const factoring_options& factoring,
                                     const std::optional<point_description>& point,
                                     const run_options& options) {
    return detail::facts_of(make_curve_model(curve, options.backend), curve, count, factoring,
                            point, options);
}

}  // namespace ecmath
