// Montgomery curves y^2 = x^3 + Ax^2 + x by increasing A, as RFC 7748 chooses Curve25519 and
// Curve448. Candidate i has A = 4i + 6. Variable time.
#pragma once

#include <ecmath/count/prime.hpp>
#include <ecmath/generate/search.hpp>

#include <cstdint>

namespace ecmath {

/// The index of the first candidate whose A is at least this.
constexpr std::uint64_t montgomery_index(std::uint64_t least_a) {
    return least_a <= 6 ? 0 : (least_a - 3) / 4;
}

/// The search for Montgomery curves by increasing A. The twist must always meet the criteria too,
/// as a ladder on x alone cannot tell the two apart. The default cofactor is 8 if p = 1 mod 4, and
/// otherwise 4. The search uses no seed, and ends when A reaches p.
ECMATH_API curve_search montgomery_curves(const prime_field& field, const criteria& wanted = {},
                                          const modular_polynomial_cache& cache = {});

/// The curve of montgomery_curves with the least A.
inline curve_description generate_montgomery_curve(const prime_field& field, const criteria& wanted,
                                                   const modular_polynomial_cache& cache,
                                                   const run_options& options = {}) {
    return generate_curve(montgomery_curves(field, wanted, cache), {}, options);
}
inline curve_description generate_montgomery_curve(const prime_field& field,
                                                   const criteria& wanted = {},
                                                   const run_options& options = {}) {
    return generate_curve(montgomery_curves(field, wanted), {}, options);
}

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/generate/detail/montgomery_impl.hpp>
#endif
