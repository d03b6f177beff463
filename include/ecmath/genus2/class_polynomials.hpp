// The class polynomials of a quartic CM order. They are recognised from floating-point values with
// a wide margin, but are not proved: whatever is built from them must be checked.
#pragma once

#include <ecmath/core/integer.hpp>
#include <ecmath/core/run_options.hpp>
#include <ecmath/genus2/cm_field.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace ecmath {

namespace detail {

inline constexpr std::size_t max_genus2_degree = 16384;

}  // namespace detail

/// The invariants (j1, j2, j3) of a curve.
enum class genus2_invariants : std::uint8_t {
    smallest,  ///< Satake's where they apply, and otherwise Igusa's
    igusa,     ///< Those of igusa_invariants.
    /// Symmetric functions of the six Satake coordinates, which take a fifth of the precision. They
    /// need D != 1 mod 8, and an element of the order whose trace and norm are 1 modulo 2.
    satake,
};

/// The three class polynomials of a quartic CM order. H1 is the product of x - j1 over one Galois
/// orbit of curves, and Hk is the sum of jk H1/(x - j1). So a simple root j1 of H1 gives jk =
/// Hk(j1)/H1'(j1).
struct genus2_class_polynomials {
    /// The number a + b sqrt N, where N is the norm() of the CM field.
    struct quadratic_integer {
        integer a;
        integer b;

        friend bool operator==(const quadratic_integer&, const quadratic_integer&) = default;
    };

    quartic_cm_field cm_field;  ///< The order that they belong to.
    /// The invariants that were used, which are `igusa` or `satake`.
    genus2_invariants invariants;
    /// H1, H2 and H3 from the constant term, all multiplied by one element of Z[sqrt N] to clear
    /// their denominators. As H1 is monic, that element is the last of the first list.
    std::array<std::vector<quadratic_integer>, 3> coefficients{};
    long precision = 0;  ///< The bits that the evaluation took.

    /// The degree of H1.
    [[nodiscard]] std::size_t degree() const { return coefficients[1].size(); }
};

namespace detail {

/// The degree of the class polynomials, at a small part of their cost. Throws limit_exceeded past
/// max_genus2_degree.
ECMATH_API std::size_t class_polynomial_degree(const quartic_cm_field& cm_field,
                                               const run_options& options = {});

}  // namespace detail

/// Computes the class polynomials of an order. Throws limit_exceeded past the degree 16384 or the
/// memory limit, and invalid_input if Satake's invariants are asked for and do not apply. Warns if
/// it will take more than about a minute.
ECMATH_API genus2_class_polynomials compute_class_polynomials(
    const quartic_cm_field& cm_field, genus2_invariants invariants = genus2_invariants::smallest,
    const run_options& options = {});

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/genus2/detail/class_polynomials_impl.hpp>
#endif
