"""`pairing`, `log`, `isogenies --kernel`, `points`, `extend` and `modpoly`, against PARI."""

import json
import random
from collections.abc import Iterator
from typing import Any

from test_analysis import FIELDS, AnalysisTest, Field

LARGER = [Field(2**64 - 59), Field(2, (1, 0, 0, 1) + (0,) * 27 + (1,)), Field(1000003, (1, 0, 1))]
BN254 = 21888242871839275222246405745257275088696311157297823662689037894645226208583


def typed(field: Field, n: int) -> str:
    """An element as users type it."""
    if field.p == 2 or field.size == field.p:
        return hex(n)
    return "+".join(f"{n // field.p**i % field.p}*t^{i}" for i in range(len(field.modulus) - 1))


def typed_point(field: Field, point: list[int]) -> str:
    return ",".join(typed(field, c) for c in point) if len(point) == 2 else "infinity"


def read_point(field: Field, written: Any) -> list[int]:
    """As PARI writes it, where [0] is the point at infinity."""
    return [0] if written.get("infinity") else [field.value(written[c]) for c in "xy"]


class GroupTest(AnalysisTest):
    def cases(self, fields: list[Field], count: int, body: str) -> Iterator[Any]:
        """For seeded curves E: the field, the curve as a file, and the value of `body` in PARI."""
        for field, curves in self.samples(fields, count):
            script = field.gp() + f"setrand(1); q = {field.size}; pt = (P -> apply(num, P));\n"
            for a in curves:
                script += f"E = ellinit(apply(el, {a})); print({body})\n"
            for a, line in zip(curves, self.gp(script), strict=True):
                yield field, field.curve(a), json.loads(line)

    def on_curve(self, curve: str, *args: object, status: int = 0) -> list[Any]:
        return self.results(*args, "-", stdin=curve, status=status)

    def values(self, script: str) -> Any:
        return json.loads(self.gp(script)[0])


class Pairings(GroupTest):
    def test_values_agree_with_pari(self) -> None:
        body = (
            "my(n = gcd(ellgroup(E, , 1)[1], q - 1), G = ellgenerators(E), R = random(E));"
            "my(part = (P -> my(m = ellorder(E, P)); ellmul(E, P, m / gcd(m, n))));"
            "my(P = part(G[1]), Q = part(G[#G]));"
            "[n, pt(P), pt(Q), pt(R), num(ellweilpairing(E, P, Q, n)),"
            "num(elltatepairing(E, P, R, n)^((q - 1) / n)),"
            "num(elltatepairing(E, P, P, n)^((q - 1) / n))]"
        )
        body = f"if(ellcard(E) == 1, [], {body})"
        nontrivial = 0
        for field, curve, row in self.cases(FIELDS + LARGER, 4, body):
            if not row:
                continue
            n, p, q, r, *expected = row
            found = [
                self.on_curve(
                    *(curve, "pairing", "--kind", kind, "--order", n),
                    *("--point", typed_point(field, p), "--other", typed_point(field, other)),
                )[0]["value"]
                for kind, other in (("weil", q), ("tate", r), ("tate", p))
            ]
            self.assertEqual(field.values(found), expected, curve)
            nontrivial += expected[0] not in (1, field.p - 1)
        self.assertGreater(nontrivial, 0)

    def test_bn254_over_its_twelfth_extension(self) -> None:
        field = Field(BN254, (82, 0, 0, 0, 0, 0, BN254 - 18, 0, 0, 0, 0, 0, 1))
        r, q, weil, tate = self.values(
            field.gp() + "E = ellinit([0, 3], T); r = ellcard(ellinit([0, 3], p)); setrand(1);"
            "Q = ellmul(E, random(E), ellcard(E) / r^2); P = [1, 2] * T^0;"
            "print([r, apply(num, Q), num(ellweilpairing(E, P, Q, r)),"
            "num(elltatepairing(E, P, Q, r)^((p^12 - 1) / r))])"
        )
        for kind, expected in (("weil", weil), ("tate", tate)):
            (found,) = self.on_curve(
                *(field.curve([0, 0, 0, 0, 3]), "pairing", "--kind", kind, "--order", r),
                *("--point", "1,2", "--other", typed_point(field, q)),
            )
            self.assertEqual(field.value(found["value"]), expected)

    def test_refusals(self) -> None:
        curve = ("pairing", "--field", 631, "--a", 30, "--b", 34, "--point", "36,60")
        self.assertEqual(self.result(*curve, "--order", 5, "--other", "121,387")["value"], "0xf2")
        self.refused(*curve, "--order", 7, "--other", "121,387", cause="first point.*divide 7")
        self.refused(*curve, "--order", 5, "--other", "0,36", cause="second point")
        self.refused(*curve, "--order", 5, "--other", "1,1", cause="--other.*not on the curve")
        self.refused(*curve, "--order", 5 * 631, "--other", "121,387", cause="characteristic")
        self.refused(*curve, "--order", 0, "--other", "121,387", cause="positive")
        self.refused(*curve, "--other", "121,387", cause="--order")
        self.refused(*curve, "--order", 25, "--other", "0,36", "--kind", "tate", cause="degree 5")


class Logarithms(GroupTest):
    def test_multiples_and_others_agree_with_pari(self) -> None:
        body = (
            "my(P = random(E), n = ellorder(E, P), x = random(n), R = random(E), m = ellcard(E));"
            "if(m > 1 && vecmax(factor(m)[, 1]) > 2^38, [],"
            "[pt(P), n, x, pt(ellmul(E, P, x)), pt(R),"
            "ellmul(E, R, n) == [0] && ellweilpairing(E, P, R, n) == 1])"
        )
        for field, curve, row in self.cases(FIELDS + LARGER, 4, body):
            if not row:
                continue
            p, n, x, q, r, is_multiple = row
            command = (curve, "log", "--base", typed_point(field, p), "--point")
            (found,) = self.on_curve(*command, typed_point(field, q))
            self.assertEqual((int(found["log"]), int(found["modulus"])), (x, n), curve)
            self.on_curve(*command, typed_point(field, r), status=0 if is_multiple else 1)

    def solve(self, curve: tuple[object, ...], x: int, *more: object, status: int = 0) -> Any:
        q = self.result("mul", *curve, "--scalar", x)
        return self.result("log", *curve, "--point", f"{q['x']},{q['y']}", *more, status=status)

    def weak(self, kind: str, bits: int) -> int:
        """Writes weak.json, and returns its generator's order."""
        self.ecmath(
            "weak", kind, "--bits", bits, "--seed", 1, "--format", "json", "-o", "weak.json"
        )
        return int(json.loads((self.dir / "weak.json").read_text())["order"], 0)

    def test_what_weak_makes(self) -> None:
        for kind, bits, method in (
            ("anomalous", 256, "smart"),
            ("smooth", 128, "pohlig-hellman"),
            ("supersingular", 38, "rho"),
        ):
            n = self.weak(kind, bits)
            found = self.solve(("weak.json",), n * 2 // 3)
            self.assertEqual((int(found["log"]), int(found["modulus"])), (n * 2 // 3, n))
            self.assertIn(method, found["method"])

    def test_the_transfer_to_a_field_is_given_when_the_log_is_out_of_reach(self) -> None:
        x = self.weak("supersingular", 160) // 3
        found = self.solve(("weak.json",), x, status=2)
        self.assertIn("index calculus", found["reason"])
        moved = found["transfer"]
        self.assertEqual((found["log"], moved["degree"]), (None, 2))
        self.assertIn("t^2 + 1", moved["field"])
        p = int(json.loads((self.dir / "weak.json").read_text())["field"]["p"], 0)
        field = Field(p, (1, 0, 1))
        g, h = field.values([moved["base"], moved["target"]])
        script = f"print([el({g})^{x} == el({h}), fforder(el({g}), {moved['prime']})])"
        self.assertEqual(self.values(field.gp() + script), [1, int(moved["prime"])])

    def test_anomalous_curves_with_j_zero_or_a_general_equation(self) -> None:
        x = 123456789123456789
        p, rows = self.values(
            "forstep(v = 10^9, 2 * 10^9, 1, p = 3 * v * (v + 1) + 1; if(isprime(p), break));"
            "b = 1; while(ellcard(E = ellinit([0, b], p)) != p, b++); setrand(1);"
            f"row = (F -> my(P = random(F)); lift([F[1..5], P, ellmul(F, P, {x})]));"
            "print([p, apply(row, [E, ellchangecurve(E, [2, 3, 5, 7])])])"
        )
        field = Field(p)
        for a, base, q in rows:
            points = ("--base", typed_point(field, base), "--point", typed_point(field, q))
            self.assertEqual(int(self.on_curve(field.curve(a), "log", *points)[0]["log"]), x)

    def test_embedding_degree_one_moves_to_the_field(self) -> None:
        p, a, base, q = self.values(
            "l = nextprime(2^35); forstep(k = 2, 10^4, 2, if(isprime(p = (k * l)^2 + 1), break));"
            "a = 1; while(ellcard(E = ellinit([a, 0], p)) != p - 1, a++); setrand(1);"
            "P = ellmul(E, random(E), sqrtint(p - 1) / l);"
            "print(lift([p, a, P, ellmul(E, P, 20123456789)]))"
        )
        points = ("--base", typed_point(Field(p), base), "--point", typed_point(Field(p), q))
        found = self.result("log", "--field", p, "--a", a, "--b", 0, *points)
        self.assertEqual((found["log"], found["method"]), ("20123456789", "mov-pairing, rho"))

    def test_singular_cubics(self) -> None:
        """A point with the slope m from the singularity of y^2 + a1 xy = x^3 + a2 x^2, moved."""
        kinds = set()
        for field in (Field(1000003), Field(2, (1, 0, 0, 1) + (0,) * 13 + (1,)), FIELDS[-2]):
            script = field.gp() + (
                "setrand(1); add = ((a, P, Q) -> if(P == [0], Q, Q == [0], P,"
                "P[1] == Q[1] && P[2] + Q[2] + a[1] * P[1] == 0, [0],"
                "my(m = if(P == Q, (3 * P[1]^2 + 2 * a[2] * P[1] - a[1] * P[2])"
                "/ (2 * P[2] + a[1] * P[1]), (Q[2] - P[2]) / (Q[1] - P[1])),"
                "x = m^2 + a[1] * m - a[2] - P[1] - Q[1]);"
                "[x, m * (P[1] - x) - P[2] - a[1] * x]));\n"
                "for(i = 0, 7, a = [random(T), random(T)] * (i > 0);"
                "[m, r, t] = vector(3, k, random(T)); u = m^2 + a[1] * m - a[2]; if(u == 0, next);"
                "P = [u, m * u]; Q = [0]; for(k = 1, 11, Q = add(a, Q, P));"
                "c = [a[1], a[2] + 3 * r, a[1] * r + 2 * t, 2 * a[2] * r + 3 * r^2 - a[1] * t,"
                "a[2] * r^2 + r^3 - t^2 - a[1] * r * t];"
                "if(Q != [0], Q -= [r, t]);"
                "print([apply(num, v) | v <- [c, P - [r, t], Q, -[r, t]]]))"
            )
            for line in self.gp(script):
                a, p, q, singular = json.loads(line)
                command = ("log", "-", "--base", typed_point(field, p), "--point")
                found = self.result(*command, typed_point(field, q), stdin=field.curve(a))
                self.assertEqual(int(found["log"]), 11 % int(found["modulus"]))
                kinds.add((field.p, found["method"].split(",")[0].removeprefix("orders")))
            self.refused(
                *command, typed_point(field, singular), stdin=field.curve(a), cause="singular point"
            )
        self.assertEqual(len({kind for kind in kinds if kind[1]}), 9, kinds)

    def test_ranges(self) -> None:
        x = 2**200 + 2**35 + 12345
        for curve in ("secp256k1", "Ed25519"):
            found = self.solve((curve,), x, "--range", "2^200,2^200+2^36")
            self.assertEqual(int(found["log"]), x)
            self.assertIn("kangaroo", found["method"])
        self.assertEqual(self.solve(("B-163",), -77, "--range=-1000,1000")["log"], "-77")
        q = self.result("mul", "P-256", "--scalar", x)
        command = ("log", "P-256", "--point", f"{q['x']},{q['y']}")
        self.refused(*command, "--range", "0,2^20", cause="no logarithm in the range", status=1)
        self.refused(*command, "--range", "5,4", cause="empty")
        self.refused(*command, "--range", "5", cause="two ends")
        self.refused(*command, "--range", "0,2^200", cause="out of reach.*years")
        self.refused(*command, cause=r"256 bits.*2\^128 steps.*years")
        self.refused("log", "P-256", "--point", "1,2", cause="not on the curve")


class Kernels(GroupTest):
    def test_codomains_and_images_agree_with_pari(self) -> None:
        body = (
            "my(K = random(E), n = ellorder(E, K), d = vecmax([d | d <- divisors(n), d < 300]));"
            "K = ellmul(E, K, n / d); my(P = random(E), f = ellisogeny(E, K));"
            "[d, pt(K), pt(P), pt(f[1][1..5]), num(ellinit(f[1][1..5] * T^0).j),"
            "pt(ellisogenyapply(f[2], P)),"
            "pt(Vecrev(f[2][3]))]"
        )
        for field, curve, (degree, k, p, *expected, h) in self.cases(FIELDS + LARGER, 4, body):
            polynomial = ",".join(typed(field, c) for c in h)
            for kernel in (
                ("--kernel", typed_point(field, k)),
                ("--kernel-polynomial", polynomial),
            ):
                (phi,) = self.on_curve(
                    curve, "isogenies", *kernel, "--point", typed_point(field, p)
                )
                found = [self.weierstrass(field, phi), field.value(phi["j"])]
                self.assertEqual([*found, read_point(field, phi["image"])], expected, curve)
                self.assertEqual(phi["degree"], degree)

    def test_montgomery_curves_keep_their_form(self) -> None:
        """CSIDH's step, by Costello and Hisil's formula, below and above the square-root method."""
        for degree in (587, 10007):
            p, k, r, a = self.values(
                f"l = {degree}; forstep(c = 2^90, oo, 1, if(isprime(p = 4 * l * c - 1), break));"
                "E = ellinit([0, 6, 0, 1, 0], p); setrand(1);"
                "K = ellmul(E, random(E), (p + 1) / l);"
                "Q = K; X = vector(l \\ 2, i, my(x = Q[1]); Q = elladd(E, Q, K); x);"
                "A = (6 * vecsum([1 / x - x | x <- X]) + 6) * vecprod(X)^2;"
                "print(lift([p, K, random(E), A]))"
            )
            field = Field(p)
            phi = self.result(
                *("isogenies", "--field", p, "--form", "montgomery", "--a", 6, "--b", 1),
                *("--kernel", typed_point(field, k), "--point", typed_point(field, r)),
            )
            self.assertEqual((phi["form"], field.values(phi["params"])), ("Montgomery", [a, 1]))
            x, y = read_point(field, phi["image"])
            self.assertEqual((y * y - x**3 - a * x * x - x) % p, 0)

    def test_even_degrees_from_montgomery_and_edwards_forms(self) -> None:
        for form in ("montgomery", "twisted-edwards"):
            curve = ("--field", 103, "--form", form, "--coefficients", "6,5")
            points = self.results("points", *curve)
            for k in [point for point in points if "x" in point][::9]:
                phi = self.result("isogenies", *curve, "--kernel", f"{k['x']},{k['y']}")
                facts = self.result("info", *curve, "--point", f"{k['x']},{k['y']}")
                self.assertEqual(phi["degree"], int(facts["point_order"]))
                image = self.result("count", "-", stdin=json.dumps(phi))
                self.assertEqual(int(image["points"]), len(points))

    def test_refusals(self) -> None:
        curve = ("isogenies", "--field", 97, "--a", 2, "--b", 3)
        self.refused(*curve, cause="--degree.*--kernel")
        self.refused(*curve, "--kernel", "3,7", cause="not on the curve")
        self.refused(*curve, "--kernel", "3,6", "--point", "3,7", cause="--point.*not on the curve")
        self.refused(*curve, "--kernel-polynomial", "5,1", cause="not that of a subgroup")
        self.refused(*curve, "--kernel-polynomial", "0,0", cause="non-zero")
        binary = ("isogenies", "--field", "2^7", "--a", 1, "--b", 1)
        self.refused(*binary, "--kernel-polynomial", "x^2+x", cause="commas")
        self.refused(*curve, "--degree", 5, "--point", "3,6", cause="--kernel")
        g = self.result("mul", "P-256", "--scalar", 1)
        self.refused("isogenies", "P-256", "--kernel", f"{g['x']},{g['y']}", cause=r"2\^20")


class SmallThings(GroupTest):
    def test_lists_of_points(self) -> None:
        body = (
            "[ellcard(E), [[x, vecsort(apply(num, Vec(ellordinate(E, el(x)))))] | x <- [0..q - 1]]]"
        )
        for field, curve, (size, rows) in self.cases([f for f in FIELDS if f.size < 80], 2, body):
            found = [read_point(field, p) for p in self.on_curve(curve, "points")]
            self.assertEqual(found, [[0]] + [[x, y] for x, ys in rows for y in ys])
            self.assertEqual(len(found), size)
            x, ys = rows[-1]
            at_x = self.on_curve(curve, "points", "--x", typed(field, x), status=0 if ys else 1)
            self.assertEqual([field.value(p["y"]) for p in at_x], ys)
        self.refused("points", "P-256", cause=r"2\^20")

    def test_points_from_x_in_other_forms(self) -> None:
        for name in ("Curve25519", "Ed25519", "Ed448"):
            g = self.result("mul", name, "--scalar", 1)
            found = self.results("points", name, "--x", g["x"])
            self.assertTrue(len(found) == 2 and g in found, name)

    def test_a_basis_over_an_extension_and_division_points(self) -> None:
        curve = ("--field", 103, "--a", 1, "--b", 0)
        self.refused("points", *curve, "--torsion-basis", 13, cause="Z/13 x Z/1", status=1)
        larger = self.result("extend", *curve, "--degree", 2, "--point", "0,0")
        field, text = Field(103, (1, 0, 1)), json.dumps(larger)
        self.assertEqual(read_point(field, larger["image"]), [0, 0])
        p, q = (read_point(field, r) for r in self.on_curve(text, "points", "--torsion-basis", 52))
        halves = self.on_curve(text, "points", "--divide", 2, "--point", typed_point(field, p))
        script = (
            f"E = ellinit([1, 0], T); P = apply(el, {p}); Q = apply(el, {q});"
            "print([fforder(ellweilpairing(E, P, Q, 52)),"
            f"[ellmul(E, apply(el, R), 2) == P | R <- {[read_point(field, r) for r in halves]}]])"
        )
        self.assertEqual(self.values(field.gp() + script), [52, [1] * 4])

    def test_an_extended_curve_keeps_its_group(self) -> None:
        for name in ("secp112r1", "sect113r1"):
            larger = self.result("extend", name, "--degree", 2)
            points = int(larger["order"], 0) * int(larger["cofactor"], 0)
            self.assertEqual(int(self.result("count", name, "--extension", 2)["points"]), points)
            product = self.result("mul", "-", "--scalar", larger["order"], stdin=json.dumps(larger))
            self.assertTrue(product["infinity"])
        self.refused("extend", "P-521", "--degree", 12, cause="4608 bits")

    def test_modular_polynomials_and_curves_from_j(self) -> None:
        draw = random.Random(1)
        for field in FIELDS:
            for level, j in ((2, 0), (3, 1728 % field.p), (5, field.size - 1), (13, None)):
                value = draw.randrange(field.size) if j is None else j
                modulus = "+".join(f"{c}*t^{i}" for i, c in enumerate(field.modulus) if c)
                size = f"{field.p}^{len(field.modulus) - 1}"
                where = (field.p,) if field.size == field.p else (size, "--modulus", modulus)
                found = self.result(
                    "modpoly", "--field", *where, "--j", typed(field, value), "--degree", level
                )
                script = (
                    f"f = subst(polmodular({level}), 'y, el({value})) * T^0;"
                    "print([apply(num, Vecrev(f)), vecsort(apply(num, Vec(polrootsmod(f))))])"
                )
                self.assertEqual(field.value(found["j"]), value)
                self.assertEqual(
                    [field.values(found["coefficients"]), field.values(found["roots"])],
                    self.values(field.gp() + script),
                )
        self.refused("modpoly", "P-256", "--degree", 9, cause="prime")

    def test_j_1728_in_a_small_characteristic(self) -> None:
        self.assertNotIn("modulo p", self.ecmath("count", "--field", "101^2", "--j", 1728).stderr)
        self.assertIn("modulo p", self.ecmath("count", "--field", "101^2", "--j", 1729).stderr)
        self.refused("count", "--field", "2^15", "--j", 1728, cause="write 0 .* 0x6c0")

    def test_conductors_are_those_of_the_class_polynomials(self) -> None:
        p, rows = self.values(
            "forstep(t = 10^6, oo, 2, if(isprime(p = (t^2 + 7 * (8 * 9 * 5)^2) / 4), break));"
            "print([p, [[u, lift(polrootsmod(polclass(-7 * u^2), p)[1])]"
            "| u <- [1, 2, 3, 4, 8, 9, 10, 24, 45]]])"
        )
        for conductor, j in rows:
            self.assertEqual(
                int(self.result("info", "--field", p, "--j", j)["conductor"]), conductor
            )
        self.assertEqual(self.result("info", "K-163")["conductor"], "1")
        self.assertIsNone(self.result("info", "--field", 103, "--a", 1, "--b", 0)["conductor"])
        open_one = self.result("info", "--field", "2^127-1", "--a", 1, "--b", 5, "--factor-time", 0)
        self.assertEqual((open_one["conductor"], open_one["conductor_bounds"][0]), (None, "1"))
