// Candidates for the Frobenius polynomial of any curve in odd characteristic: s1 and s2 modulo 2,
// over F_p also modulo small odd primes, and then baby and giant steps.
#pragma once

#include <ecmath/genus2/description.hpp>
#include <ecmath/genus2/detail/schoof.hpp>
#include <ecmath/genus2/detail/settle.hpp>
#include <ecmath/genus2/detail/torsion_plan.hpp>

#include <cmath>
#include <vector>

namespace ecmath::detail::genus2 {

/// s1 and s2 modulo 2. Frobenius permutes the six branch points, so its polynomial is the product
/// of the x^d - 1 over the degrees d of the factors of f, over (x - 1)^2.
template <finite_field Field>
std::array<int, 2> traces_modulo_two(const polynomial<Field>& f) {
    unsigned product = f.degree() == 5 ? 3 : 1;
    for (const auto& part : irreducible_factors(f)) product ^= product << part.factor.degree();
    const unsigned quotient = product >> 2 ^ product >> 4 ^ product >> 6;
    return {static_cast<int>(quotient >> 3 & 1), static_cast<int>(quotient >> 2 & 1)};
}

/// Asks the filter about l, given s1 and s = s2 - 2q modulo l. The two orders are the norms of
/// q + 1 -+ z.
inline bool passes(const small_factor_filter& go_on, int l, const integer& q,
                   const std::array<int, 2>& traces) {
    const int next = static_cast<int>((q + 1) % l);
    const auto [s1, s] = traces;
    return go_on(l, (next * (next - s1) + s) % l == 0, (next * (next + s1) + s) % l == 0);
}

/// The curve is y^2 = f.
class general_count {
public:
    explicit general_count(const any_field& field)
        : q_{field_size(field)},
          costs_{field},
          pairs_{32.0 / 3 * std::pow(static_cast<double>(q_), 1.5) / 4} {
        if (field.field_if<prime_field>() == nullptr) return;
        for (const int l : {3, 5, 7, 11, 13, 17, 19}) {
            if (costs_.has_room(l * l)) steps_.push_back({l, costs_.kernel(l * l), 1.0 * l * l});
        }
    }

    [[nodiscard]] double seconds() const { return planned_seconds(steps_, pairs_, costs_); }

    /// The polynomial, if it is the square of a quadratic. No search for s1 and s2 could find that:
    /// a whole line of pairs kills every divisor.
    [[nodiscard]] std::optional<frobenius_polynomial> as_square(jacobian_pair& groups,
                                                                const run_options& options) const {
        const integer reach = sqrt(4 * q_);
        const integer base = 8 * sqrt(reach);  // z = base x + y
        const auto draw = [&](int side) -> divisor_equation {
            const any_law& law = groups.law(side);
            const any_point d = groups.draw(side);
            const any_point unit = side == 0 ? law.negate(d) : d;
            return {law, law.multiply(q_ + 1, d), law.multiply(base, unit), unit};
        };
        const auto heights = [&](const integer&, const integer&) {
            return integer_pair{0, base - 1};
        };
        for (const auto& [x, y] : search_pairs(draw, {reach / base + 1, heights}, {}, options)) {
            const integer z = base * x + y;
            if (abs(z) <= reach && groups.has_scalar_trace(z)) {
                return frobenius_polynomial{q_, 2 * z, z * z + 2 * q_};
            }
        }
        return std::nullopt;
    }

    /// Nothing if `go_on` gives up.
    [[nodiscard]] std::optional<shortlist> candidates(const polynomial<any_field>& f,
                                                      jacobian_pair& groups,
                                                      const small_factor_filter& go_on,
                                                      const run_options& options) const {
        residue_classes classes;
        const std::array<int, 2> parity = traces_modulo_two(f);
        classes.restrict(2, [&](int s1, int s2) { return std::array{s1, s2} == parity; });
        if (!passes(go_on, 2, q_, parity)) return std::nullopt;
        if (const auto chi = as_square(groups, options)) return shortlist{{*chi}, "square"};
        bool abandoned = false;
        follow_plan(steps_, pairs_, costs_, [&](const torsion_step& step) {
            if (abandoned) return 1.0;
            const int l = step.l;
            const auto traces = traces_modulo(
                l, from_integers(*f.field().field_if<prime_field>(), to_integers(f)), options);
            if (!traces) return 1.0;
            const std::array known{(*traces)[0], static_cast<int>(((*traces)[1] + 2 * q_) % l)};
            classes.restrict(l, [&](int s1, int s2) { return std::array{s1, s2} == known; });
            abandoned = !passes(go_on, l, q_, *traces);
            return step.gain;
        });
        if (abandoned) return std::nullopt;

        // The order q^2 + 1 -+ s1 (q + 1) + s2 kills D.
        const auto draw = [&](int side) -> divisor_equation {
            const any_law& law = groups.law(side);
            const any_point d = groups.draw(side);
            const auto products =
                law.multiples(std::array{q_ * q_ + 1, (2 * side - 1) * (q_ + 1)}, d);
            return {law, products[0], products[1], d};
        };
        // 2 |s1| sqrt q - 2q <= s2 <= s1^2/4 + 2q
        const auto heights = [&](const integer& low, const integer& high) {
            const integer least = std::clamp(integer{0}, low, high);
            const integer most = std::max(abs(low), abs(high));
            return integer_pair{sqrt(4 * q_ * least * least) - 2 * q_, most * most / 4 + 2 * q_};
        };
        shortlist found{{}, classes.modulus > 2 ? "schoof" : "steps"};
        for (const auto& [s1, s2] :
             search_pairs(draw, {sqrt(16 * q_), heights}, classes, options)) {
            found.candidates.push_back({q_, s1, s2});
        }
        return found;
    }

private:
    integer q_;
    count_costs costs_;
    double pairs_;
    std::vector<torsion_step> steps_;
};

}  // namespace ecmath::detail::genus2
