// Baby and giant steps in two dimensions: all the integers (x, y) of a region, and of given classes
// modulo M, with T + xP + yQ = 0 in one Jacobian or several at once. In odd characteristic.
#pragma once

#include <ecmath/core/detail/memory.hpp>
#include <ecmath/core/detail/system/huge_pages.hpp>
#include <ecmath/core/detail/workers.hpp>
#include <ecmath/genus2/detail/row_keys.hpp>

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <random>
#include <vector>

namespace ecmath::detail::genus2 {

using integer_pair = std::array<integer, 2>;

/// |x| is at most `reach`. `heights` bounds y below and above, over an interval of x.
struct search_region {
    integer reach;
    std::function<integer_pair(const integer& x_low, const integer& x_high)> heights;
};

/// The pairs that (x, y) may be, modulo M.
struct residue_classes {
    integer modulus = 1;
    std::vector<integer_pair> pairs{{0, 0}};

    /// Also requires allowed(x mod l, y mod l), for an l that is prime to M.
    void restrict(int l, const std::function<bool(int, int)>& allowed) {
        const auto step = [&](const integer& a, int k) { return a + k * modulus; };
        std::vector<integer_pair> finer;
        for (const auto& [x, y] : pairs) {
            const int unit = static_cast<int>(modulus % l);
            const int x0 = static_cast<int>(x % l);
            const int y0 = static_cast<int>(y % l);
            for (int i = 0; i < l * l; ++i) {
                if (!allowed((x0 + i / l * unit) % l, (y0 + i % l * unit) % l)) continue;
                finer.push_back({step(x, i / l), step(y, i % l)});
            }
        }
        pairs = std::move(finer);
        modulus *= l;
    }
};

struct divisor_equation {
    group_law<any_field> law;
    reduced_divisor<any_element> t, p, q;
};

/// The table of baby steps takes 16 bytes for each.
inline constexpr double most_baby_steps = 1 << 26;

/// For a search over this many pairs. A giant step covers two pairs for each baby step.
inline double baby_steps_for(double pairs) {
    return std::min(std::sqrt(pairs / 2), most_baby_steps);
}
inline double steps_for(double pairs) {
    const double babies = std::max(1.0, baby_steps_for(pairs));
    return babies + pairs / (2 * babies);
}

/// With x = x0 + Mi and y = y0 + Mj, the baby steps cover |i| <= a and |j| <= b, up to sign. The
/// giant steps go to the centres of such cells, which tile slabs of the region.
class box_search {
public:
    box_search(const std::vector<divisor_equation>& equations, const search_region& region,
               const residue_classes& classes, const run_options& options)
        : equations_{equations}, region_{region}, classes_{classes}, options_{options} {
        plan();
    }

    /// A list that holds every solution, and a few other pairs. Nothing if there are many.
    std::optional<std::vector<integer_pair>> run() {
        if (!take_baby_steps() || !take_giant_steps()) return std::nullopt;
        std::ranges::sort(found_);
        found_.erase(std::unique(found_.begin(), found_.end()), found_.end());
        return std::move(found_);
    }

private:
    using point = reduced_divisor<any_element>;
    using position = std::vector<point>;  ///< one divisor for each equation
    static constexpr int index_bits = 28;
    static constexpr i64 look_ahead = 16;  ///< the cache misses that may be under way at once
    static constexpr std::size_t most_matches = 256;

    /// Steps along one direction, `width` at a time. The columns carry a random offset, which keeps
    /// them from the identity.
    struct walk {
        std::size_t width = 0;
        position less_offset;
        position stride;  ///< width steps
        std::vector<row_keys> keys;
    };

    [[nodiscard]] const integer& modulus() const { return classes_.modulus; }
    [[nodiscard]] i64 cell_of(const integer& a) const {
        return static_cast<i64>((a - mod(a, modulus())) / modulus());
    }
    /// The least and greatest j, for i from `first` to before `end`.
    [[nodiscard]] std::array<i64, 2> heights(i64 first, i64 end) const {
        const auto [low, high] = region_.heights(std::max(modulus() * first, -region_.reach),
                                                 std::min(modulus() * end, region_.reach));
        return {cell_of(low), cell_of(high)};
    }

    void plan() {
        first_ = cell_of(-region_.reach);
        end_ = cell_of(region_.reach) + 1;
        constexpr int parts = 16;
        double pairs = 0;
        double tallest = 1;
        for (i64 i = first_, part = (end_ - first_) / parts + 1; i < end_; i += part) {
            const auto [low, high] = heights(i, std::min(i + part, end_));
            tallest = std::max(tallest, static_cast<double>(high - low + 1));
            pairs += static_cast<double>(high - low + 1) * static_cast<double>(part);
        }
        pairs *= static_cast<double>(classes_.pairs.size());
        double babies = baby_steps_for(pairs);
        if (babies > 1 << 16) {
            // A smaller table costs giant steps in proportion, which is accepted up to a point.
            require_memory(24 * babies / 16, "the table of baby steps", options_);
            babies = std::min(babies, memory_allowed(options_, thread_count(options_)) / 24);
        }
        // A cell is far lower than the region, or much of the last one in a slab would be wasted.
        b_ = static_cast<i64>(std::min(babies, tallest / 16));
        a_ = static_cast<i64>(babies / static_cast<double>(2 * b_ + 1));
        babies_ = a_ * (2 * b_ + 1) + b_ + 1;
        giants_ = pairs / static_cast<double>((2 * a_ + 1) * (2 * b_ + 1));
    }

    [[nodiscard]] position at(const integer& x, const integer& y, bool with_t = false) const {
        position sums;
        for (const auto& [law, t, p, q] : equations_) {
            const point sum = law.add(law.multiply(x, p), law.multiply(y, q));
            sums.push_back(with_t ? law.add(sum, t) : sum);
        }
        return sums;
    }
    [[nodiscard]] position add(position a, const position& b) const {
        for (std::size_t e = 0; e < a.size(); ++e) a[e] = equations_[e].law.add(a[e], b[e]);
        return a;
    }

    /// A column costs about as much as a row, so there are about as many of each.
    [[nodiscard]] walk make_walk(const position& step, double steps, i64 longest) const {
        const std::size_t unit = column_unit(equations_[0].law.field());
        const double wanted = std::min({std::sqrt(steps), 1024.0, static_cast<double>(longest)});
        walk w{(static_cast<std::size_t>(wanted) / unit + 1) * unit, {}, {}, {}};
        std::mt19937_64 random{1};
        for (std::size_t e = 0; e < equations_.size(); ++e) {
            const auto& law = equations_[e].law;
            std::vector columns{law.random_point(random)};
            while (columns.size() < w.width) columns.push_back(law.add(columns.back(), step[e]));
            w.less_offset.push_back(law.negate(columns[0]));
            w.stride.push_back(law.add(law.add(columns.back(), step[e]), w.less_offset.back()));
            w.keys.push_back(make_row_keys(law, std::move(columns), options_.backend));
        }
        return w;
    }

    /// Calls visit(k, key) for the first `count` steps from `start`, which includes the walk's
    /// less_offset.
    template <class Visit>
    void follow(const walk& w, position start, i64 count, const run_options& inner,
                const Visit& visit) {
        std::vector<u64> keys(w.width);
        const auto width = static_cast<i64>(w.width);
        for (i64 done = 0; done < count && !crowded_; done += width) {
            check_stop(inner);
            if (done > 0) start = add(std::move(start), w.stride);
            std::ranges::fill(keys, 0);
            for (std::size_t e = 0; e < start.size(); ++e) w.keys[e](start[e], keys.data());
            const i64 used = std::min(width, count - done);
            for (i64 k = -look_ahead; k < used; ++k) {
                if (k + look_ahead < used)
                    __builtin_prefetch(&table_[slot_of(keys[k + look_ahead])]);
                if (k >= 0) visit(done + k, keys[k]);
            }
        }
    }

    [[nodiscard]] std::size_t slot_of(u64 key) const {
        return static_cast<std::size_t>(u128{key} * table_.size() >> 64);
    }
    [[nodiscard]] std::size_t after(std::size_t slot) const {
        return slot + 1 == table_.size() ? 0 : slot + 1;
    }
    /// An entry is the low bits of a key, and then the number of its step, plus 1.
    static bool matches(u64 entry, u64 key) {
        return (entry ^ key << index_bits) >> index_bits == 0;
    }

    /// Threads pay only for long walks.
    [[nodiscard]] run_options options_for(double steps) const {
        run_options chosen = options_;
        if (steps < 50'000) chosen.threads = 1;
        return chosen;
    }

    /// Each step goes to a random page, so with small pages most of its time is a miss in the TLB.
    void make_table(std::size_t size) {
        table_.reserve(size);
        prefer_huge_pages(table_.data(), size * sizeof(u64));
        table_.resize(size);
    }

    /// Step k is (i, j) with k = (2b + 1) i + j.
    bool take_baby_steps() {
        make_table(2 * static_cast<std::size_t>(babies_) + 1);
        const i64 line = 2 * b_ + 1;
        const walk w = make_walk(at(0, modulus()), static_cast<double>(babies_), line);
        const i64 run = 256 * static_cast<i64>(w.width);
        const i64 runs = (line + run - 1) / run;
        const auto jobs = static_cast<std::size_t>(runs * (a_ + 1));
        const auto work = [&](std::size_t job, const run_options& inner) {
            report(inner, {"runs of baby steps", job, jobs});
            const i64 i = static_cast<i64>(job) / runs;
            const i64 j = (i == 0 ? 0 : -b_) + static_cast<i64>(job) % runs * run;
            if (j > b_) return;
            const auto insert = [&](i64 k, u64 key) {
                const u64 entry = key << index_bits | static_cast<u64>(line * i + j + k + 1);
                std::size_t twins = 0;
                for (std::size_t slot = slot_of(key);; slot = after(slot)) {
                    u64 there = 0;
                    if (std::atomic_ref{table_[slot]}.compare_exchange_strong(there, entry)) return;
                    if (matches(there, key) && ++twins > most_matches / 4) crowded_ = true;
                }
            };
            follow(w, add(at(modulus() * i, modulus() * j), w.less_offset),
                   std::min(run, b_ + 1 - j), inner, insert);
        };
        parallel_for(jobs, options_for(static_cast<double>(babies_)), work);
        return !crowded_;
    }

    bool take_giant_steps() {
        const i64 across = 2 * a_ + 1;
        const i64 up = 2 * b_ + 1;
        const i64 columns = (end_ - first_ + across - 1) / across;
        const auto slabs = static_cast<i64>(std::clamp(std::sqrt(giants_) / 64, 4.0, 256.0));
        const walk w = make_walk(at(modulus() * across, 0), giants_, columns / slabs);
        const auto width = static_cast<i64>(w.width);
        const i64 slab_columns = (columns / slabs / width + 1) * width;
        const position rise = at(0, modulus() * up);
        std::vector<position> origins;
        origins.reserve(classes_.pairs.size());
        for (const auto& [x, y] : classes_.pairs) {
            origins.push_back(add(at(x, y, true), w.less_offset));
        }
        const auto jobs = static_cast<std::size_t>((columns + slab_columns - 1) / slab_columns);
        const auto work = [&](std::size_t job, const run_options& inner) {
            report(inner, {"slabs of giant steps", job, jobs});
            const i64 first = first_ + static_cast<i64>(job) * slab_columns * across;
            const i64 end = std::min(first + slab_columns * across, end_);
            const auto [low, high] = heights(first, end);
            position corner = at(modulus() * (first + a_), modulus() * (low + b_));
            for (i64 j = low + b_; j - b_ <= high; j += up, corner = add(corner, rise)) {
                for (std::size_t c = 0; c < origins.size(); ++c) {
                    const auto look_up = [&](i64 k, u64 key) {
                        for (std::size_t slot = slot_of(key); table_[slot] != 0;
                             slot = after(slot)) {
                            if (!matches(table_[slot], key)) continue;
                            record(classes_.pairs[c], first + a_ + k * across, j, table_[slot]);
                        }
                    };
                    follow(w, add(corner, origins[c]), (end - first + across - 1) / across, inner,
                           look_up);
                }
            }
        };
        parallel_for(jobs, options_for(giants_), work);
        return !crowded_;
    }

    /// The giant step (i, j) has met a baby step or its opposite.
    void record(const integer_pair& origin, i64 i, i64 j, u64 entry) {
        const i64 k = static_cast<i64>(entry % (u64{1} << index_bits)) - 1;
        const i64 di = (k + b_) / (2 * b_ + 1);
        const i64 dj = k - di * (2 * b_ + 1);
        const std::lock_guard lock{mutex_};
        if (found_.size() >= 2 * most_matches) crowded_ = true;
        for (int sign = -1; sign <= 1 && !crowded_; sign += 2) {
            found_.push_back(
                {origin[0] + modulus() * (i + sign * di), origin[1] + modulus() * (j + sign * dj)});
        }
    }

    const std::vector<divisor_equation>& equations_;
    const search_region& region_;
    const residue_classes& classes_;
    const run_options& options_;
    i64 first_ = 0;  ///< the range of i
    i64 end_ = 0;
    i64 a_ = 0;
    i64 b_ = 0;
    i64 babies_ = 0;
    double giants_ = 0;
    std::vector<u64> table_;
    std::atomic<bool> crowded_ = false;
    std::mutex mutex_;
    std::vector<integer_pair> found_;
};

/// A short list that holds the true (x, y). draw(side) makes an equation on the Jacobian, for side
/// 0, or on the twist's. Split and supersingular curves can have small exponents, so that one
/// equation has many solutions; it is then joined by others. Throws limit_exceeded if that fails.
inline std::vector<integer_pair> search_pairs(const std::function<divisor_equation(int)>& draw,
                                              const search_region& region,
                                              const residue_classes& classes,
                                              const run_options& options) {
    std::vector<divisor_equation> equations;
    for (const std::size_t count : {1, 2, 4, 8}) {
        while (equations.size() < count) {
            equations.push_back(draw(static_cast<int>(equations.size() % 2)));
        }
        if (auto found = box_search(equations, region, classes, options).run()) return *found;
    }
    throw limit_exceeded(
        "the count cannot be settled: too many orders kill the divisors of the curve and its "
        "twist");
}

}  // namespace ecmath::detail::genus2
