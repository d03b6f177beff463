// Conway's C_k is the least monic f of degree k over F_p such that x generates the multiplicative
// group modulo f and, for each d that divides k, the norm x^((p^k - 1)/(p^d - 1)) is a root of C_d.
// f = x^k - a_(k-1) x^(k-1) + ... + (-1)^k a_0 is ordered by the word a_(k-1) ... a_0.
#pragma once

#include <ecmath/core/detail/ntl_integer.hpp>
#include <ecmath/core/factor.hpp>
#include <ecmath/field/conway.hpp>

#include <NTL/GF2XFactoring.h>
#include <NTL/lzz_pXFactoring.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <utility>

namespace ecmath {
namespace detail {

/// A part of Luebeck's table that has no gaps.
inline bool is_in_conway_table(const integer& p, int degree) {
    struct reach {
        int most_p, every_degree, prime_degree;
    };
    constexpr std::array<reach, 8> table{{{2, 92, 409},
                                          {3, 57, 263},
                                          {13, 21, 163},
                                          {67, 15, 47},
                                          {257, 13, 47},
                                          {997, 9, 9},
                                          {10993, 6, 6},
                                          {109987, 4, 4}}};
    return std::ranges::any_of(table, [&](const reach& row) {
        return p <= row.most_p &&
               degree <= (is_prime(degree) ? row.prime_degree : row.every_degree);
    });
}

/// The norms fix all but phi(k) of the k digits of the logarithm of x, and the search fixes a_0, so
/// about p^(k - phi(k) - 1) polynomials are tried for each one that has the right norms.
inline bool conway_search_is_short(long p, int degree) {
    int free_digits = degree - 1;
    for (int i = 1; i <= degree; ++i) free_digits -= std::gcd(i, degree) == 1 ? 1 : 0;
    const integer tried = pow(integer(p), static_cast<unsigned>(std::max(free_digits, 0)));
    return tried <= (p == 2 ? 1 << 17 : 1 << 12) &&
           bit_length(pow(integer(p), static_cast<unsigned>(degree))) <= (p == 2 ? 410 : 200);
}

/// `Polynomial` and `Modulus` are NTL's types for F_2, or for its current small prime.
template <class Polynomial, class Modulus>
class conway_search {
public:
    /// `primes` holds every prime that divides p^k - 1, for the largest k that will be asked for.
    conway_search(long p, std::vector<integer> primes, const run_options& options)
        : p_(p), primes_(std::move(primes)), options_(options) {}

    std::vector<integer> coefficients(int degree) {
        const Polynomial& f = polynomial(degree);
        std::vector<integer> all;
        for (long i = 0; i <= degree; ++i) all.emplace_back(NTL::rep(NTL::coeff(f, i)));
        return all;
    }

private:
    const Polynomial& polynomial(int degree) {
        if (const auto known = found_.find(degree); known != found_.end()) return known->second;
        std::vector<long> a(static_cast<std::size_t>(degree));
        // The norm to F_p is a_0, so the search starts at a_1 unless that is the only coefficient.
        const std::size_t first = degree == 1 ? 0 : 1;
        a[0] = degree == 1 ? 1 : NTL::rep(-NTL::coeff(polynomial(1), 0));
        for (Polynomial f;;) {
            check_stop(options_);
            NTL::SetCoeff(f, degree);
            for (int i = 0; i < degree; ++i)
                NTL::SetCoeff(f, i, (degree - i) % 2 == 0 ? a[i] : -a[i]);
            if (NTL::IterIrredTest(f) != 0 && is_conway(f, degree)) return found_[degree] = f;
            for (std::size_t i = first; ++a.at(i) == p_; ++i) a[i] = 0;
        }
    }

    [[nodiscard]] integer units(int degree) const {
        return pow(integer(p_), static_cast<unsigned>(degree)) - 1;
    }

    bool is_conway(const Polynomial& f, int degree) {
        const Modulus modulus(f);
        const integer order = units(degree);
        const auto x_to = [&](const integer& e) {
            Polynomial power;
            NTL::PowerXMod(power, to_ntl_integer(e), modulus);
            return power;
        };
        for (int d = degree / 2; d > 1; --d) {
            if (degree % d != 0 || !is_prime(degree / d)) continue;
            if (NTL::IsZero(NTL::CompMod(polynomial(d), x_to(order / units(d)), modulus)) == 0)
                return false;
        }
        return std::ranges::none_of(primes_, [&](const integer& r) {
            return order % r == 0 && NTL::IsOne(x_to(order / r)) != 0;
        });
    }

    long p_;
    std::vector<integer> primes_;
    const run_options& options_;
    std::map<int, Polynomial> found_;
};

/// The effort is counted in curves and not in seconds, so the outcome is the same everywhere.
inline std::optional<std::vector<integer>> primes_of_unit_group(const integer& p, int degree,
                                                                const run_options& options) {
    const auto units = [&](int d) { return pow(p, static_cast<unsigned>(d)) - 1; };
    std::vector<integer> subgroups;
    for (int d = 1; d < degree; ++d) {
        if (degree % d == 0) subgroups.push_back(units(d));
    }
    int curves = 0;
    const factorization found =
        factorizer(std::chrono::hours(1), std::move(subgroups))
            .factor(units(degree), 1, [&](const factorization&) { return ++curves > 60; }, options);
    if (!found.complete()) return std::nullopt;
    std::vector<integer> primes;
    primes.reserve(found.primes.size());
    for (const auto& power : found.primes) primes.push_back(power.first);
    return primes;
}

}  // namespace detail

ECMATH_API std::optional<std::vector<integer>> find_conway_polynomial(const integer& p, int degree,
                                                                      const run_options& options) {
    if (!is_prime(p) || degree < 1)
        throw invalid_input("a Conway polynomial needs a prime p and a positive degree");
    if (!detail::is_in_conway_table(p, degree)) return std::nullopt;
    const auto small = p.convert_to<long>();
    if (!detail::conway_search_is_short(small, degree)) return std::nullopt;
    const auto primes = detail::primes_of_unit_group(p, degree, options);
    if (!primes) return std::nullopt;
    if (p == 2) {
        return detail::conway_search<NTL::GF2X, NTL::GF2XModulus>(2, *primes, options)
            .coefficients(degree);
    }
    const NTL::zz_pPush modulo(small);
    return detail::conway_search<NTL::zz_pX, NTL::zz_pXModulus>(small, *primes, options)
        .coefficients(degree);
}

}  // namespace ecmath
