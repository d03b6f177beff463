// Signed integers to NTL, and NTL's values in a failed assertion, without its stream operators.
#pragma once

#include <support/test.hpp>

#include <ecmath/core/detail/ntl_integer.hpp>

#include <NTL/ZZ_pX.h>

#include <string>

namespace ecmath::test {

inline NTL::ZZ ntl_integer(const integer& a) {
    return a < 0 ? -detail::to_ntl_integer(a) : detail::to_ntl_integer(a);
}

}  // namespace ecmath::test

template <>
struct Catch::StringMaker<NTL::ZZ> {
    static std::string convert(const NTL::ZZ& a) {
        return (sign(a) < 0 ? "-" : "") + ecmath::detail::from_ntl_integer(a).str();
    }
};

template <>
struct Catch::StringMaker<NTL::ZZ_p> {
    static std::string convert(const NTL::ZZ_p& a) { return StringMaker<NTL::ZZ>::convert(rep(a)); }
};

template <>
struct Catch::StringMaker<NTL::ZZ_pX> {
    static std::string convert(const NTL::ZZ_pX& f) {
        std::string text = "[";
        for (const NTL::ZZ_p& c : f.rep) text += " " + StringMaker<NTL::ZZ_p>::convert(c);
        return text + " ]";
    }
};
