// The bodies of analysis/isogenies.hpp. The series are NTL's, since in a small
// characteristic their modulus is a prime power.
#pragma once

#include <ecmath/analysis/isogenies.hpp>
#include <ecmath/core/detail/ntl_integer.hpp>

#include <NTL/ZZ_pX.h>

#include <vector>

namespace ecmath {
namespace detail {

/// q j(q) = E4^3/prod(1 - q^n)^24, to this many terms. The cube of the product is Jacobi's series.
inline NTL::ZZ_pX j_expansion(long length) {
    std::vector<long> cubes(static_cast<std::size_t>(length));
    for (long d = 1; d < length; ++d) {
        for (long n = d; n < length; n += d) cubes[static_cast<std::size_t>(n)] += d * d * d;
    }
    NTL::ZZ_pX e4(1), eta;
    for (long n = 1; n < length; ++n) SetCoeff(e4, n, 240 * cubes[static_cast<std::size_t>(n)]);
    for (long n = 0; n * (n + 1) / 2 < length; ++n) {
        SetCoeff(eta, n * (n + 1) / 2, n % 2 == 0 ? 2 * n + 1 : -2 * n - 1);
    }
    for (int i = 0; i < 3; ++i) eta = SqrTrunc(eta, length);
    return MulTrunc(MulTrunc(SqrTrunc(e4, length), e4, length), InvTrunc(eta, length), length);
}

/// The roots of Phi_l(X, j(q)) are j(q^l), and j at the l roots q^(1/l). The m-th powers of the
/// latter add up to l times every l-th term of j^m, and Newton's identities give their symmetric
/// functions e_m. Those of all the roots, e_m + j(q^l) e_(m-1), are polynomials in j, which their
/// terms up to q^0 determine. Only e_l has a pole, which is simple.
///
/// The identities divide by l! in all, so the modulus is p times the part of p in that.
inline std::vector<std::vector<integer>> classical_coefficients(const integer& p, long l,
                                                                const run_options& options) {
    const NTL::ZZ prime = to_ntl_integer(p);
    const auto part_of_p = [&](long m) {
        long part = 1;
        while (p <= m && m / part % p == 0) part *= p.convert_to<long>();
        return part;
    };
    NTL::ZZ modulus = prime;
    for (long m = 1; m <= l; ++m) modulus *= part_of_p(m);
    const NTL::ZZ_pPush scope(modulus);

    const long length = l * l + l + 1;
    const NTL::ZZ_pX j = j_expansion(length);
    std::vector<NTL::ZZ_pX> powers{NTL::ZZ_pX(1)}, sums(1), e{NTL::ZZ_pX(1)};  // without the pole
    NTL::ZZ_pX power(1);
    for (long m = 1; m <= l; ++m) {
        report(options, {"powers of j", static_cast<u64>(m), static_cast<u64>(l)});
        power = MulTrunc(power, j, length);
        powers.push_back(trunc(power, l + 2));
        NTL::ZZ_pX& sum = sums.emplace_back();
        for (long n = 0; n <= l; ++n) SetCoeff(sum, n, l * coeff(power, n * l + m));
        NTL::ZZ_pX next;
        for (long i = m; i > 0; --i) next = MulTrunc(e[m - i], sums[i], l + 1) - next;
        const long part = part_of_p(m);
        for (NTL::ZZ_p& c : next.rep) c = NTL::conv<NTL::ZZ_p>(rep(c) / part);
        next.normalize();
        e.push_back(next / (m / part));
    }
    powers.push_back(MulTrunc(powers.back(), j, l + 2));
    const auto term = [&](long m, long n) {
        if (m < 0 || m > l) return NTL::ZZ_p(0);
        return m == l && n == -1 ? NTL::ZZ_p(l == 2 ? -1 : 1) : coeff(e[m], n);
    };

    std::vector<std::vector<integer>> rows;
    for (long m = l + 1; m >= 0; --m) {
        check_stop(options);
        std::vector<NTL::ZZ_p> poles;  // the coefficients of q^-k
        for (long k = 0; k <= l + 1; ++k) {
            poles.push_back(term(m, -k) + term(m - 1, l - k) + 744 * term(m - 1, -k));
        }
        std::vector<integer>& row = rows.emplace_back(poles.size());
        for (long k = l + 1; k >= 0; --k) {
            for (long i = 0; i < k; ++i) poles[i] -= poles[k] * coeff(powers[k], k - i);
            row[k] = from_ntl_integer(rep(m % 2 == 0 ? poles[k] : -poles[k]) % prime);
        }
    }
    return rows;
}

}  // namespace detail

ECMATH_API classical_modular_polynomial::classical_modular_polynomial(const any_field& field, int l,
                                                                      const run_options& options)
    : field_(field) {
    if (l > max_classical_level) {
        throw limit_exceeded("the level of a classical modular polynomial is limited to " +
                             std::to_string(max_classical_level));
    }
    if (!is_prime(l)) {
        throw invalid_input("the level must be a prime, and " + std::to_string(l) + " is not");
    }
    rows_ = detail::classical_coefficients(characteristic(field), l, options);
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        for (std::size_t k = 0; k < i; ++k) {
            if (rows_[i][k] != rows_[k][i])
                throw internal_error("a modular polynomial is not symmetric");
        }
    }
}

ECMATH_API polynomial<any_field> classical_modular_polynomial::at(const any_element& j) const {
    std::vector<any_element> terms;
    for (const std::vector<integer>& row : rows_) {
        any_element& sum = terms.emplace_back(field_.zero());
        for (std::size_t k = row.size(); k-- > 0;) sum = sum * j + to_element(field_, row[k]);
    }
    return polynomial<any_field>(field_, std::move(terms));
}

}  // namespace ecmath
