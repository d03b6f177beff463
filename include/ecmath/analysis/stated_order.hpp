// The number of points, proved from a prime that is said to divide it, with no count.
#pragma once

#include <ecmath/core/run_options.hpp>
#include <ecmath/curve/described_curve.hpp>

#include <optional>

namespace ecmath {

/// The result of prove_number_of_points. Neither member is set if the question is left open, and
/// the curve must be counted.
struct order_proof {
    /// The number of points, proved on the condition that n is prime.
    std::optional<integer> points{};
    bool refuted = false;  ///< Whether n was shown not to divide the number of points.
};

/// Proves the number of points without a count, from a prime n that is said to divide it. `group`
/// is that of `curve`. Nothing that the description states is trusted.
///
/// If Hasse's interval holds at most 2^26 multiples of n, a point of order n shows that the number
/// of points is one of them, and a random point rules out all but one. If it holds more, the stated
/// order and cofactor may show a CM discriminant -D over F_p of up to 10^6. Then j is a root of the
/// class polynomial, which leaves the traces t and -t, and a point rules out the second.
ECMATH_API order_proof prove_number_of_points(const curve_description& curve,
                                              const described_curve& group, const integer& n,
                                              const run_options& options = {});

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/analysis/detail/stated_order_impl.hpp>
#endif
