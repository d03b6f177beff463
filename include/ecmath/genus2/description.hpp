// A genus-2 curve, its polynomial of Frobenius and the choices of a count, as plain data: files
// hold them, searches return them and audits judge them.
#pragma once

#include <array>
#include <cstdint>
#include <ecmath/core/integer.hpp>
#include <ecmath/field/description.hpp>
#include <ecmath/genus2/cm_field.hpp>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

namespace ecmath {

/// The characteristic polynomial of Frobenius, x^4 - s1 x^3 + s2 x^2 - q s1 x + q^2, for a Jacobian
/// over F_q. With s = s2 - 2q, the real endomorphism z = pi + q/pi satisfies z^2 - s1 z + s = 0.
struct frobenius_polynomial {
    integer q;
    integer s1;
    integer s2;

    /// The order of the Jacobian.
    [[nodiscard]] integer points() const { return q * q + 1 + s2 - s1 * (q + 1); }
    /// The polynomial of the quadratic twist.
    [[nodiscard]] frobenius_polynomial twist() const { return {q, -s1, s2}; }
    /// Its five coefficients, from the constant term.
    [[nodiscard]] std::array<integer, 5> coefficients() const {
        return {q * q, -q * s1, s2, -s1, 1};
    }
    /// Whether every root has the absolute value sqrt q, as Weil's theorem demands: both values of
    /// z are real, and at most 2 sqrt q in size.
    [[nodiscard]] bool is_weil() const {
        const integer s = s2 - 2 * q;
        const integer reach = s + 4 * q;
        return 4 * s <= s1 * s1 && s1 * s1 <= 16 * q && reach >= 0 &&
               reach * reach >= 4 * q * s1 * s1;
    }

    friend bool operator==(const frobenius_polynomial&, const frobenius_polynomial&) = default;
};

/// A method of counting in genus 2.
enum class genus2_method : std::uint8_t {
    automatic,    ///< The fastest that applies. Its name is "auto".
    enumeration,  ///< Counts the points over F_q and F_(q^2).
    steps,    ///< Torsion, then baby and giant steps, with no use of a family. It needs an odd q.
    kedlaya,  ///< p-adic cohomology, over F_p^k for a small odd p.
};
/// The names of the enumerators, as the tool spells them.
constexpr std::array<std::string_view, 4> names_of(genus2_method) {
    return {"auto", "enumeration", "steps", "kedlaya"};
}

/// The families of curves over F_p with real multiplication by sqrt 5. family_curve builds a
/// member.
enum class genus2_family : std::uint8_t {
    /// Mestre's, with the parameters m and c:
    /// y^2 = (x - c) x^2 (x - m)^2 + m ((m - 1) x + m)(x - m)^2 + m^2 ((m + 1) x - m) x^2.
    mestre,
    /// Tautz, Top and Verberkmoes's, with one parameter: y^2 = x^5 - 5x^3 + 5x + c. It needs a p
    /// that is 1 or 4 modulo 5.
    tautz,
};
/// The names of the enumerators, as the tool spells them.
constexpr std::array<std::string_view, 2> names_of(genus2_family) { return {"mestre", "tautz"}; }

/// A curve of a family.
struct family_member {
    genus2_family family = genus2_family::mestre;  ///< The family.
    std::vector<integer> parameters{};             ///< Its parameters: m and c, or c alone.

    friend bool operator==(const family_member&, const family_member&) = default;
};

/// Says whether a count should go on, given a small prime l and whether it was found to divide the
/// order of the Jacobian, or that of the twist's. It may be asked twice about one l.
using small_factor_filter = std::function<bool(int l, bool divides_order, bool divides_twist)>;

/// The Kummer surface of a Jacobian of order 16 times a prime, in squared coordinates.
struct surface_description {
    /// The Rosenhain invariants lambda, mu and nu. The curve is y^2 = c x (x - 1)(x - lambda)(x -
    /// mu)(x - nu) for some c.
    std::array<integer, 3> rosenhain{};
    std::array<integer, 4> theta{};  ///< The identity of the surface.
    std::array<integer, 4> base{};   ///< A point of the prime order.

    friend bool operator==(const surface_description&, const surface_description&) = default;
};

/// The curve y^2 + hy = f over a field of characteristic p. Elements are numbered as in a
/// field_description.
struct genus2_description {
    integer p{};
    std::vector<integer> f{};  ///< The coefficients of f, from the constant term.
    integer points{};          ///< The order of the Jacobian, or 0 if it is not stated.
    integer twist_points{};    ///< The order of the Jacobian of the quadratic twist.
    /// The Kummer surface, which a Jacobian of order 16 times a prime may have.
    std::optional<surface_description> surface{};
    /// The CM field that it came from. No check relies on it.
    std::optional<quartic_cm_field> cm_field{};
    std::optional<std::uint64_t> index{};  ///< The candidate's number in its search.
    /// The coefficients of h, from the constant term. It is empty for 0.
    std::vector<integer> h{};
    /// The modulus of the field over F_p, monic and from the constant term. Empty for an odd prime
    /// field.
    std::vector<integer> modulus{};
    /// If set, the curve is isomorphic to this member of a family, or to its twist.
    std::optional<family_member> family{};

    /// The field that p and the modulus define.
    [[nodiscard]] field_description field() const {
        if (modulus.empty()) return prime_field_description{p};
        if (p != 2) return extension_field_description{p, modulus};
        binary_field_description binary;
        for (auto i = static_cast<int>(modulus.size()); i-- > 0;) {
            if (modulus[i] != 0) binary.exponents.push_back(i);
        }
        return binary;
    }
    /// Sets p and the modulus.
    void set_field(const field_description& field) {
        p = characteristic(field);
        modulus.clear();
        if (const auto* odd = field_if<extension_field_description>(field)) modulus = odd->modulus;
        if (const auto* binary = field_if<binary_field_description>(field)) {
            modulus.resize(field_degree(field) + 1);
            for (const int exponent : binary->exponents) modulus.at(exponent) = 1;
        }
    }
    /// The polynomial that the two orders determine, if they are right.
    [[nodiscard]] frobenius_polynomial frobenius() const {
        const integer q = field_size(field());
        return {q, (twist_points - points) / (2 * (q + 1)),
                (twist_points + points) / 2 - q * q - 1};
    }

    friend bool operator==(const genus2_description&, const genus2_description&) = default;
};

}  // namespace ecmath
