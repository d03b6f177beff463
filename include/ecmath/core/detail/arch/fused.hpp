// Doubles in one register, with the multiply-adds that round once: AVX2 with FMA, or NEON, which
// every AArch64 CPU has. Callers are marked ECMATH_TARGET_FUSED too, as registers pass by value.
#pragma once

#include <ecmath/core/config.hpp>

#if defined(__x86_64__)
#include <immintrin.h>
#define ECMATH_TARGET_FUSED ECMATH_TARGET_AVX2
#elif defined(__aarch64__)
#include <arm_neon.h>
#define ECMATH_TARGET_FUSED
#endif

namespace ecmath::detail {

#if defined(__x86_64__)

struct fused {
    using doubles = __m256d;
    static constexpr int width = 4;

    ECMATH_TARGET_AVX2 static doubles all(double x) { return _mm256_set1_pd(x); }
    ECMATH_TARGET_AVX2 static __m256i all_words(u64 bits) {
        return _mm256_set1_epi64x(static_cast<long long>(bits));
    }
    /// ab + c
    ECMATH_TARGET_AVX2 static doubles product_plus(doubles a, doubles b, doubles c) {
        return _mm256_fmadd_pd(a, b, c);
    }
    /// ab - c
    ECMATH_TARGET_AVX2 static doubles product_minus(doubles a, doubles b, doubles c) {
        return _mm256_fmsub_pd(a, b, c);
    }
    /// c - ab
    ECMATH_TARGET_AVX2 static doubles product_from(doubles a, doubles b, doubles c) {
        return _mm256_fnmadd_pd(a, b, c);
    }
    /// The nearest integer, with ties to even.
    ECMATH_TARGET_AVX2 static doubles nearest(doubles x) {
        return _mm256_round_pd(x, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC);
    }
};

#elif defined(__aarch64__)

struct fused {
    using doubles = float64x2_t;
    static constexpr int width = 2;

    static doubles all(double x) { return vdupq_n_f64(x); }
    static uint64x2_t all_words(u64 bits) { return vdupq_n_u64(bits); }
    static doubles product_plus(doubles a, doubles b, doubles c) { return vfmaq_f64(c, a, b); }
    static doubles product_minus(doubles a, doubles b, doubles c) { return vfmaq_f64(-c, a, b); }
    static doubles product_from(doubles a, doubles b, doubles c) { return vfmsq_f64(c, a, b); }
    static doubles nearest(doubles x) { return vrndnq_f64(x); }
};

#endif

}  // namespace ecmath::detail
