// Certificates of primality in files: as JSON, as text for people, and in PARI's syntax.
#pragma once

#include <ecmath/core/config.hpp>
#include <ecmath/prove/certificate.hpp>
#include <ecmath/prove/verify.hpp>

#include <cstddef>
#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

namespace ecmath {

namespace detail {

/// Of a file of certificates. The longest certificate within the other limits has 6 MiB.
inline constexpr std::size_t max_certificate_file_bytes = std::size_t{16} << 20;

}  // namespace detail

/// The certificate as PARI's primecert gives it: the number itself below 2^64, and otherwise [[N,
/// t, s, a, [x, y]], ...]. With a line feed.
ECMATH_API std::string to_gp(const prime_certificate& certificate);

/// The certificate as JSON on one line: `number`, and `certificate`, which is PARI's list with its
/// numbers as strings.
ECMATH_API std::string to_json(const prime_certificate& certificate);

/// The certificate for people: the number, how it is proved, and PARI's list.
ECMATH_API std::string to_text(const prime_certificate& certificate);

/// Reads one or more proofs: as to_gp, to_json or to_text writes them, in the JSON of audits that
/// were asked for proofs, as PARI's certificates by N - 1, or in Primo's format 4. PARI's syntax
/// does not state a number apart from the first step's. Nothing is verified. Throws invalid_input,
/// with the place, if the text is malformed or holds no proof, and limit_exceeded past a limit.
ECMATH_API std::vector<mixed_proof> parse_proofs(std::string_view text);
/// As parse_proofs, from a stream of at most 16 MiB.
ECMATH_API std::vector<mixed_proof> read_proofs(std::istream& in);

namespace detail {

/// The same for proofs whose steps are all elliptic. Throws invalid_input for any other.
ECMATH_API std::vector<prime_certificate> parse_certificates(std::string_view text);

ECMATH_API std::vector<prime_certificate> read_certificates(std::istream& in);

}  // namespace detail

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/io/detail/certificate_impl.hpp>
#endif
