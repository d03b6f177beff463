// A map between curves as plain data: two fractions of polynomials in x and y.
#pragma once

#include <ecmath/curve/description.hpp>

#include <optional>
#include <vector>

namespace ecmath {

/// The sum of the terms of the `numerator`, over the sum of those of the `denominator`.
struct rational_function {
    /// The monomial `coefficient` x^`x_power` y^`y_power`. The coefficient is an element as a
    /// description holds it.
    struct term {
        integer coefficient{};
        int x_power = 0;
        int y_power = 0;
        friend bool operator==(const term&, const term&) = default;
    };

    std::vector<term> numerator{};
    std::vector<term> denominator{};
    friend bool operator==(const rational_function&, const rational_function&) = default;
};

/// The coordinates of the image of (x, y).
struct rational_map {
    rational_function x{};
    rational_function y{};
    friend bool operator==(const rational_map&, const rational_map&) = default;
};

/// The image of p over the field of `curve`; nothing where a denominator vanishes. Throws
/// invalid_input if the curve is malformed or p is not on it.
ECMATH_API std::optional<point_description> apply_map(const rational_map& map,
                                                      const curve_description& curve,
                                                      const point_description& p);

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/analysis/detail/rational_map_impl.hpp>
#endif
