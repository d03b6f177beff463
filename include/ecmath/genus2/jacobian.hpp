// The Jacobian of a genus-2 curve over any finite field. Variable time: for secrets, use a ladder
// on the Kummer surface.
#pragma once

#include <ecmath/core/integer.hpp>
#include <ecmath/core/random.hpp>
#include <ecmath/genus2/curve.hpp>
#include <ecmath/genus2/detail/group_law.hpp>
#include <ecmath/kummer/jacobian_map.hpp>
#include <optional>
#include <utility>

namespace ecmath {

/// The Jacobian of a curve of genus 2: its group of divisor classes of degree 0.
template <finite_field Field>
class basic_jacobian {
public:
    /// The type of the field's elements.
    using element = element_t<Field>;
    /// An element, in Mumford's form, with no leading zeros; jacobian_map takes it as it is.
    using divisor = mumford_divisor<element>;

    /// Divisors lie on `curve()`, which is find_imaginary_model of the argument. Throws
    /// limit_exceeded if there is none.
    explicit basic_jacobian(const basic_genus2_curve<Field>& curve)
        : curve_{detail::genus2::imaginary_model(curve)}, law_{curve_.f(), curve_.h()} {}

    /// The model on which the divisors lie.
    [[nodiscard]] const basic_genus2_curve<Field>& curve() const { return curve_; }
    /// The neutral element, (1, 0).
    [[nodiscard]] divisor identity() const { return {{curve_.field().one()}, {}}; }
    /// Whether d is the neutral element.
    [[nodiscard]] static bool is_identity(const divisor& d) { return d.u.size() == 1; }

    /// Whether u is monic of degree at most 2 and divides f - hv - v^2, and v has lower degree. If
    /// the place at infinity has degree 2, as on a sextic, u cannot have degree 1.
    [[nodiscard]] bool contains(const divisor& d) const {
        const Field& field = curve_.field();
        if (d.u.empty() || d.u.size() > 3 || d.u.back() != field.one()) return false;
        const polynomial<Field> u{field, d.u};
        const polynomial<Field> v{field, d.v};
        return v.degree() < u.degree() && (u.degree() != 1 || !law_.terms().sextic) &&
               is_zero((curve_.f() - v * (v + curve_.h())) % u);
    }

    /// -d. This call and the next three throw invalid_input for a divisor that the Jacobian does
    /// not contain.
    [[nodiscard]] divisor negate(const divisor& d) const { return listed(law_.negate(checked(d))); }
    /// a + b. The usual sum takes explicit formulas with one inversion, and any other takes
    /// Cantor's algorithm.
    [[nodiscard]] divisor add(const divisor& a, const divisor& b) const {
        return listed(law_.add(checked(a), checked(b)));
    }
    /// 2d.
    [[nodiscard]] divisor twice(const divisor& d) const { return add(d, d); }
    /// kd for a public k of any sign and size.
    [[nodiscard]] divisor multiply_vartime(const integer& k, const divisor& d) const {
        return listed(law_.multiply(k, checked(d)));
    }

    /// A divisor with u = x^2 + u1 x + u0, if there is one that is prime to the branch points.
    /// There are then two or four, and `choice` modulo their number picks one.
    [[nodiscard]] std::optional<divisor> lift_u(const element& u0, const element& u1,
                                                unsigned choice = 0) const {
        const auto found = detail::genus2::ordinates_modulo(curve_.f(), curve_.h(), u1, u0);
        if (found.empty()) return std::nullopt;
        const auto& [v0, v1] = found[choice % found.size()];
        return listed({{u1, u0, v1, v0}, 2});
    }

    /// A random divisor. It is uniform, but for a part of about 7/q of the group that is never
    /// drawn.
    template <word_generator Random>
    [[nodiscard]] divisor random_divisor(Random& random) const {
        return listed(law_.random_point(random));
    }

private:
    template <finite_field>
    friend class divisor_halving;
    using point = detail::genus2::reduced_divisor<element>;

    [[nodiscard]] point checked(const divisor& d) const {
        if (!contains(d)) throw invalid_input("the divisor is not on the curve's Jacobian");
        return law_.from(polynomial<Field>{law_.field(), d.u},
                         polynomial<Field>{law_.field(), d.v});
    }
    [[nodiscard]] divisor listed(const point& a) const {
        return {law_.u(a).coefficients(), law_.v(a).coefficients()};
    }

    basic_genus2_curve<Field> curve_;
    detail::genus2::group_law<Field> law_;
};

/// The Jacobian of a curve over F_p.
using jacobian = basic_jacobian<prime_field>;

// Halving of divisors on y^2 + xy = x^5 + f3 x^3 + f2 x^2 + f1 x + f0 over F_2^n. Variable time.
//
// If 2(u, v) = (U, V), the cubic l = V + x + kU is tangent to the curve along u. So, with
// w = (f + xV + V^2)/U, the polynomial w + kx + k^2 U is a multiple of u^2. Its odd terms vanish,
// which gives the two coefficients of k, and its square root is u.

/// The inverse of doubling on the subgroup of odd order, which has index 2. The curve is y^2 + xy =
/// x^5 + f3 x^3 + f2 x^2 + f1 x + f0 over F_2^n.
template <finite_field Field>
class divisor_halving {
public:
    /// An element of the Jacobian.
    using divisor = typename basic_jacobian<Field>::divisor;

    /// Throws invalid_input unless the field is binary, h is x, f is monic of degree 5 with no term
    /// in x^4, and f2 has trace 1. The last makes the order twice an odd number.
    explicit divisor_halving(basic_jacobian<Field> group) : group_{std::move(group)} {
        const auto& f = group_.curve().f();
        if (!has_characteristic_two(field()) ||
            group_.curve().h() != polynomial<Field>::x(field()) || f.degree() != 5 ||
            f[5] != field().one() || !is_zero(f[4])) {
            throw invalid_input(
                "halving needs a curve y^2 + xy = x^5 + f3 x^3 + f2 x^2 + f1 x + f0 over F_2^n");
        }
        if (!detail::has_trace_one(field(), f[2])) {
            throw invalid_input("halving needs an f2 of trace 1, or else 4 divides the order");
        }
    }

    /// Whether d is a double, so that its order is odd.
    [[nodiscard]] bool can_halve(const divisor& d) const { return is_double(group_.checked(d)); }

    /// The divisor e of odd order with 2^times e = d. Throws invalid_input if d has even order.
    [[nodiscard]] divisor halve(const divisor& d, unsigned times = 1) const {
        point a = group_.checked(d);
        if (!is_double(a)) throw invalid_input("the divisor has even order, so it has no half");
        for (; times > 0 && a.weight > 0; --times) a = half(a);
        return group_.listed(a);
    }

private:
    using element = element_t<Field>;
    using point = detail::genus2::reduced_divisor<element>;

    [[nodiscard]] const Field& field() const { return group_.curve().field(); }
    [[nodiscard]] const element& f(int i) const { return group_.law_.terms().f[i]; }
    [[nodiscard]] element root(const element& a) const { return *sqrt_vartime(field(), a); }

    /// The coefficient of x in w.
    [[nodiscard]] element w1(const point& a) const {
        return a.weight == 2 ? f(3) + a.u0 + square(a.u1) : f(2) + a.u0 * (f(3) + square(a.u0));
    }
    /// k0 solves U1 k0^2 + k0 = w1, where U1 is 1 at weight 1.
    [[nodiscard]] bool is_double(const point& a) const {
        return a.weight == 0 ||
               !detail::has_trace_one(field(), a.weight == 2 ? a.u1 * w1(a) : w1(a));
    }

    [[nodiscard]] point half(const point& a) const {
        if (a.weight == 1) return half_of_point(a);
        if (is_zero(a.u1)) {  // twice a point, whose other half adds the branch point over x = 0
            const element zero = field().zero();
            const element x = root(a.u0);
            const point p{{zero, x, zero, a.v1 * x + a.v0}, 1};
            return is_double(p) ? p : group_.law_.add(p, {{zero, zero, zero, root(f(0))}, 1});
        }
        const element over_u1 = inverse_vartime(field(), a.u1);
        const element linear = w1(a);
        const element k1 = root(over_u1);
        element k0 = *detail::artin_schreier_root(field(), a.u1 * linear) * over_u1;
        // Here U1 k0^2 = k0 + w1. The other root adds 1/U1 to k0, and to the square of u1.
        const element u1_squared = a.u0 + k0 + linear + a.u1 * (k1 + a.u1);
        const element w0 = f(2) + square(a.v1) + a.v1 + a.u1 * (linear + a.u0);
        const element u0_squared = (k0 + linear) * a.u0 + a.u1 * w0;
        point r{{root(u1_squared), root(u0_squared), k1, k1}, 2};
        if (!is_double(r)) {
            k0 += over_u1;
            r.u1 += k1;
            r.u0 = root(u0_squared + over_u1 * a.u0);
        }
        // v = V + x + k (U - u) mod u
        const element d1 = a.u1 + r.u1;
        const element d0 = a.u0 + r.u0;
        const element top = k1 * d1;
        r.v1 = a.v1 + field().one() + k1 * d0 + k0 * d1 + top * r.u1;
        r.v0 = a.v0 + k0 * d0 + top * r.u0;
        return r;
    }

    /// U = x + U0, and w = x^4 + U0 x^3 + (f3 + U0^2) x^2 + w1 x + w0.
    [[nodiscard]] point half_of_point(const point& a) const {
        const auto& law = group_.law_;
        const element k1 = root(a.u0);
        const element w0 = f(1) + a.v0 + a.u0 * w1(a);
        for (element k0 = *detail::artin_schreier_root(field(), w1(a));; k0 += field().one()) {
            const polynomial<Field> k(field(), {k0, k1});
            const polynomial<Field> u(
                field(), {root(w0 + square(k0) * a.u0), root(f(3) + k1), field().one()});
            const point r = law.from(u, (law.v(a) + law.h() + k * law.u(a)) % u);
            if (is_double(r)) return r;
        }
    }

    basic_jacobian<Field> group_;
};

}  // namespace ecmath
