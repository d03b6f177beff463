// The field of p = 2^127 - 1 on two 64-bit words.
#pragma once

#include <ecmath/core/config.hpp>
#include <ecmath/core/ct.hpp>
#include <ecmath/core/detail/arch/carry_chains.hpp>
#include <ecmath/field/detail/special_field.hpp>

namespace ecmath {

namespace detail {

struct prime_127 {
    static constexpr int bits = 127;
    static constexpr u64 offset = 1;
};

/// Every value is at most p, so zero is held as 0 or as p.
struct p127_words {
    using prime = prime_127;
    using words = word_array<2>;
    using inlined = p127_words;
    static constexpr words modulus{~u64{0}, ~u64{0} >> 1};

    static ECMATH_INLINE words accept(const words& a) { return fold(join(fold(join(a)))); }
    static ECMATH_INLINE words add(const words& a, const words& b) {
        return fold(join(a) + join(b));
    }
    /// p - b is b with its 127 bits flipped.
    static ECMATH_INLINE words subtract(const words& a, const words& b) {
        return add(a, {~b[0], b[1] ^ modulus[1]});
    }
    static ECMATH_INLINE words multiply(const words& a, const words& b) {
        const double_word middle = times(a[0], b[1]) + times(a[1], b[0]);  // each is below 2^127
        return reduce(times(a[0], b[0]), middle, times(a[1], 2 * b[1]));
    }
    static ECMATH_INLINE words square(const words& a) {
        return reduce(times(a[0], a[0]), times(a[0], 2 * a[1]), times(a[1], 2 * a[1]));
    }
    static ECMATH_INLINE words scale(const words& a, u64 c) {
        return reduce(times(a[0], c), times(a[1], c), {});
    }
    /// a + 1 reaches 2^127 only for a = p.
    static ECMATH_INLINE words canonical(const words& a) {
        const u64 keep = ct::barrier(((join(a) + double_word{1}).high >> 63) - 1);
        return {a[0] & keep, a[1] & keep};
    }

    /// p - 2 = 4 (2^125 - 1) + 1. Below, e_n = a^(2^n - 1).
    template <class E>
    static E invert(const E& a) {
        const E e2 = shift_exponent(a, 1, a);
        const E e4 = shift_exponent(e2, 2, e2);
        const E e5 = shift_exponent(e4, 1, a);
        E e = e5;
        for (const int n : {5, 10}) e = shift_exponent(e, n, e);
        const E e40 = shift_exponent(e, 20, e);
        const E e120 = shift_exponent(shift_exponent(e40, 40, e40), 40, e40);
        return shift_exponent(shift_exponent(e120, 5, e5), 2, a);
    }
    /// a^((p + 1)/4), a root of a or of -a.
    template <class E>
    static E candidate_root(const E& a) {
        return shift_exponent(a, 125, E{{1}});
    }

private:
    static ECMATH_INLINE double_word join(const words& a) { return {a[0], a[1]}; }
    static ECMATH_INLINE double_word times(u64 a, u64 b) { return double_word::product(a, b); }

    /// As 2^127 = 1, the top bit is added back. The result is at most p if v is at most 2p.
    static ECMATH_INLINE words fold(double_word v) {
        const double_word r = double_word{v.low, v.high & modulus[1]} + double_word{v.high >> 63};
        return {r.low, r.high};
    }

    /// low + 2^64 middle + 2^127 high, a number below 2^254, so that its halves are at most p.
    static ECMATH_INLINE words reduce(double_word low, double_word middle, double_word high) {
        middle = middle + double_word{low.high};
        const double_word above{middle.high << 1 | middle.low >> 63, middle.high >> 63};
        return fold(high + double_word{low.low, middle.low & modulus[1]} + above);
    }
};

}  // namespace detail

/// The field of 2^127 - 1, as a ladder_field. Its members and its elements work as those of a
/// fixed_prime_field do.
using p127_field = detail::special_field<detail::p127_words>;

}  // namespace ecmath
