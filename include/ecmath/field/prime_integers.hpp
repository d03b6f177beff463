// Between F_p and the integer type. Variable time.
#pragma once

#include <ecmath/core/detail/montgomery/tile_kernel.hpp>
#include <ecmath/core/detail/word_residues.hpp>
#include <ecmath/core/integer.hpp>
#include <ecmath/field/prime_field.hpp>

#include <optional>
#include <string>
#include <vector>

namespace ecmath {

/// The field F_p. Throws invalid_input unless p is an odd prime, and limit_exceeded past
/// prime_field::max_bits.
inline prime_field make_prime_field(const integer& p) {
    if (bit_length(p) <= prime_field::max_bits && !is_prime(p)) {
        throw invalid_input("the field's size " + p.str() + " is not a prime");
    }
    return prime_field{detail::words_of(p)};
}

/// The characteristic p.
inline integer characteristic(const prime_field& field) {
    return detail::from_words(field.modulus_words());
}

/// The number of elements, p.
inline integer field_size(const prime_field& field) { return characteristic(field); }

/// a mod p, for any integer a.
inline prime_element to_element(const prime_field& field, const integer& a) {
    const prime_element magnitude = field.from_words(detail::words_of(a));
    return a < 0 ? -magnitude : magnitude;
}

/// The residue in [0, p).
inline integer to_integer(const prime_element& a) { return detail::from_words(a.to_words()); }

/// a^exponent, for a public exponent of either sign.
inline prime_element pow(const prime_element& a, const integer& exponent) {
    const std::vector<detail::u64> words = detail::words_of(exponent);
    return pow(exponent < 0 ? inverse(a) : a, std::span{words});
}

namespace detail {

/// GMP's view of p, and of aR mod p. Valid while a is.
struct montgomery_view {
    explicit montgomery_view(const prime_element& a) : field(prime_access::field(a)) {
        const auto size = static_cast<mp_size_t>(field.modulus.size);
        mpz_roinit_n(p, reinterpret_cast<const mp_limb_t*>(field.modulus.p.data()), size);
        mpz_roinit_n(value, reinterpret_cast<const mp_limb_t*>(prime_access::words(a).data()),
                     size);
    }
    const prime_field_data& field;
    mpz_t p;
    mpz_t value;
};

}  // namespace detail

/// 1/a by Euclid's algorithm, which is faster than `inverse`. Throws invalid_input for 0.
inline prime_element inverse_vartime(const prime_element& a) {
    const detail::montgomery_view view(a);
    integer value;
    if (mpz_invert(detail::raw(value), view.value, view.p) == 0) {
        throw invalid_input("division by zero in a prime field");
    }
    detail::prime_words words{};
    detail::to_words(value, std::span{words}.first(view.field.modulus.size));
    // 1/(aR) stands for 1/(aR^2), and R^2 stands for R.
    const prime_element r = detail::prime_access::from_montgomery(view.field, view.field.r_squared);
    return detail::prime_access::from_montgomery(view.field, words) * r * r;
}

/// Whether a is a square. Zero is one.
inline bool is_square_vartime(const prime_element& a) {
    const detail::montgomery_view view(a);
    return mpz_jacobi(view.value, view.p) >= 0;  // R is a square
}

/// The even square root of a modulo the prime p, if there is one; a mod 2 for p = 2.
inline std::optional<integer> sqrt_mod(const integer& a, const integer& p) {
    if (p == 2) return mod(a, p);
    if (detail::kronecker(a, p) < 0) return std::nullopt;
    const prime_field field{detail::words_of(p)};
    const auto root = sqrt_vartime(to_element(field, a));
    return root ? std::optional{to_integer(*root)} : std::nullopt;
}

namespace detail {

/// The way between elements and the lanes of a tile, which holds x as xR mod p for the kernel's R.
/// Safe to share.
class tile_form {
public:
    tile_form(const prime_field& field, const tile_kernel& kernel)
        : field_{field},
          limbs_{kernel.limbs},
          limb_bits_{kernel.limb_bits},
          words_{field.modulus_words().size()},
          scale_{pow(field.from_int(2), integer{limbs_ * limb_bits_} - 64 * words_)},
          inverse_scale_{inverse_vartime(scale_)} {
        const u64* const p = field.modulus_words().data();
        modulus_ = {cut(p), (0 - inverse_mod_word(p[0])) & mask()};
    }

    [[nodiscard]] const limb_modulus& modulus() const { return modulus_; }

    [[nodiscard]] limb_number pack(const prime_element& a) const {
        return cut(prime_access::words(a * scale_).data());
    }
    /// `lane` points to the lowest limb of one number of a tile.
    void put(u64* lane, const limb_number& limbs) const {
        for (int j = 0; j < limbs_; ++j) lane[j * tile_lanes] = limbs[j];
    }
    /// For a number below p.
    [[nodiscard]] prime_element get(const u64* lane) const {
        prime_words words{};
        for (int j = 0; j < limbs_; ++j) {
            const int bit = j * limb_bits_;
            const u128 window = u128{lane[j * tile_lanes]} << (bit % 64);
            words[bit / 64] |= static_cast<u64>(window);
            words[bit / 64 + 1] |= static_cast<u64>(window >> 64);
        }
        return prime_access::from_montgomery(prime_access::field(scale_), words) * inverse_scale_;
    }

private:
    [[nodiscard]] u64 mask() const { return ~u64{0} >> (64 - limb_bits_); }

    [[nodiscard]] limb_number cut(const u64* words) const {
        if (limb_bits_ == 64) return {words[0]};
        limb_number limbs{};
        for (int j = 0; j < limbs_; ++j)
            limbs[j] = bits_at({words, words_}, j * limb_bits_, limb_bits_);
        return limbs;
    }

    prime_field field_;
    int limbs_, limb_bits_;
    std::size_t words_;
    prime_element scale_, inverse_scale_;  ///< the kernel's R over the field's
    limb_modulus modulus_{};
};

}  // namespace detail
}  // namespace ecmath
