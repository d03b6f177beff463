// Powers, reciprocals, square roots, quadratic equations, traces and norms in any finite field.
// Each uses the field's own way where it has one. Variable time.
#pragma once

#include <ecmath/core/detail/coefficient_lists.hpp>
#include <ecmath/core/detail/square_root.hpp>
#include <ecmath/field/concepts.hpp>
#include <optional>
#include <utility>
#include <vector>

namespace ecmath {

/// Whether 1 + 1 = 0.
template <finite_field Field>
bool has_characteristic_two(const Field& field) {
    return is_zero(field.one() + field.one());
}

/// The degree k of a field of p^k elements.
template <finite_field Field>
int field_degree(const Field& field) {
    const integer p = characteristic(field);
    int k = 0;
    for (integer rest = field_size(field); rest > 1; rest /= p) ++k;
    return k;
}

/// 1/a. It throws for 0, as the field's `inverse` does.
template <finite_field Field>
element_t<Field> inverse_vartime(const Field& field, const element_t<Field>& a) {
    return detail::reciprocal(field, a);
}

/// a^n, for n of either sign.
template <finite_field Field>
element_t<Field> pow(const Field& field, const element_t<Field>& a, const integer& n) {
    if constexpr (requires {
                      { pow(a, n) } -> std::same_as<element_t<Field>>;
                  }) {
        return pow(a, n);
    } else {
        return detail::raise(n < 0 ? inverse(a) : a, detail::words_of(n), field.one());
    }
}

/// n times the field's 1, for any integer n.
template <finite_field Field>
element_t<Field> from_integer(const Field& field, const integer& n) {
    const element_t<Field> radix = field.from_int(std::int64_t{1} << 32);
    element_t<Field> sum = field.zero();
    const std::vector<detail::u64> words = detail::words_of(n);
    for (std::size_t i = 2 * words.size(); i-- > 0;) {
        sum = sum * radix + field.from_int(static_cast<detail::u32>(words[i / 2] >> (i % 2 * 32)));
    }
    return n < 0 ? -sum : sum;
}

/// Whether a is a square. Zero is a square, and so is everything in characteristic 2.
template <finite_field Field>
bool is_square_vartime(const Field& field, const element_t<Field>& a) {
    if constexpr (requires { is_square_vartime(a); }) {
        return is_square_vartime(a);
    } else {
        return is_zero(a) || has_characteristic_two(field) ||
               pow(field, a, integer(field_size(field)) / 2) == field.one();
    }
}

/// A non-square, the same on every call. Throws invalid_input in characteristic 2.
template <finite_field Field>
element_t<Field> non_residue(const Field& field) {
    if constexpr (requires { field.non_residue(); }) {
        return field.non_residue();
    } else {
        if (has_characteristic_two(field)) {
            throw invalid_input("every element is a square in characteristic 2");
        }
        // In an even degree, the prime field holds squares only.
        for (integer n = field_degree(field) % 2 == 0 ? integer(characteristic(field)) : 2;; ++n) {
            const element_t<Field> c = to_element(field, n);
            if (!is_square_vartime(field, c)) return c;
        }
    }
}

namespace detail {

/// For a non-zero square.
template <finite_field Field>
element_t<Field> root_of_square(const Field& field, const element_t<Field>& a) {
    const integer units = integer(field_size(field)) - 1;
    const auto s = static_cast<int>(lsb(units));
    return tonelli_shanks(a, pow(field, a, units >> (s + 1)), s, field.one(),
                          [&] { return pow(field, non_residue(field), units >> s); })
        .value();
}

/// The sum of the conjugates of a over F_2, as a bool.
template <finite_field Field>
bool has_trace_one(const Field& field, const element_t<Field>& a) {
    if constexpr (requires {
                      { trace(a) } -> std::same_as<int>;
                  }) {
        return trace(a) != 0;
    } else {
        element_t<Field> sum = a;
        for (int i = field_degree(field); i > 1; --i) sum = square(sum) + a;
        return !is_zero(sum);
    }
}

/// An element of trace 1 over F_2, the same on every call.
template <finite_field Field>
element_t<Field> element_of_trace_one(const Field& field) {
    if constexpr (requires { field.trace_one(); }) {
        return field.trace_one();
    } else {
        for (std::mt19937_64 random;;) {
            const element_t<Field> c = field.random(random);
            if (has_trace_one(field, c)) return c;
        }
    }
}

/// A root of z^2 + z = a in characteristic 2. With Tr(d) = 1 and Tr(a) = 0, one is the sum of
/// d^(2^j) a^(2^i) over i < j < n.
template <finite_field Field>
std::optional<element_t<Field>> artin_schreier_root(const Field& field, const element_t<Field>& a) {
    if constexpr (requires { solve_quadratic_vartime(a); }) {
        return solve_quadratic_vartime(a);
    } else {
        if (has_trace_one(field, a)) return std::nullopt;
        element_t<Field> d = element_of_trace_one(field);
        element_t<Field> z = field.zero();
        element_t<Field> partial_trace = a;
        for (int j = field_degree(field); j > 1; --j) {
            d = square(d);
            z += d * partial_trace;
            partial_trace = square(partial_trace) + a;
        }
        return z;
    }
}

}  // namespace detail

/// A square root of a, if it has one. The choice depends on a alone.
template <finite_field Field>
std::optional<element_t<Field>> sqrt_vartime(const Field& field, const element_t<Field>& a) {
    if constexpr (requires { sqrt_vartime(a); }) {
        return sqrt_vartime(a);
    } else if constexpr (requires {
                             { sqrt(a) } -> std::same_as<element_t<Field>>;
                         }) {
        return sqrt(a);
    } else {
        if (is_zero(a)) return a;
        if (has_characteristic_two(field)) return pow(field, a, integer(field_size(field)) / 2);
        if (!is_square_vartime(field, a)) return std::nullopt;
        return detail::root_of_square(field, a);
    }
}

/// The distinct roots of z^2 + bz + c, in any characteristic: none, one or two.
template <finite_field Field>
std::vector<element_t<Field>> quadratic_roots(const Field& field, const element_t<Field>& b,
                                              const element_t<Field>& c) {
    if (has_characteristic_two(field)) {
        if (is_zero(b)) return {*sqrt_vartime(field, c)};
        const auto z = detail::artin_schreier_root(field, c * square(inverse_vartime(field, b)));
        if (!z) return {};
        return {*z * b, *z * b + b};
    }
    const element_t<Field> middle = is_zero(b) ? b : -b * inverse_vartime(field, field.from_int(2));
    const auto gap = sqrt_vartime(field, square(middle) - c);
    if (!gap) return {};
    if (is_zero(*gap)) return {middle};
    return {middle + *gap, middle - *gap};
}

/// The trace to the prime field: a + a^p + ... + a^(q/p), in [0, p).
template <finite_field Field>
integer absolute_trace(const Field& field, element_t<Field> a) {
    element_t<Field> sum = a;
    for (int i = field_degree(field); i > 1; --i) sum += a = pow(field, a, characteristic(field));
    return to_integer(sum);
}

/// The norm to the prime field: a^(1 + p + ... + q/p), in [0, p).
template <finite_field Field>
integer absolute_norm(const Field& field, const element_t<Field>& a) {
    const integer p = characteristic(field);
    if (p == 2) return is_zero(a) ? 0 : 1;
    return to_integer(pow(field, a, (integer(field_size(field)) - 1) / (p - 1)));
}

}  // namespace ecmath
