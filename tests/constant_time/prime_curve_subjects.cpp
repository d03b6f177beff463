// The Weierstrass ladder over F_p, on an unrolled kernel and on the one that loops.
// Libraries: -lgmp
#include "harness.hpp"

#include <ecmath/curve/prime_curve.hpp>

#include <cstring>

namespace ecmath::test::constant_time::prime_curves {
namespace {

/// Over the Mersenne prime 2^Bits - 1. The point (1, 2) lies on y^2 = x^3 - 3x + 6.
template <int Bits>
void ladder(secret_span secret) {
    static const prime_field k = [] {
        std::array<std::uint64_t, Bits / 64 + 1> p{};
        p.fill(~std::uint64_t{0});
        p.back() >>= 64 - Bits % 64;
        return prime_field{p};
    }();
    static const prime_curve curve{k, k.from_int(-3), k.from_int(6)};
    std::array<std::uint64_t, 1> scalar{};
    std::memcpy(scalar.data(), secret.data(), sizeof(scalar));
    const prime_point product = curve.multiply_ladder(scalar, {k.one(), k.from_int(2)});
    consume(&product);
}

[[maybe_unused]] const bool registered = [] {
    add({"weierstrass_ladder/127", backend::portable, 8, ladder<127>});
    add({"weierstrass_ladder/607", backend::portable, 8, ladder<607>});
    return true;
}();

}  // namespace
}  // namespace ecmath::test::constant_time::prime_curves
