// The bodies of count/prime.hpp.
#pragma once

#include <ecmath/count/detail/general_engine.hpp>
#include <ecmath/count/detail/sea/prime_arithmetic.hpp>
#include <ecmath/count/detail/special_traces.hpp>
#include <ecmath/count/detail/word/group_search.hpp>
#include <ecmath/count/prime.hpp>

#include <memory>

namespace ecmath {
namespace detail {

class prime_engine final : public general_engine<prime_field, prime_arithmetic> {
public:
    using general_engine::general_engine;

private:
    [[nodiscard]] bool fits_a_word() const {
        return !always_sea() && field().bits() <= max_word_search_bits;
    }
    [[nodiscard]] bool uses_sea() const override {
        return !fits_a_word() && general_engine::uses_sea();
    }

    [[nodiscard]] std::optional<i64> trace_on_words(const curve_type& curve) const {
        if (!curve.is_short()) return trace_on_words(make_prime_curve(curve));
        const auto& a = curve.coefficients();
        return word_trace(field().modulus_words()[0], a.a4.to_words()[0], a.a6.to_words()[0]);
    }

    [[nodiscard]] std::optional<point_count> count_general(
        const curve_type& curve, const count_filter& may_have,
        const run_options& options) const override {
        if (const auto t = fits_a_word() ? trace_on_words(curve) : std::nullopt) {
            return result(*t, count_algorithm::bsgs);
        }
        if (uses_sea() && !always_sea() && !may_have) {
            if (const auto t = small_discriminant_trace(curve, options)) {
                return result(*t, *t == 0 ? count_algorithm::supersingular : count_algorithm::cm);
            }
            if (is_supersingular_curve(curve, sea_of_field().arithmetic(), options)) {
                return result(0, count_algorithm::supersingular);
            }
        }
        return general_engine::count_general(curve, may_have, options);
    }
};

ECMATH_API engine_handle<prime_field> make_engine(engine_tag, const prime_field& field,
                                                  const modular_polynomial_cache& cache,
                                                  const run_options& options) {
    return std::make_shared<prime_engine>(field, cache, false, options);
}

ECMATH_API engine_handle<prime_field> make_engine(engine_tag, const prime_field& field,
                                                  const sea& method, const run_options& options) {
    return std::make_shared<prime_engine>(field, method.cache, true, options);
}

}  // namespace detail

ECMATH_API std::optional<bool> divides_either_order(int l, const prime_curve& curve,
                                                    const modular_polynomial_cache& cache,
                                                    const run_options& options) {
    if (l < 2) throw invalid_input("the modulus must be a prime, not " + std::to_string(l));
    const auto m = static_cast<std::uint64_t>(l);
    const auto points = prime_counter{curve.field(), cache, options}.points_modulo(curve, m);
    const std::uint64_t sum = detail::small_residue(2 * characteristic(curve.field()) + 2, m);
    const auto divides = [&](std::uint64_t n) { return n == 0 || n == sum; };
    if (std::ranges::none_of(points, divides)) return false;
    return std::ranges::all_of(points, divides) ? std::optional{true} : std::nullopt;
}

}  // namespace ecmath
