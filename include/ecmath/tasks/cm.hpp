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

/// Which numbers of points a search by complex multiplication accepts.
enum class cm_rule : std::uint8_t {
    standard,  ///< A prime times a fixed cofactor.
    paper,     ///< Those of cm_criteria::paper.
};

/// The names of the enumerators, as the tool spells them.
constexpr auto names_of(cm_rule) { return std::to_array<std::string_view>({"standard", "paper"}); }

/// A search by complex multiplication, such as {.method = chosen_uv{256, 1000003}, .search = {.seed
/// = "example"}}.
struct cm_request {
    /// Any of the library's searches. With a cycle_search each result is two curves, the range
    /// counts cycles, and `accept` is asked of the first curve.
    using any_search = std::variant<chosen_uv, random_prime, given_prime, given_order,
                                    given_field_and_order, bn_family, bls12_family, sparse_family,
                                    mnt_family, cocks_pinch_family, cycle_search>;

    any_search method;                         ///< The search, with what it is given.
    choice<cm_rule> rule = cm_rule::standard;  ///< Which numbers of points are accepted.
    std::int64_t min_class_number = 0;         ///< The least class number, as in cm_criteria.
    class_polynomial_source polynomial{};      ///< An invariant, or a polynomial that is at hand.
    search_settings search{};                  ///< The seed, the range and the criteria.
};

/// A family of pairing-friendly curves, for a choice in a request. `bn`, `bls12`, `bls24`, `kss16`,
/// `kss18`, `bw6`, `bls48` and `bw6_0` are those of pairing_family.
enum class cm_family : std::uint8_t {
    bn,
    bls12,
    bls24,
    kss16,
    kss18,
    bw6,
    bls48,
    bw6_0,
    mnt,          ///< MNT curves of the options' embedding degree, which by default is 6.
    mnt3,         ///< MNT curves of embedding degree 3.
    mnt4,         ///< MNT curves of embedding degree 4.
    mnt6,         ///< MNT curves of embedding degree 6.
    cocks_pinch,  ///< The curves of cocks_pinch_family.
};

/// The names of the enumerators, as the tool spells them.
constexpr auto names_of(cm_family) {
    return std::to_array<std::string_view>({"bn", "bls12", "bls24", "kss16", "kss18", "bw6",
                                            "bls48", "bw6-0", "mnt", "mnt3", "mnt4", "mnt6",
                                            "cocks-pinch"});
}

/// How p is found for a given D.
enum class prime_finder : std::uint8_t {
    uv,      ///< By chosen_uv.
    random,  ///< By random_prime.
};

/// The names of the enumerators, as the tool spells them.
constexpr auto names_of(prime_finder) { return std::to_array<std::string_view>({"uv", "random"}); }

/// What is known of the curve, as the tool's options and Python's keywords say it. Give `bits` with
/// `discriminant`, or `field`, or `order`, or both of those, or `family`, or `cycle`. A member that
/// the implied search has no use for is refused.
struct cm_options {
    std::optional<int> bits{};              ///< The size of p.
    std::optional<integer> discriminant{};  ///< The discriminant, of either sign.
    std::optional<field_source> field{};    ///< The field F_p, for which D is sought.
    std::optional<integer> order{};  ///< The number of points, or for Cocks-Pinch the prime r.
    std::vector<integer> factors{};  ///< Known divisors of `order`.

    std::optional<choice<cm_family>> family{};
    std::optional<integer> parameter{};  ///< The family's x, in place of a search.
    /// The embedding degree for Cocks-Pinch, which by default is 12.
    std::optional<int> embedding_degree{};
    std::optional<int> max_bits{};  ///< The most bits of an MNT curve's p.

    /// Take the x of least signed weight. The families after BLS12 always do.
    bool low_weight = false;
    /// With `bits` or `field`, asks for two curves, each with the other's p as its order.
    bool cycle = false;
    /// 2 to this power divides r - 1 in a family, where it implies `low_weight`, or both p - 1 in a
    /// cycle.
    std::optional<int> two_adicity{};

    /// How p is found for a given D, which by default is `uv`.
    std::optional<choice<prime_finder>> prime_search{};
    choice<cm_rule> rule = cm_rule::standard;  ///< Which numbers of points are accepted.
    std::int64_t min_class_number = 0;         ///< The least class number, as in cm_criteria.
    choice<invariant_kind> invariant = invariant_kind::smallest;  ///< The class invariant.
    /// A class polynomial that is at hand, or the file of its to_json; "-" is standard input.
    std::variant<std::monostate, classpoly_result, std::filesystem::path> polynomial{};
    search_settings search{};  ///< The seed, the range and the criteria.
};

namespace tasks {

/// Runs a search by complex multiplication. Each curve has a generator, and its order is proved.
/// Throws invalid_input for a malformed request, limit_exceeded for a class polynomial past
/// options.memory_limit, and no_such_curve once the candidates have run out.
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
