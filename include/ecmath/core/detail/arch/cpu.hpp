// What this CPU and its operating system can run. Every probe of the library is here.
#pragma once

#if defined(__x86_64__)
#include <cpuid.h>
#elif defined(__aarch64__) && defined(__linux__)
#include <sys/auxv.h>
#endif

namespace ecmath::detail {

struct cpu_features {
    bool carryless = false;         ///< PCLMULQDQ or PMULL
    bool wide_carryless = false;    ///< VPCLMULQDQ on 256 bits
    bool two_carry_chains = false;  ///< BMI2 and ADX
    bool avx2 = false;              ///< all of ECMATH_TARGET_AVX2
    bool avx512 = false;            ///< all of ECMATH_TARGET_AVX512
};

inline cpu_features probe_cpu() {
    cpu_features has;
#if defined(__x86_64__)
    __builtin_cpu_init();
    has.carryless = __builtin_cpu_supports("pclmul");
    has.wide_carryless = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("vpclmulqdq");
    unsigned a = 0, b = 0, c = 0, d = 0;
    has.two_carry_chains =
        __get_cpuid_count(7, 0, &a, &b, &c, &d) != 0 && (b & bit_BMI2) != 0 && (b & bit_ADX) != 0;
    has.avx2 = has.carryless && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
               __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
    has.avx512 = has.avx2 && has.wide_carryless && __builtin_cpu_supports("avx512f") &&
                 __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw") &&
                 __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512ifma") &&
                 __builtin_cpu_supports("avx512vbmi") && __builtin_cpu_supports("avx512vnni");
#elif defined(__aarch64__) && defined(__linux__)
    has.carryless = (getauxval(AT_HWCAP) & HWCAP_PMULL) != 0;
#elif defined(__aarch64__) && (defined(__APPLE__) || defined(__ARM_FEATURE_AES))
    has.carryless = true;  // in every Mac, or by the compiler's target
#endif
    return has;
}

inline const cpu_features& cpu() {
    static const cpu_features found = probe_cpu();
    return found;
}

}  // namespace ecmath::detail
