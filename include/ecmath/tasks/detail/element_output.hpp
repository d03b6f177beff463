// Elements, polynomials and maps in the results of the tasks that analyse a curve.
#pragma once

#include <ecmath/analysis/isogenies.hpp>
#include <ecmath/analysis/rational_map.hpp>
#include <ecmath/core/detail/json_line.hpp>
#include <ecmath/core/detail/text.hpp>
#include <ecmath/io/write.hpp>

#include <string>
#include <vector>

namespace ecmath::detail {

inline nlohmann::ordered_json element_as_json(const field_description& field, const integer& a) {
    return nlohmann::ordered_json::parse(element_to_json(field, a));
}

inline nlohmann::ordered_json elements_as_json(const field_description& field,
                                               const std::vector<integer>& elements) {
    auto list = nlohmann::ordered_json::array();
    for (const integer& a : elements) list.push_back(element_as_json(field, a));
    return list;
}

inline nlohmann::ordered_json point_as_json(const field_description& field,
                                            const std::optional<point_description>& p) {
    if (!p) return {{"infinity", true}};
    return {{"x", element_as_json(field, p->x)}, {"y", element_as_json(field, p->y)}};
}

/// As --point reads it.
inline std::string point_as_text(const field_description& field,
                                 const std::optional<point_description>& p) {
    if (!p) return "infinity";
    return '(' + format_element(field, p->x) + ", " + format_element(field, p->y) + ')';
}

inline nlohmann::ordered_json curve_as_json(const curve_description& curve) {
    return nlohmann::ordered_json::parse(to_json(curve));
}

/// y_offset is left out if it is 0.
inline nlohmann::ordered_json isogeny_as_json(const field_description& field,
                                              const isogeny_formulas& map) {
    nlohmann::ordered_json out{{"x_num", elements_as_json(field, map.x_numerator)},
                               {"x_den", elements_as_json(field, map.x_denominator)},
                               {"y_num", elements_as_json(field, map.y_numerator)},
                               {"y_den", elements_as_json(field, map.y_denominator)}};
    if (!map.y_offset.empty()) out["y_offset"] = elements_as_json(field, map.y_offset);
    return out;
}

/// Appends the terms of y^y_power f(x), from the top. f starts with its constant term.
inline std::vector<rational_function::term> terms_in_x(
    const std::vector<integer>& f, int y_power = 0, std::vector<rational_function::term> sum = {}) {
    for (std::size_t i = f.size(); i-- > 0;) sum.push_back({f[i], static_cast<int>(i), y_power});
    return sum;
}

/// Such as x^2*y + 0x5*x - 0x1. Over F_p, a coefficient near p is written as a negative number.
inline std::string terms_as_text(const field_description& field,
                                 const std::vector<rational_function::term>& terms) {
    const auto* prime = field_if<prime_field_description>(field);
    // Here x and y are the coordinates, so a generator of either name is written t.
    field_description shown = field;
    if (auto* k = std::get_if<extension_field_description>(&shown);
        k != nullptr && (k->variable == "x" || k->variable == "y")) {
        k->variable = "t";
    }
    std::string text;
    for (const rational_function::term& term : terms) {
        if (term.coefficient == 0) continue;
        const bool minus = prime != nullptr && (prime->p - term.coefficient) << 32 < prime->p;
        const integer c = minus ? prime->p - term.coefficient : term.coefficient;
        std::vector<std::string> factors;
        if (c != 1) factors.push_back(format_element(shown, c));
        if (c != 1 && factors[0].find_first_of(" -") != std::string::npos)
            factors[0] = '(' + factors[0] + ')';
        for (const auto& [variable, power] : {std::pair{"x", term.x_power}, {"y", term.y_power}}) {
            if (power > 0)
                factors.push_back(variable + (power > 1 ? "^" + std::to_string(power) : ""));
        }
        text += minus ? (text.empty() ? "-" : " - ") : (text.empty() ? "" : " + ");
        text += factors.empty() ? "1" : joined(factors, "*");
    }
    return text.empty() ? "0" : text;
}

inline std::string function_as_text(const field_description& field, const rational_function& f) {
    const std::string top = terms_as_text(field, f.numerator);
    const std::string bottom = terms_as_text(field, f.denominator);
    return bottom == "1" ? top : '(' + top + ")/(" + bottom + ')';
}

inline nlohmann::ordered_json map_as_json(const field_description& field, const rational_map& map) {
    return {{"x", function_as_text(field, map.x)}, {"y", function_as_text(field, map.y)}};
}

/// A line of a result for people.
inline std::string labelled_line(const std::string& label, const std::string& value,
                                 std::size_t width) {
    return label + std::string(label.size() < width ? width - label.size() : 1, ' ') + value + '\n';
}

}  // namespace ecmath::detail
