// The bodies of generate/extension.hpp.
#pragma once

#include <ecmath/generate/detail/drawn_generator.hpp>
#include <ecmath/generate/detail/order_test.hpp>
#include <ecmath/generate/extension.hpp>

#include <optional>
#include <string>

namespace ecmath {
namespace detail {

/// What one numbered candidate draws from the seed.
class extension_candidate {
public:
    extension_candidate(const extension_field& field, const candidate_stream& random)
        : field_{field}, random_{random}, a_{draw()}, b_{draw()} {}

    /// Tells the candidates apart, in a small field.
    [[nodiscard]] u64 number() const {
        return integer{to_integer(a_) * field_size(field_) + to_integer(b_)}.convert_to<u64>();
    }

    [[nodiscard]] std::optional<extension_curve> curve() const {
        const extension_element zero = field_.zero();
        const bool ternary = characteristic(field_) == 3;
        const weierstrass_coefficients<extension_element> a{zero, ternary ? a_ : zero, zero,
                                                            ternary ? zero : a_, b_};
        if (is_zero(invariants(field_, a).discriminant)) return std::nullopt;
        extension_curve result{field_, a};
        if (subfield_degree(field_, result.j_invariant()) < field_.degree()) return std::nullopt;
        return result;
    }

    curve_description complete(const extension_curve& curve, const integer& n, u64 cofactor) {
        return with_drawn_generator(curve, n, cofactor, [&] { return draw(); });
    }

private:
    extension_element draw() {
        return to_element(field_, random_below(random_, field_size(field_)));
    }

    const extension_field& field_;
    candidate_stream random_;
    extension_element a_;
    extension_element b_;
};

/// The pairing's values may lie in a field that is smaller than F_(q^m), and lacks F_q.
inline bool resists_pairings_over_base(const extension_field& field, const criteria& wanted,
                                       const integer& n) {
    return !embedding_degree_below(characteristic(field), n,
                                   (wanted.min_embedding_degree - 1) * field.degree() + 1);
}

/// Whether a curve whose j generates the field has this trace. Those whose endomorphisms are Z[pi]
/// have such a j, unless pi is a unit times a power, or that ring has units other than 1 and -1.
inline bool is_general_trace(const extension_field& field, const integer& trace) {
    const integer p = characteristic(field);
    if (trace % p == 0 || 4 * field_size(field) - trace * trace <= 4) return false;
    for (int r = 2; r <= field.degree(); ++r) {
        if (field.degree() % r != 0) continue;
        const integer base = pow(p, static_cast<unsigned>(field.degree() / r));
        for (integer t = sqrt(4 * base); t > 0; --t) {
            if (abs(trace_over_extension(t, base, r)) == abs(trace)) return false;
        }
    }
    return true;
}

inline void require_some_curve(const extension_field& field, const criteria& wanted) {
    const integer q = field_size(field);
    const std::string subject =
        "no curve over F_" + characteristic(field).str() + "^" + std::to_string(field.degree());
    validate(wanted);
    // An ordinary curve has t = 1 or -1 modulo 3, and its two orders are 1 - t and 1 + t.
    if (characteristic(field) == 3 && wanted.twist_secure && wanted.cofactor.value() % 3 != 0) {
        throw no_such_curve(subject + " has a secure twist and cofactor " +
                            std::to_string(wanted.cofactor.value()) +
                            ": in characteristic 3, one of the two orders is a multiple of 3, so "
                            "ask for cofactor " +
                            integer{3 * integer{wanted.cofactor.value()}}.str());
    }
    const auto occurs = [&](const integer& points) {
        const std::optional<integer> n = secure_order(wanted, q, points);
        return n && resists_pairings_over_base(field, wanted, *n) &&
               is_general_trace(field, q + 1 - points);
    };
    if (some_order_meets(wanted, q, occurs)) return;
    throw no_such_curve(subject + " has " + describe(wanted) + ", and a j outside the subfields");
}

}  // namespace detail

ECMATH_API curve_search random_curves(const extension_field& field, const criteria& wanted,
                                      const modular_polynomial_cache& cache) {
    using namespace detail;
    return [=](std::string_view seed, const run_options& options) -> curve_candidates {
        criteria settled = wanted;
        settled.cofactor = wanted.cofactor.value_or(1);
        require_some_curve(field, settled);
        return order_test{field, settled, cache, options}.candidates<extension_candidate>(
            {"extension", seed}, pow(field_size(field), 2),
            [=](const integer& n) { return resists_pairings_over_base(field, settled, n); });
    };
}

}  // namespace ecmath
