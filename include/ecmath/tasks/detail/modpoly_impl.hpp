// The bodies of tasks/modpoly.hpp.
#pragma once

#include <ecmath/analysis/isogenies.hpp>
#include <ecmath/curve/curve_model.hpp>
#include <ecmath/polynomial/factors.hpp>
#include <ecmath/tasks/detail/element_output.hpp>
#include <ecmath/tasks/modpoly.hpp>

namespace ecmath {

ECMATH_API modpoly_result tasks::modpoly(const modpoly_request& request,
                                         const run_options& options) {
    const curve_description curve = load_curve(request.curve, {}, options);
    const curve_model<any_field> model = make_curve_model(curve, options.backend);
    const any_element j = model.curve().j_invariant();
    const auto phi = classical_modular_polynomial(model.field(), request.degree, options).at(j);
    modpoly_result result{.j = to_integer(j), .field = curve.field};
    for (const any_element& c : phi.coefficients()) result.coefficients.push_back(to_integer(c));
    for (const any_element& root : find_roots(phi, options))
        result.roots.push_back(to_integer(root));
    return result;
}

ECMATH_API std::string to_json(const modpoly_result& result) {
    nlohmann::ordered_json out;
    out["j"] = detail::element_as_json(result.field, result.j);
    out["coefficients"] = detail::elements_as_json(result.field, result.coefficients);
    out["roots"] = detail::elements_as_json(result.field, result.roots);
    return detail::json_line(out);
}

ECMATH_API std::string to_text(const modpoly_result& result) {
    using namespace detail;
    std::string text =
        labelled_line("j", format_element(result.field, result.j), 12) +
        labelled_line("polynomial", terms_as_text(result.field, terms_in_x(result.coefficients)),
                      12);
    for (const integer& root : result.roots)
        text += labelled_line("root", format_element(result.field, root), 12);
    return text;
}

}  // namespace ecmath
