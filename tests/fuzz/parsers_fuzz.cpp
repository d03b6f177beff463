// A libFuzzer target for the parsers. The first byte chooses between a file and typed text. An
// input may be refused with invalid_input; whatever is accepted must be written and read back
// unchanged.
#include <ecmath/io/field.hpp>
#include <ecmath/io/read.hpp>
#include <ecmath/io/write_json.hpp>

#include <cstdint>
#include <cstdlib>
#include <sstream>

namespace ecmath::parsers_fuzz {

void require(bool property) {
    if (!property) std::abort();
}

/// The result, unless the input is refused.
template <class Call>
auto accepted(const Call& call) -> std::optional<decltype(call())> {
    try {
        return call();
    } catch (const invalid_input&) {
        return std::nullopt;
    }
}

void try_file(const std::string& content) {
    std::istringstream in(content);
    int entries = 0;
    read_curves(in, [&](const curve_entry& entry) {
        ++entries;
        require(entry.curve.has_value() == entry.problem.empty());
        if (!entry.curve) return;
        const curve_description& curve = *entry.curve;
        const std::string json = to_json(curve);
        require(to_json(parse_curves(json).at(0)) == json);
        if (const auto pem = accepted([&] { return to_pem(curve); })) {
            const curve_description back = parse_curves(*pem).at(0);
            require(back.field == curve.field && back.coefficients == curve.coefficients &&
                    back.generator == curve.generator && back.order == curve.order &&
                    back.seed == curve.seed);
        }
    });
    require(entries > 0);
}

void try_typed(const std::string& text) {
    if (const auto number = accepted([&] { return parse_integer(text); })) {
        require(parse_integer(to_hex(*number)) == *number);
    }
    accepted([&] { return parse_x962_seed(text); });
    accepted([&] { return parse_point(binary_field_description{{7, 1, 0}}, text); });
    accepted([&] { return parse_point(prime_field_description{23}, text); });
    // A search for the standard polynomial is slow at a large degree, and is cut short here.
    int candidates = 0;
    const run_options brief{.threads = 1, .on_progress = [&](const progress&) {
                                if (++candidates > 10) throw limit_exceeded("enough");
                            }};
    if (const auto field = accepted([&] { return parse_field(text, brief); })) {
        require(parse_field(to_string(*field)) == *field);
    }
}

}  // namespace ecmath::parsers_fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    if (size == 0) return 0;
    const std::string text(data + 1, data + size);
    if (data[0] == 'F') {
        ecmath::parsers_fuzz::try_file(text);
    } else {
        ecmath::parsers_fuzz::try_typed(text);
    }
    return 0;
}
