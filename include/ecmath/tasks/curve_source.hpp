// Where a task finds its field, its curve and its points: in a description, under a name, in a
// file, or in typed text.
#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <ecmath/audit/claims.hpp>
#include <ecmath/core/choice.hpp>
#include <ecmath/core/config.hpp>
#include <ecmath/core/run_options.hpp>
#include <ecmath/curve/description.hpp>
#include <ecmath/field/description.hpp>
#include <ecmath/genus2/description.hpp>
#include <ecmath/tasks/cache.hpp>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace ecmath {

/// A request's field: `.field = prime_field_description{101}`, `.field = curve.field` or `.field =
/// "2^233"`. Text is read as parse_field reads it, and load_field gives the description.
struct field_source {
    field_source() = default;
    // NOLINTBEGIN(google-explicit-constructor): a request takes either as its field
    /// Holds a description or a text.
    template <std::convertible_to<field_description> Description>
    field_source(Description field) : given(field_description(std::move(field))) {}
    template <std::convertible_to<std::string_view> Text>
    field_source(const Text& text) : given(std::string(text)) {}
    // NOLINTEND(google-explicit-constructor)

    /// A copy with a request's `modulus` if it has one. That suits only a size, such as "3^97".
    [[nodiscard]] field_source with_modulus(const std::optional<std::string>& text) const {
        field_source changed = *this;
        if (text) changed.modulus = text;
        return changed;
    }

    /// The text or the description. Empty text means that no field was given.
    std::variant<std::string, field_description> given{};
    /// The modulus as text, for a field that is typed as a size.
    std::optional<std::string> modulus{};
    /// Gets the field if the text gives only its size, as results depend on the modulus chosen.
    std::function<void(const field_description&)> on_chosen_modulus{};
};

/// A request's point. It is unset, or in the curve's own coordinates, or text: "X,Y", SEC 1's bytes
/// or "infinity".
using point_source = std::variant<std::monostate, point_description, std::string>;

struct element_reading;

/// The names of the enumerators, as the tool spells them.
constexpr auto names_of(curve_form) {
    return std::to_array<std::string_view>(
        {"weierstrass", "general-weierstrass", "montgomery", "twisted-edwards", "edwards"});
}

/// A curve as people type it: {.field = "2^255-19", .a = "-3", .b = "7"}.
struct typed_curve {
    field_source field{};  ///< The field.
    std::optional<std::string> a{};
    std::optional<std::string> b{};
    /// In place of a and b: those of the form, or a1,a2,a3,a4,a6, with commas.
    std::optional<std::string> coefficients{};
    choice<curve_form> form = curve_form::weierstrass;  ///< The form of the equation.
    /// For a field that is typed as P^K. The elements are polynomials in its variable, or in t.
    std::optional<std::string> modulus{};
    /// In place of the coefficients and the form, text that find_curve_text reads, such as
    /// "y^2 = x^3 - 3x + 7". If it names its field, leave `field` out.
    std::optional<std::string> equation{};
    /// In place of any equation: the invariant of the curve that curve_from_j gives.
    std::optional<std::string> j{};
};

/// Typed text that adds to a curve from any source, or replaces what it has. A curve that is
/// changed by it loses its name, aliases and object identifier.
struct typed_parameters {
    std::optional<std::string> generator{};  ///< The generator, as parse_point reads it.
    std::optional<std::string> order{};      ///< The generator's order.
    std::optional<std::string> cofactor{};   ///< The cofactor.
    std::optional<std::string> seed{};       ///< The X9.62 seed, in hex.
};

/// A request's curve: a description, a typed_curve, a string or a path. A string is read as the
/// tool reads CURVE: "-" is standard input, the name of a file that exists is that file, and
/// anything else is the name of a known curve. A path is always a file.
struct curve_source {
    curve_source() = default;
    // NOLINTBEGIN(google-explicit-constructor): a request takes any of these as its curve
    /// Holds the curve, and the changes to make to it. Nothing is read until a task runs.
    curve_source(curve_description curve, typed_parameters changes = {})
        : given(std::move(curve)), parameters(std::move(changes)) {}
    curve_source(genus2_description curve, typed_parameters changes = {})
        : given(std::move(curve)), parameters(std::move(changes)) {}
    curve_source(typed_curve text, typed_parameters changes = {})
        : given(std::move(text)), parameters(std::move(changes)) {}
    curve_source(std::string name_or_file, typed_parameters changes = {})
        : given(std::move(name_or_file)), parameters(std::move(changes)) {}
    curve_source(const char* name_or_file, typed_parameters changes = {})
        : given(std::string(name_or_file)), parameters(std::move(changes)) {}
    curve_source(std::filesystem::path file, typed_parameters changes = {})
        : given(std::move(file)), parameters(std::move(changes)) {}
    // NOLINTEND(google-explicit-constructor)

    /// The curve as it was given.
    std::variant<std::monostate, curve_description, typed_curve, std::string, std::filesystem::path,
                 genus2_description>
        given{};
    typed_parameters parameters{};  ///< The changes to make to it.
    curve_claims claims{};          ///< What the file of a description said beside it, for `check`.
};

/// What a task asks of the curve that it loads.
struct curve_reading {
    /// For an audit: nothing is tested or reduced. Otherwise a typed p must be prime, and
    /// coefficients are reduced mod p, with a warning, or refused if too large for a binary field.
    bool as_written = false;
    /// Called with the n of a field typed as 2^n, to refuse it before its polynomial is sought.
    std::function<void(int)> require_degree{};
    /// If it is set, it remembers the standard polynomial of such a field.
    const task_cache* cache = nullptr;
};

/// The one curve of a source. Throws invalid_input if it is malformed, unknown or one of several
/// (for which there is for_each_curve), and io_error if its file cannot be read.
ECMATH_API curve_description load_curve(const curve_source& source,
                                        const curve_reading& reading = {},
                                        const run_options& options = {});

/// As parse_field, but a number that is no size of a field is refused, with a hint. If the modulus
/// is another system's and cannot be computed, the default stands in, with a warning.
ECMATH_API field_description load_field(const field_source& source,
                                        const curve_reading& reading = {},
                                        const run_options& options = {});

namespace detail {

/// The same for a task that needs F_p. Any other field is refused, at once, with this message.
ECMATH_API integer load_prime(const field_source& source, const std::string& refusal,
                              const curve_reading& reading = {});

}  // namespace detail

/// The n of a field that is typed as 2^n, whose polynomial has still to be sought.
ECMATH_API std::optional<int> standard_degree(const field_source& source);

/// Numbers with commas, semicolons or line ends between them, in brackets or not.
ECMATH_API std::vector<integer> parse_integer_list(std::string_view text);

namespace detail {

/// How the elements in a source's texts, and a point on its curve, are to be read.
ECMATH_API element_reading reading_of(const curve_source& source, const run_options& options);

}  // namespace detail
}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/tasks/detail/curve_source_impl.hpp>
#endif
