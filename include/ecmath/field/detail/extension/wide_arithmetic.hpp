// F_p[t]/(f) for a large p or a small degree: a kernel on words, and Frobenius as a matrix.
#pragma once

#include <ecmath/core/detail/lazy.hpp>
#include <ecmath/core/detail/word_residues.hpp>
#include <ecmath/field/detail/extension/arithmetic.hpp>
#include <ecmath/field/detail/extension/narrow_kernel.hpp>
#include <ecmath/field/detail/extension/wide_kernel.hpp>

#include <bit>
#include <memory>
#include <span>
#include <vector>

namespace ecmath::detail {

/// The greatest degree for which the narrow kernel is unrolled.
inline constexpr std::size_t max_unrolled_narrow_degree = 12;

/// The entry points of one kernel.
struct wide_operations {
    using operation = void (*)(u64*, const u64*, const u64*, const wide_modulus&);
    operation add;
    operation subtract;
    operation multiply;
    void (*combine)(u64*, const u64*, const u64*, std::size_t, const wide_modulus&);

    template <std::size_t N, std::size_t K, bool Spare>
    static wide_operations of() {
        using kernel = wide_kernel<N, K, Spare>;
        return {kernel::add, kernel::subtract, kernel::multiply, wide_kernel<N, 0, Spare>::combine};
    }

    template <std::size_t K = max_unrolled_narrow_degree>
    static wide_operations narrow(std::size_t degree) {
        if constexpr (K != 0) {
            if (degree != K) return narrow<(K == 2 ? 0 : K - 1)>(degree);
        }
        using kernel = narrow_kernel<K>;
        return {kernel::add, kernel::subtract, kernel::multiply, kernel::combine};
    }

    /// Unrolled for one word up to the degree 8, for two in the degree 2, and for the
    /// four and six of the usual pairings.
    template <bool Spare, std::size_t K = 8>
    static wide_operations for_shape(std::size_t words, std::size_t degree) {
        if constexpr (K >= 2) {
            if (words == 1 && degree == K) return of<1, K, Spare>();
            return for_shape<Spare, K - 1>(words, degree);
        } else {
            if (words == 1) return of<1, 0, Spare>();
            if (words == 2) return degree == 2 ? of<2, 2, Spare>() : of<2, 0, Spare>();
            if (words == 4) return of<4, 0, Spare>();
            return words == 6 ? of<6, 0, Spare>() : of<0, 0, Spare>();
        }
    }
};

class wide_arithmetic final : public extension_arithmetic {
public:
    explicit wide_arithmetic(const extension_field_description& field)
        : extension_arithmetic{field, mpz_size(raw(field.p)) * (field.modulus.size() - 1)} {
        const integer& p = field.p;
        const std::size_t n = prime_words;
        to_words(p, m_.prime.p);
        m_.prime.size = n;
        m_.prime.minus_inverse = 0 - inverse_mod_word(m_.prime.p[0]);
        m_.degree = degree;
        const bool spare = has_spare_bits(m_.prime.p[n - 1], degree);
        if (n == 1 && is_narrow(m_.prime.p[0], degree)) {
            run_ = wide_operations::narrow(degree);
        } else {
            run_ = spare ? wide_operations::for_shape<true>(n, degree)
                         : wide_operations::for_shape<false>(n, degree);
        }
        const integer radix = power_of_two(64 * static_cast<int>(spare ? n : n + 1)) % p;
        radix_squared_ = radix * radix % p;
        to_words(radix_squared_, radix_squared_words_);
        for (std::size_t e = 0; e < degree; ++e) {
            if (field.modulus[e] == 0) continue;
            exponents_.push_back(e);
            values_.resize(values_.size() + n);
            to_words((p - field.modulus[e]) * radix % p, std::span{values_}.last(n));
        }
        m_.terms = exponents_.size();
        m_.exponents = exponents_.data();
        m_.values = values_.data();
        one_.resize(size);
        to_words(radix, std::span{one_}.first(n));
        frobenius_ = powers_of(frobenius_of_t());
    }

    void add(u64* r, const u64* a, const u64* b) const override { run_.add(r, a, b, m_); }
    void subtract(u64* r, const u64* a, const u64* b) const override { run_.subtract(r, a, b, m_); }
    void multiply(u64* r, const u64* a, const u64* b) const override { run_.multiply(r, a, b, m_); }

    /// The product of the other conjugates, over the norm.
    void invert(u64* r, const u64* a) const override {
        const extension_words others = other_conjugates(a);
        extension_words norm{size};
        multiply(norm.data(), others.data(), a);
        u64* const scale = norm.data();  // 1/(nR) times R^2 is the form of 1/n
        if (const u64 p = m_.prime.p[0]; prime_words == 1) {
            *scale = multiply_mod(inverse_mod(*scale, p), radix_squared_words_[0], p);
        } else {
            const integer inverse = inverse_modulo(from_words({scale, prime_words}), description.p);
            to_words(inverse * radix_squared_ % description.p, {scale, prime_words});
        }
        scale_each(r, others.data(), scale);
    }

    void frobenius(u64* r, const u64* a) const override {
        const extension_words image = apply(frobenius_, a);
        std::copy_n(image.data(), size, r);
    }

    [[nodiscard]] integer norm(const u64* a) const override {
        extension_words product = other_conjugates(a);
        multiply(product.data(), product.data(), a);
        store(product.data(), product.data());
        return from_words({product.data(), prime_words});
    }

    void load(u64* r, const u64* plain) const override {
        scale_each(r, plain, radix_squared_words_.data());
    }
    void store(u64* plain, const u64* a) const override {
        static constexpr detail::prime_words one{1};
        scale_each(plain, a, one.data());
    }

private:
    using matrix = std::vector<u64>;  ///< its rows are elements

    static integer inverse_modulo(integer a, const integer& m) {
        mpz_invert(raw(a), raw(a), raw(m));
        return a;
    }

    void scale_each(u64* r, const u64* a, const u64* c) const { run_.combine(r, c, a, 1, m_); }

    [[nodiscard]] extension_words apply(const matrix& map, const u64* a) const {
        extension_words image{size};
        run_.combine(image.data(), a, map.data(), degree, m_);
        return image;
    }

    [[nodiscard]] int chain_length() const {
        return static_cast<int>(std::bit_width(degree - 1)) - 1;
    }

    /// c(k - 1), where c(m) = a^(p + p^2 + ... + p^m). Itoh and Tsujii's chain follows the bits of
    /// k - 1, by c(2m) = c(m) c(m)^(p^m) and c(m + 1) = (a c(m))^p.
    [[nodiscard]] extension_words other_conjugates(const u64* a) const {
        const std::vector<matrix>& maps = chain_.get([&] { return chain_of_maps(); });
        extension_words c = apply(frobenius_, a);
        for (int bit = chain_length(), step = 0; bit-- > 0; ++step) {
            multiply(c.data(), c.data(), apply(maps[step], c.data()).data());
            if (((degree - 1) >> bit & 1) == 0) continue;
            multiply(c.data(), c.data(), a);
            c = apply(frobenius_, c.data());
        }
        return c;
    }

    /// x -> x^(p^m), for each m that the chain doubles. Row 1 of a map is its image of t.
    [[nodiscard]] std::vector<matrix> chain_of_maps() const {
        std::vector<matrix> maps{frobenius_};
        for (int bit = chain_length() - 1; bit > 0; --bit) {
            extension_words image = apply(maps.back(), &maps.back()[size]);
            if (((degree - 1) >> bit & 1) != 0) image = apply(frobenius_, image.data());
            maps.push_back(powers_of(image));
        }
        return maps;
    }

    [[nodiscard]] extension_words frobenius_of_t() const {
        extension_words t{size};
        std::rotate_copy(one_.data(), &one_[size - prime_words], one_.data() + size, t.data());
        extension_words image = t;
        for (int bit = bit_length(description.p) - 1; bit-- > 0;) {
            multiply(image.data(), image.data(), image.data());
            if (bit_test(description.p, bit)) multiply(image.data(), image.data(), t.data());
        }
        return image;
    }

    /// The map that takes t to x.
    [[nodiscard]] matrix powers_of(const extension_words& x) const {
        matrix rows = one_;
        rows.resize(degree * size);
        for (std::size_t i = size; i < rows.size(); i += size) {
            multiply(&rows[i], &rows[i - size], x.data());
        }
        return rows;
    }

    wide_modulus m_;
    wide_operations run_{};
    integer radix_squared_;
    detail::prime_words radix_squared_words_{};
    std::vector<std::size_t> exponents_;
    std::vector<u64> values_;
    std::vector<u64> one_;
    matrix frobenius_;
    lazy<std::vector<matrix>> chain_;
};

}  // namespace ecmath::detail
