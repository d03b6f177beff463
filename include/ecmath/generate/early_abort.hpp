// Small factors of a binary curve's order, found for a fraction of the cost of counting its points.
// Variable time.
#pragma once

#include <ecmath/curve/binary_curve.hpp>

#include <array>
#include <optional>
#include <string>

namespace ecmath {

/// The divisors that have a quick test: 8, and the odd primes up to 19.
inline constexpr std::array early_abort_divisors{8, 3, 5, 7, 11, 13, 17, 19};

/// Whether l, one of early_abort_divisors, divides the number of points of y^2 + xy = x^3 + b or of
/// its quadratic twist. From l = 11 on, about one curve in l^3 is left undecided.
/// Throws invalid_input for another l, for b = 0 and for a b of another field.
ECMATH_API std::optional<bool> divides_either_order(int l, const binary_field<>& field,
                                                    const binary_field<>::element& b);

/// The same for a curve with any a, over a fixed or a run-time field.
template <binary_modulus Modulus>
std::optional<bool> divides_either_order(int l, const binary_curve<Modulus>& curve) {
    // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): a fixed field is converted
    const binary_field<> field(curve.field());
    return divides_either_order(l, field, field.adopt(curve.b()));
}

/// The first of early_abort_divisors that is shown to divide the order of the curve or of its
/// twist, passing over those that divide `cofactor`. A search drops a curve that has one. Throws
/// invalid_input for the cofactor 0.
template <binary_modulus Modulus>
std::optional<int> early_abort_divisor(const binary_curve<Modulus>& curve,
                                       std::uint64_t cofactor = 4) {
    if (cofactor == 0) throw invalid_input("a cofactor must be positive");
    for (const int l : early_abort_divisors) {
        if (cofactor % l != 0 && divides_either_order(l, curve).value_or(false)) return l;
    }
    return std::nullopt;
}

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/generate/detail/early_abort_impl.hpp>
#endif
