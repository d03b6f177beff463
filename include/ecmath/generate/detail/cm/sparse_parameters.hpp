// The parameters x of a family in order of their signed weight, with a given 2-adicity of r - 1.
#pragma once

#include <ecmath/cm/pairing_families.hpp>
#include <ecmath/generate/detail/cm/numbering.hpp>

#include <algorithm>
#include <string>
#include <vector>

namespace ecmath::detail {

/// The number of non-zero digits in the non-adjacent form, which no signed binary form beats.
inline int signed_weight(const integer& x) {
    const integer n = abs(x);
    return static_cast<int>(mpz_hamdist(raw(integer{3 * n}), raw(n)));
}

/// The x that are `residue` modulo 2^bits.
struct dyadic_class {
    integer residue;
    int bits;
};

/// Adds the largest classes within `start` on which f is 0 modulo 2^precision. With x = a + 2^j y,
/// f vanishes if all its coefficients in y do, and never does if the constant has fewest factors 2.
inline void add_dyadic_roots(const std::vector<integer>& f, int precision,
                             const dyadic_class& start, std::vector<dyadic_class>& roots) {
    std::vector<integer> g = f;
    for (std::size_t i = 0; i < g.size(); ++i) {
        for (std::size_t k = g.size() - 1; k > i; --k) g[k - 1] += start.residue * g[k];
    }
    const auto valuation = [&](std::size_t i) {
        if (g[i] == 0) return precision;
        return std::min(precision, static_cast<int>(mpz_scan1(raw(g[i]), 0) + i * start.bits));
    };
    int varying = precision;
    for (std::size_t i = 1; i < g.size(); ++i) varying = std::min(varying, valuation(i));
    if (valuation(0) < varying) return;
    if (varying == precision) return roots.push_back(start);
    add_dyadic_roots(f, precision, {start.residue, start.bits + 1}, roots);
    add_dyadic_roots(f, precision, {start.residue + power_of_two(start.bits), start.bits + 1},
                     roots);
}

/// Numbers x = a + 2^j y, where a mod 2^j is a class on which 2^two_adicity divides r - 1, with
/// |a| least. They come in blocks: by the weight of a plus that of y, then by class, and then by
/// y's leading digits. The seed shuffles each block.
class sparse_parameters {
public:
    /// Covers every x with least <= |x| <= most, and some beyond.
    sparse_parameters(const rational_polynomial& order, int two_adicity, const integer& least,
                      const integer& most, std::string_view seed) {
        std::vector<integer> f(order.terms.begin(), order.terms.end());
        f[0] -= order.denominator;
        std::vector<dyadic_class> classes;
        add_dyadic_roots(f, two_adicity + std::countr_zero<unsigned>(order.denominator), {0, 0},
                         classes);
        for (dyadic_class& c : classes) {
            if (2 * c.residue > power_of_two(c.bits)) c.residue -= power_of_two(c.bits);
        }
        for (int weight = 0; weight <= bit_length(most) + 2 && size_ < most_candidates; ++weight) {
            for (const dyadic_class& c : classes) {
                // A form with its leading digit at place e lies between 2/3 and 4/3 of 2^e.
                const integer low = (least - abs(c.residue)) >> c.bits;
                const integer high = (most + abs(c.residue)) >> c.bits;
                const int digits = weight - signed_weight(c.residue);
                if (digits == 0 && low <= 0) add_block(c, {}, seed);
                for (int e = 0; digits > 0 && 2 * power_of_two(e) <= 3 * high; ++e) {
                    if (4 * power_of_two(e) < 3 * low) continue;
                    add_blocks(c, {power_of_two(e), digits - 1, e - 1}, {low, high}, seed);
                }
            }
        }
    }

    [[nodiscard]] const integer& size() const { return size_; }

    /// For an index below size().
    [[nodiscard]] integer operator[](u64 index) const {
        const block& b = *std::prev(std::ranges::upper_bound(blocks_, index, {}, &block::first));
        integer rank = b.shuffle[index - static_cast<u64>(b.first)];
        const integer signs = rank;
        rank >>= b.y.digits + 1;
        integer y = b.y.head;
        // The combinatorial number system; spreading the places by one keeps them apart.
        for (int k = b.y.digits, place = b.y.room - k; k > 0; --k, --place) {
            integer below = binomial(place, k);
            for (; below > rank; --place) (below *= place - k) /= place;
            rank -= below;
            const integer digit = power_of_two(place + k - 1);
            y += bit_test(signs, k) ? -digit : digit;
        }
        return b.base.residue + (bit_test(signs, 0) ? -y : y) * power_of_two(b.base.bits);
    }

private:
    static constexpr u64 most_candidates = u64{1} << 63;

    /// y = +-(head + z), where z has `digits` digits in the places below `room`.
    struct pattern {
        integer head{};
        int digits = 0;
        int room = 0;
    };

    /// The wanted |y|.
    struct window {
        integer low;
        integer high;
    };

    struct block {
        integer first;  ///< its first index
        dyadic_class base;
        pattern y;
        shuffled_range shuffle;
    };

    static integer binomial(int n, int k) {
        integer c;
        if (n >= 0) mpz_bin_uiui(raw(c), n, k);
        return c;
    }

    /// For a p of degree 8 in x, the window is a twelfth of an octave, and sparse numbers crowd
    /// about the powers of 2. So patterns are split by their next digit until they fit it.
    void add_blocks(const dyadic_class& base, const pattern& y, const window& wanted,
                    std::string_view seed) {
        const integer reach = y.digits == 0 ? 0 : power_of_two(std::max(y.room, 0));
        if (y.head + reach < wanted.low || y.head - reach > wanted.high) return;
        const bool fits = y.head - reach >= wanted.low && y.head + reach <= wanted.high;
        if (fits || y.room <= 0) return add_block(base, y, seed);
        const integer next = power_of_two(y.room - 1);
        add_blocks(base, {y.head - next, y.digits - 1, y.room - 2}, wanted, seed);
        add_blocks(base, {y.head, y.digits, y.room - 1}, wanted, seed);
        add_blocks(base, {y.head + next, y.digits - 1, y.room - 2}, wanted, seed);
    }

    void add_block(const dyadic_class& base, const pattern& y, std::string_view seed) {
        const integer count = y.digits == 0
                                  ? integer{y.head == 0 ? 1 : 2}
                                  : binomial(y.room - y.digits + 1, y.digits) << (y.digits + 1);
        if (count == 0) return;
        blocks_.push_back({size_, base, y, {count, "cm-sparse", seed, ""}});
        size_ += count;
    }

    std::vector<block> blocks_;
    integer size_ = 0;
};

}  // namespace ecmath::detail
