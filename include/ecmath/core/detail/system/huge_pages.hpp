// Large pages for buffers whose accesses would otherwise miss in the TLB.
#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <memory>

namespace ecmath::detail {

inline constexpr std::size_t huge_page = std::size_t{2} << 20;

/// A hint for memory that has not been touched yet. Linux may refuse it, and macOS has none.
inline void prefer_huge_pages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t bytes) {
#if defined(MADV_HUGEPAGE)
    if (std::align(huge_page, 1, start, bytes) != nullptr) ::madvise(start, bytes, MADV_HUGEPAGE);
#endif
}

}  // namespace ecmath::detail
