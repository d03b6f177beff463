// F_2^n in a polynomial basis, for a modulus fixed at compile time or given at run time. Operations
// on elements take the same time for every value, unless their name ends in _vartime or their
// comment says what they reveal.
#pragma once

#include <cctype>
#include <ecmath/core/backend.hpp>
#include <ecmath/core/detail/hex.hpp>
#include <ecmath/core/detail/power.hpp>
#include <ecmath/core/random.hpp>
#include <ecmath/field/batch_inverse.hpp>
#include <ecmath/field/binary/moduli.hpp>
#include <ecmath/field/detail/binary/field_core.hpp>
#include <memory>
#include <optional>
#include <ostream>
#include <string_view>

namespace ecmath {

template <binary_modulus Modulus>
class binary_field;

namespace detail::gf2 {

template <class Modulus>
struct storage : word_buffer {
    using word_buffer::word_buffer;
};

/// The words of an element if the type tells them, and otherwise 0.
template <class Modulus>
inline constexpr int known_words = sized_words<Modulus>;
template <fixed_modulus Modulus>
inline constexpr int known_words<Modulus> = words_for(Modulus::exponents[0]);

template <class Modulus>
    requires(known_words<Modulus> > 0)
struct storage<Modulus> : std::array<u64, padded(known_words<Modulus>)> {
    explicit storage(int = 0) : storage::array{} {}
    ECMATH_INLINE void set_sum(const storage& a, const storage& b) {
        ECMATH_GF2_UNROLL for (std::size_t i = 0; i < this->size(); i += 2) {
            store(this->data() + i, load(a.data() + i) ^ load(b.data() + i));
        }
    }
};

/// For the library's own algorithms on words: the core of a field, and the words of an element.
struct access {
    template <class FieldOrElement>
    static const field_core& core(const FieldOrElement& k) {
        return k.core();
    }
    template <class Element>
    static auto* data(Element& a) {
        return a.data();
    }
    template <class Element>
    static Element zero(const field_core& core) {
        return Element(core);
    }
};

/// a if the mask is all ones, and zero if it is 0.
template <class Element>
Element masked(Element a, u64 mask) {
    u64* words = access::data(a);
    for (int i = 0; i < std::ssize(a.words()); i += 2) store(words + i, load(words + i) & mask);
    return a;
}

}  // namespace detail::gf2

/// An element of F_2^n. It is made by a binary_field, and is valid while that field or a copy of it
/// exists.
template <binary_modulus Modulus>
class binary_element {
public:
    /// A placeholder to assign to. It has no field, and any arithmetic on it throws.
    binary_element() = default;

    /// Its words, from the least significant. Bit i is the coefficient of x^i.
    [[nodiscard]] std::span<const std::uint64_t> words() const {
        return {data(), static_cast<std::size_t>(size())};
    }

    /// The coefficient of x^i.
    [[nodiscard]] bool bit(int i) const {
        return i >= 0 && i < core().degree() && detail::gf2::bit(data(), i);
    }

    /// The arithmetic of the field. It throws invalid_input if the operands are of different
    /// fields, or for a division by 0.
    binary_element& operator+=(const binary_element& b) {
        words_.set_sum(words_, operand(b));
        return *this;
    }
    binary_element& operator-=(const binary_element& b) { return *this += b; }
    binary_element& operator*=(const binary_element& b) {
        core().multiply(data(), data(), operand(b).data());
        return *this;
    }
    binary_element& operator/=(const binary_element& b) { return *this *= inverse(b); }

    friend binary_element operator+(const binary_element& a, const binary_element& b) {
        binary_element sum(a.core());
        sum.words_.set_sum(a.words_, a.operand(b));
        return sum;
    }
    friend binary_element operator-(const binary_element& a, const binary_element& b) {
        return a + b;
    }
    friend binary_element operator-(const binary_element& a) { return a; }
    friend binary_element operator*(const binary_element& a, const binary_element& b) {
        binary_element product(a.core());
        a.core_->multiply(product.data(), a.data(), a.operand(b).data());
        return product;
    }
    friend binary_element operator/(const binary_element& a, const binary_element& b) {
        return a * inverse(b);
    }
    /// Whether a = b. Throws invalid_input if they are of different fields.
    friend bool operator==(const binary_element& a, const binary_element& b) {
        return is_zero(a + b);
    }

    /// Whether a is 0, as a secret condition.
    friend ct::mask zero_mask(const binary_element& a) {
        return ct::mask::is_zero(detail::gf2::any_bits(a.data(), a.size()));
    }
    /// Whether a is 0.
    friend bool is_zero(const binary_element& a) {
        return detail::gf2::any_bits(a.data(), a.size()) == 0;
    }
    /// Returns a if the condition holds and otherwise b, without a branch.
    friend binary_element select(ct::mask condition, const binary_element& a, binary_element b) {
        using namespace detail::gf2;
        const std::uint64_t* const from = b.operand(a).data();
        std::uint64_t* const to = b.data();
        for (int i = 0, end = b.size(); i < end; i += 2) {
            store(to + i, load(to + i) ^ ((load(to + i) ^ load(from + i)) & condition.bits()));
        }
        return b;
    }

    /// The square of a.
    friend binary_element square(const binary_element& a) { return a.mapped(&core_type::square); }

    /// a^(2^k), for k of either sign.
    friend binary_element frobenius(binary_element a, int k) {
        if (a.turns(k) != 0) a.core_->frobenius(a.data(), a.data(), a.turns(k));
        return a;
    }

    /// The same as `frobenius`, but much faster for a large k, with tables that are built as they
    /// are needed.
    friend binary_element frobenius_vartime(binary_element a, int k) {
        a.core().frobenius_vartime(a.data(), a.data(), a.turns(k));
        return a;
    }

    /// The one square root of a.
    friend binary_element sqrt(const binary_element& a) {
        if constexpr (shape != ssrf_type::none) {
            binary_element root(a.core());
            detail::gf2::unrolled<Modulus>::ssrf_sqrt(root.data(), a.data());
            return root;
        } else {
            return a.mapped(&core_type::sqrt);
        }
    }

    /// 1/a, and 0 for 0, with no branch.
    friend binary_element inverse_or_zero(const binary_element& a) {
        return a.mapped(&core_type::invert);
    }

    /// 1/a. It throws invalid_input for 0, and reveals nothing else.
    friend binary_element inverse(const binary_element& a) { return inverse_or_zero(a.nonzero()); }

    /// The same as `inverse`, but several times faster, with tables that the first call builds.
    friend binary_element inverse_vartime(const binary_element& a) {
        return a.nonzero().mapped(&core_type::invert_vartime);
    }

    /// a^exponent, for a public exponent. One that is a span of words starts with the least
    /// significant.
    friend binary_element pow(const binary_element& a, std::span<const std::uint64_t> exponent) {
        return detail::raise(a, exponent, a.one());
    }
    template <std::integral Exponent>
    friend binary_element pow(const binary_element& a, Exponent exponent) {
        return detail::raise(a, exponent, a.one());
    }

    /// The sum of the conjugates of a: 0 or 1.
    friend int trace(const binary_element& a) {
        if constexpr (shape == ssrf_type::type_i) {
            return static_cast<int>(a.data()[0] & 1);
        } else {
            return static_cast<int>(a.core().trace(a.data()));
        }
    }

    /// H(a), the sum of a^(4^i) for i <= (n - 1)/2, so that H^2 + H = a + Tr(a). Throws
    /// invalid_input unless n is odd.
    friend binary_element half_trace(const binary_element& a) {
        return a.of_odd_degree().mapped(&core_type::quadratic_root);
    }

    /// The same as half_trace, but many times faster, with tables that the first call builds.
    friend binary_element half_trace_vartime(const binary_element& a) {
        binary_element h = a.of_odd_degree().mapped(&core_type::quadratic_root_vartime);
        // H(a) has (n + 1)/2 terms, each with the trace of a.
        const int wanted = trace(a) & ((a.core_->degree() + 1) / 2);
        h.add_bit(trace(h) ^ wanted);
        return h;
    }

    /// The z with z^2 + z = a and no constant term, in any degree; the other root is z + 1.
    /// Reveals whether there is one, that is, whether Tr(a) = 0.
    friend std::optional<binary_element> solve_quadratic(const binary_element& a) {
        return a.solved(&core_type::quadratic_root);
    }

    /// The same as solve_quadratic, but many times faster, with tables that the first call builds.
    friend std::optional<binary_element> solve_quadratic_vartime(const binary_element& a) {
        return a.solved(&core_type::quadratic_root_vartime);
    }

    /// The element's bits in lower-case hex with the prefix 0x. Variable time.
    friend std::string to_hex(const binary_element& a) {
        std::string text = "0x";
        for (int i = 16 * a.size() - 1; i >= 0; --i) {
            const auto digit = a.data()[i / 16] >> (4 * (i % 16)) & 15;
            if (digit != 0 || text.size() > 2 || i == 0)
                text += detail::hex_digit(static_cast<unsigned>(digit));
        }
        return text;
    }

    /// Writes to_hex(a).
    friend std::ostream& operator<<(std::ostream& out, const binary_element& a) {
        return out << to_hex(a);
    }

private:
    friend class binary_field<Modulus>;
    friend struct detail::gf2::access;
    using core_type = detail::gf2::field_core;
    using word_function = void (core_type::*)(std::uint64_t*, const std::uint64_t*) const;

    static constexpr bool is_checked = detail::gf2::sized_words<Modulus> == 0;
    static constexpr ssrf_type shape = [] {
        if constexpr (fixed_modulus<Modulus>) {
            return detail::ssrf_type_of(Modulus::exponents);
        } else {
            return ssrf_type::none;
        }
    }();

    explicit binary_element(const core_type& core) : words_(core.size()), core_(&core) {}

    [[nodiscard]] std::uint64_t* data() { return words_.data(); }
    [[nodiscard]] const std::uint64_t* data() const { return words_.data(); }

    [[noreturn]] ECMATH_NOINLINE static void refuse(const char* why) { throw invalid_input(why); }

    [[nodiscard]] const core_type& core() const {
        if (is_checked && core_ == nullptr)
            refuse("a default-constructed element belongs to no field");
        return *core_;
    }

    [[nodiscard]] int size() const {
        if constexpr (detail::gf2::known_words<Modulus> > 0) {
            return detail::gf2::known_words<Modulus>;
        } else {
            return core().size();
        }
    }

    /// The words of b, which has to be in a field with the same polynomial.
    [[nodiscard]] const detail::gf2::storage<Modulus>& operand(const binary_element& b) const {
        if (is_checked && core_ != b.core_) [[unlikely]] {
            check_same_polynomial(b);
        }
        return b.words_;
    }

    ECMATH_NOINLINE void check_same_polynomial(const binary_element& b) const {
        if (core().exponents() != b.core().exponents()) {
            refuse("the elements belong to different fields");
        }
    }

    /// k mod n.
    [[nodiscard]] int turns(int k) const {
        const int n = core().degree();
        return k >= 0 && k < n ? k : (k % n + n) % n;
    }

    [[nodiscard]] binary_element one() const {
        binary_element unit(core());
        unit.add_bit(1);
        return unit;
    }

    [[nodiscard]] const binary_element& nonzero() const {
        if (is_zero(*this)) refuse("division by zero in a binary field");
        return *this;
    }

    [[nodiscard]] const binary_element& of_odd_degree() const {
        if (core().degree() % 2 == 0) {
            refuse("the half-trace needs an odd degree; solve_quadratic works in any");
        }
        return *this;
    }

    /// Adds 0 or 1, as a whole block so that the next load need not wait for a narrow store.
    void add_bit(std::uint64_t value) {
        detail::gf2::store(data(), detail::gf2::load(data()) ^ detail::gf2::block{value, 0});
    }

    [[nodiscard]] ECMATH_INLINE binary_element mapped(word_function f) const {
        binary_element image(core());
        (core_->*f)(image.data(), data());
        return image;
    }

    [[nodiscard]] std::optional<binary_element> solved(word_function root) const {
        if (trace(*this) != 0) return std::nullopt;
        binary_element z = mapped(root);
        z.add_bit(z.data()[0] & 1);
        return z;
    }

    detail::gf2::storage<Modulus> words_;
    const core_type* core_ = nullptr;
};

/// The field F_2[x]/(f). Copies are cheap and share their tables, and threads may share one field.
///
///     binary_field<trinomial<233, 74>> fixed;
///     binary_field<> given({163, 7, 6, 3, 0});
template <binary_modulus Modulus = runtime_modulus>
class binary_field {
public:
    /// The type of the modulus.
    using modulus = Modulus;
    /// The type of the field's elements.
    using element = binary_element<Modulus>;

    /// The field of a fixed modulus. Throws invalid_input if the polynomial is reducible.
    binary_field()
        requires fixed_modulus<Modulus>
        : binary_field(backend::automatic) {}

    explicit binary_field(backend choice)
        requires fixed_modulus<Modulus>
        : core_(std::make_shared<core_type>(
              detail::gf2::checked_exponents(
                  {Modulus::exponents.begin(), Modulus::exponents.end()}),
              detail::gf2::unrolled<Modulus>::kernels(detail::gf2::uses_hardware(choice)))),
          backend_(choice) {}

    /// The field of a modulus that is given at run time. Throws invalid_input if the polynomial is
    /// malformed, reducible or of too large a degree.
    explicit binary_field(runtime_modulus f, backend choice = backend::automatic)
        requires(!fixed_modulus<Modulus>)
        : backend_(choice) {
        auto all = detail::gf2::checked_exponents(std::move(f.exponents));
        const auto kernels = kernels_for(all.front(), choice);
        core_ = std::make_shared<core_type>(std::move(all), kernels);
    }

    /// A fixed field as the run-time type. It keeps its unrolled kernels.
    template <fixed_modulus Fixed>
    explicit binary_field(const binary_field<Fixed>& fixed)
        requires(!fixed_modulus<Modulus>)
        : core_(fixed.core_), backend_(fixed.backend_) {}

    /// The degree n.
    [[nodiscard]] int degree() const { return core_->degree(); }

    /// The exponents of the modulus, descending.
    [[nodiscard]] const std::vector<int>& exponents() const { return core_->exponents(); }

    /// The length of an element's words().
    [[nodiscard]] int word_count() const { return core_->size(); }
    /// The length of what to_bytes() gives.
    [[nodiscard]] int byte_count() const { return (degree() + 7) / 8; }

    /// The back end as it was asked for, possibly `automatic`.
    [[nodiscard]] backend chosen_backend() const { return backend_; }

    /// Whether products run on PCLMULQDQ or PMULL.
    [[nodiscard]] bool uses_carryless_multiply() const { return core_->kernels().hardware; }

    /// The element 0.
    [[nodiscard]] element zero() const { return element(*core_); }
    /// The element 1.
    [[nodiscard]] element one() const { return monomial(0); }

    /// The sum of that many ones, so 0 or 1. from_word takes the bits of a polynomial.
    [[nodiscard]] element from_int(std::int64_t value) const {
        return value % 2 == 0 ? zero() : one();
    }

    /// The class of x.
    [[nodiscard]] element x() const {
        if (degree() > 1) return monomial(1);
        return exponents().size() == 2 ? one() : zero();
    }

    /// The least power of x that has trace 1: the element 1 if the degree is odd.
    [[nodiscard]] element trace_one() const { return monomial(core_->trace_one_exponent()); }

    /// Whether the polynomial with these words, any number of them, has a degree below n.
    [[nodiscard]] bool contains(std::span<const std::uint64_t> words) const {
        const int size = word_count();
        const auto given = static_cast<int>(words.size());
        if (given < size) return true;
        return ((words[size - 1] & ~detail::gf2::top_mask(degree())) |
                detail::gf2::any_bits(words.data() + size, given - size)) == 0;
    }

    /// The element with these words, from the least significant. Throws invalid_input if the value
    /// is too large: nothing is silently reduced.
    [[nodiscard]] element from_words(std::span<const std::uint64_t> words) const {
        if (!contains(words)) refuse_size("an element");
        element a = zero();
        std::copy_n(words.begin(), std::min<std::size_t>(words.size(), word_count()), a.data());
        return a;
    }

    /// The same from one word.
    [[nodiscard]] element from_word(std::uint64_t word) const { return from_words({&word, 1}); }

    /// The same element, from a field of any type that has the same polynomial.
    template <binary_modulus Other>
    [[nodiscard]] element adopt(const binary_element<Other>& a) const {
        require_same_polynomial(a);
        element b = zero();
        std::copy_n(a.words().data(), word_count(), b.data());
        return b;
    }

    /// The element with these big-endian bytes, of which there may be any number. Throws as
    /// from_words() does.
    [[nodiscard]] element from_bytes(std::span<const std::uint8_t> bytes) const {
        std::vector<std::uint64_t> words((bytes.size() + 7) / 8);
        for (std::size_t i = 0; i < bytes.size(); ++i) {
            words[i / 8] |= std::uint64_t{bytes[bytes.size() - 1 - i]} << (8 * (i % 8));
        }
        return from_words(words);
    }

    /// The element as byte_count() big-endian bytes, as in SEC 1.
    [[nodiscard]] std::vector<std::uint8_t> to_bytes(const element& a) const {
        require_same_polynomial(a);
        std::vector<std::uint8_t> bytes(byte_count());
        std::memcpy(bytes.data(), a.data(), bytes.size());
        std::reverse(bytes.begin(), bytes.end());
        return bytes;
    }

    /// The element whose bit i is that of a number: hex with 0x, or decimal. Variable time. Throws
    /// invalid_input for other text, or a number that is too large.
    [[nodiscard]] element parse(std::string_view text) const {
        const std::string quoted = '"' + std::string(text) + '"';
        constexpr std::string_view spaces = " \t\r\n";
        text.remove_prefix(std::min(text.find_first_not_of(spaces), text.size()));
        text = text.substr(0, text.find_last_not_of(spaces) + 1);
        const bool hex = text.starts_with("0x") || text.starts_with("0X");
        const std::string_view digits = hex ? "0123456789abcdef" : "0123456789";
        if (hex) text.remove_prefix(2);
        if (text.empty()) throw invalid_input(quoted + " has no digits");
        std::vector<std::uint64_t> words(word_count() + 1);
        for (const char c : text) {
            const auto digit =
                digits.find(static_cast<char>(std::tolower(static_cast<unsigned char>(c))));
            if (digit == std::string_view::npos) {
                throw invalid_input(quoted + " is not a number: write decimal, or hex with 0x");
            }
            detail::u128 carry = digit;
            for (std::uint64_t& word : words) {
                carry += detail::u128{word} * digits.size();
                word = static_cast<std::uint64_t>(carry);
                carry >>= 64;
            }
            if (!contains(words)) refuse_size(quoted);
        }
        return from_words(words);
    }

    /// A uniform element. It takes one output of the generator for each word, from the least
    /// significant.
    template <word_generator Random>
    [[nodiscard]] element random(Random& generator) const {
        element a = zero();
        for (int i = 0; i < word_count(); ++i) a.data()[i] = generator();
        a.data()[word_count() - 1] &= detail::gf2::top_mask(degree());
        return a;
    }

    /// Two fields are equal if their moduli are.
    friend bool operator==(const binary_field& k, const binary_field& l) {
        return k.exponents() == l.exponents();
    }

private:
    template <binary_modulus>
    friend class binary_field;
    friend struct detail::gf2::access;
    using core_type = detail::gf2::field_core;

    template <int Words = detail::gf2::short_words>
    static detail::gf2::ring_kernels kernels_for(int n, backend choice) {
        return detail::gf2::kernels_for_degree<Words>(n, detail::gf2::uses_hardware(choice));
    }

    [[nodiscard]] const core_type& core() const { return *core_; }

    template <class Element>
    void require_same_polynomial(const Element& a) const {
        const core_type& home = detail::gf2::access::core(a);
        if (&home != core_.get() && home.exponents() != exponents()) {
            throw invalid_input("the element " + to_hex(a) + " belongs to a different field");
        }
    }

    [[nodiscard]] element monomial(int exponent) const {
        element a = zero();
        detail::gf2::flip(a.data(), exponent);
        return a;
    }

    [[noreturn]] void refuse_size(const std::string& what) const {
        const std::string n = std::to_string(degree());
        throw invalid_input(what + " is too large for F_2^" + n + ": it must be below 2^" + n);
    }

    std::shared_ptr<const core_type> core_;
    backend backend_;
};

}  // namespace ecmath
