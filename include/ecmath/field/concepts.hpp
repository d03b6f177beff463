// What the generic algorithms ask of a finite field. prime_field and binary_field model it, and so
// can a type of your own.
#pragma once

#include <ecmath/core/integer.hpp>
#include <ecmath/field/binary_integers.hpp>
#include <ecmath/field/prime_integers.hpp>

#include <concepts>
#include <cstdint>
#include <random>

namespace ecmath {

/// An element of a finite_field. One that is default-constructed is only ever assigned to.
/// `inverse` and `/` throw for zero.
template <class E>
concept field_element = std::regular<E> && requires(E& target, const E& a) {
    { a + a } -> std::same_as<E>;
    { a - a } -> std::same_as<E>;
    { a* a } -> std::same_as<E>;
    { a / a } -> std::same_as<E>;
    { -a } -> std::same_as<E>;
    { target += a } -> std::same_as<E&>;
    { target -= a } -> std::same_as<E&>;
    { target *= a } -> std::same_as<E&>;
    { square(a) } -> std::same_as<E>;
    { inverse(a) } -> std::same_as<E>;
    { is_zero(a) } -> std::same_as<bool>;
};

namespace detail {

template <class F>
concept claims_to_be_field = requires { typename F::element; } &&
                             (requires(const F& field) { characteristic(field); } ||
                              requires(const F& field) { field_size(field); });

// clang-format off
#define ECMATH_NEEDS(expression, constraint)                                                       \
    static_assert(requires { { expression } -> constraint; }, "a finite_field needs " #expression)
// clang-format on

/// A failed constraint would bury the cause among the candidates of a call, so these assert.
template <class F, class E = typename F::element>
struct field_checklist {
    static const F& field;
    static const E &a, &b;
    static E& c;
    static const integer& n;
    static const std::int64_t& small;
    static std::mt19937_64& generator;

    static_assert(std::copyable<F>, "a finite_field needs to be copyable");
    static_assert(std::semiregular<E>, "a finite_field needs elements with copies and a default");
    ECMATH_NEEDS(a == b, std::same_as<bool>);
    ECMATH_NEEDS(a + b, std::same_as<E>);
    ECMATH_NEEDS(a - b, std::same_as<E>);
    ECMATH_NEEDS(a* b, std::same_as<E>);
    ECMATH_NEEDS(a / b, std::same_as<E>);
    ECMATH_NEEDS(-a, std::same_as<E>);
    ECMATH_NEEDS(c += a, std::same_as<E&>);
    ECMATH_NEEDS(c -= a, std::same_as<E&>);
    ECMATH_NEEDS(c *= a, std::same_as<E&>);
    ECMATH_NEEDS(square(a), std::same_as<E>);
    ECMATH_NEEDS(inverse(a), std::same_as<E>);
    ECMATH_NEEDS(is_zero(a), std::same_as<bool>);
    ECMATH_NEEDS(field.zero(), std::same_as<E>);
    ECMATH_NEEDS(field.one(), std::same_as<E>);
    ECMATH_NEEDS(field.from_int(small), std::same_as<E>);
    ECMATH_NEEDS(field.random(generator), std::same_as<E>);
    ECMATH_NEEDS(to_element(field, n), std::same_as<E>);
    ECMATH_NEEDS(to_integer(a), std::convertible_to<integer>);
    ECMATH_NEEDS(characteristic(field), std::convertible_to<integer>);
    ECMATH_NEEDS(field_size(field), std::convertible_to<integer>);
    static constexpr bool passed = true;
};

#undef ECMATH_NEEDS

}  // namespace detail

/// A type with a field_element `element`; the members zero(), one(), from_int(n) and
/// random(generator); and the free functions characteristic(field), field_size(field),
/// to_element(field, n) and to_integer(a). If it has `element` and either of the first two
/// functions, anything else that it lacks is a compile error that names it.
///
/// A field is cheap to copy, and its elements are valid while some copy of it exists.
///  - from_int(n) is the sum of n ones, and random() is uniform or close to it;
///  - to_integer numbers the elements from 0 to field_size - 1, as a description does, with 0 for
///    zero and 1 for one; to_element is its inverse.
///
/// The algorithms use these where they exist, and do without otherwise: inverse_vartime(a),
/// sqrt_vartime(a), is_square_vartime(a), pow(a, integer), field.non_residue(), and, in
/// characteristic 2, sqrt(a), trace(a), solve_quadratic_vartime(a) and field.trace_one().
/// A field may also specialise quotient_rings, to speed up its polynomials.
template <class F>
concept finite_field = detail::claims_to_be_field<F> && detail::field_checklist<F>::passed;

/// The type of a field's elements.
template <finite_field Field>
using element_t = typename Field::element;

}  // namespace ecmath
