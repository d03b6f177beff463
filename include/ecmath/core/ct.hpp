// Secret conditions as masks, and erasing secrets. Nothing here branches on a secret or computes an
// address from one.
#pragma once

#include <ecmath/core/config.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <cstring>
#include <type_traits>

#if defined(__has_feature)
#if __has_feature(memory_sanitizer)
#define ECMATH_MEMORY_SANITIZER
#include <sanitizer/msan_interface.h>
#endif
#endif

#if defined(ECMATH_VALGRIND)
#include <valgrind/memcheck.h>
#endif

namespace ecmath::ct {

/// MemorySanitizer follows taint bit by bit, and loses it in carries and permutations. This marks
/// all of a value that is partly secret. Other builds do nothing.
template <class T>
    requires std::is_trivially_copyable_v<T>
ECMATH_INLINE void spread_taint([[maybe_unused]] T& value) {
#if defined(ECMATH_MEMORY_SANITIZER)
    if (__msan_test_shadow(&value, sizeof(T)) >= 0) __msan_poison(&value, sizeof(T));
#endif
}

/// Returns x, but the optimiser no longer knows that it is, say, 0 or ~0, and so cannot turn
/// arithmetic on it into a branch. MemorySanitizer reports any secret given to assembly, so that
/// build goes without.
ECMATH_INLINE constexpr std::uint64_t barrier(std::uint64_t x) {
#if defined(ECMATH_MEMORY_SANITIZER)
    if (!std::is_constant_evaluated()) spread_taint(x);
#else
    if (!std::is_constant_evaluated()) asm("" : "+r"(x));
#endif
    return x;
}

/// Marks a value that was computed from secrets as public, for the taint checks: MemorySanitizer,
/// and valgrind when ECMATH_VALGRIND is defined. Other builds do nothing.
template <class T>
    requires std::is_trivially_copyable_v<T>
ECMATH_INLINE void declassify([[maybe_unused]] T& value) {
#if defined(ECMATH_MEMORY_SANITIZER)
    __msan_unpoison(&value, sizeof(T));
#elif defined(ECMATH_VALGRIND)
    VALGRIND_MAKE_MEM_DEFINED(&value, sizeof(T));
#endif
}

/// A secret condition: a word of all ones or all zeros. It does not convert to bool.
class mask {
public:
    /// The condition that is false.
    constexpr mask() = default;

    /// True if the lowest bit is set. The other bits are ignored.
    static ECMATH_INLINE constexpr mask from_bit(std::uint64_t word) {
        return mask(barrier(0 - (word & 1)));
    }
    /// True unless the word is 0.
    static ECMATH_INLINE constexpr mask is_nonzero(std::uint64_t word) {
        return from_bit((word | (0 - word)) >> 63);
    }
    /// True if the word is 0.
    static ECMATH_INLINE constexpr mask is_zero(std::uint64_t word) { return ~is_nonzero(word); }
    /// True if the two words are equal.
    static ECMATH_INLINE constexpr mask equal(std::uint64_t a, std::uint64_t b) {
        return is_zero(a ^ b);
    }

    /// The word, which is all ones for true and all zeros for false.
    [[nodiscard]] ECMATH_INLINE constexpr std::uint64_t bits() const { return bits_; }

    /// Makes the condition public, so that the caller may branch on it.
    [[nodiscard]] ECMATH_INLINE bool reveal() const {
        std::uint64_t copy = bits_;
        declassify(copy);
        return copy != 0;
    }

    /// The logical operations, none of which branches.
    ECMATH_INLINE constexpr mask operator~() const { return mask(~bits_); }
    ECMATH_INLINE constexpr mask operator&(mask b) const { return mask(bits_ & b.bits_); }
    ECMATH_INLINE constexpr mask operator|(mask b) const { return mask(bits_ | b.bits_); }
    ECMATH_INLINE constexpr mask operator^(mask b) const { return mask(bits_ ^ b.bits_); }

private:
    ECMATH_INLINE constexpr explicit mask(std::uint64_t bits) : bits_(bits) {}
    std::uint64_t bits_ = 0;
};

/// Returns a if the condition holds and otherwise b, without a branch.
template <std::unsigned_integral T>
ECMATH_INLINE constexpr T select(mask condition, T a, T b) {
    return static_cast<T>(b ^ (condition.bits() & (a ^ b)));
}

template <class T, std::size_t N>
ECMATH_INLINE constexpr std::array<T, N> select(mask condition, const std::array<T, N>& a,
                                                const std::array<T, N>& b) {
    std::array<T, N> r{};
#pragma GCC unroll 16
    for (std::size_t i = 0; i < N; ++i) r[i] = select(condition, a[i], b[i]);
    return r;
}

/// Exchanges a and b if the condition holds.
template <std::unsigned_integral T>
ECMATH_INLINE constexpr void swap(mask condition, T& a, T& b) {
    const auto difference = static_cast<T>(condition.bits() & (a ^ b));
    a ^= difference;
    b ^= difference;
}

template <class T, std::size_t N>
ECMATH_INLINE constexpr void swap(mask condition, std::array<T, N>& a, std::array<T, N>& b) {
#pragma GCC unroll 16
    for (std::size_t i = 0; i < N; ++i) swap(condition, a[i], b[i]);
}

/// Whether every word is zero.
template <std::unsigned_integral T, std::size_t N>
ECMATH_INLINE constexpr mask is_zero(const std::array<T, N>& words) {
    std::uint64_t any = 0;
    for (const T word : words) any |= word;
    return mask::is_zero(any);
}

/// A digit from -8 to 8.
struct signed_digit {
    std::uint64_t magnitude = 0;  ///< The absolute value.
    mask negative;                ///< Whether the digit is to be subtracted.
};

/// Booth's digit i of the number in the low `bits` bits of these words, which is the sum of its
/// digits times 16^i for i up to bits/4. It is nibble i, less 16 if that has its top bit, plus the
/// top bit of the nibble below.
template <class Words>
ECMATH_INLINE signed_digit signed_nibble(const Words& words, int bits, int i) {
    const auto from = [&](int start) ECMATH_INLINE_LAMBDA -> std::uint64_t {
        if (start < 0 || start >= bits) return 0;
        const int count = bits - start < 4 ? bits - start : 4;
        return words[static_cast<std::size_t>(start / 64)] >> (start % 64) & ((1U << count) - 1);
    };
    const std::uint64_t nibble = from(4 * i), value = nibble + (from(4 * i - 4) >> 3);
    const mask negative = mask::from_bit(nibble >> 3);
    return {select(negative, 16 - value, value), negative};
}

/// Writes zeros, even to memory that is never read again.
inline void wipe(void* memory, std::size_t size) {
    if (size == 0) return;
    std::memset(memory, 0, size);
    asm volatile("" : : "r"(memory) : "memory");
}

template <class T>
    requires std::is_trivially_copyable_v<T> && (!std::is_pointer_v<T>)
void wipe(T& object) {
    wipe(&object, sizeof(T));
}

/// Erases what calls that have returned left on the stack, down to this many bytes below the
/// caller. Call it right after a function that handled secrets and was not inlined.
template <std::size_t Bytes>
ECMATH_NOINLINE void wipe_stack() {
    std::array<unsigned char, Bytes> frames;
    wipe(frames);
}

}  // namespace ecmath::ct
