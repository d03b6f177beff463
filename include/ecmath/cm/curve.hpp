// From a discriminant, a prime and a number of points to the curve, with that number proved.
#pragma once

#include <ecmath/cm/class_polynomial.hpp>
#include <ecmath/curve/curve_model.hpp>
#include <ecmath/curve/trace.hpp>

#include <cstdint>
#include <optional>
#include <random>
#include <string>

namespace ecmath {

/// What a search decides, before there is an equation: 4p = t^2 + Dv^2 with t = p + 1 - points.
struct cm_parameters {
    std::int64_t discriminant = 0;  ///< of either sign
    integer p{};
    integer points{};
    integer order{};                     ///< of the generator: a prime that divides `points`
    std::optional<integer> parameter{};  ///< x, for a member of a pairing-friendly family
};

/// The twist with invariant j that has the wanted number of points, and its generator.
///
/// A point of prime order above 4 sqrt(p) proves the number by Hasse's theorem alone. Otherwise the
/// theory of CM leaves one number to each twist, and the others are ruled out.
ECMATH_API curve_description curve_from_j(const cm_parameters& wanted, const prime_element& j);

/// The off-line mode, with a polynomial that was computed or loaded beforehand.
ECMATH_API curve_description build_cm_curve(const cm_parameters& wanted,
                                            const split_class_polynomial& polynomial,
                                            const run_options& options = {});

/// The on-line mode: computes the smallest polynomial on the way.
ECMATH_API curve_description build_cm_curve(const cm_parameters& wanted,
                                            const run_options& options = {});

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/cm/detail/curve_impl.hpp>
#endif
