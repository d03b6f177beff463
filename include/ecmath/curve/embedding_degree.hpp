// The embedding degree: the least extension of F_q into which a pairing maps a group of order n.
#pragma once

#include <ecmath/core/integer.hpp>

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <vector>

namespace ecmath {

/// The largest bound on the embedding degree that a search or an audit takes.
inline constexpr int max_embedding_degree_bound = 100'000;

/// The order of q mod n, if it is below `bound`.
inline std::optional<int> embedding_degree_below(const integer& q, const integer& n, int bound) {
    if (n <= 1 || gcd(q, n) != 1) return std::nullopt;
    // Baby steps q^i for 0 <= i < m, and giant steps q^(jm). They first meet at the order, jm - i.
    const int m = static_cast<int>(std::sqrt(std::max(bound, 1)));
    const integer base = mod(q, n);
    std::vector<integer> babies{1};
    for (int i = 1; i <= m; ++i) {
        babies.emplace_back(babies.back() * base % n);
        if (babies.back() == 1) return i < bound ? std::optional{i} : std::nullopt;
    }
    integer giant = babies[m];
    for (int reached = m; reached < bound - 1;) {
        giant = giant * babies[m] % n;
        reached += m;
        for (int i = 0; i < m; ++i) {
            if (babies[i] != giant) continue;
            return reached - i < bound ? std::optional{reached - i} : std::nullopt;
        }
    }
    return std::nullopt;
}

namespace detail {

inline void require_embedding_bound(int bound) {
    if (bound < 0)
        throw invalid_input("a minimum order size or embedding degree cannot be negative");
    if (bound > max_embedding_degree_bound) {
        throw limit_exceeded("the minimum embedding degree is limited to " +
                             std::to_string(max_embedding_degree_bound));
    }
}

}  // namespace detail
}  // namespace ecmath
