// The bodies of tasks/genus2.hpp.
#pragma once

#include <ecmath/tasks/curve_source.hpp>
#include <ecmath/tasks/detail/genus2_search.hpp>
#include <ecmath/tasks/detail/refusal.hpp>
#include <ecmath/tasks/genus2.hpp>

#include <string>

namespace ecmath {

ECMATH_API cm_genus2_result tasks::cm_genus2(const cm_genus2_request& request,
                                             const run_options& options) {
    if (request.bits.has_value() == request.field.has_value()) {
        detail::refuse_request("genus 2 needs either `bits` N or `field` P");
    }
    genus2_search search{.bits = request.bits.value_or(0)};
    if (request.field) {
        search.p = detail::in_member("field", [&] {
            return detail::load_prime(*request.field, "genus 2 needs a prime field");
        });
    }
    if (request.cm_field) {
        const auto* text = std::get_if<std::string>(&*request.cm_field);
        search.cm_field =
            text == nullptr
                ? std::get<quartic_cm_field>(*request.cm_field)
                : detail::in_member("cm_field", [&] { return detail::parse_cm_field(*text); });
    }

    const auto run = [&](const std::string& seed, const genus2_sink& sink) {
        generate_genus2_curves(search, detail::criteria_of(request.search), seed,
                               request.search.range, sink, options);
    };
    return detail::run_genus2_search<cm_genus2_result>(request.search, !search.p, request.on_curve,
                                                       run, options);
}

ECMATH_API std::string to_json(const cm_genus2_result& result) {
    std::string lines;
    for (const genus2_description& curve : result.curves) lines += to_json(curve);
    return lines;
}

ECMATH_API std::string to_text(const cm_genus2_result& result) {
    std::string lines;
    for (const genus2_description& curve : result.curves) lines += to_text(curve);
    return lines;
}

}  // namespace ecmath
