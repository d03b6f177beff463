// The number of points on a curve over a prime field. Variable time: curves are public.
#pragma once

#include <ecmath/count/counter.hpp>
#include <ecmath/count/modular_polynomial_cache.hpp>
#include <ecmath/curve/curve_model.hpp>

#include <optional>

namespace ecmath {

/// The counter over F_p. A general curve needs a p of at most max_sea_bits bits, and one with j = 0
/// or 1728 any p. With a filter, the short cuts for small discriminants and supersingular curves
/// are not tried.
using prime_counter = counter<prime_field>;

/// Whether the prime l <= 2039 divides the number of points of the curve or of its quadratic twist.
/// Rarely it is left undecided. For many curves, keep a prime_counter and ask its points_modulo.
ECMATH_API std::optional<bool> divides_either_order(int l, const prime_curve& curve,
                                                    const modular_polynomial_cache& cache = {},
                                                    const run_options& options = {});

namespace detail {

ECMATH_API engine_handle<prime_field> make_engine(engine_tag, const prime_field& field,
                                                  const modular_polynomial_cache& cache,
                                                  const run_options& options);
ECMATH_API engine_handle<prime_field> make_engine(engine_tag, const prime_field& field,
                                                  const sea& method, const run_options& options);
inline engine_handle<prime_field> make_engine(engine_tag tag, const prime_field& field,
                                              const run_options& options) {
    return make_engine(tag, field, modular_polynomial_cache{}, options);
}

}  // namespace detail
}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/count/detail/prime_impl.hpp>
#endif
