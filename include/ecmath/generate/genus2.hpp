// Searches for genus-2 curves, by complex multiplication or by counting. Every curve's orders are
// checked on its Jacobian and its twist's before it is delivered. Variable time.
#pragma once

#include <ecmath/core/integer.hpp>
#include <ecmath/core/run_options.hpp>
#include <ecmath/generate/criteria.hpp>
#include <ecmath/generate/search.hpp>
#include <ecmath/genus2/cm_field.hpp>
#include <ecmath/genus2/description.hpp>
#include <ecmath/genus2/weil_numbers.hpp>

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

namespace ecmath {

inline constexpr int min_genus2_bits = 8;  ///< The least size of p in a search.

namespace detail {

/// A search over one p ends with this candidate, where degrees pass max_genus2_degree.
inline constexpr std::uint64_t max_genus2_field_candidates = 5000;

}  // namespace detail

/// Where a search by complex multiplication looks. Give `bits` or `p`.
///
/// With `bits`, candidate i draws a number from the seed, and takes the least prime p at or above
/// it. It tries `cm_field`, or else a fixed list of fields of small degree. For a twist-secure
/// surface of 80 bits or more with no field given, it draws Weil numbers of the field 5,18,5
/// instead, which is far quicker.
///
/// With `p`, the seed is not used. Candidate i tries the CM fields with (i + 5)^3 < D N <= (i +
/// 6)^3, least first. With `cm_field` too, the candidates are that field's Weil numbers and their
/// negatives: four at most.
struct genus2_search {
    int bits = 0;
    std::optional<integer> p{};
    std::optional<quartic_cm_field> cm_field{};
};

/// Receives each curve of genus 2 as it is found, in order.
using genus2_sink = std::function<void(const genus2_description&)>;

/// Hands the sink each curve in the range that complex multiplication gives. The cofactor is 1, the
/// default, or 16, which also gives the Kummer surface. A secure twist has the same cofactor. A
/// curve that an earlier candidate gave is passed over.
///
/// Warns, with an estimate, if the search will be long. Throws no_such_curve when the candidates
/// run out, or when a run of them that is 60 times the expected length gives nothing new.
ECMATH_API void generate_genus2_curves(const genus2_search& search, const criteria& wanted,
                                       std::string_view seed, const search_range& range,
                                       const genus2_sink& sink, const run_options& options = {});

/// The first curve of generate_genus2_curves.
ECMATH_API genus2_description generate_genus2_curve(const genus2_search& search,
                                                    const criteria& wanted = {},
                                                    std::string_view seed = {},
                                                    const run_options& options = {});

/// Draws curves over the field from the seed, or members of a family over F_p, and counts them.
/// A candidate gives its curve if that meets the criteria, and otherwise its twist if that does.
///
/// The cofactor is 1 by default, and a secure twist has the same. Over F_p a cofactor of 16 also
/// gives the Kummer surface, and f is then in Rosenhain's form. A family takes only 1 and 16.
///
/// Warns, with an estimate, if the search will be long. Throws invalid_input for a field of
/// composite degree, limit_exceeded for one over which curves cannot be counted, and no_such_curve
/// after a run of candidates that should have given hundreds of curves and gave none.
ECMATH_API void generate_random_genus2_curves(const field_description& field,
                                              std::optional<genus2_family> family,
                                              const criteria& wanted, std::string_view seed,
                                              const search_range& range, const genus2_sink& sink,
                                              const run_options& options = {});

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/generate/detail/genus2_impl.hpp>
#include <ecmath/generate/detail/genus2_random_impl.hpp>
#endif
