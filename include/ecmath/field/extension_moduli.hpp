// The moduli of the fields F_p^k: the limits, the check and the default; and elements as
// polynomials.
#pragma once

#include <ecmath/core/integer.hpp>
#include <ecmath/core/run_options.hpp>
#include <ecmath/field/description.hpp>

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ecmath {

/// The most bits that p^k may have. It admits the 4569 bits of BLS12-381's F_p^12.
inline constexpr int max_extension_bits = 4608;

namespace detail {

/// Throws invalid_input unless p is an odd prime and k >= 2, and limit_exceeded if p^k has more
/// than max_extension_bits bits.
ECMATH_API void validate_extension_size(const integer& p, const integer& degree);

/// The same, and the modulus must be monic, with coefficients in [0, p), and irreducible.
ECMATH_API void validate_extension_field(const extension_field_description& field);

}  // namespace detail

/// F_p^k with its default modulus, the first irreducible polynomial of this list:
///  1. t^k - c, for c = -1, 2, -2, 3, -3, ...;
///  2. t^k + a t^e + b with 0 < e <= k/2, by h = max(|a|, |b|) from 1 to (p - 1)/2, then by e, then
///     by a, then by b, each of those two in the order 1, -1, 2, -2, ...;
///  3. t^k + g, where the coefficients of g are the digits of 1, 2, 3, ... in base p.
/// Throws invalid_input unless p is an odd prime and k >= 2, and limit_exceeded past
/// max_extension_bits.
ECMATH_API extension_field_description default_extension_field(const integer& p, int degree,
                                                               const run_options& options = {});

/// The k digits in base p of an element of a description, from the constant term. Throws
/// invalid_input unless 0 <= element < p^k.
ECMATH_API std::vector<integer> split_coefficients(const extension_field_description& field,
                                                   const integer& element);
/// The element with these coefficients, which are in [0, p).
ECMATH_API integer join_coefficients(const extension_field_description& field,
                                     std::span<const integer> coefficients);

/// A polynomial as text, such as "t^5 + 2*t - 3"; `coefficients` starts with the constant term.
/// Given p, a coefficient that is nearer to p than to 0, and within 2^16 of p, is written as a
/// negative number.
ECMATH_API std::string format_polynomial(std::span<const integer> coefficients,
                                         std::string_view variable = "t", const integer& p = 0);

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/field/detail/extension_moduli_impl.hpp>
#endif
