// The last argument of every call that can take long.
#pragma once

#include <ecmath/core/backend.hpp>
#include <ecmath/core/detail/system/resources.hpp>
#include <ecmath/core/error.hpp>

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <thread>

namespace ecmath {

/// What run_options::on_progress is told.
struct progress {
    std::string_view stage;   ///< What is being counted, such as "candidates".
    std::uint64_t done = 0;   ///< How many are done.
    std::uint64_t total = 0;  ///< How many there are in all, or 0 if the end is not known.
};

/// The most threads that a call may be asked for.
inline constexpr unsigned max_threads = 4096;

/// How to run a computation. Nothing here changes its result. A call never runs two of its
/// callbacks at once, but may run them on any of its threads.
///
/// A counter or a generator keeps the options that it was made with. Options given to one of its
/// calls replace them for that call, but for the back end and the memory limit. So `c.count(curve,
/// {.threads = 1})` runs on one thread with no callbacks, on the back end that `c` was made with.
struct run_options {
    /// The instruction set whose kernels run.
    ecmath::backend backend = ecmath::backend::automatic;
    /// The most threads to use, or 0 for all the cores that the process may use.
    unsigned threads = 0;
    /// If it is set, it is told from time to time how far the call has come.
    std::function<void(const progress&)> on_progress{};
    /// If it is set, it gets each warning as a sentence.
    std::function<void(std::string_view)> on_warning{};
    /// A flag that any thread may raise. The call then throws `interrupted`.
    const std::atomic<bool>* stop = nullptr;
    /// The most bytes to use. A job that may need more than this, or than the process has left,
    /// runs on fewer threads if that is enough. Otherwise it is refused at once, with
    /// memory_exceeded.
    std::uint64_t memory_limit = std::uint64_t{8} << 30;
};

namespace detail {

inline unsigned thread_count(const run_options& options) {
    if (options.threads > max_threads) {
        throw limit_exceeded("a call is limited to " + std::to_string(max_threads) + " threads");
    }
    const u64 wanted = options.threads != 0 ? options.threads : usable_cores();
    if (wanted == 1) return 1;
    // A thread reserves 8 MiB for its stack and 64 MiB for glibc's heap, and then has work to do.
    return static_cast<unsigned>(std::clamp<u64>(address_space_left() >> 27, 1, wanted));
}

inline run_options with_backend(run_options options, backend choice) {
    options.backend = choice;
    return options;
}

inline void check_stop(const run_options& options) {
    if (options.stop != nullptr && options.stop->load()) throw interrupted("interrupted");
}

/// Reports progress, and is also a point at which a call can be stopped.
inline void report(const run_options& options, const progress& state) {
    check_stop(options);
    if (options.on_progress) options.on_progress(state);
}

inline void warn(const run_options& options, std::string_view message) {
    if (options.on_warning) options.on_warning(message);
}

}  // namespace detail
}  // namespace ecmath
