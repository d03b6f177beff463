"""Audits of curves."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, TypeAlias

from ._genus2 import Genus2Curve
from ._prove import PrimeCertificate
from ._record import Writable
from ._running import RunOptions, call, run
from ._sources import CurveLike, is_file_not_name, load_any
from ._text import Number

if TYPE_CHECKING:
    from typing_extensions import Unpack

Status: TypeAlias = Literal["pass", "warning", "unverified", "fail"]
"""The outcome of a check, from best to worst. "unverified" means that it was not settled."""

Demand: TypeAlias = Literal["none", "advised", "required"]
"""Whether a group of checks is left out, can only warn, or can fail."""


class FactoringOptions(RunOptions, total=False):
    """Keyword arguments of the calls that factor, beside RunOptions.

    Attributes:
        factor_time: The most processor time to spend, in seconds. What is left open is marked so.
        factors: Known factors of numbers that could not be split. They are not trusted.
    """

    factor_time: float | None
    factors: Iterable[Number] | None


@dataclass(frozen=True)
class AuditProfile:
    """What an audit asks: thresholds, and a Demand for each group of checks.

    For one of your own, apply dataclasses.replace to a named_profile.

    Attributes:
        name: The name that reports give it.
        known_attacks: The checks rho, embedding-degree, anomalous and supersingular and, over
            F_2^m, extension-degree and subfield.
        min_order: The least prime order n.
        min_embedding_degree: The least embedding degree k.
        max_embedding_index: The most that (n - 1)/k may be, or 0 for no such bound.
        prime_field: The check that the field is F_p.
        large_subgroup: The check that n > 4 sqrt(q).
        small_cofactor: The check that h <= 2^(t/8) at the security level t.
        large_discriminant: The check that the CM discriminant is below -2^100.
        secure_twist: The check that the quadratic twist resists the attacks too.
        sec1_advice: The advice of SEC 1 on fields, and on the factors of n - 1 and n + 1.
        brainpool_rules: The rules of RFC 5639 on the cofactor, the class number and the equation.
        safecurves_rules: The rules of SafeCurves on a ladder, completeness and
            indistinguishability.
        pairing_rules: The checks for a pairing-friendly curve, which take the place of
            known_attacks.
        factor_time: The seconds for factoring, unless the audit is given another time.
        level_by_order: Whether the security level follows the order, as in X9.62, and not the
            field.
    """

    name: str
    known_attacks: Demand
    min_order: int
    min_embedding_degree: int
    max_embedding_index: int
    prime_field: Demand
    large_subgroup: Demand
    small_cofactor: Demand
    large_discriminant: Demand
    secure_twist: Demand
    sec1_advice: Demand
    brainpool_rules: Demand
    safecurves_rules: Demand
    pairing_rules: Demand
    factor_time: float
    level_by_order: bool


@dataclass(frozen=True)
class CheckResult:
    """One line of an AuditReport.

    Attributes:
        name: The check's name, which is stable from one release to the next.
        status: The outcome.
        detail: The figure and the reason, for people.
        advisory: Whether the profile only advises it, so that it leaves the verdict alone.
    """

    name: str
    status: Status
    detail: str
    advisory: bool


@dataclass(frozen=True)
class AuditReport(Writable):
    """The result of audit_curve.

    Attributes:
        verdict: The worst status of a check that the profile requires.
        profile: The name of the profile.
        curve_name: The curve's name, or empty.
        checks: The checks that ran, in order.
        caveat: Why a good verdict is not conformance to the profile's standard.
        factors: The large prime factors that were found. Given to another audit, they spare it
            work.
        primes: What the checks take for prime.
        certificates: With prove=True, a proof for each of those primes.
        source: The file that the curve came from, or empty.
        subject: The subject of that file's certificate, or empty.
        standard_curve: The name of the standard curve with these very parameters, or empty.
    """

    verdict: Status
    profile: str
    curve_name: str
    checks: tuple[CheckResult, ...]
    caveat: str
    factors: tuple[int, ...]
    primes: tuple[int, ...]
    certificates: tuple[PrimeCertificate, ...]
    source: str
    subject: str
    standard_curve: str

    def find(self, name: str) -> CheckResult | None:
        """The check of this name, or None if it does not apply to the curve and the profile."""
        return next((check for check in self.checks if check.name == name), None)

    def __bool__(self) -> bool:
        """True if the verdict is "pass", so that `if audit_curve(curve)` is safe."""
        return self.verdict == "pass"


def audited(curve: CurveLike | Genus2Curve) -> dict[str, object]:
    """A file goes to the library whole, as it may hold a key, which a Curve does not."""
    if isinstance(curve, str | os.PathLike) and os.path.isfile(curve) and is_file_not_name(curve):
        return {"file": os.path.join(os.curdir, curve) if os.fspath(curve) == "-" else curve}
    loaded = load_any(curve)
    return {"genus2_curve" if isinstance(loaded, Genus2Curve) else "curve": loaded}


def audit_curve(
    curve: CurveLike | Genus2Curve,
    profile: str | AuditProfile = "sec1",
    *,
    prove: bool = False,
    factor_file: str | os.PathLike[str] | None = None,
    procedure: str | None = None,
    prime_seed: str | None = None,
    curve_seed: str | None = None,
    **options: Unpack[FactoringOptions],
) -> AuditReport:
    """Whether a curve's parameters are consistent, and resist the known attacks.

    A bad curve gives failed checks, not an exception. Given the file of a key or a certificate, it
    checks the public key too. `profile` is one of profile_names(). `prove` certifies every prime
    that the checks rest on. `factor_file` holds known primes, one to a line, and gets those that
    are found. procedure="brainpool" runs that procedure again from its seeds.
    """
    arguments = {
        **audited(curve),
        "profile": named_profile(profile) if isinstance(profile, str) else profile,
        "prove": prove,
        "factor_file": factor_file,
        "procedure": procedure,
        "prime_seed": prime_seed,
        "curve_seed": curve_seed,
    }
    report: AuditReport = run("check", arguments, options)
    return report


def named_profile(name: str) -> AuditProfile:
    """The profile with one of profile_names()."""
    profile: AuditProfile = call("named_profile", name=name)
    return profile


def profile_names() -> tuple[str, ...]:
    """The profiles of audit_curve, the default first."""
    names: tuple[str, ...] = call("profile_names")
    return names
