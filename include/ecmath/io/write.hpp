// A curve or an audit's report in any of the output formats. In source code for PARI/GP, Sage and
// C++, text of the user's appears only in string literals, never in a comment or a name as it was
// typed.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <ecmath/audit/report.hpp>
#include <ecmath/core/error.hpp>
#include <ecmath/core/integer.hpp>
#include <ecmath/curve/described_curve.hpp>
#include <ecmath/curve/description.hpp>
#include <ecmath/curve/notation.hpp>
#include <ecmath/field/binary/moduli.hpp>
#include <ecmath/io/der.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace ecmath {

/// The curve as a std-curves object, on one line. What the description lacks is left out.
ECMATH_API std::string to_json(const curve_description& curve);

namespace detail {

/// An element as results hold it, on one line: a string in hex or, over F_p^k, {"poly": [...]}.
ECMATH_API std::string element_to_json(const field_description& field, const integer& a);

/// The `field` of a std-curves object, on one line.
ECMATH_API std::string field_to_json(const field_description& field);

/// Tells curves apart whose names do not.
ECMATH_API std::string fingerprint(const curve_description& curve);

/// B-233 gives curve_b_233. The prefix keeps it clear of keywords and macros.
ECMATH_API std::string cpp_identifier(const curve_description& curve);

}  // namespace detail

/// A script for PARI/GP that sets E and, where the description has them, G, n, h and name.
ECMATH_API std::string to_gp(const curve_description& described);

/// The same for Sage, which also gets the field K. It needs no preparser.
ECMATH_API std::string to_sage(const curve_description& described);

/// A C++ header with one namespace in ecmath_curves, which holds name, field(), curve() and, where
/// the description has them, generator(), order() and cofactor().
ECMATH_API std::string to_cpp(const curve_description& described);

/// The formats in which a curve can be written. docs/reference/formats.md describes each.
enum class curve_format : std::uint8_t {
    text,  ///< Labelled values, for people.
    json,  ///< A std-curves object.
    pem,   ///< X9.62's explicit parameters, as text.
    der,   ///< The same parameters, in binary.
    gp,    ///< A script for PARI/GP.
    sage,  ///< A script for Sage.
    cpp,   ///< A C++ header.
};

/// The names of the formats, in the order of the enumeration.
inline constexpr std::array<std::string_view, 7> curve_format_names{"text", "json", "pem", "der",
                                                                    "gp",   "sage", "cpp"};
/// The names of the enumerators, as the tool spells them.
constexpr auto names_of(curve_format) { return curve_format_names; }

/// The format of this name, in any case. Throws invalid_input, with the list, if there is none.
ECMATH_API curve_format parse_curve_format(std::string_view name);

/// The curve for people, with one labelled value on each line.
ECMATH_API std::string to_text(const curve_description& curve);

/// What a user should be told when the curve is written so: a change of coordinates, a composite
/// order, a seed that is too short.
ECMATH_API std::vector<std::string> format_warnings(const curve_description& curve,
                                                    curve_format format);

/// The bytes to write. The results for several curves can follow one another in one file. A format
/// that lacks the curve's form gets the isomorphic curve of to_weierstrass.
ECMATH_API std::string format_curve(const curve_description& curve, curve_format format);

namespace detail {

/// Whether format_curve keeps an equation of this form.
ECMATH_API bool format_has_form(curve_format format, curve_form form);

/// In a format that curves of genus 2 have too. Nothing for any other.
template <class Description>
std::optional<std::string> in_common_format(const Description& curve, curve_format format) {
    switch (format) {
        case curve_format::text:
            return to_text(curve);
        case curve_format::json:
            return to_json(curve);
        case curve_format::gp:
            return to_gp(curve);
        case curve_format::sage:
            return to_sage(curve);
        case curve_format::cpp:
            return to_cpp(curve);
        case curve_format::pem:
        case curve_format::der:
            break;
    }
    return std::nullopt;
}

}  // namespace detail
/// What a report is about. Any part may be empty.
struct report_labels {
    std::string_view name{};     ///< The curve's name.
    std::string_view source{};   ///< The file that it came from.
    std::string_view subject{};  ///< The subject of its certificate.
};

/// The report for people: the verdict and the required checks, and then the advice.
ECMATH_API std::string to_text(const audit_report& report, std::string_view curve_name = {});
ECMATH_API std::string to_text(const audit_report& report, const report_labels& labels);

/// The report as one line of JSON.
ECMATH_API std::string to_json(const audit_report& report, std::string_view curve_name = {});
ECMATH_API std::string to_json(const audit_report& report, const report_labels& labels);

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/io/detail/write_impl.hpp>
#include <ecmath/io/detail/write_json_impl.hpp>
#include <ecmath/io/detail/write_report_impl.hpp>
#include <ecmath/io/detail/write_source_impl.hpp>
#endif
