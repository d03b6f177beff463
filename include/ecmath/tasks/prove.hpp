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

/// The options of the command `prove`.
struct prove_request {
    integer number{};  ///< The number to prove prime.
};

/// The options of the command `prove --verify`. Give `file` or `text`, in a form that parse_proofs
/// reads.
struct verify_request {
    std::optional<std::filesystem::path> file{};  ///< The file, where "-" is standard input.
    std::optional<std::string> text{};
    std::optional<integer> number{};  ///< A number that one of the certificates has to prove.
};

/// The result of tasks::verify.
struct verify_result {
    /// The verdict on one certificate.
    struct entry {
        integer number{};      ///< The number that it is for.
        bool valid = false;    ///< Whether it proves that number prime.
        std::string detail{};  ///< For people: how it was proved, or the first fault.
    };

    std::vector<entry> numbers{};  ///< One for each certificate, in order.
    bool valid = false;            ///< Whether all are valid.
};

namespace tasks {

/// Proves a number prime, as prove_prime does. The result has to_json, to_text and to_gp.
ECMATH_API prime_certificate prove(const prove_request& request, const run_options& options = {});

/// Verifies certificates. A certificate that proves nothing gives a result that is not valid.
/// Throws invalid_input for text that is no certificate at all, limit_exceeded for one that is too
/// large, and io_error.
ECMATH_API verify_result verify(const verify_request& request, const run_options& options = {});

}  // namespace tasks

/// A line of JSON for each certificate: `number`, `verdict` (pass or fail) and `detail`.
ECMATH_API std::string to_json(const verify_result& result);
/// The same for people.
ECMATH_API std::string to_text(const verify_result& result);

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/tasks/detail/prove_impl.hpp>
#endif
