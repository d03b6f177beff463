// The result of counting a curve over any field.
#pragma once

#include <ecmath/core/integer.hpp>
#include <ecmath/core/run_options.hpp>
#include <ecmath/curve/description.hpp>

#include <functional>
#include <string>
#include <utility>

namespace ecmath {

struct point_count {
    integer points;        ///< q + 1 - trace
    integer trace;         ///< of Frobenius
    integer twist_points;  ///< q + 1 + trace, on the quadratic twist
    std::string method;    ///< the algorithm that ran

    static point_count from_trace(const integer& q, const integer& trace, std::string method) {
        return {q + 1 - trace, trace, q + 1 + trace, std::move(method)};
    }
};

/// Counts the points of any description, as point_counter::count does.
using count_function = std::function<point_count(const curve_description&, const run_options&)>;

}  // namespace ecmath
