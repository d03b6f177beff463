// The choice of a representation, and the way from integers into it and back.
#pragma once

#include <ecmath/field/detail/extension/modulus_policies.hpp>
#include <ecmath/field/detail/extension/packed_arithmetic.hpp>
#include <ecmath/field/detail/extension/quadratic_arithmetic.hpp>
#include <ecmath/field/detail/extension/wide_arithmetic.hpp>
#include <ecmath/field/extension_moduli.hpp>

#include <string>

namespace ecmath::detail {

ECMATH_API std::shared_ptr<const extension_arithmetic> make_extension_arithmetic(
    const extension_field_description& field, bool may_pack, backend choice) {
    validate_extension_field(field);
    const std::size_t k = field.modulus.size() - 1;
    if (may_pack && k > max_unrolled_narrow_degree) {
        if (packed_arithmetic<u16>::fits(field.p, k)) {
            return std::make_shared<packed_arithmetic<u16>>(field, choice);
        }
        if (packed_arithmetic<u32>::fits(field.p, k)) {
            return std::make_shared<packed_arithmetic<u32>>(field, choice);
        }
    }
    const std::size_t words = mpz_size(raw(field.p));
    if (may_pack && k == 2 && words > 2 && words <= max_prime_words) {
        if (words == 4) return std::make_shared<quadratic_arithmetic<4>>(field);
        if (words == 6) return std::make_shared<quadratic_arithmetic<6>>(field);
        return std::make_shared<quadratic_arithmetic<0>>(field);
    }
    if (k * words > max_wide_words) {
        throw limit_exceeded("an element of a fixed extension field is limited to " +
                             std::to_string(max_wide_words) + " words");
    }
    return std::make_shared<wide_arithmetic>(field);
}

ECMATH_API std::vector<integer> extension_coefficients(const extension_arithmetic& field,
                                                       const u64* a) {
    const std::size_t n = field.prime_words;
    extension_words plain{field.degree * n};
    field.store(plain.data(), a);
    std::vector<integer> coefficients(field.degree);
    for (std::size_t i = 0; i < field.degree; ++i) {
        coefficients[i] = from_words({plain.data() + i * n, n});
    }
    return coefficients;
}

ECMATH_API void load_coefficients(const extension_arithmetic& field, u64* r,
                                  std::span<const integer> coefficients) {
    if (coefficients.size() > field.degree) {
        throw invalid_input("an element has at most " + std::to_string(field.degree) +
                            " coefficients, not " + std::to_string(coefficients.size()));
    }
    const std::size_t n = field.prime_words;
    extension_words plain{field.degree * n};
    std::fill_n(plain.data(), plain.size(), 0);
    integer residue;
    for (std::size_t i = 0; i < coefficients.size(); ++i) {
        mpz_mod(raw(residue), raw(coefficients[i]), raw(field.description.p));
        to_words(residue, {plain.data() + i * n, n});
    }
    field.load(r, plain.data());
}

ECMATH_API void load_constant(const extension_arithmetic& field, u64* r, i64 value) {
    if (value < 0) {
        load_coefficients(field, r, std::array{integer{value}});
        return;
    }
    extension_words plain{field.degree * field.prime_words};
    std::fill_n(plain.data(), plain.size(), 0);
    plain.data()[0] = static_cast<u64>(value);
    if (field.prime_words == 1) plain.data()[0] %= mpz_getlimbn(raw(field.description.p), 0);
    field.load(r, plain.data());
}

[[noreturn]] ECMATH_API void refuse_element(const char* why) { throw invalid_input(why); }

}  // namespace ecmath::detail
