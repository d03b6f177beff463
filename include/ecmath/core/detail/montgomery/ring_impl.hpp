// The choice of a kernel for each size of Z/n.
#pragma once

#include <ecmath/core/detail/montgomery/ring.hpp>

#include <ecmath/core/detail/arch/cpu.hpp>
#include <ecmath/core/detail/montgomery/columns.hpp>
#include <ecmath/core/detail/montgomery/register_sums.hpp>
#include <ecmath/core/detail/montgomery/wide_rows.hpp>

namespace ecmath::detail {

/// Rows in registers if the CPU has ADX, and columns otherwise: the compiler unrolls the short ones
/// and the assembler the long.
template <std::size_t N>
montgomery_operations unrolled_operations() {
    using kernel = montgomery_kernel<(N > max_unrolled_prime_words ? 0 : N)>;
#if defined(ECMATH_X86_ASSEMBLY)
    if constexpr (N > max_unrolled_prime_words) {
        return montgomery_operations::of<column_kernel<N>>();
    } else if constexpr (N > 1) {
        montgomery_operations chosen{register_sums<N>::add, register_sums<N>::subtract,
                                     kernel::multiply, kernel::multiply};
        if (!cpu().two_carry_chains) return chosen;
        if constexpr (N > max_row_words) {
            chosen.multiply = wide_row_kernel<N>::multiply;
            chosen.square = wide_row_kernel<N>::square;
        } else {
            chosen.multiply = chosen.square = kernel::multiply_with_adx;
        }
        return chosen;
    } else
#endif
    {
        return {kernel::add, kernel::subtract, kernel::multiply, kernel::multiply};
    }
}

template <std::size_t N = max_column_words>
montgomery_operations operations_up_to(std::size_t size) {
    if constexpr (N > 0) {
        if (size != N) return operations_up_to<N - 1>(size);
    }
    return unrolled_operations<N>();
}

ECMATH_API montgomery_operations montgomery_operations_for(std::size_t size) {
    return operations_up_to(size);
}

}  // namespace ecmath::detail
