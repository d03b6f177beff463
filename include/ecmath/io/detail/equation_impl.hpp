// The bodies of io/field.hpp.
#pragma once

#include <ecmath/io/field.hpp>

#include <ecmath/io/detail/plain_text.hpp>

#include <map>
#include <utility>

namespace ecmath {
namespace detail {

/// A polynomial in x and y, as the left side of an equation less its right side.
class typed_equation {
public:
    typed_equation(const field_description& field, const element_reading& reading,
                   std::string_view plain)
        : field_(field), reading_(reading), p_(characteristic(field)), quoted_(excerpt(plain)) {
        std::vector<std::string_view> sides = split_outside_brackets(plain, "=");
        if (sides.size() == 3 && sides[1].empty()) sides.erase(sides.begin() + 1);  // ==
        if (sides.size() != 2) refuse("it needs one = sign");
        add_side(sides[0], false);
        add_side(sides[1], true);
    }

    curve_description curve() && {
        const bool edwards = terms_.contains({2, 2});
        // Turn the equation so that it reads y^2 + ... - x^3 - ..., or ... + y^2 - 1 - ....
        if (p_ != 2 && coefficient(edwards ? 0 : 3, 0) == 1) {
            for (auto& term : terms_) term.second = negated(term.second);
        }
        const auto left = [&](int i, int j) { return take(i, j); };
        const auto right = [&](int i, int j) { return negated(take(i, j)); };
        curve_description found{field_};
        const integer b = left(0, 2);
        const bool monic = right(edwards ? 0 : 3, 0) == 1;
        if (edwards) {
            found = {field_, curve_form::twisted_edwards, {left(2, 0), right(2, 2)}};
        } else if (b == 1) {
            found = weierstrass({left(1, 1), right(2, 0), left(0, 1), right(1, 0), right(0, 0)});
        } else if (b != 0 && right(1, 0) == 1) {
            found = {field_, curve_form::montgomery, {right(2, 0), b}};
        }
        if (!monic || !terms_.empty() || found.coefficients.empty() || (edwards && b != 1)) {
            refuse(
                "it is not y^2 + a1 xy + a3 y = x^3 + a2 x^2 + a4 x + a6, by^2 = x^3 + ax^2 + x "
                "or ax^2 + y^2 = 1 + dx^2 y^2");
        }
        return found;
    }

private:
    using powers = std::pair<int, int>;

    [[noreturn]] void refuse(const std::string& reason) const {
        throw invalid_input(quoted_ + " is not the equation of a curve: " + reason);
    }

    /// In the short form if it has that shape.
    [[nodiscard]] curve_description weierstrass(std::vector<integer> a) const {
        if (p_ == 2 && a[0] == 1 && a[2] == 0 && a[3] == 0)
            return {field_, curve_form::weierstrass, {a[1], a[4]}};
        if (p_ != 2 && a[0] == 0 && a[1] == 0 && a[2] == 0)
            return {field_, curve_form::weierstrass, {a[3], a[4]}};
        return {field_, curve_form::general_weierstrass, std::move(a)};
    }

    /// a + sign b, digit by digit. A number that is too large for the field keeps its excess.
    [[nodiscard]] integer combined(integer a, integer b, int sign) const {
        if (p_ == 2) return a ^ b;
        integer sum;
        integer unit = 1;
        for (int i = field_degree(field_); i > 0; --i, unit *= p_, a /= p_, b /= p_)
            sum += unit * mod(a + sign * b, p_);
        return sum + unit * (a + b);
    }
    [[nodiscard]] integer negated(const integer& a) const { return combined(0, a, -1); }

    [[nodiscard]] integer coefficient(int i, int j) const {
        return terms_.contains({i, j}) ? terms_.at({i, j}) : 0;
    }
    integer take(int i, int j) {
        integer c = coefficient(i, j);
        terms_.erase({i, j});
        return c;
    }

    /// A sign outside brackets starts a term, unless it follows an operator.
    void add_side(std::string_view side, bool subtracted) {
        std::size_t start = 0;
        for (const std::string_view piece : split_outside_brackets(side, "+-")) {
            const auto end = static_cast<std::size_t>(piece.data() - side.data()) + piece.size();
            const std::string_view term = trimmed(side.substr(start, end - start));
            const bool unfinished = piece.empty() || piece.find_last_of("*/^") == piece.size() - 1;
            if (unfinished) continue;
            const bool sign = term.front() == '+' || term.front() == '-';
            add_term(term.substr(sign ? 1 : 0), subtracted != (term.front() == '-'));
            start = end;
        }
        if (start == 0 || start != side.size()) refuse("a term is missing");
    }

    /// Takes the powers of x and y out of the product, and reads the rest as an element.
    void add_term(std::string_view term, bool minus) {
        powers monomial{};
        std::string rest;
        int depth = 0;
        for (std::size_t at = 0; at < term.size();) {
            const std::size_t size = token_size(term.substr(at));
            const std::string_view token = term.substr(at, size);
            at += size;
            depth += token == "(" || token == "[" ? 1 : token == ")" || token == "]" ? -1 : 0;
            if (token != "x" && token != "y") {
                rest += token;
                continue;
            }
            if (depth != 0 || trimmed(rest).ends_with('/')) {
                refuse(
                    "multiply it out, and use another name than x or y for the field's variable");
            }
            (token == "x" ? monomial.first : monomial.second) += take_exponent(term, at);
            rest += '*';
        }
        // Each factor that was taken out has left a product with nothing.
        std::string text;
        for (const std::string_view factor : split_outside_brackets(rest, "*")) {
            if (factor.empty()) continue;
            text += factor.front() == '/' ? (text.empty() ? "1" : "") : (text.empty() ? "" : "*");
            text += factor;
        }
        const integer c = text.empty() ? 1 : parse_element(field_, text, reading_);
        integer& sum = terms_[monomial];
        sum = combined(sum, c, minus ? -1 : 1);
        if (sum == 0) terms_.erase(monomial);
    }

    /// A number in hex and a name are one token, but xy is two, and so is tx.
    [[nodiscard]] static std::size_t token_size(std::string_view text) {
        const bool hex = text.starts_with("0x") && text.size() > 2 && is_hex_digit(text[2]);
        const std::size_t end =
            std::min(text.size(), hex ? text.find_first_not_of("0123456789abcdef", 2)
                                      : text.find_first_not_of("abcdefghijklmnopqrstuvwxyz"));
        if (hex) return end;
        const std::size_t last = text.substr(0, end).find_last_not_of("xy");
        return last == std::string_view::npos ? 1 : last + 1;
    }

    [[nodiscard]] int take_exponent(std::string_view term, std::size_t& at) const {
        const std::size_t caret = term.find_first_not_of(' ', at);
        if (caret == std::string_view::npos || term[caret] != '^') {
            if (at < term.size() && is_digit(term[at])) refuse("a power is written with ^");
            return 1;
        }
        const std::size_t digit = term.find_first_not_of(" (", caret + 1);
        if (digit == std::string_view::npos || !is_digit(term[digit]))
            refuse("an exponent is missing");
        at = digit + 1;
        if (at < term.size() && is_digit(term[at])) refuse("its degree is too high");
        if (term[digit - 1] == '(' && at < term.size() && term[at] == ')') ++at;
        return term[digit] - '0';
    }

    const field_description& field_;
    const element_reading& reading_;
    integer p_;
    std::string quoted_;
    std::map<powers, integer> terms_;
};

}  // namespace detail

ECMATH_API curve_description parse_equation(const field_description& field, std::string_view text,
                                            const element_reading& reading) {
    const auto* extension = field_if<extension_field_description>(field);
    for (const std::string& name :
         {reading.variable, extension != nullptr ? extension->variable : ""}) {
        if (name != "x" && name != "y") continue;
        throw invalid_input("in an equation " + name +
                            " is a coordinate: give the field's "
                            "variable another name, or list the coefficients");
    }
    const std::string whole = detail::plain_text(text);
    return detail::typed_equation(field, reading, detail::as_statement(whole).value).curve();
}

ECMATH_API std::optional<curve_text> find_curve_text(std::string_view text) {
    using namespace detail;
    const std::string whole = plain_text(text);
    std::string_view plain = as_statement(whole).value;
    for (const std::string_view call : {"ellipticcurve", "ellinit"}) {
        if (!plain.starts_with(call) || !plain.ends_with(')')) continue;
        auto arguments = split_outside_brackets(unbracketed(plain.substr(call.size())), ",");
        if (arguments.size() > 2) return std::nullopt;
        arguments.resize(2);
        if (!arguments[0].starts_with('[') && !arguments[1].empty())
            std::swap(arguments[0], arguments[1]);
        return curve_text{std::string(arguments[0]), std::string(arguments[1])};
    }
    constexpr std::string_view preamble = "elliptic curve defined by ";
    if (plain.starts_with(preamble)) plain.remove_prefix(preamble.size());
    const std::size_t over = std::min(plain.find(" over "), plain.size());
    const std::string_view equation = plain.substr(0, over);
    if (std::ranges::any_of(std::string_view("=^xy"),
                            [&](char c) { return equation.find(c) == std::string_view::npos; })) {
        return std::nullopt;
    }
    return curve_text{std::string(equation),
                      std::string(plain.substr(std::min(over + 6, plain.size())))};
}

}  // namespace ecmath
