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
    std::int64_t discriminant = 0;  ///< The discriminant, of either sign.
    integer p{};                    ///< The prime of the field.
    integer points{};               ///< The number of points that the curve is to have.
    integer order{};  ///< The order of the generator, which is a prime that divides `points`.
    std::optional<integer> parameter{};  ///< The x of a member of a pairing family.
};

/// The twist with invariant j that has the wanted number of points, and its generator.
///
/// A point of prime order above 4 sqrt(p) proves the number by Hasse's theorem alone. Otherwise the
/// theory of CM leaves one number to each twist, and the others are ruled out.
ECMATH_API curve_description curve_from_j(const cm_parameters& wanted, const prime_element& j);

/// Builds the curve with these parameters and proves its order, from a class polynomial that was
/// computed or loaded beforehand.
ECMATH_API curve_description build_cm_curve(const cm_parameters& wanted,
                                            const split_class_polynomial& polynomial,
                                            const run_options& options = {});

/// The same, but it computes the smallest class polynomial on the way.
ECMATH_API curve_description build_cm_curve(const cm_parameters& wanted,
                                            const run_options& options = {});

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/cm/detail/curve_impl.hpp>
#endif
