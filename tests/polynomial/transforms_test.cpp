#include <support/ifma_model.hpp>
#include <support/ntl.hpp>
#include <support/test.hpp>

#include <ecmath/core/detail/transforms/ntt.hpp>
#include <ecmath/core/detail/transforms/ntt_backends.hpp>
#include <ecmath/count/detail/sea/trace_residues.hpp>
#include <ecmath/polynomial/quotient_ring.hpp>
#include <ecmath/polynomial/roots.hpp>

#include <NTL/ZZ_pX.h>

#include <cfenv>
#include <random>

namespace polynomial_test {

using namespace ecmath;
using namespace ecmath::detail;
using test::ntl_integer;

/// Every back end that runs here, and the AVX-512 algorithm on a model of its instructions.
std::vector<const ntt_kernels*> all_kernels() {
    static const ntt_kernels_on<integer_residues<test::ifma_model, 8>, portable_entry> model{};
    std::vector<const ntt_kernels*> kernels{&model};
    for (const backend b : test::runnable_backends()) kernels.push_back(&ntt_kernels_for(b));
    return kernels;
}

NTL::ZZ_pX to_ntl(const prime_polynomial& a) {
    NTL::ZZ_pX r;
    for (long i = 0; i < std::ssize(a); ++i) {
        NTL::SetCoeff(r, i, NTL::conv<NTL::ZZ_p>(ntl_integer(to_integer(a[i]))));
    }
    return r;
}

prime_polynomial random_monic(const prime_field& field, std::size_t degree,
                              std::mt19937_64& random) {
    prime_polynomial a(degree + 1, field.one());
    for (std::size_t i = 0; i < degree; ++i) a[i] = field.random(random);
    return a;
}

prime_field field_below(int bits) {
    integer p = power_of_two(bits) - 1;
    while (!is_prime(p)) p -= 2;
    return make_prime_field(p);
}

prime_quotient_ring ring_on(const residue_basis& basis, const prime_polynomial& f) {
    return {basis.field(), basis, std::make_shared<word_pool>(), f, {}};
}

void compare_with_ntl(const residue_basis& basis, std::size_t n, std::mt19937_64& random) {
    const prime_field& field = basis.field();
    const prime_polynomial f = random_monic(field, n, random);
    const prime_polynomial a = random_monic(field, n - 1, random);
    const prime_polynomial b(n, -field.one());  // the largest coefficients
    const NTL::ZZ_pXModulus modulus{to_ntl(f)};
    const NTL::ZZ_pX ntl_a = to_ntl(a);
    const NTL::ZZ_pX ntl_b = to_ntl(b);
    const integer e = 1 + random_bits(random, 14);

    auto ring = ring_on(basis, f);
    const auto is = [&](const word_rows& ours, const NTL::ZZ_pX& theirs) {
        return to_ntl(ring.lift(ours)) == theirs;
    };
    const auto x = ring.from(a);
    const auto y = ring.from(b);
    const auto u = ring.transform(x);
    const auto v = ring.transform(y);
    CHECK(to_ntl(basis.product(a, b)) == ntl_a * ntl_b);
    CHECK(to_ntl(basis.product(b, b)) == ntl_b * ntl_b);
    CHECK(is(ring.multiply(x, y), MulMod(ntl_a, ntl_b, modulus)));
    CHECK(is(ring.cross(u, u, v, v), SqrMod(ntl_a, modulus) - SqrMod(ntl_b, modulus)));
    CHECK(is(ring.subtract(x, y), ntl_a - ntl_b));
    CHECK(is(ring.power_of_x(e), PowerXMod(ntl_integer(e), modulus)));
    if (n > 50) return;
    const prime_polynomial line{field.random(random), field.one()};
    CHECK(is(ring.power(ring.from(line), e),
             PowerMod(to_ntl(line) % modulus, ntl_integer(e), modulus)));
    CHECK(is(ring.power(x, e), PowerMod(ntl_a, ntl_integer(e), modulus)));
    CHECK(is(substitution{ring, y, 8}(x), CompMod(ntl_a, ntl_b, modulus)));
    CHECK(to_ntl({resultant(field, f, a)}) == NTL::resultant(to_ntl(f), ntl_a));
}

TEST_CASE("truncated transforms multiply as the definition does") {
    std::mt19937_64 random{1};
    const round_to_nearest rounding;
    for (const ntt_kernels* kernels : all_kernels()) {
        const ntt_modulus modulus = kernels->modulus_bound().next();
        const u64 m = modulus.m;
        REQUIRE(is_prime(m));
        const ntt_prime prime = kernels->prepare(modulus, 1 << 14);
        for (std::size_t n = 32; n < 1 << 14; n += n < 512 ? 16 : n / 32 * 16) {
            CAPTURE(kernels->block(), n);
            const std::size_t used = 16 * (1 + random() % (n / 16 - 1));
            std::vector<u64> a(std::bit_ceil(n));
            std::vector<u64> b(a.size());
            const u64 point = random() % m;
            const auto value = [&](const std::vector<u64>& c) {
                u64 sum = 0;
                for (std::size_t i = n; i-- > 0;) {
                    sum = (multiply_mod(sum, point, m) + kernels->decode(prime, c[i])) % m;
                }
                return sum;
            };
            for (std::size_t i = 0; i < used; ++i) a[i] = kernels->encode(prime, random() % m);
            for (std::size_t i = 0; i < n - used; ++i) b[i] = kernels->encode(prime, m / 2);
            const u64 expected = multiply_mod(multiply_mod(value(a), value(b), m), a.size(), m);
            kernels->forward({&prime, 1}, a.data(), a.data(), used, n);
            kernels->forward({&prime, 1}, b.data(), b.data(), n - used, n);
            kernels->multiply({&prime, 1}, a.data(), a.data(), b.data(), n);
            kernels->inverse({&prime, 1}, a.data(), n);
            CHECK(value(a) == expected);
        }
    }
}

TEST_CASE("quotient rings agree with NTL on every back end") {
    std::mt19937_64 random{2};
    const auto every_kernel = all_kernels();
    for (const int bits : {2, 61, 256, 384, 521, 2048}) {
        const prime_field field = field_below(bits);
        const NTL::ZZ_pPush push{ntl_integer(characteristic(field))};
        for (const ntt_kernels* kernels : every_kernel) {
            const residue_basis basis{field, 512, *kernels};
            for (const std::size_t n : {1, 2, 3, 8, 9, 16, 17, 33, 47, 64, 65, 130, 512}) {
                if (n * bits * bits > 30'000'000) continue;
                CAPTURE(bits, kernels->block(), n);
                compare_with_ntl(basis, n, random);
            }
        }
    }
}

TEST_CASE("a basis holds three products of the largest numbers that a reduction leaves") {
    std::mt19937_64 random{8};
    const round_to_nearest rounding;
    for (int bits = 240; bits < 266; ++bits) {  // in one of them the primes have least to spare
        const prime_field field = field_below(bits);
        const integer p = characteristic(field);
        for (const ntt_kernels* kernels : all_kernels()) {
            CAPTURE(bits, kernels->block());
            const residue_basis basis{field, 138, *kernels};
            const integer size =
                p * static_cast<u64>(100 * ntt_kernels::reduced_size(basis.size())) / 100;
            const integer largest = residue_basis::max_products * 139 * size * size;
            std::vector<integer> numbers{largest, -largest};
            while (numbers.size() < 32)
                numbers.push_back(random_below(random, 2 * largest) - largest);
            word_rows rows = basis.zero(32);
            integer product = 1;
            for (std::size_t i = 0; i < basis.size(); ++i) {
                const ntt_prime& prime = basis.primes()[i];
                for (std::size_t c = 0; c < 32; ++c)
                    rows[i][c] = kernels->encode(prime, small_residue(numbers[c], prime.m));
                product *= prime.m;
            }
            word_rows scratch = basis.reduction_scratch();
            basis.reduce(rows, rows, 32, 1, scratch);
            for (std::size_t c = 0; c < 32; ++c) {
                integer result;
                for (std::size_t i = 0; i < basis.size(); ++i) {
                    const ntt_prime& prime = basis.primes()[i];
                    const integer cofactor = product / prime.m;
                    result += cofactor * inverse_mod(small_residue(cofactor, prime.m), prime.m) *
                              kernels->decode(prime, rows[i][c]);
                }
                result = mod(result + product / 2, product) - product / 2;
                REQUIRE((abs(result) <= size && (result - numbers[c]) % p == 0));
            }
        }
    }
}

TEST_CASE("long powers agree with NTL for every shape of Graeffe's steps") {
    std::mt19937_64 random{5};
    const auto every_kernel = all_kernels();
    for (const int bits : {30, 99, 256, 448}) {
        const prime_field field = field_below(bits);
        const NTL::ZZ_pPush push{ntl_integer(characteristic(field))};
        for (const std::size_t n :
             {2, 3, 5, 6, 7, 8, 15, 16, 23, 24, 33, 47, 63, 64, 75, 94, 128, 150}) {
            const prime_polynomial f = random_monic(field, n, random);
            const prime_polynomial cubic{field.random(random), field.random(random), field.zero(),
                                         field.one()};
            const bool both = n < 30 && bits < 300;
            const integer e = power_of_two(both ? 100 : 34) + random_bits(random, 34);
            const NTL::ZZ_pXModulus modulus{to_ntl(f)};
            const NTL::ZZ_pX expected = PowerXMod(ntl_integer(e), modulus);
            for (const ntt_kernels* kernels : every_kernel) {
                CAPTURE(bits, n, kernels->block());
                const residue_basis basis{field, n, *kernels};
                auto ring = ring_on(basis, f);
                CHECK(to_ntl(ring.lift(ring.power_of_x(e))) == expected);
                if (!both) continue;
                CHECK(to_ntl(ring.lift(ring.power_of_cubic(cubic, e))) ==
                      PowerMod(to_ntl(cubic) % modulus, ntl_integer(e), modulus));
            }
        }
    }
}

TEST_CASE("a common factor is NTL's, however the degrees of the remainders fall") {
    std::mt19937_64 random{7};
    for (const int bits : {2, 5, 64, 256}) {  // in the smallest fields, they often skip one
        const prime_field field = field_below(bits);
        const NTL::ZZ_pPush push{ntl_integer(characteristic(field))};
        for (const ntt_kernels* kernels : all_kernels()) {
            const residue_basis basis{field, 64, *kernels};
            for (int trial = 0; trial < 24; ++trial) {
                const std::size_t n = 8 + random() % 30;
                const prime_polynomial common = random_monic(field, trial % 8, random);
                const auto multiple = [&](std::size_t degree) {
                    return list_product(field, common, random_monic(field, degree, random));
                };
                const prime_polynomial f = multiple(n);
                const prime_polynomial a = multiple(n - 1 - trial / 16);
                CAPTURE(bits, kernels->block(), trial);
                const auto ring = ring_on(basis, f);
                CHECK(to_ntl(ring.common_factor(ring.from(a))) == GCD(to_ntl(f), to_ntl(a)));
            }
        }
    }
}

TEST_CASE("a power too long for Graeffe's memory is finished by squares") {
    std::mt19937_64 random{6};
    const prime_field field = field_below(61);
    const NTL::ZZ_pPush push{ntl_integer(characteristic(field))};
    const prime_polynomial f = random_monic(field, 500, random);
    const residue_basis basis{field, 500, ntt_kernels_for(backend::automatic)};
    const int bits = graeffe_power{basis, 500}.max_bits() + 9;
    const integer e = power_of_two(bits - 1) + 333;
    auto ring = ring_on(basis, f);
    CHECK(ring.equal(ring.power_of_x(e), ring.power(ring.x(), e)));
}

TEST_CASE("find_root finds a root exactly when there is one") {
    std::mt19937_64 random{3};
    for (const int p : {3, 5, 7, 101}) {
        const prime_field field = make_prime_field(p);
        for (int trial = 0; trial < 40; ++trial) {
            const prime_polynomial f = random_monic(field, trial % 8, random);
            bool exists = false;
            for (int x = 0; x < p; ++x) exists |= is_zero(evaluate(field, f, field.from_int(x)));
            const auto root = find_root(field, f);
            CAPTURE(p, trial);
            REQUIRE(root.has_value() == exists);
            if (root) CHECK(is_zero(evaluate(field, f, *root)));
        }
        CHECK_THROWS_AS(find_root(field, {field.zero()}), invalid_input);
    }
}

TEST_CASE("the root of a split polynomial depends on neither back end nor rounding mode") {
    std::mt19937_64 random{4};
    const prime_field field = field_below(127);
    prime_polynomial f{field.from_int(7)};
    for (int degree = 1; degree <= 40; ++degree) {
        const prime_element root = field.random(random);
        f.insert(f.begin(), field.zero());
        for (int i = 0; i < degree; ++i) f[i] -= root * f[i + 1];
    }
    const prime_element root = find_root_of_split(field, f);
    CHECK(is_zero(evaluate(field, f, root)));
    for (const backend b : test::runnable_backends()) {
        std::fesetround(FE_UPWARD);
        const prime_element again = find_root_of_split(field, f, {.backend = b});
        const int mode = std::fegetround();
        std::fesetround(FE_TONEAREST);
        CHECK(again == root);
        CHECK(mode == FE_UPWARD);
    }
    const prime_element one = field.one();  // x^4 + 1 has no root, as p = 7 mod 8
    const prime_element zero = field.zero();
    CHECK_THROWS_AS(find_root_of_split(field, {one, zero, zero, zero, one}), invalid_input);
}

}  // namespace polynomial_test
