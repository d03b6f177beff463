// A lifter from outside the library. docs/how-to/write-a-policy.md explains this folder.
#pragma once

#include <ecmath/count/binary.hpp>

#include <string_view>

namespace policies {

/// Solves Y = -(X + 2Y + 8XY)^2 - 4XY, where X = sigma^-1(Y), one bit at a time.
struct bitwise_lifter {
    static constexpr std::string_view name = "bitwise";

    static ecmath::lifter_needs needs(int degree) {
        return {.modulus = ecmath::modulus_lift::teichmuller,
                .ring_bits = ecmath::unit_root_bits(degree)};
    }

    static ecmath::integer unit_root(const auto& ring, const auto& a6, const auto& norm,
                                     const ecmath::run_options& options) {
        const int bits = ecmath::unit_root_bits(ring.degree());
        auto y = ring.lift(a6);  // right modulo 2
        for (int k = 2; k <= bits - 2; ++k) {
            const auto x = ring.inverse_frobenius(y, k);
            const auto xy = ring.multiply(x, y, k);
            const auto w = ring.sum(k, {x, 2 * y, 8 * xy});
            y = ring.sum(k, {-ring.square(w, k), -4 * xy});  // right modulo 2^k
        }
        return norm(ring, inverse(ring, ring.sum(bits, {1, 4 * y}), bits), bits, options);
    }
};

static_assert(ecmath::lifter<bitwise_lifter>);

}  // namespace policies
