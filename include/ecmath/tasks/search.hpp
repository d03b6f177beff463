// What the tasks that search for curves share.
#pragma once

#include <ecmath/core/config.hpp>
#include <ecmath/core/run_options.hpp>
#include <ecmath/generate/criteria.hpp>
#include <ecmath/generate/search.hpp>
#include <ecmath/io/write.hpp>

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ecmath {

struct brainpool_seeds;

/// The Brainpool procedure's two seeds, each 40 hex digits. One that is unset comes from the text
/// seed of the request if there is one, and otherwise is the RFC's for the size.
struct brainpool_settings {
    std::optional<std::string> prime_seed{};  ///< The seed of the prime.
    std::optional<std::string> curve_seed{};  ///< The seed of the coefficients and the generator.
};

namespace detail {

ECMATH_API brainpool_seeds chosen_brainpool_seeds(const brainpool_settings& settings,
                                                  const std::optional<std::string>& text, int bits);

}  // namespace detail

/// What every task that searches is told. The same settings give the same curves in every release.
/// An interrupted search throws search_interrupted, whose resume_index is the next range.start; to
/// keep what it had found by then, take the curves through on_curve.
struct search_settings {
    /// The seed, which is any text; white space at its ends does not count. Unset, it is drawn from
    /// the system.
    std::optional<std::string> seed{};
    search_range range{};  ///< Which candidates are tried, and how many curves are wanted.

    /// The cofactor. This member and the next three are those of `criteria`, whose defaults hold
    /// for any that is unset.
    std::optional<std::uint64_t> cofactor{};
    bool twist_secure = false;                  ///< Whether the twist must meet the criteria too.
    std::optional<int> min_order_bits{};        ///< The least number of bits in the prime order.
    std::optional<int> min_embedding_degree{};  ///< The least embedding degree.
    /// A criterion of your own, asked of the curves that meet the others.
    curve_predicate accept{};

    /// If set, it gets each curve as it is found, in order, and the result does not hold them.
    curve_sink on_curve{};
    /// Gets the seed, given or drawn, before the work starts, unless the search uses none.
    std::function<void(const std::string&)> on_seed{};
    /// Gets the field of the first curve as soon as that is known, and may throw to refuse it.
    std::function<void(const field_description&)> on_field{};
};

/// The result of a task that searches for elliptic curves.
struct search_result {
    /// The curves in order, unless they went to on_curve.
    std::vector<curve_description> curves{};
    std::uint64_t found = 0;  ///< How many were found, with those that went to on_curve.
    std::string seed{};       ///< The seed, given or drawn. It is empty if the search uses none.
};

/// A std-curves object for each curve, on a line of its own.
ECMATH_API std::string to_json(const search_result& result);
/// The same for people.
ECMATH_API std::string to_text(const search_result& result);

namespace detail {

/// `defaults`, with what the settings change.
ECMATH_API criteria criteria_of(const search_settings& settings, criteria defaults = {});

/// The seed, given or drawn, which also goes to on_seed; empty if the search uses none.
ECMATH_API std::string chosen_seed(const search_settings& settings, bool uses_seed,
                                   const run_options& options);

using seeded_search =
    std::function<void(const std::string& seed, const search_range&, const curve_sink&)>;

/// Draws a seed if one is needed, runs the search, and delivers its curves as the settings ask.
ECMATH_API search_result run_search_task(const search_settings& settings, bool uses_seed,
                                         const seeded_search& search, const run_options& options);

}  // namespace detail
}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/tasks/detail/procedure_impl.hpp>
#include <ecmath/tasks/detail/search_impl.hpp>
#endif
