"""Counts points on elliptic curves, generates and audits secure ones, and multiplies points.

>>> curve = ecmath.Curve(field=2**127 - 1, a=-3, b=7)
>>> ecmath.count_points(curve).points
>>> point = curve.random_point(); x, y = (5 * point).xy()
>>> found = ecmath.generate_curve(field="2^163", seed="demo")
>>> ecmath.audit_curve(found).verdict

Results are immutable, and can be compared and pickled. Long calls release the GIL, take the
keywords of RunOptions, and stop on Ctrl-C. Bad input raises InvalidInput, which is a ValueError.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from . import _loading
from ._core import IsogenyChain as _IsogenyChain  # noqa: F401  (the module makes it)
from ._curve import Curve
from ._errors import (
    DivisionByZero,
    EcmathWarning,
    Error,
    FileError,
    InternalError,
    InvalidInput,
    LimitExceeded,
    MemoryExceeded,
    NoSuchCurve,
    UnsupportedBackend,
)
from ._field import Element, Field
from ._field import foreign_element as _foreign_element  # noqa: F401  (the module calls it)
from ._integers import Factors, factor, is_prime, next_prime
from ._isogeny import CurveIsogeny
from ._point import Point
from ._polynomial import Polynomial, classical_modular_polynomial, polygen
from ._running import Progress, RunOptions, backend_names
from ._running import warn as _warn  # noqa: F401  (the module calls it)
from ._sage_names import GF, EllipticCurve, PolynomialRing

if TYPE_CHECKING:
    from ._audit import (
        AuditProfile,
        AuditReport,
        CheckResult,
        FactoringOptions,
        audit_curve,
        named_profile,
        profile_names,
    )
    from ._cm import (
        ClassPolynomial,
        class_invariant_names,
        class_polynomial,
        generate_cm_curve,
        generate_cm_curves,
        generate_cm_cycle,
        generate_cm_cycles,
        generate_genus2_curve,
        generate_genus2_curves,
    )
    from ._constants import (
        CurveConstants,
        GLVConstants,
        HashingConstants,
        PairingConstants,
        PairingTwist,
        PrimeConstants,
        derive_constants,
    )
    from ._count import PointCount, count_method_names, count_points, traces
    from ._facts import (
        BoundedInteger,
        CurveFacts,
        Factorization,
        GroupStructure,
        TwistFacts,
        analyse_curve,
    )
    from ._generate import (
        FieldPolynomial,
        find_polynomial,
        find_polynomials,
        generate_curve,
        generate_curves,
        generate_weak_curve,
        generate_weak_curves,
    )
    from ._genus2 import FamilyMember, Genus2Curve, KummerSurface
    from ._jacobians import (
        Genus2Count,
        count_genus2_points,
        generate_random_genus2_curve,
        generate_random_genus2_curves,
    )
    from ._ladders import kummer, multiply, x25519
    from ._maps import (
        ConvertedCurve,
        Isogeny,
        IsogenyFormulas,
        IsogenyList,
        MapTerm,
        RationalFunction,
        RationalMap,
        convert_curve,
        find_isogenies,
    )
    from ._prove import (
        CertificateStep,
        PrimeCertificate,
        Verification,
        VerifiedNumber,
        prove_prime,
        verify_certificates,
    )
    from ._search import Search, SearchOptions
    from ._sources import (
        curve_names,
        load_curve,
        named_curve,
        parse_curves,
        parse_genus2_curves,
        read_curves,
        read_genus2_curves,
    )

# These are imported when one of their names is first used.
_TASK_MODULES = [
    "_audit",
    "_cm",
    "_constants",
    "_count",
    "_facts",
    "_generate",
    "_genus2",
    "_jacobians",
    "_ladders",
    "_maps",
    "_prove",
    "_search",
    "_sources",
]

__version__: str = _loading.version

__all__ = [
    "GF",
    "EllipticCurve",
    "PolynomialRing",
    "Element",
    "Factors",
    "factor",
    "is_prime",
    "next_prime",
    "CurveIsogeny",
    "Polynomial",
    "classical_modular_polynomial",
    "polygen",
    "DivisionByZero",
    "MemoryExceeded",
    "AuditProfile",
    "AuditReport",
    "BoundedInteger",
    "CertificateStep",
    "CheckResult",
    "ClassPolynomial",
    "ConvertedCurve",
    "Curve",
    "CurveConstants",
    "CurveFacts",
    "EcmathWarning",
    "Error",
    "FactoringOptions",
    "Factorization",
    "Field",
    "FieldPolynomial",
    "FileError",
    "FamilyMember",
    "GLVConstants",
    "Genus2Count",
    "Genus2Curve",
    "GroupStructure",
    "HashingConstants",
    "InternalError",
    "InvalidInput",
    "Isogeny",
    "IsogenyFormulas",
    "IsogenyList",
    "KummerSurface",
    "LimitExceeded",
    "MapTerm",
    "NoSuchCurve",
    "PairingConstants",
    "PairingTwist",
    "Point",
    "PointCount",
    "PrimeCertificate",
    "PrimeConstants",
    "Progress",
    "RationalFunction",
    "RationalMap",
    "RunOptions",
    "Search",
    "SearchOptions",
    "TwistFacts",
    "UnsupportedBackend",
    "Verification",
    "VerifiedNumber",
    "analyse_curve",
    "audit_curve",
    "backend_names",
    "class_invariant_names",
    "class_polynomial",
    "convert_curve",
    "count_genus2_points",
    "count_method_names",
    "count_points",
    "curve_names",
    "derive_constants",
    "find_isogenies",
    "find_polynomial",
    "find_polynomials",
    "generate_cm_curve",
    "generate_cm_curves",
    "generate_cm_cycle",
    "generate_cm_cycles",
    "generate_curve",
    "generate_curves",
    "generate_genus2_curve",
    "generate_genus2_curves",
    "generate_random_genus2_curve",
    "generate_random_genus2_curves",
    "generate_weak_curve",
    "generate_weak_curves",
    "kummer",
    "load_curve",
    "multiply",
    "named_curve",
    "named_profile",
    "parse_curves",
    "parse_genus2_curves",
    "profile_names",
    "prove_prime",
    "read_curves",
    "read_genus2_curves",
    "traces",
    "verify_certificates",
    "x25519",
]


def _adopt(names: dict[str, object]) -> None:
    """Pickles and tracebacks then name the package, and not the private module."""
    for name in names.keys() & __all__:
        names[name].__module__ = __name__
        globals()[name] = names[name]


_adopt(globals())

if not TYPE_CHECKING:

    def __getattr__(name):
        """Making the tasks' many dataclasses takes several times as long as all the rest."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        for module in _TASK_MODULES:
            _adopt(vars(import_module("." + module, __name__)))
        return globals()[name]

    def __dir__():
        return [*__all__, "__version__"]
