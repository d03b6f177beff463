// The bodies of count/extension.hpp.
#pragma once

#include <ecmath/core/detail/memory.hpp>
#include <ecmath/count/detail/general_engine.hpp>
#include <ecmath/count/detail/logarithm_table.hpp>
#include <ecmath/count/detail/sea/extension_arithmetic.hpp>
#include <ecmath/count/extension.hpp>
#include <ecmath/count/prime.hpp>
#include <ecmath/curve/twists.hpp>

#include <cmath>
#include <memory>
#include <string>

namespace ecmath {

ECMATH_API int detail::subfield_degree(const extension_field& field, const extension_element& a,
                                       int max_degree) {
    const int k = field.degree();
    int last = std::clamp(max_degree, 1, k / 2);
    while (k % last != 0) --last;
    extension_element conjugate = field.adopt(a);
    for (int degree = 1; degree <= last; ++degree) {
        conjugate = frobenius(conjugate);
        if (conjugate == a) return degree;
    }
    return k;
}

namespace detail {

/// A fit to measured peaks. The map of Deligne and Tate has about p(1 + N/12) terms of N digits,
/// which NTL multiplies by transforms. A count holds tables of powers of an element of Z_q.
inline memory_estimate satoh_memory(const extension_field_description& field) {
    const auto p = field.p.convert_to<double>();
    const double digits = unit_root_digits(field) + 2, bits = digits * std::log2(p);
    const double terms = p * (1 + digits / 12), element = 0.4 * (bits + 40) * field.degree();
    return {terms * (800 + 4 * bits) + element * 130, element * (110 + 4 * std::sqrt(terms))};
}

/// The lift's tables take about 8 us for each unit of p, and its counts far less. It is taken where
/// a first count costs at most two of the others: SEA takes 3 ms at 70 bits and 20 ms at 130, and
/// baby steps and giant steps up to 0.9 us for each unit of q^(1/4).
inline bool lift_is_fastest(const extension_field& field) {
    if (!satoh_lifter::supports(field.description())) return false;
    if (field.bits() > max_sea_bits) return true;
    const auto p = characteristic(field).convert_to<double>();
    if (field.bits() <= bsgs_bits) return 50 + 5 * p < std::pow(p, field.degree() / 4.0);
    return p < std::max(256.0, 2000 * std::pow(field.bits() / 100.0, 3));
}

class extension_engine final : public general_engine<extension_field, extension_sea_arithmetic> {
public:
    /// Without a lift, as the general engine.
    extension_engine(const extension_field& field, const modular_polynomial_cache& cache,
                     bool always_sea, const run_options& options, odd_lift lift = {},
                     const memory_estimate& memory = {})
        : general_engine{field, cache, always_sea, options},
          lift_{std::move(lift)},
          memory_{memory} {}

    static engine_handle<extension_field> by_satoh(const extension_field& field,
                                                   const modular_polynomial_cache& cache,
                                                   const run_options& options) {
        const auto prepare = [](const extension_field& k, const run_options& run) {
            return satoh_lifter{}.prepare(k, run);
        };
        return std::make_shared<extension_engine>(
            field, cache, false, options, odd_lift{std::string{satoh_lifter::name}, prepare},
            satoh_memory(field.description()));
    }

    [[nodiscard]] unsigned prepare(const run_options& options) const override {
        require_general();
        if (!lift_.prepare || is_tiny()) return general_engine::prepare(options);
        const unsigned threads = within_memory(memory_, job(), own(options)).threads;
        static_cast<void>(unit_root(options));
        return threads;
    }

private:
    using invariant_list = weierstrass_invariants<extension_element>;

    [[nodiscard]] integer enumerate(const curve_type& curve) const override {
        return logarithms_.get([&] { return logarithm_table{field()}; })
            .trace(curve.coefficients());
    }
    [[nodiscard]] bool uses_sea() const override {
        return !lift_.prepare && general_engine::uses_sea();
    }

    [[nodiscard]] std::optional<point_count> count_general(
        const curve_type& curve, const count_filter& may_have,
        const run_options& options) const override {
        if (const auto t = base_field_trace(curve.coefficients(), options)) {
            return result(*t, count_algorithm::subfield);
        }
        const invariant_list e = invariants(curve);
        if (may_have && is_ruled_out(e, may_have)) return std::nullopt;
        if (const auto t = subfield_trace(e, options)) return result(*t, count_algorithm::subfield);
        require_general();
        if (uses_sea()) return general_engine::count_general(curve, may_have, options);
        if (!lift_.prepare) {
            return result(match_trace(curve, evident_residues(e), 0, options),
                          count_algorithm::bsgs);
        }

        const integer root = unit_root(options)({e.b2, e.c4, e.c6, e.discriminant}, options);
        if (root == 0) {
            const auto traces = supersingular_traces(characteristic(field()), field().degree());
            return result(confirmed_trace(curve, traces, 1, options), count_algorithm::closed_form);
        }
        const integer t = trace_from_unit_root(root);
        for (u64 m = 2; may_have && m < 256; ++m) {  // spares the check
            if (is_prime(m) && !may_have(small_residue(size() + 1 - t, m), m)) return std::nullopt;
        }
        return point_count::from_trace(size(), confirmed_trace(curve, {t}, 1, options),
                                       count_algorithm::lift, lift_.name);
    }

    void require_general() const {
        if (!uses_sea() || field().bits() <= max_sea_bits) return;
        throw limit_exceeded("SEA is limited to fields of " + std::to_string(max_sea_bits) +
                             " bits, and this one has " + std::to_string(field().bits()) +
                             "; larger ones need p < 2^13, or a j that lies in a subfield");
    }

    [[nodiscard]] std::string job() const { return "the method " + lift_.name; }

    [[nodiscard]] const unit_root_function& unit_root(const run_options& options) const {
        return unit_root_.get([&] {
            require_memory(memory_.shared + memory_.per_thread, job(), own(options));
            return lift_.prepare(field(), own(options));
        });
    }

    /// The cubic has just one root if its discriminant is no square, and the Hasse invariant's norm
    /// is the trace modulo p.
    [[nodiscard]] std::vector<trace_residues> evident_residues(const invariant_list& e) const {
        std::vector<trace_residues> known;
        if (!is_square_vartime(e.discriminant)) known.push_back({2, {0}});
        if (const integer p = characteristic(field()); p <= 7) {
            const integer trace = norm(p == 3 ? e.b2 : p == 5 ? e.c4 : -e.c6);
            known.push_back({p.convert_to<u64>(), {trace.convert_to<u64>()}});
        }
        return known;
    }

    [[nodiscard]] bool is_ruled_out(const invariant_list& e, const count_filter& may_have) const {
        return std::ranges::any_of(evident_residues(e), [&](const trace_residues& t) {
            return !may_have(small_residue(size() + 1 - t.values[0], t.modulus), t.modulus);
        });
    }

    /// For an equation without cross terms that is over F_p as it stands.
    [[nodiscard]] std::optional<integer> base_field_trace(
        const weierstrass_coefficients<extension_element>& a, const run_options& options) const {
        const integer p = characteristic(field());
        const std::size_t words = mpz_size(raw(p));
        std::vector<u64> plain(words * field().degree());
        std::vector<integer> constants;
        for (const extension_element* c : {&a.a6, &a.a4, &a.a2}) {
            extension_access::store(plain.data(), *c);
            if (std::ranges::any_of(std::span{plain}.subspan(words), std::identity{}))
                return std::nullopt;
            constants.push_back(from_words(std::span{plain}.first(words)));
        }
        const prime_field base{words_of(p)};
        const auto c = [&](std::size_t i) { return to_element(base, constants[i]); };
        return extended_trace<prime_field>({base, {base.zero(), c(2), base.zero(), c(1), c(0)}}, 1,
                                           options);
    }

    /// Of a curve over the subfield of this degree.
    template <finite_field Base>
    [[nodiscard]] integer extended_trace(const weierstrass_curve<Base>& curve, int degree,
                                         const run_options& options) const {
        const integer t = counter{curve.field(), cache(), own(options)}.count(curve).trace;
        return trace_over_extension(t, field_size(curve.field()), field().degree() / degree);
    }

    /// Over F_p, for an element of this degree.
    [[nodiscard]] std::vector<integer> minimal_polynomial(extension_element a, int degree) const {
        std::vector<extension_element> product{field().one()};
        for (int i = 0; i < degree; ++i, a = frobenius(a)) {
            product = list_product(field(), product, {-a, field().one()});
        }
        std::vector<integer> coefficients(product.size());
        std::ranges::transform(product, coefficients.begin(),
                               [](const extension_element& c) { return to_integer(c); });
        return coefficients;
    }

    /// From curve_from_j over the field that j generates. The twist by d multiplies c4 c6 by d^5,
    /// so the character of that product gives the sign. A lift is fast enough to seek the smallest
    /// subfields only.
    [[nodiscard]] std::optional<integer> subfield_trace(const invariant_list& e,
                                                        const run_options& options) const {
        const extension_element j = square(e.c4) * e.c4 / e.discriminant;
        const int k = field().degree(), degree = subfield_degree(field(), j, lift_.prepare ? 2 : k);
        if (degree == k) return std::nullopt;
        const integer p = characteristic(field());
        const invariant_list model = invariants(curve_from_j(field(), j));
        const int sign = is_square_vartime(e.c4 * e.c6 * model.c4 * model.c6) ? 1 : -1;
        if (degree == 1) {
            const prime_field base{words_of(p)};
            return sign *
                   extended_trace(curve_from_j(base, to_element(base, to_integer(j))), 1, options);
        }
        const extension_field base{{p, minimal_polynomial(j, degree)}, own(options).backend};
        return sign * extended_trace(curve_from_j(base, base.generator()), degree, options);
    }

    [[nodiscard]] integer trace_from_unit_root(const integer& root) const {
        const integer m = pow(characteristic(field()),
                              static_cast<unsigned>(unit_root_digits(field().description())));
        integer other;
        mpz_invert(raw(other), raw(root), raw(m));
        const integer t = mod(root + size() * other, m);
        return 2 * t > m ? t - m : t;
    }

    odd_lift lift_;
    memory_estimate memory_;  ///< of the lift
    lazy<unit_root_function> unit_root_;
    lazy<logarithm_table> logarithms_;
};

ECMATH_API engine_handle<extension_field> make_engine(engine_tag, const extension_field& field,
                                                      const modular_polynomial_cache& cache,
                                                      const run_options& options) {
    if (lift_is_fastest(field)) return extension_engine::by_satoh(field, cache, options);
    return std::make_shared<extension_engine>(field, cache, false, options);
}

ECMATH_API engine_handle<extension_field> make_engine(engine_tag, const extension_field& field,
                                                      const sea& method,
                                                      const run_options& options) {
    return std::make_shared<extension_engine>(field, method.cache, true, options);
}

ECMATH_API engine_handle<extension_field> make_engine(engine_tag, const extension_field& field,
                                                      const satoh_lifter& /*method*/,
                                                      const run_options& options) {
    satoh_lifter::require_support(field.description());
    return extension_engine::by_satoh(field, {}, options);
}

ECMATH_API engine_handle<extension_field> make_lift_engine(const extension_field& field,
                                                           odd_lift lift,
                                                           const run_options& options) {
    return std::make_shared<extension_engine>(field, modular_polynomial_cache{}, false, options,
                                              std::move(lift));
}

}  // namespace detail
}  // namespace ecmath
