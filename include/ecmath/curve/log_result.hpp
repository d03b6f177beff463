// What a search for a discrete logarithm is given, and what it finds.
#pragma once

#include <ecmath/core/choice.hpp>
#include <ecmath/core/integer.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <set>
#include <string_view>

namespace ecmath {

namespace detail {

/// Generic methods are refused if they would take more than 2^51 steps on average. That allows a
/// prime order, or the width of a range, of about 100 bits.
inline constexpr int max_log_step_bits = 51;

}  // namespace detail

/// Both ends are included. They may be negative.
struct log_range {
    integer least{};
    integer most{};
};

enum class log_method : std::uint8_t {
    orders,          ///< the orders of the two points settle it
    weil_pairing,    ///< the pairing of the two points is not 1, so they are independent
    cusp,            ///< the smooth points of a singular cubic are the field's additive group,
    split_node,      ///< or its units,
    nonsplit_node,   ///< or the elements of norm 1 in its quadratic extension
    pohlig_hellman,  ///< one prime of the order at a time
    smart_semaev,    ///< a prime that is the characteristic, by a map to the additive group
    mov,             ///< Tate's pairing carries a prime to the field's units
    baby_giant,      ///< Shanks's baby and giant steps
    rho,             ///< Pollard's rho
    kangaroo,        ///< Pollard's kangaroos, in a range
};

constexpr auto names_of(log_method) {
    return std::to_array<std::string_view>({"orders", "weil-pairing", "singular-cusp",
                                            "singular-split-node", "singular-nonsplit-node",
                                            "pohlig-hellman", "smart-semaev", "mov-pairing",
                                            "baby-step-giant-step", "rho", "kangaroo"});
}

enum class log_verdict : std::uint8_t {
    found,
    no_multiple,            ///< proved: the target is no multiple of the base
    not_in_range,           ///< proved
    probably_not_in_range,  ///< kangaroos gave up on a range too wide for baby and giant steps
    out_of_reach,           ///< only from find_logarithm, beside a transfer to a field
};

constexpr auto names_of(log_verdict) {
    return std::to_array<std::string_view>(
        {"found", "no-multiple", "not-in-range", "probably-not-in-range", "out-of-reach"});
}

/// The solutions of x base = target are value + k modulus, for all integers k.
struct logarithm {
    log_verdict verdict = log_verdict::found;
    /// The least solution that is not negative, or the least in the range. It has been checked.
    std::optional<integer> value{};
    /// The order of the base. It is missing if it depends on a composite that was not split, which
    /// only a search in a range allows; `value` is then a solution, but perhaps not the least.
    std::optional<integer> modulus{};
    std::set<log_method> methods{};  ///< all that ran
};

/// The generic methods would take too long. what() gives the cost.
struct log_out_of_reach : limit_exceeded {
    using limit_exceeded::limit_exceeded;
};

}  // namespace ecmath
