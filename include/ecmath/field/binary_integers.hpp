// Between binary fields and the public integer type. Variable time.
#pragma once

#include <ecmath/core/integer.hpp>
#include <ecmath/field/binary_field.hpp>

namespace ecmath {

namespace detail::gf2 {

/// The words of |a|, which stay a's own.
inline std::span<const u64> magnitude(const integer& a) {
    static_assert(sizeof(mp_limb_t) == sizeof(u64));
    return {reinterpret_cast<const u64*>(mpz_limbs_read(raw(a))), mpz_size(raw(a))};
}

}  // namespace detail::gf2

/// The characteristic, which is 2.
template <binary_modulus Modulus>
integer characteristic(const binary_field<Modulus>&) {
    return 2;
}

/// The number of elements, 2^n.
template <binary_modulus Modulus>
integer field_size(const binary_field<Modulus>& k) {
    return detail::power_of_two(k.degree());
}

/// The element with the bits of `value`. Throws, naming it `what`, unless 0 <= value < 2^n.
template <binary_modulus Modulus>
binary_element<Modulus> to_element(const binary_field<Modulus>& k, const integer& value,
                                   std::string_view what = "the element") {
    if (value < 0 || bit_length(value) > k.degree()) {
        const std::string n = std::to_string(k.degree());
        throw invalid_input(std::string(what) + " " + to_hex(value) +
                            (value < 0 ? " is negative" : " is too large") +
                            ": an element of F_2^" + n + " is from 0 to 2^" + n + " - 1");
    }
    return k.from_words(detail::gf2::magnitude(value));
}

/// The number whose bit i is the coefficient of x^i.
template <binary_modulus Modulus>
integer to_integer(const binary_element<Modulus>& a) {
    return detail::from_words(a.words());
}

/// a^exponent, for a public exponent of either sign.
template <binary_modulus Modulus>
binary_element<Modulus> pow(const binary_element<Modulus>& a, const integer& exponent) {
    return pow(exponent < 0 ? inverse(a) : a, detail::gf2::magnitude(exponent));
}

}  // namespace ecmath
