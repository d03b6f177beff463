// A user's program that needs every library which the package promises to link.
#include <ecmath/audit/seed.hpp>
#include <ecmath/core/version.hpp>

#include <NTL/ZZ.h>
#include <ecm.h>
#include <mpfr.h>
#include <nlohmann/json_fwd.hpp>

#include <iostream>

int main() {
    const std::array<std::uint8_t, 3> seed{'a', 'b', 'c'};
    std::cout << ecmath::version << ' '
              << ecmath::to_hex(ecmath::detail::x962_binary_coefficient(seed, 32)) << ' '
              << NTL::power2_ZZ(10) << '\n';
    return ecm_version() && mpfr_get_version() ? 0 : 1;
}
