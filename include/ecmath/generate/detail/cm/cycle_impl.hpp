// The bodies of cm/search/cycle.hpp.
#pragma once

#include <ecmath/audit/weakness.hpp>
#include <ecmath/cm/search/cycle.hpp>
#include <ecmath/generate/cm.hpp>
#include <ecmath/generate/detail/cm/numbering.hpp>

#include <string>

namespace ecmath {
namespace detail {

inline bool closes_cycle(const cm_criteria& wanted, int k, const cm_parameters& c) {
    return has_two_adicity(c.p, k) && has_two_adicity(c.points, k) && c.points > 3 &&
           suitable_order(wanted, c.points, c.p);
}

/// With m = 2^k, both primes are 1 mod m only if t = 1 and Dv^2 = 3 mod 2m. Number n stands for
/// t = 1 - m (1 + n mod A) and v = v0 + m (n / A - B), where v0 is such a root, and A and B cover
/// all primes of this size. Taking t < 0 makes q the larger.
inline cm_candidates cycles_of_size(int bits, int k, i64 d, const cm_criteria& wanted,
                                    std::string_view seed) {
    const int shift = std::max(k, 1);
    const integer m = power_of_two(shift);
    integer root = 1;
    for (int i = 3; i <= shift; ++i) {
        if (bit_test(integer{d * root * root - 3}, i)) root += power_of_two(i - 1);
    }
    const integer top = power_of_two(bits + 2);
    const integer traces = sqrt(top) / m;
    const integer each_way = sqrt(top / d) / m + 1;
    const integer below = m == 2 ? 0 : each_way;  // for m = 2, -v is in the class of v
    const shuffled_range grid{traces * (below + each_way), "cm-cycle", seed,
                              "cycle over primes of " + std::to_string(bits) + " bits with D = " +
                                  std::to_string(d) + " and 2-adicity " + std::to_string(k)};
    const auto at = [=](u64 index, const run_options&) -> std::optional<cm_parameters> {
        constexpr u64 odd_primes_to_53 = 16294579238595022365U;
        const integer n = grid[index];
        const integer t = 1 - m * (1 + n % traces);
        const integer v = root + m * (n / traces - below);
        const integer p = (t * t + d * v * v) / 4;
        const cm_parameters c{-d, p, p + 1 - t, p + 1 - t};
        const auto is_rough = [](const integer& a) {
            return a <= 53 || mpz_gcd_ui(nullptr, raw(a), odd_primes_to_53) == 1;
        };
        const bool possible = bit_length(p) == bits && bit_length(c.points) == bits &&
                              has_two_adicity(p, k) && is_rough(p) && is_rough(c.points) &&
                              !has_small_factor(c.points);
        if (!possible || !closes_cycle(wanted, k, c)) return std::nullopt;
        return suitable_order(wanted, p, c.points) ? std::optional{c} : std::nullopt;
    };
    return {at, d, 64};
}

}  // namespace detail

ECMATH_API cm_candidates cycle_search::candidates(const cm_criteria& given, std::string_view seed,
                                                  const run_options& options) const {
    using namespace detail;
    if (p.has_value() == (bits != 0)) throw invalid_input("a cycle needs either a size or a field");
    if (given.smooth_cofactor || given.common.cofactor.value_or(1) != 1) {
        throw invalid_input("the curves of a cycle have cofactor 1");
    }
    if (given.common.twist_secure) throw invalid_input("a cycle cannot be asked for secure twists");
    if (discriminant && detail::checked_discriminant(*discriminant) % 8 != 3) {
        throw no_such_curve(
            "a cycle needs D = 3 mod 8: for any other, the number of points is even");
    }
    const int size = p ? bit_length(*p) : bits;
    require_field_bits(size);
    const int k = two_adicity;
    if (k < 0) throw invalid_input("a 2-adicity cannot be negative");
    if (k > size / 2 + 1) {
        throw no_such_curve(
            "primes of " + std::to_string(size) +
            " bits in a cycle differ by at most 2 sqrt(p), so their 2-adicity is at most " +
            std::to_string(size / 2 + 1));
    }
    if (!p) {
        const i64 d = detail::checked_discriminant(discriminant.value_or(3));
        return cycles_of_size(bits, k, d, criteria_for_size(given, d, bits), seed);
    }
    if (!has_two_adicity(*p, k)) {
        throw no_such_curve("p - 1 is not divisible by 2^" + std::to_string(k));
    }
    if (!discriminant && k > 8) {
        warn(options, "this search may be long: only one prime order in 2^" +
                          std::to_string(k - 1) + " has that 2-adicity");
    }
    cm_candidates found = given_prime{*p, discriminant}.candidates(given, seed, options);
    found.at = [at = found.at, given, k](u64 index, const run_options& inner) {
        std::optional<cm_parameters> c = at(index, inner);
        if (!c || closes_cycle(given, k, *c)) return c;
        if (has_two_adicity(c->points, k)) {
            warn_of_pairing(given, {c->discriminant, c->points, c->p}, "a cycle's second curve",
                            inner);
        }
        return std::optional<cm_parameters>{};
    };
    return found;
}

ECMATH_API void generate_cm_cycles(const cycle_search& search,
                                   const class_polynomial_source& source, const cm_criteria& wanted,
                                   std::string_view seed, const search_range& range,
                                   const cycle_search::sink& sink, const run_options& options) {
    std::optional<split_class_polynomial> own;
    detail::weakness_warner warn_of{options};
    const auto close = [&](const curve_description& first) {
        const auto d = static_cast<std::int64_t>(*first.cm_discriminant);
        if (source.stored() == nullptr && (!own || own->discriminant != d)) {
            own = source.compute(-d, options);
        }
        const integer p = field_size(first.field);
        curve_description second =
            build_cm_curve({d, *first.order, p, p}, own ? *own : *source.stored(), options);
        second.index = first.index;
        // The curves are of one size, so the second can differ only in having a pairing.
        if (embedding_degree_below(*first.order, p, criteria{}.min_embedding_degree))
            warn_of(second);
        sink(first, second);
    };
    generate_cm_curves(search, source, wanted, seed, range, close, options);
}

}  // namespace ecmath
