// X25519, as in RFC 7748. Constant time. The last argument of each call is a `backend` or a
// representation.
#pragma once

#include <ecmath/core/backend.hpp>
#include <ecmath/core/ct.hpp>
#include <ecmath/core/error.hpp>
#include <ecmath/field/p25519.hpp>
#include <ecmath/field/representation.hpp>
#include <ecmath/kummer/detail/bytes.hpp>
#include <ecmath/kummer/detail/x25519_base.hpp>
#include <ecmath/kummer/montgomery_ladder.hpp>
#include <ecmath/kummer/secret.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace ecmath::detail {

using x25519_bytes = std::span<const u8, 32>;

inline const montgomery_ladder<p25519_field, small_integer>& curve25519() {
    static const montgomery_ladder ladder{p25519_field{}, small_integer{486662}};
    return ladder;
}

/// A multiple of the cofactor 8, with bit 254 set. The ladder does not read bit 255.
inline scalar_view clamp_x25519(x25519_bytes scalar, std::array<u8, 32>& clamped) {
    std::copy(scalar.begin(), scalar.end(), clamped.begin());
    clamped[0] &= 248;
    clamped[31] |= 64;
    return {clamped, 255};
}

/// Bit 255 is ignored, and numbers from p on are reduced.
inline p25519_field::element decode_x25519(x25519_bytes point) {
    auto words = read_words<4>(point.data());
    words[3] &= ~u64{0} >> 1;
    return p25519_field::element{words};
}

template <class Choice>
void x25519_one(x25519_bytes scalar, x25519_bytes point, u8* result, Choice choice) {
    wiping_stack<p25519_field::element, false>([&] {
        std::array<u8, 32> clamped;
        const auto x =
            curve25519().multiply(clamp_x25519(scalar, clamped), decode_x25519(point), choice);
        write_words(x.to_words(), result);
    });
}

/// point(i) gives the bytes of point i, and result(i) where its multiple goes.
template <class Point, class Result, class Choice>
void x25519_many(std::span<const secret_key> scalars, const Point& point, const Result& result,
                 Choice choice) {
    wiping_stack<p25519_field::element, true>([&] {
        std::array<std::array<u8, 32>, ladder_chunk> clamped;
        std::array<scalar_view, ladder_chunk> k;
        std::array<p25519_field::element, ladder_chunk> x;
        for (std::size_t first = 0; first < scalars.size(); first += ladder_chunk) {
            const std::size_t count = std::min(ladder_chunk, scalars.size() - first);
            for (std::size_t i = 0; i < count; ++i) {
                k[i] = clamp_x25519(scalars[first + i].bytes(), clamped[i]);
                x[i] = decode_x25519(point(first + i));
            }
            curve25519().multiply_all({k.data(), count}, {x.data(), count}, choice);
            for (std::size_t i = 0; i < count; ++i) write_words(x[i].to_words(), result(first + i));
        }
    });
}

}  // namespace ecmath::detail

namespace ecmath::x25519 {

/// A public key: the 32 little-endian bytes of an x-coordinate.
using point = std::array<std::uint8_t, 32>;
/// A shared secret.
using secret = secret_bytes<32>;

inline constexpr point base_point{9};  ///< The base point, whose x is 9.

/// The RFC's function X25519(k, u). It refuses nothing: a point of low order gives zero.
template <representation_choice<p25519_field> Choice = backend>
point multiply(std::span<const std::uint8_t, 32> scalar, std::span<const std::uint8_t, 32> u,
               Choice choice = {}) {
    point result;
    detail::x25519_one(scalar, u, result.data(), choice);
    return result;
}

/// X25519(scalars[i], u[i]) for each i, filling the vector lanes.
template <representation_choice<p25519_field> Choice = backend>
std::vector<point> multiply_all(std::span<const secret_key> scalars, std::span<const point> u,
                                Choice choice = {}) {
    detail::require_equal_lengths(scalars.size(), u.size());
    std::vector<point> results(u.size());
    detail::x25519_many(
        scalars, [&](std::size_t i) { return detail::x25519_bytes{u[i]}; },
        [&](std::size_t i) { return results[i].data(); }, choice);
    return results;
}

/// The public key X25519(key, 9). A back end adds it up from a table; a representation runs its
/// ladder.
template <representation_choice<p25519_field> Choice = backend>
point public_key(const secret_key& key, Choice choice = {}) {
    point result;
    if constexpr (std::same_as<Choice, backend>) {
        detail::wiping_stack<p25519_field::element, false>([&] {
            std::array<std::uint8_t, 32> clamped;
            detail::clamp_x25519(key.bytes(), clamped);
            const auto k = detail::read_words<4>(clamped.data());
            detail::write_words(detail::x25519_base_multiple(k, choice).to_words(), result.data());
        });
    } else {
        detail::x25519_one(key.bytes(), base_point, result.data(), choice);
    }
    ct::declassify(result);
    return result;
}

/// A fresh secret key from the operating system's generator, with its public key.
template <representation_choice<p25519_field> Choice = backend>
key_pair<point> generate_key_pair(Choice choice = {}) {
    const secret_key key = secret_key::random();
    return {key, public_key(key, choice)};
}

/// The secret that this key shares with the owner of the peer's public key. Throws invalid_input if
/// the peer's key has low order. Derive keys from the secret with a hash.
template <representation_choice<p25519_field> Choice = backend>
secret shared_secret(const secret_key& key, std::span<const std::uint8_t, 32> peer,
                     Choice choice = {}) {
    secret result;
    detail::x25519_one(key.bytes(), peer, result.bytes().data(), choice);
    if (result == secret{}) throw invalid_input("the point has low order");
    return result;
}

/// shared_secret(keys[i], peers[i]) for each i, or nothing where that would throw.
template <representation_choice<p25519_field> Choice = backend>
std::vector<std::optional<secret>> shared_secrets(std::span<const secret_key> keys,
                                                  std::span<const point> peers,
                                                  Choice choice = {}) {
    detail::require_equal_lengths(keys.size(), peers.size());
    std::vector<std::optional<secret>> results(keys.size());
    detail::x25519_many(
        keys, [&](std::size_t i) { return detail::x25519_bytes{peers[i]}; },
        [&](std::size_t i) { return results[i].emplace().bytes().data(); }, choice);
    for (std::optional<secret>& result : results) {
        if (*result == secret{}) result.reset();
    }
    return results;
}

}  // namespace ecmath::x25519
