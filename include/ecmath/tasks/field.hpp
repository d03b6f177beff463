// The task `field`: irreducible polynomials for F_2^n, with the square root of x in their fields.
#pragma once

#include <ecmath/core/choice.hpp>
#include <ecmath/core/config.hpp>
#include <ecmath/core/run_options.hpp>
#include <ecmath/field/binary/polynomial_query.hpp>

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ecmath {

/// The names of the enumerators, as the tool spells them.
constexpr auto names_of(polynomial_kind) {
    return std::to_array<std::string_view>({"standard", "ssrf", "ssrf-ii"});
}

/// An irreducible polynomial over F_2, with the square root of x in its field.
struct field_polynomial {
    std::vector<int> modulus{};  ///< The exponents of the polynomial, descending.
    std::vector<int> sqrt_x{};   ///< The exponents of the square root of x, descending.
    int ssrf_type = 0;           ///< 1 or 2 if it is square-root-friendly of that type, or else 0
};

/// The options of the command `field`.
struct field_request {
    int degree = 0;  ///< The degree n.
    /// The shape that the polynomial must have.
    choice<polynomial_kind> kind = polynomial_kind::standard;
    /// The number of terms, which is odd. By default it is the fewest possible.
    std::optional<int> terms{};
    bool all = false;  ///< Whether to find every such polynomial, and not only the least.
    /// If set, it gets each polynomial as it is found, and the result does not hold them.
    std::function<void(const field_polynomial&)> on_polynomial{};
};

/// The result of tasks::field.
struct field_result {
    std::vector<field_polynomial> polynomials{};  ///< The polynomials, with the least first.
    bool all = false;                             ///< Whether the request asked for all of them.
};

namespace tasks {

/// Finds irreducible polynomials over F_2. Throws no_such_curve if there is no such polynomial,
/// invalid_input for a malformed request, and limit_exceeded past max_binary_degree.
ECMATH_API field_result field(const field_request& request, const run_options& options = {});

}  // namespace tasks

/// One line of JSON for each polynomial: `modulus`, `sqrt_x` and `ssrf_type`.
ECMATH_API std::string to_json(const field_result& result);
/// Three lines for the least polynomial, or one for each of all.
ECMATH_API std::string to_text(const field_result& result);

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/tasks/detail/field_impl.hpp>
#endif
