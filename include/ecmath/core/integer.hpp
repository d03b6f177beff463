// The public integer type, and the number theory on it that several layers share. Variable time.
#pragma once

#include <ecmath/core/config.hpp>
#include <ecmath/core/error.hpp>
#include <ecmath/core/random.hpp>

#include <boost/multiprecision/gmp.hpp>

#include <cstddef>
#include <optional>
#include <random>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace ecmath {

/// The integer of any size: Boost.Multiprecision on GMP. It has no expression templates, so `auto`
/// holds a value.
using integer =
    boost::multiprecision::number<boost::multiprecision::gmp_int, boost::multiprecision::et_off>;

namespace detail {

inline mpz_ptr raw(integer& a) { return a.backend().data(); }
inline mpz_srcptr raw(const integer& a) { return a.backend().data(); }

inline integer power_of_two(int exponent) { return integer(1) << exponent; }

inline integer product_of_primes_up_to(u64 bound) {
    integer product;
    mpz_primorial_ui(raw(product), bound);
    return product;
}

/// The r and the greatest k with n = r^k, for n > 1.
inline std::pair<integer, int> as_perfect_power(integer n) {
    int k = 1;
    while (mpz_perfect_power_p(raw(n)) != 0) {
        integer root;
        int exponent = 2;
        while (mpz_root(raw(root), raw(n), exponent) == 0) ++exponent;
        n = root;
        k *= exponent;
    }
    return {std::move(n), k};
}

/// The integer with these 64-bit words, least significant first.
inline integer from_words(std::span<const u64> words) {
    integer a;
    mpz_import(raw(a), words.size(), -1, sizeof(u64), 0, 0, words.data());
    return a;
}

/// The low words of |a|, least significant first, padded with zeros.
inline void to_words(const integer& a, std::span<u64> words) {
    static_assert(GMP_NUMB_BITS == 64);
    for (std::size_t i = 0; i < words.size(); ++i) {
        words[i] = mpz_getlimbn(raw(a), static_cast<mp_size_t>(i));
    }
}

/// All the words of |a|.
inline std::vector<u64> words_of(const integer& a) {
    std::vector<u64> words(mpz_size(raw(a)));
    to_words(a, words);
    return words;
}

/// The Kronecker symbol (a/n).
inline int kronecker(const integer& a, const integer& n) { return mpz_kronecker(raw(a), raw(n)); }

inline std::optional<integer> exact_sqrt(const integer& a) {
    if (mpz_perfect_square_p(raw(a)) == 0) return std::nullopt;
    return sqrt(a);
}

/// Uniform in [0, 2^bits).
template <word_generator Random>
integer random_bits(Random& random, int bits) {
    std::vector<u64> words(static_cast<std::size_t>((bits + 63) / 64));
    for (u64& word : words) word = random();
    if (bits % 64 != 0) words.back() &= (u64{1} << (bits % 64)) - 1;
    return from_words(words);
}

}  // namespace detail

/// The number of bits in |a|; 0 for 0.
inline int bit_length(const integer& a) {
    return a == 0 ? 0 : static_cast<int>(mpz_sizeinbase(detail::raw(a), 2));
}

/// a mod m in [0, m). The operator % keeps the sign of a. Throws invalid_input unless m is
/// positive.
inline integer mod(const integer& a, const integer& m) {
    if (m <= 0) throw invalid_input("a modulus must be positive, not " + m.str());
    integer r;
    mpz_mod(detail::raw(r), detail::raw(a), detail::raw(m));
    return r;
}

/// Whether n is prime, by Baillie-PSW and one more round of Miller-Rabin. It is exact below 2^64,
/// and has no known error above.
inline bool is_prime(const integer& n) {
    return n > 1 && mpz_probab_prime_p(detail::raw(n), 25) != 0;
}

/// The least prime above n, by the test of is_prime.
inline integer next_prime(integer n) {
    mpz_nextprime(detail::raw(n), detail::raw(n));
    return n;
}

/// The number in lower-case hex, with the prefix 0x.
inline std::string to_hex(const integer& a) {
    return (a < 0 ? "-0x" : "0x") + integer(abs(a)).str(0, std::ios_base::hex);
}

namespace detail {

/// Uniform in [0, bound), for bound > 0.
template <word_generator Random>
integer random_below(Random& random, const integer& bound) {
    for (;;) {
        integer a = random_bits(random, bit_length(bound));
        if (a < bound) return a;
    }
}

}  // namespace detail
}  // namespace ecmath
