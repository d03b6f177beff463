"""The sections on prime fields, with the figures that their papers give."""

import math
from pathlib import Path

from .measure import Results
from .render import bar_plot, duration, number, table

# Bernstein's cycle counts: genus 1 over genus 2.
BERNSTEIN = 640838 / 582363

# Konstantinou, Stamatiou and Zaroliagis, Table 2: seconds for Weber's and Hilbert's polynomial.
KSZ_TIMES = {
    20: (0.07, 0.59),
    40: (0.09, 0.75),
    52: (0.16, 1.11),
    88: (0.19, 1.38),
    148: (0.40, 2.48),
    232: (0.49, 3.37),
    39: (0.54, 3.29),
    56: (0.20, 13.61),
    68: (0.23, 10.84),
    84: (0.61, 237.82),
    120: (0.70, 7.06),
    132: (0.83, 6.50),
    136: (0.45, 72.90),
    168: (0.94, 8.82),
    184: (0.64, 263.55),
    228: (1.26, 13.01),
    292: (1.00, 37.97),
    116: (0.67, 346.57),
    152: (0.73, 182.24),
    244: (1.26, 1493.32),
    472: (2.20, 4980.67),
}
# Their Table 3: the primes and the orders that were tried.
KSZ_TRIES = {
    232: (4, 5),
    568: (7, 6),
    1432: (12, 5),
    3448: (15, 5),
    5272: (21, 5),
    8248: (24, 5),
    9172: (28, 5),
    9640: (33, 6),
    9832: (37, 7),
    19492: (42, 5),
    29908: (59, 5),
    39796: (102, 6),
    39608: (195, 8),
}


def ladders(r: Results, plots: Path) -> list[str]:
    jobs = {
        "x25519": "X25519",
        "kummer": "Kummer",
        "x25519_batch": "X25519, batched",
        "kummer_batch": "Kummer, batched",
    }
    representations = [
        "portable_words",
        "mulx_words",
        "float_limbs",
        "float_vector_limbs",
        "avx2_limbs",
        "ifma_limbs",
    ]
    contenders = {"default": "ecmath", **{name: f"ecmath_{name}" for name in representations}}
    contenders |= {"OpenSSL": "openssl", "libsodium": "libsodium"}
    times = {name: [r.time(f"{job}/{who}") for job in jobs] for name, who in contenders.items()}
    ran = [name for name, row in times.items() if not math.isnan(row[0])]
    base = r.time("x25519/openssl")
    series = {name: [base / times[who][i] for who in ran] for i, name in enumerate(jobs.values())}
    return [
        "## Genus 1 against genus 2",
        "This is the time of one shared secret, by X25519 in genus 1 and on a Kummer surface in"
        " genus 2, in each [representation](explanation/ladders.md#representations) of the field."
        " The last column divides the first time by the second. In Bernstein's figures that ratio"
        " is"
        f" {BERNSTEIN:.2f}.",
        table(
            ["Representation", *jobs.values(), "Genus 1 / genus 2"],
            [[name, *map(duration, row), number(row[0] / row[1])] for name, row in times.items()],
        ),
        bar_plot(
            plots / "ladders.svg",
            "Shared secrets, by representation",
            "multiples of OpenSSL's X25519 speed",
            [name.replace("_", "\n") for name in ran],
            series,
        ),
        "Those Kummer points have 48 bytes. In the other"
        " [forms](reference/formats.md#kummer-points),"
        f" a shared secret takes {duration(r.time('kummer/ecmath_compressed'))} from a compressed"
        f" point, and {duration(r.time('kummer/ecmath_blinded'))} from a blinded one.",
    ]


def complex_multiplication(r: Results, plots: Path) -> list[str]:
    rows = []
    series: dict[str, list[float]] = {"measured": [], "published": []}
    for d, (weber_seconds, hilbert_seconds) in KSZ_TIMES.items():
        cases = [f"cm_table2/ecmath_{who}/{d}" for who in ("weber", "hilbert_direct")]
        series["measured"].append(r.time(cases[1]) / r.time(cases[0]))
        series["published"].append(hilbert_seconds / weber_seconds)
        rows.append(
            [
                str(d),
                number(r.counter(cases[1], "degree")),
                *(number(r.counter(case, "precision_bits")) for case in cases),
                *(duration(r.time(case)) for case in cases),
                f"{number(series['measured'][-1])} ({number(series['published'][-1])})",
            ]
        )

    def steps(d: int) -> list[str]:
        case = f"cm_table3/ecmath/{d}"
        tries = zip(("primes", "orders"), KSZ_TRIES[d], strict=True)
        return [
            str(d),
            number(r.counter(case, "class_number")),
            *(f"{number(r.counter(case, key))} ({paper})" for key, paper in tries),
            *(duration(r.counter(case, f"{step}_seconds")) for step in ("search", "root", "curve")),
        ]

    def sizes(d: int) -> list[str]:
        cases = [f"cm_table4_{bits}/ecmath/{d}" for bits in (192, 224)]
        cells = [str(d), number(r.counter(cases[0], "class_number"))]
        cells.append(duration(r.counter(cases[0], "polynomial_seconds")))
        for case in cases:
            cells += [duration(r.counter(case, "search_seconds")), duration(r.time(case))]
        return cells

    title = "Hilbert's polynomial against Weber's, by D"
    return [
        "## Complex multiplication",
        "This section repeats three tables of Konstantinou, Stamatiou and Zaroliagis, whose"
        " figures are in brackets. Their Table 2 compares Weber's class polynomial with"
        " Hilbert's, for the discriminant -D of class number h. It gives the working precision in"
        " bits, the two times, and Hilbert's time divided by Weber's. Here Hilbert's polynomial"
        " is computed from j itself, as `hilbert-direct` does.",
        table(["D", "h", "Weber bits", "Hilbert bits", "Weber", "Hilbert", "Ratio"], rows),
        bar_plot(
            plots / "weber.svg", title, "ratio of times", list(map(str, KSZ_TIMES)), series, "log"
        ),
        "Their Table 3 builds one 192-bit curve with their search and their rule for a secure"
        " order. The column of primes says how many are tried for each one on which Cornacchia's"
        " algorithm succeeds, and that of orders how many are tried for each curve. The last"
        " three columns are the times to find the prime, to find a root of the class polynomial,"
        " and to turn that root into a curve with a proved order.",
        table(["D", "h", "Primes", "Orders", "Search", "Root", "Curve"], map(steps, KSZ_TRIES)),
        "Their Table 4 does the same for primes of 192 and 224 bits. It gives the time of the"
        " class polynomial, which is computed once. For each size it then gives the time of the"
        " search for a prime, and that of a whole curve, the search included.",
        table(
            ["D", "h", "Polynomial", "192: search", "curve in all", "224: search", "curve in all"],
            map(sizes, r.sizes("cm_table4_192/ecmath")),
        ),
    ]


def other_work(r: Results) -> list[str]:
    audited = ["P-256", "P-521", "B-233", "B-571", "K-571"]
    contenders = ("ecmath", "ecmath_cold", "pari")
    return [
        "## Counting over prime fields",
        "This is the mean time of one count, for curves y^2 = x^3 - 3x + b over NIST's primes."
        " With an empty cache, ecmath first computes every modular polynomial that it uses.",
        table(
            ["Bits", "Warm cache", "Empty cache", "PARI"],
            [
                [bits, *(duration(r.time(f"count_prime/{who}/{bits}")) for who in contenders)]
                for bits in r.sizes("count_prime/ecmath")
            ],
        ),
        "From its first candidate, the NUMS procedure rebuilds numsp256d1 in"
        f" {duration(r.time('nums/ecmath/numsp256d1'))} and numsp256t1 in"
        f" {duration(r.time('nums/ecmath/numsp256t1'))}, cold.",
        "## Audits",
        "This is the time of one audit of a standard curve.",
        table(
            ["Profile", *audited],
            [["`sec1`", *(duration(r.time(f"audit/ecmath/{name}")) for name in audited)]],
        ),
    ]
