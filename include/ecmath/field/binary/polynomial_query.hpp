// Which irreducible polynomials over F_2 a search is to find.
#pragma once

#include <cstdint>

namespace ecmath {

/// The shapes that a search can be held to.
enum class polynomial_kind : std::uint8_t {
    standard,  ///< Any irreducible polynomial.
    ssrf,      ///< Square-root-friendly of type I.
    ssrf_ii,   ///< Square-root-friendly of type II.
};

/// A degree, and what else a polynomial has to meet.
struct polynomial_query {
    int degree = 0;                                    ///< The degree.
    polynomial_kind kind = polynomial_kind::standard;  ///< The shape that it must have.
    /// The number of terms, which is odd, or 0 for the fewest with which the degree has such a
    /// polynomial.
    int terms = 0;
};

}  // namespace ecmath
