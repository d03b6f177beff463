"""Complex multiplication: class polynomials, and curves of both genera."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, SupportsIndex

from ._curve import Curve
from ._field import FieldLike, field_argument
from ._genus2 import Genus2Curve
from ._record import Writable
from ._running import RunOptions, call, run
from ._search import Search, SearchOptions, first_of
from ._text import Number, number_text

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True, repr=False)
class ClassPolynomial(Writable):
    """The minimal polynomial of a class invariant, whole or split by a subgroup.

    Attributes:
        discriminant: The discriminant, which is negative.
        invariant: The name of the class invariant.
        coefficients: The coefficients from the constant term, unless it is split.
        base: If it is split, the polynomial V(Y) that has a root for each coset of the subgroup.
        numerators: If it is split, N(X, Y), which at a root of V has the roots of that coset. Row k
            has the terms in Y of the coefficient of X^k.
    """

    discriminant: int
    invariant: str
    coefficients: tuple[int, ...]
    base: tuple[int, ...]
    numerators: tuple[tuple[int, ...], ...]

    @property
    def degree(self) -> int:
        """The degree of the whole polynomial."""
        if self.base:
            return (len(self.base) - 1) * (len(self.numerators) - 1)
        return len(self.coefficients) - 1

    def __repr__(self) -> str:
        return (
            f"<ClassPolynomial discriminant={self.discriminant} invariant={self.invariant!r}"
            f" degree={self.degree}{' split' if self.base else ''}>"
        )


def class_polynomial(
    discriminant: Number,
    invariant: str = "hilbert",
    *,
    split: bool = False,
    **options: Unpack[RunOptions],
) -> ClassPolynomial:
    """The class polynomial of a discriminant of either sign, for one of class_invariant_names().

    `split` gives the form, split by a subgroup, from which generate_cm_curves works fastest.
    """
    arguments = {"discriminant": discriminant, "invariant": invariant, "split": split}
    polynomial: ClassPolynomial = run("classpoly", arguments, options)
    return polynomial


def class_invariant_names() -> tuple[str, ...]:
    """The invariants of class_polynomial. "smallest" is the one whose polynomial is least."""
    names: tuple[str, ...] = call("class_invariant_names")
    return names


def generate_cm_curves(
    *,
    bits: SupportsIndex | None = None,
    discriminant: Number | None = None,
    field: FieldLike | None = None,
    order: Number | None = None,
    factors: Iterable[Number] = (),
    family: str | None = None,
    parameter: Number | None = None,
    embedding_degree: SupportsIndex | None = None,
    max_bits: SupportsIndex | None = None,
    low_weight: bool = False,
    two_adicity: SupportsIndex | None = None,
    prime_search: str | None = None,
    rule: str = "standard",
    min_class_number: SupportsIndex = 0,
    invariant: str = "smallest",
    polynomial: ClassPolynomial | str | os.PathLike[str] | None = None,
    **options: Unpack[SearchOptions],
) -> Search[Curve]:
    """Curves over prime fields by complex multiplication, with generators and proved orders.

    Give `bits` with `discriminant`; or a prime `field`; or `order`, the number of points, with any
    known `factors`; or both of those; or a pairing-friendly `family` with `bits` or `parameter`.
    The families are bn, bls12, bls24, bls48, kss16, kss18, bw6, bw6-0, mnt3, mnt4, mnt6 (up to
    `max_bits`) and cocks-pinch (with `embedding_degree`, and `bits` or the subgroup's `order`).
    `low_weight` takes the sparsest parameter, and 2^two_adicity then divides the order less 1.

    `prime_search` is "uv" or "random", and `rule` is "standard" or "paper". `polynomial` is a class
    polynomial that is at hand, or its JSON file. SearchOptions has the other keywords.
    """
    arguments = {**locals(), "field": field_argument(field)}
    del arguments["options"]
    return Search("cm", arguments, options)


generate_cm_curve = first_of(generate_cm_curves, "generate_cm_curve")


def generate_cm_cycles(
    *,
    bits: SupportsIndex | None = None,
    field: FieldLike | None = None,
    discriminant: Number | None = None,
    two_adicity: SupportsIndex | None = None,
    **options: Unpack[SearchOptions],
) -> Search[tuple[Curve, Curve]]:
    """Pairs of curves, each with the other's p as its order.

    Give `bits` or the first curve's `field`. 2^two_adicity divides p - 1 for both.
    """
    arguments = {"bits": bits, "field": field_argument(field), "discriminant": discriminant}
    return Search("cm", {**arguments, "two_adicity": two_adicity, "cycle": True}, options, True)


generate_cm_cycle = first_of(generate_cm_cycles, "generate_cm_cycle")


def generate_genus2_curves(
    *,
    bits: SupportsIndex | None = None,
    field: FieldLike | None = None,
    cm_field: Sequence[SupportsIndex] | str | None = None,
    **options: Unpack[SearchOptions],
) -> Search[Genus2Curve]:
    """Curves of genus 2 by complex multiplication, over a prime of `bits` bits or a given `field`.

    The Jacobian has prime order, or with cofactor=16 it has a Kummer surface. `cm_field` is
    (D, d0, d1). SearchOptions has the other keywords.
    """
    quartic = cm_field
    if cm_field is not None and not isinstance(cm_field, str):
        quartic = ",".join(number_text(number, "cm_field") for number in cm_field)
    arguments = {"bits": bits, "field": field_argument(field), "cm_field": quartic}
    return Search("cm_genus2", arguments, options)


generate_genus2_curve = first_of(generate_genus2_curves, "generate_genus2_curve")
