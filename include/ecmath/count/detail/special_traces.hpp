// The traces that need no counting: of curves with complex multiplication by a small discriminant,
// and of supersingular ones. Each is proved. For p > 2^40. Variable time.
#pragma once

#include <ecmath/count/detail/engine.hpp>
#include <ecmath/count/detail/sea/two_torsion.hpp>
#include <ecmath/curve/cornacchia.hpp>

#include <optional>
#include <random>

namespace ecmath::detail {

/// Hilbert's polynomial of the discriminant -d: x + first, or x^2 + first x + second. For the
/// first kind, `twist` is as in trace_of_class_number_one.
struct small_class_polynomial {
    int d;
    const char* first;
    const char* second = nullptr;
    int twist = 0;
};

/// Every discriminant of class number 1 or 2, but -3 and -4.
inline constexpr small_class_polynomial small_class_polynomials[]{
    {7, "3375", nullptr, -2},
    {8, "-8000", nullptr, 21},
    {11, "32768", nullptr, 21},
    {12, "-54000", nullptr, 22},
    {15, "191025", "-121287375"},
    {16, "-287496", nullptr, 14},
    {19, "884736", nullptr, 1},
    {20, "-1264000", "-681472000"},
    {24, "-4834944", "14670139392"},
    {27, "12288000", nullptr, 253},
    {28, "-16581375", nullptr, -114},
    {32, "-52250000", "12167000000"},
    {35, "117964800", "-134217728000"},
    {36, "-153542016", "-1790957481984"},
    {40, "-425692800", "9103145472000"},
    {43, "884736000", nullptr, 21},
    {48, "-2835810000", "6549518250000"},
    {51, "5541101568", "6262062317568"},
    {52, "-6896880000", "-567663552000000"},
    {60, "-37018076625", "153173312762625"},
    {64, "-82226316240", "-7367066619912"},
    {67, "147197952000", nullptr, 217},
    {72, "-377674768000", "232381513792000000"},
    {75, "654403829760", "5209253090426880"},
    {88, "-6294842640000", "15798135578688000000"},
    {91, "10359073013760", "-3845689020776448"},
    {99, "37616060956672", "-56171326053810176"},
    {100, "-44031499226496", "-292143758886942437376"},
    {112, "-274917323970000", "1337635747140890625"},
    {115, "427864611225600", "130231327260672000"},
    {123, "1354146840576000", "148809594175488000000"},
    {147, "34848505552896000", "11356800389480448000000"},
    {148, "-39660183801072000", "-7898242515936467904000000"},
    {163, "262537412640768000", nullptr, 185801},
    {187, "4545336381788160000", "-3845689020776448000000"},
    {232, "-604729957849891344000", "14871070713157137145512000000000"},
    {235, "823177419449425920000", "11946621170462723407872000"},
    {267, "19683091854079488000000", "531429662672621376897024000000"},
    {403, "2452811389229331391979520000", "-108844203402491055833088000000"},
    {427, "15611455512523783919812608000", "155041756222618916546936832000000"},
};

/// u or -u, for y^2 = x^3 + ax + b. That is the twist by `twist` b of a curve over Q whose Hecke
/// character is known, so that its trace obeys a congruence:
///  - d = 8: t/2 = (-1)^floor(p/8) mod 4, by Brewer's character sum;
///  - d = 16: a curve that is isogenous to y^2 = x^3 - x has 8 | p + 1 - t;
///  - otherwise, with l for the odd prime in d, 2t is a square modulo l on Gross's curve A(l), on
///    the curves with a point of order 3 for l = 3, and on those isogenous to them.
inline integer trace_of_class_number_one(const small_class_polynomial& order, const integer& p,
                                         const integer& b, const integer& u) {
    const int d = order.d;
    const auto obeys = [&] {
        if (d == 8) return u % 8 == (p % 16 < 8 ? 2 : 6);
        if (d == 16) return (p + 1 - u) % 8 == 0;
        return kronecker(2 * u, d % 3 == 0 ? 3 : d % 7 == 0 ? 7 : d) > 0;
    };
    return (obeys() ? u : -u) * kronecker(order.twist * b, p);
}

/// By Deuring's theorem, a root of Hilbert's polynomial has t = 0 unless p
/// splits, and then 4p = t^2 + dv^2. For class number 2, points settle the sign.
inline std::optional<integer> small_discriminant_trace(const weierstrass_curve<prime_field>& curve,
                                                       const run_options& options) {
    const prime_field& field = curve.field();
    const integer p = characteristic(field);
    const integer j = to_integer(curve.j_invariant());
    for (const small_class_polynomial& order : small_class_polynomials) {
        integer value = j + integer{order.first};
        if (order.second != nullptr) value = value * j + integer{order.second};
        if (value % p != 0) continue;
        if (kronecker(-order.d, p) < 0) return 0;
        const integer u = cornacchia(order.d, p, field).value().u;
        if (order.second != nullptr) return confirmed_trace(curve, {u, -u}, 2, options);
        return trace_of_class_number_one(order, p, to_integer(make_prime_curve(curve).b()), u);
    }
    return std::nullopt;
}

/// u + v sqrt(d), for a non-square d.
struct quadratic_surd {
    prime_element u, v;

    /// It has a square root when its norm has one, n; the root's u^2 is then
    /// (u + n)/2 or (u - n)/2.
    [[nodiscard]] std::optional<quadratic_surd> twice_root(const prime_element& d) const {
        if (is_zero(v) && !is_square_vartime(u)) {
            return quadratic_surd{v, sqrt_vartime((u + u + u + u) * inverse_vartime(d)).value()};
        }
        const auto n = is_zero(v) ? u : sqrt_vartime(square(u) - d * square(v));
        if (!n) return std::nullopt;
        const prime_element sum = u + u + *n + *n;
        const prime_element x =
            sqrt_vartime(is_square_vartime(sum) ? sum : u + u - *n - *n).value();
        return quadratic_surd{x, (v + v) * inverse_vartime(x)};
    }
};

/// Whether t = 0, given a root e of the cubic. If an ordinary curve has one rational point of order
/// 2, the isogenies from the other two descend its volcano, and so does every later one that does
/// not turn back. The k-th curve has all of its 2-torsion over F_(p^2) only if 2^(k + 1) divides t,
/// whereas a supersingular one always has (Sutherland).
inline bool descends_without_end(const weierstrass_curve<prime_field>& curve,
                                 const prime_element& e, const run_options& options) {
    const prime_field& field = curve.field();
    const prime_element four = field.from_int(4);
    const two_torsion_form<prime_field> form{curve, e};
    prime_element alpha = form.alpha;
    prime_element d = square(alpha) - four * form.beta;
    if (is_square_vartime(d)) {
        // Move to a neighbour with one such point. If t = 0 there is one, as -4p has conductor 2.
        auto shifts = quadratic_roots(field, form.alpha, form.beta);
        shifts.push_back(field.zero());
        for (const prime_element& shift : shifts) {
            const two_torsion_form<prime_field> other{curve, e + shift};
            alpha = -other.alpha - other.alpha;
            d = four * four * other.beta;
            if (!is_square_vartime(d)) break;
        }
        if (is_square_vartime(d)) return false;
    }
    // The quotient of y^2 = x(x - r)(x - s) by (0, 0) has the roots 0 and -r - s +- 2 sqrt(rs).
    quadratic_surd r{alpha + alpha, field.from_int(-2)};
    quadratic_surd s{field.zero(), -four};
    for (int k = 0; k <= field.bits() / 2; ++k) {
        check_stop(options);
        const auto w =
            quadratic_surd{r.u * s.u + d * r.v * s.v, r.u * s.v + r.v * s.u}.twice_root(d);
        if (!w) return false;
        r = {r.u + s.u - w->u, r.v + s.v - w->v};
        s = {-w->u - w->u, -w->v - w->v};
    }
    return true;
}

/// One point turns nearly every other curve away.
template <class Arithmetic>
bool is_supersingular_curve(const weierstrass_curve<prime_field>& curve,
                            const Arithmetic& arithmetic, const run_options& options) {
    std::mt19937_64 random;
    const integer points = characteristic(curve.field()) + 1;
    if (!curve.multiply_vartime(points, curve.random_point(random)).infinity) return false;
    const auto e = two_torsion_abscissa(curve, arithmetic, options);
    return e && descends_without_end(curve, *e, options);
}

}  // namespace ecmath::detail
