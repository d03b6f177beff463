// The task `modpoly`: the classical modular polynomial at a curve's j-invariant.
#pragma once

#include <ecmath/tasks/batch.hpp>
#include <ecmath/tasks/curve_source.hpp>

#include <string>
#include <vector>

namespace ecmath {

/// The options of the command `modpoly`.
struct modpoly_request {
    curve_source curve{};  ///< The curve.
    int degree = 0;        ///< The level l, which is a prime.
};

/// The result of tasks::modpoly.
struct modpoly_result {
    integer j{};  ///< The curve's j-invariant.
    /// The coefficients of Phi_l(X, j), from the constant term.
    std::vector<integer> coefficients{};
    std::vector<integer> roots{};  ///< Its distinct roots in the field, ascending.
    field_description field{};     ///< The curve's field.
};

namespace tasks {

/// Evaluates the classical_modular_polynomial at a curve's j, and throws as that does.
ECMATH_API modpoly_result modpoly(const modpoly_request& request, const run_options& options = {});

}  // namespace tasks

/// The result as JSON on one line: `j`, `coefficients` and `roots`.
ECMATH_API std::string to_json(const modpoly_result& result);
/// The same for people.
ECMATH_API std::string to_text(const modpoly_result& result);

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/tasks/detail/modpoly_impl.hpp>
#endif
