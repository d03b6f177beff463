// What the algorithms on polynomials ask of a ring F[x]/(f), and composition in any such ring.
#pragma once

#include <concepts>
#include <cstddef>
#include <ecmath/core/detail/coefficient_lists.hpp>
#include <ecmath/core/integer.hpp>
#include <ecmath/field/algorithms.hpp>
#include <ecmath/field/prime_field.hpp>
#include <ecmath/field/prime_integers.hpp>
#include <utility>
#include <vector>

namespace ecmath {

/// A polynomial over F_p as a plain list of coefficients, from the constant term.
using prime_polynomial = std::vector<prime_element>;

/// F[x]/(f), for a monic f that is not constant. A ring may hold scratch space, so it belongs to
/// one thread. Its elements are in whatever form is fastest, and only the ring can read them. A
/// list of coefficients starts at the constant term, and a list that is returned has no leading 0.
///
///  - from(list) reduces a polynomial of any degree, and lift(a) gives the coefficients back.
///  - equal(a, b, negated) is whether a = b or, if `negated`, a = -b.
///  - An `image` is an element that is ready for products, and transform(a) makes one. It is worth
///    keeping if it is used twice. cross(a, b, c, d) is ab - cd.
///  - power(a, e) and power_of_x(e) take any e >= 0.
///  - A `table` holds m elements t_i, which set_row(table, i, t_i) puts there. combine(sum, a,
///    first, table) is sum plus, for each i < m, t_i times the coefficient of x^(first + i) in a.
///
/// A ring that has a faster gcd than Euclid's on lists may offer it as common_factor(a).
template <class Ring>
concept quotient_ring =
    finite_field<typename Ring::field_type> &&
    requires(Ring& ring, const std::vector<element_t<typename Ring::field_type>>& list,
             const typename Ring::element& a, const typename Ring::image& u,
             typename Ring::table& table, const integer& e, std::size_t i) {
        { ring.field() } -> std::same_as<const typename Ring::field_type&>;
        { ring.modulus() } -> std::same_as<decltype(list)>;
        { ring.degree() } -> std::same_as<std::size_t>;
        { ring.zero() } -> std::same_as<typename Ring::element>;
        { ring.one() } -> std::same_as<typename Ring::element>;
        { ring.x() } -> std::same_as<typename Ring::element>;
        { ring.from(list) } -> std::same_as<typename Ring::element>;
        { ring.lift(a) } -> std::convertible_to<decltype(list)>;
        { ring.is_zero(a) } -> std::same_as<bool>;
        { ring.equal(a, a, true) } -> std::same_as<bool>;
        { ring.add(a, a) } -> std::same_as<typename Ring::element>;
        { ring.subtract(a, a) } -> std::same_as<typename Ring::element>;
        { ring.transform(a) } -> std::same_as<typename Ring::image>;
        { ring.multiply(a, a) } -> std::same_as<typename Ring::element>;
        { ring.multiply(a, u) } -> std::same_as<typename Ring::element>;
        { ring.multiply(u, u) } -> std::same_as<typename Ring::element>;
        { ring.square(a) } -> std::same_as<typename Ring::element>;
        { ring.cross(u, u, u, u) } -> std::same_as<typename Ring::element>;
        { ring.power(a, e) } -> std::same_as<typename Ring::element>;
        { ring.power_of_x(e) } -> std::same_as<typename Ring::element>;
        { ring.make_table(i) } -> std::same_as<typename Ring::table>;
        ring.set_row(table, i, a);
        { ring.combine(a, a, i, table) } -> std::same_as<typename Ring::element>;
    };

namespace detail {

/// The monic gcd of an element and the ring's modulus, as a list of coefficients.
template <quotient_ring Ring>
auto common_factor(Ring& ring, const typename Ring::element& a) {
    if constexpr (requires { ring.common_factor(a); }) {
        return ring.common_factor(a);
    } else {
        return detail::gcd(ring.field(), ring.modulus(), ring.lift(a));
    }
}

/// The product of x - r over the distinct roots r of the modulus in a field of q elements, given
/// x^q.
template <quotient_ring Ring>
auto linear_part(Ring& ring, const typename Ring::element& xq) {
    return detail::common_factor(ring, ring.subtract(xq, ring.x()));
}

}  // namespace detail

/// The map a -> a(g) for a fixed g in a quotient_ring, which must outlive it. a is cut into pieces
/// of m coefficients, each piece is a combination of the first m powers of g, and Horner's rule in
/// g^m joins them. For a modulus of degree n, m = sqrt(n uses) balances the m products of the table
/// against the n/m of each use.
template <class Ring>
class substitution {
public:
    /// An element of the ring.
    using element = typename Ring::element;

    /// Tabulates the powers of g. `uses` is how often it is expected to be called.
    substitution(Ring& ring, const element& g, std::size_t uses)
        : ring_{&ring}, m_{table_size(ring.degree(), uses)}, powers_{ring.make_table(m_)} {
        const typename Ring::image factor = ring.transform(g);
        element power = ring.one();
        for (std::size_t e = 0; e < m_; ++e) {
            ring.set_row(powers_, e, power);
            power = e == 0 ? g : ring.multiply(power, factor);
        }
        top_ = ring.transform(power);
    }

    /// Returns a(g).
    element operator()(const element& a) const {
        element r = ring_->zero();
        for (std::size_t first = (ring_->degree() - 1) / m_ * m_;; first -= m_) {
            r = ring_->combine(std::move(r), a, first, powers_);
            if (first == 0) return r;
            r = ring_->multiply(r, top_);
        }
    }

private:
    static std::size_t table_size(std::size_t n, std::size_t uses) {
        constexpr std::size_t most_coefficients = std::size_t{1} << 21;
        std::size_t m = 1;
        while (m < n && m * m < n * uses && m * n < most_coefficients) ++m;
        const std::size_t pieces = (n + m - 1) / m;
        return (n + pieces - 1) / pieces;
    }

    Ring* ring_;
    std::size_t m_;
    typename Ring::table powers_;
    typename Ring::image top_;  ///< g^m
};

}  // namespace ecmath
