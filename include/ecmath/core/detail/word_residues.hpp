// Arithmetic modulo a number that fits a word. Variable time.
#pragma once

#include <ecmath/core/config.hpp>

#include <cstddef>
#include <span>

namespace ecmath::detail {

inline u64 multiply_mod(u64 a, u64 b, u64 m) { return static_cast<u64>(u128{a} * b % m); }

inline u64 power_mod(u64 a, u64 exponent, u64 m) {
    u64 r = 1;
    for (; exponent != 0; exponent /= 2, a = multiply_mod(a, a, m)) {
        if (exponent % 2 != 0) r = multiply_mod(r, a, m);
    }
    return r;
}

/// For a prime m that does not divide a. Euclid's remainders are u = -sa and v = ta modulo m, and
/// s and t never pass m.
inline u64 inverse_mod(u64 a, u64 m) {
    u64 u = m, s = 0, v = a % m, t = 1;
    while (v > 1) {
        s += u / v * t;
        u %= v;
        if (u <= 1) return m - s;
        t += v / u * s;
        v %= u;
    }
    return v * t;
}

/// 1/a mod 2^64, for an odd a. That is its own inverse mod 8, and Newton's step doubles the bits.
constexpr u64 inverse_mod_word(u64 a) {
    u64 inverse = a;
    for (int known = 3; known < 64; known *= 2) inverse *= 2 - a * inverse;
    return inverse;
}

/// `count` < 64 bits of a number, from bit `first` on. Its words go from the least significant.
inline u64 bits_at(std::span<const u64> words, std::size_t first, int count) {
    const auto word = [&](std::size_t i) { return i < words.size() ? words[i] : 0; };
    const u128 window = u128{word(first / 64 + 1)} << 64 | word(first / 64);
    return static_cast<u64>(window >> first % 64) & ((u64{1} << count) - 1);
}

}  // namespace ecmath::detail
