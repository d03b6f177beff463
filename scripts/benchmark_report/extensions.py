"""The sections on F_p^k, on SEA in characteristic 2, and on genus 2."""

from pathlib import Path

from .measure import Results
from .names import describe
from .render import bar_plot, duration, number, table

# The fields, and the ratio to PARI that is aimed at.
EXTENSION_GOALS: dict[int | str, float | None] = {
    **dict.fromkeys(("3_163", "5_71", "7_101"), 5),
    **dict.fromkeys(("37_23", "211_17", "4099_11"), 1),
    **dict.fromkeys(("babybear_7", "m127_2"), 8),
}

# Further cases, and the ratio to PARI that is aimed at.
OTHER_COUNTS = {
    **{f"ecmath_cold/{field}": 2 for field in ("3_5", "3_12", "251_3")},
    "ecmath/65521_2": 2,
    **{f"ecmath_cold/{field}": 2 for field in ("3_500", "5_300", "8191_10")},
    **{f"ecmath/{curve}": 1 for curve in ("j0_bls12_2", "j1728_bls12_2", "j0_bn254_12")},
    **{f"ecmath/subfield_{field}": 1 for field in ("m61_5", "7_101")},
}

# Fouquet, Gaudry and Harley, Table 3: SEA's time over the lift's.
FGH_RATIOS = {155: 86.5 / 36.3, 196: 308 / 68.8}


def counting(r: Results, plots: Path) -> list[str]:
    contenders = {"warm": "ecmath", "cold": "ecmath_cold", "PARI": "pari"}
    series = {
        name: [1000 * r.time(f"count_extension/{who}/{field}") for field in EXTENSION_GOALS]
        for name, who in contenders.items()
    }
    fields = [str(field).replace("_", "^") for field in EXTENSION_GOALS]

    def methods(degree: int) -> list[str]:
        lift, sea, sifted_lift, sifted_sea = (
            r.time(f"{job}_binary_methods/{who}/{degree}")
            for job in ("count", "sift")
            for who in ("ecmath", "ecmath_sea")
        )
        ratio = f"{number(sea / lift)} ({number(FGH_RATIOS[degree])})"
        return [
            str(degree),
            duration(lift),
            duration(sea),
            ratio,
            duration(sifted_lift),
            duration(sifted_sea),
        ]

    def other(name: str) -> list[str]:
        case = f"count_extension/{name}"
        ours, theirs = r.time(case), r.time(f"count_extension/pari/{name.partition('/')[2]}")
        times = [duration(ours), duration(theirs), number(theirs / ours)]
        return [describe(case), *times, str(OTHER_COUNTS[name])]

    return [
        "## Counting over F_p^k",
        "The plot shows one count over each of the extension fields in the first table of this"
        " page. In its labels, babybear is the prime 2^31 - 2^27 + 1, and m127 is 2^127 - 1.",
        bar_plot(plots / "extensions.svg", "One count, by field", "ms", fields, series, "log"),
        "The next table adds very small and very large fields, and curves that have a short cut.",
        table(["Work", "ecmath", "PARI", "Ratio", "Target"], map(other, OTHER_COUNTS)),
        "## SEA against the lift over binary fields",
        "This repeats Table 3 of Fouquet, Gaudry and Harley, whose ratio is in brackets. The"
        " first columns are the time of one count by each method. The last two are the mean time"
        " for one candidate of a search, which the early abort may drop before it is counted.",
        table(
            ["Degree", "Lift", "SEA", "SEA / lift", "Lift, aborting", "SEA, aborting"],
            map(methods, FGH_RATIOS),
        ),
    ]


def genus_two(r: Results) -> list[str]:
    cases = {
        "a Jacobian of prime order over 2^127 - 1": "genus2_prime_order/ecmath/127",
        "a twist-secure surface over any prime of 128 bits": "genus2_twist_secure/ecmath/128",
        "one over 2^127 - 1, from class polynomials of degree 1016": "genus2_rebuild/ecmath/1016",
        "a shared secret on that surface": "kummer/ecmath_cm_surface",
        "the same on Gaudry and Schost's, whose constants are small": "kummer/ecmath",
    }
    return [
        "## Genus 2 by complex multiplication",
        "The first three rows are the time to build a curve from nothing, and to prove its order.",
        table(["Work", "Time"], ([work, duration(r.time(case))] for work, case in cases.items())),
    ]
