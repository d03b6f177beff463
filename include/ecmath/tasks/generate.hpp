// The task `generate`: random secure curves.
#pragma once

#include <ecmath/core/choice.hpp>
#include <ecmath/core/config.hpp>
#include <ecmath/core/run_options.hpp>
#include <ecmath/tasks/cache.hpp>
#include <ecmath/tasks/curve_source.hpp>
#include <ecmath/tasks/search.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace ecmath {

/// How a curve is chosen.
enum class generate_procedure : std::uint8_t {
    random,     ///< From the seed, or for Montgomery's form in order of A.
    brainpool,  ///< By RFC 5639, for a size in `bits`.
    /// With least coefficients, in the form weierstrass or twisted_edwards. It takes a `field`, or
    /// `bits` for the largest p = 3 mod 4 of that size.
    nums,
};

/// The names of the enumerators, as the tool spells them.
constexpr auto names_of(generate_procedure) {
    return std::to_array<std::string_view>({"random", "brainpool", "nums"});
}

/// The options of the command `generate`. Give `field` or `bits`.
struct generate_request {
    std::optional<field_source> field{};
    std::optional<int> bits{};  ///< The size of a prime field that is drawn from the seed.
    /// The form of the equation. Over a prime field it may also be `twisted_edwards`, or
    /// `montgomery`, whose candidates are tried in order of A.
    curve_form form = curve_form::weierstrass;
    std::optional<std::uint64_t> start_a{};  ///< The least Montgomery coefficient to try.
    search_settings search{};                ///< The seed, the range and the criteria.
    task_cache cache{};                      ///< What is kept from one request to the next.
    std::optional<std::string> modulus{};    ///< The modulus, for a field that is typed as P^K.
    /// How the curve is chosen.
    choice<generate_procedure> procedure = generate_procedure::random;
    brainpool_settings brainpool{};  ///< The seeds of Brainpool's procedure.
    bool twisted = false;  ///< Asks for Brainpool's curve t1, with a = -3, in place of r1.
};

namespace tasks {

/// Searches for secure curves by counting. Each curve has a generator, and its order is proved.
/// Throws invalid_input for a malformed request, limit_exceeded for a field that is too large to
/// count over, and no_such_curve if no curve can meet the criteria. A range that holds no curve
/// gives a warning, and an empty result.
ECMATH_API search_result generate(const generate_request& request, const run_options& options = {});

}  // namespace tasks
}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/tasks/detail/generate_impl.hpp>
#endif
