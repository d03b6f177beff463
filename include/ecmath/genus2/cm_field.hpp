// Orders in quartic CM fields: the endomorphism rings of the Jacobians that the CM method builds.
#pragma once

#include <ecmath/core/config.hpp>
#include <ecmath/core/error.hpp>

#include <cstdint>
#include <string>

namespace ecmath {

/// The field Q(sqrt D, sqrt(-delta)), with delta = d0 + d1 w and w = (D mod 2 + sqrt D)/2. Its
/// order has the basis 1, w, eta, w eta, where eta = (b + sqrt(-delta))/2 is integral for one b in
/// {0, 1, w, 1 + w}. The order need not be maximal.
class quartic_cm_field {
public:
    static constexpr std::int64_t max_discriminant = 1'000'000;  ///< The largest D.
    static constexpr int max_coefficient_bits = 48;  ///< The most bits that d0 and d1 may have.
    /// The most bits of D N, whose square root is about 20 times the degree of the class
    /// polynomials.
    static constexpr int max_size_bits = 40;

    /// Throws invalid_input, with the cause, unless D is a positive fundamental discriminant, delta
    /// is totally positive, its norm is not a square, b exists and the order is not Z[zeta_5].
    /// Throws limit_exceeded past the three limits.
    ECMATH_API quartic_cm_field(std::int64_t discriminant, std::int64_t d0, std::int64_t d1);

    /// The discriminant D of the real subfield.
    [[nodiscard]] std::int64_t discriminant() const { return discriminant_; }
    /// The coefficient d0 of delta.
    [[nodiscard]] std::int64_t d0() const { return d0_; }
    /// The coefficient d1 of delta.
    [[nodiscard]] std::int64_t d1() const { return d1_; }
    /// N, the norm of delta.
    [[nodiscard]] std::int64_t norm() const { return norm_; }
    /// T, the trace of delta.
    [[nodiscard]] std::int64_t trace() const { return 2 * d0_ + discriminant_ % 2 * d1_; }

    friend bool operator==(const quartic_cm_field&, const quartic_cm_field&) = default;

private:
    std::int64_t discriminant_;
    std::int64_t d0_;
    std::int64_t d1_;
    std::int64_t norm_ = 0;
};

/// The three numbers as text: "D,D0,D1".
ECMATH_API std::string to_string(const quartic_cm_field& field);

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/genus2/detail/cm_field_impl.hpp>
#endif
