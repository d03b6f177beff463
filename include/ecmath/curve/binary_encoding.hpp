// Points of a binary curve as the octet strings of SEC 1 and X9.62. Variable time.
#pragma once

#include <ecmath/curve/binary_curve.hpp>

namespace ecmath {

/// The value is the first byte. Where the form carries a bit, that bit is added to it.
enum class point_format : std::uint8_t {
    compressed = 2,    ///< x, and the constant term of y/x
    uncompressed = 4,  ///< x and y
    hybrid = 6,        ///< x, y and that bit
};

/// The bit that tells p from -p: the constant term of y/x, or 0 if x = 0.
template <binary_modulus Modulus>
bool compression_bit(const binary_point<Modulus>& p) {
    return !p.infinity && (p.y * inverse_or_zero(p.x)).bit(0);
}

/// The point at infinity is one zero byte.
template <binary_modulus Modulus>
std::vector<std::uint8_t> encode_point(const binary_curve<Modulus>& curve,
                                       const binary_point<Modulus>& p,
                                       point_format format = point_format::uncompressed) {
    curve.require(p);
    std::vector<std::uint8_t> octets{0};
    if (p.infinity) return octets;
    octets[0] = static_cast<std::uint8_t>(format);
    if (format != point_format::uncompressed && compression_bit(p)) ++octets[0];
    const auto append = [&](const binary_element<Modulus>& coordinate) {
        for (const std::uint8_t byte : curve.field().to_bytes(coordinate)) octets.push_back(byte);
    };
    append(p.x);
    if (format != point_format::compressed) append(p.y);
    return octets;
}

/// Any of the forms. Throws invalid_input if the string is malformed, a coordinate is out of range,
/// or the point is not on the curve.
template <binary_modulus Modulus>
binary_point<Modulus> decode_point(const binary_curve<Modulus>& curve,
                                   std::span<const std::uint8_t> octets) {
    if (octets.empty()) throw invalid_input("the encoded point is empty");
    const int tag = octets[0];
    if (tag == 1 || tag == 5 || tag > 7) {
        throw invalid_input("an encoded point starts with the byte 0, 2, 3, 4, 6 or 7, not " +
                            std::to_string(tag));
    }
    const auto width = static_cast<std::size_t>(curve.field().byte_count());
    const std::size_t size = 1 + (tag == 0 ? 0 : tag < 4 ? width : 2 * width);
    if (octets.size() != size) {
        throw invalid_input("an encoded point that starts with the byte " + std::to_string(tag) +
                            " has " + std::to_string(size) + " bytes on this curve, not " +
                            std::to_string(octets.size()));
    }
    if (tag == 0) return {};
    const auto x = curve.field().from_bytes(octets.subspan(1, width));
    const auto p = tag < 4 ? curve.lift_x(x, tag == 3)
                           : binary_point<Modulus>{x, curve.field().from_bytes(octets.last(width))};
    if (!p) throw invalid_input("no point on the curve has the abscissa " + to_hex(x));
    curve.require(*p);
    if ((tag > 4 || is_zero(x)) && compression_bit(*p) != (tag % 2 == 1)) {
        throw invalid_input("the first byte of the encoded point contradicts its coordinates");
    }
    return *p;
}

}  // namespace ecmath
