// Points as the octet strings of SEC 1, sections 2.3.3 and 2.3.4.
#pragma once

#include <ecmath/core/error.hpp>
#include <ecmath/core/integer.hpp>
#include <ecmath/curve/described_curve.hpp>
#include <ecmath/curve/description.hpp>
#include <ecmath/curve/notation.hpp>
#include <ecmath/io/field.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace ecmath {

/// The uncompressed octets of a point: the byte 04, x and y.
ECMATH_API std::vector<std::uint8_t> encode_point(const field_description& field,
                                                  const point_description& point);

/// Reads a point that is uncompressed (04), compressed (02, 03) or hybrid (06, 07). A point that
/// brings its y is returned as it is, on the curve or not.
ECMATH_API point_description decode_point(const curve_description& curve,
                                          std::span<const std::uint8_t> octets);

/// Reads coordinates, as parse_point of a field takes them, or the octets of decode_point in hex.
ECMATH_API point_description parse_point(const curve_description& curve, std::string_view text,
                                         const element_reading& reading = {});

namespace detail {

/// Whether the text names the neutral element: "infinity", "O", PARI's [0] or Sage's (0 : 1 : 0).
ECMATH_API bool is_neutral_text(std::string_view text);

}  // namespace detail
}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/io/detail/point_impl.hpp>
#endif
