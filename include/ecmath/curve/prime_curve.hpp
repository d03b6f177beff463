// The group of y^2 = x^3 + ax + b over F_p, p > 3. Variable time, but for multiply_ladder.
#pragma once

#include <ecmath/core/ct.hpp>
#include <ecmath/core/integer.hpp>
#include <ecmath/curve/detail/secret_multiple.hpp>
#include <ecmath/curve/detail/secret_words.hpp>
#include <ecmath/curve/weierstrass_curve.hpp>
#include <ecmath/field/fixed_prime_field.hpp>
#include <ecmath/field/prime_field.hpp>
#include <ecmath/field/prime_integers.hpp>

#include <algorithm>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace ecmath {

/// A point of a prime_curve.
using prime_point = affine_point<prime_element>;

/// The curve y^2 = x^3 + ax + b over F_p, for p > 3. It is a weierstrass_curve with a constant-time
/// multiple. lift_x gives the even y.
class prime_curve : public weierstrass_curve<prime_field> {
public:
    /// The curve with these coefficients. Integers are taken modulo p. Throws invalid_input if p =
    /// 3, or the curve is singular.
    prime_curve(const prime_field& field, const element& a, const element& b)
        : weierstrass_curve(unchecked{}, field, short_form(field, a, b)) {
        if (field.bits() <= 2) throw invalid_input("a short Weierstrass curve needs p > 3");
        if (is_zero(discriminant())) {
            throw invalid_input("the curve is singular: 4a^3 + 27b^2 = 0 modulo p");
        }
    }
    prime_curve(const prime_field& field, const integer& a, const integer& b)
        : prime_curve{field, to_element(field, a), to_element(field, b)} {}

    /// The same over the run-time type of a fixed field. Secret multiples keep that field's
    /// arithmetic.
    template <prime_modulus Modulus>
    prime_curve(const fixed_prime_field<Modulus>& field, const integer& a, const integer& b)
        : prime_curve{field.run_time(), a, b} {
        tuned_ = in_fixed_field<Modulus>;
    }

    /// The coefficient of x.
    [[nodiscard]] const element& a() const { return coefficients().a4; }
    /// The constant coefficient.
    [[nodiscard]] const element& b() const { return coefficients().a6; }

    /// The twist by the least non-residue c: y^2 = x^3 + ac^2 x + bc^3.
    [[nodiscard]] prime_curve quadratic_twist() const {
        const auto twisted = weierstrass_curve::quadratic_twist().coefficients();
        return {field(), twisted.a4, twisted.a6};
    }

    /// -P.
    [[nodiscard]] static point negate(const point& p) { return p.infinity ? p : point{p.x, -p.y}; }

    /// kP by a fixed sequence of doublings and additions, for the low `bits` bits of k, in words
    /// from the least significant. The time depends on `bits`, but not on k.
    [[nodiscard]] point multiply_ladder(std::span<const std::uint64_t> k, int bits,
                                        const point& p) const {
        detail::require_scalar_bits(k, bits);
        point result = p.infinity          ? p
                       : tuned_ != nullptr ? tuned_(*this, k, bits, p)
                                           : detail::secret_multiple(field(), a(), k, bits, p);
        ct::wipe_stack<detail::secret_multiple_frames<element>>();
        return result;
    }
    /// The same for all of k.
    [[nodiscard]] point multiply_ladder(std::span<const std::uint64_t> k, const point& p) const {
        return multiply_ladder(k, 64 * static_cast<int>(k.size()), p);
    }
    /// The same for k in big-endian bytes.
    [[nodiscard]] point multiply_ladder(std::span<const std::uint8_t> k, const point& p) const {
        const detail::secret_words secret(k);
        return multiply_ladder(secret.words(), 8 * static_cast<int>(k.size()), p);
    }
    /// The same, on as many bits as p or k has. An integer shows its sign and length.
    [[nodiscard]] point multiply_ladder(const integer& k, const point& p) const {
        const int bits = std::max(bit_length(k), field().bits());
        const detail::secret_words secret(k, bits);
        return multiply_ladder(secret.words(), bits, k < 0 ? negate(p) : p);
    }

private:
    using secret_multiplier = point (*)(const prime_curve&, std::span<const std::uint64_t>, int,
                                        const point&);

    /// Not inlined, so that its frame can be erased.
    template <class Modulus>
    ECMATH_NOINLINE static point in_fixed_field(const prime_curve& curve,
                                                std::span<const std::uint64_t> k, int bits,
                                                const point& p) {
        const fixed_prime_field<Modulus> fixed;
        const auto own = [&](const element& c) { return fixed.from_words(c.to_words()); };
        const auto product = detail::secret_multiple(fixed, own(curve.a()), k, bits,
                                                     affine_point{own(p.x), own(p.y)});
        point result{curve.field().from_words(product.x.to_words()),
                     curve.field().from_words(product.y.to_words())};
        result.infinity = product.infinity;
        return result;
    }

    secret_multiplier tuned_ = nullptr;
};

/// The short form, by the map of find_short_form. Throws invalid_input if p = 3.
inline prime_curve make_prime_curve(const weierstrass_curve<prime_field>& curve) {
    auto a = curve.coefficients();
    if (!curve.is_short()) {
        const auto map = find_short_form(curve.field(), a);
        if (!map) throw invalid_input(detail::no_short_form(false));
        a = change_variables(a, *map);
    }
    return {curve.field(), a.a4, a.a6};
}

/// kP in constant time. Throws invalid_input if p is not on the curve.
inline prime_point multiply(const prime_curve& curve, const integer& k, const prime_point& p) {
    curve.require(p);
    return curve.multiply_ladder(k, p);
}

/// The same for any equation over a prime field of either type, on its short form. Throws
/// invalid_input if p = 3.
template <finite_field Field>
    requires(std::same_as<Field, prime_field> || prime_modulus<typename Field::modulus>)
affine_point<element_t<Field>> multiply(const weierstrass_curve<Field>& curve, const integer& k,
                                        const affine_point<element_t<Field>>& p) {
    curve.require(p);
    const Field& field = curve.field();
    if (field.bits() <= 2) throw invalid_input("there is no constant-time multiple over F_3");
    const auto zero = field.zero();
    const auto map = curve.is_short() ? isomorphism<element_t<Field>>{field.one(), zero, zero, zero}
                                      : find_short_form(field, curve.coefficients()).value();
    const int bits = std::max(bit_length(k), field.bits());
    const detail::secret_words secret(k, bits);
    const auto a = change_variables(curve.coefficients(), map).a4;
    auto product = [&]() __attribute__((noinline)) {
        if (p.infinity) return p;
        return map.preimage(detail::secret_multiple(field, a, secret.words(), bits,
                                                    map(k < 0 ? curve.negate(p) : p)));
    }();
    ct::wipe_stack<detail::secret_multiple_frames<element_t<Field>>>();
    return product;
}

}  // namespace ecmath
