// Gaudry's modified SST: the lift in blocks, on the modular equation of the AGM.
#pragma once

#include <ecmath/padic/detail/lifter/blocks.hpp>
#include <ecmath/padic/lifter.hpp>

#include <utility>

namespace ecmath {
namespace detail::padic {

/// E = u^2 + Y + 4XY, where u = X + 2Y + 8XY.
template <class Ring>
struct agm_equation {
    const Ring& ring;

    /// Cost: P + S + 2R.
    [[nodiscard]] padic_element value(const padic_element& x, const padic_element& y,
                                      int bits) const {
        const auto xy = ring.multiply(x, y, bits);
        const auto u = ring.sum(bits, {x, 2 * y, 8 * xy});
        return ring.sum(bits, {ring.square(u, bits), y, 4 * xy});
    }
    /// 2u(1 + 8Y) + 4Y and (1 + 4X)(1 + 4u). Cost: 3P + 3R.
    [[nodiscard]] auto derivatives(const padic_element& x, const padic_element& y, int bits) const {
        const auto u = ring.sum(bits, {x, 2 * y, 8 * ring.multiply(x, y, bits)});
        return std::pair{ring.sum(bits, {2 * u, 16 * ring.multiply(u, y, bits), 4 * y}),
                         ring.sum(bits, {1, 4 * x, 4 * u, 16 * ring.multiply(u, x, bits)})};
    }
    /// The second derivative is 1 mod 2, so no division is needed.
    [[nodiscard]] padic_element correction(const padic_element& v, int bits) const {
        return ring.sum(bits, {-v});
    }
};

}  // namespace detail::padic

/// A lifter: Gaudry's modified SST.
struct msst {
    /// The name by which results and messages call it.
    static constexpr std::string_view name = "msst";

    int block_bits = 16;  ///< The size W of a block in bits, or 0 for no blocks.

    /// What it asks of its caller at this degree.
    [[nodiscard]] lifter_needs needs(int degree) const {
        detail::padic::check_block_bits(block_bits);
        return {.ring_bits = unit_root_bits(degree) - 2,
                .max_degree = detail::padic::max_degree_in_blocks(block_bits)};
    }

    /// The unit root c of Frobenius. c = 1/Norm(1 + 4y), for the solution y = a6 mod 2.
    template <class Ring, class Norm>
    integer unit_root(const Ring& ring, const typename Ring::residue_element& a6, const Norm& norm,
                      const run_options& options) const {
        const int bits = unit_root_bits(ring.degree());
        const auto y = detail::padic::lift_in_blocks(ring, detail::padic::agm_equation<Ring>{ring},
                                                     ring.lift(a6), bits - 2, block_bits, options);
        return detail::padic::divide(1, norm(ring, ring.sum(bits, {y << 2, 1}), bits, options),
                                     bits);
    }
};

}  // namespace ecmath
