// Isogenies of any smooth degree, held as chains of short steps, in any characteristic. Variable
// time.
#pragma once

#include <ecmath/curve/detail/velu/links.hpp>
#include <ecmath/curve/point_order.hpp>

#include <map>
#include <string>
#include <vector>

namespace ecmath {

namespace detail {

/// The largest prime in the order of a kernel's generator.
inline constexpr int max_isogeny_step = 1 << 20;

/// The largest degree of a step that has its polynomials written out: one that is given by its
/// kernel's polynomial, or whose dual is wanted.
inline constexpr int max_written_isogeny_step = 1 << 13;

}  // namespace detail

/// An isogeny of any smooth degree between two curves over one field, held as a chain of short
/// steps. Copies are cheap, and threads may share them.
template <finite_field Field>
class isogeny_chain {
public:
    /// The type of the field's elements.
    using element = element_t<Field>;
    /// The type of a point.
    using point = affine_point<element>;

    /// The identity.
    explicit isogeny_chain(const weierstrass_curve<Field>& curve);

    /// The isogeny whose kernel the point generates. Its codomain and its images are those of
    /// Velu's formulas on the whole kernel. `multiple` is a multiple of the point's order, as for
    /// point_order. Throws invalid_input as that does, and limit_exceeded if the order has a prime
    /// factor above 2^20.
    isogeny_chain(const weierstrass_curve<Field>& curve, const point& generator,
                  const std::map<integer, int>& multiple, const run_options& options = {});

    /// The isogeny of make_isogeny, which throws invalid_input if the polynomial is no kernel's.
    /// Throws limit_exceeded if its degree is above 4096.
    isogeny_chain(const weierstrass_curve<Field>& curve, const polynomial<Field>& kernel);

    /// A change of variables, of degree 1.
    isogeny_chain(const weierstrass_curve<Field>& curve, const isomorphism<element>& change);

    /// The curve where it starts.
    [[nodiscard]] const weierstrass_curve<Field>& domain() const { return domain_; }
    /// The curve where it ends.
    [[nodiscard]] const weierstrass_curve<Field>& codomain() const { return codomain_; }
    /// The degree.
    [[nodiscard]] const integer& degree() const { return degree_; }

    /// The image of a point. Throws invalid_input if the point is not on the domain.
    point operator()(point p) const;
    /// The image's abscissa, which depends on x alone, for a point of the domain or of its twist.
    /// Nothing if the point is in the kernel.
    [[nodiscard]] std::optional<element> abscissa(const element& x) const;

    /// This isogeny followed by `next`. Throws invalid_input unless that starts where this ends.
    [[nodiscard]] isogeny_chain then(const isogeny_chain& next) const;

    /// The isogeny back whose composition with this one is the multiple by the degree. For a step
    /// of degree p it is inseparable. Throws limit_exceeded for a step of a degree above 8192, and
    /// invalid_input for a polynomial's isogeny whose degree is a proper multiple of p.
    [[nodiscard]] isogeny_chain dual(const run_options& options = {}) const;

private:
    void descend(std::span<const detail::u64> primes, std::vector<point>& waiting,
                 const run_options& options);

    weierstrass_curve<Field> domain_, codomain_;
    integer degree_ = 1;
    detail::u64 longest_step_ = 1;
    std::vector<typename detail::isogeny_link<Field>::handle> links_;
};

template <finite_field Field>
isogeny_chain<Field>::isogeny_chain(const weierstrass_curve<Field>& curve)
    : domain_(curve), codomain_(curve) {}

template <finite_field Field>
isogeny_chain<Field>::isogeny_chain(const weierstrass_curve<Field>& curve, const point& generator,
                                    const std::map<integer, int>& multiple,
                                    const run_options& options)
    : isogeny_chain(curve) {
    curve.require(generator);
    degree_ = point_order(curve, generator, multiple);
    std::vector<detail::u64> primes;
    for (integer rest = degree_; const auto& entry : multiple) {
        for (const integer& l = entry.first; rest % l == 0; rest /= l) {
            if (l > detail::max_isogeny_step) {
                throw limit_exceeded(
                    "the primes of an isogeny's degree are limited to 2^20, and "
                    "the order of the kernel's generator needs " +
                    l.str());
            }
            if (!is_prime(l)) throw invalid_input(l.str() + " is not a prime");
            primes.push_back(longest_step_ = l.convert_to<detail::u64>());
        }
    }
    if (primes.empty()) return;

    // Multiples are cheaper in the short form, and Velu's formulas commute with the shift to it.
    std::optional<isomorphism<element>> shift;
    if (!curve.is_short() && characteristic(curve.field()) > 3 && primes.size() > 1) {
        shift = find_short_form(curve.field(), curve.coefficients());
        codomain_ = {curve.field(), change_variables(curve.coefficients(), *shift)};
        links_.push_back(std::make_shared<detail::isomorphism_link<Field>>(*shift, false));
    }
    std::vector<point> waiting{shift ? (*shift)(generator) : generator};
    descend(primes, waiting, options);
    if (!shift) return;
    const auto& [u, r, s, t] = *shift;
    codomain_ = {curve.field(), change_variables(codomain_.coefficients(),
                                                 isomorphism<element>{u, -r, -s, r * s - t})};
    links_.push_back(std::make_shared<detail::isomorphism_link<Field>>(*shift, true));
}

/// Divides by the last waiting point, whose order is the product of the primes, and carries the
/// others along. That point waits while a multiple of it gives the first steps. The split weighs
/// the work of carrying it through those against that of the multiplication, so n equal steps take
/// about n log n operations (De Feo, Jao and Plut).
template <finite_field Field>
void isogeny_chain<Field>::descend(std::span<const detail::u64> primes, std::vector<point>& waiting,
                                   const run_options& options) {
    while (primes.size() > 1) {
        const auto to_carry = [](detail::u64 l) {
            return l == 2 ? 1 : 3 + static_cast<double>(l) / 3;
        };
        std::size_t low = 1, high = primes.size() - 1;
        integer cofactor = primes[high];
        for (double carrying = to_carry(primes[0]); low < high;) {
            if (carrying < bit_length(cofactor)) {
                carrying += to_carry(primes[low++]);
            } else {
                cofactor *= primes[--high];
            }
        }
        waiting.push_back(codomain_.multiply_vartime(cofactor, waiting.back()));
        descend(primes.first(low), waiting, options);
        primes = primes.subspan(low);
    }
    detail::report(options, {"steps of the isogeny", links_.size()});
    const auto step =
        std::make_shared<detail::velu_link<Field>>(codomain_, waiting.back(), primes[0], options);
    waiting.pop_back();
    step->map(waiting);
    codomain_ = step->codomain();
    links_.push_back(step);
}

template <finite_field Field>
isogeny_chain<Field>::isogeny_chain(const weierstrass_curve<Field>& curve,
                                    const polynomial<Field>& kernel)
    : isogeny_chain(curve) {
    if (2 * kernel.degree() > detail::max_written_isogeny_step) {
        throw limit_exceeded("a kernel's polynomial is limited to the degree " +
                             std::to_string(detail::max_written_isogeny_step / 2) +
                             "; give the kernel's generator");
    }
    isogeny<Field> phi = make_isogeny(curve, kernel);
    codomain_ = phi.codomain;
    degree_ = longest_step_ = static_cast<detail::u64>(phi.degree());
    links_.push_back(std::make_shared<detail::formula_link<Field>>(std::move(phi)));
}

template <finite_field Field>
isogeny_chain<Field>::isogeny_chain(const weierstrass_curve<Field>& curve,
                                    const isomorphism<element>& change)
    : domain_(curve),
      codomain_(curve.field(), change_variables(curve.coefficients(), change)),
      links_{std::make_shared<detail::isomorphism_link<Field>>(change, false)} {}

template <finite_field Field>
auto isogeny_chain<Field>::operator()(point p) const -> point {
    domain_.require(p);
    for (const auto& link : links_) link->map({&p, 1});
    return p;
}

template <finite_field Field>
auto isogeny_chain<Field>::abscissa(const element& x) const -> std::optional<element> {
    point p{x, x};
    for (const auto& link : links_) link->map({&p, 1});
    return p.infinity ? std::nullopt : std::optional{p.x};
}

template <finite_field Field>
isogeny_chain<Field> isogeny_chain<Field>::then(const isogeny_chain& next) const {
    if (codomain_ != next.domain_) {
        throw invalid_input("the second isogeny does not start on the curve where the first ends");
    }
    isogeny_chain both = *this;
    both.codomain_ = next.codomain_;
    both.degree_ *= next.degree_;
    both.longest_step_ = std::max(longest_step_, next.longest_step_);
    both.links_.insert(both.links_.end(), next.links_.begin(), next.links_.end());
    return both;
}

template <finite_field Field>
isogeny_chain<Field> isogeny_chain<Field>::dual(const run_options& options) const {
    if (longest_step_ > detail::max_written_isogeny_step) {
        throw limit_exceeded("a dual is limited to steps of degree " +
                             std::to_string(detail::max_written_isogeny_step) +
                             ", and this one has " + std::to_string(longest_step_));
    }
    isogeny_chain back = *this;
    std::swap(back.domain_, back.codomain_);
    for (std::size_t i = 0; i < links_.size(); ++i) {
        detail::report(options, {"steps of the dual", i, links_.size()});
        back.links_[i] = links_[links_.size() - 1 - i]->dual(options);
    }
    return back;
}

#if defined(ECMATH_COMPILED)
extern template class isogeny_chain<any_field>;
#endif

}  // namespace ecmath
