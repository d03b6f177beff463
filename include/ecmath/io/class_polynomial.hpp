// Class polynomials as text: the saved JSON form, and an expression for people and PARI/GP.
#pragma once

#include <ecmath/cm/class_polynomial.hpp>

#include <algorithm>
#include <istream>
#include <string>
#include <utility>
#include <vector>

namespace ecmath {

/// The polynomial as one line of JSON.
ECMATH_API std::string to_json(const class_polynomial& f);

ECMATH_API std::string to_json(const split_class_polynomial& f);

/// The polynomial as an expression in x, on one line.
ECMATH_API std::string to_text(const class_polynomial& f);

/// The split polynomial on two lines: V in y, and N in x and y.
ECMATH_API std::string to_text(const split_class_polynomial& f);

/// Reads what to_json wrote. The coefficients are not recomputed: a wrong one is found out when a
/// curve is built, since the curve then fails its proof.
ECMATH_API class_polynomial read_class_polynomial(std::istream& in);

/// Reads what to_json wrote of either form of polynomial.
ECMATH_API split_class_polynomial read_split_class_polynomial(std::istream& in);

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/io/detail/class_polynomial_impl.hpp>
#endif
