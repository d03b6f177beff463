// Polynomials over F_p as plain lists of coefficients, with the quadratic-time operations that are
// needed once for each modulus. Variable time.
#pragma once

#include <ecmath/core/integer.hpp>
#include <ecmath/field/prime_field.hpp>
#include <ecmath/field/prime_integers.hpp>

#include <utility>
#include <vector>

namespace ecmath {

/// The constant term comes first.
using prime_polynomial = std::vector<prime_element>;

namespace detail {

/// 1/a by Euclid's algorithm, which is several times faster than the field's own power.
inline prime_element reciprocal(const prime_field& field, const prime_element& a) {
    integer value = to_integer(a);
    if (mpz_invert(raw(value), raw(value), raw(characteristic(field))) == 0) {
        throw internal_error("division by zero in F_p");
    }
    return to_element(field, value);
}

inline int legendre_symbol(const prime_field& field, const prime_element& a) {
    return kronecker(to_integer(a), characteristic(field));
}

/// Drops leading zeros, so that zero is the empty list. The functions below expect that form.
inline prime_polynomial trimmed(prime_polynomial a) {
    while (!a.empty() && is_zero(a.back())) a.pop_back();
    return a;
}

inline prime_polynomial monic(const prime_field& field, prime_polynomial a) {
    const prime_element scale = reciprocal(field, a.back());
    for (prime_element& c : a) c *= scale;
    return a;
}

inline prime_polynomial derivative(const prime_field& field, const prime_polynomial& a) {
    prime_polynomial slope;
    prime_element exponent = field.zero();
    for (std::size_t i = 1; i < a.size(); ++i) slope.push_back(a[i] * (exponent += field.one()));
    return trimmed(std::move(slope));
}

inline prime_element evaluate(const prime_field& field, const prime_polynomial& a,
                              const prime_element& x) {
    prime_element sum = field.zero();
    for (std::size_t i = a.size(); i-- > 0;) (sum *= x) += a[i];
    return sum;
}

/// a - x^n
inline prime_polynomial less_monomial(const prime_field& field, prime_polynomial a, std::size_t n) {
    if (a.size() <= n) a.resize(n + 1, field.zero());
    a[n] -= field.one();
    return trimmed(std::move(a));
}

/// Replaces a by its remainder, and returns the quotient.
inline prime_polynomial divide(const prime_field& field, prime_polynomial& a,
                               const prime_polynomial& b) {
    if (a.size() < b.size()) return {};
    const std::size_t n = b.size() - 1;
    const prime_element scale = b.back() == field.one() ? b.back() : reciprocal(field, b.back());
    prime_polynomial quotient(a.size() - n);
    for (std::size_t i = quotient.size(); i-- > 0;) {
        const prime_element q = quotient[i] = a[i + n] * scale;
        for (std::size_t j = 0; j < n; ++j) a[i + j] -= q * b[j];
    }
    a.resize(n);
    a = trimmed(std::move(a));
    return quotient;
}

/// Monic, for a != 0.
inline prime_polynomial gcd(const prime_field& field, prime_polynomial a, prime_polynomial b) {
    while (!b.empty()) {
        divide(field, a, b);
        std::swap(a, b);
    }
    return monic(field, std::move(a));
}

/// The product of b's values at the roots of a, which is monic.
inline prime_element resultant(const prime_field& field, prime_polynomial a, prime_polynomial b) {
    prime_element product = field.one();
    while (a.size() > 1) {
        divide(field, b, a);
        if (b.empty()) return field.zero();
        product *= pow(b.back(), a.size() - 1);
        if (a.size() % 2 == 0 && b.size() % 2 == 0) product = -product;
        b = std::exchange(a, monic(field, b));
    }
    return product;
}

}  // namespace detail
}  // namespace ecmath
