// The checks that a search runs on the curves that it makes. They need only the field and the
// orders, so no point is computed.
#pragma once

#include <ecmath/audit/report.hpp>
#include <ecmath/core/integer.hpp>
#include <ecmath/core/run_options.hpp>
#include <ecmath/curve/description.hpp>
#include <ecmath/genus2/description.hpp>

#include <functional>
#include <set>
#include <string>
#include <string_view>

namespace ecmath {

/// Runs the checks that factor nothing, in microseconds, under the profile `pairing` if the field
/// is F_p and the embedding degree is within its bound, and otherwise under `sec1`. The order and
/// the cofactor are trusted; without them the report is empty.
ECMATH_API audit_report screen_curve(const curve_description& curve);
/// The same under `sec1`, for a Jacobian whose order is a prime times factors below 2^16.
ECMATH_API audit_report screen_curve(const genus2_description& curve);

namespace detail {

/// Call it with each curve of a search. It warns of each check of screen_curve that fails, the
/// first time that it does. It is not for several threads at once.
class weakness_warner {
public:
    explicit weakness_warner(const run_options& options) : warn_(options.on_warning) {}

    template <class Description>
    void operator()(const Description& curve) {
        if (warn_) tell(screen_curve(curve));
    }

private:
    void tell(const audit_report& report) {
        for (const check_result& check : report.checks) {
            if (check.status != check_status::fail || !told_.insert(check.name).second) continue;
            warn_("the curve fails the check " + check.name + " of the profile " + report.profile +
                  ": " + check.detail);
        }
    }

    std::function<void(std::string_view)> warn_;
    std::set<std::string> told_;
};

/// RFC 5639: whether a curve over F_p with the prime number of points n has an embedding degree
/// above (n - 1)/100 and a class number above 10^7. Only trial division is used, so that no clock
/// decides a result. A larger prime matters to about one curve in 10^7.
ECMATH_API bool meets_brainpool_bounds(const integer& p, const integer& n);

}  // namespace detail
}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/audit/detail/brainpool_bounds_impl.hpp>
#include <ecmath/audit/detail/weakness_impl.hpp>
#endif
