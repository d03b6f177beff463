"""ecmath count --genus 2 and generate --genus 2, against PARI/GP."""

import hashlib
import itertools
import json
import random
from collections.abc import Iterator
from typing import Any

from support import ROOT, ToolTest

COUNT = ("count", "--genus", 2)
GENERATE = ("generate", "--genus", 2)
BINARY = ("--field", "2^83", "--f", "0x2b,7,0,1,0,1", "--h", "1,1,0,1")


def draws(kind: str, seed: str, index: int, bound: int) -> Iterator[int]:
    """The elements that a candidate draws, as the manual derives them, for a bound below 2^64."""
    key = hashlib.sha256(f"ecmath/{kind}/{seed}".encode()).digest()
    for block in itertools.count():
        data = hashlib.sha256(key + index.to_bytes(8, "big") + block.to_bytes(8, "big")).digest()
        for at in range(0, 32, 8):
            number = int.from_bytes(data[at : at + 8], "big") % 2 ** bound.bit_length()
            if number < bound:
                yield number


class GenusTwoCounts(ToolTest):
    def statuses(self, curve: Any, status: int) -> dict[str, str]:
        report = self.result("check", "-", stdin=json.dumps(curve), status=status)
        return {check["name"]: check["status"] for check in report["checks"]}

    def test_counts_are_paris(self) -> None:
        draw = random.Random(28)
        for field, p, k in (
            ("5", 5, 1),
            ("211", 211, 1),
            ("1009", 1009, 1),
            ("3^5", 3, 5),
            ("7^3", 7, 3),
        ):
            for size in (6, 7):
                f, h = (
                    ",".join(
                        "+".join(f"{draw.randrange(1, p)}*t^{i}" for i in range(k)).replace(
                            "*t^0", ""
                        )
                        for _ in range(terms)
                    )
                    for terms in (size, 2 * (size - 6))
                )
                curve = ("--field", field, "--f", f, *(("--h", h) if h else ()))
                counted = self.result(*COUNT, *curve)
                script = self.gp_curve(counted) + "print(Vecrev(hyperellcharpoly(4*f + h^2)))"
                self.assertEqual(self.gp(script), [f"[{', '.join(counted['frobenius'])}]"])

    @staticmethod
    def gp_curve(curve: Any) -> str:
        def terms(poly: Any, variable: str) -> str:
            return "+".join(f"{int(term['coeff'], 16)}*{variable}^{term['power']}" for term in poly)

        if "p" in curve:
            script, element = f"t = Mod(1, {curve['p']});", str
        else:
            field = curve["field"]
            modulus = terms(field["poly"], "'w")
            script = f"t = ffgen(Mod(1, {int(field['base'], 16)}) * ({modulus}));"
            element = lambda c: terms(c["poly"], "t")  # type: ignore[assignment]  # noqa: E731
        for name in "fh":
            script += f"{name} = t^0 * Polrev([{','.join(map(element, curve.get(name, [])))}]);"
        return script

    def test_a_count_is_a_file_that_count_and_check_read(self) -> None:
        for curve in (
            BINARY,
            ("--field", "3^5", "--f", "t,1,0,0,0,1"),
            ("--field", 10007, "--f", "[1, 3, 0, 0, -2, 1]", "--h", "0,1"),
        ):
            counted = self.result(*COUNT, *curve)
            self.assertEqual(sum(map(int, counted["frobenius"])), int(counted["points"]))
            again = self.result(*COUNT, "-", stdin=json.dumps(counted))
            self.assertEqual({key: again[key] for key in counted}, counted)
            self.assertEqual(self.statuses(counted, 1)["order"], "pass")
            bare = {k: v for k, v in counted.items() if k in ("genus", "p", "field", "f", "h")}
            self.assertEqual(self.statuses(bare, 1)["twist-order"], "pass")
            wrong = self.statuses({**counted, "points": str(int(counted["points"]) + 2)}, 1)
            self.assertEqual((wrong["order"], wrong["stated-values"]), ("fail", "fail"))
        self.assertIn("method        agm", self.ecmath(*COUNT, *BINARY).stdout)

    def test_binary_searches(self) -> None:
        search = (*GENERATE, "--field", "2^41", "--seed", "a")
        curves = self.results(*search, "--count", 3, "--threads", 2)
        self.assertEqual(self.results(*search, "--count", 3, "--threads", 1), curves)
        self.assertEqual(self.result(*search, "--start", curves[1]["index"] + 1), curves[2])
        shard = f"{curves[0]['index'] % 3}/3"
        self.assertEqual(self.result(*search, "--shard", shard), curves[0])
        twins = self.result(*search, "--cofactor", 2, "--twist-secure")
        orders = [int(curve["points"]) for curve in curves]
        orders += [int(twins["points"]) // 2, int(twins["twist_points"]) // 2]
        self.assertEqual(self.gp(f"print(isprime({orders}))"), ["[1, 1, 1, 1, 1]"])
        self.assertEqual(
            self.result(*COUNT, "-", stdin=json.dumps(twins))["points"], twins["points"]
        )
        script = self.ecmath(*search, "--format", "gp").stdout
        self.assertEqual(
            self.gp(script + "print([poldegree(f), polisirreducible(h), points])"),
            [f"[6, 1, {orders[0]}]"],
        )

    def test_seeds_give_what_the_manual_derives(self) -> None:
        curve = self.result(*GENERATE, "--field", "2^41", "--seed", "a")
        f = list(itertools.islice(draws("genus2", "a", curve["index"], 2**41), 7))
        twist = [c ^ d for c, d in zip(f, (1, 0, 1, 0, 0, 0, 1), strict=True)]
        self.assertEqual(curve["h"], ["0x1", "0x1", "0x0", "0x1"])
        self.assertIn([int(c, 16) for c in curve["f"]], (f, twist))
        member = self.result(*GENERATE, "--field", 100049, "--family", "mestre", "--seed", "a")
        drawn = itertools.islice(draws("genus2-mestre", "a", member["index"], 100049), 2)
        self.assertEqual(member["parameters"], [str(c) for c in drawn])
        self.assertEqual((curve["index"], member["index"]), (22, 3))

    def test_weil_descent_is_audited(self) -> None:
        secure = self.result(*GENERATE, "--field", "2^127", "--seed", "a")
        self.assertEqual(self.statuses(secure, 0)["extension-degree"], "pass")
        composite = self.result(*COUNT, "--field", "2^85", *BINARY[2:])
        self.assertEqual(self.statuses(composite, 1)["extension-degree"], "fail")

    def test_a_surface_from_each_search_exchanges_keys(self) -> None:
        for where in (
            ("100049", "--family", "mestre"),
            ("100049", "--family", "tautz"),
            ("10007",),
        ):
            search = (*GENERATE, "--field", *where, "--cofactor", 16, "--seed", "a")
            curve = self.result(*search)
            checks = self.statuses(curve, 1)
            self.assertEqual((checks["order"], checks["surface"]), ("pass", "pass"))
            self.assertEqual(checks.get("family"), "pass" if where[1:] else None)
            (self.dir / "s.json").write_text(json.dumps(curve))
            self.assertEqual(self.result(*COUNT, "s.json")["points"], curve["points"])
            ladder = ("ladder", "kummer", "--surface", "s.json", "--scalar")
            a, b = (self.result(*ladder, k)["point"] for k in (1234, 5678))
            self.assertEqual(
                self.result(*ladder, 1234, "--point", b), self.result(*ladder, 5678, "--point", a)
            )
        forged = {**curve, "family": "mestre", "parameters": ["3", "5"]}
        self.assertEqual(self.statuses(forged, 1)["family"], "fail")

    def test_the_surface_that_was_found_over_the_mersenne_prime(self) -> None:
        path = ROOT / "tests/stored/2.0/surface.json"
        stored = json.loads(path.read_text())
        search = ("--field", "2^127-1", "--family", "mestre", "--cofactor", 16, "--seed", "ecmath")
        self.assertEqual(self.result(*GENERATE, *search, "--start", stored["index"]), stored)
        self.assertEqual(self.gp(f"print(isprime({stored['points']} / 16))"), ["1"])
        ladder = ("ladder", "kummer", "--surface", path, "--scalar")
        a, b = (self.result(*ladder, k)["point"] for k in ("3^150", "5^100"))
        self.assertEqual(
            self.result(*ladder, "3^150", "--point", b), self.result(*ladder, "5^100", "--point", a)
        )

    def test_bad_requests(self) -> None:
        quintic = ("--f", "1,3,0,0,0,1")
        for args, cause in (
            (("--field", 101, "--f", "0,0,1,0,0,1"), "singular"),
            (("--field", 101, "--f", "1,2,3,4"), "degree 5 or 6"),
            (("--field", 101, "--f", "x^5+3x+1"), "constant term first"),
            (("--field", "2^83", *quintic), "h must not be 0"),
            (("--field", "2^89-1", *quintic), "64 bits, not 89"),
            (("--field", "2^521-1", *quintic), "not 521"),
            (("--field", "2^9999", *quintic, "--h", 1), "degree 4096"),
            (("--field", "(2^61-1)^2", *quintic), "would take more than"),
            (("--field", "2^127-1", "--family", "tautz", "--parameters", 1), "1 or 4 modulo 5"),
            (("--field", 101, "--family", "mestre", "--parameters", 1), "two parameters"),
            (("--field", 101, *quintic, "--method", "kedlaya"), "F_p\\^k"),
            (("--field", 101, *quintic, "--a", 1), "does not go with"),
            (("--field", "2^36-5", "--f", "1,3,0,0,1,1", "--max-memory", 1), "memory limit"),
            (("--field", 101), "either --f or --family"),
            (("P-256",), "elliptic curve"),
        ):
            self.refused(*COUNT, *args, cause=cause)
        self.refused("count", "--field", 101, *quintic, cause="needs --genus 2")
        self.refused(*GENERATE, "--field", "2^128", cause="Weil descent")
        self.refused(*GENERATE, "--field", "2^127-1", cause="families")
        self.refused(*GENERATE, "--field", "2^83", "--family", "mestre", cause="prime field")
        self.refused(*GENERATE, "--field", "2^83", "--format", "pem", cause="does not go with")
        self.refused(
            *GENERATE, "--field", "2^83", "--min-order-bits", 200, cause="too small", status=1
        )
