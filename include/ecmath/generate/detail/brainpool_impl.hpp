// The bodies of generate/brainpool.hpp.
#pragma once

#include <ecmath/core/detail/mpfr_scope.hpp>
#include <ecmath/generate/brainpool.hpp>

#include <ecmath/audit/weakness.hpp>
#include <ecmath/core/detail/hex.hpp>
#include <ecmath/generate/detail/brainpool_candidates.hpp>
#include <ecmath/generate/detail/candidates.hpp>
#include <ecmath/generate/detail/least_point.hpp>
#include <ecmath/generate/detail/prime_order_test.hpp>

#include <memory>

namespace ecmath {
namespace detail {

/// Group `place` of 40 hex digits, of the seven that floor(c 2^1120) starts with.
template <class SetConstant>
brainpool_seeds::seed constant_digits(const SetConstant& set, long place) {
    mpfr_scope scope;
    mpfr_ptr c = scope.number(1200);
    set(c);
    mpfr_mul_2si(c, c, 160 * (place + 1) - 4, MPFR_RNDZ);  // the whole part is one digit
    integer digits;
    mpfr_get_z(raw(digits), c, MPFR_RNDZ);
    brainpool_seeds::seed seed{};
    for (auto byte = seed.rbegin(); byte != seed.rend(); ++byte, digits >>= 8) {
        *byte = static_cast<u8>(digits & 255);
    }
    return seed;
}

inline std::string brainpool_name(const curve_description& curve, const char* variant) {
    return "brainpoolP" + std::to_string(field_bits(curve.field)) + variant;
}

/// The index of the first candidate that has the j-invariant of this curve. A search is
/// all but sure to end before the bound, which is about 100 times its mean length.
inline std::optional<u64> brainpool_index_of(const curve_description& curve, const integer& p,
                                             const brainpool_seeds& seeds,
                                             const run_options& options) {
    const integer& a = curve.coefficients.at(0);
    const integer& b = curve.coefficients.at(1);
    brainpool_candidates candidates{p, seeds.curve};
    for (u64 index = 0; index < 300 * static_cast<u64>(bit_length(p)); ++index) {
        const auto drawn = candidates.at(index, options);
        const bool same_j = (pow(a, 3) * drawn.b * drawn.b - pow(drawn.a, 3) * b * b) % p == 0;
        if (same_j) return index;
    }
    return std::nullopt;
}

}  // namespace detail

ECMATH_API std::optional<brainpool_seeds> find_brainpool_seeds(int bits) {
    constexpr std::array sizes{160, 192, 224, 256, 320, 384, 512};
    const long place = std::ranges::find(sizes, bits) - sizes.begin();
    if (place == std::ssize(sizes)) return std::nullopt;
    const auto pi = [](mpfr_ptr c) { mpfr_const_pi(c, MPFR_RNDZ); };
    const auto e = [](mpfr_ptr c) {
        mpfr_set_ui(c, 1, MPFR_RNDZ);
        mpfr_exp(c, c, MPFR_RNDZ);
    };
    return brainpool_seeds{detail::constant_digits(pi, place), detail::constant_digits(e, place)};
}

ECMATH_API brainpool_seeds to_brainpool_seeds(std::string_view text) {
    const detail::candidate_source source{"brainpool", text};
    brainpool_seeds seeds;
    source[0].fill(seeds.prime);
    source[1].fill(seeds.curve);
    return seeds;
}

ECMATH_API integer brainpool_prime(int bits, const brainpool_seeds& seeds) {
    const std::string range = "the Brainpool procedure takes from " +
                              std::to_string(detail::min_brainpool_bits) + " to " +
                              std::to_string(max_sea_bits) + " bits, not " + std::to_string(bits);
    if (bits < detail::min_brainpool_bits) throw invalid_input(range);
    if (bits > max_sea_bits) throw limit_exceeded(range);
    for (std::uint64_t offset = 0;; ++offset) {
        integer p = detail::brainpool_draw(seeds.prime, offset, bits, bits) | 3;
        while (!is_prime(p)) p += 4;
        if (bit_length(p) == bits) return p;
    }
}

ECMATH_API curve_search brainpool_curves(int bits, const brainpool_seeds& seeds,
                                         const modular_polynomial_cache& cache) {
    using namespace detail;
    return [=](std::string_view, const run_options& options) -> curve_candidates {
        const integer p = brainpool_prime(bits, seeds);
        const prime_field field = make_prime_field(p);
        const auto test = prime_order_test(field, {.cofactor = 1}, cache, options);
        const auto candidates = std::make_shared<brainpool_candidates>(p, seeds.curve);
        const auto at = [=](u64 index,
                            const run_options& inner) -> std::optional<curve_description> {
            if (index >= detail::max_brainpool_index) {
                throw limit_exceeded("the Brainpool procedure is limited to " +
                                     std::to_string(detail::max_brainpool_index) + " candidates");
            }
            const auto [a, b, k] = candidates->at(index, inner);
            if ((4 * a * a * a + 27 * b * b) % p == 0) return std::nullopt;
            curve_description curve{.field = prime_field_description{p}, .coefficients = {a, b}};
            const curve_model model{field, curve};
            curve.order = test.prime_order(model.curve(), inner);
            if (!curve.order || *curve.order >= p || k % *curve.order == 0) return std::nullopt;
            if (!detail::meets_brainpool_bounds(p, *curve.order)) return std::nullopt;
            curve.cofactor = 1;
            curve.generator =
                least_multiple(curve, model, k);  // b is no square, so x = 0 has no point
            curve.comment = "by the procedure of RFC 5639, from the prime seed " +
                            hex_bytes(seeds.prime) + " and the curve seed " +
                            hex_bytes(seeds.curve);
            adopt_published_name(curve, brainpool_name(curve, "r1"));
            return curve;
        };
        return {.at = at, .threads = test.threads()};
    };
}

ECMATH_API curve_description brainpool_twist(const curve_description& curve) {
    const prime_curve model = make_prime_curve(curve);
    const prime_field& field = model.field();
    const integer p = characteristic(field);
    const integer a = to_integer(model.a());
    if (curve.form != curve_form::weierstrass || p % 4 != 3 || detail::kronecker(-3 * a, p) != 1) {
        throw invalid_input("the twist t1 needs y^2 = x^3 + ax + b, p = 3 mod 4 and a square -3/a");
    }
    // This power of a square is its root that is a square again.
    const prime_element z_squared = pow(field.from_int(-3) / model.a(), (p + 1) / 4);
    const prime_element z_cubed =
        z_squared * to_element(field, detail::lesser_root(field, z_squared).value());
    curve_description twist{.field = curve.field,
                            .coefficients = {p - 3, to_integer(model.b() * square(z_cubed))},
                            .order = curve.order,
                            .cofactor = curve.cofactor,
                            .index = curve.index,
                            .comment = curve.comment};
    if (curve.generator) {
        twist.generator = {to_integer(z_squared * to_element(field, curve.generator->x)),
                           to_integer(z_cubed * to_element(field, curve.generator->y))};
    }
    detail::adopt_published_name(twist, detail::brainpool_name(twist, "t1"));
    return twist;
}

ECMATH_API check_result rerun_brainpool(const curve_description& curve,
                                        const brainpool_seeds& seeds,
                                        const modular_polynomial_cache& cache,
                                        const run_options& options) {
    using namespace detail;
    const auto differs = [](const std::string& how) {
        return check_result{"procedure", check_status::fail, how};
    };
    require_shape(curve);
    const auto* field = field_if<prime_field_description>(curve.field);
    const int bits = field_bits(curve.field);
    if (field == nullptr || curve.form != curve_form::weierstrass ||
        bits < detail::min_brainpool_bits) {
        return differs("the Brainpool procedure gives y^2 = x^3 + ax + b over a large prime field");
    }
    if (brainpool_prime(bits, seeds) != field->p) return differs("the prime seed gives another p");
    const std::optional<u64> index = brainpool_index_of(curve, field->p, seeds, options);
    if (!index) return differs("the curve seed does not give this curve");

    const std::string place = "candidate " + std::to_string(*index);
    std::optional<curve_description> first;
    run_options quiet = options;  // the audit that asks judges the curve itself
    quiet.on_warning = nullptr;
    generate_curves(
        brainpool_curves(bits, seeds, cache), {}, {.end = *index + 1},
        [&](const curve_description& found) { first = found; }, quiet);
    if (!first) return differs("this is " + place + ", which the procedure turns down");
    if (first->index != index) {
        return differs("this is " + place + ", but the procedure ends at candidate " +
                       std::to_string(first->index.value()));
    }
    const bool is_twist = curve.coefficients != first->coefficients;
    if (is_twist) first = brainpool_twist(*first);
    if (curve.coefficients != first->coefficients) {
        return differs("the procedure gives another equation with the same j-invariant");
    }
    if (curve.generator && curve.generator != first->generator) {
        return differs("the procedure gives this curve, but another generator");
    }
    return {"procedure", check_status::pass,
            std::string{"the Brainpool procedure gives p, the curve"} +
                (is_twist ? " (as its twist t1)" : "") + (curve.generator ? " and G" : "") +
                ": it is " + place + ", and none before it passes"};
}

}  // namespace ecmath
