// The bodies of count/binary.hpp.
#pragma once

#include <ecmath/count/binary.hpp>
#include <ecmath/curve/weierstrass_curve.hpp>

#include <ecmath/core/detail/lazy.hpp>
#include <ecmath/core/detail/memory.hpp>
#include <ecmath/count/detail/binary_points.hpp>

namespace ecmath {

ECMATH_API std::uint64_t detail::memory_needed(const lifter_needs& needs, int degree) {
    const std::uint64_t one = detail::padic::transform_bytes(degree, needs.ring_bits);
    const std::uint64_t spare_blocks = std::min<std::uint64_t>(12 * one, 48 << 20);
    return needs.transforms * one + spare_blocks + (64 << 10);
}

namespace detail {

inline bool lifter_fits(const lifter_needs& needs, int degree, const run_options& options) {
    return degree <= needs.max_degree &&
           memory_suffices(static_cast<double>(memory_needed(needs, degree)), options);
}

ECMATH_API void require_fit(std::string_view name, const lifter_needs& needs, int degree,
                            const run_options& options) {
    if (lifter_fits(needs, degree, options)) return;
    std::string advice = "; no method fits";
    if (lifter_fits(harley{}.needs(degree), degree, options)) {
        advice = "; harley fits";
    } else if (lifter_fits(agm_low_memory::needs(degree), degree, options)) {
        advice = "; agm-low-memory fits";
    }
    if (degree > needs.max_degree) {
        throw limit_exceeded("the method " + std::string(name) + " counts up to degree " +
                             std::to_string(needs.max_degree) + ", not " + std::to_string(degree) +
                             advice);
    }
    refuse_memory(static_cast<double>(memory_needed(needs, degree)),
                  "the method " + std::string(name) + " at degree " + std::to_string(degree),
                  options, advice);
}

/// The bits of the unit root that the default count lifts. Measured: a bit that is left to a point
/// saves 1 to 2% of a small lift, and each two such bits double the steps of the search for them.
inline int bits_worth_lifting(int degree) {
    return unit_root_bits(degree) - (degree < 110 ? 0 : degree < 150 ? 8 : 10);
}

class lift_engine final : public count_engine<binary_field<>> {
public:
    using element = binary_field<>::element;

    lift_engine(binary_field<> field, binary_lift lift, const run_options& options)
        : field_(std::move(field)),
          q_(power_of_two(field_.degree())),
          lift_(std::move(lift)),
          kept_{.backend = options.backend, .memory_limit = options.memory_limit} {}

    [[nodiscard]] std::optional<point_count> count_if(const curve_type& curve,
                                                      const count_filter& /*may_have*/,
                                                      const run_options& options) const override {
        if (is_zero(curve.coefficients().a1)) {
            const auto traces = supersingular_traces(2, field_.degree());
            return point_count::from_trace(q_, confirmed_trace(curve, traces, 1, options),
                                           count_algorithm::supersingular);
        }
        const auto [sign, a6] = as_twist(curve);
        binary_trace_witness witness(field_, a6);
        const integer t = untwisted_trace(a6, witness, options);
        if (!witness.confirms(t)) fail_check();
        if (needs_no_lift(a6))
            return point_count::from_trace(q_, sign * t, count_algorithm::subfield);
        return point_count::from_trace(q_, sign * t, count_algorithm::lift, lift_.name);
    }

    [[nodiscard]] integer unchecked_trace(const curve_type& curve,
                                          const run_options& options) const override {
        if (is_zero(curve.coefficients().a1)) return count_engine::unchecked_trace(curve, options);
        const auto [sign, a6] = as_twist(curve);
        binary_trace_witness witness(field_, a6);
        return sign * untwisted_trace(a6, witness, options);
    }

    [[nodiscard]] unsigned prepare(const run_options& options) const override {
        const auto bytes = static_cast<double>(memory_needed(lift_.needs, field_.degree()));
        const unsigned threads = within_memory({0, bytes}, "the method " + lift_.name,
                                               with_kept_settings(options, kept_))
                                     .threads;
        static_cast<void>(ring(options));
        return threads;
    }

private:
    /// The a6 of the curve y^2 + xy = x^3 + a6 with the same j, and -1 if this one is its twist.
    [[nodiscard]] std::pair<int, element> as_twist(const curve_type& curve) const {
        const auto of = [](const weierstrass_coefficients<element>& a) {
            return std::pair{trace(a.a2) == 0 ? 1 : -1, a.a6};
        };
        const auto& a = curve.coefficients();
        if (a.a1 == field_.one() && is_zero(a.a3) && is_zero(a.a4)) return of(a);
        return of(change_variables(a, find_short_form(field_, a).value()));
    }

    [[nodiscard]] bool needs_no_lift(const element& a6) const {
        return !lift_.needs.lifts_subfield_curves && padic::is_in_f4(a6);
    }

    [[noreturn]] void fail_check() const {
        throw internal_error("the count by " + lift_.name + " failed its check on random points");
    }

    [[nodiscard]] const unramified_ring& ring(const run_options& options) const {
        return ring_.get([&] {
            return unramified_ring(field_, lift_.needs.ring_bits, lift_.needs.modulus,
                                   with_kept_settings(options, kept_));
        });
    }

    [[nodiscard]] integer untwisted_trace(const element& a6, binary_trace_witness& witness,
                                          const run_options& options) const {
        const int n = field_.degree(), bits = lift_.bits;
        if (needs_no_lift(a6)) {  // the trace is -1 over F_2, and else 1 over F_4
            return a6 == field_.one() ? trace_over_extension(-1, 2, n)
                                      : trace_over_extension(1, 4, n / 2);
        }
        const integer c =
            workspaces_.run([&] { return lift_.unit_root(ring(options), a6, options); });
        if (!bit_test(c, 0)) {
            throw internal_error("the method " + lift_.name + " gave an even unit root");
        }
        // T = c + q/c, and |T| <= 2 sqrt q < 2^(N-1).
        const integer t = padic::low_bits(n >= bits ? c : c + padic::divide(q_, c, bits), bits);
        if (bits == unit_root_bits(n)) return bit_test(t, bits - 1) ? t - power_of_two(bits) : t;
        std::optional<integer> whole = witness.complete(t, bits);
        if (!whole) fail_check();
        return *std::move(whole);
    }

    binary_field<> field_;
    integer q_;
    binary_lift lift_;
    run_options kept_;
    lazy<unramified_ring> ring_;
    padic::workspace_pool workspaces_;
};

ECMATH_API engine_handle<binary_field<>> make_lift_engine(const binary_field<>& field,
                                                          binary_lift lift,
                                                          const run_options& options) {
    require_fit(lift.name, lift.needs, field.degree(), options);
    return std::make_shared<lift_engine>(field, std::move(lift), options);
}

ECMATH_API engine_handle<binary_field<>> make_engine(engine_tag, const binary_field<>& field,
                                                     const run_options& options) {
    require_countable(fastest_lifter{}, field.degree(), options);
    const int bits = bits_worth_lifting(field.degree());
    lifter_needs needs = fastest_lifter{}.needs(field.degree());
    needs.ring_bits = bits - 2;
    const auto unit_root = [bits](const unramified_ring& ring, const binary_field<>::element& a6,
                                  const run_options& run) {
        return fastest_lifter{}.unit_root_to(bits, ring, a6, fastest_norm{}, run);
    };
    return std::make_shared<lift_engine>(
        field, binary_lift{std::string(fastest_lifter::name), needs, bits, unit_root}, options);
}

}  // namespace detail
}  // namespace ecmath
