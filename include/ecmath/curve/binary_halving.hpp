// Point halving, after Knudsen and Schroeppel, in fields of odd and even degree. Variable time.
//
// If R = (u, v) has the slope L = u + v/u, then 2R = (x, y) with x = L^2 + L + a and
// y = u^2 + (L + 1) x. So (x, y) has a half exactly if Tr(x + a) = 0, and each of the two roots L
// gives one. The points whose order is a power of 2 form a cyclic group.
#pragma once

#include <ecmath/curve/binary_curve.hpp>

namespace ecmath {

/// Whether the number of points is 2 or 4 times an odd number, which halving needs. It is 2 mod 4
/// if Tr(a) = 1. If not, the points of order 4 have x = b^(1/4), and no half if Tr(b) = 1.
template <binary_modulus Modulus>
bool supports_halving(const binary_curve<Modulus>& curve) {
    return trace(curve.a()) == 1 || trace(curve.b()) == 1;
}

namespace detail {

/// Whether p, a point of the curve, is twice a point of the curve.
template <binary_modulus Modulus>
bool has_half(const binary_curve<Modulus>& curve, const binary_point<Modulus>& p) {
    return p.infinity || trace(p.x + curve.a()) == 0;
}

/// A point with x != 0 as x and lambda = x + y/x, the form in which halving needs no inversion.
template <binary_modulus Modulus = runtime_modulus>
struct lambda_point {
    binary_element<Modulus> x;
    binary_element<Modulus> lambda;

    friend bool operator==(const lambda_point&, const lambda_point&) = default;
    friend std::ostream& operator<<(std::ostream& out, const lambda_point& p) {
        return out << '(' << p.x << ", lambda = " << p.lambda << ')';
    }
};

/// Halves again and again within the points of odd order. It trusts its arguments: halve_vartime
/// is the call that checks them.
template <binary_modulus Modulus = runtime_modulus>
class point_halver {
public:
    using element = binary_element<Modulus>;

    /// Throws invalid_input unless supports_halving(curve).
    explicit point_halver(const binary_curve<Modulus>& curve)
        : curve_(curve), one_(curve.field().one()), cofactor_two_(trace(curve.a()) == 1) {
        if (!supports_halving(curve)) {
            throw invalid_input(
                "halving does not apply to this curve: its number of points is a multiple of 8");
        }
    }

    /// A half of a finite point that has one. If p has odd order, so has the half.
    [[nodiscard]] detail::lambda_point<Modulus> halve_vartime(
        const binary_point<Modulus>& p) const {
        element slope = root(p.x);
        const element w = p.y + slope * p.x;
        return choose(p.x, slope, w);
    }

    /// Cost: a product, a square root and a quadratic equation for cofactor 2. Cofactor 4 takes
    /// twice that, but on average half a square root less.
    [[nodiscard]] detail::lambda_point<Modulus> halve_vartime(
        const detail::lambda_point<Modulus>& p) const {
        element slope = root(p.x);
        const element w = p.x * (p.x + p.lambda + slope);
        return choose(p.x, slope, w);
    }

    /// Whether p, a point of the curve, has odd order.
    [[nodiscard]] bool has_odd_order_vartime(const binary_point<Modulus>& p) const {
        if (p.infinity) return true;
        if (!has_half(curve_, p)) return false;
        return cofactor_two_ || trace(p.y + root(p.x) * p.x) == 0;
    }

private:
    /// An L with L^2 + L = x + a.
    [[nodiscard]] element root(const element& x) const {
        using detail::gf2::access;
        element slope = x + curve_.a();
        access::core(one_).quadratic_root_vartime(access::data(slope), access::data(slope));
        return slope;
    }

    /// The halves are (sqrt(w + x), L) and (sqrt(w), L + 1), where w = y + Lx. The one of odd order
    /// has a half, and for cofactor 4, where both do, a half that has a half. Tr(x) = Tr(a) here.
    [[nodiscard]] detail::lambda_point<Modulus> choose(const element& x, const element& slope,
                                                       const element& w) const {
        if (cofactor_two_) {
            // By arithmetic, since no branch predictor can guess a trace.
            const detail::u64 second = trace(w);
            return {sqrt(w + detail::gf2::masked(x, second - 1)),
                    slope + detail::gf2::masked(one_, 0 - second)};
        }
        element u = sqrt(w + x);
        if (trace(u * (u + slope + root(u))) == 0) return {std::move(u), slope};
        return {sqrt(w), slope + one_};
    }

    binary_curve<Modulus> curve_;
    element one_;
    bool cofactor_two_;
};

}  // namespace detail

/// An R with 2R = p, of odd order if p is; nothing if p has no half. Throws invalid_input if p is
/// not on the curve, or if the curve does not support halving.
template <binary_modulus Modulus>
std::optional<binary_point<Modulus>> halve_vartime(const binary_curve<Modulus>& curve,
                                                   const binary_point<Modulus>& p) {
    const detail::point_halver halver(curve);
    curve.require(p);
    if (p.infinity) return p;
    if (!detail::has_half(curve, p)) return std::nullopt;
    const auto [x, lambda] = halver.halve_vartime(p);
    return binary_point<Modulus>{x, x * (x + lambda)};
}

}  // namespace ecmath
