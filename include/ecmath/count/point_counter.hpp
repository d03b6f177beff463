// The number of points of any described curve. An Edwards curve is counted with its points at
// infinity.
#pragma once

#include <ecmath/count/binary.hpp>
#include <ecmath/count/extension.hpp>
#include <ecmath/count/prime.hpp>
#include <ecmath/curve/description.hpp>

#include <functional>
#include <memory>

namespace ecmath {

/// Counts curves over any fields, and keeps the tables of the fields that it saw last. Copies share
/// them, and threads may share a counter.
class point_counter {
public:
    /// Makes the counter for each kind of field.
    struct factories {
        /// Makes the counter over F_2^n.
        std::function<binary_counter(const binary_field<>&)> binary;
        std::function<prime_counter(const prime_field&)> prime;  ///< Makes the counter over F_p.
        /// Makes the counter over F_p^k.
        std::function<extension_counter(const extension_field&)> extension;
    };

    /// A counter that takes the fastest algorithm for each curve.
    ECMATH_API explicit point_counter(const modular_polynomial_cache& cache = {},
                                      const run_options& options = {});
    /// A counter that counts with what these factories make.
    ECMATH_API point_counter(factories make, run_options options);

    /// Counts a curve, with the counter's own options or with these. Throws invalid_input if there
    /// is no such field or the curve is singular, and otherwise as a `counter` does.
    [[nodiscard]] ECMATH_API point_count count(const curve_description& curve) const;
    [[nodiscard]] ECMATH_API point_count count(const curve_description& curve,
                                               const run_options& run) const;

private:
    class state;
    std::shared_ptr<state> state_;
};

/// Counts one described curve. For several, keep a point_counter.
inline point_count count_points(const curve_description& curve, const run_options& options = {}) {
    return point_counter(modular_polynomial_cache{}, options).count(curve);
}
inline point_count count_points(const curve_description& curve,
                                const modular_polynomial_cache& cache,
                                const run_options& options = {}) {
    return point_counter(cache, options).count(curve);
}

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/count/detail/point_counter_impl.hpp>
#endif
