// Sums and differences modulo a p of up to nine words, in registers, for any x86-64 processor. g++
// breaks up the chains of carries that plain C++ asks for. No branch and no address depends on a
// residue.
#pragma once

#include <ecmath/core/detail/arch/carry_chains.hpp>
#include <ecmath/core/detail/montgomery/words.hpp>

#if defined(ECMATH_X86_ASSEMBLY)

// The body for each of the n words, with \word for its register and .Lj for its offset in bytes.
// clang-format off
#define ECMATH_EACH_WORD(body)                                                                     \
    ".set .Lj, 0\n.irp word, rax, r8, r9, r10, r11, rbx, r12, r13, r14\n"                          \
    ".if .Lj < 8*%c[n]\n" body "\n.endif\n.set .Lj, .Lj + 8\n.endr\n"
#define ECMATH_TAKE(instruction, from) ECMATH_EACH_WORD(instruction " .Lj(" from "), %%\\word")
#define ECMATH_STORE ECMATH_EACH_WORD("movq %%\\word, .Lj(%[r])")
// Short sums leave alone the registers that a function must save.
// NOLINTBEGIN(bugprone-macro-parentheses): assembly is a bare string literal
#define ECMATH_RUN(code)                                                                           \
    if constexpr (N <= 5) {                                                                        \
        asm volatile(code : [a] "+&S"(a) : [r] "D"(r), [b] "d"(b), [p] "c"(m.p.data()), [n] "i"(N) \
                     : "rax", "r8", "r9", "r10", "r11", "cc", "memory");                           \
    } else {                                                                                       \
        asm volatile(code : [a] "+&S"(a) : [r] "D"(r), [b] "d"(b), [p] "c"(m.p.data()), [n] "i"(N) \
                     : "rax", "r8", "r9", "r10", "r11", "rbx", "r12", "r13", "r14", "cc",          \
                       "memory");                                                                  \
    }
// NOLINTEND(bugprone-macro-parentheses)
// clang-format on

namespace ecmath::detail {

/// The contracts of montgomery_kernel. Each stores its plain result, applies p, and takes the plain
/// one back if that was wrong. The register of a holds minus the first carry.
// NOLINTBEGIN(readability-non-const-parameter): the assembly writes through r
template <std::size_t N>
struct register_sums {
    static_assert(N >= 1 && N <= 9);

    // clang-format off
    /// A carry comes with a borrow, so a + b < p exactly if there is only the borrow.
    static void add(u64* r, const u64* a, const u64* b, const montgomery_modulus& m) {
        ECMATH_RUN(
            "xorl %%eax, %%eax\n" ECMATH_TAKE("movq", "%[a]") ECMATH_TAKE("adcq", "%[b]")
            "movl $0, %k[a]\nsbbq $0, %[a]\n" ECMATH_STORE
            "testq %[r], %[r]\n" ECMATH_TAKE("sbbq", "%[p]")
            "sbbq $0, %[a]\n" ECMATH_TAKE("cmovcq", "%[r]") ECMATH_STORE)
    }

    static void subtract(u64* r, const u64* a, const u64* b, const montgomery_modulus& m) {
        ECMATH_RUN(
            "xorl %%eax, %%eax\n" ECMATH_TAKE("movq", "%[a]") ECMATH_TAKE("sbbq", "%[b]")
            "movl $0, %k[a]\nsbbq $0, %[a]\n" ECMATH_STORE
            "testq %[r], %[r]\n" ECMATH_TAKE("adcq", "%[p]")
            "testq %[a], %[a]\n" ECMATH_TAKE("cmovzq", "%[r]") ECMATH_STORE)
    }
    // clang-format on
};
// NOLINTEND(readability-non-const-parameter)

}  // namespace ecmath::detail

#undef ECMATH_EACH_WORD
#undef ECMATH_TAKE
#undef ECMATH_STORE
#undef ECMATH_RUN

#endif
