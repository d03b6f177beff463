// The bodies of genus2/class_polynomials.hpp.
#pragma once

#include <ecmath/core/detail/memory.hpp>
#include <ecmath/core/detail/workers.hpp>
#include <ecmath/genus2/class_polynomials.hpp>
#include <ecmath/genus2/detail/class_values.hpp>
#include <ecmath/genus2/detail/recognition.hpp>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <optional>
#include <random>
#include <string>
#include <utility>
#include <vector>

namespace ecmath {
namespace detail::genus2 {

using exact_polynomials = std::array<std::vector<genus2_class_polynomials::quadratic_integer>, 3>;

/// A number c that takes H1 into Z[sqrt N] up to a small denominator, as mantissa/2^bits.
struct common_denominator {
    integer mantissa;
    long bits;
    long accuracy;  ///< the leading bits that are right
    long height;    ///< of the coefficients of c H1, in bits
};

/// The ratio of two combinations of H1's coefficients is near 1, and its denominator is c times the
/// second combination.
inline std::optional<common_denominator> denominator_of(const ball_polynomial& h1, i64 norm,
                                                        const run_options& options) {
    std::mt19937_64 random;
    std::array<integer, 2> sums;
    for (integer& sum : sums) {
        for (const integer& c : h1.re) sum += c * (random() >> 48);
    }
    const long accuracy = std::min(bit_length(sums[0]), bit_length(sums[1])) + h1.exponent -
                          static_cast<long>(h1.error) - 24;
    if (accuracy < 256) return std::nullopt;
    const integer root = sqrt(shifted(norm, 2 * accuracy));
    const auto relation =
        find_denominator(shifted(sums[0], accuracy) / sums[1], root, accuracy, options);
    if (!relation) return std::nullopt;
    const auto& [c0, c1] = *relation;
    const long extra = bit_length(sums[1]);
    return common_denominator{
        shifted(shifted(c0, accuracy) + c1 * root, extra) / sums[1], accuracy + extra + h1.exponent,
        accuracy - 32,
        std::max<long>(bit_length(c0), bit_length(c1) + bit_length(root) - accuracy)};
}

/// c^2 clears the denominators of all three polynomials, but for a small factor.
inline std::optional<exact_polynomials> recognize(const floating_polynomials& h, i64 norm,
                                                  const run_options& options) {
    const auto c = denominator_of(h[0], norm, options);
    if (!c) return std::nullopt;
    const integer factor = shifted(c->mantissa * c->mantissa, -c->accuracy);
    const long bits = 2 * c->bits - c->accuracy;
    double error = log_zero;
    for (const ball_polynomial& f : h) {
        error = std::max({error, f.error, f.size() - static_cast<double>(c->accuracy)});
    }
    const long known = bits - bit_length(factor) - static_cast<long>(error) - 4;
    const long margin = (known - 2 * c->height) / 3;
    if (margin < 128) return std::nullopt;
    const quadratic_recognizer recognizer{norm, factor, bits, known, margin};

    const std::size_t degree = h[1].re.size();
    std::vector<std::optional<quadratic_fraction>> fractions(3 * degree + 1);
    const auto place = [&](std::size_t i) {
        return i == 3 * degree ? std::pair{0UL, degree} : std::pair{i % 3, i / 3};
    };
    std::atomic<bool> failed = false;
    parallel_for(fractions.size(), options, [&](std::size_t i, const run_options& inner) {
        if (failed) return;
        const auto [k, power] = place(i);
        fractions[i] = recognizer(h[k].re[power], h[k].exponent);
        if (!fractions[i]) failed = true;
        report(inner, {"coefficients", i, fractions.size()});
    });
    if (failed) return std::nullopt;

    integer common = 1;
    for (const auto& fraction : fractions) common = lcm(common, fraction->denominator);
    exact_polynomials exact;
    for (std::size_t i = 0; i < fractions.size(); ++i) {
        const quadratic_fraction x = *std::exchange(fractions[i], std::nullopt);
        const integer scale = common / x.denominator;
        exact[place(i).first].push_back({x.a * scale, x.b * scale});
    }
    return exact;
}

/// A fit to measured heights, which grow as the degree times log(D N).
inline long first_precision(const quartic_cm_field& field, std::size_t degree, bool satake) {
    const double size = std::log2(static_cast<double>(field.discriminant() * field.norm()));
    return 1536 + std::lround(static_cast<double>(degree) * size * (satake ? 1.8 : 10));
}

inline void announce_cost(const quartic_cm_field& field, std::size_t degree, long bits,
                          const run_options& options) {
    const std::string subject = "the class polynomials of the field " + to_string(field) +
                                ", of degree " + std::to_string(degree) + ",";
    // The peak is the last product: 4 bytes of spectra for a bit of each coefficient, and its
    // result.
    require_memory(6 * static_cast<double>(degree) * static_cast<double>(bits), subject, options);
    const double minutes = 0.45 * static_cast<double>(degree) / 1000 *
                           std::pow(static_cast<double>(bits) / 50'000, 1.4);
    if (minutes >= 1) {
        warn(options,
             subject + " take about " + std::to_string(std::lround(minutes)) + " min on one core");
    }
}

}  // namespace detail::genus2

ECMATH_API std::size_t detail::class_polynomial_degree(const quartic_cm_field& cm_field,
                                                       const run_options& options) {
    namespace g = detail::genus2;
    return g::galois_orbit(g::cm_order{cm_field}, detail::max_genus2_degree, options).degree;
}

ECMATH_API genus2_class_polynomials compute_class_polynomials(const quartic_cm_field& cm_field,
                                                              genus2_invariants invariants,
                                                              const run_options& options) {
    namespace g = detail::genus2;
    const g::cm_order order{cm_field};
    const bool satake = invariants != genus2_invariants::igusa && g::has_satake_invariants(order);
    if (invariants == genus2_invariants::satake && !satake) {
        throw invalid_input("Satake's invariants do not apply to the field " + to_string(cm_field) +
                            ": they need D != 1 mod 8, and a cube root of 1 modulo 2");
    }
    const g::cm_orbit orbit = g::galois_orbit(order, detail::max_genus2_degree, options);
    long bits = g::first_precision(cm_field, orbit.degree, satake);
    g::announce_cost(cm_field, orbit.degree, bits, options);
    const g::class_values values{order, orbit, satake, options};
    for (int attempt = 0; attempt < 6; ++attempt) {
        if (attempt > 0) g::announce_cost(cm_field, orbit.degree, bits += bits / 2, options);
        if (auto exact = g::recognize(values.evaluate(bits, options), cm_field.norm(), options)) {
            return {cm_field, satake ? genus2_invariants::satake : genus2_invariants::igusa,
                    *std::move(exact), bits};
        }
    }
    throw internal_error("the class polynomials of the field " + to_string(cm_field) +
                         " were not recognised with " + std::to_string(bits) + " bits");
}

}  // namespace ecmath
