// The release that these headers belong to.
#pragma once

#include <string_view>

namespace ecmath {

/// The release, as major.minor.patch.
inline constexpr std::string_view version = "2.0.0";

}  // namespace ecmath
