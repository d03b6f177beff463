// Montgomery's product and square on the two carry chains of BMI2 and ADX, for up to nine words.
// Unlike rows.hpp, it forms the whole product before it reduces, so n words need only n registers
// and a square can leave out half of its terms. No branch and no address depends on an operand.
#pragma once

#include <ecmath/core/detail/montgomery/columns.hpp>

#if defined(ECMATH_X86_ASSEMBLY)

// Inside a .rept, Apple's assembler takes $0 for an argument, so zero is written $(0).
// STEP gets j, and the registers of words j - 1, j and j + 1 of the running sum.
// clang-format off
#define ECMATH_WORDS(STEP)                                                                         \
    STEP(0, "%%rbx", "%%r8", "%%r9") STEP(1, "%%r8", "%%r9", "%%r10")                              \
    STEP(2, "%%r9", "%%r10", "%%r11") STEP(3, "%%r10", "%%r11", "%%r12")                           \
    STEP(4, "%%r11", "%%r12", "%%r13") STEP(5, "%%r12", "%%r13", "%%r14")                          \
    STEP(6, "%%r13", "%%r14", "%%r15") STEP(7, "%%r14", "%%r15", "%%rcx")                          \
    STEP(8, "%%r15", "%%rcx", "%%rbx")
#define ECMATH_IF(condition, body) ".if " condition "\n" body ".endif\n"
#define ECMATH_WORD(j, body) ECMATH_IF(#j " < %c[n]", body)
#define ECMATH_CLEAR(j, s, t, u) ECMATH_WORD(j, "xorq " t ", " t "\n")
// From word .Ls on, adds rdx y and moves the sum down one word. The word that leaves goes to rbx.
#define ECMATH_TERM(j, s, t, u) ECMATH_IF("(" #j " >= .Ls) && (" #j " < %c[n])",                   \
    ECMATH_IF(#j " == .Ls", "movq " t ", %%rbx\n")                                                 \
    "mulxq 8*" #j "(%[y]), %%rax, " t "\n"                                                         \
    ".if " #j " == .Ls\nadcxq %%rax, %%rbx\n.else\nadcxq %%rax, " s "\n.endif\n"                   \
    ".if " #j " + 1 < %c[n]\nadoxq " u ", " t "\n"                                                 \
    ".else\nmovl $(0), %%eax\nadoxq %%rax, " t "\nadcxq %%rax, " t "\n.endif\n")
#define ECMATH_ROW "xorl %%eax, %%eax\n" ECMATH_WORDS(ECMATH_TERM)
#define ECMATH_STORE_FINISHED(j, s, t, u) ECMATH_IF(#j " == .Ls", "movq " t ", 16*.Ls(%[w])\n")
#define ECMATH_LOAD_LOW(j, s, t, u) ECMATH_WORD(j, "movq 8*" #j "(%[w]), " t "\n")
#define ECMATH_HIGH(j) "8*(%c[n] + " #j ")(%[w])"
#define ECMATH_STORE_HIGH(j, s, t, u) ECMATH_WORD(j, "movq " t ", " ECMATH_HIGH(j) "\n")
#define ECMATH_ADD_HIGH(j, s, t, u) ECMATH_WORD(j, "adcq " ECMATH_HIGH(j) ", " t "\n")
#define ECMATH_SUBTRACT(j, s, t, u) ECMATH_WORD(j, "sbbq 8*" #j "(%[y]), " t "\n")
#define ECMATH_STORE_UNLESS_BORROW(j, s, t, u)                                                     \
    ECMATH_WORD(j, "cmovcq " ECMATH_HIGH(j) ", " t "\nmovq " t ", 8*" #j "(%%rdx)\n")
#define ECMATH_CLOBBERS                                                                            \
    "rax", "rbx", "rcx", "rdx", "r8", "r9", "r10", "r11", "r12", "r13", "r14", "r15", "cc", "memory"
// clang-format on

namespace ecmath::detail {

/// The contracts of column_kernel. The pointers that find no register wait in vector ones.
// NOLINTBEGIN(readability-non-const-parameter): the assembly writes through the pointers
template <std::size_t N>
struct wide_row_kernel {
    static_assert(N >= 2 && N <= 9);

    static void multiply(u64* r, const u64* a, const u64* b, const montgomery_modulus& m) {
        u64 wide[2 * N];
        wide_product(wide, a, b);
        reduce(r, wide, m);
    }
    static void square(u64* r, const u64* a, const u64* /*a*/, const montgomery_modulus& m) {
        u64 wide[2 * N];
        wide_square(wide, a);
        reduce(r, wide, m);
    }

    // clang-format off
    static ECMATH_INLINE void wide_product(u64* wide, const u64* a, const u64* b) {
        asm volatile(
            ECMATH_WORDS(ECMATH_CLEAR)
            ".set .Ls, 0\n.set .Li, 0\n.rept %c[n]\n"
                "movq %[b], %%rdx\nmovq 8*.Li(%%rdx), %%rdx\n"
                ECMATH_ROW
                "movq %%rbx, 8*.Li(%[w])\n"
            ".set .Li, .Li + 1\n.endr\n"
            ECMATH_WORDS(ECMATH_STORE_HIGH)
            : : [w] "D"(wide), [y] "S"(a), [b] "x"(b), [n] "i"(N) : ECMATH_CLOBBERS);
    }

    /// Row i has the terms a_i a_j for j > i, and finishes words 2i + 1 and 2i + 2. Then one chain
    /// doubles their sum while the other adds the a_i^2.
    static ECMATH_INLINE void wide_square(u64* wide, const u64* a) {
        asm volatile(
            ECMATH_WORDS(ECMATH_CLEAR)
            "movq %%r8, (%[w])\nmovq %%r8, 8*(2*%c[n] - 1)(%[w])\n"
            ".set .Ls, 1\n.rept %c[n] - 1\n"
                "movq 8*(.Ls - 1)(%[y]), %%rdx\n"
                ECMATH_ROW
                "movq %%rbx, 8*(2*.Ls - 1)(%[w])\n"
                ECMATH_WORDS(ECMATH_STORE_FINISHED)
            ".set .Ls, .Ls + 1\n.endr\n"
            "xorl %%eax, %%eax\n"
            ".set .Li, 0\n.rept %c[n]\n"
                "movq 8*.Li(%[y]), %%rdx\nmulxq %%rdx, %%rax, %%rbx\n"
                "movq 16*.Li(%[w]), %%r8\nmovq 16*.Li + 8(%[w]), %%r9\n"
                "adcxq %%r8, %%r8\nadoxq %%rax, %%r8\nadcxq %%r9, %%r9\nadoxq %%rbx, %%r9\n"
                "movq %%r8, 16*.Li(%[w])\nmovq %%r9, 16*.Li + 8(%[w])\n"
            ".set .Li, .Li + 1\n.endr\n"
            : : [w] "D"(wide), [y] "S"(a), [n] "i"(N) : ECMATH_CLOBBERS);
    }

private:
    /// The low half becomes (low + qp)/R <= p, and with the high half that is below 2p.
    static ECMATH_INLINE void reduce(u64* r, u64* wide, const montgomery_modulus& m) {
        asm volatile(
            ECMATH_WORDS(ECMATH_LOAD_LOW)
            ".set .Ls, 0\n.rept %c[n]\n"
                "movq %%r8, %%rdx\nimulq %c[inverse](%[y]), %%rdx\n"
                ECMATH_ROW
            ".endr\n"
            "xorl %%ebx, %%ebx\n"
            ECMATH_WORDS(ECMATH_ADD_HIGH)
            "adcq $0, %%rbx\n"
            ECMATH_WORDS(ECMATH_STORE_HIGH)
            ECMATH_WORDS(ECMATH_SUBTRACT)
            "sbbq $0, %%rbx\nmovq %[r], %%rdx\n"
            ECMATH_WORDS(ECMATH_STORE_UNLESS_BORROW)
            : : [w] "D"(wide), [y] "S"(m.p.data()), [r] "x"(r), [n] "i"(N),
                [inverse] "i"(offsetof(montgomery_modulus, minus_inverse))
            : ECMATH_CLOBBERS);
    }
    // clang-format on
};
// NOLINTEND(readability-non-const-parameter)

}  // namespace ecmath::detail

#undef ECMATH_WORDS
#undef ECMATH_IF
#undef ECMATH_WORD
#undef ECMATH_CLEAR
#undef ECMATH_TERM
#undef ECMATH_ROW
#undef ECMATH_STORE_FINISHED
#undef ECMATH_LOAD_LOW
#undef ECMATH_HIGH
#undef ECMATH_STORE_HIGH
#undef ECMATH_ADD_HIGH
#undef ECMATH_SUBTRACT
#undef ECMATH_STORE_UNLESS_BORROW
#undef ECMATH_CLOBBERS

#endif
