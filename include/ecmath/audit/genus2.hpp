// The audit of a genus-2 curve. Link with -lecm.
#pragma once

#include <ecmath/audit/report.hpp>
#include <ecmath/core/factor.hpp>
#include <ecmath/core/run_options.hpp>
#include <ecmath/genus2/description.hpp>

namespace ecmath {

/// Proves or refutes the two orders, by a count if need be, and finds them if none are stated.
/// Checks the surface's constants, the family and the CM field, and judges rho, the cofactor, the
/// embedding degree, Weil descent and the twist by the profile's thresholds. A profile's rules for
/// elliptic curves alone are reported as unverified. A bad curve gives failed checks, not an
/// exception; a p past the limits throws limit_exceeded.
ECMATH_API audit_report audit_genus2_curve(const genus2_description& curve,
                                           const audit_profile& profile = profiles::sec1(),
                                           const factoring_options& factoring = {},
                                           const run_options& options = {});

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/audit/detail/genus2_impl.hpp>
#endif
