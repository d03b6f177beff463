#include <support/refusal.hpp>
#include <support/test.hpp>

#include <ecmath/count/point_counter.hpp>
#include <ecmath/curve/named.hpp>
#include <ecmath/generate/detail/prime_candidate.hpp>
#include <ecmath/generate/montgomery.hpp>
#include <ecmath/generate/prime.hpp>

#include <set>

namespace prime_search_test {

using namespace ecmath;
using curves = std::vector<curve_description>;

const modular_polynomial_cache& shared_cache() {
    static const modular_polynomial_cache cache;
    return cache;
}

curves search(const prime_field& field, const criteria& wanted, const search_range& range,
              const run_options& options = {}) {
    curves found;
    generate_curves(
        field, wanted, "test", range, [&](const auto& c) { found.push_back(c); }, shared_cache(),
        options);
    return found;
}

curves search_montgomery(const integer& p, const criteria& wanted, const search_range& range) {
    curves found;
    generate_curves(montgomery_curves(make_prime_field(p), wanted, shared_cache()), {}, range,
                    [&](const auto& c) { found.push_back(c); });
    return found;
}

std::vector<std::uint64_t> indices(const curves& found) {
    std::vector<std::uint64_t> list(found.size());
    std::ranges::transform(found, list.begin(), [](const auto& c) { return c.index.value(); });
    return list;
}

void check_generator(const curve_description& c) {
    const auto model = make_curve_model(c);
    const auto g = model.to_model(c.generator.value());
    CHECK(is_prime(c.order.value()));
    CHECK_FALSE(g.infinity);
    CHECK(model.curve().multiply_vartime(*c.order, g).infinity);
}

TEST_CASE("a generated prime curve has a = -3, a verifiable b and a generator of prime order") {
    for (const int bits : {20, 64, 128}) {
        const integer p = generate_prime(bits, "test");
        REQUIRE((bit_length(p) == bits && is_prime(p) && p % 4 == 3));
        CHECK(p != generate_prime(bits, "another"));
        const curve_description c = generate_curve(make_prime_field(p), {}, "test", shared_cache());
        CHECK(c.coefficients.at(0) == p - 3);
        CHECK((detail::x962_prime_ratio(c.seed, p) * pow(c.coefficients.at(1), 2) + 27) % p == 0);
        CHECK(c.cofactor == 1);
        CHECK(c.order == count_points(c, shared_cache()).points);
        check_generator(c);
    }
}

TEST_CASE("the early abort over F_p drops no candidate that meets the criteria") {
    constexpr std::uint64_t end = 1000;
    const search_range all{.count = search_range::unlimited, .end = end};
    for (const integer& p : {integer{"2199023255623"}, integer{"2199023255969"}}) {
        const prime_counter counter{make_prime_field(p), shared_cache()};
        const detail::candidate_source source = detail::prime_candidates("test");
        std::vector<integer> points(end);
        for (std::uint64_t i = 0; i < end; ++i) {
            const auto curve = detail::prime_candidate{counter.field(), source[i]}.curve();
            if (curve) points[i] = counter.count(*curve, {.threads = 1}).points;
        }
        for (const criteria& wanted : {criteria{}, criteria{.cofactor = 2},
                                       criteria{.cofactor = 12}, criteria{.twist_secure = true}}) {
            std::vector<std::uint64_t> expected;
            for (std::uint64_t i = 0; i < end; ++i) {
                if (secure_order(wanted, p, points[i])) expected.push_back(i);
            }
            CAPTURE(p, wanted.cofactor.value_or(0), wanted.twist_secure);
            CHECK_FALSE(expected.empty());
            CHECK(indices(search(counter.field(), wanted, all)) == expected);
        }
    }
}

TEST_CASE("threads, shards and restarts give the same prime curves") {
    const prime_field field = make_prime_field(generate_prime(56, "test"));
    const curves found = search(field, {}, {.count = 4}, {.threads = 1});
    REQUIRE(found.size() == 4);
    CHECK(search(field, {}, {.count = 4}, {.backend = backend::portable, .threads = 3}) == found);
    const std::uint64_t index = *found[2].index;
    CHECK(search(field, {}, {.start = *found[1].index + 1, .shard = index % 3, .shards = 3}) ==
          curves{found[2]});
}

TEST_CASE("a search over a small prime field ends when its curves run out") {
    curves found;
    CHECK_THROWS_AS(generate_curves(make_prime_field(211), {.min_embedding_degree = 2}, "test",
                                    {.count = 1000}, [&](const auto& c) { found.push_back(c); }),
                    no_such_curve);
    std::set<integer> distinct;
    for (const curve_description& c : found) distinct.insert(c.coefficients[1]);
    CHECK(found.size() > 5);
    CHECK(distinct.size() == found.size());
    CHECK_THROWS_AS(search_montgomery(10007, {}, {.count = 10000}), no_such_curve);
}

TEST_CASE("impossible searches over prime fields are refused at once") {
    const integer p = detail::power_of_two(255) - 19;
    const prime_field field = make_prime_field(p);
    CHECK_THROWS_AS(generate_curve(field, {.min_order_bits = 300}, ""), no_such_curve);
    CHECK_THROWS_AS(generate_curve(make_prime_field(5), {}, ""), no_such_curve);
    CHECK_THROWS_AS(generate_montgomery_curve(field, {.cofactor = 2}), no_such_curve);
    test::require_refusal([&] { generate_curve(field, {.cofactor = 1U << 30}, ""); }, "cofactor");
    test::require_refusal([] { generate_curve(make_prime_field(3), {}, ""); }, "p > 3");
    test::require_refusal([] { generate_prime(2, ""); }, "at least 3 bits");
    test::require_refusal([] { generate_prime(1025, ""); }, "limited to 1024 bits");
    const prime_field huge = make_prime_field(detail::power_of_two(1279) - 1);
    test::require_refusal([&] { generate_curve(huge, {}, ""); }, "limited to 1024 bits");
}

TEST_CASE("the least Montgomery coefficient is the one that PARI/GP finds") {
    struct known {
        integer p;
        int a;
        int cofactor;
    };
    for (const known& k : {known{detail::power_of_two(61) - 1, 41082, 4},
                           known{detail::power_of_two(64) - 59, 11438, 8}}) {
        const curve_description c =
            generate_montgomery_curve(make_prime_field(k.p), {}, shared_cache());
        CHECK(c.coefficients == std::vector<integer>{k.a, 1});
        CHECK(c.index == montgomery_index(k.a));
        CHECK(c.cofactor == k.cofactor);
        check_generator(c);
    }
}

TEST_CASE("the Montgomery search finds Curve25519 from a nearby start") {
    const curve_description known = named_curve("Curve25519");
    const curves found =
        search_montgomery(field_size(known.field), {}, {.start = montgomery_index(486'500)});
    REQUIRE(found.size() == 1);
    CHECK(found[0].coefficients == std::vector<integer>{486662, 1});
    CHECK(found[0].order == known.order);
    CHECK(found[0].cofactor == 8);
    CHECK(found[0].generator == known.generator);
}

TEST_CASE("the Montgomery search finds Curve448 from a nearby start", "[.slow]") {
    const curve_description known = named_curve("Curve448");
    const curves found =
        search_montgomery(field_size(known.field), {}, {.start = montgomery_index(156'200)});
    REQUIRE(found.size() == 1);
    CHECK(found[0].coefficients == std::vector<integer>{156326, 1});
    CHECK(found[0].generator == known.generator);
}

}  // namespace prime_search_test
