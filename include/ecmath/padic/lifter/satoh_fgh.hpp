// Satoh's algorithm in characteristic 2, after Fouquet, Gaudry and Harley: lift the whole cycle of
// conjugate curves, then multiply what Velu's formulas give for each of its isogenies.
#pragma once

#include <ecmath/padic/detail/lifter/phi2.hpp>
#include <ecmath/padic/lifter.hpp>
#include <ecmath/padic/ring.hpp>

#include <algorithm>
#include <utility>
#include <vector>

namespace ecmath {
namespace detail::padic {

/// The lifted j-invariants of the cycle, J_i after J_(i+1), where j_i = j_(i+1)^2.
///
/// A multivariate Newton step on Phi_2(J_i, J_(i+1)) = 0 has a cyclic bidiagonal Jacobian:
/// Phi_X d_i + Phi_Y d_(i+1) = Phi_2/2^h. Since Phi_Y is even, back substitution from any guess is
/// right to m bits after m rows. So each step is a filter on the stream of the step before, and the
/// cycle is never held in memory.
template <class Ring>
class conjugate_cycle {
public:
    /// The first call of next() gives the lift of j itself.
    conjugate_cycle(const Ring& ring, const typename Ring::residue_element& j, int bits,
                    const run_options& options)
        : ring_(ring), options_(options) {
        require_outside_f4(j);
        int lead = 0;  // the rows that the steps consume before their first exact one
        for (int k = bits; k > 1; k = (k + 1) / 2) {
            steps_.insert(steps_.begin(), {k, {}, ring.sum(1, {0})});
            lead += k / 2;
        }
        j_ = frobenius(j, -lead);
        for (std::size_t s = 0; s < steps_.size(); ++s) {
            report_bits(options, (steps_[s].bits + 1) / 2, bits);
            steps_[s].previous = next(s);
            for (int row = 1; row < steps_[s].bits / 2; ++row) next(s + 1);
        }
    }

    padic_element next() { return next(steps_.size()); }

private:
    struct newton_step {
        int bits;
        padic_element previous;    ///< J_(i+1), as it came in
        padic_element correction;  ///< d_(i+1)
    };

    /// The next invariant after this many steps.
    padic_element next(std::size_t steps) {
        if (steps == 0) {
            check_stop(options_);
            return ring_.lift(std::exchange(j_, square(j_)));
        }
        auto& [bits, previous, d] = steps_[steps - 1];
        const int m = bits / 2;
        const int h = bits - m;
        auto j = next(steps - 1);
        const auto [dx, dy] = phi2_derivatives(ring_, j, previous, m);
        const auto v =
            ring_.sum(m, {phi2(ring_, j, previous, bits) >> h, -ring_.multiply(dy, d, m)});
        d = ring_.multiply(v, inverse(ring_, dx, m), m);
        previous = std::move(j);
        return ring_.sum(bits, {previous, padic_term(d, -1, h)});
    }

    const Ring& ring_;
    const run_options& options_;
    typename Ring::residue_element j_;
    std::vector<newton_step> steps_;
};

/// A root mod 2^bits, from x to x.bits() bits. value(x, k) and slope(x, k) give a function and its
/// derivative, a unit, mod 2^k. A step goes from h bits to 2h - loss.
template <class Ring, class Value, class Slope>
padic_element newton_root(const Ring& ring, padic_element x, int bits, int loss, Value value,
                          Slope slope) {
    if (x.bits() >= bits) return x;
    x = newton_root(ring, std::move(x), (bits + loss + 1) / 2, loss, value, slope);
    const int h = x.bits();
    const int m = bits - h;
    const auto step =
        ring.multiply(ring.sum(m, {value(x, bits) >> h}), inverse(ring, slope(x, m), m), m);
    return ring.sum(bits, {x, padic_term(step, -1, h)});
}

/// The A for which y^2 + xy = x^3 + A has invariant J: the root of 1 + J(x + 432x^2).
template <class Ring>
padic_element lift_a6(const Ring& ring, const padic_element& j, int bits) {
    const int start = std::min(bits, 4);
    return newton_root(
        ring, ring.sum(start, {-inverse(ring, j, start)}), bits, 0,
        [&](const padic_element& x, int k) {
            return ring.sum(k, {ring.multiply(j, ring.sum(k, {x, 432 * ring.square(x, k)}), k), 1});
        },
        [&](const padic_element& x, int k) {
            return ring.sum(k, {j, 864 * ring.multiply(j, x, k)});
        });
}

/// Half the abscissa of the 2-torsion point in the kernel: the root of (8x^3 + x^2 + A)/2.
template <class Ring>
padic_element lift_two_torsion(const Ring& ring, const padic_element& a6,
                               const padic_element& next_j, int bits) {
    return newton_root(
        ring, inverse(ring, next_j, std::min(bits, 2)), bits, 1,
        [&](const padic_element& x, int k) {
            const auto cubic =
                ring.multiply(ring.square(x, k + 1), ring.sum(k + 1, {x << 3, 1}), k + 1);
            return ring.sum(k, {ring.sum(k + 1, {cubic, a6}) >> 1});
        },
        [&](const padic_element& x, int k) { return ring.sum(k, {x, 12 * ring.square(x, k)}); });
}

}  // namespace detail::padic

/// A lifter: Satoh's, after Fouquet, Gaudry and Harley.
struct satoh_fgh {
    /// The name by which results and messages call it.
    static constexpr std::string_view name = "satoh-fgh";

    /// What it asks of its caller at this degree.
    [[nodiscard]] static lifter_needs needs(int degree) {
        return {.modulus = modulus_lift::sparse,
                .ring_bits = unit_root_bits(degree) + 1,
                .max_degree = 2048,
                .lifts_subfield_curves = false,
                .transforms = 6};
    }

    /// The j-invariant of the canonical lift, mod 2^bits, with either modulus. Throws invalid_input
    /// if j is in F_4.
    template <class Ring>
    static padic_element lift_j(const Ring& ring, const typename Ring::residue_element& j, int bits,
                                const run_options& options = {}) {
        return detail::padic::conjugate_cycle<Ring>(ring, j, bits, options).next();
    }

    /// The unit root c of Frobenius. c^2 is the product over the cycle of (1 - 504 Z_i + 19008 A_i)
    /// / ((1 + 240(Z_i + 12 Z_i^2)) (1 + 864 A_(i+1))).
    template <class Ring, class Norm>
    static integer unit_root(const Ring& ring, const typename Ring::residue_element& a6,
                             const Norm& /*norm*/, const run_options& options) {
        using namespace detail::padic;
        const int n = ring.degree();
        const int bits = unit_root_bits(n) + 1;
        conjugate_cycle<Ring> cycle(ring, inverse(a6), bits - 2, options);
        auto above = ring.sum(bits, {1});
        auto below = above;
        auto next_j = cycle.next();
        for (int i = 0; i < n; ++i) {
            detail::report(
                options, {"conjugates", static_cast<detail::u64>(i), static_cast<detail::u64>(n)});
            auto j = cycle.next();
            const auto a = lift_a6(ring, j, bits - 2);
            const auto z = lift_two_torsion(ring, a, next_j, bits - 3);
            above = ring.multiply(above, ring.sum(bits, {1, -504 * z, 19008 * a}), bits);
            below = ring.multiply(below, ring.sum(bits, {1, 240 * z, 2880 * ring.square(z, bits)}),
                                  bits);
            below = ring.multiply(below, ring.sum(bits, {1, 864 * a}), bits);  // each A comes once
            next_j = std::move(j);
        }
        // Both products are norms, so they lie in Z_2.
        return square_root(divide(ring.coefficient(above, 0), ring.coefficient(below, 0), bits),
                           bits - 1);
    }
};

}  // namespace ecmath
