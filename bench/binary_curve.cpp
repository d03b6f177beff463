// ECDH on the NIST B-curves against OpenSSL, and Avanzi's Table 4 on this CPU: group operations and
// scalar multiplications, the standard polynomial beside the SSRF one.
#include "outcome.hpp"

#include <ecmath/curve/binary_basis.hpp>
#include <ecmath/curve/binary_multiply.hpp>
#include <ecmath/curve/named.hpp>

#include <benchmark/benchmark.h>
#include <openssl/core_names.h>
#include <openssl/evp.h>

#include <functional>

namespace ecmath::bench::binary_curve_operations {
namespace {

using bytes = std::vector<std::uint8_t>;

void add(const std::string& job, const std::string& who, int degree,
         const std::function<void(benchmark::State&)>& run) {
    const std::string name = job + "/" + who + "/" + std::to_string(degree);
    benchmark::RegisterBenchmark(name.c_str(), [run](benchmark::State& state) {
        run(state);
        state.SetItemsProcessed(state.iterations());
    });
}

/// Two key pairs from OpenSSL, with the context that its own `speed` command times.
class openssl_exchange {
public:
    explicit openssl_exchange(int degree)
        : own_(generate(degree)),
          peer_(generate(degree)),
          context_(own_ ? EVP_PKEY_CTX_new(own_.get(), nullptr) : nullptr, EVP_PKEY_CTX_free),
          width_((degree + 7) / 8) {
        BIGNUM* d = nullptr;
        std::size_t size = 0;
        secret.resize(width_);
        peer.resize(1 + 2 * width_);
        ready = context_ && peer_ && EVP_PKEY_derive_init(context_.get()) == 1 &&
                EVP_PKEY_derive_set_peer(context_.get(), peer_.get()) == 1 &&
                EVP_PKEY_get_bn_param(own_.get(), OSSL_PKEY_PARAM_PRIV_KEY, &d) == 1 &&
                BN_bn2binpad(d, secret.data(), width_) == width_ &&
                EVP_PKEY_get_octet_string_param(peer_.get(), OSSL_PKEY_PARAM_PUB_KEY, peer.data(),
                                                peer.size(), &size) == 1;
        BN_free(d);
    }

    [[nodiscard]] bytes derive() const {
        bytes shared(width_);
        std::size_t size = shared.size();
        return EVP_PKEY_derive(context_.get(), shared.data(), &size) == 1 ? shared : bytes{};
    }

    bytes secret;
    bytes peer;
    bool ready = false;

private:
    using key = std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)>;

    static key generate(int degree) {
        const std::string name = "B-" + std::to_string(degree);
        return {EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", name.c_str()), EVP_PKEY_free};
    }

    key own_;
    key peer_;
    std::unique_ptr<EVP_PKEY_CTX, decltype(&EVP_PKEY_CTX_free)> context_;
    int width_;
};

/// ecmath decodes and validates the peer's key in every call; OpenSSL has done so beforehand.
template <class Modulus>
void run_ecdh(benchmark::State& state, const binary_field<Modulus>& field, bool by_openssl) {
    const openssl_exchange exchange(field.degree());
    if (!exchange.ready) return skip(state, "this OpenSSL has no binary curves");
    const auto group = make_binary_group(field, named_curve("B-" + std::to_string(field.degree())));
    const auto ours = [&] { return group.shared_secret(exchange.secret, exchange.peer); };
    if (ours() != exchange.derive()) return fail(state, "the shared secrets differ");
    for ([[maybe_unused]] auto _ : state) {
        benchmark::DoNotOptimize(by_openssl ? exchange.derive() : ours());
    }
}

template <class Modulus>
void add_ecdh() {
    const std::vector<int> f(Modulus::exponents.begin(), Modulus::exponents.end());
    const auto add_runtime = [&f](const std::string& who, backend choice) {
        add("ecdh_binary", who, f[0], [=](benchmark::State& state) {
            run_ecdh(state, binary_field<>(f, choice), who == "openssl");
        });
    };
    add_runtime("ecmath", backend::automatic);
    add("ecdh_binary", "ecmath_fixed", f[0],
        [](benchmark::State& state) { run_ecdh(state, binary_field<Modulus>(), false); });
    add_runtime("ecmath_portable", backend::portable);
    add_runtime("openssl", backend::automatic);
}

/// A curve with a = 1 and twice a prime as its order. NIST has none of degree 191.
curve_description table_curve(int degree) {
    if (degree != 191) return named_curve("B-" + std::to_string(degree));
    return {.field = binary_field_description{{191, 9, 0}},
            .coefficients = {1, 0x34},
            .generator =
                point_description{integer("0x7fcb987f20ce840d368168998eec314481b87897631cc4ed"),
                                  integer("0x73ae9fe8f0253a26f211c34a197df69980b1598f03342f9a")},
            .order = integer("0x3fffffffffffffffffffffffeb726f9853a7f2271eded901"),
            .cofactor = 2};
}

template <class Modulus>
struct table_setting {
    using element = binary_element<Modulus>;

    table_setting()
        : group(make_binary_group(field,
                                  change_basis(table_curve(field.degree()), describe(field)))) {}

    /// Times a chain p = step(p), and checks one step against the expected multiple of G.
    template <class Coordinates, class Step>
    void time_step(benchmark::State& state, int expected, const Step& step) const {
        const detail::gf2::complete_law<Coordinates, Modulus> law(group.curve());
        const auto g = law.from_affine(group.generator());
        auto p = law.from_affine(multiply(group, 3, group.generator()));
        auto first = p;
        step(law, first, g);
        if (law.to_affine(first) != multiply(group, expected, group.generator())) {
            return fail(state, "wrong result");
        }
        for ([[maybe_unused]] auto _ : state) step(law, p, g);
        benchmark::DoNotOptimize(p);
    }

    void time_halving(benchmark::State& state) const {
        const detail::point_halver halver(group.curve());
        auto p = halver.halve_vartime(multiply(group, 4, group.generator()));
        if (halver.halve_vartime(p).x != group.generator().x) return fail(state, "wrong half");
        for ([[maybe_unused]] auto _ : state) p = halver.halve_vartime(p);
        benchmark::DoNotOptimize(p);
    }

    /// Over many scalars, so that no branch predictor learns their digits.
    template <class Method>
    void time_multiplication(benchmark::State& state) const {
        std::mt19937_64 random(1);
        std::vector<integer> scalars(256);
        for (integer& k : scalars) k = detail::random_below(random, group.order());
        const auto& g = group.generator();
        if (multiply(group, scalars[0], g, Method{}) !=
            group.curve().negate(multiply(group, group.order() - scalars[0], g))) {
            return fail(state, "wrong result");
        }
        std::size_t i = 0;
        for ([[maybe_unused]] auto _ : state) {
            benchmark::DoNotOptimize(multiply(group, scalars[i++ % scalars.size()], g, Method{}));
        }
    }

    binary_field<Modulus> field;
    binary_group<Modulus> group;
};

template <class Modulus>
void add_table_row(const std::string& who) {
    using setting = table_setting<Modulus>;
    const auto add_case = [&who](const std::string& job, const auto& run) {
        add(job, who, Modulus::exponents[0], [run](benchmark::State& state) {
            static const setting shared;
            std::invoke(run, shared, state);
        });
    };
    const auto add_steps = [&]<class Coordinates>(const std::string& suffix, Coordinates) {
        add_case("point_add_" + suffix, [](const setting& s, benchmark::State& state) {
            s.template time_step<Coordinates>(
                state, 4, [](const auto& law, auto& p, const auto& g) { law.add_to(p, g); });
        });
        add_case("point_double_" + suffix, [](const setting& s, benchmark::State& state) {
            s.template time_step<Coordinates>(
                state, 6, [](const auto& law, auto& p, const auto&) { law.double_in_place(p); });
        });
    };
    const auto add_method = [&]<class Method>(const std::string& suffix, const Method&) {
        add_case("scalar_" + suffix, &setting::template time_multiplication<Method>);
    };
    add_steps("affine", affine_coordinates{});
    add_steps("lopez_dahab", lopez_dahab_coordinates{});
    add_case("point_halve", &setting::time_halving);
    add_method("double_affine", double_and_add_vartime<affine_coordinates>{});
    add_method("double_lopez_dahab", double_and_add_vartime<lopez_dahab_coordinates>{});
    add_method("double_lambda", double_and_add_vartime<lambda_coordinates>{});
    add_method("halve_affine", halve_and_add_vartime<affine_coordinates>{});
    add_method("halve_lambda", halve_and_add_vartime<lambda_coordinates>{});
    add_method("ladder", lopez_dahab_ladder{});
}

const bool registered = [] {
    add_ecdh<pentanomial<163, 7, 6, 3>>();
    add_ecdh<trinomial<233, 74>>();
    add_ecdh<pentanomial<283, 12, 7, 5>>();
    add_ecdh<trinomial<409, 87>>();
    add_ecdh<pentanomial<571, 10, 5, 2>>();
    add_table_row<pentanomial<163, 7, 6, 3>>("ecmath");
    add_table_row<ssrf<163, 57, 49, 29>>("ecmath_ssrf");
    add_table_row<ssrf<191, 9>>("ecmath");
    add_table_row<trinomial<233, 74>>("ecmath");
    add_table_row<ssrf<233, 159>>("ecmath_ssrf");
    return true;
}();

}  // namespace
}  // namespace ecmath::bench::binary_curve_operations
