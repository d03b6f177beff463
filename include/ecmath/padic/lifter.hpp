// What a point-counting algorithm over F_2^n has to provide.
#pragma once

#include <ecmath/padic/norm.hpp>
#include <ecmath/padic/ring.hpp>

#include <concepts>
#include <string_view>

namespace ecmath {

/// N = ceil(n/2) + 2, the precision at which the unit root determines the trace.
constexpr int unit_root_bits(int degree) { return (degree + 1) / 2 + 2; }

/// What a lifter asks of its caller, for one degree.
struct lifter_needs {
    /// The lift of the field's polynomial that its ring must have.
    modulus_lift modulus = modulus_lift::teichmuller;
    int ring_bits = 0;  ///< The precision that its ring must have.
    /// The largest degree that it takes. A larger one is refused with limit_exceeded.
    int max_degree = 24000;
    /// Whether it can lift a curve whose j is in F_4. If not, it is never given one.
    bool lifts_subfield_curves = true;
    /// A bound on its memory, the ring's included, in transforms of one full-precision product.
    int transforms = 14;
};

/// A method of counting over F_2^n. It has a `name`, and needs(n) says what ring it is to be given.
///
/// unit_root(ring, a6, norm, options) gives c mod 2^unit_root_bits(n), where c = 1 mod 4 is the
/// 2-adic root of X^2 - TX + q, and T is the trace of y^2 + xy = x^3 + a6.
template <class L>
concept lifter = requires(const L& method, const unramified_ring& ring,
                          const unramified_ring::residue_element& a6, const series_norm& norm,
                          const run_options& options) {
    { L::name } -> std::convertible_to<std::string_view>;
    { method.needs(1) } -> std::same_as<lifter_needs>;
    { method.unit_root(ring, a6, norm, options) } -> std::convertible_to<integer>;
};

namespace detail::padic {

inline void report_bits(const run_options& options, int done, int total) {
    report(options, {"bits lifted", static_cast<u64>(done), static_cast<u64>(total)});
}

}  // namespace detail::padic
}  // namespace ecmath
