// What the tests of the special fields and of the ladders share.
#pragma once

#include <support/ifma_model.hpp>
#include <support/test.hpp>

#include <ecmath/core/integer.hpp>
#include <ecmath/field/representation.hpp>

#include <nlohmann/json.hpp>

#include <cstdint>
#include <fstream>
#include <string>
#include <vector>

namespace ecmath::test {

/// detail::avx512_kernel in plain C++.
struct ifma_model_kernel {
    template <int N>
    using vector = detail::lanes<std::uint64_t, N>;
    static constexpr backend needs = backend::portable;
    static constexpr int most_inline_limbs = 0;

    template <class Function>
    ECMATH_NOINLINE static void run(const Function& f) {
        f();
    }

    template <int N>
    ECMATH_NOINLINE static void add_low(vector<N>& sum, const vector<N>& a, const vector<N>& b) {
        on_eight_lanes(ifma_model::add_low, sum, a, b);
    }
    template <int N>
    ECMATH_NOINLINE static void add_high(vector<N>& sum, const vector<N>& a, const vector<N>& b) {
        on_eight_lanes(ifma_model::add_high, sum, a, b);
    }
    template <int Distance, int N>
    ECMATH_NOINLINE static void exchange(vector<N>& r, const vector<N>& a) {
        for (int i = 0; i < N; ++i) r.v[i] = a.v[i ^ Distance];
    }
    template <unsigned FromB, int N>
    ECMATH_NOINLINE static void blend(vector<N>& r, const vector<N>& a, const vector<N>& b) {
        for (int i = 0; i < N; ++i) r.v[i] = (FromB >> i & 1) != 0 ? b.v[i] : a.v[i];
    }
    template <int N>
    ECMATH_NOINLINE static void permute(vector<N>& r, const vector<N>& a, const vector<N>& index) {
        for (int i = 0; i < N; ++i) r.v[i] = a.v[index.v[i] / 2 % N];
    }
    template <int N>
    ECMATH_NOINLINE static void negate(vector<N>& a, std::uint64_t bias, unsigned which) {
        for (int i = 0; i < N; ++i) a.v[i] = (which >> i & 1) != 0 ? bias - a.v[i] : a.v[i];
    }

private:
    template <class Instruction, int N>
    static void on_eight_lanes(Instruction f, vector<N>& sum, const vector<N>& a,
                               const vector<N>& b) {
        vector<8> wide[3]{};
        sum.store(&wide[0]);
        a.store(&wide[1]);
        b.store(&wide[2]);
        f(wide[0], wide[1], wide[2]);
        sum = vector<N>::load(&wide[0]);
    }
};

/// The algorithms of ifma_limbs, on any CPU.
struct modelled_ifma_limbs
    : detail::limb_representation<detail::mul52_scheme, std::uint64_t, 8, ifma_model_kernel> {
    static constexpr std::string_view name = "modelled_ifma_limbs";
};

/// Calls f with each representation that this CPU runs, and reports the others.
template <class... R, class Function>
void for_each_of(const Function& f) {
    const auto visit = [&](auto r) {
        const std::string representation{r.name};
        if (!is_supported(r)) return report_skipped("this CPU cannot run " + representation);
        CAPTURE(representation);
        if constexpr (detail::is_compiled<decltype(r)>) f(r);
    };
    (visit(R{}), ...);
}

template <class Function>
void for_each_representation(const Function& f) {
    for_each_of<portable_words, mulx_words, float_limbs, float_vector_limbs, avx2_limbs, ifma_limbs,
                modelled_ifma_limbs>(f);
}

using byte_string = std::vector<std::uint8_t>;

inline byte_string bytes_from_hex(const std::string& hex) {
    byte_string bytes;
    for (std::size_t i = 0; i < hex.size(); i += 2)
        bytes.push_back(std::stoi(hex.substr(i, 2), nullptr, 16));
    return bytes;
}

inline byte_string little_endian_bytes(const integer& a, std::size_t size = 32) {
    byte_string bytes(size);
    for (std::size_t i = 0; i < size; ++i) bytes[i] = integer(a >> 8 * i & 255).convert_to<int>();
    return bytes;
}

template <class Field>
typename Field::element element_of(const Field& field, const integer& a) {
    std::vector<std::uint64_t> words(field.modulus_words().size());
    detail::to_words(mod(a, detail::from_words(field.modulus_words())), words);
    return field.from_words(words);
}

template <class Element>
integer residue_of(const Element& a) {
    return detail::from_words(a.to_words());
}

/// A decimal string in a file of vectors.
inline integer decimal(const nlohmann::json& text) { return integer{text.get<std::string>()}; }

inline const nlohmann::json& kummer_vectors(std::string_view surface) {
    static const auto all = nlohmann::json::parse(std::ifstream{vector_file("kummer.json")});
    for (const auto& entry : all.at("surfaces")) {
        if (entry.at("name").get<std::string>() == surface) return entry;
    }
    throw invalid_input("no vectors for " + std::string(surface));
}

}  // namespace ecmath::test
