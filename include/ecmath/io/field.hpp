// Fields, their elements, points and equations as people type them. Whether a number is prime or a
// polynomial irreducible is left to the field's constructor, or to an audit.
#pragma once

#include <cstdint>
#include <ecmath/core/error.hpp>
#include <ecmath/core/integer.hpp>
#include <ecmath/core/run_options.hpp>
#include <ecmath/curve/description.hpp>
#include <ecmath/curve/notation.hpp>
#include <ecmath/io/limits.hpp>
#include <ecmath/io/number.hpp>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ecmath {

/// Who chooses the modulus of a typed field.
enum class modulus_origin : std::uint8_t {
    stated,    ///< The text has it, or the field needs none.
    standard,  ///< A bare size means standard_polynomial or default_extension_field.
    conway,    ///< A size with a named generator, as in Sage and Magma, means Conway's polynomial.
    unknown,   ///< Another system has chosen one that we cannot compute.
};

/// What the text of a field says, before any modulus is sought. That search can take a minute, so
/// test any limit on the degree first.
struct field_declaration {
    integer p{};                                     ///< The characteristic.
    int degree = 1;                                  ///< The degree over F_p.
    modulus_origin origin = modulus_origin::stated;  ///< Who chooses the modulus.
    std::optional<field_description> field{};        ///< The field, if its modulus is stated.
    std::string variable{};  ///< The generator's name, if the text declares one.
};

/// Reads text as parse_field does. `modulus` goes with a size, such as 3^97: it is a polynomial, an
/// equation, a list of coefficients from the constant term, or the word conway.
ECMATH_API field_declaration
parse_field_declaration(std::string_view text, const std::optional<std::string>& modulus = {});

/// The field with its modulus. If that is another system's and cannot be computed, the origin
/// becomes `unknown` and the default stands in. Only the prime field is then the user's own.
ECMATH_API field_description settle_modulus(field_declaration& declared,
                                            const run_options& options = {});

/// Throws invalid_input if the origin is `unknown`.
ECMATH_API void require_known_modulus(const field_declaration& declared);

/// Reads a field: a prime (2^255-19); a polynomial over F_2 (x^163+x^7+x^6+x^3+1, or its exponents
/// 163,7,6,3); a quotient (F_3[i]/(i^2+1)); or a size P^K, with the default modulus. GF(...) or
/// F_... may stand around it, and there two numbers are p and k, as in GF(2, 163). It may be
/// typeset, or pasted from Sage, Magma or PARI/GP; K.<a> = GF(3^2) has Conway's polynomial, as it
/// has there. Throws invalid_input with the cause, and if the modulus is another system's and
/// cannot be computed.
ECMATH_API field_description parse_field(std::string_view text, const run_options& options = {});

/// Throws invalid_input unless p, which was typed as `text`, is a prime. The message says what to
/// write if it is a prime power, or looks like the bit mask of a polynomial.
ECMATH_API void require_prime_size(const integer& p, std::string_view text);

/// What the reader of elements knows beyond their field.
struct element_reading {
    /// The origin of the modulus, as in the field_declaration. If it is `unknown`, only the prime
    /// field's elements are taken.
    modulus_origin origin = modulus_origin::stated;
    /// A name for the generator, beside that which F_p^k has. Over F_2^n, with none any will do.
    std::string variable{};
    /// If it is set, it is told when a number is reduced modulo p.
    std::function<void(std::string_view)> on_warning{};
};

/// Reads an element: a number or, over F_2^n and F_p^k, also a polynomial, a quotient of two, or a
/// list of coefficients from the constant term. A number that is too large for F_p or F_2^n is kept
/// as it is. Over F_p^k and F_2 it is reduced if it is decimal, and refused if it is hex, which may
/// stand for packed digits.
ECMATH_API integer parse_element(const field_description& field, std::string_view text,
                                 const element_reading& reading = {});

/// The values of a list, with commas between them, in brackets or not, as they are to be parsed.
ECMATH_API std::vector<std::string> split_list(std::string_view text);

/// Reads the coordinates of a point: "X,Y" or "X,Y,1", in brackets or not, or "(X : Y : 1)".
ECMATH_API point_description parse_point(const field_description& field, std::string_view text,
                                         const element_reading& reading = {});

namespace detail {

/// One element for each name, from such a list.
ECMATH_API std::vector<integer> parse_elements(const field_description& field,
                                               std::string_view text,
                                               const std::vector<std::string_view>& names,
                                               const element_reading& reading = {});

}  // namespace detail
/// The curve with this equation in x and y, multiplied out, whose terms may stand on either side:
/// "y^2 + x*y = x^3 + 54*x + 31". It is in Weierstrass's short or general form, or Montgomery's, or
/// the twisted Edwards form. Throws invalid_input for any other equation.
ECMATH_API curve_description parse_equation(const field_description& field, std::string_view text,
                                            const element_reading& reading = {});

/// The parts of a whole curve in one text.
struct curve_text {
    std::string curve{};  ///< Its equation, or the list of its Weierstrass coefficients.
    std::string field{};  ///< Its field, or empty if the text does not give it.
};

/// Splits an equation, which "over FIELD" may follow; what Sage and Magma print for a curve; Sage's
/// EllipticCurve(FIELD, [...]); or PARI's ellinit([...], FIELD). Other text gives no result.
ECMATH_API std::optional<curve_text> find_curve_text(std::string_view text);

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/io/detail/element_impl.hpp>
#include <ecmath/io/detail/equation_impl.hpp>
#include <ecmath/io/detail/field_impl.hpp>
#endif
