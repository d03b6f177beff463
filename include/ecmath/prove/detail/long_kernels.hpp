// What the prover adds to the kernels of Z/n: GMP for the sizes that are not unrolled, and products
// that are reduced later. Variable time.
#pragma once

#include <ecmath/core/detail/montgomery/columns.hpp>
#include <ecmath/core/detail/montgomery/ring.hpp>
#include <ecmath/core/integer.hpp>

#include <array>

namespace ecmath::detail {

using wide_words = std::array<u64, 2 * max_modulus_words>;

/// The contracts of column_kernel, for any size.
struct gmp_kernel {
    static_assert(sizeof(mp_limb_t) == sizeof(u64));

    static void wide_product(u64* wide, const u64* a, const u64* b, const montgomery_modulus& m) {
        mpn_mul_n(limbs(wide), limbs(a), limbs(b), size(m));
    }
    static void wide_square(u64* wide, const u64* a, const u64* /*a*/,
                            const montgomery_modulus& m) {
        mpn_sqr(limbs(wide), limbs(a), size(m));
    }
    /// Each row's carry waits in the word that the row has cleared.
    static void reduce(u64* r, u64* wide, const montgomery_modulus& m) {
        for (std::size_t i = 0; i < m.size; ++i) {
            wide[i] = mpn_addmul_1(limbs(wide + i), p(m), size(m), wide[i] * m.minus_inverse);
        }
        add(r, wide + m.size, wide, m);
    }
    static void multiply(u64* r, const u64* a, const u64* b, const montgomery_modulus& m) {
        wide_words wide;
        (a == b ? wide_square : wide_product)(wide.data(), a, b, m);
        reduce(r, wide.data(), m);
    }
    static constexpr auto square = multiply;

    static void add(u64* r, const u64* a, const u64* b, const montgomery_modulus& m) {
        reduce_sum(r, mpn_add_n(limbs(r), limbs(a), limbs(b), size(m)), m);
    }
    static void subtract(u64* r, const u64* a, const u64* b, const montgomery_modulus& m) {
        if (mpn_sub_n(limbs(r), limbs(a), limbs(b), size(m)) != 0) {
            mpn_add_n(limbs(r), limbs(r), p(m), size(m));
        }
    }
    /// sum += term, modulo Rp.
    static void add_wide(u64* sum, const u64* term, const montgomery_modulus& m) {
        reduce_sum(sum + m.size, mpn_add_n(limbs(sum), limbs(sum), limbs(term), 2 * size(m)), m);
    }

private:
    static mp_limb_t* limbs(u64* a) { return reinterpret_cast<mp_limb_t*>(a); }
    static const mp_limb_t* limbs(const u64* a) { return reinterpret_cast<const mp_limb_t*>(a); }
    static const mp_limb_t* p(const montgomery_modulus& m) { return limbs(m.p.data()); }
    static mp_size_t size(const montgomery_modulus& m) { return static_cast<mp_size_t>(m.size); }

    static void reduce_sum(u64* r, u64 carry, const montgomery_modulus& m) {
        if (carry != 0 || !words_below(r, m.p.data(), m.size)) {
            mpn_sub_n(limbs(r), limbs(r), p(m), size(m));
        }
    }
};

/// The two halves of a product in Z/n.
struct unreduced_operations {
    montgomery_operations::operation product;
    montgomery_operations::operation square;
    decltype(&gmp_kernel::reduce) reduce;

    template <class Kernel>
    static unreduced_operations of() {
        return {Kernel::wide_product, Kernel::wide_square, Kernel::reduce};
    }

    template <std::size_t N = max_column_words>
    static unreduced_operations for_size([[maybe_unused]] std::size_t size) {
#if defined(ECMATH_X86_ASSEMBLY)
        if constexpr (N > 0) return size == N ? of<column_kernel<N>>() : for_size<N - 1>(size);
#endif
        return of<gmp_kernel>();
    }
};

/// The longest modulus for which montgomery_operations_for is faster than GMP.
#if defined(ECMATH_X86_ASSEMBLY)
inline constexpr std::size_t max_own_kernel_words = max_column_words;
#else
inline constexpr std::size_t max_own_kernel_words = max_unrolled_prime_words;
#endif

}  // namespace ecmath::detail
