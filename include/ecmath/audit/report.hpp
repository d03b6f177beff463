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

enum class demand : std::uint8_t {
    none,      ///< the check is not run
    advised,   ///< a miss is a warning, and leaves the verdict alone
    required,  ///< a miss fails
};

/// Consistency is always required. To make a profile of your own, change a copy of one below.
struct audit_profile {
    std::string name = "valid";

    /// rho, embedding-degree, anomalous, supersingular and, over F_2^m, extension-degree, subfield.
    demand known_attacks = demand::none;
    integer min_order = 0;         ///< the least prime order n
    int min_embedding_degree = 0;  ///< k is at least this
    int max_embedding_index = 0;   ///< (n - 1)/k is at most this; 0 for no such bound

    demand prime_field = demand::none;
    demand large_subgroup = demand::none;  ///< n > 4 sqrt(q)
    demand small_cofactor = demand::none;  ///< h <= 2^(t/8) at the security level t
    demand large_discriminant = demand::none;
    demand secure_twist = demand::none;

    demand sec1_advice = demand::none;       ///< its fields, and large factors of n - 1 and n + 1
    demand brainpool_rules = demand::none;   ///< h = 1, the class number, the technical conditions
    demand safecurves_rules = demand::none;  ///< ladder, completeness, indistinguishability

    /// For factoring, unless the audit's settings give another.
    std::chrono::duration<double> factor_time{0.2};

    /// The security level t needs 2t bits of n, as in X9.62, and not of the field, as in SEC 1.
    bool level_by_order{};

    /// rho, a small embedding degree, the size of the pairing's target field and, as advice, the
    /// cofactors of G1, G2 and GT. It takes the place of known_attacks.
    demand pairing_rules = demand::none;
};

namespace detail {

/// The least n with sqrt(pi n/4) >= 2^100, to 53 bits.
inline integer order_for_100_bits() { return integer(std::ldexp(4 / std::numbers::pi, 200)); }

}  // namespace detail

namespace profiles {

inline audit_profile valid() { return {}; }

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

/// What named_profile takes: those, and "pairing".
inline std::vector<std::string> profile_names() {
    std::vector<std::string> names;
    for (const audit_profile& profile : detail::all_profiles()) names.push_back(profile.name);
    names.push_back(profiles::pairing().name);
    return names;
}

/// The profile with this name, in any case.
inline audit_profile named_profile(std::string_view name) {
    for (const audit_profile& profile : detail::all_profiles()) {
        if (profile.name == detail::folded(name)) return profile;
    }
    if (detail::folded(name) == "pairing") return profiles::pairing();
    throw invalid_input("no profile is named " + detail::excerpt(name));
}

/// From best to worst.
enum class check_status : std::uint8_t { pass, warning, unverified, fail };

/// As reports write it.
constexpr std::string_view name(check_status status) {
    constexpr std::array<std::string_view, 4> names{"pass", "warning", "unverified", "fail"};
    return names.at(static_cast<std::size_t>(status));
}

/// One line of a report. docs/reference/audit.md lists the names.
struct check_result {
    std::string name;
    check_status status = check_status::unverified;
    std::string detail;     ///< the figure and the reason, for people
    bool advisory = false;  ///< the profile does not require it, so it never fails
    /// If it is not empty, prove_primes puts it in the place of `detail`.
    std::string detail_once_proved{};
};

/// The checks that ran, in order, and what they established.
struct audit_report {
    std::string profile;
    std::vector<check_result> checks{};
    /// Why a verdict other than `fail` is not conformance to the standard that the profile follows.
    std::string caveat{};
    /// The prime factors above 2^20 that the checks found or confirmed, ascending. Given to another
    /// audit, they spare it the search.
    std::vector<integer> factors{};
    /// Those, p and n: what the checks take for prime, on the Baillie-PSW test. Ascending.
    std::vector<integer> primes{};
    std::vector<prime_certificate> certificates{};  ///< for those, once prove_primes has run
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

    /// Null if the check does not apply to this curve and profile.
    [[nodiscard]] const check_result* find(std::string_view check_name) const {
        const auto found = std::ranges::find(checks, check_name, &check_result::name);
        return found == checks.end() ? nullptr : &*found;
    }
};

}  // namespace ecmath
