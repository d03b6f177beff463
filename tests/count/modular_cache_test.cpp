#include <support/prime_curves.hpp>
#include <support/test.hpp>

#include <ecmath/core/detail/transforms/ntt.hpp>
#include <ecmath/count/detail/sea/modular_polynomial.hpp>

#include <filesystem>
#include <fstream>
#include <random>
#include <thread>

namespace modular_cache_test {

using namespace ecmath;
using namespace ecmath::detail;
using test::random_curve;
using test::shared_cache;
namespace fs = std::filesystem;

struct temporary_directory {
    fs::path path =
        fs::temp_directory_path() / ("ecmath-test-" + std::to_string(std::random_device{}()));
    temporary_directory() { fs::create_directory(path); }
    ~temporary_directory() { fs::remove_all(path); }
};

std::string contents(const fs::path& file) {
    std::ifstream in{file, std::ios::binary};
    return {std::istreambuf_iterator<char>{in}, {}};
}

TEST_CASE("modular polynomials have their published coefficients, on every back end") {
    const auto compute = [](std::size_t l, backend b) {
        return compute_modular_polynomial({l}, ntt_kernels_for(b), [] {}).coefficients;
    };
    const std::vector<integer> level_5{1, 30, 315, 1300, 1575, 750, -1, 125, 0};
    const std::vector<integer> level_7{1, 28, 322, 1904, 5915, 8624, 4018, 748, -1, 49, 0};
    const std::vector<integer> level_47 = compute(47, backend::portable);
    CHECK(level_47[level_47.size() - modular_level{47}.terms(48)] == pow(integer{47}, 6));
    for (const backend b : test::runnable_backends()) {
        CHECK(compute(5, b) == level_5);
        CHECK(compute(7, b) == level_7);
        CHECK(compute(47, b) == level_47);
    }
}

TEST_CASE("a cache on disk is used, and mended whatever has happened to it") {
    std::mt19937_64 random{10};
    const prime_curve curve = random_curve(72, random);
    const integer points = count_points(curve).points;
    const temporary_directory directory;
    std::vector<std::string> warnings;
    bool computed = false;
    const auto count_with = [&](const fs::path& path) {
        warnings.clear();
        computed = false;
        const run_options options{
            .threads = 1,
            .on_progress = [&](const progress& p) { computed |= p.stage == "modular polynomials"; },
            .on_warning = [&](std::string_view text) { warnings.emplace_back(text); }};
        REQUIRE(count_points(curve, modular_polynomial_cache{path}, options).points == points);
    };
    const fs::path place = directory.path / "new" / "cache";
    count_with(place);
    CHECK((computed && warnings.empty()));
    count_with(place);
    CHECK((!computed && warnings.empty()));

    CHECK(fs::status(place).permissions() == fs::perms::owner_all);
    CHECK(fs::status(place.parent_path()).permissions() == fs::perms::owner_all);

    const fs::path file = place / "modular-v1-5.bin";
    const std::string good = contents(file);
    REQUIRE(good.starts_with("ecmathMP"));
    std::vector<std::string> damaged{good + good, contents(place / "modular-v1-7.bin")};
    for (std::size_t i = 0; i < good.size(); i += 4) {
        damaged.push_back(good.substr(0, i));
        damaged.push_back(good);
        damaged.back()[i] ^= 1;
    }
    for (const std::string& bytes : damaged) {
        std::ofstream{file, std::ios::binary} << bytes;
        count_with(place);
        REQUIRE(warnings.size() == 1);
        CHECK(warnings[0].find("damaged") != std::string::npos);
        CHECK(contents(file) == good);
    }

    count_with(file / "below a file");
    REQUIRE(warnings.size() == 1);
    CHECK(warnings[0].find("cannot write") != std::string::npos);

    fs::remove(file);
    fs::create_directory(file);
    count_with(place);
    CHECK(warnings.size() == 2);
    for (const auto& entry : fs::directory_iterator{place})
        CHECK(entry.path().extension() == ".bin");
}

TEST_CASE("threads share a cache and a counter") {
    std::mt19937_64 random{11};
    const prime_curve curve = random_curve(110, random);
    const temporary_directory directory;
    const prime_counter counters[]{{curve.field(), modular_polynomial_cache{directory.path}},
                                   {curve.field(), modular_polynomial_cache{directory.path}}};
    std::vector<integer> points(6);
    std::vector<std::thread> threads;
    threads.reserve(points.size());
    for (std::size_t i = 0; i < points.size(); ++i) {
        threads.emplace_back([&, i] { points[i] = counters[i % 2].count(curve).points; });
    }
    for (std::thread& thread : threads) thread.join();
    CHECK(points == std::vector(6, count_points(curve, shared_cache()).points));
}

}  // namespace modular_cache_test
