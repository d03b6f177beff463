// Finding irreducible polynomials over F_2: the standard one of a degree, and the SSRF ones.
// A polynomial is its list of exponents, descending, and lists are ordered lexicographically.
#pragma once

#include <ecmath/core/run_options.hpp>
#include <ecmath/field/binary/moduli.hpp>
#include <ecmath/field/binary/polynomial_query.hpp>

#include <functional>
#include <optional>
#include <vector>

namespace ecmath {

/// Whether the polynomial over F_2 with these exponents is irreducible. Throws invalid_input if the
/// list is malformed, or the degree is past the limit.
ECMATH_API bool is_irreducible(std::vector<int> exponents, backend choice = backend::automatic);

/// Passes each irreducible polynomial that meets the query to `visit`, least first, for as long as
/// it returns true.
ECMATH_API void for_each_polynomial(const polynomial_query& query,
                                    const std::function<bool(const std::vector<int>&)>& visit,
                                    const run_options& options = {});

/// The least irreducible polynomial that meets the query.
ECMATH_API std::optional<std::vector<int>> find_polynomial(const polynomial_query& query,
                                                           const run_options& options = {});

/// The standard polynomial of a degree, by the rule of X9.62 and NIST: the least trinomial, or else
/// the least pentanomial. For degree 1, x + 1.
ECMATH_API std::vector<int> standard_polynomial(int degree, const run_options& options = {});

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/field/detail/polynomial_search_impl.hpp>
#endif
