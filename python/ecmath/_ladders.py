"""Scalar multiplication by a chosen method.

The ladders take constant time, but Python's integers do not, and Python wipes no memory.
"""

from __future__ import annotations

import operator
from functools import lru_cache
from typing import TYPE_CHECKING, SupportsIndex

from . import _core
from ._errors import InvalidInput, LimitExceeded
from ._genus2 import Genus2Curve
from ._point import Point
from ._running import RunOptions, call, run
from ._sources import point_from_sage
from ._text import Number

if TYPE_CHECKING:
    from typing_extensions import Unpack


def multiply(
    scalar: Number,
    point: Point,
    method: str = "auto",
    *,
    coordinates: str = "lambda",
    window: SupportsIndex | None = None,
    **options: Unpack[RunOptions],
) -> Point:
    """scalar * point by "ladder", which "auto" means where there is one, "double" or "halve".

    Halving is for F_2^n. There the last two take `coordinates` ("lambda", "lopez-dahab" or
    "affine") and a `window` of 2 to 10 bits.
    """
    if not isinstance(point, Point):
        point = point_from_sage(point)
    arguments: dict[str, object] = {"point": point, "scalar": scalar, "method": method}
    arguments.update(coordinates=coordinates, window=window)
    quick = (
        isinstance(scalar, int) and scalar.bit_length() <= 2048 and point.curve.field._is_quick()
    )
    product: Point = run("mul", arguments, options, quick=quick)
    return product


def x25519(scalar: bytes, point: bytes = b"\x09" + bytes(31), *, backend: str = "auto") -> bytes:
    """RFC 7748's function, on 32 bytes each. A point of low order raises InvalidInput."""
    product: bytes = call("ladder", kind="x25519", scalar=scalar, point=point, backend=backend)
    return product


@lru_cache(maxsize=16)
def exchange_on(surface: Genus2Curve) -> _core.Exchange:
    exchange: _core.Exchange = run("make_exchange", {"surface": surface})
    return exchange


def kummer(
    scalar: SupportsIndex,
    point: bytes | None = None,
    *,
    surface: Genus2Curve | None = None,
    backend: str = "auto",
) -> bytes:
    """A multiple of a point, by default the base point, on Gaudry and Schost's Kummer surface.

    A point has 48 bytes, 32 if compressed, or 64 if blinded, and the result has its form. An unsafe
    point raises InvalidInput. `surface` is one from generate_genus2_curves(cofactor=16). Its points
    are never compressed, and are twice as long if p has more than 128 bits.
    """
    k = operator.index(scalar)
    if k < 0:
        raise InvalidInput("the scalar is negative")
    if k.bit_length() > 4096:
        raise LimitExceeded("the scalar is limited to 4096 bits")
    octets = k.to_bytes(max(32, (k.bit_length() + 7) // 8), "little")
    if surface is None:
        return bytes(call("ladder", kind="kummer", scalar=octets, point=point, backend=backend))
    exchange = exchange_on(surface)
    return bytes(
        call("surface_ladder", exchange=exchange, scalar=octets, point=point, backend=backend)
    )
