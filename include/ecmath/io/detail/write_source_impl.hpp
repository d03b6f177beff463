// The bodies of io/write.hpp.
#pragma once

#include <ecmath/io/detail/script_fields.hpp>
#include <ecmath/io/write.hpp>

#include <ecmath/core/detail/digest.hpp>
#include <ecmath/core/detail/signed_digits.hpp>
#include <ecmath/core/detail/text.hpp>

namespace ecmath {

namespace detail {

/// A literal of C++ and of Python's bytes: all but plain ASCII is in octal, and so is the question
/// mark, which can start a trigraph.
inline std::string octal_literal(std::string_view text) {
    std::string literal = "\"";
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        if (byte >= 0x20 && byte < 0x7f && c != '"' && c != '\\' && c != '?') {
            literal += c;
            continue;
        }
        literal += '\\';
        for (const int shift : {6, 3, 0}) literal += static_cast<char>('0' + ((byte >> shift) & 7));
    }
    return literal + '"';
}

inline std::string python_literal(std::string_view text) {
    const bool ascii = std::ranges::all_of(text, [](char c) { return (c & 0x80) == 0; });
    return ascii ? octal_literal(text) : "b" + octal_literal(text) + ".decode(errors=\"replace\")";
}

/// GP has escapes for only some control characters; the others become spaces. What else a terminal
/// should not see is given by its bytes.
inline std::string gp_literal(std::string_view text) {
    std::string literal = "\"";
    bool pieced = false;
    while (!text.empty()) {
        const auto [c, bytes] = take_character(text);
        if (c == '"' || c == '\\' || c == '\n' || c == '\t') {
            (literal += '\\') += c == '\n' ? "n" : c == '\t' ? "t" : bytes;
        } else if (const bool safe = printable(bytes) == bytes; safe || c < 0xa0) {
            literal += safe ? bytes : " ";
        } else {
            pieced = true;
            literal += '"';
            for (const char byte : bytes) {
                literal += ", Strchr(" + std::to_string(static_cast<u8>(byte)) + ")";
            }
            literal += ", \"";
        }
    }
    return pieced ? "Str(" + literal + "\")" : literal + '"';
}

/// GP and Sage know Weierstrass equations, and a Montgomery equation is one.
inline curve_description in_a_weierstrass_form(const curve_description& curve) {
    require_elements(curve);
    const bool edwards =
        curve.form == curve_form::edwards || curve.form == curve_form::twisted_edwards;
    return edwards ? to_weierstrass(curve) : curve;
}

/// by^2 = x^3 + ax^2 + x is y^2 = x^3 + ab x^2 + b^2 x in the coordinates (bx, b^2 y).
inline bool is_scaled_montgomery(const curve_description& curve) {
    return curve.form == curve_form::montgomery && curve.coefficients[1] != 1;
}

inline std::string script_heading(const curve_description& curve) {
    return std::string(equation(curve)) +
           (is_scaled_montgomery(curve) ? ", in the coordinates (bx, b^2 y)\n" : "\n");
}

/// Null unless the field is binary.
inline const binary_field_description* source_field(const field_description& field) {
    using result = const binary_field_description*;
    return visit_field(
        field, [](const binary_field_description& k) -> result { return &k; },
        [](const prime_field_description&) -> result { return nullptr; },
        [](const extension_field_description&) -> result { return nullptr; });
}

/// The list [a1, a2, a3, a4, a6], in the names of the curve's coefficients.
inline std::string weierstrass_list(const curve_description& curve) {
    if (curve.form == curve_form::general_weierstrass) return "[a1, a2, a3, a4, a6]";
    if (is_scaled_montgomery(curve)) return "[0, a * b, 0, b * b, 0]";
    if (curve.form == curve_form::montgomery) return "[0, a, 0, 1, 0]";
    return source_field(curve.field) != nullptr ? "[1, a, 0, 0, b]" : "[0, 0, 0, a, b]";
}

/// The assignments that GP and Sage write alike, once `element` is defined.
inline std::string script_body(const curve_description& curve, const std::string& make_curve,
                               const std::string& open_point, const std::string& close_point,
                               const std::string& end) {
    const auto element = [&](const integer& a) { return script_element(curve.field, a); };
    std::string script;
    const auto names = coefficient_names(curve.form);
    for (std::size_t i = 0; i < names.size(); ++i) {
        script += std::string(names[i]) + " = " + element(curve.coefficients[i]) + end;
    }
    script += "E = " + make_curve + end;
    if (const auto& g = curve.generator) {
        const bool scaled = is_scaled_montgomery(curve);
        script += "G = " + open_point + (scaled ? "b * " : "") + element(g->x) + ", " +
                  (scaled ? "b * b * " : "") + element(g->y) + close_point + end;
    }
    if (curve.order) script += "n = " + to_hex(*curve.order) + end;
    if (curve.cofactor) script += "h = " + curve.cofactor->str() + end;
    return script;
}

ECMATH_API std::string fingerprint(const curve_description& curve) {
    field_description field = curve.field;
    if (auto* k = std::get_if<extension_field_description>(&field)) k->variable.clear();
    std::string all = curve.name + ' ' + to_string(field);
    for (const integer& c : curve.coefficients) all += ' ' + to_hex(c);
    if (curve.generator) all += ' ' + to_hex(curve.generator->x) + ' ' + to_hex(curve.generator->y);
    const auto digest = sha256(std::vector<u8>(all.begin(), all.end()));
    return hex_bytes(std::span(digest).first(6));
}

ECMATH_API std::string cpp_identifier(const curve_description& curve) {
    std::string identifier = "curve_";
    bool faithful = !curve.name.empty() && curve.name.size() <= 64;
    for (const char c : curve.name.substr(0, 64)) {
        const bool kept = is_letter(c) || is_digit(c);
        faithful = faithful && (kept || c == '-' || c == '_');
        if (kept || identifier.back() != '_') identifier += kept ? to_lower(c) : '_';
    }
    if (faithful && identifier.back() != '_') return identifier;
    return identifier + (identifier.back() == '_' ? "" : "_") + fingerprint(curve);
}

/// The most special policy that fits. A dense modulus would only be slower unrolled.
inline std::string cpp_modulus(const std::vector<int>& exponents) {
    if (exponents.size() > 9 || exponents.back() != 0) return "ecmath::runtime_modulus";
    std::vector<std::string> arguments;
    for (const int e : exponents) {
        if (e != 0) arguments.push_back(std::to_string(e));
    }
    std::string policy = "sparse_modulus";
    if (exponents.size() == 5) policy = "pentanomial";
    if (ssrf_type_of(exponents) != ssrf_type::none) policy = "ssrf";
    if (exponents.size() == 3) policy = "trinomial";
    return "ecmath::" + policy + "<" + joined(arguments, ", ") + ">";
}

/// The policy whose reduction suits p. None for a p of one word, or of more than nine, where the
/// run-time field is as fast.
inline std::optional<std::string> cpp_prime_modulus(const field_description& field) {
    const auto* prime = field_if<prime_field_description>(field);
    if (prime == nullptr || bit_length(prime->p) <= 64 || bit_length(prime->p) > 576)
        return std::nullopt;
    const int bits = bit_length(prime->p);
    if (const integer c = power_of_two(bits) - prime->p; bit_length(c) <= std::min(64, bits / 2)) {
        return "ecmath::pseudo_mersenne<" + std::to_string(bits) + ", " + to_hex(c) + ">";
    }
    std::vector<std::string> terms;
    const std::vector<int> digits = signed_digits(prime->p, 2);
    for (auto i = static_cast<int>(digits.size()); i-- > 0;) {
        const int sign = digits[static_cast<std::size_t>(i)];
        if (sign != 0) terms.push_back(std::to_string(sign * std::max(i, 1)));
    }
    if (terms.size() <= 6) return "ecmath::solinas<" + joined(terms, ", ") + ">";
    terms.clear();
    for (const u64 word : words_of(prime->p)) terms.push_back(to_hex(integer(word)));
    return "ecmath::montgomery_prime<\n    " + joined(terms, ",\n    ") + ">";
}

inline std::string cpp_integer(const integer& a) {
    return "ecmath::integer(\"" + to_hex(a) + "\")";
}

/// The aliases, and the function field().
inline std::string cpp_field(const field_description& field) {
    std::string types =
        "using field_type = ecmath::prime_field;\n"
        "using curve_type = ecmath::prime_curve;\n";
    std::string value =
        " = ecmath::make_prime_field(\n        " + cpp_integer(field_size(field)) + ")";
    if (const auto modulus = cpp_prime_modulus(field)) {
        types = "using modulus = " + *modulus +
                ";\nusing fixed_field_type = ecmath::fixed_prime_field<modulus>;\n" + types;
        value = " = fixed_field_type::run_time()";
    }
    if (const auto* binary = source_field(field)) {
        const std::string modulus = cpp_modulus(binary->exponents);
        types = "using modulus = " + modulus +
                ";\n"
                "using field_type = ecmath::binary_field<modulus>;\n"
                "using curve_type = ecmath::binary_curve<modulus>;\n";
        std::vector<std::string> exponents;
        exponents.reserve(binary->exponents.size());
        for (const int e : binary->exponents) exponents.push_back(std::to_string(e));
        value = modulus.ends_with('>') ? "" : "(modulus{" + joined(exponents, ", ") + "})";
    }
    if (const auto* k = field_if<extension_field_description>(field)) {
        types =
            "using field_type = ecmath::extension_field;\n"
            "using curve_type = ecmath::weierstrass_curve<field_type>;\n";
        std::vector<std::string> terms;
        terms.reserve(k->modulus.size());
        for (const integer& c : k->modulus)
            terms.push_back(bit_length(c) < 32 ? c.str() : cpp_integer(c));
        value = "(ecmath::extension_field_description{\n        " + cpp_integer(k->p) +
                ",\n        {" + joined(terms, ", ") + "}})";
    }
    return types + "\ninline const field_type& field() {\n    static const field_type k" + value +
           ";\n    return k;\n}\n";
}

}  // namespace detail

ECMATH_API std::string to_gp(const curve_description& described) {
    const curve_description curve = detail::in_a_weierstrass_form(described);
    std::string script = "\\\\ " + detail::script_heading(curve);
    script += "name = " + detail::gp_literal(curve.name) + ";\n";
    script += detail::gp_field(curve.field);
    const bool prime = field_if<prime_field_description>(curve.field) != nullptr;
    const std::string make_curve =
        "ellinit(" + detail::weierstrass_list(curve) + (prime ? ", p)" : ", t)");
    return script + detail::script_body(curve, make_curve, "[", "]", ";\n");
}

ECMATH_API std::string to_sage(const curve_description& described) {
    const curve_description curve = detail::in_a_weierstrass_form(described);
    std::string script = "# " + detail::script_heading(curve);
    script += "from sage.all import GF, ZZ, EllipticCurve\n";
    script += "name = " + detail::python_literal(curve.name) + "\n";
    script += detail::sage_field(curve.field);
    const std::string make_curve = "EllipticCurve(K, " + detail::weierstrass_list(curve) + ")";
    return script + detail::script_body(curve, make_curve, "E(", ")", "\n");
}

ECMATH_API std::string to_cpp(const curve_description& described) {
    using detail::cpp_integer;
    detail::require_elements(described);
    // A weierstrass_curve takes the general form, and in characteristic 3 there may be no other.
    const bool extension = field_if<extension_field_description>(described.field) != nullptr;
    const bool general = extension && described.form == curve_form::general_weierstrass;
    const curve_description curve = general ? described : to_weierstrass(described);
    const auto elements = [&](const std::vector<integer>& all) {
        std::vector<std::string> calls;
        calls.reserve(all.size());
        for (const integer& a : all) {
            calls.push_back((extension ? "\n        to_element(field(), "
                                       : "\n        ecmath::to_element(field(), ") +
                            cpp_integer(a) + ")");
        }
        return detail::joined(calls, ",");
    };
    const std::string space = "ecmath_curves::" + detail::cpp_identifier(curve);
    const std::string guard = "ECMATH_CURVE_" + detail::fingerprint(curve);
    std::string header = "// " + std::string(equation(curve)) + "\n#ifndef " + guard +
                         "\n#define " + guard + "\n\n#include <ecmath/curve/" +
                         (detail::source_field(curve.field) != nullptr ? "binary"
                          : extension                                  ? "weierstrass"
                                                                       : "prime") +
                         "_curve.hpp>\n" +
                         (extension ? "#include <ecmath/field/extension_field.hpp>\n" : "") +
                         "\n#include <string_view>\n\nnamespace " + space + " {\n\n";
    header +=
        "inline constexpr std::string_view name = " + detail::octal_literal(curve.name) + ";\n\n";
    header += detail::cpp_field(curve.field);
    std::string arguments = "field()," + (general ? " {" + elements(curve.coefficients) + "}"
                                                  : elements(curve.coefficients));
    if (detail::cpp_prime_modulus(curve.field)) {
        arguments = "fixed_field_type{}";
        for (const integer& c : curve.coefficients) arguments += ",\n        " + cpp_integer(c);
    }
    header += "\ninline const curve_type& curve() {\n    static const curve_type e{\n        " +
              arguments + "};\n    return e;\n}\n";
    if (const auto& g = curve.generator) {
        header += "\ninline curve_type::point generator() {\n    return {" +
                  elements({g->x, g->y}) + "};\n}\n";
    }
    const auto constant = [&](const std::string& function, const integer& value) {
        header += "\ninline ecmath::integer " + function + "() {\n    return " +
                  cpp_integer(value) + ";\n}\n";
    };
    if (curve.order) constant("order", *curve.order);
    if (curve.cofactor) constant("cofactor", *curve.cofactor);
    return header + "\n}  // namespace " + space + "\n\n#endif\n";
}

}  // namespace ecmath
