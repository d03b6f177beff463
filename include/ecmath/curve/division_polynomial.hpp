// Division polynomials, over any finite field and in any ring that holds x. Variable time.
#pragma once

#include <ecmath/curve/weierstrass_curve.hpp>
#include <ecmath/polynomial/polynomial.hpp>

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace ecmath {
namespace detail {

/// f_n is psi_n for odd n and psi_n/psi_2 for even n. With F = psi_2^2, s_n = f_n^2 and
/// u_n = f_(n-1) f_(n+1), the abscissa of nP is
///     x - F u_n/s_n for odd n,    x - u_n/(F s_n) for even n.
///
/// A Ring has elements, and images of them that are ready for products: `from` a list of
/// coefficients, `transform`, `multiply`, and `cross` for ab - cd. It must outlive the sequence.
template <class Ring>
class division_sequence {
public:
    using element = typename Ring::element;
    using image = typename Ring::image;

    template <elliptic_curve Curve>
    division_sequence(Ring& ring, const Curve& curve)
        : ring_(ring),
          first_(first_values(ring, curve)),
          four_y_squared_(ring.transform(first_.back())),
          its_square_(ring.transform(ring.multiply(four_y_squared_, four_y_squared_))) {}

    /// F and F^2.
    [[nodiscard]] const image& four_y_squared() const { return four_y_squared_; }
    [[nodiscard]] const image& its_square() const { return its_square_; }

    element f(std::size_t n) {
        if (n <= 4) return first_[n];
        const std::size_t m = n / 2;
        if (n % 2 == 0) return ring_.cross(s(m - 1), u(m + 1), u(m - 1), s(m + 1));
        const auto scaled = [&](const image& a) {
            return ring_.transform(ring_.multiply(a, its_square_));
        };
        return m % 2 == 0 ? ring_.cross(scaled(s(m)), u(m + 1), u(m), s(m + 1))
                          : ring_.cross(s(m), u(m + 1), scaled(u(m)), s(m + 1));
    }
    const image& s(std::size_t n) {
        return remembered(s_, n, [&] { return ring_.multiply(f_image(n), f_image(n)); });
    }
    const image& u(std::size_t n) {
        return remembered(u_, n, [&] { return ring_.multiply(f_image(n - 1), f_image(n + 1)); });
    }

    /// Frees what is kept for n. It is computed again if need be.
    void forget(std::size_t n) {
        for (auto* kept : {&f_, &s_, &u_}) kept->erase(n);
    }

    struct fraction {
        element numerator, denominator;
    };
    /// The abscissa of nP, for n > 0.
    fraction abscissa(std::size_t n) {
        const image one = ring_.transform(ring_.one());
        const element psi_squared = ring_.multiply(s(n), n % 2 == 0 ? four_y_squared_ : one);
        return {ring_.cross(ring_.transform(ring_.x()), ring_.transform(psi_squared), u(n),
                            n % 2 == 0 ? one : four_y_squared_),
                psi_squared};
    }

    /// The point (x/z, y y'/z), where y' is that of P.
    struct projective {
        element x, y, z;
    };
    /// nP, for n > 0 and a1 = a3 = 0.
    projective multiple(std::size_t n) {
        const fraction x = abscissa(n);
        const image psi_squared = ring_.transform(x.denominator);
        return {ring_.multiply(x.numerator, psi_squared), f(2 * n),
                ring_.multiply(psi_squared, psi_squared)};
    }

private:
    template <class Compute>
    const image& remembered(std::map<std::size_t, image>& kept, std::size_t n,
                            const Compute& compute) {
        if (const auto found = kept.find(n); found != kept.end()) return found->second;
        return kept.emplace(n, ring_.transform(compute())).first->second;
    }
    const image& f_image(std::size_t n) {
        return remembered(f_, n, [&] { return f(n); });
    }

    /// f_0 to f_4, and F.
    template <class Curve>
    static std::vector<element> first_values(Ring& ring, const Curve& curve) {
        const auto c = [&](int value) { return curve.field().from_int(value); };
        const auto [b2, b4, b6, b8, c4, c6, discriminant] = invariants(curve);
        return {ring.from({c(0)}),
                ring.one(),
                ring.one(),
                ring.from({b8, c(3) * b6, c(3) * b4, b2, c(3)}),
                ring.from({b4 * b8 - square(b6), b2 * b8 - b4 * b6, c(10) * b8, c(10) * b6,
                           c(5) * b4, b2, c(2)}),
                ring.from({b6, b4 + b4, b2, c(4)})};
    }

    Ring& ring_;
    std::vector<element> first_;
    image four_y_squared_, its_square_;
    std::map<std::size_t, image> f_, s_, u_;
};

/// k[x], or k[x]/(modulus), as such a Ring.
template <finite_field Field>
struct plain_ring {
    using element = polynomial<Field>;
    using image = element;

    Field field;
    std::optional<element> modulus{};

    [[nodiscard]] element reduced(element a) const { return modulus ? std::move(a) % *modulus : a; }
    [[nodiscard]] element from(coefficient_list<Field> a) const {
        return reduced(element(field, std::move(a)));
    }
    [[nodiscard]] element one() const { return reduced(element::one(field)); }
    [[nodiscard]] element x() const { return reduced(element::x(field)); }
    [[nodiscard]] image transform(element a) const { return a; }
    [[nodiscard]] element multiply(const image& a, const image& b) const { return reduced(a * b); }
    [[nodiscard]] element cross(const image& a, const image& b, const image& c,
                                const image& d) const {
        return reduced(a * b - c * d);
    }
};

/// The polynomial has degree about n^2/2.
inline constexpr int max_division_index = 256;

}  // namespace detail

/// The polynomial whose roots are the abscissas of the finite points with nP = O: psi_n for odd n,
/// and psi_n psi_2 for even n. Throws invalid_input unless n > 0, and limit_exceeded past n = 256.
template <elliptic_curve Curve>
polynomial<typename Curve::field_type> division_polynomial(const Curve& curve, int n) {
    if (n < 1) throw invalid_input("a division polynomial has a positive index");
    if (n > detail::max_division_index) {
        throw limit_exceeded("the index of a division polynomial is limited to " +
                             std::to_string(detail::max_division_index));
    }
    detail::plain_ring<typename Curve::field_type> ring{curve.field()};
    detail::division_sequence values(ring, curve);
    const auto f = values.f(static_cast<std::size_t>(n));
    return n % 2 == 0 ? f * values.four_y_squared() : f;
}

}  // namespace ecmath
