// The interchangeable representations of Z/(2^127 - 1) and Z/(2^255 - 19). A ladder takes one of
// them, or a `backend` that picks the fastest, as its last argument. All give the same results.
#pragma once

#include <ecmath/core/backend.hpp>
#include <ecmath/core/detail/arch/carry_chains.hpp>
#include <ecmath/core/detail/arch/lanes.hpp>
#include <ecmath/core/detail/arch/limb_kernels.hpp>
#include <ecmath/field/detail/arithmetic.hpp>
#include <ecmath/field/detail/limbs/floating.hpp>
#include <ecmath/field/detail/limbs/mul32.hpp>
#include <ecmath/field/detail/limbs/mul52.hpp>
#include <ecmath/field/p127.hpp>
#include <ecmath/field/p25519.hpp>

#include <concepts>
#include <string_view>
#include <type_traits>

namespace ecmath {

/// The fields that have more than one representation.
template <class Field>
concept special_prime_field = std::same_as<Field, p127_field> || std::same_as<Field, p25519_field>;

/// The representation by the field's own elements. It is the only representation of any other
/// field.
struct portable_words {
    /// The name by which results and messages call it.
    static constexpr std::string_view name = "portable_words";
    /// The instructions that its loops are compiled for.
    using kernel = detail::scalar_kernel;
    /// The back end that the CPU must support.
    static constexpr backend needs = backend::portable;
    /// What with_arithmetic passes to its function.
    template <class Field, int = 1>
    using arithmetic = detail::word_arithmetic<Field>;
};

/// The representation by 64-bit words, with MULX assembly for 2^255 - 19.
struct mulx_words {
    /// The name by which results and messages call it.
    static constexpr std::string_view name = "mulx_words";
    /// The instructions that its loops are compiled for.
    using kernel = detail::scalar_kernel;
    static constexpr backend needs = backend::avx2;  ///< The back end that the CPU must support.
    /// What with_arithmetic passes to its function.
    template <class Field, int = 1>
    using arithmetic = detail::word_arithmetic<
        Field,
        std::conditional_t<std::is_same_v<Field, p25519_field>,
                           detail::special_element<detail::p25519_words<detail::mulx_chains>>,
                           detail::loop_element<Field>>>;
};

namespace detail {

/// `arithmetic<Field, Lanes>` holds 4 elements at once or, by default, as many as a vector can.
template <template <class, class, class> class Scheme, class T, int MostLanes, class Kernel>
struct limb_representation {
    using kernel = Kernel;
    static constexpr backend needs = Kernel::needs;
    template <class Field, int Lanes = MostLanes>
    using arithmetic =
        limb_arithmetic<Field,
                        Scheme<typename Field::prime,
                               std::conditional_t<MostLanes == 1, T, lanes<T, Lanes>>, Kernel>>;
};

}  // namespace detail

/// The representation by doubles, one element at a time.
struct float_limbs
    : detail::limb_representation<detail::float_scheme, double, 1, detail::scalar_kernel> {
    /// The name by which results and messages call it.
    static constexpr std::string_view name = "float_limbs";
};

/// The representation by doubles, four to an AVX2 vector.
struct float_vector_limbs
    : detail::limb_representation<detail::float_scheme, double, 4, detail::avx2_kernel> {
    /// The name by which results and messages call it.
    static constexpr std::string_view name = "float_vector_limbs";
};

/// The representation by integers of 26 bits, four to an AVX2 vector.
struct avx2_limbs
    : detail::limb_representation<detail::mul32_scheme, detail::u64, 4, detail::avx2_kernel> {
    /// The name by which results and messages call it.
    static constexpr std::string_view name = "avx2_limbs";
};

/// The representation by integers of 43 or 51 bits, four or eight to an AVX-512 vector.
struct ifma_limbs
    : detail::limb_representation<detail::mul52_scheme, detail::u64, 8, detail::avx512_kernel> {
    /// The name by which results and messages call it.
    static constexpr std::string_view name = "ifma_limbs";
};

/// A way to hold elements inside a ladder: portable_words, mulx_words, float_limbs,
/// float_vector_limbs, avx2_limbs or ifma_limbs.
template <class R>
concept representation = requires {
    { R::needs } -> std::convertible_to<backend>;
    typename R::kernel;
};

/// The last argument of a ladder over `Field`: a back end, or a representation that it has.
template <class Choice, class Field>
concept representation_choice =
    std::same_as<Choice, backend> || std::same_as<Choice, portable_words> ||
    (representation<Choice> && special_prime_field<Field>);

/// Whether this CPU can run the representation.
template <representation R>
bool is_supported(R /*representation*/) {
    return is_supported(R::needs);
}

namespace detail {

#if defined(__x86_64__)
template <representation R>
inline constexpr bool is_compiled = true;
#else
template <representation R>
inline constexpr bool is_compiled = R::needs == backend::portable;
#endif

/// Calls f with the representation that was chosen, or with the back end's: `Avx2` for AVX2.
/// Throws unsupported_backend if the CPU cannot run it.
template <class Field, representation Avx2, class Choice, class Function>
void dispatch(Choice choice, const Function& f) {
    if constexpr (representation<Choice>) {
        resolve(Choice::needs);
        if constexpr (is_compiled<Choice>) f(choice);
    } else {
        with_instruction_set(choice, [&]<class Entry>(Entry) {
            if constexpr (!special_prime_field<Field> || Entry::needs == backend::portable) {
                f(portable_words{});
            } else {
                f(std::conditional_t < Entry::needs == backend::avx512, ifma_limbs, Avx2 > {});
            }
        });
    }
}

}  // namespace detail

/// Calls f(arithmetic) in a function compiled for the representation's instructions, where
/// `arithmetic` loads and stores elements of `Field`. Mark f ECMATH_INLINE_LAMBDA.
template <special_prime_field Field, representation R, class Function>
void with_arithmetic(R representation, const Function& f) {
    detail::dispatch<Field, R>(representation, [&]<class Chosen>(Chosen) {
        Chosen::kernel::run(
            [&]() ECMATH_INLINE_LAMBDA { f(typename Chosen::template arithmetic<Field>{}); });
    });
}

}  // namespace ecmath
