// Searches for pairing-friendly curves. A family fixes the embedding degree, the cofactor and the
// twist, so of the criteria only the size of the order and the class number apply.
#pragma once

#include <ecmath/cm/pairing_families.hpp>
#include <ecmath/generate/cm_search.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace ecmath {

namespace detail {

inline void require_family_criteria(const cm_criteria& wanted, const std::string& family,
                                    bool has_prime_order, int order_bits) {
    if (wanted.common.twist_secure || wanted.smooth_cofactor) {
        throw invalid_input("a secure twist and the paper's rule do not apply to " + family +
                            " curves");
    }
    if (wanted.common.cofactor && !(has_prime_order && wanted.common.cofactor == 1U)) {
        throw no_such_curve("the cofactor of " + family + " curves " +
                            (has_prime_order ? "is 1" : "is large, and cannot be chosen"));
    }
    if (order_bits < wanted.common.min_order_bits) {
        throw no_such_curve(family + " curves of this size have an order of at most " +
                            std::to_string(order_bits) + " bits");
    }
}

/// At toy sizes the embedding degree can fall below the family's.
inline bool suits_family(const cm_criteria& wanted, const cm_parameters& c, int k) {
    return bit_length(c.order) >= wanted.common.min_order_bits &&
           embedding_degree_below(c.p, c.order, k + 1) == k;
}

/// A family with k = 12 and D = 3, where p is about leading/3 times x^degree and r has degree 4.
struct polynomial_family {
    const char* name;
    const char* kind;
    int leading;
    unsigned degree;
    integer (*prime)(const integer&);
    std::optional<cm_parameters> (*parameters)(const integer&);

    /// The candidates are the x of either sign whose p can have the right size.
    [[nodiscard]] cm_candidates candidates(int bits, const std::optional<integer>& parameter,
                                           const cm_criteria& wanted, std::string_view seed) const {
        require_class_number(wanted, 3);
        if (parameter) return only(bits, *parameter, wanted);
        require_field_bits(bits);
        const auto x_for = [&](int size) {
            integer x = 3 * power_of_two(size) / leading;
            mpz_root(raw(x), raw(x), degree);
            return x;
        };
        const integer least = std::max<integer>(x_for(bits - 1) - 1, 1);
        const integer most = x_for(bits) + 1;
        require_family_criteria(wanted, name, degree == 4,
                                degree == 4 ? bits : bit_length(bls12_order(most)));
        const shuffled_range xs{
            2 * (most - least + 1), kind, seed,
            std::string{name} + " curve over a prime of " + std::to_string(bits) + " bits"};
        const auto at = [=, *this](u64 index, const run_options&) -> std::optional<cm_parameters> {
            const integer n = xs[index];
            const integer x = (least + n / 2) * (n % 2 == 0 ? 1 : -1);
            const integer p = prime(x);
            if (bit_length(p) != bits || has_small_factor(p)) return std::nullopt;
            auto c = parameters(x);
            return c && suits_family(wanted, *c, 12) ? c : std::nullopt;
        };
        return {at, 3, 16};
    }

    [[nodiscard]] cm_candidates only(int bits, const integer& x, const cm_criteria& wanted) const {
        const auto c = parameters(x);
        const std::string subject = "x = " + x.str() + " gives ";
        if (!c) {
            throw no_such_curve(subject + "no " + name + " curve: " +
                                (degree == 6 && mod(x, 3) != 1 ? "it must be 1 mod 3"
                                                               : "p and r are not both prime"));
        }
        if (bits != 0 && bits != bit_length(c->p)) {
            throw no_such_curve(subject + "a p of " + std::to_string(bit_length(c->p)) +
                                " bits, not " + std::to_string(bits));
        }
        require_family_criteria(wanted, name, degree == 4, bit_length(c->order));
        const auto at = [subject, found = *c](u64 index, const run_options&) {
            if (index != 0) throw no_such_curve(subject + "one curve only");
            return std::optional(found);
        };
        return {at, 3};
    }
};

}  // namespace detail

/// Barreto-Naehrig curves, over a prime of this size or for this parameter x.
struct bn_family {
    int bits = 0;
    std::optional<integer> parameter{};

    [[nodiscard]] cm_candidates candidates(const cm_criteria& wanted, std::string_view seed,
                                           const run_options& = {}) const {
        return detail::polynomial_family{"BN", "cm-bn", 108, 4, detail::bn_prime, bn_parameters}
            .candidates(bits, parameter, wanted, seed);
    }
};

/// Barreto-Lynn-Scott curves with k = 12, over a prime of this size or for this parameter x.
struct bls12_family {
    int bits = 0;
    std::optional<integer> parameter{};

    [[nodiscard]] cm_candidates candidates(const cm_criteria& wanted, std::string_view seed,
                                           const run_options& = {}) const {
        return detail::polynomial_family{"BLS12", "cm-bls12",          1,
                                         6,       detail::bls12_prime, bls12_parameters}
            .candidates(bits, parameter, wanted, seed);
    }
};

/// Miyaji-Nakabayashi-Takano curves. They are too rare to come in every size, so p has from `bits`
/// to `max_bits` bits. Candidate i is D = i, unless one is given. The seed plays no part.
struct mnt_family {
    int bits = 0;
    int embedding_degree = 6;
    std::optional<std::int64_t> discriminant{};
    int max_bits = 0;  ///< 0 for a sixteenth more than `bits`, and at least 8 more

    [[nodiscard]] cm_candidates candidates(const cm_criteria& wanted, std::string_view = {},
                                           const run_options& = {}) const {
        using namespace detail;
        require_mnt_degree(embedding_degree);
        const int most = max_bits != 0
                             ? max_bits
                             : std::min(bits + std::max(8, bits / 16), prime_field::max_bits);
        require_field_bits(bits);
        require_field_bits(most);
        if (most < bits) throw invalid_input("the largest size of p is below the least");
        require_family_criteria(wanted, "MNT", true, most);
        const auto test = [=, *this](i64 d, const run_options&) -> std::optional<cm_parameters> {
            if (!is_locally_solvable(d)) return std::nullopt;
            for (const cm_parameters& c : mnt_parameters(embedding_degree, d, most)) {
                if (bit_length(c.p) >= bits && suits_family(wanted, c, embedding_degree) &&
                    (discriminant || fundamental_discriminant(d) == d) &&
                    meets_class_number(wanted, d)) {
                    return c;
                }
            }
            return std::nullopt;
        };
        return by_discriminant(discriminant, power_of_two(most + 2),
                               "curve of type MNT" + std::to_string(embedding_degree) +
                                   " over a prime of " + std::to_string(bits) + " to " +
                                   std::to_string(most) + " bits",
                               test);
    }

private:
    /// The Pell equation needs 6 (for k = 3) or -2 to be a square modulo each prime of D.
    [[nodiscard]] bool is_locally_solvable(std::int64_t d) const {
        if (d % 8 != 3) return false;
        if (embedding_degree != 3) {
            return d % 5 != 0 && d % 7 != 0 && d % 13 != 0 && d % 23 != 0 && d % 29 != 0;
        }
        return d % 3 == 1 && d % 7 != 0 && d % 11 != 0 && d % 13 != 0 && d % 17 != 0;
    }
};

/// Cocks-Pinch curves, for any embedding degree and discriminant. A candidate is an r = 1 mod k of
/// about half as many bits as p.
struct cocks_pinch_family {
    static constexpr int max_embedding_degree = 1000;

    int bits = 0;
    int embedding_degree = 12;
    std::int64_t discriminant = 3;

    [[nodiscard]] cm_candidates candidates(const cm_criteria& wanted, std::string_view seed,
                                           const run_options& = {}) const {
        using namespace detail;
        const int k = embedding_degree;
        if (k < 2) throw invalid_input("Cocks-Pinch needs an embedding degree of at least 2");
        if (k > max_embedding_degree) {
            throw limit_exceeded("Cocks-Pinch is limited to embedding degree " +
                                 std::to_string(max_embedding_degree));
        }
        require_field_bits(bits);
        const i64 d = checked_discriminant(discriminant);
        require_class_number(wanted, d);
        const int order_bits = std::max(1, (bits + 2 - bit_length(d)) / 2);
        require_family_criteria(wanted, "Cocks-Pinch", false, order_bits);

        const int step = std::lcm(k, 2);
        const integer first = (power_of_two(order_bits - 1) - 1) / step + 1;
        const shuffled_range multiples{
            (power_of_two(order_bits) - 2) / step + 1 - first, "cm-cocks-pinch", seed,
            "Cocks-Pinch curve over a prime of " + std::to_string(bits) +
                " bits with D = " + std::to_string(d) + " and k = " + std::to_string(k)};
        const auto at = [=, bits = bits](u64 index, const run_options&) {
            return cocks_pinch_parameters(k, d, (first + multiples[index]) * step + 1, bits);
        };
        return {at, d, 4};
    }
};

}  // namespace ecmath
