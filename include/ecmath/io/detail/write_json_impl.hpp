// The bodies of io/write.hpp.
#pragma once

#include <ecmath/io/write.hpp>

#include <ecmath/core/detail/hex.hpp>
#include <ecmath/core/detail/json_line.hpp>
#include <ecmath/io/detail/seed_scope_names.hpp>

#include <nlohmann/json.hpp>

namespace ecmath {

namespace detail {

/// std-curves' [{power, coeff}, ...], descending. Zero has one term.
inline nlohmann::ordered_json terms_as_json(std::span<const integer> coefficients) {
    auto terms = nlohmann::ordered_json::array();
    for (std::size_t i = coefficients.size(); i-- > 0;) {
        if (coefficients[i] == 0 && (i != 0 || !terms.empty())) continue;
        terms.push_back(
            {{"power", i}, {"coeff", "0x" + hex_bytes(to_big_endian(coefficients[i], 1))}});
    }
    return terms;
}

inline nlohmann::ordered_json json_polynomial(const extension_field_description& field,
                                              const integer& a) {
    return nlohmann::ordered_json::object({{"poly", terms_as_json(split_coefficients(field, a))}});
}

inline nlohmann::ordered_json json_field(const field_description& field) {
    using json = nlohmann::ordered_json;
    const int bits = field_bits(field);
    return visit_field(
        field,
        [&](const prime_field_description& k) -> json {
            return {{"type", "Prime"}, {"p", to_hex(k.p)}, {"bits", bits}};
        },
        [&](const binary_field_description& k) -> json {
            auto terms = json::array();
            for (const int e : k.exponents) terms.push_back({{"power", e}, {"coeff", "0x01"}});
            return {{"type", "Binary"},
                    {"poly", terms},
                    {"bits", bits},
                    {"degree", bits},
                    {"basis", "poly"}};
        },
        [&](const extension_field_description& k) -> json {
            return {{"type", "Extension"},
                    {"base", to_hex(k.p)},
                    {"bits", bits},
                    {"degree", k.degree()},
                    {"poly", terms_as_json(k.modulus)}};
        });
}

}  // namespace detail

ECMATH_API std::string detail::field_to_json(const field_description& field) {
    return json_line(json_field(field));
}

ECMATH_API std::string detail::element_to_json(const field_description& field, const integer& a) {
    const auto* extension = field_if<extension_field_description>(field);
    return detail::json_line(extension != nullptr ? detail::json_polynomial(*extension, a)
                                                  : nlohmann::ordered_json(to_hex(a)));
}

ECMATH_API std::string to_json(const curve_description& curve) {
    detail::require_shape(curve);
    const auto element = [&](const integer& a) {
        if (const auto* extension = field_if<extension_field_description>(curve.field))
            return detail::json_polynomial(*extension, a);
        const auto padded = detail::to_big_endian(a, detail::element_bytes(curve.field));
        return nlohmann::ordered_json::object(
            {{"raw", (a < 0 ? "-0x" : "0x") + detail::hex_bytes(padded)}});
    };
    nlohmann::ordered_json out{
        {"name", curve.name}, {"category", curve.category}, {"desc", curve.comment}};
    if (!curve.oid.empty()) out["oid"] = curve.oid;
    out["field"] = detail::json_field(curve.field);
    out["form"] = detail::form_names.at(static_cast<std::size_t>(curve.form)).second;
    const auto names = coefficient_names(curve.form);
    for (std::size_t i = 0; i < names.size(); ++i) {
        out["params"][std::string(names[i])] = element(curve.coefficients[i]);
    }
    if (curve.generator) {
        out["generator"]["x"] = element(curve.generator->x);
        out["generator"]["y"] = element(curve.generator->y);
    }
    if (curve.order) out["order"] = to_hex(*curve.order);
    if (curve.cofactor) out["cofactor"] = to_hex(*curve.cofactor);
    if (!curve.aliases.empty()) out["aliases"] = curve.aliases;
    if (!curve.seed.empty()) out["characteristics"]["seed"] = detail::hex_bytes(curve.seed);
    if (const auto scope = detail::stated_seed_scope(curve); !scope.empty()) {
        out["characteristics"]["seed_gives"] = scope;
    }
    if (curve.index) out["characteristics"]["index"] = *curve.index;
    if (curve.cm_discriminant) out["characteristics"]["cm_disc"] = curve.cm_discriminant->str();
    if (curve.parameter) out["characteristics"]["parameter"] = curve.parameter->str();
    return detail::json_line(out);
}

}  // namespace ecmath
