// The task `pairing`: Weil's or Tate's pairing of two points.
#pragma once

#include <ecmath/tasks/batch.hpp>
#include <ecmath/tasks/curve_source.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace ecmath {

/// Which pairing is computed.
enum class pairing_kind : std::uint8_t {
    weil,  ///< That of weil_pairing.
    tate,  ///< That of tate_pairing.
};

/// The names of the enumerators, as the tool spells them.
constexpr auto names_of(pairing_kind) { return std::to_array<std::string_view>({"weil", "tate"}); }

/// The options of the command `pairing`.
struct pairing_request {
    curve_source curve{};                            ///< The curve.
    choice<pairing_kind> kind = pairing_kind::weil;  ///< Which pairing is computed.
    /// Its order n, which by default is that of the curve's generator.
    std::optional<integer> order{};
    point_source point{};  ///< The first point, which by default is the curve's generator.
    point_source other{};  ///< The second point.
};

/// The result of tasks::pairing.
struct pairing_result {
    integer value{};            ///< A root of 1 in `field`.
    field_description field{};  ///< The curve's field.
};

/// Throws invalid_input if the request is wrong whatever its curve.
ECMATH_API void require_valid(const pairing_request& request);

namespace tasks {

/// Computes a pairing as weil_pairing or tate_pairing does, for a curve of any form.
ECMATH_API pairing_result pairing(const pairing_request& request, const run_options& options = {});

}  // namespace tasks

/// The result as one line of JSON, with `value`.
ECMATH_API std::string to_json(const pairing_result& result);
/// The same for people.
ECMATH_API std::string to_text(const pairing_result& result);

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/tasks/detail/pairing_impl.hpp>
#endif
