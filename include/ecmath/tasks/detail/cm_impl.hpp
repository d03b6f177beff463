// The body of tasks::cm, for a chosen search.
#pragma once

#include <ecmath/tasks/cm.hpp>
#include <ecmath/tasks/detail/refusal.hpp>

#include <concepts>
#include <utility>

namespace ecmath {
namespace detail {

template <class Search, class... Kinds>
concept one_of = (std::same_as<Search, Kinds> || ...);

/// A search that is given its prime, its order or its parameter has nothing to draw.
template <class Search>
bool uses_seed(const Search& search) {
    if constexpr (std::same_as<Search, cycle_search>) return !search.p;
    if constexpr (one_of<Search, bn_family, bls12_family, sparse_family>) return !search.parameter;
    if constexpr (std::same_as<Search, cocks_pinch_family>) return !search.order;
    return one_of<Search, chosen_uv, random_prime>;
}

/// A cm_method as one cm_search.
struct any_cm_search {
    const cm_request::any_search& method;

    [[nodiscard]] cm_candidates candidates(const cm_criteria& wanted, std::string_view seed,
                                           const run_options& options) const {
        return std::visit([&](const auto& s) { return s.candidates(wanted, seed, options); },
                          method);
    }
};

inline cm_criteria cm_criteria_of(const cm_request& request) {
    cm_criteria wanted = request.rule == cm_rule::paper ? cm_criteria::paper() : cm_criteria{};
    wanted.common = criteria_of(request.search, wanted.common);
    wanted.min_class_number = request.min_class_number;
    return wanted;
}

/// The search delivers the first curves, and the second follows each that is accepted.
inline search_result run_cycle_task(const cycle_search& cycles, const cm_request& request,
                                    const run_options& options) {
    std::vector<curve_description> kept;
    curve_description second;
    search_settings settings = request.search;
    settings.on_curve = [&](const curve_description& first) {
        for (const curve_description& curve : {first, second}) {
            if (request.search.on_field) request.search.on_field(curve.field);
            request.search.on_curve ? request.search.on_curve(curve) : kept.push_back(curve);
        }
    };
    const auto search = [&](const std::string& seed, const search_range& range,
                            const curve_sink& sink) {
        const auto deliver = [&](const curve_description& first, const curve_description& other) {
            second = other;
            sink(first);
        };
        generate_cm_cycles(cycles, request.polynomial, cm_criteria_of(request), seed, range,
                           deliver, options);
    };
    search_result result = run_search_task(settings, uses_seed(cycles), search, options);
    result.curves = std::move(kept);
    return result;
}

}  // namespace detail

ECMATH_API search_result tasks::cm(const cm_request& request, const run_options& options) {
    using namespace detail;
    const auto fixes_degree = []<class Search>(const Search&) {
        return one_of<Search, bn_family, bls12_family, sparse_family, mnt_family,
                      cocks_pinch_family>;
    };
    if (request.search.min_embedding_degree && std::visit(fixes_degree, request.method))
        refuse_request("`min_embedding_degree` does not go with `family`, which fixes it");
    if (const auto* cycles = std::get_if<cycle_search>(&request.method))
        return run_cycle_task(*cycles, request, options);
    const cm_criteria wanted = cm_criteria_of(request);
    const auto search = [&](const std::string& seed, const search_range& range,
                            const curve_sink& sink) {
        bool first = true;
        const curve_sink deliver = [&](const curve_description& curve) {
            if (std::exchange(first, false) && request.search.on_field)
                request.search.on_field(curve.field);
            sink(curve);
        };
        generate_cm_curves(any_cm_search{request.method}, request.polynomial, wanted, seed, range,
                           deliver, options);
    };
    const bool seeded = std::visit([](const auto& s) { return uses_seed(s); }, request.method);
    return run_search_task(request.search, seeded, search, options);
}

}  // namespace ecmath
