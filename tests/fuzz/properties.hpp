// What must hold for any input to the parsers: it may be refused with invalid_input, and whatever
// is accepted is written and read back unchanged. A broken property throws std::logic_error.
#pragma once

#include <ecmath/curve/named.hpp>
#include <ecmath/io/certificate.hpp>
#include <ecmath/io/class_polynomial.hpp>
#include <ecmath/io/field.hpp>
#include <ecmath/io/genus2.hpp>
#include <ecmath/io/point.hpp>
#include <ecmath/io/read.hpp>
#include <ecmath/io/write.hpp>

#include <optional>
#include <sstream>
#include <stdexcept>
#include <string>

namespace ecmath::parser_properties {

inline void require(bool holds, const char* property) {
    if (!holds) throw std::logic_error(property);
}

/// The result, unless the input is refused.
template <class Call>
auto accepted(const Call& call) -> std::optional<decltype(call())> {
    try {
        return call();
    } catch (const invalid_input& refusal) {
        require(detail::printable(refusal.what()) == refusal.what(), "a message is printable");
        return std::nullopt;
    }
}

/// Returns the number of curves that were read.
inline int try_file(const std::string& content) {
    std::istringstream in(content);
    int entries = 0;
    int curves = 0;
    read_curves(in, [&](const curve_entry& entry) {
        ++entries;
        require(entry.curve.has_value() == entry.problem.empty(),
                "an entry is a curve or a problem");
        if (entry.genus2) {
            const std::string json = to_json(*entry.genus2);
            require(to_json(parse_genus2_curves(json).at(0)) == json, "genus 2 is read back");
        }
        if (!entry.curve) return;
        ++curves;
        const curve_description& curve = *entry.curve;
        require(parse_curves(to_json(curve)).at(0) == curve, "JSON is read back");
        if (const auto pem = accepted([&] { return to_pem(curve); })) {
            const curve_description back = parse_curves(*pem).at(0);
            require(back.field == curve.field && back.coefficients == curve.coefficients &&
                        back.generator == curve.generator && back.order == curve.order &&
                        back.seed == curve.seed && back.seed_gives == curve.seed_gives,
                    "PEM is read back");
        }
    });
    require(entries > 0, "a file has an entry");
    return curves;
}

/// Returns the number of parsers that accepted the text.
inline int try_typed(const std::string& text) {
    int count = 0;
    const auto counted = [&](const auto& call) {
        auto result = accepted(call);
        count += result ? 1 : 0;
        return result;
    };
    if (const auto number = counted([&] { return parse_integer(text); })) {
        require(parse_integer(to_hex(*number)) == *number, "a number is read back");
        require(parse_scalar(text, 71) == *number, "a whole scalar is its number");
    }
    counted([&] { return parse_scalar(text, 71); });
    counted([&] { return parse_x962_seed(text); });
    accepted([&] { return find_curve_text(text).has_value(); });
    counted([&] { return named_curve(text); });
    counted([&] { return detail::parse_cm_field(text); });
    for (const field_description& field :
         {field_description(binary_field_description{{7, 1, 0}}),
          field_description(prime_field_description{23}),
          field_description(extension_field_description{3, {1, 0, 1}})}) {
        if (const auto a = counted([&] { return parse_element(field, text); })) {
            require(parse_element(field, format_element(field, *a)) == *a,
                    "an element is read back");
        }
        counted([&] { return parse_equation(field, text); });
        counted([&] {
            return parse_point(curve_description{field, curve_form::weierstrass, {1, 1}}, text);
        });
    }
    // The search for a standard polynomial is no part of the parser.
    if (const auto declared = counted([&] { return parse_field_declaration(text); });
        declared && declared->origin == modulus_origin::stated) {
        const field_description field = parse_field(text);
        // A polynomial of many terms is longer when it is written out.
        const auto back = accepted([&] { return parse_field(to_string(field)); });
        require(back ? *back == field : to_string(field).size() > input_limits::curve_bytes,
                "a field is read back");
    }
    return count;
}

inline int try_class_polynomial(const std::string& content) {
    const auto rewritten = [](const std::string& json) {
        std::istringstream in(json);
        return to_json(read_split_class_polynomial(in));
    };
    const auto json = accepted([&] { return rewritten(content); });
    require(!json || rewritten(*json) == *json, "a class polynomial is read back");
    return json ? 1 : 0;
}

inline int try_certificates(const std::string& content) {
    const auto proofs = accepted([&] { return parse_proofs(content); });
    for (const mixed_proof& proof : proofs.value_or(std::vector<mixed_proof>{})) {
        if (bit_length(proof.number) > 256 || detail::as_certificate(proof)) continue;
        require(!verify_proof(proof).valid || is_prime(proof.number), "only a prime is proved");
    }
    const auto read = accepted([&] { return detail::parse_certificates(content); });
    if (!read) return 0;
    for (const prime_certificate& certificate : *read) {
        const std::string json = to_json(certificate);
        require(to_json(detail::parse_certificates(json).at(0)) == json,
                "a certificate is read back");
    }
    return 1;
}

}  // namespace ecmath::parser_properties
