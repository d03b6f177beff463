// The structure of a curve's group, and what follows from it: bases of the torsion, and the points
// that have a given multiple. Variable time.
#pragma once

#include <ecmath/curve/logarithm.hpp>

#include <functional>
#include <map>
#include <optional>
#include <random>
#include <utility>

namespace ecmath {

namespace detail {

/// A basis may need a logarithm, which is taken only for primes of up to this many bits.
inline constexpr int max_basis_log_bits = 40;

/// The most points that division_points returns.
inline constexpr int max_division_points = 1 << 16;

}  // namespace detail

/// A basis of the group, or of its part for some primes, found one Sylow subgroup at a time. That
/// group is Z/n1 x Z/n2, where n2 divides n1 and q - 1. The same arguments give the same points.
/// The points `first` and `second` have the orders n1 and n2.
template <finite_field Field>
class group_basis {
public:
    /// The type of a point.
    using point = affine_point<element_t<Field>>;

    /// Finds the basis, given the number of points. `primes` are some or all of those of the number
    /// of points, with their whole exponents.
    group_basis(const weierstrass_curve<Field>& curve, const integer& points,
                const std::map<integer, int>& primes, const run_options& options = {})
        : curve_(curve), options_(options) {
        const integer units = integer(field_size(curve.field())) - 1;
        std::map<integer, int> cyclic;
        integer cyclic_order = 1;
        for (const auto& [l, v] : primes) {
            if (v == 1 || units % l != 0) {
                cyclic[l] = v;
                cyclic_order *= detail::power(l, v);
            } else {
                add_sylow_subgroup(l, v, points / detail::power(l, v));
            }
        }
        point p;
        for (int draws = 0; point_order(curve_, p, cyclic) != cyclic_order; ++draws) {
            p = draw(points / cyclic_order, draws);
        }
        n1 *= cyclic_order;
        first = curve_.add(first, p);
    }

    integer n1 = 1, n2 = 1;
    point first, second;
    /// False if making the points independent needed a logarithm for a prime of more than 40 bits.
    /// They still generate the group, but `second` may have an order over n2.
    bool independent = true;

private:
    point draw(const integer& cofactor, int draws) {
        detail::check_stop(options_);
        if (draws > 2000)
            throw internal_error("the group does not have the order that was counted");
        // The sum of two reaches O too, and so every point of a tiny group.
        const point p = curve_.random_point(random_);
        return curve_.multiply_vartime(cofactor,
                                       draws < 8 ? p : curve_.add(p, curve_.random_point(random_)));
    }

    /// The a for which p has order l^a.
    [[nodiscard]] int height(const integer& l, int v, point p) const {
        int a = 0;
        for (; !p.infinity; p = curve_.multiply_vartime(l, p)) {
            if (++a > v) throw internal_error("a point's order does not divide the group's");
        }
        return a;
    }

    /// If P has order l^a and e(P, Q) has order l^b, they generate at least l^(a + b) points.
    void add_sylow_subgroup(const integer& l, int v, const integer& cofactor) {
        point p, q;
        int a = 0;
        for (int draws = 0; a < v; ++draws) {
            q = draw(cofactor, draws);
            if (const int other = height(l, v, q); other > a) {
                std::swap(p, q);
                a = other;
            }
            if (a == v || 2 * a < v) continue;
            const auto root = weil_pairing(curve_, detail::power(l, a), p, q);
            if (pow(curve_.field(), root, detail::power(l, v - a - 1)) != curve_.field().one())
                break;
        }
        n1 *= detail::power(l, a);
        first = curve_.add(first, p);
        if (a == v) return;

        // l^b Q is a multiple m of l^b P, so Q - mP has order l^b.
        const int b = v - a;
        std::optional<integer> m;
        if (a == b || bit_length(l) <= detail::max_basis_log_bits) {
            m = discrete_log(curve_, curve_.multiply_vartime(detail::power(l, b), p),
                             curve_.multiply_vartime(detail::power(l, b), q), {{{l, a - b}}}, {},
                             options_)
                    .value;
        }
        independent = independent && m.has_value();
        n2 *= detail::power(l, b);
        second = curve_.add(second, curve_.add(q, curve_.multiply_vartime(-m.value_or(0), p)));
    }

    weierstrass_curve<Field> curve_;
    run_options options_;
    std::mt19937_64 random_;
};

namespace detail {

/// The primes that n shares with the number of points, with their exponents in the latter.
inline std::map<integer, int> shared_primes(const integer& n, integer points,
                                            const run_options& options) {
    if (n < 1) throw invalid_input("n must be positive, not " + n.str());
    if (points < 1) throw invalid_input("a curve has at least one point");
    factorization shared =
        factorizer(std::chrono::seconds(4)).factor(gcd(n, points), 1, {}, options);
    if (!shared.complete()) {
        throw limit_exceeded(
            "n and the number of points share a composite that was not factored: " +
            shared.composites.begin()->first.str());
    }
    for (auto& [l, exponent] : shared.primes) exponent = remove_factor(points, l);
    return shared.primes;
}

template <finite_field Field>
group_basis<Field> independent_basis(const weierstrass_curve<Field>& curve, const integer& points,
                                     const std::map<integer, int>& primes,
                                     const run_options& options) {
    group_basis<Field> basis(curve, points, primes, options);
    if (basis.independent) return basis;
    throw limit_exceeded("a basis of this group needs a logarithm for a prime of more than " +
                         std::to_string(max_basis_log_bits) + " bits");
}

/// 1/a modulo m >= 1, for an a that is prime to it.
inline integer reciprocal_modulo(integer a, const integer& m) {
    mpz_invert(raw(a), raw(a), raw(m));
    return a;
}

/// The a and b with r = a first + b second. Pairing with `first` leaves b, whose order is prime
/// to the characteristic.
template <finite_field Field>
std::pair<integer, integer> coordinates_in(const group_basis<Field>& basis,
                                           const weierstrass_curve<Field>& curve,
                                           const affine_point<element_t<Field>>& r,
                                           const factorization& size, const run_options& options) {
    integer b = 0;
    if (basis.n2 > 1 && !r.infinity) {
        integer tame = basis.n1;
        remove_factor(tame, characteristic(curve.field()));
        const auto reduced = [&](const auto& p) {
            return curve.multiply_vartime(basis.n1 / tame, p);
        };
        const auto paired = [&](const auto& p) {
            return weil_pairing(curve, tame, reduced(basis.first), reduced(p));
        };
        b = discrete_log(curve.field(), paired(basis.second), paired(r), size, {}, options)
                .value.value();
    }
    const auto rest = curve.add(r, curve.multiply_vartime(-b, basis.second));
    return {discrete_log(curve, basis.first, rest, size, {}, options).value.value(), b};
}

}  // namespace detail

/// Two independent points of order n, which generate E[n]. `points` is the number of points. Throws
/// no_such_curve, with the structure that there is, unless all of E[n] lies in the curve's field.
template <finite_field Field>
std::array<affine_point<element_t<Field>>, 2> torsion_basis(const weierstrass_curve<Field>& curve,
                                                            const integer& n, const integer& points,
                                                            const run_options& options = {}) {
    const auto basis = detail::independent_basis(
        curve, points, detail::shared_primes(n, points, options), options);
    if (basis.n2 % n != 0) {
        throw no_such_curve(
            "the points that " + n.str() + " kills form Z/" + integer(gcd(n, basis.n1)).str() +
            " x Z/" + integer(gcd(n, basis.n2)).str() + " over this field, so they have no basis" +
            (n % characteristic(curve.field()) == 0 ? ", nor in any other of this characteristic"
                                                    : ": move the curve to an extension"));
    }
    return {curve.multiply_vartime(basis.n1 / n, basis.first),
            curve.multiply_vartime(basis.n2 / n, basis.second)};
}

/// Every Q with nQ = p, for n > 0; the same arguments give the same order. `points` is the number
/// of points. Throws invalid_input if p is not on the curve, and limit_exceeded if there are more
/// than 2^16 of them, or if a logarithm is out of reach.
template <finite_field Field>
std::vector<affine_point<element_t<Field>>> division_points(const weierstrass_curve<Field>& curve,
                                                            const integer& n,
                                                            const affine_point<element_t<Field>>& p,
                                                            const integer& points,
                                                            const run_options& options = {}) {
    curve.require(p);
    const factorization size{detail::shared_primes(n, points, options)};
    const auto basis = detail::independent_basis(curve, points, size.primes, options);
    // On the rest of the group, n has an inverse. Dividing there leaves a point of the basis's
    // span.
    const integer rest = points / (basis.n1 * basis.n2), span = points / rest;
    auto q = curve.multiply_vartime(span * detail::reciprocal_modulo(span * n, rest), p);
    const auto [a, b] = detail::coordinates_in(
        basis, curve, curve.add(p, curve.multiply_vartime(-n, q)), size, options);
    const integer g1 = gcd(n, basis.n1), g2 = gcd(n, basis.n2);
    if (a % g1 != 0 || b % g2 != 0) return {};
    if (g1 * g2 > detail::max_division_points) {
        throw limit_exceeded("there are " + integer(g1 * g2).str() +
                             " such points, and the limit is " +
                             std::to_string(detail::max_division_points));
    }
    const auto divided = [&](const integer& c, const integer& g, const integer& order,
                             const auto& generator) {
        return curve.multiply_vartime(c / g * detail::reciprocal_modulo(n / g, order / g),
                                      generator);
    };
    q = curve.add(curve.add(q, divided(a, g1, basis.n1, basis.first)),
                  divided(b, g2, basis.n2, basis.second));
    if (curve.multiply_vartime(n, q) != p) throw internal_error("a division point is wrong");

    const detail::curve_group<Field> group{curve};
    std::vector<affine_point<element_t<Field>>> starts, all;
    detail::append_progression(group, q, curve.multiply_vartime(basis.n2 / g2, basis.second),
                               g2.convert_to<std::size_t>(), starts);
    const auto stride = curve.multiply_vartime(basis.n1 / g1, basis.first);
    all.reserve(starts.size() * g1.convert_to<std::size_t>());
    for (const auto& start : starts) {
        detail::append_progression(group, start, stride, g1.convert_to<std::size_t>(), all);
    }
    return all;
}

/// Passes every point to `visit` for as long as it returns true: O, and then the others by the
/// integers of x and y. It takes a square root for each element of the field.
template <finite_field Field>
void for_each_point(const weierstrass_curve<Field>& curve,
                    const std::function<bool(const affine_point<element_t<Field>>&)>& visit,
                    const run_options& options = {}) {
    if (!visit({})) return;
    for (integer x = 0; x < field_size(curve.field()); ++x) {
        detail::check_stop(options);
        auto p = curve.lift_x(to_element(curve.field(), x));
        if (!p) continue;
        auto other = curve.negate(*p);
        if (to_integer(other.y) < to_integer(p->y)) std::swap(*p, other);
        if (!visit(*p) || (other != *p && !visit(other))) return;
    }
}

}  // namespace ecmath
