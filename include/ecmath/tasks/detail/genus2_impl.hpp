// The bodies of tasks/genus2.hpp.
#pragma once

#include <ecmath/core/detail/json_line.hpp>
#include <ecmath/genus2/confirm.hpp>
#include <ecmath/genus2/count.hpp>
#include <ecmath/genus2/curve.hpp>
#include <ecmath/io/field.hpp>
#include <ecmath/tasks/detail/element_output.hpp>
#include <ecmath/tasks/detail/genus2_search.hpp>
#include <ecmath/tasks/detail/input_file.hpp>
#include <ecmath/tasks/detail/refusal.hpp>
#include <ecmath/tasks/genus2.hpp>

#include <filesystem>
#include <string>
#include <vector>

namespace ecmath {
namespace detail::genus2 {

inline field_description genus2_field(const field_source& source, const task_cache& cache,
                                      const run_options& options) {
    return in_member("field", [&] {
        return load_field(source, {.require_degree = require_binary_degree, .cache = &cache},
                          options);
    });
}

inline genus2_description typed_genus2_curve(const count_genus2_request& request,
                                             const run_options& options) {
    if (!request.field || request.f.has_value() == request.family.has_value()) {
        refuse_request("give a file, or `field` with either `f` or `family`");
    }
    if (request.family ? request.h || !request.parameters : request.parameters.has_value()) {
        refuse_request("`family` goes with `parameters`, and `h` with `f`");
    }
    const field_description field = genus2_field(*request.field, request.cache, options);
    const element_reading reading = reading_of(typed_curve{.field = *request.field}, options);
    const auto elements = [&](const char* member, const std::optional<std::string>& text) {
        std::vector<integer> all;
        in_member(member, [&] {
            const std::vector<std::string> pieces = split_list(text.value_or(""));
            if (pieces.size() == 1 && pieces[0].find_first_of("xX") != std::string::npos &&
                !folded(pieces[0]).starts_with("0x")) {
                throw invalid_input(
                    "give the coefficients with commas, constant term first, such " +
                    std::string("as 1,3,0,0,0,1 for x^5 + 3x + 1"));
            }
            for (const std::string& piece : pieces) {
                if (pieces.size() > 1 || !piece.empty())
                    all.push_back(parse_element(field, piece, reading));
            }
        });
        return all;
    };
    genus2_description curve{.f = elements("f", request.f), .h = elements("h", request.h)};
    curve.set_field(field);
    if (!request.family) return curve;
    if (!curve.modulus.empty()) refuse_request("`family` needs a prime field");
    curve.family = {*request.family, elements("parameters", request.parameters)};
    for (integer& c : curve.family->parameters) c = mod(c, curve.p);
    curve.f = to_integers(family_curve(make_prime_field(curve.p), *curve.family).f());
    return curve;
}

inline genus2_description genus2_curve_of(const count_genus2_request& request,
                                          const run_options& options) {
    const auto& given = request.curve.given;
    if (std::holds_alternative<std::monostate>(given)) return typed_genus2_curve(request, options);
    if (request.field || request.f || request.h || request.family || request.parameters) {
        refuse_request("a curve from a file takes no `field`, `f`, `h`, `family` or `parameters`");
    }
    if (const auto* curve = std::get_if<genus2_description>(&given)) return *curve;
    std::optional<std::filesystem::path> path;
    if (const auto* file = std::get_if<std::filesystem::path>(&given)) path = *file;
    if (const auto* text = std::get_if<std::string>(&given)) {
        if (!curve_unless_file(*text, options)) path = *text;
    }
    if (path) {
        curve_entry entry = only_entry_of(*path, options);
        if (entry.genus2) return *std::move(entry.genus2);
        if (!entry.curve) throw invalid_input(entry.problem);
    }
    throw invalid_input("this is an elliptic curve, not one of genus 2");
}

/// A surface is kept in Rosenhain's form, in which its family cannot be seen. So the member is
/// counted, and the result is taken only if it can be proved on the curve itself.
inline std::optional<genus2_count> count_through_family(const genus2_description& described,
                                                        const run_options& options) {
    if (!described.family || !described.modulus.empty() || described.p <= 5) return std::nullopt;
    const genus2_curve curve(make_prime_field(described.p), described.f, described.h);
    if (find_family(curve)) return std::nullopt;
    const genus2_count counted =
        count_points(family_curve(curve.field(), *described.family), options);
    for (const auto& chi : {counted.frobenius, counted.frobenius.twist()}) {
        if (confirm_orders(curve, chi.points(), chi.twist().points(), options).proved()) {
            return genus2_count{chi, counted.method};
        }
    }
    return std::nullopt;
}

}  // namespace detail::genus2

ECMATH_API count_genus2_result tasks::count_genus2(const count_genus2_request& request,
                                                   const run_options& options) {
    namespace g = detail::genus2;
    const genus2_description given = g::genus2_curve_of(request, options);
    if (given.p == 2) g::require_binary_degree(field_degree(given.field()));
    const any_field field(given.field(), options.backend);
    const genus2_counter counter(field, options);
    const any_genus2_curve curve(field, given.f, given.h);
    std::optional<genus2_count> counted;
    if (request.method == genus2_method::automatic)
        counted = g::count_through_family(given, options);
    if (!counted) counted = counter.count(curve, request.method);
    return {{.p = given.p,
             .f = g::to_integers(curve.f()),
             .points = counted->frobenius.points(),
             .twist_points = counted->frobenius.twist().points(),
             .h = g::to_integers(curve.h()),
             .modulus = given.modulus,
             .family = given.family},
            counted->method};
}

ECMATH_API cm_genus2_result tasks::generate_genus2(const generate_genus2_request& request,
                                                   const run_options& options) {
    if (!request.field) detail::refuse_request("a search in genus 2 needs its `field`");
    const field_description field =
        detail::genus2::genus2_field(*request.field, request.cache, options);
    std::optional<genus2_family> family;
    if (request.family) family = *request.family;
    const auto search = [&](const std::string& seed, const genus2_sink& sink) {
        generate_random_genus2_curves(field, family, detail::criteria_of(request.search), seed,
                                      request.search.range, sink, options);
    };
    return detail::run_genus2_search<cm_genus2_result>(request.search, true, request.on_curve,
                                                       search, options);
}

ECMATH_API std::string to_json(const count_genus2_result& result) {
    auto object = nlohmann::ordered_json::parse(to_json(result.curve));
    for (const integer& c : result.curve.frobenius().coefficients()) {
        object["frobenius"].push_back(c.str());
    }
    object["method"] = result.method;
    return detail::json_line(object);
}

ECMATH_API std::string to_text(const count_genus2_result& result) {
    const auto chi = result.curve.frobenius().coefficients();
    return detail::labelled_line("points", result.curve.points.str(), 14) +
           detail::labelled_line("twist points", result.curve.twist_points.str(), 14) +
           detail::labelled_line("frobenius", format_polynomial(chi, "x"), 14) +
           detail::labelled_line("method", result.method, 14);
}

}  // namespace ecmath
