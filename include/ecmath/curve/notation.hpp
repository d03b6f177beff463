// How the parts of a description are named and written, and which integers are field elements.
#pragma once

#include <ecmath/core/detail/text.hpp>
#include <ecmath/core/error.hpp>
#include <ecmath/core/integer.hpp>
#include <ecmath/curve/description.hpp>
#include <ecmath/field/extension_moduli.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace ecmath {
namespace detail {

/// std-curves has no general Weierstrass form; that name is this library's.
inline constexpr std::array<std::pair<curve_form, std::string_view>, 5> form_names{{
    {curve_form::weierstrass, "Weierstrass"},
    {curve_form::general_weierstrass, "GeneralWeierstrass"},
    {curve_form::montgomery, "Montgomery"},
    {curve_form::twisted_edwards, "TwistedEdwards"},
    {curve_form::edwards, "Edwards"},
}};

/// The positions of the set bits, descending.
inline std::vector<int> set_bits(const integer& mask) {
    std::vector<int> positions;
    for (int i = bit_length(mask); i-- > 0;) {
        if (mpz_tstbit(raw(mask), i) != 0) positions.push_back(i);
    }
    return positions;
}

inline integer from_exponents(const std::vector<int>& exponents) {
    integer mask;
    for (const int e : exponents) mpz_setbit(raw(mask), e);
    return mask;
}

inline bool is_binary(const field_description& field) {
    return field_if<binary_field_description>(field) != nullptr;
}

/// n for F_2^n, and the length of p for F_p.
inline int field_bits(const field_description& field) {
    return bit_length(field_size(field)) - (is_binary(field) ? 1 : 0);
}

/// Hasse's bound on the number of points.
inline integer most_points(const integer& q) { return q + 1 + sqrt(4 * q); }

/// The number of bytes in an encoded element.
inline std::size_t element_bytes(const field_description& field) {
    return static_cast<std::size_t>((field_bits(field) + 7) / 8);
}

inline integer from_big_endian(std::span<const u8> bytes) {
    integer a;
    mpz_import(raw(a), bytes.size(), 1, 1, 0, 0, bytes.data());
    return a;
}

/// |a|, padded with leading zeros to at least `width` bytes.
inline std::vector<u8> to_big_endian(const integer& a, std::size_t width) {
    const auto used = static_cast<std::size_t>((bit_length(a) + 7) / 8);
    std::vector<u8> bytes(std::max(width, used));
    if (used != 0) mpz_export(&bytes[bytes.size() - used], nullptr, 1, 1, 0, 0, raw(a));
    return bytes;
}

inline std::string polynomial_in(std::string_view variable, const std::vector<int>& exponents) {
    std::vector<std::string> terms;
    terms.reserve(exponents.size());
    for (const int e : exponents) {
        terms.push_back(e == 0 ? "1" : std::string(variable));
        if (e > 1) terms.back() += "^" + std::to_string(e);
    }
    return joined(terms, " + ");
}

}  // namespace detail

/// The names of a form's coefficients, in the order of curve_description::coefficients.
inline std::vector<std::string_view> coefficient_names(curve_form form) {
    switch (form) {
        case curve_form::general_weierstrass:
            return {"a1", "a2", "a3", "a4", "a6"};
        case curve_form::twisted_edwards:
            return {"a", "d"};
        case curve_form::edwards:
            return {"c", "d"};
        default:
            return {"a", "b"};
    }
}

/// The equation of the curve's form, with letters for its coefficients.
inline std::string_view equation(const curve_description& curve) {
    switch (curve.form) {
        case curve_form::general_weierstrass:
            return "y^2 + a1 xy + a3 y = x^3 + a2 x^2 + a4 x + a6";
        case curve_form::montgomery:
            return "by^2 = x^3 + ax^2 + x";
        case curve_form::twisted_edwards:
            return "ax^2 + y^2 = 1 + dx^2 y^2";
        case curve_form::edwards:
            return "x^2 + y^2 = c^2 (1 + dx^2 y^2)";
        default:
            return detail::is_binary(curve.field) ? "y^2 + xy = x^3 + ax^2 + b"
                                                  : "y^2 = x^3 + ax + b";
    }
}

/// An element in hex, or over F_p^k as a polynomial in the field's variable. parse_element reads it
/// back.
inline std::string format_element(const field_description& field, const integer& a) {
    const auto* extension = field_if<extension_field_description>(field);
    if (extension == nullptr) return to_hex(a);
    return format_polynomial(split_coefficients(*extension, a), extension->printed_variable(),
                             extension->p);
}

/// A field as text: the polynomial, the prime in hex, or GF(3^2, modulus=t^2 + 1). parse_field
/// reads it back.
inline std::string to_string(const field_description& field) {
    if (const auto* binary = field_if<binary_field_description>(field)) {
        return detail::polynomial_in("x", binary->exponents);
    }
    if (const auto* k = field_if<extension_field_description>(field)) {
        return "GF(" + k->p.str() + "^" + std::to_string(k->degree()) +
               ", modulus=" + format_polynomial(k->modulus, k->printed_variable(), k->p) + ")";
    }
    return to_hex(field_size(field));
}

namespace detail {

/// Throws unless the form suits the field and has its number of coefficients.
inline void require_shape(const curve_description& curve) {
    const auto names = coefficient_names(curve.form);
    if (curve.coefficients.size() != names.size()) {
        throw invalid_input("the curve needs the coefficients " + joined(names, ", "));
    }
    if (is_binary(curve.field) && curve.form != curve_form::weierstrass &&
        curve.form != curve_form::general_weierstrass) {
        throw invalid_input(std::string(equation(curve)) +
                            " is not an elliptic curve over a binary field");
    }
}

/// Throws unless 0 <= value < q.
inline void require_element(const field_description& field, std::string_view name,
                            const integer& value) {
    if (value < 0) throw invalid_input(std::string(name) + " is negative");
    if (value < field_size(field)) return;
    throw invalid_input(std::string(name) + " is too large for the field: " +
                        (is_binary(field) ? "it has " + std::to_string(bit_length(value)) +
                                                " bits, and an element has at most " +
                                                std::to_string(field_bits(field))
                                          : "it is not below p"));
}

inline void require_coefficients(const curve_description& curve) {
    require_shape(curve);
    const auto names = coefficient_names(curve.form);
    for (std::size_t i = 0; i < names.size(); ++i) {
        require_element(curve.field, names[i], curve.coefficients[i]);
    }
}

inline void require_elements(const curve_description& curve) {
    require_coefficients(curve);
    if (!curve.generator) return;
    require_element(curve.field, "the generator's x", curve.generator->x);
    require_element(curve.field, "the generator's y", curve.generator->y);
}

}  // namespace detail
}  // namespace ecmath
