// The conductor of an ordinary curve's ring of endomorphisms, by Kohel's walks on the volcanoes of
// isogenies. Variable time.
#pragma once

#include <ecmath/analysis/isogenies.hpp>
#include <ecmath/cm/class_polynomial.hpp>
#include <ecmath/core/detail/cm_discriminant.hpp>
#include <ecmath/polynomial/factors.hpp>

#include <algorithm>
#include <utility>

namespace ecmath::detail {

/// The number of l-isogenies from j down to the floor of its volcano, where a curve has only one.
/// Of any three neighbours, one is below; and a path that goes down and never turns back keeps
/// going down. No such path meets 0 or 1728, which are on top.
inline int depth_of_volcano(const classical_modular_polynomial& phi, const any_field& field,
                            const any_element& j, int height, const run_options& options) {
    const auto neighbours = [&](const any_element& at) { return find_roots(phi.at(at), options); };
    std::vector<std::pair<any_element, any_element>> paths;  // the last two curves of each
    for (const any_element& next : neighbours(j)) {
        if (paths.size() < 3) paths.emplace_back(j, next);
    }
    if (paths.size() == 1) return 0;
    for (int depth = 1; depth < height; ++depth) {
        for (auto& [before, at] : paths) {
            if (is_zero(at) || at == field.from_int(1728)) continue;
            std::vector<any_element> onward = neighbours(at);
            std::erase(onward, before);
            if (onward.empty()) return depth;
            before = std::exchange(at, onward.front());
        }
    }
    return height;
}

/// The least and the most that the conductor can be. It divides the f with t^2 - 4q = f^2 D.
/// `factors` are those of 4q - t^2. A prime of f up to 61 is settled on its volcano. All are
/// settled if j belongs to the maximal order, which is tested for |D| up to 10^5.
inline std::pair<integer, integer> conductor_bounds(const any_field& field, const any_element& j,
                                                    const factorization& factors,
                                                    const run_options& options) {
    if (is_zero(j) || j == field.from_int(1728)) return {1, 1};
    const discriminant_size d = cm_discriminant_size(factors);
    std::map<int, int> heights;
    integer open = 1;  // the rest of f is at most this
    for (const auto& [l, exponent] : factors.primes) {
        const int height = exponent / 2 - (l == 2 && d.most % 4 == 0 ? 1 : 0);
        if (l > 61) open *= pow(l, static_cast<unsigned>(height));
        if (l <= 61 && height > 0) heights[l.convert_to<int>()] = height;
    }
    for (const auto& [composite, exponent] : factors.composites) {
        open *= pow(composite, static_cast<unsigned>(exponent / 2));
        if (exponent % 2 == 1) open *= sqrt(integer(composite / trial_division_bound));
    }
    if (open > 1 && d.least == d.most && d.most <= 100'000) {
        const auto h = compute_class_polynomial(-d.most.convert_to<i64>(), hilbert{}, options);
        any_element value = field.zero();
        for (std::size_t i = h.coefficients.size(); i-- > 0;) {
            value = value * j + to_element(field, mod(h.coefficients[i], characteristic(field)));
        }
        if (is_zero(value)) return {1, 1};
    }
    integer settled = 1;
    for (const auto& [l, height] : heights) {
        const classical_modular_polynomial phi(field, l, options);
        const int depth = depth_of_volcano(phi, field, j, height, options);
        settled *= pow(integer(l), static_cast<unsigned>(height - depth));
    }
    return {settled, settled * open};
}

}  // namespace ecmath::detail
