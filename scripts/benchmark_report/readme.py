"""The figures in the README: typical work, and every case that a rival wins."""

import re
import statistics
from collections.abc import Iterator
from pathlib import Path

from .measure import Results
from .names import RIVALS, SETTINGS, describe, split
from .render import duration, table
from .summary import CM_DISCRIMINANTS

BEGIN, END = "<!-- scripts/report writes from here -->", "<!-- to here -->"

# The jobs whose rival runs under another job's name.
RIVAL_JOBS = {
    "count_first": "count",
    "generate_first": "generate",
    "tool_generate": "generate",
    **dict.fromkeys(("x25519_batch", "kummer", "kummer_batch"), "x25519"),
}

# A case, and the same work done cold, if that differs and is measured.
TYPICAL = {
    "count/ecmath/233": "count_first/ecmath/233",
    "count/ecmath/571": "count_first/ecmath/571",
    "generate/ecmath/233": "generate_first/ecmath/233",
    "count_word/ecmath/32": "",
    "count_prime/ecmath/256": "count_prime/ecmath_cold/256",
    "generate_prime/ecmath/256": "",
    "count_extension/ecmath/3_163": "count_extension/ecmath_cold/3_163",
    "count_extension/ecmath/m127_2": "",
    "jacobian_odd/ecmath/7_29": "",
    "prove/ecmath/1024": "",
    "weil_pairing/ecmath/BLS12-381": "",
    "log/ecmath/44": "",
    "ecdh_binary/ecmath/233": "",
    "x25519/ecmath": "",
    "x25519_batch/ecmath": "",
    "kummer/ecmath": "",
    "kummer_batch/ecmath": "",
}


def _best_rival(r: Results, case: str) -> tuple[str, float] | None:
    job, _, size = split(case)
    cases = {
        name: f"{RIVAL_JOBS.get(job, job)}/{who}/{size}".rstrip("/") for who, name in RIVALS.items()
    }
    times = {name: r.time(rival) for name, rival in cases.items() if r.ran(rival)}
    return min(times.items(), key=lambda entry: entry[1], default=None)


def _factor(ratio: float) -> str:
    return f"{ratio:,.0f}" if ratio >= 9.95 else f"{ratio:.1f}" if ratio >= 1.05 else f"{ratio:.2f}"


def _typical(r: Results) -> Iterator[list[str]]:
    for case, cold in TYPICAL.items():
        if r.ran(case) and (rival := _best_rival(r, case)):
            ways = (case, cold, case.replace("/ecmath", "/ecmath_avx2"))
            factors = [_factor(rival[1] / r.time(way)) if r.ran(way) else "" for way in ways]
            yield [describe(case), duration(r.time(case)), rival[0], *factors]
    # The time depends much on D, so one D would not be typical.
    curves = [f"cm_curve/{{}}/{d}" for d in CM_DISCRIMINANTS if d < 2 * 10**6]
    if all(r.ran(case.format("pari")) for case in curves):
        times = [[r.time(case.format(who)) for who in ("ecmath", "pari")] for case in curves]
        ours, theirs = statistics.median_low((b / a, (a, b)) for a, b in times)[1]
        work = f"build a 256-bit curve by CM, median of {len(curves)} D near 10^6"
        yield [work, duration(ours), "PARI", "", _factor(theirs / ours), ""]


def _losses(r: Results) -> Iterator[tuple[str, str, float]]:
    """Each of our cases that a rival beats, with that rival and our time over its."""
    for case in r.names():
        rival = _best_rival(r, case)
        if split(case)[1].startswith(("ecmath", "python")) and rival and r.time(case) > rival[1]:
            yield case, rival[0], r.time(case) / rival[1]


def _figures(r: Results) -> list[str]:
    by_default: list[list[str]] = []
    portable: list[str] = []
    chosen: dict[str, float] = {}
    for case, rival, factor in _losses(r):
        job, who, size = split(case)
        if who.startswith("ecmath_portable"):
            portable.append(f"{describe(f'{job}/ecmath/{size}')} ({rival}, {_factor(factor)})")
        elif who in SETTINGS:
            by_default.append([describe(case), duration(r.time(case)), rival, _factor(factor)])
        else:
            name = who.removeprefix("ecmath_")
            chosen[name] = max(factor, chosen.get(name, 0))
    parts = [
        f"These figures are for one thread of an {r.context['cpu']}, with the back end"
        f" `{r.context['backend']}`. The last three columns say how many times faster ecmath is"
        " than the rival. A *cold* run first makes the tables that a *warm* one has at hand, and"
        " the AVX2 column is a warm run with that back end forced. On a Kummer surface the rival"
        " is X25519.",
        table(["Work", "Time", "Rival", "Warm", "Cold", "AVX2"], _typical(r)),
    ]
    if by_default:
        parts += [
            "This is every measured case that a rival wins when ecmath chooses the algorithm:",
            table(["Work", "Time", "Rival", "Times slower"], by_default),
        ]
    if portable:
        parts.append(
            "With the portable back end forced, ecmath also loses in these cases, by the factors in"
            f" brackets: {'; '.join(portable)}."
        )
    if chosen:
        worst = ", ".join(f"`{name}` ({_factor(factor)})" for name, factor in chosen.items())
        parts.append(
            "Some lifters and representations are there to be compared, and run only if you ask"
            f" for them. These lose too, at worst by the factors in"
            f" brackets: {worst}."
        )
    return parts


def update(readme: Path, r: Results) -> None:
    block = "\n\n".join([BEGIN, *_figures(r), END])
    text, found = re.subn(f"{BEGIN}.*{END}", lambda _: block, readme.read_text(), flags=re.S)
    if found != 1:
        raise SystemExit(f"{readme} lacks the lines {BEGIN} and {END}")
    readme.write_text(text)
