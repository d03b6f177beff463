// What there is to know of a curve's group: its order, structure and generators, and the invariants
// on which its security rests.
#pragma once

#include <ecmath/core/factor.hpp>
#include <ecmath/core/run_options.hpp>
#include <ecmath/count/point_count.hpp>
#include <ecmath/curve/description.hpp>

#include <optional>
#include <vector>

namespace ecmath {

/// A number that is known exactly if a factorization was completed, and between bounds if not.
struct bounded_integer {
    integer least{};  ///< The lower bound, which is included.
    integer most{};   ///< The upper bound, which is included.

    /// Whether the two bounds agree.
    [[nodiscard]] bool exact() const { return least == most; }
};

/// The group is Z/n1, or Z/n1 x Z/n2 with n2 dividing n1.
struct group_structure {
    std::vector<integer> orders{};  ///< The list n1, or n1 and n2.
    /// Independent points of those orders. std::nullopt stands for a point without coordinates. The
    /// list is empty if making them independent needs a discrete logarithm of prime order over
    /// 2^40.
    std::vector<std::optional<point_description>> generators{};
    /// False if the number of points has a part that was not factored: a generator's order might
    /// then lack a prime of that part, each with a probability below 2^-20.
    bool generators_proved = true;
};

/// The result of analyse_curve, which the command `info` prints.
struct curve_facts {
    /// Another curve with the same j-invariant.
    struct twist {
        curve_description curve{};  ///< Its equation.
        integer points{};           ///< Its number of points.
        factorization factors{};    ///< The factors of `points` that were found.
    };

    curve_description curve{};  ///< The curve that the facts are about.
    integer points{};           ///< The number of points.
    integer trace{};            ///< The trace t of Frobenius.
    factorization factors{};    ///< The factors of `points` that were found.
    integer j{};                ///< The j-invariant.
    /// The discriminant of the Weierstrass equation; for another form, of the one that
    /// to_weierstrass gives.
    integer discriminant{};
    bool supersingular = false;  ///< Whether the characteristic divides the trace.
    /// The group's structure. It is absent if it depends on factors that were not found.
    std::optional<group_structure> structure{};

    integer frobenius_discriminant{};  ///< The discriminant t^2 - 4q of Frobenius.
    /// The fundamental discriminant of Q(sqrt(t^2 - 4q)), which is negative. Nothing if t^2 = 4q.
    std::optional<bounded_integer> cm_discriminant{};

    /// The stated order, if it is a prime that divides `points`, or else the largest prime that
    /// does, if that was found.
    std::optional<integer> subgroup_order{};
    /// The order of q modulo that prime. Nothing if there is no such prime, or it divides q.
    std::optional<bounded_integer> embedding_degree{};

    /// One curve from each other isomorphism class with this j.
    std::vector<twist> twists{};

    /// The order of the curve's generator, if it has one.
    std::optional<bounded_integer> generator_order{};
    /// The order of the point that was passed, if there was one.
    std::optional<bounded_integer> point_order{};

    /// The index of the ring of endomorphisms in the maximal order of the CM field. It has bounds
    /// if t^2 - 4q was not factored, or a prime over 61 in it was not settled. Nothing for a
    /// supersingular curve, whose ring is not commutative.
    std::optional<bounded_integer> conductor{};
};

/// Finds the facts of a curve, over every kind of field. `count` is not called if the curve's
/// stated order proves its number of points. With no time given, factoring that number gets 4
/// seconds, and all else half a second. The same arguments give the same generators. Throws
/// invalid_input if the curve is malformed or `point` is not on it, and whatever `count` throws. A
/// stated generator, order or cofactor that is wrong gets a warning.
ECMATH_API curve_facts analyse_curve(const curve_description& curve, const count_function& count,
                                     const factoring_options& factoring = {},
                                     const std::optional<point_description>& point = {},
                                     const run_options& options = {});

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/analysis/detail/facts_impl.hpp>
#endif
