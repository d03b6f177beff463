"""The sections on binary fields, with the figures that their papers give."""

from pathlib import Path

from .measure import Results
from .render import bar_plot, duration, line_plot, number, table

LIFTERS = ["harley", "msst", "sst", "agm", "agm_univariate", "agm_low_memory", "satoh_fgh"]

# Gaudry: the AGM's time over MSST's, for the lift and for a whole count.
GAUDRY = {163: (0.49 / 0.08, 4.15), 239: (1.82 / 0.26, 4.90)}

# Fouquet, Gaudry and Harley. Table 5: milliseconds for one test, at degrees 163 and 239.
FGH_COSTS = {
    3: (0.17, 0.28),
    5: (0.38, 0.68),
    7: (1.18, 2.18),
    11: (6.93, 14.1),
    13: (4.19, 8.36),
    17: (8.63, 17.9),
    19: (11.6, 23.7),
}
# Table 7: of 10,000 curves, those left by the early abort, and the good ones.
FGH_SURVIVORS = {
    157: (435, 45),
    163: (473, 55),
    193: (402, 33),
    197: (415, 43),
    233: (402, 29),
    239: (435, 29),
    283: (418, 20),
    409: (467, 22),
    571: (375, 11),
}

# Avanzi. Table 3: a square root over a product, by degree and benchmark name.
AVANZI_ROOTS = {
    (41, "ecmath"): 0.178,
    (43, "ecmath"): 3.619,
    (43, "ecmath_ssrf"): 0.196,
    (47, "ecmath"): 0.167,
    (83, "ecmath"): 1.806,
    (83, "ecmath_ssrf"): 0.254,
    (89, "ecmath"): 1.398,
    (89, "ecmath_ssrf"): 0.098,
    (97, "ecmath"): 1.289,
    (97, "ecmath_ssrf"): 0.091,
    (127, "ecmath"): 0.149,
    (163, "ecmath"): 0.829,
    (163, "ecmath_ssrf"): 0.116,
    (191, "ecmath"): 0.104,
    (223, "ecmath"): 0.094,
    (233, "ecmath"): 0.687,
    (233, "ecmath_ssrf"): 0.088,
}
# Table 4: mixed double-and-add over affine halve-and-add.
AVANZI_HALVING = {
    (163, "ecmath"): 1137.2 / 834.5,
    (163, "ecmath_ssrf"): 1141.1 / 715.0,
    (191, "ecmath"): 1310.7 / 825.0,
    (233, "ecmath"): 1588.6 / 1291.0,
    (233, "ecmath_ssrf"): 1579.8 / 1149.4,
}


def _field_name(degree: int, who: str) -> str:
    return f"{degree} SSRF" if who == "ecmath_ssrf" else str(degree)


def counting(r: Results, plots: Path) -> list[str]:
    def growth(n: int) -> list[str]:
        ours, theirs = f"count_first/ecmath/{n}", f"count/pari/{n}"
        times = [duration(r.time(case)) for case in (ours, theirs)]
        return [str(n), *times, number(r.process_mb(ours)), number(r.process_mb(theirs))]

    def parts(n: int) -> list[str]:
        times = [
            r.time(f"{job}/ecmath_{who}/{n}")
            for who in ("msst", "agm_univariate")
            for job in ("lift", "norm")
        ]
        measured = (times[2] / times[0], sum(times[2:]) / sum(times[:2]))
        ratios = [f"{number(x)} ({number(y)})" for x, y in zip(measured, GAUDRY[n], strict=True)]
        return [str(n), *map(duration, times), *ratios]

    sizes = r.sizes("count/ecmath_msst")
    cases = {name.replace("_", "-"): f"count/ecmath_{name}" for name in LIFTERS}
    cases["PARI"] = "count/pari"
    series = {
        name: {n: 1e3 * r.time(f"{case}/{n}") for n in r.sizes(case) if n <= max(sizes, default=0)}
        for name, case in cases.items()
    }
    title = "Counting one curve over F_2^n, by each lifter and by PARI"
    one_digit = 100 * (1 - r.time("count/ecmath_harley/237") / r.time("count/ecmath_harley/239"))
    return [
        "## Counting over binary fields",
        "The first table gives a cold count, which includes setting up the field. Memory is the"
        " peak of the whole process. PARI is given a stack of 1 GB, and fills that before it"
        " collects garbage.",
        table(
            ["Degree", "ecmath", "PARI", "ecmath, MB", "PARI, MB"],
            map(growth, r.sizes("count_first/ecmath")),
        ),
        "The plot and the next table give a warm count by each"
        " [lifter](explanation/counting.md#binary-fields). The columns are the degree of the"
        " field.",
        line_plot(plots / "lifters.svg", title, ("n", "milliseconds (lower is faster)"), series),
        table(
            ["Lifter", *sizes],
            [[name, *(duration(r.time(f"{c}/{n}")) for n in sizes)] for name, c in cases.items()],
        ),
        "A count has two stages, the lift and the norm, which this table times apart. Its last"
        " two columns divide the time of the univariate AGM by that of MSST, first for the lift"
        " alone and then for both stages. The ratios in Gaudry's paper are in brackets.",
        table(
            ["Degree", "MSST lift", "norm", "AGM lift", "norm", "Lift", "Lift and norm"],
            map(parts, GAUDRY),
        ),
        "These are the times of the two policies for the norm.",
        table(
            ["Degree", "`series_norm`", "`hilbert90_norm`"],
            [
                [
                    n,
                    *(
                        duration(r.time(f"norm/ecmath_{who}/{n}"))
                        for who in ("series", "hilbert90")
                    ),
                ]
                for n in r.sizes("norm/ecmath_series")
            ],
        ),
        "The last table tests other published claims. Fouquet, Gaudry and Harley use the trace"
        " modulo 3 to lift one bit less. The degrees 237 and 239 differ by just that one bit of"
        " precision, so their difference in time bounds what it could save.",
        table(
            ["Quantity", "Measured", "For comparison"],
            [
                [
                    "heap of `agm-low-memory` at degree 113",
                    number(r.counter("count/ecmath_agm_low_memory/113", "heap_kb")) + " KB",
                    "36 KB in Fouquet, Gaudry and Harley",
                ],
                [
                    "heap of `satoh-fgh` at degree 571",
                    number(r.counter("count/ecmath_satoh_fgh/571", "heap_kb")) + " KB",
                    "under 10 MB, as published",
                ],
                [
                    "a product in Z_q at degree 233",
                    duration(r.time("zq_product/ecmath/233")),
                    "NTL, " + duration(r.time("zq_product/ntl/233")),
                ],
                [
                    "time saved at degree 237 against 239",
                    f"{one_digit:.0f}%",
                    "the most that the trace mod 3 could save",
                ],
            ],
        ),
    ]


def searching(r: Results) -> list[str]:
    def cost(prime: int) -> list[str]:
        cells = [str(prime)]
        for n, paper in zip((163, 239), FGH_COSTS[prime], strict=True):
            case = f"ecmath_{prime}/{n}"
            times = [
                r.time(f"early_abort_roots/{case}"),
                r.time(f"early_abort/{case}"),
                paper / 1e3,
            ]
            cells += map(duration, times)
        return cells

    def survivors(n: int) -> list[str]:
        keys = ("early_abort_seconds", "left_after_19", "count_seconds", "good_curves")
        case = f"ten_thousand_candidates/ecmath/{n}"
        abort, left, count, good = (r.counter(case, key) for key in keys)
        paper = FGH_SURVIVORS[n]
        return [
            str(n),
            duration(abort),
            f"{number(left)} ({paper[0]})",
            duration(count),
            f"{number(good)} ({paper[1]})",
        ]

    return [
        "## Searching binary fields",
        "A search drops a candidate if a small prime l divides its order or its twist's. The"
        " first table repeats Table 5 of Fouquet, Gaudry and Harley, and gives the mean time of"
        " that test for one l, at the degrees 163 and 239. The first stage of a test finds the"
        " roots of a modular equation, and is also shown alone; the tests for 3, 5 and 7 have no"
        " such stage. The published times are from a 750 MHz Alpha.",
        table(
            ["l", "163: roots", "whole test", "published", "239: roots", "whole test", "published"],
            map(cost, FGH_COSTS),
        ),
        "The second repeats their Table 7. It gives the time to put 10,000 candidates through"
        " all the tests, how many are left, the time to count those, and how many secure curves"
        " that finds. Their numbers are in brackets.",
        table(
            ["Degree", "Early abort", "Left", "Counting those", "Good curves"],
            map(survivors, r.sizes("ten_thousand_candidates/ecmath")),
        ),
    ]


def field_arithmetic(r: Results, plots: Path) -> list[str]:
    jobs = ["multiply", "square", "inverse_vartime", "sqrt", "trace", "quadratic"]

    def nanoseconds(job: str, n: int, who: str) -> float:
        return 1e9 * r.time(f"field_{job}/{who}/{n}")

    rows = [
        [
            _field_name(n, who),
            *(number(nanoseconds(job, n, who)) for job in jobs),
            f"{number(nanoseconds('sqrt', n, who) / nanoseconds('multiply', n, who))} ({paper})",
            *(number(nanoseconds(job, n, "ntl")) for job in jobs[:3]),
        ]
        for (n, who), paper in AVANZI_ROOTS.items()
    ]
    both = [n for n, who in AVANZI_ROOTS if who == "ecmath_ssrf"]
    series = {
        f"{name}, {kind}": [nanoseconds(job, n, who) for n in both]
        for job, name in (("multiply", "product"), ("square", "square"), ("sqrt", "square root"))
        for who, kind in (("ecmath", "standard"), ("ecmath_ssrf", "SSRF"))
    }
    title = "Reductions and square roots, by degree"
    columns = ["Mul", "Sqr", "Inv", "Sqrt", "Trace", "Eq", "Sqrt/Mul"]
    return [
        "## Binary fields",
        "This repeats Avanzi's Table 3. It gives the nanoseconds for a product, a square, a"
        " variable-time inverse, a square root, a trace, and the solution of a quadratic equation"
        " (Eq). The published ratio of a square root to a product is in brackets. A field has the"
        " standard polynomial of its degree, or where it is marked SSRF, a"
        " [square-root-friendly](explanation/binary-fields.md) one. At the degrees 41, 47, 127,"
        " 191 and 223 the standard polynomial is SSRF already. NTL always runs on the standard"
        " polynomial.",
        table(["Field", *columns, "NTL Mul", "NTL Sqr", "NTL Inv"], rows),
        bar_plot(plots / "square-roots.svg", title, "ns", list(map(str, both)), series),
    ]


def scalar_multiplication(r: Results, plots: Path) -> list[str]:
    steps = {
        "add_affine": "Affine add",
        "double_affine": "Affine double",
        "halve": "Halve",
        "add_lopez_dahab": "Mixed LD add",
        "double_lopez_dahab": "LD double",
    }
    methods = {
        "double_affine": "double, affine",
        "double_lopez_dahab": "double, LD",
        "double_lambda": "double, lambda",
        "halve_affine": "halve, affine",
        "halve_lambda": "halve, lambda",
        "ladder": "ladder",
    }
    fields = {_field_name(n, who): f"{who}/{n}" for n, who in AVANZI_HALVING}
    series = {
        name: [1e6 * r.time(f"scalar_{method}/{case}") for case in fields.values()]
        for method, name in methods.items()
    }
    rows = []
    for i, (field, paper) in enumerate(zip(fields, AVANZI_HALVING.values(), strict=True)):
        times = [values[i] for values in series.values()]
        gain = min(times[:3]) / min(times[3:5])
        rows.append([field, *map(number, times), f"{number(gain)} ({number(paper)})"])
    ecdh = {"run time": "ecmath", "fixed": "ecmath_fixed", "portable": "ecmath_portable"}
    return [
        "## Binary curves",
        "The next two tables repeat Avanzi's Table 4. The first gives the nanoseconds for one"
        " operation in the group. LD stands for the projective coordinates of Lopez and Dahab.",
        table(
            ["Field", *steps.values()],
            [
                [field, *(number(1e9 * r.time(f"point_{step}/{case}")) for step in steps)]
                for field, case in fields.items()
            ],
        ),
        "The second gives the microseconds for a whole scalar multiplication, by each method and"
        " kind of coordinates. Only the ladder takes constant time. The gain is the time of the"
        " best method that doubles, divided by that of the best one that halves. Avanzi's"
        " estimate of it is in brackets.",
        table(["Field", *methods.values(), "Gain of halving"], rows),
        bar_plot(plots / "halving.svg", "Halving against doubling", "µs", list(fields), series),
        "This is the time of one ECDH in a field that is given at run time, in one that is fixed"
        " at compile time, and on the portable back end. The target is that the first takes at"
        " most 1.5 times as long as the second.",
        table(
            ["Curve", *ecdh],
            [
                [f"B-{n}", *(duration(r.time(f"ecdh_binary/{who}/{n}")) for who in ecdh.values())]
                for n in r.sizes("ecdh_binary/ecmath")
            ],
        ),
    ]
