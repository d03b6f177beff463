// The arithmetic of a fixed_prime_field on arrays of words. The prime is a constant, so its zero
// words cost nothing. Residues are always in [0, p), and no branch or address depends on one.
#pragma once

#include <ecmath/core/detail/arch/carry_chains.hpp>
#include <ecmath/core/detail/arch/cpu.hpp>
#include <ecmath/core/detail/montgomery/wide_rows.hpp>
#include <ecmath/core/detail/montgomery/words.hpp>
#include <ecmath/core/detail/unroll.hpp>
#include <ecmath/core/detail/word_residues.hpp>

#include <algorithm>
#include <bit>
#include <utility>

namespace ecmath::detail {

constexpr int words_for_bits(int bits) { return (bits + 63) / 64; }

template <int N>
constexpr int length_in_bits(const word_array<N>& a) {
    int top = N - 1;
    while (top > 0 && a[top] == 0) --top;
    return 64 * top + static_cast<int>(std::bit_width(a[top]));
}

/// a += sign 2^exponent, modulo 2^(64 N).
template <int N>
constexpr void add_power_of_two(word_array<N>& a, int sign, int exponent) {
    u64 step = u64{1} << (exponent % 64);
    for (int i = exponent / 64; i < N && step != 0; ++i) {
        const u64 before = a[i];
        a[i] = sign > 0 ? before + step : before - step;
        step = (sign > 0 ? a[i] < before : a[i] > before) ? 1 : 0;
    }
}

/// a = 2a mod p, for constants.
template <int N>
constexpr void double_modulo(word_array<N>& a, const word_array<N>& p) {
    word_array<N> less{};
    u64 carry = 0, borrow = 0;
    for (int i = 0; i < N; ++i) {
        carry = std::exchange(a[i], a[i] << 1 | carry) >> 63;
        less[i] = a[i] - p[i] - borrow;
        borrow = a[i] < p[i] || (a[i] == p[i] && borrow != 0) ? 1 : 0;
    }
    if (carry >= borrow) a = less;
}

/// a += b. Returns the carry.
template <int N>
ECMATH_INLINE u64 add_words(word_array<N>& a, const word_array<N>& b) {
    if constexpr (N == 4) {
        u64 top = 0;
        mulx_chains::add(a, top, b);  // it has no MULX, so any processor runs it
        return top;
    } else {
        u8 carry = 0;
        unroll<N>([&]<int I>() ECMATH_INLINE_LAMBDA { a[I] = add_carrying(a[I], b[I], carry); });
        return carry;
    }
}

ECMATH_INLINE u64 subtract_borrowing(u64 a, u64 b, u8& borrow) {
    unsigned long long difference = 0;
#if defined(ECMATH_X86_ASSEMBLY) && defined(__clang__)
    borrow = __builtin_ia32_subborrow_u64(borrow, a, b, &difference);
#elif defined(ECMATH_X86_ASSEMBLY)
    borrow = __builtin_ia32_sbb_u64(borrow, a, b, &difference);
#else
    const u128 whole = u128{a} - b - borrow;
    difference = static_cast<u64>(whole);
    borrow = static_cast<u8>(whole >> 127);
#endif
    return difference;
}

/// a -= b. Returns all ones after a borrow, and otherwise zero.
template <int N>
ECMATH_INLINE u64 subtract_words(word_array<N>& a, const word_array<N>& b) {
    if constexpr (N == 4) {
        return mulx_chains::subtract(a, b);
    } else {
        u8 borrow = 0;
        unroll<N>([&]<int I>()
                      ECMATH_INLINE_LAMBDA { a[I] = subtract_borrowing(a[I], b[I], borrow); });
        return ct::barrier(0 - u64{borrow});
    }
}

/// a += q c for the words of the constant c from `First` on. Returns the word above. The products
/// by every other word do not overlap, so each half takes one chain of carries, or none if it is 0.
template <auto Constant, int First, int N>
ECMATH_INLINE u64 add_sparse_row(word_array<N>& a, u64 q) {
    u64 top = 0;
    unroll<2>([&]<int Parity>() ECMATH_INLINE_LAMBDA {
        word_array<N> terms{};
        bool any = false;
        unroll<N - First>([&]<int I>() ECMATH_INLINE_LAMBDA {
            if constexpr (constexpr u64 factor = Constant[First + I];
                          I % 2 == Parity && factor != 0) {
                const double_word term =
                    factor == 1 ? double_word{q} : double_word::product(q, factor);
                terms[I] = term.low;
                (I + 1 < N ? terms[(I + 1) % N] : top) += term.high;
                any = true;
            }
        });
        if (any) top += add_words(a, terms);
    });
    return top;
}

/// ab, column by column.
template <int N>
ECMATH_INLINE word_array<2 * N> product_of_words(const word_array<N>& a, const word_array<N>& b) {
    word_array<2 * N> r;
    column_sum sum;
    unroll<2 * N>([&]<int Column>() ECMATH_INLINE_LAMBDA {
        constexpr int first = std::max(0, Column - N + 1), last = std::min(Column, N - 1);
#pragma GCC unroll 16
        for (int i = first; i <= last; ++i) sum.add_product(a[i], b[Column - i]);
        r[Column] = sum.shift();
    });
    return r;
}

/// Twice the terms above the diagonal, plus the squares on it.
template <int N>
ECMATH_INLINE word_array<2 * N> square_of_words(const word_array<N>& a) {
    word_array<2 * N> r;
    column_sum sum;
    unroll<2 * N>([&]<int Column>() ECMATH_INLINE_LAMBDA {
        constexpr int first = std::max(0, Column - N + 1), end = (Column + 1) / 2;
        if constexpr (end > first) {
            const double_word term = double_word::product(a[first], a[Column - first]);
            column_sum cross{term.low, term.high};
#pragma GCC unroll 16
            for (int i = first + 1; i < end; ++i) cross.add_product(a[i], a[Column - i]);
            sum.add_twice(cross);
        }
        if constexpr (Column % 2 == 0) sum.add_product(a[Column / 2], a[Column / 2]);
        r[Column] = sum.shift();
    });
    return r;
}

/// ab, or with `Square` a^2, for code that is not inlined. There it pays to ask if the CPU has two
/// chains of carries.
template <bool Square, int N>
ECMATH_INLINE word_array<2 * N> called_product_of_words(const word_array<N>& a,
                                                        const word_array<N>& b) {
#if defined(ECMATH_X86_ASSEMBLY)
    if constexpr (N > 4 && N <= int{max_unrolled_prime_words}) {
        static constexpr montgomery_modulus unused;
        using rows = wide_row_kernel<N>;
        using columns = column_kernel<N>;
        word_array<2 * N> r;
        if (!cpu().two_carry_chains) {
            (Square ? columns::wide_square : columns::wide_product)(r.at, a.at, b.at, unused);
        } else if constexpr (Square) {
            rows::wide_square(r.at, a.at);
        } else {
            rows::wide_product(r.at, a.at, b.at);
        }
        return r;
    } else
#endif
    {
        if constexpr (Square) {
            return square_of_words(a);
        } else {
            return product_of_words(a, b);
        }
    }
}

/// `Modulus` gives the prime's `words`, and says whether it `folds`.
template <class Modulus>
struct fixed_arithmetic {
    static constexpr int size = sizeof(Modulus::words) / sizeof(u64);
    using words = word_array<size>;
    using wide = word_array<2 * size>;
    static constexpr auto modulus = std::bit_cast<words>(Modulus::words);
    static constexpr int bits = length_in_bits(modulus);
    static_assert(modulus[0] % 2 == 1 && modulus[size - 1] != 0 && bits > 2,
                  "the modulus must be an odd prime above 3, with no leading zero word");

    static constexpr u64 minus_inverse = 0 - inverse_mod_word(modulus[0]);

    /// a + top 2^(64 size), which is below 2p, modulo p.
    static ECMATH_INLINE words reduce_once(const words& a, u64 top) {
        words less = a;
        if constexpr (has_small_offset) {  // a >= p exactly if a + c reaches 2^bits
            top += add_words(less, offset);
            const u64 reached = bits % 64 == 0 ? top : less[size - 1] >> bits % 64;
            return less_offset(less, ct::barrier(reached - 1));
        }
        u64 keep = subtract_words(less, modulus);
        if constexpr (bits % 64 == 0) keep += top;  // top = 1 comes with a borrow
#if defined(ECMATH_X86_ASSEMBLY)
        if constexpr (size == 4) {
            asm("testq %4, %4; cmovnzq %5, %0; cmovnzq %6, %1; cmovnzq %7, %2; cmovnzq %8, %3"
                : "+&r"(less[0]), "+&r"(less[1]), "+&r"(less[2]), "+&r"(less[3])
                : "r"(keep), "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3])
                : "cc");
            return less;
        }
#endif
        unroll<size>([&]<int I>() ECMATH_INLINE_LAMBDA { less[I] ^= (less[I] ^ a[I]) & keep; });
        return less;
    }

    static ECMATH_INLINE words add(words a, const words& b) {
        const u64 top = add_words(a, b);
        return reduce_once(a, top);
    }

    static ECMATH_INLINE words subtract(words a, const words& b) {
        const u64 negative = subtract_words(a, b);
        if constexpr (has_small_offset) return less_offset(a, negative);
        words back;
        unroll<size>([&]<int I>() ECMATH_INLINE_LAMBDA { back[I] = modulus[I] & negative; });
        add_words(a, back);
        return a;
    }

    /// A product of residues modulo p, or unless the modulus folds, that over R = 2^(64 size).
    static ECMATH_INLINE words reduce(const wide& t) {
        if constexpr (Modulus::folds) {
            static_assert(bits >= 32 && length_in_bits(offset) <= bits - 2,
                          "only 2^n - c folds, with n >= 32 and c < 2^(n - 2)");
            return fold<2 * bits>(t);
        } else {
            return montgomery_reduce(t);
        }
    }

private:
    /// c = 2^bits - p.
    static constexpr words offset = [] {
        words c{};
        for (int i = 0; i < size; ++i) c[i] = ~modulus[i];
        c[0] += 1;
        if (bits % 64 != 0) c[size - 1] &= (u64{1} << bits % 64) - 1;
        return c;
    }();

    static constexpr bool has_small_offset = length_in_bits(offset) <= 64;

    /// a - c modulo 2^bits if the mask is all ones, and a modulo 2^bits if it is 0.
    static ECMATH_INLINE words less_offset(words a, u64 mask) {
        subtract_words(a, {offset[0] & mask});
        if constexpr (bits % 64 != 0) a[size - 1] &= (u64{1} << bits % 64) - 1;
        return a;
    }

    /// p + 1.
    static constexpr words successor = [] {
        words m = modulus;
        add_power_of_two(m, 1, 0);
        return m;
    }();

    /// As 2^bits = c, t = low + 2^bits high is low + c high. That is below 2p once c high is below
    /// 2^(bits - 1), as c is below 2^(bits - 2); for c = 1 it is so at once.
    template <int Bound, int Size>
    static ECMATH_INLINE words fold(const word_array<Size>& t) {
        constexpr int offset_bits = length_in_bits(offset);
        constexpr int product_bits = Bound - bits + offset_bits;
        constexpr bool last = product_bits < bits || offset_bits == 1;
        constexpr int next_bound = last ? bits + 1 : std::max(product_bits, bits) + 1;
        constexpr int whole = bits / 64, part = bits % 64, high_size = words_for_bits(Bound - bits);

        word_array<high_size> high;
        unroll<high_size>([&]<int I>() ECMATH_INLINE_LAMBDA {
            high[I] = t[whole + I] >> part;
            if constexpr (part != 0 && whole + I + 1 < Size)
                high[I] |= t[whole + I + 1] << (64 - part);
        });
        words low;
        unroll<size>([&]<int I>() ECMATH_INLINE_LAMBDA { low[I] = t[I]; });
        if constexpr (part != 0) low[size - 1] &= (u64{1} << part) - 1;
        if constexpr (offset_bits == 1) return add(low, high);

        constexpr int next_size = words_for_bits(next_bound);
        word_array<std::max(next_size, size + 1)> r{};
        if constexpr (high_size == 1) {
            r[size] = add_sparse_row<offset, 0>(low, high[0]);
            unroll<size>([&]<int I>() ECMATH_INLINE_LAMBDA { r[I] = low[I]; });
        } else if constexpr (offset_bits <= 64 && high_size == size) {
            word_array<size> even{}, odd{};
            unroll<size>([&]<int I>() ECMATH_INLINE_LAMBDA {
                const double_word term = double_word::product(high[I], offset[0]);
                words& half = I % 2 == 0 ? even : odd;
                half[I] = term.low;
                (I + 1 < size ? half[(I + 1) % size] : r[size]) = term.high;
            });
            r[size] += add_words(low, even);
            r[size] += add_words(low, odd);
            unroll<size>([&]<int I>() ECMATH_INLINE_LAMBDA { r[I] = low[I]; });
        } else {
            column_sum sum;
            unroll<next_size>([&]<int Column>() ECMATH_INLINE_LAMBDA {
                if constexpr (Column < size) sum.add(low[Column]);
                add_column<Column>(sum, high);
                r[Column] = sum.shift();
            });
        }
        if constexpr (last) {
            unroll<size>([&]<int I>() ECMATH_INLINE_LAMBDA { low[I] = r[I]; });
            return reduce_once(low, r[size]);
        } else {
            return fold<next_bound>(r);
        }
    }

    /// Each step adds the multiple qp that makes the low half end in a zero word, and drops that
    /// word; the high half is added last. If p = -1 mod 2^64, q is the word itself, which -q
    /// cancels in qp = q(p + 1) - q, and p + 1 has fewer words to multiply.
    static ECMATH_INLINE words montgomery_reduce(const wide& t) {
        words low, high;
        unroll<size>([&]<int I>() ECMATH_INLINE_LAMBDA {
            low[I] = t[I];
            high[I] = t[size + I];
        });
        unroll<size>([&]<int>() ECMATH_INLINE_LAMBDA {
            const u64 q = low[0] * minus_inverse;
            const u64 top = minus_inverse == 1 ? 0 : add_sparse_row<modulus, 0>(low, q);
            unroll<size>([&]<int I>() ECMATH_INLINE_LAMBDA {
                low[I] = I + 1 < size ? low[(I + 1) % size] : top;
            });
            if constexpr (minus_inverse == 1) add_sparse_row<successor, 1>(low, q);
        });
        return add(low, high);
    }

    /// One column of the product of a by c.
    template <int Column, int N>
    static ECMATH_INLINE void add_column(column_sum& sum, const word_array<N>& a) {
        constexpr int first = std::max(0, Column - size + 1), end = std::min(Column + 1, N);
#pragma GCC unroll 16
        for (int i = first; i < end; ++i) {
            const u64 factor = offset[Column - i];
            if (factor == 1) sum.add(a[i]);
            if (factor > 1) sum.add_product(a[i], factor);
        }
    }
};

}  // namespace ecmath::detail
