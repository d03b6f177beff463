// The elementary ways to the trace of Frobenius, q + 1 - #E: trying every abscissa, ruling out
// candidates on points, and Gauss's and Jacobi's formulas for j = 0 and 1728. Variable time.
#pragma once

#include <ecmath/core/run_options.hpp>
#include <ecmath/curve/cornacchia.hpp>
#include <ecmath/curve/prime_curve.hpp>
#include <ecmath/curve/weierstrass_curve.hpp>

#include <algorithm>
#include <optional>
#include <random>
#include <utility>
#include <vector>

namespace ecmath {

namespace detail {

/// The most elements of a field over which trace_by_enumeration runs.
inline constexpr std::uint64_t max_enumerated_field = 1 << 24;

/// Element i of the field is at(i), and number(at(i)) = i. With L = a1 x + a3, an abscissa has as
/// many points as z^2 = L^2 + 4f(x) has roots, or in characteristic 2 as z^2 + z = f(x)/L^2 has.
template <class Element, class At, class Number>
i64 enumerated_trace(std::size_t q, const weierstrass_coefficients<Element>& a, const At& at,
                     const Number& number) {
    const bool binary = q % 2 == 0;
    std::vector<u8> roots(q);
    for (std::size_t i = 0; i < q; ++i) {
        const Element z = at(i);
        ++roots[number(binary ? z * z + z : z * z)];
    }
    i64 trace = 0;
    for (std::size_t i = 0; i < q; ++i) {
        const Element x = at(i);
        const Element linear = a.a1 * x + a.a3;
        const Element f = ((x + a.a2) * x + a.a4) * x + a.a6;
        if (!binary) {
            trace += 1 - roots[number(linear * linear + f + f + f + f)];
        } else if (number(linear) != 0) {
            trace += 1 - roots[number(f / (linear * linear))];
        }
    }
    return trace;
}

/// An isomorphic curve: a short one if p > 3, one with a1 = a3 = 0 if p = 3, and otherwise itself.
template <finite_field Field>
weierstrass_curve<Field> without_cross_terms(const weierstrass_curve<Field>& curve) {
    const Field& field = curve.field();
    if (curve.is_short() || has_characteristic_two(field)) return curve;
    const auto c = [&](int n) { return field.from_int(n); };
    const auto i = invariants(curve);
    if (is_zero(c(3))) return {field, {c(0), i.b2, c(0), -i.b4, i.b6}};
    return {field, c(-27) * i.c4, c(-54) * i.c6};
}

/// A point on a curve whose trace is `sign` times that of the given one.
template <finite_field Field>
struct trace_witness {
    weierstrass_curve<Field> curve;
    affine_point<element_t<Field>> point;
    int sign;

    /// For a curve without cross terms. With d = f(x), the point (dx, d^2) lies on the twist by d,
    /// so an odd characteristic needs no square root.
    static trace_witness draw(const weierstrass_curve<Field>& given, std::mt19937_64& random) {
        const Field& field = given.field();
        if (has_characteristic_two(field)) {
            const int sign = random() % 2 == 0 ? 1 : -1;
            const weierstrass_curve<Field> side = sign > 0 ? given : given.quadratic_twist();
            return {side, side.random_point(random), sign};
        }
        for (const auto& a = given.coefficients();;) {
            const element_t<Field> x = field.random(random), d = given.right_side(x),
                                   dd = square(d);
            if (is_zero(d)) continue;
            return {{field, {a.a1, a.a2 * d, a.a3, a.a4 * dd, a.a6 * dd * d}},
                    {d * x, dd},
                    is_square_vartime(field, d) ? 1 : -1};
        }
    }

    /// Keeps the t with (q + 1 - sign t)P = O. Several share (q + 1)P, and t and -t share |t|P.
    void strike_out(std::vector<integer>& traces, const integer& q,
                    const run_options& options) const {
        const auto times = [&](const integer& k) {
            check_stop(options);
            return curve.multiply_vartime(k, point);
        };
        if (traces.size() == 1) {
            if (!times(q + 1 - sign * traces[0]).infinity) traces.clear();
            return;
        }
        const auto whole = times(sign * (q + 1));
        std::vector<integer> kept;
        for (const integer& t : traces) {
            const bool has_mirror = t != 0 && std::ranges::binary_search(traces, -t);
            if (has_mirror && t < 0) continue;
            const auto part = times(t);
            if (part == whole) kept.push_back(t);
            if (has_mirror && curve.negate(part) == whole) kept.push_back(-t);
        }
        std::ranges::sort(traces = std::move(kept));
    }
};

}  // namespace detail

/// The trace of Frobenius, by trying every abscissa. Throws limit_exceeded if the field has more
/// than 2^24 elements.
template <finite_field Field>
integer trace_by_enumeration(const weierstrass_curve<Field>& curve) {
    const Field& field = curve.field();
    const integer size = field_size(field);
    if (size > detail::max_enumerated_field) {
        throw limit_exceeded("enumeration is limited to fields of 2^24 elements");
    }
    const auto q = size.convert_to<std::size_t>();
    const auto number = [](const element_t<Field>& a) {
        return integer(to_integer(a)).convert_to<std::size_t>();
    };
    if constexpr (std::same_as<Field, prime_field>) {
        if (q < 1 << 20) {  // a cubic's value fits a word
            const auto& [a1, a2, a3, a4, a6] = curve.coefficients();
            return detail::enumerated_trace<std::size_t>(
                q, {number(a1), number(a2), number(a3), number(a4), number(a6)}, std::identity{},
                [q, reciprocal = ~std::uint64_t{0} / q](std::size_t n) {
                    // Barrett's quotient is short by at most 1.
                    const std::size_t rest =
                        n - q * static_cast<std::size_t>(detail::u128{n} * reciprocal >> 64);
                    return std::min(rest, rest - q);
                });
        }
    }
    return detail::enumerated_trace(
        q, curve.coefficients(), [&](std::size_t i) { return to_element(field, integer(i)); },
        number);
}

namespace detail {

/// The curve's trace, given a list that holds it. Points of the curve and of its quadratic twist
/// strike out the others, as for q > 49 their two exponents leave one trace within Hasse's bound
/// (Mestre and Schoof; Cremona and Sutherland). At least `least_points` are tried, so a list that
/// lacks the trace nearly always gives std::nullopt.
template <finite_field Field>
std::optional<integer> find_trace_among(const weierstrass_curve<Field>& curve,
                                        std::vector<integer> traces, int least_points = 1,
                                        const run_options& options = {}) {
    const integer q = field_size(curve.field());
    if (q <= 49) {
        const integer t = trace_by_enumeration(curve);
        return std::ranges::count(traces, t) != 0 ? std::optional{t} : std::nullopt;
    }
    std::erase_if(traces, [&](const integer& t) { return t * t > 4 * q; });
    std::ranges::sort(traces);
    traces.erase(std::unique(traces.begin(), traces.end()), traces.end());
    if (traces.size() == 1 && least_points <= 0) return traces.front();
    const weierstrass_curve<Field> model = detail::without_cross_terms(curve);
    std::mt19937_64 random;
    for (int tried = 0; !traces.empty(); ++tried) {
        if (traces.size() == 1 && tried >= least_points) return traces.front();
        detail::trace_witness<Field>::draw(model, random).strike_out(traces, q, options);
    }
    return std::nullopt;
}

/// The traces of all twists, given one solution of 4p = u^2 + Dv^2: six for D = 3, four for D = 4.
inline std::vector<integer> traces_of_twists(const integer& d, const norm_solution& s) {
    std::vector<integer> traces{s.u, -s.u};
    if (d == 4) traces.insert(traces.end(), {2 * s.v, -2 * s.v});
    if (d == 3) {
        const integer sum = (s.u + 3 * s.v) / 2;
        const integer difference = (s.u - 3 * s.v) / 2;
        traces.insert(traces.end(), {sum, -sum, difference, -difference});
    }
    return traces;
}

/// For a curve with w = 6 or 4 twists and the coefficient c, the trace is t0 c^((p - 1)/w) mod p,
/// where t0 is the trace that is 2 modulo 6 or 8.
inline integer trace_by_character(const prime_field& field, int d, const prime_element& c) {
    const integer p = characteristic(field);
    if (p % d != 1) return 0;  // supersingular
    const std::vector<integer> traces = traces_of_twists(d, cornacchia(d, p, field).value());
    const prime_element character = pow(c, (p - 1) / traces.size());
    for (const integer& base : traces) {
        if (mod(base, 2 * d) != 2) continue;
        for (const integer& t : traces) {
            if (to_element(field, t) == to_element(field, base) * character) return t;
        }
    }
    throw internal_error("no trace fits the curve with D = " + std::to_string(d));
}

/// p + 1 - #E if a = 0 or b = 0, and nothing for any other curve.
inline std::optional<integer> special_j_trace(const prime_curve& curve) {
    if (is_zero(curve.a())) return detail::trace_by_character(curve.field(), 3, curve.b());
    if (is_zero(curve.b())) return detail::trace_by_character(curve.field(), 4, curve.a());
    return std::nullopt;
}

}  // namespace detail
}  // namespace ecmath
