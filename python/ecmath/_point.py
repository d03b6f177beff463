"""Points of elliptic curves."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, SupportsIndex

from . import _core
from ._errors import InvalidInput
from ._field import Element
from ._integers import is_smooth, primes_of
from ._record import attribute
from ._running import RunOptions, run
from ._text import ElementLike, PlainElement, as_latex

if TYPE_CHECKING:
    from typing import TypeAlias

    from typing_extensions import Unpack

    from ._curve import Curve

    PointLike: TypeAlias = "Point | Sequence[ElementLike] | str | bytes"
    """A Point, its coordinates, text such as "36,60", or its octets as in SEC 1."""


class Point(_core.Point):
    """A point of a curve, in the curve's own coordinates.

    `x, y = point` gives plain ints or tuples, and xy() gives Elements. The neutral element is
    false. P + Q, P - Q, -P, k * P and sum() take variable time, so give a secret scalar to
    ecmath.multiply.

    Attributes:
        curve: The Curve that it lies on.
        x: Its abscissa as a plain value, or None at infinity. Called as x(), it gives an Element.
        y: Its ordinate, in the same way.
    """

    __slots__ = ()

    curve: Curve = attribute(_core.Point._parent)
    x: PlainElement = attribute(_core.Point._x, lambda self: self.xy()[0])
    y: PlainElement = attribute(_core.Point._y, lambda self: self.xy()[1])

    def __init__(self, curve: Curve, x: PointLike | ElementLike, y: ElementLike | None = None):
        super().__init__(curve.point(x, y))

    def is_zero(self) -> bool:
        """Whether it is the neutral element."""
        return not self

    def order(self) -> int:
        """The least n > 0 with n * P neutral. It factors the curve's order, or else its count."""
        arguments = {"point": self, "multiple": primes_of(self._multiple_of_order())}
        return int(self.curve._run("point_order", arguments))

    additive_order = order

    def log(
        self,
        base: PointLike,
        bounds: tuple[SupportsIndex, SupportsIndex] | None = None,
        **options: Unpack[RunOptions],
    ) -> int:
        """The least n >= 0 with n * base equal to this point, or the least within `bounds`.

        It raises InvalidInput if there is none, and LimitExceeded if the search is hopeless.
        """
        curve = self.curve
        base = curve.point(base)
        primes = {} if bounds else primes_of(base.order())
        quick = not bounds and is_smooth(primes) and curve.field._is_quick()
        arguments = {"point": self, "other": base, "multiple": primes, "bounds": bounds}
        return int(run("point_log", arguments, options, quick=quick))

    def weil_pairing(self, other: PointLike, n: SupportsIndex) -> Element:
        """e_n(P, Q), for two points that n kills, with the sign of PARI and Sage."""
        return self._pairing(other, n, weil=True)

    def tate_pairing(
        self, other: PointLike, n: SupportsIndex, k: SupportsIndex | None = None
    ) -> Element:
        """The reduced Tate pairing, for a P that n kills, over a field with the n-th roots of 1.

        Sage asks for the embedding degree `k`. If it is given, it must be 1 or the field's degree.
        """
        if k not in (None, 1, self.curve.field.degree):
            raise InvalidInput("the pairing lies in the curve's field: first call base_extend(k)")
        return self._pairing(other, n, weil=False)

    def division_points(self, n: SupportsIndex, **options: Unpack[RunOptions]) -> list[Point]:
        """Every point Q over the field with n * Q equal to this point."""
        self.curve.cardinality(**options)
        return list(run("division_points", {"point": self, "n": n}, options))

    def to_sage(self) -> Any:
        """The point on Curve.to_sage(), for a curve whose equation Sage has."""
        curve = self.curve
        curve.a_invariants()
        return curve.to_sage()([c.to_sage() for c in self.xy()] if self else 0)

    _sage_ = to_sage

    def __iter__(self) -> Iterator[PlainElement]:
        if self._x() is None:
            raise InvalidInput("the point at infinity has no coordinates")
        return iter((self._x(), self._y()))

    def __getitem__(self, place: int) -> Element:
        """As in Sage, the Elements (x, y, 1), or (0, 1, 0) at infinity."""
        field = self.curve.field
        zero, one = field.zero(), field.one()
        return ((zero, one, zero) if self._x() is None else (*self.xy(), one))[place]

    def __getstate__(self) -> dict[str, Any]:
        return {"curve": self.curve, "_xy": None if self._x() is None else tuple(self)}

    def __repr__(self) -> str:
        if self._x() is None:
            return "Point(infinity)"
        x, y = map(self.curve.field._element_literal, self)
        return f"Point(x={x}, y={y})"

    def _repr_latex_(self) -> str:
        return r"$\mathcal{O}$" if self._x() is None else f"${as_latex(str(self.xy()))}$"

    def _multiple_of_order(self) -> int:
        stated = self.curve.order
        return stated if stated and stated > 0 and not stated * self else self.curve.cardinality()

    def _long_multiple(self, scalar: SupportsIndex) -> Point:
        product: Point = run("scale", {"point": self, "scalar": scalar})
        return product

    def _pairing(self, other: PointLike, n: SupportsIndex, weil: bool) -> Element:
        arguments = {"point": self, "other": self.curve.point(other), "n": n, "weil": weil}
        value: Element = self.curve._run("pairing", arguments)
        return value
