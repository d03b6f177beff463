// Parameters of pairing-friendly curves: the order r divides p^k - 1 for a small k.
#pragma once

#include <ecmath/cm/curve.hpp>

#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace ecmath {

namespace detail {

inline std::optional<cm_parameters> if_both_prime(cm_parameters c) {
    if (bit_length(c.p) > prime_field::max_bits) {
        throw limit_exceeded("the parameter gives a p of " + std::to_string(bit_length(c.p)) +
                             " bits, past the limit of " + std::to_string(prime_field::max_bits));
    }
    if (c.p <= 3 || c.points == c.p + 1 || !is_prime(c.order) || !is_prime(c.p))
        return std::nullopt;
    return c;
}

inline integer bn_prime(const integer& x) { return (((36 * x + 36) * x + 24) * x + 6) * x + 1; }
inline integer bls12_order(const integer& x) { return (x * x - 1) * x * x + 1; }
inline integer bls12_prime(const integer& x) { return bls12_order(x) * (x - 1) * (x - 1) / 3 + x; }

/// The X > 0 with X^2 - delta Y^2 = norm, gcd(X, Y) = 1 and log2 X below about `bits`, among the
/// convergents of sqrt(delta). By Legendre's theorem those are all, if norm^2 < delta.
inline std::vector<integer> pell_solutions(i64 delta, int norm, int bits) {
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

inline void require_mnt_degree(int k) {
    if (k == 3 || k == 4 || k == 6) return;
    throw invalid_input("an MNT curve has embedding degree 3, 4 or 6, not " + std::to_string(k));
}

}  // namespace detail

/// Barreto and Naehrig: k = 12, D = 3, prime order. Nothing unless p and r are prime.
inline std::optional<cm_parameters> bn_parameters(const integer& x) {
    const integer p = detail::bn_prime(x);
    const integer r = p - 6 * x * x;
    return detail::if_both_prime({-3, p, r, r});
}

/// Barreto, Lynn and Scott: k = 12, D = 3, cofactor (x - 1)^2/3. Nothing unless x = 1 mod 3 and p
/// and r are prime.
inline std::optional<cm_parameters> bls12_parameters(const integer& x) {
    if (mod(x, 3) != 1) return std::nullopt;
    const integer p = detail::bls12_prime(x);
    return detail::if_both_prime({-3, p, p - x, detail::bls12_order(x)});
}

/// Miyaji, Nakabayashi and Takano: prime order and k = 3, 4 or 6. The curves of one discriminant
/// with a p of up to `max_bits` bits, smallest first. Most discriminants have none.
inline std::vector<cm_parameters> mnt_parameters(int k, std::int64_t discriminant, int max_bits) {
    detail::require_mnt_degree(k);
    const std::int64_t d = checked_discriminant(discriminant);
    std::vector<cm_parameters> found;
    if (d % 8 != 3) return found;
    for (const integer& solution :
         detail::pell_solutions(3 * d, k == 3 ? 24 : -8, max_bits / 2 + 8)) {
        for (const integer& s : {solution, -solution}) {  // s = 6x + 3, 3x + 2 or 6x - 1
            const integer multiple = s - (k == 3 ? 3 : k == 4 ? 2 : -1);
            const int step = k == 4 ? 3 : 6;
            if (multiple % step != 0) continue;
            const integer x = multiple / step;
            const integer p = k == 3 ? 12 * x * x - 1 : k == 4 ? x * x + x + 1 : 4 * x * x + 1;
            const integer r = p + 1 - (k == 3 ? 6 * x - 1 : k == 4 ? -x : 2 * x + 1);
            if (bit_length(p) > max_bits) continue;
            if (const auto c = detail::if_both_prime({-d, p, r, r})) found.push_back(*c);
        }
    }
    return found;
}

/// Cocks and Pinch: any k >= 2 and D, with p near r^2. For a prime r = 1 mod k modulo which -D is a
/// square, t = z + 1 and v = (z - 1)/sqrt(-D) for a z of order k. This tries the lifts of t and v
/// that are nearest to 0, for up to 8 such z, and gives the first prime p of exactly `bits` bits.
inline std::optional<cm_parameters> cocks_pinch_parameters(int k, std::int64_t discriminant,
                                                           const integer& r, int bits) {
    if (k < 2) throw invalid_input("Cocks-Pinch needs an embedding degree of at least 2");
    const std::int64_t d = checked_discriminant(discriminant);
    if (r % k != 1 || detail::kronecker(-d, r) != 1 || !is_prime(r)) return std::nullopt;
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

    for (int i = 1, used = 0; i < k && used < 8; ++i) {
        if (std::gcd(i, k) != 1) continue;
        ++used;
        const prime_element z = pow(generator, i);
        const integer least_t = to_integer(z + one) - 2 * r;
        const integer least_v = to_integer((z - one) * over_root) - 4 * r;
        for (int lift = 0; lift < 32; ++lift) {
            const integer t = least_t + lift % 4 * r;
            const integer v = least_v + lift / 4 * r;
            const integer norm = t * t + d * v * v;
            if (norm % 8 != 4 || bit_length(norm) != bits + 2) continue;
            const integer p = norm / 4;
            if (is_prime(p) && p > 3 && t != 0) return cm_parameters{-d, p, p + 1 - t, r};
        }
    }
    return std::nullopt;
}

}  // namespace ecmath
