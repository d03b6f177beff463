// The number of points of a curve over F_2^n. For public data: nothing here takes constant time.
#pragma once

#include <ecmath/count/counter.hpp>
#include <ecmath/padic/lifters.hpp>

#include <functional>
#include <string>
#include <string_view>

namespace ecmath {

/// The counter over F_2^n. It takes curves over a fixed or a run-time field, and counts each on one
/// thread. By default it lifts a few bits less than the trace has, and finds those from a point.
using binary_counter = counter<binary_field<>>;

namespace detail {

/// A bound on the bytes that one count needs, the field's tables included.
ECMATH_API std::uint64_t memory_needed(const lifter_needs& needs, int degree);

ECMATH_API void require_fit(std::string_view name, const lifter_needs& needs, int degree,
                            const run_options& options);

/// A lifter and a norm, without their types.
struct binary_lift {
    std::string name;
    lifter_needs needs;
    int bits;  ///< of the unit root that the call gives
    std::function<integer(const unramified_ring&, const binary_field<>::element&,
                          const run_options&)>
        unit_root;
};

ECMATH_API engine_handle<binary_field<>> make_lift_engine(const binary_field<>& field,
                                                          binary_lift lift,
                                                          const run_options& options);

ECMATH_API engine_handle<binary_field<>> make_engine(engine_tag, const binary_field<>& field,
                                                     const run_options& options);

inline engine_handle<binary_field<>> make_engine(engine_tag tag, const binary_field<>& field,
                                                 const modular_polynomial_cache& /*unused*/,
                                                 const run_options& options) {
    return make_engine(tag, field, options);
}

template <lifter Lifter, norm_policy Norm>
engine_handle<binary_field<>> make_engine(engine_tag, const binary_field<>& field,
                                          const Lifter& method, const Norm& norm,
                                          const run_options& options) {
    const auto unit_root = [method, norm](const unramified_ring& ring,
                                          const binary_field<>::element& a6,
                                          const run_options& run) -> integer {
        return method.unit_root(ring, a6, norm, run);
    };
    const int n = field.degree();
    return make_lift_engine(
        field, {std::string(Lifter::name), method.needs(n), unit_root_bits(n), unit_root}, options);
}

template <lifter Lifter>
engine_handle<binary_field<>> make_engine(engine_tag tag, const binary_field<>& field,
                                          const Lifter& method, const run_options& options) {
    if constexpr (std::same_as<Lifter, fastest_lifter>) {
        return make_engine(tag, field, options);
    } else {
        return make_engine(tag, field, method, fastest_norm{}, options);
    }
}

/// Throws limit_exceeded, naming a method that fits, if this one cannot count at this degree.
template <lifter Lifter>
void require_countable(const Lifter& method, int degree, const run_options& options = {}) {
    detail::require_fit(Lifter::name, method.needs(degree), degree, options);
}

}  // namespace detail

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/count/detail/binary_impl.hpp>
#endif
