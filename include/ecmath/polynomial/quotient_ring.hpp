// The best quotient rings that each field has. `polynomial`, roots, factors, SEA and isogenies all
// get their rings, and their long products, from here. Variable time.
#pragma once

#include <ecmath/core/detail/transforms/ntt.hpp>
#include <ecmath/core/run_options.hpp>
#include <ecmath/polynomial/concepts.hpp>
#include <ecmath/polynomial/detail/extension_ring.hpp>
#include <ecmath/polynomial/detail/half_gcd.hpp>
#include <ecmath/polynomial/detail/plain_ring.hpp>
#include <ecmath/polynomial/detail/prime_ring.hpp>
#include <ecmath/polynomial/detail/twin_ring.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <memory>
#include <type_traits>
#include <vector>

namespace ecmath {

/// The rings that serve any field: Karatsuba's products on lists of elements, and the schoolbook's
/// remainders. A list starts at the constant term. Threads may share one of these.
template <finite_field Field>
class plain_rings {
public:
    /// A polynomial as its coefficients.
    using list = std::vector<element_t<Field>>;
    /// The type of the rings, which models quotient_ring.
    using ring = detail::plain_quotient_ring<Field>;
    /// From this degree on, a division by a few calls of product() beats the schoolbook's.
    static constexpr std::size_t long_division_degree = 512;

    /// The rings over this field. Of the options, only the back end matters.
    explicit plain_rings(Field field, const run_options& /*options*/ = {})
        : field_{std::move(field)} {}

    /// The field.
    [[nodiscard]] const Field& field() const { return field_; }

    /// F[x]/(f), for a monic f that is not constant. Its long calls obey `options.stop`.
    [[nodiscard]] ring make_ring(list f, const run_options& options = {}) const {
        return {field_, checked_modulus(std::move(f)), options};
    }
    /// Whether `ring` is faster than a plain one for a modulus of this degree.
    [[nodiscard]] bool beats_plain(std::size_t /*degree*/) const { return false; }

    /// The product ab. Leading zeros are allowed, and are kept.
    [[nodiscard]] list product(const list& a, const list& b) const {
        return detail::list_product(field_, a, b);
    }
    /// The monic gcd, or the empty list if both are empty. Neither may have a leading zero.
    [[nodiscard]] list gcd(list a, list b, const run_options& options = {}) const {
        return detail::gcd(field_, std::move(a), std::move(b),
                           [&](std::size_t) { detail::check_stop(options); });
    }

    /// Roughly the nanoseconds of a product in the field. This and the next two steer the choice
    /// between algorithms.
    [[nodiscard]] double field_product() const { return 10 + bits() * bits() / 3000; }
    /// The same for a product in a ring of this degree.
    [[nodiscard]] double ring_product(std::size_t degree) const {
        return 2 * static_cast<double>(degree * degree) * field_product() + 200;
    }
    /// The same for x^q in such a ring.
    [[nodiscard]] double frobenius(std::size_t degree) const {
        return bits() * ring_product(degree) / (has_characteristic_two(field_) ? 3 : 1);
    }

protected:
    /// Throws invalid_input unless f is monic and not constant.
    [[nodiscard]] list checked_modulus(list f) const {
        if (f.size() < 2 || f.back() != field_.one()) {
            throw invalid_input("the modulus of a quotient ring must be monic, and not constant");
        }
        return f;
    }

private:
    [[nodiscard]] double bits() const { return bit_length(field_size(field_)); }

    Field field_;
};

/// The fastest rings of a field, with the members of plain_rings. To give a field of your own
/// better ones, specialise this: derive from plain_rings, and replace what you can improve.
///
///     const quotient_rings rings{field};
///     auto ring = rings.make_ring(f.coefficients());
///     const auto xq = ring.power_of_x(field_size(field));
template <finite_field Field>
class quotient_rings : public plain_rings<Field> {
public:
    /// The rings over this field. Of the options, only the back end matters.
    explicit quotient_rings(Field field, const run_options& options = {})
        : plain_rings<Field>{std::move(field), options} {}
};

namespace detail {

/// The time of a pass over vectors, against that on AVX2.
inline double vector_time(const ntt_kernels& kernels) {
    return kernels.block() == 2 ? 4.5 : 8 / static_cast<double>(kernels.block());
}

/// The field's own basis for polynomials up to this degree, which is made on first use.
template <class Basis, class Access, class Field>
const Basis& cached_basis(const Field& field, std::size_t degree, const ntt_kernels& kernels) {
    const std::size_t size = basis_degree_for(degree);
    return Access::tables(field).template get<Basis>(
        size << 8 | kernels.block(), [&] { return Basis{Access::borrowed(field), size, kernels}; });
}

}  // namespace detail

/// The rings over F_p, on number-theoretic transforms. Their tables stay with the field, so making
/// one is cheap.
template <>
class quotient_rings<prime_field> : public plain_rings<prime_field> {
public:
    using ring = detail::prime_quotient_ring;
    static constexpr std::size_t long_division_degree = detail::residue_basis::long_division_degree;

    explicit quotient_rings(prime_field field, const run_options& options = {})
        : plain_rings{std::move(field)}, kernels_{&detail::ntt_kernels_for(options.backend)} {}

    [[nodiscard]] ring make_ring(list f, const run_options& options = {}) const {
        f = checked_modulus(std::move(f));
        const detail::residue_basis& basis = basis_for(f.size() - 1);
        return {field(), basis, pool_, std::move(f), options};
    }
    [[nodiscard]] bool beats_plain(std::size_t degree) const {
        return degree > (field().bits() > 128 ? ring::max_tiny_degree : 8);
    }

    [[nodiscard]] list product(const list& a, const list& b) const {
        if (a.empty() || b.empty() || !detail::is_long_product(a.size(), b.size())) {
            return plain_rings::product(a, b);
        }
        return basis_for(detail::degree_for_product(*kernels_, a.size(), b.size())).product(a, b);
    }
    [[nodiscard]] list gcd(list a, list b, const run_options& options = {}) const {
        if (a.size() < b.size()) std::swap(a, b);
        detail::euclid<quotient_rings, list>{*this, options}.shorten(a, b, ring::max_euclid_degree);
        if (b.size() < 24) return plain_rings::gcd(std::move(a), std::move(b), options);
        const detail::residue_basis& basis = basis_for(b.size() - 1);
        return detail::long_gcd(basis, std::move(a), std::move(b), options);
    }

    [[nodiscard]] double field_product() const {
        const auto words = static_cast<double>(field().modulus_words().size());
        return 1.4 * words * words + 8;
    }
    /// Transforms, reductions modulo p and, for a short modulus, the table.
    [[nodiscard]] double ring_product(std::size_t degree) const {
        const std::size_t width = kernels_->padded(degree);
        const std::size_t length = kernels_->good_length(2 * degree);
        const double point = std::has_single_bit(length) ? 1.7 : 2.1;
        const double reduction = (0.2 * primes() + 0.6) * static_cast<double>(width);
        const auto points = [&](std::size_t n) { return point * static_cast<double>(n); };
        const double time =
            degree <= ring::max_table_degree
                ? points(2 * length) + 2 * reduction + 0.18 * static_cast<double>(degree * width)
                : points(4 * length + 2 * std::bit_ceil(width)) + 3 * reduction;
        return primes() * time * detail::vector_time(*kernels_);
    }
    [[nodiscard]] double frobenius(std::size_t degree) const {
        const double bits = field().bits();
        const detail::graeffe_shape shape = kernels_->graeffe_shape_for(degree);
        const auto length = static_cast<double>(shape.head + shape.tail);
        const double reductions = (0.4 * primes() + 1.2) * static_cast<double>(shape.terms);
        const double step = primes() * ((shape.tail == 0 ? 9.5 : 11) * length + reductions + 30);
        const double steps =
            std::min(bits, detail::graeffe_power::max_bytes / (16 * length * primes()));
        return steps * step * detail::vector_time(*kernels_) +
               (bits - steps) * ring_product(degree);
    }

private:
    [[nodiscard]] double primes() const { return std::ceil(field().bits() / 25.0 + 0.5); }
    [[nodiscard]] const detail::residue_basis& basis_for(std::size_t degree) const {
        return detail::cached_basis<detail::residue_basis, detail::prime_access>(field(), degree,
                                                                                 *kernels_);
    }

    const detail::ntt_kernels* kernels_;
    std::shared_ptr<detail::word_pool> pool_ = std::make_shared<detail::word_pool>();
};

/// The rings over F_p^k, on the same transforms, with one plane of coefficients for each power of
/// t.
template <>
class quotient_rings<extension_field> : public plain_rings<extension_field> {
public:
    using ring = detail::extension_quotient_ring;
    static constexpr std::size_t long_division_degree =
        detail::extension_basis::long_division_degree;

    explicit quotient_rings(extension_field field, const run_options& options = {})
        : plain_rings{std::move(field)}, kernels_{&detail::ntt_kernels_for(options.backend)} {}

    [[nodiscard]] ring make_ring(list f, const run_options& options = {}) const {
        f = checked_modulus(std::move(f));
        const detail::extension_basis& basis = basis_for(f.size() - 1);
        return {field(), basis, std::move(f), options};
    }
    /// A product of values takes k^2 steps, which the field's own does on packed words.
    [[nodiscard]] bool beats_plain(std::size_t degree) const {
        return degree > (field().degree() <= 32 ? 8U : 24U);
    }

    [[nodiscard]] list product(const list& a, const list& b) const {
        if (a.empty() || b.empty() || !detail::is_long_product(a.size(), b.size())) {
            return plain_rings::product(a, b);
        }
        return basis_for(detail::degree_for_product(*kernels_, a.size(), b.size())).product(a, b);
    }
    [[nodiscard]] list gcd(list a, list b, const run_options& options = {}) const {
        detail::euclid<quotient_rings, list>{*this, options}.shorten(a, b, 256);
        return plain_rings::gcd(std::move(a), std::move(b), options);
    }

    [[nodiscard]] double field_product() const {
        const double words = k() * std::ceil(prime_bits() / 64);
        return prime_bits() < 13 && k() > 8 ? 40 + k() * k() / 8
                                            : 12 + 0.7 * words * words + 4 * words;
    }
    /// Six transforms and three reductions for each plane, and three products of values.
    [[nodiscard]] double ring_product(std::size_t degree) const {
        const detail::extension_basis& basis = basis_for(1);
        const auto primes = static_cast<double>(basis.residues().size());
        const auto width = static_cast<double>(kernels_->padded(degree));
        const auto length = static_cast<double>(kernels_->good_length(2 * degree));
        const double values = k() * k() + static_cast<double>(basis.fold_count());
        const double time =
            k() * (9.5 * length + (0.6 * primes + 1.8) * width) + values * (0.7 * length + 15);
        return primes * time * detail::vector_time(*kernels_);
    }
    /// x^p, and k - 1 compositions.
    [[nodiscard]] double frobenius(std::size_t degree) const {
        const double compositions =
            2 * std::sqrt(static_cast<double>(degree) * (k() - 1)) + 2 * k();
        return (prime_bits() + compositions) * ring_product(degree);
    }

private:
    [[nodiscard]] double k() const { return field().degree(); }
    [[nodiscard]] double prime_bits() const { return bit_length(field().description().p); }
    /// A count over a large field would soon need the longer basis too.
    [[nodiscard]] const detail::extension_basis& basis_for(std::size_t degree) const {
        return detail::cached_basis<detail::extension_basis, detail::extension_access>(
            field(), std::max<std::size_t>(degree, field().bits() <= 128 ? 1 : 256), *kernels_);
    }

    const detail::ntt_kernels* kernels_;
};

/// A field whose run_time() gives the same field as another type, with the same to_integer, borrows
/// that type's rings. Those that are fixed at compile time do, and so may one of your own.
template <finite_field Field>
    requires requires(const Field& field) { field.run_time(); }
class quotient_rings<Field> : public plain_rings<Field> {
    using twin_rings =
        quotient_rings<std::remove_cvref_t<decltype(std::declval<const Field&>().run_time())>>;

public:
    using list = std::vector<element_t<Field>>;
    using ring = detail::twin_quotient_ring<Field, typename twin_rings::ring>;
    static constexpr std::size_t long_division_degree = 4 * twin_rings::long_division_degree;

    explicit quotient_rings(const Field& field, const run_options& options = {})
        : plain_rings<Field>{field}, twin_{field.run_time(), options} {}

    [[nodiscard]] ring make_ring(list f, const run_options& options = {}) const {
        return {this->field(), twin_, std::move(f), options};
    }
    [[nodiscard]] bool beats_plain(std::size_t degree) const { return twin_.beats_plain(degree); }

    [[nodiscard]] list product(const list& a, const list& b) const {
        if (is_short(a, b)) return plain_rings<Field>::product(a, b);
        return detail::list_over(this->field(), twin_.product(to_twin(a), to_twin(b)));
    }
    [[nodiscard]] list gcd(const list& a, const list& b, const run_options& options = {}) const {
        if (is_short(a, b)) return plain_rings<Field>::gcd(a, b, options);
        return detail::list_over(this->field(), twin_.gcd(to_twin(a), to_twin(b), options));
    }

    [[nodiscard]] double field_product() const { return twin_.field_product(); }
    [[nodiscard]] double ring_product(std::size_t n) const { return twin_.ring_product(n); }
    [[nodiscard]] double frobenius(std::size_t n) const { return twin_.frobenius(n); }

private:
    /// A conversion takes as long as some tens of products in the field.
    static bool is_short(const list& a, const list& b) { return std::min(a.size(), b.size()) < 64; }
    [[nodiscard]] auto to_twin(const list& a) const { return detail::list_over(twin_.field(), a); }

    twin_rings twin_;
};

}  // namespace ecmath
