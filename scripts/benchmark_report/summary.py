"""The head of the page: the method, and each speed target beside its figure."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping

from .extensions import EXTENSION_GOALS
from .measure import Results
from .names import RIVALS, describe
from .render import duration, number, table

DEGREES = (163, 233, 283, 409, 571)
CM_DISCRIMINANTS = (1000003, 1000011, 1000019, 1000027, 1000043, 10000019)

# ecmath's case, the rival's case, and the ratio aimed at, if there is one.
Race = tuple[str, str, float | None]


def introduction(r: Results, quick: bool) -> list[str]:
    context = r.context
    reasons = Counter(r.skipped.values())
    return [
        "# Benchmarks",
        f"`scripts/report{' --quick' if quick else ''}` wrote this page. Run it to measure your own"
        " CPU. With `--quick` it takes under five minutes once it is built, and with"
        " `--output DIR` it writes there and leaves this copy alone.",
        table(
            ["CPU", "Compiler", "Back end", "Skipped cases"],
            [
                [
                    f"{context['cpu']}, {context['num_cpus']} cores",
                    context["compiler"],
                    context["backend"],
                    "; ".join(f"{n}: {why}" for why, n in reasons.items()) or "none",
                ]
            ],
        ),
        "Times are CPU time on one thread. Each rival gets the same inputs as ecmath, in the"
        " same process. The exception is a count of degree 1009 or more, which has a process to"
        " itself so that its memory can be read. Short cases are repeated in random order, and"
        " each side's best repetition is shown. A dash means that a case did not run.",
        "A *ratio* is the rival's time divided by ecmath's, so a ratio below 1 is a loss. A"
        " *target* is the ratio that the project aims at, and is marked if it is missed. Work is"
        " *warm* unless it is called *cold*: a warm run has the field's tables and the modular"
        " polynomials at hand, and a cold run makes them first. A row that names AVX2 or the"
        " portable back end has that one forced. The papers that are named below are in the"
        " [bibliography](bibliography.md).",
    ]


def _race(ours: str, theirs: str, goals: Mapping[int | str, float | None]) -> Iterator[Race]:
    for size, goal in goals.items():
        yield f"{ours}/{size}", f"{theirs}/{size}", goal


def _binary_races() -> Iterator[Race]:
    count, search = "count/pari", "generate/pari"
    yield from _race("count/ecmath", count, {163: 40, 233: 40, 283: 40, 409: None, 571: 50})
    yield from _race("count_first/ecmath", count, dict.fromkeys((*DEGREES, 3001, 8009), 5))
    yield from _race("count/ecmath_portable", count, {163: 2, 571: 2})
    yield from _race("generate/ecmath", search, {163: 50, 233: 50})
    yield from _race("generate_first/ecmath", search, {163: None, 233: None})
    yield from _race("generate_threads/ecmath_2", "generate_threads/ecmath_1", {163: 1.8, 233: 1.8})
    yield from _race(
        "field_multiply/ecmath_runtime", "field_multiply/ecmath", dict.fromkeys((163, 233), 1 / 1.5)
    )
    yield from _race("ecdh_binary/ecmath", "ecdh_binary/openssl", dict.fromkeys(DEGREES, 5))


def _ladder_races(has_ifma: bool) -> Iterator[Race]:
    for job, with_ifma, without in (
        ("x25519", 1.8, 1),
        ("kummer", 3, 1.8),
        ("x25519_batch", 7, None),
        ("kummer_batch", 9, None),
    ):
        yield f"{job}/ecmath", "x25519/openssl", with_ifma if has_ifma else without
    yield "x25519_public_key/ecmath", "x25519/ecmath_mulx_words", 3


def _prime_races(has_ifma: bool) -> Iterator[Race]:
    more = 1.5 if has_ifma else 1
    count = "count_prime/pari"
    yield from _race("count_prime/ecmath", count, {256: 18 * more, 384: 16 * more})
    yield from _race("count_prime/ecmath_cold", count, {256: 8 * more, 384: None})
    races: dict[str, dict[int | str, float | None]] = {
        "count_special": {255: None, 512: None},
        "generate_prime": {256: 20},
        "generate_montgomery": {255: 40},
        "brainpool": {160: 1, 192: 1},
        "cm_curve": dict.fromkeys(CM_DISCRIMINANTS, 10),
        "cycle": {255: 1},
        "hilbert": {39608: 3, 1000004: 3},
        "weber": {10055: 2, 601103: 2, 12000359: 2, 100000031: 2},
        "prove": dict.fromkeys((256, 521, 1024, 2048), 2),
        "verify": dict.fromkeys((256, 1024, 2048), 1.2),
        "info": {"P-256": 1, "secp256k1": 1},
        "isogenies": {"secp256k1_3": 1, "P-256_11": 1, "P-256_23": 1, "13^5_31": 3},
    }
    for job, goals in races.items():
        yield from _race(f"{job}/ecmath", f"{job}/pari", goals)
    yield from _race("hilbert/ecmath", "hilbert/arb", {39608: 1, 1000004: 1})


def _avx2_races() -> Iterator[Race]:
    """The targets that are set for AVX2, for a CPU whose default back end is a wider one."""
    races: list[tuple[str, str, dict[int | str, float | None]]] = [
        ("count", "", {163: 40, 233: 40, 283: 40, 571: 50}),
        ("generate", "", {163: 50, 233: 50}),
        ("count_prime", "", {256: 18, 384: 16}),
        ("count_prime", "_cold", {256: 8}),
        ("generate_prime", "", {256: 20}),
        ("generate_montgomery", "", {255: 40}),
    ]
    for job, variant, goals in races:
        yield from _race(f"{job}/ecmath_avx2{variant}", f"{job}/pari", goals)


def targets(r: Results) -> list[str]:
    names = RIVALS | {
        "ecmath_1": "one thread",
        "ecmath": "a fixed field",
        "ecmath_mulx_words": "our AVX2 ladder",
    }
    has_ifma = r.context["backend"] == "avx512"
    extension = _race("count_extension/ecmath", "count_extension/pari", EXTENSION_GOALS)
    rows = []
    for ours, theirs, goal in (
        *_binary_races(),
        *_prime_races(has_ifma),
        *extension,
        *_ladder_races(has_ifma),
        *(_avx2_races() if has_ifma else ()),
    ):
        ratio = r.time(theirs) / r.time(ours)
        if not math.isnan(ratio):
            rival = f"{names[theirs.split('/')[1]]}, {duration(r.time(theirs))}"
            target = (
                "" if goal is None else number(goal) + ("" if ratio >= goal else ", **missed**")
            )
            rows.append([describe(ours), duration(r.time(ours)), rival, number(ratio), target])
    invariants = [
        f"{number(r.counter(f'cm_curve/pari/{d}', 'invariant'))} at D = {d}"
        for d in r.sizes("cm_curve/pari")
    ]
    return [
        "## Against the rivals",
        "This table has the main jobs: counting, searching, complex multiplication (CM), proofs"
        " of primality and key exchange. The time to find a secure binary curve is the mean over"
        " 200 curves. Class polynomials, curves by CM and proofs start from nothing each time.",
        table(["Work", "ecmath", "Rival", "Ratio", "Target"], rows),
        "ecmath's counts include their check on random points. PARI counts with `ellcard`, and"
        " has its tables of modular polynomials, `seadata`, throughout. In its search over a"
        " binary field, it first drops the candidates that the trace tests for 8 and 3 rule out."
        " Its other searches use the early abort of `ellsea`. For `info` and the isogenies, PARI"
        " runs a GP script that finds the same facts.",
        "To build a CM curve, PARI finds one root of the class polynomial, with the invariant"
        " that was fastest when each was tried. By their numbers in `polclass`, those were:"
        f" {'; '.join(invariants) or 'not run'}.",
        "The rows for two threads are in wall time. A key exchange runs from bytes to bytes in"
        " constant time, and ecmath's includes the validation of the peer's key. On a Kummer"
        " surface the rival is OpenSSL's X25519.",
    ]
