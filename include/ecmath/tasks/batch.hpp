// One task on every curve of a file: on all threads, and in the file's order.
#pragma once

#include <ecmath/core/config.hpp>
#include <ecmath/core/run_options.hpp>
#include <ecmath/tasks/curve_source.hpp>

#include <cstddef>
#include <exception>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace ecmath {

/// Which curve of a source a task ran on, and what it had to say.
struct curve_status {
    /// Its place in the file, from 0. It is set for a curve of a file.
    std::optional<std::size_t> index{};
    std::string name{};  ///< Its name, as the file has it.
    /// Where it stands, such as "a.json, line 12, curve 3 'B-233'", or empty.
    std::string place{};
    bool one_of_many = false;  ///< Whether the file has other entries.
    /// The task's warnings. Those of a lone curve go to on_warning instead.
    std::vector<std::string> warnings{};
    std::exception_ptr failure{};  ///< Why there is no result.
    std::string source{};          ///< The file, as it was named; or empty.
    /// In tasks::check_all: the failure is only that this is no elliptic curve, such as an RSA key.
    bool skipped = false;

    /// The failure's what(), or empty if there is none.
    [[nodiscard]] ECMATH_API std::string problem() const;
};

/// The status of one curve, with its result.
template <class Result>
struct curve_outcome : curve_status {
    std::optional<Result> result{};  ///< The task's result, unless there is a failure.
};

/// For a curve of a file, adds `index` and `name` to each line's object that lacks them.
ECMATH_API std::string labelled_json(std::string_view lines, const curve_status& status);

/// The result's line, or {"error": ...}, with the curve's `index` and `name` if it is from a file.
template <class Result>
std::string to_json(const curve_outcome<Result>& outcome) {
    return labelled_json(outcome.result ? to_json(*outcome.result) : "{}\n", outcome);
}

namespace detail {

/// Does the work on one curve, or throws, and returns the step that delivers the result.
using curve_step = std::function<void(curve_status)>;
using curve_work = std::function<curve_step(curve_source, const run_options&)>;

ECMATH_API void run_on_curves(const curve_source& source, const curve_work& work,
                              const curve_step& on_failure, const run_options& options);

/// The same for any number of sources, which may be directories. A source that cannot be read is a
/// failure too, and what holds no curve is marked as skipped.
ECMATH_API void survey_curves(const std::vector<curve_source>& sources, const curve_work& work,
                              const curve_step& on_failure, const run_options& options);

}  // namespace detail

namespace tasks {

/// Calls task(request, options) with each curve of request.curve in its turn, as in
/// for_each_curve(tasks::count, {.curve = "curves.json"}, sink). Several curves get a thread each,
/// and a lone one gets them all. The sink is called once for each, in order, never twice at once,
/// and as soon as can be. A curve that cannot be read, or whose task throws, has a failure, and the
/// others go on. Memory does not grow with the file. Throws what is wrong with the whole request,
/// io_error if the file cannot be read, `interrupted`, and whatever the sink throws.
template <class Request, class Result>
void for_each_curve(Result (*task)(const Request&, const run_options&),
                    const std::type_identity_t<Request>& request,
                    const std::type_identity_t<std::function<void(curve_outcome<Result>)>>& sink,
                    const run_options& options = {}) {
    if constexpr (requires { require_valid(request); }) require_valid(request);
    const auto work = [&](curve_source curve, const run_options& run) -> detail::curve_step {
        Request one = request;
        one.curve = std::move(curve);
        return [&sink, result = task(one, run)](curve_status status) mutable {
            sink({std::move(status), std::move(result)});
        };
    };
    detail::run_on_curves(
        request.curve, work, [&](curve_status status) { sink({std::move(status)}); }, options);
}

/// The same as for_each_curve, with all the outcomes returned at the end.
template <class Request, class Result>
std::vector<curve_outcome<Result>> for_all_curves(Result (*task)(const Request&,
                                                                 const run_options&),
                                                  const std::type_identity_t<Request>& request,
                                                  const run_options& options = {}) {
    std::vector<curve_outcome<Result>> outcomes;
    for_each_curve(
        task, request, [&](curve_outcome<Result> next) { outcomes.push_back(std::move(next)); },
        options);
    return outcomes;
}

}  // namespace tasks
}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/tasks/detail/batch_impl.hpp>
#endif
