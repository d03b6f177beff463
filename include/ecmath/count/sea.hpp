// Schoof-Elkies-Atkin over any finite field. Variable time: curves are public.
#pragma once

#include <ecmath/core/detail/lazy.hpp>
#include <ecmath/core/detail/memory.hpp>
#include <ecmath/count/detail/sea/all_kernels.hpp>
#include <ecmath/count/detail/sea/match.hpp>
#include <ecmath/count/detail/sea/steps.hpp>
#include <ecmath/count/modular_polynomial_cache.hpp>
#include <ecmath/count/point_count.hpp>
#include <ecmath/polynomial/quotient_ring.hpp>

#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <vector>

namespace ecmath {

/// Counts curves over one field of any characteristic by SEA alone, on the quotient rings that
/// `Arithmetic` makes. A handle: copies share the work that depends on the field alone, and may be
/// used from several threads. A `counter` chooses between this and the short cuts.
///
/// Elkies's formulas need p > l + 2. In a smaller characteristic the other steps still give the
/// answer, but slowly once q has over about 100 bits.
template <finite_field Field, class Arithmetic = quotient_rings<Field>>
class sea_counter {
public:
    /// Throws invalid_input for q <= 1024, and limit_exceeded past max_sea_bits or , over F_2^n,
    /// past n = 600.
    explicit sea_counter(const Field& field, modular_polynomial_cache cache = {},
                         run_options options = {})
        : shared_{std::make_shared<const shared>(checked(field), options)},
          cache_{std::move(cache)},
          options_{std::move(options)} {}

    /// The field.
    [[nodiscard]] const Field& field() const { return shared_->field; }
    /// The maker of its quotient rings.
    [[nodiscard]] const Arithmetic& arithmetic() const { return shared_->arithmetic; }

    /// Counts a curve. Throws invalid_input if the curve is over another field, or if j is 0 or
    /// 1728.
    template <elliptic_curve Curve>
    [[nodiscard]] point_count count(const Curve& curve) const {
        return count(curve, options_);
    }
    template <elliptic_curve Curve>
    [[nodiscard]] point_count count(const Curve& curve, const run_options& options) const {
        return *count_if(curve, {}, options);
    }

    /// A count with an early abort, as counter::count_if.
    template <elliptic_curve Curve>
    [[nodiscard]] std::optional<point_count> count_if(const Curve& curve,
                                                      const count_filter& may_have) const {
        return count_if(curve, may_have, options_);
    }
    template <elliptic_curve Curve>
    [[nodiscard]] std::optional<point_count> count_if(const Curve& curve,
                                                      const count_filter& may_have,
                                                      const run_options& options) const {
        const weierstrass_curve<Field> model = checked_model(curve);
        const run_options run = within_memory(options);
        const auto known = collect(model, on_traces(may_have), run);
        if (!known) return std::nullopt;
        return point_count::from_trace(shared_->q,
                                       detail::match_trace(model, *known, 2, run, arithmetic()),
                                       count_algorithm::sea);
    }

    /// The early abort's question: the values that the number of points may have modulo a prime l,
    /// ascending. There is one if the curve has a rational subgroup of order l, and otherwise a set
    /// that leaves out 0; rarely, nothing is excluded. Throws as count does, and invalid_input
    /// unless l is a prime other than p and at most 2039.
    template <elliptic_curve Curve>
    [[nodiscard]] std::vector<std::uint64_t> points_modulo(const Curve& curve, std::uint64_t l,
                                                           const run_options& options = {}) const {
        detail::require_level(l);
        if (l == characteristic(field())) throw invalid_input("l is the field's characteristic");
        const weierstrass_curve<Field> model = checked_model(curve);
        if (l == 2) return {detail::two_torsion_abscissa(model, arithmetic(), options) ? 0U : 1U};
        const auto traces = detail::sea_steps{model, arithmetic(), shared_->costs, cache_}
                                .classify(l, options)
                                .residues;
        const std::uint64_t top = detail::small_residue(shared_->q + 1, l) + l;
        std::vector<std::uint64_t> points;
        for (std::uint64_t n = 0; n < l; ++n) {
            if (!traces || std::ranges::binary_search(traces->values, (top - n) % l))
                points.push_back(n);
        }
        return points;
    }

    /// Fetches, on all threads, the modular polynomials that a typical count will need. Counts do
    /// that for themselves; this only moves the wait, and its progress reports, to one place.
    /// Returns how many counts there are threads and memory for at once.
    [[nodiscard]] unsigned prepare(const run_options& options) const {
        const run_options run = within_memory(options);
        std::set<std::size_t> needed;
        for (const detail::sea_costs* costs : {&shared_->costs, &shared_->search_costs}) {
            const std::span usual = std::span{costs->levels()}.first(costs->usual_levels());
            needed.insert(usual.begin(), usual.end());
        }
        const std::vector<std::size_t> levels(needed.begin(), needed.end());
        detail::parallel_for(levels.size(), run, [&](std::size_t i, const run_options& inner) {
            detail::modular_polynomial_access::get(cache_, levels[i], inner);
        });
        return run.threads;
    }

private:
    struct shared {
        shared(const Field& given, const run_options& options)
            : field{given},
              q{field_size(field)},
              arithmetic{field, options},
              costs{q, characteristic(field), arithmetic},
              search_costs{q, characteristic(field), arithmetic, true} {}
        Field field;
        integer q;
        Arithmetic arithmetic;
        detail::sea_costs costs, search_costs;
        detail::lazy<unsigned> most_threads;  ///< that there is memory for
    };

    static Field checked(const Field& field) {
        const integer q = field_size(field);
        if (q <= 1024) throw invalid_input("SEA needs a field of more than 1024 elements");
        detail::require_sea_size(q, characteristic(field));
        return field;
    }

    /// Memory is judged once, because later counts reuse what the first has taken.
    [[nodiscard]] run_options within_memory(const run_options& options) const {
        run_options run = detail::with_kept_settings(options, options_);
        const unsigned most = shared_->most_threads.get([&] {
            run_options widest = run;
            widest.threads = max_threads;
            const int bits = bit_length(shared_->q);
            return detail::within_memory(shared_->costs.memory(bits, field_degree(field())),
                                         "SEA over a field of " + std::to_string(bits) + " bits",
                                         widest)
                .threads;
        });
        run.threads = std::min(detail::thread_count(run), most);
        return run;
    }

    template <elliptic_curve Curve>
    [[nodiscard]] weierstrass_curve<Field> checked_model(const Curve& curve) const {
        if constexpr (std::equality_comparable<Field>) {
            if (curve.field() != field()) throw invalid_input("the curve is over another field");
        }
        weierstrass_curve<Field> model =
            detail::without_cross_terms(weierstrass_curve<Field>(curve));
        if (detail::has_special_j(model)) {
            throw invalid_input("SEA cannot run for j = 0 or 1728, where its formulas divide by 0");
        }
        return model;
    }

    [[nodiscard]] detail::residue_filter on_traces(const count_filter& may_have) const {
        if (!may_have) return {};
        return [this, &may_have](const detail::trace_residues& r) {
            const std::uint64_t top = detail::small_residue(shared_->q + 1, r.modulus) + r.modulus;
            return std::ranges::any_of(r.values, [&](std::uint64_t t) {
                return may_have((top - t) % r.modulus, r.modulus);
            });
        };
    }

    [[nodiscard]] std::optional<std::vector<detail::trace_residues>> collect(
        const weierstrass_curve<Field>& model, const detail::residue_filter& wanted,
        const run_options& options) const {
        const detail::sea_costs& costs = wanted ? shared_->search_costs : shared_->costs;
        const detail::sea_steps steps{model, shared_->arithmetic, costs, cache_};
        // No level pays on a small field; a few are used all the same, as the method was asked for.
        detail::residue_collector collector{
            costs, [&](std::size_t l, const auto& run) { return steps.classify(l, run); }, wanted,
            bit_length(shared_->q) <= 40 ? 6U : 0U};
        if (has_characteristic_two(field())) {
            collector.record({2, {1}});  // j != 0, so the curve is ordinary
            return collector.run(options);
        }
        // The cheapest test of all: the cubic has just one root if its discriminant is no square.
        if (wanted && !is_square_vartime(field(), model.discriminant()) && !wanted({2, {0}})) {
            return std::nullopt;
        }
        collector.record(detail::trace_modulo_power_of_two(
            model, detail::two_torsion_abscissa(model, shared_->arithmetic, options)));
        return collector.run(options);
    }

    std::shared_ptr<const shared> shared_;
    modular_polynomial_cache cache_;
    run_options options_;
};

}  // namespace ecmath
