// Montgomery's product, row by row, on the two carry chains of BMI2 and ADX. It is in registers
// throughout, which limits it to six words. No branch and no address depends on an operand.
#pragma once

#include <ecmath/core/config.hpp>
#include <ecmath/core/ct.hpp>

#if defined(__x86_64__) && !defined(ECMATH_MEMORY_SANITIZER)
// Inside a .rept, Apple's assembler takes $0 for an argument, so zero is written $(0).
#define ECMATH_MONTGOMERY_ROWS

// The running sum has n + 2 words, from r8 on. STEP gets j and the registers of words j to j + 2.
// clang-format off
#define ECMATH_WORDS(STEP)                                                                         \
    STEP(0, "%%r8", "%%r9", "%%r10") STEP(1, "%%r9", "%%r10", "%%r11")                             \
    STEP(2, "%%r10", "%%r11", "%%r12") STEP(3, "%%r11", "%%r12", "%%r13")                          \
    STEP(4, "%%r12", "%%r13", "%%r14") STEP(5, "%%r13", "%%r14", "%%r15")
#define ECMATH_AT(j, each, last)                                                                   \
    ".if " #j " < %c[n]\n" each ".endif\n.if " #j " + 1 == %c[n]\n" last ".endif\n"
#define ECMATH_CLEAR(j, t, u, v) ECMATH_AT(j, "xorq " v ", " v "\n", "")
// sum += rdx y, with both flags clear before and after.
#define ECMATH_ROW(j, t, u, v, y)                                                                  \
    ECMATH_AT(j, "mulxq 8*" #j "(" y "), %%rax, %%rbx\nadoxq %%rax, " t "\nadcxq %%rbx, " u "\n",  \
              "movl $(0), %%eax\nadoxq %%rax, " u "\nadcxq %%rax, " v "\nadoxq %%rax, " v "\n")
#define ECMATH_ROW_OF_A(j, t, u, v) ECMATH_ROW(j, t, u, v, "%[a]")
#define ECMATH_ROW_OF_P(j, t, u, v) ECMATH_ROW(j, t, u, v, "%[p]")
#define ECMATH_SHIFT(j, t, u, v)                                                                   \
    ECMATH_AT(j, "movq " u ", " t "\n", "movq " v ", " u "\nxorq " v ", " v "\n")
#define ECMATH_STORE_AND_SUBTRACT(j, t, u, v)                                                      \
    ECMATH_AT(j, "movq " t ", 8*" #j "(%[b])\nsbbq 8*" #j "(%[p]), " t "\n", "sbbq $(0), " u "\n")
#define ECMATH_STORE_UNLESS_BORROW(j, t, u, v)                                                     \
    ECMATH_AT(j, "cmovcq 8*" #j "(%[b]), " t "\nmovq " t ", 8*" #j "(%[b])\n", "")
// clang-format on

namespace ecmath::detail {

inline constexpr int max_row_words = 6;

/// r = ab/2^(64 N) mod p, for ab < 2^(64 N) p. The word -1/p lies `Offset` bytes after p. The
/// result may be an operand.
template <int N, int Offset>
// NOLINTNEXTLINE(readability-non-const-parameter): the assembly writes through r
ECMATH_INLINE void multiply_by_rows(u64* r, const u64* a, const u64* b, const u64* p) {
    static_assert(N <= max_row_words);
    // clang-format off
    asm volatile(
        "xorl %%r8d, %%r8d\nxorl %%r9d, %%r9d\n"
        ECMATH_WORDS(ECMATH_CLEAR)
        ".rept %c[n]\n"
            "movq (%[b]), %%rdx\nleaq 8(%[b]), %[b]\n"
            ECMATH_WORDS(ECMATH_ROW_OF_A)
            "movq %%r8, %%rdx\nimulq %c[offset](%[p]), %%rdx\nxorl %%eax, %%eax\n"
            ECMATH_WORDS(ECMATH_ROW_OF_P)
            ECMATH_WORDS(ECMATH_SHIFT)
        ".endr\n"
        "movq %[r], %[b]\n"
        ECMATH_WORDS(ECMATH_STORE_AND_SUBTRACT)
        ECMATH_WORDS(ECMATH_STORE_UNLESS_BORROW)
        : [b] "+&c"(b)
        : [a] "S"(a), [p] "D"(p), [r] "x"(r), [n] "i"(N), [offset] "i"(Offset)
        : "rax", "rbx", "rdx", "r8", "r9", "r10", "r11", "r12", "r13", "r14", "r15", "cc", "memory");
    // clang-format on
}

}  // namespace ecmath::detail

#undef ECMATH_WORDS
#undef ECMATH_AT
#undef ECMATH_CLEAR
#undef ECMATH_ROW
#undef ECMATH_ROW_OF_A
#undef ECMATH_ROW_OF_P
#undef ECMATH_SHIFT
#undef ECMATH_STORE_AND_SUBTRACT
#undef ECMATH_STORE_UNLESS_BORROW

#endif
