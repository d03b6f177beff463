// Montgomery's ladder on B y^2 = x^3 + A x^2 + x, over any field. Constant time in the scalar and
// the point. It is the raw ladder: every x is accepted, as one of the curve or of its twist.
#pragma once

#include <ecmath/core/backend.hpp>
#include <ecmath/core/detail/message.hpp>
#include <ecmath/core/error.hpp>
#include <ecmath/field/ladder_field.hpp>
#include <ecmath/field/representation.hpp>
#include <ecmath/kummer/detail/montgomery_steps.hpp>
#include <ecmath/kummer/ladder_loop.hpp>

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdlib>
#include <span>
#include <type_traits>

namespace ecmath {

/// Montgomery's ladder on one curve. `Constant` is the type of A: a field element, or
/// small_integer.
template <ladder_field Field, class Constant = typename Field::element>
    requires std::same_as<Constant, typename Field::element> ||
             std::same_as<Constant, small_integer>
class montgomery_ladder {
public:
    /// The type of the field's elements.
    using element = typename Field::element;

    /// The ladder for the coefficient A. A small_integer must be 2 modulo 4, and below 2^28 in
    /// absolute value. Throws invalid_input if it is not, or if the curve is singular.
    montgomery_ladder(const Field& field, const Constant& a)
        : field_{field}, a24_{to_a24(field, a)} {}

    /// The field.
    [[nodiscard]] const Field& field() const { return field_; }

    /// x(kP) from x(P). The point at infinity gives zero.
    template <representation_choice<Field> Choice = backend>
    [[nodiscard]] element multiply(scalar_view k, const element& x, Choice choice = {}) const {
        std::array<job, 1> jobs{job{k, x, x}};
        detail::dispatch<Field, mulx_words>(choice, [&]<class R>(R) {
            detail::montgomery_one<R>(field_, a24_, jobs[0]);
            divide<1>(jobs);
        });
        return jobs[0].x;
    }

    /// Replaces each x[i] by x(k[i] P), filling the vector lanes and sharing inversions.
    template <representation_choice<Field> Choice = backend>
    void multiply_all(std::span<const scalar_view> k, std::span<element> x,
                      Choice choice = {}) const {
        detail::require_equal_lengths(k.size(), x.size());
        detail::dispatch<Field, avx2_limbs>(choice, [&]<class R>(R) {
            constexpr bool words_are_faster =
                std::same_as<Choice, backend> && std::same_as<R, avx2_limbs>;
            using single = std::conditional_t<words_are_faster, mulx_words, R>;
            std::array<job, detail::ladder_chunk> chunk;
            for (std::size_t first = 0; first < x.size(); first += chunk.size()) {
                const std::span jobs{chunk.data(), std::min(chunk.size(), x.size() - first)};
                for (std::size_t i = 0; i < jobs.size(); ++i)
                    jobs[i] = {k[first + i], x[first + i], x[first + i]};
                detail::montgomery_many<R, single>(field_, a24_, jobs);
                divide<detail::ladder_chunk>(jobs);
                for (std::size_t i = 0; i < jobs.size(); ++i) x[first + i] = jobs[i].x;
            }
        });
    }

private:
    using job = detail::montgomery_job<element>;

    static Constant to_a24(const Field& field, const Constant& a) {
        if constexpr (std::same_as<Constant, small_integer>) {
            constexpr int bits = detail::montgomery_small_bits + 2;
            if (std::llabs(a.value - 2LL) >> bits != 0) {
                throw detail::with_message<limit_exceeded>(
                    "A = %d is not below 2^%d: give it as a field element", a.value, bits);
            }
            if ((a.value - 2) % 4 != 0) {
                throw detail::with_message<invalid_input>(
                    "A = %d is not 2 modulo 4: give it as a field element", a.value);
            }
            require_smooth(field, field.from_int(a.value));
            return {(a.value - 2) / 4};
        } else {
            require_smooth(field, a);
            return (a - field.from_int(2)) * inverse_or_zero(field.from_int(4));
        }
    }

    static void require_smooth(const Field& field, const element& a) {
        if (detail::vanishes(square(a) - field.from_int(4))) {
            throw invalid_input("a Montgomery curve with A^2 = 4 is singular");
        }
    }

    /// x = x/z, for at most `Most` jobs.
    template <std::size_t Most>
    void divide(std::span<job> jobs) const {
        std::array<element, Most> z;
        std::array<element, Most> scratch;
        for (std::size_t i = 0; i < jobs.size(); ++i) z[i] = jobs[i].z;
        detail::invert_together<element>({z.data(), jobs.size()}, scratch, field_.from_int(1));
        for (std::size_t i = 0; i < jobs.size(); ++i) jobs[i].x = jobs[i].x * z[i];
    }

    Field field_;
    Constant a24_;
};

}  // namespace ecmath
