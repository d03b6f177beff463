// The subgroup of prime order on a binary curve: keys, their encodings as in SEC 1 and X9.62, their
// validation, and Diffie-Hellman. Secret keys are handled in constant time. All else is public.
#pragma once

#include <ecmath/core/detail/system/entropy.hpp>
#include <ecmath/curve/binary_curve.hpp>
#include <ecmath/curve/binary_halving.hpp>
#include <ecmath/curve/curve_model.hpp>

namespace ecmath {

/// The encodings of a point in SEC 1. The value is the first byte. Where the form carries a bit,
/// that bit is added to it.
enum class point_format : std::uint8_t {
    compressed = 2,    ///< It has x, and the constant term of y/x.
    uncompressed = 4,  ///< It has x and y.
    hybrid = 6,        ///< It has x, y and that bit.
};

namespace detail {

/// The bit that tells p from -p: the constant term of y/x, or 0 if x = 0.
template <binary_modulus Modulus>
bool compression_bit(const binary_point<Modulus>& p) {
    return !p.infinity && (p.y * inverse_or_zero(p.x)).bit(0);
}

}  // namespace detail

/// The octets of a point, as in SEC 1. The point at infinity is one zero byte. Throws invalid_input
/// if p is not on the curve.
template <binary_modulus Modulus>
std::vector<std::uint8_t> encode_point(const binary_curve<Modulus>& curve,
                                       const binary_point<Modulus>& p,
                                       point_format format = point_format::uncompressed) {
    curve.require(p);
    std::vector<std::uint8_t> octets{0};
    if (p.infinity) return octets;
    octets[0] = static_cast<std::uint8_t>(format);
    if (format != point_format::uncompressed && detail::compression_bit(p)) ++octets[0];
    const auto append = [&](const binary_element<Modulus>& coordinate) {
        for (const std::uint8_t byte : curve.field().to_bytes(coordinate)) octets.push_back(byte);
    };
    append(p.x);
    if (format != point_format::compressed) append(p.y);
    return octets;
}

/// Reads a point in any point_format. Throws invalid_input if the string is malformed, a coordinate
/// is out of range, or the point is not on the curve.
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
    if ((tag > 4 || is_zero(x)) && detail::compression_bit(*p) != (tag % 2 == 1)) {
        throw invalid_input("the first byte of the encoded point contradicts its coordinates");
    }
    return *p;
}

/// The outcome of validating a public key.
enum class key_status : std::uint8_t {
    valid,         ///< It is a point of the subgroup, other than O.
    at_infinity,   ///< It is the point at infinity.
    out_of_range,  ///< A coordinate is not an element of the field.
    off_curve,     ///< It does not satisfy the equation.
    wrong_order,   ///< It is on the curve, but outside the subgroup.
};

/// Which abscissa is the shared secret, for a secret key d and a peer's key Q.
enum class ecdh_mode : std::uint8_t {
    plain,     ///< x(dQ), as in SEC 1's first primitive and in OpenSSL by default
    cofactor,  ///< x(hdQ), as in NIST SP 800-56A
};

/// The subgroup of prime order on a binary curve, with keys and Diffie-Hellman. It is immutable, so
/// threads may share one. A secret key is big-endian bytes of any length, with a value from 1 to
/// order - 1; a call reveals whether it is in that range, and nothing else about it.
template <binary_modulus Modulus = runtime_modulus>
class binary_group {
public:
    /// The type of a point.
    using point = binary_point<Modulus>;

    /// Throws invalid_input unless the generator has this odd prime order, and order * cofactor is
    /// a possible number of points.
    binary_group(binary_curve<Modulus> curve, const point& generator, integer order,
                 integer cofactor)
        : curve_(std::move(curve)), order_(std::move(order)), cofactor_(std::move(cofactor)) {
        const integer q = detail::power_of_two(curve_.field().degree());
        const integer frobenius_trace = q + 1 - order_ * cofactor_;
        if (frobenius_trace * frobenius_trace > 4 * q) {
            throw invalid_input("order * cofactor is outside the Hasse interval");
        }
        if (order_ == 2 || !is_prime(order_)) throw invalid_input("the order is not an odd prime");
        if (generator.infinity) throw invalid_input("the generator is the point at infinity");
        curve_.require(generator);
        generator_ = {curve_.field().adopt(generator.x), curve_.field().adopt(generator.y)};
        if (!curve_.kills_vartime(order_, generator_.x)) {
            throw invalid_input("the generator does not have the stated order");
        }
        // Above 4 sqrt(q), the order has only one multiple in the interval: the number of points.
        if (order_ * order_ > 16 * q && (cofactor_ == 2 || cofactor_ == 4)) halver_.emplace(curve_);
    }

    /// The curve.
    [[nodiscard]] const binary_curve<Modulus>& curve() const { return curve_; }
    /// The generator of the subgroup.
    [[nodiscard]] const point& generator() const { return generator_; }
    /// The prime order of the subgroup.
    [[nodiscard]] const integer& order() const { return order_; }
    /// The number of points of the curve, divided by the order.
    [[nodiscard]] const integer& cofactor() const { return cofactor_; }

    /// Whether p is on the curve and order * p = O. For the cofactors 2 and 4 traces decide that,
    /// with no scalar multiplication.
    [[nodiscard]] bool contains(const point& p) const {
        if (!curve_.contains(p)) return false;
        if (halver_) return halver_->has_odd_order_vartime(p);
        return p.infinity || curve_.kills_vartime(order_, p.x);
    }

    /// Full public-key validation, as in SEC 1 and SP 800-56A.
    [[nodiscard]] key_status validate(const point& p) const {
        if (p.infinity) return key_status::at_infinity;
        if (contains(p)) return key_status::valid;
        return curve_.contains(p) ? key_status::wrong_order : key_status::off_curve;
    }

    [[nodiscard]] key_status validate(const integer& x, const integer& y) const {
        const auto& field = curve_.field();
        if (x < 0 || y < 0 || bit_length(x | y) > field.degree()) return key_status::out_of_range;
        return validate({to_element(field, x), to_element(field, y)});
    }

    /// Throws invalid_input, with the cause, unless the octets are a valid public key.
    [[nodiscard]] point decode_public_key(std::span<const std::uint8_t> octets) const {
        point p = decode_point(curve_, octets);
        require_valid(p);
        return p;
    }

    /// A uniform secret key, from the operating system's generator.
    [[nodiscard]] std::vector<std::uint8_t> random_secret() const {
        return draw_secret(detail::fill_from_system);
    }
    /// The same from the caller's generator, which for real keys must be a cryptographic one.
    template <word_generator Random>
    [[nodiscard]] std::vector<std::uint8_t> random_secret(Random& generator) const {
        return draw_secret([&](std::span<std::uint8_t> bytes) {
            for (std::uint8_t& b : bytes) b = static_cast<std::uint8_t>(generator());
        });
    }

    /// The secret times the generator. Throws invalid_input if the secret is out of range.
    [[nodiscard]] point public_key(std::span<const std::uint8_t> secret) const {
        const secret_words k(secret, order_words().size());
        require_in_range(k);
        return curve_.multiply_ladder(k.words(), bit_length(order_), generator_);
    }

    /// The shared abscissa, in the field's byte_count() bytes. The peer's key is validated in full.
    /// Throws invalid_input if either key is not valid.
    [[nodiscard]] std::vector<std::uint8_t> shared_secret(std::span<const std::uint8_t> secret,
                                                          const point& peer,
                                                          ecdh_mode mode = ecdh_mode::plain) const {
        require_valid(peer);
        const point base =
            mode == ecdh_mode::plain ? peer : curve_.multiply_vartime(cofactor_, peer);
        if (base.infinity) throw invalid_input("the cofactor is a multiple of the order");
        auto shared = shared_abscissa(secret, base);
        detail::gf2::wipe_ladder_frames(detail::gf2::access::core(curve_.field()));
        return shared;
    }

    /// The same, for a peer's key in any of SEC 1's encodings.
    [[nodiscard]] std::vector<std::uint8_t> shared_secret(std::span<const std::uint8_t> secret,
                                                          std::span<const std::uint8_t> peer,
                                                          ecdh_mode mode = ecdh_mode::plain) const {
        return shared_secret(secret, decode_point(curve_, peer), mode);
    }

private:
    using secret_words = detail::secret_words;

    template <class Fill>
    [[nodiscard]] std::vector<std::uint8_t> draw_secret(const Fill& fill) const {
        const int bits = bit_length(order_);
        std::vector<std::uint8_t> secret((bits + 7) / 8);
        do {
            fill(secret);
            secret[0] &= 0xff >> (-bits & 7);
        } while (!is_in_range(secret_words(secret, order_words().size())));
        return secret;
    }

    [[nodiscard]] std::span<const std::uint64_t> order_words() const {
        return detail::gf2::magnitude(order_);
    }

    [[nodiscard]] bool is_in_range(const secret_words& k) const {
        const auto n = order_words();
        std::uint64_t borrow = 0;  // of k - n
        std::uint64_t any = 0;
        for (std::size_t i = 0; i < k.words().size(); ++i) {
            const std::uint64_t u = k.words()[i], v = i < n.size() ? n[i] : 0;
            borrow = ((~u & v) | (~(u ^ v) & (u - v - borrow))) >> 63;
            any |= u;
        }
        return (ct::mask::from_bit(borrow) & ct::mask::is_nonzero(any)).reveal();
    }

    void require_in_range(const secret_words& k) const {
        if (!is_in_range(k)) throw invalid_input("a secret key must be from 1 to the order - 1");
    }

    /// In a frame of its own, which the caller then erases.
    [[nodiscard]] ECMATH_NOINLINE std::vector<std::uint8_t> shared_abscissa(
        std::span<const std::uint8_t> secret, const point& base) const {
        using detail::gf2::access;
        const secret_words k(secret, order_words().size());
        require_in_range(k);
        const auto& field = curve_.field();
        auto x = field.adopt(base.x);
        detail::gf2::ladder_abscissa(access::core(field), access::data(curve_.b()), access::data(x),
                                     k.words().data(), bit_length(order_));
        auto shared = field.to_bytes(x);
        ct::wipe(access::data(x), x.words().size_bytes());
        return shared;
    }

    void require_valid(const point& p) const {
        const key_status status = validate(p);
        if (status == key_status::valid) return;
        curve_.require(p);
        throw invalid_input(status == key_status::at_infinity
                                ? "the public key is the point at infinity"
                                : "the public key is not in the subgroup of prime order");
    }

    binary_curve<Modulus> curve_;
    point generator_;
    integer order_;
    integer cofactor_;
    std::optional<detail::point_halver<Modulus>>
        halver_;  ///< if the subgroup is all points of odd order
};

/// The group of a curve from a file, a search or named_curve, in a field of the caller's that has
/// the same polynomial. A curve in general form is moved to the short form. Throws invalid_input if
/// it lacks a generator and its order. Without a field, one is made.
template <binary_modulus Modulus>
binary_group<Modulus> make_binary_group(const binary_field<Modulus>& field,
                                        const curve_description& description) {
    const auto model = make_curve_model(binary_field<>(field), description);
    const binary_curve<> curve = make_binary_curve(model.curve());
    if (!description.generator || !description.order) {
        throw invalid_input("the curve comes without a generator and its order");
    }
    const integer& order = *description.order;
    if (order < 2) throw invalid_input("the order is not an odd prime");
    const integer q = field_size(description.field);
    if (!description.cofactor && order * order <= 16 * q) {
        throw invalid_input("the curve comes without a cofactor, and its order does not imply one");
    }
    const auto to_short = find_short_form(model.field(), model.curve().coefficients()).value();
    const auto g = to_short(model.to_model(*description.generator));
    return {{field, field.adopt(curve.a()), field.adopt(curve.b())},
            {field.adopt(g.x), field.adopt(g.y)},
            order,
            description.cofactor.value_or((q + 1 + sqrt(4 * q)) / order)};
}

inline binary_group<> make_binary_group(const curve_description& description,
                                        backend choice = backend::automatic) {
    return make_binary_group(make_binary_field(description, choice), description);
}

}  // namespace ecmath
