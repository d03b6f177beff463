// The field of p = 2^255 - 19 on four 64-bit words.
#pragma once

#include <ecmath/core/config.hpp>
#include <ecmath/core/ct.hpp>
#include <ecmath/core/detail/arch/carry_chains.hpp>
#include <ecmath/core/detail/unroll.hpp>
#include <ecmath/field/detail/divsteps.hpp>
#include <ecmath/field/detail/special_field.hpp>

namespace ecmath {

namespace detail {

struct prime_25519 {
    static constexpr int bits = 255;
    static constexpr u64 offset = 19;
};

/// A value is any number below 2^256. Throughout, 2^255 = 19 and 2^256 = 38.
template <class Chains>
struct p25519_words {
    using prime = prime_25519;
    using words = words4;
    using inlined = p25519_words;
    static constexpr words modulus{~u64{0} - 18, ~u64{0}, ~u64{0}, ~u64{0} >> 1};

    static ECMATH_INLINE words accept(const words& a) { return a; }
    static ECMATH_INLINE words add(words a, const words& b) {
        u64 top = 0;
        Chains::add(a, top, b);
        return fold(a, top);
    }
    /// Each borrow leaves 2^256 too much. After a second, the low word is too large for a third.
    static ECMATH_INLINE words subtract(words a, const words& b) {
        const u64 first = Chains::subtract(a, b);
        const u64 second = Chains::subtract(a, {first & 38, 0, 0, 0});
        a[0] -= second & 38;
        return a;
    }
    static ECMATH_INLINE words multiply(const words& a, const words& b) {
        words low;
        words window;
        u64 top = Chains::row(window, a, b[0]);
        unroll<3>([&]<int I>() ECMATH_INLINE_LAMBDA {
            low[I] = window[0];
            window = {window[1], window[2], window[3], top};
            top = Chains::add_row(window, a, b[I + 1]);
        });
        low[3] = window[0];
        return reduce(low, {window[1], window[2], window[3], top});
    }
    static ECMATH_INLINE words square(const words& a) {
        const words8 r = Chains::square(a);
        return reduce({r[0], r[1], r[2], r[3]}, {r[4], r[5], r[6], r[7]});
    }
    /// For c <= 2^31.
    static ECMATH_INLINE words scale(const words& a, u64 c) {
        words r;
        const u64 top = Chains::row(r, a, c);
        return fold(r, top);
    }
    /// After a fold, a < 2p.
    static ECMATH_INLINE words canonical(const words& number) {
        const words a = fold(number, 0);
        words less_p = a;
        const u64 borrow = Chains::subtract(less_p, modulus);
        const ct::mask small = ct::mask::from_bit(borrow);
        unroll<4>([&]<int I>()
                      ECMATH_INLINE_LAMBDA { less_p[I] = ct::select(small, a[I], less_p[I]); });
        return less_p;
    }

    template <class E>
    static E invert(const E& a) {
        constexpr u64 inverse_of_19 = 0x86bca1af286bca1b;
        static_assert(19 * inverse_of_19 == 1);
        const auto [d, negated] = divsteps<prime::bits, true>::invert(
            a.to_words().data(), modulus.at, prime::bits, inverse_of_19);
        const E r = E{{d[0], d[1], d[2], d[3]}} + E{{38 * d[4]}};
        return select(negated, -r, r);
    }
    /// r = a^((p + 3)/8) has r^2 = a or -a if a is a square. Variable time.
    template <class E>
    static E candidate_root(const E& a) {
        constexpr typename E::words root_of_minus_one{0xc4ee1b274a0ea0b0, 0x2f431806ad2fe478,
                                                      0x2b4d00993dfbd7a7, 0x2b8324804fc1df0b};
        const E r = shift_exponent(shift_exponent(run_of_ones(a), 2, a), 0, a);
        return r * r == a ? r : r * E{root_of_minus_one};
    }

private:
    /// a + 2^256 top, for top < 2^57, as a number below 2^255 + 2^64.
    static ECMATH_INLINE words fold(words a, u64 top) {
        const u64 excess = 19 * (top << 1 | a[3] >> 63);
        a[3] &= modulus[3];
        u64 never = 0;
        Chains::add(a, never, {excess, 0, 0, 0});
        return a;
    }
    static ECMATH_INLINE words reduce(words low, const words& high) {
        const u64 top = Chains::add_row(low, high, 38);
        return fold(low, top);
    }

    /// e_250, where e_n = a^(2^n - 1).
    template <class E>
    static E run_of_ones(const E& a) {
        const E e2 = shift_exponent(a, 1, a);
        const E e5 = shift_exponent(shift_exponent(e2, 2, e2), 1, a);
        const E e10 = shift_exponent(e5, 5, e5);
        const E e25 = shift_exponent(shift_exponent(e10, 10, e10), 5, e5);
        const E e50 = shift_exponent(e25, 25, e25);
        const E e125 = shift_exponent(shift_exponent(e50, 50, e50), 25, e25);
        return shift_exponent(e125, 125, e125);
    }
};

}  // namespace detail

/// The field of 2^255 - 19, as a ladder_field. Its members and its elements work as those of a
/// fixed_prime_field do.
using p25519_field = detail::special_field<detail::p25519_words<detail::portable_chains>>;

}  // namespace ecmath
