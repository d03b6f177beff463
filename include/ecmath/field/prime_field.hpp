// F_p for any odd prime given at run time, in Montgomery's representation. Everything is constant
// time in the elements, except comparisons that return a bool and names that end in _vartime.
#pragma once

#include <ecmath/core/ct.hpp>
#include <ecmath/core/detail/montgomery/ring.hpp>
#include <ecmath/core/detail/power.hpp>
#include <ecmath/core/detail/square_root.hpp>
#include <ecmath/core/detail/table_cache.hpp>
#include <ecmath/core/error.hpp>
#include <ecmath/core/random.hpp>
#include <ecmath/field/batch_inverse.hpp>
#include <ecmath/field/detail/divsteps.hpp>
#include <ecmath/field/detail/print.hpp>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace ecmath {

namespace detail {

struct prime_field_data : montgomery_ring {
    explicit prime_field_data(std::span<const u64> p)
        : montgomery_ring{p, montgomery_operations_for(p.size())} {}

    int bits = 0;
    int two_adicity = 0;          ///< s, where p - 1 = 2^s q and q is odd
    prime_words half_odd_part{};  ///< (q - 1)/2
    prime_words one{};            ///< R mod p
    prime_words r_squared{};      ///< R^2 mod p
    prime_words root_of_unity{};  ///< of order 2^s
    std::int64_t non_residue = 0;
    table_cache tables;  ///< of the transforms for polynomials
};

struct prime_access;

}  // namespace detail

class prime_field;

/// An element of F_p. It is made by a prime_field, and is valid while that field or a copy of it
/// exists.
class prime_element {
public:
    /// A placeholder to assign to. It has no field, and any arithmetic on it throws.
    prime_element() : words_{} {}
    prime_element(const prime_element& a) { copy(a); }
    prime_element& operator=(const prime_element& a) {
        if (this != &a) copy(a);
        return *this;
    }
    ~prime_element() = default;

    /// The arithmetic of the field. It throws invalid_input if the operands are of different
    /// fields, or for a division by 0.
    friend prime_element operator+(const prime_element& a, const prime_element& b) {
        return {a.shared_with(b).add, a, b.words_};
    }
    friend prime_element operator-(const prime_element& a, const prime_element& b) {
        return {a.shared_with(b).subtract, a, b.words_};
    }
    friend prime_element operator*(const prime_element& a, const prime_element& b) {
        return {a.shared_with(b).multiply, a, b.words_};
    }
    friend prime_element operator/(const prime_element& a, const prime_element& b) {
        return a * inverse(b);
    }
    prime_element operator-() const { return prime_element{field_, {}} - *this; }
    prime_element& operator+=(const prime_element& b) { return apply(shared_with(b).add, b); }
    prime_element& operator-=(const prime_element& b) { return apply(shared_with(b).subtract, b); }
    prime_element& operator*=(const prime_element& b) { return apply(shared_with(b).multiply, b); }
    prime_element& operator/=(const prime_element& b) { return *this *= inverse(b); }
    /// The square of a.
    friend prime_element square(const prime_element& a) {
        return {a.field().operations.square, a, a.words_};
    }

    /// a^exponent, for a public exponent. One that is a span of words starts with the least
    /// significant.
    friend prime_element pow(const prime_element& a, std::span<const std::uint64_t> exponent) {
        return detail::raise(a, exponent, a.one());
    }
    template <std::integral Exponent>
    friend prime_element pow(const prime_element& a, Exponent exponent) {
        return detail::raise(a, exponent, a.one());
    }
    /// 1/a, and 0 for 0, with no branch.
    friend prime_element inverse_or_zero(const prime_element& a) {
        const prime_element r = a.inverted();
        ct::wipe_stack<8192>();
        return r;
    }
    /// 1/a. It throws invalid_input for 0, and reveals nothing else.
    friend prime_element inverse(const prime_element& a) {
        if (is_zero(a)) refuse("division by zero in a prime field");
        return inverse_or_zero(a);
    }

    /// Whether a is 0, as a secret condition.
    friend ct::mask zero_mask(const prime_element& a) {
        std::uint64_t any = 0;
        for (std::size_t i = 0; i < a.size(); ++i) any |= a.words_[i];
        return ct::mask::is_zero(any);
    }
    /// Returns a if the condition holds and otherwise b, without a branch.
    friend prime_element select(ct::mask condition, const prime_element& a,
                                const prime_element& b) {
        a.require_same_field(b);
        return {condition, a, b};
    }
    /// Whether a is 0.
    friend bool is_zero(const prime_element& a) { return zero_mask(a).reveal(); }
    /// Whether a = b. Throws invalid_input if they are of different fields.
    friend bool operator==(const prime_element& a, const prime_element& b) {
        return is_zero(a - b);
    }

    /// The even square root, if there is one.
    friend std::optional<prime_element> sqrt_vartime(const prime_element& a) { return a.root(); }

    /// Writes the residue in decimal, or in hex after std::hex. Variable time.
    template <class Char, class Traits>
    friend std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out,
                                                        const prime_element& a) {
        return detail::print_words(out, a.to_words());
    }

    /// The residue in [0, p), in as many words as p has, least significant first.
    [[nodiscard]] std::vector<std::uint64_t> to_words() const {
        const prime_element plain{field().operations.multiply, *this, {1}};
        return {plain.words_.data(), plain.words_.data() + size()};
    }

private:
    friend class prime_field;
    friend struct detail::prime_access;
    using operation = detail::montgomery_operations::operation;

    prime_element(const detail::prime_field_data* field, const detail::prime_words& words)
        : field_{field}, words_{words} {}
    prime_element(operation f, const prime_element& a, const detail::prime_words& b)
        : field_{a.field_} {
        f(words_.data(), a.words_.data(), b.data(), field_->modulus);
    }
    prime_element(ct::mask condition, const prime_element& a, const prime_element& b)
        : field_{b.field_} {
        for (std::size_t i = 0, n = field_->modulus.size; i < n; ++i)
            words_[i] = ct::barrier(ct::select(condition, a.words_[i], b.words_[i]));
    }
    prime_element& apply(operation f, const prime_element& b) {
        f(words_.data(), words_.data(), b.words_.data(), field_->modulus);
        return *this;
    }

    [[noreturn]] ECMATH_NOINLINE static void refuse(const char* why) { throw invalid_input(why); }

    [[nodiscard]] const detail::prime_field_data& field() const {
        if (field_ == nullptr) refuse("a default-constructed element belongs to no field");
        return *field_;
    }
    [[nodiscard]] std::size_t size() const { return field().modulus.size; }
    [[nodiscard]] prime_element one() const { return {field_, field().one}; }

    void require_same_field(const prime_element& b) const {
        if (&field() != b.field_) [[unlikely]] {
            require_same_prime(b);
        }
    }
    ECMATH_NOINLINE void require_same_prime(const prime_element& b) const {
        if (field().modulus.p != b.field().modulus.p)
            refuse("the elements belong to different fields");
    }
    /// The kernels for this and b, which has to be in a field with the same prime.
    [[nodiscard]] const detail::montgomery_operations& shared_with(const prime_element& b) const {
        require_same_field(b);
        return field_->operations;
    }

    /// Words past those of p are never read, so small fields do not pay for the largest. The
    /// barrier keeps the copy to single words: a vector load would stall on a kernel's fresh
    /// stores.
    void copy(const prime_element& a) {
        field_ = a.field_;
        const std::size_t n = field_ == nullptr ? 0 : size();
        for (std::size_t i = 0; i < n; ++i) words_[i] = ct::barrier(a.words_[i]);
    }

    /// The steps give d = +-1/(aR) in a word more than p has, and 1/a is held as dR^2.
    [[nodiscard]] ECMATH_NOINLINE prime_element inverted() const {
        const detail::montgomery_modulus& m = field().modulus;
        const auto [d, negated] = detail::divsteps<64 * detail::max_prime_words, false>::invert(
            words_.data(), m.p.data(), field_->bits, m.minus_inverse);
        const prime_element radix{field_, field_->r_squared};
        prime_element low{field_, {}};  // below R, which is all that a product with radix needs
        std::copy_n(d.begin(), m.size, low.words_.begin());
        const prime_element high{field_, {d[m.size]}};
        const prime_element r = (high * radix * radix + low * radix) * radix;
        return select(negated, -r, r);
    }

    [[nodiscard]] std::optional<prime_element> root() const {
        if (is_zero(*this)) return *this;
        const auto x = detail::tonelli_shanks(
            *this, pow(*this, field_->half_odd_part), field_->two_adicity, one(),
            [&] { return prime_element{field_, field_->root_of_unity}; });
        return x && x->to_words()[0] % 2 != 0 ? -*x : x;
    }

    const detail::prime_field_data* field_ = nullptr;
    detail::prime_words words_;
};

namespace detail {

struct prime_access {
    /// A word for hash tables: equal elements give equal words.
    static u64 fingerprint(const prime_element& a) { return a.words_[0]; }

    static const prime_field_data& field(const prime_element& a) { return a.field(); }
    /// The residue times R. Only as many words as p has mean anything.
    static const prime_words& words(const prime_element& a) { return a.words_; }
    static prime_element from_montgomery(const prime_field_data& field, const prime_words& words) {
        return {&field, words};
    }
    static u64* writable_words(prime_element& a) { return a.words_.data(); }
    static void require_same_field(const prime_element& a, const prime_element& b) {
        a.require_same_field(b);
    }

    static const table_cache& tables(const prime_field& field);
    /// A handle that does not keep the field alive, for the tables that the field itself holds.
    static prime_field borrowed(const prime_field& field);
};

}  // namespace detail

/// F_p for any odd prime that is given at run time. It is a handle: copies are cheap, share their
/// constants, and are safe to use from several threads.
class prime_field {
public:
    /// The type of the field's elements.
    using element = prime_element;
    /// The most bits that p may have.
    static constexpr int max_bits = 64 * detail::max_prime_words;

    /// The field of p, whose words start with the least significant. The caller vouches that it is
    /// prime, as only a composite that shows itself during set-up is refused. make_prime_field
    /// takes an integer and tests it.
    explicit prime_field(std::span<const std::uint64_t> p) {
        while (!p.empty() && p.back() == 0) p = p.first(p.size() - 1);
        if (p.size() > detail::max_prime_words) {
            throw limit_exceeded("a prime field is limited to " + std::to_string(max_bits) +
                                 " bits");
        }
        if (p.empty() || p[0] % 2 == 0 || (p.size() == 1 && p[0] == 1)) {
            throw invalid_input("the modulus of a prime field must be an odd prime");
        }
        const auto data = std::make_shared<detail::prime_field_data>(p);
        data_ = data;
        set_constants(*data, p);
        set_exponents(*data);
        find_non_residue(*data);
    }

    /// The number of bits in p.
    [[nodiscard]] int bits() const { return data_->bits; }
    /// The words of p, from the least significant.
    [[nodiscard]] std::span<const std::uint64_t> modulus_words() const {
        return {data_->modulus.p.data(), data_->modulus.size};
    }

    /// The element 0.
    [[nodiscard]] element zero() const { return {data_.get(), {}}; }
    /// The element 1.
    [[nodiscard]] element one() const { return {data_.get(), data_->one}; }
    /// The least positive non-square.
    [[nodiscard]] element non_residue() const { return from_int(data_->non_residue); }

    /// The element of a public constant, modulo p.
    [[nodiscard]] element from_int(std::int64_t value) const {
        const auto word = static_cast<std::uint64_t>(value);
        const element magnitude = from_words(std::array{value < 0 ? 0 - word : word});
        return value < 0 ? -magnitude : magnitude;
    }

    /// The element of a number of any length, least significant word first, modulo p.
    [[nodiscard]] element from_words(std::span<const std::uint64_t> words) const {
        const detail::montgomery_modulus& m = data_->modulus;
        const detail::montgomery_operations& run = data_->operations;
        const std::uint64_t* const r = data_->r_squared.data();
        element sum = zero();
        std::uint64_t* const total = sum.words_.data();
        std::size_t start = 0;
        while (start + m.size < words.size()) start += m.size;
        // A digit is below R, which is all that a product with r < p needs.
        std::copy(words.begin() + static_cast<std::ptrdiff_t>(start), words.end(), total);
        run.multiply(total, total, r, m);
        while (start > 0) {
            start -= m.size;
            detail::prime_words digit;  // NOLINT(cppcoreguidelines-pro-type-member-init)
            run.multiply(digit.data(), &words[start], r, m);
            run.multiply(total, total, r, m);
            run.add(total, total, digit.data(), m);
        }
        return sum;
    }

    /// The same element, from a field that has the same prime. It then depends on this one alone.
    [[nodiscard]] element adopt(const element& a) const { return zero() + a; }

    /// A random element, within 2^-128 of uniform.
    template <word_generator Random>
    [[nodiscard]] element random(Random& generator) const {
        std::vector<std::uint64_t> words(data_->modulus.size + 2);
        for (std::uint64_t& word : words) word = generator();
        return from_words(words);
    }

    /// Two fields are equal if their moduli are.
    friend bool operator==(const prime_field& a, const prime_field& b) {
        return a.data_->modulus.p == b.data_->modulus.p;
    }

private:
    friend struct detail::prime_access;

    explicit prime_field(const detail::prime_field_data& borrowed)
        : data_{std::shared_ptr<void>{}, &borrowed} {}

    static void set_constants(detail::prime_field_data& data, std::span<const std::uint64_t> p) {
        data.bits = static_cast<int>(64 * p.size()) - std::countl_zero(p.back());
        element two_to_the{&data, {1}};
        for (detail::prime_words* constant : {&data.one, &data.r_squared}) {
            for (std::size_t i = 0; i < 64 * p.size(); ++i) two_to_the += two_to_the;
            *constant = two_to_the.words_;
        }
    }

    static void set_exponents(detail::prime_field_data& data) {
        const auto& p = data.modulus.p;
        const auto bit = [&](int i) { return p[i / 64] >> (i % 64) & 1; };
        int s = 1;
        while (bit(s) == 0) ++s;
        data.two_adicity = s;
        for (int i = 0; i + s + 1 < data.bits; ++i) {
            data.half_odd_part[i / 64] |= bit(i + s + 1) << (i % 64);
        }
    }

    /// Euler's criterion. Under the GRH a non-residue lies below 2 ln^2 p < bits^2 (Bach).
    void find_non_residue(detail::prime_field_data& data) const {
        for (std::int64_t c = 2; c <= std::int64_t{data.bits} * data.bits; ++c) {
            const element z = square(pow(from_int(c), data.half_odd_part)) * from_int(c);
            element symbol = z;
            for (int i = 1; i < data.two_adicity; ++i) symbol *= symbol;
            if (symbol == one()) continue;
            if (symbol != -one()) break;
            data.non_residue = c;
            std::copy_n(z.words_.begin(), data.modulus.size, data.root_of_unity.begin());
            return;
        }
        throw invalid_input("the modulus of a prime field is composite");
    }

    std::shared_ptr<const detail::prime_field_data> data_;
};

inline const detail::table_cache& detail::prime_access::tables(const prime_field& field) {
    return field.data_->tables;
}

inline prime_field detail::prime_access::borrowed(const prime_field& field) {
    return prime_field{*field.data_};
}

}  // namespace ecmath
