// A proof that a number is prime, as plain integers (Goldwasser and Kilian; Atkin and Morain).
#pragma once

#include <ecmath/core/integer.hpp>

#include <cstddef>
#include <vector>

namespace ecmath {

/// The most bits of a number that is proved or verified.
inline constexpr int max_certificate_bits = 4096;

namespace detail {

/// Of a certificate that is verified.
inline constexpr std::size_t max_certificate_steps = 1024;

}  // namespace detail

/// One step of a certificate: "n is prime if q = (n + 1 - t)/s is". The witness is the point (x, y)
/// on the curve y^2 = x^3 + ax + b over Z/n that passes through it. PARI writes a step as [n, t, s,
/// a, [x, y]].
struct certificate_step {
    integer n{};
    integer t{};
    integer s{};
    integer a{};
    integer x{};
    integer y{};

    friend bool operator==(const certificate_step&, const certificate_step&) = default;
};

/// A proof that a number is prime, as a chain of elliptic curves. The first step's n is the number,
/// each step's q is the next one's n, and the last q is below 2^64. A number below 2^64 needs no
/// step.
struct prime_certificate {
    integer number{};                       ///< The number that is proved prime.
    std::vector<certificate_step> steps{};  ///< The steps, in order.

    friend bool operator==(const prime_certificate&, const prime_certificate&) = default;
};

}  // namespace ecmath
