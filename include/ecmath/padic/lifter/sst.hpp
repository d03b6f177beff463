// The algorithm of Satoh, Skjernaa and Taguchi: lift j alone, by Phi_2(sigma^-1 J, J) = 0.
#pragma once

#include <ecmath/padic/detail/lifter/blocks.hpp>
#include <ecmath/padic/detail/lifter/phi2.hpp>
#include <ecmath/padic/lifter.hpp>
#include <ecmath/padic/ring.hpp>

namespace ecmath {
namespace detail::padic {

template <class Ring>
struct j_equation {
    const Ring& ring;
    typename Ring::residue_element inverse_of_dy;  ///< 1/(j^2 + sqrt j)

    [[nodiscard]] padic_element value(const padic_element& x, const padic_element& y,
                                      int bits) const {
        return phi2(ring, x, y, bits);
    }
    [[nodiscard]] auto derivatives(const padic_element& x, const padic_element& y, int bits) const {
        return phi2_derivatives(ring, x, y, bits);
    }
    [[nodiscard]] padic_element correction(const padic_element& v, int /*bits*/) const {
        return ring.lift(inverse_of_dy * ring.residue(v));
    }
};

}  // namespace detail::padic

/// A lifter: Satoh, Skjernaa and Taguchi's.
struct sst {
    /// The name by which results and messages call it.
    static constexpr std::string_view name = "sst";

    /// The size W of a block in bits, or 0 for no blocks, which is Gaudry's Algorithm 1.
    int block_bits = 16;

    /// What it asks of its caller at this degree.
    [[nodiscard]] lifter_needs needs(int degree) const {
        detail::padic::check_block_bits(block_bits);
        return {.ring_bits = unit_root_bits(degree) + 2,
                .max_degree = detail::padic::max_degree_in_blocks(block_bits),
                .lifts_subfield_curves = false,
                .transforms = 16};
    }

    /// The j-invariant of the canonical lift, mod 2^bits. Throws invalid_input if j is in F_4.
    template <class Ring>
    padic_element lift_j(const Ring& ring, const typename Ring::residue_element& j, int bits,
                         const run_options& options = {}) const {
        detail::padic::check_block_bits(block_bits);
        detail::padic::require_outside_f4(j);
        const detail::padic::j_equation<Ring> equation{ring, inverse(square(j) + sqrt(j))};
        return detail::padic::lift_in_blocks(ring, equation, ring.lift(j), bits, block_bits,
                                             options);
    }

    /// The unit root c of Frobenius. With X = sigma^-1(J), c^2 is the norm of -J Phi_Y / (X Phi_X /
    /// 2) at (X, J).
    template <class Ring, class Norm>
    integer unit_root(const Ring& ring, const typename Ring::residue_element& a6, const Norm& norm,
                      const run_options& options) const {
        const int bits = unit_root_bits(ring.degree()) + 1;
        const auto j = lift_j(ring, inverse(a6), bits + 1, options);
        const auto x = ring.inverse_frobenius(j, bits + 1);
        const auto [dx, dy] = detail::padic::phi2_derivatives(ring, x, j, bits + 1);
        const auto below = ring.multiply(x, ring.sum(bits, {dx >> 1}), bits);
        const auto above = ring.sum(bits, {-ring.multiply(j, dy, bits)});
        const auto ratio = ring.multiply(above, inverse(ring, below, bits), bits);
        return detail::padic::square_root(norm(ring, ratio, bits, options), bits - 1);
    }
};

}  // namespace ecmath
