// What the elements of every field have in common, against the definitions.
#include <ecmath/field/binary_field.hpp>
#include <ecmath/field/p127.hpp>
#include <ecmath/field/p25519.hpp>
#include <ecmath/field/prime_field.hpp>

#include <support/refusal.hpp>

#include <random>

namespace ecmath::element_interface_test {

using test::require_refusal;

template <class Field>
void check_interface(const Field& k) {
    using element = typename Field::element;
    std::mt19937_64 random(11);
    const element a = k.random(random) * k.random(random) + k.one();
    const element b = k.random(random);
    REQUIRE_FALSE(is_zero(a));
    REQUIRE(is_zero(a + -a));
    REQUIRE(zero_mask(k.zero()).reveal());
    REQUIRE_FALSE(zero_mask(a).reveal());
    REQUIRE((select(ct::mask::from_bit(1), a, b) == a));
    REQUIRE((select(ct::mask{}, a, b) == b));

    element c = b;
    REQUIRE((((((c += a) *= a) -= square(a)) /= a) == b));
    REQUIRE((b / a * a == b));

    element power = k.one();
    for (int e = 0; e < 300; ++e, power *= a) {
        CAPTURE(e);
        REQUIRE((pow(a, e) == power));
        if (e % 50 == 0) REQUIRE((pow(a, -e) * power == k.one()));
    }
    for (int i = 0; i < 64; ++i) c = square(c);
    REQUIRE((pow(b, std::array<std::uint64_t, 3>{17, 1, 0}) == c * pow(b, 17)));

    std::vector batch{k.zero(), a, k.one(), k.zero(), square(a)};
    invert_all(k, batch);
    REQUIRE((batch == std::vector{k.zero(), inverse(a), k.one(), k.zero(), pow(a, -2)}));
    invert_all(k, {});

    REQUIRE(is_zero(inverse_or_zero(k.zero())));
    require_refusal([&] { return inverse(k.zero()); }, "division by zero");
    require_refusal([&] { return a / k.zero(); }, "division by zero");
    require_refusal([&] { return pow(k.zero(), -1); }, "division by zero");
}

template <class Field>
void check_membership(const Field& k, const Field& same, const Field& other) {
    REQUIRE((k.one() * same.one() == k.adopt(same.one())));
    require_refusal([&] { return k.one() + other.one(); }, "different field");
    require_refusal([&] { return other.one() * k.one(); }, "different field");
    require_refusal([&] { return k.one() == other.one(); }, "different field");
    require_refusal([&] { return select(ct::mask{}, k.one(), other.one()); }, "different field");
    require_refusal([&] { return k.adopt(other.one()); }, "different field");

    const typename Field::element unset;
    require_refusal([&] { return unset * k.one(); }, "no field");
    require_refusal([&] { return k.one() - unset; }, "no field");
    require_refusal([&] { return inverse(unset); }, "no field");
    require_refusal([&] { return pow(unset, 0); }, "no field");
}

constexpr std::array<std::uint64_t, 2> mersenne_89{~std::uint64_t{0}, (1 << 25) - 1};

TEST_CASE("the elements of every field have one interface") {
    check_interface(binary_field<trinomial<233, 74>>{});
    check_interface(binary_field<>({1279, 216, 0}));
    check_interface(prime_field{mersenne_89});
    check_interface(p127_field{});
    check_interface(p25519_field{});
}

TEST_CASE("elements of different fields, or of none, do not mix") {
    const binary_field<> binary({7, 1, 0});
    check_membership(binary, binary_field<>({7, 1, 0}), binary_field<>({7, 3, 0}));
    const prime_field small{std::array<std::uint64_t, 1>{101}};
    check_membership(prime_field{mersenne_89}, prime_field{mersenne_89}, small);
}

}  // namespace ecmath::element_interface_test
