// Compares each policy of this folder with one of the library's. The status is 1 if any differs.
#include "field.hpp"
#include "lifter.hpp"
#include "reductions.hpp"

#include <ecmath/count/generic.hpp>
#include <ecmath/count/prime.hpp>

#include <iostream>
#include <random>
#include <vector>

using namespace policies;

bool lifter_agrees(std::mt19937_64& words) {
    const ecmath::binary_field<odd_pentanomial> field;
    const ecmath::counter mine{field, bitwise_lifter{}}, builtin{field};
    for (int i = 0; i < 10; ++i) {
        const ecmath::binary_curve curve{field, field.random(words), field.random(words)};
        if (mine.count(curve).points != builtin.count(curve).points) return false;
    }
    return true;
}

/// Sums and products in two types for one field: of random elements, and of those near the ends.
bool arithmetic_agrees(const auto& mine, const auto& builtin, std::mt19937_64& words) {
    const ecmath::integer q = field_size(mine);
    std::vector<ecmath::integer> numbers{0, 1, 2, ecmath::integer{1} << 48, q / 2, q - 2, q - 1};
    while (numbers.size() < 50) numbers.push_back(to_integer(mine.random(words)));
    for (const auto& m : numbers) {
        for (const auto& n : numbers) {
            const auto a = to_element(mine, m), b = to_element(mine, n);
            const auto c = to_element(builtin, m), d = to_element(builtin, n);
            if (to_integer(a * b) != to_integer(c * d)) return false;
            if (to_integer(a + b) != to_integer(c + d)) return false;
        }
    }
    return true;
}

bool count_agrees(const ecmath::prime_field& builtin) {
    const word_field<goldilocks> field;
    const ecmath::weierstrass_curve curve{field, field.from_int(-3), field.from_int(7)};
    return ecmath::count_points(curve).points ==
           ecmath::count_points(ecmath::prime_curve{builtin, -3, 7}).points;
}

int main() {
    std::mt19937_64 words{1};
    int status = 0;
    const auto check = [&](const char* name, bool agrees) {
        std::cout << name << (agrees ? " agrees\n" : " DIFFERS\n");
        if (!agrees) status = 1;
    };
    const auto word_prime = ecmath::make_prime_field(goldilocks::p);
    const ecmath::fixed_prime_field<folded_p256> folded;

    check("bitwise_lifter", lifter_agrees(words));
    check("odd_pentanomial",
          arithmetic_agrees(ecmath::binary_field<odd_pentanomial>{},
                            ecmath::binary_field<>({163, 57, 49, 29, 0}), words));
    check("folded_p256", arithmetic_agrees(folded, folded.run_time(), words));
    check("by_division",
          arithmetic_agrees(word_field<by_division<goldilocks::p>>{}, word_prime, words));
    check("goldilocks", arithmetic_agrees(word_field<goldilocks>{}, word_prime, words));
    check("a count over word_field", count_agrees(word_prime));
    return status;
}
