// The Montgomery ladder of Lopez and Dahab, on abscissas alone. Constant time: its branches and
// addresses depend on the field and on the number of steps only.
#pragma once

#include <ecmath/core/ct.hpp>
#include <ecmath/core/detail/gf2/twin_kernels.hpp>
#include <ecmath/field/binary_field.hpp>

namespace ecmath::detail::gf2 {

/// The elements that a ladder works on, in order. Each takes a stride of words.
enum ladder_slot : u8 { slot_x0, slot_z0, slot_x1, slot_z1, slot_x, slot_root, slot_spare };
inline constexpr int ladder_slots = slot_spare + 4;

/// Runs over the low `bits` bits of k. A step costs 6M + 4S, as five pairs.
template <class Twins>
ECMATH_INLINE void ladder_steps(const Twins& twins, u64* space, const u64* k, int bits) {
    const int stride = twins.stride();
    const auto at = [=](int slot) ECMATH_INLINE_LAMBDA { return space + slot * stride; };
    u64 *const x0 = at(slot_x0), *const z0 = at(slot_z0), *const x1 = at(slot_x1);
    u64 *const z1 = at(slot_z1), *const s = at(slot_spare), *const t = at(slot_spare + 1);
    u64 *const u = at(slot_spare + 2), *const v = at(slot_spare + 3);
    const auto each_block = [stride](const auto& f) ECMATH_INLINE_LAMBDA {
        _Pragma("GCC unroll 3") for (int j = 0; j < stride; j += 2) f(j);
    };
    const auto exchange = [&](u64 condition) ECMATH_INLINE_LAMBDA {
        const u64 mask = ct::mask::from_bit(condition).bits();
        each_block([&](int j) ECMATH_INLINE_LAMBDA {
            const block dx = (load(x0 + j) ^ load(x1 + j)) & mask;
            const block dz = (load(z0 + j) ^ load(z1 + j)) & mask;
            store(x0 + j, load(x0 + j) ^ dx);
            store(x1 + j, load(x1 + j) ^ dx);
            store(z0 + j, load(z0 + j) ^ dz);
            store(z1 + j, load(z1 + j) ^ dz);
        });
    };
    u64 swapped = 0;
    for (int i = bits - 1; i >= 0; --i) {
        const u64 digit = k[i / 64] >> (i % 64);
        exchange(digit ^ swapped);
        swapped = digit;
        // The sum: z1 = (x0 z1 + x1 z0)^2 and x1 = x z1 + (x0 z1)(x1 z0).
        // The double: z0 = (x0 z0)^2 and x0 = (x0 + b^(1/4) z0)^4.
        twins.multiply({s, x0, z1}, {t, x1, z0});
        twins.multiply({v, x0, z0}, {u, at(slot_root), z0});
        each_block([&](int j) ECMATH_INLINE_LAMBDA {
            store(z1 + j, load(s + j) ^ load(t + j));
            store(x0 + j, load(x0 + j) ^ load(u + j));
        });
        twins.square({z1, z1}, {x0, x0});
        twins.multiply({x1, at(slot_x), z1}, {s, s, t});
        twins.square({z0, v}, {x0, x0});
        each_block([&](int j) ECMATH_INLINE_LAMBDA { store(x1 + j, load(x1 + j) ^ load(s + j)); });
    }
    exchange(swapped);
}

#if defined(__x86_64__)

template <int W, int R>
ECMATH_TARGET_VPCLMUL ECMATH_NOINLINE void inlined_ladder(const field_core& field, u64* space,
                                                          const u64* k, int bits) {
    constexpr int stride = padded(W);
    u64 local[ladder_slots * stride];  // which the compiler can keep in registers
    ECMATH_GF2_UNROLL for (int j = 0; j < slot_spare * stride; j += 2)
        store(local + j, load(space + j));
    ladder_steps(inlined_twins<W, R>(field), local, k, bits);
    ECMATH_GF2_UNROLL for (int j = 0; j < slot_x * stride; j += 2)
        store(space + j, load(local + j));
    const u64 one[stride]{1};  // a product by it completes the reduction
    for (int j = 0; j < slot_x * stride; j += stride) field.multiply(space + j, space + j, one);
}

#endif

/// Dispatches once for a whole ladder. Up to degree 320 a step is bound by latency, so the usual
/// polynomials get one without calls; up to `Most` words there are vector kernels. A template, so
/// that only the programs that run a ladder compile them.
template <int Most = 9>
void run_ladder(const field_core& field, u64* space, const u64* k, int bits) {
    called_twins twins{field};
#if defined(__x86_64__)
    if (has_vector_twins(field)) {
        const int tail = field.barrett().tail_size;
        void (*inlined)(const field_core&, u64*, const u64*, int) = nullptr;
        for_word_count<Most>(field.size(), [&]<int W>() {
            if constexpr (W >= 3 && W <= 5) {
                constexpr int longest_tail = W == 4 ? 2 : 1;
                if (tail <= longest_tail) inlined = inlined_ladder<W, longest_tail>;
            }
            if constexpr (W >= 3) {
                twins.multiply_kernel = twin_entries<W>::multiply;
                twins.square_kernel = twin_entries<W>::square;
            }
        });
        if (inlined != nullptr) return inlined(field, space, k, bits);
    }
#endif
    ladder_steps(twins, space, k, bits);
}

#if defined(ECMATH_COMPILED)
extern template void run_ladder<>(const field_core&, u64*, const u64*, int);
#endif

/// kP = (x0 : z0) and (k + 1)P = (x1 : z1), from the abscissa of P. The formulas do not involve a,
/// so P may be on the curve or on its twist, and they hold at infinity, (1 : 0), and at x = 0.
class ladder_result {
public:
    ladder_result(const field_core& field, const u64* b, const u64* x, const u64* k, int bits)
        : stride_(field.stride()), space_(ladder_slots * stride_) {
        at(slot_x0)[0] = at(slot_z1)[0] = 1;
        field.assign(at(slot_x1), x);
        field.assign(at(slot_x), x);
        field.sqrt(at(slot_root), b);
        field.sqrt(at(slot_root), at(slot_root));
        run_ladder(field, space_.data(), k, bits);
    }

    ladder_result(const ladder_result&) = delete;
    ladder_result& operator=(const ladder_result&) = delete;
    ~ladder_result() { ct::wipe(space_.data(), space_.size() * sizeof(u64)); }

    [[nodiscard]] u64* at(int slot) { return space_.data() + slot * stride_; }

    /// Whether (k + i)P is the point at infinity, for i = 0 or 1.
    [[nodiscard]] ct::mask at_infinity(int i) {
        return ct::mask::is_zero(any_bits(at(i == 0 ? slot_z0 : slot_z1), stride_));
    }

private:
    int stride_;
    std::vector<u64> space_;
};

/// x(P) becomes x(kP), or 0 if kP is the point at infinity.
ECMATH_NOINLINE inline void ladder_abscissa(const field_core& field, const u64* b, u64* x,
                                            const u64* k, int bits) {
    ladder_result r(field, b, x, k, bits);
    field.invert(r.at(slot_z0), r.at(slot_z0));
    field.multiply(x, r.at(slot_x0), r.at(slot_z0));
}

/// (x, y) becomes k(x, y), or (0, 0) if that is the point at infinity, which the mask tells.
///
/// With x' = x0/z0, y' = y + (x + x')((x0 + x z0)(x1 + x z1) + (x^2 + y) z0 z1) / (x z0 z1).
/// That fails only if kP is infinity or -P, which are also the only multiples when x = 0.
ECMATH_NOINLINE inline ct::mask ladder_with_ordinate(const field_core& field, const u64* b, u64* x,
                                                     u64* y, const u64* k, int bits) {
    ladder_result r(field, b, x, k, bits);
    const ct::mask infinity = r.at_infinity(0);
    const ct::mask negated = r.at_infinity(1);
    u64 *const x0 = r.at(slot_x0), *const z0 = r.at(slot_z0), *const x1 = r.at(slot_x1),
               *const z1 = r.at(slot_z1);
    u64 *const s = r.at(slot_spare), *const t = r.at(slot_spare + 1),
               *const u = r.at(slot_spare + 2);
    field.multiply(s, x, z1);
    field.add(x1, x1, s);
    field.multiply(t, x, z0);
    field.add(t, t, x0);
    field.multiply(x1, x1, t);
    field.multiply(z1, z1, z0);
    field.square(t, x);
    field.add(t, t, y);
    field.multiply(t, t, z1);
    field.add(t, t, x1);  // the long bracket
    field.multiply(u, s, z0);
    field.invert(u, u);
    field.multiply(x0, x0, s);
    field.multiply(x0, x0, u);  // x'
    field.add(s, x, x0);
    field.multiply(t, t, s);
    field.multiply(t, t, u);
    for (int i = 0; i < field.size(); ++i) {
        y[i] = (y[i] ^ ct::select(negated, x[i], t[i])) & ~infinity.bits();
        x[i] = ct::select(negated, x[i], x0[i]) & ~infinity.bits();
    }
    return infinity;
}

/// Enough to cover the frames of a ladder and of the products under it.
inline void wipe_ladder_frames(const field_core& field) {
    if (field.kernels().hardware && field.size() <= short_words) return ct::wipe_stack<8192>();
    ct::wipe_stack<65536>();
}

}  // namespace ecmath::detail::gf2
