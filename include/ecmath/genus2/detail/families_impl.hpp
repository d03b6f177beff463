// The bodies of genus2/curve.hpp.
#pragma once

#include <ecmath/genus2/curve.hpp>

#include <string>

namespace ecmath {
namespace detail::genus2 {

inline bool has_root_of_five(const prime_field& field) {
    return kronecker(5, characteristic(field)) > 0;
}

ECMATH_API polynomial<prime_field> family_polynomial(const prime_field& field,
                                                     const family_member& member) {
    const bool mestre = member.family == genus2_family::mestre;
    if (member.parameters.size() != (mestre ? 2 : 1)) {
        throw invalid_input(std::string(mestre ? "the family mestre has two parameters, m and c"
                                               : "the family tautz has one parameter, c") +
                            ", not " + std::to_string(member.parameters.size()));
    }
    if (!mestre) {
        if (!has_root_of_five(field)) {
            throw invalid_input("the family tautz needs a p that is 1 or 4 modulo 5, and this is " +
                                integer(characteristic(field) % 5).str() +
                                "; the family mestre takes any p");
        }
        return from_integers(field, {member.parameters[0], 5, 0, -5, 0, 1});
    }
    const auto x = polynomial<prime_field>::x(field);
    const prime_element m = to_element(field, member.parameters[0]);
    const prime_element c = to_element(field, member.parameters[1]);
    const prime_element one = field.one();
    return ((x - c) * square(x) + m * ((m - one) * x + m)) * square(x - m) +
           square(m) * ((m + one) * x - m) * square(x);
}

}  // namespace detail::genus2

ECMATH_API genus2_curve family_curve(const prime_field& field, const family_member& member) {
    return genus2_curve{detail::genus2::family_polynomial(field, member)};
}

// In Mestre's family f0 = m^4, f1 = m^4 - 3m^3 and f4 = -c - 2m.
ECMATH_API std::optional<family_member> detail::find_family(const genus2_curve& curve) {
    const prime_field& field = curve.field();
    const auto f = monic(curve.completed_square());
    std::vector<family_member> guesses;
    if (detail::genus2::has_root_of_five(field)) {
        guesses.push_back({genus2_family::tautz, {to_integer(f[0])}});
    }
    if (f[0] != f[1]) {
        const prime_element m = field.from_int(3) * f[0] * inverse_vartime(f[0] - f[1]);
        guesses.push_back({genus2_family::mestre, {to_integer(m), to_integer(-f[4] - m - m)}});
    }
    for (const family_member& guess : guesses) {
        if (detail::genus2::family_polynomial(field, guess) == f) return guess;
    }
    return std::nullopt;
}

}  // namespace ecmath
