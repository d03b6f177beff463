// The engine of every search, which tries numbered candidates on all cores and delivers the results
// in the order of their numbers. Each header of generate/ makes its searches as values, and
// generate_curves runs any of them.
#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <ecmath/core/detail/system/entropy.hpp>
#include <ecmath/core/detail/text.hpp>
#include <ecmath/core/run_options.hpp>
#include <ecmath/curve/description.hpp>
#include <ecmath/field/concepts.hpp>
#include <ecmath/generate/criteria.hpp>
#include <ecmath/generate/detail/candidates.hpp>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

namespace ecmath {

/// A fresh seed for a search: 128 bits from the system's generator, in hex.
inline std::string random_seed() {
    std::array<std::uint8_t, 16> bytes{};
    detail::fill_from_system(bytes);
    return detail::hex_bytes(bytes);
}

/// Which candidates a search tries: those from `start` up to but not including `end` whose index is
/// `shard` mod `shards`. It returns when it has found `count` results or has reached `end`.
struct search_range {
    /// The value of `count` or `end` that sets no bound.
    static constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();

    std::uint64_t count = 1;
    std::uint64_t start = 0;
    std::uint64_t end = unlimited;
    std::uint64_t shard = 0;
    std::uint64_t shards = 1;
};

/// Receives each curve as it is found, in order of index, on the thread that called the search.
using curve_sink = std::function<void(const curve_description&)>;

/// What a search throws when it is stopped. Every result before `resume_index` has been delivered,
/// and no other.
struct search_interrupted : interrupted {
    /// The search can start again at this candidate.
    explicit search_interrupted(std::uint64_t index)
        : interrupted("the search was interrupted at candidate " + std::to_string(index)),
          resume_index(index) {}

    std::uint64_t resume_index;
};

/// A criterion of the caller's own.
using curve_predicate = std::function<bool(const curve_description&)>;

namespace detail {

/// Hands one result to its sink. The scheduler sees results only in this form; empty means none.
using delivery = std::function<void()>;
using candidate_trial = std::function<delivery(u64, const run_options&)>;

ECMATH_API void run_trials(const candidate_trial& test, const search_range& range,
                           const run_options& options, u64 batch);

inline void validate(const search_range& range) {
    if (range.shard >= range.shards) {
        throw invalid_input("there is no shard " + std::to_string(range.shard) + " of " +
                            std::to_string(range.shards) + ": shards are numbered from 0");
    }
    if (range.start > range.end) throw invalid_input("the search starts after its end");
}

}  // namespace detail

/// Searches for results of any type.
///
/// `test(index, options)` returns a std::optional: the result of that candidate, if it is a good
/// one. It runs on many threads at once, must depend on the index alone, and should pass the
/// options (one thread, the search's own stop flag) to its long calls. Its warnings reach
/// `options.on_warning` in order of index, like the results.
///
/// `sink(result)` or `sink(index, result)` gets the results in order of index, on the calling
/// thread. A curve_description has its `index` set.
///
/// A thread takes `batch` candidates at a time: raise it if one takes under ten microseconds.
/// An exception of `test` ends the search after the results before it, and comes out here. Once
/// `options.stop` is raised, throws search_interrupted, which says where to start again.
template <std::invocable<std::uint64_t, const run_options&> Test, class Sink>
void run_search(const Test& test, const search_range& range, Sink&& sink,
                const run_options& options = {}, std::uint64_t batch = 1) {
    using result =
        typename std::invoke_result_t<const Test&, std::uint64_t, const run_options&>::value_type;
    const auto trial = [&](std::uint64_t index, const run_options& inner) -> detail::delivery {
        std::optional<result> found = test(index, inner);
        if (!found) return {};
        if constexpr (std::same_as<result, curve_description>) found->index = index;
        return [&sink, index, kept = std::make_shared<result>(*std::move(found))] {
            if constexpr (std::invocable<Sink&, std::uint64_t, result>) {
                sink(index, std::move(*kept));
            } else {
                static_cast<void>(index);
                sink(std::move(*kept));
            }
        };
    };
    detail::run_trials(trial, range, options, batch);
}

/// Adds a criterion to any search for curves. `search(range, sink)` runs that search; only the
/// curves that `accept` takes reach `sink`, and only they count towards `range.count`. `accept`
/// runs on the calling thread, on curves that have met the search's own criteria.
template <std::invocable<const search_range&, const curve_sink&> Search>
void search_where(const Search& search, const curve_predicate& accept, search_range range,
                  const curve_sink& sink) {
    if (!accept || range.count == 0) return search(range, sink);
    struct enough {};
    std::uint64_t wanted = std::exchange(range.count, search_range::unlimited);
    try {
        search(range, [&](const curve_description& curve) {
            if (!accept(curve)) return;
            sink(curve);
            if (--wanted == 0) throw enough{};
        });
    } catch (const enough&) {
        return;
    }
}

class modular_polynomial_cache;

/// The numbered candidates that one seed gives.
struct curve_candidates {
    /// A candidate's curve, if it is a good one. It runs on many threads at once, as the test of
    /// run_search does, and throws no_such_curve past the last candidate.
    std::function<std::optional<curve_description>(std::uint64_t index, const run_options&)> at;
    /// How many candidates take about ten microseconds or more.
    std::uint64_t batch = 1;
    /// How many candidates there is memory for at once.
    unsigned threads = max_threads;

    /// For candidates that are drawn at random, how many different ones there are. If there are at
    /// most 2^24, repeats are passed over, and no_such_curve follows the last new one.
    integer distinct = 0;
    /// Which of the `distinct` candidates an index stands for.
    std::function<std::uint64_t(std::uint64_t index)> identity{};

    /// Work on a good candidate that should have all the threads to itself.
    std::function<void(curve_description&, const run_options&)> finish{};
    /// Unless this is set, each check of screen_curve that a curve fails gives a warning.
    bool weak_on_purpose = false;
};

/// A search, as a function that gives the candidates of a seed. It refuses at once a request that
/// no curve can meet, with no_such_curve, and one that is too large, with limit_exceeded.
using curve_search = std::function<curve_candidates(std::string_view seed, const run_options&)>;

/// Hands the sink each curve in the range, in order of index. Each has a generator, and its order
/// is proved. The curves depend on the search and the seed alone; some searches use no seed.
ECMATH_API void generate_curves(const curve_search& search, std::string_view seed,
                                const search_range& range, const curve_sink& sink,
                                const run_options& options = {});

/// The first curve of a search. Throws no_such_curve if there is none.
ECMATH_API curve_description generate_curve(const curve_search& search, std::string_view seed = {},
                                            const run_options& options = {});

/// Short for generate_curves on random_curves(field, wanted), which the header of each field
/// declares.
template <finite_field Field>
void generate_curves(const Field& field, const criteria& wanted, std::string_view seed,
                     const search_range& range, const curve_sink& sink,
                     const run_options& options = {}) {
    generate_curves(random_curves(field, wanted), seed, range, sink, options);
}
template <finite_field Field>
void generate_curves(const Field& field, const criteria& wanted, std::string_view seed,
                     const search_range& range, const curve_sink& sink,
                     const modular_polynomial_cache& cache, const run_options& options = {}) {
    generate_curves(random_curves(field, wanted, cache), seed, range, sink, options);
}
/// Short for generate_curve on random_curves(field, wanted).
template <finite_field Field>
curve_description generate_curve(const Field& field, const criteria& wanted, std::string_view seed,
                                 const run_options& options = {}) {
    return generate_curve(random_curves(field, wanted), seed, options);
}
template <finite_field Field>
curve_description generate_curve(const Field& field, const criteria& wanted, std::string_view seed,
                                 const modular_polynomial_cache& cache,
                                 const run_options& options = {}) {
    return generate_curve(random_curves(field, wanted, cache), seed, options);
}

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/generate/detail/curve_search_impl.hpp>
#include <ecmath/generate/detail/search_impl.hpp>
#endif
