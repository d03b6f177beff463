// The task `ladder`: one scalar multiplication, on Curve25519 or on a Kummer surface.
// The ladder takes constant time, but reading text does not: for keys in use, see kummer/.
#pragma once

#include <ecmath/core/choice.hpp>
#include <ecmath/core/config.hpp>
#include <ecmath/core/run_options.hpp>
#include <ecmath/genus2/description.hpp>

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace ecmath {

/// Which ladder runs.
enum class ladder_kind : std::uint8_t {
    x25519,  ///< Montgomery's, as in RFC 7748.
    kummer,  ///< Gaudry's, on a Kummer surface.
};

/// The names of the enumerators, as the tool spells them.
constexpr auto names_of(ladder_kind) {
    return std::to_array<std::string_view>({"x25519", "kummer"});
}

/// The options of the command `ladder`. Bytes may also be text, as parse_bytes reads it.
struct ladder_request {
    choice<ladder_kind> kind = ladder_kind::x25519;  ///< Which ladder runs.
    /// For x25519, 32 bytes as in RFC 7748. For kummer, a number below 2^4096, or its bytes from
    /// the least significant; there text is a number.
    std::variant<std::string, std::vector<std::uint8_t>, integer> scalar{};
    /// For x25519, 32 bytes; for kummer, 48, 32 (compressed) or 64 (blinded).
    /// Unset: the base point.
    std::optional<std::variant<std::string, std::vector<std::uint8_t>>> point{};
    /// For kummer, in place of Gaudry and Schost's: a surface, or its JSON file ("-" for standard
    /// input). Its points have 48 or 64 bytes, or twice that if p has more than 128 bits.
    std::variant<std::monostate, genus2_description, std::filesystem::path> surface{};
};

/// The result of tasks::ladder.
struct ladder_result {
    std::vector<std::uint8_t> point{};  ///< The multiple, in the form of the request's point.
};

namespace tasks {

/// Multiplies a point by a scalar. Throws invalid_input for a malformed scalar or point, which its
/// message does not quote, and for an unsafe point, such as one of low order, whose multiples are
/// no secret.
ECMATH_API ladder_result ladder(const ladder_request& request, const run_options& options = {});

}  // namespace tasks

/// The result as JSON on one line: `point`.
ECMATH_API std::string to_json(const ladder_result& result);
/// The same for people.
ECMATH_API std::string to_text(const ladder_result& result);

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/tasks/detail/ladder_impl.hpp>
#endif
