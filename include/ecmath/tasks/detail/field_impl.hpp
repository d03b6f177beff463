// The bodies of tasks/field.hpp.
#pragma once

#include <ecmath/core/detail/json_line.hpp>
#include <ecmath/curve/notation.hpp>
#include <ecmath/field/any_field.hpp>
#include <ecmath/field/binary/polynomial_search.hpp>
#include <ecmath/tasks/field.hpp>

#include <array>

namespace ecmath {
namespace detail {

inline std::string why_no_polynomial(const polynomial_query& query) {
    const bool ssrf = query.kind != polynomial_kind::standard;
    return std::string("there is no irreducible ") + (ssrf ? "SSRF " : "") +
           "polynomial of degree " + std::to_string(query.degree) +
           (query.terms != 0 ? " with " + std::to_string(query.terms) + " terms" : "") +
           (query.kind == polynomial_kind::ssrf      ? " of type I"
            : query.kind == polynomial_kind::ssrf_ii ? " of type II"
                                                     : "") +
           (ssrf && query.degree % 2 == 0 ? ": SSRF polynomials have odd degree" : "");
}

}  // namespace detail

ECMATH_API field_result tasks::field(const field_request& request, const run_options& options) {
    const polynomial_query query{request.degree, request.kind, request.terms.value_or(0)};
    field_result result{.all = request.all};
    bool found = false;
    const auto deliver = [&](const std::vector<int>& modulus) {
        const any_field k(binary_field_description{modulus}, options.backend);
        // Over F_2, x is the constant term of the modulus.
        const auto root =
            sqrt_vartime(to_element(k, query.degree > 1 ? 2 : modulus.size() - 1)).value();
        field_polynomial next{modulus, detail::set_bits(to_integer(root)),
                              static_cast<int>(detail::ssrf_type_of(modulus))};
        if (request.on_polynomial) {
            request.on_polynomial(next);
        } else {
            result.polynomials.push_back(std::move(next));
        }
        return found = true;
    };
    if (request.all) {
        for_each_polynomial(query, deliver, options);
    } else if (const auto least = find_polynomial(query, options)) {
        deliver(*least);
    }
    if (!found) throw no_such_curve(detail::why_no_polynomial(query));
    return result;
}

ECMATH_API std::string to_json(const field_result& result) {
    std::string lines;
    for (const field_polynomial& f : result.polynomials) {
        lines += detail::json_line(
            {{"modulus", f.modulus}, {"sqrt_x", f.sqrt_x}, {"ssrf_type", f.ssrf_type}});
    }
    return lines;
}

ECMATH_API std::string to_text(const field_result& result) {
    constexpr std::array types{"no", "type I", "type II"};
    std::string lines;
    for (const field_polynomial& f : result.polynomials) {
        const std::string modulus = binary_polynomial_text(f.modulus);
        const std::string root = binary_polynomial_text(f.sqrt_x);
        if (result.all) {
            lines.append(modulus).append("    sqrt(x) = ").append(root);
        } else {
            lines.append("modulus  ").append(modulus).append("\nsqrt(x)  ").append(root);
            lines.append("\nSSRF     ").append(types.at(static_cast<std::size_t>(f.ssrf_type)));
        }
        lines += '\n';
    }
    return lines;
}

}  // namespace ecmath
