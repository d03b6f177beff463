// The result of counting a curve over any field, and what follows from it over an extension.
#pragma once

#include <ecmath/core/integer.hpp>
#include <ecmath/core/run_options.hpp>
#include <ecmath/curve/description.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <utility>

namespace ecmath {

namespace detail {

/// The trace over the extension of this degree, from that over a field of q elements. It is the
/// Lucas sequence with V_(2n) = V_n^2 - 2q^n and V_(2n + 1) = V_n V_(n + 1) - tq^n. Throws
/// invalid_input for a degree below 1.
inline integer trace_over_extension(const integer& trace, const integer& q, std::int64_t degree) {
    if (degree < 1) {
        throw invalid_input("an extension has a degree of at least 1, not " +
                            std::to_string(degree));
    }
    integer low = 2, high = trace, power = 1;  // V_n, V_(n + 1) and q^n
    for (int bit = bit_length(degree); bit-- > 0;) {
        const bool odd = (degree >> bit) % 2 != 0;
        const integer next = odd ? power * q : power;
        integer middle = low * high - trace * power;
        if (odd) {
            high = high * high - 2 * next;
            low = std::move(middle);
        } else {
            low = low * low - 2 * next;
            high = std::move(middle);
        }
        power *= next;
    }
    return low;
}

}  // namespace detail

/// How a trace was found.
enum class count_algorithm : std::uint8_t {
    enumeration,    ///< By trying every abscissa.
    closed_form,    ///< By a formula, for j = 0 or 1728.
    subfield,       ///< From a count over the field that j generates.
    bsgs,           ///< By baby steps and giant steps.
    cm,             ///< From a discriminant of class number 1 or 2.
    supersingular,  ///< From the few traces that such a curve can have.
    lift,           ///< By a canonical lift.
    sea,            ///< By the method of Schoof, Elkies and Atkin.
};

/// The names of the enumerators, as the tool spells them.
constexpr auto names_of(count_algorithm) {
    return std::to_array<std::string_view>(
        {"enumeration", "closed-form", "subfield", "bsgs", "cm", "supersingular", "lift", "sea"});
}

/// The number of points of a curve over a field of q elements.
struct point_count {
    integer points;        ///< The number of points, q + 1 - trace.
    integer trace;         ///< The trace of Frobenius.
    integer twist_points;  ///< The number of points of the quadratic twist, q + 1 + trace.
    std::string method;    ///< The name of the algorithm or of a lift's lifter, for display.
    count_algorithm algorithm = count_algorithm::enumeration;  ///< The algorithm that ran.

    /// The count of a curve with this trace over a field of q elements. An empty `method` stands
    /// for the algorithm's name.
    static point_count from_trace(const integer& q, const integer& trace, count_algorithm algorithm,
                                  std::string_view method = {}) {
        if (method.empty()) method = names_of(algorithm).at(static_cast<std::size_t>(algorithm));
        const integer middle = q + 1;
        return {middle - trace, trace, middle + trace, std::string(method), algorithm};
    }
};

namespace detail {

/// The most bits that count_over_extension gives a number of points.
inline constexpr std::int64_t max_extended_count_bits = 1 << 22;

inline void require_extension(const integer& q, std::int64_t degree) {
    if (degree > max_extended_count_bits / std::max(1, bit_length(q - 1))) {
        throw limit_exceeded("a count over an extension is limited to 2^22 bits, and the degree " +
                             std::to_string(degree) + " is past that");
    }
}

}  // namespace detail

/// The count of the same curve over the extension of this degree, by a recurrence and with no field
/// built. Throws invalid_input for a degree below 1, and limit_exceeded if the result would have
/// more than 2^22 bits.
inline point_count count_over_extension(const point_count& count, std::int64_t degree) {
    const integer q = count.points + count.trace - 1;
    detail::require_extension(q, degree);
    const integer trace = detail::trace_over_extension(count.trace, q, degree);
    return point_count::from_trace(pow(q, static_cast<unsigned>(degree)), trace, count.algorithm,
                                   count.method);
}

/// The question of an early abort: is a curve of use if its number of points is `points` modulo m?
/// Here m is a small prime or a power of 2. An empty filter wants every curve.
using count_filter = std::function<bool(std::uint64_t points, std::uint64_t m)>;

/// Counts the points of any description, as point_counter::count does.
using count_function = std::function<point_count(const curve_description&, const run_options&)>;

}  // namespace ecmath
