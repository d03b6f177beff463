// Insecure curves, for testing that a library refuses them. Each says so in its name and its
// comment. Published seeds depend on the derivations, so they never change. Variable time.
#pragma once

#include <ecmath/count/point_count.hpp>
#include <ecmath/generate/search.hpp>

#include <cstdint>
#include <vector>

namespace ecmath {

namespace detail {

/// Of p. The largest is prime_field::max_bits.
inline constexpr int min_weak_bits = 16;

inline constexpr std::uint64_t min_smoothness_bound = 64;

inline constexpr std::uint64_t max_smoothness_bound = 1 << 20;

inline constexpr std::uint64_t max_invalid_order = 4096;

}  // namespace detail

/// The search for curves with p points, on which logarithms take polynomial time (Smart's attack).
/// The prime p has exactly `bits` bits, from 16 to prime_field::max_bits. Another size throws
/// invalid_input or limit_exceeded.
ECMATH_API curve_search anomalous_curves(int bits);

/// The search for curves with p + 1 = 4n points for a prime n, and so the embedding degree 2. It
/// takes the sizes of anomalous_curves.
ECMATH_API curve_search supersingular_curves(int bits);

/// The search for curves with a cyclic group whose order has no prime factor above the bound
/// (Pohlig and Hellman's attack). The generator's order is the whole number of points. The bound is
/// from 64 to 2^20, and the sizes are those of anomalous_curves.
ECMATH_API curve_search smooth_curves(int bits, std::uint64_t bound);

/// For each prime up to `max_order`, which is at most 4096, ascending: a curve with the field and
/// the a of this one but another b, whose generator has that order. The addition formulas do not
/// read b, so a library that does not test its input computes on that curve. A curve in another
/// form stands for its short Weierstrass model.
///
/// Where a = 0, or the field is tiny, only some primes occur; a warning lists the rest. Throws
/// no_such_curve if none does, and invalid_input unless the field is F_p or F_2^n.
ECMATH_API std::vector<curve_description> invalid_curves(const curve_description& curve,
                                                         std::uint64_t max_order,
                                                         const count_function& count,
                                                         const run_options& options = {});

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/generate/detail/weak_impl.hpp>
#endif
