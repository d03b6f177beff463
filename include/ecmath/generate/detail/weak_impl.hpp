// The bodies of generate/weak.hpp. The curves come from complex multiplication with class number 1.
#pragma once

#include <ecmath/curve/cornacchia.hpp>
#include <ecmath/curve/twists.hpp>
#include <ecmath/generate/weak.hpp>

#include <ecmath/cm/curve.hpp>
#include <ecmath/core/detail/text.hpp>
#include <ecmath/curve/point_order.hpp>
#include <ecmath/generate/criteria.hpp>
#include <ecmath/generate/detail/candidates.hpp>
#include <ecmath/generate/detail/invalid_search.hpp>
#include <ecmath/generate/detail/least_point.hpp>

#include <array>

namespace ecmath {
namespace detail {

/// Those with h = 1 and D = 3 mod 8, but for 3.
inline constexpr std::array<i64, 5> weak_discriminants{11, 19, 43, 67, 163};

using weak_maker =
    std::function<std::optional<curve_description>(candidate_stream&, const run_options&)>;

/// Runs `make` on each candidate's stream, and labels what it makes.
inline curve_search weak_curves(const std::string& kind, const std::string& flaw, int bits,
                                const weak_maker& make) {
    const std::string sizes = "a weak curve has from " + std::to_string(min_weak_bits) + " to " +
                              std::to_string(prime_field::max_bits) + " bits, not " +
                              std::to_string(bits);
    if (bits < min_weak_bits) throw invalid_input(sizes);
    if (bits > prime_field::max_bits) throw limit_exceeded(sizes);
    return [=](std::string_view seed, const run_options&) -> curve_candidates {
        const candidate_source source{"weak-" + kind, seed};
        const auto at = [=](u64 index, const run_options& inner) {
            candidate_stream random = source[index];
            std::optional<curve_description> curve = make(random, inner);
            if (curve) {
                label_insecure(
                    *curve, kind + '-' + std::to_string(bits) + '-' + std::to_string(index), flaw);
            }
            return curve;
        };
        return {.at = at, .weak_on_purpose = true};
    };
}

inline bool is_prime_of_size(const integer& p, int bits) {
    return bit_length(p) == bits && !has_small_factor(p) && is_prime(p);
}

/// For each odd prime l up to the bound that splits in Q(sqrt(-11)), the u, v > 0 with
/// 4l = u^2 + 11v^2. Ascending in l.
inline std::vector<std::array<i64, 3>> small_split_primes(i64 bound) {
    std::vector<std::array<i64, 3>> primes;
    for (i64 v = 1; 11 * v * v < 4 * bound; ++v) {
        for (i64 u = 2 - v % 2; u * u + 11 * v * v <= 4 * bound; u += 2) {
            const i64 l = (u * u + 11 * v * v) / 4;
            if (is_prime(l)) primes.push_back({l, u, v});
        }
    }
    std::ranges::sort(primes);
    return primes;
}

}  // namespace detail

ECMATH_API curve_search anomalous_curves(int bits) {
    using namespace detail;
    const auto make = [=](candidate_stream& random,
                          const run_options& inner) -> std::optional<curve_description> {
        const i64 d = weak_discriminants.at(random() % weak_discriminants.size());
        const integer v = random_below(random, sqrt(power_of_two(bits + 2) / d)) | 1;
        const integer p = (1 + d * v * v) / 4;
        if (!is_prime_of_size(p, bits)) return std::nullopt;
        return build_cm_curve({d, p, p, p}, inner);
    };
    return weak_curves("anomalous", "the curve is anomalous, with p points (Smart's attack)", bits,
                       make);
}

ECMATH_API curve_search supersingular_curves(int bits) {
    using namespace detail;
    const auto make = [=](candidate_stream& random,
                          const run_options& inner) -> std::optional<curve_description> {
        const integer n = random_bits(random, bits - 2) | power_of_two(bits - 3) | 1;
        const integer p = 4 * n - 1;
        if (has_small_factor(n) || !is_prime_of_size(p, bits) || !is_prime(n)) return std::nullopt;
        // By Deuring's theorem, a curve with CM is supersingular modulo an inert prime.
        const auto* const d =
            std::ranges::find_if(weak_discriminants, [&](i64 e) { return kronecker(-e, p) < 0; });
        if (d == weak_discriminants.end()) return std::nullopt;
        const integer j = -compute_class_polynomial(*d, hilbert{}, inner).coefficients[0];
        const prime_field field = make_prime_field(p);
        curve_description curve = ecmath::describe(curve_from_j(field, to_element(field, j)));
        curve.order = n;
        curve.cofactor = 4;
        curve.generator = least_multiple(curve, curve_model{field, curve}, 4);
        return curve;
    };
    return weak_curves("supersingular",
                       "the curve is supersingular, with embedding degree 2 (the MOV attack)", bits,
                       make);
}

/// If Frobenius is 1 + beta, the group is O/(beta) (Lenstra). With beta a product of small primes
/// of O, no two of them conjugate, that group is cyclic and its order smooth.
ECMATH_API curve_search smooth_curves(int bits, std::uint64_t bound) {
    using namespace detail;
    const std::string bounds =
        "the bound on the order's factors is from " + std::to_string(detail::min_smoothness_bound) +
        " to " + std::to_string(detail::max_smoothness_bound) + ", not " + std::to_string(bound);
    if (bound < detail::min_smoothness_bound) throw invalid_input(bounds);
    if (bound > detail::max_smoothness_bound) throw limit_exceeded(bounds);
    // At least three factors, however small the field.
    const u64 third = std::max(detail::min_smoothness_bound, u64{1} << std::clamp(bits / 3, 0, 20));
    const auto primes = small_split_primes(static_cast<i64>(std::min(bound, third)));

    const auto make = [=](candidate_stream& random,
                          const run_options& inner) -> std::optional<curve_description> {
        norm_solution beta{random() % 2 == 0 ? 2 : -2, 0};  // (u + v sqrt(-11))/2
        std::map<integer, int> factors;
        integer points = 1;
        for (integer room = power_of_two(bits) - 1; room >= 3;) {
            const auto fitting = std::ranges::partition_point(
                primes, [&](const auto& prime) { return prime[0] <= room; });
            const auto& [l, u, v] = primes[random() % (fitting - primes.begin())];
            beta = {(beta.u * u - 11 * beta.v * v) / 2, (beta.u * v + beta.v * u) / 2};
            ++factors[l];
            points *= l;
            room /= l;
        }
        const integer p = points + beta.u + 1;
        if (beta.u == -2 || !is_prime_of_size(p, bits)) return std::nullopt;
        curve_description curve = build_cm_curve({11, p, points, factors.rbegin()->first}, inner);
        const curve_model model{make_prime_field(p), curve};
        curve.generator = from_least_point(curve, model, [&](const prime_point& point) {
            const bool generates = point_order(model.curve(), point, factors) == points;
            return generates ? std::optional{point} : std::nullopt;
        });
        curve.order = points;
        curve.cofactor = 1;
        return curve;
    };
    return weak_curves("smooth",
                       "the order is smooth, with no prime factor above " + std::to_string(bound) +
                           " (the Pohlig-Hellman attack)",
                       bits, make);
}

ECMATH_API std::vector<curve_description> invalid_curves(const curve_description& curve,
                                                         std::uint64_t max_order,
                                                         const count_function& count,
                                                         const run_options& options) {
    using namespace detail;
    const std::string orders = "the largest order of an invalid point is from 2 to " +
                               std::to_string(detail::max_invalid_order) + ", not " +
                               std::to_string(max_order);
    if (max_order < 2) throw invalid_input(orders);
    if (max_order > detail::max_invalid_order) throw limit_exceeded(orders);
    const bool binary = field_if<binary_field_description>(curve.field) != nullptr;
    if (!binary && field_if<prime_field_description>(curve.field) == nullptr) {
        throw invalid_input("invalid-curve points are made over F_p and F_2^n only");
    }
    const curve_description target{
        .field = curve.field,
        .coefficients = described_curve{curve, options.backend}.short_coefficients(),
        .name = curve.name};
    if (curve.form != curve_form::weierstrass) {
        warn(options, "the points are for the curve's short Weierstrass model, with a = " +
                          to_hex(target.coefficients[0]) +
                          " and b = " + to_hex(target.coefficients[1]));
    }

    invalid_search search{target, max_order, options};
    const bool has_j_zero = !binary && target.coefficients[0] == 0;
    if (has_j_zero) {
        search.count_curves(400, count);  // meets all six twists, or all but surely
    } else if (binary || field_bits(curve.field) <= 64) {
        search.count_curves(100 * max_order, count);
    } else {
        search.construct_curves();
    }

    std::vector<std::string> missing;
    for (const u64 l : search.missing()) missing.push_back(std::to_string(l));
    const std::string lack = std::string{has_j_zero ? "a = 0 allows only six groups, and " : ""} +
                             "no curve with another b has a point of order " +
                             joined(missing, ", ");
    if (search.found().empty()) throw no_such_curve(lack);
    if (!missing.empty()) warn(options, lack);
    std::vector<curve_description> curves;
    for (const auto& [order, found] : search.found()) curves.push_back(found);
    return curves;
}

}  // namespace ecmath
