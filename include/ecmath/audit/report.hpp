// What an audit asks of a curve, and what it returns. docs/reference/audit.md gives the source of
// each threshold.
#pragma once

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <ecmath/core/detail/text.hpp>
#include <ecmath/core/error.hpp>
#include <ecmath/core/integer.hpp>
#include <ecmath/prove/certificate.hpp>
#include <numbers>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ecmath {

namespace detail {

/// The largest degree of a binary field that is audited. Primes have prime_field::max_bits.
inline constexpr int max_audit_degree = 4096;

}  // namespace detail

/// How strictly a profile asks for a group of checks.
enum class demand : std::uint8_t {
    none,      ///< The check is not run.
    advised,   ///< A miss is a warning, and leaves the verdict alone.
    required,  ///< A miss fails.
};

/// What an audit asks of a curve: thresholds, and a `demand` for each group of checks. Consistency
/// is always required. To make a profile of your own, change a copy of one in the namespace
/// `profiles`.
struct audit_profile {
    std::string name = "valid";  ///< The name that reports give it.

    /// The checks `rho`, `embedding-degree`, `anomalous` and `supersingular` and, over F_2^m,
    /// `extension-degree` and `subfield`.
    demand known_attacks = demand::none;
    integer min_order = 0;         ///< The least prime order n.
    int min_embedding_degree = 0;  ///< The least embedding degree k.
    int max_embedding_index = 0;   ///< The most that (n - 1)/k may be, or 0 for no such bound.

    demand prime_field = demand::none;     ///< The check that the field is F_p.
    demand large_subgroup = demand::none;  ///< The check that n > 4 sqrt(q).
    demand small_cofactor = demand::none;  ///< The check that h <= 2^(t/8) at the security level t.
    /// The check that the CM discriminant is below -2^100.
    demand large_discriminant = demand::none;
    /// The check that the quadratic twist resists the attacks too.
    demand secure_twist = demand::none;

    /// The advice of SEC 1: its list of fields, and large factors of n - 1 and n + 1.
    demand sec1_advice = demand::none;
    /// The rules of RFC 5639: h = 1, the class number, and the technical conditions.
    demand brainpool_rules = demand::none;
    /// The rules of SafeCurves: a ladder, completeness and indistinguishability.
    demand safecurves_rules = demand::none;

    /// The time for factoring, unless the audit's factoring_options give another.
    std::chrono::duration<double> factor_time{0.2};

    /// Whether the security level t needs 2t bits of n, as in X9.62, and not of the field, as in
    /// SEC 1.
    bool level_by_order{};

    /// The checks of rho, a small embedding degree, the size of the pairing's target field and, as
    /// advice, the cofactors of G1, G2 and GT. It takes the place of known_attacks.
    demand pairing_rules = demand::none;
};

namespace detail {

/// The least n with sqrt(pi n/4) >= 2^100, to 53 bits.
inline integer order_for_100_bits() { return integer(std::ldexp(4 / std::numbers::pi, 200)); }

}  // namespace detail

namespace profiles {

/// Asks only that the parameters be consistent.
inline audit_profile valid() { return {}; }

/// The default profile, after SEC 1. It requires an order of at least 160 bits, a small cofactor,
/// and resistance to the known attacks.
inline audit_profile sec1() {
    return {.name = "sec1",
            .known_attacks = demand::required,
            .min_order = detail::power_of_two(159),
            .min_embedding_degree = 100,
            .small_cofactor = demand::required,
            .large_discriminant = demand::advised,
            .secure_twist = demand::advised,
            .sec1_advice = demand::advised};
}

/// The profile after ANSI X9.62. It requires an order above both 2^160 and 4 sqrt(q), a small
/// cofactor, and resistance to the known attacks.
inline audit_profile x962() {
    return {.name = "x9.62",
            .known_attacks = demand::required,
            .min_order = detail::power_of_two(160),
            .min_embedding_degree = 101,
            .large_subgroup = demand::required,
            .small_cofactor = demand::required,
            .large_discriminant = demand::advised,
            .secure_twist = demand::advised,
            .level_by_order = true};
}

/// The profile after RFC 5639, for curves of prime order over F_p.
inline audit_profile brainpool() {
    return {.name = "brainpool",
            .known_attacks = demand::required,
            .min_order = detail::power_of_two(159),
            .min_embedding_degree = 100,
            .max_embedding_index = 99,
            .prime_field = demand::required,
            .secure_twist = demand::advised,
            .brainpool_rules = demand::required,
            .factor_time = std::chrono::seconds{10}};
}

/// The profile after SafeCurves, which also requires a secure twist and a large CM discriminant.
inline audit_profile safecurves() {
    return {.name = "safecurves",
            .known_attacks = demand::required,
            .min_order = detail::order_for_100_bits(),
            .min_embedding_degree = 100,
            .max_embedding_index = 100,
            .prime_field = demand::required,
            .large_discriminant = demand::required,
            .secure_twist = demand::required,
            .safecurves_rules = demand::required,
            .factor_time = std::chrono::seconds{10}};
}

/// The profile for pairing-friendly curves, whose embedding degree is small on purpose.
inline audit_profile pairing() {
    return {.name = "pairing",
            .min_order = detail::order_for_100_bits(),
            .prime_field = demand::required,
            .pairing_rules = demand::required};
}

}  // namespace profiles

namespace detail {

/// The profiles for curves that need no pairing, the default first.
inline std::array<audit_profile, 5> all_profiles() {
    using namespace profiles;
    return {sec1(), valid(), x962(), brainpool(), safecurves()};
}

}  // namespace detail

/// The names that named_profile takes, with the default first.
inline std::vector<std::string> profile_names() {
    std::vector<std::string> names;
    for (const audit_profile& profile : detail::all_profiles()) names.push_back(profile.name);
    names.push_back(profiles::pairing().name);
    return names;
}

/// The profile with this name, in any case. Throws invalid_input if there is none.
inline audit_profile named_profile(std::string_view name) {
    for (const audit_profile& profile : detail::all_profiles()) {
        if (profile.name == detail::folded(name)) return profile;
    }
    if (detail::folded(name) == "pairing") return profiles::pairing();
    throw invalid_input("no profile is named " + detail::excerpt(name));
}

/// The outcome of a check, from best to worst.
enum class check_status : std::uint8_t {
    pass,        ///< The curve meets the check.
    warning,     ///< Something is amiss, but the profile allows it.
    unverified,  ///< The check could not be settled, as when a number was not factored.
    fail,        ///< The curve does not meet the check.
};

/// The status as reports write it.
constexpr std::string_view name(check_status status) {
    constexpr std::array<std::string_view, 4> names{"pass", "warning", "unverified", "fail"};
    return names.at(static_cast<std::size_t>(status));
}

/// One line of a report. docs/reference/audit.md lists the names.
struct check_result {
    std::string name;  ///< The check's name, which is stable from one release to the next.
    check_status status = check_status::unverified;  ///< The outcome.
    std::string detail;                              ///< The figure and the reason, for people.
    bool advisory = false;  ///< Whether the profile only advises it. Such a check never fails.
    /// If it is not empty, prove_primes puts it in the place of `detail`.
    std::string detail_once_proved{};
};

/// The checks that ran, in order, and what they established.
struct audit_report {
    std::string profile;                 ///< The name of the profile.
    std::vector<check_result> checks{};  ///< The checks that ran, in order.
    /// Why a verdict other than `fail` is not conformance to the standard that the profile follows.
    std::string caveat{};
    /// The prime factors above 2^20 that the checks found or confirmed, ascending. Given to another
    /// audit, they spare it the search.
    std::vector<integer> factors{};
    /// The `factors`, p and n, which are what the checks take for prime, on the Baillie-PSW test.
    /// Ascending.
    std::vector<integer> primes{};
    /// A certificate for each of the `primes`, once prove_primes has run.
    std::vector<prime_certificate> certificates{};
    /// The number of points, if the audit has shown or counted it.
    std::optional<integer> points{};
    /// The name of the standard curve that has these very parameters, if there is one.
    std::string standard_curve{};

    /// The worst status of a check that the profile requires.
    [[nodiscard]] check_status verdict() const {
        check_status worst = check_status::pass;
        for (const check_result& check : checks) {
            if (!check.advisory) worst = std::max(worst, check.status);
        }
        return worst;
    }

    /// The check of this name, or null if it does not apply to this curve and profile.
    [[nodiscard]] const check_result* find(std::string_view check_name) const {
        const auto found = std::ranges::find(checks, check_name, &check_result::name);
        return found == checks.end() ? nullptr : &*found;
    }
};

}  // namespace ecmath
