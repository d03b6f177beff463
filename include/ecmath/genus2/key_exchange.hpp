// Diffie-Hellman on a Kummer surface that is given at run time, over any p of up to 256 bits. It
// takes constant time in keys and scalars, and wipes the stack of them. For p = 2^127 - 1 it runs
// on the tuned field, in vectors where the CPU has them.
#pragma once

#include <ecmath/core/backend.hpp>
#include <ecmath/genus2/description.hpp>
#include <ecmath/kummer/ladder_loop.hpp>
#include <ecmath/kummer/secret.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace ecmath {

namespace detail::genus2 {
class any_exchange;
}

/// Diffie-Hellman on the Kummer surface of a description. A point travels as the ratios (x/y, x/z,
/// x/t), or blinded as (rx, ry, rz, rt). Each entry is little-endian, in 16 bytes if p has at most
/// 128 bits, as kummer_exchange has it, and otherwise in 32 bytes. Copies are cheap, and threads
/// may share one.
class surface_exchange {
public:
    /// An encoded point.
    using bytes = std::vector<std::uint8_t>;
    /// A secret key, which is any 64 bytes. The scalar is their low bits, one more than the prime
    /// order has, made even.
    using key = secret_bytes<64>;
    /// A shared secret: the ratios of the common point, followed by zeros if they take 48 bytes.
    using secret = secret_bytes<96>;

    /// Trusts nothing: throws invalid_input, with the cause, unless require_fitting_surface holds
    /// and confirm_orders proves both orders. That takes some tens of milliseconds.
    ECMATH_API explicit surface_exchange(const genus2_description& described);

    /// The length of a point as ratios: 48 or 96 bytes.
    [[nodiscard]] std::size_t point_size() const { return base_.size(); }
    /// The base point, as ratios.
    [[nodiscard]] const bytes& base_point() const { return base_; }
    /// Whether the twist's order is also 16 times a prime. If not, its points are refused, which
    /// costs a second ladder.
    [[nodiscard]] bool twist_secure() const { return twist_secure_; }

    /// Throws invalid_input, which names the cause, unless the point is canonical, on the surface,
    /// without a zero coordinate, of large order, and not on an insecure twist.
    ECMATH_API void validate(std::span<const std::uint8_t> point,
                             backend choice = backend::automatic) const;

    /// k P for a valid P, in the form of P. The scalar is used as it is: an odd one shows its
    /// parity to whoever chose P.
    [[nodiscard]] ECMATH_API bytes multiply(scalar_view k, std::span<const std::uint8_t> point,
                                            backend choice = backend::automatic) const;

    /// The key's multiple of the base point, as ratios. Throws invalid_input if the key is a
    /// multiple of the order.
    [[nodiscard]] ECMATH_API bytes public_key(const key& own,
                                              backend choice = backend::automatic) const;

    /// The secret that this key shares with the owner of the peer's public key. Throws
    /// invalid_input if `validate` does, or if the result is the identity or has a zero coordinate.
    /// Derive keys from the secret with a hash.
    [[nodiscard]] ECMATH_API secret shared_secret(const key& own,
                                                  std::span<const std::uint8_t> peer,
                                                  backend choice = backend::automatic) const;

private:
    std::shared_ptr<const detail::genus2::any_exchange> exchange_;
    bytes base_;
    bool twist_secure_ = false;
};

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/genus2/detail/key_exchange_impl.hpp>
#endif
