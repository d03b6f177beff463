// What a CM search asks of a curve, and which cofactors a discriminant allows.
#pragma once

#include <ecmath/cm/forms.hpp>
#include <ecmath/generate/criteria.hpp>

#include <cstdint>
#include <optional>
#include <string>

namespace ecmath {

namespace detail {

inline constexpr std::uint64_t max_cm_cofactor = 1 << 16;

}  // namespace detail

/// The most that cm_criteria::min_class_number may be.
inline constexpr std::int64_t max_class_number_bound = 100'000;

/// What a search by complex multiplication asks of a curve.
struct cm_criteria {
    /// The criteria of every other search, with a cofactor of up to 2^16. An unset cofactor is the
    /// least that the discriminant allows.
    criteria common{};
    /// The least class number of the maximal order, which is what bounds a lift of the curve.
    std::int64_t min_class_number = 0;
    /// Takes any cofactor whose prime factors are below 2^16, in place of a fixed one.
    bool smooth_cofactor = false;

    /// The rule of Konstantinou, Stamatiou and Zaroliagis: any smooth cofactor, a prime order above
    /// 2^160, and an embedding degree above 20.
    static cm_criteria paper() {
        return {.common = {.min_order_bits = 161, .min_embedding_degree = 21},
                .smooth_cofactor = true};
    }
};

namespace detail {

inline void validate(const cm_criteria& wanted) {
    validate(wanted.common);
    if (wanted.smooth_cofactor && wanted.common.cofactor) {
        throw invalid_input("the paper's rule takes any smooth cofactor, so none can be given");
    }
    if (wanted.min_class_number > max_class_number_bound) {
        throw limit_exceeded("the least class number is limited to " +
                             std::to_string(max_class_number_bound));
    }
}

/// The order under the smooth-cofactor rule: what is left without the primes below 2^16.
inline std::optional<integer> rough_prime(const criteria& wanted, const integer& p,
                                          const integer& points) {
    static const integer primorial = product_of_primes_up_to(1 << 16);
    integer n = points;
    for (integer common = gcd(n, primorial); common != 1; common = gcd(n, common)) n /= common;
    if (!possible_prime_order(wanted, p, points, points / n) || !is_prime(n)) return std::nullopt;
    return resists_transfers(wanted, p, n) ? std::optional{n} : std::nullopt;
}

/// The prime order, if a curve over F_p with this many points is suitable.
inline std::optional<integer> suitable_order(const cm_criteria& wanted, const integer& p,
                                             const integer& points) {
    if (!wanted.smooth_cofactor) return secure_order(wanted.common, p, points);
    auto n = rough_prime(wanted.common, p, points);
    if (n && wanted.common.twist_secure && !rough_prime(wanted.common, p, 2 * (p + 1) - points)) {
        return std::nullopt;
    }
    return n;
}

inline bool meets_class_number(const cm_criteria& wanted, i64 d) {
    return wanted.min_class_number <= 1 ||
           class_number(fundamental_discriminant(d)) >= wanted.min_class_number;
}

inline void require_class_number(const cm_criteria& wanted, i64 d) {
    if (meets_class_number(wanted, d)) return;
    throw no_such_curve("the field of D = " + std::to_string(d) + " has class number " +
                        std::to_string(class_number(fundamental_discriminant(d))) + ", below " +
                        std::to_string(wanted.min_class_number));
}

/// Divides n by the prime as often as it can, and says how often.
inline int remove_prime(i64& n, i64 prime) {
    int count = 0;
    for (; n % prime == 0; n /= prime) ++count;
    return count;
}

/// Whether the prime l can divide the number of points exactly e times.
///
/// That number is the norm of Frobenius - 1, so it is x^2 + dy^2 up to a factor of 4, where d = D
/// or D/4. With y = 0 any even e occurs. For d = l^k d', an odd e needs an odd k <= e, or an even k
/// and a cancellation between x^2 and d'y^2. An odd norm with an odd p needs D = 3 mod 8.
inline bool allows_valuation(i64 d, i64 l, int e) {
    if (e % 2 == 0) return l != 2 || e != 0 || d % 8 == 3;
    if (l == 2 && d % 2 == 0) d /= 4;
    const int k = remove_prime(d, l);
    if (e < k || k % 2 != 0) return e >= k;
    if (l != 2) return kronecker(-d, l) == 1;
    return d % 4 == 1 || (d % 8 == 7 && e - k >= 3);
}

/// Whether the twist can have its least cofactor too. Only 2 and 3 can stand in the way: 3 divides
/// one of the two orders unless it is inert, and 4 or 8 may force a larger power of 2 on the twist.
inline bool allows_secure_twist(i64 d, i64 cofactor) {
    if (cofactor % 3 != 0 && d % 3 != 1) return false;
    const int e = remove_prime(cofactor, 2);
    if (e != 2 && e != 3) return true;
    for (i64 t = 0; t < 64; ++t) {
        for (i64 v = 0; v < 64; ++v) {
            const i64 p = (t * t + d * v * v) / 4;
            if ((t * t + d * v * v) % 8 != 4 || (p + 1 - t) % (2 << e) != 1 << e) continue;
            const auto twist = static_cast<i64>(least_twist_cofactor(p, 1 << e));
            if ((p + 1 + t) % (2 * twist) == twist) return true;
        }
    }
    return false;
}

/// Why no curve with CM by D has this cofactor times a large prime; nothing if some can.
inline std::optional<std::string> cofactor_obstacle(i64 d, i64 cofactor, bool twist_secure) {
    i64 rest = cofactor;
    for (i64 l = 2; l == 2 || rest > 1; ++l) {
        if (l > 2 && l * l > rest) l = rest;
        const int e = remove_prime(rest, l);
        if (allows_valuation(d, l, e)) continue;
        if (e == 0) return "the number of points is even unless D = 3 mod 8";
        return std::to_string(l) + " cannot divide the number of points exactly " +
               (e == 1 ? "once" : std::to_string(e) + " times");
    }
    if (twist_secure && !allows_secure_twist(d, cofactor)) {
        return "the twist's cofactor is then never the least";
    }
    return std::nullopt;
}

/// 1 where the discriminant allows a prime number of points, and otherwise 2 or 4. A secure twist
/// may need 8, and a further factor of 3 or 9 unless D = 1 mod 3.
inline std::uint64_t least_cm_cofactor(std::int64_t discriminant, bool twist_secure = false) {
    const std::int64_t d = checked_discriminant(discriminant);
    std::int64_t cofactor = 1;
    while (detail::cofactor_obstacle(d, cofactor, twist_secure)) ++cofactor;
    return cofactor;
}

inline void require_cofactor_limit(const criteria& wanted) {
    if (wanted.cofactor <= max_cm_cofactor) return;
    throw limit_exceeded("a CM search is limited to cofactors up to " +
                         std::to_string(max_cm_cofactor) +
                         "; prescribe the number of points instead");
}

/// The criteria with the cofactor settled, for one D. Refuses what no such curve can meet.
inline cm_criteria criteria_for_discriminant(cm_criteria wanted, i64 d) {
    require_class_number(wanted, d);
    if (wanted.smooth_cofactor) return wanted;
    criteria& common = wanted.common;
    require_cofactor_limit(common);
    const u64 least = least_cm_cofactor(d, common.twist_secure);
    common.cofactor = common.cofactor.value_or(least);
    if (const auto why =
            cofactor_obstacle(d, static_cast<i64>(*common.cofactor), common.twist_secure)) {
        throw no_such_curve("cofactor " + std::to_string(*common.cofactor) +
                            (common.twist_secure ? " with a secure twist" : "") +
                            " is impossible for D = " + std::to_string(d) + ": " + *why +
                            "; the least possible cofactor is " + std::to_string(least));
    }
    return wanted;
}

inline std::string describe(const cm_criteria& wanted) {
    std::string text = describe(wanted.common, wanted.smooth_cofactor ? "smooth" : "1");
    if (wanted.min_class_number <= 1) return text;
    return text + ", class number at least " + std::to_string(wanted.min_class_number);
}

}  // namespace detail
}  // namespace ecmath
