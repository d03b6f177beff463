// The number of points of a curve, over any finite field. Variable time: curves are public.
//
// A program includes the header of its field, which brings in this one: count/binary.hpp,
// count/prime.hpp, count/extension.hpp, or count/generic.hpp for any other type.
#pragma once

#include <ecmath/count/detail/engine.hpp>
#include <ecmath/count/point_count.hpp>
#include <ecmath/curve/binary_curve.hpp>
#include <ecmath/curve/prime_curve.hpp>

#include <concepts>
#include <memory>
#include <optional>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace ecmath {

class modular_polynomial_cache;

/// A choice of algorithm for the curves that have no short cut: a `lifter` over F_2^n, an
/// `odd_lifter` over F_p^k, or `sea` over any field.
template <class Policy>
concept count_policy =
    requires { Policy::name; } && std::convertible_to<decltype(Policy::name), std::string_view>;

namespace detail {

/// A fixed binary field is counted in the run-time one.
template <class Field>
struct counted_field : std::type_identity<Field> {};
template <binary_modulus Modulus>
struct counted_field<binary_field<Modulus>> : std::type_identity<binary_field<>> {};
template <class Field>
using counted_field_t = typename counted_field<Field>::type;

template <class Given, class Field>
concept counted_in = std::same_as<counted_field_t<Given>, Field>;

template <class Norm>
concept is_no_options = !std::same_as<Norm, run_options>;

}  // namespace detail

/// Counts curves over one field. The work that depends on the field alone is done at the first
/// count that needs it. A counter is a handle: copies share that work, and so may threads.
///
/// Every result is proved, or has been checked on random points. Each call throws invalid_input
/// for a curve over another field, limit_exceeded if the field is too large for a curve that has no
/// short cut, and memory_exceeded before any work that may not fit.
template <finite_field Field>
class counter {
public:
    /// The type of the field.
    using field_type = Field;
    /// The type that a list in braces makes, as in count({field, a, b}). Any other type of curve
    /// will do.
    using curve_type =
        std::conditional_t<std::same_as<Field, prime_field>, prime_curve, weierstrass_curve<Field>>;

    /// A counter that takes the fastest algorithm for each curve.
    template <detail::counted_in<Field> Given>
    explicit counter(const Given& field, run_options options = {})
        : counter(std::move(options), Field(field)) {}
    /// The same, with modular polynomials that other counters share.
    template <detail::counted_in<Field> Given>
    counter(const Given& field, const modular_polynomial_cache& cache, run_options options = {})
        : counter(std::move(options), Field(field), cache) {}
    /// A counter with a chosen algorithm. Throws limit_exceeded at once if the field is too large
    /// for it.
    template <detail::counted_in<Field> Given, count_policy Policy>
    counter(const Given& field, const Policy& method, run_options options = {})
        : counter(std::move(options), Field(field), method) {}
    /// A counter over F_2^n, with a chosen lifter and norm_policy.
    template <detail::counted_in<Field> Given, count_policy Lifter, detail::is_no_options Norm>
    counter(const Given& field, const Lifter& method, const Norm& norm, run_options options = {})
        : counter(std::move(options), Field(field), method, norm) {}

    /// The field.
    [[nodiscard]] const Field& field() const { return field_; }

    /// Counts a curve, with the counter's own options or with these.
    template <elliptic_curve Curve = curve_type>
    [[nodiscard]] point_count count(const Curve& curve) const {
        return count(curve, options_);
    }
    template <elliptic_curve Curve = curve_type>
    [[nodiscard]] point_count count(const Curve& curve, const run_options& options) const {
        return engine_->count_if(own(curve), {}, options).value();
    }

    /// A count with an early abort. `may_have` is asked about small moduli, cheapest first, and
    /// there is no result once it has refused every possibility for one of them. Not every modulus
    /// is tried, so a result still has to be judged.
    template <elliptic_curve Curve = curve_type>
    [[nodiscard]] std::optional<point_count> count_if(const Curve& curve,
                                                      const count_filter& may_have) const {
        return count_if(curve, may_have, options_);
    }
    template <elliptic_curve Curve = curve_type>
    [[nodiscard]] std::optional<point_count> count_if(const Curve& curve,
                                                      const count_filter& may_have,
                                                      const run_options& options) const {
        return engine_->count_if(own(curve), may_have, options);
    }

    /// The trace, where possible without its check on points: for a search that proves its results.
    template <elliptic_curve Curve = curve_type>
    [[nodiscard]] integer unchecked_trace(const Curve& curve, const run_options& options) const {
        return engine_->unchecked_trace(own(curve), options);
    }

    /// The values that the number of points may have modulo a prime l <= 2039, ascending. Mostly
    /// there is one, or else a set that leaves out 0; rarely, nothing is excluded. Throws
    /// invalid_input for any other l.
    template <elliptic_curve Curve = curve_type>
    [[nodiscard]] std::vector<std::uint64_t> points_modulo(const Curve& curve,
                                                           std::uint64_t l) const {
        detail::require_level(l);
        return engine_->points_modulo(own(curve), l, options_);
    }

    /// Does now, with progress reports, what the first count of a general curve would do. Returns
    /// how many such counts there are threads and memory for at once.
    // NOLINTNEXTLINE(modernize-use-nodiscard): also called for its work alone
    unsigned prepare(const run_options& options) const { return engine_->prepare(options); }

private:
    template <class... Choices>
    counter(run_options options, Field field, const Choices&... choices)
        : field_(std::move(field)), options_(std::move(options)) {
        static_assert(
            requires { make_engine(detail::engine_tag{}, field_, choices..., options_); },
            "ecmath: include count/generic.hpp, or choose a method that suits this field. To see "
            "what a lifter of your own lacks, write static_assert(lifter<L>)");
        resolve(options_.backend);
        engine_ = make_engine(detail::engine_tag{}, field_, choices..., options_);
    }

    template <elliptic_curve Curve>
    [[nodiscard]] decltype(auto) own(const Curve& curve) const {
        if constexpr (std::same_as<typename Curve::field_type, Field>) {
            if constexpr (std::equality_comparable<Field>) {
                if (curve.field() != field_) throw invalid_input("the curve is over another field");
            }
            if constexpr (std::derived_from<Curve, weierstrass_curve<Field>>) {
                return curve;
            } else {
                return weierstrass_curve<Field>(curve);
            }
        } else {
            const auto& [a1, a2, a3, a4, a6] = curve.coefficients();
            return weierstrass_curve<Field>(
                field_, {field_.adopt(a1), field_.adopt(a2), field_.adopt(a3), field_.adopt(a4),
                         field_.adopt(a6)});
        }
    }

    Field field_;
    run_options options_;
    detail::engine_handle<Field> engine_;
};

template <finite_field Field, class... Rest>
counter(const Field&, const Rest&...) -> counter<detail::counted_field_t<Field>>;

/// Counts one curve, with the arguments of counter's constructors. For several over one field, keep
/// a counter. Without a cache, modular polynomials are computed afresh.
template <elliptic_curve Curve>
point_count count_points(const Curve& curve, const run_options& options = {}) {
    return counter(curve.field(), options).count(curve);
}
template <elliptic_curve Curve>
point_count count_points(const Curve& curve, const modular_polynomial_cache& cache,
                         const run_options& options = {}) {
    return counter(curve.field(), cache, options).count(curve);
}
template <elliptic_curve Curve, count_policy Policy>
point_count count_points(const Curve& curve, const Policy& method,
                         const run_options& options = {}) {
    return counter(curve.field(), method, options).count(curve);
}
template <elliptic_curve Curve, count_policy Lifter, detail::is_no_options Norm>
point_count count_points(const Curve& curve, const Lifter& method, const Norm& norm,
                         const run_options& options = {}) {
    return counter(curve.field(), method, norm, options).count(curve);
}

}  // namespace ecmath
