// The trace of y^2 = x^3 + ax + b over a prime of one word, by Shanks's baby and giant steps on a
// point of the curve or of its twist. Each lane has a curve and a prime of its own.
//
// The number of points N is in Hasse's interval, its parity is known, and NP = O. The whole
// interval is searched, so if one candidate kills P, that is N. Where the group law has an
// exception it gives a zero denominator, which spreads and fails the attempt; by Mestre's theorem,
// for p > 229, the curve or its twist has points on which another attempt succeeds.
#pragma once

#include <ecmath/count/detail/word/arithmetic.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <memory>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

namespace ecmath::detail {

struct word_curve {
    u64 p, a, b;
    u64 attempt = 0;  ///< chooses the point
    std::optional<i64> trace{};
};

/// Finds the one pair of equal keys in two lists, by two filters of 32 bits for each key.
class key_matcher {
public:
    /// Lists of keys `stride` apart. std::nullopt unless exactly one pair is equal.
    std::optional<std::pair<u32, u32>> only_match(const u32* first, u32 first_count,
                                                  const u32* second, u32 second_count,
                                                  std::size_t stride) {
        const int shift = 32 - static_cast<int>(std::bit_width(32 * first_count));
        const auto clear = [&] { filter_.assign(std::size_t{1} << (26 - shift), 0); };
        const auto slot = [&](u32 key, u32 odd) { return key * odd >> shift; };
        const auto mark = [&](u32 s) { filter_[s / 64] |= u64{1} << s % 64; };
        const auto marked = [&](u32 s) { return (filter_[s / 64] >> s % 64 & 1) != 0; };
        constexpr u32 one = 0x9e3779b1, other = 0x85ebca6b;

        clear();
        for (u32 i = 0; i < first_count; ++i) mark(slot(first[i * stride], one));
        suspects_.resize(second_count + 1);
        std::size_t count = 0;
        for (u32 j = 0; j < second_count; ++j) {
            suspects_[count] = j;
            count += marked(slot(second[j * stride], one)) ? 1 : 0;
        }
        clear();
        for (std::size_t s = 0; s < count; ++s) mark(slot(second[suspects_[s] * stride], other));
        std::optional<std::pair<u32, u32>> match;
        for (u32 i = 0; i < first_count; ++i) {
            if (!marked(slot(first[i * stride], other))) continue;
            for (std::size_t s = 0; s < count; ++s) {
                if (first[i * stride] != second[suspects_[s] * stride]) continue;
                if (match) return std::nullopt;
                match = {i, suspects_[s]};
            }
        }
        return match;
    }

private:
    std::vector<u64> filter_;
    std::vector<u32> suspects_;
};

/// With Q = 2P, the baby steps are Q, 2Q, ..., mQ, and the giant steps go by (2m + 1)Q. Both are
/// sums C + O and C - O of a centre and one of k offsets, so that two abscissas share a division.
///
/// In units of p, a product is at most 1, x at most 4, y at most 2 and z at most 1.
template <class Primes>
class group_search {
public:
    static constexpr std::size_t lane_count = Primes::lane_count;

    /// One attempt at each of up to lane_count curves, with p > 229. Sets the traces that it
    /// proves.
    void attempt(std::span<word_curve* const> curves) {
        words p, a, b, x, ones;
        u64 candidates = 0;
        for (std::size_t l = 0; l < lane_count; ++l) {
            const word_curve& curve = *curves[std::min(l, curves.size() - 1)];
            const u64 draw = (curve.attempt + 1) * 0x9e3779b97f4a7c15;
            p[l] = curve.p;
            a[l] = curve.a;
            b[l] = curve.b;
            x[l] = static_cast<u64>(u128{draw} * curve.p >> 64);
            ones[l] = 1;
            // At least 2 sqrt(p), and up to 14 more, so that no N is always a giant step itself.
            const auto reach = static_cast<u64>(2 * std::sqrt(static_cast<double>(curve.p))) + 1;
            lowest_[l] = curve.p + 1 - reach - 2 * (curve.attempt * 3 % 8);
            candidates = std::max(candidates, reach + 9);
        }
        primes_.emplace(p);
        p_ = p;
        plan(candidates);
        run([&](const Primes& f) ECMATH_INLINE_LAMBDA {
            one_ = f.load(ones);
            start(f, f.load(a), f.load(b), f.load(x));
        });
        place_points();
        const u32 twisted = make_affine();
        const u32 failed = make_keys();
        settle(curves, twisted, failed);
    }

private:
    using words = typename Primes::words;
    using element = typename Primes::element;

    /// (x/z^2, y/z^3)
    struct point {
        element x, y, z;
    };

    template <class Work>
    ECMATH_INLINE void run(const Work& work) {
        Primes::entry::run([&]() ECMATH_INLINE_LAMBDA { work(*primes_); });
    }

    void plan(u64 candidates) {
        const double babies = std::sqrt(static_cast<double>(candidates) / 2);
        k_ = std::max<u32>(1, static_cast<u32>(std::sqrt(babies / 2)));
        block_ = 2 * k_ + 1;
        baby_blocks_ = std::max<u32>(1, static_cast<u32>(std::lround(babies / block_)));
        const u64 covered = u64{2 * baby_blocks_ * block_ + 1} * block_;
        giant_blocks_ = static_cast<u32>((candidates + covered - 1) / covered);
        points_.resize(2 * k_ + baby_blocks_ + giant_blocks_);
        values_.resize(points_.size());
        prefixes_.resize(points_.size());
        keys_.resize(lane_count * block_ * (baby_blocks_ + giant_blocks_));
    }

    /// The offsets and then the centres of the baby steps, or of the giant steps.
    point* offsets(bool giant) { return &points_[giant ? k_ + baby_blocks_ : 0]; }
    point* centres(bool giant) { return offsets(giant) + k_; }
    [[nodiscard]] u32 blocks(bool giant) const { return giant ? giant_blocks_ : baby_blocks_; }
    [[nodiscard]] u64 giant_stride() const { return 2 * (2 * u64{baby_blocks_} * block_ + 1); }

    /// With d = x^3 + ax + b, P = (xd, d^2) lies on the twist by d, so no root is taken. N is even
    /// if the cubic has a root, that is, if the norm of X^p - X in its quotient ring is 0.
    ECMATH_INLINE void start(const Primes& f, const element& a, const element& b,
                             const element& x) {
        d_ = f.add(f.mul(f.add(f.mul(x, x), a), x), b);
        const element dd = f.mul(d_, d_), zero = f.sub(one_, one_);
        base_ = {f.mul(x, d_), dd, one_};
        a_ = f.mul(a, dd);

        element u = one_, v = zero, w = zero;  // u + vX + wX^2, and X^3 = -aX - b
        for (int bit = top_bit(p_); bit >= 0; --bit) {
            const element u2 = f.add(u, u), cubic = f.mul(f.add(v, v), w), quartic = f.mul(w, w);
            const element s0 = f.sub(f.mul(u, u), f.mul(b, cubic));
            const element s1 = f.sub(f.sub(f.mul(u2, v), f.mul(a, cubic)), f.mul(b, quartic));
            const element s2 = f.sub(f.add(f.mul(v, v), f.mul(u2, w)), f.mul(a, quartic));
            u = f.choose(p_, bit, f.sub(zero, f.mul(b, s2)), s0);
            v = f.choose(p_, bit, f.sub(s0, f.mul(a, s2)), s1);
            w = f.choose(p_, bit, s1, s2);
        }
        v = f.sub(v, one_);
        const element rest = f.sub(u, f.mul(a, w)), bw = f.mul(b, w), vv = f.mul(v, v);
        const element across = f.sub(f.mul(a, u), f.mul(b, v));
        const element mixed = f.add(f.mul(v, f.add(f.add(u, u), rest)), f.mul(bw, w));
        const element norm =
            f.add(f.add(f.mul(u, f.mul(rest, rest)), f.mul(vv, across)), f.mul(bw, mixed));
        const u32 even = f.zero_lanes(norm);
        for (std::size_t l = 0; l < lane_count; ++l) lowest_[l] -= (lowest_[l] ^ ~even >> l) & 1;
    }

    static int top_bit(const words& numbers) {
        return static_cast<int>(std::bit_width(*std::ranges::max_element(numbers))) - 1;
    }

    ECMATH_NOINLINE void twice(point& r, const point& p) {
        run([&](const Primes& f) ECMATH_INLINE_LAMBDA {
            const element xx = f.mul(p.x, p.x), zz = f.mul(p.z, p.z), y2 = f.add(p.y, p.y);
            const element yy2 = f.mul(p.y, y2), yy4 = f.add(yy2, yy2), s = f.mul(p.x, yy4);
            const element slope = f.add(f.add(xx, xx), f.add(xx, f.mul(a_, f.mul(zz, zz))));
            r.z = f.mul(y2, p.z);
            r.x = f.sub(f.mul(slope, slope), f.add(s, s));
            r.y = f.sub(f.mul(slope, f.sub(s, r.x)), f.mul(yy2, yy4));
        });
    }

    /// Gives z = 0 for equal points too. `affine` says that q.z is 1.
    ECMATH_NOINLINE void add(point& r, const point& p, const point& q, bool affine = false) {
        run([&](const Primes& f) ECMATH_INLINE_LAMBDA {
            element u = p.x, s = p.y, z = p.z;
            if (!affine) {
                const element qq = f.mul(q.z, q.z);
                u = f.mul(u, qq);
                s = f.mul(s, f.mul(qq, q.z));
                z = f.mul(z, q.z);
            }
            const element pp = f.mul(p.z, p.z), h = f.sub(f.mul(q.x, pp), u);
            const element rise = f.sub(f.mul(q.y, f.mul(pp, p.z)), s), hh = f.mul(h, h);
            const element hhh = f.mul(hh, h), v = f.mul(u, hh);
            r.z = f.mul(z, h);
            r.x = f.sub(f.sub(f.mul(rise, rise), hhh), f.add(v, v));
            r.y = f.sub(f.mul(rise, f.sub(v, r.x)), f.mul(s, hhh));
        });
    }

    ECMATH_NOINLINE void choose(point& r, const words& numbers, int bit, const point& p) {
        run([&](const Primes& f) ECMATH_INLINE_LAMBDA {
            r = {f.choose(numbers, bit, p.x, r.x), f.choose(numbers, bit, p.y, r.y),
                 f.choose(numbers, bit, p.z, r.z)};
        });
    }

    /// nP, with its own n in each lane. A lane starts at the leading bit of its n.
    void multiply(point& r, const words& n) {
        u64 any = 0;
        for (const u64 number : n) any |= number;
        const u64 least = *std::ranges::min_element(n);
        point sum;
        r = base_;
        for (int bit = top_bit(n) - 1; bit >= 0; --bit) {
            twice(r, r);
            if ((any >> bit & 1) != 0) {
                add(sum, r, base_, true);
                choose(r, n, bit, sum);
            }
            if (least >> bit > 1) continue;
            words starts;
            for (std::size_t l = 0; l < lane_count; ++l) starts[l] = n[l] >> bit == 1 ? 1 : 0;
            choose(r, starts, 0, base_);
        }
    }

    /// From offsets[0] = D: the offsets up to kD, and centres (2k + 1)D apart. The baby steps start
    /// at (k + 1)D, and the first centre of the giant steps is there already.
    void spread(bool giant) {
        point *offset = offsets(giant), *centre = centres(giant), next, step;
        twice(next, offset[0]);
        for (u32 j = 1; j < k_; ++j) {
            offset[j] = next;
            add(next, next, offset[0]);
        }
        add(step, next, offset[k_ - 1]);
        if (!giant) centre[0] = next;
        for (u32 i = 1; i < blocks(giant); ++i) add(centre[i], centre[i - 1], step);
    }

    /// Giant step t is lowest + 2m + t giant_stride(), and covers 2m on either side.
    void place_points() {
        twice(offsets(false)[0], base_);
        spread(false);
        point& stride = offsets(true)[0];
        add(stride, centres(false)[baby_blocks_ - 1], offsets(false)[k_ - 1]);
        twice(stride, stride);
        add(stride, stride, offsets(false)[0]);
        words first;
        for (std::size_t l = 0; l < lane_count; ++l) first[l] = giant_step(l, k_);
        multiply(centres(true)[0], first);
        spread(true);
    }
    [[nodiscard]] u64 giant_step(std::size_t l, u64 t) const {
        return lowest_[l] + 2 * u64{baby_blocks_} * block_ + t * giant_stride();
    }

    /// Inverts the first `count` values by Montgomery's trick. With u their product, the power
    /// w = (du^2)^((p - 3)/2) gives both the character of d, which is wdu^2, and 1/u. Returns the
    /// lanes in which that is `wanted`: -1 if d is no square, and 0 if a value or d is 0.
    ECMATH_NOINLINE u32 invert_values(std::size_t count, int wanted) {
        u32 lanes_found = 0;
        words exponent;
        for (std::size_t l = 0; l < lane_count; ++l) exponent[l] = (p_[l] - 3) / 2;
        run([&](const Primes& f) ECMATH_INLINE_LAMBDA {
            element u = one_;
            for (std::size_t i = 0; i < count; ++i) {
                prefixes_[i] = u;
                u = f.mul(u, values_[i]);
            }
            element w = f.mul(d_, u), power = f.mul(w, u);
            for (int bit = 0, top = top_bit(exponent); bit <= top; ++bit) {
                w = f.mul(w, f.choose(exponent, bit, power, one_));
                power = f.mul(power, power);
            }
            const element character = f.mul(w, u);
            lanes_found = f.zero_lanes(wanted == 0 ? character : f.add(character, one_));
            for (element rest = f.mul(w, character); count-- > 0;) {
                const element inverse = f.mul(rest, prefixes_[count]);
                rest = f.mul(rest, values_[count]);
                values_[count] = inverse;
            }
        });
        return lanes_found;
    }

    /// Returns the lanes that are on the twist. One with a point at infinity gets x = 0 throughout.
    u32 make_affine() {
        for (std::size_t i = 0; i < points_.size(); ++i) values_[i] = points_[i].z;
        const u32 twisted = invert_values(points_.size(), -1);
        run([&](const Primes& f) ECMATH_INLINE_LAMBDA {
            for (std::size_t i = 0; i < points_.size(); ++i) {
                const element zz = f.mul(values_[i], values_[i]);
                points_[i] = {f.mul(points_[i].x, zz), f.mul(points_[i].y, f.mul(zz, values_[i])),
                              one_};
            }
        });
        return twisted;
    }

    /// The keys of the abscissas of all steps, in their order. Returns the lanes that have failed.
    /// The products within a block are made twice, so that only the keys leave the first cache.
    u32 make_keys() {
        const u32 all_blocks = baby_blocks_ + giant_blocks_;
        const auto centre_of = [&](u32 i) -> const point& {
            return i < baby_blocks_ ? centres(false)[i] : centres(true)[i - baby_blocks_];
        };
        run([&](const Primes& f) ECMATH_INLINE_LAMBDA {
            for (u32 i = 0; i < all_blocks; ++i) {
                const point *offset = offsets(i >= baby_blocks_), &c = centre_of(i);
                element product = f.sub(offset[0].x, c.x);
                for (u32 j = 1; j < k_; ++j) product = f.mul(product, f.sub(offset[j].x, c.x));
                values_[i] = product;
            }
        });
        const u32 failed = invert_values(all_blocks, 0);
        run([&](const Primes& f) ECMATH_INLINE_LAMBDA {
            for (u32 i = 0; i < all_blocks; ++i) {
                const point *offset = offsets(i >= baby_blocks_), &c = centre_of(i);
                u32* const middle = &keys_[lane_count * (i * block_ + k_)];
                f.store_keys(middle, c.x);
                prefixes_[0] = one_;
                for (u32 j = 1; j < k_; ++j) {
                    prefixes_[j] = f.mul(prefixes_[j - 1], f.sub(offset[j - 1].x, c.x));
                }
                element rest = values_[i];
                for (u32 j = k_; j-- > 0;) {
                    const element inverse = f.mul(rest, prefixes_[j]),
                                  sum = f.add(offset[j].x, c.x);
                    rest = f.mul(rest, f.sub(offset[j].x, c.x));
                    const element up = f.mul(f.sub(offset[j].y, c.y), inverse);
                    const element down = f.mul(f.add(offset[j].y, c.y), inverse);
                    f.store_keys(middle + lane_count * (j + 1), f.sub(f.mul(up, up), sum));
                    f.store_keys(middle - lane_count * (j + 1), f.sub(f.mul(down, down), sum));
                }
            }
        });
        return failed;
    }

    /// Step `index[l]` in lane l, with its ordinate.
    void recover(point& r, bool giant, const words& index) {
        point centre = base_, offset = base_;
        words below, off_centre;
        for (std::size_t l = 0; l < lane_count; ++l) {
            const u64 place = index[l] % block_, distance = place < k_ ? k_ - place : place - k_;
            below[l] = place < k_ ? 1 : 0;
            off_centre[l] = distance != 0 ? 1 : 0;
            const auto take = [&](point& to, const point& from) {
                Primes::copy_lane(to.x, from.x, l);
                Primes::copy_lane(to.y, from.y, l);
            };
            take(centre, centres(giant)[index[l] / block_]);
            take(offset, offsets(giant)[distance - off_centre[l]]);
        }
        run([&](const Primes& f) ECMATH_INLINE_LAMBDA {
            offset.y = f.choose(below, 0, f.sub(f.sub(one_, one_), offset.y), offset.y);
        });
        add(offset, centre, offset, true);
        r = centre;
        choose(r, off_centre, 0, offset);
    }

    /// N has a giant step that is jQ or -jQ, so a lone pair of equal keys is that one.
    void settle(std::span<word_curve* const> curves, u32 twisted, u32 failed) {
        const u32 m = baby_blocks_ * block_;
        words baby{}, giant{};
        for (std::size_t l = 0; l < curves.size(); ++l) {
            if ((failed >> l & 1) != 0) continue;
            const auto match = matcher_.only_match(&keys_[l], m, &keys_[lane_count * m + l],
                                                   giant_blocks_ * block_, lane_count);
            if (match) std::tie(baby[l], giant[l]) = *match;
            if (!match) failed |= u32{1} << l;
        }
        point p, q;
        recover(p, false, baby);
        recover(q, true, giant);
        u32 equal = 0, opposite = 0;
        run([&](const Primes& f) ECMATH_INLINE_LAMBDA {
            const element pp = f.mul(p.z, p.z), qq = f.mul(q.z, q.z);
            const element left = f.mul(p.y, f.mul(qq, q.z)), right = f.mul(q.y, f.mul(pp, p.z));
            failed |= ~f.zero_lanes(f.sub(f.mul(p.x, qq), f.mul(q.x, pp)));
            equal = f.zero_lanes(f.sub(left, right));
            opposite = f.zero_lanes(f.add(left, right));
        });
        const u32 proved = (equal ^ opposite) & ~failed;
        for (std::size_t l = 0; l < curves.size(); ++l) {
            ++curves[l]->attempt;
            if ((proved >> l & 1) == 0) continue;
            const u64 step = giant_step(l, giant[l]), distance = 2 * (baby[l] + 1);
            const auto t = static_cast<i64>(
                p_[l] + 1 - ((equal >> l & 1) != 0 ? step - distance : step + distance));
            curves[l]->trace = (twisted >> l & 1) != 0 ? -t : t;
        }
    }

    std::optional<Primes> primes_;
    words p_{}, lowest_{};  ///< the least candidate has the parity of N
    element one_{}, d_{}, a_{};
    point base_{};
    u32 k_ = 0, block_ = 0, baby_blocks_ = 0, giant_blocks_ = 0;
    std::vector<point> points_;
    std::vector<element> values_, prefixes_;
    std::vector<u32> keys_;
    key_matcher matcher_;
};

/// Fills the lanes with the curves that have no trace yet. A curve is left without one after this
/// many attempts, which happens only for small p.
inline constexpr u64 most_word_attempts = 24;

template <class Primes>
void search_groups(std::span<word_curve> curves) {
    // Kept, as its lists cost a short search a tenth of its time. The heap aligns its vectors.
    thread_local const auto search = std::make_unique<group_search<Primes>>();
    std::array<word_curve*, Primes::lane_count> lanes{};
    std::size_t used = 0;
    for (auto next = curves.begin(); used > 0 || next != curves.end();) {
        while (used < lanes.size() && next != curves.end()) lanes[used++] = &*next++;
        search->attempt({lanes.data(), used});
        const auto done = [](const word_curve* c) {
            return c->trace || c->attempt == most_word_attempts;
        };
        used = static_cast<std::size_t>(std::remove_if(lanes.begin(), lanes.begin() + used, done) -
                                        lanes.begin());
    }
}

/// Up to here, a false match of two keys of 32 bits is rare.
inline constexpr int max_word_search_bits = 56;

/// One trace, for 229 < p < 2^56 and a and b below p. Rarely, and for small p only, there is none.
inline std::optional<i64> word_trace(u64 p, u64 a, u64 b) {
    word_curve curve{p, a, b};
    search_groups<one_word_prime>({&curve, 1});
    return curve.trace;
}

}  // namespace ecmath::detail
