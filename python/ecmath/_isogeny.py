"""Isogenies from a kernel."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from . import _core
from ._errors import InvalidInput
from ._record import attribute
from ._running import RunOptions, run

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._curve import Curve
    from ._point import Point, PointLike


class CurveIsogeny:
    """What Curve.isogeny gives. phi(P) is the image of a point, and psi * phi is phi and then psi.

    Two are equal if they were built in the same way from equal kernels.

    Attributes:
        domain: The curve where it starts.
        codomain: The curve where it ends.
        degree: Its degree.
    """

    __slots__ = ("_chain", "_ends", "_recipe")

    _chain: _core.IsogenyChain
    _ends: tuple[Curve, Curve]
    _recipe: tuple[Any, tuple[Any, ...]]

    domain: Curve = attribute(lambda self: self._ends[0])
    codomain: Curve = attribute(lambda self: self._ends[1])
    degree: int = attribute(lambda self: self._chain._degree())

    def __init__(self, *arguments: object) -> None:
        raise TypeError("an isogeny is made by curve.isogeny(kernel)")

    @classmethod
    def _of(cls, chain: _core.IsogenyChain, curve: Curve, *recipe: Any) -> CurveIsogeny:
        """`recipe` is the function and the arguments that made it."""
        phi = object.__new__(cls)
        phi._chain, phi._ends, phi._recipe = (
            chain,
            chain._ends(curve.field),
            (recipe[0], recipe[1:]),
        )
        return phi

    def __call__(self, point: PointLike) -> Point:
        domain, codomain = self._ends
        arguments = {"isogeny": self._chain, "point": domain.point(point), "codomain": codomain}
        image: Point = run("isogeny_image", arguments, quick=domain.field._is_quick())
        return image

    def dual(self, **options: Unpack[RunOptions]) -> CurveIsogeny:
        """The isogeny back, whose composition with this one is the multiple by the degree."""
        quick = self.degree <= 32 and self.domain.field._is_quick()
        chain = run("dual", {"isogeny": self._chain}, options, quick=quick)
        return self._of(chain, self.domain, CurveIsogeny.dual, self)

    def __mul__(self, first: CurveIsogeny) -> CurveIsogeny:
        if not isinstance(first, CurveIsogeny):
            return NotImplemented
        if not first.codomain._has_equation_of(self.domain):
            raise InvalidInput("in psi * phi, psi must start from the curve where phi ends")
        chain = first._chain._then(self._chain)
        return self._of(chain, self.domain, CurveIsogeny.__mul__, self, first)

    def __eq__(self, other: object) -> bool:
        return self._recipe == other._recipe if isinstance(other, CurveIsogeny) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._ends)

    def __reduce__(self) -> tuple[Any, ...]:
        return self._recipe

    def __repr__(self) -> str:
        return f"<CurveIsogeny of degree {self.degree} from {self.domain} to {self.codomain}>"

    def _repr_latex_(self) -> str:
        domain, codomain = (curve._latex() for curve in self._ends)
        return rf"$({domain}) \xrightarrow{{{self.degree}}} ({codomain})$"
