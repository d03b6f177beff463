// Integers as people type them: 255, 0xFF, -3, 2^255-19, 0xFFFF 0001, 00:ff:01.
#pragma once

#include <ecmath/core/detail/text.hpp>
#include <ecmath/core/error.hpp>
#include <ecmath/core/integer.hpp>
#include <ecmath/io/limits.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace ecmath {

/// Reads a number in decimal or hex, or a formula in them with + - * / // ^ ** and parentheses
/// whose value is whole. It may be typeset, or an assignment. Hex without 0x is known by its
/// colons, by groups with letters or a leading zero, or by letters among 16 digits or more. Throws
/// invalid_input with the cause.
ECMATH_API integer parse_integer(std::string_view text);

/// Reads the coefficients of a curve over Q, with commas between them: a1, a2, a3, a4, a6, or a4
/// and a6. Fractions are cleared by taking each a_i times u^i, for the least common denominator u.
ECMATH_API std::vector<integer> parse_rational_curve(std::string_view text);

/// Reads a multiplier of points. A whole number is kept as it is. A fraction is taken modulo the
/// order, so it is right only for a point that the order kills; n stands for the order. Throws
/// invalid_input for a fraction if there is no order, or its denominator has no inverse. The text
/// may be a key, so no message quotes it.
ECMATH_API integer parse_scalar(std::string_view text, const std::optional<integer>& order);

/// Reads bytes in hex, with or without 0x, spaces and colons. The text may be a key, so a refusal
/// does not quote it.
ECMATH_API std::vector<std::uint8_t> parse_bytes(std::string_view text);

/// Reads an X9.62 seed: always hex, with or without 0x. Leading zeros are part of it.
ECMATH_API std::vector<std::uint8_t> parse_x962_seed(std::string_view text);

/// As parse_integer, for a count or a size that must lie in [least, most].
ECMATH_API std::uint64_t parse_bounded(std::string_view text, std::uint64_t least,
                                       std::uint64_t most);

namespace detail {

/// Whether parse_scalar takes this text modulo the order.
ECMATH_API bool is_fractional_scalar(std::string_view text, const integer& order);

}  // namespace detail
}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/io/detail/number_impl.hpp>
#endif
