// The number of points of any described curve. An Edwards curve is counted with its points at
// infinity.
#pragma once

#include <ecmath/count/binary.hpp>
#include <ecmath/count/prime.hpp>
#include <ecmath/curve/description.hpp>

#include <algorithm>
#include <functional>
#include <list>
#include <mutex>
#include <utility>

namespace ecmath {

/// Counts curves over any fields, and keeps the tables of the fields that it saw last. Threads may
/// share one.
class point_counter {
public:
    /// Chooses the lifter for each binary field.
    using binary_factory = std::function<binary_counter(const binary_field<>&, const run_options&)>;

    explicit point_counter(modular_polynomial_cache cache = {}, run_options options = {})
        : point_counter([](const binary_field<>& k,
                           const run_options& run) { return binary_counter(k, run); },
                        std::move(cache), std::move(options)) {}

    point_counter(binary_factory factory, modular_polynomial_cache cache, run_options options = {})
        : factory_(std::move(factory)), cache_(std::move(cache)), options_(std::move(options)) {}

    [[nodiscard]] point_count count(const curve_description& curve) const {
        return count(curve, options_);
    }
    [[nodiscard]] point_count count(const curve_description& curve, const run_options& run) const {
        const auto* binary = std::get_if<binary_field_description>(&curve.field);
        if (binary == nullptr) {
            return detail::count_over_prime_field(curve, cache_,
                                                  detail::with_backend(run, options_.backend));
        }
        return counter_for(*binary).count(curve, run);
    }

private:
    [[nodiscard]] binary_counter counter_for(const binary_field_description& field) const {
        const std::lock_guard lock(mutex_);
        const auto known = std::ranges::find(recent_, field, &entry::first);
        if (known != recent_.end()) {
            recent_.splice(recent_.begin(), recent_, known);
        } else {
            recent_.emplace_front(field,
                                  factory_(make_binary_field(field, options_.backend), options_));
            // Tables grow as the square of the degree: keep about 100 MB of them, or one field.
            std::int64_t total = 0;
            const auto first_dropped = std::ranges::find_if(recent_, [&](const entry& e) {
                const std::int64_t n = std::max(256, e.second.field().degree());
                total += n * n;
                return total > 4096 * 4096 && &e != &recent_.front();
            });
            recent_.erase(first_dropped, recent_.end());
        }
        return recent_.front().second;
    }

    using entry = std::pair<binary_field_description, binary_counter>;

    binary_factory factory_;
    modular_polynomial_cache cache_;
    run_options options_;
    mutable std::mutex mutex_;
    mutable std::list<entry> recent_;
};

/// One count. For several, keep a point_counter.
inline point_count count_points(const curve_description& curve, const run_options& options = {}) {
    return point_counter({}, options).count(curve);
}
inline point_count count_points(const curve_description& curve,
                                const modular_polynomial_cache& cache,
                                const run_options& options = {}) {
    return point_counter(cache, options).count(curve);
}

}  // namespace ecmath
