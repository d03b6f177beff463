// Verifiably random curves y^2 = x^3 - 3x + b over a prime field. Published seeds depend on the
// derivations here, which docs/reference/seeds.md states, so they never change. Variable time.
#pragma once

#include <ecmath/count/prime.hpp>
#include <ecmath/generate/search.hpp>

#include <string_view>

namespace ecmath {

/// A prime of exactly this many bits that is 3 mod 4, drawn from the seed.
ECMATH_API integer generate_prime(int bits, std::string_view seed);

/// The search for curves y^2 = x^3 - 3x + b with an X9.62 seed, over a p of at most max_sea_bits
/// bits. The default cofactor is 1.
ECMATH_API curve_search random_curves(const prime_field& field, const criteria& wanted = {},
                                      const modular_polynomial_cache& cache = {});

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/generate/detail/prime_impl.hpp>
#endif
