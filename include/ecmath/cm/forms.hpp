// Imaginary quadratic orders: their discriminants, and their classes as positive definite binary
// quadratic forms. D > 0 stands for the discriminant -D, and every public call takes either sign.
#pragma once

#include <ecmath/core/integer.hpp>
#include <ecmath/field/prime_integers.hpp>

#include <algorithm>
#include <compare>
#include <cstdint>
#include <numeric>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

namespace ecmath {

/// The largest D that any call takes.
inline constexpr std::int64_t max_discriminant = 10'000'000'000;

namespace detail {

/// |D|. Refuses a number that is no discriminant, or is past max_discriminant.
inline std::int64_t checked_discriminant(const integer& discriminant) {
    const integer d = abs(discriminant);
    if (d == 0) throw invalid_input("0 is not a discriminant");
    if (d > max_discriminant) {
        throw limit_exceeded("the discriminant -" + d.str() + " is past the limit of 10^10");
    }
    if (d % 4 == 1 || d % 4 == 2) {
        throw invalid_input("-" + d.str() + " is not a discriminant: D must be 0 or 3 mod 4 " +
                            "(Q(sqrt(-" + d.str() +
                            ")) contains the order with D = " + integer(4 * d).str() + ")");
    }
    return static_cast<std::int64_t>(d);
}

}  // namespace detail

/// D/f^2 for the conductor f: the D of the maximal order in the same field.
inline std::int64_t fundamental_discriminant(std::int64_t discriminant) {
    std::int64_t rest = detail::checked_discriminant(discriminant);
    for (std::int64_t f = 2; f * f <= rest; f += 1 + f % 2) {
        while (rest % (f * f) == 0) rest /= f * f;
    }
    return rest % 4 == 3 ? rest : 4 * rest;
}

namespace detail {

/// Genus theory: if 4n = u^2 + Dv^2, then n is a square modulo every odd prime of D. Testing the
/// small primes is far cheaper than a square root modulo n.
class genus_filter {
public:
    explicit genus_filter(const integer& n) {
        for (u32 l = 3; l < 200; l += 2) {
            if (is_prime(l) && mpz_kronecker_ui(raw(n), l) < 0) obstacles_.push_back(l);
        }
    }
    [[nodiscard]] bool allows(i64 d) const {
        return std::ranges::none_of(obstacles_, [&](u32 l) { return d % l == 0; });
    }

private:
    std::vector<u32> obstacles_;
};

}  // namespace detail

/// The binary quadratic form (a, b, c), which is ax^2 + bxy + cy^2, of discriminant b^2 - 4ac = -D.
/// Its root is tau = (-b + sqrt(-D))/(2a).
struct quadratic_form {
    std::int64_t a = 0;
    std::int64_t b = 0;
    std::int64_t c = 0;

    /// D, which is positive.
    [[nodiscard]] std::int64_t discriminant() const {
        return static_cast<std::int64_t>(4 * detail::i128{a} * c - detail::i128{b} * b);
    }
    /// The equivalent form with the root tau - k.
    [[nodiscard]] quadratic_form shifted(std::int64_t k) const {
        return {a, b + 2 * a * k, (a * k + b) * k + c};
    }
    /// The equivalent form with the root -1/tau.
    [[nodiscard]] quadratic_form swapped() const { return {c, -b, a}; }
    /// The inverse class, whose root is the mirror image of tau.
    [[nodiscard]] quadratic_form opposite() const { return {a, -b, c}; }

    friend auto operator<=>(const quadratic_form&, const quadratic_form&) = default;
};

namespace detail {

/// A reduced form with root rho, and the matrix M in SL2(Z) that takes rho to the first root.
struct form_reduction {
    quadratic_form form;
    i64 c = 0;  ///< M's second row
    i64 d = 1;
    i64 phi = 0;  ///< Rademacher's function: Phi(M T^k) = Phi(M) + k, Phi(MS) = Phi(M) - 3 sgn(cd)
};

inline form_reduction reduce_tracking(const quadratic_form& form) {
    form_reduction r{form};
    for (quadratic_form& f = r.form;; f = f.swapped()) {
        i64 k = (f.a - f.b) / (2 * f.a);
        if (2 * f.a * k > f.a - f.b) --k;
        f = f.shifted(k);
        r.d += r.c * k;
        r.phi += k;
        if (f.a < f.c || (f.a == f.c && f.b >= 0)) return r;
        if (r.c != 0 && r.d != 0) r.phi -= (r.c > 0) == (r.d > 0) ? 3 : -3;
        r.d = -std::exchange(r.c, r.d);
    }
}

/// The one equivalent form with -a < b <= a <= c, and b >= 0 if a = c.
inline quadratic_form reduced(const quadratic_form& form) { return reduce_tracking(form).form; }

/// (g, x, y) with g = gcd(a, b) = xa + yb.
inline std::tuple<i64, i64, i64> bezout(i64 a, i64 b) {
    if (b == 0) return {std::abs(a), a < 0 ? -1 : 1, 0};
    const auto [g, x, y] = bezout(b, a % b);
    return {g, y, x - a / b * y};
}

/// Dirichlet's composition of reduced forms: with e = gcd(a, a', (b + b')/2), the product has
/// A = aa'/e^2, and a B that is b modulo 2a/e and b' modulo 2a'/e.
inline quadratic_form compose(const quadratic_form& f, const quadratic_form& g) {
    const i64 mean = (f.b + g.b) / 2;
    const auto [common, of_g, of_f] = bezout(g.a, f.a);
    const auto [e, of_common, of_mean] = bezout(common, mean);
    const i64 step = (of_common * of_g * (mean - g.b) - of_mean * g.c) % (f.a / e);
    const i64 a = f.a / e * (g.a / e);
    const i64 b = g.b + 2 * (g.a / e) * step;
    return reduced({a, b, static_cast<i64>((i128{b} * b + f.discriminant()) / (4 * a))});
}

/// Element i is the least prime factor of i, for 2 <= i <= bound.
inline std::vector<int> least_prime_factors(int bound) {
    std::vector<int> least(bound + 1);
    for (int p = 2; p <= bound; ++p) {
        if (least[p] != 0) continue;
        for (int i = p; i <= bound; i += p) least[i] = least[i] == 0 ? p : least[i];
    }
    return least;
}

/// For each a <= sqrt(D/3), the roots of b^2 = -D mod 4a are lifted from those for a divisor.
inline std::vector<quadratic_form> enumerate_forms(i64 d) {
    const auto bound = static_cast<int>(sqrt(integer{d / 3}));
    const std::vector<int> least = least_prime_factors(bound);
    std::vector<std::vector<i64>> roots(bound + 1);  // in [0, 2a)
    std::vector<quadratic_form> forms;
    roots[1] = {d % 2};
    for (i64 a = 1; a <= bound; ++a) {
        if (least[a] == a && a > 500) {
            if (const auto root = sqrt_mod(-d, a)) {
                const i64 b = static_cast<i64>(*root) + a * (d % 2);
                roots[a] = b % a == 0 ? std::vector{b} : std::vector{b, 2 * a - b};
            }
        } else if (a > 1) {
            const i64 divisor = a / least[a];
            for (const i64 root : roots[divisor]) {
                for (i64 b = root; b < 2 * a; b += 2 * divisor) {
                    if ((b * b + d) % (4 * a) == 0) roots[a].push_back(b);
                }
            }
        }
        for (const i64 root : roots[a]) {
            const i64 b = root > a ? root - 2 * a : root;
            const i64 c = (b * b + d) / (4 * a);
            const bool is_reduced = a < c || (a == c && b >= 0);
            if (is_reduced && std::gcd(std::gcd(a, b), c) == 1) forms.push_back({a, b, c});
        }
    }
    std::ranges::sort(forms);
    return forms;
}

}  // namespace detail

/// The primitive reduced forms of discriminant -D, one for each class, in increasing order.
inline std::vector<quadratic_form> reduced_forms(std::int64_t discriminant) {
    return detail::enumerate_forms(detail::checked_discriminant(discriminant));
}

/// The number h of classes of the order of discriminant -D.
inline std::int64_t class_number(std::int64_t discriminant) {
    return std::ssize(reduced_forms(discriminant));
}

}  // namespace ecmath
