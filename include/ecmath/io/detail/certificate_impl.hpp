// The bodies of io/certificate.hpp.
#pragma once

#include <ecmath/io/certificate.hpp>

#include <ecmath/core/detail/text.hpp>
#include <ecmath/core/detail/whole_text.hpp>
#include <ecmath/io/detail/primo.hpp>
#include <ecmath/io/detail/proof_limits.hpp>
#include <ecmath/io/limits.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <sstream>

namespace ecmath {
namespace detail {

/// PARI's syntax, in which a number may also be in quotes. It recurs once for a step by
/// N - 1, so the limit on steps bounds its depth.
class certificate_parser {
public:
    explicit certificate_parser(std::string_view text) : text_{text}, rest_{text} {}

    bool at_end() {
        rest_.remove_prefix(std::min(rest_.find_first_not_of(blanks), rest_.size()));
        return rest_.empty();
    }

    bool take(std::string_view token) {
        if (at_end() || !rest_.starts_with(token)) return false;
        rest_.remove_prefix(token.size());
        return true;
    }

    void expect(std::string_view token) {
        if (!take(token)) fail("'" + std::string{token} + "'");
    }

    /// A certificate has its last line to itself, so that a broken number is not taken for two.
    void end_line() {
        rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t;"), rest_.size()));
        if (rest_.find_first_of("\r\n") != 0 && !rest_.empty()) fail("the end of the line");
    }

    void skip_line() { rest_.remove_prefix(std::min(rest_.find_first_of("\r\n"), rest_.size())); }

    integer number() {
        const bool quoted = take("\"");
        const bool negative = take("-");
        const bool hex = take("0x");
        const auto digits = static_cast<std::size_t>(
            std::ranges::find_if_not(rest_, hex ? is_hex_digit : is_digit) - rest_.begin());
        if (digits == 0) fail("a number");
        const integer size = proof_number(rest_.substr(0, digits), hex ? 16 : 10);
        rest_.remove_prefix(digits);
        if (quoted) expect("\"");
        return negative ? -size : size;
    }

    /// Without steps, the number is 0.
    mixed_proof certificate() {
        if (!take("[")) return {number()};
        mixed_proof result;
        if (take("]")) return result;
        if (!at_end() && rest_.front() != '[') {
            result.number = factored_step(result);
            return result;
        }
        do {
            add_step(result, step());
        } while (take(","));
        expect("]");
        result.number = std::get<certificate_step>(result.steps.front()).n;
        return result;
    }

    [[noreturn]] void fail(const std::string& wanted) const {
        const std::string_view passed = text_.substr(0, text_.size() - rest_.size());
        const std::size_t column = passed.size() - (passed.rfind('\n') + 1) + 1;
        throw invalid_input("malformed certificate: expected " + wanted + " at line " +
                            std::to_string(std::ranges::count(passed, '\n') + 1) + ", column " +
                            std::to_string(column) + ", but " +
                            (rest_.empty() ? "the text ends" : "found " + excerpt(rest_)));
    }

private:
    /// What follows the bracket of [N, [p, ...]]. A large p is [p, its witness, its certificate].
    /// Adds the steps, and returns N.
    integer factored_step(mixed_proof& proof) {
        mixed_proof::n_minus_1_step step{number()};
        const std::size_t place = proof.steps.size();
        add_step(proof, step);
        expect(",");
        expect("[");
        do {
            if (step.factors.size() == max_certificate_bits)
                fail("no more factors than N has bits");
            const bool large = take("[");
            step.factors.push_back({number()});
            if (!large) continue;
            expect(",");
            step.factors.back().witness = number();
            expect(",");
            static_cast<void>(take("[") ? factored_step(proof) : number());
            expect("]");
        } while (take(","));
        expect("]");
        expect("]");
        proof.steps[place] = step;
        return step.n;
    }

    certificate_step step() {
        certificate_step s;
        expect("[");
        for (integer* value : {&s.n, &s.t, &s.s, &s.a}) {
            *value = number();
            expect(",");
        }
        expect("[");
        s.x = number();
        expect(",");
        s.y = number();
        expect("]");
        expect("]");
        return s;
    }

    std::string_view text_;
    std::string_view rest_;
};

/// A list of no steps claims nothing by itself, so `stated` is all that it has.
inline mixed_proof with_stated_number(mixed_proof certificate, const integer& stated) {
    if (certificate.steps.empty() && certificate.number != 0 && certificate.number != stated) {
        // The chain has one link, and it is not the number. A verifier says so of this step.
        certificate.steps.emplace_back(certificate_step{.n = certificate.number});
    }
    certificate.number = stated;
    return certificate;
}

inline std::vector<mixed_proof> parse_plain_certificates(std::string_view text) {
    std::vector<mixed_proof> all;
    for (certificate_parser parser{text}; !parser.at_end(); parser.end_line()) {
        if (parser.take("number")) {
            const integer stated = parser.number();
            parser.expect("verdict");
            parser.skip_line();
            parser.expect("certificate");
            all.push_back(with_stated_number(parser.certificate(), stated));
            continue;
        }
        if (parser.take("%")) {  // gp's label of a result
            parser.number();
            parser.expect("=");
        }
        all.push_back(parser.certificate());
    }
    return all;
}

inline mixed_proof json_certificate(const nlohmann::json& object) {
    const auto parse = [&](const char* key) {
        if (!object.contains(key)) {
            throw invalid_input("malformed certificate: there is no \"" + std::string{key} + '"');
        }
        const nlohmann::json& value = object.at(key);
        const std::string text = value.is_string() ? value.get<std::string>() : value.dump();
        return in_context('"' + std::string{key} + '"', [&] {
            certificate_parser parser{text};
            mixed_proof certificate = parser.certificate();
            if (!parser.at_end()) parser.fail("the end");
            return certificate;
        });
    };
    mixed_proof certificate = parse("certificate");
    if (!object.contains("number")) return certificate;
    return with_stated_number(certificate, parse("number").number);
}

inline std::vector<mixed_proof> parse_json_certificates(std::string_view text) {
    const auto require_shallow = [](const nlohmann::json& root) {
        std::vector<std::pair<const nlohmann::json*, int>> open{{&root, 0}};
        while (!open.empty()) {
            const auto [value, depth] = open.back();
            open.pop_back();
            if (depth > input_limits::nesting)
                throw limit_exceeded("the JSON is nested too deeply");
            if (value->is_number_float() && std::abs(value->get<double>()) > 0x1p62) {
                throw invalid_input("malformed certificate: in JSON, a long number needs quotes");
            }
            if (!value->is_structured()) continue;
            for (const nlohmann::json& item : *value) open.emplace_back(&item, depth + 1);
        }
    };
    std::vector<mixed_proof> all;
    std::istringstream in{std::string{text}};
    while (!(in >> std::ws).eof()) {
        nlohmann::json record;
        try {
            in >> record;
        } catch (const nlohmann::json::exception& problem) {
            throw invalid_input("malformed certificate: " +
                                printable(std::string_view{problem.what()}.substr(0, 200)));
        }
        require_shallow(record);
        if (!record.contains("certificates")) {
            all.push_back(json_certificate(record));
            continue;
        }
        for (const auto& entry : record.at("certificates")) all.push_back(json_certificate(entry));
    }
    return all;
}

/// PARI's syntax, with these quotes around each number and this after each comma.
inline std::string certificate_list(const prime_certificate& certificate, const std::string& quote,
                                    const std::string& comma) {
    const auto text = [&](const integer& value) { return quote + value.str() + quote; };
    if (certificate.steps.empty()) return text(certificate.number);
    std::vector<std::string> rows;
    for (const auto& [n, t, s, a, x, y] : certificate.steps) {
        const std::string point = '[' + joined(std::array{text(x), text(y)}, comma) + ']';
        rows.push_back('[' + joined(std::array{text(n), text(t), text(s), text(a), point}, comma) +
                       ']');
    }
    return '[' + joined(rows, comma) + ']';
}

}  // namespace detail

ECMATH_API std::string to_gp(const prime_certificate& certificate) {
    return detail::certificate_list(certificate, "", ", ") + '\n';
}

ECMATH_API std::string to_json(const prime_certificate& certificate) {
    return R"({"number":")" + certificate.number.str() + R"(","certificate":)" +
           detail::certificate_list(certificate, "\"", ",") + "}\n";
}

ECMATH_API std::string to_text(const prime_certificate& certificate) {
    const std::size_t steps = certificate.steps.size();
    const std::string how = steps == 0 ? "a test that is exact below 2^64"
                                       : "a chain of " + std::to_string(steps) + " elliptic curve" +
                                             (steps == 1 ? "" : "s");
    return "number       " + certificate.number.str() + "\nverdict      prime, proved by " + how +
           "\ncertificate  " + to_gp(certificate);
}

ECMATH_API std::vector<mixed_proof> parse_proofs(std::string_view text) {
    text = detail::without_byte_order_mark(text);
    auto all = detail::trimmed(text).starts_with('{') ? detail::parse_json_certificates(text)
               : text.find(detail::primo_heading) < text.size()
                   ? detail::parse_primo_proofs(text)
                   : detail::parse_plain_certificates(text);
    if (all.empty()) throw invalid_input("there is no certificate: the file or its list is empty");
    return all;
}

ECMATH_API std::vector<mixed_proof> read_proofs(std::istream& in) {
    return parse_proofs(detail::whole_text(in, detail::max_certificate_file_bytes));
}

ECMATH_API std::vector<prime_certificate> detail::parse_certificates(std::string_view text) {
    std::vector<prime_certificate> all;
    for (const mixed_proof& proof : parse_proofs(text)) {
        auto certificate = detail::as_certificate(proof);
        if (!certificate) {
            throw invalid_input(
                "a proof has steps by N - 1 or N + 1, which only parse_proofs reads");
        }
        all.push_back(*std::move(certificate));
    }
    return all;
}

ECMATH_API std::vector<prime_certificate> detail::read_certificates(std::istream& in) {
    return detail::parse_certificates(detail::whole_text(in, detail::max_certificate_file_bytes));
}

}  // namespace ecmath
