// Messages for the clients of the tasks.
#pragma once

#include <ecmath/core/config.hpp>
#include <ecmath/core/error.hpp>

#include <exception>
#include <string>
#include <string_view>

namespace ecmath {

/// The exception's what(), with the members of a request spelled as the tool's options, so that
/// "`block_bits` needs" becomes "--block-bits needs". std::bad_alloc becomes "out of memory".
ECMATH_API std::string command_line_message(const std::exception& problem);

/// The text on one line, with nothing that commands a terminal.
ECMATH_API std::string printable_text(std::string_view text);

/// The start of a user's text, printable and in quotes.
ECMATH_API std::string quoted_text(std::string_view text);

/// The text without the white space at its ends.
ECMATH_API std::string_view trimmed_text(std::string_view text);

/// A name as the library compares names: without its case, spaces, hyphens and underscores.
ECMATH_API std::string folded_name(std::string_view name);

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/tasks/detail/messages_impl.hpp>
#endif
