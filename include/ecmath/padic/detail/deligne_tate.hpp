// The branch of the modular equation Phi_p(J, Y) = 0 that lifts Y = J^p. It is the map
// phi: j(q) -> j(q^p) of Deligne and Tate, and modulo p^N it is a rational function whose poles are
// the supersingular invariants, of order below N(p + 1)/p (Dwork). So it has about pN/12 terms
// where Phi_p has p^2, and it comes from a few products of series in w = 1/j.
#pragma once

#include <ecmath/core/detail/ntl_integer.hpp>
#include <ecmath/core/run_options.hpp>
#include <ecmath/field/prime_integers.hpp>

#include <NTL/ZZ_pX.h>

#include <cstddef>
#include <vector>

namespace ecmath::detail::planar {

/// Polynomials in j, from the constant term.
struct deligne_tate_map {
    std::vector<integer> numerator;
    std::vector<integer> denominator;
    /// Monic. Its roots modulo p are the supersingular invariants other than 0 and 1728.
    std::vector<integer> supersingular;
};

/// Holds NTL's modulus for this thread while it lives.
class deligne_tate_series {
public:
    deligne_tate_series(long p, long digits, const run_options& options)
        : p_{p},
          digits_{digits},
          order_{(digits * (p + 1) - 1) / p},
          at_0_{p == 3       ? (digits - 1) / 3
                : p % 3 == 2 ? order_ / 3
                             : 0},
          at_1728_{p > 3 && p % 4 == 3 ? order_ / 2 : 0},
          poles_{order_ * (p / 12) + at_0_ + at_1728_},
          terms_{p + poles_ + 1 + spare_terms},
          options_{options},
          // Each integration divides by numbers up to terms_, but the losses do not add up
          // (Lairez and Vaccon).
          push_{NTL::power_ZZ(p, digits + 1 + NTL::NumBits(terms_) / (NTL::NumBits(p) - 1))} {}

    deligne_tate_map map() {
        // The period E_4^(1/4) is F(1/12, 5/12; 1; 1728w), and Euler's transformation divides it by
        // sqrt(1 - 1728w). So their product, times 1 - 1728w, is E_6/E_4 = d log w/d log q.
        const series period = hypergeometric(1, 5);
        const series other = hypergeometric(7, 11);
        const series linear = series{NTL::INIT_MONO, 1} * -1728 + 1;
        const series speed = product(period * linear, other, terms_);
        const series rate = (NTL::InvTrunc(speed, terms_) - 1) * -p_;
        const series ratio = exponential_of_integral(rate);  // (w/q)^p
        const series step = NTL::InvTrunc(ratio, terms_ - p_);

        const long count = (terms_ - 1) / p_ + 1;
        const series j = q_times_j(count);
        series image;  // w^p j(q^p), by Horner's rule in q^p = w^p step
        for (long i = count; i-- > 0;) {
            image = (product(image, step, std::max(terms_ - p_ * (i + 1), 0L)) << p_) + coeff(j, i);
        }
        const series supersingular = NTL::trunc(p_ % 4 == 1 ? period : other, p_ / 12 + 1);
        const series denominator = NTL::power(supersingular, order_) * NTL::power(linear, at_1728_);
        const series numerator = product(product(image, ratio, terms_), denominator, terms_);
        const NTL::ZZ modulus = NTL::power_ZZ(p_, digits_);
        for (long i = terms_ - spare_terms; i < terms_; ++i) {
            if (NTL::divide(rep(coeff(numerator, i)), modulus) != 0) continue;
            throw internal_error("the lift of Frobenius has a pole of too high an order");
        }
        return {reversed(numerator, p_ + poles_), reversed(denominator, poles_),
                reversed(supersingular, p_ / 12)};
    }

private:
    using series = NTL::ZZ_pX;
    static constexpr long spare_terms = 4;  ///< of the numerator, which must vanish

    static std::vector<integer> reversed(const series& f, long degree) {
        std::vector<integer> c;
        for (long i = degree; i >= 0; --i) c.push_back(from_ntl_integer(rep(coeff(f, i))));
        return c;
    }

    [[nodiscard]] series product(const series& a, const series& b, long terms) const {
        check_stop(options_);
        return NTL::MulTrunc(NTL::trunc(a, terms), NTL::trunc(b, terms), terms);
    }

    /// Divides n by its power of p, and returns the exponent.
    long remove_p(long& n) const {
        long exponent = 0;
        for (; n % p_ == 0; n /= p_) ++exponent;
        return exponent;
    }

    /// F(a/12, b/12; 1; 1728w), whose coefficients are integers.
    [[nodiscard]] series hypergeometric(long a, long b) const {
        series f;
        f.SetLength(terms_);
        NTL::ZZ_p unit{1};
        f[0] = unit;
        for (long n = 1, exponent = 0; n < terms_; ++n) {
            long up = 12 * (12 * (n - 1) + a) * (12 * (n - 1) + b);
            long down = n * n;
            exponent += remove_p(up) - remove_p(down);
            unit = unit * up / down;
            f[n] = unit * NTL::conv<NTL::ZZ_p>(NTL::power_ZZ(p_, exponent));
        }
        f.normalize();
        return f;
    }

    /// The E with E(0) = 1 and wE'/E = rate, by Newton's iteration.
    [[nodiscard]] series exponential_of_integral(const series& rate) const {
        std::vector<long> lengths;
        for (long n = terms_; n > 1; n = (n + 1) / 2) lengths.insert(lengths.begin(), n);
        series e{1};
        for (const long n : lengths) {
            const long known = (n + 1) / 2;
            series step =
                product(product(rate, e, n) >> known, NTL::InvTrunc(e, n - known), n - known);
            for (long i = 0; i <= deg(step); ++i) {
                long divisor = known + i;
                const NTL::ZZ exact = rep(step[i]) / NTL::power_ZZ(p_, remove_p(divisor));
                step[i] = NTL::conv<NTL::ZZ_p>(exact) / divisor;
            }
            step.normalize();
            e += product(step, e, n - known) << known;
        }
        return e;
    }

    /// q j(q), the cube of E_4 over the eighth power of Euler's product.
    [[nodiscard]] series q_times_j(long terms) const {
        series e4{1};
        series euler{1};
        for (long d = 1; d < terms; ++d) {
            euler = NTL::trunc(euler - (euler << d), terms);
            for (long n = d; n < terms; n += d) SetCoeff(e4, n, coeff(e4, n) + 240 * d * d * d);
        }
        for (int i = 0; i < 3; ++i) euler = product(euler, euler, terms);
        const series root = product(e4, NTL::InvTrunc(euler, terms), terms);
        return product(product(root, root, terms), root, terms);
    }

    long p_;
    long digits_;
    long order_;  ///< of the pole at a supersingular invariant with no extra automorphism
    long at_0_;   ///< the order of the pole at j = 0
    long at_1728_;
    long poles_;
    long terms_;
    const run_options& options_;
    NTL::ZZ_pPush push_;
};

}  // namespace ecmath::detail::planar
