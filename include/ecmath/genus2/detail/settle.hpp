// Chooses among candidates for a Frobenius polynomial, and confirms the choice. The true one passes
// every test, so if it is among the candidates, a sole survivor is proved.
#pragma once

#include <ecmath/core/run_options.hpp>
#include <ecmath/genus2/description.hpp>
#include <ecmath/genus2/detail/group_law.hpp>
#include <ecmath/genus2/detail/tower_field.hpp>

#include <algorithm>
#include <array>
#include <optional>
#include <random>
#include <string>
#include <vector>

namespace ecmath::detail::genus2 {

/// From here on the arguments of this file hold. Smaller fields are enumerated.
inline constexpr int least_settled_size = 67;

/// The curve's polynomial is among them.
struct shortlist {
    std::vector<frobenius_polynomial> candidates;
    std::string method;
};

using any_law = group_law<any_field>;
using any_point = any_law::point;

/// The Jacobians of a curve and of its twist, in that order.
class jacobian_pair {
public:
    jacobian_pair(const any_genus2_curve& curve, const run_options& options)
        : curve_{curve}, q_{field_size(curve.field())}, options_{options} {}

    [[nodiscard]] const any_law& law(int side) {
        if (!laws_[side]) laws_[side] = law_of(side == 0 ? curve_ : curve_.quadratic_twist());
        return *laws_[side];
    }
    [[nodiscard]] const integer& q() const { return q_; }
    [[nodiscard]] any_point draw(int side) {
        check_stop(options_);
        return law(side).random_point(random_);
    }

    /// Whether pi + q/pi is the integer z, which makes the polynomial (x^2 - zx + q)^2.
    ///
    /// If q + 1 - z kills the Jacobian and q + 1 + z the twist's, then pi^2 - 1 divides
    /// 2 (pi + q/pi - z). That is below q - 1 at every embedding, so it is 0. If it is not 0, its
    /// images in the two groups have some q/2^10 points together. A false yes has a chance of at
    /// most 2^-64, or of 2^-32 in the least fields.
    [[nodiscard]] bool has_scalar_trace(const integer& z) {
        const int rounds = 1 + 63 / std::max(2, bit_length(q_) - 11);
        for (int i = 0; i < 2 * rounds; ++i) {
            if (!kill(i % 2, {i % 2 == 0 ? q_ + 1 - z : q_ + 1 + z})[0]) return false;
        }
        return true;
    }

    /// The candidate that is the curve's polynomial; nothing if all are refuted. Throws
    /// limit_exceeded if several are left.
    [[nodiscard]] std::optional<frobenius_polynomial> settle(
        std::vector<frobenius_polynomial> candidates) {
        std::erase_if(candidates, [](const auto& chi) { return !chi.is_weil(); });
        for (int i = 0; !candidates.empty() && i < (candidates.size() > 1 ? 6 : 2); ++i) {
            std::vector<integer> orders;
            orders.reserve(candidates.size());
            for (const auto& chi : candidates) {
                orders.push_back((i % 2 == 0 ? chi : chi.twist()).points());
            }
            keep(candidates, kill(i % 2, orders));
        }
        if (candidates.size() > 1) {
            for (const auto& chi : candidates) {
                const bool is_square = chi.s1 * chi.s1 == 4 * (chi.s2 - 2 * q_);
                if (is_square && has_scalar_trace(chi.s1 / 2)) return chi;
            }
            sift_over_extension(candidates);
        }
        if (candidates.empty()) return std::nullopt;
        if (candidates.size() == 1) return candidates[0];
        throw limit_exceeded("the count cannot be settled: " + std::to_string(candidates.size()) +
                             " polynomials pass every test on divisors");
    }

private:
    static void keep(std::vector<frobenius_polynomial>& candidates, const std::vector<bool>& good) {
        std::vector<frobenius_polynomial> kept;
        for (std::size_t i = 0; i < candidates.size(); ++i) {
            if (good[i]) kept.push_back(std::move(candidates[i]));
        }
        candidates = std::move(kept);
    }

    /// Which of the numbers kill a random divisor. Beside a fast count this is the larger part of
    /// the work, so binary and prime fields do it on their own types.
    std::vector<bool> kill(int side, const std::vector<integer>& orders) {
        check_stop(options_);
        const auto test = [&](const auto& group) {
            std::vector<bool> killed;
            for (const auto& d : group.multiples(orders, group.random_point(random_))) {
                killed.push_back(d.weight == 0);
            }
            return killed;
        };
        const any_law& law = this->law(side);
        const auto tuned = [&]<class Field>(const Field& field) {
            return test(group_law<Field>(from_integers(field, to_integers(law.f())),
                                         from_integers(field, to_integers(law.h()))));
        };
        if (const auto* field = law.field().field_if<binary_field<>>()) return tuned(*field);
        if (const auto* field = law.field().field_if<prime_field>()) return tuned(*field);
        return test(law);
    }

    /// Tests chi(pi) D = 0 over F_(q^k). For a wrong chi, chi(pi)/pi^2 is at most 16q at every
    /// embedding, so pi^k - 1 cannot divide it unless it is 0; and then pi + q/pi is an integer.
    /// Otherwise each divisor refutes chi with a chance of at least a half.
    void sift_over_extension(std::vector<frobenius_polynomial>& candidates) {
        const tower_field field(curve_.field(), q_ > 300 ? 3 : 5);
        const auto embed = [&](const polynomial<any_field>& g) {
            std::vector<tower_element> terms;
            for (const any_element& c : g.coefficients()) terms.push_back(field.embed(c));
            return polynomial<tower_field>(field, std::move(terms));
        };
        const group_law<tower_field> law(embed(this->law(0).f()), embed(this->law(0).h()));
        for (int attempt = 0; attempt < 64 && candidates.size() > 1; ++attempt) {
            check_stop(options_);
            std::vector orbit{law.random_point(random_)};
            while (orbit.size() < 5) {
                auto image = orbit.back();
                for (auto* c : {&image.u1, &image.u0, &image.v1, &image.v0})
                    *c = pow(field, *c, q_);
                orbit.push_back(image);
            }
            std::vector<integer> first;
            std::vector<integer> second;
            for (const auto& chi : candidates) {
                first.push_back(chi.s1);
                second.push_back(chi.s2);
            }
            const auto ends = law.add(orbit[4], law.multiply(q_ * q_, orbit[0]));
            const auto odd = law.multiples(first, law.add(orbit[3], law.multiply(q_, orbit[1])));
            const auto middle = law.multiples(second, orbit[2]);
            std::vector<bool> good(candidates.size());
            for (std::size_t i = 0; i < good.size(); ++i)
                good[i] = law.add(ends, middle[i]) == odd[i];
            keep(candidates, good);
        }
    }

    const any_genus2_curve& curve_;
    std::array<std::optional<any_law>, 2> laws_;  ///< made on first use
    integer q_;
    const run_options& options_;
    std::mt19937_64 random_;
};

}  // namespace ecmath::detail::genus2
