// The group law of a Weierstrass curve in Jacobian coordinates, in any characteristic. Variable
// time.
#pragma once

#include <ecmath/core/detail/signed_digits.hpp>
#include <ecmath/curve/concepts.hpp>
#include <ecmath/field/algorithms.hpp>

#include <cstdlib>
#include <vector>

namespace ecmath::detail {

/// Refers to the field and the coefficients. The costs are for a1 = a2 = a3 = 0.
template <finite_field Field>
class jacobian_law {
public:
    using element = element_t<Field>;
    using point = affine_point<element>;

    /// (x/z^2, y/z^3), with z = 0 at infinity.
    struct triple {
        element x, y, z;
    };

    jacobian_law(const Field& field, const weierstrass_coefficients<element>& a)
        : field_(field),
          a_(a),
          has_cross_terms_(!is_zero(a.a1) || !is_zero(a.a3)),
          short_(!has_cross_terms_ && is_zero(a.a2)),
          has_a4_(!is_zero(a.a4)) {}

    [[nodiscard]] triple from_affine(const point& p) const {
        if (p.infinity) return {field_.one(), field_.one(), field_.zero()};
        return {p.x, p.y, field_.one()};
    }
    [[nodiscard]] point to_affine(const triple& p) const {
        if (is_zero(p.z)) return {};
        const element scale = inverse_vartime(field_, p.z);
        const element scale_squared = square(scale);
        return {p.x * scale_squared, p.y * scale_squared * scale};
    }

    [[nodiscard]] triple negate(const triple& p) const {
        return {p.x, has_cross_terms_ ? -p.y - linear_terms(p) : -p.y, p.z};
    }

    /// The tangent's slope is m/(dz), and dz is the new z. Returns m.
    /// Cost: 5M + 5S, or 4M + 3S if a4 = 0.
    element double_in_place(triple& p) const {
        const element xx = square(p.x);
        element m = xx + xx + xx;
        if (!short_) {
            const element zz = square(p.z);
            m += (a_.a2 * (p.x + p.x) + a_.a4 * zz) * zz;
        } else if (has_a4_) {
            m += a_.a4 * square(square(p.z));
        }
        element d = p.y + p.y;
        if (!has_cross_terms_) {
            const element yy2 = d * p.y;
            const element v = (yy2 + yy2) * p.x;
            const element yyyy4 = square(yy2);
            p.z *= d;
            finish(p, m, v, v, yyyy4 + yyyy4);
            return m;
        }
        m -= a_.a1 * p.y * p.z;
        d += linear_terms(p);
        const element dd = square(d);
        const element v = p.x * dd;
        p.z *= d;
        finish(p, m, v, v, p.y * dd * d);
        return m;
    }

    /// The chord's slope is r/(h z z'), and h z z' is the new z. Returns r, which has no meaning if
    /// a point is at infinity. Cost: 12M + 4S, or 8M + 3S if q is `affine`, with z' = 1.
    element add_to(triple& p, const triple& q, bool affine = false) const {
        if (is_zero(p.z) || is_zero(q.z)) {
            if (is_zero(p.z)) p = q;
            return field_.zero();
        }
        const element pzz = square(p.z);
        const element qzz = affine ? q.z : square(q.z);
        const element u = affine ? p.x : p.x * qzz;
        const element s = affine ? p.y : p.y * qzz * q.z;
        const element h = q.x * pzz - u;
        element r = q.y * pzz * p.z - s;
        if (is_zero(h) && is_zero(r)) return double_in_place(p);
        const element hh = square(h);
        const element hhh = hh * h;
        const element v = u * hh;
        p.z *= h;
        if (!affine) p.z *= q.z;
        finish(p, r, v, v + hhh, s * hhh);
        return r;
    }

    [[nodiscard]] triple multiply(const integer& k, const point& p) const {
        const bool keeps_equation =
            short_ || p.infinity || bit_length(k) < 4 || is_zero(field_.from_int(2));
        return keeps_equation ? by_windows(k, p) : on_simpler_curve(k, p);
    }

private:
    /// kP in odd characteristic, where steps cost half as much after x' = 4w^2 x + 3 b2 and
    /// y' = 4w^3 (2y + a1 x + a3). w = 3 gives a short equation, and for p = 3, w = 1 leaves a2.
    /// The law never reads a6, and z takes up the divisions on the way back.
    [[nodiscard]] ECMATH_NOINLINE triple on_simpler_curve(const integer& k, const point& p) const {
        const auto n = [&](int value) { return field_.from_int(value); };
        const int w = is_zero(n(3)) ? 1 : 3;
        if (w == 1 && !has_cross_terms_) return by_windows(k, p);
        const element zero = field_.zero(), b2 = square(a_.a1) + n(4) * a_.a2, shift = n(3) * b2;
        const element b4 = a_.a1 * a_.a3 + a_.a4 + a_.a4;
        const weierstrass_coefficients<element> simpler{
            zero, w == 1 ? b2 : zero, zero, n(8 * w * w * w * w) * b4 - n(3) * square(shift), zero};
        triple r = jacobian_law(field_, simpler)
                       .by_windows(k, {n(4 * w * w) * p.x + shift,
                                       n(4 * w * w * w) * (p.y + p.y + a_.a1 * p.x + a_.a3)});
        r.x -= shift * square(r.z);
        const element half = n(w) * r.z;
        r.z = half + half;
        r.y -= (a_.a1 * r.x + a_.a3 * square(r.z)) * half;
        return r;
    }

    /// kP, by a non-adjacent form whose width suits k.
    [[nodiscard]] triple by_windows(const integer& k, const point& p) const {
        const int width = bit_length(k) < 24 ? 2 : bit_length(k) < 120 ? 4 : 5;
        std::vector<triple> odd(std::size_t{1} << (width - 2), from_affine(p));  // P, 3P, 5P, ...
        triple step = odd[0];
        if (odd.size() > 1) double_in_place(step);
        for (std::size_t i = 1; i < odd.size(); ++i) add_to(odd[i] = odd[i - 1], step);

        const std::vector<int> digits = signed_digits(abs(k), width);
        triple sum = from_affine({});
        for (std::size_t i = digits.size(); i-- > 0;) {
            if (!is_zero(sum.z)) double_in_place(sum);
            if (digits[i] == 0) continue;
            const triple& term = odd[static_cast<std::size_t>(std::abs(digits[i]) / 2)];
            const bool affine = &term == odd.data();
            digits[i] > 0 ? add_to(sum, term, affine) : add_to(sum, negate(term), affine);
        }
        return k < 0 ? negate(sum) : sum;
    }

    /// a1 x + a3, over z^3.
    [[nodiscard]] element linear_terms(const triple& p) const {
        return (a_.a1 * p.x + a_.a3 * square(p.z)) * p.z;
    }

    /// Sets x and y of the sum along the line of slope m/z through (x1, y1) and (x2, y2). These are
    /// all scaled to p.z, which is the sum's already.
    void finish(triple& p, const element& m, const element& x1, const element& x2,
                const element& y1) const {
        p.x = square(m) - x1 - x2;
        if (!short_) p.x -= (has_cross_terms_ ? a_.a2 * p.z - a_.a1 * m : a_.a2 * p.z) * p.z;
        p.y = m * (x1 - p.x) - y1;
        if (has_cross_terms_) p.y -= linear_terms(p);
    }

    const Field& field_;
    const weierstrass_coefficients<element>& a_;
    bool has_cross_terms_;
    bool short_;
    bool has_a4_;
};

}  // namespace ecmath::detail
