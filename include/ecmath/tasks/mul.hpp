// The task `mul`: a multiple of a point.
#pragma once

#include <ecmath/core/choice.hpp>
#include <ecmath/core/config.hpp>
#include <ecmath/core/run_options.hpp>
#include <ecmath/tasks/batch.hpp>
#include <ecmath/tasks/cache.hpp>
#include <ecmath/tasks/curve_source.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

namespace ecmath {

/// A method of scalar multiplication.
enum class mul_method : std::uint8_t {
    automatic,  ///< The ladder if the curve has one, or else double_and_add. Its name is "auto".
    ladder,     ///< In constant time. Curves over F_p^k and supersingular binary ones have none.
    double_and_add,  ///< In variable time. Its name is "double".
    halve_and_add,   ///< In variable time, over F_2^n. Its name is "halve".
};

/// The names of the enumerators, as the tool spells them.
constexpr auto names_of(mul_method) {
    return std::to_array<std::string_view>({"auto", "ladder", "double", "halve"});
}

/// The coordinates of a variable-time multiplication over F_2^n.
enum class mul_coordinates : std::uint8_t {
    lambda,       ///< Those of lambda_coordinates.
    lopez_dahab,  ///< Those of lopez_dahab_coordinates.
    affine,       ///< Those of affine_coordinates.
};

/// The names of the enumerators, as the tool spells them.
constexpr auto names_of(mul_coordinates) {
    return std::to_array<std::string_view>({"lambda", "lopez-dahab", "affine"});
}

/// The options of the command `mul`.
struct mul_request {
    curve_source curve{};  ///< The curve.
    /// The scalar, of any sign and size. No message shows it.
    std::variant<integer, std::string> scalar{};
    /// The point, or text: "X,Y" or "infinity". By default it is the curve's generator.
    std::variant<std::monostate, point_description, std::string> point{};
    choice<mul_method> method = mul_method::automatic;  ///< The method.
    /// The coordinates for doubling and halving over F_2^n.
    choice<mul_coordinates> coordinates = mul_coordinates::lambda;
    /// The window for those two methods, from 2 to 10 bits. By default it follows the size.
    std::optional<int> window{};
    task_cache cache{};  ///< Halving uses it to count the curve, if the order is not given.
};

/// The result of tasks::mul.
struct mul_result {
    /// The multiple, in the curve's own coordinates. std::nullopt is the point at infinity.
    std::optional<point_description> point{};
    field_description field{};  ///< The curve's field.
};

/// Throws invalid_input if the request is wrong whatever its curve.
ECMATH_API void require_valid(const mul_request& request);

namespace tasks {

/// Multiplies a point by a scalar. Throws invalid_input if the point is missing or off the curve,
/// or the method does not suit it.
ECMATH_API mul_result mul(const mul_request& request, const run_options& options = {});

}  // namespace tasks

/// The result as JSON on one line: `x` and `y`, or `infinity`.
ECMATH_API std::string to_json(const mul_result& result);
/// The same for people.
ECMATH_API std::string to_text(const mul_result& result);

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/tasks/detail/mul_impl.hpp>
#endif
