"""count and generate over prime fields, against docs/reference/seeds.md, PARI/GP and OpenSSL."""

import hashlib
import itertools
import os
import random
import subprocess
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

from support import ECMATH, ToolTest, linux_only, number

# secp128r1, from SEC 2 version 1.
CURVE = ["--field", "2^128-2^97-1", "--a", "-3", "--b", "0xe87579c11079f43dd824993c2cee5ed3"]
POINTS = 0xFFFFFFFE0000000075A30D1B9038A115


class Stream:
    def __init__(self, kind, seed, index):
        start = hashlib.sha256(f"ecmath/{kind}/{seed}".encode()).digest() + index.to_bytes(8, "big")
        blocks = (hashlib.sha256(start + k.to_bytes(8, "big")).digest() for k in itertools.count())
        self.source = itertools.chain.from_iterable(blocks)

    def number(self, size):
        return int.from_bytes(bytes(itertools.islice(self.source, size)), "big")

    def draw(self, bits):
        return sum(self.number(8) << shift for shift in range(0, bits, 64)) % 2**bits


# Steps 4 and 5 of the manual, with no early abort.
CANDIDATE = r"""
candidate(index, r, e, abscissas) = {
    if(!issquare(Mod(-27, p) / r, &b), return);
    if(lift(b) % 2 != e, b = -b);
    my(E = ellinit([-3, b]), n = ellcard(E) / h, u, w);
    if(denominator(n) > 1 || !isprime(n), return);
    until(u < p && #(w = ellordinate(E, u)), u = abscissas[1]; abscissas = abscissas[^1]);
    my(G = lift(ellmul(E, [u, w[1 + lift(w[1]) % 2]], h)));
    print(strjoin([index, lift(b), G[1], G[2], n], " "));
}
"""


class PrimeGeneration(ToolTest):
    def check_derivation(self, p, cofactor, *field):
        m = p.bit_length()
        lines = [f"p = {p}; h = {cofactor};", CANDIDATE]
        for index in range(700):
            stream = Stream("prime", "manual", index)
            x962_seed = stream.number(20).to_bytes(20, "big")
            r = int(hashlib.sha1(x962_seed).hexdigest(), 16) % 2 ** (m - 1)  # s = 0 at this size
            e = stream.draw(1) * (p % 4 == 3)
            lines.append(f"candidate({index}, {r}, {e}, {[stream.draw(m) for _ in range(60)]});")
        expected = [[int(word) for word in line.split()] for line in self.gp("\n".join(lines))]
        options = ["--seed", "manual", "--cofactor", cofactor, "--count", 99, "--end", 700]
        found = []
        for curve in self.results("generate", *field, *options):
            self.assertEqual(number(curve["field"]["p"]), p)
            values = [curve["params"]["b"], curve["generator"]["x"], curve["generator"]["y"]]
            index = int(curve["characteristics"]["index"])
            found.append([index, *(number(v["raw"]) for v in values), number(curve["order"])])
        self.assertTrue(expected)
        self.assertEqual(found, expected)

    def test_a_given_field_follows_the_manual(self):
        self.check_derivation(2**48 - 59, 4, "--field", "2^48-59")

    def test_a_drawn_field_follows_the_manual(self):
        stream = Stream("prime-field", "manual", 50)
        drawn = [stream.draw(50) | 2**49 | 3 for _ in range(200)]
        (p,) = self.gp(f"print(select(isprime, {drawn})[1])")
        self.check_derivation(int(p), 1, "--bits", 50)

    def test_openssl_accepts_the_curve(self):
        self.need_openssl(unnamed=True)
        self.ecmath("generate", "--bits", 161, "--seed", "x", "--format", "pem", "-o", "c.pem")
        self.execute("openssl", "ecparam", "-in", "c.pem", "-check", "-noout")

    @linux_only
    def test_memory_is_flat_over_a_long_search(self):
        def peak_kilobytes(stretches):
            command = [ECMATH, "generate", "--bits", "48", "--seed", "x", "--threads", "2"]
            with subprocess.Popen(
                [*command, "--count", "1000000", "--format", "json"],
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
            ) as search:
                try:
                    for lines in stretches:
                        self.assertEqual(len(list(itertools.islice(search.stdout, lines))), lines)
                        with open(f"/proc/{search.pid}/status") as status:
                            yield next(int(s.split()[1]) for s in status if s.startswith("VmHWM"))
                finally:
                    search.kill()

        early, late = peak_kilobytes([10, 150])
        self.assertLess(late - early, 1024)

    def test_bad_requests_are_named(self):
        self.refused("generate", "--field", "2^127+1", cause="prime")
        self.refused("generate", "--bits", 1025, cause="limited to 1024 bits")
        self.refused("generate", "--field", 5, cause="no curve", status=1)


class PrimeCounting(ToolTest):
    def count(self, *options):
        """What the tool says on standard error, once its answer is checked."""
        done = self.ecmath("count", *CURVE, *options)
        self.assertIn(str(POINTS), done.stdout)
        return done.stderr

    def files(self, directory):
        return {path.name: path.read_bytes() for path in (self.dir / directory).iterdir()}

    def test_random_curves_agree_with_pari(self):
        draw = random.Random(7)
        for bits in (12, 41, 64, 90, 130):
            a, b, start = (draw.getrandbits(bits) for _ in range(3))
            p, points = self.gp(
                f"print(p = nextprime({start}));print(ellcard(ellinit([{a},{b}], p)))"
            )
            result = self.result("count", "--field", p, "--a", a % int(p), "--b", b % int(p))
            self.assertEqual(number(result["points"]), int(points))

    def test_bad_curves_are_named(self):
        self.refused("count", "--field", 2**64 + 1, "--a", 1, "--b", 1, cause="prime")
        self.refused("count", "--field", "2^127-1", "--a", -3, "--b", 2, cause="singular")
        self.refused("count", "--field", "2^1279-1", "--a", 1, "--b", 1, cause="limited to 1024")
        self.refused("count", *CURVE, "--no-cache", "--cache-dir", "c", cause="not both")
        self.refused("count", *CURVE, "--cache-dir", "", cause="empty")

    def test_the_cache_goes_where_it_is_told(self):
        places = {"HOME": str(self.dir / "home"), "XDG_CACHE_HOME": str(self.dir / "xdg")}
        with mock.patch.dict(os.environ, places):
            self.count("--no-cache")
            self.assertEqual(os.listdir(self.dir), [])
            self.count("--cache-dir", "mine")
            self.assertEqual(os.listdir(self.dir), ["mine"])
            self.count()
            self.assertIn("modular-v1-3.bin", self.files("xdg/ecmath"))
            os.environ["XDG_CACHE_HOME"] = "relative"
            self.count()
            self.assertIn("modular-v1-3.bin", self.files("home/.cache/ecmath"))

    def test_a_file_has_the_documented_form(self):
        self.count("--cache-dir", "c")
        words = [1, 5]
        for c in (1, 30, 315, 1300, 1575, 750, -1, 125):
            words += [2 + (c < 0), abs(c)]
        body = b"ecmathMP" + b"".join(word.to_bytes(8, "little") for word in [*words, 0])
        self.assertEqual(self.files("c")["modular-v1-5.bin"], body + hashlib.sha256(body).digest())

    def test_a_damaged_cache_is_mended(self):
        options = ["--cache-dir", "c", "--threads", 1]
        self.assertEqual(self.count(*options), "")
        good = self.files("c")
        for damage in (
            lambda data: data[: len(data) // 2],
            lambda data: data.replace(b"\2", b"\3"),
        ):
            for name, data in good.items():
                (self.dir / "c" / name).write_bytes(damage(data))
            self.assertEqual(self.count(*options).count("damaged"), 1)
            self.assertEqual(self.files("c"), good)

    def test_a_cache_that_cannot_be_written_only_warns(self):
        (self.dir / "file").write_text("mine")
        self.assertEqual(self.count("--cache-dir", "file").count("cannot write"), 1)
        self.assertEqual((self.dir / "file").read_text(), "mine")

    def test_processes_share_an_empty_cache(self):
        options = ["--threads", 1, "--cache-dir"]
        with ThreadPoolExecutor(4) as pool:
            messages = list(pool.map(lambda _: self.count(*options, "shared"), range(4)))
        self.assertEqual(messages, [""] * 4)
        self.count(*options, "alone")
        self.assertEqual(self.files("shared"), self.files("alone"))
