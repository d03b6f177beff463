// The bodies of genus2/surface.hpp.
#pragma once

#include <ecmath/genus2/detail/surface_values.hpp>
#include <ecmath/genus2/igusa.hpp>
#include <ecmath/genus2/surface.hpp>
#include <ecmath/genus2/weil_numbers.hpp>
#include <ecmath/kummer/gaudry_ladder.hpp>
#include <ecmath/kummer/jacobian_map.hpp>
#include <ecmath/polynomial/factors.hpp>

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace ecmath {
namespace detail::genus2 {

/// A described surface, with the map from its Jacobian and a ladder for public scalars.
class described_surface {
public:
    using point = kummer_point<prime_element>;

    described_surface(const prime_field& field, const surface_description& described)
        : map_{kummer_surface{field, point_of(field, described.theta)},
               {to_element(field, described.rosenhain[0]),
                to_element(field, described.rosenhain[1]),
                to_element(field, described.rosenhain[2])}},
          ladder_{map_.surface()} {}

    [[nodiscard]] const kummer_surface<prime_field>& surface() const { return map_.surface(); }

    [[nodiscard]] bool kills(const integer& k, const point& p) const {
        return same_point(multiple(k, p), surface().identity()).reveal();
    }

    /// As find_base_point describes.
    [[nodiscard]] std::optional<point> base_point(const genus2_curve& model) const {
        const prime_field& field = model.field();
        const prime_element lead = model.f()[5];
        for (prime_element x = field.from_int(2); !is_zero(x); x += field.one()) {
            const auto y = sqrt_vartime(model.f()(x));
            if (!y || is_zero(*y)) continue;
            const point image = map_({{-x, field.one()}, {*y}}, inverse_vartime(field, lead));
            if (has_zero_coordinate(image).reveal()) continue;
            point base = multiple(16, image);
            if (!has_zero_coordinate(base).reveal() && !surface().is_node(base)) return base;
        }
        return std::nullopt;
    }

private:
    [[nodiscard]] point multiple(const integer& k, const point& p) const {
        return ladder_.multiply(scalar_bytes(k), p, portable_words{});
    }

    jacobian_map<prime_field> map_;
    gaudry_ladder<kummer_surface<prime_field>> ladder_;
};

inline std::array<integer, 4> affine_coordinates(const kummer_point<prime_element>& p) {
    return {to_integer(p.x / p.t), to_integer(p.y / p.t), to_integer(p.z / p.t), 1};
}

inline void require_residues(const char* name, std::span<const integer> values, const integer& p) {
    if (std::ranges::any_of(values, [&](const integer& a) { return a < 0 || a >= p; })) {
        throw invalid_input(std::string{"an entry of "} + name + " is not between 0 and p - 1");
    }
}

}  // namespace detail::genus2

// The least root goes to infinity, and jacobian_map tries the orders of the rest.
ECMATH_API std::optional<surface_description> find_theta_constants(const genus2_curve& curve) {
    std::vector<prime_element> e = find_roots(curve.completed_square());
    if (e.size() == 6) {
        const prime_element one = curve.field().one();
        e = find_roots(curve.substitute(e[0], one, one, curve.field().zero()).completed_square());
    }
    if (e.size() != 5) return std::nullopt;
    const auto map = jacobian_map<prime_field>::find(curve.field(), {e[0], e[1], e[2], e[3], e[4]});
    if (!map) return std::nullopt;
    const auto& [lambda, mu, nu] = map->invariants();
    return surface_description{{to_integer(lambda), to_integer(mu), to_integer(nu)},
                               detail::genus2::affine_coordinates(map->surface().identity())};
}

ECMATH_API genus2_curve detail::rosenhain_curve(const prime_field& field,
                                                const surface_description& surface) {
    const auto x = polynomial<prime_field>::x(field);
    auto f = x * (x - field.one());
    for (const integer& root : surface.rosenhain) f *= x - to_element(field, root);
    return genus2_curve{f};
}

ECMATH_API std::optional<std::array<integer, 4>> detail::find_base_point(
    const genus2_curve& model, const surface_description& surface) {
    if (!is_zero(model.h()) ||
        monic(model.f()) != detail::rosenhain_curve(model.field(), surface).f()) {
        throw invalid_input("the curve is not the Rosenhain model of the surface, nor its twist");
    }
    const auto base = detail::genus2::described_surface{model.field(), surface}.base_point(model);
    if (!base) return std::nullopt;
    return detail::genus2::affine_coordinates(*base);
}

ECMATH_API void require_fitting_surface(const genus2_description& described) {
    namespace g = detail::genus2;
    if (!described.surface) {
        throw invalid_input("the curve has no Kummer surface: that needs a cofactor of 16");
    }
    if (!described.modulus.empty()) throw invalid_input("a Kummer surface needs a prime field");
    g::require_characteristic(described.p);
    const prime_field field = make_prime_field(described.p);
    const surface_description& constants = *described.surface;
    g::require_residues("rosenhain", constants.rosenhain, described.p);
    g::require_residues("theta", constants.theta, described.p);
    g::require_residues("base", constants.base, described.p);
    const g::described_surface surface{field, constants};

    const genus2_curve curve{field, described.f, described.h};
    const genus2_curve model = detail::rosenhain_curve(field, constants);
    if (igusa_invariants(curve) != igusa_invariants(model)) {
        throw invalid_input("the Rosenhain invariants are not those of the curve y^2 = f");
    }
    const integer n = described.points / 16;
    if (described.points % 32 != 16 || bit_length(n) > 2 * max_genus2_bits || !is_prime(n)) {
        throw invalid_input("the number of points is not 16 times an odd prime");
    }
    const auto base = g::point_of(field, constants.base);
    if (!surface.surface().contains(base)) throw invalid_input("the base is not on the surface");
    if (has_zero_coordinate(base).reveal()) throw invalid_input("the base has a zero coordinate");
    if (surface.surface().is_node(base) || !surface.kills(n, base)) {
        throw invalid_input("the order of the base is not the number of points over 16");
    }
    if (described.twist_points <= 0 ||
        bit_length(described.twist_points) > 2 * max_genus2_bits + 1) {
        throw invalid_input("the twist's number of points is out of range");
    }
    // Each side has its own order. In a tiny field one of them may have no usable point.
    const std::array sides{surface.base_point(model), surface.base_point(model.quadratic_twist())};
    const auto fits = [&](std::size_t side, const integer& order) {
        return !sides[side] || surface.kills(order, *sides[side]);
    };
    if (!(fits(0, n) && fits(1, described.twist_points)) &&
        !(fits(1, n) && fits(0, described.twist_points))) {
        throw invalid_input("the twist's number of points does not kill a point of the twist");
    }
}

}  // namespace ecmath
