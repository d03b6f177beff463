// F_p[x]/(f), with products by transforms. Short moduli reduce by a table, and long ones by
// Barrett's method. Variable time.
#pragma once

#include <ecmath/core/run_options.hpp>
#include <ecmath/polynomial/concepts.hpp>
#include <ecmath/polynomial/detail/cubic_norm.hpp>
#include <ecmath/polynomial/detail/graeffe_power.hpp>
#include <ecmath/polynomial/detail/half_gcd.hpp>
#include <ecmath/polynomial/detail/linear_power.hpp>
#include <ecmath/polynomial/detail/remainder_sequence.hpp>
#include <ecmath/polynomial/detail/residue_basis.hpp>

#include <algorithm>
#include <bit>
#include <memory>
#include <vector>

namespace ecmath::detail {

/// A quotient_ring. It keeps its thread's rounding mode while it lives. The basis must outlive it.
class prime_quotient_ring {
public:
    using field_type = prime_field;
    /// Coefficients, of which those from the degree of f on are zero.
    using element = word_rows;
    /// The transform of an element, worth keeping if it is used in several products.
    struct image {
        word_rows values;
    };
    /// Elements side by side.
    using table = word_rows;

    static constexpr std::size_t max_table_degree = 64;
    /// Up to here, the quadratic gcd on vectors is faster than one by long products.
    static constexpr std::size_t max_euclid_degree = 700;
    /// So few coefficients would leave most lanes of a vector idle.
    static constexpr std::size_t max_tiny_degree = 5;

    /// f is monic, and not constant.
    prime_quotient_ring(prime_field field, const residue_basis& basis,
                        std::shared_ptr<word_pool> pool, prime_polynomial f,
                        const run_options& options)
        : field_{std::move(field)},
          basis_{basis},
          kernels_{basis.kernels()},
          primes_{basis.primes()},
          pool_{std::move(pool)},
          options_{.stop = options.stop},
          f_{std::move(f)},
          n_{f_.size() - 1},
          width_{kernels_.padded(n_)},
          length_{kernels_.good_length(2 * n_)},
          cycle_{std::bit_ceil(width_)},
          work_{basis.size(), std::bit_ceil(length_) + kernels_.block()},
          quotient_{basis.zero(n_)},
          scratch_{basis.reduction_scratch()} {
        if (n_ > basis.max_degree()) throw internal_error("a modulus is too long for its basis");
    }

    [[nodiscard]] const prime_field& field() const { return field_; }
    [[nodiscard]] const prime_polynomial& modulus() const { return f_; }
    [[nodiscard]] std::size_t degree() const { return n_; }

    [[nodiscard]] element from(prime_polynomial a) const {
        a = trimmed(std::move(a));
        long_divide(basis_, a, f_);
        return basis_.pack(a, n_);
    }
    [[nodiscard]] element zero() const { return basis_.zero(n_); }
    [[nodiscard]] element one() const { return from({field().one()}); }
    [[nodiscard]] element x() const { return from({field().zero(), field().one()}); }
    [[nodiscard]] prime_polynomial lift(const element& a) const {
        return trimmed(basis_.unpack(a, n_));
    }

    [[nodiscard]] bool is_zero(const element& a) const { return basis_.leading_zeros(a, n_) == n_; }
    /// Whether a = b, or a = -b.
    [[nodiscard]] bool equal(const element& a, const element& b, bool negated = false) const {
        return is_zero(basis_.add(a, b, !negated));
    }

    element add(const element& a, const element& b) { return reduced(basis_.add(a, b, false)); }
    element subtract(const element& a, const element& b) { return reduced(basis_.add(a, b, true)); }
    /// Brings a sum of products by constants back to size.
    element reduced(element a) {
        basis_.reduce(a, a, n_, 1, scratch_);
        return a;
    }

    /// The monic gcd of a and f.
    [[nodiscard]] prime_polynomial common_factor(const element& a) const {
        prime_polynomial f = f_;
        prime_polynomial g = lift(a);
        euclid<residue_basis, prime_polynomial>{basis_, options_}.shorten(f, g, max_euclid_degree);
        return long_gcd(basis_, std::move(f), std::move(g), options_);
    }

    /// The sum of c[i] terms[i], for at most 8 terms.
    element combination(const prime_polynomial& c, const std::vector<element>& terms) {
        const word_rows weights = basis_.pack(c, c.size());
        element sum = basis_.zero(n_);
        for (std::size_t i = 0; i < c.size(); ++i) {
            if (c[i] == field().zero()) continue;
            kernels_.combine(primes_, sum, weights.from(i), terms[i], 1, width_);
        }
        return reduced(std::move(sum));
    }

    image transform(const element& a) {
        prepare();
        return {transformed(a, length_)};
    }

    element multiply(const image& a, const image& b) {
        kernels_.multiply(primes_, work_, a.values, b.values, length_);
        return remainder();
    }
    element multiply(const element& a, const image& b) {
        load_product(a, b);
        return remainder();
    }
    element multiply(const element& a, const element& b) { return multiply(a, transform(b)); }
    element square(const element& a) {
        prepare();
        load_square(a);
        return remainder();
    }
    /// ab - cd, with one reduction.
    element cross(const image& a, const image& b, const image& c, const image& d) {
        kernels_.multiply(primes_, work_, a.values, b.values, length_);
        kernels_.multiply_add(primes_, work_, c.values, d.values, length_, true);
        return remainder();
    }

    /// x^e: as many leading bits as memory allows by Graeffe's iteration, and the rest by squares.
    /// A product by x only moves coefficients, so it joins a square before that is reduced.
    element power_of_x(const integer& e) {
        if (n_ <= max_tiny_degree)
            return from(linear_power(field(), f_, field().zero(), e, options_));
        word_rows monomial = basis_.pack({field().zero(), field().one()}, 2);
        int bit = bit_length(e);
        element r = basis_.zero(n_);
        graeffe_power graeffe{basis_, n_};
        if (const int bits = std::min(bit, graeffe.max_bits()); bits >= 32) {
            bit -= bits;
            r = graeffe(f_, e >> bit, *pool_, options_);
        } else {
            std::size_t start = 0;
            while (bit > 0 && 2 * start + 1 < n_) start = 2 * start + mpz_tstbit(raw(e), --bit);
            for (std::size_t i = 0; i < basis_.size(); ++i) r[i][start] = monomial[i][1];
        }
        if (bit == 0) return r;
        const image shift = transform(monomial);
        while (bit-- > 0) {
            load_square(r);
            if (mpz_tstbit(raw(e), bit) != 0)
                kernels_.multiply(primes_, work_, work_, shift.values, length_);
            remainder_into(r);
        }
        return r;
    }

    /// c^e, for a monic cubic c. It is a root of its characteristic polynomial g, so c^e is u^e mod
    /// g at u = c.
    element power_of_cubic(const prime_polynomial& c, const integer& e) {
        if (!graeffe_serves(e, 100) || c[2] != field().zero()) return power(from(c), e);
        prime_quotient_ring values = with_modulus(cubic_norm(basis_, f_, c[1], c[0]));
        return substitution{*this, from(c), 1}(values.power_of_x(e));
    }

    /// A power of x + c is one of y modulo f(y - c).
    element power(const element& a, const integer& e) {
        const prime_polynomial base = lift(a);
        if (base.size() == 1) return from({pow(base[0], e)});
        if (base.size() == 2 && base[1] == field().one()) {
            if (n_ <= max_tiny_degree) return from(linear_power(field(), f_, base[0], e, options_));
            if (graeffe_serves(e, 40) && characteristic(field()) > n_) {
                prime_quotient_ring moved = with_modulus(translate(f_, -base[0]));
                return from(translate(moved.lift(moved.power_of_x(e)), base[0]));
            }
        }
        return raise_by_windows(
            a, words_of(e), one(), [&](const element& b) { return transform(b); },
            [&](element& r) {
                load_square(r);
                remainder_into(r);
            },
            [&](element& r, const image& b) {
                load_product(r, b);
                remainder_into(r);
            });
    }

    [[nodiscard]] table make_table(std::size_t m) const { return {basis_.size(), m * width_}; }
    void set_row(table& rows, std::size_t i, const element& a) const {
        kernels_.copy(primes_, rows.to(i * width_), a, width_);
    }
    element combine(element sum, const element& a, std::size_t first, const table& rows) {
        const std::size_t terms = std::min(rows.width() / width_, n_ - first);
        kernels_.combine(primes_, sum, a.from(first), rows, terms, width_);
        return reduced(std::move(sum));
    }

private:
    [[nodiscard]] prime_quotient_ring with_modulus(prime_polynomial g) const {
        return {field_, basis_, pool_, std::move(g), options_};
    }

    /// Whether Graeffe's iteration can do all of e, and e is long enough to pay for a detour.
    [[nodiscard]] bool graeffe_serves(const integer& e, int least_bits) const {
        const int bits = bit_length(e);
        return n_ >= 2 && bits >= least_bits && bits <= graeffe_power{basis_, n_}.max_bits();
    }

    /// a(x + c), for a degree below p. The coefficient of x^k, times k!, is the sum over i of
    /// a_i i! c^(i - k)/(i - k)!, which is one product.
    [[nodiscard]] prime_polynomial translate(prime_polynomial a, const prime_element& c) const {
        const std::size_t n = a.size();
        if (n <= 32) return translated(std::move(a), c);
        prime_polynomial weights(n, field().one());  // 1/i!, in the end
        prime_element count = field().zero();
        prime_element factorial = field().one();
        for (std::size_t i = 1; i < n; ++i) a[i] *= factorial *= count += weights[0];
        weights.back() = inverse_vartime(factorial);
        for (std::size_t i = n - 1; i > 1; --i, count -= weights[0])
            weights[i - 1] = weights[i] * count;
        prime_polynomial series(n, field().one());  // c^i/i!, from the top down
        prime_element power = field().one();
        for (std::size_t i = 1; i < n; ++i) series[n - 1 - i] = (power *= c) * weights[i];
        const prime_polynomial sums = basis_.product(a, series);
        for (std::size_t k = 0; k < n; ++k) a[k] = sums[n - 1 + k] * weights[k];
        return a;
    }

    /// What a remainder needs. A ring that only raises x to a power does without it.
    void prepare() {
        if (std::exchange(prepared_, true)) return;
        const word_rows packed = basis_.pack(f_, n_ + 1);
        // The table's cost is quadratic, and it must fit the second-level cache.
        const bool short_modulus = n_ <= max_table_degree && basis_.size() * n_ * width_ <= 100'000;
        short_modulus ? prepare_table(packed) : prepare_barrett(packed);
    }

    void load_square(const element& a) {
        kernels_.forward(primes_, work_, a, width_, length_);
        kernels_.multiply(primes_, work_, work_, work_, length_);
    }
    void load_product(const element& a, const image& b) {
        kernels_.forward(primes_, work_, a, width_, length_);
        kernels_.multiply(primes_, work_, work_, b.values, length_);
    }

    word_rows transformed(const word_rows& a, std::size_t length) {
        word_rows values{basis_.size(), length};
        kernels_.forward(primes_, work_, a, a.width(), length);
        kernels_.copy(primes_, values, work_, length);
        return values;
    }

    element remainder() {
        element r = basis_.zero(n_);
        remainder_into(r);
        return r;
    }

    /// work_ holds the values of some t = t0 + t1 x^n, of degree below 2n. Without the table, the
    /// quotient is q = floor(t1 floor(x^(2n - 1)/f) / x^(n - 1)). The remainder t - qf is short, so
    /// it is found modulo x^cycle - 1, where the values of t are a prefix of those at hand.
    void remainder_into(element& r) {
        check_stop(options_);
        if (table_.empty()) kernels_.copy(primes_, wrapped_, work_, cycle_);
        kernels_.inverse(primes_, work_, length_);
        basis_.reduce(quotient_, work_.from(n_), n_, length_, scratch_);
        if (!table_.empty()) {
            kernels_.combine(primes_, work_, quotient_, table_, n_, width_);
            basis_.reduce(r, work_, n_, length_, scratch_);
            return;
        }
        load_product(quotient_, reciprocal_);
        kernels_.inverse(primes_, work_, length_);
        basis_.reduce(quotient_, work_.from(n_ - 1), n_, length_, scratch_);
        kernels_.forward(primes_, work_, quotient_, width_, cycle_);
        kernels_.multiply_add(primes_, wrapped_, work_, modulus_, cycle_, true);
        kernels_.inverse(primes_, wrapped_, cycle_);
        basis_.reduce(r, wrapped_, n_, cycle_, scratch_);
    }

    /// x^(n + t) mod f for t < n, each from the one before, times the inverse transform's factor.
    void prepare_table(const word_rows& f) {
        const element first = subtract(basis_.zero(n_), prefix(f, n_));
        table_ = {basis_.size(), n_ * width_};
        element row = first;
        for (std::size_t t = 0; t < n_; ++t) {
            kernels_.copy(primes_, table_.to(t * width_), row, width_);
            for (std::size_t i = 0; i < basis_.size(); ++i) work_[i][0] = 0;
            kernels_.copy(primes_, work_.to(1), row, width_);
            kernels_.combine(primes_, work_, row.from(n_ - 1), first, 1, width_);
            basis_.reduce(row, work_, n_, 1, scratch_);
        }
        std::vector<ntt_constant> factors;
        for (const ntt_prime& prime : primes_) {
            factors.push_back(kernels_.constant(prime, std::bit_ceil(length_)));
        }
        kernels_.scale(primes_, table_, factors.data(), table_.width());
    }

    /// The first n coefficients of a.
    [[nodiscard]] word_rows prefix(const word_rows& a, std::size_t n) const {
        word_rows part = basis_.zero(n);
        for (std::size_t i = 0; i < basis_.size(); ++i) std::copy_n(a[i], n, part[i]);
        return part;
    }

    /// Newton's iteration for the series g = 1/reverse(f), whose reverse is the reciprocal.
    void prepare_barrett(const word_rows& f) {
        wrapped_ = {basis_.size(), cycle_};
        const word_rows series = basis_.add(basis_.zero(n_ + 1), basis_.reversed(f, n_ + 1), true);
        word_rows g = basis_.pack({field().one()}, n_);
        for (std::size_t known = 1; known < n_; known *= 2) {
            const std::size_t more = std::min(known, n_ - known);
            const word_rows error =
                basis_.product(prefix(series, known + more), prefix(g, known), known, more);
            const word_rows next = basis_.product(error, prefix(g, more), 0, more);
            for (std::size_t i = 0; i < basis_.size(); ++i)
                std::copy_n(next[i], more, g[i] + known);
        }
        reciprocal_ = transform(basis_.reversed(g, n_));
        modulus_ = transformed(n_ < cycle_ ? f : basis_.add(prefix(f, n_), one(), false), cycle_);
    }

    round_to_nearest rounding_;
    prime_field field_;
    const residue_basis& basis_;
    const ntt_kernels& kernels_;
    ntt_primes primes_;
    std::shared_ptr<word_pool> pool_;
    run_options options_;
    prime_polynomial f_;
    std::size_t n_;
    std::size_t width_;   ///< of an element
    std::size_t length_;  ///< of an image
    std::size_t cycle_;
    word_rows work_, wrapped_, quotient_, scratch_;
    bool prepared_ = false;
    word_rows table_;
    image reciprocal_;
    word_rows modulus_;  ///< the values of f modulo x^cycle - 1
};

}  // namespace ecmath::detail
