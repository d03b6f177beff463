"""Counting and searching in genus 2."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ._field import FieldLike, field_argument
from ._genus2 import Genus2Curve
from ._record import Writable
from ._running import RunOptions, run
from ._search import Search, SearchOptions, first_of

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True)
class Genus2Count(Writable):
    """The result of count_genus2_points.

    Attributes:
        curve: The curve with its two orders, which audit_curve takes.
        method: The name of the method that counted it.
    """

    curve: Genus2Curve
    method: str

    @property
    def points(self) -> int:
        """The order of the Jacobian."""
        return self.curve.points

    @property
    def twist_points(self) -> int:
        """The order of the Jacobian of the quadratic twist."""
        return self.curve.twist_points

    @property
    def frobenius(self) -> tuple[int, int, int, int, int]:
        """The characteristic polynomial of Frobenius, from its constant term."""
        q: int = self.curve.p ** max(len(self.curve.modulus) - 1, 1)
        s1 = (self.twist_points - self.points) // (2 * (q + 1))
        return q * q, -q * s1, (self.twist_points + self.points) // 2 - q * q - 1, -s1, 1


def list_text(values: Iterable[object] | str | None) -> str | None:
    if values is None or isinstance(values, str):
        return values
    return "[" + ",".join(map(str, values)) + "]"


def count_genus2_points(
    curve_or_field: Genus2Curve | FieldLike,
    f: Iterable[object] | str | None = None,
    h: Iterable[object] | str | None = None,
    *,
    family: str | None = None,
    parameters: Iterable[object] | str | None = None,
    method: str = "auto",
    **options: Unpack[RunOptions],
) -> Genus2Count:
    """Counts the Jacobian of y^2 + hy = f. The result is confirmed on it and on its twist's.

    Give a curve; or a field with the coefficients of f and h, from their constant terms; or a
    prime field with the `family` "mestre" or "tautz" and its `parameters`. `method` is "auto",
    "enumeration", "steps" or "kedlaya".
    """
    arguments: dict[str, object] = {"f": list_text(f), "h": list_text(h), "family": family}
    arguments |= {"parameters": list_text(parameters), "method": method}
    if isinstance(curve_or_field, Genus2Curve):
        arguments["curve"] = curve_or_field
    else:
        arguments["field"] = field_argument(curve_or_field)
    count: Genus2Count = run("count_genus2", arguments, options)
    return count


def generate_random_genus2_curves(
    field: FieldLike, *, family: str | None = None, **options: Unpack[SearchOptions]
) -> Search[Genus2Curve]:
    """Curves of genus 2 that are drawn from the seed and counted, over any field within reach.

    The Jacobian has prime order, or over F_p with cofactor=16 it has a Kummer surface. A `family`,
    "mestre" or "tautz", reaches primes of cryptographic size. SearchOptions has the other keywords.
    """
    return Search("generate_genus2", {"field": field_argument(field), "family": family}, options)


generate_random_genus2_curve = first_of(
    generate_random_genus2_curves, "generate_random_genus2_curve"
)
