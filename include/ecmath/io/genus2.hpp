// Genus-2 curves in files: five formats out, and JSON in.
#pragma once

#include <ecmath/genus2/description.hpp>
#include <ecmath/io/write.hpp>

#include <istream>
#include <string>
#include <string_view>
#include <vector>

namespace ecmath {

/// The curve for people, with one labelled value on each line.
ECMATH_API std::string to_text(const genus2_description& curve);

/// The curve as JSON on one line: `genus`, `p`, `f`, `points` and `twist_points`; for a surface
/// `rosenhain`, `rosenhain_twist` (the leading coefficient of a quintic f), `theta` and `base`;
/// and, where they are known, `h`, `cm_field` (D, d0, d1), `family` with `parameters`, and `index`.
/// Big integers are decimal strings. Over F_2^n and F_p^k, `field` replaces `p`, and both it and
/// the elements are written as for an elliptic curve.
ECMATH_API std::string to_json(const genus2_description& curve);

/// A script for PARI/GP that sets p, f, points and twist_points, and for a surface rosenhain,
/// theta_constants and base. Where there is an h it sets that too, and over F_2^n and F_p^k the
/// generator t.
ECMATH_API std::string to_gp(const genus2_description& curve);

/// The same for Sage, which also gets the field K and the curve C. It needs no preparser.
ECMATH_API std::string to_sage(const genus2_description& curve);

/// A C++ header with one namespace in ecmath_curves. For a surface it needs only the standard
/// library, and holds field_type, field(), the type `surface`, base_point(), the words of the prime
/// `order` and, if p has at most 128 bits, exchange(). Otherwise it holds field(), curve(),
/// points() and twist_points().
ECMATH_API std::string to_cpp(const genus2_description& curve);

/// The bytes of the curve in this format. Throws invalid_input for PEM and DER, which have no form
/// for genus 2.
ECMATH_API std::string format_curve(const genus2_description& curve, curve_format format);

/// The curves of a JSON file, as they are written: only the syntax is checked. The first problem,
/// or an elliptic curve, is thrown as invalid_input.
ECMATH_API std::vector<genus2_description> read_genus2_curves(std::istream& in);
/// As read_genus2_curves, from the content of a file.
ECMATH_API std::vector<genus2_description> parse_genus2_curves(std::string_view content);

namespace detail {

/// "D,D0,D1", in brackets or not.
ECMATH_API quartic_cm_field parse_cm_field(std::string_view text);

}  // namespace detail

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/io/detail/genus2_impl.hpp>
#endif
