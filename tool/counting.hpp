// Counting for the other commands. The counters are heavy, and are compiled once, behind this call.
#pragma once

#include "command.hpp"

#include <ecmath/count/point_count.hpp>

namespace ecmath::tool {

/// Counts by the default method, with the cache that the options name. Threads may share it.
count_function shared_counter(const arguments& args);

}  // namespace ecmath::tool
