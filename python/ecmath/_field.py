"""Finite fields and their elements."""

from __future__ import annotations

import builtins
import operator
import random
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import (
    TYPE_CHECKING,
    Any,
    Literal,
    NoReturn,
    Protocol,
    SupportsIndex,
    TypeAlias,
    overload,
)

from . import _core
from ._errors import InvalidInput
from ._integers import primes_of
from ._record import attribute
from ._running import RunOptions, run
from ._sage import is_sage_field, own_fields, sage_coefficients, sage_modulus, sage_names
from ._text import ElementLike, Number, as_latex, number_text

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._polynomial import Polynomial

ModulusLike: TypeAlias = "str | Iterable[SupportsIndex] | Polynomial"
"""Text, "conway", the coefficients from the constant term, or a polynomial of ours or Sage's."""


class SageField(Protocol):
    """A finite field of Sage's."""

    def is_finite(self) -> Any: ...
    def characteristic(self) -> Any: ...


class Field(_core.Field):
    """F_p, F_2^n or F_p^k. Calling it makes an Element: F(5), F("t^2+1"), F([1, 0, 1]).

    Give its size, as a number or as text ("2^163", "3^97"); a polynomial over F_2
    ("x^163+x^7+x^6+x^3+1"); or a field of Sage's. `modulus` replaces the standard polynomial.
    A field is set up and tested once, however often it is named.

    Attributes:
        characteristic: The prime p.
        degree: The degree k over F_p.
        modulus: The coefficients of the polynomial of F_p^k, the constant first; otherwise empty.
            Called as in Sage, modulus() gives a Polynomial.
    """

    __slots__ = ()

    characteristic: int = attribute(_core.Field._characteristic)
    degree: int = attribute(_core.Field._degree)
    modulus: tuple[int, ...] = attribute(
        lambda self: self.__getstate__()["modulus"], lambda self: self._polynomial()
    )

    def __init__(self, field: FieldLike, modulus: ModulusLike | None = None) -> None:
        super().__init__(as_field(field, modulus))

    @property
    def exponents(self) -> tuple[int, ...]:
        """The exponents of the polynomial of F_2^n, descending; otherwise empty."""
        return tuple(self.__getstate__()["exponents"])

    @property
    def size(self) -> int:
        """The number of elements, which int(), order() and cardinality() also give."""
        return int(self._characteristic() ** self._degree())

    def order(self) -> int:
        """The number of elements."""
        return self.size

    cardinality = __int__ = order

    def __call__(self, value: ElementLike = 0) -> Element:
        """Makes an Element.

        Over F_2^n, bit i of an int is the coefficient of t^i. Elsewhere an int is a constant.
        """
        return self._element(value)

    def zero(self) -> Element:
        """0, as an Element."""
        return self._numbered(0)

    def one(self) -> Element:
        """1, as an Element."""
        return self._numbered(1)

    def gen(self) -> Element:
        """The root t of the modulus, or 1 in a prime field."""
        return self._numbered(self._characteristic() if self._degree() > 1 else 1)

    def from_integer(self, number: SupportsIndex) -> Element:
        """The element whose coefficients are the number's digits in base p."""
        return self._numbered(number)

    def random_element(self) -> Element:
        """A uniform element, drawn from the module `random`: it is not for secrets."""
        return self._numbered(random.randrange(self.size))

    def multiplicative_generator(self) -> Element:
        """The first element that generates the units. It factors q - 1."""
        start = self._characteristic() if self._degree() > 1 else 1
        units = map(self._numbered, range(start, self.size))
        return next(a for a in units if a.multiplicative_order() == self.size - 1)

    def prime_subfield(self) -> Field:
        """The field F_p inside it."""
        return as_field(self._characteristic())

    def to_sage(self) -> Any:
        """The field of Sage's that this one came from, or else Sage's GF with this modulus."""
        if (own := own_fields.get(self)) is not None:
            return own
        gf = sage_names().GF
        if self._degree() == 1:
            return gf(self.size)
        return gf(self.size, "t", modulus=[int(c) for c in self._polynomial()])

    _sage_ = to_sage

    def __iter__(self) -> Iterator[Element]:
        return map(self._numbered, range(self.size))

    def __contains__(self, value: object) -> bool:
        return value.parent() == self if isinstance(value, Element) else isinstance(value, int)

    def __str__(self) -> str:
        return number_text(self.size, "p") if self._is_odd_prime() else self._text()

    def __repr__(self) -> str:
        return f"Field({self._literal()})"

    def _repr_latex_(self) -> str:
        return f"${self._latex()}$"

    def _latex(self) -> str:
        power = f"^{{{self._degree()}}}" if self._degree() > 1 else ""
        return rf"\mathbb{{F}}_{{{self._characteristic()}{power}}}"

    def _polynomial(self) -> Polynomial:
        from ._polynomial import Polynomial

        exponents = self.exponents
        bits = [int(i in exponents) for i in range(self._degree() + 1)]
        return Polynomial(self.prime_subfield(), bits if exponents else self.modulus or [-1, 1])

    def _is_odd_prime(self) -> bool:
        return self._degree() == 1 and not self.exponents

    def _literal(self) -> str:
        return str(self) if self._is_odd_prime() else repr(str(self))

    def _element_literal(self, element: object) -> str:
        return hex(element) if self.exponents and isinstance(element, int) else repr(element)

    def _is_within(self, binary: int, prime: int, extension: int) -> bool:
        """Whether it has at most the bits that are given for its kind."""
        if self._characteristic() == 2:
            return self._degree() <= binary
        return self._bits() <= (extension if self._degree() > 1 else prime)

    def _is_quick(self) -> bool:
        """Whether setting it up, or a multiple of a point over it, takes milliseconds."""
        return self._is_within(1024, 1024, 256)


FieldLike: TypeAlias = Field | Number | SageField
"""A Field, or anything from which one is made: its size, text, or a field of Sage's."""


class Element(_core.Element):
    """An element of a Field, with + - * / ** and ==. It takes variable time.

    In arithmetic an int is a sum of ones, so 2 * z is z + z in every field. Mixing two fields
    raises InvalidInput.
    """

    __slots__ = ()

    def __init__(self, field: FieldLike, value: ElementLike) -> None:
        super().__init__(as_field(field)(value))

    @overload
    def sqrt(self, *, all: Literal[False] = False) -> Element: ...
    @overload
    def sqrt(self, *, all: Literal[True]) -> builtins.list[Element]: ...
    def sqrt(self, *, all: bool = False) -> Element | builtins.list[Element]:
        """The lesser square root, or `all` of them. Raises InvalidInput for one that is absent."""
        root = self._root()
        roots = [] if root is None else sorted({root, -root})
        if not all and not roots:
            raise InvalidInput(f"{self} is not a square in its field")
        return roots if all else roots[0]

    def multiplicative_order(self) -> int:
        """The least n > 0 with z**n == 1. It factors q - 1."""
        field = self.parent()
        arguments = {"base": self, "target": 1, "multiple": primes_of(field.size - 1)}
        return int(run("unit_log", arguments, quick=field._is_quick())[1])

    def log(self, base: ElementLike, **options: Unpack[RunOptions]) -> int:
        """The least n >= 0 with base**n == z, by generic methods, or else InvalidInput."""
        field = self.parent()
        arguments = {"base": field(base), "target": self, "multiple": primes_of(field.size - 1)}
        found, _ = run("unit_log", arguments, options)
        if found is None:
            raise InvalidInput(f"{self} is no power of {base}")
        return int(found)

    def trace(self) -> Element:
        """The sum of its conjugates, in the prime field."""
        return self.parent().prime_subfield()(self._trace())

    def norm(self) -> Element:
        """The product of its conjugates, in the prime field."""
        return self.parent().prime_subfield()(self._norm())

    def frobenius(self, times: SupportsIndex = 1) -> Element:
        """The conjugate z**(p**times)."""
        field = self.parent()
        return self ** int(field.characteristic ** (operator.index(times) % field.degree))

    def is_zero(self) -> bool:
        """The same as `not z`."""
        return not self

    def list(self) -> builtins.list[int]:
        """Its k coefficients, the constant first."""
        field, number = self.parent(), self.to_integer()
        p = field.characteristic
        return [number // p**i % p for i in range(field.degree)]

    def to_sage(self) -> Any:
        """The element of Field.to_sage()."""
        field = self.parent().to_sage()
        return field(self.list()) if self.parent().degree > 1 else field(int(self))

    _sage_ = to_sage

    def __int__(self) -> int:
        """The plain value. Over F_p^k only a constant has one: see to_integer()."""
        number, p = self.to_integer(), self.parent().characteristic
        if number >= p > 2:
            raise TypeError(f"{self} is not in the prime field: call to_integer() or list()")
        return number

    lift = __int__

    def __lt__(self, other: Element) -> bool:
        """Compares in the order of to_integer, so that elements can be sorted."""
        if not isinstance(other, Element):
            return NotImplemented
        return self.to_integer() < other.to_integer()

    def __invert__(self) -> Element:
        return 1 / self

    def __pos__(self) -> Element:
        return self

    def __xor__(self, other: object) -> NoReturn:
        raise TypeError("outside Sage, a power is written with **, not ^")

    def __reduce__(self) -> tuple[Any, ...]:
        return Element, (self.parent(), self._plain())

    def __repr__(self) -> str:
        return self._text()

    def _repr_latex_(self) -> str:
        return f"${as_latex(self._text())}$"


def modulus_text(modulus: Any) -> str:
    if isinstance(modulus, str):
        return modulus
    if isinstance(modulus, int):
        return hex(modulus)  # which is refused, with the polynomial that it may stand for
    terms = enumerate(modulus.list() if hasattr(modulus, "list") else modulus)
    return " + ".join(f"{int(c)}*t^{i}" if int(c) != 1 else f"t^{i}" for i, c in terms if c) or "0"


@lru_cache(maxsize=256)
def known_field(field: int | str, modulus: str | None, check: bool) -> Field:
    """Finding or testing a long polynomial takes more than milliseconds, and gets a thread."""
    if isinstance(field, str):
        base, _, exponent = field.partition("^")
        quick = base == "2" and len(exponent.partition("-")[0]) <= 3
    else:
        quick = field.bit_length() <= (256 if field & (field - 1) else 1024)
    arguments = {"field": field, "modulus": modulus, "check": check}
    made: Field = run("make_field", arguments, quick=quick and modulus != "conway")
    return made


def as_field(field: Any, modulus: Any = None, check: bool = True) -> Field:
    if isinstance(field, Field) or is_sage_field(field):
        if modulus is not None:
            raise InvalidInput("a modulus goes with a size, and this field has its own already")
        return field if isinstance(field, Field) else field_from_sage(field)
    if not isinstance(field, str) and not hasattr(field, "__index__"):
        raise TypeError(f"field must be an integer or a str, not {type(field).__name__}")
    size = field if isinstance(field, str) else operator.index(field)
    return known_field(size, None if modulus is None else modulus_text(modulus), check)


def field_from_sage(field: Any) -> Field:
    modulus = sage_modulus(field)
    own = as_field(int(field.order()), modulus or None)
    own_fields[own] = field
    return own


def field_argument(field: Any, modulus: Any = None) -> Field | str | None:
    """For a task. It reads a size itself, so that it can refuse one before the field is set up."""
    if field is None and modulus is not None:
        raise InvalidInput("`modulus` goes with `field`")
    if field is None or (isinstance(field, str) and modulus is None):
        return field
    if isinstance(field, int) and modulus is None:
        return f"GF({number_text(field, 'field')})"
    return as_field(field, modulus)


def foreign_element(field: Field, value: Any, name: str) -> Element | int:
    """What the extension module makes of a value that is not an Element, an int, text or a list."""
    if hasattr(value, "parent") and value.parent().characteristic() != 0:
        if not value.parent().is_finite():
            raise TypeError(f"{name} is a polynomial of Sage's, not an element of a finite field")
        modulus = sage_modulus(value.parent())
        own = as_field(int(value.parent().order()), modulus or None)
        coefficients = sage_coefficients(value) if modulus else [int(value)]
        if own.characteristic == field.characteristic and len(coefficients) <= 1:
            return field(coefficients)
        return own(coefficients)  # which the module refuses, unless the two fields are one
    if hasattr(value, "denominator") and not isinstance(value, float):
        top, bottom = (n() if callable(n) else n for n in (value.numerator, value.denominator))
        return int(top) if bottom == 1 else field.one() * int(top) / int(bottom)
    if not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be an integer or a str, not {type(value).__name__}")
    return operator.index(value)
