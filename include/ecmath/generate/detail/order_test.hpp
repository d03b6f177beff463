// What the searches in odd characteristic share: a candidate is counted until it is seen to fail.
#pragma once

#include <ecmath/count/counter.hpp>
#include <ecmath/count/modular_polynomial_cache.hpp>
#include <ecmath/generate/search.hpp>

#include <memory>
#include <numeric>
#include <optional>
#include <string>
#include <utility>

namespace ecmath::detail {

/// Whether a number of points modulo a small m suits the criteria.
class residue_criteria {
public:
    residue_criteria(const criteria& wanted, integer q)
        : q_{std::move(q)},
          cofactor_{wanted.cofactor.value()},
          twist_cofactor_{
              wanted.twist_secure ? least_twist_cofactor(q_, cofactor_).convert_to<u64>() : 0},
          least_order_{std::min(sqrt(16 * q_), power_of_two(63)).convert_to<u64>()} {}

    /// For m < n, hn has the same common divisor with m as h has.
    bool operator()(u64 points, u64 m) const {
        if (m >= least_order_) return true;
        if (std::gcd(points, m) != std::gcd(cofactor_, m)) return false;
        const u64 twist_points = 2 * (mpz_fdiv_ui(raw(q_), m) + 1) + m - points;
        return twist_cofactor_ == 0 || std::gcd(twist_points, m) == std::gcd(twist_cofactor_, m);
    }

private:
    integer q_;
    u64 cofactor_;
    u64 twist_cofactor_;  ///< 0 if the twist does not matter
    u64 least_order_;
};

/// A handle, which threads may share.
template <finite_field Field>
class order_test {
public:
    /// The criteria have their cofactor set, and some curve meets them.
    order_test(const Field& field, const criteria& wanted, const modular_polynomial_cache& cache,
               const run_options& options)
        : q_{field_size(field)},
          wanted_{wanted},
          may_have_{residue_criteria{wanted, q_}},
          counter_{field, cache, options} {
        require_reachable(wanted, q_);
        threads_ = counter_.prepare(options);
    }

    /// How many tests there is memory for at once.
    [[nodiscard]] unsigned threads() const { return threads_; }

    /// The prime n, if the curve meets the criteria.
    [[nodiscard]] std::optional<integer> prime_order(const weierstrass_curve<Field>& curve,
                                                     const run_options& options) const {
        const std::optional<point_count> count = counter_.count_if(curve, may_have_, options);
        return count ? secure_order(wanted_, q_, count->points) : std::nullopt;
    }

    /// Those that a `Candidate` draws from `source`, of which `distinct` differ. `accepts` has the
    /// last word on the prime n.
    template <class Candidate, class Accepts>
    [[nodiscard]] curve_candidates candidates(const candidate_source& source,
                                              const integer& distinct,
                                              const Accepts& accepts) const {
        const auto at = [=, test = *this](u64 index, const run_options& run) {
            Candidate candidate{test.counter_.field(), source[index]};
            const auto curve = candidate.curve();
            const std::optional<integer> n = curve ? test.prime_order(*curve, run) : std::nullopt;
            if (!n || !accepts(*n)) return std::optional<curve_description>{};
            return std::optional{candidate.complete(*curve, *n, test.wanted_.cofactor.value())};
        };
        const auto identity = [source, field = counter_.field()](u64 index) {
            return Candidate{field, source[index]}.number();
        };
        return {.at = at, .threads = threads_, .distinct = distinct, .identity = identity};
    }

private:
    integer q_;
    criteria wanted_;
    count_filter may_have_;
    counter<Field> counter_;
    unsigned threads_ = 1;
};

}  // namespace ecmath::detail
