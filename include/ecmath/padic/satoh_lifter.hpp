// Satoh's canonical lift in odd characteristic, and what any such algorithm has to provide.
#pragma once

#include <ecmath/core/run_options.hpp>
#include <ecmath/field/extension_field.hpp>

#include <concepts>
#include <functional>
#include <string_view>

namespace ecmath {

/// The least N with p^N > 4 sqrt(q): the precision at which the unit root determines the trace.
ECMATH_API int unit_root_digits(const extension_field_description& field);

/// Tate's b2, c4, c6 and `discriminant` of an ordinary curve whose j is neither 0 nor 1728.
struct ordinary_invariants {
    extension_element b2, c4, c6, discriminant;
};

/// Gives, modulo p^unit_root_digits, the root of X^2 - tX + q that is a unit of Z_p; or 0 if the
/// curve proves to be supersingular. Threads may share one.
using unit_root_function = std::function<integer(const ordinary_invariants&, const run_options&)>;

/// A method of counting over F_p^k by a lift. prepare(field, options) does the work that depends on
/// the field alone.
template <class L>
concept odd_lifter =
    requires(const L& method, const extension_field& field, const run_options& options) {
        { L::name } -> std::convertible_to<std::string_view>;
        { method.prepare(field, options) } -> std::convertible_to<unit_root_function>;
    };

/// An odd_lifter that lifts j by Newton's method, with Harley's recursion for each step, and takes
/// the norm of the derivative of Frobenius. Time and memory grow linearly with p.
struct satoh_lifter {
    /// The name by which results and messages call it.
    static constexpr std::string_view name = "satoh";

    /// Whether p < 2^13, or else p < 2^17 and q has at most 1024 bits.
    ECMATH_API static bool supports(const extension_field_description& field);
    /// Throws limit_exceeded unless the field is supported, as prepare does.
    ECMATH_API static void require_support(const extension_field_description& field);
    /// Does the work that depends on the field alone, and returns the function that lifts a curve.
    [[nodiscard]] ECMATH_API unit_root_function prepare(const extension_field& field,
                                                        const run_options& options) const;
};

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/padic/detail/satoh_lifter_impl.hpp>
#endif
