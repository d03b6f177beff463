// The roots and the irreducible factors of a polynomial over any finite field. Results depend on
// the polynomial alone. Variable time.
#pragma once

#include <ecmath/polynomial/detail/splitting.hpp>
#include <ecmath/polynomial/polynomial.hpp>

#include <algorithm>
#include <limits>
#include <optional>
#include <vector>

namespace ecmath {

/// One term of a factorization.
template <finite_field Field>
struct polynomial_factor {
    polynomial<Field> factor;  ///< A monic irreducible polynomial.
    int multiplicity = 1;      ///< Its exponent.
};

namespace detail {

/// By degree, then by the integers of the coefficients from the top.
template <finite_field Field>
bool polynomial_precedes(const polynomial<Field>& a, const polynomial<Field>& b) {
    if (a.degree() != b.degree()) return a.degree() < b.degree();
    for (int i = a.degree(); i >= 0; --i) {
        if (a[i] != b[i]) return to_integer(a[i]) < to_integer(b[i]);
    }
    return false;
}

}  // namespace detail

/// The irreducible factors of f that have at most this degree, ordered by degree and then by
/// coefficients. Throws invalid_input for f = 0.
template <finite_field Field>
std::vector<polynomial_factor<Field>> irreducible_factors(
    const polynomial<Field>& f, int max_degree = std::numeric_limits<int>::max(),
    const run_options& options = {}) {
    if (is_zero(f)) throw invalid_input("the zero polynomial has no factorization");
    std::vector<polynomial_factor<Field>> factors;
    for (auto& [terms, multiplicity] :
         detail::splitter<Field>{f.field(), options}.irreducible_factors(monic(f).coefficients(),
                                                                         std::max(max_degree, 0))) {
        factors.push_back({polynomial<Field>(f.field(), std::move(terms)), multiplicity});
    }
    std::sort(factors.begin(), factors.end(), [](const auto& a, const auto& b) {
        return detail::polynomial_precedes(a.factor, b.factor);
    });
    return factors;
}

/// The distinct roots of f in its field, in the order of their integers. Throws invalid_input for
/// f = 0.
template <finite_field Field>
std::vector<element_t<Field>> find_roots(const polynomial<Field>& f,
                                         const run_options& options = {}) {
    if (is_zero(f)) throw invalid_input("every element is a root of the zero polynomial");
    auto roots = detail::splitter<Field>{f.field(), options}.roots(monic(f).coefficients());
    std::sort(roots.begin(), roots.end(),
              [](const auto& a, const auto& b) { return to_integer(a) < to_integer(b); });
    return roots;
}

namespace detail {

/// One root of f, a monic product of distinct linear factors, for less work than all of them. Any
/// other monic f gives a true root or nothing. The choice depends on f alone.
template <finite_field Field>
std::optional<element_t<Field>> split_off_root(const quotient_rings<Field>& rings,
                                               const std::vector<element_t<Field>>& f,
                                               const run_options& options = {}) {
    return detail::splitter<Field>{rings, options}.one_root(f);
}

}  // namespace detail

/// Whether f is irreducible, which a constant is not. It returns as soon as it finds a factor.
template <finite_field Field>
bool is_irreducible(const polynomial<Field>& f, const run_options& options = {}) {
    if (f.degree() < 1) return false;
    return detail::splitter<Field>{f.field(), options}.is_irreducible(monic(f).coefficients());
}

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/polynomial/detail/binary_instances_impl.hpp>
#include <ecmath/polynomial/detail/extension_instances_impl.hpp>
#endif
