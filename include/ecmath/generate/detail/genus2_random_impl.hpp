// The bodies of generate_random_genus2_curves, in generate/genus2.hpp.
#pragma once

#include <ecmath/audit/weakness.hpp>
#include <ecmath/generate/detail/candidates.hpp>
#include <ecmath/generate/detail/genus2_candidates.hpp>
#include <ecmath/generate/genus2.hpp>
#include <ecmath/genus2/confirm.hpp>
#include <ecmath/genus2/count.hpp>
#include <ecmath/genus2/curve.hpp>
#include <ecmath/genus2/surface.hpp>
#include <ecmath/polynomial/factors.hpp>

#include <array>
#include <cmath>
#include <numbers>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace ecmath {
namespace detail::genus2 {

/// The candidates of a search by counting. Published seeds depend on the draws.
class random_jacobians {
public:
    random_jacobians(const field_description& field, std::optional<genus2_family> family,
                     const criteria& wanted, std::string_view seed, const run_options& options)
        : field_{field, options.backend},
          prime_{field_.field_if<prime_field>()},
          family_{family},
          judge_{wanted},
          cofactor_{wanted.cofactor.value_or(1)},
          source_{"genus2" + (family ? "-" + choice{*family}.name() : ""), seed},
          counter_{field_, options},
          h_{field_} {
        if (characteristic(field_) != 2) return;
        // The order is odd exactly when h is an irreducible cubic, and all of those are alike.
        const auto x = polynomial<any_field>::x(field_);
        const bool odd = cofactor_ % 2 != 0;
        for (integer c = 1; is_zero(h_); ++c) {
            const auto g = (odd ? square(x) * x : square(x)) + x + to_element(field_, c);
            if (is_irreducible(g)) h_ = odd ? g : g * x;
        }
    }

    /// A rough number of counts for each curve, and of seconds for each count. Throws
    /// limit_exceeded if the curves cannot be counted.
    [[nodiscard]] std::pair<double, double> effort() const {
        const double odd_per_prime = std::numbers::ln2 * bit_length(field_size(field_));
        const double each = odd_per_prime * (wants_surface() ? 1 : static_cast<double>(cofactor_));
        const double counts = judge_.wants_twist() ? each * odd_per_prime : each / 2;
        for (u64 index = 0; index < 1000; ++index) {
            if (const auto drawn = draw(index)) {
                return {counts, counter_.estimated_seconds(drawn->curve) * (family_ ? 0.5 : 1)};
            }
        }
        return {counts, 0};
    }

    std::optional<genus2_description> operator()(u64 index, const run_options& options) const {
        auto drawn = draw(index);
        if (!drawn) return std::nullopt;
        genus2_description result{.index = index, .family = drawn->member};
        result.set_field(describe(field_));
        if (wants_surface()) {
            result.surface = find_theta_constants({*prime_, to_integers(drawn->curve.f())});
            if (!result.surface) return std::nullopt;
        }
        std::array<bool, 2> spoilt{};
        const auto go_on = [&](int l, bool divides_order, bool divides_twist) {
            if (cofactor_ % l == 0) return true;
            spoilt = {spoilt[0] || divides_order, spoilt[1] || divides_twist};
            return judge_.wants_twist() ? !spoilt[0] && !spoilt[1] : !spoilt[0] || !spoilt[1];
        };
        const auto wanted = [&](const frobenius_polynomial& chi) {
            return judge_.accepts(chi) || judge_.accepts(chi.twist());
        };
        const auto counted = counter_.count_if(drawn->curve, go_on, wanted, options);
        if (!counted) return std::nullopt;
        const bool twisted = !judge_.accepts(counted->frobenius);
        const frobenius_polynomial chi = twisted ? counted->frobenius.twist() : counted->frobenius;
        const any_genus2_curve curve = twisted ? drawn->curve.quadratic_twist() : drawn->curve;
        result.f = to_integers(curve.f());
        result.h = to_integers(curve.h());
        result.points = chi.points();
        result.twist_points = chi.twist().points();
        if (result.surface && !put_in_rosenhain_form(result, options)) return std::nullopt;
        return result;
    }

private:
    struct candidate {
        any_genus2_curve curve;
        std::optional<family_member> member;
    };

    [[nodiscard]] bool wants_surface() const { return prime_ != nullptr && cofactor_ == 16; }

    /// Nothing if the curve is singular, or lacks the rational branch points that a surface needs.
    [[nodiscard]] std::optional<candidate> draw(u64 index) const {
        candidate_stream stream = source_[index];
        const auto next = [&] { return random_below(stream, field_size(field_)); };
        const auto x = polynomial<any_field>::x(field_);
        std::optional<family_member> member;
        polynomial<any_field> f = polynomial<any_field>::one(field_);
        if (family_) {
            member = {*family_, {next()}};
            if (family_ == genus2_family::mestre) member->parameters.push_back(next());
            if (wants_surface() && !give_root(*member)) return std::nullopt;
            f = from_integers(field_, to_integers(family_polynomial(*prime_, *member)));
        } else if (wants_surface()) {
            for (int i = 0; i < 5; ++i) f *= x - to_element(field_, next());
        } else {
            std::vector<integer> terms(7);
            for (integer& c : terms) c = next();
            f = from_integers(field_, terms);
        }
        if (!defect(f, h_).empty() || (wants_surface() && find_roots(f).size() != 5)) {
            return std::nullopt;
        }
        return candidate{{f, h_}, std::move(member)};
    }

    /// Takes the last parameter for a root of f, and replaces it by the c that makes it one. f is
    /// linear in c.
    [[nodiscard]] bool give_root(family_member& member) const {
        const prime_element root = to_element(*prime_, member.parameters.back());
        const auto value = [&](int c) {
            member.parameters.back() = c;
            return family_polynomial(*prime_, member)(root);
        };
        const prime_element at_zero = value(0);
        const prime_element fall = at_zero - value(1);
        if (is_zero(fall)) return false;
        member.parameters.back() = to_integer(at_zero / fall);
        return true;
    }

    [[nodiscard]] bool put_in_rosenhain_form(genus2_description& result,
                                             const run_options& options) const {
        const genus2_curve plain = rosenhain_curve(*prime_, *result.surface);
        for (const genus2_curve& model : {plain, plain.quadratic_twist()}) {
            if (!confirm_orders(model, result.points, result.twist_points, options).proved())
                continue;
            const auto base = find_base_point(model, *result.surface);
            if (!base) return false;
            result.surface->base = *base;
            result.f = to_integers(model.f());
            return true;
        }
        return false;
    }

    any_field field_;
    const prime_field* prime_;
    std::optional<genus2_family> family_;
    order_judge judge_;
    u64 cofactor_;
    candidate_source source_;
    genus2_counter counter_;
    polynomial<any_field> h_;
};

inline void require_searchable(const field_description& field, std::optional<genus2_family> family,
                               const criteria& wanted) {
    validate(wanted);
    const integer q = field_size(field);
    const u64 cofactor = wanted.cofactor.value_or(1);
    if (bit_length(q) < min_genus2_bits) {
        throw limit_exceeded("a search in genus 2 needs a field of at least " +
                             std::to_string(1 << (min_genus2_bits - 1)) + " elements");
    }
    if (family && field_if<prime_field_description>(field) == nullptr) {
        throw invalid_input("the families with real multiplication need a prime field");
    }
    if (family && cofactor != 1 && cofactor != 16) {
        throw invalid_input("in a family the cofactor is 1, or 16 for a Kummer surface");
    }
    if (const int k = field_degree(field); k > 1 && !is_prime(k)) {
        throw invalid_input("the degree " + std::to_string(k) +
                            " is composite, which invites Weil descent; choose a prime degree");
    }
    if (cofactor > max_search_cofactor) {
        throw limit_exceeded("the cofactor of a random curve is limited to " +
                             std::to_string(max_search_cofactor));
    }
    // Half of the orders are above q^2, and none is far from it.
    const integer largest = q * q / cofactor;
    if (bit_length(largest) < wanted.min_order_bits || largest * largest <= 16 * q) {
        throw no_such_curve("the field is too small for a Jacobian with " + describe(wanted));
    }
}

}  // namespace detail::genus2

ECMATH_API void generate_random_genus2_curves(const field_description& field,
                                              std::optional<genus2_family> family,
                                              const criteria& wanted, std::string_view seed,
                                              const search_range& range, const genus2_sink& sink,
                                              const run_options& options) {
    namespace g = detail::genus2;
    detail::validate(range);
    g::require_searchable(field, family, wanted);
    const g::random_jacobians candidates(field, family, wanted, seed, options);
    const auto [counts, seconds] = candidates.effort();
    if (counts * seconds >= 30) {
        detail::warn(options, "expect about " + std::to_string(std::llround(counts)) +
                                  " counts for each curve: " + g::rough_time(counts * seconds) +
                                  " on one fast core");
    }
    // Over a small field the criteria may be impossible. So the search goes in stretches, each long
    // enough for hundreds of curves, and ends after one that gives none.
    const double length = 2000 * counts * static_cast<double>(range.shards);
    const auto stretch = static_cast<std::uint64_t>(std::min(length, 0x1p62));
    detail::weakness_warner warn_of_weakness(options);
    for (search_range part = range; part.count > 0 && part.start < range.end;
         part.start = part.end) {
        part.end = part.start + std::min(stretch, range.end - part.start);
        std::uint64_t found = 0;
        const auto deliver = [&](const genus2_description& curve) {
            ++found;
            warn_of_weakness(curve);
            sink(curve);
        };
        run_search(candidates, part, deliver, options);
        if (found == 0 && part.end - part.start == stretch) {
            throw no_such_curve("no Jacobian with " + detail::describe(wanted) + " came of " +
                                std::to_string(stretch) + " candidates");
        }
        part.count -= found;
    }
}

}  // namespace ecmath
