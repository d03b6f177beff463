// From a step's order to its curve and point.
#pragma once

#include <ecmath/cm/class_polynomial.hpp>
#include <ecmath/prove/detail/descent.hpp>
#include <ecmath/prove/detail/ring_curve.hpp>

#include <array>

namespace ecmath::detail {

/// y^2 = x^3 + ax + b
struct witness_curve {
    integer a;
    integer b;
};

inline integer witness_j_invariant(const descent_step& step, const residue_ring& ring,
                                   const run_options& options) {
    const genus_polynomial factor{step.discriminant.factors(), options};
    std::vector<ring_residue> terms;
    for (const integer& c : factor.modulo(step.n, step.roots)) terms.push_back(ring.from(c));
    const auto x = split_off_root(quotient_rings{ring}, monic(ring, std::move(terms)), options);
    if (!x) refuse_pseudoprime(step.n);
    return to_integer(pow(*x, factor.exponent()));
}

/// Two curves, of which one has the step's order m. For j = 0 and 1728, m's small factors rule out
/// the other twists: y^2 = x^3 + b has a point of order 2 if b is a cube and one of order 3 if b is
/// a square, and 4 divides the order of y^2 = x^3 + ax if a is a square.
inline std::array<witness_curve, 2> possible_twists(const descent_step& step,
                                                    const residue_ring& ring,
                                                    const run_options& options) {
    const integer& n = step.n;
    const integer m = n + 1 - step.t;
    const integer c = ring.least_non_residue();
    if (step.discriminant.d == 4) {
        const integer a = m % 4 == 0 ? integer{1} : c;
        return {{{a, 0}, {a * c * c, 0}}};
    }
    if (step.discriminant.d == 3) {
        const integer b = m % 3 == 0 ? integer{1} : c * c * c;
        if (m % 2 == 0) return {{{0, b}, {0, b}}};
        integer g = 2;
        while (powm(g, n / 3, n) == 1) ++g;
        return {{{0, b * g * g}, {0, b * g * g * g * g}}};
    }
    const integer j = witness_j_invariant(step, ring, options);
    const integer k = j * unit_inverse(1728 - j, n) % n;
    return {{{3 * k, 2 * k}, {3 * k * c * c, 2 * k * c * c * c}}};
}

/// A point costs no square root: if v = x^3 + ax + b is a square, then (vx, v^2) lies on the
/// isomorphic curve with the coefficients v^2 a and v^3 b.
inline certificate_step build_witness(const descent_step& step, const run_options& options) {
    const integer& n = step.n;
    const integer s = (n + 1 - step.t) / step.q;
    const residue_ring ring{n, options.backend};
    const std::array<witness_curve, 2> twists = possible_twists(step, ring, options);
    // A point with a small x may come from a torsion point over Q.
    integer x = 1 << 16;
    for (std::size_t attempt = 0; attempt < 40; ++attempt) {
        const auto& [a, b] = twists[attempt % 2];
        integer v;
        do {
            ++x;
            v = mod((x * x + a) * x + b, n);
        } while (kronecker(v, n) != 1);
        certificate_step witness{n, step.t, s, mod(a * v * v, n), v * x % n, v * v % n};
        if (gcd(4 * a * a * a + 27 * b * b, n) != 1) break;

        ring_curve curve{ring, witness.a};
        const auto point = curve.multiply(s, {ring.from(witness.x), ring.from(witness.y)});
        if (point && curve.multiply(step.q - 1, *point) == ring_curve::negate(*point))
            return witness;
    }
    refuse_pseudoprime(n);
}

}  // namespace ecmath::detail
