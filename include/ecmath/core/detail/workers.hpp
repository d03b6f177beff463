// One job on several threads.
#pragma once

#include <ecmath/core/detail/system/thread_team.hpp>
#include <ecmath/core/run_options.hpp>

#include <algorithm>
#include <atomic>
#include <exception>
#include <functional>
#include <mutex>

namespace ecmath::detail {

/// Runs job(inner) on at most this many threads, of which the caller's is one. The inner options
/// ask for one thread, and never run two callbacks at once. After an exception, the other workers
/// are interrupted at their next report(), and the first exception is thrown again here.
inline void run_workers(std::size_t workers, const run_options& options,
                        const std::function<void(const run_options&)>& job) {
    std::mutex mutex;
    std::exception_ptr failure;
    run_options inner = options;
    inner.threads = 1;
    inner.on_progress = [&](const progress& state) {
        const std::lock_guard lock{mutex};
        if (failure) throw interrupted("another thread failed");
        report(options, state);
    };
    inner.on_warning = [&](std::string_view message) {
        const std::lock_guard lock{mutex};
        warn(options, message);
    };
    const auto work = [&] {
        try {
            job(inner);
        } catch (...) {
            const std::lock_guard lock{mutex};
            if (!failure) failure = std::current_exception();
        }
    };
    {
        thread_team others;
        while (others.size() + 1 < workers && others.start(work)) {
        }
        work();
    }
    if (failure) std::rethrow_exception(failure);
}

/// Runs job(i, inner) for each i below `count`, starting them in order.
inline void parallel_for(std::size_t count, const run_options& options,
                         const std::function<void(std::size_t, const run_options&)>& job) {
    std::atomic<std::size_t> next = 0;
    const std::size_t workers = std::min<std::size_t>(count, thread_count(options));
    run_workers(workers, options, [&](const run_options& inner) {
        try {
            for (std::size_t i = next++; i < count; i = next++) {
                check_stop(inner);
                job(i, inner);
            }
        } catch (...) {
            next = count;
            throw;
        }
    });
}

}  // namespace ecmath::detail
