// The discrete logarithm on a described curve, which may be singular, with all that it needs: the
// number of points, its factors, and the transfer to a field.
#pragma once

#include <ecmath/core/factor.hpp>
#include <ecmath/count/point_count.hpp>
#include <ecmath/curve/description.hpp>
#include <ecmath/curve/log_result.hpp>

#include <optional>
#include <string>

namespace ecmath {

namespace detail {

/// The largest embedding degree for which a transfer to the field is made.
inline constexpr int max_transfer_degree = 24;

}  // namespace detail

/// The equation x base = target, which find_logarithm solves for x. Points are in the curve's own
/// coordinates, and std::nullopt is the neutral element.
struct log_problem {
    std::optional<point_description> base{};    ///< The point whose multiple is sought.
    std::optional<point_description> target{};  ///< The point whose logarithm is wanted.
    std::optional<log_range> range{};           ///< Bounds on x, if any are known.
};

/// The same problem among the units of a field, by Tate's pairing (Menezes, Okamoto and Vanstone;
/// Frey and Ruck): base^x = target exactly if x is the curve's logarithm modulo `prime`.
struct field_transfer {
    /// The largest prime in the order of the curve's base. It is the order of `base`.
    integer prime{};
    int degree = 1;             ///< The degree of `field` over the curve's field.
    field_description field{};  ///< The field in which the two units lie.
    integer base{};             ///< The image of the curve's base.
    integer target{};           ///< The image of the curve's target.
};

/// The result of find_logarithm.
struct log_report : logarithm {
    /// The same problem in a field. It is given if the largest prime of the base's order has more
    /// than 16 bits and an embedding degree up to 24, or if the cubic has a node.
    std::optional<field_transfer> transfer{};
    std::string reason{};  ///< A sentence that says why there is no value.
};

/// Solves the problem as discrete_log does, and counts and factors as needed. `count` is not called
/// if the base's order is at most 2^20, or divides the stated order, p, p + 1 or p - 1. With no
/// time given, factoring gets 20 seconds, or 1 if there is a range.
///
/// A Weierstrass or Montgomery equation may be singular, but the points may not be its singularity.
/// Index calculus is out of scope. So if the generic methods are out of reach but there is a
/// transfer to a field, the report has that, with the verdict out_of_reach. If there is no
/// transfer, log_out_of_reach is thrown.
ECMATH_API log_report find_logarithm(const curve_description& curve, const log_problem& problem,
                                     const count_function& count,
                                     const factoring_options& factoring = {},
                                     const run_options& options = {});

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/analysis/detail/logarithm_impl.hpp>
#endif
