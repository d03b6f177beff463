// The one reader of curve files: std-curves and ecgen JSON, JSON Web Keys, PEM, DER and OpenSSH's
// keys, told apart by content.
// It checks syntax and limits, not mathematics, so that an audit sees a curve as it was written.
#pragma once

#include <ecmath/audit/claims.hpp>
#include <ecmath/core/error.hpp>
#include <ecmath/curve/description.hpp>
#include <ecmath/genus2/description.hpp>
#include <ecmath/io/der.hpp>
#include <ecmath/io/field.hpp>
#include <ecmath/io/limits.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <istream>
#include <optional>
#include <span>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace ecmath {

namespace detail {

inline constexpr std::string_view genus2_refusal =
    "this curve has genus 2, and only check, count --genus 2 and ladder kummer take one";

}  // namespace detail

/// What an entry of a file turned out to be.
enum class entry_kind : std::uint8_t {
    curve,         ///< A curve of either genus.
    malformed,     ///< It is meant to hold a curve, but cannot be read.
    other_object,  ///< A sound object that shows no curve, such as an RSA key or an encrypted one.
    other_file,    ///< Text or data in none of the formats.
};

/// A curve of a file, or the reason why it could not be read.
struct curve_entry {
    std::optional<curve_description> curve{};  ///< The elliptic curve, if one was read.
    std::string problem{};                     ///< Why there is none, or empty.
    std::size_t number = 0;  ///< Its place in the file, from 1; 0 if the problem is the file's.
    std::size_t line = 0;    ///< Its line, from 1. It is 0 in DER.
    std::string name{};      ///< The name that the file gives it, or empty.
    /// What was left out or converted, such as a seed that cannot be X9.62's, or a normal basis.
    std::vector<std::string> warnings{};
    /// A curve of genus 2 comes here, with a problem for callers that want an elliptic one.
    std::optional<genus2_description> genus2{};
    entry_kind kind = entry_kind::malformed;  ///< What the entry turned out to be.
    /// The public key and whatever else the file says of the curve, for a claim_checker.
    curve_claims claims{};

    /// Where it stands, such as "line 12, curve 3 'B-233'".
    [[nodiscard]] std::string place() const {
        std::vector<std::string> parts;
        if (line != 0) parts.push_back("line " + std::to_string(line));
        if (number != 0) parts.push_back("curve " + std::to_string(number));
        return detail::joined(parts, ", ") + (name.empty() ? "" : " " + detail::excerpt(name));
    }
};

/// Calls `visit` for each curve in order, as it is read, and at least once. A bad curve is an entry
/// with a problem, and reading goes on after it. Memory does not grow with the number of curves.
ECMATH_API void read_curves(std::istream& in, const std::function<void(curve_entry)>& visit);

/// All the curves, without their keys. The first problem is thrown as invalid_input.
ECMATH_API std::vector<curve_description> read_curves(std::istream& in);

/// As read_curves, from the content of a file.
ECMATH_API std::vector<curve_description> parse_curves(std::string_view content);

namespace detail {

/// The first thing in a file that the descriptions of its curves do not hold, such as "a key or a
/// certificate" or "the JSON key 'sources'". Nothing if they hold it all.
ECMATH_API std::optional<std::string> find_extra_content(std::string_view content);

}  // namespace detail
}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/io/detail/read_impl.hpp>
#endif
