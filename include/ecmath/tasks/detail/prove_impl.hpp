// The bodies of tasks/prove.hpp.
#pragma once

#include <ecmath/core/detail/json_line.hpp>
#include <ecmath/prove/prove.hpp>
#include <ecmath/prove/verify.hpp>
#include <ecmath/tasks/detail/input_file.hpp>
#include <ecmath/tasks/detail/refusal.hpp>
#include <ecmath/tasks/prove.hpp>

#include <algorithm>

namespace ecmath {
namespace detail {

inline std::vector<mixed_proof> certificates_of(const verify_request& request) {
    if (request.file.has_value() == request.text.has_value()) {
        throw invalid_input("give either a file or a text to verify");
    }
    if (request.text) return parse_proofs(*request.text);
    std::error_code ignored;
    const auto type = std::filesystem::status(*request.file, ignored).type();
    if (*request.file != "-" && (type == std::filesystem::file_type::not_found ||
                                 type == std::filesystem::file_type::directory)) {
        throw invalid_input("'" + printable(request.file->string()) + "' is not a file");
    }
    input_file file{*request.file};
    return in_context(file.label(), [&] { return read_proofs(file.stream()); });
}

}  // namespace detail

ECMATH_API prime_certificate tasks::prove(const prove_request& request,
                                          const run_options& options) {
    return prove_prime(request.number, options);
}

ECMATH_API verify_result tasks::verify(const verify_request& request, const run_options& options) {
    verify_result result;
    for (const mixed_proof& certificate : detail::certificates_of(request)) {
        const certificate_verdict verdict = verify_proof(certificate, options);
        const std::size_t steps = certificate.steps.size();
        const std::string proof =
            "it is prime, by " + std::to_string(steps) + (steps == 1 ? " step" : " steps");
        result.numbers.push_back({certificate.number, verdict.valid,
                                  !verdict.valid ? verdict.fault
                                  : steps == 0   ? "it is a prime below 2^64"
                                                 : proof});
    }
    if (request.number &&
        std::ranges::count(result.numbers, *request.number, &verify_result::entry::number) == 0) {
        result.numbers = {{*request.number, false, "the certificate is for another number"}};
    }
    result.valid = std::ranges::all_of(result.numbers, &verify_result::entry::valid);
    return result;
}

ECMATH_API std::string to_json(const verify_result& result) {
    std::string lines;
    for (const auto& [number, valid, detail] : result.numbers) {
        lines += detail::json_line(
            {{"number", number.str()}, {"verdict", valid ? "pass" : "fail"}, {"detail", detail}});
    }
    return lines;
}

ECMATH_API std::string to_text(const verify_result& result) {
    std::string lines;
    for (const auto& [number, valid, detail] : result.numbers) {
        lines += "number   " + number.str() + "\nverdict  " + (valid ? "pass: " : "fail: ");
        lines += detail + '\n';
    }
    return lines;
}

}  // namespace ecmath
