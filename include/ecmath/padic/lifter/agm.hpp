// Mestre's arithmetic-geometric mean. Each step moves to a conjugate curve that is one bit closer
// to its canonical lift. No Frobenius is needed, so the modulus is the sparse one.
#pragma once

#include <ecmath/padic/lifter.hpp>
#include <ecmath/padic/ring.hpp>

#include <utility>

namespace ecmath {
namespace detail::padic {

template <int Transforms>
struct agm_needs {
    [[nodiscard]] static lifter_needs needs(int degree) {
        return {.modulus = modulus_lift::sparse,
                .ring_bits = unit_root_bits(degree) + 2,
                .max_degree = 4096,
                .transforms = Transforms};
    }
};

template <class Ring>
struct agm_pair {
    const Ring& ring;
    padic_element a;
    padic_element b;

    /// Starts from (1 + 8 a6, 1), which is right to 4 bits, and steps until `bits` are right.
    agm_pair(const Ring& r, const typename Ring::residue_element& a6, int bits,
             const run_options& options)
        : ring(r), a(r.sum(4, {r.lift(a6) << 3, 1})), b(r.sum(4, {1})) {
        for (int k = 4; k < bits; ++k) {
            report_bits(options, k, bits);
            step(k + 1);
        }
    }

    [[nodiscard]] padic_element mean(int bits) const {
        return ring.sum(bits, {ring.sum(bits + 1, {a, b}) >> 1});
    }

    /// (a, b) = ((a + b)/2, sqrt(ab)). The iteration corrects whatever stands in the top bits.
    void step(int bits) {
        const auto product = ring.multiply(a, b, bits + 1);
        a = mean(bits);
        b = ring.multiply(product, inverse_sqrt(ring, product, bits), bits);
    }
};

}  // namespace detail::padic

/// A `lifter`: the arithmetic-geometric mean of a pair (a, b), with c = Norm(2a/(a + b)).
struct agm : detail::padic::agm_needs<12> {
    /// The name by which results and messages call it.
    static constexpr std::string_view name = "agm";

    /// The unit root of Frobenius, as `lifter` defines it.
    template <class Ring, class Norm>
    static integer unit_root(const Ring& ring, const typename Ring::residue_element& a6,
                             const Norm& norm, const run_options& options) {
        const int bits = unit_root_bits(ring.degree());
        const detail::padic::agm_pair<Ring> pair(ring, a6, bits + 1, options);
        const auto ratio = ring.multiply(pair.a, inverse(ring, pair.mean(bits), bits), bits);
        return norm(ring, ratio, bits, options);
    }
};

/// A `lifter`: the same mean on L = a/b alone: L becomes (1 + L)/(2 sqrt L), and c = Norm(2L/(1 +
/// L)).
struct agm_univariate : detail::padic::agm_needs<12> {
    /// The name by which results and messages call it.
    static constexpr std::string_view name = "agm-univariate";

    /// The unit root of Frobenius, as `lifter` defines it.
    template <class Ring, class Norm>
    static integer unit_root(const Ring& ring, const typename Ring::residue_element& a6,
                             const Norm& norm, const run_options& options) {
        const int bits = unit_root_bits(ring.degree());
        auto ratio = ring.sum(4, {ring.lift(a6) << 3, 1});
        const auto mean = [&](int k) { return ring.sum(k, {ratio >> 1, 1}); };  // L is odd
        for (int k = 4; k <= bits; ++k) {
            detail::padic::report_bits(options, k, bits + 1);
            ratio = ring.multiply(mean(k + 1), inverse_sqrt(ring, ratio, k + 1), k + 1);
        }
        // 2L/(1 + L) = 2 - 2/(1 + L)
        return norm(ring, ring.sum(bits, {2, -inverse(ring, mean(bits), bits)}), bits, options);
    }
};

/// A `lifter`: the same mean with no norm and no table of the field: n more steps go once around
/// the cycle of conjugates, and divide a by c.
struct agm_low_memory : detail::padic::agm_needs<5> {
    /// The name by which results and messages call it.
    static constexpr std::string_view name = "agm-low-memory";

    /// The unit root of Frobenius, as `lifter` defines it.
    template <class Ring, class Norm>
    static integer unit_root(const Ring& ring, const typename Ring::residue_element& a6,
                             const Norm& /*norm*/, const run_options& options) {
        const int n = ring.degree();
        const int bits = unit_root_bits(n);
        detail::padic::agm_pair<Ring> pair(ring, a6, bits + 1, options);
        const integer before = ring.coefficient(pair.a, 0);  // c is in Z_2, so one term will do
        for (int i = 0; i < n; ++i) {
            detail::report(
                options, {"conjugates", static_cast<detail::u64>(i), static_cast<detail::u64>(n)});
            pair.step(bits + 1);
        }
        return detail::padic::divide(before, ring.coefficient(pair.a, 0), bits);
    }
};

}  // namespace ecmath
