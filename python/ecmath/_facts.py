"""Facts: a curve's group, and the invariants on which its security rests."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from ._audit import FactoringOptions
from ._curve import Curve
from ._point import Point
from ._record import Writable
from ._running import run
from ._sources import CurveLike, load_curve
from ._text import PlainElement

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._point import PointLike


@dataclass(frozen=True)
class Factorization:
    """A positive integer as a product of powers.

    Attributes:
        primes: The exponent of each prime that was found.
        composites: The exponent of each part that the time did not suffice to split.
    """

    primes: dict[int, int]
    composites: dict[int, int]

    @property
    def complete(self) -> bool:
        """Whether every factor is prime."""
        return not self.composites

    def __hash__(self) -> int:
        return hash(frozenset(self.primes.items()))


@dataclass(frozen=True)
class BoundedInteger:
    """A number that is exact if a factorization was completed, and between bounds if not.

    Attributes:
        least: The lower bound, which is included.
        most: The upper bound, which is included.
    """

    least: int
    most: int

    @property
    def value(self) -> int | None:
        """The number, if it is known exactly."""
        return self.least if self.least == self.most else None


@dataclass(frozen=True)
class GroupStructure:
    """The group as Z/n1, or as Z/n1 x Z/n2 with n2 dividing n1.

    Attributes:
        orders: The tuple (n1,) or (n1, n2).
        generators: Independent points of those orders, where None is a point without coordinates.
            It is empty if making them independent needs a logarithm of prime order over 2^40.
        generators_proved: False if the number of points was not fully factored.
    """

    orders: tuple[int, ...]
    generators: tuple[Point | None, ...]
    generators_proved: bool


@dataclass(frozen=True)
class TwistFacts:
    """A curve of another isomorphism class with the same j.

    Attributes:
        curve: Its equation.
        points: Its number of points.
        factors: The factors of that number that were found.
    """

    curve: Curve
    points: int
    factors: Factorization


@dataclass(frozen=True)
class CurveFacts(Writable):
    """What analyse_curve finds. None stands for what does not apply, or needs more factors.

    Attributes:
        curve: The curve that the facts are about.
        points: The number of points.
        trace: The trace t of Frobenius.
        factors: The factors of the number of points that were found.
        j: The j-invariant.
        discriminant: The discriminant of its Weierstrass equation.
        supersingular: Whether the characteristic divides the trace.
        structure: The structure of the group, with generators.
        frobenius_discriminant: The number t^2 - 4q.
        cm_discriminant: The fundamental discriminant of Q(sqrt(t^2 - 4q)).
        subgroup_order: The stated order if it is prime, or else the largest prime factor of
            `points`.
        embedding_degree: The order of q modulo that prime.
        twists: One curve from each other isomorphism class with this j.
        generator_order: The order of the curve's generator.
        point_order: The order of the point that was passed.
        conductor: The index of an ordinary curve's ring of endomorphisms in the maximal order.
    """

    curve: Curve
    points: int
    trace: int
    factors: Factorization
    j: PlainElement
    discriminant: PlainElement
    supersingular: bool
    structure: GroupStructure | None
    frobenius_discriminant: int
    cm_discriminant: BoundedInteger | None
    subgroup_order: int | None
    embedding_degree: BoundedInteger | None
    twists: tuple[TwistFacts, ...]
    generator_order: BoundedInteger | None
    point_order: BoundedInteger | None
    conductor: BoundedInteger | None


def analyse_curve(
    curve: CurveLike, *, point: PointLike | None = None, **options: Unpack[FactoringOptions]
) -> CurveFacts:
    """A curve's order, structure, generators, invariants and twists, and the order of `point`."""
    curve = load_curve(curve)
    given = None if point is None else curve.point(point)
    facts: CurveFacts = run("info", {"curve": curve, "point": given}, options)
    if facts.structure is None:
        return facts
    points = tuple(xy and facts.curve.point(xy) for xy in facts.structure.generators)
    return replace(facts, structure=replace(facts.structure, generators=points))
