// Montgomery arithmetic on a fixed number of words, for any x86-64 processor. Products are summed
// column by column, in three registers. The assembler unrolls the loops, so the compiler pays
// nothing for them, and no size has the calls and short loops that dominate GMP's time there.
// No branch and no address depends on a residue.
#pragma once

#include <ecmath/core/detail/arch/carry_chains.hpp>
#include <ecmath/core/detail/montgomery/words.hpp>

#if defined(ECMATH_X86_ASSEMBLY)

// Inside a .rept, Apple's assembler takes $0 for an argument, so zero is written $(0).
// A loop of the assembler's, and what its bodies share. The column's sum is (r8, r9, r10).
#define ECMATH_FOR(i, count) ".set " i ", 0\n.rept " count "\n"
#define ECMATH_NEXT(i) ".set " i ", " i " + 1\n.endr\n"
#define ECMATH_EACH_WORD(body) ECMATH_FOR(".Li", "%c[n]") body ECMATH_NEXT(".Li")
#define ECMATH_CLEAR_SUM "xorl %%r8d, %%r8d\nxorl %%r9d, %%r9d\nxorl %%r10d, %%r10d\n"
#define ECMATH_ADD_PRODUCT "addq %%rax, %%r8\nadcq %%rdx, %%r9\nadcq $(0), %%r10\n"
#define ECMATH_SHIFT_SUM "movq %%r9, %%r8\nmovq %%r10, %%r9\nxorl %%r10d, %%r10d\n"
// Adds x[i] y[k - i] for each i that is in range and meets the condition.
#define ECMATH_COLUMN(x, y, condition)                                                             \
    ECMATH_EACH_WORD(".if (.Li <= .Lk) && (.Lk - .Li < %c[n]) && (" condition                      \
                     ")\n"                                                                         \
                     "movq 8*.Li(" x "), %%rax\nmulq 8*(.Lk - .Li)(" y ")\n" ECMATH_ADD_PRODUCT    \
                     ".endif\n")
// r = x + y or x - y, word by word, with the flag that is already there.
#define ECMATH_CHAIN(operation, r, x, y)                                                           \
    ECMATH_EACH_WORD("movq 8*.Li" x ", %%rax\n" operation " 8*.Li" y                               \
                     ", %%rax\n"                                                                   \
                     "movq %%rax, 8*.Li" r "\n")
// r = x if the carry is set.
#define ECMATH_TAKE_IF_CARRY(r, x)                                                                 \
    ECMATH_EACH_WORD("movq 8*.Li" r ", %%rax\ncmovcq 8*.Li" x ", %%rax\nmovq %%rax, 8*.Li" r "\n")
#define ECMATH_CLOBBERS "rax", "rdx", "r8", "r9", "r10", "cc", "memory"

namespace ecmath::detail {

/// Residues are in [0, p), for an odd p of N words. A result may be an operand, but for a `wide`.
// NOLINTBEGIN(readability-non-const-parameter): the assembly writes through the pointers
template <std::size_t N>
struct column_kernel {
    static void multiply(u64* r, const u64* a, const u64* b, const montgomery_modulus& m) {
        u64 wide[2 * N];
        wide_product(wide, a, b, m);
        reduce(r, wide, m);
    }
    static void square(u64* r, const u64* a, const u64* /*a*/, const montgomery_modulus& m) {
        u64 wide[2 * N];
        wide_square(wide, a, a, m);
        reduce(r, wide, m);
    }

    // clang-format off
    ECMATH_NOINLINE static void wide_product(u64* wide, const u64* a, const u64* b,
                                             const montgomery_modulus& /*m*/) {
        asm volatile(
            ECMATH_CLEAR_SUM
            ECMATH_FOR(".Lk", "2*%c[n]")
                ECMATH_COLUMN("%[a]", "%[b]", "1")
                "movq %%r8, 8*.Lk(%[w])\n"
                ECMATH_SHIFT_SUM
            ECMATH_NEXT(".Lk")
            : : [w] "r"(wide), [a] "r"(a), [b] "r"(b), [n] "i"(N) : ECMATH_CLOBBERS);
    }

    /// A column's cross terms are summed and doubled; (r11, rcx) holds the carry from the last.
    ECMATH_NOINLINE static void wide_square(u64* wide, const u64* a, const u64* /*a*/,
                                            const montgomery_modulus& /*m*/) {
        asm volatile(
            "xorl %%r11d, %%r11d\nxorl %%ecx, %%ecx\n"
            ECMATH_FOR(".Lk", "2*%c[n]")
                ECMATH_CLEAR_SUM
                ECMATH_COLUMN("%[a]", "%[a]", "2*.Li < .Lk")
                "addq %%r8, %%r8\nadcq %%r9, %%r9\nadcq %%r10, %%r10\n"
                ECMATH_COLUMN("%[a]", "%[a]", "2*.Li == .Lk")
                "addq %%r11, %%r8\nadcq %%rcx, %%r9\nadcq $(0), %%r10\n"
                "movq %%r8, 8*.Lk(%[w])\nmovq %%r9, %%r11\nmovq %%r10, %%rcx\n"
            ECMATH_NEXT(".Lk")
            : : [w] "r"(wide), [a] "r"(a), [n] "i"(N) : "r11", "rcx", ECMATH_CLOBBERS);
    }

    /// wide/2^(64 N) mod p, for wide < 2^(64 N) p. The low words of `wide` become those of the q
    /// for which wide + qp ends in N zero words, and its high words the quotient, which is below 2p.
    ECMATH_NOINLINE static void reduce(u64* r, u64* wide, const montgomery_modulus& m) {
        const u64* const p = m.p.data();
        const u64 minus_inverse = m.minus_inverse;
        asm volatile(
            ECMATH_CLEAR_SUM
            ECMATH_FOR(".Lk", "2*%c[n]")
                "addq 8*.Lk(%[w]), %%r8\nadcq $(0), %%r9\n"
                ECMATH_COLUMN("%[w]", "%[p]", ".Li < .Lk")
                ".if .Lk < %c[n]\n"
                    "movq %%r8, %%rax\nimulq %[inverse], %%rax\nmovq %%rax, 8*.Lk(%[w])\n"
                    "mulq (%[p])\n" ECMATH_ADD_PRODUCT
                ".else\n"
                    "movq %%r8, 8*.Lk(%[w])\n"
                ".endif\n"
                ECMATH_SHIFT_SUM
            ECMATH_NEXT(".Lk")
            ECMATH_CHAIN("sbbq", "(%[r])", "+8*%c[n](%[w])", "(%[p])")
            "sbbq $(0), %%r8\n"
            ECMATH_TAKE_IF_CARRY("(%[r])", "+8*%c[n](%[w])")
            : : [r] "r"(r), [w] "r"(wide), [p] "r"(p), [inverse] "r"(minus_inverse), [n] "i"(N)
            : ECMATH_CLOBBERS);
    }

    static void add(u64* r, const u64* a, const u64* b, const montgomery_modulus& m) {
        const u64* const p = m.p.data();
        u64 sum[N];
        asm volatile(
            "xorl %%r8d, %%r8d\n"
            ECMATH_CHAIN("adcq", "(%[s])", "(%[a])", "(%[b])")
            "adcq $(0), %%r8\n"
            ECMATH_CHAIN("sbbq", "(%[r])", "(%[s])", "(%[p])")
            "sbbq $(0), %%r8\n"
            ECMATH_TAKE_IF_CARRY("(%[r])", "(%[s])")
            : : [r] "r"(r), [a] "r"(a), [b] "r"(b), [p] "r"(p), [s] "r"(&sum[0]), [n] "i"(N)
            : ECMATH_CLOBBERS);
    }

    /// Takes a - b + p if a - b borrows.
    static void subtract(u64* r, const u64* a, const u64* b, const montgomery_modulus& m) {
        const u64* const p = m.p.data();
        u64 raised[N];
        asm volatile(
            "xorl %%r8d, %%r8d\n"
            ECMATH_CHAIN("sbbq", "(%[r])", "(%[a])", "(%[b])")
            "adcq $(0), %%r8\n"
            ECMATH_CHAIN("adcq", "(%[s])", "(%[r])", "(%[p])")
            "negq %%r8\n"
            ECMATH_TAKE_IF_CARRY("(%[r])", "(%[s])")
            : : [r] "r"(r), [a] "r"(a), [b] "r"(b), [p] "r"(p), [s] "r"(&raised[0]), [n] "i"(N)
            : ECMATH_CLOBBERS);
    }
    // clang-format on
};
// NOLINTEND(readability-non-const-parameter)

}  // namespace ecmath::detail

#undef ECMATH_FOR
#undef ECMATH_NEXT
#undef ECMATH_EACH_WORD
#undef ECMATH_CLEAR_SUM
#undef ECMATH_ADD_PRODUCT
#undef ECMATH_SHIFT_SUM
#undef ECMATH_COLUMN
#undef ECMATH_CHAIN
#undef ECMATH_TAKE_IF_CARRY
#undef ECMATH_CLOBBERS

#endif
