// Secure curves over F_2^n by the search of Fouquet, Gaudry and Harley: drop the candidates whose
// order has a small factor, count the rest, and take the curve or its twist. The result depends on
// the field, the criteria and the seed alone, as docs/reference/seeds.md defines. Variable time.
#pragma once

#include <ecmath/count/binary.hpp>
#include <ecmath/generate/early_abort.hpp>
#include <ecmath/generate/search.hpp>

#include <string_view>
#include <utility>

namespace ecmath {

/// The search for curves y^2 + xy = x^3 + ax^2 + b with an X9.62 seed, counted by this counter.
/// With no cofactor in the criteria, a candidate gives cofactor 2 if it can, and otherwise 4.
/// Throws no_such_curve if no order can meet the criteria.
ECMATH_API curve_search random_curves(const binary_counter& counts, const criteria& wanted = {});

/// The same with the default lifter, whose tables are built for each seed.
template <binary_modulus Modulus>
curve_search random_curves(const binary_field<Modulus>& field, const criteria& wanted = {}) {
    return [field, wanted](std::string_view seed, const run_options& options) {
        return random_curves(binary_counter(field, options), wanted)(seed, options);
    };
}

/// The search of random_curves with its options. It keeps the field's tables from one seed to the
/// next, and threads may share it.
class binary_generator {
public:
    /// A generator over this field, with the default lifter.
    template <binary_modulus Modulus>
    explicit binary_generator(const binary_field<Modulus>& field, const criteria& wanted = {},
                              const run_options& options = {})
        : binary_generator(binary_counter(field, options), wanted, options) {}

    /// A generator with a chosen lifter, which changes only the speed.
    explicit binary_generator(const binary_counter& counts, const criteria& wanted = {},
                              run_options options = {})
        : search_(random_curves(counts, wanted)), options_(std::move(options)) {}

    /// Runs the search as generate_curve does or, with a range and a sink, as generate_curves does.
    [[nodiscard]] curve_description generate(std::string_view seed) const {
        return generate(seed, options_);
    }
    [[nodiscard]] curve_description generate(std::string_view seed,
                                             const run_options& options) const {
        return generate_curve(search_, seed, options);
    }
    void generate(std::string_view seed, const search_range& range, const curve_sink& sink) const {
        generate(seed, range, sink, options_);
    }
    void generate(std::string_view seed, const search_range& range, const curve_sink& sink,
                  const run_options& options) const {
        generate_curves(search_, seed, range, sink, options);
    }

private:
    curve_search search_;
    run_options options_;
};

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/generate/detail/binary_impl.hpp>
#endif
