"""Elliptic curves."""

from __future__ import annotations

import operator
import random
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex, overload

from . import _core
from ._errors import InvalidInput
from ._field import Element, Field, FieldLike, ModulusLike, as_field
from ._integers import primes_of
from ._isogeny import CurveIsogeny
from ._point import Point
from ._polynomial import Polynomial, sum_text
from ._record import Writable, attribute
from ._running import RunOptions, run, warn
from ._sage import sage_names
from ._text import ElementLike, Number, PlainElement, as_latex, optional_text

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._point import PointLike


def member(name: str) -> Any:
    """An attribute that the curve's description holds."""
    return property(operator.methodcaller("_member", name))


class Curve(_core.Curve, Writable):
    """An elliptic curve over a finite field, with its generator and order if they are known.

    >>> Curve(field=2**127 - 1, a=-3, b=7)                    # y^2 = x^3 + ax + b
    >>> Curve(field="2^163", a=1, b=0x2b)                     # y^2 + xy = x^3 + ax^2 + b
    >>> Curve(field="7^5", a=(0, 1), b="t^2+3")               # a = t
    >>> Curve(field=1009, coefficients=[1, 2, 3, 4, 5])       # a1, a2, a3, a4, a6
    >>> Curve(field=1009, coefficients="y^2 + xy = x^3 + 5")
    >>> Curve(field=1009, j=1728)
    >>> Curve(field=1009, form="twisted-edwards", coefficients=[-1, 11])

    `form` is "weierstrass", "general-weierstrass", "montgomery" (a, b), "twisted-edwards" (a, d) or
    "edwards" (c, d). `order` is that of the generator, and order * cofactor the number of points.
    `seed` is X9.62's. A field that does not exist, a singular curve or a generator that is not on
    it raises InvalidInput, unless `check` is false: that is for audit_curve to judge.

    Its attributes are plain ints and tuples. Its methods have Sage's names, and give Elements.

    Curves are equal if their fields, equations, generators, orders and cofactors are.

    Attributes:
        field: The Field over which it is defined.
        form: The shape of its equation.
        coefficients: The coefficients of that form.
        order: The order of the generator, or None. Called as in Sage, order() is cardinality().
        cofactor: The number of points divided by the order, or None.
        seed: The X9.62 seed, or empty.
        index: For a curve from a search, the number of its candidate.
        cm_discriminant: The CM discriminant, for a curve that was built by complex multiplication.
        parameter: The parameter x, for a curve of a pairing family.
        name: Its name, such as "P-256", or empty.
        category: The standard or the collection that it belongs to, or empty.
        comment: Free text about it.
        oid: Its object identifier with dots, or empty.
        aliases: Its other names.
    """

    __slots__ = ()

    field: Field = property(_core.Curve.base_field)  # type: ignore[assignment]
    form: str = member("form")
    coefficients: tuple[PlainElement, ...] = member("coefficients")
    order: int | None = attribute(
        operator.methodcaller("_member", "order"), operator.methodcaller("cardinality")
    )
    cofactor: int | None = member("cofactor")
    seed: bytes = member("seed")
    index: int | None = member("index")
    cm_discriminant: int | None = member("cm_discriminant")
    parameter: int | None = member("parameter")
    name: str = member("name")
    category: str = member("category")
    comment: str = member("comment")
    oid: str = member("oid")
    aliases: tuple[str, ...] = member("aliases")
    _generator: tuple[PlainElement, PlainElement] | None = member("_generator")

    def __init__(
        self,
        field: FieldLike,
        a: ElementLike | Sequence[ElementLike] | None = None,
        b: ElementLike | None = None,
        *,
        coefficients: Sequence[ElementLike] | str | None = None,
        form: str = "weierstrass",
        modulus: ModulusLike | None = None,
        j: ElementLike | None = None,
        generator: PointLike | None = None,
        order: Number | None = None,
        cofactor: Number | None = None,
        seed: bytes | str | None = None,
        name: str = "",
        check: bool = True,
    ) -> None:
        if type(field) is not Field or modulus is not None:
            field = as_field(field, modulus, check)
        given: Any = (a, b)
        if a is None or b is None or coefficients is not None or j is not None:
            form, given = equation_of(field, form, a, b, coefficients, j)
        elif form != "weierstrass" and form.lower().endswith("edwards"):
            raise InvalidInput("give an Edwards curve by `coefficients`")
        details = None
        if name or seed or generator is not None or order is not None or cofactor is not None:
            details = {"order": order, "cofactor": cofactor, "seed": seed or None, "name": name}
            details["generator"] = generator.xy() if hasattr(generator, "xy") else generator  # type: ignore[assignment, union-attr]
        _core.Curve.__init__(self, field, form, given, details, check)

    @property
    def a(self) -> PlainElement:
        """The coefficient a, in the forms that have one."""
        return self._coefficient("a", 0, "weierstrass", "montgomery", "twisted-edwards")

    @property
    def b(self) -> PlainElement:
        """The coefficient b, in the forms that have one."""
        return self._coefficient("b", 1, "weierstrass", "montgomery")

    @property
    def generator(self) -> Point | None:
        """The base point, if the curve has one. convert_curve(complete=True) finds one."""
        xy = self._generator
        return None if xy is None else self._point(xy, False)

    @property
    def neutral(self) -> Point:
        """The neutral element: the point at infinity, but on an Edwards curve. E(0) is the same."""
        return self._neutral()

    def point(self, x: PointLike | ElementLike, y: ElementLike | None = None) -> Point:
        """The point (x, y). Or give one pair, text, SEC 1 octets, or a point of Sage's."""
        return point_on(self, x if y is None else (x, y), reduce=False)

    def __call__(self, x: PointLike | ElementLike, *rest: ElementLike) -> Point:
        """E(x, y), E(x, y, z) or E(0), as in Sage: the coordinates are reduced modulo p."""
        return point_on(self, (x, *rest) if rest else x, reduce=True)

    def __contains__(self, point: object) -> bool:
        try:
            point_on(self, point, reduce=True)
        except (InvalidInput, TypeError):
            return False
        return True

    def is_on_curve(self, x: ElementLike, y: ElementLike) -> bool:
        """The same as `(x, y) in curve`."""
        return (x, y) in self

    def random_point(self) -> Point:
        """A random point. It is drawn from the module `random`, so it is not for secrets."""
        return self._random_point(random.getrandbits(64))

    random_element = random_point

    @overload
    def lift_x(self, x: ElementLike, all: Literal[False] = False) -> Point: ...
    @overload
    def lift_x(self, x: ElementLike, all: Literal[True]) -> list[Point]: ...
    def lift_x(self, x: ElementLike, all: bool = False) -> Point | list[Point]:
        """The point with this x and the lesser y. Raises InvalidInput if there is none.

        With all=True it gives the list of the points with this x, which may be empty.
        """
        points = self._points_at(x)
        if not all and not points:
            raise InvalidInput(f"no point of the curve has x = {x}")
        return list(points) if all else points[0]

    def is_x_coord(self, x: ElementLike) -> bool:
        """Whether some point has this x."""
        return bool(self._points_at(x))

    def points(self, **options: Unpack[RunOptions]) -> list[Point]:
        """Every point that has coordinates, and O, over a field of at most 2^20 elements."""
        return list(run("points", {"curve": self}, options, quick=self.field.size <= 4096))

    def __iter__(self) -> Iterator[Point]:
        return iter(self.points())

    def cardinality(
        self, extension_degree: SupportsIndex = 1, **options: Unpack[RunOptions]
    ) -> int:
        """The number of points, over its field or an extension. It is counted once, and kept."""
        if extension_degree != 1:
            return self._count(extension_degree, options)
        if (points := self._points()) is None:
            self._remember_points(points := self._count(1, options))
        return points

    def trace_of_frobenius(self) -> int:
        """q + 1 less the number of points."""
        return self.field.size + 1 - self.cardinality()

    def is_supersingular(self) -> bool:
        """Whether p divides the trace. It counts the points."""
        return self.trace_of_frobenius() % self.field.characteristic == 0

    def is_ordinary(self) -> bool:
        """The opposite of is_supersingular."""
        return not self.is_supersingular()

    def is_isomorphic(self, other: Curve) -> bool:
        """Whether the two are isomorphic over their field."""
        return bool(self._run("is_isomorphic", {"curve": self, "other": other}))

    def gens(self) -> tuple[Point, ...]:
        """One or two independent points that generate the group. See analyse_curve for more."""
        from ._facts import analyse_curve

        known = list(primes_of(self.cardinality()))
        structure = analyse_curve(self, factors=known).structure
        if structure is None or not structure.generators or None in structure.generators:
            raise InvalidInput("no independent generators were found: see analyse_curve")
        return tuple(point for point in structure.generators if point)

    def torsion_basis(self, n: SupportsIndex, **options: Unpack[RunOptions]) -> tuple[Point, Point]:
        """Two points that generate E[n]. Raises NoSuchCurve unless it all lies in the field."""
        self.cardinality(**options)
        first, second = run("torsion_basis", {"curve": self, "n": n}, options)
        return first, second

    def division_polynomial(self, n: SupportsIndex) -> Polynomial:
        """The polynomial whose roots are the x of the points that n kills, for n up to 256."""
        psi: Polynomial = self._run(
            "division_polynomial", {"curve": self, "n": n}, n.__index__() < 32
        )
        return psi

    def base_extend(self, extension: SupportsIndex | Field) -> Curve:
        """The curve over a larger Field, or over the default one of this degree over its own.

        The new curve takes the old one's points: `larger(P)`.
        """
        moved = embedded([self.field(c) for c in self.coefficients], extension)
        return Curve(moved[0].parent(), coefficients=moved, form=self.form)

    change_ring = base_extend

    def isogeny(
        self, kernel: Point | Sequence[Point] | Polynomial, **options: Unpack[RunOptions]
    ) -> CurveIsogeny:
        """The isogeny whose kernel a point or several generate, or a polynomial's roots give."""
        if isinstance(kernel, Sequence) and not isinstance(kernel, str | bytes):
            first, *others = kernel or [self.neutral]
            phi = self.isogeny(first, **options)
            for point in others:
                phi = phi.codomain.isogeny(phi(point), **options) * phi
            return phi
        arguments: dict[str, Any] = {"curve": self, "kernel": kernel}
        if isinstance(kernel, Polynomial):
            name, quick = "isogeny_of_polynomial", kernel.degree() <= 16
        else:
            name, arguments = "isogeny_of_point", {"point": self.point(kernel)}
            quick = self.field._bits() <= 20
        chain = run(name, arguments, options, quick=quick and self.field._is_quick())
        return CurveIsogeny._of(chain, self, Curve.isogeny, self, kernel)

    def isogenies_prime_degree(
        self, degree: SupportsIndex, **options: Unpack[RunOptions]
    ) -> list[CurveIsogeny]:
        """Every separable isogeny of a prime degree, from a curve in Weierstrass form."""
        if not self.form.endswith("weierstrass"):
            raise InvalidInput("this needs a Weierstrass form: see find_isogenies for the others")
        quick = degree.__index__() <= 7 and self.field._is_within(256, 256, 128)
        found = run("isogenies", {"curve": self, "degree": degree}, options, quick=quick)
        return [self.isogeny(Polynomial(self.field, phi.kernel), **options) for phi in found]

    base_ring = _core.Curve.base_field

    def format(self, name: str) -> str:
        """The curve as "json", "text", "pem", or source code: "gp", "sage" or "cpp".

        A format that lacks the curve's form gets the isomorphic Weierstrass curve, with a warning.
        """
        content = super().format(name) if name in ("json", "text") else self._converted(name)
        if not isinstance(content, str):
            raise InvalidInput("DER is not text: call to_der")
        return content

    def to_pem(self) -> str:
        """X9.62's explicit parameters. A generator and an order are found if the curve has none."""
        return self.format("pem")

    def to_der(self) -> bytes:
        """As to_pem, in binary."""
        return bytes(self._converted("der"))

    def to_sage(self) -> Any:
        """Sage's EllipticCurve, over Field.to_sage(). For a script, use format("sage").

        A Montgomery curve becomes [0, ab, 0, b^2, 0], and an Edwards curve the isomorphic short
        Weierstrass curve. Where that changes the points' coordinates, there is a warning.
        """
        curve, field = self, self.field
        if self.form.endswith("edwards"):
            curve = run("convert", {"curve": self, "to": "weierstrass"})[0].curve
        elif self.form == "montgomery":
            a, b = map(field, self.coefficients)
            curve = Curve(field, coefficients=[0, a * b, 0, b * b, 0])
        if curve is not self and (self.form != "montgomery" or field(self.b) != 1):
            warn("Sage has no such form, so it gets an isomorphic Weierstrass curve")
        a_invariants = [c.to_sage() for c in curve.a_invariants()]
        return sage_names().EllipticCurve(field.to_sage(), a_invariants)

    _sage_ = to_sage

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Curve):
            return NotImplemented
        return self._has_equation_of(other) and self._subgroup() == other._subgroup()

    def __hash__(self) -> int:
        return hash(self.coefficients)

    def __repr__(self) -> str:
        def listed(elements: tuple[PlainElement, ...]) -> str:
            return "(" + ", ".join(map(self.field._element_literal, elements)) + ")"

        parts = [f"name={self.name!r}"] if self.name else []
        parts.append(f"field={self.field._literal()}")
        if self.form == "weierstrass":
            parts += [f"{n}={self.field._element_literal(getattr(self, n))}" for n in "ab"]
        else:
            parts += [f"form={self.form!r}", f"coefficients={listed(self.coefficients)}"]
        if self._generator is not None:
            parts.append(f"generator={listed(self._generator)}")
        for name in ("order", "cofactor"):
            if getattr(self, name) is not None:
                parts.append(f"{name}={optional_text(getattr(self, name), name)}")
        return f"Curve({', '.join(parts)})"

    def _coefficient(self, name: str, place: int, *forms: str) -> PlainElement:
        if self.form not in forms:
            raise AttributeError(f"the form {self.form} has no {name}: see coefficients")
        return self.coefficients[place]

    def _repr_latex_(self) -> str:
        return rf"${self._latex()} \text{{ over }} {self.field._latex()}$"

    def _latex(self) -> str:
        c = [self.field(value) for value in self.coefficients]
        left: list[tuple[Element | int, str]]
        right: list[tuple[Element | int, str]]
        if self.form == "montgomery":
            left, right = [(c[1], "y^2")], [(1, "x^3"), (c[0], "x^2"), (1, "x")]
        elif self.form == "twisted-edwards":
            left, right = [(c[0], "x^2"), (1, "y^2")], [(1, ""), (c[1], "x^2*y^2")]
        elif self.form == "edwards":
            square = c[0] * c[0]
            left, right = [(1, "x^2"), (1, "y^2")], [(square, ""), (square * c[1], "x^2*y^2")]
        else:
            a1, a2, a3, a4, a6 = self.a_invariants()
            left = [(1, "y^2"), (a1, "x*y"), (a3, "y")]
            right = [(1, "x^3"), (a2, "x^2"), (a4, "x"), (a6, "")]
        return as_latex(f"{sum_text(left)} = {sum_text(right)}")

    def _converted(self, name: str) -> Any:
        quick = self._generator is not None and self.order is not None
        return self._run("convert", {"curve": self, "format": name}, quick)[1]

    def _count(self, extension: SupportsIndex, options: RunOptions) -> int:
        quick = self.field._is_within(*QUICK_COUNTS) and extension.__index__() < 1024
        count = run("count", {"curve": self, "extension": extension}, options, quick=quick)
        return int(count.points)

    def _run(self, name: str, arguments: dict[str, Any], quick: bool = True) -> Any:
        return run(name, arguments, quick=quick and self.field._is_quick())

    def _subgroup(self) -> tuple[object, ...]:
        return self._generator, self.order, self.cofactor


QUICK_COUNTS = (600, 128, 48)
"""The bits of F_2^n, F_p and F_p^k up to which a count takes milliseconds."""


def equation_of(
    field: Field, form: str, a: Any, b: Any, coefficients: Any, j: Any
) -> tuple[str, Any]:
    """The form and the coefficients, for every way to give a curve but by both `a` and `b`."""
    if (a is not None or b is not None) + (coefficients is not None) + (j is not None) > 1:
        raise InvalidInput("give either `a` and `b`, or `coefficients`, or `j`")
    if coefficients is not None:
        return form, coefficients
    if j is not None and form != "weierstrass":
        raise InvalidInput("a curve from `j` has the form weierstrass")
    if j is not None:
        curve = _core.curve_from_j(field, j)
    elif (
        (isinstance(a, list) or (isinstance(a, tuple) and field.degree == 1))
        and len(a) in (2, 5)
        and form == "weierstrass"
    ):
        curve = curve_of_invariants(field, a)
    else:
        raise InvalidInput(f"`{'a' if a is None else 'b'}` is missing")
    return curve.form, curve.coefficients


def curve_of_invariants(field: Field, invariants: Sequence[ElementLike]) -> Curve:
    """From Sage's [a4, a6] or [a1, a2, a3, a4, a6], in the short form if it has that shape."""
    if len(invariants) not in (2, 5):
        raise InvalidInput(f"a curve has 2 or 5 coefficients, not {len(invariants)}")
    binary = field.characteristic == 2
    if len(invariants) == 2 and not binary:
        return Curve(field, field(invariants[0]), field(invariants[1]))
    a1, a2, a3, a4, a6 = general = [field(c) for c in [0, 0, 0, *invariants][-5:]]
    if not a3 and not (a4 if binary else a2) and a1 == int(binary):
        return Curve(field, a2 if binary else a4, a6)
    return Curve(field, coefficients=general)


def embedded(elements: Sequence[Element], extension: Any) -> tuple[Element, ...]:
    """The generator goes to the least root of its modulus, so every call gives the same map."""
    small = elements[0].parent()._bits()
    if hasattr(extension, "__index__") and not hasattr(extension, "characteristic"):
        arguments, bits = {"degree": extension}, small * operator.index(extension)
    else:
        larger = as_field(extension)
        arguments, bits = {"larger": larger}, larger._bits()
    return tuple(run("embed", {"elements": elements, **arguments}, quick=bits <= 256))


def point_on(curve: Curve, given: Any, reduce: bool) -> Point:
    if isinstance(given, Point):
        source = given.curve
        if source._has_equation_of(curve):
            return given
        if source.field.size >= curve.field.size or not source.base_extend(
            curve.field
        )._has_equation_of(curve):
            raise InvalidInput("the point is on another curve")
        given = embedded(given.xy(), curve.field) if given else 0
    elif hasattr(given, "xy"):  # Sage's
        given = 0 if given.is_zero() else given.xy()
    if hasattr(given, "__index__") and given == 0:
        return curve._neutral()
    if isinstance(given, list | tuple) and len(given) == 3 and not curve.form.endswith("edwards"):
        x, y, z = map(curve.field, given)
        if not x and y and not z:
            return curve._neutral()
        if reduce and z:
            given = x / z, y / z
    return curve._point(given, reduce)
