// What a count by Schoof, Elkies and Atkin is given: the modular polynomials, which depend on no
// field, so that one cache serves every count; and the policy that chooses this method.
#pragma once

#include <ecmath/core/config.hpp>
#include <ecmath/core/integer.hpp>
#include <ecmath/core/run_options.hpp>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace ecmath {

namespace detail {
class modular_polynomial_store;
struct modular_polynomial;
struct modular_polynomial_access;
}  // namespace detail

/// Holds the modular polynomials that SEA needs. It is a handle: copies share one store, and may be
/// used from several threads. Polynomials are computed on first use. The state of the cache changes
/// the time that a call takes, never its result.
class modular_polynomial_cache {
public:
    /// A cache in memory only.
    ECMATH_API modular_polynomial_cache();
    /// A cache that is also read from and written to this directory, which is created (for its
    /// owner alone) when it is first needed and may be shared by several processes. Trouble with it
    /// is a warning, never an error. Throws invalid_input for an empty name.
    ECMATH_API explicit modular_polynomial_cache(std::filesystem::path directory);

    /// The directory, unless the cache is in memory only.
    [[nodiscard]] ECMATH_API const std::optional<std::filesystem::path>& directory() const;
    /// The number of polynomials in memory.
    [[nodiscard]] ECMATH_API std::size_t size() const;

private:
    friend struct detail::modular_polynomial_access;
    std::shared_ptr<detail::modular_polynomial_store> store_;
};

namespace detail {

struct modular_polynomial_access {
    /// The polynomial of the odd prime level l, valid as long as the cache.
    ECMATH_API static const modular_polynomial& get(const modular_polynomial_cache& cache,
                                                    std::size_t l, const run_options& options);
};

}  // namespace detail
/// The limit on the bits of q, for SEA in odd characteristic.
inline constexpr int max_sea_bits = 1024;

namespace detail {

/// The limit on n, for SEA over F_2^n.
inline constexpr int max_binary_sea_degree = 600;

}  // namespace detail

/// A count_policy: count_points(curve, sea{}) takes SEA even where another method is faster. It
/// cannot run for q <= 1024, or for j = 0 or 1728, and there the result names another algorithm.
/// Over F_2^n it needs count/generic.hpp, and n is at most 600.
struct sea {
    /// The name by which results and messages call it.
    static constexpr std::string_view name = "sea";

    modular_polynomial_cache cache{};  ///< Where the modular polynomials are kept.
};

namespace detail {

inline void require_sea_size(const integer& q, const integer& p) {
    const int bits = bit_length(q);
    if (p == 2 && bits - 1 > max_binary_sea_degree) {
        throw limit_exceeded(
            "SEA over F_2^n is limited to n = " + std::to_string(max_binary_sea_degree) +
            ", and n is " + std::to_string(bits - 1));
    }
    if (bits <= max_sea_bits) return;
    const std::string limit = std::to_string(max_sea_bits) + " bits";
    throw limit_exceeded(p == q ? "counting over a prime field is limited to " + limit +
                                      " (unless j is 0 or 1728), and p has " + std::to_string(bits)
                                : "SEA is limited to fields of " + limit + ", and this one has " +
                                      std::to_string(bits));
}

}  // namespace detail
}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/count/detail/modular_polynomial_cache_impl.hpp>
#endif
