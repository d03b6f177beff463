// Curves by complex multiplication, from any policy that proposes their parameters.
#pragma once

#include <ecmath/cm/curve.hpp>
#include <ecmath/cm/search/criteria.hpp>
#include <ecmath/generate/search.hpp>

#include <concepts>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace ecmath {

/// The numbered candidates of one search.
struct cm_candidates {
    /// A candidate's parameters, if they are suitable. It runs on many threads at once, and throws
    /// no_such_curve past the last candidate.
    std::function<std::optional<cm_parameters>(std::uint64_t index, const run_options&)> at;
    /// Set if every curve has this discriminant, so that one polynomial serves them all.
    std::optional<std::int64_t> discriminant{};
    /// How many candidates take about ten microseconds or more.
    std::uint64_t batch = 1;
};

/// A way to choose p and the number of points. candidates() refuses an impossible request at once.
template <class S>
concept cm_search = requires(const S& search, const cm_criteria& wanted, std::string_view seed,
                             const run_options& options) {
    { search.candidates(wanted, seed, options) } -> std::same_as<cm_candidates>;
};

/// Where a search gets its class polynomials. By default it computes the smallest, on demand.
class class_polynomial_source {
public:
    class_polynomial_source() = default;
    /// The polynomials are computed on demand with this invariant.
    class_polynomial_source(const any_invariant& invariant) : invariant_{invariant} {}
    template <class_invariant I>
    class_polynomial_source(I invariant) : invariant_{invariant} {}
    /// A polynomial that was computed or loaded beforehand. It is not copied, so it must outlive
    /// the search.
    class_polynomial_source(const split_class_polynomial& polynomial) : stored_{&polynomial} {}

    /// The polynomial that was given, or null.
    [[nodiscard]] const split_class_polynomial* stored() const { return stored_; }
    /// Computes the polynomial of the discriminant d, with the chosen or the smallest invariant.
    [[nodiscard]] split_class_polynomial compute(std::int64_t d, const run_options& options) const {
        return compute_split_class_polynomial(d, invariant_.value_or(smallest_invariant(d)),
                                              options);
    }

private:
    std::optional<any_invariant> invariant_;
    const split_class_polynomial* stored_ = nullptr;
};

namespace detail {

ECMATH_API curve_candidates curves_of(const cm_candidates& candidates,
                                      const class_polynomial_source& source,
                                      const run_options& options);

}  // namespace detail

/// The curves whose parameters a policy proposes. The seed fixes p and the number of points; which
/// of the h isogenous curves comes out depends on the class polynomial too.
template <cm_search Search>
curve_search cm_curves(const Search& search, const cm_criteria& wanted = {},
                       const class_polynomial_source& source = {}) {
    detail::validate(wanted);
    return [=](std::string_view seed, const run_options& options) {
        return detail::curves_of(search.candidates(wanted, seed, options), source, options);
    };
}

/// Short for generate_curves on cm_curves(search, wanted, source).
template <cm_search Search>
void generate_cm_curves(const Search& search, const class_polynomial_source& source,
                        const cm_criteria& wanted, std::string_view seed, const search_range& range,
                        const curve_sink& sink, const run_options& options = {}) {
    generate_curves(cm_curves(search, wanted, source), seed, range, sink, options);
}
template <cm_search Search>
void generate_cm_curves(const Search& search, const cm_criteria& wanted, std::string_view seed,
                        const search_range& range, const curve_sink& sink,
                        const run_options& options = {}) {
    generate_curves(cm_curves(search, wanted), seed, range, sink, options);
}
/// Short for generate_curve on cm_curves(search, wanted, source).
template <cm_search Search>
curve_description generate_cm_curve(const Search& search, const class_polynomial_source& source,
                                    const cm_criteria& wanted, std::string_view seed,
                                    const run_options& options = {}) {
    return generate_curve(cm_curves(search, wanted, source), seed, options);
}
template <cm_search Search>
curve_description generate_cm_curve(const Search& search, const cm_criteria& wanted = {},
                                    std::string_view seed = {}, const run_options& options = {}) {
    return generate_curve(cm_curves(search, wanted), seed, options);
}

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/generate/detail/cm/search_impl.hpp>
#endif
