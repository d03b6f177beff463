// Moves elements, points and curves between two polynomial bases of F_2^n. Variable time.
#pragma once

#include <ecmath/core/detail/coefficient_lists.hpp>
#include <ecmath/core/run_options.hpp>
#include <ecmath/curve/curve_model.hpp>
#include <ecmath/field/binary/polynomial_search.hpp>
#include <ecmath/field/binary_field.hpp>
#include <random>

namespace ecmath {

namespace detail {

/// The largest degree for find_root and for a change of basis, which take about 2 n^2 products.
inline constexpr int max_basis_change_degree = 8192;

}  // namespace detail

namespace detail::gf2 {

inline void check_basis_change_degree(int degree) {
    if (degree <= max_basis_change_degree) return;
    throw limit_exceeded("the degree " + std::to_string(degree) + " is over the limit of " +
                         std::to_string(max_basis_change_degree) + " for a change of basis");
}

/// Berlekamp's trace algorithm. For any c, Tr(cX) is 0 at about half of the roots and 1 at the
/// others, so a gcd with it halves the polynomial.
class trace_splitter {
public:
    using element = binary_field<>::element;
    using polynomial = coefficient_list<binary_field<>>;

    /// `small` is F_2[X]/(f), of a degree from 2 that divides that of `field`.
    trace_splitter(binary_field<> field, binary_field<> small, const run_options& options)
        : field_(std::move(field)), small_(std::move(small)), options_(options) {}

    [[nodiscard]] element some_root() {
        polynomial g(small_.degree() + 1, field_.zero());
        for (const int e : small_.exponents()) g[e] = field_.one();
        std::mt19937_64 random;
        std::uint64_t products = 0;
        const auto count = [&](std::size_t more) {
            report(options_, {"field products", products += more, 0});
        };
        while (g.size() > 2) {
            polynomial a = gcd(field_, trace_polynomial(field_.random(random)), g, count);
            if (a.size() > 1) g = std::move(a);
        }
        return g[0] / g[1];
    }

private:
    /// Tr(cX) mod f. Each X^(2^i) mod f has coefficients in F_2, so it takes additions only.
    [[nodiscard]] polynomial trace_polynomial(element c) const {
        polynomial sum(small_.degree(), field_.zero());
        element power = small_.x();
        for (int i = 0; i < field_.degree(); ++i, c = square(c), power = square(power)) {
            check_stop(options_);
            const auto words = power.words();
            for (std::size_t w = 0; w < words.size(); ++w) {
                for (u64 bits = words[w]; bits != 0; bits &= bits - 1) {
                    sum[64 * w + std::countr_zero(bits)] += c;
                }
            }
        }
        return trimmed(std::move(sum));
    }

    binary_field<> field_;
    binary_field<> small_;
    const run_options& options_;
};

}  // namespace detail::gf2

/// The least root in F_2^n, as an integer, of the irreducible polynomial over F_2 with these
/// exponents. The others are its conjugates. There is none unless its degree divides n. Throws
/// invalid_input if it is reducible. It takes about 2n^2 products, and throws limit_exceeded past n
/// = 8192.
template <binary_modulus Modulus>
std::optional<binary_element<Modulus>> find_root(const binary_field<Modulus>& field,
                                                 std::vector<int> exponents,
                                                 const run_options& options = {}) {
    const binary_field<> small(std::move(exponents), field.chosen_backend());
    if (field.degree() % small.degree() != 0) return std::nullopt;
    if (small.degree() == 1) return field.from_words(small.x().words());
    if (small.exponents() == field.exponents()) return field.x();
    detail::gf2::check_basis_change_degree(field.degree());
    auto root = detail::gf2::trace_splitter(binary_field<>(field), small, options).some_root();
    auto least = root;
    for (int i = 1; i < small.degree(); ++i) {
        root = square(root);
        const auto r = root.words(), l = least.words();
        if (std::lexicographical_compare(r.rbegin(), r.rend(), l.rbegin(), l.rend())) least = root;
    }
    return field.adopt(least);
}

namespace detail::gf2 {

/// The isomorphism that sends the generator r to s, as a map on the polynomial basis.
inline linear_map isomorphism(const binary_element<runtime_modulus>& r,
                              const binary_element<runtime_modulus>& s) {
    const field_core& field = access::core(s);
    linear_system system(field.degree(), field.size());
    auto key = pow(r, 0), image = pow(s, 0);
    for (int i = 0; i < field.degree(); ++i, key *= r, image *= s) {
        system.insert(key.words().data(), image.words().data());
    }
    system.solve();
    return {field.degree(), field.size(),
            [&](int i, u64* out) { field.assign(out, system.image(i)); }};
}

}  // namespace detail::gf2

/// Moves elements, points and curves between two fields of one degree. Of the n isomorphisms, this
/// is the one that sends the least root of the standard polynomial in one field to its least root
/// in the other. So changes compose: a round trip through any number of bases gives back what it
/// started with.
template <binary_modulus From = runtime_modulus, binary_modulus To = runtime_modulus>
class basis_change {
public:
    /// Throws invalid_input unless the degrees are equal. Throws limit_exceeded past the degree
    /// 8192.
    basis_change(binary_field<From> from, binary_field<To> to, const run_options& options = {})
        : from_(std::move(from)), to_(std::move(to)) {
        if (from_.degree() != to_.degree()) {
            throw invalid_input("a change of basis needs polynomials of one degree, not " +
                                std::to_string(from_.degree()) + " and " +
                                std::to_string(to_.degree()));
        }
        detail::gf2::check_basis_change_degree(from_.degree());
        const binary_field<> source(from_), target(to_);
        auto r = source.x(), s = target.x();
        if (source != target) {
            const auto standard = standard_polynomial(source.degree(), options);
            r = *find_root(source, standard, options);
            s = *find_root(target, standard, options);
        }
        forward_ = detail::gf2::isomorphism(r, s);
        backward_ = detail::gf2::isomorphism(s, r);
    }

    /// The field that forward() starts from.
    [[nodiscard]] const binary_field<From>& from() const { return from_; }
    /// The field that forward() leads to.
    [[nodiscard]] const binary_field<To>& to() const { return to_; }

    /// The image of an element in the field to().
    [[nodiscard]] binary_element<To> forward(const binary_element<From>& a) const {
        return apply(forward_, from_.adopt(a), to_.zero());
    }

    /// The preimage of an element in the field from().
    [[nodiscard]] binary_element<From> backward(const binary_element<To>& a) const {
        return apply(backward_, to_.adopt(a), from_.zero());
    }

    /// The image of a point.
    [[nodiscard]] binary_point<To> forward(const binary_point<From>& p) const {
        if (p.infinity) return {};
        return {forward(p.x), forward(p.y)};
    }

    /// The preimage of a point.
    [[nodiscard]] binary_point<From> backward(const binary_point<To>& p) const {
        if (p.infinity) return {};
        return {backward(p.x), backward(p.y)};
    }

    /// The image of a curve.
    [[nodiscard]] binary_curve<To> forward(const binary_curve<From>& e) const {
        return {to_, forward(e.a()), forward(e.b())};
    }

    /// The preimage of a curve.
    [[nodiscard]] binary_curve<From> backward(const binary_curve<To>& e) const {
        return {from_, backward(e.a()), backward(e.b())};
    }

private:
    template <class Source, class Image>
    static Image apply(const detail::gf2::linear_map& map, const Source& a, Image zero) {
        map.add_image(detail::gf2::access::data(zero), a.words().data());
        return zero;
    }

    binary_field<From> from_;
    binary_field<To> to_;
    detail::gf2::linear_map forward_;
    detail::gf2::linear_map backward_;
};

/// The same curve and generator in the other basis. What only holds in the old one is dropped: the
/// names, the seed and the index.
ECMATH_API curve_description change_basis(const curve_description& curve,
                                          const basis_change<>& change);
ECMATH_API curve_description change_basis(const curve_description& curve,
                                          const binary_field_description& target,
                                          const run_options& options = {});

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/curve/detail/binary_basis_impl.hpp>
#endif
