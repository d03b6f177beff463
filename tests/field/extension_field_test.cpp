// F_p^k in each of its representations, against NTL.
#include <support/ntl.hpp>
#include <support/refusal.hpp>
#include <support/test.hpp>

#include <ecmath/field/detail/extension/narrow_kernel.hpp>
#include <ecmath/field/extension_field.hpp>

#include <NTL/ZZ_pEX.h>
#include <NTL/ZZ_pXFactoring.h>

#include <random>

namespace extension_field_test {

using namespace ecmath;

NTL::ZZ_pX to_ntl(const std::vector<integer>& coefficients) {
    NTL::ZZ_pX f;
    for (long i = 0; const integer& c : coefficients) {
        NTL::SetCoeff(f, i++, NTL::conv<NTL::ZZ_p>(test::ntl_integer(c)));
    }
    return f;
}

template <finite_field Field>
void compare_with_ntl(const Field& field) {
    const extension_field_description& d = field.description();
    CAPTURE(d.p, format_polynomial(d.modulus));
    const NTL::ZZ_pPush push{test::ntl_integer(d.p)};
    const NTL::ZZ_pX f = to_ntl(d.modulus);
    const auto image = [](const auto& a) { return to_ntl(a.coefficients()); };
    std::mt19937_64 random{7};
    const auto largest = to_element(field, field_size(field) - 1);
    auto a = largest;
    const auto unit = [&] {
        const auto c = field.random(random);
        return is_zero(c) ? field.one() : c;
    };
    for (const auto& b :
         {largest, field.one(), field.generator(), field.from_int(-2), unit(), unit(), unit()}) {
        CAPTURE(a, b);
        REQUIRE(image(a + b) == image(a) + image(b));
        REQUIRE(image(a - b) == image(a) - image(b));
        REQUIRE(image(a * b) == image(a) * image(b) % f);
        REQUIRE(square(b) == to_element(field, to_integer(b)) * b);
        REQUIRE(image(inverse(b)) == NTL::InvMod(image(b), f));
        REQUIRE(to_ntl({norm(b)}) == NTL::resultant(f, image(b)));
        REQUIRE(image(frobenius(b)) == NTL::PowerMod(image(b), NTL::ZZ_p::modulus(), f));
        REQUIRE(is_zero(b + -b));
        a = field.random(random);
    }
    const auto root = sqrt_vartime(square(a)).value();
    REQUIRE((root == a || root == -a));
    REQUIRE(!sqrt_vartime(non_residue(field)));
    REQUIRE(pow(largest, -1) == inverse(largest));
}

extension_field with_dense_modulus(const integer& p, int k) {
    const NTL::ZZ_pPush push{test::ntl_integer(p)};
    std::mt19937_64 random{11};
    for (std::vector<integer> f(k + 1, 1);;) {
        for (int i = 0; i < k; ++i) f[i] = detail::random_below(random, p);
        if (NTL::IterIrredTest(to_ntl(f)) != 0) return extension_field{{p, f}};
    }
}

TEST_CASE("extension fields agree with NTL") {
    const integer one = 1;
    const std::vector<std::pair<integer, int>> shapes{{3, 2},
                                                      {3, 9},
                                                      {3, 16},
                                                      {3, 41},
                                                      {5, 30},
                                                      {37, 21},
                                                      {37, 22},
                                                      {211, 12},
                                                      {211, 13},
                                                      {4099, 17},
                                                      {65537, 9},
                                                      {2013265921, 7},
                                                      {(one << 61) - 1, 3},
                                                      {(one << 61) - 1, 5},
                                                      {(one << 64) - (one << 32) + 1, 5},
                                                      {(one << 64) - 59, 10},
                                                      {(one << 127) - 1, 2},
                                                      {(one << 89) - 1, 2},
                                                      {(one << 89) - 1, 3},
                                                      {(one << 255) - 19, 2},
                                                      {(one << 192) - 237, 3},
                                                      {(one << 521) - 1, 2}};
    for (const auto& [p, k] : shapes) {
        compare_with_ntl(make_extension_field(p, k));
        compare_with_ntl(with_dense_modulus(p, k));
    }
}

TEST_CASE("they agree on both sides of the largest p whose sums fit a word, in each degree") {
    for (int k = 2; k <= 14; ++k) {
        const integer bound = sqrt(detail::power_of_two(63) / k);
        for (const int step : {-1, 1}) {
            integer p = bound + step;
            while (!is_prime(p)) p += step;
            REQUIRE(detail::is_narrow(p.convert_to<std::uint64_t>(), k) == (step < 0));
            compare_with_ntl(with_dense_modulus(p, k));
        }
        compare_with_ntl(with_dense_modulus(3, k));
    }
}

TEST_CASE("fixed extension fields agree with NTL") {
    compare_with_ntl(fixed_extension_field<0xffffffff00000001, -3, 0, 0, 0, 0>{});
    compare_with_ntl(fixed_extension_field<7, 3, 1>{});
    constexpr std::array mersenne{~std::uint64_t{0}, ~std::uint64_t{0} / 2};
    compare_with_ntl(fixed_extension_field<mersenne, 1, 0>{});
    static_assert(sizeof(fixed_extension_field<7, 3, 1>::element) == 16);
    test::require_refusal([] { fixed_extension_field<5, 1, 0>{}; }, "reducible");
}

TEST_CASE("the default moduli are the usual ones") {
    const auto text = [](const integer& p, int k) {
        return format_polynomial(default_extension_field(p, k).modulus, "t", p);
    };
    CHECK(text((integer{1} << 127) - 1, 2) == "t^2 + 1");
    CHECK(text(integer{"0xffffffff00000001"}, 5) == "t^5 - 3");
    CHECK(text(3, 97) == "t^97 + t^12 - 1");
    // No trinomial of degree 49 is irreducible modulo 3.
    const extension_field_description field = default_extension_field(3, 49);
    CHECK(std::ranges::count(field.modulus, 0) < 47);
    CHECK_NOTHROW(detail::validate_extension_field(field));
}

TEST_CASE("bad extension fields and elements are refused") {
    using test::require_refusal;
    require_refusal([] { make_extension_field(15, 2); }, "15 is not a prime");
    require_refusal([] { make_extension_field(-3, 2); }, "not a prime");
    require_refusal([] { make_extension_field(3, 1); }, "at least 2");
    require_refusal([] { make_extension_field(3, 2908); }, "limited to 4608 bits");
    require_refusal([] { make_extension_field({5, {1, 0, 1}}); }, "t^2 + 1 is reducible modulo 5");
    require_refusal([] { make_extension_field({5, {1, 0, 2}}); }, "not monic");
    require_refusal([] { make_extension_field({5, {7, 0, 1}}); }, "outside [0, p)");
    const extension_field field = make_extension_field(3, 2);
    require_refusal([&] { to_element(field, 9); }, "no element");
    require_refusal([&] { inverse(field.zero()); }, "division by zero");
    require_refusal([&] { field.one() + make_extension_field(3, 3).one(); }, "different fields");
    require_refusal([&] { field.one() * extension_element{}; }, "no field");
    CHECK(field.one() == make_extension_field(3, 2).one());
}

}  // namespace extension_field_test
