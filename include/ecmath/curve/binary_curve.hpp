// Ordinary curves y^2 + xy = x^3 + ax^2 + b over F_2^n, and their group law. Everything here is for
// public data and takes variable time, except multiply_ladder.
#pragma once

#include <ecmath/curve/binary/coordinates.hpp>
#include <ecmath/curve/concepts.hpp>
#include <ecmath/curve/detail/binary/ladder.hpp>
#include <ecmath/curve/detail/secret_words.hpp>
#include <ecmath/field/binary_field.hpp>
#include <ecmath/field/binary_integers.hpp>

#include <tuple>

namespace ecmath {

/// A point of a binary_curve. The default value is the point at infinity, whose x and y mean
/// nothing.
template <binary_modulus Modulus = runtime_modulus>
struct binary_point : affine_point<binary_element<Modulus>> {
    binary_point() = default;
    /// The finite point with these coordinates.
    binary_point(const binary_element<Modulus>& abscissa, const binary_element<Modulus>& ordinate)
        : binary_point::affine_point(abscissa, ordinate) {}
    /// The same point as this type.
    binary_point(affine_point<binary_element<Modulus>> p)
        : binary_point::affine_point(std::move(p)) {}
};

/// The ordinary curve y^2 + xy = x^3 + ax^2 + b over F_2^n. It keeps a copy of its field. Scalar
/// multiplications refuse a point that is off the curve; negate, add and twice do not check.
template <binary_modulus Modulus = runtime_modulus>
class binary_curve {
public:
    /// The type of the field.
    using field_type = binary_field<Modulus>;
    /// The type of the field's elements.
    using element = binary_element<Modulus>;
    /// The type of a point.
    using point = binary_point<Modulus>;

    /// The curve with these coefficients. Throws invalid_input if b = 0.
    binary_curve(binary_field<Modulus> field, const element& a, const element& b)
        : field_(std::move(field)), a_(field_.adopt(a)), b_(field_.adopt(b)) {
        if (is_zero(b_)) throw invalid_input("the curve is singular: b is 0");
    }

    /// The same from integers, whose bit i is the coefficient of x^i.
    binary_curve(const binary_field<Modulus>& field, const integer& a, const integer& b)
        : binary_curve(field, to_element(field, a), to_element(field, b)) {}

    /// A curve over a fixed field as the run-time type.
    template <fixed_modulus Fixed>
    explicit binary_curve(const binary_curve<Fixed>& fixed)
        requires(!fixed_modulus<Modulus>)
        : field_(fixed.field()), a_(field_.adopt(fixed.a())), b_(field_.adopt(fixed.b())) {}

    /// The field.
    [[nodiscard]] const field_type& field() const { return field_; }
    /// The coefficient a.
    [[nodiscard]] const element& a() const { return a_; }
    /// The coefficient b.
    [[nodiscard]] const element& b() const { return b_; }
    /// The coefficients a1, a2, a3, a4 and a6 of the general equation.
    [[nodiscard]] weierstrass_coefficients<element> coefficients() const {
        return {field_.one(), a_, field_.zero(), field_.zero(), b_};
    }
    /// The discriminant, which is b.
    [[nodiscard]] element discriminant() const { return b_; }
    /// The j-invariant, which is 1/b.
    [[nodiscard]] element j_invariant() const { return inverse(b_); }

    /// The curve with the same b and the other trace of a. The two orders add up to 2q + 2.
    [[nodiscard]] binary_curve quadratic_twist() const {
        return {field_, a_ + field_.trace_one(), b_};
    }

    /// The value of x^3 + ax^2 + b.
    [[nodiscard]] element right_side(const element& x) const { return (x + a_) * square(x) + b_; }
    /// Whether p satisfies the equation, or is the point at infinity.
    [[nodiscard]] bool contains(const point& p) const {
        return p.infinity || p.y * (p.y + p.x) == right_side(p.x);
    }

    /// Throws invalid_input unless the curve contains p.
    void require(const point& p) const {
        if (contains(p)) return;
        throw invalid_input("the point (" + to_hex(p.x) + ", " + to_hex(p.y) +
                            ") is not on the curve");
    }

    /// The point with this abscissa in which y/x has the given constant term, as in SEC 1's
    /// compressed form. For x = 0 there is one point, of order 2. There is no result if x belongs
    /// to the twist.
    [[nodiscard]] std::optional<point> lift_x(const element& x, bool constant_term = false) const {
        if (is_zero(x)) return point{field_.adopt(x), sqrt(b_)};
        auto z = solve_quadratic(a_ + x + b_ * square(inverse(x)));  // z = y/x
        if (!z) return std::nullopt;
        if (constant_term) *z += field_.one();
        return point{field_.adopt(x), *z * x};
    }

    /// A point that is uniform among those other than infinity.
    template <word_generator Random>
    [[nodiscard]] point random_point(Random& generator) const {
        for (;;) {
            const element x = field_.random(generator);
            const bool sign = (generator() & 1) != 0;
            if (sign && is_zero(x)) continue;
            if (auto p = lift_x(x, sign)) return *std::move(p);
        }
    }

    /// -P.
    [[nodiscard]] point negate(const point& p) const {
        return p.infinity ? p : point{p.x, p.x + p.y};
    }

    /// P + Q. Cost: I + 2M + S.
    [[nodiscard]] point add(const point& p, const point& q) const {
        if (p.infinity || q.infinity) return p.infinity ? q : p;
        const element run = p.x + q.x;
        if (is_zero(run)) return p.y == q.y ? twice(p) : point{};
        return sum_along(p, (p.y + q.y) * inverse_vartime(run), q.x);
    }

    /// 2P. Cost: I + 2M + S.
    [[nodiscard]] point twice(const point& p) const {
        if (p.infinity || is_zero(p.x)) return {};
        return sum_along(p, p.x + p.y * inverse_vartime(p.x), p.x);
    }

    /// kP for a public k of any sign and size. binary_multiply.hpp offers a choice of methods.
    [[nodiscard]] point multiply_vartime(const integer& k, const point& p) const {
        return multiply_ladder(detail::gf2::magnitude(k), bit_length(k), k < 0 ? negate(p) : p);
    }

    /// kP for a secret k in big-endian bytes. The time depends on their number, not on their value.
    [[nodiscard]] point multiply_ladder(std::span<const std::uint8_t> k, const point& p) const {
        const detail::secret_words secret(k);
        return multiply_ladder(secret.words(), 8 * static_cast<int>(k.size()), p);
    }

    /// The same in n + 1 steps, or more for a longer k. An integer shows its sign and its length.
    [[nodiscard]] point multiply_ladder(const integer& k, const point& p) const {
        const int bits = std::max(field_.degree() + 1, bit_length(k));
        const detail::secret_words secret(k, bits);
        return multiply_ladder(secret.words(), bits, k < 0 ? negate(p) : p);
    }

    /// The same for all of k, in words from the least significant.
    [[nodiscard]] point multiply_ladder(std::span<const std::uint64_t> k, const point& p) const {
        return multiply_ladder(k, 64 * static_cast<int>(k.size()), p);
    }

    /// The same for the low `bits` bits of k, in words from the least significant.
    [[nodiscard]] point multiply_ladder(std::span<const std::uint64_t> k, int bits,
                                        const point& p) const {
        using detail::gf2::access;
        detail::require_scalar_bits(k, bits);
        require(p);
        if (p.infinity) return p;
        point q{field_.adopt(p.x), field_.adopt(p.y)};
        const ct::mask infinity =
            detail::gf2::ladder_with_ordinate(access::core(field_), access::data(b_),
                                              access::data(q.x), access::data(q.y), k.data(), bits);
        detail::gf2::wipe_ladder_frames(access::core(field_));
        q.infinity = (infinity.bits() & 1) != 0;
        return q;
    }

    /// Whether x is the abscissa of a point of this curve. If not, it belongs to the twist; 0
    /// belongs to both.
    [[nodiscard]] bool has_abscissa(const element& x) const {
        return is_zero(x) || trace(a_ + x + b_ * square(inverse(x))) == 0;
    }

    /// Whether kP = O for the points with abscissa x, be they on this curve or on its twist.
    [[nodiscard]] bool kills_vartime(const integer& k, const element& x) const {
        using detail::gf2::access;
        const element own = field_.adopt(x);
        detail::gf2::ladder_result r(access::core(field_), access::data(b_), access::data(own),
                                     detail::gf2::magnitude(k).data(), bit_length(k));
        return r.at_infinity(0).reveal();
    }

    /// Two curves are equal if their fields and their coefficients are.
    friend bool operator==(const binary_curve& e, const binary_curve& f) {
        return e.field_ == f.field_ && e.a_ == f.a_ && e.b_ == f.b_;
    }

    /// Writes [a1, a2, a3, a4, a6].
    friend std::ostream& operator<<(std::ostream& out, const binary_curve& curve) {
        return out << "[1, " << curve.a_ << ", 0, 0, " << curve.b_ << ']';
    }

private:
    [[nodiscard]] point sum_along(const point& p, const element& slope, const element& x) const {
        return std::make_from_tuple<point>(detail::gf2::sum_along(a_, p.x, p.y, slope, x));
    }

    field_type field_;
    element a_;
    element b_;
};

}  // namespace ecmath
