// What the two ladders share: scalars, the walk over their bits, and cutting a batch into vectors.
#pragma once

#include <ecmath/core/config.hpp>
#include <ecmath/core/ct.hpp>
#include <ecmath/core/detail/message.hpp>
#include <ecmath/core/error.hpp>
#include <ecmath/field/representation.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

namespace ecmath {

/// Refers to a secret number, as little-endian bytes. A ladder reads its low `bits` bits, and takes
/// a time that depends on that count alone.
class scalar_view {
public:
    /// Zero, with no bits.
    constexpr scalar_view() = default;

    /// Refers to all the bits of these bytes, which must outlive it.
    template <std::convertible_to<std::span<const std::uint8_t>> Bytes>
    scalar_view(const Bytes& bytes) : bytes_{bytes}, bits_{8 * bytes_.size()} {}

    /// Refers to the low `bits` bits. Throws invalid_input if the bytes have fewer.
    scalar_view(std::span<const std::uint8_t> bytes, std::size_t bits)
        : bytes_{bytes}, bits_{bits} {
        if (bits > 8 * bytes.size()) {
            throw detail::with_message<invalid_input>(
                "a scalar of %zu bytes does not have %zu bits", bytes.size(), bits);
        }
    }

    /// The number of bits that a ladder reads.
    [[nodiscard]] std::size_t bits() const { return bits_; }

    /// Byte i of the number, which is zero past its bits.
    [[nodiscard]] ECMATH_INLINE std::uint64_t byte(std::size_t i) const {
        if (i < bits_ / 8) return bytes_[i];
        return 8 * i < bits_ ? bytes_[i] & ((1U << bits_ % 8) - 1) : 0;
    }

private:
    std::span<const std::uint8_t> bytes_;
    std::size_t bits_ = 0;
};

namespace detail {

/// Walks down the bits of scalars, as conditions of `Arithmetic`. Lane i follows scalars[i], or all
/// follow the only scalar. Leading zeros are harmless to both ladders.
///
/// A step doubles one point and adds the two. Keeping them in the order (double, sum), the point to
/// double is the second exactly when the bit has changed, and the result is the second exactly when
/// the last bit is set. So points are chosen, and never swapped.
template <class Arithmetic>
class bit_walk {
public:
    typename Arithmetic::condition bit{};
    typename Arithmetic::condition changed{};  ///< whether the bit differs from the one before

    ECMATH_INLINE bit_walk(const scalar_view* scalars, std::size_t count)
        : scalars_{scalars}, stride_{count == 1 ? 0U : 1U} {
        for (std::size_t i = 0; i < count; ++i) {
            if (scalars[i].bits() > left_) left_ = scalars[i].bits();
        }
        fetch();
    }

    /// Moves to the next bit, unless there is none.
    ECMATH_INLINE bool next() {
        if (left_ == 0) return false;
        if (--left_ % 8 == 7) fetch();
        const auto previous = bit;
        if constexpr (lanes == 1) {
            bit = ct::mask::from_bit(bytes_ >> left_ % 8);
        } else {
            bit = lane_mask<lanes>{} - (bytes_ >> static_cast<int>(left_ % 8) & 1);
            ct::spread_taint(bit);
        }
        changed = bit ^ previous;
        return true;
    }

private:
    static constexpr int lanes = Arithmetic::lanes;

    ECMATH_INLINE void fetch() {
        std::array<u64, lanes> bytes;
        for (std::size_t i = 0; i < lanes; ++i) {
            bytes[i] = scalars_[i * stride_].byte(left_ / 8);
        }
        if constexpr (lanes == 1) {
            bytes_ = bytes[0];
        } else {
            bytes_ = lane_mask<lanes>::load(bytes.data());
        }
    }

    const scalar_view* scalars_;
    std::size_t stride_;
    std::size_t left_ = 0;
    std::conditional_t<lanes == 1, u64, lane_mask<lanes>> bytes_{};
};

/// Calls share inversions within chunks of this many ladders.
inline constexpr std::size_t ladder_chunk = 32;

/// Runs many(jobs) on an array of `Lanes` pointers, repeating the last job to fill it, or one(job)
/// where most lanes would be idle.
template <int Lanes, class Job, class One, class Many>
void fill_lanes(std::span<Job> jobs, const One& one, const Many& many) {
    if constexpr (Lanes > 1) {
        while (2 * jobs.size() >= Lanes) {
            std::array<Job*, Lanes> group;
            for (std::size_t i = 0; i < Lanes; ++i) group[i] = &jobs[std::min(i, jobs.size() - 1)];
            many(group);
            jobs = jobs.subspan(std::min<std::size_t>(Lanes, jobs.size()));
        }
    }
    for (Job& job : jobs) one(job);
}

template <class Job, std::size_t N>
ECMATH_INLINE std::array<scalar_view, N> scalars_of(const std::array<Job*, N>& jobs) {
    std::array<scalar_view, N> scalars;
    for (std::size_t i = 0; i < N; ++i) scalars[i] = jobs[i]->scalar;
    return scalars;
}

inline void require_equal_lengths(std::size_t scalars, std::size_t points) {
    if (scalars != points) {
        throw with_message<invalid_input>("a batch has %zu scalars but %zu points", scalars,
                                          points);
    }
}

}  // namespace detail
}  // namespace ecmath
