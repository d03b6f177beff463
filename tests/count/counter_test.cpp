#include <support/refusal.hpp>
#include <support/small_field.hpp>
#include <support/test.hpp>

#include <ecmath/count/generic.hpp>
#include <ecmath/curve/twists.hpp>
#include <ecmath/generate/brainpool.hpp>

#include <mpfr.h>

#include <random>

namespace counter_test {

using namespace ecmath;

/// By solving the equation at each abscissa, which shares no code with a count.
template <finite_field Field>
integer points_by_lifting(const weierstrass_curve<Field>& curve) {
    integer points = 1;
    for (integer x = 0; x < field_size(curve.field()); ++x) {
        if (const auto p = curve.lift_x(to_element(curve.field(), x))) {
            points += *p == curve.negate(*p) ? 1 : 2;
        }
    }
    return points;
}

/// Every twist of the curves with j = 0, 1728, 2 and one at random.
template <finite_field Field>
void compare_twists(const Field& field) {
    std::mt19937_64 random{3};
    const counter counts{field};
    for (const auto& j :
         {field.zero(), field.from_int(1728), field.from_int(2), field.random(random)}) {
        const weierstrass_curve<Field> curve = curve_from_j(field, j);
        REQUIRE(curve.j_invariant() == j);
        for (const weierstrass_curve<Field>& twist : all_twists(curve)) {
            CAPTURE(field_size(field), twist);
            CHECK(counts.count(twist).points == points_by_lifting(twist));
        }
    }
}

TEST_CASE("count_points takes a field type from outside the library") {
    compare_twists(outside::f4{});
    compare_twists(outside::f9{});
    compare_twists(outside::f49{});
    compare_twists(outside::small_field<47, 0, 1>{});  // both special j are supersingular
    compare_twists(outside::small_field<37, 0, 2>{});  // both are ordinary

    const outside::small_field<43, 0, 1> field;
    const weierstrass_curve curve{field, field.one(), to_element(field, 50)};
    CHECK(count_points(curve).algorithm == count_algorithm::bsgs);
    CHECK(count_points(curve, sea{}).algorithm == count_algorithm::sea);
    CHECK(count_points(curve, sea{}).points == points_by_lifting(curve));
}

TEST_CASE("closed forms and subfields give the right twist over F_p^k") {
    for (const auto& [p, k] : {std::pair{3, 7}, {5, 5}, {7, 4}, {11, 3}, {13, 3}, {41, 2}}) {
        compare_twists(make_extension_field(p, k));
    }
}

TEST_CASE("general curves over small extension fields have the points that are found") {
    std::mt19937_64 random{4};
    for (const auto& [p, k] :
         {std::pair{3, 2}, {3, 6}, {5, 4}, {31, 2}, {3, 7}, {5, 5}, {7, 4}, {37, 2}}) {
        const extension_field field = make_extension_field(p, k);
        const extension_counter counts{field};
        for (int i = 0; i < 8; ++i) {
            const auto c = [&] {
                return i == 0 ? field.from_int(random() % p) : field.random(random);
            };
            const weierstrass_coefficients<extension_element> a{c(), c(), c(), c(), c()};
            if (is_zero(invariants(field, a).discriminant)) continue;
            const extension_curve curve{field, a};
            CAPTURE(p, k, curve);
            CHECK(counts.count(curve).points == points_by_lifting(curve));
        }
    }
}

TEST_CASE("a fixed extension field is counted as the run-time one") {
    const fixed_extension_field<65537, -3, 0> fixed;
    const extension_field chosen{fixed.description()};
    CHECK(count_points(weierstrass_curve{fixed, fixed.one(), fixed.generator()}).points ==
          count_points(extension_curve{chosen, chosen.one(), chosen.generator()}).points);
}

TEST_CASE("a count extends by the recurrence") {
    const point_count base = count_points(prime_curve{make_prime_field(5), 1, 1});
    for (int k = 2; k <= 5; ++k) {
        const extension_field field = make_extension_field(5, k);
        CHECK(count_over_extension(base, k).points ==
              points_by_lifting(extension_curve{field, field.one(), field.one()}));
    }
    CHECK(count_over_extension(base, 1).points == base.points);
    CHECK_THROWS_AS(count_over_extension(base, 0), invalid_input);
    CHECK_THROWS_AS(count_over_extension(base, std::int64_t{1} << 40), limit_exceeded);
}

TEST_CASE("points pick a trace from a list, or find none in it") {
    const prime_curve curve{make_prime_field(1009), 2, 3};
    const integer t = 1010 - points_by_lifting<prime_field>(curve);
    std::vector<integer> all;
    for (int other = -70; other <= 70; ++other) all.emplace_back(other);
    CHECK(detail::find_trace_among(curve, all) == t);
    std::erase(all, t);
    CHECK(!detail::find_trace_among(curve, all, 20));
}

TEST_CASE("a count that may not fit in memory is refused before it starts") {
    const run_options tight{.on_progress = [](const progress&) { FAIL("the work has begun"); },
                            .memory_limit = 4 << 20};
    const prime_curve large{make_prime_field((integer{1} << 521) - 1), 1, 5};
    CHECK_THROWS_AS(count_points(large, tight), memory_exceeded);
    CHECK(count_points(prime_curve{large.field(), 1, 0}, tight).trace == 0);
    const extension_field field = make_extension_field(8191, 10);
    const extension_curve curve{field, field.one(), field.generator()};
    CHECK_THROWS_AS(count_points(curve, satoh_lifter{}, tight), memory_exceeded);
}

TEST_CASE("a counter takes no more threads than there is memory for") {
    const prime_field field = make_prime_field((integer{1} << 127) - 1);
    CHECK(prime_counter{field}.prepare({.threads = 4}) == 4);
    CHECK(prime_counter{field, run_options{.memory_limit = 8 << 20}}.prepare({.threads = 64}) < 32);
}

TEST_CASE("the caller's range of MPFR exponents changes no seed, and is kept") {
    const brainpool_seeds expected = find_brainpool_seeds(512).value();
    // Hex digits 241 to 280 of pi, by PARI.
    CHECK(detail::hex_bytes(expected.prime) == "6636920d871574e69a458fea3f4933d7e0d95748");
    const mpfr_exp_t most = mpfr_get_emax();
    mpfr_set_emax(1024);
    const brainpool_seeds narrowed = find_brainpool_seeds(512).value();
    CHECK(mpfr_get_emax() == 1024);
    mpfr_set_emax(most);
    CHECK(narrowed == expected);
}

}  // namespace counter_test
