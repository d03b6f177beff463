// Enumerations whose values have names, so that a request takes either.
#pragma once

#include <ecmath/core/detail/text.hpp>
#include <ecmath/core/error.hpp>

#include <concepts>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace ecmath {

/// An enumeration that counts from 0, beside a function names_of(Enum) that returns the names of
/// all its enumerators, in order, as a std::array of std::string_view.
template <class Enum>
concept named_enum = std::is_enum_v<Enum> && requires(Enum value) {
    { names_of(value).at(0) } -> std::convertible_to<std::string_view>;
};

namespace detail {

inline std::size_t place_of_name(std::string_view typed, std::span<const std::string_view> names) {
    const std::string key = folded(typed);
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (folded(names[i]) == key) return i;
    }
    throw invalid_input("the choice must be one of " + joined(names, ", ") + ", not " +
                        excerpt(typed));
}

}  // namespace detail

/// An enumerator that may also be given by its name: `.method = mul_method::halve` and
/// `.method = "halve"` are the same. It converts to the enumerator, for `==` and `switch`.
template <named_enum Enum>
class choice {
public:
    // NOLINTBEGIN(google-explicit-constructor): it stands for the enumerator
    /// Holds this enumerator, which by default is the first.
    constexpr choice(Enum value = {}) : value_(value) {}
    /// Holds the enumerator of this name. Case, spaces, hyphens and underscores do not matter.
    /// Throws invalid_input, with the list of names, for any other text.
    template <std::convertible_to<std::string_view> Text>
    choice(const Text& name)
        : value_(static_cast<Enum>(detail::place_of_name(name, names_of(Enum{})))) {}
    /// The enumerator.
    constexpr operator Enum() const { return value_; }
    // NOLINTEND(google-explicit-constructor)

    /// The enumerator's name.
    [[nodiscard]] std::string name() const {
        return std::string(names_of(value_).at(static_cast<std::size_t>(value_)));
    }
    /// The names of all the enumerators, in order.
    static std::vector<std::string> names() {
        const auto all = names_of(Enum{});
        return {all.begin(), all.end()};
    }

private:
    Enum value_;
};

}  // namespace ecmath
