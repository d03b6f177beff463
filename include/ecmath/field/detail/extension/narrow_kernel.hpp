// The wide kernel for a p so short that a whole sum of products fits one word. It has the same
// elements, and no carries. Variable time.
#pragma once

#include <ecmath/field/detail/extension/wide_kernel.hpp>

#include <algorithm>
#include <array>
#include <cstddef>

namespace ecmath::detail {

/// Whether 2k products of residues stay below 2^64.
constexpr bool is_narrow(u64 p, std::size_t degree) { return p < ~u64{0} / (2 * degree) / p; }

/// For the degree K; 0 reads it from the modulus.
template <std::size_t K>
struct narrow_kernel {
    static ECMATH_INLINE void add(u64* r, const u64* a, const u64* b, const wide_modulus& m) {
        const u64 p = m.prime.p[0];
        each(degree(m), [&](std::size_t i) ECMATH_INLINE_LAMBDA {
            r[i] = std::min(a[i] + b[i], a[i] + b[i] - p);
        });
    }
    static ECMATH_INLINE void subtract(u64* r, const u64* a, const u64* b, const wide_modulus& m) {
        const u64 p = m.prime.p[0];
        each(degree(m), [&](std::size_t i) ECMATH_INLINE_LAMBDA {
            r[i] = std::min(a[i] - b[i], a[i] - b[i] + p);
        });
    }

    /// The high coefficients are folded in from the top down.
    static ECMATH_INLINE void multiply(u64* r, const u64* a, const u64* b, const wide_modulus& m) {
        const std::size_t k = degree(m);
        const u64 p = m.prime.p[0], minus_inverse = m.prime.minus_inverse;
        // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): written before it is read
        std::array<u64, 2 * (K == 0 ? max_wide_words : K)> c;
        each(2 * k - 1, [&](std::size_t i) ECMATH_INLINE_LAMBDA {
            const std::size_t end = std::min(i + 1, k), first = i + 1 - end;
            u64 sum = 0;
            each(end - first, [&](std::size_t j)
                                  ECMATH_INLINE_LAMBDA { sum += a[first + j] * b[i - first - j]; });
            c[i] = sum;
        });
        const std::size_t terms = m.terms;
        for (std::size_t i = k - 1; i-- > 0;) {
            const u64 high = reduce(c[k + i], p, minus_inverse);
            for (std::size_t t = 0; t < terms; ++t) c[i + m.exponents[t]] += high * m.values[t];
        }
        each(k, [&](std::size_t i) ECMATH_INLINE_LAMBDA { r[i] = reduce(c[i], p, minus_inverse); });
    }

    /// As wide_kernel's.
    static void combine(u64* r, const u64* c, const u64* rows, std::size_t count,
                        const wide_modulus& m) {
        const std::size_t k = degree(m);
        // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): written before it is read
        std::array<u64, K == 0 ? max_wide_words : K> sums;
        each(k, [&](std::size_t i) ECMATH_INLINE_LAMBDA { sums[i] = c[0] * rows[i]; });
        for (std::size_t j = 1; j < count; ++j) {
            each(k, [&](std::size_t i) ECMATH_INLINE_LAMBDA { sums[i] += c[j] * rows[j * k + i]; });
        }
        const u64 p = m.prime.p[0], minus_inverse = m.prime.minus_inverse;
        each(k,
             [&](std::size_t i) ECMATH_INLINE_LAMBDA { r[i] = reduce(sums[i], p, minus_inverse); });
    }

private:
    static ECMATH_INLINE std::size_t degree(const wide_modulus& m) { return K == 0 ? m.degree : K; }

    /// A loop that is unrolled if the degree is a constant.
    template <class Body>
    static ECMATH_INLINE void each(std::size_t count, const Body& body) {
        if constexpr (K == 0) {
            for (std::size_t i = 0; i < count; ++i) body(i);
        } else {
#pragma GCC unroll 24
            for (std::size_t i = 0; i < count; ++i) body(i);
        }
    }

    /// sum/R mod p. R divides sum + qp, so the quotient is 1 more than the high word of qp, unless
    /// the sum is 0. It is p exactly if p divides the sum, and q = R - 1 gives that for 0 too.
    static ECMATH_INLINE u64 reduce(u64 sum, u64 p, u64 minus_inverse) {
        const u64 quotient = static_cast<u64>(u128{sum * minus_inverse - 1} * p >> 64) + 1;
        return quotient == p ? 0 : quotient;
    }
};

}  // namespace ecmath::detail
