"""Maps between curves: changes of form, and isogenies."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, SupportsIndex

from ._audit import FactoringOptions
from ._curve import Curve
from ._errors import InvalidInput
from ._field import Field, FieldLike, field_argument
from ._point import Point
from ._record import Writable
from ._running import RunOptions, call, run
from ._sources import CurveLike, load_curve
from ._text import PlainElement

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True)
class MapTerm:
    """The monomial `coefficient` x^`x_power` y^`y_power`."""

    coefficient: PlainElement
    x_power: int
    y_power: int


@dataclass(frozen=True)
class RationalFunction:
    """The sum of the terms of the `numerator`, over the sum of those of the `denominator`."""

    numerator: tuple[MapTerm, ...]
    denominator: tuple[MapTerm, ...]


@dataclass(frozen=True)
class RationalMap:
    """The coordinates of the image of (x, y)."""

    x: RationalFunction
    y: RationalFunction

    def __call__(self, point: Point) -> tuple[PlainElement, PlainElement] | None:
        """The coordinates of the point's image; None at infinity, or if a denominator vanishes."""
        source = vars(self).get("_source")
        if isinstance(source, Curve):
            point = source.point(point)
        elif source is not None and point.curve.field != source:
            raise InvalidInput("the point is over another field than the map")
        image: tuple[PlainElement, PlainElement] | None = call("apply_map", map=self, point=point)
        return image

    def _starting_from(self, source: Curve | Field) -> None:
        """Points from anywhere else are then refused."""
        vars(self)["_source"] = source


@dataclass(frozen=True)
class ConvertedCurve(Writable):
    """The result of convert_curve.

    Attributes:
        curve: The new curve.
        forward: For a change of form, the map from the given curve to the new one.
        inverse: The map back.
        content: The new curve in the format that was asked for.
    """

    curve: Curve
    forward: RationalMap | None
    inverse: RationalMap | None
    content: str | bytes


def convert_curve(
    curve: CurveLike,
    *,
    to: str | None = None,
    to_field: FieldLike | None = None,
    complete: bool = False,
    format: str = "json",
    **options: Unpack[FactoringOptions],
) -> ConvertedCurve:
    """A curve in another form, basis or format.

    `to` is "weierstrass", "a=-3", "montgomery", "twisted-edwards" or "twist"; a form that does not
    exist raises NoSuchCurve. `to_field` moves a binary curve to another polynomial. `complete`
    finds the order, cofactor and generator. `format` is as in Curve.format, or "der".
    """
    curve = load_curve(curve)
    arguments = {"curve": curve, "to": to, "to_field": field_argument(to_field)}
    bare, content = run("convert", dict(arguments, complete=complete, format=format), options)
    converted: ConvertedCurve = replace(bare, content=content)
    if converted.forward and converted.inverse:
        converted.forward._starting_from(curve)
        converted.inverse._starting_from(converted.curve)
    return converted


@dataclass(frozen=True)
class IsogenyFormulas:
    """An isogeny as polynomials in x, each listed from its constant term.

    It takes (x, y) to (`x_numerator`/`x_denominator`, (y `y_numerator` +
    `y_offset`)/`y_denominator`).
    """

    x_numerator: tuple[PlainElement, ...]
    x_denominator: tuple[PlainElement, ...]
    y_numerator: tuple[PlainElement, ...]
    y_offset: tuple[PlainElement, ...]
    y_denominator: tuple[PlainElement, ...]


@dataclass(frozen=True)
class Isogeny:
    """One isogeny of an IsogenyList, as plain data.

    Attributes:
        codomain: The curve where it ends.
        kernel: The monic polynomial whose roots are the x of its kernel, from the constant term.
        map: Its formulas.
        j: The j-invariant of the codomain.
    """

    codomain: Curve
    kernel: tuple[PlainElement, ...]
    map: IsogenyFormulas
    j: PlainElement


@dataclass(frozen=True)
class IsogenyList(Writable, Sequence[Isogeny]):
    """The result of find_isogenies. It is a sequence of its isogenies.

    Attributes:
        domain: The curve or, for a form other than Weierstrass's, its Weierstrass model.
        degree: The degree of each isogeny.
        isogenies: One for each kernel.
    """

    domain: Curve
    degree: int
    isogenies: tuple[Isogeny, ...]

    def __len__(self) -> int:
        return len(self.isogenies)

    def __getitem__(self, place: Any) -> Any:
        return self.isogenies[place]


def find_isogenies(
    curve: CurveLike, degree: SupportsIndex, **options: Unpack[RunOptions]
) -> IsogenyList:
    """Every separable isogeny of a prime degree up to 401. Each map has been checked."""
    found: IsogenyList = run("isogenies", {"curve": load_curve(curve), "degree": degree}, options)
    return found
