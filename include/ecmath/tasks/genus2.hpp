// The tasks of genus 2: `cm --genus 2`, `count --genus 2` and `generate --genus 2`.
#pragma once

#include <cstdint>
#include <ecmath/core/choice.hpp>
#include <ecmath/core/run_options.hpp>
#include <ecmath/generate/genus2.hpp>
#include <ecmath/genus2/description.hpp>
#include <ecmath/io/genus2.hpp>
#include <ecmath/tasks/curve_source.hpp>
#include <ecmath/tasks/search.hpp>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace ecmath {

/// The options of the command `cm --genus 2`. Give `bits` or `field`; genus2_search says what each
/// does.
struct cm_genus2_request {
    std::optional<int> bits{};
    std::optional<field_source> field{};  ///< A prime field.
    /// The quartic CM field, which as text is "D,D0,D1".
    std::optional<std::variant<quartic_cm_field, std::string>> cm_field{};
    /// The seed, the range and the criteria. The cofactor is 1 or 16. Its `accept` and `on_curve`,
    /// for elliptic curves, are refused.
    search_settings search{};
    /// If set, it gets each curve as it is found, in order, and the result does not hold them.
    genus2_sink on_curve{};
};

/// The result of a search in genus 2.
struct cm_genus2_result {
    /// The curves in order, unless they went to on_curve.
    std::vector<genus2_description> curves{};
    std::uint64_t found = 0;  ///< How many were found, with those that went to on_curve.
    std::string seed{};       ///< The seed, given or drawn. It is empty if the search uses none.
};

namespace tasks {

/// Searches for curves of genus 2 by complex multiplication. Throws what generate_genus2_curves
/// throws. Warns if the group is too small to be secure.
ECMATH_API cm_genus2_result cm_genus2(const cm_genus2_request& request,
                                      const run_options& options = {});

}  // namespace tasks

/// One line of JSON for each curve.
ECMATH_API std::string to_json(const cm_genus2_result& result);
/// The same for people.
ECMATH_API std::string to_text(const cm_genus2_result& result);

/// The options of the command `count --genus 2`. Give `curve`; or `field` with `f` and perhaps `h`;
/// or `field` with `family` and `parameters`.
struct count_genus2_request {
    /// A genus2_description, whose orders are not read, or a file of one.
    curve_source curve{};
    std::optional<field_source> field{};
    /// The f of y^2 + hy = f: elements as parse_element reads them, with commas, from the constant
    /// term.
    std::optional<std::string> f{};
    std::optional<std::string> h{};  ///< The h, written in the same way.
    std::optional<choice<genus2_family>> family{};
    std::optional<std::string> parameters{};  ///< The family's parameters: "M,C" or "C".
    choice<genus2_method> method{};           ///< The method of counting.
    task_cache cache{};                       ///< What is kept from one request to the next.
};

/// The result of tasks::count_genus2.
struct count_genus2_result {
    genus2_description curve{};  ///< The curve with its two orders, which an audit takes as it is.
    std::string method{};        ///< The method that ran, as in genus2_count.
};

/// The options of the command `generate --genus 2`. generate_random_genus2_curves says what the
/// search does.
struct generate_genus2_request {
    std::optional<field_source> field{};  ///< The field.
    /// If it is set, only members of this family are drawn.
    std::optional<choice<genus2_family>> family{};
    /// The seed, the range and the criteria. Its `accept` and `on_curve`, for elliptic curves, are
    /// refused.
    search_settings search{};
    /// If set, it gets each curve as it is found, in order, and the result does not hold them.
    genus2_sink on_curve{};
    task_cache cache{};  ///< What is kept from one request to the next.
};

namespace tasks {

/// Counts a curve of genus 2. Throws invalid_input for a singular curve or a wrong degree, and what
/// genus2_counter throws.
ECMATH_API count_genus2_result count_genus2(const count_genus2_request& request,
                                            const run_options& options = {});

/// Searches for curves of genus 2 by counting. Throws what generate_random_genus2_curves throws.
ECMATH_API cm_genus2_result generate_genus2(const generate_genus2_request& request,
                                            const run_options& options = {});

}  // namespace tasks

/// The result as JSON on one line: the curve's keys, then `frobenius`, from the constant term, and
/// `method`.
ECMATH_API std::string to_json(const count_genus2_result& result);
/// The two orders, the polynomial and the method.
ECMATH_API std::string to_text(const count_genus2_result& result);

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/tasks/detail/cm_genus2_impl.hpp>
#include <ecmath/tasks/detail/genus2_impl.hpp>
#endif
