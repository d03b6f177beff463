// The searches for a CM curve that start from a discriminant or from a prime.
#pragma once

#include <ecmath/cm/search/search.hpp>

#include <atomic>
#include <cstdint>
#include <optional>
#include <string_view>

namespace ecmath {

/// The work of a random_prime search, as Konstantinou et al. count it.
struct cm_statistics {
    std::atomic<std::uint64_t> primes = 0;  ///< The primes that were drawn.
    /// The primes for which Cornacchia's algorithm succeeded.
    std::atomic<std::uint64_t> solutions = 0;
    std::atomic<std::uint64_t> orders = 0;  ///< The numbers of points that were judged.
};

/// The cm_search of Savas, Schmidt and Koc, which chooses u and v, and tests p = (u^2 + Dv^2)/4.
/// The cost does not grow with the class number. A candidate is one v with a run of u, in which it
/// takes the first suitable curve.
struct chosen_uv {
    int bits = 0;                   ///< The size of p in bits.
    std::int64_t discriminant = 0;  ///< The discriminant, of either sign.

    /// The candidates of a seed, as cm_search defines them.
    [[nodiscard]] ECMATH_API cm_candidates candidates(const cm_criteria& given,
                                                      std::string_view seed,
                                                      const run_options& = {}) const;
};

/// The cm_search of Konstantinou, Stamatiou and Zaroliagis, which draws p, and solves 4p = u^2 +
/// Dv^2 by Cornacchia's algorithm, which succeeds for one prime in 2h. A candidate is an odd number
/// of the right size.
struct random_prime {
    int bits = 0;                   ///< The size of p in bits.
    std::int64_t discriminant = 0;  ///< The discriminant, of either sign.
    /// If it is set, it tallies the work. With several threads, that includes work beyond the
    /// result.
    cm_statistics* statistics = nullptr;

    /// The candidates of a seed, as cm_search defines them.
    [[nodiscard]] ECMATH_API cm_candidates candidates(const cm_criteria& given,
                                                      std::string_view seed,
                                                      const run_options& = {}) const;
};

/// A cm_search over a given prime. It tries the fundamental discriminants in increasing order, so
/// that candidate i is D = i, or else the one discriminant that is given. The seed plays no part.
struct given_prime {
    integer p{};                                 ///< The prime of the field.
    std::optional<std::int64_t> discriminant{};  ///< If it is set, only this discriminant is tried.

    /// The candidates of a seed, as cm_search defines them.
    [[nodiscard]] ECMATH_API cm_candidates candidates(const cm_criteria& given,
                                                      std::string_view = {},
                                                      const run_options& options = {}) const;
};

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/generate/detail/cm/discriminant_impl.hpp>
#endif
