// The equation 4p = u^2 + Dv^2, whose u is the trace of a curve with complex multiplication by -D.
// Variable time.
#pragma once

#include <ecmath/field/prime_integers.hpp>

#include <optional>

namespace ecmath {

/// A solution of 4n = u^2 + Dv^2, so n is the norm of (u + v sqrt(-D))/2.
struct norm_solution {
    integer u;
    integer v;
    friend bool operator==(const norm_solution&, const norm_solution&) = default;
};

namespace detail {

/// Cornacchia's descent from a root of r^2 = -D mod 4n, for any n >= 1. It finds u, v >= 0 if the
/// ideal [n, (r + sqrt(-D))/2] is principal and D < 4n.
inline std::optional<norm_solution> cornacchia_from_root(const integer& d, const integer& n,
                                                         const integer& root) {
    const integer bound = sqrt(4 * n);
    integer a = 2 * n;
    integer u = mod(root, a);
    while (u > bound) {
        a %= u;
        swap(a, u);
    }
    const integer rest = 4 * n - u * u;
    if (rest % d != 0) return std::nullopt;
    const auto v = exact_sqrt(rest / d);
    return v ? std::optional{norm_solution{u, *v}} : std::nullopt;
}

inline std::optional<norm_solution> cornacchia(const integer& d, const integer& p,
                                               const prime_field& field) {
    const auto root = sqrt_vartime(to_element(field, -d));
    if (!root) return std::nullopt;
    return cornacchia_from_root(d, p, d % 2 == 0 ? to_integer(*root) : p - to_integer(*root));
}

}  // namespace detail

/// The u, v >= 0 with 4p = u^2 + Dv^2, if there are any. Throws invalid_input unless D is positive
/// and 0 or 3 mod 4. The caller vouches that p is an odd prime.
inline std::optional<norm_solution> cornacchia(const integer& d, const integer& p) {
    if (d <= 0 || d % 4 == 1 || d % 4 == 2) {
        throw invalid_input("D must be positive and 0 or 3 mod 4, not " + d.str());
    }
    if (p < 3 || p % 2 == 0) throw invalid_input(p.str() + " is not an odd prime");
    if (d > 4 * p || detail::kronecker(-d, p) < 0) return std::nullopt;
    return detail::cornacchia(d, p, prime_field{detail::words_of(p)});
}

}  // namespace ecmath
