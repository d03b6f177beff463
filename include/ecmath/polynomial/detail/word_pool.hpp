// Large scratch buffers that are used again, since fresh pages cost more than the work in them.
#pragma once

#include <ecmath/core/config.hpp>
#include <ecmath/core/detail/system/huge_pages.hpp>

#include <algorithm>
#include <list>
#include <memory>
#include <mutex>
#include <new>

namespace ecmath::detail {

/// Holds one buffer for each thread that has borrowed at the same time. Safe to share.
class word_pool {
    struct release {
        std::align_val_t alignment;
        void operator()(u64* words) const { ::operator delete(words, alignment); }
    };
    struct buffer {
        std::unique_ptr<u64, release> words{nullptr, release{}};
        std::size_t size = 0;
    };

public:
    /// Words of any value, aligned to a cache line. It must end before the pool.
    class loan {
    public:
        loan(word_pool& pool, std::list<buffer> held) : pool_{pool}, held_{std::move(held)} {}
        ~loan() {
            const std::lock_guard lock{pool_.mutex_};
            pool_.free_.splice(pool_.free_.begin(), held_);
        }
        loan(const loan&) = delete;
        loan& operator=(const loan&) = delete;

        [[nodiscard]] u64* data() const { return held_.front().words.get(); }

    private:
        word_pool& pool_;
        std::list<buffer> held_;
    };

    loan borrow(std::size_t size) {
        std::list<buffer> held;
        {
            const std::lock_guard lock{mutex_};
            if (!free_.empty()) held.splice(held.begin(), free_, free_.begin());
        }
        if (held.empty() || held.front().size < size) {
            held.clear();
            held.push_back(allocate(size));
        }
        return {*this, std::move(held)};
    }

private:
    /// With room to grow, which costs nothing until it is touched.
    static buffer allocate(std::size_t size) {
        const bool large = 32 * size >= huge_page;
        const std::size_t bytes = large ? 8 * size + 8 * huge_page : 16 * size;
        const std::align_val_t alignment{large ? huge_page : 64};
        void* const memory = ::operator new(bytes, alignment);
        if (large) prefer_huge_pages(memory, bytes);
        return {{static_cast<u64*>(memory), release{alignment}}, bytes / 8};
    }

    std::mutex mutex_;
    std::list<buffer> free_;
};

}  // namespace ecmath::detail
