// An element of Z_q, and the terms of a linear combination of elements.
#pragma once

#include <ecmath/core/backend.hpp>
#include <ecmath/core/error.hpp>
#include <ecmath/padic/detail/polynomial.hpp>

#include <bit>
#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <utility>

namespace ecmath {

class padic_element;

namespace detail::padic {
inline const_planes planes_of(const padic_element& a);
}

/// An element of Z_q: a polynomial in t with coefficients in [0, 2^bits()). An operation at a
/// higher precision takes these coefficients as exact; one at a lower precision ignores their high
/// bits.
class padic_element {
public:
    padic_element() = default;
    /// For the ring's own use. A program gets its elements from an unramified_ring.
    explicit padic_element(detail::padic::polynomial value) : value_(std::move(value)) {}

    /// Its precision.
    [[nodiscard]] int bits() const { return value_.bits(); }

private:
    friend detail::padic::const_planes detail::padic::planes_of(const padic_element& a);
    detail::padic::polynomial value_;
};

/// One term of unramified_ring::sum: an integer, or `a`, `-a`, `3 * a`, `a << 3` or `a >> 3`.
/// The last drops the low bits of each coefficient. A term refers to its element.
struct padic_term {
    const padic_element* element = nullptr;  ///< The element, or null for a constant.
    std::int64_t factor = 1;                 ///< The multiplier, or the constant.
    /// The power of 2 by which it is multiplied. If that is negative, low bits are dropped.
    int shift = 0;

    /// The term `times` a 2^bits.
    padic_term(const padic_element& a, std::int64_t times = 1, int bits = 0)
        : element(&a), factor(times), shift(bits) {}
    /// A constant term.
    padic_term(std::int64_t constant) : factor(constant) {}
};

/// Each of these makes a padic_term, which refers to a. Only unramified_ring::sum computes.
inline padic_term operator-(const padic_element& a) { return {a, -1}; }
inline padic_term operator*(std::int64_t factor, const padic_element& a) { return {a, factor}; }
inline padic_term operator<<(const padic_element& a, int bits) { return {a, 1, bits}; }
inline padic_term operator>>(const padic_element& a, int bits) { return {a, 1, -bits}; }

namespace detail::padic {

inline const_planes planes_of(const padic_element& a) { return a.value_.view(); }

}  // namespace detail::padic
}  // namespace ecmath
