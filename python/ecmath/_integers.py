"""Primes and factors."""

from __future__ import annotations

import operator
from functools import lru_cache
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeVar

from ._errors import InvalidInput
from ._running import RunOptions, run
from ._text import as_latex

if TYPE_CHECKING:
    from typing_extensions import Unpack

Factor = TypeVar("Factor")


class Factors(list[tuple[Factor, int]]):
    """Pairs of a factor and its exponent, the least factor first. It prints as their product."""

    _unit: Any = 1

    def unit(self) -> Any:
        """The sign of the number, or the leading coefficient of the polynomial."""
        return self._unit

    def __repr__(self) -> str:
        def power(base: object, exponent: int) -> str:
            text = f"({base})" if " " in str(base) else str(base)
            return f"{text}^{exponent}" if exponent > 1 else text

        unit = [] if self._unit == 1 and self else [(self._unit, 1)]
        return " * ".join(power(*pair) for pair in [*unit, *self])

    def _repr_latex_(self) -> str:
        return "$" + as_latex(repr(self).replace(" * ", r" \cdot ")) + "$"


def is_prime(number: SupportsIndex) -> bool:
    """Whether the number is prime. The test is exact below 2^64, and has no known error above.

    For a proof, see prove_prime.
    """
    n = operator.index(number)
    return bool(run("is_prime", {"number": n}, quick=n.bit_length() <= 2048))


def next_prime(number: SupportsIndex) -> int:
    """The least prime above the number, by the test of is_prime."""
    n = operator.index(number)
    return int(run("next_prime", {"number": n}, quick=n.bit_length() <= 768))


def factor(number: SupportsIndex, **options: Unpack[RunOptions]) -> Factors[int]:
    """All the prime factors, by trial division, elliptic curves and the quadratic sieve.

    It runs until it is done or stopped, and its time grows with the second largest prime.
    """
    n = operator.index(number)
    if n == 0:
        raise InvalidInput("0 has no factorization")
    factors = Factors(run("factor", {"number": abs(n)}, options, quick=abs(n) < 2**72).items())
    factors._unit = -1 if n < 0 else 1
    return factors


@lru_cache(maxsize=64)
def primes_of(order: int) -> dict[int, int]:
    """The same for the order of a group, which is asked for again for each of its elements."""
    return dict(factor(order))


def is_smooth(primes: dict[int, int]) -> bool:
    """Whether a logarithm modulo these primes takes milliseconds."""
    return max(primes, default=1) < 2**20 and sum(primes.values()) <= 64
