// The options of the commands that factor.
#pragma once

#include "option_values.hpp"

#include <ecmath/core/factor.hpp>
#include <ecmath/tasks/messages.hpp>

#include <cmath>
#include <cstdlib>
#include <string>
#include <vector>

namespace ecmath::tool {

inline std::vector<option> with_factoring_options(std::vector<option> own) {
    own.insert(
        own.end(),
        {{"--factor-time", "SECONDS", "The most processor time to spend factoring, per curve"},
         {"--factors", "LIST", "Known factors of numbers that could not be split, with commas"}});
    return own;
}

inline factoring_options read_factoring_options(const arguments& args) {
    factoring_options factoring;
    if (const auto typed = args.find("--factor-time")) {
        std::string_view text = trimmed_text(*typed);
        if (text.ends_with('s')) text = trimmed_text(text.substr(0, text.size() - 1));
        const std::string number{text};  // Apple's library reads no double by from_chars
        char* end = nullptr;
        const double seconds = std::strtod(number.c_str(), &end);
        if (number.empty() || *end != '\0' || !std::isfinite(seconds) || seconds < 0) {
            throw invalid_input("--factor-time: " + quoted_text(*typed) +
                                " is not a number of seconds, such as 0, 2.5 or 600");
        }
        factoring.time = std::chrono::duration<double>(seconds);
    }
    factoring.factors = integer_list_option(args, "--factors");
    return factoring;
}

}  // namespace ecmath::tool
