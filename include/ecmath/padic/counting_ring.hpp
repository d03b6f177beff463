// A Z_q that counts its operations as Gaudry does, to set a lifter beside his cost formulas.
#pragma once

#include <ecmath/padic/ring.hpp>

#include <map>

namespace ecmath {

/// An unramified_ring that counts its operations. Any lifter or norm runs on it. Frobenius, its
/// inverse and a prepared map each count as P + R. For one thread.
class counting_ring : public unramified_ring {
public:
    /// A counting_ring's tally.
    struct operations {
        int products = 0;  ///< The unreduced products, Gaudry's P.
        int squares = 0;   ///< The unreduced squares, Gaudry's S.
        /// The reductions by the dense modulus, Gaudry's R. Those by a sparse one count as free.
        int reductions = 0;
        friend bool operator==(const operations&, const operations&) = default;
    };

    /// Counts the work in a copy of this ring. Precisions are grouped in words of this many bits.
    explicit counting_ring(const unramified_ring& ring, int word_bits = 32)
        : unramified_ring(ring), word_bits_(word_bits) {
        if (word_bits < 1) throw invalid_input("a word needs at least one bit");
    }

    /// The tallies so far, by the number of words in the precision of the result.
    [[nodiscard]] const std::map<int, operations>& counts() const { return counts_; }

    /// This, `square()`, `multiply_add()`, `frobenius()`, `inverse_frobenius()`, `apply()` and
    /// `pull_back()` are those of unramified_ring, and each adds to the tally.
    [[nodiscard]] element multiply(const element& a, const element& b, int bits) const {
        return record(unramified_ring::multiply(a, b, bits), 1);
    }
    [[nodiscard]] element square(const element& a, int bits) const {
        return record(unramified_ring::square(a, bits), 0, 1);
    }
    [[nodiscard]] element multiply_add(const element& a, const element& b, const element& c,
                                       const element& d, int bits) const {
        return record(unramified_ring::multiply_add(a, b, c, d, bits), 2);
    }
    [[nodiscard]] element frobenius(const element& a, int bits) const {
        return record(unramified_ring::frobenius(a, bits), 1);
    }
    [[nodiscard]] element inverse_frobenius(const element& a, int bits) const {
        return record(unramified_ring::inverse_frobenius(a, bits), 1);
    }
    [[nodiscard]] element apply(const padic_map& map, const element& x, int bits) const {
        return record(unramified_ring::apply(map, x, bits), 1);
    }
    [[nodiscard]] element pull_back(const padic_map& product, const element& form, int bits) const {
        return record(unramified_ring::pull_back(product, form, bits), 1);
    }

private:
    element record(element result, int products, int squares = 0) const {
        operations& tally = counts_[detail::padic::divide_up(result.bits(), word_bits_)];
        tally.products += products;
        tally.squares += squares;
        if (modulus_kind() == modulus_lift::teichmuller) ++tally.reductions;
        return result;
    }

    int word_bits_;
    mutable std::map<int, operations> counts_;
};

/// Stands in for a norm, so that a lift can be counted or timed alone. The unit root is then wrong.
struct skipped_norm {
    /// Returns 1.
    template <class Ring>
    integer operator()(const Ring& /*ring*/, const padic_element& /*x*/, int /*bits*/,
                       const run_options& /*options*/ = {}) const {
        return 1;
    }
};

}  // namespace ecmath
