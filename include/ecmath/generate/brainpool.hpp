// The procedure of RFC 5639, appendix A, which draws a prime and a curve from two seeds of 160
// bits. Candidate i is the i-th pair (a, b), from 0, whose points the procedure counts. Variable
// time.
#pragma once

#include <ecmath/audit/report.hpp>
#include <ecmath/count/prime.hpp>
#include <ecmath/generate/search.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace ecmath {

namespace detail {

/// The RFC starts at 160 bits. Smaller sizes serve for trials; the largest is max_sea_bits.
inline constexpr int min_brainpool_bits = 64;

/// Each candidate's seed follows from those before it, so a search replays them from the first.
inline constexpr std::uint64_t max_brainpool_index = 1 << 24;

}  // namespace detail

/// The two seeds from which the procedure starts.
struct brainpool_seeds {
    /// A number of 160 bits, as big-endian bytes.
    using seed = std::array<std::uint8_t, 20>;

    seed prime{};  ///< The seed of the prime.
    seed curve{};  ///< The seed of the coefficients and the generator.

    friend bool operator==(const brainpool_seeds&, const brainpool_seeds&) = default;
};

/// The RFC's seeds, from the digits of pi and e, for 160, 192, 224, 256, 320, 384 and 512 bits.
/// Other sizes have none.
ECMATH_API std::optional<brainpool_seeds> find_brainpool_seeds(int bits);

/// Derives the two seeds from any text.
ECMATH_API brainpool_seeds to_brainpool_seeds(std::string_view text);

/// The prime that the procedure draws. Throws invalid_input or limit_exceeded unless the size is
/// from 64 bits to max_sea_bits.
ECMATH_API integer brainpool_prime(int bits, const brainpool_seeds& seeds);

/// The search of RFC 5639, for a size that brainpool_prime takes, up to the candidate 2^24. The
/// first curve is the procedure's; the later ones are what it gives if those before are turned
/// down. A published curve comes with its name. The search's own seed plays no part.
ECMATH_API curve_search brainpool_curves(int bits, const brainpool_seeds& seeds,
                                         const modular_polynomial_cache& cache = {});

/// What the RFC calls the twist t1 of a curve r1: its image under (x, y) -> (z^2 x, z^3 y), for the
/// least z with az^4 = -3. Throws invalid_input unless p = 3 mod 4 and there is such a z.
ECMATH_API curve_description brainpool_twist(const curve_description& curve);

/// Runs the procedure again. The check "procedure" passes if it gives this curve or its twist t1,
/// with the same generator: so no candidate before it was skipped.
ECMATH_API check_result rerun_brainpool(const curve_description& curve,
                                        const brainpool_seeds& seeds,
                                        const modular_polynomial_cache& cache = {},
                                        const run_options& options = {});

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/generate/detail/brainpool_impl.hpp>
#endif
