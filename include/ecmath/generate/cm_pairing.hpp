// Searches for pairing-friendly curves. A family fixes the embedding degree, the cofactor and the
// twist, so of the criteria only the size of the order and the class number apply.
#pragma once

#include <ecmath/cm/pairing_families.hpp>
#include <ecmath/cm/search/search.hpp>

#include <cstdint>
#include <optional>
#include <string_view>

namespace ecmath {

/// A cm_search for Barreto-Naehrig curves, over a prime of this size or for this parameter x.
struct bn_family {
    int bits = 0;                        ///< The size of p in bits.
    std::optional<integer> parameter{};  ///< The parameter x, in place of a search.

    /// The candidates of a seed, as cm_search defines them.
    [[nodiscard]] ECMATH_API cm_candidates candidates(const cm_criteria& wanted,
                                                      std::string_view seed,
                                                      const run_options& = {}) const;
};

/// A cm_search for Barreto-Lynn-Scott curves with k = 12, over a prime of this size or for this
/// parameter x.
struct bls12_family {
    int bits = 0;                        ///< The size of p in bits.
    std::optional<integer> parameter{};  ///< The parameter x, in place of a search.

    /// The candidates of a seed, as cm_search defines them.
    [[nodiscard]] ECMATH_API cm_candidates candidates(const cm_criteria& wanted,
                                                      std::string_view seed,
                                                      const run_options& = {}) const;
};

/// A cm_search for curves of any polynomial family: for this parameter x, or else over a prime of
/// this size, with the x of least signed weight first. The seed orders those of equal weight.
struct sparse_family {
    pairing_family family = pairing_family::bls12;  ///< The family.
    int bits = 0;                                   ///< The size of p in bits.
    std::optional<integer> parameter{};             ///< The parameter x, in place of a search.
    int two_adicity = 0;                            ///< The order r is 1 modulo 2 to this power.

    /// The candidates of a seed, as cm_search defines them.
    [[nodiscard]] ECMATH_API cm_candidates candidates(const cm_criteria& wanted,
                                                      std::string_view seed,
                                                      const run_options& = {}) const;
};

/// A cm_search for Miyaji-Nakabayashi-Takano curves. They are too rare to come in every size, so p
/// has from `bits` to `max_bits` bits. Candidate i is D = i, unless one is given. The seed plays no
/// part.
struct mnt_family {
    int bits = 0;
    int embedding_degree = 6;                    ///< The embedding degree: 3, 4 or 6.
    std::optional<std::int64_t> discriminant{};  ///< If it is set, only this discriminant is tried.
    /// The largest size of p. With 0 it is a sixteenth more than `bits`, and at least 8 more.
    int max_bits = 0;
    std::optional<integer> parameter{};  ///< The parameter x, in place of a search.

    /// The candidates of a seed, as cm_search defines them.
    [[nodiscard]] ECMATH_API cm_candidates candidates(const cm_criteria& wanted,
                                                      std::string_view = {},
                                                      const run_options& = {}) const;
};

/// A cm_search for Cocks-Pinch curves, for any embedding degree and discriminant. A candidate is an
/// r = 1 mod k of about half as many bits as p.
struct cocks_pinch_family {
    static constexpr int max_embedding_degree = 1000;  ///< The largest embedding degree.

    int bits = 0;                   ///< The size of p in bits.
    int embedding_degree = 12;      ///< The embedding degree k, from 2.
    std::int64_t discriminant = 3;  ///< The discriminant, of either sign.
    /// A given r, such as the size of another curve's field. The candidates are then the lifts of t
    /// and v, least first; `bits` may be 0 for any size, and the seed plays no part.
    std::optional<integer> order{};

    /// The candidates of a seed, as cm_search defines them.
    [[nodiscard]] ECMATH_API cm_candidates candidates(const cm_criteria& wanted,
                                                      std::string_view seed,
                                                      const run_options& = {}) const;
};

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/generate/detail/cm/pairing_impl.hpp>
#endif
