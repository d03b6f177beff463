// Prime fields that are fixed at compile time, against GMP, and secret multiples over them.
#include "../support/refusal.hpp"
#include "../support/test.hpp"

#include <ecmath/curve/prime_curve.hpp>
#include <ecmath/field/fixed_prime_field.hpp>

namespace ecmath::fixed_prime_field_test {

integer two_to(int n) { return integer{1} << n; }

struct own_modulus {
    static constexpr std::array<std::uint64_t, 1> words{(std::uint64_t{1} << 61) - 1};
    static constexpr bool folds = true;
};

template <class Modulus>
void check_field(const integer& p) {
    CAPTURE(p);
    using field_type = fixed_prime_field<Modulus>;
    static_assert(finite_field<field_type> && ladder_field<field_type>);
    const field_type field;
    REQUIRE(characteristic(field) == p);
    std::mt19937_64 random(7);
    std::vector<integer> values{0, 1, 2, p - 1, p - 2, p / 2, p / 2 + 1, p, p + 1, p * p - 1};
    for (int bits = 32; bits <= bit_length(p) + 64; bits += 32) {
        values.insert(values.end(), {two_to(bits) - 1, two_to(bits), p - two_to(bits),
                                     detail::random_bits(random, bit_length(p))});
    }
    for (const integer& m : values) {
        const auto a = to_element(field, m);
        CAPTURE(m);
        REQUIRE(to_integer(square(a)) == mod(m * m, p));
        REQUIRE(to_integer(inverse_or_zero(a)) == powm(mod(m, p), integer(p - 2), p));
        REQUIRE(sqrt_vartime(a).has_value() == (detail::kronecker(m, p) >= 0));
        bool right = true;
        for (const integer& n : values) {
            const auto b = to_element(field, n);
            right = right && to_integer(a * b) == mod(m * n, p) &&
                    to_integer(a + b) == mod(m + n, p) && to_integer(a - b) == mod(m - n, p);
        }
        REQUIRE(right);
    }
}

TEST_CASE("every reduction agrees with GMP, at the edges too") {
    check_field<pseudo_mersenne<61, 1>>(two_to(61) - 1);
    check_field<pseudo_mersenne<64, 59>>(two_to(64) - 59);
    check_field<pseudo_mersenne<130, 5>>(two_to(130) - 5);
    check_field<pseudo_mersenne<255, 19>>(two_to(255) - 19);
    check_field<pseudo_mersenne<256, 0x1000003d1>>(two_to(256) - two_to(32) - 977);
    check_field<pseudo_mersenne<521, 1>>(two_to(521) - 1);
    check_field<solinas<64, -32, 1>>(two_to(64) - two_to(32) + 1);
    check_field<solinas<224, -96, 1>>(two_to(224) - two_to(96) + 1);
    check_field<solinas<256, -224, 192, 96, -1>>(two_to(256) - two_to(224) + two_to(192) +
                                                 two_to(96) - 1);
    check_field<solinas<448, -224, -1>>(two_to(448) - two_to(224) - 1);
    check_field<solinas<250, 248, -1>>(5 * two_to(248) - 1);
    check_field<montgomery_prime<101>>(101);
    check_field<montgomery_prime<13, 1>>(two_to(64) + 13);
    check_field<own_modulus>(two_to(61) - 1);
    check_field<montgomery_prime<0x2013481d1f6e5377, 0x6e3bf623d5262028, 0x3e660a909d838d72,
                                 0xa9fb57dba1eea9bc>>(
        integer{"0xa9fb57dba1eea9bc3e660a909d838d726e3bf623d52620282013481d1f6e5377"});
    test::require_refusal([] { fixed_prime_field<pseudo_mersenne<67, 1>>{}; }, "not a prime");
}

TEST_CASE("secret multiples are right for every point and scalar of tiny curves") {
    const fixed_prime_field<montgomery_prime<23>> fixed;
    for (const int a : {0, -3, 1, 7}) {
        for (int b = 0; b < 23; b += 3) {
            if ((4 * a * a * a + 27 * b * b) % 23 == 0) continue;
            const prime_curve tuned{fixed, a, b}, plain{fixed.run_time(), a, b};
            for (int x = 0; x < 23; ++x) {
                const auto p = plain.lift_x(plain.field().from_int(x));
                prime_point sum;
                for (int k = 0; p && k < 300; ++k, sum = plain.add(sum, *p)) {
                    if (multiply(tuned, k, *p) == sum &&
                        multiply(plain, -k, *p) == plain.negate(sum))
                        continue;
                    FAIL("a = " << a << ", b = " << b << ", x = " << x << ", k = " << k);
                }
            }
            const weierstrass_curve own(fixed, fixed.from_int(a), fixed.from_int(b));
            std::mt19937_64 random(1);
            const auto p = own.random_point(random);
            REQUIRE(multiply(own, -1234567, p) == own.multiply_vartime(-1234567, p));
        }
    }
}

TEST_CASE("the constant-time inverse agrees with Euclid's at every length") {
    std::mt19937_64 random(5);
    for (const int bits :
         {2, 3, 51, 52, 53, 60, 63, 64, 65, 112, 113, 128, 232, 233, 256, 521, 1024}) {
        integer p = detail::random_bits(random, bits) | two_to(bits - 1) | 1;
        while (!is_prime(p)) p += 2;
        const prime_field field = make_prime_field(p);
        REQUIRE(is_zero(inverse_or_zero(field.zero())));
        for (int i = 1; i < 60; ++i) {
            const prime_element a = i < 20 ? field.from_int(i - 10) : field.random(random);
            if (!is_zero(a)) REQUIRE(inverse(a) == inverse_vartime(a));
        }
    }
}

}  // namespace ecmath::fixed_prime_field_test
