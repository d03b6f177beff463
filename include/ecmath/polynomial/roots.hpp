// One root of a polynomial over F_p. Variable time.
#pragma once

#include <ecmath/core/run_options.hpp>
#include <ecmath/polynomial/concepts.hpp>

#include <optional>
#include <random>
#include <string>

namespace ecmath {

namespace detail {

/// The largest degree for the two calls here.
inline constexpr std::size_t max_root_degree = 1 << 16;

}  // namespace detail

/// A root of f in F_p, if it has one. The choice depends on f and p alone. Throws limit_exceeded
/// past the degree 2^16.
ECMATH_API std::optional<prime_element> find_root(const prime_field& field,
                                                  const prime_polynomial& f,
                                                  const run_options& options = {});

/// The same as find_root, but faster, for an f that is known to be a product of distinct linear
/// factors. Any other f gives a true root or invalid_input.
ECMATH_API prime_element find_root_of_split(const prime_field& field, const prime_polynomial& f,
                                            const run_options& options = {});

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/polynomial/detail/roots_impl.hpp>
#endif
