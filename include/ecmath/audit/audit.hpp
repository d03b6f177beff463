// Audits and completes curves, and proves the primes that an audit rests on. Link with -lecm.
#pragma once

#include <ecmath/audit/report.hpp>
#include <ecmath/core/factor.hpp>
#include <ecmath/core/run_options.hpp>
#include <ecmath/count/point_count.hpp>
#include <ecmath/curve/notation.hpp>
#include <random>

namespace ecmath {

/// Runs the checks of a profile on a curve, with a point counter of the caller's. A bad curve gives
/// failed checks, not an exception. `count` is called only if the order is missing or cannot be
/// proved by a point.
///
/// Unless `factoring` sets a time, an audit under `brainpool` or `safecurves` that ends unverified
/// over a field of at most 256 bits goes on with 100 times the profile's time. The quadratic sieve
/// splits any number of that size within it.
ECMATH_API audit_report audit_curve(const curve_description& curve, const audit_profile& profile,
                                    const factoring_options& factoring, const count_function& count,
                                    const run_options& options = {});

/// Finds the order, cofactor and generator that the curve lacks, with a counter of the caller's. A
/// missing order is that of the generator or, with none, the largest prime factor of the number of
/// points. A standard equation gets its standard generator, and any other always gets the same one.
/// Throws invalid_input if the curve fails the profile `valid`, and limit_exceeded if the order is
/// out of reach.
ECMATH_API curve_description complete_curve(curve_description curve,
                                            const factoring_options& factoring,
                                            const count_function& count,
                                            const run_options& options = {});

/// The same audit with the library's own counters. To keep the work on a field from one curve to
/// the next, pass a point_counter's count to the other overload.
ECMATH_API audit_report audit_curve(const curve_description& curve,
                                    const audit_profile& profile = profiles::sec1(),
                                    const factoring_options& factoring = {},
                                    const run_options& options = {});

/// The same completion with the library's own counters.
ECMATH_API curve_description complete_curve(const curve_description& curve,
                                            const factoring_options& factoring = {},
                                            const run_options& options = {});

/// Gives each of report.primes a certificate, which the verifier has then accepted, and adds the
/// check "primality". The details of the checks that rest on them then say "proved". That check is
/// unverified if a prime is past max_certificate_bits.
ECMATH_API void prove_primes(audit_report& report, const run_options& options = {});

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/audit/detail/audit_impl.hpp>
#include <ecmath/audit/detail/checks_impl.hpp>
#include <ecmath/audit/detail/complete_impl.hpp>
#include <ecmath/audit/detail/proofs_impl.hpp>
#endif
