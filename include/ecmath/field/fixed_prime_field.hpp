// F_p for a prime that is fixed at compile time, with the reduction that suits its shape. The
// interface and the guarantees of constant time are those of prime_field.
#pragma once

#include <ecmath/core/integer.hpp>
#include <ecmath/field/detail/divsteps.hpp>
#include <ecmath/field/detail/fixed_words.hpp>
#include <ecmath/field/detail/special_field.hpp>
#include <ecmath/field/prime_integers.hpp>

#include <array>
#include <concepts>
#include <cstdint>

namespace ecmath {

/// A prime_modulus for any odd prime, given by its words from the least significant. It takes
/// Montgomery's reduction.
template <std::uint64_t... Words>
struct montgomery_prime {
    /// The words of p, from the least significant.
    static constexpr detail::word_array<sizeof...(Words)> words{Words...};
    /// Whether a product is reduced by folding its high half onto its low one.
    static constexpr bool folds = false;
};

/// The prime_modulus 2^Bits - C, for a C of at most half as many bits. The high half of a product
/// is folded onto the low one, times C.
template <int Bits, std::uint64_t C>
struct pseudo_mersenne {
    static_assert(Bits >= 32 && 2 * std::bit_width(C) <= Bits, "C must be below 2^(Bits/2)");
    /// The words of p, from the least significant.
    static constexpr auto words = [] {
        detail::word_array<detail::words_for_bits(Bits)> p{};
        detail::add_power_of_two(p, 1, Bits);
        for (int i = 0; i < 64; ++i) {
            if ((C >> i & 1) != 0) detail::add_power_of_two(p, -1, i);
        }
        return p;
    }();
    /// Whether a product is reduced by folding its high half onto its low one.
    static constexpr bool folds = true;
};

/// A prime_modulus that is a short sum of powers of two. Each term is an exponent with the sign of
/// its power, and the last is the constant 1 or -1: P-256's 2^256 - 2^224 + 2^192 + 2^96 - 1 is
/// solinas<256, -224, 192, 96, -1>. It folds if the lower terms reach only about half way, and
/// otherwise takes Montgomery's reduction on its few words that are not 0.
template <int Bits, int... Terms>
struct solinas {
    static constexpr std::array terms{Terms...};  ///< The terms after the first.
    static_assert(terms.back() == 1 || terms.back() == -1, "the last term is 1 or -1");
    /// The words of p, from the least significant.
    static constexpr auto words = [] {
        detail::word_array<detail::words_for_bits(terms[0] < 0 ? Bits : Bits + 1)> p{};
        detail::add_power_of_two(p, 1, Bits);
        for (std::size_t i = 0; i < terms.size(); ++i) {
            const int exponent = terms[i] < 0 ? -terms[i] : terms[i];
            detail::add_power_of_two(p, terms[i], i + 1 == terms.size() ? 0 : exponent);
        }
        return p;
    }();
    /// Whether a product is reduced by folding its high half onto its low one.
    static constexpr bool folds = Bits >= 32 && terms[0] < 0 && -2 * terms[0] <= Bits;
};

/// The prime of a fixed_prime_field, such as a montgomery_prime, a pseudo_mersenne or a solinas. It
/// has the `words` of p, and says whether it `folds`, which needs p = 2^n - c with n >= 32 and c <
/// 2^(n - 2).
template <class Modulus>
concept prime_modulus = requires {
    { Modulus::words[0] } -> std::convertible_to<std::uint64_t>;
    { Modulus::folds } -> std::convertible_to<bool>;
};

namespace detail {

/// What special_element asks of a prime. Products of up to four words are inlined in hot loops.
template <prime_modulus Modulus>
struct fixed_words : fixed_arithmetic<Modulus> {
    using base = fixed_arithmetic<Modulus>;
    using base::modulus, base::size;
    using typename base::words;
    using prime = base;
    using inlined = fixed_words;
    static constexpr bool always_reduced = true;

    static const prime_field& run_time() {
        static const prime_field field = make_prime_field(from_words(modulus.at));
        return field;
    }

    static ECMATH_INLINE words multiply(const words& a, const words& b) {
        if constexpr (size > 4) return called_product(a, b);
        return base::reduce(product_of_words(a, b));
    }
    static ECMATH_INLINE words square(const words& a) {
        if constexpr (size > 4) return called_square(a);
        return base::reduce(square_of_words(a));
    }
    static words scale(const words& a, u64 c) { return called_product(a, accept({c})); }

    /// From and to plain numbers: Montgomery's form of a is aR.
    static words accept(const words& a) {
        if constexpr (Modulus::folds) return called_product(a, {1});
        static constexpr words r_squared = [] {
            words power{1};
            for (int i = 0; i < 128 * size; ++i) double_modulo(power, modulus);
            return power;
        }();
        return called_product(a, r_squared);
    }
    static words canonical(const words& a) { return Modulus::folds ? a : called_product(a, {1}); }

    template <class E>
    static E invert(const E& a) {
        const auto [d, negated] = divsteps<base::bits, true>::invert(
            a.to_words().data(), modulus.at, base::bits, base::minus_inverse);
        const E r = special_field<fixed_words>::from_words(d);
        return select(negated, -r, r);
    }
    /// Variable time.
    template <class E>
    static E candidate_root(const E& a) {
        const auto root = sqrt_vartime(run_time().from_words(a.to_words()));
        return root ? special_field<fixed_words>::from_words(root->to_words()) : E{};
    }

private:
    static ECMATH_NOINLINE words called_product(const words& a, const words& b) {
        return base::reduce(called_product_of_words<false>(a, b));
    }
    static ECMATH_NOINLINE words called_square(const words& a) {
        return base::reduce(called_product_of_words<true>(a, a));
    }
};

/// The residue in [0, p).
template <class Modulus>
integer to_integer(const special_element<called_products<fixed_words<Modulus>>>& a) {
    return from_words(a.to_words());
}

}  // namespace detail

/// F_p for a prime that is known at compile time. It has the members of prime_field that make
/// elements, and bits() and modulus_words(). It is a finite_field and a ladder_field, whose
/// elements are plain arrays that need no field object:
///
///     fixed_prime_field<pseudo_mersenne<255, 19>> k;
///     fixed_prime_field<solinas<256, -224, 192, 96, -1>> p256;
template <prime_modulus Modulus>
class fixed_prime_field : public detail::special_field<detail::fixed_words<Modulus>> {
public:
    /// The type of the modulus.
    using modulus = Modulus;
    /// The type of the field's elements.
    using element = typename detail::special_field<detail::fixed_words<Modulus>>::element;

    /// Throws invalid_input if the modulus is composite. Only the first call tests it.
    fixed_prime_field() { static_cast<void>(run_time()); }

    /// The same field as the run-time type.
    static const prime_field& run_time() { return detail::fixed_words<Modulus>::run_time(); }

    /// The least positive non-square.
    static element non_residue() {
        return fixed_prime_field::from_words(run_time().non_residue().to_words());
    }

    /// The characteristic p.
    friend integer characteristic(const fixed_prime_field&) { return characteristic(run_time()); }
    /// The number of elements.
    friend integer field_size(const fixed_prime_field&) { return characteristic(run_time()); }
    /// a mod p, for any integer a.
    friend element to_element(const fixed_prime_field& field, const integer& a) {
        const element magnitude = field.from_words(detail::words_of(a));
        return a < 0 ? -magnitude : magnitude;
    }
};

}  // namespace ecmath
