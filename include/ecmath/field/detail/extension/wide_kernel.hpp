// F_p[t]/(f) with whole words for each coefficient, in Montgomery's form. A coefficient of a
// product is summed in full, the terms that f folds into it included, and reduced once. Variable
// time.
#pragma once

#include <ecmath/core/detail/montgomery/words.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>

namespace ecmath::detail {

/// No field within the limits has more words in an element.
inline constexpr std::size_t max_wide_words = 512;

/// t^k is the sum over i < terms of values[i] t^exponents[i].
struct wide_modulus {
    montgomery_modulus prime{};
    std::size_t degree = 0;
    std::size_t terms = 0;
    const std::size_t* exponents = nullptr;
    const u64* values = nullptr;
};

/// Whether 2k products of residues stay below 2^(64 n) p. Montgomery's radix is 2^(64 n) if so, and
/// has one more word if not.
constexpr bool has_spare_bits(u64 top_word, std::size_t degree) {
    return top_word < ~u64{0} / (2 * degree);
}

// g++ 12 cannot always see that `multiply` writes each word before it reads it, and zeroing them
// first would slow it.
#if !defined(__clang__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

/// For N words in p and the degree K; 0 reads either from the modulus.
template <std::size_t N, std::size_t K, bool Spare>
struct wide_kernel {
    static ECMATH_INLINE void add(u64* r, const u64* a, const u64* b, const wide_modulus& m) {
        for (std::size_t i = 0; i < degree(m) * size(m); i += size(m)) {
            montgomery_kernel<N>::add(r + i, a + i, b + i, m.prime);
        }
    }
    static ECMATH_INLINE void subtract(u64* r, const u64* a, const u64* b, const wide_modulus& m) {
        for (std::size_t i = 0; i < degree(m) * size(m); i += size(m)) {
            montgomery_kernel<N>::subtract(r + i, a + i, b + i, m.prime);
        }
    }

    static ECMATH_INLINE void multiply(u64* r, const u64* a, const u64* b, const wide_modulus& m) {
        if constexpr (K == 0 && N != 1 && N != 2) {
            multiply_sparse(r, a, b, m);
        } else {
            multiply_dense(r, a, b, m);
        }
    }

    /// From the top coefficient down, so that each high one is known when a lower one needs it.
    static ECMATH_INLINE void multiply_dense(u64* r, const u64* a, const u64* b,
                                             const wide_modulus& m) {
        const std::size_t n = size(m);
        const std::size_t k = degree(m);
        // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): written before it is read
        std::array<u64, 2 * (N * K == 0 ? max_wide_words : N * K)> c;
        const auto coefficient = [&](std::size_t i) ECMATH_INLINE_LAMBDA {
            sum total{};
            const std::size_t end = std::min(i + 1, k);
#pragma GCC unroll 8
            for (std::size_t j = i + 1 - end; j < end; ++j) {
                add_product(total, a + j * n, b + (i - j) * n, n);
            }
            for (std::size_t term = 0; term < m.terms; ++term) {
                const std::size_t high = i - m.exponents[term];  // wraps if it is negative
                if (high < k - 1) add_product(total, &c[(k + high) * n], m.values + term * n, n);
            }
            reduce(&c[i * n], total, m);
        };
        if constexpr (K == 0) {
            for (std::size_t i = 2 * k - 1; i-- > 0;) coefficient(i);
        } else {
#pragma GCC unroll 16
            for (std::size_t i = 0; i < 2 * K - 1; ++i) coefficient(2 * K - 2 - i);
        }
        for (std::size_t i = 0; i < k * n; ++i) r[i] = ct::barrier(c[i]);
    }

    /// r = the sum of coefficient j of c times element j of `rows`, over 0 <= j < count <= k. r may
    /// be the one row, but not c.
    static void combine(u64* r, const u64* c, const u64* rows, std::size_t count,
                        const wide_modulus& m) {
        const std::size_t n = size(m), words = degree(m) * n;
        for (std::size_t i = 0; i < words; i += n) {
            sum total{};
            for (std::size_t j = 0; j < count; ++j)
                add_product(total, c + j * n, rows + j * words + i, n);
            reduce(r + i, total, m);
        }
    }

private:
    static constexpr std::size_t room = N == 0 ? max_prime_words : N;
    using sum = std::array<column_sum, 2 * room - 1>;

    static ECMATH_INLINE std::size_t size(const wide_modulus& m) {
        return N == 0 ? m.prime.size : N;
    }
    static ECMATH_INLINE std::size_t degree(const wide_modulus& m) { return K == 0 ? m.degree : K; }

    /// Bit i says that coefficient i is not 0.
    static ECMATH_INLINE u64 support(const u64* a, const wide_modulus& m) {
        const std::size_t n = size(m);
        u64 bits = 0;
        for (std::size_t i = 0; i < degree(m); ++i) {
            u64 any = 0;
#pragma GCC unroll 6
            for (std::size_t j = 0; j < n; ++j) any |= a[i * n + j];
            bits |= u64{any != 0} << i;
        }
        return bits;
    }

    /// As multiply_dense, for a p of three words or more, so that k <= 64. Such coefficients are
    /// worth skipping if they are 0. Most are, in an element of a subfield or a coordinate of a
    /// twist's point. A square takes each mixed product once, and doubles it.
    static void multiply_sparse(u64* r, const u64* a, const u64* b, const wide_modulus& m) {
        const std::size_t n = size(m);
        const std::size_t k = degree(m);
        const u64 in_a = support(a, m), in_b = a == b ? in_a : support(b, m);
        // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): written before it is read
        std::array<u64, 2 * max_wide_words> c;
        u128 mirrored = 0;  // bit 2k - 2 - j for each coefficient j of b, and then i - j
        for (u64 rest = in_b; rest != 0; rest &= rest - 1)
            mirrored |= u128{1} << (2 * k - 2 - std::countr_zero(rest));
        u128 in_c = 0;
        for (std::size_t i = 2 * k - 1; i-- > 0; mirrored >>= 1) {
            const u64 pairs = in_a & static_cast<u64>(mirrored);
            const auto folds = [&](std::size_t term) {
                const std::size_t high = i - m.exponents[term];  // wraps if it is negative
                return high < k - 1 && (in_c >> (k + high) & 1) != 0;
            };
            std::size_t term = 0;
            while (term < m.terms && !folds(term)) ++term;
            if (pairs == 0 && term == m.terms) {
                if (i < k) std::fill_n(&c[i * n], n, 0);
                continue;
            }
            sum total{};
            const auto add_pairs = [&](u64 rest) {
                for (; rest != 0; rest &= rest - 1) {
                    const std::size_t j = std::countr_zero(rest);
                    add_product(total, a + j * n, b + (i - j) * n, n);
                }
            };
            const u64 doubled = a == b ? pairs & ((u64{1} << (i + 1) / 2) - 1) : 0;
            if (doubled != 0) {
                add_pairs(doubled);
                for (std::size_t w = 0; w < 2 * n - 1; ++w) {
                    column_sum& s = total[w];
                    s = {s.low << 1, s.middle << 1 | s.low >> 63, s.high << 1 | s.middle >> 63};
                }
            }
            add_pairs(a != b ? pairs : i % 2 == 0 ? pairs & u64{1} << i / 2 : 0);
            for (; term < m.terms; ++term) {
                if (folds(term))
                    add_product(total, &c[(k + i - m.exponents[term]) * n], m.values + term * n, n);
            }
            reduce(&c[i * n], total, m);
            in_c |= u128{1} << i;
        }
        std::copy_n(c.data(), k * n, r);
    }

    static ECMATH_INLINE void add_product(sum& total, const u64* a, const u64* b, std::size_t n) {
#pragma GCC unroll 6
        for (std::size_t i = 0; i < n; ++i) {
#pragma GCC unroll 6
            for (std::size_t j = 0; j < n; ++j) total[i + j].add_product(a[i], b[j]);
        }
    }

    /// total/R mod p. The words of q make R divide total + qp, and the quotient is below 2p.
    static ECMATH_INLINE void reduce(u64* r, const sum& total, const wide_modulus& m) {
        const std::size_t n = size(m);
        const std::size_t steps = Spare ? n : n + 1;
        std::array<u64, room + 1> q{};
        std::array<u64, room> t{};
        column_sum s;
#pragma GCC unroll 13
        for (std::size_t c = 0; c < steps + n; ++c) {
            if (c < 2 * n - 1) {
                u8 carry = 0;
                s.low = add_carrying(s.low, total[c].low, carry);
                s.middle = add_carrying(s.middle, total[c].middle, carry);
                s.high = add_carrying(s.high, total[c].high, carry);
            }
#pragma GCC unroll 6
            for (std::size_t j = 1; j < n; ++j) {
                if (c - j < steps) s.add_product(q[c - j], m.prime.p[j]);
            }
            if (c < steps) {
                q[c] = s.low * m.prime.minus_inverse;
                s.add_product(q[c], m.prime.p[0]);
                s.shift();
            } else {
                t[c - steps] = s.shift();
            }
        }
        std::array<u64, room> less{};
        u8 carry = 1;
#pragma GCC unroll 6
        for (std::size_t i = 0; i < n; ++i) less[i] = add_carrying(t[i], ~m.prime.p[i], carry);
        const u64 keep = (s.low | carry) - 1;
#pragma GCC unroll 6
        for (std::size_t i = 0; i < n; ++i) r[i] = less[i] ^ ((less[i] ^ t[i]) & keep);
    }
};

#if !defined(__clang__)
#pragma GCC diagnostic pop
#endif

}  // namespace ecmath::detail
