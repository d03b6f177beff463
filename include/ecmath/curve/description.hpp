// A curve as plain data: what files hold, searches return and audits judge. Nothing here is
// validated, so that an audit can describe what is wrong with it.
#pragma once

#include <ecmath/core/integer.hpp>
#include <ecmath/field/description.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace ecmath {

/// The equation, and the order of its coefficients.
enum class curve_form : std::uint8_t {
    weierstrass,          ///< [a, b] in y^2 = x^3 + ax + b, or y^2 + xy = x^3 + ax^2 + b over F_2^n
    general_weierstrass,  ///< [a1, a2, a3, a4, a6] in y^2 + a1 xy + a3 y = x^3 + a2 x^2 + a4 x + a6
    montgomery,           ///< [a, b] in by^2 = x^3 + ax^2 + x
    twisted_edwards,      ///< [a, d] in ax^2 + y^2 = 1 + dx^2 y^2
    edwards,              ///< [c, d] in x^2 + y^2 = c^2 (1 + dx^2 y^2)
};

/// What a seed is said to give. The values are the versions of SEC 1's parameters, section C.2.
enum class seed_scope : std::uint8_t {
    curve = 1,                ///< The seed gives the coefficients.
    curve_and_generator = 2,  ///< The seed gives the coefficients and the generator.
    generator = 3,            ///< The seed gives only the generator.
};

/// A finite point (x, y), whose coordinates are elements as a field_description numbers them.
struct point_description {
    integer x;
    integer y;
    friend bool operator==(const point_description&, const point_description&) = default;
};

/// An elliptic curve as plain data, with what is known of it. Nothing in it is validated.
struct curve_description {
    field_description field{};                  ///< The field over which it is defined.
    curve_form form = curve_form::weierstrass;  ///< The shape of its equation.
    /// The coefficients of that equation, in the order that curve_form gives.
    std::vector<integer> coefficients{};
    /// The base point, in the coordinates of the form.
    std::optional<point_description> generator{};
    std::optional<integer> order{};     ///< The order of the generator.
    std::optional<integer> cofactor{};  ///< The number of points, divided by the order.

    std::vector<std::uint8_t> seed{};      ///< The X9.62 seed; empty if there is none.
    std::optional<std::uint64_t> index{};  ///< The candidate's number in its search.
    /// The CM discriminant, which is negative. It is known for a curve that was built by CM.
    std::optional<integer> cm_discriminant{};

    std::string name{};      ///< Its name, such as "P-256".
    std::string category{};  ///< The standard or the collection that it belongs to, such as "nist".
    std::string comment{};   ///< Free text about it.
    std::string oid{};       ///< Its object identifier, with dots.
    std::vector<std::string> aliases{};  ///< Its other names.

    seed_scope seed_gives = seed_scope::curve;  ///< What the seed is said to give.
    std::optional<integer> parameter{};         ///< The x of a curve of a pairing family.

    friend bool operator==(const curve_description&, const curve_description&) = default;
};

}  // namespace ecmath
