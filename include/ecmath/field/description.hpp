// A finite field as plain data, and the one way to ask which kind it is.
#pragma once

#include <ecmath/core/integer.hpp>

#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace ecmath {

/// The field F_2[x]/(f). An element is the integer whose bit i is the coefficient of x^i.
struct binary_field_description {
    std::vector<int> exponents;  ///< The exponents of f, descending, as in {163, 7, 6, 3, 0}.
    friend bool operator==(const binary_field_description&,
                           const binary_field_description&) = default;
};

/// The field F_p[t]/(f), for an odd p and a degree k of at least 2. An element is the integer below
/// p^k whose digit i in base p is the coefficient of t^i.
struct extension_field_description {
    integer p;
    /// The k + 1 coefficients of the monic f, each below p, from the constant term.
    std::vector<integer> modulus;
    /// The name under which t is printed and typed. It is no part of the field's value. If it is
    /// empty, any name may be typed, and t is printed.
    std::string variable{};

    /// The `variable`, or "t" if that is empty.
    [[nodiscard]] std::string printed_variable() const { return variable.empty() ? "t" : variable; }
    /// The degree k.
    [[nodiscard]] int degree() const { return static_cast<int>(modulus.size()) - 1; }
    /// Compares p and the modulus, but not the variable.
    friend bool operator==(const extension_field_description& a,
                           const extension_field_description& b) {
        return a.p == b.p && a.modulus == b.modulus;
    }
};

namespace detail {

template <class... Calls>
struct overloaded : Calls... {
    using Calls::operator()...;
};

}  // namespace detail

/// The field F_p. An element is its residue.
struct prime_field_description {
    integer p;  ///< The prime.
    friend bool operator==(const prime_field_description&,
                           const prime_field_description&) = default;
};

/// A field of any kind.
using field_description =
    std::variant<binary_field_description, prime_field_description, extension_field_description>;

/// Calls the one of `calls` that takes the field's kind: binary_field_description,
/// prime_field_description or extension_field_description. It does not compile if a kind is left
/// out. All must return the same type.
template <class... Calls>
decltype(auto) visit_field(const field_description& field, Calls... calls) {
    return std::visit(detail::overloaded<Calls...>{std::move(calls)...}, field);
}

/// The field, if it is of this kind, or null: for a call that takes one kind and refuses all
/// others.
template <class Kind>
const Kind* field_if(const field_description& field) {
    return std::get_if<Kind>(&field);
}

/// The degree k of a field of p^k elements.
inline int field_degree(const field_description& field) {
    return visit_field(
        field,
        [](const binary_field_description& k) {
            if (k.exponents.empty()) throw invalid_input("the field's polynomial is empty");
            return k.exponents.front();
        },
        [](const prime_field_description&) { return 1; },
        [](const extension_field_description& k) {
            if (k.degree() < 2)
                throw invalid_input("an extension field has a degree of at least 2");
            return k.degree();
        });
}

/// The prime p of a field of p^k elements.
inline integer characteristic(const field_description& field) {
    return visit_field(
        field, [](const binary_field_description&) { return integer(2); },
        [](const prime_field_description& k) { return k.p; },
        [](const extension_field_description& k) { return k.p; });
}

/// The number of elements, q.
inline integer field_size(const field_description& field) {
    return pow(characteristic(field), static_cast<unsigned>(field_degree(field)));
}

}  // namespace ecmath
