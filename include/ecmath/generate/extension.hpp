// Random curves over F_p^k: y^2 = x^3 + ax + b, or y^2 = x^3 + ax^2 + b in characteristic 3.
// Published seeds depend on the derivation, so it never changes. Variable time.
//
// Candidate i reads the stream of kind "extension" (docs/reference/seeds.md). It draws a and then
// b, each a number below q whose digits in base p are its coefficients. It is dropped if the curve
// is singular or j lies in a proper subfield. The generator is h(x, y), for the first further x
// that gives a finite point, and the y whose lowest non-zero coefficient is even.
#pragma once

#include <ecmath/count/extension.hpp>
#include <ecmath/generate/search.hpp>

namespace ecmath {

/// The search for random curves over F_p^k. The default cofactor is 1. The embedding degree is also
/// judged over F_p, against k times the bound.
ECMATH_API curve_search random_curves(const extension_field& field, const criteria& wanted = {},
                                      const modular_polynomial_cache& cache = {});

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/generate/detail/extension_impl.hpp>
#endif
