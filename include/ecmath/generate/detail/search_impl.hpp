// The scheduler behind generate/search.hpp.
#pragma once

#include <ecmath/core/detail/system/thread_team.hpp>
#include <ecmath/generate/search.hpp>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <map>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

namespace ecmath::detail {

inline run_options for_one_candidate(run_options options, const std::atomic<bool>* stop) {
    options.threads = 1;
    options.on_progress = nullptr;
    options.stop = stop;
    return options;
}

/// A range's candidates, numbered from 0 by position.
class candidate_positions {
public:
    explicit candidate_positions(const search_range& range) : step_(range.shards), end_(range.end) {
        validate(range);
        const u128 first = range.start + (u128{range.shard} + step_ - range.start % step_) % step_;
        first_ = static_cast<u64>(first);
        size_ = first < end_ ? (end_ - 1 - first_) / step_ + 1 : 0;
    }

    [[nodiscard]] u64 size() const { return size_; }
    [[nodiscard]] u64 index(u64 position) const {
        return position < size_ ? first_ + position * step_ : end_;
    }
    [[nodiscard]] progress progress_at(u64 position) const {
        return {"candidates", position, end_ == search_range::unlimited ? 0 : size_};
    }

private:
    u64 step_;
    u64 end_;
    u64 first_ = 0;
    u64 size_ = 0;
};

/// Workers take runs of positions and leave what they find; the calling thread delivers whatever
/// lies below the frontier, the lowest position that is still undecided.
class parallel_search {
public:
    parallel_search(const candidate_trial& test, const search_range& range, u64 batch,
                    const run_options& options)
        : test_(test),
          positions_(range),
          batch_(batch),
          options_(options),
          wanted_(range.count),
          working_on_(thread_count(options), idle) {}

    ~parallel_search() {
        {
            const std::lock_guard lock(mutex_);
            cancelled_ = true;
        }
        room_.notify_all();
    }

    parallel_search(const parallel_search&) = delete;
    parallel_search& operator=(const parallel_search&) = delete;

    /// False if the system gave no thread at all.
    bool start() {
        for (u64& position : working_on_) {
            if (!workers_.start([&] { work(position); })) break;
        }
        return workers_.size() != 0;
    }

    void run() {
        std::unique_lock lock(mutex_);
        while (wanted_ != 0) {
            if (can_deliver()) {
                const outcome next = std::move(waiting_.extract(waiting_.begin()).mapped());
                if (next.deliver) --wanted_;
                lock.unlock();
                room_.notify_one();
                for (const std::string& warning : next.warnings) warn(options_, warning);
                if (next.failure) std::rethrow_exception(next.failure);
                if (next.deliver) next.deliver();
                lock.lock();
                if (wanted_ == 0) return;
            }
            const u64 done = waiting_.empty() ? frontier() : std::min(frontier(), first_waiting());
            if (done == positions_.size()) return;
            lock.unlock();
            try {
                report(options_, positions_.progress_at(done));
            } catch (const interrupted&) {
                throw search_interrupted(positions_.index(done));
            }
            lock.lock();
            news_.wait_for(lock, std::chrono::milliseconds(50), [&] { return has_news(); });
        }
    }

private:
    struct outcome {
        delivery deliver{};
        std::exception_ptr failure{};
        std::vector<std::string> warnings{};
    };

    static constexpr u64 idle = search_range::unlimited;
    /// Bounds the memory when the sink, or one candidate, is slow.
    static constexpr u64 most_waiting = 1024;

    [[nodiscard]] u64 frontier() const { return std::min(next_, std::ranges::min(working_on_)); }
    [[nodiscard]] u64 first_waiting() const { return waiting_.begin()->first; }
    [[nodiscard]] bool can_deliver() const {
        return !waiting_.empty() && first_waiting() < frontier();
    }
    [[nodiscard]] bool has_news() const { return can_deliver() || frontier() == positions_.size(); }

    void work(u64& position) {
        run_options options = for_one_candidate(options_, &cancelled_);
        outcome found;
        options.on_warning = [&](std::string_view text) { found.warnings.emplace_back(text); };
        std::unique_lock lock(mutex_);
        for (;;) {
            // New positions lie beyond all that waits, so they are useless once enough does.
            room_.wait(lock, [&] {
                return cancelled_ || waiting_.size() < std::min(wanted_, most_waiting);
            });
            if (cancelled_ || next_ == positions_.size()) return;
            position = next_;
            const u64 end = next_ += std::min(batch_, positions_.size() - next_);
            while (position != idle) {
                u64 reached = position;
                lock.unlock();
                seek_outcome(found, reached, end, options);
                lock.lock();
                if (cancelled_) return;
                if (reached < end) waiting_.emplace(reached++, std::exchange(found, {}));
                position = reached < end ? reached : idle;
                if (has_news()) news_.notify_one();
            }
        }
    }

    /// Advances `position` to the first candidate that gives a result, warns or throws, or to
    /// `end`.
    void seek_outcome(outcome& found, u64& position, u64 end, const run_options& options) const {
        try {
            for (; position < end && !cancelled_; ++position) {
                found.deliver = test_(positions_.index(position), options);
                if (found.deliver || !found.warnings.empty()) return;
            }
        } catch (...) {
            found.failure = std::current_exception();
        }
    }

    const candidate_trial& test_;
    const candidate_positions positions_;
    const u64 batch_;
    const run_options& options_;

    std::mutex mutex_;
    std::condition_variable news_;  ///< wakes the calling thread
    std::condition_variable room_;  ///< wakes the workers
    std::atomic<bool> cancelled_ = false;
    u64 wanted_;
    u64 next_ = 0;
    std::vector<u64> working_on_;
    std::map<u64, outcome> waiting_;
    thread_team workers_;
};

ECMATH_API void run_trials(const candidate_trial& test, const search_range& range,
                           const run_options& options, u64 batch) {
    if (batch == 0) throw invalid_input("a search takes at least one candidate at a time");
    if (thread_count(options) > 1) {
        parallel_search search(test, range, batch, options);
        if (search.start()) return search.run();
    }
    const candidate_positions positions(range);
    const run_options inner = for_one_candidate(options, options.stop);
    for (u64 position = 0, found = 0; position < positions.size() && found < range.count;
         ++position) {
        delivery deliver;
        try {
            if (position % batch == 0) report(options, positions.progress_at(position));
            deliver = test(positions.index(position), inner);
        } catch (const interrupted&) {
            throw search_interrupted(positions.index(position));
        }
        if (!deliver) continue;
        deliver();
        ++found;
    }
}

}  // namespace ecmath::detail
