// Secret bytes that erase themselves, and where fresh ones come from.
#pragma once

#include <ecmath/core/config.hpp>
#include <ecmath/core/ct.hpp>
#include <ecmath/core/detail/system/entropy.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace ecmath {

/// N secret bytes. Every copy is wiped when it is destroyed. Comparison takes constant time.
template <std::size_t N>
class secret_bytes {
public:
    /// Bytes that are all zero.
    secret_bytes() = default;
    /// Copies these bytes. The caller wipes the original.
    explicit secret_bytes(std::span<const std::uint8_t, N> bytes) {
        std::copy(bytes.begin(), bytes.end(), bytes_.begin());
    }
    secret_bytes(const secret_bytes&) = default;
    secret_bytes& operator=(const secret_bytes&) = default;
    ~secret_bytes() { ct::wipe(bytes_); }

    /// Fresh bytes from the operating system's generator.
    static secret_bytes random() {
        secret_bytes r;
        detail::fill_from_system(r.bytes_);
        return r;
    }

    /// The bytes themselves.
    [[nodiscard]] std::span<const std::uint8_t, N> bytes() const { return bytes_; }
    [[nodiscard]] std::span<std::uint8_t, N> bytes() { return bytes_; }

    /// Whether these are the same bytes, as a secret.
    [[nodiscard]] ct::mask equals(const secret_bytes& b) const {
        std::uint8_t difference = 0;
        for (std::size_t i = 0; i < N; ++i) difference |= bytes_[i] ^ b.bytes_[i];
        return ct::mask::is_zero(difference);
    }
    /// Compares in constant time, and reveals the answer.
    friend bool operator==(const secret_bytes& a, const secret_bytes& b) {
        return a.equals(b).reveal();
    }

private:
    std::array<std::uint8_t, N> bytes_{};
};

/// Any 32 bytes are a key, for either genus.
using secret_key = secret_bytes<32>;

/// A secret key with its public key.
template <class PublicKey>
struct key_pair {
    ecmath::secret_key secret_key;  ///< The key to keep.
    PublicKey public_key;           ///< The key to publish.
};

namespace detail {

template <class Function>
ECMATH_NOINLINE auto in_own_frame(const Function& f) {
    return f();
}

/// Returns f(), and then erases the stack that it used, also if it throws. The depth covers an
/// optimised ladder on `Element`, as tests/constant_time checks.
template <class Element, bool Batch, class Function>
auto wiping_stack(const Function& f) {
    struct guard {
        ECMATH_INLINE ~guard() {
            ct::wipe_stack<Batch ? 32768 + 640 * sizeof(Element) : 8192 + 160 * sizeof(Element)>();
        }
    } const on_exit;
    return in_own_frame(f);
}

}  // namespace detail
}  // namespace ecmath
