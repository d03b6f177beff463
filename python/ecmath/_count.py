"""Counting points."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import TYPE_CHECKING, SupportsIndex

from ._curve import QUICK_COUNTS
from ._record import Writable
from ._running import RunOptions, call, events, joined, run
from ._sources import CurveLike, load_curve

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True)
class PointCount(Writable):
    """The number of points of a curve over a field of q elements.

    Attributes:
        points: The number of points, q + 1 - trace.
        trace: The trace of Frobenius.
        twist_points: The number of points of the quadratic twist, q + 1 + trace.
        method: The name of the method that ran.
    """

    points: int
    trace: int
    twist_points: int
    method: str


def count_points(
    curve: CurveLike,
    method: str = "auto",
    *,
    block_bits: SupportsIndex | None = None,
    extension: SupportsIndex = 1,
    **options: Unpack[RunOptions],
) -> PointCount:
    """Counts the points of a curve over any finite field. The result is proved or checked.

    `method` is one of count_method_names(). `block_bits` is the block size of sst and msst.
    With `extension`, the count is of the same curve over the extension of that degree.
    """
    curve = load_curve(curve)
    limits = QUICK_COUNTS if method == "auto" else (0, 0, 0) if method == "sea" else (256, 0, 0)
    arguments = {"curve": curve, "method": method, "block_bits": block_bits, "extension": extension}
    count: PointCount = run("count", arguments, options, quick=curve.field._is_within(*limits))
    return count


def count_method_names() -> tuple[str, ...]:
    """The methods of count_points: "auto", the lifters for F_2^n, "satoh" for F_p^k, and "sea"."""
    names: tuple[str, ...] = call("count_method_names")
    return names


def traces(
    coefficients: Iterable[SupportsIndex],
    start: SupportsIndex,
    end: SupportsIndex,
    **options: Unpack[RunOptions],
) -> Iterator[tuple[int, int]]:
    """(p, a_p) for the curve over Q with the integers [a1, a2, a3, a4, a6] or [a4, a6].

    It gives each prime from start to end, both included, that does not divide the discriminant.
    They come in order as they are found, so a long range takes little memory.
    """
    arguments = {"coefficients": list(coefficients), "start": start, "end": end}
    if operator.index(end) <= 1 << 14 and "on_progress" not in options:
        few: list[tuple[int, int]] = run("traces", arguments, options, quick=True)
        return iter(few)
    return chain.from_iterable(part for _, part in events("traces", joined(arguments, options)))
