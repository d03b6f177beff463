// The curves with least coefficients of Bos, Costello, Longa and Naehrig, "nothing up my sleeve",
// over a prime that is 3 mod 4. A candidate's index is its coefficient. Variable time.
#pragma once

#include <ecmath/count/prime.hpp>
#include <ecmath/generate/search.hpp>

namespace ecmath {

/// The search for the curves with least coefficients. The first curve is the procedure's, and the
/// seed plays no part. By the form, they are:
///  - weierstrass: y^2 = x^3 - 3x + b, where the curve and its twist have prime order. If the order
///    is above p, b is negated, which gives the twist.
///  - twisted_edwards: -x^2 + y^2 = 1 + dx^2 y^2, where both orders are 4 times a prime and the
///    curve's is below p. As -1 is no square, its addition law is not complete.
/// The generator is the point of prime order with the least x >= 1, and its lesser y. A published
/// curve comes with its name.
///
/// Throws invalid_input for another form, or unless p = 3 mod 4.
ECMATH_API curve_search nums_curves(const prime_field& field,
                                    curve_form form = curve_form::weierstrass,
                                    const modular_polynomial_cache& cache = {});

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/generate/detail/nums_impl.hpp>
#endif
