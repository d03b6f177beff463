// Diffie-Hellman on a Kummer surface, from bytes to bytes. Every point that comes in is validated,
// and the stack is wiped of secrets. The last argument of each call is a `backend` or a
// representation.
#pragma once

#include <ecmath/core/backend.hpp>
#include <ecmath/core/ct.hpp>
#include <ecmath/core/error.hpp>
#include <ecmath/field/representation.hpp>
#include <ecmath/kummer/gaudry_ladder.hpp>
#include <ecmath/kummer/secret.hpp>
#include <ecmath/kummer/surface.hpp>
#include <ecmath/kummer/wire.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <type_traits>
#include <vector>

namespace ecmath {

/// The group that keys lie in. The caller vouches for what is said here.
struct kummer_group {
    /// The Jacobian has 16 times this prime as its order. Least significant word first.
    std::array<std::uint64_t, 4> prime;
    /// Whether the twist's order is also 16 times a prime. If not, its points are refused, which
    /// costs a second ladder.
    bool twist_secure = false;
};

/// Diffie-Hellman on a Kummer surface over a field of at most 128 bits. `Compression` supplies the
/// 32-byte form, where the surface has one.
template <ladder_field Field, gaudry_schedule Schedule = general_constants,
          class Compression = void>
class kummer_exchange {
public:
    /// The type of the field's elements.
    using element = typename Field::element;
    /// The type of a point.
    using point = kummer_point<element>;
    /// The type of the ladder.
    using ladder_type = gaudry_ladder<kummer_surface<Field>, Schedule>;
    /// A shared secret: the 48-byte form of the common point, whatever form the keys have.
    using secret = secret_bytes<48>;

    /// The base point has the group's prime order, or twice that. Throws invalid_input if it does
    /// not.
    kummer_exchange(const ladder_type& ladder, const point& base, const kummer_group& group)
        : ladder_{ladder}, base_{base}, twist_secure_{group.twist_secure} {
        detail::require_wire_field(field());
        std::array<std::uint64_t, 4> doubled{};
        for (std::size_t i = 0; i < 4; ++i) {
            doubled[i] = group.prime[i] << 1 | (i == 0 ? 0 : group.prime[i - 1] >> 63);
            if (group.prime[i] != 0) key_bits_ = 64 * i + std::bit_width(group.prime[i]) + 1;
        }
        if (group.prime[0] % 2 == 0 || key_bits_ > 256) {
            throw invalid_input("the order of a Kummer group must be an odd prime below 2^255");
        }
        detail::write_words(doubled, exponent_.data());
        detail::require_usable_point(ladder_.surface(), base_.point);
        if (!in_group(base_, portable_words{})) {
            throw invalid_input("the base point does not have the order of the group");
        }
        base_ = decode_point(field(), encode_ratios(field(), base));
        const encoded_point identity = encode_ratios(field(), ladder.surface().identity());
        std::copy(identity.begin(), identity.end(), identity_.bytes().begin());
    }

    /// The raw ladder, which also has the surface.
    [[nodiscard]] const ladder_type& ladder() const { return ladder_; }
    /// The base point.
    [[nodiscard]] const point& base_point() const { return base_.point; }

    /// Reads a point in any format. Throws invalid_input, which names the cause, unless it is
    /// canonical, on the surface, without a zero coordinate, of large order, and not on an insecure
    /// twist.
    template <representation_choice<Field> Choice = backend>
    [[nodiscard]] prepared_point<element> validate(std::span<const std::uint8_t> bytes,
                                                   Choice choice = {}) const {
        const prepared_point<element> p = decode(bytes);
        detail::require_usable_point(ladder_.surface(), p.point);
        if (!twist_secure_ && !in_group(p, choice))
            throw invalid_input("the point is on the insecure twist");
        return p;
    }

    /// k P for a valid P, in the format of P. The scalar is used as it is: an odd one shows its
    /// parity to whoever chose P.
    template <representation_choice<Field> Choice = backend>
    [[nodiscard]] encoded_point multiply(scalar_view k, std::span<const std::uint8_t> bytes,
                                         Choice choice = {}) const {
        const prepared_point<element> p = validate(bytes, choice);
        return detail::wiping_stack<element, false>([&] {
            return encode(ladder_.multiply(k, p, choice), detail::wire_format_of(bytes.size()));
        });
    }

    /// The key's multiple of the base point. Throws invalid_input if the key is a multiple of the
    /// order, or the surface lacks this format.
    template <representation_choice<Field> Choice = backend>
    [[nodiscard]] encoded_point public_key(const secret_key& key,
                                           wire_format format = wire_format::ratios,
                                           Choice choice = {}) const {
        encoded_point result = detail::wiping_stack<element, false>([&] {
            secret_key scalar;
            const point p = ladder_.multiply(clamp(key, scalar), base_, choice);
            if (same_point(p, ladder_.surface().identity()).reveal()) throw detail::useless_key();
            return encode(p, format);
        });
        ct::declassify(result);
        return result;
    }

    /// A fresh secret key from the operating system's generator, with its public key.
    template <representation_choice<Field> Choice = backend>
    [[nodiscard]] key_pair<encoded_point> generate_key_pair(
        wire_format format = wire_format::ratios, Choice choice = {}) const {
        const secret_key key = secret_key::random();
        return {key, public_key(key, format, choice)};
    }

    /// The secret that this key shares with the owner of the peer's public key. Throws
    /// invalid_input if `validate` does, or if the result is the identity or has no 48-byte form.
    /// Derive keys from the secret with a hash.
    template <representation_choice<Field> Choice = backend>
    [[nodiscard]] secret shared_secret(const secret_key& key, std::span<const std::uint8_t> peer,
                                       Choice choice = {}) const {
        const prepared_point<element> p = validate(peer, choice);
        return detail::wiping_stack<element, false>([&] {
            secret_key scalar;
            const point r = ladder_.multiply(clamp(key, scalar), p, choice);
            secret result;
            if (!detail::write_ratios(r, inverse_or_zero(r.y * r.z * r.t), result.bytes().data())
                     .reveal()) {
                throw detail::no_ratios();
            }
            if (result == identity_) throw detail::useless_key();
            return result;
        });
    }

    /// shared_secret(keys[i], peers[i]) for each i, or nothing where that would throw.
    template <representation_choice<Field> Choice = backend>
    [[nodiscard]] std::vector<std::optional<secret>> shared_secrets(
        std::span<const secret_key> keys, std::span<const encoded_point> peers,
        Choice choice = {}) const {
        detail::require_equal_lengths(keys.size(), peers.size());
        std::vector<std::optional<secret>> results(keys.size());
        detail::wiping_stack<element, true>([&] {
            for (std::size_t first = 0; first < keys.size(); first += chunk) {
                const std::size_t count = std::min(chunk, keys.size() - first);
                share_chunk(keys.subspan(first, count), &peers[first], &results[first], choice);
            }
        });
        return results;
    }

private:
    static constexpr std::size_t chunk = detail::ladder_chunk;

    [[nodiscard]] const Field& field() const { return ladder_.surface().field(); }

    /// An even scalar, of one bit more than the prime: one doubling clears the 2-torsion.
    scalar_view clamp(const secret_key& key, secret_key& scalar) const {
        scalar = key;
        scalar.bytes()[0] &= 254;
        return {scalar.bytes(), key_bits_};
    }

    template <class Choice>
    [[nodiscard]] bool in_group(const prepared_point<element>& p, Choice choice) const {
        const point multiple = ladder_.multiply({exponent_, key_bits_}, p, choice);
        return same_point(multiple, ladder_.surface().identity()).reveal();
    }

    [[nodiscard]] prepared_point<element> decode(std::span<const std::uint8_t> bytes) const {
        if constexpr (!std::is_void_v<Compression>) {
            if (bytes.size() == 32) return Compression::decode(bytes.first<32>());
        }
        return decode_point(field(), bytes);
    }

    [[nodiscard]] encoded_point encode(const point& p, wire_format format) const {
        if (format == wire_format::ratios) return encode_ratios(field(), p);
        if (format == wire_format::blinded) return encode_blinded(field(), p);
        if constexpr (std::is_void_v<Compression>) {
            throw invalid_input("only the Gaudry-Schost surface has a 32-byte form");
        } else {
            return Compression::encode(p);
        }
    }

    /// Refused peers take no lane, and the others share one inversion.
    template <class Choice>
    void share_chunk(std::span<const secret_key> keys, const encoded_point* peers,
                     std::optional<secret>* results, Choice choice) const {
        std::array<std::size_t, chunk> origin;
        std::array<secret_key, chunk> scalars;
        std::array<scalar_view, chunk> k;
        std::array<prepared_point<element>, chunk> p;
        std::size_t count = 0;
        for (std::size_t i = 0; i < keys.size(); ++i) {
            try {
                p[count] = validate(peers[i], choice);
            } catch (const unsupported_backend&) {
                throw;
            } catch (const invalid_input&) {
                continue;
            }
            k[count] = clamp(keys[i], scalars[count]);
            origin[count++] = i;
        }
        if (count == 0) return;

        std::array<point, chunk> r;
        ladder_.multiply_all({k.data(), count}, {p.data(), count}, {r.data(), count}, choice);
        std::array<element, chunk> divisors;
        std::array<element, chunk> scratch;
        for (std::size_t i = 0; i < count; ++i) divisors[i] = r[i].y * r[i].z * r[i].t;
        detail::invert_together<element>({divisors.data(), count}, scratch, field().from_int(1));
        for (std::size_t i = 0; i < count; ++i) {
            secret& result = results[origin[i]].emplace();
            const ct::mask written = detail::write_ratios(r[i], divisors[i], result.bytes().data());
            if (!(written & ~result.equals(identity_)).reveal()) results[origin[i]].reset();
        }
    }

    ladder_type ladder_;
    prepared_point<element> base_;
    bool twist_secure_;
    std::size_t key_bits_ = 0;
    std::array<std::uint8_t, 32> exponent_{};  ///< twice the prime
    secret identity_;
};

template <class Field, class Schedule>
kummer_exchange(gaudry_ladder<kummer_surface<Field>, Schedule>,
                kummer_point<typename Field::element>, kummer_group)
    -> kummer_exchange<Field, Schedule>;

}  // namespace ecmath
