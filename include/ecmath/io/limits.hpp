// Bounds on input. Past one, a parser throws limit_exceeded before it does the work.
#pragma once

#include <cstddef>

namespace ecmath::input_limits {

/// The most bits of any number, and of each intermediate value of an expression. Also bounds a
/// degree.
inline constexpr int number_bits = 1 << 18;
/// The most bits of a prime field, where one primality test must stay short.
inline constexpr int prime_bits = 8192;
/// The greatest depth of parentheses and powers in an expression, and of JSON arrays and objects.
inline constexpr int nesting = 32;
/// The most operations in one expression.
inline constexpr int operations = 1000;
/// The most bytes of one curve in a file, with any text before it. The number of curves is not
/// bounded.
inline constexpr std::size_t curve_bytes = std::size_t{1} << 20;
/// The most JSON values in one curve.
inline constexpr std::size_t json_values = 100'000;
inline constexpr std::size_t seed_bytes = 1024;  ///< The most bytes of an X9.62 seed.

}  // namespace ecmath::input_limits
