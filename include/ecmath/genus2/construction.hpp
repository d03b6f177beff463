// The curve of a Weil number: a root of the class polynomials modulo p, Mestre's construction, the
// right twist, and the proof of its orders. Variable time.
#pragma once

#include <ecmath/core/run_options.hpp>
#include <ecmath/genus2/class_polynomials.hpp>
#include <ecmath/genus2/description.hpp>
#include <ecmath/genus2/weil_numbers.hpp>

#include <optional>

namespace ecmath {

namespace detail {

/// Whether the Jacobian has a Kummer surface in Gaudry's model over F_p, if its order is 16 times
/// an odd number: pi is 1 modulo 2, and p is 1 modulo 4 or 8 divides s1.
inline bool allows_surface(const weil_number& pi) {
    return pi.full_two_torsion && (pi.frobenius.q % 4 == 1 || pi.frobenius.s1 % 8 == 0);
}

}  // namespace detail

/// A curve whose Frobenius is pi, a Weil number of the polynomials' field. Its two orders have been
/// proved by confirm_orders, so one of them needs a large prime factor. If the order is 16 times a
/// prime and the Jacobian has a Kummer surface over F_p, f is in Rosenhain form, times 1 or the
/// least non-square, and the surface is given. Otherwise f is an imaginary model that leads with
/// one of those two.
///
/// Nothing if no root serves, as happens for small p, or if the orders cannot be proved. Throws
/// invalid_input if pi is not of that field.
ECMATH_API std::optional<genus2_description> find_genus2_curve(
    const genus2_class_polynomials& polynomials, const weil_number& pi,
    const run_options& options = {});

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/genus2/detail/construction_impl.hpp>
#endif
