// For a pairing-friendly curve over F_p: its family and parameter, a tower, and the twist that
// holds G2.
#pragma once

#include <ecmath/analysis/constant_types.hpp>
#include <ecmath/analysis/detail/published_choices.hpp>
#include <ecmath/cm/pairing_families.hpp>
#include <ecmath/core/factor.hpp>
#include <ecmath/curve/curve_model.hpp>
#include <ecmath/curve/trace.hpp>

#include <functional>
#include <numeric>
#include <optional>
#include <random>
#include <vector>

namespace ecmath::detail {

/// The whole x with f(x) = value, for a family's polynomial, which grows with |x| from 16 on.
inline std::vector<integer> family_preimages(const rational_polynomial& f, const integer& value) {
    const rational_polynomial numerator{f.terms};
    std::vector<integer> found;
    for (const int sign : {1, -1}) {
        integer x = 0;
        for (int bit = bit_length(value) / 2 + 4; bit-- > 0;) {
            const integer larger = x + sign * power_of_two(bit);
            if (numerator(larger).value() <= value * f.denominator) x = larger;
        }
        if (abs(x) >= 16 && f(x) == value) found.push_back(x);
    }
    for (int x = -15; x < 16; ++x) {
        if (f(x) == value) found.emplace_back(x);
    }
    return found;
}

inline void identify_family(pairing_constants& pairing, const integer& p, const integer& trace,
                            const integer& r) {
    const int k = pairing.embedding_degree;
    for (const family_polynomials& family : all_family_polynomials()) {
        if (family.embedding_degree != k) continue;
        const bool lifted = family.is_lifted();
        for (const integer& x :
             family_preimages(lifted ? family.order : family.prime, lifted ? r : p)) {
            const auto t = family.trace(x);
            if (!t || (lifted ? (trace - *t) % r != 0 : trace != *t)) continue;
            pairing.family = family.name;
            pairing.parameter = x;
            return;
        }
    }
    if (k != 3 && k != 4 && k != 6) return;
    const integer x = k == 3 ? (trace + 1) / 6 : k == 4 ? -trace : (trace - 1) / 2;
    if (const cm_parameters member = mnt_member(k, x); member.p == p && member.order == r) {
        pairing.family = "MNT" + std::to_string(k);
        pairing.parameter = x;
    }
}

/// Whether w^d - c is irreducible: c is no l-th power for a prime l in d, and q = 1 mod 4 if 4 | d.
template <finite_field Field>
bool binomial_is_irreducible(const Field& field, int d, const element_t<Field>& c) {
    const integer units = integer(field_size(field)) - 1;
    if (is_zero(c) || (d % 4 == 0 && units % 4 != 0)) return false;
    if (d % 2 == 0 && is_square_vartime(field, c)) return false;
    for (int l = 3; l <= d; l += 2) {
        if (d % l != 0 || !is_prime(l)) continue;
        if (units % l != 0 || pow(field, c, units / l) == field.one()) return false;
    }
    return true;
}

/// F_p[u]/(u^e + c) for the least c > 0, or the default field if no such binomial is irreducible.
inline any_field tower_base(const any_field& field, int e) {
    const integer p = characteristic(field);
    validate_extension_size(p, e);
    for (int c = 1; c < 200 && c < p; ++c) {
        if (!binomial_is_irreducible(field, e, field.from_int(-c))) continue;
        std::vector<integer> modulus(static_cast<std::size_t>(e) + 1);
        modulus.front() = c;
        modulus.back() = 1;
        return any_field(make_extension_field({p, modulus}));
    }
    return any_field(make_extension_field(p, e));
}

/// The one of `traces`, which has them all, that is the curve's: the others fail on a point.
template <finite_field Field>
integer trace_among(const weierstrass_curve<Field>& curve, std::vector<integer> traces) {
    std::mt19937_64 random;
    for (int trial = 0; trial < 64 && (trial == 0 || traces.size() > 1); ++trial) {
        const auto p = curve.random_point(random);
        const auto target = curve.multiply_vartime(integer(field_size(curve.field())) + 1, p);
        std::erase_if(traces,
                      [&](const integer& t) { return curve.multiply_vartime(t, p) != target; });
    }
    if (traces.empty()) throw internal_error("no trace fits the twist");
    if (traces.size() > 1) throw no_such_curve("the field is too small to tell the twists apart");
    return traces.front();
}

/// The cofactor times the point with the least x, and then the lesser y, that it does not kill.
template <finite_field Field>
point_description least_generator(const weierstrass_curve<Field>& curve, const integer& r,
                                  integer cofactor) {
    remove_factor(cofactor, r);
    for (integer x = 0; x < field_size(curve.field()); ++x) {
        auto p = curve.lift_x(to_element(curve.field(), x));
        if (!p) continue;
        if (to_integer(curve.negate(*p).y) < to_integer(p->y)) p = curve.negate(*p);
        auto g = curve.multiply_vartime(cofactor, *p);
        if (g.infinity) continue;
        for (int i = bit_length(field_size(curve.field())) + 2; i > 0; --i) {
            const auto next = curve.multiply_vartime(r, g);
            if (next.infinity) return describe(g);
            g = next;
        }
        break;
    }
    throw internal_error("the curve has no point of the order that was found");
}

/// The twist of degree d over `field` whose order r divides. `trace` is the curve's own there, and
/// xi is the first of xi, next(xi), ... that gives a tower.
inline pairing_twist find_g2(const any_field& field, const field_description& described,
                             const std::vector<integer>& coefficients, int d, const integer& trace,
                             const integer& r, any_element xi,
                             const std::function<any_element(const any_element&)>& next) {
    for (int tries = 0; !binomial_is_irreducible(field, d, xi); ++tries, xi = next(xi)) {
        if (tries == 1000) throw no_such_curve("no small element gives a tower");
    }
    const integer q = field_size(field);
    std::vector<integer> traces{-trace};
    if (d > 2) {
        const int cm = d == 4 ? 4 : 3;
        traces = traces_of_twists(cm, {trace, exact_sqrt((4 * q - trace * trace) / cm).value()});
    }
    for (const char type : {'M', 'D'}) {
        const auto c = type == 'M' ? xi : inverse(xi);
        const weierstrass_curve twist(field,
                                      to_element(field, coefficients[0]) * pow(field, c, 4 / d),
                                      to_element(field, coefficients[1]) * pow(field, c, 6 / d));
        const integer points = q + 1 - trace_among(twist, traces);
        if (points % r != 0) continue;
        curve_description g2 = describe(twist, described);
        g2.order = r;
        g2.cofactor = points / r;
        g2.generator = least_generator(twist, r, points / r);
        return {d, to_integer(xi), type, std::move(g2)};
    }
    throw no_such_curve("no twist has a point of the subgroup's order");
}

/// For a short curve with the embedding degree k >= 2. Throws no_such_curve with the reason if G2
/// has no twist, and limit_exceeded if its field is too large.
inline pairing_twist find_pairing_twist(const any_field& field, const curve_description& curve,
                                        const integer& trace, const pairing_constants& pairing) {
    const integer p = characteristic(field);
    const integer& r = curve.order.value();
    const int automorphisms = trace == 0                   ? 2
                              : curve.coefficients[0] == 0 ? 6
                              : curve.coefficients[1] == 0 ? 4
                                                           : 2;
    const int d = std::gcd(automorphisms, pairing.embedding_degree);
    const int e = pairing.embedding_degree / d;
    if (d == 1) throw no_such_curve("no twist has a degree that divides the embedding degree");
    if (e == 1) {
        const bool listed = pairing.family == "BW6" && pairing.parameter == bw6_761_parameter;
        return find_g2(field, curve.field, curve.coefficients, d, trace, r,
                       field.from_int(listed ? -4 : -1),
                       [&](const any_element& c) {  // -1, 2, -2, 3, -3, ...
                           return 2 * to_integer(c) > p ? field.one() - c : -c;
                       });
    }
    integer before = 2, t = trace;  // the traces over F_p^i
    for (int i = 1; i < e; ++i) before = std::exchange(t, trace * t - p * before);
    const any_field base = tower_base(field, e);
    pairing_twist twist =
        find_g2(base, describe(base), curve.coefficients, d, t, r, to_element(base, p),
                [&](const any_element& c) { return c + base.one(); });
    if (pairing.family == "BN" && pairing.parameter == bn254_parameter) {
        const auto part = [](std::size_t i) { return integer(bn254_g2_generator.at(i)); };
        const point_description listed{part(0) + p * part(1), part(2) + p * part(3)};
        const curve_model model(base, twist.g2);
        const auto g = model.find_point(listed);
        if (g && model.curve().multiply_vartime(r, *g).infinity) twist.g2.generator = listed;
    }
    return twist;
}

inline std::optional<integer> inverse_of_cofactor(const curve_description& curve) {
    integer h = curve.cofactor.value_or(0);
    if (!curve.order || mpz_invert(raw(h), raw(h), raw(*curve.order)) == 0) return std::nullopt;
    return h;
}

/// With gamma = w^(p - 1), each w^(p^i)/w is gamma times the p-th power of the one before. The
/// twist maps to the curve by (x w^2, y w^3) if its type is D, and by their inverses if it is M. So
/// psi, which is Frobenius between that map and its inverse, has gamma^2 and gamma^3 or their
/// inverses.
inline void add_frobenius(pairing_twist& twist, const curve_model<any_field>& model) {
    const any_field& field = model.field();
    const integer p = characteristic(field);
    const int e = field_degree(twist.g2.field);
    const any_element gamma = pow(to_element(field, twist.xi), (p - 1) / twist.degree);
    any_element power = field.one();
    for (int i = 0; i < e * twist.degree; ++i, power = gamma * pow(power, p)) {
        twist.frobenius.push_back(to_integer(power));
    }
    for (int i = 0; e > 1 && i < e; ++i) {
        power = i == 0 ? to_element(field, p) : pow(power, p);
        twist.base_frobenius.push_back(to_integer(power));
    }
    const any_element step = twist.type == 'D' ? gamma : inverse(gamma);
    const any_element c = square(step), d = c * step;
    const auto g = model.to_model(twist.g2.generator.value());
    if (model.curve().multiply_vartime(p, g) == affine_point{c * pow(g.x, p), d * pow(g.y, p)}) {
        twist.psi = {to_integer(c), to_integer(d)};
    }
}

}  // namespace ecmath::detail
