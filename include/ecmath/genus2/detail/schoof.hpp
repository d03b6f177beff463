// Schoof's algorithm in genus 2: what Frobenius does on a kernel of l-torsion. A relation that
// holds on a divisor of order l is true modulo l. When nothing can be concluded there is no result,
// and the count does without that l.
#pragma once

#include <ecmath/genus2/detail/torsion_group.hpp>
#include <ecmath/polynomial/concepts.hpp>

#include <array>
#include <cmath>
#include <functional>
#include <optional>
#include <vector>

namespace ecmath::detail::genus2 {

using torsion_orbit = std::vector<torsion_group::point>;

/// D, pi D, ..., pi^k D. pi raises the coordinates to the power p, and the twist by w multiplies v
/// by w^((1 - p)/2).
inline torsion_orbit frobenius_orbit(residue_ring& ring, const kernel_divisor& kernel, int k,
                                     const run_options& options) {
    const integer p = characteristic(ring.field());
    const residue twist{ring, ring.power(residue{ring, kernel.over_w}.value(), p / 2)};
    const residue tp{ring, ring.power_of_x(p)};
    // A composition costs 2 sqrt(degree/uses) products, and a power about one for each bit.
    std::optional<substitution<residue_ring>> at_tp;
    const auto uses = static_cast<std::size_t>(4 * k - 1);
    if (2 * std::sqrt(ring.degree() / uses) < ring.field().bits() && ring.degree() < 8000) {
        at_tp.emplace(ring, tp.value(), uses);
    }
    const auto image = [&](const residue& a) {
        return residue{ring, at_tp ? (*at_tp)(a.value()) : ring.power(a.value(), p)};
    };
    const residue one{ring, ring.one()};
    mumford<residue> d{{ring, ring.x()}, {ring, kernel.u0}, {ring, kernel.v1}, {ring, kernel.v0}};
    torsion_orbit orbit{torsion_group::scaled_divisor{d, one}};
    for (int i = 0; i < k; ++i) {
        report(options, {"powers of Frobenius", static_cast<u64>(i), static_cast<u64>(k)});
        d = {i == 0 ? tp : image(d.u1), image(d.u0), image(d.v1) * twist, image(d.v0) * twist};
        orbit.emplace_back(torsion_group::scaled_divisor{d, one});
    }
    return orbit;
}

/// Calls read(group, orbit) on the kernel, with k powers of Frobenius, if the kernel can be found.
inline void read_kernel(const prime_poly& f, const endomorphism& map, int k,
                        const std::function<void(torsion_group&, const torsion_orbit&)>& read,
                        const run_options& options) {
    std::mt19937_64 random;
    for (int attempt = 0; attempt < 3; ++attempt) {
        try {
            const kernel_divisor kernel = find_kernel(f, map, random, options);
            auto ring = quotient_rings<prime_field>{f.field(), options}.make_ring(
                kernel.modulus.coefficients(), options);
            torsion_group group(ring, kernel);
            return read(group, frobenius_orbit(ring, kernel, k, options));
        } catch (const unlucky&) {
            continue;
        }
    }
}

/// s1 and s = s2 - 2p modulo an odd prime l, from z^2 - s1 z + s = 0 with z = pi + p/pi.
inline std::optional<std::array<int, 2>> traces_modulo(int l, const prime_poly& f,
                                                       const run_options& options) {
    const int p = static_cast<int>(characteristic(f.field()) % l);
    std::optional<std::array<int, 2>> result;
    const auto read = [&](torsion_group& group, const torsion_orbit& d) {
        const auto z = [&](const auto& high, const auto& low) {
            return group.add(high, group.multiply(p, l, low));
        };
        const auto ones = group.multiples(l / 2, z(d[3], d[1]));
        const auto start = z(z(d[4], d[2]), z(d[2], d[0]));
        std::vector<std::array<int, 2>> pairs;
        auto sum = start;
        for (int s = 0; s < l; ++s, sum = group.add(sum, d[2])) {
            report(options, {"residues tried", static_cast<u64>(s), static_cast<u64>(l)});
            for (int s1 = 0; s1 <= l / 2; ++s1) {
                const auto [equal, opposed] = group.compare(sum, ones[s1]);
                if (equal) pairs.push_back({s1, s});
                if (opposed && s1 > 0) pairs.push_back({l - s1, s});
            }
        }
        if (!group.compare(sum, start)[0]) return;  // the divisor's order is not l
        // Several pairs mean that z is a scalar on these points. If no proper subgroup can hold
        // them all, it is one on J[l], and its polynomial is a square.
        if (pairs.size() > 1 && 2 * group.degree_alive() >= l * l * l) {
            std::erase_if(pairs, [&](const auto& c) { return (c[0] * c[0] - 4 * c[1]) % l != 0; });
        }
        if (pairs.size() == 1) result = pairs[0];
    };
    read_kernel(f, multiplication_by(l, f), 4, read, options);
    return result;
}

/// The scalar by which pi + p/pi acts on the kernel of a real endomorphism of prime norm l: the k
/// with (pi^2 + p) D = k pi D, by baby and giant steps.
inline std::optional<int> real_eigenvalue(const endomorphism& map, const prime_poly& f,
                                          const run_options& options) {
    const int l = map.norm;
    const int p = static_cast<int>(characteristic(f.field()) % l);
    std::optional<int> result;
    const auto read = [&](torsion_group& group, const torsion_orbit& d) {
        const int m = static_cast<int>(std::sqrt(l / 2.0));
        const auto babies = group.multiples(m, d[1]);
        const auto giant = group.add(babies[m], babies[m]);
        auto sum = group.add(d[2], group.multiply(p, l, d[0]));
        for (int added = 0; added < l + m; added += 2 * m, sum = group.add(sum, giant)) {
            for (int i = 0; i <= m; ++i) {
                const auto [equal, opposed] = group.compare(sum, babies[i]);
                if (!equal && !opposed) continue;
                if (group.is_alive()) result = ((equal ? i : -i) - added + 3 * l) % l;
                return;
            }
        }
    };
    read_kernel(f, map, 2, read, options);
    return result;
}

}  // namespace ecmath::detail::genus2
