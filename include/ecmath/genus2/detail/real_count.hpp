// Counting with real multiplication by sqrt 5, after Gaudry, Kohel and Smith. Here pi + p/pi is
// i + j eta, so s1 = 2i - j and s = i^2 - ij - j^2, and only 7.2 p pairs are possible. A prime l
// that is 1 or 4 modulo 5 splits in Z[eta], and each of its two factors has a kernel of only l^2
// points, on which i + j eta is a scalar.
#pragma once

#include <ecmath/genus2/curve.hpp>
#include <ecmath/genus2/detail/odd_count.hpp>

#include <algorithm>
#include <array>
#include <limits>
#include <optional>
#include <random>
#include <vector>

namespace ecmath::detail::genus2 {

/// A point (X, 1) of y^2 = f/f(X), and its image under eta.
struct eta_image {
    group_law<prime_field> law;
    group_law<prime_field>::point point, image;
};

/// The a + b eta of norm +-l with the least trace of its square, which is about the degree of its
/// plane curve.
inline std::array<int, 2> real_prime_above(int l) {
    std::array<int, 2> best{};
    int least = std::numeric_limits<int>::max();
    for (int b = 1; b <= l; ++b) {
        for (int a = -l; a <= l; ++a) {
            const int size = 2 * a * a - 2 * a * b + 3 * b * b;
            if (std::abs(a * a - a * b - b * b) != l || size >= least) continue;
            best = {a, b};
            least = size;
        }
    }
    return best;
}

class real_count {
public:
    real_count(const any_field& field, const family_member& member)
        : any_{field},
          field_{*field.field_if<prime_field>()},
          p_{characteristic(field_)},
          family_{member.family},
          f_{family_polynomial(field_, member)},
          constant_{family_ == genus2_family::mestre
                        ? to_element(field_, member.parameters[0])
                        : quadratic_roots(field_, field_.one(), -field_.one()).at(0)},
          costs_{field} {
        restrict_at_two();
        pairs_ = 7.2 * static_cast<double>(p_) * share();
        for (const int l : {5, 3, 11, 19, 29, 31, 41, 7, 59, 61, 71, 79, 89, 101}) {
            const bool inert = l == 3 || l == 7;
            if (!costs_.has_room(inert ? l * l : l)) continue;
            // An inert prime gives s1 and s, and so j up to its sign.
            steps_.push_back(inert    ? torsion_step{l, costs_.kernel(l * l), l * l / 2.0}
                             : l == 5 ? torsion_step{l, costs_.kernel(l), 5}
                                      : torsion_step{l, 2 * costs_.kernel(l), 1.0 * l * l});
        }
    }

    [[nodiscard]] double seconds() const { return planned_seconds(steps_, pairs_, costs_); }

    /// For the member itself, not its twist. Nothing if `go_on` gives up.
    std::optional<std::vector<frobenius_polynomial>> candidates(const small_factor_filter& go_on,
                                                                const run_options& options) {
        bool abandoned = !passes(go_on, 2, p_, traces_modulo_two(f_));
        follow_plan(steps_, pairs_, costs_, [&](const torsion_step& step) {
            const double before = share();
            abandoned = abandoned || !restrict_at(step.l, go_on, options);
            return before / share();
        });
        if (abandoned) return std::nullopt;

        // On the curve (i + j eta) D = (p + 1) D, and on the twist the sign changes.
        std::mt19937_64 random;
        const auto draw = [&](int side) -> divisor_equation {
            for (;;) {
                const prime_element x = field_.random(random);
                const auto at = eta(x);
                if (!at || is_square_vartime(f_(x)) != (side == 0)) continue;
                const auto wrap = [&](const prime_poly& g) {
                    return from_integers(any_, to_integers(g));
                };
                const any_law law(wrap(at->law.f()), wrap(at->law.h()));
                const auto d = law.from(wrap(at->law.u(at->point)), wrap(at->law.v(at->point)));
                return {law, law.multiply((2 * side - 1) * (p_ + 1), d),
                        law.from(wrap(at->law.u(at->image)), wrap(at->law.v(at->image))), d};
            }
        };
        // |i + 0.618... j| and |i - 1.618... j| are at most 2 sqrt p.
        const integer bound = sqrt(4 * p_) + 1;
        const auto heights = [&](const integer& low, const integer& high) {
            const integer j = std::clamp(integer{0}, low, high);
            const integer small = abs(j) * 618 / 1000;
            const integer large = small + abs(j);
            return integer_pair{(j > 0 ? large : small) - bound, bound - (j > 0 ? small : large)};
        };
        std::vector<frobenius_polynomial> found;
        for (const auto& [j, i] :
             search_pairs(draw, {bound * 895 / 1000 + 1, heights}, classes_, options)) {
            const frobenius_polynomial chi{p_, 2 * i - j, i * i - i * j - j * j + 2 * p_};
            if (std::ranges::find(found, chi) == found.end()) found.push_back(chi);
        }
        return found;
    }

private:
    /// Of all pairs (j, i), the part that the classes hold.
    [[nodiscard]] double share() const {
        return static_cast<double>(classes_.pairs.size()) /
               static_cast<double>(classes_.modulus * classes_.modulus);
    }

    /// Nothing at a pole of the formulas.
    [[nodiscard]] std::optional<eta_image> eta(const prime_element& at) const {
        const bool mestre = family_ == genus2_family::mestre;
        const prime_element& m = constant_;
        if (is_zero(f_(at)) || (mestre && is_zero(at * (at - m)))) return std::nullopt;
        const prime_poly x = prime_poly::x(field_);
        const group_law<prime_field> law(f_ * inverse_vartime(f_(at)), prime_poly(field_));
        const auto point = law.from(x - at, prime_poly::one(field_));
        if (!mestre) {
            const auto u = square(x) - m * at * x + (square(at) + square(m) - field_.from_int(4));
            return eta_image{law, point, law.from(u, prime_poly::one(field_))};
        }
        const auto u = square(x) + (m * (m - at) - ((m - field_.one()) * at + m) * x) *
                                       (m * inverse_vartime(square(at)));
        return eta_image{law, point, law.from(u, x * (x - m) * inverse_vartime(at * (at - m)) % u)};
    }

    /// If the branch points are rational, 4 divides (1 - pi)(1 - p/pi) = p + 1 - i - j eta.
    void restrict_at_two() {
        if (find_roots(f_).size() == 5) {
            const int wanted = static_cast<int>((p_ + 1) % 4);
            return classes_.restrict(4, [&](int j, int i) { return j == 0 && i == wanted; });
        }
        restrict_to_traces(2, traces_modulo_two(f_));
    }
    void restrict_to_traces(int l, const std::array<int, 2>& traces) {
        classes_.restrict(l, [&](int j, int i) {
            return (2 * i - j - traces[0]) % l == 0 && (i * i - i * j - j * j - traces[1]) % l == 0;
        });
    }

    /// False if `go_on` gives up.
    bool restrict_at(int l, const small_factor_filter& go_on, const run_options& options) {
        if (l == 3 || l == 7) {
            const auto traces = traces_modulo(l, f_, options);
            if (!traces) return true;
            restrict_to_traces(l, *traces);
            return passes(go_on, l, p_, *traces);
        }
        const int next = static_cast<int>((p_ + 1) % l);  // the orders are norms of p + 1 -+ z
        const auto [a0, b0] = real_prime_above(l);
        std::vector<std::array<int, 3>> relations;  // eta is -a/b on the kernel of a + b eta
        for (const auto& [a, b] : {std::array{a0, b0}, std::array{a0 - b0, -b0}}) {
            const auto k = real_eigenvalue(real_endomorphism(l, a, b), f_, options);
            if (!k) return true;
            if (!go_on(l, *k == next, (*k + next) % l == 0)) return false;
            relations.push_back({a, b, *k});
            if (l == 5) break;
        }
        classes_.restrict(l, [&](int j, int i) {
            return std::ranges::all_of(
                relations, [&](const auto& r) { return (r[1] * (i - r[2]) - r[0] * j) % l == 0; });
        });
        return true;
    }

    [[nodiscard]] endomorphism real_endomorphism(int l, int a, int b) const {
        return {l, [=, this](const prime_element& x) -> std::array<prime_element, 3> {
                    const auto at = eta(x);
                    if (!at) throw unlucky{};
                    const auto sum =
                        at->law.add(at->law.multiply(a, at->point), at->law.multiply(b, at->image));
                    if (sum.weight < 2) throw unlucky{};
                    return {sum.u1, sum.u0, sum.v1};
                }};
    }

    any_field any_;
    prime_field field_;
    integer p_;
    genus2_family family_;
    prime_poly f_;
    prime_element constant_;  ///< Mestre's m, or the r with r^2 + r = 1
    count_costs costs_;
    residue_classes classes_;  ///< of (j, i)
    double pairs_ = 0;
    std::vector<torsion_step> steps_;
};

}  // namespace ecmath::detail::genus2
