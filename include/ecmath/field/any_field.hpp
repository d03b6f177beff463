// A finite field of any kind, chosen at run time, and the conversions between fields and their
// descriptions. Variable time.
#pragma once

#include <ecmath/core/backend.hpp>
#include <ecmath/field/concepts.hpp>
#include <ecmath/field/description.hpp>
#include <ecmath/field/extension_field.hpp>

#include <iosfwd>
#include <memory>
#include <optional>
#include <variant>

namespace ecmath {

/// The field of a description. Throws invalid_input if the polynomial defines no field.
inline binary_field<> make_binary_field(const binary_field_description& field,
                                        backend choice = backend::automatic) {
    return binary_field<>(field.exponents, choice);
}

/// The field as plain data.
template <binary_modulus Modulus>
binary_field_description describe(const binary_field<Modulus>& field) {
    return {field.exponents()};
}
inline prime_field_description describe(const prime_field& field) {
    return {characteristic(field)};
}

/// An element of an any_field, valid while that field or a copy of it exists. It holds an element
/// of the field's tuned type, and each operation is one call of that type's.
class any_element {
public:
    /// A placeholder to assign to.
    ECMATH_API any_element();
    /// Holds an element of one of the library's fields.
    ECMATH_API explicit any_element(const prime_element& a);
    ECMATH_API explicit any_element(binary_element<runtime_modulus> a);
    ECMATH_API explicit any_element(extension_element a);
    ECMATH_API any_element(const any_element& a);
    ECMATH_API any_element(any_element&& a) noexcept;
    ECMATH_API any_element& operator=(const any_element& a);
    ECMATH_API any_element& operator=(any_element&& a) noexcept;
    ECMATH_API ~any_element();

    /// The tuned element. Throws invalid_input if it is of another type.
    template <class Element>
    [[nodiscard]] const Element& as() const {
        const auto* own = std::get_if<Element>(&value_);
        if (own == nullptr) refuse_mixing();
        return *own;
    }

    /// Returns call(a) for the tuned element a.
    template <class Call>
    [[nodiscard]] decltype(auto) visit(const Call& call) const {
        return std::visit(call, value_);
    }

    /// Arithmetic in place. It throws invalid_input if b is of another field, or for a division by
    /// 0.
    ECMATH_API any_element& operator+=(const any_element& b);
    ECMATH_API any_element& operator-=(const any_element& b);
    ECMATH_API any_element& operator*=(const any_element& b);
    ECMATH_API any_element& operator/=(const any_element& b);

private:
    [[noreturn]] ECMATH_API static void refuse_mixing();

    std::variant<prime_element, binary_element<runtime_modulus>, extension_element> value_;
};

/// The arithmetic of the field. It throws invalid_input if the operands are of different fields, or
/// for a division by 0.
ECMATH_API any_element operator+(const any_element& a, const any_element& b);
ECMATH_API any_element operator-(const any_element& a, const any_element& b);
ECMATH_API any_element operator*(const any_element& a, const any_element& b);
ECMATH_API any_element operator/(const any_element& a, const any_element& b);
ECMATH_API any_element operator-(const any_element& a);
ECMATH_API bool operator==(const any_element& a, const any_element& b);
/// Whether a is 0.
ECMATH_API bool is_zero(const any_element& a);
/// The square of a.
ECMATH_API any_element square(const any_element& a);
/// 1/a. Throws invalid_input for 0.
ECMATH_API any_element inverse(const any_element& a);
/// 1/a. Throws invalid_input for 0.
ECMATH_API any_element inverse_vartime(const any_element& a);
/// a^exponent, for a public exponent of either sign.
ECMATH_API any_element pow(const any_element& a, const integer& exponent);
/// Whether a is a square. Zero is one.
ECMATH_API bool is_square_vartime(const any_element& a);
/// A square root of a, if it has one. It is the one that the tuned type gives.
ECMATH_API std::optional<any_element> sqrt_vartime(const any_element& a);
/// The number of a, as a field_description numbers elements.
ECMATH_API integer to_integer(const any_element& a);
/// Writes a as its tuned type does.
ECMATH_API std::ostream& operator<<(std::ostream& out, const any_element& a);

/// A root of z^2 + z = a, if there is one. Throws invalid_input unless the characteristic is 2.
ECMATH_API std::optional<any_element> solve_quadratic_vartime(const any_element& a);

/// A finite_field that holds a prime_field, a binary_field<> or an extension_field, so that code
/// which is not hot is compiled once for all three. It gives the same results as the tuned type,
/// and hands it whole operations: a power, a root, a multiple of a point, work on polynomials.
///
/// A handle: copies are cheap, and threads may share one.
class any_field {
public:
    /// The type of the field's elements.
    using element = any_element;
    /// The three types of field that it can hold.
    using tuned_field = std::variant<prime_field, binary_field<>, extension_field>;

    /// Holds this field.
    ECMATH_API explicit any_field(tuned_field field);
    /// Makes the field of a description. Throws invalid_input if there is no such field.
    ECMATH_API explicit any_field(const field_description& field,
                                  backend choice = backend::automatic);

    /// Returns call(field) for the tuned field. It must return one type for all three.
    template <class Call>
    [[nodiscard]] decltype(auto) visit(const Call& call) const {
        return std::visit(call, state_->field);
    }
    /// The tuned field if it is of this type, or null.
    template <class Field>
    [[nodiscard]] const Field* field_if() const {
        return std::get_if<Field>(&state_->field);
    }

    /// The element 0.
    [[nodiscard]] ECMATH_API element zero() const;
    /// The element 1.
    [[nodiscard]] ECMATH_API element one() const;
    /// The sum of that many ones.
    [[nodiscard]] ECMATH_API element from_int(std::int64_t value) const;
    /// A non-square, the same on every call. Throws invalid_input in characteristic 2.
    [[nodiscard]] ECMATH_API element non_residue() const;
    /// An element of trace 1. Throws invalid_input unless the characteristic is 2.
    [[nodiscard]] ECMATH_API element trace_one() const;

    /// A random element, drawn as the tuned field draws it.
    template <word_generator Random>
    [[nodiscard]] element random(Random& generator) const {
        return visit([&](const auto& field) { return element(field.random(generator)); });
    }

    /// The characteristic p.
    friend const integer& characteristic(const any_field& field) { return field.state_->p; }
    /// The number of elements.
    friend const integer& field_size(const any_field& field) { return field.state_->q; }

private:
    struct state {
        tuned_field field;
        integer p, q;
    };
    std::shared_ptr<const state> state_;
};

/// The element with this number, as the tuned field's to_element gives it.
ECMATH_API any_element to_element(const any_field& field, const integer& a);
/// Whether the two are of one kind, with the same characteristic and modulus.
ECMATH_API bool operator==(const any_field& a, const any_field& b);
/// The field as plain data.
ECMATH_API field_description describe(const any_field& field);

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/field/detail/any_field_impl.hpp>
#endif
