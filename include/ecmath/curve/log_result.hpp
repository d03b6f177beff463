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

/// The bounds on a logarithm, from `least` to `most`. Both ends are included, and may be negative.
struct log_range {
    integer least{};
    integer most{};
};

/// A method that can take part in finding a logarithm.
enum class log_method : std::uint8_t {
    orders,          ///< The orders of the two points settle it.
    weil_pairing,    ///< The pairing of the two points is not 1, so they are independent.
    cusp,            ///< The smooth points of a cubic with a cusp are the field's additive group.
    split_node,      ///< Those of a cubic with a split node are the field's units.
    nonsplit_node,   ///< Those of one with another node have norm 1 in the quadratic extension.
    pohlig_hellman,  ///< Pohlig and Hellman's, which takes one prime of the order at a time.
    smart_semaev,    ///< For a prime that is the characteristic, a map to the additive group.
    mov,             ///< Tate's pairing carries a prime to the field's units
    baby_giant,      ///< Shanks's baby and giant steps
    rho,             ///< Pollard's rho
    kangaroo,        ///< Pollard's kangaroos, in a range
};

/// The names of the enumerators, as the tool spells them.
constexpr auto names_of(log_method) {
    return std::to_array<std::string_view>({"orders", "weil-pairing", "singular-cusp",
                                            "singular-split-node", "singular-nonsplit-node",
                                            "pohlig-hellman", "smart-semaev", "mov-pairing",
                                            "baby-step-giant-step", "rho", "kangaroo"});
}

/// How a search for a logarithm ended.
enum class log_verdict : std::uint8_t {
    found,                  ///< There is a value.
    no_multiple,            ///< It is proved that the target is no multiple of the base.
    not_in_range,           ///< It is proved that no logarithm lies in the range.
    probably_not_in_range,  ///< Kangaroos gave up on a range too wide for baby and giant steps.
    out_of_reach,  ///< Only find_logarithm says this, and it then gives a transfer to a field.
};

/// The names of the enumerators, as the tool spells them.
constexpr auto names_of(log_verdict) {
    return std::to_array<std::string_view>(
        {"found", "no-multiple", "not-in-range", "probably-not-in-range", "out-of-reach"});
}

/// The solutions of x base = target are value + k modulus, for all integers k.
struct logarithm {
    log_verdict verdict = log_verdict::found;  ///< Whether there is a solution.
    /// The least solution that is not negative, or the least in the range. It has been checked.
    std::optional<integer> value{};
    /// The order of the base. It is missing if it depends on a composite that was not split, which
    /// only a search in a range allows; `value` is then a solution, but perhaps not the least.
    std::optional<integer> modulus{};
    std::set<log_method> methods{};  ///< All the methods that ran.
};

/// The generic methods would take too long. what() gives the cost.
struct log_out_of_reach : limit_exceeded {
    using limit_exceeded::limit_exceeded;
};

}  // namespace ecmath
