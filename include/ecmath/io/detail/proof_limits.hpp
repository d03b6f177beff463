// The limits that every reader of proofs applies as it goes.
#pragma once

#include <ecmath/prove/verify.hpp>

#include <string>
#include <string_view>
#include <utility>

namespace ecmath::detail {

/// The digits must be valid in the base.
inline integer proof_number(std::string_view digits, int base) {
    if (digits.size() > max_certificate_bits / 3) {
        throw limit_exceeded("a number of " + std::to_string(digits.size()) +
                             " digits is past a certificate's limit of " +
                             std::to_string(max_certificate_bits) + " bits");
    }
    integer value;
    mpz_set_str(raw(value), std::string{digits}.c_str(), base);
    return value;
}

template <class Step>
void add_step(mixed_proof& proof, Step step) {
    if (proof.steps.size() == max_certificate_steps) {
        throw limit_exceeded("a certificate is limited to " +
                             std::to_string(max_certificate_steps) + " steps");
    }
    proof.steps.emplace_back(std::move(step));
}

}  // namespace ecmath::detail
