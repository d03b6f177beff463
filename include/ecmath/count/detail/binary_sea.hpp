// The policy `sea` over F_2^n. The canonical lift of count/binary.hpp is far faster; this is an
// independent method, and the one that the lift is measured against. Variable time.
#pragma once

#include <ecmath/count/binary.hpp>
#include <ecmath/count/modular_polynomial_cache.hpp>

namespace ecmath::detail {

ECMATH_API engine_handle<binary_field<>> make_engine(engine_tag, const binary_field<>& field,
                                                     const sea& method, const run_options& options);

}  // namespace ecmath::detail

#if !defined(ECMATH_COMPILED)
#include <ecmath/count/detail/binary_sea_impl.hpp>
#endif
