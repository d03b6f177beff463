// Every lifter and norm, and the choices that a count makes by default.
#pragma once

#include <ecmath/padic/lifter/agm.hpp>
#include <ecmath/padic/lifter/harley.hpp>
#include <ecmath/padic/lifter/msst.hpp>
#include <ecmath/padic/lifter/satoh_fgh.hpp>
#include <ecmath/padic/lifter/sst.hpp>
#include <ecmath/padic/norm.hpp>

#include <algorithm>
#include <tuple>

namespace ecmath {

/// The library's lifters over F_2^n. Each one here gets a --method in the tool, tests and
/// benchmarks.
using all_lifters = std::tuple<harley, msst, sst, agm, agm_univariate, agm_low_memory, satoh_fgh>;

/// The default `lifter`. Harley's lift measures fastest at every degree; for j in F_4 a recurrence
/// is faster still.
struct fastest_lifter : harley {
    /// What it asks of its caller at this degree.
    [[nodiscard]] lifter_needs needs(int degree) const {
        lifter_needs wanted = harley::needs(degree);
        wanted.lifts_subfield_curves = false;
        return wanted;
    }
};

/// The default norm_policy. Hilbert 90 measures faster from about degree 500. Its half-traces grow
/// dearer with the degree, so it then leaves more to the series.
struct fastest_norm {
    /// The norm of x modulo 2^bits. Throws invalid_input unless x is 1 mod 4.
    template <class Ring>
    integer operator()(const Ring& ring, const padic_element& x, int bits,
                       const run_options& options = {}) const {
        if (ring.degree() < 500) return series_norm{}(ring, x, bits, options);
        return hilbert90_norm{std::max(4, ring.degree() / 500)}(ring, x, bits, options);
    }
    ECMATH_API integer operator()(const unramified_ring& ring, const padic_element& x, int bits,
                                  const run_options& options = {}) const;
};

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/padic/detail/lifters_impl.hpp>
#endif
