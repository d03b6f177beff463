// The Weierstrass ladder and powers over F_p, on unrolled kernels and on the one that loops.
// Libraries: -lgmp
#include "harness.hpp"

#include <ecmath/core/detail/montgomery/wide_rows.hpp>
#include <ecmath/curve/prime_curve.hpp>

#include <algorithm>
#include <cstring>
#include <new>

#if defined(ECMATH_VALGRIND)
#include <valgrind/valgrind.h>
#endif

namespace ecmath::test::constant_time::prime_curves {
namespace {

/// The field of the Mersenne prime 2^Bits - 1.
template <int Bits>
const prime_field& field() {
    static const prime_field k = [] {
        std::array<std::uint64_t, Bits / 64 + 1> p{};
        p.fill(~std::uint64_t{0});
        p.back() >>= 64 - Bits % 64;
        return prime_field{p};
    }();
    return k;
}

// Arguments and results are kept off the stack, so that all that is found there is the library's.
std::array<std::uint64_t, 1> word;
prime_element base;
prime_element power;
prime_point product;

/// By a call. Inlined, the copy would leave the secret in a register that clang pushes to align the
/// stack, above the frames that the library erases.
void take_word(secret_span secret) {
    std::memcpy(word.data(), secret.data(), std::min(secret.size(), sizeof word));
}

/// The point (1, 2) lies on y^2 = x^3 - 3x + 6.
template <int Bits>
void ladder(secret_span secret) {
    const prime_field& k = field<Bits>();
    static const prime_curve curve{k, k.from_int(-3), k.from_int(6)};
    static const prime_point start{k.one(), k.from_int(2)};
    take_word(secret);
    consume(new (&product) prime_point(curve.multiply_ladder(word, start)));
}

/// The same with a fixed field's arithmetic, and a = 0 or a general a.
template <class Modulus, int A>
void fixed_multiple(secret_span secret) {
    static const prime_curve curve{fixed_prime_field<Modulus>{}, A, 3 - A};
    static const prime_point start{curve.field().one(), curve.field().from_int(2)};
    take_word(secret);
    consume(new (&product) prime_point(curve.multiply_ladder(word, start)));
}

ECMATH_NOINLINE void load_base(const prime_field& k) { base = k.from_words(word); }

template <int Bits>
void raise(secret_span secret) {
    take_word(secret);
    load_base(field<Bits>());
    ct::wipe_stack<8192>();
    consume(new (&power) prime_element(inverse_or_zero(base)));
}

#if defined(ECMATH_MONTGOMERY_ROWS) && defined(ECMATH_VALGRIND)
/// Valgrind runs ADX but does not announce it, so no field would choose this kernel.
void product_with_adx(secret_span secret) {
    static detail::prime_words a;
    std::memcpy(a.data(), secret.data(), 8);
    const auto& modulus = detail::prime_access::field(field<127>().one()).modulus;
    if (RUNNING_ON_VALGRIND)
        detail::montgomery_kernel<2>::multiply_with_adx(a.data(), a.data(), a.data(), modulus);
    consume(a.data());
}

/// The same for the kernels of seven to nine words.
void wide_product_with_adx(secret_span secret) {
    static detail::prime_words a;
    std::memcpy(a.data(), secret.data(), 8);
    const auto& modulus = detail::prime_access::field(field<521>().one()).modulus;
    if (RUNNING_ON_VALGRIND) {
        detail::wide_row_kernel<9>::square(a.data(), a.data(), a.data(), modulus);
        detail::wide_row_kernel<9>::multiply(a.data(), a.data(), a.data(), modulus);
    }
    consume(a.data());
}
#endif

[[maybe_unused]] const bool registered = [] {
#if defined(ECMATH_MONTGOMERY_ROWS) && defined(ECMATH_VALGRIND)
    add({"product_with_adx/127", backend::portable, 8, product_with_adx});
    add({"product_with_adx/521", backend::portable, 8, wide_product_with_adx});
#endif
    add({"weierstrass_ladder/127", backend::portable, 8, ladder<127>, true});
    add({"weierstrass_ladder/521", backend::portable, 8, ladder<521>, true});
    add({"weierstrass_ladder/607", backend::portable, 8, ladder<607>, true});
    add({"fixed_multiple/P-256", backend::portable, 8,
         fixed_multiple<solinas<256, -224, 192, 96, -1>, 5>, true});
    add({"fixed_multiple/secp256k1", backend::portable, 8,
         fixed_multiple<pseudo_mersenne<256, 0x1000003d1>, 0>, true});
    add({"fixed_multiple/P-192", backend::portable, 8, fixed_multiple<solinas<192, -64, -1>, -3>,
         true});
    add({"fixed_multiple/P-521", backend::portable, 8, fixed_multiple<pseudo_mersenne<521, 1>, -3>,
         true});
    add({"fixed_multiple/dense", backend::portable, 8, fixed_multiple<montgomery_prime<13, 1>, 7>,
         true});
    add({"prime_power/127", backend::portable, 8, raise<127>, true});
    add({"prime_power/607", backend::portable, 8, raise<607>, true});
    return true;
}();

}  // namespace
}  // namespace ecmath::test::constant_time::prime_curves
