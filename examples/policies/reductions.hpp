// Reduction policies from outside the library: two for its fields, and one for word_field.
#pragma once

#include <ecmath/field/binary_field.hpp>
#include <ecmath/field/fixed_prime_field.hpp>

#include <array>
#include <cstdint>

namespace policies {

/// x^163 + x^57 + x^49 + x^29 + 1. Its exponents are odd, so sqrt(x) is short.
struct odd_pentanomial {
    static constexpr std::array exponents{163, 57, 49, 29, 0};
};
static_assert(ecmath::binary_modulus<odd_pentanomial>);

using p256 = ecmath::solinas<256, -224, 192, 96, -1>;

/// The same prime, reduced by folding where the library would choose Montgomery's method.
struct folded_p256 : p256 {
    static constexpr bool folds = true;
};
static_assert(ecmath::prime_modulus<folded_p256>);

/// For p = 2^64 - 2^32 + 1, where 2^64 = 2^32 - 1 and 2^96 = -1.
struct goldilocks {
    static constexpr std::uint64_t p = 0xffffffff00000001;

    static std::uint64_t reduce(std::uint64_t low, std::uint64_t high) {
        constexpr std::uint64_t wrap = 0xffffffff;  // 2^64 mod p
        const std::uint64_t top = high >> 32, middle = (high & wrap) * wrap;
        const std::uint64_t difference = low - top - (low < top ? wrap : 0);
        std::uint64_t sum = difference + middle;
        sum += wrap * (sum < middle ? 1 : 0);
        return sum < p ? sum : sum - p;
    }
};

}  // namespace policies
