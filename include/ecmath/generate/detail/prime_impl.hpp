// The bodies of generate/prime.hpp.
#pragma once

#include <ecmath/generate/prime.hpp>

#include <ecmath/generate/detail/prime_candidate.hpp>
#include <ecmath/generate/detail/prime_order_test.hpp>

namespace ecmath {

ECMATH_API integer generate_prime(int bits, std::string_view seed) {
    if (bits < 3) {
        throw invalid_input("a prime field needs at least 3 bits, not " + std::to_string(bits));
    }
    detail::require_search_bits(bits);
    detail::candidate_stream random = detail::candidate_source{"prime-field", seed}[bits];
    for (;;) {
        integer p = detail::random_bits(random, bits) | detail::power_of_two(bits - 1) | 3;
        if (is_prime(p)) return p;
    }
}

ECMATH_API curve_search random_curves(const prime_field& field, const criteria& wanted,
                                      const modular_polynomial_cache& cache) {
    using namespace detail;
    return [=](std::string_view seed, const run_options& options) -> curve_candidates {
        criteria settled = wanted;
        settled.cofactor = wanted.cofactor.value_or(1);
        return prime_order_test(field, settled, cache, options)
            .candidates<prime_candidate>(
                prime_candidates(seed),
                power_of_two(field.bits() - 1) * prime_candidate::signs(characteristic(field)),
                [](const integer&) { return true; });
    };
}

}  // namespace ecmath
