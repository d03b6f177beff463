// The Kummer surface that Gaudry and Schost found by counting points: p = 2^127 - 1, identity
// (11 : -22 : -19 : -3). Its Jacobian and the twist each have 16 times a prime as their order.
#pragma once

#include <ecmath/field/p127.hpp>
#include <ecmath/kummer/compression.hpp>
#include <ecmath/kummer/gaudry_ladder.hpp>
#include <ecmath/kummer/key_exchange.hpp>
#include <ecmath/kummer/surface.hpp>

namespace ecmath {

/// The type of what gaudry_schost returns.
using gaudry_schost_exchange =
    kummer_exchange<p127_field, small_constants, gaudry_schost_compression>;

/// Key exchange on the surface, which is `gaudry_schost().ladder().surface()`. The base point is
/// Renes and Smith's, of prime order just below 2^250, so a ladder on a key has 251 steps.
inline const gaudry_schost_exchange& gaudry_schost() {
    static const gaudry_schost_exchange exchange = [] {
        using k = p127_field;
        constexpr auto theta = gaudry_schost_compression::theta;
        const kummer_surface surface{k{},
                                     {k::from_int(theta[0]), k::from_int(theta[1]),
                                      k::from_int(theta[2]), k::from_int(theta[3])}};
        const kummer_point base{k::one(), k::element{{0xc004edd022d14c30, 0x149bee75c1a137a5}},
                                k::element{{0xfceb7bab6f9e119c, 0x67ae6057ed6592db}},
                                k::element{{0x795596ac0e365c9e, 0x5b6369b4c48d5bd9}}};
        const kummer_group group{.prime = {0xb88cf4b47bf3fa43, 0x2d3d8036065eab00,
                                           0xfccb2967df38ad6b, 0x3ffffffffffffff},
                                 .twist_secure = true};
        return gaudry_schost_exchange{gaudry_ladder{surface, small_constants{theta}}, base, group};
    }();
    return exchange;
}

}  // namespace ecmath
