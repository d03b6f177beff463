// F_q[x]/(f) for q = p^k, with products by transforms and Barrett's reduction. Variable time.
#pragma once

#include <ecmath/core/run_options.hpp>
#include <ecmath/polynomial/concepts.hpp>
#include <ecmath/polynomial/detail/extension_basis.hpp>
#include <ecmath/polynomial/detail/long_division.hpp>

#include <algorithm>
#include <bit>
#include <optional>
#include <vector>

namespace ecmath::detail {

/// A quotient_ring. It keeps its thread's rounding mode while it lives. The basis must outlive it.
class extension_quotient_ring {
public:
    using field_type = extension_field;
    using polynomial = std::vector<extension_element>;
    using element = word_rows;
    struct image {
        word_rows values;
    };
    /// By plane, and then by row.
    using table = word_rows;

    /// f is monic, and not constant.
    extension_quotient_ring(extension_field owner, const extension_basis& basis, polynomial f,
                            const run_options& options)
        : field_{std::move(owner)},
          basis_{basis},
          kernels_{basis.residues().kernels()},
          primes_{basis.residues().primes()},
          options_{.stop = options.stop},
          f_{std::move(f)},
          k_{basis.planes()},
          n_{f_.size() - 1},
          width_{kernels_.padded(n_)},
          length_{kernels_.good_length(2 * n_)},
          cycle_{std::bit_ceil(width_)},
          stride_{std::max(std::bit_ceil(length_), 2 * width_) + kernels_.block()},
          operand_{primes_.size(), k_ * stride_},
          work_{primes_.size(), 2 * k_ * stride_},
          wrapped_{primes_.size(), k_ * stride_},
          quotient_{zero()},
          plane_{primes_.size(), width_},
          scratch_{basis.residues().reduction_scratch()} {
        if (n_ > basis.residues().max_degree()) {
            throw internal_error("a modulus is too long for its basis");
        }
        reciprocal_ = transform(basis.pack(list_reciprocal(basis, f_, n_), width_));
        polynomial cyclic = f_;
        if (n_ == cycle_) {
            cyclic.pop_back();
            cyclic[0] += field().one();
        }
        modulus_ = {primes_.size(), k_ * stride_};
        forward(modulus_, basis.pack(cyclic, cycle_), cycle_);
    }
    extension_quotient_ring(const extension_quotient_ring&) = delete;
    extension_quotient_ring& operator=(const extension_quotient_ring&) = delete;
    ~extension_quotient_ring() = default;

    [[nodiscard]] const extension_field& field() const { return field_; }
    [[nodiscard]] const polynomial& modulus() const { return f_; }
    [[nodiscard]] std::size_t degree() const { return n_; }

    [[nodiscard]] element from(polynomial a) const {
        a = trimmed(std::move(a));
        long_divide(basis_, a, f_);
        return basis_.pack(a, width_);
    }
    [[nodiscard]] element zero() const { return {primes_.size(), k_ * width_}; }
    [[nodiscard]] element one() const { return from({field().one()}); }
    [[nodiscard]] element x() const { return from({field().zero(), field().one()}); }
    [[nodiscard]] polynomial lift(const element& a) const {
        return trimmed(basis_.unpack(a, width_, n_));
    }

    [[nodiscard]] bool is_zero(const element& a) const {
        for (std::size_t at = 0; at < a.width(); at += width_) {
            if (basis_.residues().leading_zeros(a.from(at), n_) < n_) return false;
        }
        return true;
    }
    /// Whether a = b, or a = -b.
    [[nodiscard]] bool equal(const element& a, const element& b, bool negated = false) const {
        return is_zero(basis_.residues().add(a, b, !negated));
    }
    element add(const element& a, const element& b) { return sum(a, b, false); }
    element subtract(const element& a, const element& b) { return sum(a, b, true); }

    image transform(const element& a) {
        image r{{primes_.size(), k_ * stride_}};
        forward(r.values, a, length_);
        return r;
    }
    element multiply(const image& a, const image& b) {
        convolve(a.values, b.values, length_);
        return remainder();
    }
    element multiply(const element& a, const image& b) {
        forward(operand_, a, length_);
        convolve(operand_, b.values, length_);
        return remainder();
    }
    element multiply(const element& a, const element& b) { return multiply(a, transform(b)); }
    element square(const element& a) {
        load_square(a);
        return remainder();
    }
    /// ab - cd, with one reduction.
    element cross(const image& a, const image& b, const image& c, const image& d) {
        convolve(c.values, d.values, length_);
        kernels_.copy(primes_, wrapped_, work_, k_ * stride_);
        convolve(a.values, b.values, length_);
        for (std::size_t at = 0; at < k_ * stride_; at += stride_) {
            kernels_.add(primes_, work_.to(at), work_.from(at), wrapped_.from(at), length_, true);
        }
        return remainder();
    }

    /// x^e. For e = q, it takes x^p and then k - 1 compositions.
    element power_of_x(const integer& e) {
        if (e != field_size(field())) return plain_power_of_x(e);
        element r = x_to_the_p();
        for (std::size_t i = 1; i < k_; ++i) r = frobenius(r);
        return r;
    }
    /// a^e. For e = (q - 1)/2, it is the product of the conjugates of a^((p - 1)/2).
    element power(const element& a, const integer& e) {
        if (e != field_size(field()) / 2 || (k_ == 2 && x_to_the_p_.empty())) {
            return plain_power(a, e);
        }
        element r = plain_power(a, characteristic(field()) / 2);
        const image first = transform(r);
        for (std::size_t i = 1; i < k_; ++i) r = multiply(frobenius(r), first);
        return r;
    }

    [[nodiscard]] table make_table(std::size_t m) const {
        return {primes_.size(), k_ * m * width_};
    }
    void set_row(table& rows, std::size_t i, const element& a) const {
        for (std::size_t j = 0; j < k_; ++j) {
            kernels_.copy(primes_, rows.to(j * (rows.width() / k_) + i * width_),
                          a.from(j * width_), width_);
        }
    }
    element combine(element sum, const element& a, std::size_t first, const table& rows) {
        const std::size_t plane = rows.width() / k_;
        const std::size_t terms = std::min(plane / width_, n_ - first);
        word_rows wide{primes_.size(), 2 * k_ * width_};
        kernels_.copy(primes_, wide, sum, sum.width());
        for (std::size_t i = 0; i < k_; ++i) {
            for (std::size_t j = 0; j < k_; ++j) {
                kernels_.combine(primes_, wide.to((i + j) * width_), a.from(i * width_ + first),
                                 rows.from(j * plane), terms, width_);
            }
        }
        basis_.fold_planes(wide, width_, width_);
        reduce(sum, wide, width_, 1);
        return sum;
    }

private:
    element sum(const element& a, const element& b, bool subtract) {
        element r = basis_.residues().add(a, b, subtract);
        reduce(r, r, width_, 1);
        return r;
    }

    void forward(word_rows& out, const word_rows& a, std::size_t length) const {
        basis_.forward(out, stride_, a, length);
    }

    /// The first n coefficients of each plane, `stride` apart, modulo p.
    void reduce(element& out, const rows_in& in, std::size_t stride, std::size_t length) {
        for (std::size_t j = 0; j < k_; ++j) {
            basis_.residues().reduce(plane_, in + j * stride, n_, length, scratch_);
            kernels_.copy(primes_, out.to(j * width_), plane_, width_);
        }
    }
    /// Takes the values in work_ to the n coefficients from `first` on.
    void interpolate(element& out, std::size_t first, std::size_t length) {
        for (std::size_t j = 0; j < k_; ++j)
            kernels_.inverse(primes_, work_.to(j * stride_), length);
        reduce(out, work_.from(first), stride_, length);
    }

    /// work_ = ab, on n values of each plane.
    void convolve(const word_rows& a, const word_rows& b, std::size_t n) {
        basis_.convolve(work_, a, b, stride_, n);
    }

    /// Of the product whose values are in work_, by Barrett's method as in prime_quotient_ring.
    element remainder() {
        check_stop(options_);
        for (std::size_t at = 0; at < k_ * stride_; at += stride_) {
            kernels_.copy(primes_, wrapped_.to(at), work_.from(at), cycle_);
        }
        interpolate(quotient_, n_, length_);
        forward(operand_, quotient_, length_);
        convolve(operand_, reciprocal_.values, length_);
        interpolate(quotient_, n_ - 1, length_);
        forward(operand_, quotient_, cycle_);
        convolve(operand_, modulus_, cycle_);
        for (std::size_t at = 0; at < k_ * stride_; at += stride_) {
            kernels_.add(primes_, work_.to(at), wrapped_.from(at), work_.from(at), cycle_, true);
        }
        element r = zero();
        interpolate(r, 0, cycle_);
        return r;
    }

    void load_square(const element& a) {
        forward(operand_, a, length_);
        convolve(operand_, operand_, length_);
    }

    /// A product by x only moves coefficients, so it joins a square before that is reduced.
    element plain_power_of_x(const integer& e) {
        const image shift = transform(basis_.pack({field().zero(), field().one()}, width_));
        int bit = bit_length(e);
        std::size_t start = 0;
        while (bit > 0 && 2 * start + 1 < n_) start = 2 * start + mpz_tstbit(raw(e), --bit);
        polynomial monomial(start + 1, field().zero());
        monomial.back() = field().one();
        element r = from(std::move(monomial));
        while (bit-- > 0) {
            load_square(r);
            for (std::size_t j = 0; j < k_ && bit_test(e, bit); ++j) {
                const rows_out plane = work_.to(j * stride_);
                kernels_.multiply(primes_, plane, plane, shift.values, length_);
            }
            r = remainder();
        }
        return r;
    }

    element plain_power(const element& a, const integer& e) {
        return raise_by_windows(
            a, words_of(e), one(), [&](const element& b) { return transform(b); },
            [&](element& r) { r = square(r); },
            [&](element& r, const image& b) { r = multiply(r, b); });
    }

    const element& x_to_the_p() {
        if (x_to_the_p_.empty()) x_to_the_p_ = plain_power_of_x(characteristic(field()));
        return x_to_the_p_;
    }
    /// a^p: the conjugates of its coefficients, at x^p.
    element frobenius(const element& a) {
        if (!at_x_to_the_p_) at_x_to_the_p_.emplace(*this, x_to_the_p(), k_ - 1);
        element conjugates = zero();
        basis_.conjugate(conjugates, a);
        reduce(conjugates, conjugates, width_, 1);
        return (*at_x_to_the_p_)(conjugates);
    }

    round_to_nearest rounding_;
    extension_field field_;
    const extension_basis& basis_;
    const ntt_kernels& kernels_;
    ntt_primes primes_;
    run_options options_;
    polynomial f_;
    std::size_t k_;
    std::size_t n_;
    std::size_t width_;   ///< of a plane of an element
    std::size_t length_;  ///< of a transform
    std::size_t cycle_;
    std::size_t stride_;  ///< between planes of values
    word_rows operand_, work_, wrapped_, quotient_, plane_, scratch_;
    image reciprocal_;
    word_rows modulus_;  ///< the values of f modulo x^cycle - 1
    element x_to_the_p_;
    std::optional<substitution<extension_quotient_ring>> at_x_to_the_p_;
};

}  // namespace ecmath::detail
