// The task `cm`: curves over prime fields by complex multiplication.
#pragma once

#include <ecmath/cm/search/cycle.hpp>
#include <ecmath/cm/search/field_and_order.hpp>
#include <ecmath/cm/search/order.hpp>
#include <ecmath/core/choice.hpp>
#include <ecmath/generate/cm.hpp>
#include <ecmath/generate/cm_pairing.hpp>
#include <ecmath/tasks/classpoly.hpp>
#include <ecmath/tasks/curve_source.hpp>
#include <ecmath/tasks/search.hpp>

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>
#include <variant>
#include <vector>

namespace ecmath {

/// A fixed cofactor, or cm_criteria::paper().
enum class cm_rule : std::uint8_t { standard, paper };

constexpr auto names_of(cm_rule) { return std::to_array<std::string_view>({"standard", "paper"}); }

/// Such as {.method = chosen_uv{256, 1000003}, .search = {.seed = "example"}}.
struct cm_request {
    /// Any of the library's searches. With a cycle_search each result is two curves, the range
    /// counts cycles, and `accept` is asked of the first curve.
    using any_search = std::variant<chosen_uv, random_prime, given_prime, given_order,
                                    given_field_and_order, bn_family, bls12_family, sparse_family,
                                    mnt_family, cocks_pinch_family, cycle_search>;

    any_search method;
    choice<cm_rule> rule = cm_rule::standard;
    std::int64_t min_class_number = 0;
    class_polynomial_source polynomial{};  ///< an invariant, or a polynomial that is at hand
    search_settings search{};
};

/// Those of pairing_family, in its order, and then the families that are not polynomials.
enum class cm_family : std::uint8_t {
    bn,
    bls12,
    bls24,
    kss16,
    kss18,
    bw6,
    bls48,
    bw6_0,
    mnt,
    mnt3,
    mnt4,
    mnt6,
    cocks_pinch
};

constexpr auto names_of(cm_family) {
    return std::to_array<std::string_view>({"bn", "bls12", "bls24", "kss16", "kss18", "bw6",
                                            "bls48", "bw6-0", "mnt", "mnt3", "mnt4", "mnt6",
                                            "cocks-pinch"});
}

/// How p is found for a given D: by chosen_uv or by random_prime.
enum class prime_finder : std::uint8_t { uv, random };

constexpr auto names_of(prime_finder) { return std::to_array<std::string_view>({"uv", "random"}); }

/// What is known of the curve, as the tool's options and Python's keywords say it. Give `bits` with
/// `discriminant`, or `field`, or `order`, or both of those, or `family`, or `cycle`. A member that
/// the implied search has no use for is refused.
struct cm_options {
    std::optional<int> bits{};              ///< the size of p
    std::optional<integer> discriminant{};  ///< of either sign
    std::optional<field_source> field{};    ///< F_p; D is sought
    std::optional<integer> order{};  ///< the number of points, or for Cocks-Pinch the prime r
    std::vector<integer> factors{};  ///< known divisors of `order`

    std::optional<choice<cm_family>> family{};
    std::optional<integer> parameter{};     ///< the family's x, in place of a search
    std::optional<int> embedding_degree{};  ///< for Cocks-Pinch; unset: 12
    std::optional<int> max_bits{};          ///< the largest p of an MNT curve

    /// Take the x of least signed weight. The families after BLS12 always do.
    bool low_weight = false;
    bool cycle =
        false;  ///< with `bits` or `field`: two curves, each with the other's p as its order
    /// 2^this divides r - 1 in a family, where it implies `low_weight`, or both p - 1 in a cycle.
    std::optional<int> two_adicity{};

    std::optional<choice<prime_finder>> prime_search{};  ///< unset: uv
    choice<cm_rule> rule = cm_rule::standard;
    std::int64_t min_class_number = 0;
    choice<invariant_kind> invariant = invariant_kind::smallest;
    /// A class polynomial that is at hand, or the file of its to_json; "-" is standard input.
    std::variant<std::monostate, classpoly_result, std::filesystem::path> polynomial{};
    search_settings search{};
};

namespace tasks {

/// Each curve has a generator, and its order is proved. Throws invalid_input for a malformed
/// request, limit_exceeded for a class polynomial past options.memory_limit, and no_such_curve once
/// the candidates have run out.
ECMATH_API search_result cm(const cm_request& request, const run_options& options = {});

/// The same for the request that these options imply. Throws io_error if the polynomial's file
/// cannot be read.
ECMATH_API search_result cm(const cm_options& given, const run_options& options = {});

}  // namespace tasks
}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/tasks/detail/cm_impl.hpp>
#include <ecmath/tasks/detail/cm_options_impl.hpp>
#endif
