// Factoring as far as a budget allows: trial division, the caller's factors, GMP-ECM for the small
// primes, and the quadratic sieve for what is left.
// Link with -lecm.
#pragma once

#include <ecmath/core/detail/memory.hpp>
#include <ecmath/core/error.hpp>
#include <ecmath/core/integer.hpp>
#include <ecmath/core/run_options.hpp>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <ctime>
#include <functional>
#include <limits>
#include <map>
#include <optional>
#include <utility>
#include <vector>

namespace ecmath {

namespace detail {

/// Every prime below this is tried, whatever the budget.
inline constexpr std::uint32_t trial_division_bound = 1 << 20;

}  // namespace detail

/// How hard a call tries to factor. What these do not settle is marked, as `unverified` in an
/// audit.
struct factoring_options {
    /// The processor time for one curve. If it is unset, each call has its own default.
    std::optional<std::chrono::duration<double>> time{};
    /// Known factors of any of the numbers, prime or not. They are not trusted.
    std::vector<integer> factors{};
    /// As `factors`, but it is no mistake if one divides none of the numbers.
    std::vector<integer> spare_factors{};
};

/// A positive integer as a product of powers.
struct factorization {
    std::map<integer, int> primes{};  ///< The primes that were found, with their exponents.
    /// The parts that were not split, with their exponents. They are coprime to each other and to
    /// the primes, are not perfect powers, and have no prime factor below 2^20.
    std::map<integer, int> composites{};

    /// Whether no composite is left.
    [[nodiscard]] bool complete() const { return composites.empty(); }

    /// The largest of the `primes`, or 1 if none was found.
    [[nodiscard]] integer largest_known_prime() const {
        return primes.empty() ? integer(1) : primes.rbegin()->first;
    }

    /// A bound that no prime factor exceeds, known or not.
    [[nodiscard]] integer largest_possible_prime() const {
        if (complete()) return largest_known_prime();
        return std::max(largest_known_prime(),
                        composites.rbegin()->first / detail::trial_division_bound);
    }

    /// The largest prime factor, if no composite can hide a larger one.
    [[nodiscard]] std::optional<integer> largest_prime() const {
        if (primes.empty() || largest_known_prime() != largest_possible_prime())
            return std::nullopt;
        return largest_known_prime();
    }
};

namespace detail {

inline const std::vector<u32>& trial_primes() {
    static const auto primes = [] {
        std::vector<u32> found{2};
        std::vector<char> crossed(trial_division_bound / 2);  // odd numbers
        for (u64 n = 3; n < trial_division_bound; n += 2) {
            if (crossed[n / 2] != 0) continue;
            found.push_back(static_cast<u32>(n));
            for (u64 m = n * n; m < trial_division_bound; m += 2 * n) crossed[m / 2] = 1;
        }
        return found;
    }();
    return primes;
}

/// Divides out every power of d > 1, and returns the exponent.
inline int remove_factor(integer& n, const integer& d) {
    return static_cast<int>(mpz_remove(raw(n), raw(n), raw(d)));
}

/// One curve of Suyama's family, chosen by sigma > 5. The result divides n, and may be 1 or n.
ECMATH_API integer ecm_divisor(integer n, double stage_one_bound, u64 sigma);

/// The sizes that the quadratic sieve takes. At the largest it needs minutes, and 150 MB.
inline constexpr int least_sieved_bits = 70, most_sieved_bits = 270;

/// A proper divisor of a composite that is no power and has no trial prime, or 1 if
/// thread_seconds() passes the deadline first.
ECMATH_API integer sieved_divisor(const integer& n, double deadline, const run_options& options);

inline double thread_seconds() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

}  // namespace detail

/// Shares one budget of processor time among several numbers. The budget is counted out in curves
/// and sieves at a fixed, pessimistic price, so results repeat from run to run; the clock cuts the
/// work short only on a processor that is slower than that price.
class factorizer {
public:
    /// `hints` are any integers that may share factors with the numbers. They are not trusted.
    /// Throws invalid_input for a budget that is negative or infinite.
    explicit factorizer(std::chrono::duration<double> budget, std::vector<integer> hints = {})
        : seconds_left_(budget.count()), hints_(std::move(hints)) {
        if (!std::isfinite(seconds_left_) || seconds_left_ < 0) {
            throw invalid_input("the time for factoring must be zero or more seconds");
        }
    }

    /// Factors n with at most the given share of the time that is left, and stops early once
    /// `settled` holds. Every prime below 2^20 is tried, whatever the budget. Throws invalid_input
    /// unless n is positive.
    factorization factor(integer n, double share = 1,
                         const std::function<bool(const factorization&)>& settled = {},
                         const run_options& options = {}) {
        if (n < 1) throw invalid_input("only a positive number can be factored");
        factorization found;
        for (const detail::u32 p : detail::trial_primes()) {
            if (mpz_cmp_ui(detail::raw(n), detail::u64{p} * p) < 0) break;
            if (mpz_divisible_ui_p(detail::raw(n), p) != 0) {
                found.primes[p] = detail::remove_factor(n, p);
            }
        }
        include(found, n, 1);
        for (const integer& hint : hints_) split(found, hint);

        double allowance = share * seconds_left_;
        const double deadline = detail::thread_seconds() + allowance;
        double spent_on_curves = 0;
        for (int curve = 0; !found.complete() && !(settled && settled(found)); ++curve) {
            detail::report(options, {"factoring, curves", static_cast<std::uint64_t>(curve)});
            auto target = found.composites.begin();
            const double sieve_price = seconds_for_sieve(bit_length(target->first), options);
            std::advance(target, curve % found.composites.size());
            // Close to the usual schedule: 2000 after 20 curves, 50000 after 300, 10^6 after 2000.
            const double bound = std::floor(200 + 12 * std::pow(curve, 1.5));
            const double curve_price = seconds_for_curve(bit_length(target->first), bound);
            // The least composite is sieved once curves have had a fair chance at its small primes,
            // or one more curve would leave too little for the sieve.
            const bool sieves =
                sieve_price <= allowance && (spent_on_curves + curve_price > sieve_price / 4 ||
                                             allowance - curve_price < sieve_price);
            const double price = sieves ? sieve_price : curve_price;
            if (price > allowance || detail::thread_seconds() > deadline) break;
            allowance -= price;
            seconds_left_ -= price;
            spent_on_curves += sieves ? 0 : price;
            const integer divisor =
                sieves ? detail::sieved_divisor(found.composites.begin()->first, deadline, options)
                       : detail::ecm_divisor(target->first, bound, 6 + curve);
            if (divisor == 1) continue;
            split(found, divisor);
            hints_.push_back(divisor);
        }
        return found;
    }

private:
    static double seconds_for_curve(int bits, double bound) {
        return (bound + 200) * (2.5e-6 + 2.2e-11 * bits * bits);
    }

    /// Infinite for a size or a memory limit that rules the sieve out.
    static double seconds_for_sieve(int bits, const run_options& options) {
        const double bytes = std::min(2e8, 4e6 * std::exp2((bits - 200) / 10.5));
        if (bits < detail::least_sieved_bits || bits > detail::most_sieved_bits ||
            (bits > 200 && !detail::memory_suffices(bytes, options))) {
            return std::numeric_limits<double>::infinity();
        }
        return 0.003 + 0.3 * std::exp2((bits - 176) / 9.5);
    }

    /// Multiplies `found` by n^exponent, for an n that has no small factor unless it is prime.
    static void include(factorization& found, integer n, int exponent) {
        for (auto& [prime, power] : found.primes) {
            power += exponent * detail::remove_factor(n, prime);
        }
        if (n == 1) return;
        const auto shared = std::ranges::find_if(
            found.composites, [&](const auto& other) { return gcd(other.first, n) != 1; });
        if (shared != found.composites.end()) {
            const auto other = found.composites.extract(shared);
            const integer common = gcd(other.key(), n);
            include(found, common, exponent + other.mapped());
            include(found, n / common, exponent);
            include(found, other.key() / common, other.mapped());
        } else if (const auto [root, k] = detail::as_perfect_power(n); k > 1) {
            include(found, root, exponent * k);
        } else {
            (is_prime(n) ? found.primes : found.composites)[n] = exponent;
        }
    }

    static void split(factorization& found, const integer& hint) {
        for (const auto& [composite, exponent] : std::map(found.composites)) {
            const integer common = gcd(composite, hint);
            if (common == 1 || common == composite) continue;
            found.composites.erase(composite);
            include(found, common, exponent);
            include(found, composite / common, exponent);
        }
    }

    double seconds_left_;
    std::vector<integer> hints_;
};

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/core/detail/factor_impl.hpp>
#endif
