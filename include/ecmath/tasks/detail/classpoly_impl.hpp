// The bodies of tasks/classpoly.hpp.
#pragma once

#include <ecmath/cm/class_polynomial.hpp>
#include <ecmath/core/detail/text.hpp>
#include <ecmath/io/class_polynomial.hpp>
#include <ecmath/tasks/classpoly.hpp>

namespace ecmath {
namespace detail {

template <class Write>
std::string written_polynomial(const classpoly_result& f, const Write& write) {
    const any_invariant invariant = named_invariant(f.invariant);
    if (!f.coefficients.empty())
        return write(class_polynomial{f.discriminant, invariant, f.coefficients});
    if (f.base.empty() || f.numerators.empty())
        throw invalid_input("the class polynomial is empty");
    return write(split_class_polynomial{f.discriminant, invariant, f.base, f.numerators});
}

ECMATH_API std::optional<any_invariant> chosen_invariant(invariant_kind kind) {
    if (kind == invariant_kind::smallest) return std::nullopt;
    return all_invariants().at(static_cast<std::size_t>(kind) - 1);
}

}  // namespace detail

ECMATH_API classpoly_result tasks::classpoly(const classpoly_request& request,
                                             const run_options& options) {
    const std::int64_t d =
        detail::in_context("D", [&] { return detail::checked_discriminant(request.discriminant); });
    const any_invariant invariant =
        detail::chosen_invariant(request.invariant).value_or(smallest_invariant(d));
    if (!request.split) {
        class_polynomial f = compute_class_polynomial(d, invariant, options);
        return {f.discriminant, std::string(f.invariant.name), std::move(f.coefficients)};
    }
    split_class_polynomial f = compute_split_class_polynomial(d, invariant, options);
    return {f.discriminant,
            std::string(f.invariant.name),
            {},
            std::move(f.base),
            std::move(f.numerators)};
}

ECMATH_API std::string to_json(const classpoly_result& result) {
    return detail::written_polynomial(result, [](const auto& f) { return to_json(f); });
}

ECMATH_API std::string to_text(const classpoly_result& result) {
    return detail::written_polynomial(result, [](const auto& f) { return to_text(f); });
}

}  // namespace ecmath
