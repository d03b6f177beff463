// Newton's iteration in Z_q. Ring is unramified_ring, or a type with the same operations.
#pragma once

#include <ecmath/core/error.hpp>
#include <ecmath/padic/element.hpp>

#include <utility>

namespace ecmath {

/// 1/a mod 2^bits, from y = 1/a mod 2^y.bits(). A step squares the error 1 - ay.
template <class Ring>
padic_element refine_inverse(const Ring& ring, const padic_element& a, padic_element y, int bits) {
    if (y.bits() < 1) throw invalid_input("an inverse needs at least one known bit");
    if (y.bits() >= bits) return y;
    y = refine_inverse(ring, a, std::move(y), (bits + 1) / 2);
    const int h = y.bits();
    const auto error = ring.sum(bits - h, {ring.sum(bits, {1, -ring.multiply(a, y, bits)}) >> h});
    return ring.sum(bits, {y, ring.multiply(y, error, bits - h) << h});
}

/// 1/a mod 2^bits. Throws invalid_input unless a is a unit.
template <class Ring>
padic_element inverse(const Ring& ring, const padic_element& a, int bits) {
    const auto residue = ring.residue(a);
    if (is_zero(residue)) throw invalid_input("a multiple of 2 has no inverse in Z_q");
    const bool is_one = residue == ring.residue_field().one();
    return refine_inverse(ring, a, ring.lift(is_one ? residue : inverse(residue)), bits);
}

/// The 1/sqrt(a) that is 1 mod 4, mod 2^bits. It depends on a mod 2^(bits + 1), and the ring needs
/// that precision. Throws invalid_input unless a = 1 mod 8.
template <class Ring>
padic_element inverse_sqrt(const Ring& ring, const padic_element& a, int bits) {
    if (bits <= 3) {
        if (ring.valuation(ring.sum(3, {a, -1})) < 3) {
            throw invalid_input("inverse_sqrt needs an element that is 1 mod 8");
        }
        return ring.sum(bits, {ring.sum(4, {3, -a}) >> 1});
    }
    // y += y(1 - ay^2)/2 goes from h bits to 2h - 1.
    const int h = bits / 2 + 1;
    const auto y = inverse_sqrt(ring, a, h);
    const auto error =
        ring.sum(bits + 1, {1, -ring.multiply(a, ring.square(y, bits + 1), bits + 1)});
    const auto step = ring.multiply(y, ring.sum(bits - h, {error >> (h + 1)}), bits - h);
    return ring.sum(bits, {y, step << h});
}

}  // namespace ecmath
