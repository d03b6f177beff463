// The one place where the library starts threads.
#pragma once

#include <pthread.h>

#include <algorithm>
#include <cstddef>
#include <functional>
#include <list>
#include <utility>

namespace ecmath::detail {

/// Threads that are joined when the team ends. Declare it after all that they use.
class thread_team {
public:
    /// The default under glibc. A std::thread on macOS has 512 KiB and no way to ask for more, and
    /// unoptimised kernels have large frames.
    static constexpr std::size_t least_stack = std::size_t{8} << 20;

    thread_team() = default;
    thread_team(const thread_team&) = delete;
    thread_team& operator=(const thread_team&) = delete;
    ~thread_team() {
        for (const member& each : members_) pthread_join(each.thread, nullptr);
    }

    /// False if the system has no room for another thread: the caller goes on with fewer.
    bool start(std::function<void()> work) {
        member& added = members_.emplace_back(member{std::move(work)});
        pthread_attr_t attributes;
        std::size_t stack = 0;
        pthread_attr_init(&attributes);
        pthread_attr_getstacksize(&attributes, &stack);
        pthread_attr_setstacksize(&attributes, std::max(stack, least_stack));
        const bool started = pthread_create(&added.thread, &attributes, run, &added.work) == 0;
        pthread_attr_destroy(&attributes);
        if (!started) members_.pop_back();
        return started;
    }

    [[nodiscard]] std::size_t size() const { return members_.size(); }

private:
    struct member {
        std::function<void()> work;
        pthread_t thread{};
    };

    /// The work's captures are destroyed in its own thread, as under std::thread.
    static void* run(void* work) noexcept {
        std::exchange(*static_cast<std::function<void()>*>(work), {})();
        return nullptr;
    }

    std::list<member> members_;  // whose addresses the threads hold
};

}  // namespace ecmath::detail
