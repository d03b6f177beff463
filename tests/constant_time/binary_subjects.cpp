// The ladder on binary curves, ECDH, and the field operations that promise constant time.
// Libraries: -lgmp -lcrypto
#include "harness.hpp"

#include <ecmath/curve/binary_group.hpp>
#include <ecmath/curve/named.hpp>

#include <cstdlib>
#include <memory>

namespace ecmath::test::constant_time::binary_ladders {
namespace {

/// Builds the value at its first use, when no check is running yet.
template <class T>
std::function<const T&()> on_demand(std::function<T()> make) {
    return [value = std::make_shared<detail::lazy<T>>(), make = std::move(make)]() -> const T& {
        return value->get(make);
    };
}

// GMP is not built with MemorySanitizer, which would take the numbers that it writes for secrets.
#if defined(ECMATH_MEMORY_SANITIZER)
void* public_memory(void* old, std::size_t /*old_size*/, std::size_t size) {
    void* memory = std::realloc(old, size);
    __msan_unpoison(memory, size);
    return memory;
}

const bool limbs_are_public = [] {
    mp_set_memory_functions([](std::size_t size) { return public_memory(nullptr, 0, size); },
                            public_memory, nullptr);
    return true;
}();

void make_public(const integer& a) { __msan_unpoison(&a, sizeof a); }
#else
void make_public(const integer& /*a*/) {}
#endif

template <class Modulus>
void add_group(const std::string& who, backend needs, const std::string& curve_name,
               const std::function<binary_field<Modulus>()>& field) {
    const auto made = on_demand<binary_group<Modulus>>(
        [=] { return make_binary_group(field(), named_curve(curve_name)); });
    const auto group = [made]() -> const binary_group<Modulus>& {
        make_public(made().order());
        return made();
    };
    const std::size_t size = (std::stoul(curve_name.substr(2)) - 3) / 8;  // so below the order
    const auto exchange = [group](secret_span secret) {
        // Twice, since two heap blocks trade places in each call, and their addresses are left on
        // the stack.
        for (int i = 0; i < 2; ++i)
            consume(group().shared_secret(secret, group().generator()).data());
    };
    const auto key = [group](secret_span secret) {
        const auto q = group().public_key(secret);
        consume(&q);
    };
    add({"ecdh_binary/" + who + "/" + curve_name, needs, size, exchange, true});
    add({"binary_key/" + who + "/" + curve_name, needs, size, key, false});
}

/// The field operations on a secret element, and a short ladder.
void add_field(const std::string& who, backend needs, const std::vector<int>& exponents) {
    const auto curve = on_demand<binary_curve<>>([=] {
        const binary_field<> k(exponents, needs);
        return binary_curve{k, k.zero(), k.one()};
    });
    const auto run = [curve](secret_span secret) {
        const binary_field<>& k = curve().field();
        const auto a = k.from_bytes(secret);
        auto b = inverse_or_zero(sqrt(a) * square(a) + pow(a, 5));
        if (k.degree() % 2 == 1) b = half_trace(b);
        const int bit = trace(b);
        consume(&bit);
        const auto p = curve().multiply_ladder(secret.first(2), {k.one(), k.zero()});
        consume(&p);
    };
    const auto size = static_cast<std::size_t>(exponents[0] - 1) / 64 * 8;  // so in range
    add({"binary_field/" + who + "/" + std::to_string(exponents[0]), needs, size, run, false});
}

const bool added = [] {
    for (const backend choice : {backend::portable, backend::avx2}) {
        const std::string who(name(choice));
        const auto add_named = [&](const std::string& curve_name, const std::vector<int>& f) {
            add_group<runtime_modulus>(who, choice, curve_name,
                                       [=] { return binary_field<>(f, choice); });
        };
        add_named("B-163", {163, 7, 6, 3, 0});
        add_group<trinomial<233, 74>>(who + "_fixed", choice, "K-233",
                                      [=] { return binary_field<trinomial<233, 74>>(choice); });
        add_field(who, choice, {128, 7, 2, 1, 0});
        add_field(who, choice, {233, 159, 0});
        add_field(who, choice, {1279, 216, 0});
        if (choice == backend::portable) continue;  // whose code is the same at every degree
        add_named("B-233", {233, 74, 0});
        add_named("B-283", {283, 12, 7, 5, 0});
        add_named("B-409", {409, 87, 0});
        add_named("B-571", {571, 10, 5, 2, 0});
    }
    return true;
}();

}  // namespace
}  // namespace ecmath::test::constant_time::binary_ladders
