// What makes a group order secure. Every search judges its candidates here, from q and the number
// of points alone. Variable time.
#pragma once

#include <ecmath/core/integer.hpp>
#include <ecmath/curve/embedding_degree.hpp>

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <utility>

namespace ecmath {

/// What a search asks of a curve. One over F_q meets the criteria if it has h n points, where n is
/// a prime above 4 sqrt(q), which lets one point of order n prove the count; if n does not divide
/// q, so that it is not anomalous; and if it meets each member.
struct criteria {
    /// The cofactor h. Unset, it is the least that the kind of curve allows: 1 over F_p, 2 or 4
    /// over F_2^n.
    std::optional<std::uint64_t> cofactor{};
    /// Whether the twist must meet the criteria too, with the cofactor least_twist_cofactor(q, h).
    bool twist_secure = false;
    /// The least number of bits in n.
    int min_order_bits = 0;
    /// The least order of q modulo n. So q^k is not 1 mod n for any positive k below it.
    int min_embedding_degree = 100;
};

/// The largest cofactor of a search by counting. One curve in h has a number of points that h
/// divides, so a search by counting slows in proportion.
inline constexpr std::uint64_t max_search_cofactor = 1 << 20;

/// The least cofactor that the twist of a curve with the cofactor h can have. The twist has 2(q +
/// 1) - h n points. This is the factor that no choice of an odd n removes: gcd(2(q + 1), h), and a
/// further 2 if both terms are odd after dividing by that. It pairs 1 with 1, a binary curve's 2
/// with 4, and Curve25519's 8 with 4.
inline integer least_twist_cofactor(const integer& q, const integer& h) {
    if (h < 1) throw invalid_input("a cofactor must be positive, not " + h.str());
    const integer sum = 2 * (q + 1);
    const integer common = gcd(sum, h);
    return bit_test(sum / common, 0) && bit_test(h / common, 0) ? 2 * common : common;
}

namespace detail {

inline void validate(const criteria& wanted) {
    if (wanted.cofactor == 0U) throw invalid_input("the cofactor must be at least 1");
    if (wanted.min_order_bits < 0) {
        throw invalid_input("a minimum order size or embedding degree cannot be negative");
    }
    require_embedding_bound(wanted.min_embedding_degree);
}

/// Trial division, as one gcd with the product of the primes up to 1000. False for those primes.
inline bool has_small_factor(const integer& n) {
    static const integer primorial = product_of_primes_up_to(1000);
    return n > 1000 && gcd(n, primorial) != 1;
}

/// points / h, if it is whole and passes the tests that cost less than a modular power.
inline std::optional<integer> possible_prime_order(const criteria& wanted, const integer& q,
                                                   const integer& points, const integer& h) {
    if (points <= 0 || points % h != 0) return std::nullopt;
    integer n = points / h;
    if (bit_length(n) < wanted.min_order_bits || n * n <= 16 * q || has_small_factor(n)) {
        return std::nullopt;
    }
    return n;
}

inline bool resists_transfers(const criteria& wanted, const integer& q, const integer& n) {
    return q % n != 0 && !embedding_degree_below(q, n, wanted.min_embedding_degree);
}

}  // namespace detail

/// The prime n, if a curve over F_q with this many points meets the criteria. An unset cofactor
/// means 1 here.
inline std::optional<integer> secure_order(const criteria& wanted, const integer& q,
                                           const integer& points) {
    detail::validate(wanted);
    const integer h = wanted.cofactor.value_or(1);
    auto n = detail::possible_prime_order(wanted, q, points, h);
    if (!n) return std::nullopt;
    std::optional<integer> twist;
    if (wanted.twist_secure) {
        const integer twist_points = 2 * (q + 1) - points;
        twist = detail::possible_prime_order(wanted, q, twist_points, least_twist_cofactor(q, h));
        if (!twist) return std::nullopt;
    }
    if (!is_prime(*n) || (twist && !is_prime(*twist))) return std::nullopt;
    if (!detail::resists_transfers(wanted, q, *n)) return std::nullopt;
    if (twist && !detail::resists_transfers(wanted, q, *twist)) return std::nullopt;
    return n;
}

namespace detail {

/// The first and last n that the sizes allow, within Hasse's interval. The first may be the larger.
inline std::pair<integer, integer> range_of_orders(const criteria& wanted, const integer& q) {
    validate(wanted);
    if (wanted.min_order_bits > bit_length(q) + 1) return {1, 0};
    const integer h = wanted.cofactor.value_or(1);
    const integer width = sqrt(4 * q);
    const integer least = std::max(sqrt(16 * q), power_of_two(wanted.min_order_bits) / 2);
    integer most_points = q + 1 + width;
    if (wanted.twist_secure) {
        most_points = std::min(most_points, 2 * (q + 1) - least_twist_cofactor(q, h) * least);
    }
    return {std::max(least, (q - width + h) / h), most_points / h};
}

/// Whether Hasse's interval holds a number of points that meets the criteria and `allowed`. False
/// is a proof. A range of n too long to scan counts as true: it is rich in primes, and the twist's
/// cofactor is chosen so that no congruence stands in the way.
inline bool some_order_meets(const criteria& wanted, const integer& q,
                             const std::function<bool(const integer&)>& allowed = {}) {
    auto [n, last] = range_of_orders(wanted, q);
    if (last - n > 1'000'000) return true;
    for (const integer h = wanted.cofactor.value_or(1); n <= last; ++n) {
        if (secure_order(wanted, q, h * n) && (!allowed || allowed(h * n))) return true;
    }
    return false;
}

/// Refuses criteria that some orders meet, but so few that a search by counting would never end.
inline void require_reachable(const criteria& wanted, const integer& q) {
    const u64 h = wanted.cofactor.value_or(1);
    if (h > max_search_cofactor) {
        throw limit_exceeded("the cofactor of a random curve is limited to " +
                             std::to_string(max_search_cofactor));
    }
    const auto [first, last] = range_of_orders(wanted, q);
    const int rarity = bit_length(sqrt(16 * q) / (h * (abs(last - first) + 1))) - 1;
    if (rarity < 32) return;
    throw limit_exceeded("only one curve in about 2^" + std::to_string(rarity) +
                         " is large enough for an order of " +
                         std::to_string(wanted.min_order_bits) +
                         " bits, and a search would never find one; ask for a bit less");
}

/// The criteria in words, for a message that no curve meets them.
inline std::string describe(const criteria& wanted, const std::string& default_cofactor = "1") {
    std::string text = "cofactor ";
    text += wanted.cofactor ? std::to_string(*wanted.cofactor) : default_cofactor;
    text += ", a prime order above 4 sqrt(q)";
    if (wanted.min_order_bits > 0) {
        text += " of at least " + std::to_string(wanted.min_order_bits) + " bits";
    }
    if (wanted.twist_secure) text += ", a secure twist";
    return text + ", embedding degree at least " + std::to_string(wanted.min_embedding_degree);
}

}  // namespace detail
}  // namespace ecmath
