// The task `convert`: a curve in another format, form or polynomial basis.
#pragma once

#include <ecmath/analysis/rational_map.hpp>
#include <ecmath/core/choice.hpp>
#include <ecmath/core/config.hpp>
#include <ecmath/core/factor.hpp>
#include <ecmath/core/run_options.hpp>
#include <ecmath/io/write.hpp>
#include <ecmath/tasks/batch.hpp>
#include <ecmath/tasks/cache.hpp>
#include <ecmath/tasks/curve_source.hpp>

#include <array>
#include <concepts>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ecmath {

/// What a curve can be converted to. `weierstrass`, `a_minus_three`, `montgomery` and
/// `twisted_edwards` are those of target_form, and the name of the second is "a=-3".
enum class conversion : std::uint8_t {
    weierstrass,
    a_minus_three,
    montgomery,
    twisted_edwards,
    twist,  ///< The curve of twist_curve.
};

/// The names of the enumerators, as the tool spells them.
constexpr auto names_of(conversion) {
    return std::to_array<std::string_view>(
        {"weierstrass", "a=-3", "montgomery", "twisted-edwards", "twist"});
}

/// A conversion or its name. Names are compared without their hyphens, but that of a=-3 is a sign.
struct conversion_choice : choice<conversion> {
    // NOLINTBEGIN(google-explicit-constructor): it stands for the enumerator
    /// Holds this conversion.
    conversion_choice(conversion value) : choice(value) {}
    /// Holds the conversion of this name. Throws invalid_input for an unknown one, such as "a=3".
    template <std::convertible_to<std::string_view> Text>
    conversion_choice(const Text& name) : choice(name) {
        if (const std::string_view text = name; text.ends_with("=3") || text.ends_with("= 3")) {
            throw invalid_input("there is a form with a=-3, but none with another value of a");
        }
    }
    // NOLINTEND(google-explicit-constructor)
};

/// The options of the command `convert`.
struct convert_request {
    curve_source curve{};                              ///< The curve.
    choice<curve_format> format = curve_format::json;  ///< The format of the result's content.
    /// For a binary curve, the field of the same degree to move it to.
    std::optional<field_source> to_field{};
    bool weierstrass = false;  ///< Gives the isomorphic curve in short Weierstrass form.
    /// Finds the order, cofactor and generator that the curve lacks. PEM and DER do if they must.
    bool complete = false;
    factoring_options factoring{};          ///< How hard it tries to factor.
    task_cache cache{};                     ///< What is kept from one request to the next.
    std::optional<conversion_choice> to{};  ///< The form to bring it to, or its twist.
};

/// The result of tasks::convert.
struct converted_curve {
    curve_description curve{};  ///< The curve that was written.
    std::string content{};      ///< The bytes of the format; those of several curves can be joined.
    /// The map from the given curve to this one, if the request has a `to` other than the twist.
    std::optional<rational_map> forward{};
    std::optional<rational_map> inverse{};  ///< The map back.
};

/// The result of tasks::known_curves.
struct known_curve_list {
    std::vector<std::vector<std::string>> names{};  ///< One list of names for each curve.
};

/// Throws invalid_input if the request is wrong whatever its curve.
ECMATH_API void require_valid(const convert_request& request);

/// Throws invalid_input if the format cannot express a curve over this field, and warns if OpenSSL
/// would not load it.
ECMATH_API void require_writable(const field_description& field, choice<curve_format> format,
                                 const run_options& options = {});

/// For a conversion in place: `replacement` holds the request's results for the curves of
/// `original`. Throws invalid_input, with what would be lost, unless it can be read back and holds
/// all that the original does. A form or a basis that the request asks for is no loss, and nor are
/// the names of a standard curve.
ECMATH_API void require_nothing_lost(const convert_request& request,
                                     const std::filesystem::path& original,
                                     const std::filesystem::path& replacement);

namespace tasks {

/// Writes a curve in another format, form or basis. The field and the equation must be sound, or it
/// throws invalid_input. The rest is copied as it is, for tasks::check to judge, but PEM and DER
/// are refused as in to_der. A format that lacks the curve's form gets the isomorphic Weierstrass
/// curve, with a warning. Completing throws as complete_curve does, and a form that does not exist
/// throws no_such_curve.
ECMATH_API converted_curve convert(const convert_request& request, const run_options& options = {});

/// The names of the standard curves, which `convert --list` prints.
ECMATH_API known_curve_list known_curves();

}  // namespace tasks

/// The curve as a std-curves object, with its `maps` if it has them, whatever the request's format.
ECMATH_API std::string to_json(const converted_curve& result);
/// The same for people.
ECMATH_API std::string to_text(const converted_curve& result);

/// One line of JSON for each curve.
ECMATH_API std::string to_json(const known_curve_list& list);
/// The same for people.
ECMATH_API std::string to_text(const known_curve_list& list);

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/tasks/detail/convert_impl.hpp>
#include <ecmath/tasks/detail/in_place_impl.hpp>
#endif
