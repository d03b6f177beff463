// A field from outside the library: F_p for a prime of one word.
#pragma once

#include <ecmath/field/concepts.hpp>

#include <cstdint>

namespace policies {

/// `Reduction` has the prime `p`, and `reduce(low, high)`, which is low + 2^64 high modulo p.
template <class Reduction>
struct word_field {
    static constexpr std::uint64_t p = Reduction::p;

    struct element {
        std::uint64_t value = 0;  ///< below p

        bool operator==(const element&) const = default;
        element operator-(element b) const { return {value - b.value + (value < b.value ? p : 0)}; }
        element operator-() const { return element{} - *this; }
        element operator+(element b) const { return *this - element{p - b.value}; }
        element operator*(element b) const {
            const auto product = static_cast<__uint128_t>(value) * b.value;
            return {Reduction::reduce(static_cast<std::uint64_t>(product),
                                      static_cast<std::uint64_t>(product >> 64))};
        }
        element operator/(element b) const { return *this * inverse(b); }
        element& operator+=(element b) { return *this = *this + b; }
        element& operator-=(element b) { return *this = *this - b; }
        element& operator*=(element b) { return *this = *this * b; }

        friend element square(element a) { return a * a; }
        friend bool is_zero(element a) { return a.value == 0; }
        friend ecmath::integer to_integer(element a) { return a.value; }
        /// a^(p - 2), by Fermat's little theorem.
        friend element inverse(element a) {
            if (is_zero(a)) throw ecmath::invalid_input("division by zero");
            element power{1};
            for (std::uint64_t e = p - 2; e != 0; e /= 2, a *= a) {
                if (e % 2 == 1) power *= a;
            }
            return power;
        }
    };

    [[nodiscard]] element zero() const { return {0}; }
    [[nodiscard]] element one() const { return {1}; }
    [[nodiscard]] element from_int(std::int64_t n) const { return to_element(*this, n); }
    element random(auto& words) const {
        const std::uint64_t low = words();
        return {Reduction::reduce(low, words())};
    }

    friend ecmath::integer characteristic(word_field) { return p; }
    friend ecmath::integer field_size(word_field) { return p; }
    friend element to_element(word_field, const ecmath::integer& n) {
        return {static_cast<std::uint64_t>(ecmath::mod(n, p))};
    }
};

/// The plainest reduction, for any prime.
template <std::uint64_t Prime>
struct by_division {
    static constexpr std::uint64_t p = Prime;

    static std::uint64_t reduce(std::uint64_t low, std::uint64_t high) {
        return static_cast<std::uint64_t>((static_cast<__uint128_t>(high) << 64 | low) % p);
    }
};

static_assert(ecmath::finite_field<word_field<by_division<1000003>>>);

}  // namespace policies
