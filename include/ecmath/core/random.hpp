// What the library asks of a random generator.
#pragma once

#include <ecmath/core/config.hpp>

#include <concepts>
#include <cstdint>

namespace ecmath {

/// A generator of uniform 64-bit words, such as std::mt19937_64. Results are defined by its words
/// and by no distribution of the standard library, so they are the same everywhere.
template <class G>
concept word_generator = requires(G& generator) {
    { generator() } -> std::unsigned_integral;
    requires G::min() == 0 && G::max() == ~std::uint64_t{0};
};

}  // namespace ecmath
