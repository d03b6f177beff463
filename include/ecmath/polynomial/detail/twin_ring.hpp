// F[x]/(f) for a field that is also known as another type, in that type's ring. Variable time.
#pragma once

#include <ecmath/core/run_options.hpp>
#include <ecmath/polynomial/concepts.hpp>

#include <utility>
#include <vector>

namespace ecmath::detail {

/// The same polynomial over a field of another type, which numbers its elements alike.
template <finite_field Field, class Element>
coefficient_list<Field> list_over(const Field& field, const std::vector<Element>& a) {
    coefficient_list<Field> moved;
    moved.reserve(a.size());
    for (const Element& c : a) moved.push_back(to_element(field, to_integer(c)));
    return moved;
}

/// A quotient_ring. Only lists of coefficients are converted; elements stay in the twin's form.
template <finite_field Field, quotient_ring Ring>
class twin_quotient_ring {
public:
    using field_type = Field;
    using list = coefficient_list<Field>;
    using element = typename Ring::element;
    using image = typename Ring::image;
    using table = typename Ring::table;

    template <class Rings>
    twin_quotient_ring(Field field, const Rings& twin, list f, const run_options& options)
        : field_{std::move(field)},
          f_{std::move(f)},
          ring_{twin.make_ring(list_over(twin.field(), f_), options)} {}

    [[nodiscard]] const Field& field() const { return field_; }
    [[nodiscard]] const list& modulus() const { return f_; }
    [[nodiscard]] std::size_t degree() const { return ring_.degree(); }

    [[nodiscard]] element from(const list& a) const {
        return ring_.from(list_over(ring_.field(), a));
    }
    [[nodiscard]] list lift(const element& a) const { return list_over(field_, ring_.lift(a)); }
    list common_factor(const element& a) {
        return list_over(field_, detail::common_factor(ring_, a));
    }

    [[nodiscard]] element zero() const { return ring_.zero(); }
    [[nodiscard]] element one() const { return ring_.one(); }
    [[nodiscard]] element x() const { return ring_.x(); }
    [[nodiscard]] bool is_zero(const element& a) const { return ring_.is_zero(a); }
    [[nodiscard]] bool equal(const element& a, const element& b, bool negated = false) const {
        return ring_.equal(a, b, negated);
    }
    element add(const element& a, const element& b) { return ring_.add(a, b); }
    element subtract(const element& a, const element& b) { return ring_.subtract(a, b); }
    image transform(const element& a) { return ring_.transform(a); }
    element multiply(const auto& a, const auto& b) { return ring_.multiply(a, b); }
    element square(const element& a) { return ring_.square(a); }
    element cross(const image& a, const image& b, const image& c, const image& d) {
        return ring_.cross(a, b, c, d);
    }
    element power(const element& a, const integer& e) { return ring_.power(a, e); }
    element power_of_x(const integer& e) { return ring_.power_of_x(e); }

    [[nodiscard]] table make_table(std::size_t m) const { return ring_.make_table(m); }
    void set_row(table& rows, std::size_t i, const element& a) const { ring_.set_row(rows, i, a); }
    element combine(element sum, const element& a, std::size_t first, const table& rows) {
        return ring_.combine(std::move(sum), a, first, rows);
    }

private:
    Field field_;
    list f_;
    Ring ring_;
};

}  // namespace ecmath::detail
