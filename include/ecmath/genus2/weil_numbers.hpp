// The Frobenius endomorphisms that a CM order allows over F_p, and so the orders of its Jacobians.
// They are known before any curve is built. Variable time.
#pragma once

#include <ecmath/core/integer.hpp>
#include <ecmath/field/prime_field.hpp>
#include <ecmath/genus2/cm_field.hpp>
#include <ecmath/genus2/description.hpp>

#include <vector>

namespace ecmath {

/// The most bits that p may have, for complex multiplication in genus 2.
inline constexpr int max_genus2_bits = 256;

/// An element pi of a CM order whose product with its conjugate is p.
struct weil_number {
    frobenius_polynomial frobenius;  ///< The characteristic polynomial of pi.
    /// What sqrt N becomes when the class polynomials are reduced modulo p.
    integer sqrt_norm;
    /// Whether pi is 1 modulo 2, so that all six branch points are rational.
    bool full_two_torsion = false;

    /// -pi, which belongs to the twist.
    [[nodiscard]] weil_number twist() const {
        return {frobenius.twist(), sqrt_norm, full_two_torsion};
    }
};

/// The Weil numbers of the order over a p that is unramified in it, up to sign and conjugation: at
/// most two, with s1 >= 0. One with an even sqrt_norm comes first. Throws limit_exceeded unless
/// 5 < p < 2^max_genus2_bits.
ECMATH_API std::vector<weil_number> find_weil_numbers(const quartic_cm_field& cm_field,
                                                      const prime_field& field);

namespace detail::genus2 {

ECMATH_API void require_characteristic(const integer& p);

/// An ideal (p, sqrt(-delta) - r0 - r1 w) whose product with its conjugate is p.
struct split_ideal {
    integer sqrt_norm;
    integer r0;
    integer r1;
};

/// For any odd p; one of each conjugate pair.
ECMATH_API std::vector<split_ideal> split_ideals(const quartic_cm_field& cm_field,
                                                 const prime_field& field, const integer& p);

}  // namespace detail::genus2
}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/genus2/detail/weil_numbers_impl.hpp>
#endif
