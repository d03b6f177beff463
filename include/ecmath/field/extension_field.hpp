// F_q = F_p[t]/(f) for an odd prime p and any irreducible f, chosen at run time or fixed at compile
// time. Variable time: for public data only.
#pragma once

#include <ecmath/core/detail/planar/residue_field.hpp>
#include <ecmath/core/integer.hpp>
#include <ecmath/core/random.hpp>
#include <ecmath/field/algorithms.hpp>
#include <ecmath/field/description.hpp>
#include <ecmath/field/detail/extension/modulus_policies.hpp>
#include <ecmath/field/extension_moduli.hpp>

#include <algorithm>
#include <cstdint>
#include <iosfwd>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace ecmath {

template <class Modulus>
class basic_extension_field;

namespace detail {
struct extension_access;
}

/// An element of F_p^k. It is made by a field, and is valid while that field or a copy of it
/// exists.
template <class Modulus>
class basic_extension_element {
    using element = basic_extension_element;

public:
    /// A placeholder to assign to.
    basic_extension_element() = default;

    /// The arithmetic of the field. It throws invalid_input if the operands are of different
    /// fields, or for a division by 0.
    friend element operator+(const element& a, const element& b) {
        element r{a.shared_with(b)};
        r.field_.add(r.data(), a.data(), b.data());
        return r;
    }
    friend element operator-(const element& a, const element& b) {
        element r{a.shared_with(b)};
        r.field_.subtract(r.data(), a.data(), b.data());
        return r;
    }
    friend element operator*(const element& a, const element& b) {
        element r{a.shared_with(b)};
        r.field_.multiply(r.data(), a.data(), b.data());
        return r;
    }
    friend element operator/(const element& a, const element& b) { return a * inverse(b); }
    element operator-() const { return owner().zero() -= *this; }
    element& operator+=(const element& b) {
        shared_with(b).add(data(), data(), b.data());
        return *this;
    }
    element& operator-=(const element& b) {
        shared_with(b).subtract(data(), data(), b.data());
        return *this;
    }
    element& operator*=(const element& b) {
        shared_with(b).multiply(data(), data(), b.data());
        return *this;
    }
    element& operator/=(const element& b) { return *this *= inverse(b); }
    /// The square of a.
    friend element square(const element& a) { return a * a; }

    /// 1/a. Throws invalid_input for 0.
    friend element inverse(const element& a) {
        element r{a.shared_with(a)};
        if (is_zero(a)) detail::refuse_element("division by zero in an extension field");
        a.field_.arithmetic().invert(r.data(), a.data());
        return r;
    }
    /// a^exponent, for a public exponent of either sign.
    friend element pow(const element& a, const integer& exponent) {
        return detail::raise(exponent < 0 ? inverse(a) : a, detail::words_of(exponent),
                             a.owner().one());
    }
    /// The conjugate a^p.
    friend element frobenius(const element& a) {
        element r{a.shared_with(a)};
        a.field_.arithmetic().frobenius(r.data(), a.data());
        return r;
    }
    /// The product of the k conjugates of a, in [0, p).
    friend integer norm(const element& a) { return a.field_.arithmetic().norm(a.data()); }

    /// Whether a is 0.
    friend bool is_zero(const element& a) {
        return std::all_of(a.data(), a.data() + a.words_.size(), [](auto w) { return w == 0; });
    }
    /// Whether a = b. Throws invalid_input if they are of different fields.
    friend bool operator==(const element& a, const element& b) {
        a.shared_with(b);
        return std::equal(a.data(), a.data() + a.words_.size(), b.data());
    }

    /// A word for hash tables: equal elements give equal words.
    friend std::uint64_t fingerprint(const element& a) {
        std::uint64_t hash = 0;
        for (std::size_t i = 0; i < a.words_.size(); ++i) {
            hash = (hash ^ hash >> 29) * 0x9e3779b97f4a7c15 + a.data()[i];
        }
        return hash;
    }

    /// Whether a is a square. Zero is one.
    friend bool is_square_vartime(const element& a) {
        return detail::kronecker(norm(a), a.field_.arithmetic().description.p) >= 0;
    }
    /// The square root whose lowest non-zero coefficient is even, if there is one.
    friend std::optional<element> sqrt_vartime(const element& a) {
        if (is_zero(a)) return a;
        if (!is_square_vartime(a)) return std::nullopt;
        const element root = detail::root_of_square(a.owner(), a);
        const std::vector<integer> c = root.coefficients();
        return *std::ranges::find_if(c, [](const integer& x) { return x != 0; }) % 2 == 0 ? root
                                                                                          : -root;
    }

    /// The k coefficients, in [0, p), from the constant term.
    [[nodiscard]] std::vector<integer> coefficients() const {
        return detail::extension_coefficients(field_.arithmetic(), data());
    }
    /// The number whose digits in base p are the coefficients, as a description holds it.
    friend integer to_integer(const element& a) {
        return join_coefficients(a.field_.arithmetic().description, a.coefficients());
    }
    /// Writes a as a polynomial in t.
    template <class Char, class Traits>
    friend std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out,
                                                        const element& a) {
        return out << format_polynomial(a.coefficients()).c_str();
    }

private:
    friend class basic_extension_field<Modulus>;
    friend struct detail::extension_access;

    explicit basic_extension_element(const Modulus& field) : field_{field}, words_{field.words()} {}

    std::uint64_t* data() { return words_.data(); }
    [[nodiscard]] const std::uint64_t* data() const { return words_.data(); }
    [[nodiscard]] basic_extension_field<Modulus> owner() const {
        return basic_extension_field<Modulus>{field_};
    }
    // NOLINTNEXTLINE(modernize-use-nodiscard): also called for its check alone
    const Modulus& shared_with(const element& b) const {
        field_.require_same(b.field_);
        return field_;
    }

    [[no_unique_address]] Modulus field_{};
    decltype(std::declval<Modulus>().words()) words_{};
};

/// The field F_p[t]/(f), for an odd p. Name it as extension_field or fixed_extension_field. It is a
/// handle: copies are cheap, share their constants, and are safe to use from several threads.
template <class Modulus>
class basic_extension_field {
public:
    /// The type of the field's elements.
    using element = basic_extension_element<Modulus>;
    static constexpr int max_bits = max_extension_bits;  ///< The most bits that q may have.

    /// The field of a description. Throws invalid_input unless p is an odd prime and the modulus is
    /// monic, irreducible, of a degree from 2, and has its coefficients in [0, p). Throws
    /// limit_exceeded past max_extension_bits.
    explicit basic_extension_field(const extension_field_description& field,
                                   backend choice = backend::automatic)
        requires std::same_as<Modulus, detail::run_time_extension>
        : owned_{detail::make_extension_arithmetic(field, true, choice)}, modulus_{owned_.get()} {}
    /// A fixed field. The first one that is made validates the modulus.
    basic_extension_field()
        requires(!std::same_as<Modulus, detail::run_time_extension>)
    {
        static_cast<void>(modulus_.arithmetic());
    }

    /// The field as plain data.
    [[nodiscard]] const extension_field_description& description() const {
        return modulus_.arithmetic().description;
    }
    /// The degree k.
    [[nodiscard]] int degree() const { return description().degree(); }
    /// A fixed field as the run-time type.
    [[nodiscard]] basic_extension_field<detail::run_time_extension> run_time() const
        requires(!std::same_as<Modulus, detail::run_time_extension>)
    {
        return basic_extension_field<detail::run_time_extension>{
            detail::run_time_extension{&modulus_.arithmetic()}};
    }
    /// The number of bits in q.
    [[nodiscard]] int bits() const { return bit_length(modulus_.arithmetic().q); }

    /// The element 0.
    [[nodiscard]] element zero() const {
        element r{modulus_};
        std::fill_n(r.data(), r.words_.size(), 0);
        return r;
    }
    /// The element 1.
    [[nodiscard]] element one() const { return from_int(1); }
    /// t, the class of the modulus's variable.
    [[nodiscard]] element generator() const {
        return from_coefficients(std::vector<integer>{0, 1});
    }
    /// The constant with this value modulo p.
    [[nodiscard]] element from_int(std::int64_t value) const {
        element r{modulus_};
        detail::load_constant(modulus_.arithmetic(), r.data(), value);
        return r;
    }
    /// The polynomial in t with these coefficients, from the constant term, modulo p. Throws
    /// invalid_input for more than k of them.
    [[nodiscard]] element from_coefficients(std::span<const integer> coefficients) const {
        element r{modulus_};
        detail::load_coefficients(modulus_.arithmetic(), r.data(), coefficients);
        return r;
    }
    /// The same element, from a field that has the same modulus. It then depends on this one alone.
    [[nodiscard]] element adopt(const element& a) const { return zero() + a; }

    /// A random element, within 2^-128 of uniform.
    template <word_generator Random>
    [[nodiscard]] element random(Random& generator) const {
        return to_element(*this, detail::random_bits(generator, bits() + 128) % field_size(*this));
    }

    /// The characteristic p.
    friend integer characteristic(const basic_extension_field& field) {
        return field.description().p;
    }
    /// The number of elements.
    friend integer field_size(const basic_extension_field& field) {
        return field.modulus_.arithmetic().q;
    }
    /// The inverse of to_integer. Throws invalid_input unless 0 <= a < q.
    friend element to_element(const basic_extension_field& field, const integer& a) {
        return field.from_coefficients(split_coefficients(field.description(), a));
    }
    /// Two fields are equal if their moduli are.
    friend bool operator==(const basic_extension_field& a, const basic_extension_field& b) {
        return &a.description() == &b.description() || a.description() == b.description();
    }

private:
    friend element;
    template <class>
    friend class basic_extension_field;
    friend struct detail::extension_access;
    explicit basic_extension_field(const Modulus& modulus) : modulus_{modulus} {}

    std::shared_ptr<const detail::extension_arithmetic> owned_;
    [[no_unique_address]] Modulus modulus_{};
};

/// F_p^k for a modulus that is given at run time.
using extension_field = basic_extension_field<detail::run_time_extension>;
/// An element of an extension_field.
using extension_element = extension_field::element;

/// F_p[t]/(t^k + ... + c_1 t + c_0), for Low = c_0, c_1, ..., c_(k-1). P is a word, or a std::array
/// of words from the least significant. Elements are plain arrays, and their arithmetic is inlined:
/// fixed_extension_field<0xffffffff00000001, -3, 0, 0, 0, 0> is F_p[t]/(t^5 - 3).
template <auto P, std::int64_t... Low>
using fixed_extension_field = basic_extension_field<detail::fixed_extension<P, Low...>>;

/// The field of a description. Throws invalid_input unless p is an odd prime and the modulus is
/// monic, irreducible, of a degree from 2, and has its coefficients in [0, p). Throws
/// limit_exceeded past max_extension_bits.
inline extension_field make_extension_field(const extension_field_description& field,
                                            backend choice = backend::automatic) {
    return extension_field{field, choice};
}
/// F_p^degree, with the modulus of default_extension_field.
inline extension_field make_extension_field(const integer& p, int degree) {
    return extension_field{default_extension_field(p, degree)};
}

/// The field as plain data.
template <class Modulus>
field_description describe(const basic_extension_field<Modulus>& field) {
    return field.description();
}

namespace detail {

struct extension_access {
    /// To and from k numbers in [0, p), each in as many words as p has.
    static void store(u64* plain, const extension_element& a) {
        a.field_.arithmetic().store(plain, a.data());
    }
    static extension_element load(const extension_field& field, const u64* plain) {
        extension_element r{field.modulus_};
        field.modulus_.arithmetic().load(r.data(), plain);
        return r;
    }

    static const table_cache& tables(const extension_field& field) {
        return field.modulus_.arithmetic().tables;
    }
    /// A handle that does not keep the field alive, for the tables that the field itself holds.
    static extension_field borrowed(const extension_field& field) {
        return extension_field{field.modulus_};
    }
    /// Throws invalid_input if a belongs to another field.
    static void require_member(const extension_field& field, const extension_element& a) {
        field.modulus_.require_same(a.field_);
    }
};

namespace planar {

inline residues residues_of(const extension_element& a, std::size_t degree) {
    residues plain(degree);
    extension_access::store(plain.data(), a);
    return plain;
}

/// For a p of one word.
inline residue_field residue_field_of(const extension_field& field) {
    const integer& p = field.description().p;
    const std::vector<integer>& f = field.description().modulus;
    residue_field result{p.convert_to<u64>(), {}, [field](const residues& a) {
                             return residues_of(inverse(extension_access::load(field, a.data())),
                                                a.size());
                         }};
    for (int e = 0; e < field.degree(); ++e) result.modulus.push_back(f[e].convert_to<u64>());
    return result;
}

}  // namespace planar
}  // namespace detail
}  // namespace ecmath
