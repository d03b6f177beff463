"""Certificates of primality."""

from __future__ import annotations

import os
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from ._record import Writable
from ._running import RunOptions, run
from ._sources import as_bytes
from ._text import Number

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True)
class CertificateStep:
    """The step "n is prime if (n + 1 - t)/s is".

    Its witness is the point (x, y) of the curve y^2 = x^3 + ax + b over Z/n that has this a.
    """

    n: int
    t: int
    s: int
    a: int
    x: int
    y: int


@dataclass(frozen=True)
class PrimeCertificate(Writable):
    """A proof that a number is prime. format("gp") gives it in PARI's syntax.

    Attributes:
        number: The number that is proved prime.
        steps: A chain from that number down to a prime below 2^64.
    """

    number: int
    steps: tuple[CertificateStep, ...]


@dataclass(frozen=True)
class VerifiedNumber:
    """The verdict on one certificate.

    Attributes:
        number: The number that it is for.
        valid: Whether it proves that number prime.
        detail: How it was proved, or what the first fault is.
    """

    number: int
    valid: bool
    detail: str


@dataclass(frozen=True)
class Verification(Writable):
    """The result of verify_certificates. It is true if all the certificates are valid.

    Attributes:
        numbers: A verdict for each certificate, in order.
        valid: Whether all are valid.
    """

    numbers: tuple[VerifiedNumber, ...]
    valid: bool

    def __bool__(self) -> bool:
        return self.valid


def prove_prime(number: Number, **options: Unpack[RunOptions]) -> PrimeCertificate:
    """Proves a number of up to 4096 bits prime. A composite one raises a ValueError."""
    quick = isinstance(number, int) and number.bit_length() <= 256
    certificate: PrimeCertificate = run("prove", {"number": number}, options, quick=quick)
    return certificate


def verify_certificates(
    certificates: PrimeCertificate | str | bytes | os.PathLike[str],
    *,
    number: Number | None = None,
    **options: Unpack[RunOptions],
) -> Verification:
    """Verifies a certificate, or those in text or in the file at a Path: JSON, or PARI's syntax.

    If `number` is given, one of them has to prove it.
    """
    if isinstance(certificates, PrimeCertificate):
        certificates = certificates.to_json()
    elif isinstance(certificates, os.PathLike):
        certificates = Path(certificates).read_bytes()
    arguments = {"content": as_bytes(certificates), "number": number}
    verification: Verification = run("verify", arguments, options)
    return verification
