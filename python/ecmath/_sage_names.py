"""Sage's constructors: with these three, its scripts need only a new first line."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Sequence
from typing import SupportsIndex

from ._curve import Curve, curve_of_invariants
from ._errors import InvalidInput
from ._field import Element, Field, FieldLike, ModulusLike, as_field, modulus_text
from ._polynomial import Polynomial, polygen
from ._running import warn
from ._text import ElementLike, number_text


def GF(order: SupportsIndex, name: str = "z", modulus: ModulusLike | None = None) -> Field:
    """The Field of this size, by Conway's polynomial as in Sage, and with the generator `name`.

    Where that polynomial cannot be computed quickly, it has the default modulus, with a warning.
    """
    size = operator.index(order)
    if (as_written := as_field(size, check=False)).degree == 1:
        return as_field(size, modulus)
    declared = f"K.<{name}> = GF({number_text(size, 'order')})"
    if modulus is not None:
        return as_field(declared, modulus)
    try:
        return as_field(declared, "conway")
    except InvalidInput:
        field = as_field(declared, modulus_text(as_written._polynomial()))
    warn(
        f"the modulus is {field._polynomial()}, which may not be Sage's: to choose, give `modulus`"
    )
    return field


def EllipticCurve(
    field: FieldLike | Sequence[ElementLike] | None = None,
    coefficients: Sequence[ElementLike] | None = None,
    *,
    j: Element | None = None,
) -> Curve:
    """The Curve with [a4, a6] or [a1, a2, a3, a4, a6], where an int is a sum of ones, or with `j`.

    The field may be left out if some coefficient is an Element.
    """
    if isinstance(field, list | tuple):
        field, coefficients = None, field
    elements = [c for c in [j, *(coefficients or ())] if isinstance(c, Element)]
    if (field is None and not elements) or (j is None) == (coefficients is None):
        raise InvalidInput("give a finite field, and either the coefficients or j")
    own = elements[0].parent() if field is None else as_field(field)
    if coefficients is None:
        return Curve(own, j=j)
    one = own.one()
    return curve_of_invariants(own, [one * c if isinstance(c, int) else c for c in coefficients])


class PolynomialRing:
    """The polynomials over a field: gen() is x, and calling it on coefficients makes one.

    Attributes:
        field: The Field of the coefficients.
    """

    def __init__(self, field: FieldLike, name: str = "x") -> None:
        """The variable is always printed as x."""
        self.field = as_field(field)

    def gen(self) -> Polynomial:
        """The polynomial x."""
        return polygen(self.field)

    def __call__(self, coefficients: Iterable[ElementLike] | Element | int = ()) -> Polynomial:
        constant = isinstance(coefficients, Element | int)
        return Polynomial(self.field, [coefficients] if constant else coefficients)  # type: ignore[arg-type, list-item]
