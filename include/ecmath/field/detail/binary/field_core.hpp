// F_2^n on arrays of words: roots, traces and quadratic equations. One class serves every modulus
// policy, which supplies only its kernels. Constant time, but for the names that end in _vartime.
#pragma once

#include <ecmath/core/detail/gf2/quotient_ring.hpp>
#include <ecmath/core/detail/lazy.hpp>
#include <ecmath/field/binary/moduli.hpp>
#include <ecmath/field/detail/binary/linear_map.hpp>
#include <ecmath/field/detail/binary/quadratic_tables.hpp>

namespace ecmath::detail::gf2 {

/// In every function, the output may be one of the inputs.
class field_core : public quotient_ring {
public:
    field_core(std::vector<int> all, const ring_kernels& chosen)
        : quotient_ring(std::move(all), chosen) {
        if (!is_field()) {
            const std::string text = exponents().size() <= 12
                                         ? binary_polynomial_text(exponents())
                                         : "of degree " + std::to_string(degree());
            throw invalid_input("the polynomial " + text + " is reducible, so it defines no field");
        }
        compute_trace_vector();
    }

    /// 0 or 1.
    [[nodiscard]] u64 trace(const u64* a) const {
        u64 sum = 0;
        for (int i = 0; i < size(); ++i) sum ^= a[i] & trace_vector_[i];
        return static_cast<u64>(__builtin_parityll(sum));
    }

    /// The least i with Tr(x^i) = 1, which is 0 for odd n.
    [[nodiscard]] int trace_one_exponent() const { return trace_one_exponent_; }

    /// With a = even^2 + x odd^2, the root is even + sqrt(x) odd.
    void sqrt(u64* out, const u64* a) const {
        const root_of_x& root = root_of_x_.get([this] { return compute_root_of_x(); });
        if (size() > short_words || !kernels().hardware) return long_sqrt(out, a, root);
        u64 even[short_words], odd[short_words];
        ECMATH_GF2_UNROLL for (int i = 0; i < short_words; i += 2) {
            store(even + i, block{});
            store(odd + i, block{});
        }
        split(even, odd, a, stride());
        multiply(out, odd, root.value.data());
        add(out, out, even);
    }

    /// A z with z^2 + z = a + Tr(a) t, where t = x^trace_one_exponent().
    void quadratic_root(u64* out, const u64* a) const {
        word_buffer z = copy(a);
        if (degree() % 2 == 0) {
            z = even_quadratic_root(a);
        } else {
            for (int i = 0; i < degree() / 2; ++i) {  // the half-trace
                frobenius(z.data(), z.data(), 2);
                add(z.data(), z.data(), a);
            }
        }
        assign(out, z.data());
    }

    /// The same or that plus 1, from tables where they are of a sensible size.
    void quadratic_root_vartime(u64* out, const u64* a) const {
        if (degree() > quadratic_tables::max_degree) return quadratic_root(out, a);
        quadratic_tables_.get([this] { return quadratic_tables(*this, trace_one_exponent_); })
            .solve(out, a);
    }

    /// a^(2^k), for k >= 0. The runs of squarings that an inversion needs, (n - 1)/2, (n - 1)/4...,
    /// are read from tables.
    void frobenius_vartime(u64* out, const u64* a, int k) const {
        word_buffer value = copy(a);
        int run = degree() > max_frobenius_table_degree ? 0 : (degree() - 1) / 2;
        for (auto table = frobenius_tables_.begin(); run >= shortest_run(); ++table, run /= 2) {
            for (; k >= run; k -= run) {
                word_buffer image(size());
                table->get([&] { return frobenius_table(run); })
                    .add_image(image.data(), value.data());
                value = std::move(image);
            }
        }
        if (k > 0) return frobenius(out, value.data(), k);
        assign(out, value.data());
    }

    void invert_vartime(u64* out, const u64* a) const {
        invert(out, a, [this](u64* to, const u64* from, int k) {
            k < shortest_run() ? frobenius(to, from, k) : frobenius_vartime(to, from, k);
        });
    }

private:
    static constexpr int max_frobenius_table_degree = 2048;  // each takes n^2/2 bytes

    struct root_of_x {
        word_buffer value;
        std::vector<int> terms;  ///< its exponents, if they are so few that shifts beat a product
        bool is_short = false;   ///< SSRF: a product with an odd half needs no reduction
    };

    /// Where products are dear, it pays to use that sqrt(x) is sparse or short.
    ECMATH_NOINLINE void long_sqrt(u64* out, const u64* a, const root_of_x& root) const {
        const int half = (size() + 1) / 2;
        scratch space(4 * stride());
        u64 *const product = space.data(), *const even = product + 2 * stride();
        u64* const odd = even + stride();
        std::fill_n(product, 4 * stride(), 0);
        split(even, odd, a, size());
        if (root.terms.empty()) {
            const int root_size = root.is_short ? words_for(degree() / 2 + 2) : size();
            kernels().products->multiply(product, odd, half, root.value.data(), root_size);
        }
        for (const int e : root.terms) add_shifted(product, 2 * size(), odd, half, e);
        if (root.is_short) return add(out, product, even);
        reduce(out, product);
        add(out, out, even);
    }

    /// f'/f is the sum of Tr(x^i) / x^(i + 1).
    void compute_trace_vector() {
        const int n = degree();
        std::vector<u64> derivative(2 * size());
        for (const int e : exponents()) {
            if (e % 2 == 1) flip(derivative.data(), n + e - 1);
        }
        const auto series =
            quotient(std::move(derivative), polynomial_of(exponents(), size() + 1), n);
        trace_vector_.resize(size());
        for (int i = n - 1; i >= 0; --i) {
            if (!bit(series.data(), n - 1 - i)) continue;
            flip(trace_vector_.data(), i);
            trace_one_exponent_ = i;
        }
    }

    /// f = even^2 + x odd^2 = 0, so sqrt(x) = even / odd.
    [[nodiscard]] root_of_x compute_root_of_x() const {
        word_buffer even(size()), odd(size());
        for (const int e : exponents()) flip(e % 2 == 0 ? even.data() : odd.data(), e / 2);
        invert(odd.data(), odd.data());
        multiply(even.data(), even.data(), odd.data());
        std::vector<int> terms = exponents_of({even.data(), static_cast<std::size_t>(size())});
        const bool is_short = !terms.empty() && degree() / 2 + terms.front() <= degree();
        const int most_shifts = (kernels().hardware ? 1 : 16) * size();
        if (std::ssize(terms) > most_shifts) terms.clear();
        return {std::move(even), std::move(terms), is_short};
    }

    /// z(n), where z(k) is the sum of a^(2^i) t^(2^j) over i < j < k. With s(a, k) the sum of the
    /// first k conjugates of a, z(k + m) = z(k) + z(m)^(2^k) + s(a, k) s(t, m)^(2^k).
    [[nodiscard]] word_buffer even_quadratic_root(const u64* a) const {
        word_buffer t(size()), z(size()), raised(size());
        flip(t.data(), trace_one_exponent_);
        word_buffer a_sum = copy(a), t_sum = t;
        const auto n = static_cast<unsigned>(degree());
        for (int i = static_cast<int>(std::bit_width(n)) - 2; i >= 0; --i) {
            const auto double_sum = [&](word_buffer& sum) {
                frobenius(raised.data(), sum.data(), static_cast<int>(n >> (i + 1)));
                add(sum.data(), sum.data(), raised.data());
            };
            double_sum(z);
            double_sum(t_sum);
            multiply(raised.data(), raised.data(), a_sum.data());
            add(z.data(), z.data(), raised.data());
            double_sum(a_sum);
            if ((n >> i & 1) == 0) continue;
            for (word_buffer* sum : {&z, &a_sum, &t_sum}) square(sum->data(), sum->data());
            multiply(raised.data(), a, t_sum.data());
            add(z.data(), z.data(), raised.data());
            add(a_sum.data(), a_sum.data(), a);
            add(t_sum.data(), t_sum.data(), t.data());
        }
        return z;
    }

    /// Reading a table costs about as much as this many squarings.
    [[nodiscard]] int shortest_run() const {
        return size() <= short_words ? 3 + size() : 2 * size();
    }

    /// The map a -> a^(2^k).
    [[nodiscard]] linear_map frobenius_table(int k) const {
        word_buffer image(size()), power(size());
        image.data()[0] = 2;
        frobenius(image.data(), image.data(), k);
        power.data()[0] = 1;
        return {degree(), size(), [&](int, u64* out) {
                    assign(out, power.data());
                    multiply(power.data(), power.data(), image.data());
                }};
    }

    std::vector<u64> trace_vector_;  ///< bit i is Tr(x^i)
    int trace_one_exponent_ = 0;
    lazy<root_of_x> root_of_x_;
    lazy<quadratic_tables> quadratic_tables_;
    std::array<lazy<linear_map>, 8> frobenius_tables_;  ///< longest run first
};

}  // namespace ecmath::detail::gf2
