// The operation counts in Bernstein's slides, measured on a field that counts.
#include <support/test.hpp>

#include <ecmath/field/p127.hpp>
#include <ecmath/kummer/gaudry_ladder.hpp>
#include <ecmath/kummer/montgomery_ladder.hpp>

#include <array>

namespace ecmath::test::ladder_costs {
namespace {

/// Products, squares, products by a small constant, and additions.
using counts = std::array<int, 4>;

struct counted {
    p127_field::element value;
    counts* tally = nullptr;

    [[nodiscard]] counted result(int kind, const p127_field::element& r) const {
        ++(*tally)[kind];
        return {r, tally};
    }
    friend counted operator*(const counted& a, const counted& b) {
        return a.result(0, a.value * b.value);
    }
    friend counted square(const counted& a) { return a.result(1, square(a.value)); }
    friend counted operator*(const counted& a, small_integer c) { return a.result(2, a.value * c); }
    friend counted operator+(const counted& a, const counted& b) {
        return a.result(3, a.value + b.value);
    }
    friend counted operator-(const counted& a, const counted& b) {
        return a.result(3, a.value - b.value);
    }
    friend counted inverse_or_zero(const counted& a) { return {inverse_or_zero(a.value), a.tally}; }
    friend ct::mask zero_mask(const counted& a) { return zero_mask(a.value); }
    friend counted select(ct::mask m, const counted& a, const counted& b) {
        return {select(m, a.value, b.value), a.tally};
    }
};

struct counting_field {
    using element = counted;
    counts* tally;

    [[nodiscard]] counted from_int(std::int64_t n) const {
        return {p127_field::from_int(n), tally};
    }
};

/// What one more bit of the scalar costs.
template <class Ladder, class Point>
counts step_cost(const counting_field& k, const Ladder& ladder, const Point& p) {
    const std::array<std::uint8_t, 2> scalar{0xa7, 0x5c};
    const auto total = [&](std::size_t bits) {
        *k.tally = {};
        static_cast<void>(ladder.multiply({scalar, bits}, p));
        return *k.tally;
    };
    const counts shorter = total(11);
    counts cost = total(12);
    for (std::size_t i = 0; i < cost.size(); ++i) cost[i] -= shorter[i];
    return cost;
}

TEST_CASE("a step of Montgomery's ladder costs 5M + 4S, one small product and 8 additions") {
    counts tally{};
    const counting_field k{&tally};
    REQUIRE(step_cost(k, montgomery_ladder{k, small_integer{486662}}, k.from_int(9)) ==
            counts{5, 4, 1, 8});
    REQUIRE(step_cost(k, montgomery_ladder{k, k.from_int(486662)}, k.from_int(9)) ==
            counts{6, 4, 0, 8});
}

TEST_CASE("a step of Gaudry's ladder costs 25 products, or 7M + 12S, and 32 additions") {
    counts tally{};
    const counting_field k{&tally};
    const kummer_point p{k.from_int(2), k.from_int(3), k.from_int(5), k.from_int(11)};
    const original_kummer_surface original{
        k, {k.from_int(7), k.from_int(5), k.from_int(3), k.from_int(1)}};
    const counts general{16, 9, 0, 32};
    const counts small{7, 12, 12, 32};
    REQUIRE(step_cost(k, gaudry_ladder{original}, p) == general);
    REQUIRE(step_cost(k, gaudry_ladder{original.squares()}, p) == general);
    REQUIRE(step_cost(k, gaudry_ladder{original, small_constants{{7, 5, 3, 1}}}, p) == small);
    REQUIRE(step_cost(k, gaudry_ladder{original.squares(), small_constants{{49, 25, 9, 1}}}, p) ==
            small);
}

}  // namespace
}  // namespace ecmath::test::ladder_costs
