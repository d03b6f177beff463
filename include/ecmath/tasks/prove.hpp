// The tasks `prove` and `verify`: certificates of primality.
#pragma once

#include <ecmath/core/config.hpp>
#include <ecmath/core/run_options.hpp>
#include <ecmath/io/certificate.hpp>
#include <ecmath/prove/prove.hpp>

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace ecmath {

struct prove_request {
    integer number{};
};

/// Give `file` or `text`, in a form that parse_proofs reads.
struct verify_request {
    std::optional<std::filesystem::path> file{};  ///< "-" is standard input
    std::optional<std::string> text{};
    std::optional<integer> number{};  ///< what one of the certificates has to prove
};

struct verify_result {
    struct entry {
        integer number{};
        bool valid = false;
        std::string detail{};  ///< for people: how it was proved, or the first fault
    };

    std::vector<entry> numbers{};  ///< one for each certificate, in order
    bool valid = false;            ///< all are
};

namespace tasks {

/// As prove_prime. The result has to_json, to_text and to_gp.
ECMATH_API prime_certificate prove(const prove_request& request, const run_options& options = {});

/// A certificate that proves nothing gives a result that is not valid. Throws invalid_input for
/// text that is no certificate at all, limit_exceeded for one that is too large, and io_error.
ECMATH_API verify_result verify(const verify_request& request, const run_options& options = {});

}  // namespace tasks

/// A line for each certificate: `number`, `verdict` (pass or fail) and `detail`.
ECMATH_API std::string to_json(const verify_result& result);
ECMATH_API std::string to_text(const verify_result& result);

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/tasks/detail/prove_impl.hpp>
#endif
