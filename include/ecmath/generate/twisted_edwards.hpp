// Random curves ax^2 + y^2 = 1 + dx^2 y^2 whose addition law is complete: a is a square and d is
// not. Published seeds depend on the derivation, so it never changes. Variable time.
#pragma once

#include <ecmath/count/prime.hpp>
#include <ecmath/generate/search.hpp>

#include <string_view>

namespace ecmath {

/// The search for random twisted Edwards curves with a complete addition law. The coefficient a is
/// -1 if that is a square, and otherwise 1. The default cofactor is 4.
ECMATH_API curve_search twisted_edwards_curves(const prime_field& field,
                                               const criteria& wanted = {},
                                               const modular_polynomial_cache& cache = {});

/// The first curve that twisted_edwards_curves gives for the seed.
inline curve_description generate_twisted_edwards_curve(const prime_field& field,
                                                        const criteria& wanted,
                                                        std::string_view seed,
                                                        const modular_polynomial_cache& cache = {},
                                                        const run_options& options = {}) {
    return generate_curve(twisted_edwards_curves(field, wanted, cache), seed, options);
}

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/generate/detail/twisted_edwards_impl.hpp>
#endif
