// Between our integers and NTL's, by their bytes. NTL's stream operators link only with the
// standard library that NTL was built with.
#pragma once

#include <ecmath/core/integer.hpp>

#include <NTL/ZZ.h>

#include <cstddef>
#include <vector>

namespace ecmath::detail {

/// |a|
inline NTL::ZZ to_ntl_integer(const integer& a) {
    return NTL::ZZFromBytes(reinterpret_cast<const unsigned char*>(mpz_limbs_read(raw(a))),
                            static_cast<long>(sizeof(mp_limb_t) * mpz_size(raw(a))));
}

/// |a|
inline integer from_ntl_integer(const NTL::ZZ& a) {
    std::vector<unsigned char> bytes(static_cast<std::size_t>(NTL::NumBytes(a)));
    NTL::BytesFromZZ(bytes.data(), a, static_cast<long>(bytes.size()));
    integer result;
    mpz_import(raw(result), bytes.size(), -1, 1, 0, 0, bytes.data());
    return result;
}

}  // namespace ecmath::detail
