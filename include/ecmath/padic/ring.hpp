// Z_q = Z_2[t]/(F), the unramified extension of the 2-adic integers whose residue field is F_2^n.
// For public data: nothing here takes constant time.
#pragma once

#include <ecmath/core/error.hpp>
#include <ecmath/core/integer.hpp>
#include <ecmath/core/run_options.hpp>
#include <ecmath/field/binary_field.hpp>
#include <ecmath/padic/detail/two_adic.hpp>
#include <ecmath/padic/element.hpp>

#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace ecmath {
namespace detail::padic {

struct kernel_table;

/// The bytes of the transform of one product at full precision: the unit of lifter_needs.
ECMATH_API std::size_t transform_bytes(int degree, int bits);

}  // namespace detail::padic

/// Which lift F of the field's polynomial defines the ring.
enum class modulus_lift : std::uint8_t {
    sparse,       ///< Its coefficients are 0 and 1. Reduction is cheap, but there is no Frobenius.
    teichmuller,  ///< Its roots are roots of unity: dense, and Frobenius is t -> t^2.
};

/// A Z_2-linear map of Z_q, made ready to be applied many times.
class padic_map {
    friend class unramified_ring;
    struct tables;
    std::shared_ptr<const tables> tables_;
};

/// The ring Z_q = Z_2[t]/(F), to a bounded precision. Every operation takes the precision of its
/// result, in bits; products may ask for up to bits(). Copies are cheap and share their tables,
/// which are built on first use. Threads may share a ring.
class unramified_ring {
public:
    /// An element of the ring.
    using element = padic_element;
    /// An element of the residue field F_2^n.
    using residue_element = binary_field<>::element;

    static constexpr int max_bits = 1 << 14;  ///< The greatest precision.

    /// The ring above this field, to `bits` bits. Throws invalid_input below one bit, and
    /// limit_exceeded above max_bits.
    ECMATH_API unramified_ring(const binary_field<>& field, int bits, modulus_lift lift,
                               const run_options& options = {});

    /// For the library's tests, which pass the kernels of a modelled instruction set.
    ECMATH_API unramified_ring(const binary_field<>& field, int bits, modulus_lift lift,
                               const run_options& options,
                               const detail::padic::kernel_table& kernels);

    /// The degree n over Z_2.
    [[nodiscard]] int degree() const { return n_; }
    /// The greatest precision that a product may ask for.
    [[nodiscard]] int bits() const { return bits_; }
    /// Which lift F is.
    [[nodiscard]] ECMATH_API modulus_lift modulus_kind() const;
    /// The field F_2^n.
    [[nodiscard]] ECMATH_API const binary_field<>& residue_field() const;
    /// The n + 1 coefficients of F, constant term first.
    [[nodiscard]] ECMATH_API std::vector<integer> modulus() const;

    /// The element with coefficients 0 and 1 above `low`, or low + 2 high.
    [[nodiscard]] ECMATH_API element lift(const residue_element& low) const;
    [[nodiscard]] ECMATH_API element lift(const residue_element& low,
                                          const residue_element& high) const;
    /// a mod 2, or any other bit of its coefficients.
    [[nodiscard]] ECMATH_API residue_element residue(const element& a, int bit = 0) const;
    /// The element with these coefficients, from the constant term. There may be fewer than n, and
    /// they may have either sign.
    [[nodiscard]] ECMATH_API element from_coefficients(const std::vector<integer>& values,
                                                       int bits) const;
    /// The coefficients of a, from the constant term.
    [[nodiscard]] ECMATH_API std::vector<integer> coefficients(const element& a) const;
    /// The coefficient of t^i.
    [[nodiscard]] ECMATH_API integer coefficient(const element& a, int i) const;
    /// The exponent of the largest power of two that divides a; a.bits() for 0.
    [[nodiscard]] ECMATH_API int valuation(const element& a) const;

    /// A linear combination, such as sum(bits, {a, -3 * b, c << 5, 1}).
    [[nodiscard]] ECMATH_API element sum(int bits, std::initializer_list<padic_term> terms) const;

    /// The product ca, for an integer c.
    [[nodiscard]] ECMATH_API element scale(const element& a, const integer& c, int bits) const;

    /// The product ab.
    [[nodiscard]] ECMATH_API element multiply(const element& a, const element& b, int bits) const;
    /// The square of a.
    [[nodiscard]] element square(const element& a, int bits) const { return multiply(a, a, bits); }
    /// ab + cd, with one reduction.
    [[nodiscard]] ECMATH_API element multiply_add(const element& a, const element& b,
                                                  const element& c, const element& d,
                                                  int bits) const;

    /// The conjugate sigma(a). This call and the next need the Teichmuller modulus.
    [[nodiscard]] ECMATH_API element frobenius(const element& a, int bits) const;
    /// sigma^-1(a) = even + S odd, where a = even(t^2) + t odd(t^2) and S = sigma^-1(t).
    [[nodiscard]] ECMATH_API element inverse_frobenius(const element& a, int bits) const;

    /// Prepares the map x -> cx. Preparing costs about one product, and each use less than half of
    /// one.
    [[nodiscard]] ECMATH_API padic_map multiplication_by(const element& c, int bits) const;
    /// Prepares the map x -> c sigma^-1(x).
    [[nodiscard]] ECMATH_API padic_map twisted_multiplication_by(const element& c, int bits) const;
    /// The image of x under a prepared map.
    [[nodiscard]] ECMATH_API element apply(const padic_map& map, const element& x, int bits) const;

    /// Tr(a), the sum of its conjugates, in [0, 2^bits).
    [[nodiscard]] ECMATH_API integer trace(const element& a, int bits) const;
    /// The vector of Tr(a t^i), so that dot(trace_form(a), b) = Tr(ab) with no reduction.
    [[nodiscard]] ECMATH_API element trace_form(const element& a, int bits) const;
    /// The vector g with dot(g, x) = dot(form, cx), for a map from multiplication_by(c). It costs
    /// as much as applying the map.
    [[nodiscard]] ECMATH_API element pull_back(const padic_map& product, const element& form,
                                               int bits) const;
    /// The sum of the products of corresponding coefficients, in [0, 2^bits).
    [[nodiscard]] ECMATH_API integer dot(const element& a, const element& b, int bits) const;

private:
    struct tables;

    [[nodiscard]] ECMATH_API const padic_map::tables& tables_of(const padic_map& map,
                                                                int bits) const;

    int n_;
    int bits_;
    std::shared_ptr<const tables> shared_;
};

// Newton's iterations. Ring is unramified_ring, or a type with the same operations.

namespace detail {

/// 1/a mod 2^bits, from y = 1/a mod 2^y.bits(). A step squares the error 1 - ay.
template <class Ring>
padic_element refine_inverse(const Ring& ring, const padic_element& a, padic_element y, int bits) {
    if (y.bits() < 1) throw invalid_input("an inverse needs at least one known bit");
    if (y.bits() >= bits) return y;
    y = refine_inverse(ring, a, std::move(y), (bits + 1) / 2);
    const int h = y.bits();
    const auto error = ring.sum(bits - h, {ring.sum(bits, {1, -ring.multiply(a, y, bits)}) >> h});
    return ring.sum(bits, {y, ring.multiply(y, error, bits - h) << h});
}

}  // namespace detail

/// 1/a mod 2^bits. Throws invalid_input unless a is a unit.
template <class Ring>
padic_element inverse(const Ring& ring, const padic_element& a, int bits) {
    const auto residue = ring.residue(a);
    if (is_zero(residue)) throw invalid_input("a multiple of 2 has no inverse in Z_q");
    const bool is_one = residue == ring.residue_field().one();
    return detail::refine_inverse(ring, a, ring.lift(is_one ? residue : inverse(residue)), bits);
}

/// The 1/sqrt(a) that is 1 mod 4, mod 2^bits. It depends on a mod 2^(bits + 1), and the ring needs
/// that precision. Throws invalid_input unless a = 1 mod 8.
template <class Ring>
padic_element inverse_sqrt(const Ring& ring, const padic_element& a, int bits) {
    if (bits <= 3) {
        if (ring.valuation(ring.sum(3, {a, -1})) < 3) {
            throw invalid_input("inverse_sqrt needs an element that is 1 mod 8");
        }
        return ring.sum(bits, {ring.sum(4, {3, -a}) >> 1});
    }
    // y += y(1 - ay^2)/2 goes from h bits to 2h - 1.
    const int h = bits / 2 + 1;
    const auto y = inverse_sqrt(ring, a, h);
    const auto error =
        ring.sum(bits + 1, {1, -ring.multiply(a, ring.square(y, bits + 1), bits + 1)});
    const auto step = ring.multiply(y, ring.sum(bits - h, {error >> (h + 1)}), bits - h);
    return ring.sum(bits, {y, step << h});
}

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/padic/detail/ring_impl.hpp>
#endif
