// Arithmetic modulo an odd p of n 64-bit words, on residues in [0, p). No branch and no address
// depends on a residue.
#pragma once

#include <ecmath/core/config.hpp>
#include <ecmath/core/ct.hpp>
#include <ecmath/core/detail/montgomery/rows.hpp>

#include <array>
#include <cstddef>

namespace ecmath::detail {

inline constexpr std::size_t max_prime_words = 32;
inline constexpr std::size_t max_unrolled_prime_words = 9;
/// For the assembler's loops of columns.hpp. Past it, unrolled code outgrows the caches.
inline constexpr std::size_t max_column_words = 17;
using prime_words = std::array<u64, max_prime_words>;

/// Of a number that is proved prime, and the orders of its curves.
inline constexpr std::size_t max_modulus_words = 65;

struct montgomery_modulus {
    std::array<u64, max_modulus_words> p{};
    std::size_t size = 0;   ///< n, and R = 2^(64 n)
    u64 minus_inverse = 0;  ///< -1/p mod 2^64
};

/// A sum of products of words, in three words.
struct column_sum {
    u64 low = 0;
    u64 middle = 0;
    u64 high = 0;

    ECMATH_INLINE void add_product(u64 a, u64 b) {
#if defined(__x86_64__) && !defined(ECMATH_MEMORY_SANITIZER)
        asm("mulq %[b]; addq %%rax, %[low]; adcq %%rdx, %[middle]; adcq $0, %[high]"
            : [low] "+r"(low), [middle] "+r"(middle), [high] "+r"(high), "+a"(a)
            : [b] "rm"(b)
            : "rdx", "cc");
#else
        const u128 first = u128{a} * b + low;
        const u128 second = (first >> 64) + middle;
        low = static_cast<u64>(first);
        middle = static_cast<u64>(second);
        high += static_cast<u64>(second >> 64);
#endif
    }
    ECMATH_INLINE void add(u64 a) {
#if defined(__x86_64__) && !defined(ECMATH_MEMORY_SANITIZER)
        asm("addq %[a], %[low]; adcq $0, %[middle]; adcq $0, %[high]"
            : [low] "+r"(low), [middle] "+r"(middle), [high] "+r"(high)
            : [a] "rm"(a)
            : "cc");
#else
        add_product(a, 1);
#endif
    }
    ECMATH_INLINE void add_twice(const column_sum& a) {
#if defined(__x86_64__) && !defined(ECMATH_MEMORY_SANITIZER)
        asm("addq %3, %0; adcq %4, %1; adcq %5, %2; addq %3, %0; adcq %4, %1; adcq %5, %2"
            : "+&r"(low), "+&r"(middle), "+&r"(high)
            : "r"(a.low), "r"(a.middle), "re"(a.high)
            : "cc");
#else
        add_product(a.low, 2);
        const u128 upper = (u128{high} << 64 | middle) + 2 * (u128{a.high} << 64 | a.middle);
        *this = {low, static_cast<u64>(upper), static_cast<u64>(upper >> 64)};
#endif
    }
    /// Removes the low word and returns it.
    ECMATH_INLINE u64 shift() {
        const u64 word = low;
        *this = {middle, high, 0};
        return word;
    }
};

/// Whether a < b, on n words, in variable time. GMP's mpn_cmp is inline, and on macOS its words are
/// of another type than u64, which they may not alias.
inline bool words_below(const u64* a, const u64* b, std::size_t n) {
    while (n > 1 && a[n - 1] == b[n - 1]) --n;
    return a[n - 1] < b[n - 1];
}

ECMATH_INLINE u64 add_carrying(u64 a, u64 b, u8& carry) {
#if defined(__x86_64__) && !defined(ECMATH_MEMORY_SANITIZER)
    unsigned long long sum = 0;
    carry = __builtin_ia32_addcarryx_u64(carry, a, b, &sum);
    return sum;
#else
    const u128 sum = u128{a} + b + carry;
    carry = static_cast<u8>(sum >> 64);
    return static_cast<u64>(sum);
#endif
}

/// The operations for N words, unrolled; N = 0 reads a size up to max_prime_words from the modulus.
/// The result may be an operand. A difference a - b is a + ~b + 1, whose carry says that a >= b.
template <std::size_t N>
struct montgomery_kernel {
    using scratch = std::array<u64, N == 0 ? max_prime_words : N>;

    static void add(u64* r, const u64* a, const u64* b, const montgomery_modulus& m) {
        const std::size_t n = size(m);
        scratch sum{};
        u8 carry = 0;
#pragma GCC unroll 9
        for (std::size_t i = 0; i < n; ++i) sum[i] = add_carrying(a[i], b[i], carry);
        reduce_once(r, sum, carry, m);
    }

    static void subtract(u64* r, const u64* a, const u64* b, const montgomery_modulus& m) {
        const std::size_t n = size(m);
        scratch difference{};
        u8 carry = 1;
#pragma GCC unroll 9
        for (std::size_t i = 0; i < n; ++i) difference[i] = add_carrying(a[i], ~b[i], carry);
        const u64 negative = ct::barrier(u64{carry} - 1);
        carry = 0;
#pragma GCC unroll 9
        for (std::size_t i = 0; i < n; ++i) {
            r[i] = add_carrying(difference[i], m.p[i] & negative, carry);
        }
    }

    /// ab/R mod p, column by column (Koc, Acar and Kaliski's FIPS): the words of q are chosen so
    /// that R divides ab + qp, and the quotient is below 2p.
    static void multiply(u64* r, const u64* a, const u64* b, const montgomery_modulus& m) {
        scratch q{};
        column_sum sum;
        const auto add_terms = [&](std::size_t k, std::size_t from, std::size_t to)
                                   ECMATH_INLINE_LAMBDA {
                                       if constexpr (N == 0) {
                                           for (std::size_t i = from; i < to; ++i) {
                                               sum.add_product(a[i], b[k - i]);
                                               sum.add_product(q[i], m.p[k - i]);
                                           }
                                       } else {
#pragma GCC unroll 9
                                           for (std::size_t i = from; i < to; ++i) {
                                               sum.add_product(a[i], b[k - i]);
                                               sum.add_product(q[i], m.p[k - i]);
                                           }
                                       }
                                   };
        const std::size_t n = size(m);
#pragma GCC unroll 9
        for (std::size_t k = 0; k < n; ++k) {
            add_terms(k, 0, k);
            sum.add_product(a[k], b[0]);
            q[k] = sum.low * m.minus_inverse;
            sum.add_product(q[k], m.p[0]);
            sum.shift();
        }
#pragma GCC unroll 9
        for (std::size_t k = 0; k < n; ++k) {
            add_terms(n + k, k + 1, n);
            q[k] = sum.shift();  // no later column reads q[k]
        }
        reduce_once(r, q, sum.low, m);
    }

#if defined(ECMATH_MONTGOMERY_ROWS)
    static void multiply_with_adx(u64* r, const u64* a, const u64* b, const montgomery_modulus& m) {
        multiply_by_rows<N, offsetof(montgomery_modulus, minus_inverse)>(r, a, b, m.p.data());
    }
#endif

private:
    static ECMATH_INLINE std::size_t size(const montgomery_modulus& m) {
        return N == 0 ? m.size : N;
    }

    /// r = (t + top R) mod p, for t + top R < 2p.
    static ECMATH_INLINE void reduce_once(u64* r, const scratch& t, u64 top,
                                          const montgomery_modulus& m) {
        const std::size_t n = size(m);
        scratch less{};
        u8 carry = 1;
#pragma GCC unroll 9
        for (std::size_t i = 0; i < n; ++i) less[i] = add_carrying(t[i], ~m.p[i], carry);
        const u64 keep = ct::barrier((top | carry) - 1);
#pragma GCC unroll 9
        for (std::size_t i = 0; i < n; ++i) r[i] = less[i] ^ ((less[i] ^ t[i]) & keep);
    }
};

}  // namespace ecmath::detail
