#include <ecmath/audit/seed.hpp>
#include <ecmath/curve/named.hpp>
#include <ecmath/generate/criteria.hpp>
#include <ecmath/generate/detail/candidates.hpp>
#include <ecmath/generate/detail/repeat_filter.hpp>
#include <ecmath/generate/search.hpp>

#include <fstream>

#include <support/test.hpp>

namespace ecmath::search_test {

using indexes = std::vector<std::uint64_t>;

bool is_good(std::uint64_t index) { return index * index % 101 < 7; }

std::optional<curve_description> toy_test(std::uint64_t index, const run_options&) {
    if (index % 37 == 0) std::this_thread::yield();
    return is_good(index) ? std::optional(curve_description{}) : std::nullopt;
}

curve_sink collect(indexes& found) {
    return [&found](const curve_description& curve) { found.push_back(*curve.index); };
}

indexes by_definition(const search_range& range) {
    indexes found;
    for (auto i = range.start; i < range.end && found.size() < range.count; ++i) {
        if (i % range.shards == range.shard && is_good(i)) found.push_back(i);
    }
    return found;
}

TEST_CASE("A search delivers results of any type, and takes a further criterion") {
    const auto square = [](std::uint64_t i, const run_options&) {
        return i % 7 == 3 ? std::optional{std::make_unique<std::uint64_t>(i * i)} : std::nullopt;
    };
    for (const unsigned threads : {1U, 3U}) {
        std::vector<std::uint64_t> found;
        const auto keep = [&](std::uint64_t i, std::unique_ptr<std::uint64_t> value) {
            found.insert(found.end(), {i, *value});
        };
        run_search(square, {.count = 2, .start = 4, .shard = 1, .shards = 2}, keep,
                   {.threads = threads});
        CHECK(found == std::vector<std::uint64_t>{17, 289, 31, 961});

        found.clear();
        const auto all = [](std::uint64_t, const run_options&) {
            return std::optional{curve_description{}};
        };
        search_where(
            [&](const search_range& range, const curve_sink& sink) {
                run_search(all, range, sink, {.threads = threads});
            },
            [](const curve_description& c) { return *c.index % 5 == 4; }, {.count = 3},
            [&](const curve_description& c) { found.push_back(*c.index); });
        CHECK(found == std::vector<std::uint64_t>{4, 9, 14});
    }
}

TEST_CASE("The tightest limits of a control group and its ancestors count") {
    const auto top = std::filesystem::temp_directory_path() / ("ecmath-cgroup-" + random_seed());
    const auto put = [&](const std::string& name, const char* text) {
        std::filesystem::create_directories((top / name).parent_path());
        std::ofstream(top / name) << text;
    };
    put("a/cpu.max", "250000 100000\n");
    put("a/b/cpu.max", "max 100000\n");
    put("a/b/memory.max", "1048576\n");
    put("a/memory.max", "max\n");
    put("cpu,cpuacct/cpu.cfs_quota_us", "50000\n");
    put("cpu,cpuacct/cpu.cfs_period_us", "100000\n");
    put("memory/c/memory.limit_in_bytes", "4096\n");
    const detail::cgroup_limits second{top, "0::/a/b\n"};
    const detail::cgroup_limits first{top, "4:cpu,cpuacct:/c\n2:memory:/c\n"};
    const detail::cgroup_limits none{top, ""};
    std::filesystem::remove_all(top);
    CHECK((second.cores == 3 && second.bytes == 1048576));
    CHECK((first.cores == 1 && first.bytes == 4096));
    CHECK((none.cores == detail::no_limit && none.bytes == detail::no_limit));
}

TEST_CASE("a search delivers its range in order, whatever the threads and the batch") {
    std::mt19937_64 random(1);
    for (int round = 0; round < 300; ++round) {
        search_range range{.count = random() % 40, .shards = 1 + random() % 5};
        range.shard = random() % range.shards;
        range.start = round % 10 == 0 ? search_range::unlimited - random() % 300 : random() % 500;
        if (round % 10 > 5) range.end = range.start + random() % 400;
        const auto threads = static_cast<unsigned>(1 + random() % 5);
        indexes found;
        run_search(toy_test, range, collect(found), {.threads = threads}, 1 + random() % 20);
        INFO("round " << round);
        REQUIRE(found == by_definition(range));
    }
}

TEST_CASE("a search that is stopped resumes with nothing lost or repeated") {
    const unsigned threads = GENERATE(1U, 3U);
    search_range range{.count = 200, .shard = 1, .shards = 3};
    const indexes expected = by_definition(range);
    indexes found;
    int stops = 0;
    for (; found.size() < expected.size(); range.count = expected.size() - found.size()) {
        std::atomic<bool> stop = false;
        const curve_sink sink = [&](const curve_description& curve) {
            found.push_back(*curve.index);
            if (found.size() % 7 == 0) stop = true;
        };
        try {
            run_search(toy_test, range, sink, {.threads = threads, .stop = &stop}, 4);
        } catch (const search_interrupted& place) {
            range.start = place.resume_index;
            ++stops;
        }
    }
    CHECK(found == expected);
    CHECK(stops >= 20);
}

TEST_CASE("a candidate's exception comes after the curves before it, and only if it is reached") {
    const run_options options{.threads = GENERATE(1U, 4U)};
    const decltype(curve_candidates::at) ending = [](std::uint64_t index,
                                                     const run_options& inner) {
        if (index >= 300) throw no_such_curve("the end");
        return toy_test(index, inner);
    };
    const indexes expected = by_definition({.count = 1000, .end = 300});
    indexes found;
    CHECK_THROWS_AS(run_search(ending, {.count = 1000}, collect(found), options), no_such_curve);
    CHECK(found == expected);
    CHECK_NOTHROW(run_search(ending, {.count = expected.size()}, collect(found), options));

    const curve_sink failing = [](const curve_description&) { throw io_error("full"); };
    CHECK_THROWS_AS(run_search(toy_test, {.count = 9}, failing, options), io_error);
    CHECK_THROWS_AS(run_search(toy_test, {.shard = 2, .shards = 2}, failing, options),
                    invalid_input);
}

TEST_CASE("a slow sink holds the workers back") {
    std::atomic<int> tried = 0;
    const decltype(curve_candidates::at) all_good = [&](std::uint64_t, const run_options&) {
        ++tried;
        return std::optional(curve_description{});
    };
    const curve_sink sleepy = [](const curve_description&) {
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
        throw io_error("enough");
    };
    CHECK_THROWS(run_search(all_good, {.count = 1'000'000}, sleepy, {.threads = 2}));
    CHECK(tried < 1100);
}

TEST_CASE("a finished search cancels the candidates that are still running") {
    const decltype(curve_candidates::at) endless = [](std::uint64_t index,
                                                      const run_options& inner) {
        if (index == 0) return std::optional(curve_description{});
        for (;; std::this_thread::yield()) detail::check_stop(inner);
    };
    indexes found;
    run_search(endless, {}, collect(found), {.threads = 3});
    CHECK(found == indexes{0});
}

TEST_CASE("the repeat filter keeps first occurrences and then ends") {
    const indexes values{2, 2, 0, 2, 1, 0};
    detail::repeat_filter filter(3, [&](std::uint64_t i) { return values.at(i); });
    CHECK_FALSE(filter.is_new(3, {}));
    CHECK(filter.is_new(0, {}));
    CHECK(filter.is_new(4, {}));
    CHECK_THROWS_AS(filter.is_new(5, {}), no_such_curve);
}

TEST_CASE("X9.62 seeds give the published coefficients") {
    for (const char* name : {"P-192", "P-224", "P-256", "P-384", "P-521"}) {
        const curve_description curve = named_curve(name);
        const integer p = field_size(curve.field);
        const integer& a = curve.coefficients[0];
        const integer& b = curve.coefficients[1];
        CHECK(mod(detail::x962_prime_ratio(curve.seed, p) * b * b - a * a * a, p) == 0);
    }
    CHECK(to_hex(detail::x962_binary_coefficient(named_curve("B-233").seed, 233)) ==
          "0x1a003e0962d4f9a8e407c904a9538163adb825212600c7752ad52233279");

    const std::vector<std::uint8_t> ones(20, 0xff);
    const std::vector<std::uint8_t> zeros(20, 0);
    CHECK(detail::x962_binary_coefficient(ones, 320) ==
          (detail::x962_binary_coefficient(ones, 160) << 160) +
              detail::x962_binary_coefficient(zeros, 160));
}

TEST_CASE("criteria judge well-known orders") {
    const integer p = detail::power_of_two(255) - 19;
    const integer n = detail::power_of_two(252) + integer("27742317777372353535851937790883648493");
    CHECK(secure_order({.cofactor = 8, .twist_secure = true}, p, 8 * n) == n);
    CHECK(secure_order({.cofactor = 8, .min_order_bits = 253}, p, 8 * n) == n);
    CHECK_FALSE(secure_order({.cofactor = 8, .min_order_bits = 254}, p, 8 * n));
    CHECK_FALSE(secure_order({.cofactor = 4}, p, 8 * n));
    CHECK_FALSE(secure_order({}, p, p));  // anomalous

    const auto judge = [](const char* name, const criteria& wanted) {
        const curve_description curve = named_curve(name);
        return secure_order(wanted, field_size(curve.field), *curve.order * *curve.cofactor);
    };
    CHECK(judge("P-384", {.twist_secure = true}));
    CHECK(judge("P-256", {}));
    CHECK_FALSE(judge("P-256", {.twist_secure = true}));

    for (const int modulus : {1, 2, 12, 101, 625, 1009}) {
        for (int q = 0; q < 40; ++q) {
            int order = 1;
            for (int power = q % modulus; power != 1 && order < 2000; ++order) {
                power = power * q % modulus;
            }
            for (const int bound : {0, 1, 2, 3, 17, 100, 101, order, order + 1}) {
                const bool below = order < std::min(bound, 2000);
                CHECK(embedding_degree_below(q, modulus, bound).value_or(0) == (below ? order : 0));
            }
        }
    }

    // The Barreto-Naehrig curve with u = 5.
    CHECK(embedding_degree_below(27631, 27481, 13) == 12);
    CHECK(secure_order({.min_embedding_degree = 12}, 27631, 27481) == 27481);
    CHECK_FALSE(secure_order({.min_embedding_degree = 13}, 27631, 27481));
    CHECK_THROWS_AS(secure_order({.cofactor = 0}, p, n), invalid_input);
}

TEST_CASE("the twist's least cofactor is what all odd orders share") {
    for (const int q : {1 << 13, 1 << 14, 10007, 10009, 10037, 10067}) {
        for (int h = 1; h <= 48; ++h) {
            int shared = 0;
            for (int n = 1; n < 200; n += 2) shared = std::gcd(shared, 2 * (q + 1) - h * n);
            CHECK(least_twist_cofactor(q, h) == shared);
        }
    }
}

TEST_CASE("a request is called impossible exactly when no order meets it") {
    for (const int q : {5, 101, 257, 1009, 1024, 4099}) {
        for (const std::uint64_t h : {1, 2, 3, 4, 8}) {
            for (const criteria& wanted :
                 {criteria{h}, criteria{h, true}, criteria{h, false, 11}}) {
                bool exists = false;
                for (int points = 1; points < 2 * q + 2; ++points) {
                    const int trace = q + 1 - points;
                    exists |= trace * trace <= 4 * q && secure_order(wanted, q, points);
                }
                const auto any = [](const integer&) { return true; };
                CHECK(detail::some_order_meets(wanted, q, any) == exists);
            }
        }
    }
}

TEST_CASE("the warnings of candidates come in order, and none from beyond the last result") {
    const auto test = [](std::uint64_t i, const run_options& inner) {
        if (i % 7 == 3) detail::warn(inner, std::to_string(i));
        return i % 10 == 0 ? std::optional{i} : std::nullopt;
    };
    for (const unsigned threads : {1U, 4U}) {
        std::string seen;
        const run_options options{.threads = threads, .on_warning = [&](std::string_view text) {
                                      seen += std::string(text) + "! ";
                                  }};
        run_search(
            test, {.count = 3}, [&](std::uint64_t i) { seen += std::to_string(i) + ' '; }, options,
            4);
        CHECK(seen == "0 3! 10! 10 17! 20 ");
    }
}

}  // namespace ecmath::search_test
