"""Curves of genus 2."""

from dataclasses import dataclass
from typing import Any

from ._record import Writable
from ._sage import sage_names


@dataclass(frozen=True)
class KummerSurface:
    """The Kummer surface of a Jacobian of order 16 times a prime, in squared coordinates.

    Attributes:
        rosenhain: The l, m and n for which the curve is y^2 = c x (x - 1)(x - l)(x - m)(x - n).
        theta: The identity of the surface.
        base: A point of the prime order.
    """

    rosenhain: tuple[int, int, int]
    theta: tuple[int, int, int, int]
    base: tuple[int, int, int, int]


@dataclass(frozen=True)
class FamilyMember:
    """A curve of a family with real multiplication.

    Attributes:
        family: Either "mestre" or "tautz".
        parameters: The tuple (m, c) for the first, and (c,) for the second.
    """

    family: str
    parameters: tuple[int, ...]


@dataclass(frozen=True)
class Genus2Curve(Writable):
    """The curve y^2 + hy = f as plain data. Nothing in it is checked but by audit_curve.

    An element is the number whose digits in base p are its coefficients.

    Attributes:
        p: The characteristic.
        f: The coefficients of f, from the constant term.
        points: The order of its Jacobian.
        twist_points: The order of the Jacobian of its quadratic twist.
        surface: Its Kummer surface, which a Jacobian of order 16 times a prime may have.
        cm_field: The (D, d0, d1) of the quartic field that it came from.
        index: The number of its candidate, for a curve from a search.
        h: The coefficients of h, from the constant term. It is empty for 0.
        modulus: The field's polynomial from the constant term, unless the field is F_p.
        family: The member of a family to which it, or its twist, is isomorphic.
    """

    p: int
    f: tuple[int, ...]
    points: int
    twist_points: int
    surface: KummerSurface | None = None
    cm_field: tuple[int, int, int] | None = None
    index: int | None = None
    h: tuple[int, ...] = ()
    modulus: tuple[int, ...] = ()
    family: FamilyMember | None = None

    def to_sage(self) -> Any:
        """Sage's HyperellipticCurve. For a script, use format("sage")."""
        sage = sage_names()
        prime = sage.GF(self.p)["x"]
        if not self.modulus:
            return sage.HyperellipticCurve(prime(list(self.f)), prime(list(self.h)))
        degree = len(self.modulus) - 1
        field = sage.GF(self.p**degree, "t", modulus=prime(list(self.modulus)))

        def element(n: int) -> Any:
            return field(prime([n // self.p**i % self.p for i in range(degree)])(field.gen()))

        f, h = (field["x"]([element(c) for c in terms]) for terms in (self.f, self.h))
        return sage.HyperellipticCurve(f, h)

    _sage_ = to_sage
