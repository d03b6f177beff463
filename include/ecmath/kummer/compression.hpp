// Points of the Gaudry-Schost surface in 32 bytes, after Renes and Smith. A linear map moves the
// identity, a double point of the surface, to (0 : 0 : 0 : 1). Seen from there, the quartic is a
// quadratic k2 z^2 - 2 k3 z + k4 = 0 in the last coordinate, so one bit stands for z.
#pragma once

#include <ecmath/core/config.hpp>
#include <ecmath/core/ct.hpp>
#include <ecmath/core/error.hpp>
#include <ecmath/field/p127.hpp>
#include <ecmath/kummer/detail/bytes.hpp>
#include <ecmath/kummer/point.hpp>
#include <ecmath/kummer/wire.hpp>

#include <array>
#include <cstdint>
#include <span>

namespace ecmath {

/// Writes and reads the 32-byte form of a point of the Gaudry-Schost surface.
class gaudry_schost_compression {
public:
    /// The type of the field's elements.
    using element = p127_field::element;
    /// The type of a point.
    using point = kummer_point<element>;

    /// The surface's identity.
    static constexpr std::array<std::int32_t, 4> theta{11, -22, -19, -3};

    /// The 32 bytes of any point of the surface, in constant time.
    static encoded_point encode(const point& p) {
        const point l = transform(kappa, p);
        element pivot = l.t;
        for (const element& preferred : {l.x, l.y, l.z})
            pivot = select(zero_mask(preferred), pivot, preferred);
        const element scale = inverse_or_zero(pivot);
        const point s = l * point{scale, scale, scale, scale};
        const quadratic k{s.x, s.y, s.z};

        encoded_point bytes{wire_format::compressed};
        detail::write_element(s.x, bytes.data());
        detail::write_element(s.y, bytes.data() + 16);
        bytes.data()[15] |= parity(s.z) << 7;
        bytes.data()[31] |= parity(k.k2 * s.t - k.k3) << 7;
        return bytes;
    }

    /// The point with these bytes, which are public. Whatever it returns is on the surface. Throws
    /// invalid_input unless they are the canonical form of a point.
    static point decode(std::span<const std::uint8_t, 32> bytes) {
        const auto entry = [&](int i) {
            auto words = detail::read_words<2>(&bytes[16 * i]);
            words[1] &= ~std::uint64_t{0} >> 1;
            return detail::read_element(p127_field{}, words);
        };
        const element g = entry(0);
        const element h = entry(1);
        const element tau = p127_field::from_int(bytes[15] >> 7);
        const quadratic k{g, h, tau};

        point l{{}, {}, {}, p127_field::one()};
        if (!is_zero(k.k2)) {
            const auto even = sqrt_vartime(square(k.k3) - k.k2 * k.k4);
            if (!even) throw invalid_input("no point of the surface has this 32-byte form");
            l = {k.k2 * g, k.k2 * h, k.k2 * tau, bytes[31] >> 7 == 0 ? k.k3 + *even : k.k3 - *even};
        } else if (!is_zero(k.k3)) {
            const element twice = k.k3 + k.k3;
            l = {twice * g, twice * h, twice * tau, k.k4};
        }
        const point p = transform(theta, l);
        if (encode(p) != encoded_point{bytes})
            throw invalid_input("the point is not in canonical form");
        return p;
    }

private:
    /// The Hadamard transform of 1/H(theta), cleared of denominators.
    static constexpr std::array<std::int32_t, 4> kappa{-961, 128, 569, 1097};

    static std::uint8_t parity(const element& a) { return a.to_words()[0] & 1; }

    /// r_i = sum of c[3 - (i xor j)] p_j. The maps by kappa and by theta are inverse up to a
    /// factor.
    static point transform(const std::array<std::int32_t, 4>& c, const point& p) {
        std::array<element, 4> r;
        for (int i = 0; i < 4; ++i) {
            for (int j = 0; j < 4; ++j) r[i] = r[i] + p[j] * small_integer{c[3 - (i ^ j)]};
        }
        return {r[0], r[1], r[2], r[3]};
    }

    /// The coefficients at (g : h : tau), where tau is 0 or 1. Their scale fixes the sign bit.
    struct quadratic {
        element k2, k3, k4;

        quadratic(const element& g, const element& h, const element& tau) {
            const auto n = [](std::int64_t value) { return p127_field::from_int(value); };
            constexpr std::int64_t q = 12259;
            const element gg = square(g);
            const element hh = square(h);
            const element gh = g * h;
            k2 = n(7475 * 7475) * gg + n(q * q) * hh + n(11275 * 11275) * tau -
                 n(2 * q) * (n(4625) * gh + tau * (n(3575) * g - n(9625) * h));
            k3 = n(q) * (n(3575) * h * (gg + tau) - n(9625) * g * (hh + tau) +
                         n(4625) * tau * (gg + hh)) -
                 n(6009 * 43991) * tau * gh;
            k4 = square(n(11275) * gh) +
                 tau * (n(q * q) * gg + n(7475 * 7475) * hh -
                        n(2 * q) * gh * (n(3575) * h - n(9625) * g + n(4625)));
        }
    };
};

}  // namespace ecmath
