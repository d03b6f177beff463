// The same curve in another form, with the maps to it and back; and its twist.
#pragma once

#include <ecmath/analysis/rational_map.hpp>
#include <ecmath/core/run_options.hpp>
#include <ecmath/curve/description.hpp>

#include <cstdint>
#include <optional>

namespace ecmath {

/// The forms to which change_form can bring a curve.
enum class target_form : std::uint8_t {
    weierstrass,    ///< y^2 = x^3 + ax + b, or y^2 + xy = x^3 + ax^2 + b
    a_minus_three,  ///< y^2 = x^3 - 3x + b
    montgomery,     ///< by^2 = x^3 + ax^2 + x, with b = 1 if that can be, and then the least a.
    /// ax^2 + y^2 = 1 + dx^2 y^2, with a = -1 if that can be, or else a = 1, or else the negative a
    /// of least size; and then complete if that can be.
    twisted_edwards,
};

/// A curve in a new form, with the maps to it and back. The maps are inverse isomorphisms of
/// groups. Their formulas hold wherever no denominator vanishes, which leaves out only points of
/// order at most 4.
struct form_change {
    curve_description curve{};  ///< The curve in the new form.
    rational_map forward{};     ///< The map from the given curve to `curve`.
    rational_map inverse{};     ///< The map from `curve` back to the given curve.
};

/// The curve in that form, with the image of its generator; one that has the form already stays as
/// it is. The maps have been checked on points. Throws no_such_curve, with the reason, if the form
/// does not exist over the curve's field, and invalid_input if the curve is malformed or its
/// generator is not on it. Warns, and drops the generator, if its image has no coordinates.
ECMATH_API form_change change_form(const curve_description& curve, target_form form,
                                   const run_options& options = {});

namespace detail {

/// The short Weierstrass form if there is one, and a general one if not, with the image of the
/// generator. Throws invalid_input as change_form does.
ECMATH_API curve_description weierstrass_model(const curve_description& curve,
                                               const run_options& options = {});

}  // namespace detail

/// A curve with 2q + 2 - #E points, in the same family of forms, with no generator or order. It is
/// the twist by the field's non_residue, or by an element of trace 1 in characteristic 2. Where
/// that is the curve itself, as for y^2 = x^3 + ax with q = 3 mod 4, it is the other curve with
/// that j and order; if there is none, the call warns.
ECMATH_API curve_description twist_curve(const curve_description& curve,
                                         const run_options& options = {});

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/analysis/detail/forms_impl.hpp>
#endif
