// The bodies of core/detail/transforms/ntt.hpp.
#pragma once

#include <ecmath/core/detail/transforms/ntt.hpp>
#include <ecmath/core/detail/transforms/ntt_backends.hpp>

namespace ecmath::detail {

inline const ntt_kernels& ntt_kernels_in(portable_entry) {
#if defined(__aarch64__)  // where NEON needs no choice at run time
    static const ntt_kernels_on<double_residues, portable_entry> kernels{};
#else
    static const ntt_kernels_on<integer_residues<word_multiplier, 1>, portable_entry> kernels{};
#endif
    return kernels;
}

#if defined(__x86_64__)
inline const ntt_kernels& ntt_kernels_in(avx2_entry) {
    static const ntt_kernels_on<double_residues, avx2_entry> kernels{};
    return kernels;
}

inline const ntt_kernels& ntt_kernels_in(avx512_entry) {
    static const ntt_kernels_on<integer_residues<ifma, 8>, avx512_entry> kernels{};
    return kernels;
}
#endif

ECMATH_API const ntt_kernels& ntt_kernels_for(backend requested) {
    return *with_instruction_set(requested, [](auto entry) { return &ntt_kernels_in(entry); });
}

}  // namespace ecmath::detail
