// The instruction sets that have kernels, and which of them this CPU runs.
#pragma once

#include <ecmath/core/config.hpp>
#include <ecmath/core/detail/arch/cpu.hpp>
#include <ecmath/core/detail/message.hpp>
#include <ecmath/core/error.hpp>

#include <array>
#include <string_view>

namespace ecmath {

/// A choice of kernels. It changes the time that a call takes, never its result.
enum class backend : std::uint8_t {
    automatic,  ///< The fastest that this CPU has.
    portable,   ///< Plain C++.
    avx2,       ///< AVX2, FMA, BMI2 and PCLMUL
    avx512,     ///< AVX-512 with IFMA, VBMI, VNNI and VPCLMULQDQ: Ice Lake, Zen 4 and later
};

/// Every back end but `automatic`, with the slowest first.
inline constexpr std::array all_backends{backend::portable, backend::avx2, backend::avx512};

/// The back end's name, as the tool spells it.
constexpr std::string_view name(backend b) {
    constexpr std::array<std::string_view, 4> names{"auto", "portable", "avx2", "avx512"};
    return names.at(static_cast<std::size_t>(b));
}

/// Whether the CPU and the operating system support all that the back end's kernels may use.
inline bool is_supported(backend b) {
    if (b == backend::automatic || b == backend::portable) return true;
    return b == backend::avx2 ? detail::cpu().avx2 : detail::cpu().avx512;
}

/// The back end that will run for this request: never `automatic`. Throws unsupported_backend if
/// this CPU cannot run the one that is asked for.
inline backend resolve(backend b) {
    if (b == backend::automatic) {
        if (is_supported(backend::avx512)) return backend::avx512;
        return is_supported(backend::avx2) ? backend::avx2 : backend::portable;
    }
    if (!is_supported(b)) {
        throw detail::with_message<unsupported_backend>("this CPU cannot run the %.*s back end",
                                                        static_cast<int>(name(b).size()),
                                                        name(b).data());
    }
    return b;
}

}  // namespace ecmath
