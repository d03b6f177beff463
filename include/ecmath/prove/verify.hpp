// The verifier of certificates, whole. It shares nothing with the prover but integers.
//
// Let a step's curve be smooth modulo a prime p that divides n, and Q = sP a finite point with
// qQ = O. If q is prime, Hasse's theorem gives q <= (sqrt(p) + 1)^2. So q > (n^(1/4) + 1)^2 leaves
// no p <= sqrt(n), and n is prime. Z/n is not taken for a field: every denominator, and the Z
// that a multiple ends with, has to be a unit. Each sum computed modulo n is then the true sum, and
// finite, modulo every p.
#pragma once

#include <algorithm>
#include <array>
#include <ecmath/core/integer.hpp>
#include <ecmath/core/run_options.hpp>
#include <ecmath/prove/certificate.hpp>
#include <optional>
#include <set>
#include <string>
#include <variant>
#include <vector>

namespace ecmath {

/// What verify_certificate found.
struct certificate_verdict {
    bool valid = false;   ///< Whether the number is proved prime.
    std::string fault{};  ///< The first thing that is wrong, if any.
};

namespace detail::verifier {

struct point {
    integer x;
    integer y;
};

/// p + q along the line through p of slope rise/run. Nothing if run is not a unit.
inline std::optional<point> sum(const point& p, const point& q, const integer& rise, integer run,
                                const integer& n) {
    if (mpz_invert(raw(run), raw(run), raw(n)) == 0) return std::nullopt;
    const integer slope = rise * run % n;
    const integer x = mod(slope * slope - p.x - q.x, n);
    return point{x, mod(slope * (p.x - x) - p.y, n)};
}

/// Z/n on GMP's words. A residue a is held as aR mod n, where R is the power of 2^64 next above n.
class residues {
public:
    using number = std::vector<mp_limb_t>;

    explicit residues(const integer& n)
        : n_{n},
          size_{static_cast<mp_size_t>(mpz_size(raw(n)))},
          words_{mpz_limbs_read(raw(n))},
          wide_(2 * size_) {
        integer inverse = -n;
        mpz_invert(raw(inverse), raw(inverse), raw(power_of_two(GMP_NUMB_BITS)));
        minus_inverse_ = mpz_getlimbn(raw(inverse), 0);
    }

    [[nodiscard]] number from(const integer& a) const {
        const integer held = mod(a, n_) * power_of_two(GMP_NUMB_BITS * size_) % n_;
        number r(size_);
        for (mp_size_t i = 0; i < size_; ++i) r[i] = mpz_getlimbn(raw(held), i);
        return r;
    }
    integer value(number a) {
        number unit(size_);
        unit[0] = 1;
        multiply(a, a, unit);
        integer r;
        mpz_import(raw(r), a.size(), -1, sizeof(mp_limb_t), 0, 0, a.data());
        return r;
    }

    void add(number& r, const number& a, const number& b) const {
        settle(r, mpn_add_n(r.data(), a.data(), b.data(), size_));
    }
    void subtract(number& r, const number& a, const number& b) const {
        if (mpn_sub_n(r.data(), a.data(), b.data(), size_) != 0) {
            mpn_add_n(r.data(), r.data(), words_, size_);
        }
    }
    /// Multiples of n clear the low words of ab one by one, and each leaves its carry there. The
    /// high words and the carries then add up to ab/R, which is below 2n.
    void multiply(number& r, const number& a, const number& b) {
        mp_limb_t* const wide = wide_.data();
        &a == &b ? mpn_sqr(wide, a.data(), size_) : mpn_mul_n(wide, a.data(), b.data(), size_);
        for (mp_size_t i = 0; i < size_; ++i) {
            wide[i] = mpn_addmul_1(wide + i, words_, size_, wide[i] * minus_inverse_);
        }
        settle(r, mpn_add_n(r.data(), wide + size_, wide, size_));
    }

private:
    /// From r + carry R, which is below 2n.
    void settle(number& r, mp_limb_t carry) const {
        if (carry != 0 || mpn_cmp(r.data(), words_, size_) >= 0) {
            mpn_sub_n(r.data(), r.data(), words_, size_);
        }
    }

    const integer& n_;
    mp_size_t size_;
    const mp_limb_t* words_;
    mp_limb_t minus_inverse_ = 0;  ///< -1/n mod 2^64
    number wide_;
};

/// The point (X/Z^2, Y/Z^3), with W = aZ^4. A step is that of `sum` with the denominator `run` put
/// into Z, so Z stays a unit only if every run is one.
class running_point {
public:
    using number = residues::number;

    running_point(residues& ring, const point& p, const integer& a)
        : ring_{ring}, x_{ring.from(p.x)}, y_{ring.from(p.y)}, z_{ring.from(1)}, w_{ring.from(a)} {}

    /// The tangent has the rise 3X^2 + W and the run 2Y.
    void twice() {
        ring_.multiply(t_, x_, x_);
        ring_.add(rise_, t_, t_);
        ring_.add(rise_, rise_, t_);
        ring_.add(rise_, rise_, w_);
        ring_.add(run_, y_, y_);
        ring_.multiply(z_, z_, run_);
        ring_.multiply(t_, y_, y_);
        ring_.add(t_, t_, t_);
        ring_.multiply(x_, x_, t_);
        ring_.add(x_, x_, x_);  // X run^2
        ring_.multiply(y_, t_, t_);
        ring_.add(y_, y_, y_);  // Y run^3
        ring_.multiply(w_, w_, y_);
        ring_.add(w_, w_, w_);  // W run^4
        finish(x_);
    }

    /// The chord to (x, y) has the rise yZ^3 - Y and the run xZ^2 - X.
    void add(const number& x, const number& y) {
        ring_.multiply(t_, z_, z_);
        ring_.multiply(run_, x, t_);
        ring_.subtract(run_, run_, x_);
        ring_.multiply(t_, t_, z_);
        ring_.multiply(rise_, y, t_);
        ring_.subtract(rise_, rise_, y_);
        ring_.multiply(z_, z_, run_);
        ring_.multiply(t_, run_, run_);
        ring_.multiply(x_, x_, t_);  // X run^2
        ring_.multiply(run_, run_, t_);
        ring_.multiply(y_, y_, run_);  // Y run^3
        ring_.multiply(t_, t_, t_);
        ring_.multiply(w_, w_, t_);  // W run^4
        ring_.add(run_, run_, x_);   // the other point's abscissa, for the new Z
        finish(run_);
    }

    /// Nothing if Z is not a unit.
    std::optional<point> affine(const integer& n) {
        integer u = ring_.value(z_);
        if (mpz_invert(raw(u), raw(u), raw(n)) == 0) return std::nullopt;
        return point{ring_.value(x_) * u * u % n, ring_.value(y_) * u * u * u % n};
    }

private:
    /// For the new Z, the line's slope is the rise, and it passes through (X, Y).
    void finish(const number& other_x) {
        ring_.multiply(t_, rise_, rise_);
        ring_.subtract(t_, t_, x_);
        ring_.subtract(t_, t_, other_x);
        ring_.subtract(x_, x_, t_);
        ring_.multiply(x_, x_, rise_);
        ring_.subtract(y_, x_, y_);
        x_.swap(t_);
    }

    residues& ring_;
    number x_, y_, z_, w_;
    number rise_ = x_, run_ = x_, t_ = x_;
};

/// kP for k >= 1, by sliding windows. For a prime n it exists if k is below the order of P, as no
/// multiple on the way is larger than k.
inline std::optional<point> multiple(const integer& k, const point& p,
                                     const certificate_step& step) {
    const int width = bit_length(k) > 500   ? 5
                      : bit_length(k) > 150 ? 4
                      : bit_length(k) > 40  ? 3
                                            : 1;
    std::vector<point> odd{p};  // P, 3P, 5P, ...
    if (width > 1) {
        const auto two = sum(p, p, 3 * p.x * p.x + step.a, 2 * p.y, step.n);
        while (odd.size() < std::size_t{1} << (width - 1)) {
            const point& last = odd.back();
            const auto next = two ? sum(last, *two, two->y - last.y, two->x - last.x, step.n) : two;
            if (!next) return std::nullopt;
            odd.push_back(*next);
        }
    }
    residues ring{step.n};
    std::vector<std::array<residues::number, 2>> table;
    table.reserve(odd.size());
    for (const point& q : odd) table.push_back({ring.from(q.x), ring.from(q.y)});

    std::optional<running_point> r;
    for (int top = bit_length(k) - 1; top >= 0;) {
        const int low = bit_test(k, top)
                            ? static_cast<int>(mpz_scan1(raw(k), std::max(top - width + 1, 0)))
                            : top;
        std::size_t window = 0;
        for (; top >= low; --top) {
            if (r) r->twice();
            window = 2 * window + (bit_test(k, top) ? 1 : 0);
        }
        if (!r) {
            r.emplace(ring, odd[window / 2], step.a);
        } else if (window != 0) {
            r->add(table[window / 2][0], table[window / 2][1]);
        }
    }
    return r->affine(step.n);
}

/// Miller and Rabin's test to the first twelve primes, which no composite below 2^78 passes
/// (Sorenson and Webster).
inline bool is_small_prime(const integer& n) {
    if (n < 2) return false;
    const unsigned twos = n == 2 ? 0 : lsb(n - 1);
    for (const int base : std::array{2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37}) {
        if (n % base == 0) return n == base;
        integer x = powm(integer{base}, (n - 1) >> twos, n);
        if (x == 1) continue;
        for (unsigned i = 1; i < twos && x != n - 1; ++i) x = x * x % n;
        if (x != n - 1) return false;
    }
    return true;
}

/// What is wrong with a step, apart from its point's order; or nullptr.
inline const char* fault_in_numbers(const certificate_step& step) {
    const auto& [n, t, s, a, x, y] = step;
    if (n < 5 || gcd(n, integer{6}) != 1) return "N is below 5, or not prime to 6";
    if (abs(a) >= n || abs(x) >= n || abs(y) >= n) return "a, x or y is not reduced modulo N";
    if (t * t >= 4 * n) return "t^2 is not below 4N";
    if (s < 1 || (n + 1 - t) % s != 0) return "s is not a positive divisor of N + 1 - t";
    // The bound says (sqrt(q) - 1)^4 > n, which is q^2 + 6q + 1 - n > 4(q + 1) sqrt(q).
    const integer q = (n + 1 - t) / s;
    const integer left = q * q + 6 * q + 1 - n;
    if (left <= 0 || left * left <= 16 * q * (q + 1) * (q + 1)) {
        return "q is not above (N^(1/4) + 1)^2";
    }
    const integer b = (y * y - (x * x + a) * x) % n;
    if (gcd(4 * a * a * a + 27 * b * b, n) != 1) return "the curve is singular";
    return nullptr;
}

/// qQ = O is tested as (q - 1)Q = -Q, so that no point is ever infinite.
inline const char* fault_in_point(const certificate_step& step) {
    const auto start = multiple(step.s, {step.x, step.y}, step);
    if (!start) return "sP is not a finite point";
    const auto end = multiple((step.n + 1 - step.t) / step.s - 1, *start, step);
    const bool opposite =
        end && (end->x - start->x) % step.n == 0 && (end->y + start->y) % step.n == 0;
    return opposite ? nullptr : "sP does not have order q";
}

}  // namespace detail::verifier

/// Whether the certificate proves that its number is prime. An invalid one says nothing about the
/// number. Throws limit_exceeded past max_certificate_bits or 1024 steps.
inline certificate_verdict verify_certificate(const prime_certificate& certificate,
                                              const run_options& options = {}) {
    using namespace detail::verifier;
    const auto& [number, steps] = certificate;
    if (bit_length(number) > max_certificate_bits || steps.size() > detail::max_certificate_steps) {
        throw limit_exceeded("a certificate is limited to " + std::to_string(max_certificate_bits) +
                             " bits and " + std::to_string(detail::max_certificate_steps) +
                             " steps");
    }
    const auto refuse = [](std::size_t i, const char* fault) {
        return certificate_verdict{false, "step " + std::to_string(i + 1) + ": " + fault};
    };

    integer unproved = number;
    for (std::size_t i = 0; i < steps.size(); ++i) {
        if (steps[i].n != unproved) {
            return refuse(i, i == 0 ? "N is not the number to be proved"
                                    : "N is not the q of the step before");
        }
        if (const char* fault = fault_in_numbers(steps[i])) return refuse(i, fault);
        unproved = (steps[i].n + 1 - steps[i].t) / steps[i].s;
    }
    if (bit_length(unproved) > 64) {
        return {false, "the chain ends at a number of " + std::to_string(bit_length(unproved)) +
                           " bits, not below 2^64"};
    }
    if (!is_small_prime(unproved)) {
        return {false, "the chain ends at " + unproved.str() + ", which is not prime"};
    }
    for (std::size_t i = 0; i < steps.size(); ++i) {
        detail::report(options, {"steps verified", i, steps.size()});
        if (const char* fault = fault_in_point(steps[i])) return refuse(i, fault);
    }
    return {true};
}

/// Another program's proof that a number is prime, which may use n - 1 and n + 1 as well as
/// elliptic curves. The first step is for the number, and each other one for a number that an
/// earlier step needs. Those that are left over must be below 2^64.
struct mixed_proof {
    /// The step "n is prime if these factors of n - 1 are" (Pocklington; Brillhart, Lehmer and
    /// Selfridge).
    struct n_minus_1_step {
        /// A prime factor of n - 1.
        struct factor {
            /// The factor, which a later step must prove unless it is below 2^64.
            integer prime{};
            /// The base that shows its whole power. If there is none, the verifier looks for one.
            std::optional<integer> witness{};
        };
        integer n{};
        std::vector<factor> factors{};  ///< The factors that the step rests on.
    };

    /// The step "n is prime if (n + 1)/s is", by the Lucas sequence with these P and Q (Morrison).
    struct n_plus_1_step {
        integer n{};
        integer s{};
        integer p{};  ///< The sequence's P.
        integer q{};  ///< The sequence's Q.
    };

    integer number{};  ///< The number that is proved prime.
    /// The steps, in order.
    std::vector<std::variant<certificate_step, mixed_proof::n_minus_1_step, n_plus_1_step>> steps{};
};

namespace detail {

/// The same proof, if all its steps are elliptic.
inline std::optional<prime_certificate> as_certificate(const mixed_proof& proof) {
    prime_certificate certificate{proof.number};
    for (const auto& step : proof.steps) {
        if (!std::holds_alternative<certificate_step>(step)) return std::nullopt;
        certificate.steps.push_back(std::get<certificate_step>(step));
    }
    return certificate;
}

}  // namespace detail

namespace detail::verifier {

/// Whether a^(n - 1) = 1, while a^((n - 1)/p) - 1 is a unit, for the given a or a small one. Then
/// the whole power of p in n - 1 divides l - 1 for every prime l in n.
inline bool has_witness(const integer& n, const mixed_proof::n_minus_1_step::factor& f,
                        const run_options& options) {
    integer a = f.witness.value_or(2);
    for (int tries = f.witness ? 1 : 64; tries > 0; --tries, ++a) {
        check_stop(options);
        // Only a non-residue can serve for 2, and the least one may be in the thousands.
        while (!f.witness && f.prime == 2 && a < 1 << 20 && mpz_jacobi(raw(a), raw(n)) == 1) ++a;
        const integer x = powm(mod(a, n), (n - 1) / f.prime, n);
        if (powm(x, f.prime, n) != 1) return false;
        if (gcd(x - 1, n) == 1) return true;
    }
    return false;
}

// Each of these gives the fault of a step, or nullptr, and adds the numbers that it needs.

inline const char* fault_in(const certificate_step& step, std::multiset<integer>& needs,
                            const run_options&) {
    if (const char* fault = fault_in_numbers(step)) return fault;
    needs.insert((step.n + 1 - step.t) / step.s);
    return fault_in_point(step);
}

/// Every prime in n is 1 modulo the factored part F. So n is prime if (F + 1)^2 > n. If only
/// F^3 > n, a composite n is (aF + 1)(bF + 1), and its digits in base F are ab, a + b and 1.
inline const char* fault_in(const mixed_proof::n_minus_1_step& step, std::multiset<integer>& needs,
                            const run_options& options) {
    const integer& n = step.n;
    if (n < 3 || n % 2 == 0) return "N is below 3, or even";
    integer rest = n - 1;
    for (const mixed_proof::n_minus_1_step::factor& f : step.factors) {
        if (f.prime < 2 || mpz_remove(raw(rest), raw(rest), raw(f.prime)) == 0) {
            return "a factor does not divide N - 1, or is repeated";
        }
        needs.insert(f.prime);
    }
    const integer part = lcm((n - 1) / rest, integer{2});
    if ((part + 1) * (part + 1) <= n) {
        if (part * part * part <= n) return "the factored part of N - 1 is not above N^(1/3)";
        const integer sum = (n - 1) / part % part, product = (n - 1) / part / part;
        if (mpz_perfect_square_p(raw(sum * sum - 4 * product)) != 0) return "N has two factors";
    }
    const auto witnessed = [&](const auto& f) { return has_witness(n, f, options); };
    return std::ranges::all_of(step.factors, witnessed) ? nullptr
                                                        : "a factor of N - 1 has no witness";
}

/// V_k = a^k + b^k mod n, for the roots a and b of x^2 - Px + Q.
inline integer lucas_v(const mixed_proof::n_plus_1_step& step, const integer& k) {
    const integer p = mod(step.p, step.n), q = mod(step.q, step.n);
    integer v = 2, next = p, power = 1;  // V_j, V_(j+1) and Q^j, for the leading bits j of k
    for (int i = bit_length(k) - 1; i >= 0; --i) {
        const integer middle = (v * next - p * power) % step.n;
        const bool bit = bit_test(k, i);
        const integer higher = bit ? power * q % step.n : power;
        const integer doubled = ((bit ? next * next : v * v) - 2 * higher) % step.n;
        v = bit ? middle : doubled;
        next = bit ? doubled : middle;
        power = power * higher % step.n;
    }
    return v;
}

/// Modulo a prime l in n, a/b has an order that divides l - 1 or l + 1. The two conditions on V say
/// that -(a/b)^(s/2) has the order r = (n + 1)/s. So l >= 2r - 1, which is above sqrt(n).
inline const char* fault_in(const mixed_proof::n_plus_1_step& step, std::multiset<integer>& needs,
                            const run_options&) {
    const auto& [n, s, p, q] = step;
    if (n < 3 || gcd(2 * q * (p * p - 4 * q), n) != 1) return "N is below 3, or not prime to 2QD";
    if (s < 2 || s % 2 != 0 || (n + 1) % s != 0) return "S is not an even divisor of N + 1";
    const integer r = (n + 1) / s;
    if (r % 2 == 0 || (2 * r - 1) * (2 * r - 1) <= n)
        return "R is even, or 2R - 1 is not above sqrt(N)";
    needs.insert(r);
    const bool holds = lucas_v(step, (n + 1) / 2) == 0 && gcd(lucas_v(step, s / 2), n) == 1;
    return holds ? nullptr : "the Lucas sequence does not have the rank that is claimed";
}

}  // namespace detail::verifier

/// As verify_certificate, with the same limits.
inline certificate_verdict verify_proof(const mixed_proof& proof, const run_options& options = {}) {
    using namespace detail::verifier;
    if (const auto certificate = detail::as_certificate(proof))
        return verify_certificate(*certificate, options);
    if (bit_length(proof.number) > max_certificate_bits ||
        proof.steps.size() > detail::max_certificate_steps) {
        throw limit_exceeded("a proof is limited to " + std::to_string(max_certificate_bits) +
                             " bits and " + std::to_string(detail::max_certificate_steps) +
                             " steps");
    }
    std::multiset<integer> unproved{proof.number};
    for (std::size_t i = 0; i < proof.steps.size(); ++i) {
        detail::report(options, {"steps verified", i, proof.steps.size()});
        const auto discharge = [&](const auto& step) -> const char* {
            if (unproved.extract(step.n).empty())
                return "N is no number that is still to be proved";
            return fault_in(step, unproved, options);
        };
        if (const char* fault = std::visit(discharge, proof.steps[i])) {
            return {false, "step " + std::to_string(i + 1) + ": " + fault};
        }
    }
    for (const integer& n : unproved) {
        if (bit_length(n) > 64) {
            return {false,
                    "a number of " + std::to_string(bit_length(n)) + " bits is left unproved"};
        }
        if (!is_small_prime(n))
            return {false, "the proof rests on " + n.str() + ", which is not prime"};
    }
    return {true};
}

}  // namespace ecmath
