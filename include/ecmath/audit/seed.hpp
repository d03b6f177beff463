// How ANSI X9.62 turns a seed into a curve, so that anyone can verify that it was not chosen, and
// whether a curve comes from its seed in any of the conventions that the standards use.
#pragma once

#include <ecmath/core/detail/digest.hpp>
#include <ecmath/core/integer.hpp>
#include <ecmath/curve/description.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace ecmath {

class described_curve;

namespace detail {

/// The standard asks for at least 160 bits, and searches use exactly that.
inline constexpr std::size_t x962_seed_bytes = 20;

/// W: the low `bits` bits of SHA1(seed) || SHA1(seed + 1) || ... || SHA1(seed + s), where
/// s = floor((bits - 1)/160) and the sums wrap at the seed's length. Least significant word first.
inline void x962_expand(std::span<const u8> seed, int bits, std::span<u64> words) {
    std::ranges::fill(words, 0);
    std::vector<u8> counter(seed.begin(), seed.end());
    for (int block = (bits - 1) / 160; block >= 0; --block) {
        const auto digest = sha1(counter);
        const int low = 160 * block;
        for (int bit = low; bit < std::min(bits, low + 160); bit += 8) {
            words[bit / 64] |= u64{digest[19 - (bit - low) / 8]} << (bit % 64);
        }
        for (auto byte = counter.rbegin(); byte != counter.rend() && ++*byte == 0;) ++byte;
    }
    if (bits % 64 != 0) words[bits / 64] &= (u64{1} << (bits % 64)) - 1;
}

/// The coefficient b that a seed gives over F_2^degree, as a string of bits. The standard leaves
/// the basis to the curve: ours use the polynomial basis, and NIST's a normal one.
inline integer x962_binary_coefficient(std::span<const std::uint8_t> seed, int degree) {
    if (degree < 1) throw invalid_input("a degree must be positive, not " + std::to_string(degree));
    std::vector<detail::u64> words(static_cast<std::size_t>((degree + 63) / 64));
    detail::x962_expand(seed, degree, words);
    return detail::from_words(words);
}

/// The r < p that a seed gives over F_p. The curve must have r b^2 = a^3.
inline integer x962_prime_ratio(std::span<const std::uint8_t> seed, const integer& p) {
    integer r = detail::x962_binary_coefficient(seed, bit_length(p));
    return bit_unset(r, bit_length(p) - 1);
}

}  // namespace detail

/// How W, the hash of the seed, gives the curve.
enum class seed_convention : std::uint8_t {
    prime,         ///< W b^2 = a^3
    direct,        ///< b = W
    reversed,      ///< b is W with its bits reversed, as in sect163r1
    normal_basis,  ///< W is b in a Gaussian normal basis, as in the NIST B-curves
};

/// How a seed was found to give its curve.
struct seed_match {
    seed_convention convention;  ///< The convention that fits.
    int basis_type = 0;  ///< The type T of the Gaussian normal basis, if the convention has one.
};

namespace detail {

ECMATH_API std::optional<seed_match> match_seed(std::span<const u8> seed,
                                                const described_curve& curve);

/// Whether the seed gives g by SEC 1's section 3.1.3.2, with SHA-1, in a field of q elements.
ECMATH_API bool seed_gives_generator(std::span<const u8> seed, const described_curve& curve,
                                     const integer& q, const integer& cofactor,
                                     const point_description& g);

}  // namespace detail

/// The convention in which the curve's seed gives its Weierstrass form, with SHA-1; nothing if
/// there is none, or no seed. A seed says nothing of the field or the generator.
ECMATH_API std::optional<seed_match> verify_x962_seed(const curve_description& curve);

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/audit/detail/seed_impl.hpp>
#endif
