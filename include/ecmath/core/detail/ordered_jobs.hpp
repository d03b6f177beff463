// Jobs that run in parallel, and finish in the order in which they were added.
#pragma once

#include <ecmath/core/detail/system/thread_team.hpp>

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <deque>
#include <exception>
#include <functional>
#include <mutex>
#include <utility>

namespace ecmath::detail {

/// A job returns its last step. Last steps run one at a time and in order, each as soon as it can.
/// The first exception raises the flag that jobs are given, and comes out of add() or wait().
class ordered_jobs {
public:
    using last_step = std::function<void()>;
    using job = std::function<last_step(const std::atomic<bool>& stop)>;

    explicit ordered_jobs(unsigned threads) : most_threads_(threads) {}
    ordered_jobs(const ordered_jobs&) = delete;
    ordered_jobs& operator=(const ordered_jobs&) = delete;

    ~ordered_jobs() {
        {
            const std::lock_guard lock(mutex_);
            stop_ = true;
        }
        work_added_.notify_all();
    }

    /// Blocks while the queue is full. With one thread, runs the job here and now.
    void add(job work) {
        if (most_threads_ > 1 && workers_.size() < most_threads_)
            workers_.start([this] { serve(); });
        if (workers_.size() == 0) {
            work(stop_)();
            return;
        }
        std::unique_lock lock(mutex_);
        if (slots_.size() >= 2 * low_water()) wait_for_at_most(low_water(), lock);
        if (failure_) std::rethrow_exception(failure_);
        slots_.push_back({std::move(work), {}});
        work_added_.notify_one();
    }

    void wait() {
        std::unique_lock lock(mutex_);
        wait_for_at_most(0, lock);
        if (failure_) std::rethrow_exception(failure_);
    }

private:
    struct slot {
        job work;
        last_step finish;
    };

    /// The producer sleeps until the queue is this short, so that it wakes once for many jobs.
    [[nodiscard]] std::size_t low_water() const { return 32 * std::size_t{most_threads_}; }

    void wait_for_at_most(std::size_t count, std::unique_lock<std::mutex>& lock) {
        wake_at_ = count;
        drained_.wait(lock, [&] { return stop_ || slots_.size() <= count; });
    }

    void serve() {
        std::unique_lock lock(mutex_);
        try {
            for (;;) {
                work_added_.wait(lock, [&] { return stop_ || started_ < slots_.size(); });
                if (stop_) return;
                slot& mine = slots_[started_++];  // a deque's ends move, its elements do not
                lock.unlock();
                last_step finish = std::exchange(mine.work, {})(stop_);
                lock.lock();
                mine.finish = std::move(finish);
                finish_ready_jobs(lock);
            }
        } catch (...) {
            if (!lock.owns_lock()) lock.lock();
            if (!failure_) failure_ = std::current_exception();
            stop_ = true;
            drained_.notify_one();
        }
    }

    /// The front slot stays in place, empty, while its step runs, which keeps other threads out.
    void finish_ready_jobs(std::unique_lock<std::mutex>& lock) {
        while (!stop_ && !slots_.empty() && slots_.front().finish) {
            const last_step finish = std::exchange(slots_.front().finish, {});
            lock.unlock();
            finish();
            lock.lock();
            slots_.pop_front();
            --started_;
            if (slots_.size() == wake_at_) drained_.notify_one();
        }
    }

    unsigned most_threads_;
    std::mutex mutex_;
    std::condition_variable work_added_;
    std::condition_variable drained_;
    std::deque<slot> slots_;
    std::size_t started_ = 0;  // how many slots, from the front, have been taken
    std::size_t wake_at_ = 0;
    std::atomic<bool> stop_ = false;
    std::exception_ptr failure_;
    thread_team workers_;
};

}  // namespace ecmath::detail
