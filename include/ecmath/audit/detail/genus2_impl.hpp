// The bodies of audit/genus2.hpp.
#pragma once

#include <ecmath/audit/detail/context.hpp>
#include <ecmath/audit/detail/target_field.hpp>
#include <ecmath/audit/genus2.hpp>
#include <ecmath/curve/embedding_degree.hpp>
#include <ecmath/field/prime_integers.hpp>
#include <ecmath/genus2/confirm.hpp>
#include <ecmath/genus2/count.hpp>
#include <ecmath/genus2/curve.hpp>
#include <ecmath/genus2/igusa.hpp>
#include <ecmath/genus2/surface.hpp>
#include <ecmath/genus2/weil_numbers.hpp>

#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <utility>

namespace ecmath {
namespace detail::genus2 {

/// Whether u + v sqrt D is a square in its field. If it is (x + y sqrt D)^2, its norm is the square
/// of N = +-(x^2 - Dy^2), and 2(u + N) is (2x)^2 for one sign.
inline bool is_square_in_real_field(const integer& u, const integer& v, const integer& d) {
    const auto root = [](const integer& a) { return a > 0 ? exact_sqrt(a) : std::nullopt; };
    if (v == 0) return root(u) || root(u * d);
    const auto norm = root(u * u - d * v * v);
    return norm && (root(2 * (u + *norm)) || root(2 * (u - *norm)));
}

/// The two orders give s1 and s2. Frobenius plus its conjugate is b = (s1 + m sqrt D)/2, where
/// Dm^2 = s1^2 - 4(s2 - 2p), and Frobenius generates Q(sqrt D, sqrt(b^2 - 4p)). That is the stated
/// field if (4p - b^2) delta is a square, for one sign of m.
inline finding check_cm_field(const genus2_description& curve) {
    const quartic_cm_field& k = *curve.cm_field;
    const frobenius_polynomial chi = curve.frobenius();
    const integer &p = chi.q, &s1 = chi.s1, &s2 = chi.s2;
    const integer real = s1 * s1 - 4 * (s2 - 2 * p);
    const integer d = k.discriminant();
    const auto m = real > 0 && real % d == 0 ? exact_sqrt(real / d) : std::nullopt;
    const auto fits = [&](const integer& signed_m) {
        // 4(4p - b^2) = u + v sqrt D, and 4 delta = 2T + 2 d1 sqrt D.
        const integer u = 16 * p - s1 * s1 - real, v = -2 * s1 * signed_m;
        return is_square_in_real_field(2 * (u * k.trace() + d * v * k.d1()),
                                       2 * (u * k.d1() + v * k.trace()), d);
    };
    return judged(m && (fits(*m) || fits(-*m)),
                  "Frobenius generates the stated CM field; which order of it is not checked",
                  "Frobenius does not generate the stated CM field, " + to_string(k));
}

class jacobian_audit {
public:
    jacobian_audit(genus2_description curve, const audit_profile& profile,
                   const factoring_options& factoring, const run_options& options)
        : curve_{std::move(curve)},
          field_{curve_.field()},
          profile_{profile},
          options_{options},
          factors_{factoring.time.value_or(profile.factor_time), factoring.factors},
          report_{profile.name} {}

    audit_report run() && {
        if (check_consistency()) {
            if (curve_.p != 2) rely_on(curve_.p);
            rely_on(large_prime_factor(curve_.points));
            rely_on(large_prime_factor(curve_.twist_points));
            report_.points = curve_.points;
            check_security();
        }
        report_.primes.assign(primes_.begin(), primes_.end());
        return std::move(report_);
    }

private:
    void rely_on(const std::optional<integer>& prime) {
        if (prime) primes_.insert(*prime);
    }

    bool record(const char* name, finding found, demand level = demand::required) {
        return detail::record(report_, name, std::move(found), level);
    }

    [[nodiscard]] finding of_order(jacobian_confirmation::evidence evidence,
                                   const std::string& whose, const integer& n) const {
        if (n == 0) return unsettled("no order is stated, and the curve is too large to count");
        const std::string claim = whose + " has " + n.str() + " points";
        if (evidence == jacobian_confirmation::evidence::proved) return passed(claim);
        if (evidence == jacobian_confirmation::evidence::refuted)
            return failed("it is false that " + claim);
        if (!curve_.modulus.empty()) return unsettled("the curve is too large to count");
        return unsettled("divisors agree that " + claim + ", but no large prime factor proves it");
    }

    /// Over F_p a large prime factor proves the stated orders at once. Otherwise the curve is
    /// counted, unless that would take long.
    jacobian_confirmation settle_orders(const any_genus2_curve& curve) {
        using enum jacobian_confirmation::evidence;
        constexpr double most_seconds = 600;
        jacobian_confirmation orders{consistent, consistent};
        const bool stated = curve_.points != 0 || curve_.twist_points != 0;
        if (stated && curve_.modulus.empty()) {
            orders = confirm_orders(prime_model(), curve_.points, curve_.twist_points, options_);
            if (orders.proved() || orders.curve == refuted || orders.twist == refuted)
                return orders;
        }
        try {
            const genus2_counter counter(curve.field(), options_);
            if (counter.estimated_seconds(curve) > most_seconds) return orders;
            const frobenius_polynomial chi = counter.count(curve).frobenius;
            if (!stated) {
                curve_.points = chi.points();
                curve_.twist_points = chi.twist().points();
            }
            return {chi.points() == curve_.points ? proved : refuted,
                    chi.twist().points() == curve_.twist_points ? proved : refuted};
        } catch (const limit_exceeded&) {
            return orders;
        }
    }

    [[nodiscard]] genus2_curve prime_model() const {
        return {make_prime_field(curve_.p), curve_.f, curve_.h};
    }

    void require_family() const {
        if (!curve_.modulus.empty()) throw invalid_input("a family needs a prime field");
        const genus2_curve curve = prime_model();
        const genus2_curve member = family_curve(curve.field(), *curve_.family);
        if (monic(curve.completed_square()) != member.f() &&
            igusa_invariants(curve) != igusa_invariants(member)) {
            throw invalid_input("the curve is not the stated member of its family");
        }
    }

    bool check_consistency() {
        const std::string size = "p has " + std::to_string(bit_length(curve_.p)) + " bits and is ";
        if (curve_.modulus.empty() && !is_prime(curve_.p))
            return record("field", failed(size + "composite"));
        std::optional<any_field> field;
        if (!record("field",
                    validated([&] { field.emplace(field_, options_.backend); },
                              curve_.modulus.empty() ? size + "prime"
                                                     : "the field's polynomial is irreducible"))) {
            return false;
        }
        const auto in_range = [&](const integer& c) { return c >= 0 && c < field_size(*field); };
        record("coefficients",
               judged(std::ranges::all_of(curve_.f, in_range) &&
                          std::ranges::all_of(curve_.h, in_range),
                      "all are elements of the field",
                      "a coefficient of f or h is negative, or not below the size of the field"));
        std::optional<any_genus2_curve> model;
        record("equation", validated([&] { model.emplace(*field, curve_.f, curve_.h); },
                                     "the curve is smooth, and has genus 2"));
        if (!model) return false;
        const jacobian_confirmation orders = settle_orders(*model);
        record("order", of_order(orders.curve, "the Jacobian", curve_.points));
        record("twist-order", of_order(orders.twist, "the twist's Jacobian", curve_.twist_points));
        if (curve_.surface) {
            record("surface", validated([&] { require_fitting_surface(curve_); },
                                        "the theta constants are those of the curve, and the "
                                        "base has the prime order"));
        }
        if (curve_.family) {
            record("family", validated([&] { require_family(); },
                                       "the curve has the invariants of the stated member, and so "
                                       "real multiplication by sqrt 5: it is a special curve"));
        }
        if (orders.proved() && curve_.cm_field) record("cm-field", check_cm_field(curve_));
        return orders.proved();
    }

    [[nodiscard]] finding check_embedding(const integer& n) const {
        if (n == curve_.p) return passed("n is p, so no pairing applies");
        if (!curve_.modulus.empty()) {
            return check_small_embedding_degree(field_, n, profile_.min_embedding_degree);
        }
        const int bound = std::max(profile_.min_embedding_degree, 10'000);
        const auto k = embedding_degree_below(curve_.p, n, bound);
        if (!k) return passed("the embedding degree is at least " + std::to_string(bound));
        const std::string degree = "the embedding degree is " + std::to_string(*k);
        return judged(*k >= profile_.min_embedding_degree, degree,
                      degree + ", below " + std::to_string(profile_.min_embedding_degree) +
                          ": a pairing moves logarithms to a small field (Frey-Rueck)");
    }

    /// Also gives the largest prime factor, if that is found.
    finding check_rho(const integer& points, const audit_profile& levels,
                      std::optional<integer>& n) {
        const factorization known = factors_.factor(
            points, 0.5, [](const factorization& f) { return f.largest_prime().has_value(); },
            options_);
        n = known.largest_prime();
        rely_on(n);
        finding found =
            detail::check_rho(known.largest_possible_prime(), 2, levels, n ? "" : "at most ");
        if (n && found.status == check_status::pass)
            found.detail += ", with cofactor " + figure(points / *n);
        if (n || found.status == check_status::fail) return found;
        return unsettled(unfactored("the order", known));
    }

    void check_security() {
        const demand level = profile_.known_attacks;
        const demand rho_level = std::max(level, profile_.pairing_rules);
        std::optional<integer> n;
        if (std::max({rho_level, profile_.secure_twist, profile_.small_cofactor}) != demand::none) {
            record("rho", check_rho(curve_.points, profile_, n), rho_level);
        }
        const finding unknown = unsettled("the prime order is unknown");
        record("cofactor-size",
               n ? check_cofactor_size(bit_length(curve_.points), curve_.points / *n) : unknown,
               profile_.small_cofactor);
        record("embedding-degree", n ? check_embedding(*n) : unknown, level);
        record("anomalous", check_anomalous_jacobian(field_, curve_.points, n.value_or(0)), level);
        if (!curve_.modulus.empty()) {
            record("extension-degree", check_jacobian_extension_degree(field_, profile_), level);
        } else if (profile_.pairing_rules != demand::none && n) {
            check_pairing_field(report_, curve_.p, *n, *n == curve_.points, profile_.pairing_rules);
        }
        if (profile_.secure_twist != demand::none) {
            record("twist", check_twist(n.value_or(curve_.points)), profile_.secure_twist);
        }
        const demand elliptic_rules = std::max(
            {profile_.brainpool_rules, profile_.safecurves_rules, profile_.pairing_rules,
             profile_.large_discriminant == demand::required ? demand::required : demand::none});
        record("profile", unsettled("its other rules are for elliptic curves"), elliptic_rules);
        if (level != demand::none && report_.verdict() != check_status::fail) {
            report_.caveat =
                "the standard has no curves of genus 2, so only its thresholds were applied";
        }
    }

    /// As for an elliptic curve, advice asks only for a twist that is nearly as strong.
    finding check_twist(const integer& prime) {
        const integer least = profile_.secure_twist == demand::required
                                  ? profile_.min_order
                                  : std::min(order_for_100_bits(), integer{prime / 256});
        std::optional<integer> n;
        finding found = check_rho(curve_.twist_points, {.min_order = least}, n);
        if (found.status == check_status::fail) {
            found.detail += "; points must be checked to lie on the curve's Jacobian";
        } else if (n) {
            const finding pairing =
                *n == curve_.p ? failed("it is anomalous") : check_embedding(*n);
            found = {pairing.status, found.detail + "; " + pairing.detail};
        }
        return {found.status, "on the twist, " + found.detail};
    }

    genus2_description curve_;  ///< with its orders, once they are known
    field_description field_;
    const audit_profile& profile_;
    const run_options& options_;
    factorizer factors_;
    audit_report report_;
    std::set<integer> primes_;
};

}  // namespace detail::genus2

ECMATH_API audit_report audit_genus2_curve(const genus2_description& curve,
                                           const audit_profile& profile,
                                           const factoring_options& factoring,
                                           const run_options& options) {
    if (curve.modulus.empty() && (curve.p < 3 || curve.p > 5))
        detail::genus2::require_characteristic(curve.p);
    if (curve.p == 2) detail::genus2::require_binary_degree(field_degree(curve.field()));
    detail::require_embedding_bound(profile.min_embedding_degree);
    return detail::genus2::jacobian_audit{curve, profile, factoring, options}.run();
}

}  // namespace ecmath
