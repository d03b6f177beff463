// Montgomery's trick: the inverses of many elements, of any field, for one inversion and three
// products each. Zeros stay zero. Constant time.
#pragma once

#include <ecmath/core/config.hpp>

#include <cstddef>
#include <span>
#include <vector>

namespace ecmath {

namespace detail {

/// `scratch` is at least as long as `values`, which is not empty. `invert` never gets zero.
template <class E, class Invert>
void invert_together(std::span<E> values, std::span<E> scratch, const E& one,
                     const Invert& invert) {
    const auto nonzero = [&](std::size_t i) {
        return select(zero_mask(values[i]), one, values[i]);
    };
    const auto replace = [&](std::size_t i, const E& reciprocal) {
        values[i] = select(zero_mask(values[i]), values[i], reciprocal);
    };
    scratch[0] = nonzero(0);
    for (std::size_t i = 1; i < values.size(); ++i) scratch[i] = scratch[i - 1] * nonzero(i);
    E rest = invert(scratch[values.size() - 1]);
    for (std::size_t i = values.size() - 1; i > 0; --i) {
        const E reciprocal = rest * scratch[i - 1];
        rest = rest * nonzero(i);
        replace(i, reciprocal);
    }
    replace(0, rest);
}

template <class E>
void invert_together(std::span<E> values, std::span<E> scratch, const E& one) {
    invert_together(values, scratch, one, [](const E& a) { return inverse_or_zero(a); });
}

}  // namespace detail

/// Replaces each element by its inverse_or_zero.
template <class Field>
void invert_all(const Field& field, std::span<typename Field::element> elements) {
    if (elements.empty()) return;
    std::vector<typename Field::element> scratch(elements.size());
    detail::invert_together(elements, std::span{scratch}, field.one());
}

}  // namespace ecmath
