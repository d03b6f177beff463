// The bodies of genus_polynomial, of cm/class_polynomial.hpp.
#pragma once

#include <ecmath/cm/class_polynomial.hpp>

#include <ecmath/cm/detail/class_roots.hpp>

#include <bit>
#include <cmath>
#include <numeric>

namespace ecmath {
namespace detail {

/// D, for a list of prime discriminants whose product is -D.
inline int checked_genus_discriminant(std::span<const int> factors) {
    i64 product = 1;
    for (const i64 p : factors) {
        const bool is_prime_discriminant =
            p == -4 || p == 8 || p == -8 || ((p & 3) == 1 && is_prime(std::abs(p)));
        if (!is_prime_discriminant || std::gcd(product, p) != 1) {
            throw invalid_input(std::to_string(p) +
                                " is no prime discriminant, or its prime is repeated");
        }
        product *= p;
        if (std::abs(product) >= i64{1} << 31) throw limit_exceeded("D must be below 2^31");
    }
    if (product > 0) throw invalid_input("the prime discriminants must have a negative product");
    return static_cast<int>(-product);
}

/// Bit i is set if the character of factor i is -1 on the numbers that the form represents.
inline unsigned genus_of(const quadratic_form& form, std::span<const int> factors) {
    unsigned genus = 0;
    for (std::size_t i = 0; i < factors.size(); ++i) {
        const i64 p = factors[i];
        if (kronecker(p, std::gcd(form.a, p) == 1 ? form.a : form.c) < 0) genus |= 1U << i;
    }
    return genus;
}

/// d_S
inline int product_of_set(unsigned set, std::span<const int> factors) {
    int product = 1;
    for (std::size_t i = 0; i < factors.size(); ++i) {
        if ((set >> i & 1) != 0) product *= factors[i];
    }
    return product;
}

/// B_S, from each genus's f_G.
inline ball_polynomial character_sum(const std::map<unsigned, ball_polynomial>& by_genus,
                                     unsigned set, int d_s, long bits) {
    ball_polynomial sum;
    for (auto [genus, factor] : by_genus) {
        if (std::popcount(genus & set) % 2 != 0) {
            for (integer& c : factor.re) c = -c;
        }
        sum = genus == 0 ? std::move(factor) : add(std::move(sum), std::move(factor));
    }
    const ball_polynomial root{
        {sqrt(integer{d_s} << 2 * bits)}, {}, -bits, static_cast<double>(-bits)};
    return multiply(sum, root, bits);
}

}  // namespace detail

ECMATH_API detail::genus_polynomial::genus_polynomial(std::span<const int> factors,
                                                      const run_options& options)
    : factors_(factors.begin(), factors.end()), d_{detail::checked_genus_discriminant(factors)} {
    using namespace detail;
    class_roots roots{d_, exponent() == 3 ? any_invariant{gamma2{}} : hilbert_direct{}};
    std::map<unsigned, std::vector<std::size_t>> genera;
    for (std::size_t i = 0; i < roots.size(); ++i) {
        genera[genus_of(roots.group()[i], factors)].push_back(i);
    }
    double height = 0;
    for (const auto& [genus, classes] : genera) {
        std::vector<std::complex<double>> logs;
        for (const std::size_t i : classes) logs.push_back(roots.logs()[i]);
        height = std::max(height, estimated_height(logs));
    }

    std::map<unsigned, ball_polynomial> sums;
    const auto attempt = [&](long bits, const run_options& inner) {
        std::map<unsigned, ball_polynomial> by_genus;
        for (const auto& [genus, classes] : genera) {
            by_genus[genus] = roots.product(classes, true, bits, inner);
        }
        double error = log_zero;
        for (unsigned set = 0; set < 1U << factors.size(); ++set) {
            const int d_s = product_of_set(set, factors);
            if (d_s < 0) continue;
            sums[set] = character_sum(by_genus, set, d_s, bits);
            error = std::max(error, sums[set].error);
        }
        return error;
    };
    roots.with_precision(height + std::log2(d_), options, attempt);
    for (auto& [set, sum] : sums) parts_[set] = nearest_integers(std::move(sum));
}

ECMATH_API std::vector<integer> detail::genus_polynomial::modulo(
    const integer& n, std::span<const integer> roots) const {
    if (roots.size() != factors_.size()) {
        throw invalid_input("each prime discriminant needs one square root");
    }
    std::vector<integer> f(parts_.at(0).size());
    for (const auto& [set, part] : parts_) {
        integer weight = d_ / detail::product_of_set(set, factors_);  // D/sqrt(d_S), in the end
        int negatives = 0;
        for (std::size_t i = 0; i < roots.size(); ++i) {
            if ((set >> i & 1) == 0) continue;
            weight = mod(weight * roots[i], n);
            negatives += factors_[i] < 0 ? 1 : 0;
        }
        if (negatives % 4 == 2) weight = -weight;  // sqrt(-p) sqrt(-q) = -sqrt(pq)
        for (std::size_t k = 0; k < part.size(); ++k) f.at(k) = mod(f.at(k) + weight * part[k], n);
    }
    return f;
}

}  // namespace ecmath
