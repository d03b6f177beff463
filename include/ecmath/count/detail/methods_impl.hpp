// The bodies of count/methods.hpp.
#pragma once

#include <ecmath/core/choice.hpp>
#include <ecmath/count/detail/binary_sea.hpp>
#include <ecmath/count/methods.hpp>
#include <ecmath/count/point_counter.hpp>

#include <optional>
#include <tuple>
#include <type_traits>

namespace ecmath {
namespace detail {

static_assert(std::apply(
                  [](auto... each) {
                      const auto names = names_of(count_method{});
                      const std::array<std::string_view, sizeof...(each)> own{each.name...};
                      return std::equal(own.begin(), own.end(), names.begin() + 1) &&
                             own.size() + 1 == static_cast<std::size_t>(count_method::satoh);
                  },
                  all_lifters{}),
              "count_method lists the types of all_lifters, in order");

inline invalid_input unsuited_method(count_method method) {
    const std::string subject = "the method " + choice{method}.name() + " counts curves over ";
    return invalid_input{method == count_method::satoh
                             ? subject + "F_p^k only, for an odd p and k > 1; over binary fields " +
                                   "there is satoh-fgh"
                             : subject + "binary fields only"};
}

/// Calls `visit` with the method's lifter over F_2^n.
template <class Visit>
void with_lifter(count_method method, std::optional<int> block_bits, const Visit& visit) {
    if (method == count_method::automatic) return visit(fastest_lifter{});
    int place = 0;
    const auto offer = [&](auto candidate) {
        if (++place != static_cast<int>(method)) return false;
        if constexpr (requires { candidate.block_bits; }) {
            candidate.block_bits = block_bits.value_or(candidate.block_bits);
        }
        visit(candidate);
        return true;
    };
    if (!std::apply([&](auto... each) { return (offer(each) || ...); }, all_lifters{})) {
        throw unsuited_method(method);
    }
}

}  // namespace detail

ECMATH_API count_function counter_by_method(count_method method, std::optional<int> block_bits,
                                            const modular_polynomial_cache& cache,
                                            const run_options& options) {
    if (block_bits && method != count_method::sst && method != count_method::msst) {
        throw invalid_input("only the methods sst and msst have a block size");
    }
    const auto make = [=]<class Field>(const Field& field) {
        if (method == count_method::automatic) return counter<Field>{field, cache, options};
        if (method == count_method::sea) return counter<Field>{field, sea{cache}, options};
        std::optional<counter<Field>> made;
        if constexpr (std::same_as<Field, binary_field<>>) {
            detail::with_lifter(method, block_bits,
                                [&](auto chosen) { made.emplace(field, chosen, options); });
        } else if constexpr (std::same_as<Field, extension_field>) {
            if (method == count_method::satoh) made.emplace(field, satoh_lifter{}, options);
        }
        if (!made) throw detail::unsuited_method(method);
        return *std::move(made);
    };
    return [any = point_counter{{make, make, make}, options}](const curve_description& curve,
                                                              const run_options& run) {
        return any.count(curve, run);
    };
}

ECMATH_API void detail::require_countable(count_method method, std::optional<int> block_bits,
                                          int degree, const run_options& options) {
    if (method == count_method::sea)
        return detail::require_sea_size(detail::power_of_two(degree), 2);
    detail::with_lifter(method, block_bits,
                        [&](auto chosen) { detail::require_countable(chosen, degree, options); });
}

}  // namespace ecmath
