// The bodies of io/detail/normal_basis.hpp.
#pragma once

#include <ecmath/core/detail/gaussian_cosets.hpp>
#include <ecmath/curve/binary_basis.hpp>
#include <ecmath/curve/notation.hpp>
#include <ecmath/field/binary/polynomial_search.hpp>
#include <ecmath/field/binary_integers.hpp>
#include <ecmath/io/detail/normal_basis.hpp>

#include <optional>
#include <vector>

namespace ecmath::detail {

inline void require_normal_basis_degree(int m) {
    if (m < 2) throw invalid_input("a normal basis needs a degree of at least 2");
    if (m <= max_normal_basis_degree) return;
    throw limit_exceeded("the degree " + std::to_string(m) + " is over the limit of " +
                         std::to_string(max_normal_basis_degree) + " for a normal basis");
}

/// A linear map on strings of bits, as the image of each bit.
using bit_matrix = std::vector<integer>;

inline integer image_under(const bit_matrix& map, const integer& bits) {
    integer image;
    for (const int i : set_bits(bits)) image ^= map.at(i);
    return image;
}

/// By Gauss and Jordan. Nothing if the map is singular.
inline std::optional<bit_matrix> inverse_matrix(bit_matrix rows) {
    const int m = static_cast<int>(rows.size());
    for (int i = 0; i < m; ++i) bit_set(rows[i], m + i);
    for (int i = 0; i < m; ++i) {
        const auto has_bit = [i](const integer& row) { return bit_test(row, i); };
        const auto pivot = std::find_if(rows.begin() + i, rows.end(), has_bit);
        if (pivot == rows.end()) return std::nullopt;
        std::swap(rows[i], *pivot);
        for (int j = 0; j < m; ++j) {
            if (j != i && has_bit(rows[j])) rows[j] ^= rows[i];
        }
    }
    for (integer& row : rows) row >>= m;
    return rows;
}

ECMATH_API std::vector<int> gaussian_polynomial(int m) {
    require_normal_basis_degree(m);
    if (m % 8 == 0) {
        throw invalid_input("F_2^" + std::to_string(m) + " has no Gaussian normal basis");
    }
    auto cosets = gaussian_cosets(m, 2);
    for (int type = 1; !cosets; ++type) cosets = gaussian_cosets(m, type);
    // beta beta_i is the sum of the basis elements of e + 1, over the e in coset i. For e = -1 the
    // term is the type times 1, and 1 is the sum of all the basis elements.
    const std::size_t p = cosets->size();
    const integer one = power_of_two(m) - 1;
    bit_matrix times_beta(m);
    for (std::size_t e = 1; e + 1 < p; ++e) bit_flip(times_beta[(*cosets)[e]], (*cosets)[e + 1]);
    if ((p - 1) / m % 2 == 1) times_beta[cosets->back()] ^= one;
    bit_matrix powers{one};
    while (std::ssize(powers) < m) powers.push_back(image_under(times_beta, powers.back()));
    const integer top = image_under(times_beta, powers.back());
    return set_bits(power_of_two(m) + image_under(inverse_matrix(powers).value(), top));
}

ECMATH_API normal_basis::normal_basis(const std::vector<int>& polynomial) {
    const int m = polynomial.front();
    require_normal_basis_degree(m);
    field_.exponents = standard_polynomial(m, {.threads = 1});
    const binary_field<> k(field_.exponents);
    auto conjugate = find_root(k, polynomial).value();
    forward_.resize(m);
    for (int bit = m; bit-- > 0; conjugate = square(conjugate)) {
        forward_[bit] = to_integer(conjugate);
    }
    auto backward = inverse_matrix(forward_);
    if (!backward) {
        throw invalid_input(
            "the roots of the polynomial are dependent, so they are no normal basis");
    }
    backward_ = *std::move(backward);
}

ECMATH_API integer normal_basis::to_polynomial_basis(const integer& coordinates) const {
    require_element(field_, "an element in the normal basis", coordinates);
    return image_under(forward_, coordinates);
}

ECMATH_API bool normal_basis::compression_bit(const point_description& p) const {
    const binary_field<> k(field_.exponents);
    const integer z = to_integer(to_element(k, p.y) * inverse(to_element(k, p.x)));
    return bit_test(image_under(backward_, z), 0);
}

}  // namespace ecmath::detail
