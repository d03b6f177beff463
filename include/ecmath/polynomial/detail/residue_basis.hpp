// Polynomials over F_p as rows of residues modulo several NTT primes. A coefficient stands for a
// small signed integer, any one of its class modulo p, and never leaves this form between products.
#pragma once

#include <ecmath/core/detail/transforms/word_rows.hpp>
#include <ecmath/polynomial/concepts.hpp>
#include <ecmath/polynomial/detail/split_reducer.hpp>

#include <algorithm>
#include <bit>
#include <string>
#include <vector>

namespace ecmath::detail {

/// The degree to prepare a basis for, so that a few of them serve all polynomials. Short tables are
/// quick to make. The first is the most for which eleven 48-bit primes serve a 256-bit p.
inline std::size_t basis_degree_for(std::size_t degree) {
    constexpr std::size_t most = (std::size_t{1} << (ntt_modulus::two_adicity - 1)) - 1;
    if (degree > most) {
        throw limit_exceeded("a polynomial is limited to the degree " + std::to_string(most));
    }
    return degree <= 138   ? 138
           : degree <= 495 ? 495
                           : std::max<std::size_t>(std::bit_ceil(degree + 1), 1024) - 1;
}

/// The least max_degree of a basis that can multiply lists of these sizes.
inline std::size_t degree_for_product(const ntt_kernels& kernels, std::size_t m, std::size_t n) {
    return (kernels.padded(m) + kernels.padded(n)) / 2 - 1;
}

/// Whether transforms multiply lists of these sizes sooner than the schoolbook does.
inline bool is_long_product(std::size_t m, std::size_t n) { return m * n >= 10 * (m + n); }

/// The primes and constants for one field and polynomials up to one degree. Safe to share.
class residue_basis {
public:
    /// The primes hold a sum of this many products of reduced polynomials.
    static constexpr int max_products = 3;
    static constexpr std::size_t long_division_degree = 48;

    /// `headroom` multiplies the size of the sums that they hold.
    residue_basis(prime_field field, std::size_t max_degree, const ntt_kernels& kernels,
                  const integer& headroom = 1)
        : field_{std::move(field)},
          p_{characteristic(field_)},
          kernels_{&kernels},
          max_degree_{max_degree} {
        const round_to_nearest rounding;
        const std::size_t max_length = std::bit_ceil(2 * kernels.padded(max_degree + 1));
        integer product = 1;
        ntt_modulus modulus = kernels.modulus_bound();
        while (499 * product <= 1000 * max_products * headroom * largest_product()) {
            modulus = modulus.next();
            primes_.push_back(kernels.prepare(modulus, max_length));
            product *= modulus.m;
        }
        for (const ntt_prime& prime : primes_) {
            const integer cofactor = product / prime.m;
            cofactors_.push_back(cofactor % p_);
            crt_scales_.push_back(inverse_mod(residue(cofactor, prime), prime.m));
        }
        cofactors_.push_back(mod(-product, p_));
        prepare_reduction(max_length);
        prepare_unpacking();
        split_ = split_reducer::make(p_, primes_, kernels, max_length);
    }

    [[nodiscard]] const prime_field& field() const { return field_; }
    [[nodiscard]] const ntt_kernels& kernels() const { return *kernels_; }
    [[nodiscard]] std::size_t max_degree() const { return max_degree_; }
    /// The number of primes.
    [[nodiscard]] std::size_t size() const { return primes_.size(); }
    [[nodiscard]] ntt_primes primes() const { return primes_; }

    /// The zero polynomial, with room for n coefficients.
    [[nodiscard]] word_rows zero(std::size_t n) const { return {size(), kernels_->padded(n)}; }

    [[nodiscard]] word_rows pack(const prime_polynomial& a, std::size_t room) const {
        word_rows rows = zero(room);
        pack_into(rows, a.size(), [&](std::size_t i) { return a[i] * montgomery_unit_; });
        return rows;
    }

    /// The first n coefficients, with any leading zeros.
    [[nodiscard]] prime_polynomial unpack(const rows_in& rows, std::size_t n) const {
        return unpacked(rows, n, 1, element_weights_);
    }

    /// The same as numbers in [0, p), one to a row of `out`. `length` is as for reduce().
    void unpack_words(rows_out out, const rows_in& rows, std::size_t n, std::size_t length) const {
        for_coefficients(rows, n, length, [&](const u64* digits) {
            join(out.data, digits, number_weights_);
            out = out.below(1);
            return true;
        });
    }

    /// How many coefficients from the first on are 0 modulo p, up to n.
    [[nodiscard]] std::size_t leading_zeros(const rows_in& rows, std::size_t n) const {
        prime_words value;
        std::size_t count = 0;
        for_coefficients(rows, n, 1, [&](const u64* digits) {
            join(value.data(), digits, element_weights_);
            const bool zero = std::all_of(value.data(), value.data() + words(),
                                          [](u64 word) { return word == 0; });
            count += zero ? 1 : 0;
            return zero;
        });
        return count;
    }

    /// Of lists that may have leading zeros. They go in as aR and bR, the forms that they have.
    [[nodiscard]] prime_polynomial product(const prime_polynomial& a,
                                           const prime_polynomial& b) const {
        if (a.empty() || b.empty() || !is_long_product(a.size(), b.size())) {
            return list_product(field_, a, b);
        }
        const round_to_nearest rounding;
        const std::size_t length =
            kernels_->good_length(kernels_->padded(a.size()) + kernels_->padded(b.size()));
        const auto values_of = [&](const prime_polynomial& c) {
            word_rows rows{size(), std::bit_ceil(length) + kernels_->block()};
            pack_into(rows, c.size(), [&](std::size_t i) -> const prime_element& {
                prime_access::require_same_field(montgomery_unit_, c[i]);
                return c[i];
            });
            kernels_->forward(primes_, rows, rows, kernels_->padded(c.size()), length);
            return rows;
        };
        word_rows values = values_of(a);
        if (&a == &b) {
            kernels_->multiply(primes_, values, values, values, length);
        } else {
            kernels_->multiply(primes_, values, values, values_of(b), length);
        }
        kernels_->inverse(primes_, values, length);
        return unpacked(values, a.size() + b.size() - 1, length, product_weights_);
    }

    /// The first n coefficients of a, in the opposite order.
    [[nodiscard]] word_rows reversed(const word_rows& a, std::size_t n) const {
        word_rows part = zero(n);
        for (std::size_t i = 0; i < size(); ++i) std::reverse_copy(a[i], a[i] + n, part[i]);
        return part;
    }

    /// a + b or a - b, not reduced: it counts twice in a product.
    [[nodiscard]] word_rows add(word_rows a, const word_rows& b, bool subtract) const {
        kernels_->add(primes_, a, a, b, a.width(), subtract);
        return a;
    }

    /// Reduces n columns modulo p, dividing by the factor that an inverse transform of this length
    /// left (1 for none). The padding is cleared, as a multiple of p there would raise the degree.
    void reduce(word_rows& out, const rows_in& in, std::size_t n, std::size_t length,
                word_rows& scratch) const {
        const residue_reduction plan{primes_, &scales_[std::bit_width(length - 1) * size()],
                                     fractions_.data(), weights_.data()};
        kernels_->reduce(plan, out, in, kernels_->padded(n), scratch[0]);
        clear_from(out, n);
    }
    /// The same for at most one product, but times some constant of the basis. Both factors and
    /// the result are in the form of rescale(). Meanwhile the cache may fetch `upcoming`.
    void reduce_scaled(word_rows& out, const rows_in& in, std::size_t n, std::size_t length,
                       word_rows& scratch, std::span<const u64> upcoming) const {
        if (!split_) return reduce(out, in, n, length, scratch);
        kernels_->reduce(split_->plan(primes_, length), out, in, kernels_->padded(n), scratch[0],
                         upcoming);
        clear_from(out, n);
    }
    /// Gives each row a factor that saves work in reduce_scaled(), or takes it off again.
    [[nodiscard]] word_rows rescale(word_rows a, bool back = false) const {
        if (split_) kernels_->scale(primes_, a, split_->row_factors(back), a.width());
        return a;
    }
    [[nodiscard]] word_rows reduction_scratch() const {
        return {size() + 3, ntt_kernels::reduction_columns};
    }

    /// n coefficients of ab, from that of x^first on.
    [[nodiscard]] word_rows product(const word_rows& a, const word_rows& b, std::size_t first,
                                    std::size_t n) const {
        const std::size_t length = kernels_->good_length(a.width() + b.width());
        word_rows values{size(), std::bit_ceil(length) + kernels_->block()};
        word_rows other{size(), values.width()};
        kernels_->forward(primes_, values, a, a.width(), length);
        kernels_->forward(primes_, other, b, b.width(), length);
        kernels_->multiply(primes_, values, values, other, length);
        kernels_->inverse(primes_, values, length);
        word_rows result = zero(n);
        word_rows scratch = reduction_scratch();
        reduce(result, values.from(first), n, length, scratch);
        return result;
    }

private:
    static constexpr int digit_bits = 47;
    static constexpr std::size_t chunk = 64;  ///< columns that are converted together

    [[nodiscard]] std::size_t digit_count() const {
        return (field_.bits() + digit_bits - 1) / digit_bits;
    }

    [[nodiscard]] std::size_t words() const { return field_.modulus_words().size(); }

    /// Puts the words of n elements into rows that are zero. Each is cut into digits, which the
    /// residues of powers of two combine.
    template <class Source>
    void pack_into(word_rows& rows, std::size_t n, const Source& element) const {
        const std::size_t count = digit_count();
        const std::size_t size = words();
        aligned_words digits(count * std::min(chunk, kernels_->padded(n)));
        for (std::size_t first = 0; first < n; first += chunk) {
            const std::size_t columns = std::min(chunk, n - first);
            const std::size_t width = kernels_->padded(columns);
            if (columns < width) std::ranges::fill(digits, 0);
            for (std::size_t c = 0; c < columns; ++c) {
                const prime_element& a = element(first + c);
                const std::span value{prime_access::words(a).data(), size};
                for (std::size_t d = 0; d < count; ++d) {
                    digits[d * width + c] = bits_at(value, d * digit_bits, digit_bits);
                }
            }
            kernels_->whole_numbers(digits.data(), count * width);
            kernels_->combine(primes_, rows.to(first), digit_weights_, digits.data(), count, width);
        }
        kernels_->truncate(primes_, rows, n, kernels_->padded(n));
    }

    /// Gives f the y_i and the r of a residue_reduction for each of n columns, while it returns
    /// true. Adding m_i to each y_i, and so their number to r, keeps them all positive. `length` is
    /// as for reduce(). The columns are read in whole blocks.
    template <class F>
    void for_coefficients(const rows_in& rows, std::size_t n, std::size_t length,
                          const F& f) const {
        const std::size_t k = size();
        const std::size_t step = n <= 4 * chunk ? kernels_->block() : chunk;  // f may soon stop
        aligned_words scaled(k * (step + 1) + 1);
        u64* const digits = &scaled[k * step];
        std::vector<double> y(k * step);
        for (std::size_t first = 0; first < n; first += step) {
            const std::size_t columns = std::min(step, n - first);
            const std::size_t width = kernels_->padded(columns);
            const rows_out part{scaled.data(), step};
            kernels_->copy(primes_, part, rows + first, width);
            kernels_->scale(primes_, part, &scales_[std::bit_width(length - 1) * k], width);
            for (std::size_t i = 0; i < k; ++i) {
                kernels_->to_signed(primes_[i], &y[i * step], part[i], columns);
            }
            for (std::size_t c = 0; c < columns; ++c) {
                double fractions = 0.5 + static_cast<double>(k);
                for (std::size_t i = 0; i < k; ++i) {
                    digits[i] = static_cast<i64>(y[i * step + c]) + primes_[i].m;
                    fractions += y[i * step + c] * reciprocals_[i];
                }
                digits[k] = static_cast<i64>(fractions);
                if (!f(digits)) return;
            }
        }
    }

    /// r = the sum of digits times weights, over 2^64, modulo p. Under 2^13 digits below 2^51 keep
    /// the sum below 2^64 p, so one step of Montgomery's leaves less than 2p.
    void join(u64* r, const u64* digits, const std::vector<u64>& weights) const {
        const montgomery_modulus& m = prime_access::field(montgomery_unit_).modulus;
        const std::size_t terms = size() + 1;
        const std::size_t n = m.size;
        const u64* weight = weights.data();
        u128 sum = 0;
        u64 carry = 0;
        u64 q = 0;
        for (std::size_t j = 0; j < n; ++j, sum >>= 64) {
            for (std::size_t i = 0; i < terms; ++i) sum += u128{digits[i]} * *weight++;
            if (j == 0) q = static_cast<u64>(sum) * m.minus_inverse;
            const u128 column = u128{q} * m.p[j] + static_cast<u64>(sum) + carry;
            if (j > 0) r[j - 1] = static_cast<u64>(column);
            carry = static_cast<u64>(column >> 64);
        }
        r[n - 1] = static_cast<u64>(sum += carry);
        if (sum >> 64 == 0 && words_below(r, m.p.data(), n)) return;
        auto* const value = reinterpret_cast<mp_limb_t*>(r);
        const auto* const p = reinterpret_cast<const mp_limb_t*>(m.p.data());
        mpn_sub_n(value, value, p, static_cast<mp_size_t>(n));
    }

    [[nodiscard]] prime_polynomial unpacked(const rows_in& rows, std::size_t n, std::size_t length,
                                            const std::vector<u64>& weights) const {
        prime_polynomial result;
        result.reserve(n);
        for_coefficients(rows, n, length, [&](const u64* digits) {
            join(prime_access::writable_words(result.emplace_back(montgomery_unit_)), digits,
                 weights);
            return true;
        });
        return result;
    }

    /// An element is held as aR, and the rows of a product hold abR^2.
    void prepare_unpacking() {
        prime_element factor = to_element(field_, power_of_two(64));
        for (std::vector<u64>* weights : {&element_weights_, &number_weights_, &product_weights_}) {
            weights->resize(words() * cofactors_.size());
            for (std::size_t i = 0; i < cofactors_.size(); ++i) {
                const prime_element weight = to_element(field_, cofactors_[i]) * factor;
                for (std::size_t j = 0; j < words(); ++j) {
                    (*weights)[j * cofactors_.size() + i] = prime_access::words(weight)[j];
                }
            }
            factor *= montgomery_unit_;
        }
        for (const ntt_prime& prime : primes_)
            reciprocals_.push_back(1 / static_cast<double>(prime.m));
    }

    void clear_from(word_rows& rows, std::size_t n) const {
        kernels_->truncate(primes_, rows, n, rows.width());
    }

    static u64 residue(const integer& a, const ntt_prime& prime) {
        return mpz_fdiv_ui(raw(a), prime.m);
    }

    /// The bound on a coefficient of a product, if the primes so far were all.
    [[nodiscard]] integer largest_product() const {
        const auto hundredths = static_cast<u64>(100 * ntt_kernels::reduced_size(size()) + 1);
        const integer reduced = hundredths * p_ / 100 + 1;
        return reduced * reduced * (max_degree_ + 1);
    }

    void prepare_reduction(std::size_t max_length) {
        std::vector<integer> columns = cofactors_;
        columns.insert(columns.end(), {-p_, -(p_ << residue_reduction::split_bits)});
        for (const integer& c : cofactors_) {
            fractions_.push_back(kernels_->fraction(((c << 64) / p_).convert_to<u64>()));
        }
        digit_weights_ = {size(), digit_count()};
        scales_.resize(std::bit_width(max_length) * size());
        for (std::size_t i = 0; i < size(); ++i) {
            const ntt_prime& prime = primes_[i];
            const u64 radix = kernels_->radix(prime);
            for (u64 d = 0, weight = radix; d < digit_count(); ++d) {
                digit_weights_[i][d] = kernels_->encode(prime, weight);
                weight = multiply_mod(weight, u64{1} << digit_bits, prime.m);
            }
            for (const integer& c : columns) {
                weights_.push_back(
                    kernels_->encode(prime, multiply_mod(residue(c, prime), radix, prime.m)));
            }
            u64 scale = multiply_mod(crt_scales_[i], inverse_mod(radix, prime.m), prime.m);
            for (std::size_t at = i; at < scales_.size(); at += size()) {
                scales_[at] = kernels_->constant(prime, scale);
                scale = multiply_mod(scale, (prime.m + 1) / 2, prime.m);
            }
        }
    }

    prime_field field_;
    integer p_;
    prime_element montgomery_unit_ =
        prime_access::from_montgomery(prime_access::field(field_.one()), {1});
    const ntt_kernels* kernels_;
    std::size_t max_degree_;
    std::vector<ntt_prime> primes_;
    std::vector<integer> cofactors_;    ///< M/m_i and -M, modulo p
    std::vector<u64> crt_scales_;       ///< (M/m_i)^-1 mod m_i
    std::vector<ntt_constant> scales_;  ///< by the logarithm of the length, then by prime
    std::vector<u64> fractions_, weights_;
    /// The cofactors times 2^64 R, 2^64 and 2^64/R, word by word.
    std::vector<u64> element_weights_, number_weights_, product_weights_;
    std::vector<double> reciprocals_;  ///< 1/m_i
    word_rows digit_weights_;
    std::optional<split_reducer> split_;
};

}  // namespace ecmath::detail
