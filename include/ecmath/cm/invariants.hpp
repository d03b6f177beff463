// Class invariants: modular functions whose values generate the same field as j, with smaller
// minimal polynomials. Each is a policy that says what to evaluate, and how a root leads to j.
#pragma once

#include <ecmath/cm/detail/eta_quotient.hpp>
#include <ecmath/cm/detail/weber_to_hilbert.hpp>
#include <ecmath/core/detail/text.hpp>
#include <ecmath/polynomial/roots.hpp>

#include <array>
#include <concepts>
#include <cstdint>
#include <numeric>
#include <string>
#include <string_view>

namespace ecmath {

/// A modular function whose values at the forms of a discriminant lead to j. D is positive here.
///  - form_discriminant(D): the D' of the forms that number the roots, D or 4D. It throws
///    invalid_input if the invariant does not exist for D.
///  - value(D, form): the root for a reduced form, in such a way that composing forms is the action
///    of the Galois group.
///  - j_invariant(D, field, f, options): a root of Hilbert's polynomial, from a factor f of the
///    class polynomial modulo p. It throws invalid_input if f has none.
template <class I>
concept class_invariant =
    requires(std::int64_t d, const quadratic_form& form, const prime_field& field,
             const prime_polynomial& f, const run_options& options) {
        { I::name } -> std::convertible_to<std::string_view>;
        { I::form_discriminant(d) } -> std::same_as<std::int64_t>;
        { I::value(d, form) } -> std::same_as<detail::class_value>;
        { I::j_invariant(d, field, f, options) } -> std::same_as<prime_element>;
    };

namespace detail {

/// An equivalent form with a prime to n and b = residue mod 2n (Schertz's n-system).
inline quadratic_form in_system(quadratic_form f, i64 n, i64 residue) {
    if (std::gcd(f.a, n) != 1) {
        while (std::gcd(f.c, n) != 1) f = f.shifted(1);
        f = f.swapped();
    }
    i64 k = 0;
    while ((f.b + 2 * f.a * k - residue) % (2 * n) != 0) ++k;
    return f.shifted(k);
}

/// gamma_2 = f1^16 + 16/f1^8, where f1 = eta(tau/2)/eta(tau). It is unchanged by a shift by 3 and
/// by a swap, and an even c keeps tau/2 among the discriminants whose eta values are needed anyway.
inline class_value gamma2_value(quadratic_form f, int power) {
    const quadratic_form conjugate = f.opposite();
    if (f.c % 2 != 0) f = f.shifted(3).c % 2 == 0 ? f.shifted(3) : f.swapped();
    return {f, {{0, 2, 1}, {0, 1, -1}}, {{16}, {-8, 8}}, power, conjugate};
}

inline prime_polynomial to_prime_polynomial(const prime_field& field, const integer_polynomial& f) {
    prime_polynomial reduced;
    reduced.reserve(f.size());
    for (const integer& c : f) reduced.push_back(to_element(field, c));
    return reduced;
}

}  // namespace detail

/// The class invariant j itself, evaluated at every root with the full precision that Hilbert's
/// polynomial needs.
struct hilbert_direct {
    /// The name by which results and messages call it.
    static constexpr std::string_view name = "hilbert-direct";
    /// The D of the forms that number the roots, as class_invariant defines it.
    static std::int64_t form_discriminant(std::int64_t d) { return d; }
    /// The root for a reduced form, as class_invariant defines it.
    static detail::class_value value(std::int64_t, const quadratic_form& form) {
        return detail::gamma2_value(form, 3);
    }
    /// A j-invariant from a factor f of the class polynomial modulo p.
    static prime_element j_invariant(std::int64_t, const prime_field& field,
                                     const prime_polynomial& f, const run_options& options) {
        return find_root_of_split(field, f, options);
    }
};

/// Hilbert's polynomial, derived exactly from Weber's, which is much faster than hilbert_direct.
struct hilbert : hilbert_direct {
    /// The name by which results and messages call it.
    static constexpr std::string_view name = "hilbert";
};

/// The cube root of j, for D prime to 3. Its coefficients are a third as long as Hilbert's.
struct gamma2 {
    /// The name by which results and messages call it.
    static constexpr std::string_view name = "gamma2";
    /// The D of the forms that number the roots, as class_invariant defines it.
    static std::int64_t form_discriminant(std::int64_t d) {
        if (d % 3 != 0) return d;
        throw invalid_input("the invariant gamma2 needs D prime to 3, not " + std::to_string(d));
    }
    /// The root for a reduced form, as class_invariant defines it.
    static detail::class_value value(std::int64_t d, const quadratic_form& form) {
        return detail::gamma2_value(detail::in_system(form, 3, 3 * (d % 2)), 1);
    }
    /// A j-invariant from a factor f of the class polynomial modulo p.
    static prime_element j_invariant(std::int64_t, const prime_field& field,
                                     const prime_polynomial& f, const run_options& options) {
        const prime_element x = find_root_of_split(field, f, options);
        return square(x) * x;
    }
};

/// Ramanujan's invariant eta(tau/3)^2/(eta(tau) eta(tau/9)), for D = 11 mod 24. Its polynomial has
/// the degree h, and coefficients 1/36 as long as Hilbert's.
struct ramanujan {
    /// The name by which results and messages call it.
    static constexpr std::string_view name = "ramanujan";
    /// The D of the forms that number the roots, as class_invariant defines it.
    static std::int64_t form_discriminant(std::int64_t d) {
        if (d % 24 == 11) return d;
        throw invalid_input("Ramanujan's invariant needs D = 11 mod 24, not " + std::to_string(d));
    }
    /// The root for a reduced form, as class_invariant defines it.
    static detail::class_value value(std::int64_t d, const quadratic_form& form) {
        std::int64_t residue = 1;
        while ((residue * residue + d) % 216 != 36) ++residue;
        const quadratic_form f = detail::in_system(form, 54, residue);
        // The function is unchanged by tau -> -9/tau.
        return {f, {{0, 3, 2}, {0, 1, -1}, {0, 9, -1}}, {{}}, 1, {f.c / 9, f.b, 9 * f.a}};
    }
    /// A j-invariant from a factor f of the class polynomial modulo p.
    static prime_element j_invariant(std::int64_t, const prime_field& field,
                                     const prime_polynomial& f, const run_options& options) {
        const prime_element x6 = pow(find_root_of_split(field, f, options), 6);
        return pow(x6 - field.from_int(27) * inverse_or_zero(x6) - field.from_int(6), 3);
    }
};

namespace detail {

/// By d mod 8; cubed when 3 divides d.
inline eta_term weber_expression(std::int64_t quarter) {
    constexpr std::array<eta_term, 8> table{
        {{8, -6}, {2, -1}, {2, -1}, {1, 0}, {4, -3}, {4, -2}, {2, -1}, {1, -1}}};
    const eta_term x = table.at(quarter % 8);
    if (quarter % 3 != 0) return x;
    return {3 * x.power, quarter % 8 == 3 ? -2 : 3 * x.root_twos};
}

/// Whether Weber's polynomial has three roots above each j.
inline bool is_threefold(std::int64_t d) { return d % 8 == 3 && d > 3; }

/// If x = g^n/sqrt(2)^k, then T = g^24 is a monomial in x, and s is T/16 for g = f1, -T/16 for
/// g = f and even D, and -256/T for odd D.
inline weber_relation weber_relation_of(std::int64_t d) {
    const std::int64_t quarter = d % 2 == 0 ? d / 4 : d;
    const eta_term x = weber_expression(quarter);
    const int power = 24 / x.power;
    const int twos = -x.root_twos * power / 2;
    if (d % 2 != 0) return {-1, 8 - twos, -power};
    return {quarter % 2 == 0 ? 1 : -1, twos - 4, power};
}

}  // namespace detail

/// Powers of Weber's f and f1, for every D. With d = D or D/4, the forms have discriminant -4d, so
/// the degree is 3h for D = 3 mod 8, D > 3, and otherwise h.
struct weber {
    /// The name by which results and messages call it.
    static constexpr std::string_view name = "weber";
    /// The D of the forms that number the roots, as class_invariant defines it.
    static std::int64_t form_discriminant(std::int64_t d) { return d % 2 == 0 ? d : 4 * d; }

    /// The root for a reduced form, as class_invariant defines it.
    static detail::class_value value(std::int64_t d, const quadratic_form& form) {
        const std::int64_t quarter = form_discriminant(d) / 4;
        const quadratic_form f = detail::in_system(form, 48, 0);
        detail::eta_term term = detail::weber_expression(quarter);
        const bool is_signed = quarter % 8 != 0 && quarter % 8 != 3 && quarter % 8 != 5;
        if (is_signed && (f.a % 8 == 3 || f.a % 8 == 5)) term.turns = 24;

        std::vector<detail::eta_factor> factors{{0, 2, 1}, {0, 1, -1}};  // f1
        if (quarter % 8 == 7) {  // f, by f f1 f2 = sqrt 2, from arguments of one discriminant
            factors = {{1, 4, 1}, {3, 4, 1}, {1, 2, -2}};
        } else if (quarter % 2 != 0) {  // f = turn(-1) eta((tau + 1)/2)/eta(tau)
            factors[0].shift = 1;
            term.turns -= term.power;
        }
        return {f, factors, {term}, 1, form.opposite()};
    }

    /// A j-invariant from a factor f of the class polynomial modulo p. For D = 3 mod 8 the roots
    /// may lie in a cubic extension, three above each j.
    static prime_element j_invariant(std::int64_t d, const prime_field& field,
                                     const prime_polynomial& f, const run_options& options) {
        const detail::weber_relation r = detail::weber_relation_of(d);
        if (detail::is_threefold(d)) {
            detail::integer_polynomial lifted;
            for (const prime_element& c : f) lifted.push_back(to_integer(c));
            lifted = detail::weber_to_hilbert{characteristic(field), options}(lifted, r, true);
            return find_root_of_split(field, detail::to_prime_polynomial(field, lifted), options);
        }
        const prime_element s = field.from_int(r.sign) * pow(field.from_int(2), r.twos) *
                                pow(find_root_of_split(field, f, options), r.power);
        return field.from_int(256) * pow(s + field.one(), 3) * inverse_or_zero(s);
    }
};

/// An invariant chosen at run time. Every policy converts to it.
struct any_invariant {
    /// Holds the given policy.
    template <class_invariant I>
    any_invariant(I)
        : name{I::name},
          form_discriminant{I::form_discriminant},
          value{I::value},
          j_invariant{I::j_invariant} {}

    std::string_view name;  ///< The name by which results and messages call it.
    /// The D of the forms that number the roots, as class_invariant defines it.
    std::int64_t (*form_discriminant)(std::int64_t);
    /// The root for a reduced form, as class_invariant defines it.
    detail::class_value (*value)(std::int64_t, const quadratic_form&);
    /// A j-invariant from a factor f of the class polynomial modulo p.
    prime_element (*j_invariant)(std::int64_t, const prime_field&, const prime_polynomial&,
                                 const run_options&);

    /// Two invariants are equal if their names are.
    friend bool operator==(const any_invariant& a, const any_invariant& b) {
        return a.name == b.name;
    }
};

/// The five invariants of the library, with `hilbert` first.
ECMATH_API std::array<any_invariant, 5> all_invariants();

/// The invariant with this `name`. Throws invalid_input if there is none.
ECMATH_API any_invariant named_invariant(std::string_view name);

/// The invariant whose polynomial is smallest: Ramanujan's where it exists, and otherwise Weber's.
ECMATH_API any_invariant smallest_invariant(std::int64_t discriminant);

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/cm/detail/invariants_impl.hpp>
#endif
