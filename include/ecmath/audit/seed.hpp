// Whether a curve comes from its X9.62 seed, in any of the conventions that the standards use.
#pragma once

#include <ecmath/audit/x962_seed.hpp>
#include <ecmath/core/integer.hpp>
#include <ecmath/curve/described_curve.hpp>
#include <ecmath/curve/description.hpp>

#include <NTL/GF2X.h>

#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace ecmath {

/// How W, the hash of the seed, gives the curve.
enum class seed_convention : std::uint8_t {
    prime,         ///< W b^2 = a^3
    direct,        ///< b = W
    reversed,      ///< b is W with its bits reversed, as in sect163r1
    normal_basis,  ///< W is b in a Gaussian normal basis, as in the NIST B-curves
};

struct seed_match {
    seed_convention convention;
    int basis_type = 0;  ///< T, for a normal basis
};

namespace detail {

/// F_2^m in its Gaussian normal basis of type T, as a subring of F_2[z]/(1 + z + ... + z^(p-1)),
/// p = Tm + 1. Basis element i is the sum of z^(2^i u) over the T-th roots of unity u mod p.
class gaussian_basis {
public:
    /// It exists when p is prime and the products 2^i u are all the units mod p.
    static std::optional<gaussian_basis> of_type(int m, int type) {
        const i64 p = i64{type} * m + 1;
        if (!is_prime(p)) return std::nullopt;
        gaussian_basis basis;
        basis.coordinate_.assign(p, -1);
        for (i64 i = 0, power = 1; i < m; ++i, power = 2 * power % p)
            basis.leaders_.push_back(power);
        for (i64 u = 1; u < p; ++u) {
            if (powm(integer(u), type, integer(p)) != 1) continue;
            for (int i = 0; i < m; ++i) {
                if (std::exchange(basis.coordinate_[basis.leaders_[i] * u % p], i) >= 0) {
                    return std::nullopt;
                }
            }
        }
        return basis;
    }

    /// The most significant of the m bits is coordinate 0.
    [[nodiscard]] NTL::GF2X element(const integer& bits) const {
        NTL::GF2X a;
        for (long e = 1; e < std::ssize(coordinate_); ++e) {
            if (bit_test(bits, leaders_.size() - 1 - coordinate_[e])) SetCoeff(a, e);
        }
        return a;
    }

    /// Modulo z^p - 1, a multiple of the modulus.
    [[nodiscard]] NTL::GF2X product(const NTL::GF2X& a, const NTL::GF2X& b) const {
        const NTL::GF2X c = a * b;
        return trunc(c, std::ssize(coordinate_)) + (c >> std::ssize(coordinate_));
    }

    /// Each basis element has trace 1, and their sum is 1.
    [[nodiscard]] int trace(const NTL::GF2X& a) const {
        long sum = 0;
        for (const i64 e : leaders_) sum ^= rep(coeff(a, e) + coeff(a, 0));
        return static_cast<int>(sum);
    }

private:
    std::vector<int> coordinate_;  // of z^e
    std::vector<i64> leaders_;     // 2^i mod p
};

/// Whether some isomorphism of the two fields takes w to b, which covers every choice of the
/// basis's root. The traces of the powers obey the minimal polynomial, and unless they all vanish,
/// 2m of them determine it. Squaring keeps a trace, so odd powers suffice.
inline bool are_conjugate(const gaussian_basis& basis, const NTL::GF2X& w,
                          const binary_field<>::element& b, int m) {
    const NTL::GF2X w_squared = basis.product(w, w);
    const auto b_squared = square(b);
    NTL::GF2X w_power = w;
    auto b_power = b;
    bool some_trace = false;
    for (int k = 1; k < 2 * m; k += 2) {
        if (basis.trace(w_power) != trace(b_power)) return false;
        some_trace = some_trace || trace(b_power) != 0;
        w_power = basis.product(w_power, w_squared);
        b_power = b_power * b_squared;
    }
    return some_trace;
}

inline std::optional<seed_match> match_binary_seed(std::span<const u8> seed,
                                                   const binary_curve<>& curve) {
    const int m = curve.field().degree();
    const integer w = x962_binary_coefficient(seed, m);
    const integer b = to_integer(curve.b());
    if (w == b) return seed_match{seed_convention::direct};
    integer reversed;
    for (int i = 0; i < m; ++i) {
        if (bit_test(w, i)) bit_set(reversed, m - 1 - i);
    }
    if (reversed == b) return seed_match{seed_convention::reversed};

    // The standards take type 2 or 1, or else the least. There is one unless 8 divides m.
    if (m == 1 || m % 8 == 0) return std::nullopt;
    bool exists = false;
    for (int type = 1; type <= 2 || !exists; ++type) {
        const auto basis = gaussian_basis::of_type(m, type);
        if (!basis) continue;
        exists = true;
        if (are_conjugate(*basis, basis->element(w), curve.b(), m)) {
            return seed_match{seed_convention::normal_basis, type};
        }
    }
    return std::nullopt;
}

inline std::optional<seed_match> match_seed(std::span<const u8> seed,
                                            const described_curve& curve) {
    if (seed.empty() || !curve.has_group_law()) return std::nullopt;
    if (curve.binary() != nullptr) return match_binary_seed(seed, curve.binary()->curve());
    const prime_curve& e = curve.prime()->curve();
    const auto r = to_element(e.field(), x962_prime_ratio(seed, characteristic(e.field())));
    if (is_zero(e.a()) || r * square(e.b()) != square(e.a()) * e.a()) return std::nullopt;
    return seed_match{seed_convention::prime};
}

}  // namespace detail

/// The convention in which the curve's seed gives its Weierstrass form, with SHA-1; nothing if
/// there is none, or no seed. A seed says nothing of the field or the generator.
inline std::optional<seed_match> verify_x962_seed(const curve_description& curve) {
    return detail::match_seed(curve.seed, described_curve(curve));
}

}  // namespace ecmath
