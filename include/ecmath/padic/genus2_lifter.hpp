// The p-adic methods of genus 2, and what one for the ordinary curves over F_2^n has to provide.
#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <ecmath/field/extension_field.hpp>
#include <ecmath/padic/detail/halving.hpp>
#include <ecmath/padic/lifter.hpp>
#include <ecmath/padic/norm.hpp>
#include <ecmath/padic/ring.hpp>
#include <functional>
#include <initializer_list>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

namespace ecmath {

/// An ordinary curve is a twist of y^2 + y = k1/x + k2/(x + 1) + k3 x. Its invariants are the three
/// elementary symmetric functions of the squares of k1, k2 and k3, which lie in F_q even when the k
/// do not.
using genus2_binary_invariants = std::array<unramified_ring::residue_element, 3>;

/// A method of counting ordinary curves of genus 2 over F_2^n.
///
/// unit_root_product(ring, invariants, norm, options) gives the product of the two roots of
/// Frobenius that are 2-adic units, modulo 2^ring.bits(), with the sign that makes it 1 modulo 4.
/// The ring has the Teichmuller modulus.
template <class L>
concept genus2_lifter =
    requires(const L& method, const unramified_ring& ring, const genus2_binary_invariants& c,
             const series_norm& norm, const run_options& options) {
        { L::name } -> std::convertible_to<std::string_view>;
        { method.unit_root_product(ring, c, norm, options) } -> std::convertible_to<integer>;
    };

namespace detail::padic {

using unit_product_call = std::function<integer(
    const unramified_ring&, const genus2_binary_invariants&, const run_options&)>;

/// The pairs (|s1|, s2) that fit a product u of the unit roots, known to `bits` bits; some may lie
/// outside Weil's region. Nothing if that is too few bits, which 2n + 5 never is.
///
/// With b = u + q^2/u and s = s2 - 2q, s is b modulo q, and q s1^2 = (b + 2q)(s + 2q - b).
inline std::optional<std::vector<std::pair<integer, integer>>> traces_from_unit_roots(
    const integer& u, int n, int bits) {
    const integer q = power_of_two(n);
    const integer b = u + divide(q * q, u, bits);
    const int known = bits - n;
    std::vector<std::pair<integer, integer>> found;
    for (integer s = low_bits(b, n) - 4 * q; s <= 4 * q; s += q) {
        const integer s1_squared = low_bits((s + 2 * q - b) / q * (b + 2 * q), known);
        if (known > n + 4) {
            if (const auto s1 = exact_sqrt(s1_squared)) found.emplace_back(*s1, s + 2 * q);
            continue;
        }
        const int v = s1_squared == 0 ? known : static_cast<int>(lsb(s1_squared));
        const int root_bits = known - v / 2 - 1;
        if (2 * root_bits <= n + 6 || known - v < 3) return std::nullopt;
        if (v % 2 != 0 || (s1_squared >> v) % 8 != 1) continue;
        const integer s1 = square_root(s1_squared >> v, known - v - 1) << (v / 2);
        found.emplace_back(std::min(s1, power_of_two(root_bits) - s1), s + 2 * q);
    }
    return found;
}

/// The precision that dwork_traces asks of its ring, whose modulus is Teichmuller's.
ECMATH_API int dwork_ring_bits(int degree);

/// By Dwork's operator, s1 and s2 for y^2 + y = a x^3 + bx + 1/x, where a is not 0. The time grows
/// as n^3 or a little more, and the memory as n^3. Throws memory_exceeded at once if it may not
/// fit.
ECMATH_API std::array<integer, 2> dwork_traces(const unramified_ring& ring,
                                               const unramified_ring::residue_element& a,
                                               const unramified_ring::residue_element& b,
                                               const run_options& options);

/// Rough seconds of kedlaya_traces, which grow as p k^3. Infinite if p is too large for Z_q.
ECMATH_API double kedlaya_seconds(const integer& p, int degree);

/// By Kedlaya's algorithm, s1 and s2 for y^2 = f, where f is monic and squarefree of degree 5 or 6.
ECMATH_API std::array<integer, 2> kedlaya_traces(const extension_field& field,
                                                 const std::vector<extension_element>& f,
                                                 const run_options& options);

}  // namespace detail::padic
// Mestre's AGM in genus 2, solved by Newton's method as Lercier and Lubicz do, but in symmetric
// functions, so that no extension of the field is needed.
//
// The canonical lift has the theta constants (1, 2 X1, 2 X2, 2 X3). Let E1, E2 and E3 be the
// elementary symmetric functions of the X, and Q1 = E1^2 - 2 E2, Q2 = E2^2 - 2 E1 E3 and Q3 = E3^2
// those of their squares. With T = 1 + 4 Q1, Borchardt's duplication formula says that these
// vanish:
//
//     G1 = E1 + 2 E2                      - T   sigma^-1(Q1)
//     G2 = E2 + 2 E1 E2 - 6 E3 + 4 E1 E3  - T^2 sigma^-1(Q2)
//     G3 = E3 + 2 Q2 + 4 E3 Q1 + 8 Q3     - T^3 sigma^-1(Q3)
//
// The product of the unit roots is the norm of T, up to sign.
namespace detail::padic {

struct triple : std::array<padic_element, 3> {};

/// A triple, times a power of two.
struct triple_term {
    const triple& value;
    int shift = 0;

    triple_term(const triple& a, int bits = 0) : value(a), shift(bits) {}
};
inline triple_term operator<<(const triple& a, int bits) { return {a, bits}; }
inline triple_term operator>>(const triple& a, int bits) { return {a, -bits}; }

/// A d - 2B sigma^-1(d) = v, the derivative of G at E. A is the identity modulo 2.
template <class Ring>
class borchardt_equation {
public:
    /// For precisions up to m, to which E must be right.
    borchardt_equation(const Ring& ring, const triple& e, int m) : ring_(ring) {
        const auto times = [&](const padic_element& a, const padic_element& b) {
            return ring.multiply(a, b, m);
        };
        const auto total = [&](std::initializer_list<padic_term> terms) {
            return ring.sum(m, terms);
        };
        const auto& [e1, e2, e3] = static_cast<const std::array<padic_element, 3>&>(e);
        triple x;
        for (int i = 0; i < 3; ++i) x[i] = ring.inverse_frobenius(e[i], m);
        const auto q1 = total({times(e1, e1), -2 * e2});
        const auto t = total({q1 << 2, 1});
        const auto tt = times(t, t);
        // The derivatives in T of the three right sides, where dT = 8 (E1 dE1 - dE2).
        const auto g1 = ring.inverse_frobenius(q1, m);
        const auto g2 = times(t, total({2 * times(x[1], x[1]), -4 * times(x[0], x[2])}));
        const auto g3 = times(tt, total({3 * times(x[2], x[2])}));
        const auto g3_less_e3 = total({g3, -e3});
        const std::array<triple, 3> a{
            triple{{total({1, -8 * times(e1, g1)}), total({2, 8 * g1}), total({0})}},
            triple{{total({2 * e2, 4 * e3, -8 * times(e1, g2)}), total({1, 2 * e1, 8 * g2}),
                    total({-6, 4 * e1})}},
            triple{{total({-4 * e3, -8 * times(e1, g3_less_e3)}), total({4 * e2, 8 * g3_less_e3}),
                    total({1, -4 * e1, 4 * q1, 16 * e3})}}};
        invert(a, m);

        // B has the rows T (x1, -1, 0), T^2 (-x3, x2, -x1) and T^3 (0, 0, x3).
        const auto ttt_x3 = times(times(tt, t), x[2]);
        for (const triple& row : inverse_) {
            const auto first = times(row[0], t);
            const auto second = times(row[1], tt);
            const auto minus_second = total({-second});
            const triple c{{ring.multiply_add(first, x[0], minus_second, x[2], m),
                            total({times(second, x[1]), -first}),
                            ring.multiply_add(row[2], ttt_x3, minus_second, x[0], m)}};
            for (const padic_element& entry : c) {
                residues_.push_back(ring.residue(entry));
                if (m > 2) maps_.push_back(ring.twisted_multiplication_by(entry, m - 1));
            }
        }
    }

    /// With C = A^-1 B, the equation is d - 2C sigma^-1(d) = A^-1 v.
    [[nodiscard]] triple solve(const triple& v, int bits) const {
        triple scaled;
        for (int i = 0; i < 3; ++i) {
            const triple& row = inverse_[i];
            scaled[i] = ring_.sum(bits, {ring_.multiply_add(row[0], v[0], row[1], v[1], bits),
                                         ring_.multiply(row[2], v[2], bits)});
        }
        return solve_by_halving(*this, scaled, bits);
    }

    /// Of one term or two.
    [[nodiscard]] triple sum(int bits, std::initializer_list<triple_term> terms) const {
        triple r;
        for (int i = 0; i < 3; ++i) {
            const auto term = [&](const triple_term& t) {
                return padic_term{t.value[i], 1, t.shift};
            };
            r[i] = terms.size() == 1
                       ? ring_.sum(bits, {term(*terms.begin())})
                       : ring_.sum(bits, {term(*terms.begin()), term(*(terms.begin() + 1))});
        }
        return r;
    }
    static int split_unit(int bits) { return bits > 9 ? 8 : 2; }
    /// The second bit costs only square roots and products in F_q.
    [[nodiscard]] triple leaf(const triple& v, int bits) const {
        const std::array low{ring_.residue(v[0]), ring_.residue(v[1]), ring_.residue(v[2])};
        if (bits == 1) return {{ring_.lift(low[0]), ring_.lift(low[1]), ring_.lift(low[2])}};
        const std::array roots{sqrt(low[0]), sqrt(low[1]), sqrt(low[2])};
        triple d;
        for (int i = 0; i < 3; ++i) {
            auto high = ring_.residue(v[i], 1);
            for (int j = 0; j < 3; ++j) high += residues_[3 * i + j] * roots[j];
            d[i] = ring_.lift(low[i], high);
        }
        return d;
    }
    [[nodiscard]] triple residual(const triple& v, const triple& d, int bits) const {
        triple r;
        for (int i = 0; i < 3; ++i) {
            const auto image = [&](int j) { return ring_.apply(maps_[3 * i + j], d[j], bits - 1); };
            r[i] = ring_.sum(bits, {image(0) << 1, image(1) << 1, image(2) << 1, v[i]});
        }
        return r;
    }

private:
    /// By cofactors, whose signs come right if the indices run cyclically.
    void invert(const std::array<triple, 3>& a, int m) {
        for (int i = 0; i < 3; ++i) {
            for (int j = 0; j < 3; ++j) {
                const triple& next = a[(i + 1) % 3];
                const triple& last = a[(i + 2) % 3];
                inverse_[j][i] =
                    ring_.multiply_add(next[(j + 1) % 3], last[(j + 2) % 3],
                                       ring_.sum(m, {-next[(j + 2) % 3]}), last[(j + 1) % 3], m);
            }
        }
        // The first row of A ends in 0.
        const auto determinant =
            ring_.multiply_add(a[0][0], inverse_[0][0], a[0][1], inverse_[1][0], m);
        const padic_map scale = ring_.multiplication_by(inverse(ring_, determinant, m), m);
        for (triple& row : inverse_) {
            for (padic_element& entry : row) entry = ring_.apply(scale, entry, m);
        }
    }

    const Ring& ring_;
    std::array<triple, 3> inverse_;
    std::vector<typename Ring::residue_element> residues_;  ///< of C, by rows
    std::vector<padic_map> maps_;                           ///< the entries of C, after sigma^-1
};

/// -G(E)/2^known, for an E that is right to `known` bits.
template <class Ring>
triple borchardt_defect(const Ring& ring, const triple& e, int known, int bits) {
    const auto times = [&](const padic_element& a, const padic_element& b, int spare = 0) {
        return ring.multiply(a, b, std::max(bits - spare, 1));
    };
    const auto e1_e3 = times(e[0], e[2], 1);
    const auto q1 = ring.sum(bits, {times(e[0], e[0]), -2 * e[1]});
    const auto q2 = ring.sum(bits, {times(e[1], e[1]), -2 * e1_e3});
    const auto q3 = times(e[2], e[2]);
    const auto t = ring.sum(bits, {q1 << 2, 1});
    const auto tt = times(t, t);
    const auto right = [&](const padic_element& power, const padic_element& q) {
        return times(power, ring.inverse_frobenius(q, bits));
    };
    const auto shifted = [&](std::initializer_list<padic_term> terms) {
        return ring.sum(bits - known, {ring.sum(bits, terms) >> known});
    };
    return {{shifted({right(t, q1), -e[0], -2 * e[1]}),
             shifted({right(tt, q2), -e[1], -2 * times(e[0], e[1], 1), 6 * e[2], -4 * e1_e3}),
             shifted({right(times(tt, t), q3), -e[2], -2 * q2, -4 * times(e[2], q1, 2), -8 * q3})}};
}

}  // namespace detail::padic

/// A genus2_lifter. It costs about as much as ten elliptic lifts to the same precision.
struct mestre_agm {
    /// The name by which results and messages call it.
    static constexpr std::string_view name = "agm";

    /// The factor by which the precision grows before the derivatives are computed again.
    int growth = 3;

    /// The product of the two unit roots of Frobenius, as genus2_lifter defines it.
    template <class Ring, class Norm>
    integer unit_root_product(const Ring& ring, const genus2_binary_invariants& c, const Norm& norm,
                              const run_options& options) const {
        if (growth < 2 || growth > 64) throw invalid_input("the growth must be from 2 to 64");
        if (ring.bits() < 3) throw invalid_input("the unit roots are lifted to at least 3 bits");
        const int bits = ring.bits() - 2;
        // Modulo 2, the X are conjugates of k2 k3, k3 k1 and k1 k2.
        detail::padic::triple e{{ring.lift(c[1]), ring.lift(c[0] * c[2]), ring.lift(square(c[2]))}};
        lift_to(bits, ring, e, options);
        const auto q1 = ring.sum(bits, {ring.square(e[0], bits), -2 * e[1]});
        return norm(ring, ring.sum(ring.bits(), {q1 << 2, 1}), ring.bits(), options);
    }

private:
    template <class Ring>
    void lift_to(int bits, const Ring& ring, detail::padic::triple& e,
                 const run_options& options) const {
        using namespace detail::padic;
        if (bits == 1) return;
        const int m = divide_up(bits, growth);
        lift_to(m, ring, e, options);
        const borchardt_equation<Ring> equation(ring, e, m);
        for (int known = m; known < bits; known += m) {
            report_bits(options, known, ring.bits());
            const int gain = std::min(m, bits - known);
            const triple d = equation.solve(borchardt_defect(ring, e, known, known + gain), gain);
            e = equation.sum(known + gain, {e, d << known});
        }
    }
};

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/padic/detail/dwork_impl.hpp>
#include <ecmath/padic/detail/kedlaya_impl.hpp>
#endif
