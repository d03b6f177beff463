// The map from the Jacobian of delta y^2 = (x - e1) ... (x - e5) to its Kummer surface. Every delta
// gives the same surface: one class of them the curve, the other its twist. Public data, variable
// time. The formulas are Cosset's, and Chung, Costello and Smith's.
#pragma once

#include <ecmath/core/error.hpp>
#include <ecmath/field/ladder_field.hpp>
#include <ecmath/kummer/point.hpp>
#include <ecmath/kummer/rosenhain.hpp>
#include <ecmath/kummer/surface.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <iosfwd>
#include <optional>
#include <utility>
#include <vector>

namespace ecmath {

/// A divisor class in Mumford's form (u, v), where u is monic of degree at most 2, v has lower
/// degree, and u divides f - delta v^2. Coefficients are lowest first.
template <class E>
struct mumford_divisor {
    std::vector<E> u;
    std::vector<E> v;

    friend bool operator==(const mumford_divisor&, const mumford_divisor&) = default;

    /// The two lists, as in ([u0, u1, 1], [v0, v1]).
    template <class Char, class Traits>
    friend std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out,
                                                        const mumford_divisor& d) {
        for (const auto* list : {&d.u, &d.v}) {
            out << (list == &d.u ? "([" : "], [");
            for (const E& c : *list) out << (&c == list->data() ? "" : ", ") << c;
        }
        return out << "])";
    }
};

/// The map from the Jacobian of a curve with five rational branch points to its Kummer surface.
template <ladder_field Field>
class jacobian_map {
public:
    /// The type of the field's elements.
    using element = typename Field::element;
    /// The type of a point.
    using point = kummer_point<element>;
    /// The type of the Rosenhain invariants.
    using invariants_type = rosenhain_invariants<element>;

    /// The map for a surface and a curve in Rosenhain form. Throws invalid_input unless they belong
    /// together.
    jacobian_map(const kummer_surface<Field>& surface, const invariants_type& r)
        : jacobian_map{surface,
                       r,
                       detail::branch_points_of(surface.field(), r),
                       {{surface.field().from_int(0), surface.field().from_int(1)},
                        {surface.field().from_int(1), surface.field().from_int(0)}}} {
        detail::require_distinct(detail::branch_points_of(field(), r));
        const auto& [a, b, c, d] = surface.identity();
        const auto [bb, cc] = detail::theta_squares(field(), r);
        if (!detail::vanishes(b * b - bb * d * d) || !detail::vanishes(c * c - cc * d * d) ||
            !detail::vanishes(a * d * r.mu - b * c * r.nu)) {
            throw invalid_input("the Rosenhain invariants are not those of the surface");
        }
    }

    /// The map for the curve with these branch points and infinity. Tries the 720 ways to send
    /// three of the six to 0, 1 and infinity, starting with e1, e2 and infinity, until the theta
    /// constants lie in the field.
    static std::optional<jacobian_map> find(const Field& field,
                                            const std::array<element, 5>& roots) {
        detail::require_distinct(roots);
        const element one = field.from_int(1);
        std::array<int, 6> order{0, 1, 2, 3, 4, 5};
        do {
            const auto at = [&](int i) {
                return order[i] == 5 ? place{one, field.from_int(0)} : place{roots[order[i]], one};
            };
            const auto det = [](const place& p, const place& q) { return p.x * q.z - p.z * q.x; };
            const element alpha = det(at(1), at(5));
            const element beta = det(at(0), at(1));
            const auto moved = [&](int i) {
                return det(at(0), at(i)) * alpha * inverse_or_zero(det(at(i), at(5)) * beta);
            };
            const invariants_type r{moved(2), moved(3), moved(4)};
            if (const auto surface = from_rosenhain(field, r)) {
                return jacobian_map{
                    *surface,
                    r,
                    roots,
                    {{alpha * at(0).x, alpha * at(0).z}, {beta * at(5).x, beta * at(5).z}}};
            }
        } while (std::next_permutation(order.begin(), order.end()));
        return std::nullopt;
    }

    /// The surface on which the images lie.
    [[nodiscard]] const kummer_surface<Field>& surface() const { return surface_; }
    /// The Rosenhain invariants of the order of branch points that was used.
    [[nodiscard]] const invariants_type& invariants() const { return invariants_; }

    /// The image of a divisor on delta y^2 = f, for the f that was given. Throws invalid_input if
    /// the divisor is not on that curve.
    [[nodiscard]] point operator()(const mumford_divisor<element>& divisor,
                                   const element& delta) const {
        require_divisor(divisor, delta);
        if (divisor.u.size() == 1) return surface_.identity();

        // As forms of degrees 2, 3 and 6, u, v and f follow the change of variable, and u still
        // divides f - delta v^2. The new f is a multiple of the Rosenhain polynomial.
        const auto& [l, m, n] = invariants_;
        const element one = field().from_int(1);
        polynomial u = substitute(divisor.u, 2);
        if (detail::vanishes(u[2])) {
            const element r = zero() - u[0] * inverse_or_zero(u[1]);
            return surface_.identity() * point{(r - one) * (r - m), (r - l) * (r - n),
                                               (r - one) * (r - n), (r - l) * (r - m)};
        }
        u = product(u, {inverse_or_zero(u[2])});
        const polynomial f = substitute(f_, 6);
        const polynomial v = divide(substitute(divisor.v, 3), u).second;
        const element w = divide(less_square(f, delta, v), u).first[0] * inverse_or_zero(f[5]);
        return surface_.identity() *
               point{(m - u[0]) * (l + n + u[1]) + w, (l * n - u[0]) * (one + m + u[1]) + w,
                     (n - u[0]) * (l + m + u[1]) + w, (l * m - u[0]) * (one + n + u[1]) + w};
    }

private:
    using polynomial = std::vector<element>;
    /// (x : z) on the projective line.
    struct place {
        element x, z;
    };

    /// The new coordinate X stands for the place origin + X direction.
    struct change_of_variable {
        place origin, direction;
    };

    jacobian_map(const kummer_surface<Field>& surface, const invariants_type& r,
                 const std::array<element, 5>& roots, const change_of_variable& change)
        : surface_{surface}, invariants_{r}, change_{change}, f_{surface.field().from_int(1)} {
        for (const element& root : roots) f_ = product(f_, {zero() - root, field().from_int(1)});
    }

    [[nodiscard]] const Field& field() const { return surface_.field(); }
    [[nodiscard]] element zero() const { return field().from_int(0); }

    void require_divisor(const mumford_divisor<element>& d, const element& delta) const {
        const auto vanishes = [](const element& c) { return detail::vanishes(c); };
        if (vanishes(delta)) throw invalid_input("delta must not be zero");
        if (d.u.empty() || d.u.size() > 3 || !vanishes(d.u.back() - field().from_int(1))) {
            throw invalid_input("a divisor's u must be monic, of degree at most 2");
        }
        const std::size_t terms = std::min(d.v.size(), d.u.size() - 1);
        if (!std::all_of(d.v.begin() + terms, d.v.end(), vanishes)) {
            throw invalid_input("a divisor's v must have lower degree than its u");
        }
        const polynomial rest = divide(less_square(f_, delta, d.v), d.u).second;
        if (!std::all_of(rest.begin(), rest.end(), vanishes)) {
            throw invalid_input("the divisor is not on the curve: u does not divide f - delta v^2");
        }
    }

    [[nodiscard]] polynomial product(const polynomial& a, const polynomial& b) const {
        polynomial r(a.size() + b.size() - 1, zero());
        for (std::size_t i = 0; i < a.size(); ++i) {
            for (std::size_t j = 0; j < b.size(); ++j) r[i + j] = r[i + j] + a[i] * b[j];
        }
        return r;
    }

    /// f - delta v^2, where v has degree at most 1.
    [[nodiscard]] polynomial less_square(polynomial f, const element& delta, polynomial v) const {
        v.resize(2, zero());
        const polynomial squared = product(v, v);
        for (std::size_t i = 0; i < squared.size(); ++i) f[i] = f[i] - delta * squared[i];
        return f;
    }

    /// The quotient and the remainder by a monic u.
    static std::pair<polynomial, polynomial> divide(polynomial a, const polynomial& u) {
        const std::size_t degree = u.size() - 1;
        for (std::size_t top = a.size(); top-- > degree;) {
            for (std::size_t j = 0; j < degree; ++j)
                a[top - degree + j] = a[top - degree + j] - a[top] * u[j];
        }
        return {{a.begin() + degree, a.end()}, {a.begin(), a.begin() + degree}};
    }

    /// a, as a form of this degree, in the new coordinate.
    [[nodiscard]] polynomial substitute(const polynomial& a, std::size_t degree) const {
        const polynomial x{change_.origin.x, change_.direction.x};
        const polynomial z{change_.origin.z, change_.direction.z};
        polynomial sum(degree + 1, zero());
        for (std::size_t i = 0; i < std::min(a.size(), degree + 1); ++i) {
            polynomial term{a[i]};
            for (std::size_t j = 0; j < degree; ++j) term = product(term, j < i ? x : z);
            for (std::size_t j = 0; j <= degree; ++j) sum[j] = sum[j] + term[j];
        }
        return sum;
    }

    kummer_surface<Field> surface_;
    invariants_type invariants_;
    change_of_variable change_;
    polynomial f_;
};

}  // namespace ecmath
