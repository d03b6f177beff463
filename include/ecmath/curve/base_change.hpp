// A field inside one of its extensions, and curves and points moved along. Variable time.
#pragma once

#include <ecmath/core/run_options.hpp>
#include <ecmath/curve/weierstrass_curve.hpp>
#include <ecmath/field/any_field.hpp>

namespace ecmath {

/// The embedding of F_q in F_q^k that sends the generator of F_q to the least root of its modulus.
class field_embedding {
public:
    /// The embedding into the extension of this degree, with the modulus that its bare size gets:
    /// that of standard_polynomial or default_extension_field. For degree 1 it is the identity.
    /// Throws invalid_input unless the degree is positive, and limit_exceeded if the field is too
    /// large.
    ECMATH_API field_embedding(const any_field& field, int degree, const run_options& options = {});
    /// The embedding into a given field. Throws invalid_input unless `larger` has a subfield of the
    /// size of `field`.
    ECMATH_API field_embedding(const any_field& field, any_field larger,
                               const run_options& options = {});

    /// The larger field.
    [[nodiscard]] const any_field& field() const { return larger_; }

    /// The image of an element, a point or a curve over the larger field.
    ECMATH_API any_element operator()(const any_element& a) const;
    ECMATH_API affine_point<any_element> operator()(const affine_point<any_element>& p) const;
    ECMATH_API weierstrass_curve<any_field> operator()(
        const weierstrass_curve<any_field>& curve) const;

private:
    any_field field_, larger_;
    any_element generator_;  ///< the image of t; 0 for a prime field
};

}  // namespace ecmath

#if !defined(ECMATH_COMPILED)
#include <ecmath/curve/detail/base_change_impl.hpp>
#endif
