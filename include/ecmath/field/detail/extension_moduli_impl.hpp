// NTL decides irreducibility. It aborts on bad input, so it sees only what has been validated.
#pragma once

#include <ecmath/core/detail/ntl_integer.hpp>
#include <ecmath/field/detail/extension/packed_arithmetic.hpp>
#include <ecmath/field/extension_moduli.hpp>
#include <ecmath/field/prime_integers.hpp>

#include <NTL/ZZ_pXFactoring.h>
#include <NTL/lzz_pXFactoring.h>

#include <algorithm>
#include <numeric>
#include <optional>
#include <vector>

namespace ecmath {
namespace detail {

/// Holds NTL's modulus for this thread while it lives.
class irreducibility_test {
public:
    explicit irreducibility_test(const integer& p) {
        if (bit_length(p) <= NTL_SP_NBITS) {
            small_.emplace(p.convert_to<long>());
        } else {
            large_.emplace(to_ntl_integer(p));
        }
    }

    /// One test is fast on most reducible polynomials, and the other on irreducible ones.
    [[nodiscard]] bool operator()(const std::vector<integer>& f, bool likely) const {
        if (f.front() == 0) return false;
        return small_ ? passes<NTL::zz_pX>(f, likely) : passes<NTL::ZZ_pX>(f, likely);
    }

private:
    template <class Polynomial>
    static bool passes(const std::vector<integer>& f, bool likely) {
        Polynomial g;
        for (std::size_t i = 0; i < f.size(); ++i) {
            if (f[i] == 0) continue;
            NTL::SetCoeff(g, static_cast<long>(i),
                          NTL::conv<typename Polynomial::coeff_type>(to_ntl_integer(f[i])));
        }
        return (likely ? NTL::DetIrredTest(g) : NTL::IterIrredTest(g)) != 0;
    }

    std::optional<NTL::zz_pPush> small_;
    std::optional<NTL::ZZ_pPush> large_;
};

/// Whether f shares a factor with t^(p^i) - t for some i <= k/2. Most candidates do for a
/// small i, and for a small p this sieve finds that many times faster than NTL.
template <class Lane>
bool has_small_factor_modulo(const extension_field_description& candidate, backend choice) {
    const packed_arithmetic<Lane> ring{candidate, choice};
    std::vector<u64> plain(ring.degree);
    plain[1] = 1;
    std::vector<u64> t(ring.size);
    ring.load(t.data(), plain.data());
    std::vector<u64> conjugate = t;
    std::vector<u64> product = t;
    std::vector<u64> gap = t;
    for (std::size_t i = 1, next = 4; 2 * i <= ring.degree; ++i) {
        ring.frobenius(conjugate.data(), conjugate.data());
        ring.subtract(gap.data(), conjugate.data(), t.data());
        ring.multiply(product.data(), product.data(), gap.data());
        if (i != next && i != ring.degree / 2) continue;
        if (ring.norm(product.data()) == 0) return true;
        next *= 4;
    }
    return false;
}

/// 1, -1, 2, -2, ... for n = 0, 1, 2, 3, ...
inline long alternating(long n) { return n % 2 == 0 ? n / 2 + 1 : -(n / 2 + 1); }

/// Whether t^n + at^k + b, with b != 0, may be irreducible. Its discriminant is then a square for
/// an odd n, and no square for an even one (Stickelberger). With d = gcd(n, k), N = n/d and
/// K = k/d, that is (-1)^(n(n - 1)/2) b^(k - 1) (n^N b^(N - K) - (n - k)^(N - K) k^K (-a)^N)^d
/// (Swan).
inline bool has_odd_factor_count(int n, int k, const integer& a, const integer& b,
                                 const integer& p) {
    const auto power = [&](const integer& c, int e) { return integer{powm(mod(c, p), e, p)}; };
    const int d = std::gcd(n, k);
    const int rest = (n - k) / d;
    const integer core =
        power(n, n / d) * power(b, rest) - power(n - k, rest) * power(k, k / d) * power(-a, n / d);
    const integer discriminant = (n % 4 < 2 ? 1 : -1) * power(b, k - 1) * power(core, d);
    return kronecker(discriminant, p) == (n % 2 == 1 ? 1 : -1);
}

/// t^k - c is irreducible exactly when, for each prime r that divides k, c is no r-th power, and
/// p = 1 mod 4 if 4 divides k. Some c is of that kind if each r divides p - 1.
inline std::optional<integer> first_binomial_constant(const integer& p, int degree) {
    std::vector<integer> exponents;
    for (int r = 2, rest = degree; rest > 1; ++r) {
        if (rest % r != 0) continue;
        if ((p - 1) % r != 0) return std::nullopt;
        exponents.push_back((p - 1) / r);
        while (rest % r == 0) rest /= r;
    }
    if (degree % 4 == 0 && p % 4 != 1) return std::nullopt;
    for (long n = 1;; ++n) {
        integer c = mod(alternating(n), p);
        const auto is_power = [&](const integer& e) { return powm(c, e, p) == 1; };
        if (std::ranges::none_of(exponents, is_power)) return c;
    }
}

}  // namespace detail

ECMATH_API void detail::validate_extension_size(const integer& p, const integer& degree) {
    if (degree < 2) {
        throw invalid_input("an extension field has a degree of at least 2, not " + degree.str());
    }
    if (p == 2) throw invalid_input("F_2^n is a binary field, and is given by its exponents");
    if (p > 2 && ((bit_length(p) - 1) * degree >= max_extension_bits ||
                  bit_length(pow(p, degree.convert_to<unsigned>())) > max_extension_bits)) {
        throw limit_exceeded("a field of p^k elements is limited to " +
                             std::to_string(max_extension_bits) + " bits, and k = " + degree.str() +
                             " with a p of " + std::to_string(bit_length(p)) +
                             " bits is past that");
    }
    if (!is_prime(p)) throw invalid_input("the characteristic " + p.str() + " is not a prime");
}

ECMATH_API void detail::validate_extension_field(const extension_field_description& field) {
    detail::validate_extension_size(field.p, field.degree());
    if (field.modulus.back() != 1) throw invalid_input("the field's modulus is not monic");
    for (const integer& c : field.modulus) {
        if (c >= 0 && c < field.p) continue;
        throw invalid_input("the modulus has the coefficient " + c.str() + ", outside [0, p)");
    }
    if (!detail::irreducibility_test{field.p}(field.modulus, true)) {
        throw invalid_input("the modulus " +
                            format_polynomial(field.modulus, field.printed_variable(), field.p) +
                            " is reducible modulo " + field.p.str());
    }
}

ECMATH_API extension_field_description default_extension_field(const integer& p, int degree,
                                                               const run_options& options) {
    detail::validate_extension_size(p, degree);
    std::vector<integer> f(static_cast<std::size_t>(degree) + 1);
    f.back() = 1;
    if (const auto c = detail::first_binomial_constant(p, degree)) {
        f[0] = p - *c;
        return {p, f};
    }
    const detail::irreducibility_test is_irreducible{p};
    std::uint64_t tried = 0;
    const auto found = [&] {
        detail::report(options, {"moduli tried", tried++, 0});
        if (f[0] == 0) return false;
        if (detail::packed_arithmetic<detail::u16>::fits(p, f.size())) {
            if (detail::has_small_factor_modulo<detail::u16>({p, f}, options.backend)) return false;
        } else if (detail::packed_arithmetic<detail::u32>::fits(p, f.size())) {
            if (detail::has_small_factor_modulo<detail::u32>({p, f}, options.backend)) return false;
        }
        return is_irreducible(f, p < 1 << 13);
    };
    for (long h = 1; 2 * h < p; ++h) {
        for (int e = 1; 2 * e <= degree; f[e++] = 0) {
            for (long a = 0; a < 2 * h; ++a) {
                f[e] = mod(detail::alternating(a), p);
                for (long b = a < 2 * h - 2 ? 2 * h - 2 : 0; b < 2 * h; ++b) {
                    // t -> -t takes this one to an earlier one, which was reducible.
                    if ((degree + e) % 2 == 1 ? a % 2 == 1 : degree % 2 == 1 && b % 2 == 1)
                        continue;
                    f[0] = mod(detail::alternating(b), p);
                    if (!detail::has_odd_factor_count(degree, e, f[e], f[0], p)) continue;
                    if (found()) return {p, f};
                }
            }
        }
    }
    for (f[0] = 1; !found();) {
        for (std::size_t i = 0; ++f[i] == p; ++i) f[i] = 0;
    }
    return {p, f};
}

ECMATH_API std::vector<integer> split_coefficients(const extension_field_description& field,
                                                   const integer& element) {
    if (field.p < 2 || field.modulus.empty()) throw invalid_input("the field is malformed");
    std::vector<integer> digits(field.modulus.size() - 1);
    integer rest = element;
    for (integer& digit : digits) {
        mpz_fdiv_qr(detail::raw(rest), detail::raw(digit), detail::raw(rest), detail::raw(field.p));
    }
    if (rest != 0) {
        throw invalid_input(element.str() + " is no element of the field: it is outside [0, p^k)");
    }
    return digits;
}

ECMATH_API integer join_coefficients(const extension_field_description& field,
                                     std::span<const integer> coefficients) {
    integer sum;
    for (std::size_t i = coefficients.size(); i-- > 0;) (sum *= field.p) += coefficients[i];
    return sum;
}

ECMATH_API std::string format_polynomial(std::span<const integer> coefficients,
                                         std::string_view variable, const integer& p) {
    std::string text;
    for (std::size_t i = coefficients.size(); i-- > 0;) {
        integer c = coefficients[i];
        if (c == 0) continue;
        if (p > c && 2 * c > p && p - c <= 1 << 16) c -= p;
        if (!text.empty()) text += c < 0 ? " - " : " + ";
        if (text.empty() && c < 0) text += '-';
        c = abs(c);
        if (c != 1 || i == 0) text += c.str() + (i == 0 ? "" : "*");
        if (i > 0) text += variable;
        if (i > 1) text += '^' + std::to_string(i);
    }
    return text.empty() ? "0" : text;
}

}  // namespace ecmath
