// Scalar multiplication on binary curves, with the method as a policy. Every method takes any
// integer and any point of the curve, and gives the same result. Only the ladder is fit for
// secrets.
#pragma once

#include <ecmath/core/detail/signed_digits.hpp>
#include <ecmath/curve/binary_group.hpp>
#include <ecmath/curve/binary_halving.hpp>
#include <ecmath/curve/detail/binary/complete_law.hpp>

namespace ecmath {

namespace detail::gf2 {

/// The width to use: 0 asks for the one that suits a scalar of this length.
inline int window_width(int wanted, int bits) {
    if (wanted == 0) return bits < 32 ? 2 : bits < 256 ? 4 : bits < 1024 ? 5 : 6;
    if (wanted < 2 || wanted > 10) {
        throw invalid_input("a window is from 2 to 10 bits wide, not " + std::to_string(wanted));
    }
    return wanted;
}

}  // namespace detail::gf2

/// The constant-time ladder of Lopez and Dahab, with recovery of y. An integer shows its sign and
/// its length: binary_curve::multiply_ladder also takes the scalar as bytes, which show nothing.
struct lopez_dahab_ladder {
    /// Returns kp in constant time.
    template <binary_modulus Modulus>
    binary_point<Modulus> operator()(const binary_curve<Modulus>& curve, const integer& k,
                                     const binary_point<Modulus>& p) const {
        return curve.multiply_ladder(k, p);
    }
};

/// A binary_multiplication that goes from left to right over signed windows, with a table of odd
/// multiples.
template <class Coordinates = lambda_coordinates>
struct double_and_add_vartime {
    /// The width in bits, from 2 to 10, or 0 to choose by the length of the scalar.
    int window = 0;

    /// Returns kp. Throws invalid_input for a window out of range.
    template <binary_modulus Modulus>
        requires binary_coordinates<Coordinates, binary_element<Modulus>>
    binary_point<Modulus> operator()(const binary_curve<Modulus>& curve, const integer& k,
                                     const binary_point<Modulus>& p) const {
        const int width = detail::gf2::window_width(window, bit_length(k));
        const detail::gf2::complete_law<Coordinates, Modulus> law(curve);
        std::vector odd(std::size_t{1} << (width - 2),
                        law.from_affine(k < 0 ? curve.negate(p) : p));
        auto step = odd[0];
        law.double_in_place(step);
        if (width > 2) law.scale({&step, 1});
        for (std::size_t i = 1; i < odd.size(); ++i) law.add_to(odd[i] = odd[i - 1], step);
        law.scale(odd);

        const std::vector<int> digits = detail::signed_digits(abs(k), width);
        auto sum = law.infinity();
        for (std::size_t i = digits.size(); i-- > 0;) {
            law.double_in_place(sum);
            if (digits[i] > 0) law.add_to(sum, odd[digits[i] / 2]);
            if (digits[i] < 0) law.add_to(sum, law.negated(odd[-digits[i] / 2]));
        }
        return law.to_affine(sum);
    }
};

/// Windowed halve-and-add, for curves that satisfy supports_halving. The sums are kept in the given
/// coordinates. It needs the order: from a binary_group, or else from `points`.
template <class Coordinates = lambda_coordinates>
struct halve_and_add_vartime {
    /// The width in bits, from 2 to 10, or 0 to choose by the length of the order.
    int window = 0;

    /// The number of points on the curve, or another multiple of the order of p. It is checked with
    /// a ladder in each call, which a binary_group spares.
    integer points = 0;

    /// Returns kp. Throws invalid_input if the curve does not support halving, or `points` is
    /// needed and does not kill p.
    template <binary_modulus Modulus>
        requires binary_coordinates<Coordinates, binary_element<Modulus>>
    binary_point<Modulus> operator()(const binary_curve<Modulus>& curve, const integer& k,
                                     const binary_point<Modulus>& p) const {
        const detail::point_halver halver(curve);
        if (points <= 0) throw invalid_input("halve-and-add needs the number of points");
        if (p.infinity) return p;
        if (!curve.kills_vartime(points, p.x)) {
            throw invalid_input("the order of the point does not divide " + points.str());
        }
        return run(curve, halver, p, k, points >> lsb(points));
    }

    template <binary_modulus Modulus>
        requires binary_coordinates<Coordinates, binary_element<Modulus>>
    binary_point<Modulus> operator()(const binary_group<Modulus>& group, const integer& k,
                                     const binary_point<Modulus>& p) const {
        const auto& curve = group.curve();
        if (group.contains(p)) return run(curve, detail::point_halver(curve), p, k, group.order());
        return halve_and_add_vartime{window, group.order() * group.cofactor()}(curve, k, p);
    }

private:
    /// For odd m with 4mp = O. As 4p has odd order, kp = floor(k/4) (4p) + (k mod 4) p serves the
    /// points that do not.
    template <binary_modulus Modulus>
    binary_point<Modulus> run(const binary_curve<Modulus>& curve,
                              const detail::point_halver<Modulus>& halver,
                              const binary_point<Modulus>& p, const integer& k,
                              const integer& m) const {
        if (!halver.has_odd_order_vartime(p)) {
            const integer rest = mod(k, 4);
            return curve.add(run(curve, halver, curve.twice(curve.twice(p)), (k - rest) / 4, m),
                             curve.multiply_vartime(rest, p));
        }
        // With 2^t k = sum of d_i 2^i mod m, kp is the sum of d_i p / 2^(t - i). Here i < t.
        const int t = bit_length(m) + 1;
        const int width = detail::gf2::window_width(window, t);
        if (p.infinity) return p;
        std::vector<int> digits = detail::signed_digits(mod(k << t, m), width);
        digits.resize(t);

        const detail::gf2::complete_law<Coordinates, Modulus> law(curve);
        std::vector sums(std::size_t{1} << (width - 2), law.infinity());  // for |d| = 1, 3, 5...
        detail::lambda_point<Modulus> half = halver.halve_vartime(p);
        for (int i = t - 1; i >= 0; --i, half = halver.halve_vartime(half)) {
            if (digits[i] == 0) continue;
            const auto term = law.from_lambda(half.x, half.lambda);
            law.add_to(sums[std::abs(digits[i]) / 2], digits[i] > 0 ? term : law.negated(term));
        }
        law.scale(sums);
        auto total = law.infinity();
        for (int bit = width - 2; bit >= 0; --bit) {
            law.double_in_place(total);
            for (std::size_t j = 0; j < sums.size(); ++j) {
                if (((2 * j + 1) >> bit & 1) != 0) law.add_to(total, sums[j]);
            }
        }
        return law.to_affine(total);
    }
};

/// A policy that computes kp for a point that is known to be on the curve.
template <class Method, class Modulus>
concept binary_multiplication =
    std::is_invocable_r_v<binary_point<Modulus>, const Method&, const binary_curve<Modulus>&,
                          const integer&, const binary_point<Modulus>&>;

/// Returns kp, by the chosen method. Throws invalid_input if p is not on the curve.
template <binary_modulus Modulus, binary_multiplication<Modulus> Method = lopez_dahab_ladder>
binary_point<Modulus> multiply(const binary_curve<Modulus>& curve, const integer& k,
                               const binary_point<Modulus>& p, const Method& method = {}) {
    curve.require(p);
    return method(curve, k, p);
}

/// The same for any point of the group's curve, in the subgroup or not.
template <binary_modulus Modulus, binary_multiplication<Modulus> Method = lopez_dahab_ladder>
binary_point<Modulus> multiply(const binary_group<Modulus>& group, const integer& k,
                               const binary_point<Modulus>& p, const Method& method = {}) {
    group.curve().require(p);
    if constexpr (requires { method(group, k, p); }) {
        return method(group, k, p);
    } else {
        return method(group.curve(), k, p);
    }
}

}  // namespace ecmath
