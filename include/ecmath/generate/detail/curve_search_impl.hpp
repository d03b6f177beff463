// The bodies of generate/search.hpp.
#pragma once

#include <ecmath/audit/weakness.hpp>
#include <ecmath/generate/detail/repeat_filter.hpp>
#include <ecmath/generate/search.hpp>

#include <algorithm>
#include <optional>
#include <utility>

namespace ecmath {

ECMATH_API void generate_curves(const curve_search& search, std::string_view seed,
                                const search_range& range, const curve_sink& sink,
                                const run_options& options) {
    detail::validate(range);
    curve_candidates candidates;
    try {
        candidates = search(seed, options);
    } catch (const interrupted&) {
        throw search_interrupted(range.start);
    }
    std::optional<detail::repeat_filter> repeats;
    if (candidates.identity && candidates.distinct <= detail::repeat_filter::largest_size) {
        repeats.emplace(candidates.distinct.convert_to<std::uint64_t>(), candidates.identity);
    }
    const auto test = [&](std::uint64_t index, const run_options& inner) {
        return !repeats || repeats->is_new(index, inner) ? candidates.at(index, inner)
                                                         : std::nullopt;
    };
    detail::weakness_warner warn_of{options};
    const auto deliver = [&](std::uint64_t index, curve_description curve) {
        try {
            if (candidates.finish) candidates.finish(curve, options);
        } catch (const interrupted&) {
            throw search_interrupted(index);
        }
        curve.index = index;
        if (!candidates.weak_on_purpose) warn_of(curve);
        sink(curve);
    };
    run_options fitting = options;
    fitting.threads = std::clamp(candidates.threads, 1U, detail::thread_count(options));
    run_search(test, range, deliver, fitting, candidates.batch);
}

ECMATH_API curve_description generate_curve(const curve_search& search, std::string_view seed,
                                            const run_options& options) {
    std::optional<curve_description> first;
    generate_curves(
        search, seed, {}, [&](const curve_description& curve) { first = curve; }, options);
    if (!first) throw no_such_curve("no candidate meets the criteria");
    return *std::move(first);
}

}  // namespace ecmath
