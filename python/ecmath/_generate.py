"""Searches by counting: secure curves, weak ones, and the polynomials of binary fields."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, SupportsIndex

from ._curve import Curve
from ._field import FieldLike, ModulusLike, field_argument
from ._running import RunOptions
from ._search import Search, SearchOptions, first_of
from ._sources import CurveLike, load_curve

if TYPE_CHECKING:
    from typing_extensions import Unpack


def generate_curves(
    field: FieldLike | None = None,
    *,
    bits: SupportsIndex | None = None,
    modulus: ModulusLike | None = None,
    form: str = "weierstrass",
    start_a: SupportsIndex | None = None,
    procedure: str = "random",
    prime_seed: str | None = None,
    curve_seed: str | None = None,
    twisted: bool = False,
    **options: Unpack[SearchOptions],
) -> Search[Curve]:
    """Secure curves over `field`, or over a prime of `bits` bits that is drawn from the seed.

    Each has a generator, and its order is proved. Over F_p, `form` can also be "twisted-edwards",
    or "montgomery", whose A is tried in order from `start_a`. `procedure` can also be "nums", or
    "brainpool", which takes `prime_seed` and `curve_seed` in hex, and `twisted` for the curve t1.
    SearchOptions has the other keywords: seed, count, cofactor, twist_secure, accept and more.
    """
    arguments: dict[str, object] = {"field": field_argument(field, modulus)}
    arguments.update(bits=bits, form=form, start_a=start_a, procedure=procedure)
    arguments.update(prime_seed=prime_seed, curve_seed=curve_seed, twisted=twisted)
    return Search("generate", arguments, options)


generate_curve = first_of(generate_curves, "generate_curve")


def generate_weak_curves(
    kind: str,
    *,
    bits: SupportsIndex | None = None,
    curve: CurveLike | None = None,
    max_order: SupportsIndex | None = None,
    **options: Unpack[SearchOptions],
) -> Search[Curve]:
    """Insecure curves, for testing that a library refuses them.

    The kinds "anomalous", "supersingular" and "smooth" take `bits`, and for the last `max_order`
    bounds the order's prime factors. "invalid" takes a `curve`, and gives a point of each prime
    order up to `max_order` on curves that differ from it in b alone.
    """
    given = None if curve is None else load_curve(curve)
    arguments = {"kind": kind, "bits": bits, "curve": given, "max_order": max_order}
    return Search("weak", arguments, options)


generate_weak_curve = first_of(generate_weak_curves, "generate_weak_curve")


@dataclass(frozen=True)
class FieldPolynomial:
    """An irreducible polynomial over F_2, with the square root of x in its field.

    Attributes:
        modulus: The exponents of the polynomial, descending.
        sqrt_x: The exponents of the square root of x, descending.
        ssrf_type: 1 or 2 if it is square-root-friendly of that type, or else 0.
    """

    modulus: tuple[int, ...]
    sqrt_x: tuple[int, ...]
    ssrf_type: int


def find_polynomials(
    degree: SupportsIndex,
    kind: str = "standard",
    *,
    terms: SupportsIndex | None = None,
    **options: Unpack[RunOptions],
) -> Search[FieldPolynomial]:
    """Every irreducible polynomial over F_2 with `terms` terms, by default the fewest possible.

    The kinds "ssrf" and "ssrf-ii" are the square-root-friendly ones. The least comes first.
    """
    return Search("field", {"degree": degree, "kind": kind, "terms": terms, "all": True}, options)


def find_polynomial(
    degree: SupportsIndex,
    kind: str = "standard",
    *,
    terms: SupportsIndex | None = None,
    **options: Unpack[RunOptions],
) -> FieldPolynomial:
    """The first of find_polynomials."""
    arguments = {"degree": degree, "kind": kind, "terms": terms, "all": False}
    [least] = Search[FieldPolynomial]("field", arguments, options)
    return least
