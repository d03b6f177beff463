// The task `isogenies`: every separable isogeny of a prime degree, or the one with a given kernel.
#pragma once

#include <ecmath/analysis/isogenies.hpp>
#include <ecmath/tasks/batch.hpp>
#include <ecmath/tasks/cache.hpp>
#include <ecmath/tasks/curve_source.hpp>

#include <string>
#include <variant>
#include <vector>

namespace ecmath {

/// The options of the command `isogenies`. It needs exactly one of `degree`, `kernel` and
/// `kernel_polynomial`.
struct isogenies_request {
    curve_source curve{};   ///< The curve.
    int degree = 0;         ///< A prime, for every isogeny of that degree.
    point_source kernel{};  ///< A generator of the kernel.
    /// The kernel's polynomial from the constant term: its coefficients, or text with commas
    /// between them.
    std::variant<std::monostate, std::vector<integer>, std::string> kernel_polynomial{};
    point_source point{};  ///< A point to map by the isogeny of a given kernel.
    task_cache cache{};    ///< What is kept from one request to the next.
};

/// Throws invalid_input if the request is wrong whatever its curve.
ECMATH_API void require_valid(const isogenies_request& request);

namespace tasks {

/// Finds isogenies from a curve. For a degree, as find_isogenies. It warns if the domain is the
/// curve's Weierstrass model, and if the degree is the characteristic, since Frobenius has that
/// degree and is not listed. For a kernel, as curve_isogeny: the list has that one isogeny, without
/// its polynomials.
ECMATH_API isogeny_list isogenies(const isogenies_request& request,
                                  const run_options& options = {});

}  // namespace tasks

/// A line of JSON for each isogeny: its codomain as a std-curves object, with `degree`, `j`, and
/// what it has of `kernel`, `map` and `image`. A degree over 2^53 is a string.
ECMATH_API std::string to_json(const isogeny_list& list);
/// The same for people.
ECMATH_API std::string to_text(const isogeny_list& list);

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/tasks/detail/isogenies_impl.hpp>
#endif
