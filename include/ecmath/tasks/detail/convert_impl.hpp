// The bodies of tasks/convert.hpp.
#pragma once

#include <ecmath/analysis/forms.hpp>
#include <ecmath/audit/audit.hpp>
#include <ecmath/core/detail/json_line.hpp>
#include <ecmath/curve/binary_basis.hpp>
#include <ecmath/curve/described_curve.hpp>
#include <ecmath/curve/named.hpp>
#include <ecmath/io/field.hpp>
#include <ecmath/io/write.hpp>
#include <ecmath/tasks/convert.hpp>
#include <ecmath/tasks/detail/audit_limit.hpp>
#include <ecmath/tasks/detail/element_output.hpp>
#include <ecmath/tasks/detail/refusal.hpp>

namespace ecmath {
namespace detail {

inline bool is_x962_format(curve_format format) {
    return format == curve_format::pem || format == curve_format::der;
}

inline void require_valid_form(const convert_request& request) {
    if (!request.to) return;
    const bool montgomery = *request.to == conversion::montgomery;
    if (!montgomery && *request.to != conversion::twisted_edwards) return;
    if (request.weierstrass) refuse_request("`weierstrass` and `to` ask for different forms");
    if (!format_has_form(request.format,
                         montgomery ? curve_form::montgomery : curve_form::twisted_edwards)) {
        refuse_request("the `format` cannot express the form that `to` asks for: use json or text");
    }
}

/// JSON and text are records for an audit to judge. Source code is used as it is, so its order is
/// tested too. PEM and DER refuse what this warns of.
inline void warn_of_false_generator(curve_description curve, curve_format format,
                                    const run_options& options) {
    if (is_x962_format(format)) return;
    if (format == curve_format::json || format == curve_format::text) curve.order.reset();
    if (const auto fault = find_generator_fault(curve)) warn(options, *fault);
}

inline binary_field_description conversion_target(const convert_request& request,
                                                  const run_options& options) {
    const field_description target = in_member("to_field", [&] {
        return load_field(request.to_field.value(), {.cache = &request.cache}, options);
    });
    if (const auto* binary = field_if<binary_field_description>(target)) return *binary;
    refuse_request("`to_field` moves a binary curve to another polynomial, not to a prime");
}

inline std::optional<int> conversion_degree(const convert_request& request) {
    return in_member("to_field", [&] { return standard_degree(request.to_field.value()); });
}

/// Refuses a 2^n of another size than the curve's field before it looks for the polynomial.
inline binary_field_description conversion_target(const convert_request& request,
                                                  const curve_description& curve,
                                                  const run_options& options) {
    const auto* own = field_if<binary_field_description>(curve.field);
    if (own == nullptr) throw invalid_input("the curve is not over a binary field");
    const int degree = field_degree(curve.field);
    if (const int other = conversion_degree(request).value_or(degree); other != degree) {
        throw invalid_input("a change of basis needs polynomials of one degree, not " +
                            std::to_string(degree) + " and " + std::to_string(other));
    }
    return conversion_target(request, options);
}

}  // namespace detail

ECMATH_API void require_valid(const convert_request& request) {
    detail::require_valid_form(request);
    if (request.to_field && !detail::conversion_degree(request)) {
        static_cast<void>(make_binary_field(detail::conversion_target(request, {})));
    }
}

ECMATH_API void require_writable(const field_description& field, choice<curve_format> format,
                                 const run_options& options) {
    if (!detail::is_x962_format(format)) return;
    detail::require_x962_field(field);
    if (detail::field_bits(field) > detail::openssl_field_bits) {
        detail::warn(options, "OpenSSL does not load a field of more than " +
                                  std::to_string(detail::openssl_field_bits) + " bits");
    }
}

ECMATH_API converted_curve tasks::convert(const convert_request& request,
                                          const run_options& options) {
    const curve_format format = request.format;
    detail::require_valid_form(request);
    const auto completes = [&](bool has_subgroup) {
        return request.complete || (detail::is_x962_format(format) && !has_subgroup);
    };
    curve_reading reading{.cache = &request.cache};
    if (completes(request.curve.parameters.generator && request.curve.parameters.order)) {
        reading.require_degree = detail::require_auditable_degree;
    }
    curve_description curve = load_curve(request.curve, reading, options);
    detail::require_elements(curve);
    // It refuses a bad field or a singular curve.
    static_cast<void>(described_curve(curve, options.backend));
    detail::warn_of_false_generator(curve, format, options);

    if (request.to_field) {
        const binary_field_description target = detail::conversion_target(request, curve, options);
        require_writable(target, request.format, options);
        curve = change_basis(curve, target, options);
    } else {
        require_writable(curve.field, request.format, options);
    }
    converted_curve result;
    if (request.to && *request.to == conversion::twist) {
        curve = twist_curve(curve, options);
    } else if (request.to) {
        form_change change =
            change_form(curve, static_cast<target_form>(conversion{*request.to}), options);
        curve = std::move(change.curve);
        result.forward = std::move(change.forward);
        result.inverse = std::move(change.inverse);
    }
    if (request.weierstrass) curve = to_weierstrass(curve);
    for (const std::string& warning : format_warnings(curve, format))
        detail::warn(options, warning);
    if (!detail::format_has_form(format, curve.form)) curve = to_weierstrass(curve);
    if (completes(curve.generator && curve.order)) {
        curve = complete_curve(curve, request.factoring, request.cache.counter(), options);
    }
    result.curve = std::move(curve);
    result.content = format == curve_format::json   ? to_json(result)
                     : format == curve_format::text ? to_text(result)
                                                    : format_curve(result.curve, format);
    return result;
}

ECMATH_API known_curve_list tasks::known_curves() { return {curve_names()}; }

ECMATH_API std::string to_json(const converted_curve& result) {
    if (!result.forward || !result.inverse) return to_json(result.curve);
    nlohmann::ordered_json out = detail::curve_as_json(result.curve);
    out["maps"] = {{"forward", detail::map_as_json(result.curve.field, *result.forward)},
                   {"inverse", detail::map_as_json(result.curve.field, *result.inverse)}};
    return detail::json_line(out);
}

ECMATH_API std::string to_text(const converted_curve& result) {
    std::string text = to_text(result.curve);
    const auto add = [&](const std::string& label, const std::optional<rational_map>& map) {
        if (!map) return;
        for (const auto& [name, f] : {std::pair{"x -> ", map->x}, {"y -> ", map->y}}) {
            text += detail::labelled_line(
                label, name + detail::function_as_text(result.curve.field, f), 10);
        }
    };
    add("forward", result.forward);
    add("inverse", result.inverse);
    return text;
}

ECMATH_API std::string to_json(const known_curve_list& list) {
    std::string lines;
    for (const auto& names : list.names) lines += detail::json_line({{"names", names}});
    return lines;
}

ECMATH_API std::string to_text(const known_curve_list& list) {
    std::string lines;
    for (const auto& names : list.names) lines += detail::joined(names, " ") + '\n';
    return lines;
}

}  // namespace ecmath
