// The constants that an implementation of a curve needs: for its fields, its GLV endomorphism,
// hashing to it, and its pairing.
#pragma once

#include <ecmath/analysis/constant_types.hpp>
#include <ecmath/core/factor.hpp>
#include <ecmath/count/point_count.hpp>

namespace ecmath {

/// The constants of any odd prime. Throws invalid_input unless p is an odd prime. With no time
/// given, p - 1 gets a quarter second.
ECMATH_API prime_constants constants_of_prime(const integer& p,
                                              const factoring_options& factoring = {},
                                              const run_options& options = {});

/// Finds the constants of a curve, with its subgroup if that is not stated. Every value that
/// concerns points has been checked on points. `count` is not called if the stated order proves the
/// number of points. Throws invalid_input if the curve is malformed or its generator is not on it,
/// and whatever `count` throws.
ECMATH_API curve_constants derive_constants(const curve_description& curve,
                                            const count_function& count,
                                            const factoring_options& factoring = {},
                                            const modular_polynomial_cache& cache = {},
                                            const run_options& options = {});

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/analysis/detail/constants_impl.hpp>
#endif
