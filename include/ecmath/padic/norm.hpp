// The norm from Z_q to Z_2 of an element that is 1 mod 4, as a policy.
#pragma once

#include <ecmath/core/run_options.hpp>
#include <ecmath/padic/detail/halving.hpp>
#include <ecmath/padic/detail/two_adic.hpp>
#include <ecmath/padic/ring.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <concepts>
#include <optional>
#include <vector>

namespace ecmath {

/// A way to take the norm that ends a count.
///
/// norm(ring, x, bits, options) is Norm(x) in [0, 2^bits), for x = 1 mod 4. If 2^v divides x - 1,
/// the ring needs bits - v bits.
template <class N>
concept norm_policy = requires(const N& norm, const unramified_ring& ring, const padic_element& x,
                               const run_options& options) {
    { norm(ring, x, 1, options) } -> std::convertible_to<integer>;
};

namespace detail::padic {

/// x = 1 + 2^v z mod 2^bits. z is empty if v = bits.
struct near_one {
    padic_element z;
    int v;

    template <class Ring>
    near_one(const Ring& ring, const padic_element& x, int bits) {
        const auto offset = ring.sum(bits, {x, -1});
        v = ring.valuation(offset);
        if (v < std::min(2, bits))
            throw invalid_input("this norm needs an element that is 1 mod 4");
        if (v < bits) z = ring.sum(bits - v, {offset >> v});
    }
};

/// Tr(log(1 + 2^v z))/2^v = the sum of (-1)^(k+1) 2^(v(k-1)) Tr(z^k)/k, mod 2^bits. The traces come
/// from baby steps z^i and the linear forms x -> Tr(z^(jB) x), each at the precision that its first
/// term needs. A giant step pulls the form back, so no z^(jB) is computed.
template <class Ring>
integer trace_of_logarithm(const Ring& ring, const padic_element& z, int v, int bits,
                           const run_options& options) {
    const auto precision = [&](int k) {
        return bits - v * (k - 1) + static_cast<int>(std::bit_width(static_cast<unsigned>(k))) - 1;
    };
    int terms = 1;
    while (precision(terms + 1) > 0) ++terms;
    const int stride = static_cast<int>(std::lround(std::sqrt(0.5 * terms)));
    const auto tell = [&](int k) {
        report(options, {"powers in the norm", static_cast<u64>(k), static_cast<u64>(terms)});
    };
    std::vector<padic_element> baby{z};
    padic_map step;  // preparing a factor pays from its second product on
    if (stride > 2) step = ring.multiplication_by(z, precision(2));
    for (int i = 2; i <= stride; ++i) {
        tell(i);
        baby.push_back(stride > 2 ? ring.apply(step, baby.back(), precision(i))
                                  : ring.square(z, precision(i)));
    }
    step = {};
    if (terms > 2 * stride) step = ring.multiplication_by(baby.back(), precision(2 * stride + 1));
    fraction_sum sum(bits);
    padic_element form;
    for (int k = 1; k <= terms; ++k) {
        const int i = (k - 1) % stride;
        if (i == 0 && k > 1) {
            tell(k);
            form = k == stride + 1 ? ring.trace_form(baby.back(), precision(k))
                                   : ring.pull_back(step, form, precision(k));
        }
        sum.add(
            k <= stride ? ring.trace(baby[i], precision(k)) : ring.dot(form, baby[i], precision(k)),
            v * (k - 1), k % 2 == 1 ? k : -k);
    }
    return sum.value();
}

}  // namespace detail::padic

/// The norm_policy exp(Tr(log x)), after Satoh, Skjernaa and Taguchi. Each squaring of x first adds
/// one to the valuation of x - 1, which shortens the series.
struct series_norm {
    /// How often x is squared first. By default it is the number that a cost model favours.
    std::optional<int> squarings{};

    /// The norm of x modulo 2^bits. Throws invalid_input unless x is 1 mod 4.
    template <class Ring>
    integer operator()(const Ring& ring, const padic_element& x, int bits,
                       const run_options& options = {}) const {
        auto [z, v] = detail::padic::near_one(ring, x, bits);
        if (v == bits) return 1;
        const int precision = bits - v;
        // A squaring costs 5 units and the series about 4.3 sqrt(terms), so v^3 = terms v / 5.4.
        const int best = static_cast<int>(std::cbrt(precision / 5.4) + 0.25);
        const int end = std::min(v + std::min(squarings.value_or(best - v), bits), precision + 1);
        int w = v;
        for (; w < end; ++w) {  // (1 + 2^w z)^2 = 1 + 2^(w+1) (z + 2^(w-1) z^2)
            detail::check_stop(options);
            z = ring.sum(precision, {z, ring.square(z, precision - w + 1) << (w - 1)});
        }
        return detail::padic::exponential(
            detail::padic::trace_of_logarithm(ring, z, w, precision, options) << v, bits);
    }
};

namespace detail::padic {

/// sigma^-1(d) - d = v, for v of trace 0.
template <class Ring>
class artin_schreier_equation {
public:
    artin_schreier_equation(const Ring& ring, int bits)
        : ring_(ring),
          narrow_bits_(ring.degree() <= most_tabulated_degree ? std::min(bits, 8) : 0) {
        if (narrow_bits_ > 0)
            narrow_ = ring.twisted_multiplication_by(ring.sum(1, {1}), narrow_bits_);
    }

    [[nodiscard]] padic_element sum(int bits, std::initializer_list<padic_term> terms) const {
        return ring_.sum(bits, terms);
    }
    static int split_unit(int bits) { return bits > 8 ? 8 : 1; }
    /// d^2 + d = v^2 in F_q.
    [[nodiscard]] padic_element leaf(const padic_element& v, int /*bits*/) const {
        return ring_.lift(half_trace_vartime(square(ring_.residue(v))));
    }
    [[nodiscard]] padic_element residual(const padic_element& v, const padic_element& d,
                                         int bits) const {
        const auto image =
            bits <= narrow_bits_ ? ring_.apply(narrow_, d, bits) : ring_.inverse_frobenius(d, bits);
        return sum(bits, {v, d, -image});
    }

private:
    const Ring& ring_;
    int narrow_bits_;
    padic_map narrow_;
};

}  // namespace detail::padic

/// A norm_policy that first divides out elements of norm 1, which is cheap at low precision.
///
/// Finds u in Z_q and r in Z_2 with x u = r sigma^-1(u) (1 + 2^k z). Conjugates have the same norm,
/// so Norm(x) = r^n Norm(1 + 2^k z), a series of only bits/k terms. For an even degree or the
/// sparse modulus, where this does not apply, it is series_norm.
struct hilbert90_norm {
    int terms = 4;  ///< The number of terms of the series that is left.

    /// The norm of x modulo 2^bits. Throws invalid_input unless x is 1 mod 4.
    template <class Ring>
    integer operator()(const Ring& ring, const padic_element& x, int bits,
                       const run_options& options = {}) const {
        using namespace detail::padic;
        if (terms < 1) throw invalid_input("the series of a norm needs at least one term");
        const int v = near_one(ring, x, bits).v;
        const int k = divide_up(bits, std::min(terms, bits) + 1);
        if (ring.degree() % 2 == 0 || ring.modulus_kind() != modulus_lift::teichmuller || k <= v) {
            return series_norm{}(ring, x, bits, options);
        }
        state<Ring> s{ring, options, v, ring.sum(bits - v, {x >> v}), {ring, k - v}};
        s.improve_to(k);
        const integer rest =
            series_norm{0}(ring, ring.sum(bits, {s.defect(k, bits) << k, 1}), bits, options);
        return low_bits(powm(s.r, ring.degree(), detail::power_of_two(bits)) * rest, bits);
    }

private:
    /// x = 1 + 2^v y and u = 1 + 2^v w, so that products need v bits less.
    template <class Ring>
    struct state {
        const Ring& ring;
        const run_options& options;
        int v;
        padic_element y;
        detail::padic::artin_schreier_equation<Ring> equation;
        padic_element w = ring.sum(1, {0});
        integer r = 1;
        padic_element reciprocal = ring.sum(v, {1});  ///< of r sigma^-1(u)

        /// z mod 2^(bits - known), where x u = r sigma^-1(u) (1 + 2^known z).
        padic_element defect(int known, int bits) {
            const int p = bits - v;
            // (r sigma^-1(u) - 1)/2^v and (x u - 1)/2^v
            const auto scaled =
                ring.scale(ring.sum(bits, {ring.inverse_frobenius(w, p) << v, 1}), r, bits);
            const auto difference = ring.sum(p, {y, w, ring.multiply(y, w, std::max(p - v, 1)) << v,
                                                 -ring.sum(p, {scaled >> v})});
            const int m = bits - known;
            reciprocal = detail::refine_inverse(ring, scaled, std::move(reciprocal), m);
            auto z = ring.multiply(ring.sum(m, {difference >> (known - v)}), reciprocal, m);
            reciprocal = ring.sum(std::min(known, m), {reciprocal});  // u and r change above that
            return z;
        }

        /// With g = Tr(z)/n and sigma^-1(d) - d = z - g, multiplying u by 1 + 2^h d and r by
        /// 1 + 2^h g doubles the valuation of the defect.
        void improve_to(int bits) {
            using namespace detail::padic;
            if (bits <= v) return;
            const int h = std::max(v, (bits + 1) / 2);
            const int m = bits - h;
            improve_to(h);
            detail::report(options, {"bits of the norm", static_cast<detail::u64>(h)});
            const auto z = defect(h, bits);
            const integer g = divide(ring.trace(z, m), ring.degree(), m);
            const auto d =
                solve_by_halving(equation, ring.sum(m, {z, -ring.from_coefficients({g}, m)}), m);
            const auto du = ring.sum(m, {d, ring.multiply(d, w, std::max(m - v, 1)) << v});
            w = ring.sum(bits - v, {w, du << (h - v)});
            r = low_bits(r + (r * g << h), bits);
        }
    };
};

}  // namespace ecmath
