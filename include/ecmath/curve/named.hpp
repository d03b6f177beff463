// Standard curves by name: NIST, SEC 2, X9.62, WTLS, Brainpool, SM2, GOST, ANSSI, RFC 7748 and
// RFC 8032, NUMS, and the usual curves for pairings and proofs.
#pragma once

#include <ecmath/core/error.hpp>
#include <ecmath/core/integer.hpp>
#include <ecmath/curve/description.hpp>
#include <ecmath/curve/notation.hpp>

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace ecmath {

/// The curve with this name, alias or dotted object identifier. Case, spaces, hyphens and
/// underscores do not matter, and the category may come first: "nist/P-256", "nistp256".
ECMATH_API std::optional<curve_description> find_named_curve(std::string_view name);

/// As find_named_curve, but an unknown name throws invalid_input.
ECMATH_API curve_description named_curve(std::string_view name);

/// One list of names for each curve.
ECMATH_API std::vector<std::vector<std::string>> curve_names();

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/curve/detail/named_impl.hpp>
#endif
