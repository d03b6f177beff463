// The prover, and the verifier against the library's own group law and against forgeries.
#include <support/test.hpp>

#include <ecmath/cm/class_polynomial.hpp>
#include <ecmath/curve/prime_curve.hpp>
#include <ecmath/polynomial/factors.hpp>
#include <ecmath/prove/prove.hpp>
#include <ecmath/prove/verify.hpp>

#include <random>

namespace ecmath::certificate_test {

integer random_prime(int bits, std::mt19937_64& random) {
    integer p = detail::random_bits(random, bits) | detail::power_of_two(bits - 1) | 1;
    while (!is_prime(p)) p += 2;
    return p;
}

TEST_CASE("a proof is accepted, and depends on neither threads nor back end") {
    std::mt19937_64 random{1};
    for (const int bits : {20, 64, 65, 128, 200, 330, 470}) {
        const integer p = random_prime(bits, random);
        CAPTURE(p);
        const prime_certificate proof = prove_prime(p, {.threads = 1});
        REQUIRE((proof.number == p && proof.steps.empty() == (bits <= 64)));
        REQUIRE(verify_certificate(proof).valid);
        REQUIRE(prove_prime(p, {.backend = backend::portable, .threads = 2}) == proof);
    }
    REQUIRE_THROWS_AS(prove_prime(random_prime(80, random) * random_prime(80, random)),
                      invalid_input);
    REQUIRE_THROWS_AS(prove_prime(random_prime(600, random), {.memory_limit = 1000}),
                      memory_exceeded);
}

TEST_CASE("a change to any number of a certificate is refused") {
    std::mt19937_64 random{2};
    const prime_certificate proof = prove_prime(random_prime(170, random));
    using step = certificate_step;
    for (std::size_t i = 0; i < proof.steps.size(); ++i) {
        for (const auto member : {&step::n, &step::t, &step::s, &step::a, &step::x, &step::y}) {
            prime_certificate forged = proof;
            forged.steps[i].*member += 6;
            REQUIRE(!verify_certificate(forged).valid);
        }
    }
    prime_certificate cut = proof;
    cut.steps.pop_back();
    REQUIRE(!verify_certificate(cut).valid);
}

TEST_CASE("the verifier's multiples are those of the group law") {
    std::mt19937_64 random{3};
    for (const int bits : {30, 64, 128, 129, 260, 576}) {
        const integer p = random_prime(bits, random);
        const prime_field field = make_prime_field(p);
        const prime_curve curve{field, field.random(random), field.random(random)};
        const auto base = curve.random_point(random);
        const certificate_step step{.n = p, .a = to_integer(curve.a()) - p};
        for (const integer& k : {integer{1}, integer{2}, integer{3}, p >> 9, (p >> 12) << 7}) {
            CAPTURE(p, k);
            const auto ours =
                detail::verifier::multiple(k, {to_integer(base.x), to_integer(base.y) - p}, step);
            const auto theirs = multiply_vartime(curve, k, base);
            REQUIRE((ours && ours->x == to_integer(theirs.x) && ours->y == to_integer(theirs.y)));
        }
    }
}

TEST_CASE("the verifier has no multiple that is infinite modulo one factor of N") {
    // Modulo 5, (0, 1) has order 9 on y^2 = x^3 + x + 1.
    const certificate_step step{.n = 5 * ((integer{1} << 127) - 1), .a = 1};
    REQUIRE(detail::verifier::multiple(8, {0, 1}, step));
    for (const integer& k : {integer{9}, integer{18}, integer{19}, integer{9} << 200}) {
        REQUIRE(!detail::verifier::multiple(k, {0, 1}, step));
    }
}

TEST_CASE("the roots of a genus polynomial are roots of Hilbert's") {
    for (const std::vector<int>& factors :
         {std::vector{-23}, {-3, 5}, {-4, 5, 13}, {-3, -7, -11}, {8, -47}}) {
        int d = -1;
        for (const int factor : factors) d *= factor;
        integer u = 1 << 20;
        while (!is_prime(u * u + 4 * d)) ++u;
        const integer p = u * u + 4 * d;
        const prime_field field = make_prime_field(p);
        const auto reduced = [&](const std::vector<integer>& terms) {
            std::vector<prime_element> f;
            f.reserve(terms.size());
            for (const integer& c : terms) f.push_back(to_element(field, c));
            return polynomial(field, f);
        };
        std::vector<integer> roots;
        roots.reserve(factors.size());
        for (const int factor : factors) roots.push_back(sqrt_mod(factor, p).value());
        const detail::genus_polynomial part{factors};
        const auto hilbert = reduced(compute_class_polynomial(d).coefficients);
        const auto found = find_roots(reduced(part.modulo(p, roots)));
        CAPTURE(d);
        REQUIRE(std::ssize(found) == hilbert.degree() >> (factors.size() - 1));
        for (const prime_element& x : found) REQUIRE(is_zero(hilbert(pow(x, part.exponent()))));
    }
    for (const std::vector<int>& bad : {std::vector{5}, {3}, {-15}, {-4, 8}, {-7, -7, -7}, {}}) {
        REQUIRE_THROWS_AS(detail::genus_polynomial{bad}, invalid_input);
    }
}

}  // namespace ecmath::certificate_test
