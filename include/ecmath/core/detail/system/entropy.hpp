// Random bytes from the operating system, for keys and fresh seeds.
#pragma once

#include <ecmath/core/config.hpp>
#include <ecmath/core/detail/message.hpp>
#include <ecmath/core/error.hpp>

#include <sys/random.h>

#include <cerrno>
#include <cstddef>
#include <cstring>
#include <span>

namespace ecmath::detail {

inline void fill_from_system(std::span<u8> bytes) {
    constexpr std::size_t most = 256;  // that getentropy gives in one call
    while (!bytes.empty()) {
        const std::size_t size = bytes.size() < most ? bytes.size() : most;
        if (getentropy(bytes.data(), size) != 0) {
            throw with_message<io_error>("the system gave no random bytes: %s",
                                         std::strerror(errno));
        }
        bytes = bytes.subspan(size);
    }
}

}  // namespace ecmath::detail
