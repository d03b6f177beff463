// The methods of counting as values, for a choice that is made at run time.
#pragma once

#include <ecmath/core/config.hpp>
#include <ecmath/core/run_options.hpp>
#include <ecmath/count/modular_polynomial_cache.hpp>
#include <ecmath/count/point_count.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace ecmath {

/// A method of counting, for a choice at run time. Those from `harley` to `satoh_fgh` are the
/// lifters for F_2^n, in the order of all_lifters.
enum class count_method : std::uint8_t {
    automatic,       ///< The fastest algorithm for each curve. Its name is "auto".
    harley,          ///< Harley's lift.
    msst,            ///< Gaudry's modified SST.
    sst,             ///< The lift of Satoh, Skjernaa and Taguchi.
    agm,             ///< Mestre's arithmetic-geometric mean.
    agm_univariate,  ///< The same mean in one variable.
    agm_low_memory,  ///< The same mean with no norm, which takes the least memory.
    satoh_fgh,       ///< Satoh's lift, after Fouquet, Gaudry and Harley.
    satoh,           ///< Satoh's lift over F_p^k.
    sea,             ///< The method of Schoof, Elkies and Atkin, over any field.
};

/// The names of the enumerators, as the tool spells them.
constexpr auto names_of(count_method) {
    return std::to_array<std::string_view>({"auto", "harley", "msst", "sst", "agm",
                                            "agm-univariate", "agm-low-memory", "satoh-fgh",
                                            "satoh", "sea"});
}

/// Counts any description by this method, as a point_counter does. `block_bits` is the W of sst and
/// msst, and with another method throws invalid_input. So does a count over a field that the method
/// does not suit.
ECMATH_API count_function counter_by_method(count_method method,
                                            std::optional<int> block_bits = std::nullopt,
                                            const modular_polynomial_cache& cache = {},
                                            const run_options& options = {});

namespace detail {

/// Throws as a count over F_2^n would before any work, so that no polynomial is sought in vain.
ECMATH_API void require_countable(count_method method, std::optional<int> block_bits, int degree,
                                  const run_options& options = {});

}  // namespace detail

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/count/detail/methods_impl.hpp>
#endif
