// The bodies of tasks/isogenies.hpp.
#pragma once

#include <ecmath/analysis/isogenies.hpp>
#include <ecmath/io/write.hpp>
#include <ecmath/tasks/detail/element_output.hpp>
#include <ecmath/tasks/detail/given_point.hpp>
#include <ecmath/tasks/isogenies.hpp>

namespace ecmath {
namespace detail {

inline curve_isogeny requested_isogeny(const isogenies_request& request,
                                       const curve_description& curve, const run_options& options) {
    if (is_given(request.kernel)) {
        return {curve, given_point(request.kernel, request.curve, curve, options, "kernel"),
                request.cache.counter(), options};
    }
    return in_member("kernel_polynomial", [&] {
        const auto* text = std::get_if<std::string>(&request.kernel_polynomial);
        if (text == nullptr)
            return curve_isogeny(curve, std::get<1>(request.kernel_polynomial), options);
        const element_reading reading = reading_of(request.curve, options);
        std::vector<integer> terms;
        for (const std::string& piece : split_list(*text))
            terms.push_back(parse_element(curve.field, piece, reading));
        // Over F_2^n or F_p^k, a polynomial that is written out reads as one element.
        if (terms.size() == 1 && terms[0] != 1) {
            throw invalid_input(
                "give the coefficients with commas between them, constant term first");
        }
        return curve_isogeny(curve, terms, options);
    });
}

inline isogeny_list isogeny_from_kernel(const isogenies_request& request,
                                        const curve_description& curve,
                                        const run_options& options) {
    described_isogeny found;
    if (is_given(request.point)) {
        const auto& p =
            found.images.emplace_back(given_point(request.point, request.curve, curve, options));
        const curve_model<any_field> model = make_curve_model(curve, options.backend);
        if (p) in_member("point", [&] { return model.to_model(*p); });
    }
    const curve_isogeny phi = requested_isogeny(request, curve, options);
    found.codomain = phi.codomain();
    found.j = to_integer(phi.chain().codomain().j_invariant());
    for (auto& p : found.images) p = phi(p);
    if (curve.form == curve_form::montgomery && found.codomain.form != curve.form)
        warn(options, "the codomain has no Montgomery form over this field");
    return {curve, phi.degree(), {std::move(found)}};
}

}  // namespace detail

ECMATH_API void require_valid(const isogenies_request& request) {
    const int ways = int{request.degree != 0} + int{detail::is_given(request.kernel)} +
                     int{request.kernel_polynomial.index() != 0};
    if (ways != 1) detail::refuse_request("give one of `degree`, `kernel` and `kernel_polynomial`");
    if (request.degree == 0) return;
    detail::validate_isogeny_degree(request.degree);
    if (detail::is_given(request.point)) {
        detail::refuse_request(
            "`point` is mapped by one isogeny, so give its `kernel` or `kernel_polynomial`");
    }
}

ECMATH_API isogeny_list tasks::isogenies(const isogenies_request& request,
                                         const run_options& options) {
    require_valid(request);
    const curve_description curve = load_curve(request.curve, {.cache = &request.cache}, options);
    if (request.degree == 0) return detail::isogeny_from_kernel(request, curve, options);
    isogeny_list list = find_isogenies(curve, request.degree, request.cache.polynomials(), options);
    if (list.domain.form != curve.form) {
        detail::warn(options, "the kernels and maps are on the isomorphic curve " +
                                  std::string(equation(list.domain)));
    }
    if (characteristic(curve.field) == request.degree) {
        detail::warn(options, "Frobenius has this degree too, but is inseparable and not listed");
    }
    return list;
}

ECMATH_API std::string to_json(const isogeny_list& list) {
    const field_description& field = list.domain.field;
    std::string lines;
    for (const described_isogeny& phi : list.isogenies) {
        nlohmann::ordered_json out = detail::curve_as_json(phi.codomain);
        if (bit_length(list.degree) <= 53) {  // which every reader of JSON holds exactly
            out["degree"] = list.degree.convert_to<std::uint64_t>();
        } else {
            out["degree"] = list.degree.str();
        }
        out["j"] = detail::element_as_json(field, phi.j);
        if (!phi.images.empty()) out["image"] = detail::point_as_json(field, phi.images.front());
        if (!phi.kernel.empty()) {
            out["kernel"] = detail::elements_as_json(field, phi.kernel);
            out["map"] = detail::isogeny_as_json(field, phi.map);
        }
        out["domain"] = detail::curve_as_json(list.domain).at("params");
        lines += detail::json_line(out);
    }
    return lines;
}

ECMATH_API std::string to_text(const isogeny_list& list) {
    using namespace detail;
    const std::string degree = " of degree " + list.degree.str() + '\n';
    if (list.isogenies.empty()) return "no rational isogeny" + degree;
    const field_description& field = list.domain.field;
    std::vector<std::string> blocks;
    for (const auto& [codomain, kernel, map, j, images] : list.isogenies) {
        std::string& text = blocks.emplace_back("isogeny " + std::to_string(blocks.size() + 1));
        text += degree + to_text(codomain) + labelled_line("j", format_element(field, j), 10);
        for (const auto& p : images) text += labelled_line("image", point_as_text(field, p), 10);
        if (kernel.empty()) continue;
        const rational_function x{terms_in_x(map.x_numerator), terms_in_x(map.x_denominator)};
        const rational_function y{terms_in_x(map.y_offset, 0, terms_in_x(map.y_numerator, 1)),
                                  terms_in_x(map.y_denominator)};
        text += labelled_line("kernel", terms_as_text(field, terms_in_x(kernel)), 10) +
                labelled_line("x ->", function_as_text(field, x), 10) +
                labelled_line("y ->", function_as_text(field, y), 10);
    }
    return joined(blocks, "\n");
}

}  // namespace ecmath
