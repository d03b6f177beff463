// What the ladders ask of a field, and the few operations that they build on it.
#pragma once

#include <ecmath/core/config.hpp>
#include <ecmath/core/ct.hpp>
#include <ecmath/field/batch_inverse.hpp>

#include <concepts>
#include <cstdint>

namespace ecmath {

/// A public constant that is cheaper to multiply by than a field element. An element type that
/// can profit defines `a * small_integer`; the ladders convert the constant for any other.
struct small_integer {
    std::int32_t value = 0;  ///< The constant.
};

/// An element of a ladder_field. All its operations take constant time.
template <class E>
concept ladder_element = std::semiregular<E> && requires(const E& a, ct::mask condition) {
    { a + a } -> std::same_as<E>;
    { a - a } -> std::same_as<E>;
    { a* a } -> std::same_as<E>;
    { square(a) } -> std::same_as<E>;
    { inverse_or_zero(a) } -> std::same_as<E>;
    { zero_mask(a) } -> std::same_as<ct::mask>;
    { select(condition, a, a) } -> std::same_as<E>;
};

/// A field of odd characteristic on which the ladders run: p127_field, p25519_field, prime_field,
/// or the user's own.
template <class Field>
concept ladder_field =
    std::copyable<Field> && ladder_element<typename Field::element> && requires(const Field& k) {
        { k.from_int(std::int64_t{}) } -> std::same_as<typename Field::element>;
    };

namespace detail {

template <class Field>
struct loop_element_of {
    using type = typename Field::element;
};
template <class Field>
    requires requires { typename Field::element::inlined; }
struct loop_element_of<Field> {
    using type = typename Field::element::inlined;
};

/// The type in which a hot loop holds the elements of `Field`.
template <class Field>
using loop_element = typename loop_element_of<Field>::type;

/// For public values.
template <ladder_element E>
bool vanishes(const E& a) {
    return zero_mask(a).reveal();
}

/// Limbs with lazy carries overload these two. Other elements are always ready for a product.
template <ladder_element E>
ECMATH_INLINE E carried(const E& a) {
    return a;
}
template <ladder_element E>
ECMATH_INLINE E as_factor(const E& a) {
    return a;
}

}  // namespace detail
}  // namespace ecmath
