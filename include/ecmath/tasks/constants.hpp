// The task `constants`: what an implementation of a curve needs.
#pragma once

#include <ecmath/analysis/constants.hpp>
#include <ecmath/tasks/batch.hpp>
#include <ecmath/tasks/cache.hpp>
#include <ecmath/tasks/curve_source.hpp>

#include <string>

namespace ecmath {

/// The options of the command `constants`.
struct constants_request {
    curve_source curve{};           ///< The curve.
    factoring_options factoring{};  ///< How hard it tries to factor.
    task_cache cache{};             ///< What is kept from one request to the next.
};

namespace tasks {

/// Finds a curve's constants, as derive_constants does. Throws invalid_input if the curve is
/// malformed, and limit_exceeded if it is too large to count.
ECMATH_API curve_constants constants(const constants_request& request,
                                     const run_options& options = {});

}  // namespace tasks

/// The constants as one line of JSON. An absent part is null, and `notes` says why.
ECMATH_API std::string to_json(const curve_constants& constants);

/// The constants for people. Here and in the next two, each value is named by its JSON keys, as in
/// glv_beta, and an element of F_p^k is the list of its coefficients.
ECMATH_API std::string to_text(const curve_constants& constants);
/// The constants as a script for Sage, which also defines the curve.
ECMATH_API std::string to_sage(const curve_constants& constants);
/// The constants as a C++ header. It needs the standard library alone, and holds big numbers as
/// text.
ECMATH_API std::string to_cpp(const curve_constants& constants);

/// One Rust module for arkworks 0.5, which needs the crates ark-ff and ark-ec. It exports Fq, Fr
/// and G1Affine, and for a BN or BLS12 curve also G2Affine and Engine. A twisted Edwards curve
/// keeps its form, and any other gets the short Weierstrass one. Throws invalid_input, with the
/// reason, for another family, a field other than F_p, or a curve whose subgroup was not found.
ECMATH_API std::string to_arkworks(const curve_constants& constants);

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/tasks/detail/arkworks_impl.hpp>
#include <ecmath/tasks/detail/constants_impl.hpp>
#endif
