// The curve parameters of X9.62 and SEC 1, in DER and PEM, alone or inside a key or certificate.
#pragma once

#include <ecmath/core/error.hpp>
#include <ecmath/core/integer.hpp>
#include <ecmath/curve/description.hpp>
#include <ecmath/curve/named.hpp>
#include <ecmath/curve/notation.hpp>
#include <ecmath/io/field.hpp>
#include <ecmath/io/limits.hpp>
#include <ecmath/io/point.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace ecmath {

/// The curve's explicit parameters in DER, as OpenSSL writes them. Throws invalid_input unless the
/// curve has the form `weierstrass`, a generator that is on it, and an order that kills the
/// generator.
ECMATH_API std::vector<std::uint8_t> to_der(const curve_description& curve);

/// What to_der gives, in a PEM block. A curve of the category "insecure" has its name and comment
/// above it.
ECMATH_API std::string to_pem(const curve_description& curve);

namespace detail {

/// OpenSSL refuses to load parameters over a larger field.
inline constexpr int openssl_field_bits = 661;

/// Throws unless X9.62 can write the field.
ECMATH_API void require_x962_field(const field_description& field);

/// Why software could not use the curve's generator and order: G is not on the curve, or nG is not
/// O. Nothing if neither holds. Throws invalid_input if there is no such curve.
ECMATH_API std::optional<std::string> find_generator_fault(const curve_description& curve);

}  // namespace detail
}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/io/detail/der_impl.hpp>
#endif
