"""Polynomials over a finite field."""

from __future__ import annotations

import builtins
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, Literal, NoReturn, SupportsIndex, overload

from . import _core
from ._errors import InvalidInput
from ._field import Element, FieldLike, as_field
from ._integers import Factors
from ._running import RunOptions, run
from ._text import ElementLike, as_latex

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Polynomial(_core.Polynomial):
    """A polynomial in x over a Field, from its coefficients with the constant first.

    It has + - * // % ** divmod and ==, and mixes with elements and ints. f(a) is its value, f[i] a
    coefficient, and pow(f, n, g) a power modulo g. polygen gives x.
    """

    __slots__ = ()

    def __init__(self, field: FieldLike, coefficients: Iterable[ElementLike] = ()) -> None:
        super().__init__(as_field(field), coefficients)

    @overload
    def __call__(self, value: Polynomial) -> Polynomial: ...
    @overload
    def __call__(self, value: ElementLike) -> Element: ...
    def __call__(self, value: object) -> Any:
        return self._at(value)

    def list(self) -> builtins.list[Element]:
        """Its coefficients, the constant first."""
        return [self[i] for i in range(self.degree() + 1)]

    def leading_coefficient(self) -> Element:
        """The coefficient of the highest power, or 0 for the zero polynomial."""
        return self[self.degree()]

    @overload
    def roots(
        self, *, multiplicities: Literal[True] = True, **options: Unpack[RunOptions]
    ) -> builtins.list[tuple[Element, int]]: ...
    @overload
    def roots(
        self, *, multiplicities: Literal[False], **options: Unpack[RunOptions]
    ) -> builtins.list[Element]: ...
    def roots(self, *, multiplicities: bool = True, **options: Unpack[RunOptions]) -> Any:
        """Its roots in its field, ascending, each with its multiplicity unless that is declined."""
        if not multiplicities:
            return [*self._run("roots", options)]
        linear = self._run("factor_polynomial", options, max_degree=1)
        return sorted((-f[0], times) for f, times in linear)

    def factor(self, **options: Unpack[RunOptions]) -> Factors[Polynomial]:
        """Its monic irreducible factors, by degree."""
        factors = Factors(self._run("factor_polynomial", options, max_degree=self.degree()))
        factors._unit = self.leading_coefficient()
        return factors

    def is_irreducible(self, **options: Unpack[RunOptions]) -> bool:
        """Whether it is irreducible, which a constant is not."""
        return bool(self._run("is_irreducible", options))

    def gcd(self, other: Polynomial) -> Polynomial:
        """The monic greatest common divisor, or zero if both are zero."""
        common: Polynomial = self._run("gcd", {}, other=other)
        return common

    def to_sage(self) -> Any:
        """The polynomial in x over Field.to_sage()."""
        return self.base_ring().to_sage()["x"]([c.to_sage() for c in self])

    _sage_ = to_sage

    def __iter__(self) -> Iterator[Element]:
        return iter(self.list())

    def __pow__(self, exponent: SupportsIndex, modulus: Polynomial | None = None) -> Polynomial:
        n = exponent.__index__()
        size = abs(n) * self.degree() if modulus is None else modulus.degree() * n.bit_length()
        arguments = {"polynomial": self, "exponent": n, "other": modulus}
        power: Polynomial = run("power", arguments, quick=size <= 4096)
        return power

    def __truediv__(self, other: Polynomial | Element | SupportsIndex) -> Polynomial:
        if self % other:
            raise InvalidInput("the quotient is no polynomial: for Euclid's, write //")
        return self // other

    def __divmod__(self, other: Polynomial) -> tuple[Polynomial, Polynomial]:
        return self // other, self % other

    def __xor__(self, other: object) -> NoReturn:
        raise TypeError("outside Sage, a power is written with **, not ^")

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Polynomial):
            return self.base_ring() == other.base_ring() and not self - other
        return self.degree() < 1 and self[0] == other

    def __hash__(self) -> int:
        return hash(tuple(self) if self.degree() > 0 else self[0])

    def __reduce__(self) -> tuple[Any, ...]:
        return Polynomial, (self.base_ring(), self.list())

    def __repr__(self) -> str:
        powers = ((c, "x" if i == 1 else f"x^{i}" if i else "") for i, c in enumerate(self))
        return sum_text(reversed([*powers]))

    def _repr_latex_(self) -> str:
        return f"${as_latex(repr(self))}$"

    def _run(self, name: str, options: RunOptions, **arguments: object) -> Any:
        """A factorization takes about (degree * bits)^2 operations on bits."""
        quick = self.degree() * max(self.base_ring()._bits(), 32) <= 4096
        return run(name, {"polynomial": self, **arguments}, options, quick=quick)


def sum_text(terms: Iterable[tuple[Element | int, str]]) -> str:
    """Coefficients with their monomials, as in "x^3 + (t + 1)*x + 7"."""

    def term(c: Element | int, monomial: str) -> str:
        text = f"({c})" if " " in str(c) or str(c).startswith("-") else str(c)
        return text if not monomial else monomial if c == 1 else f"{text}*{monomial}"

    return " + ".join(term(c, monomial) for c, monomial in terms if c) or "0"


def polygen(field: FieldLike) -> Polynomial:
    """The polynomial x over a field."""
    return Polynomial(field, [0, 1])


def classical_modular_polynomial(
    level: SupportsIndex, j: Element, **options: Unpack[RunOptions]
) -> Polynomial:
    """Phi(x, j) for a prime level. Its roots are the j of the curves isogenous in that degree."""
    quick = level.__index__() <= 7
    phi: Polynomial = run("modular_polynomial", {"level": level, "j": j}, options, quick=quick)
    return phi
