// The Frobenius polynomial from the points of the curve over F_q and F_(q^2), in about q^2 steps.
#pragma once

#include <ecmath/core/run_options.hpp>
#include <ecmath/genus2/description.hpp>
#include <ecmath/genus2/detail/group_law.hpp>

#include <vector>

namespace ecmath::detail::genus2 {

/// The two conjugate roots of an irreducible quadratic have two points above each, or none, or one
/// if they are branch points.
inline frobenius_polynomial enumerate(const any_genus2_curve& curve, const run_options& options) {
    const any_field& field = curve.field();
    const integer& q = field_size(field);
    std::vector<any_element> all;
    for (integer n = 0; n < q; ++n) all.push_back(to_element(field, n));
    const auto branch = square(curve.h()) + curve.f() * field.from_int(4);
    // The numbers of points, less q + 1 and q^2 + 1.
    integer excess = 0;
    integer excess_over_square = 0;
    const auto add_fibre = [&](std::size_t points) {
        excess += static_cast<int>(points) - 1;
        excess_over_square += points == 1 ? 0 : 1;
    };
    add_fibre(curve.ordinates_at_infinity().size());
    for (const any_element& u1 : all) {
        check_stop(options);
        add_fibre(curve.ordinates(u1).size());
        for (const any_element& u0 : all) {
            if (!quadratic_roots(field, u1, u0).empty()) continue;
            if (is_zero(branch % polynomial<any_field>(field, {u0, u1, field.one()}))) continue;
            excess_over_square += ordinates_modulo(curve.f(), curve.h(), u1, u0).empty() ? -2 : 2;
        }
    }
    return {q, -excess, (excess * excess + excess_over_square) / 2};
}

}  // namespace ecmath::detail::genus2
