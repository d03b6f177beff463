// The bodies of tasks/curve_source.hpp.
#pragma once

#include <ecmath/curve/curve_model.hpp>
#include <ecmath/curve/notation.hpp>
#include <ecmath/curve/twists.hpp>
#include <ecmath/io/field.hpp>
#include <ecmath/io/number.hpp>
#include <ecmath/io/point.hpp>
#include <ecmath/io/read.hpp>
#include <ecmath/tasks/curve_source.hpp>
#include <ecmath/tasks/detail/input_file.hpp>
#include <ecmath/tasks/detail/refusal.hpp>

#include <algorithm>

namespace ecmath {
namespace detail {

inline field_declaration declaration_of(const field_source& source) {
    if (const auto* text = std::get_if<std::string>(&source.given))
        return parse_field_declaration(*text, source.modulus);
    if (source.modulus) throw invalid_input("the field has its modulus already");
    const auto& field = std::get<field_description>(source.given);
    return {characteristic(field), field_degree(field), modulus_origin::stated, field};
}

inline bool is_standard_binary(const field_declaration& declared) {
    return declared.p == 2 && declared.origin == modulus_origin::standard;
}

inline field_description settled_field(const field_source& source, field_declaration& declared,
                                       const curve_reading& reading, const run_options& options) {
    const bool chosen = declared.origin != modulus_origin::stated;
    if (chosen && declared.p == 2 && reading.require_degree)
        reading.require_degree(declared.degree);
    field_description field = is_standard_binary(declared) && reading.cache != nullptr
                                  ? reading.cache->standard_field(declared.degree, options)
                                  : settle_modulus(declared, options);
    if (const auto* text = std::get_if<std::string>(&source.given);
        text != nullptr && declared.degree == 1 && !reading.as_written) {
        require_prime_size(declared.p, *text);
    }
    if (chosen && declared.degree > 1 && source.on_chosen_modulus) source.on_chosen_modulus(field);
    return field;
}

/// The same curve, with its field apart from its equation, and a list as its `coefficients`.
inline typed_curve in_parts(typed_curve typed) {
    typed.field = typed.field.with_modulus(typed.modulus);
    if (!typed.equation && typed.coefficients && find_curve_text(*typed.coefficients))
        std::swap(typed.equation, typed.coefficients);
    if (!typed.equation) return typed;
    if (typed.a || typed.b || typed.coefficients || typed.form != curve_form::weierstrass)
        refuse_request("an equation takes no `a`, `b`, `coefficients` or `form`");
    const curve_text parts = find_curve_text(*typed.equation).value_or(curve_text{*typed.equation});
    const auto* own = std::get_if<std::string>(&typed.field.given);
    if ((own != nullptr && own->empty()) == parts.field.empty()) {
        refuse_request(parts.field.empty() ? "the equation needs its `field`"
                                           : "the curve names its field, so leave out `field`");
    }
    if (!parts.field.empty()) typed.field.given = parts.field;
    typed.equation.reset();
    (parts.curve.starts_with('[') ? typed.coefficients : typed.equation) = parts.curve;
    // To Sage and PARI, two coefficients mean y^2 = x^3 + ax + b in characteristic 2 as well.
    if (const auto two = split_list(typed.coefficients.value_or(""));
        two.size() == 2 && declaration_of(typed.field).p == 2) {
        typed.coefficients = "0,0,0," + joined(two, ",");
    }
    return typed;
}

inline curve_description parse_typed_curve(const typed_curve& given, const curve_reading& reading,
                                           const run_options& options) {
    const typed_curve typed = in_parts(given);
    field_declaration declared;
    curve_description curve{in_member("field",
                                      [&] {
                                          declared = declaration_of(typed.field);
                                          return settled_field(typed.field, declared, reading,
                                                               options);
                                      }),
                            typed.form};
    const element_reading elements{declared.origin, declared.variable, options.on_warning};
    if (typed.j) {
        if (typed.a || typed.b || typed.coefficients || typed.equation ||
            typed.form != curve_form::weierstrass) {
            refuse_request("`j` takes no `a`, `b`, `coefficients`, `equation` or `form`");
        }
        const any_field field(curve.field, options.backend);
        element_reading as_j = elements;
        if (*typed.j == "1728") {  // that j goes by this name in every field
            if (characteristic(field) == 2) {
                refuse_request(
                    "`j` is ambiguous: in characteristic 2, write 0 for the j-invariant "
                    "1728, or 0x6c0 for the element that has its bits");
            }
            as_j.on_warning = {};
        }
        const any_element j = in_member(
            "j", [&] { return to_element(field, parse_element(curve.field, *typed.j, as_j)); });
        curve = describe(curve_from_j(field, j), curve.field);
    } else if (typed.equation) {
        curve = parse_equation(curve.field, *typed.equation, elements);
    } else if (typed.coefficients) {
        if (typed.a || typed.b) refuse_request("give either `a` and `b`, or `coefficients`");
        if (curve.form == curve_form::weierstrass && split_list(*typed.coefficients).size() != 2) {
            curve.form = curve_form::general_weierstrass;
        }
        curve.coefficients = in_member("coefficients", [&] {
            return parse_elements(curve.field, *typed.coefficients, coefficient_names(curve.form),
                                  elements);
        });
    } else if (curve.form != curve_form::weierstrass && curve.form != curve_form::montgomery) {
        refuse_request("give " + std::string(equation(curve)) + " by `coefficients` " +
                       joined(coefficient_names(curve.form), ","));
    } else {
        const auto add = [&](const std::string& member, const std::optional<std::string>& text) {
            if (!text) {
                refuse_request('`' + member + "` is missing: the curve is ",
                               std::string(equation(curve)));
            }
            curve.coefficients.push_back(
                in_member(member, [&] { return parse_element(curve.field, *text, elements); }));
        };
        add("a", typed.a);
        add("b", typed.b);
    }
    require_shape(curve);
    return curve;
}

ECMATH_API element_reading reading_of(const curve_source& source, const run_options& options) {
    const auto* typed = std::get_if<typed_curve>(&source.given);
    if (typed == nullptr) return {.on_warning = options.on_warning};
    field_declaration declared = declaration_of(in_parts(*typed).field);
    if (declared.origin == modulus_origin::conway) settle_modulus(declared, options);
    return {declared.origin, declared.variable, options.on_warning};
}

inline curve_description only_curve_of(const std::filesystem::path& path,
                                       const run_options& options) {
    curve_entry entry = only_entry_of(path, options);
    if (!entry.curve) throw invalid_input(entry.problem);
    return *std::move(entry.curve);
}

/// A name stands for all the domain parameters, so it does not outlive a change to one of them.
inline void apply_parameters(const curve_source& source, curve_description& curve,
                             const run_options& options) {
    const typed_parameters& typed = source.parameters;
    bool changed = false;
    const auto replace = [&]<class Value>(Value& held, const char* member,
                                          const std::optional<std::string>& text,
                                          const auto& parse) {
        if (!text) return;
        Value value = in_member(member, [&] { return parse(*text); });
        changed = changed || (held != Value{} && held != value);
        held = std::move(value);
    };
    replace(curve.generator, "generator", typed.generator, [&](std::string_view text) {
        return parse_point(curve, text, reading_of(source, options));
    });
    const auto number = [](std::string_view text) { return parse_integer(text); };
    replace(curve.order, "order", typed.order, number);
    replace(curve.cofactor, "cofactor", typed.cofactor, number);
    replace(curve.seed, "seed", typed.seed, parse_x962_seed);
    if (!changed) return;
    curve.name.clear();
    curve.category.clear();
    curve.comment.clear();
    curve.oid.clear();
    curve.aliases.clear();
}

inline void reduce_coefficients(curve_description& curve, const run_options& options) {
    require_shape(curve);
    if (const auto* prime = field_if<prime_field_description>(curve.field)) {
        for (std::size_t i = 0; i < curve.coefficients.size(); ++i) {
            integer& c = curve.coefficients[i];
            if (c >= prime->p) {
                warn(options, std::string(coefficient_names(curve.form).at(i)) +
                                  " is not below p, and is taken modulo p");
            }
            c = mod(c, prime->p);
        }
    }
    require_coefficients(curve);
}

}  // namespace detail

ECMATH_API field_description load_field(const field_source& source, const curve_reading& reading,
                                        const run_options& options) {
    field_declaration declared = detail::declaration_of(source);
    field_description field = detail::settled_field(source, declared, reading, options);
    if (declared.origin == modulus_origin::unknown) {
        detail::warn(options,
                     "the modulus that Sage, Magma or PARI chooses for this size cannot be "
                     "computed here, so the field is " +
                         to_string(field));
    }
    return field;
}

ECMATH_API std::optional<int> standard_degree(const field_source& source) {
    const field_declaration declared = detail::declaration_of(source);
    return detail::is_standard_binary(declared) ? std::optional(declared.degree) : std::nullopt;
}

ECMATH_API integer detail::load_prime(const field_source& source, const std::string& refusal,
                                      const curve_reading& reading) {
    field_declaration declared = detail::declaration_of(source);
    if (declared.p == 2 || declared.degree != 1) throw invalid_input(refusal);
    return field_size(detail::settled_field(source, declared, reading, {}));
}

ECMATH_API std::vector<integer> parse_integer_list(std::string_view text) {
    std::vector<integer> numbers;
    for (const std::string_view piece : detail::split(detail::unbracketed(text), ",;\n")) {
        if (!piece.empty()) numbers.push_back(parse_integer(piece));
    }
    return numbers;
}

ECMATH_API curve_description load_curve(const curve_source& source, const curve_reading& reading,
                                        const run_options& options) {
    curve_description curve = std::visit(
        detail::overloaded{
            [](std::monostate) -> curve_description {
                detail::refuse_request(
                    "give a curve: a name such as P-256, a file, or `field`, `a` and `b`");
            },
            [](const curve_description& given) { return given; },
            [](const genus2_description&) -> curve_description {
                throw invalid_input(std::string(detail::genus2_refusal));
            },
            [&](const typed_curve& typed) {
                return detail::parse_typed_curve(typed, reading, options);
            },
            [&](const std::string& given) {
                auto named = detail::curve_unless_file(given, options);
                return named ? *std::move(named) : detail::only_curve_of(given, options);
            },
            [&](const std::filesystem::path& path) {
                return detail::only_curve_of(path, options);
            }},
        source.given);
    if (!reading.as_written) detail::reduce_coefficients(curve, options);
    detail::apply_parameters(source, curve, options);
    return curve;
}

}  // namespace ecmath
