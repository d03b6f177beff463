// Counts over F_2^n against PARI's results, the standards and enumeration.
#include <support/heap.hpp>
#include <support/refusal.hpp>
#include <support/test.hpp>

#include <ecmath/core/choice.hpp>
#include <ecmath/count/binary.hpp>
#include <ecmath/count/detail/binary_points.hpp>
#include <ecmath/count/methods.hpp>
#include <ecmath/curve/curve_model.hpp>
#include <ecmath/curve/named.hpp>
#include <ecmath/field/binary/polynomial_search.hpp>
#include <ecmath/padic/counting_ring.hpp>

#include <nlohmann/json.hpp>

#include <fstream>
#include <future>

namespace ecmath::test::binary_count {
namespace {

struct known_curve {
    binary_curve<> curve;
    integer points;
};

std::vector<known_curve> known_curves(const std::string& file, backend b = backend::automatic) {
    std::vector<known_curve> curves;
    for (const auto& entry : nlohmann::json::parse(std::ifstream(vector_file(file)))) {
        const binary_field<> k(entry["modulus"].get<std::vector<int>>(), b);
        const auto element = [&](const char* key) {
            return k.parse(entry[key].get<std::string>());
        };
        curves.push_back(
            {{k, element("a2"), element("a6")}, integer(entry["order"].get<std::string>())});
    }
    REQUIRE(!curves.empty());
    return curves;
}

std::vector<std::string> binary_method_names() {
    std::vector<std::string> names = choice<count_method>::names();
    names.resize(1 + std::tuple_size_v<all_lifters>);
    return names;
}

void check_method(const std::string& method, int least_degree, int most_degree) {
    for (const auto& [curve, points] : known_curves("binary_orders.json")) {
        const int degree = curve.field().degree();
        if (degree < least_degree || degree > most_degree) continue;
        CAPTURE(method, degree, curve.b());
        REQUIRE(counter_by_method(choice<count_method>(method))(describe(curve), {}).points ==
                points);
    }
}

int quick_degree(const std::string& method) {
    if (method == "harley" || method == "auto") return 2003;
    return method == "satoh-fgh" || method == "agm-low-memory" ? 130 : 283;
}

TEST_CASE("every back end counts every binary vector") {
    for (const backend b : runnable_backends()) {
        for (const auto& [curve, points] : known_curves("binary_orders.json", b)) {
            CAPTURE(name(b), curve.field().degree(), curve.b());
            REQUIRE(count_points(curve, {.backend = b}).points == points);
        }
    }
}

TEST_CASE("every lifter counts the smaller binary vectors") {
    for (const auto& method : binary_method_names()) {
        if (method != "auto") check_method(method, 1, std::min(571, quick_degree(method)));
    }
}

TEST_CASE("every lifter counts the larger binary vectors", "[.slow]") {
    for (const auto& method : binary_method_names())
        check_method(method, quick_degree(method) + 1, 2003);
}

TEST_CASE("the record at degree 3001") {
    for (const auto& [curve, points] : known_curves("binary_records.json")) {
        REQUIRE(count_points(curve).points == points);
    }
}

TEST_CASE("the NIST binary curves have their published orders") {
    for (const char* family : {"B-", "K-"}) {
        for (const char* degree : {"163", "233", "283", "409", "571"}) {
            const curve_description d = named_curve(std::string(family) + degree);
            const auto curve = make_binary_curve(d);
            REQUIRE(count_points(curve).points == *d.order * *d.cofactor);
            REQUIRE(count_points(curve, harley{}).points == *d.order * *d.cofactor);
        }
    }
}

TEST_CASE("the parameters of lifters and norms do not change a count") {
    std::mt19937_64 random(7);
    for (int round = 0; round < 40; ++round) {
        const binary_field<> k(standard_polynomial(3 + static_cast<int>(random() % 120)));
        const binary_curve e{k, k.random(random), pow(k.x(), random())};
        const int w = static_cast<int>(random() % 40);
        CAPTURE(k.degree(), e.a(), e.b(), w);
        const integer points = count_points(e, agm_univariate{}).points;
        REQUIRE(count_points(e, harley{2 + w % 5}, hilbert90_norm{1 + w % 4}).points == points);
        REQUIRE(count_points(e, msst{w}).points == points);
        REQUIRE(count_points(e, sst{w}).points == points);
        REQUIRE(count_points(e.quadratic_twist()).twist_points == points);
    }
}

/// Infinity, and every solution of the general equation.
int enumerate(const binary_field<>& k, const std::vector<integer>& coefficients) {
    const auto a = [&](int i) { return to_element(k, coefficients[i]); };
    int points = 1;
    for (std::uint64_t i = 0; i >> k.degree() == 0; ++i) {
        const auto x = k.from_word(i);
        const auto linear = a(0) * x + a(2);
        const auto cubic = ((x + a(1)) * x + a(3)) * x + a(4);
        for (std::uint64_t j = 0; j >> k.degree() == 0; ++j) {
            points += k.from_word(j) * (k.from_word(j) + linear) == cubic ? 1 : 0;
        }
    }
    return points;
}

TEST_CASE("general and supersingular binary curves agree with enumeration") {
    const int n = GENERATE(range(1, 9));
    const binary_field<> k(standard_polynomial(n));
    const binary_counter counter(k);
    std::mt19937_64 random(n);
    int supersingular = 0;
    for (int round = 0; round < (n <= 6 ? 120 : 16); ++round) {
        curve_description d{.field = describe(k), .form = curve_form::general_weierstrass};
        for (int i = 0; i < 5; ++i) d.coefficients.push_back(detail::random_bits(random, n));
        if (round % 2 == 0) d.coefficients[0] = 0;
        try {
            supersingular += is_zero(curve_model(k, d).curve().j_invariant()) ? 1 : 0;
        } catch (const invalid_input&) {
            continue;  // singular
        }
        CAPTURE(n, d.coefficients);
        REQUIRE(counter.count(curve_model(k, d).curve()).points == enumerate(k, d.coefficients));
    }
    REQUIRE(supersingular > 0);
}

TEST_CASE("a supersingular curve over F_2 keeps its zeta function in large fields") {
    // y^2 + y = x^3 + x has 5 points over F_2, so t_(k+1) = -2 t_k - 2 t_(k-1).
    std::vector<integer> traces{2, -2};
    while (traces.size() <= 170) traces.push_back(-2 * (traces.back() + traces[traces.size() - 2]));
    for (int n = 160; n <= 170; ++n) {
        const binary_field<> k(standard_polynomial(n));
        const curve_description d{describe(k), curve_form::general_weierstrass, {0, 0, 1, 1, 0}};
        REQUIRE(count_points(curve_model(k, d).curve()).trace == traces[n]);
    }
}

/// Gives the unit root of the twist, or one that is wrong in a high bit.
struct faulty_lifter : harley {
    bool wrong_sign = false;

    integer unit_root(const auto& ring, const auto& a6, const auto& norm,
                      const run_options& options) const {
        const integer c = harley::unit_root(ring, a6, norm, options);
        return wrong_sign ? -c : c ^ (integer(1) << 40);
    }
};

TEST_CASE("a wrong binary count is withheld") {
    const auto curve = make_binary_curve(named_curve("B-163"));
    REQUIRE_THROWS_AS(count_points(curve, faulty_lifter{{}, GENERATE(false, true)}),
                      internal_error);
}

TEST_CASE("the last bits from a point are those that the whole lift gives") {
    std::mt19937_64 random(1);
    for (int n = 108; n <= 228; n += n < 160 ? 1 : 17) {
        const binary_field<> k(standard_polynomial(n));
        const binary_counter quick(k), whole(k, harley{});
        for (int i = 0; i < 6; ++i) {
            auto b = k.random(random);
            // Curves over a subfield, whose groups have many small factors.
            if (i > 0 && n % (i + 1) == 0) {
                const auto c = b;
                for (int j = 1; j <= i; ++j) b += frobenius(c, j * n / (i + 1));
            }
            if (is_zero(b)) continue;
            CAPTURE(n, b);
            REQUIRE(quick.unchecked_trace({k, k.zero(), b}, {}) ==
                    whole.unchecked_trace({k, k.zero(), b}, {}));
        }
    }
}

TEST_CASE("a point completes a trace from any number of bits, and rejects wrong ones") {
    const binary_field<> k(standard_polynomial(GENERATE(112, 113)));
    const binary_counter counter(k, harley{});
    std::mt19937_64 random(2);
    for (int i = 0; i < 200; ++i) {
        const auto b = k.random(random);
        const integer trace = counter.unchecked_trace({k, k.zero(), b}, {});
        const int bits = unit_root_bits(k.degree()) - 6 - i % 7;
        const integer low = mod(trace, detail::power_of_two(bits));
        CAPTURE(b, bits);
        detail::binary_trace_witness witness(k, b);
        REQUIRE_FALSE(witness.complete(low ^ 16, bits).has_value());
        REQUIRE(witness.complete(low, bits).value() == trace);
        REQUIRE_FALSE(witness.confirms(trace + 4));
    }
}

TEST_CASE("memory stays flat over 100,000 binary counts", "[.][slow]") {
    if (!heap_in_use()) return report_skipped("the allocator does not report its size");
    const binary_field<> k(standard_polynomial(113));
    const binary_counter counter(k);
    std::mt19937_64 random(3);
    const auto heap_after = [&](int counts) {
        while (counts-- > 0)
            static_cast<void>(counter.count(binary_curve{k, k.one(), k.random(random)}));
        return *heap_in_use();
    };
    const std::size_t settled = heap_after(100);
    REQUIRE(heap_after(100'000) <= settled + 16384);
}

TEST_CASE("MSST has Gaudry's operation counts") {
    const binary_field<> k(standard_polynomial(163));
    const counting_ring ring(unramified_ring(k, 82, modulus_lift::teichmuller));
    static_cast<void>(msst{32}.unit_root(ring, k.x(), skipped_norm{}, {}));
    // The paper has 216 P and 197 R. It updates V after the last bit of each of the two blocks,
    // at 3P + 2R, and that value is never read.
    REQUIRE(ring.counts().at(1) == counting_ring::operations{216 - 2 * 3, 31, 197 - 2 * 2});
    REQUIRE(ring.counts().at(2) == counting_ring::operations{2, 1, 3});
    REQUIRE(ring.counts().at(3) == counting_ring::operations{2, 1, 3});
}

TEST_CASE("a binary count stays within its stated memory") {
    if (!heap_in_use()) return report_skipped("the allocator does not report its size");
    const auto check = [](int degree, auto method) {
        const binary_field<> k(standard_polynomial(degree));
        const binary_curve e{k, k.one(), pow(k.x(), 1000)};
        const std::size_t before = *heap_in_use();
        const binary_counter counter(k, method);
        for (int i = 0; i < 3; ++i) static_cast<void>(counter.count(e));  // the block sizes settle
        const std::size_t peak = *heap_in_use();  // the workspace keeps every block
        CAPTURE(degree, method.name);
        REQUIRE(peak - before <= detail::memory_needed(method.needs(degree), degree));
        static_cast<void>(counter.count(e));
        REQUIRE(*heap_in_use() <= peak + 8192);
    };
    std::apply([&](auto... each) { (check(113, each), ...); }, all_lifters{});
    for (const int degree : {17, 163, 571, 1009}) check(degree, fastest_lifter{});
    check(571, sst{});
    REQUIRE(detail::memory_needed(satoh_fgh::needs(571), 571) < 10'000'000);
}

TEST_CASE("threads share one binary counter") {
    const curve_description d = named_curve("B-233");
    const auto curve = make_binary_curve(d);
    const binary_counter counter(curve.field());
    std::vector<std::future<point_count>> counts(4);
    for (auto& count : counts)
        count = std::async(std::launch::async, [&] { return counter.count(curve); });
    for (auto& count : counts) REQUIRE(count.get().points == *d.order * 2);
}

TEST_CASE("a binary count reports progress, and can be stopped and run again") {
    const curve_description d = named_curve("B-163");
    const std::string method = GENERATE(from_range(binary_method_names()));
    std::atomic<bool> stop = false;
    const count_function count = counter_by_method(choice<count_method>(method));
    const run_options options{.on_progress = [&](const progress&) { stop = true; }, .stop = &stop};
    REQUIRE_THROWS_AS(count(d, options), interrupted);
    REQUIRE(count(d, {}).points == *d.order * 2);
}

TEST_CASE("a binary count past a limit is refused, with a method that fits") {
    const binary_field<> k({3001, 975, 0});
    require_refusal([&] { (void)binary_counter(k, satoh_fgh{}); }, "2048, not 3001; harley fits");
    const auto limit = detail::memory_needed(agm_low_memory::needs(3001), 3001);
    require_refusal([&] { (void)binary_counter(k, run_options{.memory_limit = limit}); },
                    "agm-low-memory fits");
    require_refusal([&] { (void)binary_counter(k, run_options{.memory_limit = 1}); }, "no method");
    require_refusal([&] { detail::require_countable(count_method::satoh, {}, 163); }, "F_p^k only");
    require_refusal([&] { counter_by_method(count_method::agm, 8); }, "block size");
    require_refusal(
        [&] {
            static_cast<void>(binary_counter(k).count(make_binary_curve(named_curve("B-163"))));
        },
        "another field");
}

}  // namespace
}  // namespace ecmath::test::binary_count
