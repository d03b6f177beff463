// The embedding degree: the least extension of F_q into which a pairing maps a group of order n.
#pragma once

#include <ecmath/core/integer.hpp>

#include <optional>
#include <string>

namespace ecmath {

/// The largest bound on the embedding degree that a search or an audit takes.
inline constexpr int max_embedding_degree_bound = 100'000;

/// The order of q mod n, if it is below `bound`.
inline std::optional<int> embedding_degree_below(const integer& q, const integer& n, int bound) {
    const integer base = mod(q, n);
    integer power = base;
    for (int k = 1; k < bound; ++k) {
        if (power == 1) return k;
        power *= base;
        power %= n;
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
