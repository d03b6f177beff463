// The bodies of cm/pairing_families.hpp.
#pragma once

#include <ecmath/cm/pairing_families.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>

namespace ecmath {

namespace detail {

inline void require_family_size(const integer& p) {
    if (bit_length(p) > prime_field::max_bits) {
        throw limit_exceeded("the parameter gives a p of " + std::to_string(bit_length(p)) +
                             " bits, past the limit of " + std::to_string(prime_field::max_bits));
    }
}

inline std::optional<cm_parameters> if_both_prime(cm_parameters c) {
    require_family_size(c.p);
    if (c.p <= 3 || c.points == c.p + 1 || !is_prime(c.order) || !is_prime(c.p))
        return std::nullopt;
    return c;
}

/// The pairs (h, h') in the order in which a BW6 curve tries them.
inline const std::vector<std::pair<int, int>>& bw6_lifts() {
    static const auto lifts = [] {
        std::vector<std::pair<int, int>> pairs;
        for (int h = -150; h <= 150; ++h) {
            for (int g = -90; g <= 90; ++g) {
                if (h * h + 3 * g * g <= 150 * 150) pairs.emplace_back(h, g);
            }
        }
        std::ranges::sort(pairs, {}, [](const auto& pair) {
            const auto [h, g] = pair;
            return std::tuple{h * h + 3 * g * g, std::abs(h), -h, -g};
        });
        return pairs;
    }();
    return lifts;
}

inline std::optional<cm_parameters> lift_to_bw6(const integer& x, const integer& r,
                                                const integer& u) {
    for (const auto& [h, g] : bw6_lifts()) {
        const integer t = u + h * r;
        const integer y = u / 3 + g * r;
        const integer norm = t * t + 3 * y * y;
        if (norm % 4 != 0 || !is_prime(norm / 4)) continue;
        if (auto c = if_both_prime({-3, norm / 4, norm / 4 + 1 - t, r, x})) return c;
    }
    return std::nullopt;
}

ECMATH_API std::vector<integer> pell_solutions(i64 delta, int norm, int bits) {
    const auto root = static_cast<u32>(std::sqrt(static_cast<double>(delta)));
    std::vector<integer> solutions;
    if (i64{root} * root == delta) return solutions;
    // The complete quotients are (p + sqrt(delta))/q, and convergent i has the norm -(-1)^i
    // q_(i+1). Each is below 2 sqrt(delta) < 2^19, and their product is about X.
    std::vector<u32> digits;
    digits.reserve(bits);
    i64 p = 0;
    i64 q = 1;
    i64 previous_q = delta;
    double size = 1;
    for (int bits_left = bits; bits_left >= 0;) {
        const u32 a = static_cast<u32>(p + root) / static_cast<u32>(q);
        digits.push_back(a);
        size *= static_cast<double>(p + root) / static_cast<double>(q);
        for (; size > 0x1p20; size *= 0x1p-20) bits_left -= 20;
        const i64 next_p = a * q - p;
        q = std::exchange(previous_q, q) + a * (p - next_p);
        p = next_p;
        if (q != (digits.size() % 2 == 0 ? norm : -norm)) continue;
        integer x = 1;
        integer before = 0;
        for (const u32 digit : digits) before = std::exchange(x, digit * x + before);
        solutions.push_back(x);
    }
    return solutions;
}

}  // namespace detail

ECMATH_API std::int64_t detail::family_discriminant(pairing_family family) {
    return detail::all_family_polynomials().at(static_cast<std::size_t>(family)).discriminant;
}

ECMATH_API int detail::family_embedding_degree(pairing_family family) {
    return detail::all_family_polynomials().at(static_cast<std::size_t>(family)).embedding_degree;
}

ECMATH_API std::string_view name(pairing_family family) {
    return detail::all_family_polynomials().at(static_cast<std::size_t>(family)).name;
}

ECMATH_API std::optional<cm_parameters> family_parameters(pairing_family family, const integer& x) {
    const detail::family_polynomials& f =
        detail::all_family_polynomials().at(static_cast<std::size_t>(family));
    const auto p = f.prime(x);
    const auto r = f.order(x);
    const auto t = f.trace(x);
    if (!p || !r || !t) return std::nullopt;
    if (!f.is_lifted()) return detail::if_both_prime({-f.discriminant, *p, *p + 1 - *t, *r, x});
    detail::require_family_size(*p);
    return family_parameters(pairing_family::bls12, x) ? detail::lift_to_bw6(x, *r, *t)
                                                       : std::nullopt;
}

ECMATH_API std::optional<std::string> detail::find_pairing_family(const integer& p,
                                                                  const integer& points,
                                                                  const integer& x) {
    const integer trace = p + 1 - points;
    for (const pairing_family family : all_pairing_families) {
        const auto& f = detail::all_family_polynomials().at(static_cast<std::size_t>(family));
        // A BW6 curve is any whose subgroup has the order that the polynomial gives.
        const auto r = f.order(x);
        const bool fits = f.is_lifted() ? r > 1 && points % *r == 0 && (p * p - p + 1) % *r == 0
                                        : f.prime(x) == p && f.trace(x) == trace;
        if (fits) return std::string(f.name);
    }
    for (const int k : {3, 4, 6}) {
        const cm_parameters member = detail::mnt_member(k, x);
        if (member.p == p && member.points == points) return "MNT" + std::to_string(k);
    }
    return std::nullopt;
}

ECMATH_API std::vector<cm_parameters> detail::mnt_parameters(int k, std::int64_t discriminant,
                                                             int max_bits) {
    detail::require_mnt_degree(k);
    const std::int64_t d = detail::checked_discriminant(discriminant);
    std::vector<cm_parameters> found;
    if (d % 8 != 3) return found;
    for (const integer& solution :
         detail::pell_solutions(3 * d, k == 3 ? 24 : -8, max_bits / 2 + 8)) {
        for (const integer& s : {solution, -solution}) {  // s = 6x + 3, 3x + 2 or 6x - 1
            const integer multiple = s - (k == 3 ? 3 : k == 4 ? 2 : -1);
            const int step = k == 4 ? 3 : 6;
            if (multiple % step != 0) continue;
            cm_parameters c = detail::mnt_member(k, multiple / step);
            c.discriminant = -d;
            if (bit_length(c.p) <= max_bits && detail::if_both_prime(c)) found.push_back(c);
        }
    }
    return found;
}

ECMATH_API std::vector<std::pair<integer, integer>> detail::cocks_pinch_residues(int k,
                                                                                 std::int64_t d,
                                                                                 const integer& r) {
    if (r % k != 1 || detail::kronecker(-d, r) != 1 || !is_prime(r)) return {};
    const prime_field field{detail::words_of(r)};
    const prime_element one = field.one();
    const prime_element over_root = inverse(sqrt_vartime(field.from_int(-d)).value());
    const auto has_order_k = [&](const prime_element& z) {
        prime_element w = z;
        int order = 1;
        for (; w != one; w *= z) ++order;
        return order == k;
    };
    prime_element generator = one;
    for (int g = 2; !has_order_k(generator); ++g) generator = pow(field.from_int(g), r / k);

    std::vector<std::pair<integer, integer>> residues;
    for (int i = 1; i < k && residues.size() < 8; ++i) {
        if (std::gcd(i, k) != 1) continue;
        const prime_element z = pow(generator, i);
        residues.emplace_back(to_integer(z + one), to_integer((z - one) * over_root));
    }
    return residues;
}

ECMATH_API std::optional<cm_parameters> detail::cocks_pinch_lift(std::int64_t d, const integer& r,
                                                                 const integer& t, const integer& v,
                                                                 int bits) {
    const integer norm = t * t + d * v * v;
    if (norm % 8 != 4 || (bits != 0 && bit_length(norm) != bits + 2)) return std::nullopt;
    const integer p = norm / 4;
    if (p <= 3 || t == 0 || !is_prime(p)) return std::nullopt;
    return cm_parameters{-d, p, p + 1 - t, r};
}

ECMATH_API std::optional<cm_parameters> detail::cocks_pinch_parameters(int k,
                                                                       std::int64_t discriminant,
                                                                       const integer& r, int bits) {
    if (k < 2) throw invalid_input("Cocks-Pinch needs an embedding degree of at least 2");
    const std::int64_t d = detail::checked_discriminant(discriminant);
    for (const auto& [t, v] : cocks_pinch_residues(k, d, r)) {
        for (int lift = 0; lift < 32; ++lift) {
            auto c = cocks_pinch_lift(d, r, t + (lift % 4 - 2) * r, v + (lift / 4 - 4) * r, bits);
            if (c) return c;
        }
    }
    return std::nullopt;
}

}  // namespace ecmath
