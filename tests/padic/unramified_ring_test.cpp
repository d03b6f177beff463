// Z_q against NTL's ZZ_pX, on every back end and on a model of the AVX-512 one.
#include <support/ntl.hpp>
#include <support/refusal.hpp>
#include <support/test.hpp>

#include <ecmath/field/binary/polynomial_search.hpp>
#include <ecmath/padic/detail/spectral.hpp>
#include <ecmath/padic/lifters.hpp>

#include <NTL/RR.h>
#include <NTL/ZZX.h>
#include <NTL/ZZ_pX.h>

#include <cfenv>
#include <numeric>
#include <random>

namespace ecmath::test::unramified {
namespace {

using detail::padic::kernel_table;

std::vector<const kernel_table*> all_kernels() {
    std::vector<const kernel_table*> tables{&kernel_table::of<detail::generic_isa<64>>()};
    for (const backend b : runnable_backends()) tables.push_back(&detail::padic::kernels_of(b));
    return tables;
}

NTL::ZZX to_ntl(const std::vector<integer>& coefficients) {
    NTL::ZZX f;
    for (std::size_t i = 0; i < coefficients.size(); ++i) {
        SetCoeff(f, static_cast<long>(i), ntl_integer(coefficients[i]));
    }
    return f;
}

/// A ring beside NTL's arithmetic modulo the same polynomial and one precision.
struct oracle {
    const unramified_ring& ring;
    int bits;
    NTL::ZZ_pPush push{NTL::power2_ZZ(bits)};
    NTL::ZZ_pX f = NTL::conv<NTL::ZZ_pX>(to_ntl(ring.modulus()));

    NTL::ZZ_pX operator()(const padic_element& a) const {
        return NTL::conv<NTL::ZZ_pX>(to_ntl(ring.coefficients(a)));
    }
    NTL::ZZ_p operator()(const integer& a) const { return NTL::conv<NTL::ZZ_p>(ntl_integer(a)); }
};

padic_element random_element(const unramified_ring& ring, std::mt19937_64& random, int bits) {
    std::vector<integer> values(ring.degree());
    for (integer& v : values) v = detail::random_bits(random, bits);
    return ring.from_coefficients(values, bits);
}

NTL::ZZ_pX at_t_squared(const NTL::ZZ_pX& a) {
    NTL::ZZ_pX r;
    for (long i = 0; i <= deg(a); ++i) SetCoeff(r, 2 * i, coeff(a, i));
    return r;
}

void check_products(const unramified_ring& ring, int bits, std::mt19937_64& random) {
    const oracle ntl{ring, bits};
    const auto a = random_element(ring, random, ring.bits());
    const auto b = random_element(ring, random, bits);
    const auto c = random_element(ring, random, (bits + 1) / 2);
    const NTL::ZZ_pX ab = ntl(a) * ntl(b) % ntl.f;
    REQUIRE(ntl(ring.multiply(a, b, bits)) == ab);
    REQUIRE(ntl(ring.square(c, bits)) == sqr(ntl(c)) % ntl.f);
    REQUIRE(ntl(ring.multiply_add(a, b, c, a, bits)) == (ab + ntl(c) * ntl(a)) % ntl.f);
    REQUIRE(ntl(ring.apply(ring.multiplication_by(a, ring.bits()), b, bits)) == ab);
    REQUIRE(ntl(ring.dot(ring.trace_form(a, bits), b, bits)) == TraceMod(ab, ntl.f));
    const auto pulled =
        ring.pull_back(ring.multiplication_by(a, ring.bits()), ring.trace_form(c, bits), bits);
    REQUIRE(ntl(ring.dot(pulled, b, bits)) == TraceMod(ab * ntl(c) % ntl.f, ntl.f));
    REQUIRE(ntl(ring.trace(a, bits)) == TraceMod(ntl(a), ntl.f));
    if (ring.modulus_kind() == modulus_lift::sparse) return;
    REQUIRE(IsZero(at_t_squared(ntl.f) % ntl.f));  // t^2 is a root too
    REQUIRE(ntl(ring.frobenius(a, bits)) == at_t_squared(ntl(a)) % ntl.f);
    const auto before = ring.inverse_frobenius(c, bits);
    REQUIRE(at_t_squared(ntl(before)) % ntl.f == ntl(c));
    REQUIRE(ntl(ring.apply(ring.twisted_multiplication_by(a, bits), c, bits)) ==
            ntl(a) * ntl(before) % ntl.f);
}

TEST_CASE("Z_q products, traces and Frobenius agree with NTL") {
    // Each odd radix, each lane width, and degrees on both sides of a transform size.
    const auto [degree, bits] = GENERATE(table<int, int>({{1, 40},
                                                          {2, 70},
                                                          {17, 60},
                                                          {63, 70},
                                                          {64, 70},
                                                          {130, 60},
                                                          {163, 82},
                                                          {200, 130},
                                                          {283, 142},
                                                          {409, 70}}));
    const auto lift = GENERATE(modulus_lift::sparse, modulus_lift::teichmuller);
    const binary_field<> field(standard_polynomial(degree));
    std::mt19937_64 random(degree);
    for (const kernel_table* kernels : all_kernels()) {
        const unramified_ring ring(field, bits, lift, {}, *kernels);
        for (const int precision : {1, 8, 16, 17, 32, 33, std::min(52, bits - 1), bits}) {
            CAPTURE(degree, precision, kernels->vector_bytes, lift);
            check_products(ring, precision, random);
        }
    }
}

TEST_CASE("Z_q is right with a dense polynomial, and with many digits") {
    std::vector<int> all_ones(29);  // 2 generates the units mod 29
    std::iota(all_ones.rbegin(), all_ones.rend(), 0);
    std::mt19937_64 random(1);
    for (const kernel_table* kernels : all_kernels()) {
        for (const auto lift : {modulus_lift::sparse, modulus_lift::teichmuller}) {
            const unramified_ring ring(binary_field<>(all_ones), 1500, lift, {}, *kernels);
            for (const int bits : {30, 400, 900, 1500}) check_products(ring, bits, random);
        }
    }
}

TEST_CASE("FFT products are exact on the largest digits, in any rounding mode") {
    const int degree = GENERATE(163, 283, 571, 2003);
    const int bits = (degree + 1) / 2;
    const int lanes = GENERATE(2, 4, 8);
    const int width = detail::padic::spectral_multiplier::digit_width(degree, bits, lanes);
    integer extreme = 0;  // every signed digit has a size of 2^(width - 1), or one less
    for (int i = width - 1; i < bits; i += width) bit_set(extreme, i);
    const binary_field<> field(standard_polynomial(degree));
    for (const backend b : runnable_backends()) {
        std::fesetround(FE_UPWARD);
        const unramified_ring ring(field, bits, modulus_lift::sparse, {.backend = b});
        const auto a = ring.from_coefficients(std::vector(degree, extreme), bits);
        const auto twice_squared = ring.multiply_add(a, a, a, a, bits);
        const int mode = std::fegetround();
        std::fesetround(FE_TONEAREST);
        REQUIRE(mode == FE_UPWARD);
        const oracle ntl{ring, bits};
        REQUIRE(ntl(twice_squared) == 2 * sqr(ntl(a)) % ntl.f);
    }
}

TEST_CASE("the FFT's roots of unity are as accurate as its error bound assumes") {
    const NTL::RR half_pi = NTL::ComputePi_RR() / 2;
    for (const int whole : {1, 2, 48, 144, 1280}) {
        for (int part = 0; part < whole; ++part) {
            const auto [cosine, sine] = detail::quarter_turn(part, whole);
            REQUIRE(to_double(abs(cos(half_pi * part / whole) - cosine)) <= 1.01 * 0x1p-54);
            REQUIRE(to_double(abs(sin(half_pi * part / whole) - sine)) <= 1.01 * 0x1p-54);
        }
    }
}

TEST_CASE("Z_q sums, inverses and inverse square roots") {
    const binary_field<> field(standard_polynomial(GENERATE(1, 5, 113, 521)));
    const int bits = GENERATE(1, 3, 32, 100);
    std::mt19937_64 random(bits);
    for (const kernel_table* kernels : all_kernels()) {
        const unramified_ring ring(field, bits + 1, modulus_lift::sparse, {}, *kernels);
        const oracle ntl{ring, bits};
        const auto a = random_element(ring, random, 140);
        const auto b = random_element(ring, random, 20);
        const long big = -157464000000001;
        REQUIRE(ntl(ring.sum(bits, {-a, big * b, b << 37, big})) ==
                big * ntl(b) - ntl(a) + (1L << 37) * ntl(b) + big);
        REQUIRE(ntl(ring.scale(a, integer(big) * big, bits)) == ntl(a) * big * big);
        REQUIRE(ring.coefficient(ring.sum(bits, {a >> 35}), 0) ==
                mod(ring.coefficient(a, 0) >> 35, integer(1) << bits));

        const auto unit =
            ring.sum(140, {a << 1, ring.lift(field.degree() > 1 ? field.x() : field.one())});
        REQUIRE(IsOne(ntl(inverse(ring, unit, bits)) * ntl(unit) % ntl.f));
        const auto square = ring.sum(140, {a << 3, 1});
        const auto root = inverse_sqrt(ring, square, bits);
        const oracle finer{ring, bits + 1};
        REQUIRE(IsOne(sqr(finer(root)) * finer(square) % finer.f));
        REQUIRE(ring.valuation(ring.sum(bits, {root, -1})) >= std::min(bits, 2));
    }
}

TEST_CASE("each norm is the resultant with the modulus") {
    const binary_field<> field(standard_polynomial(GENERATE(1, 2, 7, 16, 21)));
    const int bits = GENERATE(2, 3, 9, 70);
    const auto lift = GENERATE(modulus_lift::sparse, modulus_lift::teichmuller);
    const unramified_ring ring(field, bits, lift);
    std::mt19937_64 random(bits);
    for (const int v : {2, 3, 5}) {
        CAPTURE(field.degree(), bits, v, lift);
        const auto x = ring.sum(bits, {random_element(ring, random, bits) << v, 1});
        const NTL::ZZ expected =
            resultant(to_ntl(ring.modulus()), to_ntl(ring.coefficients(x))) % NTL::power2_ZZ(bits);
        for (const int squarings : {0, 1, 6}) {
            REQUIRE(ntl_integer(series_norm{squarings}(ring, x, bits)) == expected);
        }
        for (const int terms : {1, 2, 5}) {
            REQUIRE(ntl_integer(hilbert90_norm{terms}(ring, x, bits)) == expected);
        }
    }
}

TEST_CASE("the lifted j-invariant satisfies the modular equation") {
    const binary_field<> field(standard_polynomial(GENERATE(3, 8, 61)));
    const int bits = GENERATE(1, 2, 19, 45);
    const unramified_ring ring(field, bits, modulus_lift::teichmuller);
    const oracle ntl{ring, bits};
    const auto j = field.x() + field.one();
    const auto lifted = sst{}.lift_j(ring, j, bits);
    REQUIRE(ring.residue(lifted) == j);
    const NTL::ZZ_pX x = ntl(lifted);
    const NTL::ZZ_pX y = at_t_squared(x) % ntl.f;
    const NTL::ZZ_pX phi = x * x * x + y * y * y - x * x * y * y + 1488 * x * y * (x + y) -
                           162000 * (x * x + y * y) + 40773375 * x * y + 8748000000 * (x + y) -
                           157464000000000;
    REQUIRE(IsZero(phi % ntl.f));
    REQUIRE(ntl(satoh_fgh::lift_j(ring, j, bits)) == x);
    for (const int w : {0, 1, 7}) REQUIRE(ntl(sst{w}.lift_j(ring, j, bits)) == x);
}

TEST_CASE("Z_q refuses what it cannot compute") {
    const binary_field<> field(standard_polynomial(7));
    const unramified_ring ring(field, 10, modulus_lift::sparse);
    const auto two = ring.sum(10, {2});
    const unramified_ring other(binary_field<>(standard_polynomial(9)), 10, modulus_lift::sparse);
    require_refusal([&] { static_cast<void>(ring.square(two, 11)); }, "more bits");
    require_refusal([&] { static_cast<void>(ring.square(two, 0)); }, "out of range");
    require_refusal([&] { static_cast<void>(other.square(two, 5)); }, "does not belong");
    require_refusal([&] { static_cast<void>(ring.inverse_frobenius(two, 5)); }, "Teichmuller");
    require_refusal([&] { inverse(ring, two, 5); }, "no inverse");
    require_refusal([&] { inverse_sqrt(ring, ring.sum(10, {5}), 5); }, "1 mod 8");
    require_refusal([&] { series_norm{}(ring, ring.sum(10, {3}), 5); }, "1 mod 4");
    require_refusal([&] { satoh_fgh::lift_j(ring, field.one(), 5); }, "F_4");
}

}  // namespace
}  // namespace ecmath::test::unramified
