// Harley's lift: Newton's iteration on a modular equation in y and sigma^-1(y), with each linear
// step solved by halving the precision.
//
// The equation is that of X_0(8): y = u^2, where u = x(1 + 4y) and x = sigma^-1(y). It is Landen's
// transformation for the modulus k = 4y, which is (L - 1)/(L + 1) for the AGM's ratio L. The
// solution with y = a6 mod 2 gives c = Norm(1 + 4y). Taking norms in
// 1 - 16x^2 = (1 - 4y)^2/(1 + 4y)^2 shows Norm(1 - 4y) = c^3, so c^4 = Norm(1 - 16y^2): a series
// that is half as long, and that needs one bit less of y.
#pragma once

#include <ecmath/padic/detail/halving.hpp>
#include <ecmath/padic/lifter.hpp>
#include <ecmath/padic/ring.hpp>

#include <algorithm>
#include <optional>

namespace ecmath {
namespace detail::padic {

/// d - 2c sigma^-1(d) = v
template <class Ring>
class frobenius_equation {
public:
    /// For precisions up to `bits`, which needs c mod 2^(bits - 1).
    frobenius_equation(const Ring& ring, const padic_element& c, int bits,
                       const run_options& options)
        : ring_(ring), options_(options), c_mod_2_(ring.residue(c)) {
        if (bits > 2) map_ = ring.twisted_multiplication_by(c, bits - 1);
    }

    [[nodiscard]] padic_element sum(int bits, std::initializer_list<padic_term> terms) const {
        return ring_.sum(bits, terms);
    }
    /// Parts of up to 9 bits need c mod 2^8 only, which the ring keeps as a matrix of bytes.
    static int split_unit(int bits) { return bits > 9 ? 8 : 2; }
    /// The second bit costs only a square root and a product in F_q.
    [[nodiscard]] padic_element leaf(const padic_element& v, int bits) const {
        const auto low = ring_.residue(v);
        if (bits == 1) return ring_.lift(low);
        return ring_.lift(low, ring_.residue(v, 1) + c_mod_2_ * sqrt(low));
    }
    [[nodiscard]] padic_element residual(const padic_element& v, const padic_element& d,
                                         int bits) const {
        check_stop(options_);
        return sum(bits, {ring_.apply(map_, d, bits - 1) << 1, v});
    }

private:
    const Ring& ring_;
    const run_options& options_;
    typename Ring::residue_element c_mod_2_;
    padic_map map_;
};

template <class Ring>
class landen_lift {
public:
    landen_lift(const Ring& ring, const typename Ring::residue_element& a6, int growth,
                const run_options& options)
        : ring_(ring), options_(options), growth_(growth), y_(ring.lift(a6)) {}

    /// A conjugate of y^2, mod 2^bits. It depends on one bit less of y.
    padic_element square_to(int bits) {
        total_ = bits - 1;
        lift_to(total_);
        return square_.bits() != 0 ? std::move(square_) : ring_.square(y_, bits);
    }

private:
    void lift_to(int bits) {
        if (bits <= 3) {  // y = x^2 mod 8, so it is a root of unity
            const int known = std::min(3, ring_.bits());
            y_ = ring_.square(ring_.square(y_, std::min(2, known)), known);
            return;
        }
        lift_to(divide_up(bits, growth_));
        newton_steps(bits);
    }

    /// u^2 again, as sigma^-1(z)(1 + 8y + 16z) for z = y^2. It costs the same, and leaves z.
    [[nodiscard]] padic_element u_squared_from_square(int bits) {
        square_ = ring_.square(y_, bits + 1);
        const auto xx = ring_.inverse_frobenius(square_, bits);
        return ring_.sum(
            bits, {xx, ring_.multiply(xx, ring_.sum(bits - 3, {y_, square_ << 1}), bits - 3) << 3});
    }

    [[nodiscard]] padic_element u(int bits) const {
        const auto x = ring_.inverse_frobenius(y_, bits);
        return ring_.sum(bits, {x, ring_.multiply(x, y_, bits - 2) << 2});
    }

    /// With I = 1/(1 - 8ux) = (1 + 4y)/(1 - 4y), a correction d solves
    /// d - 2u(1 + 4y) I sigma^-1(d) = (u^2 - y) I. Derivatives mod 2^m serve every step of m bits.
    void newton_steps(int bits) {
        const int steps = divide_up(bits, y_.bits()) - 1;
        const int m = bits <= 9 ? 2 : divide_up(bits - y_.bits(), steps);  // 2 needs F_q alone
        // j = 1/(1 - 4y), I = 2j - 1, and (1 + 4y) I = 4j - 3 - 4y.
        if (j_.bits() == 0) j_ = ring_.sum(4, {y_ << 2, 1});
        j_ = refine_inverse(ring_, ring_.sum(m, {1, -4 * y_}), std::move(j_), m - 1);
        std::optional<frobenius_equation<Ring>> equation;
        while (y_.bits() < bits) {
            const int h = y_.bits();
            const int gain = std::min(m, bits - h);
            report_bits(options_, h, total_);
            const bool last = equation && h + gain == total_;
            const auto root = last ? padic_element() : u(h + gain - 1);
            if (!equation) {
                const auto scale = ring_.sum(m, {j_ << 2, -3, -4 * y_});  // 1 mod 4
                equation.emplace(ring_, m <= 3 ? root : ring_.multiply(root, scale, m - 1), m,
                                 options_);
            }
            // The low h bits of u^2 are y.
            auto v = ring_.sum(
                gain,
                {(last ? u_squared_from_square(h + gain) : ring_.square(root, h + gain)) >> h});
            if (gain > 3) {  // I = 1 + 8 (j >> 2)
                const auto w = ring_.sum(gain - 3, {j_ >> 2});
                v = ring_.sum(gain, {v, ring_.multiply(v, w, gain - 3) << 3});
            }
            const auto d = solve_by_halving(*equation, v, gain);
            if (last) {
                const auto change = ring_.multiply(d, ring_.sum(gain, {y_, d << (h - 1)}), gain);
                square_ = ring_.sum(total_ + 1, {square_, change << (h + 1)});
            }
            y_ = ring_.sum(h + gain, {y_, d << h});
        }
    }

    const Ring& ring_;
    const run_options& options_;
    int growth_;
    int total_ = 0;
    padic_element y_;
    padic_element j_;
    padic_element square_;
};

}  // namespace detail::padic

/// A `lifter`: Harley's, which is the fastest at every degree.
struct harley {
    /// The name by which results and messages call it.
    static constexpr std::string_view name = "harley";

    /// The factor by which the precision grows before the derivatives are computed again. Harley
    /// has 2.
    int growth = 3;

    /// What it asks of its caller at this degree.
    [[nodiscard]] lifter_needs needs(int degree) const {
        if (growth < 2 || growth > 64) throw invalid_input("the growth must be from 2 to 64");
        return {.ring_bits = unit_root_bits(degree) - 2};
    }

    /// The unit root of Frobenius, as `lifter` defines it.
    template <class Ring, class Norm>
    integer unit_root(const Ring& ring, const typename Ring::residue_element& a6, const Norm& norm,
                      const run_options& options) const {
        return unit_root_to(unit_root_bits(ring.degree()), ring, a6, norm, options);
    }

    /// The unit root mod 2^bits, for any bits >= 3. The ring needs two bits less.
    template <class Ring, class Norm>
    integer unit_root_to(int bits, const Ring& ring, const typename Ring::residue_element& a6,
                         const Norm& norm, const run_options& options) const {
        using detail::padic::square_root;
        if (bits < 3) throw invalid_input("a unit root is lifted to at least 3 bits");
        detail::padic::landen_lift lift(ring, a6, growth, options);
        const auto x = ring.sum(bits + 2, {1, -16 * lift.square_to(bits - 2)});
        return square_root(square_root(norm(ring, x, bits + 2, options), bits + 1), bits);
    }
};

}  // namespace ecmath
