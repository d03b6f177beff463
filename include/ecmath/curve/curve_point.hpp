// A point that knows its curve, and so has operators. Variable time.
#pragma once

#include <ecmath/curve/concepts.hpp>

#include <memory>
#include <ostream>
#include <utility>

namespace ecmath {

/// A point that knows its curve, and so has operators. It shares a copy of its curve with the
/// points that are computed from it.
///
///     const curve_point g(curve, generator);
///     std::cout << 5 * g - g;
template <elliptic_curve Curve>
class curve_point {
public:
    /// The type of a point.
    using point = typename Curve::point;

    /// The point p of this curve. The default is the point at infinity. Throws invalid_input if p
    /// is not on the curve.
    explicit curve_point(Curve curve, const point& p = {})
        : curve_(std::make_shared<const Curve>(std::move(curve))) {
        if (!curve_->contains(p)) throw invalid_input("the point is not on the curve");
        if (!p.infinity) point_ = point(curve_->field().zero() + p.x, curve_->field().zero() + p.y);
    }

    /// The curve.
    [[nodiscard]] const Curve& curve() const { return *curve_; }
    /// The point without its curve.
    [[nodiscard]] const point& affine() const { return point_; }

    /// The group law, and multiples by a public integer. A sum or a difference throws invalid_input
    /// if the points are on different curves.
    curve_point& operator+=(const curve_point& q) {
        if (!same_curve(q)) throw invalid_input("the points are on different curves");
        if (point_.infinity) return *this = q;
        point_ = curve_->add(point_, q.point_);
        if (curve_ != q.curve_) *this = curve_point(*curve_, point_);
        return *this;
    }
    curve_point& operator-=(const curve_point& q) { return *this += -q; }
    curve_point& operator*=(const integer& k) {
        point_ = curve_->multiply_vartime(k, point_);
        return *this;
    }

    friend curve_point operator+(curve_point p, const curve_point& q) { return p += q; }
    friend curve_point operator-(curve_point p, const curve_point& q) { return p -= q; }
    friend curve_point operator*(const integer& k, curve_point p) { return p *= k; }
    friend curve_point operator*(curve_point p, const integer& k) { return p *= k; }
    friend curve_point operator-(curve_point p) {
        p.point_ = p.curve_->negate(p.point_);
        return p;
    }

    /// Whether it is the point at infinity.
    friend bool is_zero(const curve_point& p) { return p.point_.infinity; }
    /// Points on different curves are not equal.
    friend bool operator==(const curve_point& p, const curve_point& q) {
        return p.same_curve(q) && p.point_ == q.point_;
    }
    /// Writes the coordinates, or "infinity".
    friend std::ostream& operator<<(std::ostream& out, const curve_point& p) {
        return out << p.point_;
    }

private:
    [[nodiscard]] bool same_curve(const curve_point& q) const {
        return curve_ == q.curve_ || *curve_ == *q.curve_;
    }

    std::shared_ptr<const Curve> curve_;
    point point_;
};

}  // namespace ecmath
