"""Curves by name, from files and from Sage."""

import os
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, Protocol, TypeAlias

from ._curve import Curve, curve_of_invariants
from ._errors import InvalidInput
from ._field import Field
from ._genus2 import Genus2Curve
from ._point import Point
from ._running import call, run, warn


class SageCurve(Protocol):
    """An EllipticCurve of Sage's, over a finite field."""

    def a_invariants(self) -> Any: ...
    def base_field(self) -> Any: ...


FileLike: TypeAlias = str | os.PathLike[str] | IO[bytes] | IO[str]
"""A path, or an open file."""

CurveLike: TypeAlias = Curve | str | os.PathLike[str] | SageCurve
"""A Curve, or anything that load_curve takes: a standard name, a file, or a curve of Sage's."""


def named_curve(name: str) -> Curve:
    """The standard curve with this name, alias or object identifier, such as "P-256".

    Case, spaces, hyphens and underscores do not matter.
    """
    curve: Curve = call("named_curve", name=name)
    return curve


def curve_names() -> tuple[tuple[str, ...], ...]:
    """For each curve that named_curve knows, its names."""
    names: tuple[tuple[str, ...], ...] = call("curve_names")
    return names


def as_bytes(content: str | bytes) -> bytes:
    return content.encode() if isinstance(content, str) else content


def file_content(file: FileLike) -> str | bytes:
    return file.read() if hasattr(file, "read") else Path(file).read_bytes()


def parse_any(content: str | bytes) -> list[Any]:
    curves: list[Any] = run("parse_curves", {"content": as_bytes(content)})
    return curves


def of_genus(genus: int, curves: list[Any]) -> list[Any]:
    if any(isinstance(curve, Curve) != (genus == 1) for curve in curves):
        raise InvalidInput(f"a curve of genus {genus} is wanted, and this has genus {3 - genus}")
    return curves


def parse_curves(content: str | bytes) -> list[Curve]:
    """The curves in the content of a JSON, PEM or DER file, as they are written."""
    return of_genus(1, parse_any(content))


def read_curves(file: FileLike) -> list[Curve]:
    """As parse_curves, from a path or an open file."""
    return parse_curves(file_content(file))


def parse_genus2_curves(content: str | bytes) -> list[Genus2Curve]:
    """The genus-2 curves in the content of a JSON file, as they are written."""
    return of_genus(2, parse_any(content))


def read_genus2_curves(file: FileLike) -> list[Genus2Curve]:
    """As parse_genus2_curves, from a path or an open file."""
    return parse_genus2_curves(file_content(file))


def from_sage(curve: SageCurve) -> Curve:
    return curve_of_invariants(Field(curve.base_field()), curve.a_invariants())


def point_from_sage(point: Any) -> Point:
    if not hasattr(point, "xy"):
        raise TypeError(f"point must be an ecmath.Point, not {type(point).__name__}")
    return from_sage(point.curve()).point(point)


def is_file_not_name(source: str | os.PathLike[str]) -> bool:
    """As in the tool, a file wins over the standard curve of its name, with a warning."""
    if not isinstance(source, str):
        return True
    if not os.path.exists(source) or os.path.isdir(source):
        return False
    with suppress(InvalidInput):
        named_curve(source)
        warn(f"reading the file {source}, not the curve of that name")
    return True


def load_any(source: Any) -> Any:
    """A curve of either genus."""
    if isinstance(source, Curve | Genus2Curve):
        return source
    if hasattr(source, "a_invariants"):
        return from_sage(source)
    if not isinstance(source, str | os.PathLike):
        raise TypeError(f"expected a curve, its name or its file, not {type(source).__name__}")
    if not is_file_not_name(source):
        return named_curve(str(source))
    curves = parse_any(file_content(source))
    if len(curves) != 1:
        raise InvalidInput(f"{os.fspath(source)} holds {len(curves)} curves, and one is wanted")
    return curves[0]


def load_curve(source: CurveLike) -> Curve:
    """The Curve for a standard name, a file that holds one curve, or Sage's EllipticCurve.

    Every call that takes a curve takes these too.
    """
    curve: Curve = source if isinstance(source, Curve) else of_genus(1, [load_any(source)])[0]
    return curve
