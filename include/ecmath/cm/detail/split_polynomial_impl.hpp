// The bodies of cm/class_polynomial.hpp.
#pragma once

#include <ecmath/cm/class_polynomial.hpp>
#include <ecmath/cm/detail/class_roots.hpp>

namespace ecmath {

namespace detail {

/// N/V for some of the cosets. The numerator's term X^k Y^i stands at k deg(V) + i.
struct coset_fraction {
    ball_polynomial numerator;
    ball_polynomial denominator;
};

/// Pads each row of `from` terms to `to` terms.
inline ball_polynomial with_row_length(ball_polynomial f, std::size_t from, std::size_t to) {
    for (integer_polynomial* part : {&f.re, &f.im}) {
        integer_polynomial padded(part->size() / from * to);
        for (std::size_t i = 0; i < part->size(); ++i) {
            swap(padded[i / from * to + i % from], (*part)[i]);
        }
        *part = std::move(padded);
    }
    return f;
}

/// The numerator of f, over the product of f's denominator and another.
inline ball_polynomial widened(const coset_fraction& f, const ball_polynomial& other, long bits) {
    const std::size_t from = f.denominator.re.size() - 1;
    ball_polynomial rows = with_row_length(f.numerator, from, from + other.re.size() - 1);
    const std::size_t size = rows.re.size();
    rows = multiply(rows, other, bits);
    rows.re.resize(size);  // what is cut off is zero
    return rows;
}

/// U/(Y - y), plus its conjugate if U is not real.
inline coset_fraction fraction_of(const ball_polynomial& u, const complex_ball& minus_y,
                                  long bits) {
    ball_polynomial linear = linear_polynomial(minus_y);
    linear.round(bits);
    if (u.im.empty()) return {u, real_part(linear)};

    const ball_polynomial mirrored = linear.conjugate();
    ball_polynomial numerator = real_part(widened({u, linear}, mirrored, bits));
    ++numerator.exponent;  // z + conj z = 2 Re z
    ++numerator.error;
    return {numerator, real_part(multiply(linear, mirrored, bits))};
}

/// Estimates the length of N's coefficients.
inline double estimated_split_height(const class_roots& roots,
                                     const std::vector<std::vector<std::size_t>>& cosets) {
    std::vector<std::complex<double>> traces;
    double tallest = 0;
    for (const std::vector<std::size_t>& coset : cosets) {
        std::vector<std::complex<double>> logs;
        std::complex<double> trace{log_zero};
        for (const std::size_t i : coset)
            trace = add_logs(trace, logs.emplace_back(roots.logs()[i]));
        traces.push_back(trace);
        const double own_trace = std::max(0.0, trace.real()) * std::numbers::log2e;
        tallest = std::max(tallest, estimated_height(logs) - own_trace);
    }
    return estimated_height(traces) + tallest;
}

/// The classes of discriminant -4D that become principal for -D. Every subgroup contains them, so
/// that a factor holds all the roots above each j.
inline std::vector<std::size_t> classes_above_identity(i64 d, const class_group& group) {
    if (group[0].discriminant() == d || !is_threefold(d)) return {0};
    const quadratic_form f{4, 2, (d + 1) / 4};
    return {0, group.class_of(f), group.class_of(f.opposite())};
}

/// The divisor of h nearest above its square root. A small h is not worth splitting.
inline std::size_t subgroup_order(std::size_t h) {
    std::size_t cosets = 1;
    for (std::size_t m = 2; h >= 16 && m * m <= h; ++m) cosets = h % m == 0 ? m : cosets;
    return h / cosets;
}

}  // namespace detail

ECMATH_API split_class_polynomial compute_split_class_polynomial(std::int64_t discriminant,
                                                                 const any_invariant& invariant,
                                                                 const run_options& options) {
    using namespace detail;
    const i64 d = detail::checked_discriminant(discriminant);
    class_roots roots{d, invariant};
    const std::vector<std::size_t> kernel = classes_above_identity(d, roots.group());
    const std::size_t order = subgroup_order(roots.size() / kernel.size());
    if (order > detail::max_root_degree) {
        throw limit_exceeded("the class group for D = " + std::to_string(d) +
                             " leaves a root to find in degree " + std::to_string(order) +
                             ", past the limit of " + std::to_string(detail::max_root_degree));
    }
    if (order * kernel.size() == roots.size()) {
        if (invariant == hilbert{}) return detail::as_split(hilbert_from_weber(d, options));
        return detail::as_split(evaluate_class_polynomial(d, invariant, roots, options));
    }

    auto cosets = roots.group().cosets(order * kernel.size(), kernel);
    const std::size_t m = cosets.size();
    const double height = estimated_split_height(roots, cosets);
    require_polynomial_size(d, invariant.name, static_cast<double>(roots.size()), height, options);
    // A coset starts with its least class. Of two conjugate cosets, keep the earlier.
    const auto first_conjugate = [&](const std::vector<std::size_t>& coset) {
        std::size_t least = roots.size();
        for (const std::size_t i : coset) least = std::min(least, roots.conjugate(i));
        return least;
    };
    std::erase_if(cosets, [&](const auto& coset) { return first_conjugate(coset) < coset[0]; });

    coset_fraction sum;
    roots.with_precision(height, options, [&](long bits, const run_options& inner) {
        const run_options serial{.backend = options.backend, .threads = 1, .stop = options.stop};
        std::vector<coset_fraction> fractions(cosets.size());
        const auto make_fraction = [&](std::size_t c) {
            const bool is_real = first_conjugate(cosets[c]) == cosets[c][0];
            fractions[c] = fraction_of(roots.product(cosets[c], is_real, bits, serial),
                                       roots.minus_trace(cosets[c], bits), bits);
        };
        run_stage(cosets.size(), make_fraction, inner, "cosets");
        const auto join = [&](const coset_fraction& f, const coset_fraction& g) {
            return coset_fraction{
                add(widened(f, g.denominator, bits), widened(g, f.denominator, bits)),
                multiply(f.denominator, g.denominator, bits)};
        };
        sum = balanced_fold(std::move(fractions), join, inner, "polynomial products");
        return std::max(sum.numerator.error, sum.denominator.error);
    });

    split_class_polynomial split{-d, invariant, nearest_integers(std::move(sum.denominator))};
    integer_polynomial terms = nearest_integers(std::move(sum.numerator));
    for (auto row = terms.begin(); row != terms.end(); row += static_cast<long>(m)) {
        split.numerators.emplace_back(std::move_iterator{row},
                                      std::move_iterator{row + static_cast<long>(m)});
    }
    return split;
}

ECMATH_API split_class_polynomial compute_split_class_polynomial(std::int64_t discriminant,
                                                                 const run_options& options) {
    return compute_split_class_polynomial(discriminant, smallest_invariant(discriminant), options);
}

ECMATH_API prime_element cm_j_invariant(const split_class_polynomial& polynomial,
                                        const prime_field& field, const run_options& options) {
    using namespace detail;
    const i64 d = detail::checked_discriminant(polynomial.discriminant);
    if (polynomial.base.size() < 2 || polynomial.base.back() != 1 ||
        polynomial.numerators.size() < 2) {
        throw invalid_input("a class polynomial is monic, and has degree at least 1");
    }
    // A small p can give V multiple roots. Dividing by gcd(V, V') leaves each root once, and the
    // gcd with the rest then holds those that were multiple.
    prime_polynomial base = to_prime_polynomial(field, polynomial.base);
    prime_polynomial repeated = gcd(field, base, derivative(field, base));
    prime_polynomial distinct = divide(field, base, repeated);
    const prime_polynomial multiple = gcd(field, distinct, std::move(repeated));
    const prime_polynomial simple = divide(field, distinct, multiple);
    if (simple.size() == 1) {
        return cm_j_invariant(
            detail::as_split(compute_class_polynomial(d, polynomial.invariant, options)), field,
            options);
    }
    const prime_element y = find_root_of_split(field, simple, options);
    prime_polynomial factor;
    for (const std::vector<integer>& row : polynomial.numerators) {
        factor.push_back(evaluate(field, to_prime_polynomial(field, row), y));
    }
    return polynomial.invariant.j_invariant(d, field, factor, options);
}

}  // namespace ecmath
