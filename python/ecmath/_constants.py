"""Constants: what an implementation of a curve needs."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from ._audit import FactoringOptions
from ._curve import Curve
from ._maps import IsogenyFormulas, RationalMap
from ._record import Writable
from ._running import run
from ._sources import CurveLike, load_curve
from ._text import PlainElement

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True)
class PrimeConstants:
    """The constants for arithmetic modulo an odd prime p.

    Attributes:
        modulus: The prime p.
        two_adicity: The s for which 2^s is the largest power of 2 in p - 1.
        non_residue: The least positive non-square.
        generator: The least primitive root, or None unless p - 1 was factored.
        root_of_unity: A root of unity of order 2^s.
        root_of_unity_base: The number of which that root is the power (p - 1)/2^s.
        cube_root_of_unity: The lesser primitive cube root of 1, if p = 1 mod 3.
        words: The number of 64-bit words in p. Montgomery's radix R is 2^(64 words).
        r: R mod p.
        r_squared: R^2 mod p.
        minus_inverse: -1/p mod 2^64.
    """

    modulus: int
    two_adicity: int
    non_residue: int
    generator: int | None
    root_of_unity: int
    root_of_unity_base: int
    cube_root_of_unity: int | None
    words: int
    r: int
    r_squared: int
    minus_inverse: int


@dataclass(frozen=True)
class GLVConstants:
    """An endomorphism that splits a scalar in two, as Gallant, Lambert and Vanstone do.

    It takes (x, y) to (beta x, y) if its order is 3, and to (-x, beta y) if that is 4.

    Attributes:
        order: The order of the endomorphism, which is 3 or 4, or 0 for a `map`.
        beta: The root of unity in the curve's field, or 0 for a `map`.
        lambda_: The eigenvalue, modulo the order n of the subgroup.
        basis: A reduced basis of the (u, v) with u + lambda v = 0 mod n.
        other_beta: The beta of the inverse endomorphism.
        other_lambda: The eigenvalue of the inverse endomorphism, or of the dual of `map`.
        map: If the order is 0, the endomorphism itself, which is an isogeny of small degree.
    """

    order: int
    beta: PlainElement
    lambda_: int
    basis: tuple[tuple[int, int], tuple[int, int]]
    other_beta: PlainElement
    other_lambda: int
    map: IsogenyFormulas | None


@dataclass(frozen=True)
class HashingConstants:
    """The map of RFC 9380 that hashes to a curve.

    Attributes:
        method: The map's name.
        z: The RFC's Z.
        a: The RFC's A, or J for Elligator 2.
        b: The RFC's B, or K for Elligator 2.
        isogeny: For a curve with ab = 0, the isogeny to it from y^2 = x^3 + Ax + B.
        map: For an Edwards curve, the map to it from Elligator's Montgomery curve.
        svdw_z: Z for Shallue and van de Woestijne's map, which needs no isogeny.
        h_eff: What clears the cofactor, if the subgroup is known.
    """

    method: Literal["sswu", "elligator2", "svdw"]
    z: PlainElement
    a: PlainElement
    b: PlainElement
    isogeny: IsogenyFormulas | None
    map: RationalMap | None
    svdw_z: PlainElement | None
    h_eff: int | None


@dataclass(frozen=True)
class PairingTwist:
    """The twist that holds G2. The pairing's field is g2's, with a root of w^degree = xi.

    Attributes:
        g2: The twist, with its generator, order and cofactor.
        degree: The degree of the twist, which is 2, 3, 4 or 6.
        type: "M" if its coefficients are a w^4 and b w^6, and "D" if they are a/w^4 and b/w^6.
        cofactor_inverse: The inverse of G2's cofactor, modulo the order.
        base_frobenius: Each t^(p^i), where t generates g2's field.
        frobenius: Each w^(p^i)/w, for i below the embedding degree.
        psi: The c and d in psi(x, y) = (c x^p, d y^p), which multiplies G2 by p; or empty.
        hash_to_curve: The map that hashes to G2.
    """

    g2: Curve
    degree: int
    xi: PlainElement
    type: Literal["M", "D"]
    cofactor_inverse: int | None
    base_frobenius: tuple[PlainElement, ...]
    frobenius: tuple[PlainElement, ...]
    psi: tuple[PlainElement, ...]
    hash_to_curve: HashingConstants | None


@dataclass(frozen=True)
class PairingConstants:
    """What an implementation of the pairing needs.

    Attributes:
        embedding_degree: The order of p modulo the subgroup's order.
        family: The family's name, such as "BLS12", or empty if none fits.
        parameter: The family's parameter x for this curve.
        twist: The twist that holds G2, if one was found.
    """

    embedding_degree: int
    family: str
    parameter: int | None
    twist: PairingTwist | None


@dataclass(frozen=True)
class CurveConstants(Writable):
    """The result of derive_constants. A part that does not apply is None.

    format() also takes "sage", "cpp" and "arkworks".

    Attributes:
        curve: The curve, with the subgroup that the constants are for.
        weierstrass: The same in short Weierstrass form, to which all but Elligator's constants
            refer.
        base_field: The constants of the field's characteristic.
        scalar_field: The constants of the subgroup's order.
        glv: The endomorphism, if there is one of small degree.
        hash_to_curve: The map of RFC 9380 that suits the curve.
        pairing: The pairing, if the embedding degree is at most 54.
        notes: Why each absent part is absent, and any caveats.
        cofactor_inverse: The inverse of the cofactor modulo the order, unless the order divides it.
    """

    curve: Curve
    weierstrass: Curve
    base_field: PrimeConstants | None
    scalar_field: PrimeConstants | None
    glv: GLVConstants | None
    hash_to_curve: HashingConstants | None
    pairing: PairingConstants | None
    notes: tuple[str, ...]
    cofactor_inverse: int | None


def derive_constants(curve: CurveLike, **options: Unpack[FactoringOptions]) -> CurveConstants:
    """The constants for a curve's two fields, its endomorphism, hashing to it, and its pairing."""
    constants: CurveConstants = run("constants", {"curve": load_curve(curve)}, options)
    if constants.hash_to_curve and constants.hash_to_curve.map:
        constants.hash_to_curve.map._starting_from(constants.curve.field)
    return constants
