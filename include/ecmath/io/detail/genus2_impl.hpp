// The bodies of io/genus2.hpp.
#pragma once

#include <ecmath/core/choice.hpp>
#include <ecmath/core/detail/digest.hpp>
#include <ecmath/core/detail/hex.hpp>
#include <ecmath/core/detail/json_line.hpp>
#include <ecmath/core/detail/text.hpp>
#include <ecmath/field/prime_integers.hpp>
#include <ecmath/io/detail/json_genus2.hpp>
#include <ecmath/io/detail/script_fields.hpp>
#include <ecmath/io/genus2.hpp>
#include <ecmath/io/number.hpp>
#include <ecmath/io/read.hpp>
#include <ecmath/io/write.hpp>

#include <span>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

namespace ecmath {
namespace detail::genus2 {

inline std::vector<std::string> decimal_texts(std::span<const integer> values) {
    std::vector<std::string> texts;
    for (const integer& a : values) texts.push_back(a.str());
    return texts;
}

inline std::string decimal_list(std::span<const integer> values) {
    return "[" + joined(decimal_texts(values), ", ") + "]";
}

/// Whether the curve is y^2 = f over F_p, which every format writes most briefly.
inline bool is_plain(const genus2_description& curve) {
    return curve.modulus.empty() && curve.h.empty();
}

inline std::string script_elements(const field_description& field,
                                   std::span<const integer> values) {
    std::vector<std::string> texts;
    for (const integer& a : values) texts.push_back(script_element(field, a));
    return "[" + joined(texts, ", ") + "]";
}

/// The assignments that GP and Sage share; a list of residues stands between `open` and `close`.
inline std::string script_values(const genus2_description& curve, const std::string& open,
                                 const std::string& close, const std::string& end) {
    std::string text =
        "points = " + curve.points.str() + end + "twist_points = " + curve.twist_points.str() + end;
    if (!curve.surface) return text;
    const auto add = [&](const std::string& name, std::span<const integer> values) {
        text += name + " = " + open + decimal_list(values) + close + end;
    };
    add("rosenhain", curve.surface->rosenhain);
    add("theta_constants", curve.surface->theta);
    add("base", curve.surface->base);
    return text;
}

inline std::string cpp_words(const integer& a) {
    std::vector<std::string> words;
    for (const u64 word : words_of(a)) words.push_back(to_hex(word));
    return "{" + joined(words, ", ") + "}";
}

inline std::string cpp_point(const std::array<integer, 4>& coordinates) {
    std::vector<std::string> elements;
    elements.reserve(coordinates.size());
    for (const integer& a : coordinates) elements.push_back("element(" + cpp_words(a) + ")");
    return "{" + joined(elements, ",\n            ") + "}";
}

inline std::string cpp_surface(const genus2_description& curve) {
    const bool tuned = curve.p == power_of_two(127) - 1;
    const bool twist_secure = curve.twist_points % 32 == 16 && is_prime(curve.twist_points / 16);
    const integer n = curve.points / 16;
    const auto array_of = [](const integer& a) {
        return "std::array<std::uint64_t, " + std::to_string(words_of(a).size()) + ">";
    };
    std::string text =
        std::string{"using field_type = ecmath::"} + (tuned ? "p127_field" : "prime_field") +
        ";\nusing point = ecmath::kummer_point<field_type::element>;\n\n"
        "inline const field_type& field() {\n    static const field_type k{" +
        (tuned ? "" : array_of(curve.p) + cpp_words(curve.p)) +
        "};\n    return k;\n}\n\n"
        "inline field_type::element element(std::initializer_list<std::uint64_t> words) {\n"
        "    return field().from_words({words.begin(), words.size()});\n}\n\n"
        "inline point identity() {\n    return " +
        cpp_point(curve.surface->theta) +
        ";\n}\n\n/// As in ecmath::gaudry_ladder{surface{}}.\n"
        "struct surface : ecmath::kummer_surface<field_type> {\n"
        "    surface() : kummer_surface{@::field(), @::identity()} {}\n};\n\n"
        "inline point base_point() {\n    return " +
        cpp_point(curve.surface->base) +
        ";\n}\n\n/// Of the base point, least significant word first.\ninline constexpr " +
        array_of(n) + " order" + cpp_words(n) +
        ";\ninline constexpr bool twist_secure = " + (twist_secure ? "true" : "false") + ";\n";
    if (bit_length(curve.p) > 128) return text;
    return text +
           "\ninline const ecmath::kummer_exchange<field_type>& exchange() {\n"
           "    using ladder = ecmath::gaudry_ladder<ecmath::kummer_surface<field_type>>;\n"
           "    static const ecmath::kummer_exchange<field_type> keys{\n"
           "        ladder{surface{}}, base_point(),\n        {" +
           cpp_words(n) + ", twist_secure}};\n    return keys;\n}\n";
}

inline std::string cpp_jacobian(const genus2_description& curve) {
    const auto number = [](const integer& a) { return "ecmath::integer(\"" + a.str() + "\")"; };
    const auto list = [&](const std::vector<integer>& values) {
        std::vector<std::string> texts;
        texts.reserve(values.size());
        for (const integer& c : values) texts.push_back(number(c));
        return ",\n        {" + joined(texts, ",\n         ") + "}";
    };
    const std::string prefix = curve.modulus.empty() ? "" : "any_";
    const std::string type = curve.modulus.empty() ? "prime_field" : "any_field";
    const std::string value = visit_field(
        curve.field(),
        [&](const prime_field_description& k) {
            return " = ecmath::make_prime_field(\n        " + number(k.p) + ")";
        },
        [](const binary_field_description& k) {
            std::vector<std::string> exponents;
            exponents.reserve(k.exponents.size());
            for (const int e : k.exponents) exponents.push_back(std::to_string(e));
            return "{ecmath::binary_field_description{{" + joined(exponents, ", ") + "}}}";
        },
        [&](const extension_field_description& k) {
            return "{ecmath::extension_field_description{\n        " + number(k.p) +
                   list(k.modulus) + "}}";
        });
    return "inline const ecmath::" + type + "& field() {\n    static const ecmath::" + type + " k" +
           value + ";\n    return k;\n}\n\ninline const ecmath::" + prefix +
           "genus2_curve& curve() {\n    static const ecmath::" + prefix +
           "genus2_curve c{\n        field()" + list(curve.f) +
           (curve.h.empty() ? "" : list(curve.h)) +
           "};\n    return c;\n}\n\ninline ecmath::integer points() {\n    return " +
           number(curve.points) + ";\n}\n\ninline ecmath::integer twist_points() {\n    return " +
           number(curve.twist_points) + ";\n}\n";
}

}  // namespace detail::genus2

ECMATH_API std::string to_text(const genus2_description& curve) {
    std::string text;
    const auto line = [&](const std::string& label, const std::string& value) {
        text.append(label).append(label.size() < 14 ? 14 - label.size() : 1, ' ') += value + '\n';
    };
    const field_description field = curve.field();
    const auto lines = [&](const std::string& name, std::span<const integer> values) {
        for (std::size_t i = 0; i < values.size(); ++i) {
            line(name + "[" + std::to_string(i) + "]",
                 curve.modulus.empty() ? values[i].str() : format_element(field, values[i]));
        }
    };
    const auto sized = [](const integer& n) {
        return n.str() + " (" + std::to_string(bit_length(n)) + " bits)";
    };
    line("field", curve.modulus.empty() ? "GF(p), p = " + sized(curve.p) : to_string(field));
    line("equation", std::string(curve.h.empty() ? "y^2" : "y^2 + (h[0] + h[1] x + ...) y") +
                         " = f[0] + f[1] x + f[2] x^2 + ...");
    lines("f", curve.f);
    lines("h", curve.h);
    line("points", sized(curve.points));
    line("twist_points", sized(curve.twist_points));
    if (curve.surface) {
        lines("rosenhain", curve.surface->rosenhain);
        lines("theta", curve.surface->theta);
        lines("base", curve.surface->base);
    }
    if (curve.cm_field) line("cm_field", to_string(*curve.cm_field));
    if (curve.family) {
        line("family", choice{curve.family->family}.name());
        lines("parameters", curve.family->parameters);
    }
    if (curve.index) line("index", std::to_string(*curve.index));
    return text;
}

ECMATH_API std::string to_json(const genus2_description& curve) {
    using detail::genus2::decimal_texts;
    using json = nlohmann::ordered_json;
    const field_description field = curve.field();
    const auto elements = [&](const std::vector<integer>& values) -> json {
        if (curve.modulus.empty()) return decimal_texts(values);
        json list = json::array();
        for (const integer& a : values)
            list.push_back(json::parse(detail::element_to_json(field, a)));
        return list;
    };
    json object{{"genus", 2}};
    if (curve.modulus.empty()) {
        object["p"] = curve.p.str();
    } else {
        object["field"] = json::parse(detail::field_to_json(field));
    }
    object["f"] = elements(curve.f);
    if (!curve.h.empty()) object["h"] = elements(curve.h);
    object["points"] = curve.points.str();
    object["twist_points"] = curve.twist_points.str();
    if (curve.surface) {
        object["rosenhain"] = decimal_texts(curve.surface->rosenhain);
        if (curve.f.size() == 6) object["rosenhain_twist"] = curve.f.back().str();
        object["theta"] = decimal_texts(curve.surface->theta);
        object["base"] = decimal_texts(curve.surface->base);
    }
    if (const auto& k = curve.cm_field) object["cm_field"] = {k->discriminant(), k->d0(), k->d1()};
    if (curve.family) {
        object["family"] = choice{curve.family->family}.name();
        object["parameters"] = decimal_texts(curve.family->parameters);
    }
    if (curve.index) object["index"] = *curve.index;
    return detail::json_line(object);
}

ECMATH_API std::string to_gp(const genus2_description& curve) {
    namespace g = detail::genus2;
    if (!g::is_plain(curve)) {
        const field_description field = curve.field();
        return "\\\\ y^2 + hy = f, of genus 2\n" + detail::gp_field(field) + "f = Polrev(" +
               g::script_elements(field, curve.f) + ");\nh = Polrev(" +
               g::script_elements(field, curve.h) + ");\n" +
               g::script_values(curve, "Mod(1, p) * ", "", ";\n");
    }
    return "\\\\ y^2 = f, of genus 2\np = " + curve.p.str() + ";\nf = Mod(1, p) * Polrev(" +
           g::decimal_list(curve.f) + ");\n" + g::script_values(curve, "Mod(1, p) * ", "", ";\n");
}

ECMATH_API std::string to_sage(const genus2_description& curve) {
    namespace g = detail::genus2;
    if (!g::is_plain(curve)) {
        const field_description field = curve.field();
        return "# y^2 + hy = f, of genus 2\nfrom sage.all import GF, ZZ, HyperellipticCurve\n" +
               detail::sage_field(field) + "f = K[\"x\"](" + g::script_elements(field, curve.f) +
               ")\nh = K[\"x\"](" + g::script_elements(field, curve.h) +
               ")\nC = HyperellipticCurve(f, h)\n" +
               g::script_values(curve, "[K(a) for a in ", "]", "\n");
    }
    return "# y^2 = f, of genus 2\nfrom sage.all import GF, HyperellipticCurve, PolynomialRing\n"
           "p = " +
           curve.p.str() + "\nK = GF(p)\nf = PolynomialRing(K, \"x\")(" + g::decimal_list(curve.f) +
           ")\nC = HyperellipticCurve(f)\n" + g::script_values(curve, "[K(a) for a in ", "]", "\n");
}

ECMATH_API std::string to_cpp(const genus2_description& curve) {
    namespace g = detail::genus2;
    std::string body = curve.surface ? g::cpp_surface(curve) : g::cpp_jacobian(curve);
    const auto digest = detail::sha256(std::vector<detail::u8>(body.begin(), body.end()));
    const std::string mark = detail::hex_bytes(digest).substr(0, 12);
    const std::string name = (curve.surface ? "surface_" : "genus2_") + mark;
    for (std::size_t at = 0; (at = body.find('@')) != std::string::npos;) body.replace(at, 1, name);
    const std::string top = curve.surface
                                ? "#include <ecmath/field/p127.hpp>\n"
                                  "#include <ecmath/field/prime_field.hpp>\n"
                                  "#include <ecmath/kummer/key_exchange.hpp>\n\n#include <array>\n"
                                  "#include <cstdint>\n#include <initializer_list>\n"
                                : "#include <ecmath/genus2/jacobian.hpp>\n";
    return std::string{curve.surface     ? "// A Kummer surface"
                       : curve.h.empty() ? "// y^2 = f, of genus 2"
                                         : "// y^2 + hy = f, of genus 2"} +
           "\n#ifndef ECMATH_CURVE_" + mark + "\n#define ECMATH_CURVE_" + mark + "\n\n" + top +
           "\nnamespace ecmath_curves::" + name + " {\n\n" + body +
           "\n}  // namespace ecmath_curves::" + name + "\n\n#endif\n";
}

ECMATH_API std::string format_curve(const genus2_description& curve, curve_format format) {
    if (auto text = detail::in_common_format(curve, format)) return *std::move(text);
    throw invalid_input("a genus-2 curve can be written as text, json, gp, sage or cpp");
}

ECMATH_API std::vector<genus2_description> read_genus2_curves(std::istream& in) {
    std::vector<genus2_description> curves;
    read_curves(in, [&](curve_entry entry) {
        if (!entry.genus2) {
            const std::string place = entry.place();
            throw invalid_input(
                place + (place.empty() ? "" : ": ") +
                (entry.curve ? "this is an elliptic curve, not one of genus 2" : entry.problem));
        }
        curves.push_back(*std::move(entry.genus2));
    });
    return curves;
}

ECMATH_API std::vector<genus2_description> parse_genus2_curves(std::string_view content) {
    std::istringstream in{std::string(content)};
    return read_genus2_curves(in);
}

ECMATH_API quartic_cm_field detail::parse_cm_field(std::string_view text) {
    const auto pieces = detail::split(detail::unbracketed(text), ",");
    if (pieces.size() != 3) {
        throw invalid_input("expected D,D0,D1, such as 5,6,1, not " + detail::excerpt(text));
    }
    return detail::genus2::cm_field_of(
        {parse_integer(pieces[0]), parse_integer(pieces[1]), parse_integer(pieces[2])});
}

}  // namespace ecmath
