// The audit's limit, for the tasks that can test it before they look for a field's polynomial.
#pragma once

#include <ecmath/audit/report.hpp>
#include <ecmath/core/error.hpp>

#include <string>

namespace ecmath::detail {

inline void require_auditable_degree(int degree) {
    if (degree <= max_audit_degree) return;
    throw limit_exceeded("a field of " + std::to_string(degree) +
                         " bits is over the audit's limit of " + std::to_string(max_audit_degree));
}

}  // namespace ecmath::detail
