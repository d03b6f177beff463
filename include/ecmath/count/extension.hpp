// The number of points on a curve over F_p^k, for an odd p. Variable time: curves are public.
#pragma once

#include <ecmath/count/counter.hpp>
#include <ecmath/count/modular_polynomial_cache.hpp>
#include <ecmath/field/extension_field.hpp>
#include <ecmath/padic/satoh_lifter.hpp>

#include <functional>
#include <string>

namespace ecmath {

/// A curve over F_p^k.
using extension_curve = weierstrass_curve<extension_field>;

/// The counter over F_p^k. A general curve needs a field that satoh_lifter supports, or one of at
/// most max_sea_bits bits. A curve whose j lies in a subfield needs that of the subfield only, and
/// j = 0 and 1728 nothing.
using extension_counter = counter<extension_field>;

namespace detail {

/// The degree over F_p of the least subfield that holds a. One above `max_degree` is not sought,
/// and the field's own degree is returned for it.
ECMATH_API int subfield_degree(const extension_field& field, const extension_element& a,
                               int max_degree = max_extension_bits);

/// An odd_lifter without its type.
struct odd_lift {
    std::string name;
    std::function<unit_root_function(const extension_field&, const run_options&)> prepare;
};

ECMATH_API engine_handle<extension_field> make_engine(engine_tag, const extension_field& field,
                                                      const modular_polynomial_cache& cache,
                                                      const run_options& options);
ECMATH_API engine_handle<extension_field> make_engine(engine_tag, const extension_field& field,
                                                      const sea& method,
                                                      const run_options& options);
ECMATH_API engine_handle<extension_field> make_engine(engine_tag, const extension_field& field,
                                                      const satoh_lifter& method,
                                                      const run_options& options);
ECMATH_API engine_handle<extension_field> make_lift_engine(const extension_field& field,
                                                           odd_lift lift,
                                                           const run_options& options);

inline engine_handle<extension_field> make_engine(engine_tag tag, const extension_field& field,
                                                  const run_options& options) {
    return make_engine(tag, field, modular_polynomial_cache{}, options);
}

template <odd_lifter Lifter>
engine_handle<extension_field> make_engine(engine_tag, const extension_field& field,
                                           const Lifter& method, const run_options& options) {
    const auto prepare = [method](const extension_field& k, const run_options& run) {
        return unit_root_function{method.prepare(k, run)};
    };
    return make_lift_engine(field, {std::string{Lifter::name}, prepare}, options);
}

}  // namespace detail
}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/count/detail/extension_impl.hpp>
#endif
