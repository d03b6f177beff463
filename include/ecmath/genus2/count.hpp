// Counting in genus 2: the polynomial of Frobenius on a curve's Jacobian. Variable time.
#pragma once

#include <ecmath/core/choice.hpp>
#include <ecmath/core/run_options.hpp>
#include <ecmath/genus2/curve.hpp>
#include <ecmath/genus2/description.hpp>
#include <ecmath/padic/genus2_lifter.hpp>
#include <ecmath/padic/lifters.hpp>

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace ecmath {

namespace detail {

/// The limits of counting. Over F_p^k the limit is on the time: see genus2_counter::count.
inline constexpr int max_genus2_binary_degree = 4096;

inline constexpr int max_genus2_prime_bits = 64;

inline constexpr int max_genus2_family_bits = 140;

inline constexpr int max_genus2_enumerated_size = 1024;

}  // namespace detail

/// The result of a count.
struct genus2_count {
    /// The polynomial of Frobenius. Its points() is the order of the Jacobian, and its twist() is
    /// that of the quadratic twist.
    frobenius_polynomial frobenius;
    /// The method that ran: "enumeration"; "agm", "dwork" or "supersingular" over F_2^n; "square",
    /// "steps", "schoof", "real-multiplication" or "kedlaya" in odd characteristic.
    std::string method;
};

namespace detail::genus2 {

/// Throws limit_exceeded past max_genus2_binary_degree.
ECMATH_API void require_binary_degree(int degree);

/// Such as "12 minutes".
ECMATH_API std::string rough_time(double seconds);

}  // namespace detail::genus2

/// Counts curves over one field, and keeps the tables that they share. Copies are cheap, and
/// threads may share one.
class genus2_counter {
public:
    /// Says whether a polynomial, or its twist, would be of any use.
    using frobenius_filter = std::function<bool(const frobenius_polynomial&)>;

    /// A counter over this field. Throws limit_exceeded if no curve over the field can be counted.
    ECMATH_API explicit genus2_counter(const any_field& field, run_options options = {});

    /// A counter over F_2^n, with another lifter or norm for the ordinary curves.
    template <genus2_lifter Lifter, norm_policy Norm = fastest_norm>
    genus2_counter(const binary_field<>& field, Lifter lifter, Norm norm = {},
                   run_options options = {})
        : genus2_counter(
              any_field(field), std::string(Lifter::name),
              [lifter, norm](const unramified_ring& ring, const genus2_binary_invariants& c,
                             const run_options& run) {
                  return lifter.unit_root_product(ring, c, norm, run);
              },
              std::move(options)) {}

    /// Counts a curve. The result has been confirmed on random divisors of the Jacobian and of the
    /// twist's. Before a long count, it warns with an estimate of the time.
    ///
    /// Throws invalid_input for a curve over another field or a method that does not suit this one,
    /// and limit_exceeded at once past the limits (n = 4096 over F_2^n; 64 bits over F_p, or 140
    /// for a family; 1024 elements for enumeration), or over F_p^k if it would take hours. It also
    /// throws limit_exceeded rather than choose among polynomials that it cannot tell apart.
    [[nodiscard]] ECMATH_API genus2_count count(const any_genus2_curve& curve,
                                                choice<genus2_method> method = {}) const;

    /// A count for searches, which gives up as soon as a filter refuses. `go_on` is asked only in
    /// odd characteristic. `wanted` sees each candidate before the costly work on divisors. Either
    /// may be empty.
    [[nodiscard]] ECMATH_API std::optional<genus2_count> count_if(const any_genus2_curve& curve,
                                                                  const small_factor_filter& go_on,
                                                                  const frobenius_filter& wanted,
                                                                  const run_options& run) const;

    /// A rough estimate of the seconds that count(curve) takes on one core.
    [[nodiscard]] ECMATH_API double estimated_seconds(const any_genus2_curve& curve) const;

private:
    ECMATH_API genus2_counter(const any_field& field, std::string lifter,
                              detail::padic::unit_product_call unit_product, run_options options);
    struct state;
    std::shared_ptr<const state> state_;
};

/// Counts one curve of genus 2, over any of the library's fields. For several, keep a
/// genus2_counter.
template <finite_field Field>
genus2_count count_points(const basic_genus2_curve<Field>& curve, const run_options& options = {}) {
    const any_field field = [&] {
        if constexpr (requires { curve.field().exponents(); }) {
            return any_field(binary_field<>(curve.field()));
        } else if constexpr (std::constructible_from<any_field, Field>) {
            return any_field(curve.field());
        } else {
            return any_field(field_description(describe(curve.field())), options.backend);
        }
    }();
    return genus2_counter(field, options)
        .count({field, detail::genus2::to_integers(curve.f()),
                detail::genus2::to_integers(curve.h())});
}

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/genus2/detail/count_impl.hpp>
#endif
