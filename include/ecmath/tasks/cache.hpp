// What the tasks keep from one call to the next.
#pragma once

#include <ecmath/core/config.hpp>
#include <ecmath/count/methods.hpp>

#include <filesystem>
#include <memory>
#include <optional>

namespace ecmath {

/// $XDG_CACHE_HOME/ecmath, or else $HOME/.cache/ecmath; nothing if neither is an absolute path.
ECMATH_API std::optional<std::filesystem::path> default_cache_directory();

/// Holds modular polynomials, in memory and on disk, and the tables of the fields that were used
/// last. Give the same one to several requests, and that work is done once. It is a handle: copies
/// share everything, and so may threads. It changes the time that a call takes, never its result.
/// No file is touched until a count needs a polynomial, and trouble with one is only a warning.
class task_cache {
public:
    /// A cache in default_cache_directory(), as the tool's is.
    ECMATH_API task_cache();
    /// A cache in this directory. Throws invalid_input if the path is empty.
    ECMATH_API explicit task_cache(const std::filesystem::path& directory);
    /// A cache that neither reads nor writes a file.
    ECMATH_API static task_cache in_memory();

    /// The directory, unless the cache is in memory only.
    [[nodiscard]] ECMATH_API std::optional<std::filesystem::path> directory() const;

    /// Its modular polynomials, for the calls below the tasks that take a modular_polynomial_cache.
    [[nodiscard]] ECMATH_API const modular_polynomial_cache& polynomials() const;

    /// Counts any curve with this cache, as counter_by_method does.
    [[nodiscard]] ECMATH_API count_function counter(count_method method = count_method::automatic,
                                                    std::optional<int> block_bits = {}) const;

    /// F_2^n with its standard polynomial, which is sought only once.
    [[nodiscard]] ECMATH_API binary_field_description
    standard_field(int degree, const run_options& options = {}) const;

private:
    struct state;
    ECMATH_API explicit task_cache(const modular_polynomial_cache& polynomials);

    std::shared_ptr<state> state_;
};

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/tasks/detail/cache_impl.hpp>
#endif
