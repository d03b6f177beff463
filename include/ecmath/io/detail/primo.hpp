// Primo's certificates of format 4, which PARI and CM write too. A section [Candidate] holds N, and
// the sections [1], [2], ... a step each. Each step's N is the prime that the one before it needs.
#pragma once

#include <ecmath/core/detail/text.hpp>
#include <ecmath/io/detail/proof_limits.hpp>

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ecmath::detail {

inline constexpr std::string_view primo_heading = "PRIMO - Primality Certificate";

struct primo_section {
    std::string_view name;
    std::size_t line;
    std::multimap<std::string_view, std::string_view> values{};

    [[nodiscard]] bool has(std::string_view key) const { return values.contains(key); }

    [[noreturn]] void refuse(const std::string& problem) const {
        throw invalid_input("malformed certificate: the section " + excerpt(name) + " at line " +
                            std::to_string(line) + " " + problem);
    }

    /// Primo marks hex by $, and PARI by 0x.
    [[nodiscard]] integer number(const std::string& key) const {
        if (values.count(key) != 1) refuse((has(key) ? "repeats " : "has no ") + key);
        const std::string_view whole = values.find(key)->second;
        std::string_view digits = whole;
        const auto take = [&](std::string_view prefix) {
            const bool there = digits.starts_with(prefix);
            digits.remove_prefix(there ? prefix.size() : 0);
            return there;
        };
        const bool negative = take("-");
        const bool hex = take("$") || take("0x");
        if (digits.empty() || !std::ranges::all_of(digits, hex ? is_hex_digit : is_digit)) {
            refuse("has " + excerpt(whole) + " for " + key + ", which is not a number");
        }
        const integer size = proof_number(digits, hex ? 16 : 10);
        return negative ? -size : size;
    }
};

/// Lines that are neither a heading nor KEY=VALUE are comments.
inline std::vector<primo_section> primo_sections(std::string_view text) {
    std::vector<primo_section> sections;
    std::size_t number = 0;
    for (const std::string_view line : split(text, text.find('\n') < text.size() ? "\n" : "\r")) {
        ++number;
        const std::size_t sign = line.find('=');
        if (line.starts_with('[') && line.ends_with(']')) {
            sections.push_back({line.substr(1, line.size() - 2), number});
        } else if (sign < line.size() && !sections.empty()) {
            sections.back().values.emplace(trimmed(line.substr(0, sign)),
                                           trimmed(line.substr(sign + 1)));
        }
    }
    return sections;
}

/// The curve is the twist by L = T^3 + AT + B that passes through (TL, L^2).
inline certificate_step primo_curve_step(const primo_section& section, const integer& n) {
    const integer t = section.number("T");
    const bool by_j = section.has("J");
    const integer j = by_j ? section.number("J") : 0;
    const integer a = by_j ? 3 * j * (1728 - j) : section.number("A");
    const integer b = by_j ? 2 * j * (1728 - j) * (1728 - j) : section.number("B");
    const integer l = mod((t * t + a) * t + b, n);
    return {n,        section.number("W"), section.number("S"), mod(a * l * l, n), mod(t * l, n),
            l * l % n};
}

/// Returns the next N. A false step may give any: the verifier then refuses the step.
inline integer add_primo_step(mixed_proof& proof, const primo_section& section, const integer& n) {
    const integer s = section.number("S");
    if (s < 1) section.refuse("has an S that is not positive");
    integer next;
    if (section.has("W")) {
        add_step(proof, primo_curve_step(section, n));
        next = (n + 1 - section.number("W")) / s;
    } else if (section.has("Q")) {
        const integer q = section.number("Q");
        add_step(proof, mixed_proof::n_plus_1_step{n, s, q % 2 == 0 ? 1 : 2, q});
        next = (n + 1) / s;
    } else {
        next = (n - 1) % s == 0 ? (n - 1) / s : 0;
        add_step(proof, mixed_proof::n_minus_1_step{n, {{next, section.number("B")}}});
    }
    return std::max(next, integer{1});
}

inline std::vector<mixed_proof> parse_primo_proofs(std::string_view text) {
    const std::vector<primo_section> sections = primo_sections(text);
    const auto is_heading = [](const primo_section& s) { return s.name == primo_heading; };
    std::vector<mixed_proof> proofs;
    for (auto at = std::ranges::find_if(sections, is_heading); at != sections.end();) {
        const primo_section& heading = *at;
        if (const integer format = heading.number("Format"); format != 4) {
            throw invalid_input("this is Primo's format " + excerpt(format.str()) +
                                ", and only format 4 is read");
        }
        mixed_proof& proof = proofs.emplace_back();
        std::optional<integer> n;
        for (++at; at != sections.end() && !is_heading(*at); ++at) {
            if (at->name == "Candidate") {
                if (n) at->refuse("is the second of its name");
                n = std::max(proof.number = at->number("N"), integer{1});
            } else if (!at->name.empty() && std::ranges::all_of(at->name, is_digit)) {
                if (!n || at->name != std::to_string(proof.steps.size() + 1))
                    at->refuse("is out of order");
                n = add_primo_step(proof, *at, *n);
            }
        }
        if (!n) heading.refuse("is followed by no section 'Candidate'");
        if (heading.has("TestCount") && heading.number("TestCount") != proof.steps.size()) {
            heading.refuse("counts " + excerpt(heading.number("TestCount").str()) +
                           " steps, but the file has " + std::to_string(proof.steps.size()));
        }
    }
    return proofs;
}

}  // namespace ecmath::detail
