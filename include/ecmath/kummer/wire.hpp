// Points of a Kummer surface as bytes, for a field of at most 128 bits. An element is 16 bytes,
// little-endian and fully reduced. Encoding takes constant time; decoding is for public input, and
// does not test that the point is on a surface.
#pragma once

#include <ecmath/core/config.hpp>
#include <ecmath/core/ct.hpp>
#include <ecmath/core/detail/hex.hpp>
#include <ecmath/core/detail/message.hpp>
#include <ecmath/core/error.hpp>
#include <ecmath/field/ladder_field.hpp>
#include <ecmath/kummer/detail/bytes.hpp>
#include <ecmath/kummer/gaudry_ladder.hpp>
#include <ecmath/kummer/point.hpp>
#include <ecmath/kummer/secret.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <span>

namespace ecmath {

/// The encodings of a point. Each value is the length in bytes.
enum class wire_format : std::uint8_t {
    compressed = 32,  ///< Renes and Smith's, on the Gaudry-Schost surface
    ratios = 48,      ///< (x/y, x/z, x/t): the sender's one inversion also serves the receiver
    blinded = 64,     ///< (rx, ry, rz, rt) for a random r: the sender inverts nothing
};

namespace detail {

/// The format that has this many bytes.
inline wire_format wire_format_of(std::size_t size) {
    if (size != 32 && size != 48 && size != 64) {
        throw detail::with_message<invalid_input>("a Kummer point has 32, 48 or 64 bytes, not %zu",
                                                  size);
    }
    return static_cast<wire_format>(size);
}

}  // namespace detail

/// The bytes of a point in any format. It converts to std::span.
class encoded_point {
public:
    /// Bytes that are all zero, which are no point.
    explicit encoded_point(wire_format format = wire_format::ratios)
        : format_{detail::wire_format_of(static_cast<std::size_t>(format))} {}
    /// Copies these bytes. Throws invalid_input unless there are 32, 48 or 64.
    explicit encoded_point(std::span<const std::uint8_t> bytes)
        : format_{detail::wire_format_of(bytes.size())} {
        std::copy(bytes.begin(), bytes.end(), bytes_.begin());
    }

    /// The format, which the length implies.
    [[nodiscard]] wire_format format() const { return format_; }
    /// The number of bytes.
    [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(format_); }
    /// The bytes, which `begin()` and `end()` also give as a range.
    [[nodiscard]] std::uint8_t* data() { return bytes_.data(); }
    [[nodiscard]] const std::uint8_t* data() const { return bytes_.data(); }
    [[nodiscard]] std::uint8_t* begin() { return data(); }
    [[nodiscard]] std::uint8_t* end() { return data() + size(); }
    [[nodiscard]] const std::uint8_t* begin() const { return data(); }
    [[nodiscard]] const std::uint8_t* end() const { return data() + size(); }

    friend bool operator==(const encoded_point&, const encoded_point&) = default;

    /// Writes the bytes in hex. Variable time.
    template <class Char, class Traits>
    friend std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out,
                                                        const encoded_point& p) {
        return out << detail::hex_bytes({p.data(), p.size()}).c_str();
    }

private:
    std::array<std::uint8_t, 64> bytes_{};
    wire_format format_;
};

namespace detail {

template <class Field>
void require_wire_field(const Field& field) {
    if (field.bits() > 128) {
        throw with_message<limit_exceeded>(
            "the wire formats hold fields of at most 128 bits, not %d", field.bits());
    }
}

/// Into bytes that are zero, and no fewer than the words of p.
template <class E>
void write_element(const E& a, u8* to) {
    auto words = a.to_words();
    write_words(words, to);
    ct::wipe(words.data(), 8 * words.size());  // a general field returns them on the heap
}

template <class Field, std::size_t Words>
typename Field::element read_element(const Field& field, const std::array<u64, Words>& words) {
    const std::span<const u64> p = field.modulus_words();
    const auto modulus = [&](std::size_t i) { return i < p.size() ? p[i] : 0; };
    std::size_t top = Words - 1;
    while (top > 0 && words[top] == modulus(top)) --top;
    if (words[top] >= modulus(top)) {
        throw invalid_input("the point is not in canonical form: an entry is not below p");
    }
    return field.from_words(words);
}

/// (x/y, x/z, x/t) from 1/(yzt), in 6M. Returns false, as a secret, if a coordinate is zero.
template <class E>
ct::mask write_ratios(const kummer_point<E>& p, const E& inverse_yzt, u8* to,
                      std::size_t width = 16) {
    const E scale = p.x * inverse_yzt;
    const E by_y = scale * p.y;
    write_element(scale * p.z * p.t, to);
    write_element(by_y * p.t, to + width);
    write_element(by_y * p.z, to + 2 * width);
    return ~zero_mask(scale);
}

inline invalid_input no_ratios() {
    return invalid_input{"the result has a zero coordinate, and so no 48-byte form"};
}

/// (rx, ry, rz, rt), with a fresh r from the operating system's generator.
template <std::size_t Words, class Field>
void write_blinded(const Field& field, const kummer_point<typename Field::element>& p, u8* to) {
    auto r = field.from_int(0);
    while (vanishes(r)) {
        const auto random = secret_bytes<8 * (Words + 2)>::random();
        r = field.from_words(read_words<Words + 2>(random.bytes().data()));
    }
    for (int i = 0; i < 4; ++i) write_element(r * p[i], to + 8 * Words * i);
}

/// From three ratios or four coordinates, each of this many words.
template <std::size_t Words, class Field>
prepared_point<typename Field::element> read_point(const Field& field, std::span<const u8> bytes) {
    const auto entry = [&](std::size_t i) {
        return read_element(field, read_words<Words>(&bytes[8 * Words * i]));
    };
    if (bytes.size() == 32 * Words) return kummer_point{entry(0), entry(1), entry(2), entry(3)};

    const kummer_point r{field.from_int(1), entry(0), entry(1), entry(2)};
    const auto vw = r.z * r.t;
    const auto uvw = r.y * vw;
    if (vanishes(uvw)) throw invalid_input("the point has a zero entry");
    return {{uvw, vw, r.y * r.t, r.y * r.z}, r};
}

/// What every key exchange asks of a point that comes in.
template <class Surface>
void require_usable_point(const Surface& surface, const typename Surface::point& p) {
    if (!surface.contains(p)) throw invalid_input("the point is not on the surface");
    if (surface.is_node(p)) throw invalid_input("the point has low order");
    if (has_zero_coordinate(p).reveal()) throw invalid_input("the point has a zero coordinate");
}

inline invalid_input useless_key() {
    return invalid_input{"the secret key is a multiple of the group's order"};
}

}  // namespace detail

/// The 48-byte form. Throws invalid_input if a coordinate is zero.
template <ladder_field Field>
encoded_point encode_ratios(const Field& field, const kummer_point<typename Field::element>& p) {
    detail::require_wire_field(field);
    encoded_point bytes{wire_format::ratios};
    if (!detail::write_ratios(p, inverse_or_zero(p.y * p.z * p.t), bytes.data()).reveal())
        throw detail::no_ratios();
    return bytes;
}

/// The 64-byte form, with a fresh factor from the operating system's generator.
template <ladder_field Field>
encoded_point encode_blinded(const Field& field, const kummer_point<typename Field::element>& p) {
    detail::require_wire_field(field);
    encoded_point bytes{wire_format::blinded};
    detail::write_blinded<2>(field, p, bytes.data());
    return bytes;
}

/// Reads the 48-byte or the 64-byte form. Refuses an entry that is not below p, and a zero ratio.
template <ladder_field Field>
prepared_point<typename Field::element> decode_point(const Field& field,
                                                     std::span<const std::uint8_t> bytes) {
    detail::require_wire_field(field);
    if (detail::wire_format_of(bytes.size()) == wire_format::compressed) {
        throw invalid_input("only the Gaudry-Schost surface has a 32-byte form");
    }
    return detail::read_point<2>(field, bytes);
}

}  // namespace ecmath
