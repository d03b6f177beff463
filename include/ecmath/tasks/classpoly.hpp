// The task `classpoly`: the class polynomial of a discriminant.
#pragma once

#include <ecmath/core/choice.hpp>
#include <ecmath/core/config.hpp>
#include <ecmath/core/integer.hpp>
#include <ecmath/core/run_options.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ecmath {

struct any_invariant;

/// A class invariant, for a choice in a request.
enum class invariant_kind : std::uint8_t {
    smallest,        ///< The one whose polynomial is least for the discriminant.
    hilbert,         ///< j, by way of Weber's polynomial.
    weber,           ///< Weber's functions.
    ramanujan,       ///< Ramanujan's, for D = 11 mod 24.
    gamma2,          ///< The cube root of j, for D prime to 3.
    hilbert_direct,  ///< j, evaluated directly.
};

/// The names of the enumerators, as the tool spells them.
constexpr auto names_of(invariant_kind) {
    return std::to_array<std::string_view>(
        {"smallest", "hilbert", "weber", "ramanujan", "gamma2", "hilbert-direct"});
}

/// The options of the command `classpoly`.
struct classpoly_request {
    integer discriminant{};  ///< The discriminant, of either sign.
    choice<invariant_kind> invariant = invariant_kind::hilbert;  ///< The class invariant.
    /// Whether to split it by a subgroup, which gives the form from which tasks::cm builds curves
    /// fastest.
    bool split = false;
};

/// A class polynomial. Either `coefficients` or, if it is split, `base` and `numerators`, as in
/// split_class_polynomial.
struct classpoly_result {
    std::int64_t discriminant = 0;        ///< The discriminant -D, which is negative.
    std::string invariant{};              ///< The name of the class invariant.
    std::vector<integer> coefficients{};  ///< The coefficients, from the constant term.
    std::vector<integer> base{};
    std::vector<std::vector<integer>> numerators{};
};

namespace detail {

/// std::nullopt for the smallest, which depends on the discriminant.
ECMATH_API std::optional<any_invariant> chosen_invariant(invariant_kind kind);

}  // namespace detail

namespace tasks {

/// Computes a class polynomial. Throws invalid_input for a number that is no discriminant or does
/// not suit the invariant, and limit_exceeded, at once, past max_discriminant or
/// options.memory_limit.
ECMATH_API classpoly_result classpoly(const classpoly_request& request,
                                      const run_options& options = {});

}  // namespace tasks

/// The polynomial as one line of JSON, which tasks::cm and read_split_class_polynomial read back.
ECMATH_API std::string to_json(const classpoly_result& result);
/// The same for people.
ECMATH_API std::string to_text(const classpoly_result& result);

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/tasks/detail/classpoly_impl.hpp>
#endif
