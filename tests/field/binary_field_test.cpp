#include <support/refusal.hpp>
#include <support/test.hpp>

#include <ecmath/field/binary/polynomial_search.hpp>
#include <ecmath/field/binary_field.hpp>
#include <ecmath/field/binary_integers.hpp>
#include <ecmath/field/detail/binary/candidate_polynomials.hpp>
#include <ecmath/field/detail/binary/factor_filters.hpp>
#include <ecmath/field/detail/binary/frobenius_cycle.hpp>

#include <NTL/GF2XFactoring.h>

#include <future>
#include <map>

namespace ecmath::test::binary_fields {
namespace {

using field = binary_field<>;
using element = field::element;
using exponents = std::vector<int>;

NTL::GF2X to_ntl(std::span<const std::uint64_t> words) {
    return NTL::GF2XFromBytes(reinterpret_cast<const unsigned char*>(words.data()),
                              static_cast<long>(words.size_bytes()));
}

NTL::GF2X to_ntl(const exponents& f) {
    NTL::GF2X result;
    for (const int e : f) SetCoeff(result, e);
    return result;
}

exponents from_ntl(const NTL::GF2X& f) {
    exponents result;
    for (long i = deg(f); i >= 0; --i) {
        if (IsOne(coeff(f, i)) != 0) result.push_back(static_cast<int>(i));
    }
    return result;
}

/// An irreducible x^n + r, with r random of degree below `tail`.
exponents random_modulus(int n, int tail, std::mt19937_64& random) {
    for (;;) {
        exponents f{n};
        for (int e = tail - 1; e > 0; --e) {
            if ((random() & 1) != 0) f.push_back(e);
        }
        f.push_back(0);
        if (IterIrredTest(to_ntl(f)) != 0) return f;
    }
}

/// The operations on a and b against NTL, or against their definitions.
void check_pair(const field& k, const NTL::GF2XModulus& f, const element& a, const element& b) {
    CAPTURE(a, b);
    const NTL::GF2X u = to_ntl(a.words()), v = to_ntl(b.words());
    REQUIRE((to_ntl((a + b).words()) == u + v));
    REQUIRE((to_ntl((a * b).words()) == MulMod(u, v, f)));
    REQUIRE((to_ntl(square(a).words()) == SqrMod(u, f)));
    REQUIRE(square(sqrt(a)) == a);
    REQUIRE(trace(a) == rep(TraceMod(u, f)));
    if (!is_zero(a)) REQUIRE((to_ntl(inverse(a).words()) == InvMod(u, f)));
    const auto z = solve_quadratic(a);
    REQUIRE(z.has_value() == (trace(a) == 0));
    if (z) REQUIRE((square(*z) + *z == a && !z->bit(0)));
    REQUIRE(k.from_bytes(k.to_bytes(a)) == a);
}

/// What reads tables against what does not.
void check_tables(const field& k, const element& a, int steps) {
    CAPTURE(a, steps);
    if (!is_zero(a)) REQUIRE(inverse_vartime(a) == inverse(a));
    REQUIRE(frobenius_vartime(a, steps) == frobenius(a, steps));
    REQUIRE(solve_quadratic_vartime(square(a) + a) == (a.bit(0) ? a + k.one() : a));
    if (k.degree() % 2 == 1) REQUIRE(half_trace_vartime(a) == half_trace(a));
}

element all_ones(const field& k) { return to_element(k, detail::power_of_two(k.degree()) - 1); }

void check_field(const field& k, std::mt19937_64& random) {
    CAPTURE(k.exponents(), k.uses_carryless_multiply());
    const NTL::GF2XModulus f(to_ntl(k.exponents()));
    check_pair(k, f, all_ones(k), all_ones(k));
    for (int i = 0; i < (k.degree() < 700 ? 4 : 1); ++i) {
        check_pair(k, f, k.random(random), k.random(random));
        if (k.degree() > 4000) continue;
        check_tables(k, k.random(random), static_cast<int>(random() % 1000) - 300);
    }
}

/// The unrolled kernels go through the common checks; then the fixed type's own short cuts.
template <class Modulus>
void check_fixed(std::mt19937_64& random) {
    for (const backend choice : {backend::automatic, backend::portable}) {
        const binary_field<Modulus> k(choice);
        const field erased(k);
        check_field(erased, random);
        for (int i = 0; i < 16; ++i) {
            const auto a = i == 0 ? k.adopt(all_ones(erased)) : k.random(random);
            CAPTURE(k.exponents(), a);
            REQUIRE(sqrt(a) * sqrt(a) == a);
            REQUIRE(trace(a) == trace(erased.adopt(a)));
        }
    }
}

/// Degree and middle exponents, then the exponents of sqrt(x).
using table_row = std::pair<exponents, exponents>;

void check_table(const std::vector<table_row>& rows, int terms) {
    for (auto [f, root] : rows) {
        f.push_back(0);
        REQUIRE(find_polynomial({f[0], polynomial_kind::ssrf, terms}) == f);
        const field k(f);
        REQUIRE(from_ntl(to_ntl(sqrt(k.x()).words())) == root);
    }
}

std::vector<exponents> list(const polynomial_query& query) {
    std::vector<exponents> all;
    for_each_polynomial(query, [&all](const exponents& f) {
        all.push_back(f);
        return true;
    });
    return all;
}

}  // namespace

TEST_CASE("binary fields: every field up to degree 5 in full") {
    for (const backend choice : {backend::automatic, backend::portable}) {
        for (std::uint64_t bits = 2; bits < 64; ++bits) {
            const NTL::GF2X f = to_ntl(std::span(&bits, 1));
            if (IterIrredTest(f) == 0) continue;
            const field k(from_ntl(f), choice);
            CAPTURE(k.exponents());
            const std::uint64_t q = std::uint64_t{1} << k.degree();
            for (std::uint64_t i = 0; i < q; ++i) {
                const element a = k.from_word(i);
                check_tables(k, a, static_cast<int>(i));
                for (std::uint64_t j = 0; j <= i; ++j) check_pair(k, f, a, k.from_word(j));
                if (k.degree() % 2 == 0) continue;
                element sum = k.zero();
                for (int j = 0; 2 * j < k.degree(); ++j) sum += pow(a, 1 << (2 * j));
                REQUIRE(half_trace(a) == sum);
            }
        }
    }
}

TEST_CASE("binary fields: sparse and dense moduli at every word count agree with NTL") {
    std::mt19937_64 random(1);
    std::vector<exponents> moduli{{127, 126, 0}, {1279, 1063, 0}, {2281, 715, 0}};
    for (int words = 1; words <= 12; ++words) {
        for (const int n : {64 * words - 1, 64 * words, 64 * words + 1}) {
            moduli.push_back(standard_polynomial(n));
        }
        const int n = 64 * words - static_cast<int>(random() % 40);
        for (const int tail : {std::min(n, 50), n / 2, n}) {
            moduli.push_back(random_modulus(n, tail, random));
        }
        moduli.push_back(*find_polynomial({64 * words - 1, polynomial_kind::ssrf}));
        moduli.push_back(*find_polynomial({64 * words - 63 + 8, polynomial_kind::ssrf_ii}));
    }
    for (const backend choice : runnable_backends()) {
        for (const exponents& f : moduli) check_field(field(f, choice), random);
    }
}

TEST_CASE("binary fields: large degrees agree with NTL") {
    std::mt19937_64 random(2);
    NTL::SetSeed(NTL::ZZ(2));
    const exponents dense = from_ntl(NTL::BuildRandomIrred(to_ntl(exponents{3217, 67, 0})));
    for (const exponents& f : {dense, exponents{8009, 3159, 0}, exponents{19937, 881, 0}}) {
        check_field(field(f), random);
    }
}

TEST_CASE("binary fields: products of any two lengths agree with NTL") {
    using namespace detail::gf2;
    std::mt19937_64 random(3);
    for (const backend choice : runnable_backends()) {
        const multiplier& products = *kernels_for_degree(1000, uses_hardware(choice)).products;
        for (int i = 1; i <= 200; ++i) {
            const int m = i < 100 ? i : 1 + static_cast<int>(random() % 520);
            const int n = i % 4 != 0 ? m : 1 + static_cast<int>(random() % m);
            std::vector<std::uint64_t> a(m), b(n), product(m + n);
            std::generate(a.begin(), a.end(), std::ref(random));
            std::generate(b.begin(), b.end(), std::ref(random));
            products.multiply(product.data(), a.data(), m, b.data(), n);
            CAPTURE(name(choice), m, n);
            REQUIRE((to_ntl(product) == to_ntl(a) * to_ntl(b)));
        }
    }
}

TEST_CASE("binary fields: the unrolled kernels of fixed moduli") {
    std::mt19937_64 random(4);
    check_fixed<sparse_modulus<1>>(random);
    check_fixed<trinomial<2, 1>>(random);
    check_fixed<ssrf<3, 2>>(random);
    check_fixed<pentanomial<64, 4, 3, 1>>(random);
    check_fixed<trinomial<89, 38>>(random);
    check_fixed<ssrf<127, 126>>(random);
    check_fixed<pentanomial<128, 7, 2, 1>>(random);
    check_fixed<pentanomial<163, 7, 6, 3>>(random);
    check_fixed<ssrf<163, 57, 49, 29>>(random);
    check_fixed<trinomial<233, 74>>(random);
    check_fixed<ssrf<233, 159>>(random);
    check_fixed<ssrf<283, 97, 89, 13, 9, 1>>(random);
    check_fixed<trinomial<409, 87>>(random);
    check_fixed<pentanomial<571, 10, 5, 2>>(random);
    check_fixed<trinomial<1279, 216>>(random);
}

TEST_CASE("binary fields: powers, batch inversion and text") {
    std::mt19937_64 random(5);
    const field k({0, 3, 6, 7, 163});
    const element a = k.random(random);
    REQUIRE(pow(a, 0) == k.one());
    REQUIRE(pow(a, -3) * a * a * a == k.one());
    REQUIRE(pow(a, detail::power_of_two(162)) == sqrt(a));
    REQUIRE(frobenius(a, -1) == sqrt(a));
    REQUIRE(is_zero(inverse_or_zero(k.zero())));

    REQUIRE(k.parse(" 0X2B\r\n") == k.from_word(43));
    REQUIRE(k.parse("043") == k.from_word(43));
    REQUIRE(k.parse(to_integer(a).str()) == a);
    REQUIRE(to_hex(a) == to_hex(to_integer(a)));
    REQUIRE(to_hex(k.zero()) == "0x0");
    REQUIRE(a * field(k.exponents(), backend::portable).one() == a);
}

TEST_CASE("binary fields: threads share a field while its tables are built") {
    const field k({409, 87, 0});
    const auto work = [&k] {
        return half_trace_vartime(inverse_vartime(sqrt(k.parse("0x1234567"))));
    };
    std::array results{std::async(std::launch::async, work), std::async(std::launch::async, work)};
    for (auto& r : results) REQUIRE(r.get() == half_trace(inverse(sqrt(k.parse("0x1234567")))));
}

TEST_CASE("binary fields: bad input is refused with its cause") {
    require_refusal([] { return field(exponents{}); }, "empty");
    require_refusal([] { return field({0}); }, "at least 1");
    require_refusal([] { return field({5, 2, 2, 0}); }, "2 twice");
    require_refusal([] { return field({5, -1}); }, "negative");
    require_refusal([] { return field({32769, 1, 0}); }, "limit of 32768");
    require_refusal([] { return field({163, 7, 6, 3}); }, "x^163 + x^7 + x^6 + x^3 is reducible");
    require_refusal([] { return binary_field<trinomial<233, 73>>(); }, "reducible");
    require_refusal([] { return find_polynomial({.degree = 9, .terms = 4}); }, "odd");
    const field k({8, 4, 3, 1, 0});
    require_refusal([&] { return k.parse("0x100"); }, "too large");
    require_refusal([&] { return k.parse("2b"); }, "not a number");
    require_refusal([&] { return k.parse("0x"); }, "no digits");
    require_refusal([&] { return k.from_words(std::array<std::uint64_t, 2>{1, 1}); }, "too large");
    require_refusal([&] { return to_element(k, -1); }, "negative");
    require_refusal([&] { return k.one() / k.zero(); }, "division by zero");
    require_refusal([&] { return half_trace(k.one()); }, "odd degree");
    require_refusal([&] { return k.one() + field({3, 1, 0}).one(); }, "different fields");
    require_refusal([&] { return k.one() * element{}; }, "no field");
}

TEST_CASE("binary polynomials: tests and searches agree with enumeration up to degree 15") {
    for (int n = 2; n <= 15; ++n) {
        std::map<std::pair<polynomial_kind, int>, std::vector<exponents>> expected;
        for (std::uint64_t bits = std::uint64_t{1} << n; bits >> n == 1; ++bits) {
            const NTL::GF2X g = to_ntl(std::span(&bits, 1));
            const exponents f = from_ntl(g);
            const bool irreducible = IterIrredTest(g) != 0;
            if (n <= 12) REQUIRE(is_irreducible(f) == irreducible);
            if (!irreducible) continue;
            const int terms = static_cast<int>(f.size());
            expected[{polynomial_kind::standard, terms}].push_back(f);
            if (n % 2 == 0) continue;
            // Avanzi's Theorem 1: SSRF means that sqrt(x) has the least possible degree.
            const field k(f);
            const element root = sqrt(k.x());
            const bool is_ssrf = bit_length(to_integer(root)) - 1 <= (n + 1) / 2;
            REQUIRE(is_ssrf == (detail::ssrf_type_of(f) != ssrf_type::none));
            if (!is_ssrf) continue;
            expected[{root.bit(0) ? polynomial_kind::ssrf_ii : polynomial_kind::ssrf, terms}]
                .push_back(f);
        }
        for (const auto kind :
             {polynomial_kind::standard, polynomial_kind::ssrf, polynomial_kind::ssrf_ii}) {
            for (int terms = 3; terms <= n + 3; terms += 2) {
                CAPTURE(n, kind, terms);
                REQUIRE(list({n, kind, terms}) == expected[{kind, terms}]);
            }
        }
    }
}

TEST_CASE("binary polynomials: the parity rule skips no irreducible polynomial") {
    for (const int n : {41, 43, 45, 47}) {
        std::vector<exponents> expected;
        detail::gf2::candidate_polynomials all({n, polynomial_kind::ssrf, 7});
        for (; !all.done(); all.advance()) {
            if (is_irreducible(all.current())) expected.push_back(all.current());
        }
        REQUIRE(list({n, polynomial_kind::ssrf, 7}) == expected);
    }
}

NTL::GF2X with_exponents(const exponents& f) {
    NTL::GF2X p;
    for (const int e : f) SetCoeff(p, e);
    return p;
}

TEST_CASE("binary polynomials: the discriminant gives the parity of NTL's factors") {
    for (int n = 40; n < 56; ++n) {
        detail::gf2::candidate_polynomials all({n, polynomial_kind::standard, 5});
        for (; all.current()[1] <= 11; all.advance()) {
            const NTL::vec_pair_GF2X_long factors = CanZass(with_exponents(all.current()));
            const bool repeated =
                std::ranges::any_of(factors, [](const auto& f) { return f.b > 1; });
            CAPTURE(all.current());
            REQUIRE(detail::gf2::discriminant_excludes(all.current()) ==
                    (repeated || factors.length() % 2 == 0));
        }
    }
}

TEST_CASE("binary polynomials: the fused squarings bring x back only in a field") {
    using namespace detail::gf2;
    if (!uses_hardware(backend::automatic)) return test::report_skipped("no carry-less product");
    for (const int n : {256, 257, 319, 320, 383, 384, 385, 447, 511, 512, 575}) {
        for (int k = 62, fields = 0; fields < 1; --k) {
            for (int j = 2; j < k; ++j) {
                const exponents f{n, k, j, 1, 0}, g{n, j, 0};
                const bool irreducible = IterIrredTest(with_exponents(f)) != 0;
                CAPTURE(f);
                REQUIRE(x_returns(f, g)[0] == irreducible);
                REQUIRE(x_returns(g, f)[1] == irreducible);
                if (!irreducible) continue;
                ++fields;
                REQUIRE(x_returns<hardware_carryless, block>(
                    n, std::array{polynomial_of(std::span(f).subspan(1), 1)[0]})[0]);
            }
        }
    }
}

TEST_CASE("binary polynomials: the standard ones are NTL's and NIST's") {
    for (int n = 1; n <= 2048; n += n < 300 ? 1 : 131) {
        const exponents f = from_ntl(NTL::BuildSparseIrred_GF2X(n));
        REQUIRE(standard_polynomial(n) == (n == 1 ? exponents{1, 0} : f));
    }
    REQUIRE(standard_polynomial(409) == exponents{409, 87, 0});
    REQUIRE(standard_polynomial(571) == exponents{571, 10, 5, 2, 0});
}

TEST_CASE("binary polynomials: Avanzi's Table 1") {
    check_table({{{47, 5}, {24, 3}},
                 {{53, 19, 17, 15}, {27, 10, 9, 8}},
                 {{59, 21, 17, 15}, {30, 11, 9, 8}},
                 {{67, 25, 17, 5}, {34, 13, 9, 3}},
                 {{71, 9}, {36, 5}},
                 {{73, 25}, {37, 13}},
                 {{79, 9}, {40, 5}},
                 {{83, 29, 25, 3}, {42, 15, 13, 2}},
                 {{89, 51}, {45, 26}},
                 {{97, 33}, {49, 17}},
                 {{101, 35, 31, 3}, {51, 18, 16, 2}},
                 {{107, 37, 33, 23}, {54, 19, 17, 12}},
                 {{109, 43, 41, 23}, {55, 22, 21, 12}},
                 {{127, 1}, {64, 1}},
                 {{131, 45, 41, 9}, {66, 23, 21, 5}},
                 {{137, 21}, {69, 11}},
                 {{139, 53, 33, 25}, {70, 27, 17, 13}},
                 {{149, 51, 47, 9}, {75, 26, 24, 5}},
                 {{157, 55, 47, 11}, {79, 28, 24, 6}},
                 {{163, 57, 49, 29}, {82, 29, 25, 15}},
                 {{179, 61, 57, 41}, {90, 31, 29, 21}},
                 {{199, 67}, {100, 34}},
                 {{211, 73, 69, 35}, {106, 37, 35, 18}},
                 {{233, 159}, {117, 80}},
                 {{239, 81}, {120, 41}},
                 {{251, 89, 81, 3}, {126, 45, 41, 2}},
                 {{269, 91, 87, 61}, {135, 46, 44, 31}},
                 {{283, 97, 89, 87}, {142, 49, 45, 44}},
                 {{409, 87}, {205, 44}},
                 {{571, 193, 185, 5}, {286, 97, 93, 3}}},
                0);
}

TEST_CASE("binary polynomials: Avanzi's Table 2") {
    check_table({{{53, 19, 15, 5, 3, 1}, {27, 10, 8, 3, 2, 1}},
                 {{59, 21, 17, 13, 3, 1}, {30, 11, 9, 7, 2, 1}},
                 {{67, 25, 17, 7, 3, 1}, {34, 13, 9, 4, 2, 1}},
                 {{83, 29, 25, 7, 5, 3}, {42, 15, 13, 4, 3, 2}},
                 {{101, 35, 31, 9, 7, 1}, {51, 18, 16, 5, 4, 1}},
                 {{107, 37, 33, 15, 9, 7}, {54, 19, 17, 8, 5, 4}},
                 {{109, 39, 31, 9, 5, 3}, {55, 20, 16, 5, 3, 2}},
                 {{131, 45, 41, 13, 9, 1}, {66, 23, 21, 7, 5, 1}},
                 {{139, 49, 41, 7, 5, 3}, {70, 25, 21, 4, 3, 2}},
                 {{149, 51, 47, 9, 7, 1}, {75, 26, 24, 5, 4, 1}},
                 {{157, 55, 47, 15, 9, 3}, {79, 28, 24, 8, 5, 2}},
                 {{163, 57, 49, 15, 9, 1}, {82, 29, 25, 8, 5, 1}},
                 {{179, 61, 57, 13, 9, 5}, {90, 31, 29, 7, 5, 3}},
                 {{211, 73, 65, 13, 11, 3}, {106, 37, 33, 7, 6, 2}},
                 {{251, 85, 81, 7, 5, 3}, {126, 43, 41, 4, 3, 2}},
                 {{269, 91, 87, 15, 13, 11}, {135, 46, 44, 8, 7, 6}},
                 {{283, 97, 89, 13, 9, 1}, {142, 49, 45, 7, 5, 1}},
                 {{571, 193, 185, 15, 11, 3}, {286, 97, 93, 8, 6, 2}}},
                7);
}

TEST_CASE("binary polynomials: Avanzi's examples of degree 163, 233 and 1987") {
    REQUIRE(list({163, polynomial_kind::ssrf, 5}).size() == 822);
    const field k163({163, 7, 6, 3, 0}), k233({233, 74, 0});
    REQUIRE(weight(to_ntl(sqrt(k163.x()).words())) == 79);
    REQUIRE(from_ntl(to_ntl(sqrt(k233.x()).words())) == exponents{228, 191, 154, 117, 69, 32});
    REQUIRE(find_polynomial({1987, polynomial_kind::ssrf, 5}) == exponents{1987, 665, 661, 549, 0});
    REQUIRE(find_polynomial({1987, polynomial_kind::ssrf, 7}) ==
            exponents{1987, 665, 657, 25, 21, 9, 0});
}

}  // namespace ecmath::test::binary_fields
