"""The section on counting in genus 2."""

from pathlib import Path

from .measure import Results
from .render import duration, line_plot, number, table


def counting(r: Results, plots: Path) -> list[str]:
    def times(case: str) -> dict[int, float]:
        return {bits: r.time(f"{case}/{bits}") for bits in r.sizes(case)}

    binary = {
        "Genus 1": times("jacobian_binary/ecmath_elliptic"),
        "Genus 2": times("jacobian_binary/ecmath"),
        "Genus 2, 2-rank 1": times("jacobian_binary/ecmath_rank1"),
        "Genus 2, 2-rank 0": times("jacobian_binary/ecmath_rank0"),
    }
    prime = {
        "Genus 1": times("count_prime/ecmath"),
        "Genus 2": times("jacobian_prime/ecmath"),
        "Genus 2, Mestre's family": times("jacobian_prime/ecmath_mestre"),
    }
    if not binary["Genus 2"]:
        return []
    series = {
        f"{name}, {field}": points
        for field, cases in (("F_2^n", binary), ("F_p", prime))
        for name, points in cases.items()
        if points
    }
    rivals = []
    for size in ("30011", "3_53", "7_29"):
        ours, theirs = (r.time(f"jacobian_odd/{who}/{size}") for who in ("ecmath", "pari"))
        rivals.append(
            [size.replace("_", "^"), duration(ours), duration(theirs), number(theirs / ours)]
        )
    steps = []
    for who, kind in (("ecmath", "standard"), ("ecmath_ssrf", "SSRF")):
        for n in r.sizes(f"divisor_halve/{who}"):
            double, halve = (r.time(f"divisor_{step}/{who}/{n}") for step in ("double", "halve"))
            steps.append(
                [f"{n}, {kind}", duration(double), duration(halve), number(double / halve)]
            )
    search = r.time("jacobian_search/ecmath/127")
    return [
        "## Counting in genus 2",
        "The plot and the first table compare genus 1 and genus 2 for groups of equal size. A"
        " group of n bits needs a field of n bits in genus 1, and one of n/2 bits in genus 2."
        " Each time is for one count, with its confirmation. The table is for binary fields,"
        " where the counters are warm. There the time depends on the curve's"
        " [2-rank](explanation/genus-two.md#binary-fields), which is 2 unless the column says"
        " otherwise.",
        line_plot(
            plots / "genus-two.svg",
            "Counting at equal group size",
            ("bits of the group", "seconds"),
            series,
        ),
        table(
            ["Bits of the group", *binary, "Genus 2 / genus 1"],
            [
                [
                    bits,
                    *(duration(points.get(bits, float("nan"))) for points in binary.values()),
                    number(seconds / binary["Genus 1"].get(bits, float("nan"))),
                ]
                for bits, seconds in binary["Genus 2"].items()
            ],
        ),
        "Over a prime field, a general curve is far slower to count than one with real"
        " multiplication.",
        table(
            ["Over F_p", "Bits of p", "Time"],
            [
                [name, bits // 2, duration(seconds)]
                for name in list(prime)[1:]
                for bits, seconds in prime[name].items()
            ],
        ),
        "In odd characteristic the rival is PARI's `hyperellcharpoly`, on the same quintics and"
        " sextics.",
        table(["Field", "ecmath", "PARI", "Ratio"], rivals),
        f"A search for a Jacobian of prime order over F_2^127 takes {duration(search)} on one"
        " thread, from cold.",
        "The last table compares the doubling and the halving of one divisor on y^2 + xy = x^5 +"
        " f3 x^3 + x^2 + f0, over a binary field that is given at run time. Its polynomial is the"
        " standard one or a [square-root-friendly](explanation/binary-fields.md) one (SSRF)."
        " Doubling uses the general formula, which takes no advantage of the curve's shape.",
        table(["Degree and polynomial", "Doubling", "Halving", "Ratio"], steps),
    ]
