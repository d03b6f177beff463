// Gaudry's ladder on a Kummer surface, over any field. Constant time in the scalar; the point is
// public. It is the raw ladder, and refuses nothing: the result is right for every scalar when the
// point is on the surface and has no zero coordinate.
#pragma once

#include <ecmath/core/backend.hpp>
#include <ecmath/core/detail/message.hpp>
#include <ecmath/core/error.hpp>
#include <ecmath/field/representation.hpp>
#include <ecmath/kummer/detail/gaudry_loops.hpp>
#include <ecmath/kummer/ladder_loop.hpp>
#include <ecmath/kummer/point.hpp>
#include <ecmath/kummer/surface.hpp>

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <numeric>
#include <span>
#include <utility>

namespace ecmath {

/// The schedule for any surface: 9S + 16M a step.
struct general_constants {};

/// The schedule for a surface whose identity is these small integers: 12S + 7M a step, and 12
/// products by 1/identity and 1/dual, which must be below 2^18 when cleared of denominators.
struct small_constants {
    std::array<std::int32_t, 4> identity;  ///< The coordinates of the surface's identity.
};

/// The order of operations in a step of Gaudry's ladder.
template <class S>
concept gaudry_schedule = std::same_as<S, general_constants> || std::same_as<S, small_constants>;

/// A point together with its reciprocal, which every step of the ladder multiplies by.
template <ladder_element E>
struct prepared_point {
    kummer_point<E> point;       ///< The point.
    kummer_point<E> reciprocal;  ///< Its (1/x : 1/y : 1/z : 1/t).

    prepared_point() = default;
    /// Computes the reciprocal of p.
    prepared_point(const kummer_point<E>& p) : point{p}, reciprocal{ecmath::reciprocal(p)} {}
    /// Takes the reciprocal r, which is (1/x : 1/y : 1/z : 1/t). If it starts with 1, the ladder
    /// needs no inversion.
    prepared_point(const kummer_point<E>& p, const kummer_point<E>& r) : point{p}, reciprocal{r} {}
};

namespace detail {

/// The least integers in the ratio (1/v0 : 1/v1 : 1/v2 : 1/v3). No entry of v is zero.
inline kummer_point<small_integer> small_reciprocal(kummer_point<i64> v) {
    const i64 common = std::gcd(std::gcd(v.x, v.y), std::gcd(v.z, v.t));
    v = {v.x / common, v.y / common, v.z / common, v.t / common};
    const auto too_large = [] {
        return with_message<limit_exceeded>(
            "the surface's constants are not below 2^%d: use general_constants", gaudry_small_bits);
    };
    i64 multiple = 1;
    for (int i = 0; i < 4; ++i) {
        if (__builtin_mul_overflow(multiple / std::gcd(multiple, v[i]), std::abs(v[i]),
                                   &multiple)) {
            throw too_large();
        }
    }
    const auto entry = [&](i64 divisor) {
        if (std::abs(multiple / divisor) >> gaudry_small_bits != 0) throw too_large();
        return small_integer{static_cast<std::int32_t>(multiple / divisor)};
    };
    return {entry(v.x), entry(v.y), entry(v.z), entry(v.t)};
}

template <class Surface>
auto plan_ladder(const Surface& surface, general_constants /*schedule*/) {
    using element = typename Surface::element;
    const auto from_one = [&](const kummer_point<element>& p) {
        const kummer_point<element> r = reciprocal(p);
        const element scale = inverse_or_zero(r.x);
        return r * kummer_point{scale, scale, scale, scale};
    };
    return gaudry_plan<typename Surface::field_type, element, Surface::squared>{
        surface.field(), surface.identity(), from_one(surface.dual()),
        from_one(surface.identity())};
}

template <class Surface>
auto plan_ladder(const Surface& surface, const small_constants& schedule) {
    const auto& field = surface.field();
    const auto [a, b, c, d] = schedule.identity;
    const kummer_point given{field.from_int(a), field.from_int(b), field.from_int(c),
                             field.from_int(d)};
    if (!same_point(given, surface.identity()).reveal()) {
        throw invalid_input("the small constants are not the identity of the surface");
    }
    const kummer_point<i64> identity{a, b, c, d};
    for (int i = 0; i < 4; ++i) {
        if (std::abs(identity[i]) >> 30 != 0)
            throw limit_exceeded("a small constant is not below 2^30");
    }
    const kummer_point<i64> dual = hadamard(Surface::squared ? identity : identity * identity);
    return gaudry_plan<typename Surface::field_type, small_integer, Surface::squared>{
        field, surface.identity(), small_reciprocal(dual), small_reciprocal(identity)};
}

}  // namespace detail

/// Gaudry's ladder on one surface. `Surface` is a kummer_surface or an original_kummer_surface, and
/// points are in its coordinates. A result is projective, and its scale tells of the scalar: encode
/// it before others see it.
template <class Surface, gaudry_schedule Schedule = general_constants>
class gaudry_ladder {
public:
    /// The type of the field.
    using field_type = typename Surface::field_type;
    /// The type of the field's elements.
    using element = typename Surface::element;
    /// The type of a point.
    using point = kummer_point<element>;

    /// Throws invalid_input if small_constants are not the surface's identity, and limit_exceeded
    /// if they are too large.
    explicit gaudry_ladder(const Surface& surface, const Schedule& schedule = {})
        : surface_{surface}, plan_{detail::plan_ladder(surface, schedule)} {}

    /// The surface.
    [[nodiscard]] const Surface& surface() const { return surface_; }

    /// Returns kP. The point must be on the surface and have no zero coordinate, which is not
    /// tested.
    template <representation_choice<field_type> Choice = backend>
    [[nodiscard]] point multiply(scalar_view k, const prepared_point<element>& p,
                                 Choice choice = {}) const {
        job only{k, p.point, p.reciprocal};
        detail::dispatch<field_type, avx2_limbs>(
            choice, [&]<class R>(R) { detail::gaudry_one<R>(plan_, only); });
        return only.point;
    }

    /// Sets results[i] to k[i] p[i], filling the vector lanes. Throws invalid_input unless the
    /// three lengths are equal.
    template <representation_choice<field_type> Choice = backend>
    void multiply_all(std::span<const scalar_view> k, std::span<const prepared_point<element>> p,
                      std::span<point> results, Choice choice = {}) const {
        detail::require_equal_lengths(k.size(), p.size());
        detail::require_equal_lengths(k.size(), results.size());
        detail::dispatch<field_type, avx2_limbs>(choice, [&]<class R>(R) {
            std::array<job, detail::ladder_chunk> chunk;
            for (std::size_t first = 0; first < k.size(); first += chunk.size()) {
                const std::span jobs{chunk.data(), std::min(chunk.size(), k.size() - first)};
                for (std::size_t i = 0; i < jobs.size(); ++i) {
                    jobs[i] = {k[first + i], p[first + i].point, p[first + i].reciprocal};
                }
                detail::gaudry_many<R>(plan_, jobs);
                for (std::size_t i = 0; i < jobs.size(); ++i) results[first + i] = jobs[i].point;
            }
        });
    }

private:
    using job = detail::gaudry_job<element>;

    Surface surface_;
    decltype(detail::plan_ladder(std::declval<Surface>(), std::declval<Schedule>())) plan_;
};

}  // namespace ecmath
