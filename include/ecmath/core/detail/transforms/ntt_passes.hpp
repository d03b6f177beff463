// The butterflies of the transforms, over either representation of ntt_arithmetic.hpp. A pass takes
// at most two levels, and runs over several rows before the next begins: with longer chains of
// dependent products, or fewer independent ones, the multipliers stand idle.
#pragma once

#include <ecmath/core/detail/arch/lanes.hpp>
#include <ecmath/core/detail/transforms/ntt_kernels.hpp>
#include <ecmath/core/detail/unroll.hpp>

#include <bit>
#include <utility>

namespace ecmath::detail {

/// A constant, in every lane or one to a lane.
template <class Residues>
struct ntt_factor {
    typename Residues::vector value;
    typename Residues::vector quotient;
    ntt_factor() = default;
    ECMATH_INLINE explicit ntt_factor(ntt_constant c) {
        Residues::broadcast(value, c.value);
        Residues::broadcast(quotient, c.quotient);
    }
};

/// The even lanes of the pair go to a, and the odd ones to b.
template <int N>
ECMATH_INLINE void deal_lanes(lanes<u64, N>& a, lanes<u64, N>& b) {
    const lanes<u64, N> x = a;
    a = shuffle<[](int i) { return 2 * i; }>(x, b);
    b = shuffle<[](int i) { return 2 * i + 1; }>(x, b);
}

/// The inverse of deal_lanes.
template <int N>
ECMATH_INLINE void interleave_lanes(lanes<u64, N>& a, lanes<u64, N>& b) {
    const lanes<u64, N> x = a;
    a = shuffle<[](int i) { return i / 2 + i % 2 * N; }>(x, b);
    b = shuffle<[](int i) { return (N + i) / 2 + (N + i) % 2 * N; }>(x, b);
}

/// Applies f(x_i, y_i) in place, on vectors, for i < n.
template <class Vector, class F>
ECMATH_INLINE void for_pairs(u64* x, u64* y, std::size_t n, const F& f) {
    for (std::size_t i = 0; i < n; i += Vector::size) {
        Vector a = Vector::load(x + i);
        Vector b = Vector::load(y + i);
        f(a, b);
        a.store(x + i);
        b.store(y + i);
    }
}

/// In both directions, the operands and the results of a whole transform are tight.
template <class Residues, bool Forward>
class ntt_passes {
public:
    using vector = typename Residues::vector;
    using table = ntt_roots ntt_prime::*;

    /// For n words of each row, a power of two, that belong to this node.
    ECMATH_INLINE ntt_passes(ntt_primes primes, table roots, rows_out x, std::size_t n,
                             std::size_t node)
        : primes_{primes}, roots_{roots}, x_{x}, n_{n}, node_{node} {}

    /// The caller does the top two itself, unless `with_top`.
    ECMATH_INLINE void all_levels(bool with_top) const {
        const std::size_t top = with_top ? n_ : n_ / 4;
        // Of the levels between whole vectors, an odd one out goes with those inside them.
        const bool odd = std::countr_zero(n_ / width) % 2 != 0;
        const std::size_t least = odd ? 8 * width : 4 * width;
        if constexpr (Forward) {
            for (std::size_t size = top; size >= least; size /= 4) two_levels(size);
        }
        short_levels(odd);
        if constexpr (!Forward) {
            for (std::size_t size = least; size <= top; size *= 4) two_levels(size);
        }
    }

    /// The two levels below each node of this size. Forward results are at most 1.75m in doubles
    /// and 5.2m in integers. Those that belong to node 0 are tight, and so are all inverse ones.
    ECMATH_INLINE void two_levels(std::size_t size) const {
        const std::size_t quarter = size / 4;
        const std::size_t parts = n_ >> std::countr_zero(size);
        for_rows([&](const Residues& z, roots w, u64* x) ECMATH_INLINE_LAMBDA {
            std::size_t node = node_ * parts;
            const u64* const end = x + n_;
            if (node == 0) {
                const factor i = w[1];
                for_quads(x, quarter,
                          [&](auto&... v) ECMATH_INLINE_LAMBDA { at_root(z, v..., i); });
                x += size;
                ++node;
            }
            for (; x != end; x += size, ++node) {
                const factor top = w[node];
                const factor left = w[2 * node];
                const factor right = w[2 * node + 1];
                for_quads(x, quarter,
                          [&](vector& a, vector& b, vector& c, vector& d) ECMATH_INLINE_LAMBDA {
                              if constexpr (Forward) {
                                  butterfly<true>(z, a, c, top);
                                  butterfly<false>(z, b, d, top);
                              }
                              butterfly<false>(z, a, b, left);
                              butterfly<false>(z, c, d, right);
                              if constexpr (!Forward) {
                                  butterfly<true>(z, a, c, top);
                                  butterfly<false>(z, b, d, top);
                              }
                          });
            }
        });
    }

    /// The top level, on the first `count` words of each half. Its results are tight.
    ECMATH_INLINE void one_level(std::size_t count) const {
        for_rows([&](const Residues& z, roots w, u64* x) ECMATH_INLINE_LAMBDA {
            const factor top = w[node_];
            for_pairs<vector>(x, x + n_ / 2, count, [&](vector& a, vector& b) ECMATH_INLINE_LAMBDA {
                butterfly<true>(z, a, b, top);
            });
        });
    }

private:
    using factor = ntt_factor<Residues>;
    static constexpr std::size_t width = vector::size;
    static constexpr std::size_t block = 2 * width;

    /// The tables, by pointers that no store can change.
    struct roots {
        const u64* values;
        const u64* quotients;
        ECMATH_INLINE factor operator[](std::size_t k) const {
            return factor{{values[k], quotients[k]}};
        }
    };

    template <class F>
    ECMATH_INLINE void for_rows(const F& f) const {
        u64* x = x_.data;
        for (const ntt_prime& prime : primes_) {
            const ntt_roots& w = prime.*roots_;
            f(Residues{prime}, roots{w.values.data(), w.quotients.data()}, x);
            x += x_.stride;
        }
    }

    template <class F>
    static ECMATH_INLINE void for_quads(u64* x, std::size_t quarter, const F& f) {
        const u64* const end = x + quarter;
        do {
            vector a = vector::load(x);
            vector b = vector::load(x + quarter);
            vector c = vector::load(x + 2 * quarter);
            vector d = vector::load(x + 3 * quarter);
            f(a, b, c, d);
            a.store(x);
            b.store(x + quarter);
            c.store(x + 2 * quarter);
            d.store(x + 3 * quarter);
        } while ((x += width) != end);
    }

    template <bool Tighten>
    static ECMATH_INLINE void butterfly(const Residues& z, vector& x, vector& y, const factor& w) {
        if constexpr (Forward) {
            z.template forward<Tighten>(x, y, w.value, w.quotient);
        } else {
            z.template inverse<Tighten>(x, y, w.value, w.quotient);
        }
    }

    /// Two levels at node 0, where three of the four roots are 1.
    static ECMATH_INLINE void at_root(const Residues& z, vector& a, vector& b, vector& c, vector& d,
                                      const factor& i) {
        if constexpr (Forward) {
            z.sum_and_difference(a, c);
            z.sum_and_difference(b, d);
            butterfly<true>(z, c, d, i);
            z.tighten(a);
            z.tighten(b);
            z.sum_and_difference(a, b);
        } else {
            butterfly<false>(z, c, d, i);
            z.sum_and_difference(a, b);
            z.template sum_and_difference<true>(a, c);
            z.sum_and_difference(b, d);
            z.tighten(a);
            z.tighten(b);
            z.tighten(c);
            z.tighten(d);
        }
    }

    /// The levels inside a block. The one between its two vectors is among them if `odd`.
    ECMATH_INLINE void short_levels(bool odd) const {
        if constexpr (width > 2 && !Forward) block_pass<2, 1>();
        if constexpr (width == 8) {
            odd ? block_pass<8, 4>() : block_pass<4, 4>();
        } else if constexpr (width == 2) {
            odd ? block_pass<2, 1>() : block_pass<1, 1>();
        } else if (odd) {
            block_pass<width, width>();
        } else if constexpr (width == 1 && Forward) {  // no level is left to do it
            for_rows([&](const Residues& z, roots, u64* x) ECMATH_INLINE_LAMBDA {
                for (const u64* end = x + n_; x != end; ++x) {
                    vector a = vector::load(x);
                    z.tighten(a);
                    a.store(x);
                }
            });
        }
        if constexpr (width > 2 && Forward) block_pass<2, 1>();
    }

    /// The levels whose partners are from High down to Low lanes apart.
    template <std::size_t High, std::size_t Low>
    ECMATH_INLINE void block_pass() const {
        if constexpr (High != Low) {
            if (n_ >= 2 * block) return blocks_at_once<High, Low, 2>();
        }
        blocks_at_once<High, Low, 1>();
    }

    template <std::size_t High, std::size_t Low, int Count>
    ECMATH_INLINE void blocks_at_once() const {
        const std::size_t blocks = n_ / block;
        for_rows([&](const Residues& z, roots w, u64* x) ECMATH_INLINE_LAMBDA {
            const u64* const end = x + n_;
            for (std::size_t node = node_ * blocks; x != end; x += Count * block, node += Count) {
                vector a[Count];
                vector b[Count];
                unroll<Count>([&]<int I>() ECMATH_INLINE_LAMBDA {
                    a[I] = vector::load(x + I * block);
                    b[I] = vector::load(x + I * block + width);
                });
                if constexpr (High != Low)
                    block_level<Forward ? High : Low, false>(z, w, a, b, node);
                // Forward there is room until the last level, and back for one level after two.
                constexpr bool tighten = Low == 1 || (!Forward && High != Low);
                block_level<Forward ? Low : High, tighten>(z, w, a, b, node);
                unroll<Count>([&]<int I>() ECMATH_INLINE_LAMBDA {
                    a[I].store(x + I * block);
                    b[I].store(x + I * block + width);
                });
            }
        });
    }

    /// The values stay in the order that the shuffles leave.
    template <std::size_t Run, bool Tighten, int Count>
    static ECMATH_INLINE void block_level(const Residues& z, roots w, vector (&a)[Count],
                                          vector (&b)[Count], std::size_t node) {
        const auto move_lanes = [&]<int I>() ECMATH_INLINE_LAMBDA {
            if constexpr (width != 8) {
                transpose<Run>(a[I], b[I]);
            } else if constexpr (Forward) {
                interleave_lanes(a[I], b[I]);
            } else {
                deal_lanes(a[I], b[I]);
            }
        };
        if constexpr (Forward && Run < width) unroll<Count>(move_lanes);
        unroll<Count>([&]<int I>() ECMATH_INLINE_LAMBDA {
            const std::size_t first = (node + I) * (width / Run);
            factor f;
            if constexpr (Run == width) {
                f = w[first];
            } else if constexpr (width == 8) {  // interleaved, the lanes take their nodes in turn
                Residues::template repeat<width / Run>(f.value, w.values + first);
                Residues::template repeat<width / Run>(f.quotient, w.quotients + first);
            } else {
                spread<Run>(f.value, w.values + first);
                spread<Run>(f.quotient, w.quotients + first);
            }
            butterfly<Tighten>(z, a[I], b[I], f);
        });
        if constexpr (!Forward && Run < width) unroll<Count>(move_lanes);
    }

    /// Swaps the odd runs of Run lanes in a with the even runs in b.
    template <std::size_t Run>
    static ECMATH_INLINE void transpose(vector& a, vector& b) {
        const vector x = a;
        a = shuffle<[](std::size_t i) { return (i & Run) != 0 ? width + i - Run : i; }>(x, b);
        b = shuffle<[](std::size_t i) { return (i & Run) != 0 ? width + i : i + Run; }>(x, b);
    }

    /// Consecutive words, each in a run of lanes.
    template <std::size_t Run>
    static ECMATH_INLINE void spread(vector& r, const u64* from) {
        const vector x = vector::load(from);
        r = shuffle<[](std::size_t i) { return i / Run; }>(x, x);
    }

    ntt_primes primes_;
    table roots_;
    rows_out x_;
    std::size_t n_;
    std::size_t node_;
};

}  // namespace ecmath::detail
