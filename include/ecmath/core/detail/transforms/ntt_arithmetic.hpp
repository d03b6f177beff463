// Vectors of residues modulo an NTT prime m, in two representations with one interface.
// A residue is "tight" between operations, and "loose" between the levels of a transform.
#pragma once

#include <ecmath/core/detail/arch/fused.hpp>
#include <ecmath/core/detail/arch/ifma.hpp>
#include <ecmath/core/detail/arch/lanes.hpp>
#include <ecmath/core/detail/exact_doubles.hpp>
#include <ecmath/core/detail/transforms/ntt_kernels.hpp>

#include <bit>
#include <cstring>

namespace ecmath::detail {

/// Integers in Montgomery's form with radix 2^52 > 16m, on the two multiply-adds of `Multiplier`.
/// Those read 52 bits, so the bits above may hold anything. Tight is [0, 4m] and loose is [0, 16m].
/// Settled is tight, with nothing above.
template <class Multiplier, int Width>
class integer_residues {
public:
    using vector = lanes<u64, Width>;
    static constexpr u64 modulus_bound = u64{1} << 48;
    static constexpr std::size_t max_terms = 1024;  // keeps both sums below 2^63
    static constexpr bool is_signed = false;

    static void prepare(ntt_prime& prime) {
        prime.modulus_word = prime.m;
        prime.inverse_word = inverse_mod_word(prime.m) & low_52;
        prime.reciprocal_word = static_cast<u64>((u128{1} << 104) / prime.m);
    }
    static u64 radix(u64 m) { return (low_52 + 1) % m; }
    static u64 encode(u64 value, u64 m) { return static_cast<u64>((u128{value} << 52) % m); }
    static u64 decode(u64 word, const ntt_prime& prime) {
        const u64 q = word * prime.inverse_word & low_52;
        const auto high = static_cast<u64>(u128{q} * prime.m >> 52);
        return high == 0 ? 0 : prime.m - high;
    }
    static ntt_constant constant(u64 c, u64 m) {
        return {c, static_cast<u64>((u128{c} << 52) / m)};
    }
    static u64 fraction(u64 numerator) { return numerator >> 12; }
    static u64 whole_number(u64 value) { return value; }
    static void from_signed(u64* out, const double* in, std::size_t n, u64 m) {
        for (std::size_t i = 0; i < n; ++i) out[i] = static_cast<i64>(in[i]) + m;
    }
    static void to_signed(double* out, const u64* in, std::size_t n, u64 m) {
        for (std::size_t i = 0; i < n; ++i) {
            const u64 wraps = u64{in[i] > m / 2} + u64{in[i] > m + m / 2};
            out[i] = static_cast<double>(static_cast<i64>(in[i] - wraps * m));
        }
    }
    static ECMATH_INLINE void broadcast(vector& r, u64 word) { Multiplier::broadcast(r, word); }

    template <std::size_t Count>
    static ECMATH_INLINE void repeat(vector& r, const u64* from) {
        Multiplier::template repeat<Count>(r, from);
    }

    ECMATH_INLINE explicit integer_residues(const ntt_prime& prime) {
        broadcast(m_, prime.m);
        broadcast(minus_m_, low_52 + 1);
        broadcast(inverse_, prime.inverse_word);
        broadcast(barrett_, prime.reciprocal_word);
        broadcast(sixteen_, 16);
        twice_m_ = m_ + m_;
        minus_m_ = minus_m_ - m_;
        barrett_ = barrett_ >> 40;
    }

    /// Loose to below 1.2m, by the quotient x/2^48.
    ECMATH_INLINE void tighten(vector& x) const {
        vector q{};
        Multiplier::add_high(q, x, sixteen_);
        Multiplier::add_low(x, q, minus_m_);
    }
    /// Tight to settled.
    static ECMATH_INLINE void settle(vector& x) { x = x & low_52; }
    /// Makes a product by a constant fit to be one factor of accumulate(), or to begin it.
    static ECMATH_INLINE void settle_product(vector& x) { settle(x); }
    /// Two tight operands give at most 8m.
    ECMATH_INLINE void add(vector& x, const vector& y) const { x = x + y; }
    ECMATH_INLINE void subtract(vector& x, const vector& y) const {
        x = x + (twice_m_ + twice_m_) - y;
    }
    /// y is tight, or a sum of two tight words if Doubled.
    template <bool Doubled = false>
    ECMATH_INLINE void sum_and_difference(vector& x, vector& y) const {
        const vector sum = x + y;
        y = x + (twice_m_ << (Doubled ? 2 : 1)) - y;
        x = sum;
    }

    /// Loose to below 2m, by Shoup's method.
    ECMATH_INLINE void multiply(vector& x, const vector& c, const vector& quotient) const {
        vector r{};
        add_product(r, x, c, quotient);
        x = r;
    }
    /// Settled, as the high half of xy is below m for tight operands, and below 2m for 5.2m each.
    ECMATH_INLINE void multiply(vector& x, const vector& y) const {
        vector low{};
        vector high = m_;
        Multiplier::add_low(low, x, y);
        Multiplier::add_high(high, x, y);
        x = high - cancelling(low);
    }

    /// Both results exceed x by at most 2m.
    template <bool Tighten>
    ECMATH_INLINE void forward(vector& x, vector& y, const vector& w, const vector& q) const {
        if (Tighten) tighten(x);
        const vector total = x + x + twice_m_;
        add_product(x, y, w, q);
        y = total - x;
    }
    /// Operands are tight, or sums of two tight words if Tighten.
    template <bool Tighten>
    ECMATH_INLINE void inverse(vector& x, vector& y, const vector& w, const vector& q) const {
        sum_and_difference<Tighten>(x, y);
        if (Tighten) tighten(x);
        multiply(y, w, q);
    }

    /// A sum of up to max_terms products, begun at a settled value.
    struct accumulator {
        vector low;
        vector high;
    };
    ECMATH_INLINE void begin(accumulator& sum, const vector& x) const {
        sum.low = vector{};
        sum.high = x;
    }
    static ECMATH_INLINE void accumulate(accumulator& sum, const vector& a, const vector& b) {
        Multiplier::add_low(sum.low, a, b);
        Multiplier::add_high(sum.high, a, b);
    }
    /// Barrett's quotient, from floor(2^64/m), is short by less than 1.1.
    ECMATH_INLINE void finish(vector& r, const accumulator& sum) const {
        r = sum.high + (sum.low >> 52) + m_ - cancelling(sum.low);
        vector q{};
        Multiplier::add_high(q, r >> 12, barrett_);
        Multiplier::add_low(r, q, minus_m_);
        r = r & low_52;
    }

    /// sum += y times a fraction, short by under 1.13 if y is below 2m, and 1.08 below 1.2m.
    static ECMATH_INLINE void estimate(vector& sum, const vector& y, const vector& fraction) {
        Multiplier::add_high(sum, y, fraction);
    }
    /// sum += y/m for such a y, settled, and short by as many units of 2^-52. The reciprocal is
    /// 2^104/m, whose bits above the low 52 are 16.
    static ECMATH_INLINE void add_ratio(vector& sum, const vector& y, const vector& reciprocal) {
        sum = sum + (y << 4);
        Multiplier::add_high(sum, y, reciprocal);
    }
    static ECMATH_INLINE void round_ratios(vector& sum) { sum.v = (sum.v + (low_52 >> 1)) >> 52; }
    /// Leaves the whole part of a sum of ratios, and gives that of its fraction times n.
    static ECMATH_INLINE void scale_fraction(vector& sum, vector& scaled, const vector& n) {
        scaled = vector{};
        Multiplier::add_high(scaled, sum, n);
        sum = sum >> 52;
    }
    static ECMATH_INLINE void split(vector& low, vector& high) {
        high = low >> residue_reduction::split_bits;
        low = low & ((u64{1} << residue_reduction::split_bits) - 1);
    }

private:
    static constexpr u64 low_52 = (u64{1} << 52) - 1;

    ECMATH_INLINE void add_product(vector& sum, const vector& x, const vector& c,
                                   const vector& quotient) const {
        vector q{};
        Multiplier::add_high(q, x, quotient);
        Multiplier::add_low(sum, x, c);
        Multiplier::add_low(sum, q, minus_m_);
    }

    /// The high half of the multiple of m whose low half is this one.
    [[nodiscard]] ECMATH_INLINE vector cancelling(const vector& low) const {
        vector q{};
        vector high{};
        Multiplier::add_low(q, low, inverse_);
        Multiplier::add_high(high, q, m_);
        return high;
    }

    vector m_, twice_m_, minus_m_, inverse_, barrett_, sixteen_;
};

/// The multiply-adds on one word.
struct word_multiplier {
    using vector = lanes<u64, 1>;
    static ECMATH_INLINE void broadcast(vector& r, u64 word) { r.v[0] = word; }
    static ECMATH_INLINE void add_low(vector& sum, const vector& a, const vector& b) {
        sum.v[0] += a.v[0] * b.v[0] & ((u64{1} << 52) - 1);
    }
    static ECMATH_INLINE void add_high(vector& sum, const vector& a, const vector& b) {
        sum.v[0] += static_cast<u64>(u128{a.v[0] << 12} * (b.v[0] & ((u64{1} << 52) - 1)) >> 64);
    }
};

#if defined(ECMATH_TARGET_FUSED)

/// Signed integers held in doubles. In size, settled is at most m/2, tight at most 1.25m, and loose
/// at most 5m < 2^52. A product is split exactly into its rounded value and an FMA's remainder.
class double_residues : fused {
public:
    using vector = lanes<u64, width>;
    static constexpr u64 modulus_bound = (u64{1} << 52) / 5;
    static constexpr std::size_t max_terms = 11;
    static constexpr bool is_signed = true;

    static void prepare(ntt_prime& prime) {
        prime.modulus_word = word(static_cast<double>(prime.m));
        prime.inverse_word = prime.reciprocal_word = word(1 / static_cast<double>(prime.m));
    }
    static u64 radix(u64 /*m*/) { return 1; }
    static u64 encode(u64 value, u64 m) {
        return word(static_cast<double>(static_cast<i64>(2 * value > m ? value - m : value)));
    }
    static u64 decode(u64 bits, const ntt_prime& prime) {
        return (static_cast<i64>(std::bit_cast<double>(bits)) + 2 * prime.m) % prime.m;
    }
    static ntt_constant constant(u64 c, u64 m) {
        const u64 value = encode(c, m);
        return {value, word(std::bit_cast<double>(value) / static_cast<double>(m))};
    }
    static u64 fraction(u64 numerator) { return word(static_cast<double>(numerator) * 0x1p-64); }
    static u64 whole_number(u64 value) {
        return word(static_cast<double>(static_cast<i64>(value)));
    }
    static void from_signed(u64* out, const double* in, std::size_t n, u64 /*m*/) {
        std::memcpy(out, in, n * sizeof(u64));
    }
    static void to_signed(double* out, const u64* in, std::size_t n, u64 /*m*/) {
        std::memcpy(out, in, n * sizeof(u64));
    }
    ECMATH_TARGET_FUSED static void broadcast(vector& r, u64 bits) {
        r.v = vector::native(all_words(bits));
    }

    ECMATH_INLINE explicit double_residues(const ntt_prime& prime) {
        broadcast(m_, prime.modulus_word);
        broadcast(inverse_, prime.inverse_word);
    }

    /// Any integer below 2^53 to settled.
    ECMATH_TARGET_FUSED void tighten(vector& x) const {
        set(x, product_from(nearest_product(x, inverse_), get(m_), get(x)));
    }
    ECMATH_TARGET_FUSED void settle(vector& x) const { tighten(x); }
    static ECMATH_INLINE void settle_product(vector& /*x*/) {}
    ECMATH_TARGET_FUSED static void add(vector& x, const vector& y) { set(x, get(x) + get(y)); }
    ECMATH_TARGET_FUSED static void subtract(vector& x, const vector& y) {
        set(x, get(x) - get(y));
    }
    template <bool Doubled = false>
    ECMATH_TARGET_FUSED static void sum_and_difference(vector& x, vector& y) {
        const doubles sum = get(x) + get(y);
        set(y, get(x) - get(y));
        set(x, sum);
    }

    /// Loose to at most 0.625m: c/m is off by at most 2^-55, so the quotient by 1/2 + 1/8.
    ECMATH_TARGET_FUSED void multiply(vector& x, const vector& c, const vector& quotient) const {
        const doubles q = nearest_product(x, quotient);
        const doubles high = get(x) * get(c);
        set(x, product_from(q, get(m_), high) + product_minus(get(x), get(c), high));
    }
    /// Tight operands give at most 0.82m: the quotient is below 1.25 2^50, to two roundings.
    ECMATH_TARGET_FUSED void multiply(vector& x, const vector& y) const {
        vector high;
        set(high, get(x) * get(y));
        const doubles low = product_minus(get(x), get(y), get(high));
        set(x, product_from(nearest_product(high, inverse_), get(m_), get(high)) + low);
    }

    /// Both results exceed x by at most 0.625m.
    template <bool Tighten>
    ECMATH_TARGET_FUSED void forward(vector& x, vector& y, const vector& w, const vector& q) const {
        if (Tighten) tighten(x);
        multiply(y, w, q);
        sum_and_difference(x, y);
    }
    /// Operands of up to 2.5m are allowed.
    template <bool Tighten>
    ECMATH_TARGET_FUSED void inverse(vector& x, vector& y, const vector& w, const vector& q) const {
        sum_and_difference(x, y);
        if (Tighten) tighten(x);
        multiply(y, w, q);
    }

    /// `high` starts at 7m 2^50, and eleven products of 0.625m by m/2 keep it between m 2^52 and
    /// 2^103. Each rounding of it is recovered exactly, and is at most 2^49.
    struct accumulator {
        lanes<double, width> low;
        lanes<double, width> high;
    };
    ECMATH_TARGET_FUSED void begin(accumulator& sum, const vector& x) const {
        sum.low.v = get(x);
        sum.high.v = get(m_) * all(0x7p50);
    }
    ECMATH_TARGET_FUSED static void accumulate(accumulator& sum, const vector& a, const vector& b) {
        const doubles high = product_plus(get(a), get(b), sum.high.v);
        sum.low.v += product_plus(get(a), get(b), sum.high.v - high);
        sum.high.v = high;
    }
    /// The quotient is too large to have a fraction, and is off by under 2.3. With the start and
    /// the roundings, the remainder is then below 2^53.
    ECMATH_TARGET_FUSED void finish(vector& r, const accumulator& sum) const {
        const doubles q = sum.high.v * get(inverse_);
        set(r, product_from(q, get(m_), sum.high.v) + sum.low.v);
        tighten(r);
    }

    /// sum += y times a fraction. Over k terms, each is off by under (k + 1)/20.
    ECMATH_TARGET_FUSED static void estimate(vector& sum, const vector& y, const vector& fraction) {
        set(sum, product_plus(get(y), get(fraction), get(sum)));
    }
    static ECMATH_INLINE void add_ratio(vector& sum, const vector& y, const vector& reciprocal) {
        estimate(sum, y, reciprocal);
    }
    ECMATH_TARGET_FUSED static void round_ratios(vector& sum) { set(sum, nearest(get(sum))); }
    ECMATH_TARGET_FUSED static void scale_fraction(vector& sum, vector& scaled, const vector& n) {
        const doubles whole = nearest(get(sum));
        set(scaled, nearest((get(sum) - whole) * get(n)));
        set(sum, whole);
    }
    ECMATH_TARGET_FUSED static void split(vector& low, vector& high) {
        constexpr double unit = 1 << residue_reduction::split_bits;
        set(high, nearest(get(low) * all(1 / unit)));
        set(low, nearest(product_from(get(high), all(unit), get(low))));
    }

private:
    static u64 word(double x) { return std::bit_cast<u64>(x); }
    ECMATH_TARGET_FUSED static doubles get(const vector& x) { return doubles(x.v); }
    ECMATH_TARGET_FUSED static void set(vector& x, doubles value) { x.v = vector::native(value); }
    /// For |ab| <= 2^51: next to 1.5 2^52, doubles are the integers.
    ECMATH_TARGET_FUSED static doubles nearest_product(const vector& a, const vector& b) {
        const doubles shift = all(0x1.8p52);
        return product_plus(get(a), get(b), shift) - shift;
    }

    vector m_, inverse_;
};

#endif

}  // namespace ecmath::detail
