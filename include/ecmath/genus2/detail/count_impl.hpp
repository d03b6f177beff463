// The bodies of genus2/count.hpp. Each method gives a list that holds the curve's polynomial, and
// the Jacobians of the curve and its twist then pick it out.
#pragma once

#include <ecmath/genus2/count.hpp>
#include <ecmath/genus2/detail/binary_count.hpp>
#include <ecmath/genus2/detail/enumeration.hpp>
#include <ecmath/genus2/detail/odd_count.hpp>
#include <ecmath/genus2/detail/real_count.hpp>
#include <ecmath/padic/genus2_lifter.hpp>

#include <cmath>
#include <string>
#include <utility>

namespace ecmath {
namespace detail::genus2 {

inline constexpr double most_extension_seconds = 3 * 3600;

ECMATH_API void require_binary_degree(int degree) {
    if (degree <= max_genus2_binary_degree) return;
    throw limit_exceeded("genus-2 curves over F_2^n are counted up to degree " +
                         std::to_string(max_genus2_binary_degree) + ", not " +
                         std::to_string(degree));
}

ECMATH_API std::string rough_time(double seconds) {
    if (seconds < 100) return std::to_string(std::lround(seconds)) + " seconds";
    if (seconds < 6000) return std::to_string(std::lround(seconds / 60)) + " minutes";
    return std::to_string(std::lround(seconds / 3600)) + " hours";
}

/// The method for one curve, before it runs.
struct count_route {
    double seconds = 0;
    /// Nothing if a filter gave up.
    std::function<std::optional<shortlist>(jacobian_pair&, const small_factor_filter&,
                                           const run_options&)>
        run;
};

inline void twist_all(std::vector<frobenius_polynomial>& all) {
    for (frobenius_polynomial& chi : all) chi = chi.twist();
}

inline count_route kedlaya_route(const extension_field& field, const polynomial<any_field>& f) {
    const auto run = [=](jacobian_pair& groups, const small_factor_filter&,
                         const run_options& options) {
        std::vector<extension_element> terms;
        for (const any_element& c : f.coefficients()) {
            terms.push_back((c / f.leading_coefficient()).as<extension_element>());
        }
        const auto [s1, s2] = padic::kedlaya_traces(field, terms, options);
        shortlist found{{{groups.q(), s1, s2}}, "kedlaya"};
        if (!is_square_vartime(f.leading_coefficient())) twist_all(found.candidates);
        return std::optional{found};
    };
    return {padic::kedlaya_seconds(characteristic(field), field.degree()), run};
}

inline count_route general_route(const polynomial<any_field>& f) {
    const general_count count(f.field());
    const auto run = [=](jacobian_pair& groups, const small_factor_filter& go_on,
                         const run_options& options) {
        return count.candidates(f, groups, go_on, options);
    };
    return {count.seconds(), run};
}

inline count_route family_route(const polynomial<any_field>& f, const family_member& member) {
    const real_count count(f.field(), member);
    const bool twisted = !is_square_vartime(f.leading_coefficient());
    const auto run = [=](jacobian_pair&, const small_factor_filter& go_on,
                         const run_options& options) -> std::optional<shortlist> {
        const auto ask = [&](int l, bool own, bool other) {
            return twisted ? go_on(l, other, own) : go_on(l, own, other);
        };
        auto found = real_count(count).candidates(ask, options);
        if (!found) return std::nullopt;
        if (twisted) twist_all(*found);
        return shortlist{*std::move(found), "real-multiplication"};
    };
    return {count.seconds(), run};
}

inline count_route prime_route(const prime_field& field, const polynomial<any_field>& f,
                               bool use_family) {
    // Below this size the search needs no help, and a family's formulas have too many poles.
    if (use_family && field.bits() > 16) {
        const auto member = find_family(genus2_curve(field, to_integers(f)));
        if (member) return family_route(f, *member);
    }
    if (field.bits() > max_genus2_prime_bits) {
        throw limit_exceeded("genus-2 curves over F_p are counted up to a p of " +
                             std::to_string(max_genus2_prime_bits) + " bits, not " +
                             std::to_string(field.bits()) +
                             "; only the families mestre and tautz " + "reach " +
                             std::to_string(max_genus2_family_bits) + " bits");
    }
    return general_route(f);
}

inline count_route extension_route(const extension_field& field, const polynomial<any_field>& f,
                                   genus2_method method) {
    count_route route = kedlaya_route(field, f);
    if (method == genus2_method::steps) route.seconds = std::numeric_limits<double>::infinity();
    if (method != genus2_method::kedlaya && field.bits() <= 40) {
        count_route search = general_route(f);
        if (search.seconds < route.seconds) route = std::move(search);
    }
    if (route.seconds > most_extension_seconds) {
        throw limit_exceeded("a genus-2 count over F_" + characteristic(field).str() + "^" +
                             std::to_string(field.degree()) + " would take more than " +
                             rough_time(most_extension_seconds) +
                             ": Kedlaya's algorithm needs a small p k^3, and " +
                             "baby and giant steps a field of at most 40 bits");
    }
    return route;
}

}  // namespace detail::genus2

struct genus2_counter::state {
    any_field field;
    run_options options;
    std::optional<detail::genus2::binary_methods> binary;

    state(any_field over, run_options how) : field{std::move(over)}, options{std::move(how)} {}

    [[nodiscard]] bool enumerates(genus2_method method) const {
        if (method == genus2_method::kedlaya && field.field_if<extension_field>() == nullptr) {
            throw invalid_input(
                "the method kedlaya needs a field F_p^k with p odd and k at least 2");
        }
        if (method == genus2_method::steps && binary) {
            throw invalid_input("the method steps needs a field of odd characteristic");
        }
        if (method == genus2_method::enumeration &&
            field_size(field) > detail::max_genus2_enumerated_size) {
            throw limit_exceeded("points in genus 2 are enumerated only over fields of at most " +
                                 std::to_string(detail::max_genus2_enumerated_size) + " elements");
        }
        return method == genus2_method::enumeration ||
               field_size(field) < detail::genus2::least_settled_size;
    }

    [[nodiscard]] detail::genus2::count_route route(const any_genus2_curve& curve,
                                                    genus2_method method) const {
        namespace g = detail::genus2;
        if (const auto* prime = field.field_if<prime_field>()) {
            return g::prime_route(*prime, curve.completed_square(), method != genus2_method::steps);
        }
        if (const auto* extension = field.field_if<extension_field>()) {
            return g::extension_route(*extension, curve.completed_square(), method);
        }
        return {
            binary->seconds(curve),
            [this, curve](g::jacobian_pair&, const small_factor_filter&, const run_options& run) {
                return std::optional{(*binary)(curve, detail::with_backend(run, options.backend))};
            }};
    }

    [[nodiscard]] std::optional<genus2_count> count(any_genus2_curve curve, genus2_method method,
                                                    const small_factor_filter& go_on,
                                                    const genus2_counter::frobenius_filter& wanted,
                                                    const run_options& run, bool warns) const {
        namespace g = detail::genus2;
        if (!(curve.field() == field)) throw invalid_input("the curve is over another field");
        if (enumerates(method)) {
            genus2_count counted{g::enumerate(curve, run), "enumeration"};
            if (wanted && !wanted(counted.frobenius)) return std::nullopt;
            return counted;
        }
        if (!binary) curve = any_genus2_curve(curve.completed_square());
        const g::count_route chosen = route(curve, method);
        if (warns && chosen.seconds >= 10) {
            detail::warn(run, "this count takes about " + g::rough_time(chosen.seconds) +
                                  " on one fast core");
        }
        g::jacobian_pair groups(curve, run);
        const auto found =
            chosen.run(groups, go_on ? go_on : [](int, bool, bool) { return true; }, run);
        if (!found) return std::nullopt;
        const auto is_wanted = [&](const auto& chi) { return chi.is_weil() && wanted(chi); };
        if (wanted && std::ranges::none_of(found->candidates, is_wanted)) return std::nullopt;
        const auto chi = groups.settle(found->candidates);
        if (!chi) {
            throw internal_error("the count by " + found->method +
                                 " failed its check on random divisors");
        }
        if (wanted && !wanted(*chi)) return std::nullopt;
        return genus2_count{*chi, found->method};
    }
};

ECMATH_API genus2_counter::genus2_counter(const any_field& field, run_options options)
    : genus2_counter(
          field, std::string(mestre_agm::name),
          [](const unramified_ring& ring, const genus2_binary_invariants& c,
             const run_options& run) {
              return mestre_agm{}.unit_root_product(ring, c, fastest_norm{}, run);
          },
          std::move(options)) {}

ECMATH_API genus2_counter::genus2_counter(const any_field& field, std::string lifter,
                                          detail::padic::unit_product_call unit_product,
                                          run_options options) {
    resolve(options.backend);
    const auto made = std::make_shared<state>(field, std::move(options));
    if (const auto* binary = field.field_if<binary_field<>>()) {
        detail::genus2::require_binary_degree(binary->degree());
        made->binary.emplace(*binary, std::move(lifter), std::move(unit_product));
    }
    const auto* prime = field.field_if<prime_field>();
    if (prime != nullptr && prime->bits() > detail::max_genus2_family_bits) {
        throw limit_exceeded("genus-2 curves over F_p are counted up to a p of " +
                             std::to_string(detail::max_genus2_prime_bits) + " bits, or " +
                             std::to_string(detail::max_genus2_family_bits) + " in a family, not " +
                             std::to_string(prime->bits()));
    }
    state_ = made;
}

ECMATH_API genus2_count genus2_counter::count(const any_genus2_curve& curve,
                                              choice<genus2_method> method) const {
    return *state_->count(curve, method, {}, {}, state_->options, true);
}

ECMATH_API std::optional<genus2_count> genus2_counter::count_if(
    const any_genus2_curve& curve, const small_factor_filter& go_on,
    const genus2_counter::frobenius_filter& wanted, const run_options& run) const {
    return state_->count(curve, genus2_method::automatic, go_on, wanted, run, false);
}

ECMATH_API double genus2_counter::estimated_seconds(const any_genus2_curve& curve) const {
    if (state_->enumerates(genus2_method::automatic)) return 0.01;
    return state_->route(curve, genus2_method::automatic).seconds;
}

}  // namespace ecmath
