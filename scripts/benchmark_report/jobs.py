"""Every other job beside its rival. A table has all the sizes that ran, so none hides a loss."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from .measure import Results
from .names import RIVALS, describe
from .render import duration, number, table


@dataclass(frozen=True)
class Job:
    """The target is one ratio for all sizes, or one for each."""

    name: str
    target: float | Mapping[str, float]
    ours: str = "ecmath"
    rival: str = "pari"
    rival_job: str | None = None  # if it is not `name`


GENERIC_CURVES = ("brainpoolP256r1", "secp256k1", "P-384", "brainpoolP384r1", "brainpoolP512r1")
SECTIONS = {
    "Whole runs of the tool": (
        "The tool counts a JSON file of seeded random curves, and gp counts the same curves from a"
        " script. Each time is that of the whole process, divided by the number of curves, so it"
        " includes starting, reading, making the field's tables and printing. The tool runs on"
        " one thread with AVX2 forced, and finds its modular polynomials on disk. A search"
        " finds 200 curves, and its rival is the PARI search of the table above.",
        [
            Job(
                "tool_count",
                {"2_163": 40, "2_233": 40, "2_283": 40, "2_571": 50, "5_71": 5, "babybear_7": 8}
                | {"prime_32": 2, "prime_256": 18},
            ),
            Job("tool_generate", 50, rival_job="generate"),
        ],
    ),
    "Small fields, and one curve at many primes": (
        "Each count starts from the curve's coefficients, in a field that is already set up. The"
        " rows for a trace time the command `traces` on a range of primes, and give the mean for"
        " one prime. At 21 bits the range runs from 1000 to 2^21, and the other ranges start at"
        " that power of two.",
        [
            Job("count_word", dict.fromkeys(("11", "20", "32", "40"), 3)),
            Job("traces", {"21": 10, "32": 14, "40": 16}, "ecmath_avx2"),
        ],
    ),
    "Multiples and sums over F_p": (
        "A secret multiple takes constant time on both sides. ecmath's field is given at run"
        " time unless the row says that it is fixed. OpenSSL has tuned code for P-256 and P-521,"
        " and generic code for the other curves. The multiples in G2, on the twists of BN254 and"
        " BLS12-381, take variable time. ecmath adds points in each curve's own form. PARI has"
        " only Weierstrass's form, so it adds the images of the points there.",
        [
            Job(
                "multiply_prime",
                {"P-256": 0.5, **dict.fromkeys(GENERIC_CURVES, 3)},
                rival="openssl",
            ),
            Job(
                "multiply_prime",
                {"P-256": 0.8, "P-521": 0.8},
                "ecmath_fixed",
                "openssl",
            ),
            Job("multiply_prime", 0.8, "ecmath_fixed", "libsecp256k1"),
            Job("multiply_g2", {"381": 10}),
            Job("add_points", 1),
        ],
    ),
    "Polynomials and integers": (
        "The polynomials are over a prime field F_p. Each number that is factored is a product"
        " of two primes of equal size.",
        [
            Job("polynomial_product", 1.5, "ecmath_avx2", "ntl"),
            Job("polynomial_factors", 2, "ecmath_avx2", "ntl"),
            Job("polynomial_roots", 4, "ecmath_avx2", "ntl"),
            Job("factor", 1),
        ],
    ),
    "Work in the group": (
        "Both sides start from a curve and its points, and are told the order of those points."
        " For the isogeny of degree 2^248, PARI runs a GP script that takes one step at a time."
        " To map a point through an isogeny, PARI first builds the whole rational map, which"
        " ecmath does not need; that explains the largest ratio. The time of one logarithm by"
        " rho varies by about a half, and a row has one to four of them. PARI is not timed at 56"
        " bits.",
        [
            Job("weil_pairing", 3),
            Job("tate_pairing", 3),
            Job("log", {"44": 30, "48": 30, "48_in_256": 5, "48_in_binary_163": 5}),
            Job("isogeny_chain", 30),
            Job("isogeny_codomain", {"1009": 5}),
            Job("isogeny_image", 5),
            Job("modpoly", {}),
        ],
    ),
    "A sweep of sizes that were not tuned to": (
        "These sizes played no part in tuning the library. Each row is the mean over four seeded"
        " random curves in general Weierstrass form, and a prime that is given by its size is"
        " random too.",
        [Job("sweep_count", 1), Job("sweep_multiply", 1)],
    ),
}


def _rows(r: Results, job: Job) -> list[list[str]]:
    rows = []
    for size in r.names_below(f"{job.name}/{job.ours}"):
        ours = r.time(f"{job.name}/{job.ours}/{size}")
        theirs = r.time(f"{job.rival_job or job.name}/{job.rival}/{size}")
        if math.isnan(theirs) and job.rival == "libsecp256k1":
            continue
        goal = job.target.get(size) if isinstance(job.target, Mapping) else job.target
        target = "" if goal is None else number(goal) + (", **missed**" * (theirs / ours < goal))
        rival = f"{RIVALS[job.rival]}, {duration(theirs)}"
        work = describe(f"{job.name}/{job.ours}/{size}")
        rows.append([work, duration(ours), rival, number(theirs / ours), target])
    return rows


def other_jobs(r: Results) -> list[str]:
    parts = []
    for title, (method, jobs) in SECTIONS.items():
        if rows := [row for job in jobs for row in _rows(r, job)]:
            parts += [
                f"## {title}",
                method,
                table(["Work", "ecmath", "Rival", "Ratio", "Target"], rows),
            ]
    return parts
