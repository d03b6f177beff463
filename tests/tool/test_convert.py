"""`ecmath convert`, and the reading of curves that all commands share."""

import ast
import json
import os
import subprocess

from support import ECMATH, ROOT, TIMEOUT, ToolTest, json_lines, linux_only, number

HOSTILE_NAME = "a\"); quit(3) /* \\ \n#error ??/ {\t' é \u2028 😀 \\"


def parameters(curve):
    return {key: curve.get(key) for key in ("field", "params", "generator", "order", "cofactor")}


class ConvertTest(ToolTest):
    def curve(self, *args, **changes):
        return {**self.result("convert", *args), **changes}

    def write(self, name, *curves):
        (self.dir / name).write_text("".join(json.dumps(curve) + "\n" for curve in curves))
        return name

    def openssl(self, *args, stdin=""):
        self.need("openssl")
        return self.execute("openssl", *args, stdin=stdin).stdout

    def test_pem_is_openssls(self):
        for name in ("prime256v1", "secp521r1", "sect163r1", "sect233r1", "c2pnb176v1", "SM2"):
            with self.subTest(name):
                self.need_openssl(name)
                explicit = self.openssl("ecparam", "-name", name, "-param_enc", "explicit")
                named = self.openssl("ecparam", "-name", name)
                for source, text in ((name, ""), ("-", explicit), ("-", named)):
                    written = self.ecmath("convert", source, "--format", "pem", stdin=text)
                    self.assertEqual(written.stdout, explicit)

    def test_curve_inside_keys_and_certificates(self):
        self.need_openssl("sect283r1")
        expected = parameters(self.curve("B-283"))
        for encoding in ("named_curve", "explicit"):
            key = ("ecparam", "-name", "sect283r1", "-param_enc", encoding, "-genkey", "-text")
            self.openssl(*key, "-out", "key.pem")
            self.assertEqual(parameters(self.curve("key.pem")), expected)
            for command in (
                ("pkey", "-in", "key.pem", "-pubout"),
                ("ec", "-in", "key.pem"),
                ("pkcs8", "-topk8", "-nocrypt", "-in", "key.pem"),
                ("req", "-x509", "-key", "key.pem", "-subj", "/CN=test"),
                ("req", "-new", "-key", "key.pem", "-subj", "/CN=test"),
            ):
                for form in ("PEM", "DER"):
                    with self.subTest(command=command, form=form, encoding=encoding):
                        self.openssl(*command, "-outform", form, "-out", "object")
                        self.assertEqual(parameters(self.curve("object")), expected)
        for algorithm, name in (("X25519", "Curve25519"), ("ED448", "Ed448")):
            key = self.openssl("genpkey", "-algorithm", algorithm)
            public = self.openssl("pkey", "-pubout", stdin=key)
            self.assertEqual(self.result("convert", "-", stdin=public)["name"], name)
        locked = self.openssl("pkey", "-in", "key.pem", "-aes128", "-passout", "pass:test")
        self.refused("convert", "-", stdin=locked, cause="encrypted")
        rsa = self.openssl("genpkey", "-algorithm", "RSA", "-pkeyopt", "rsa_keygen_bits:512")
        self.refused("convert", "-", stdin=rsa, cause="rsaEncryption")

    def test_openssl_signs_with_converted_curves(self):
        self.need_openssl("sect233r1", unnamed=True)
        (self.dir / "message").write_text("message")
        for curve in (
            ("Curve25519",),
            ("Ed448",),
            ("B-233", "--field", "x^233+x^159+1"),
            ("--field", "2^163", "--a", "1", "--b", "1"),
        ):
            with self.subTest(curve):
                self.ecmath("convert", *curve, "--format", "pem", "-o", "curve.pem")
                self.openssl("ecparam", "-in", "curve.pem", "-check", "-noout")
                self.openssl("ecparam", "-in", "curve.pem", "-genkey", "-out", "key.pem")
                self.openssl("dgst", "-sign", "key.pem", "-out", "signature", "message")
                self.openssl("dgst", "-prverify", "key.pem", "-signature", "signature", "message")

    def test_change_of_basis_round_trips(self):
        moved = self.curve("B-163", "--field", "163,57,49,29")
        self.assertEqual([term["power"] for term in moved["field"]["poly"]], [163, 57, 49, 29, 0])
        name = self.write("moved.json", moved)
        self.assertEqual(self.result("check", name)["verdict"], "pass")
        back = self.curve(name, "--field", "2^163")
        self.assertEqual(parameters(back), parameters(self.curve("B-163")))
        self.refused("convert", "B-163", "--field", "2^233", cause="degree")
        self.refused("convert", "B-163", "--field", "163,7", cause="reducible")
        self.refused("convert", "P-256", "--field", "2^163", cause="not over a binary field")

    def samples(self):
        """Each has a generator, so that an export can be judged by its group."""
        general = ("--coefficients", "1,2,3,4,6", "--complete")
        return [
            self.curve("B-163", name=HOSTILE_NAME),
            self.curve("K-233", name="int"),
            self.curve("B-163", "--field", "163,57,49,29"),
            self.curve("P-192"),
            self.curve("Ed25519"),
            self.curve("--field", "2^31", *general),
            self.curve("--field", "2^31-1", *general),
            self.curve("--field", "10,9,8,7,6,5,4,3,2,1", "--a", "0", "--b", "7", "--complete"),
        ]

    def test_gp_output_runs(self):
        for curve in self.samples():
            with self.subTest(curve["name"]):
                source = self.write("curve.json", curve)
                self.ecmath("convert", source, "--format", "gp", "-o", "curve.gp")
                lines = self.gp(
                    'read("curve.gp");\n'
                    "print([ellisoncurve(E, G), ellmul(E, G, n), ellmul(E, random(E), n * h)]);\n"
                    "print(n); print([c % 256 | c <- Vec(Vecsmall(name))])"
                )
                self.assertEqual(lines[:2], ["[1, [0], [0]]", str(number(curve["order"]))])
                self.assertEqual(bytes(json.loads(lines[2])).decode(), curve["name"])

    def test_sage_output_is_python_with_the_same_numbers(self):
        def constants(tree):
            return [node.value for node in ast.walk(tree) if isinstance(node, ast.Constant)]

        curve = self.curve("B-163", name=HOSTILE_NAME)
        script = self.ecmath("convert", self.write("c.json", curve), "--format", "sage").stdout
        statements = ast.parse(script).body[1:]
        values = {statement.targets[0].id: statement.value for statement in statements}
        self.assertEqual(" ".join(values), "name polynomial K element a b E G n h")
        self.assertEqual(constants(values["name"].func), [HOSTILE_NAME.encode()])
        self.assertIn(2**163 + 0xC9, constants(values["K"]))
        self.assertEqual(constants(values["b"]), [number(curve["params"]["b"]["raw"])])
        self.assertEqual(
            constants(values["G"]), [number(curve["generator"][c]["raw"]) for c in "xy"]
        )

    def test_cpp_output_compiles_and_runs(self):
        compiler = os.environ.get("CXX", "c++").split()
        self.need(compiler[0])
        curves = self.samples()
        header = self.ecmath("convert", self.write("all.json", *curves), "--format", "cpp").stdout
        for policy in ("pentanomial<163, 7, 6, 3>", "trinomial<233, 74>", "ssrf<163, 57, 49, 29>"):
            self.assertIn(policy, header)
        spaces = [line.split()[1] for line in header.splitlines() if line.startswith("namespace")]
        self.assertIn("ecmath_curves::curve_p_192", spaces)
        (self.dir / "curves.hpp").write_text(header)
        body = "".join(
            f"{{ namespace c = {space}; std::cout << c::name << c::order()"
            " << c::curve().multiply_vartime(c::order(), c::generator()).infinity"
            " << c::curve().multiply_vartime(c::order() + 1, c::generator()).infinity; }\n"
            for space in spaces
        )
        includes = '#include "curves.hpp"\n#include "curves.hpp"\n#include <iostream>\n'
        (self.dir / "main.cpp").write_text(f"{includes}int main() {{\n{body}}}\n")
        flags = ("-std=c++20", "-Wall", "-Wextra", "-Wpedantic", "-Werror", f"-I{ROOT}/include")
        self.execute(*compiler, *flags, "main.cpp", "-o", "main", "-lgmp", "-pthread")
        expected = "".join(f"{curve['name']}{number(curve['order'])}10" for curve in curves)
        self.assertEqual(self.execute("./main").stdout, expected)

    def test_names_stay_text(self):
        source = self.write("c.json", self.curve("P-192", name=HOSTILE_NAME + "\x1b[2J"))
        self.assertEqual(self.curve(source)["name"], HOSTILE_NAME + "\x1b[2J")
        for command in ("convert", "check"):
            text = self.ecmath(command, source).stdout
            self.assertNotIn("\x1b", text)
            self.assertNotIn("\n#error", text)

    def test_typed_curves(self):
        k163 = self.curve("K-163")["field"]
        for field in ("GF(2**163)", "163 7 6 3", "1+T^3+T^6+T^7+T^163"):
            self.assertEqual(self.curve("--field", field, "--a", "0", "--b", "1")["field"], k163)
        done = self.ecmath("convert", "--field", "23", "--a", "-3", "--b", "24", "--format", "json")
        self.assertEqual(
            json.loads(done.stdout)["params"], {"a": {"raw": "0x14"}, "b": {"raw": "0x01"}}
        )
        self.assertIn("b is not below p", done.stderr)
        typed = self.curve("--field", "2^255-19", "--form", "Montgomery", "--a", 486662, "--b", 1)
        self.assertEqual(typed["params"], self.curve("x25519")["params"])

    def test_bad_input_names_its_cause(self):
        ones = ("--a", "1", "--b", "1")
        for args, cause in (
            ((), "give a curve"),
            (("P-255",), "neither a file nor the name"),
            ((".",), "directory"),
            (("P-256", "--a", "1"), "not both"),
            (("--field", "2^163", "--a", "1"), "--b is missing"),
            (("--field", "x^163+x^7+1", *ones), "reducible"),
            (("--field", "x^163+y+1", *ones), "--field: .*two variables"),
            (("--field", "2^255-21", *ones), "not a prime"),
            (("--field", hex(2**163 + 0xC9), *ones), r"write x\^163\+x\^7\+x\^6\+x\^3\+1"),
            (("--field", "2^999999999", *ones), "limit"),
            (("--field", "2^163", "--a", "9^9^9^9", "--b", "1"), "--a: .*too large"),
            (("--field", "2^163", "--a", "1", "--b", "20a6"), "--b: .*0x"),
            (("--field", "2^163", "--a", "1", "--b", "2^163"), "b is too large for the field"),
            (("--field", "2^163", "--a", "1", "--b", "0"), "singular"),
            (("--field", "2^7", "--coefficients", "1,2,3"), "a1,a2,a3,a4,a6"),
            (("--field", "10,9,8,7,6,5,4,3,2,1", *ones, "--format", "pem"), "pentanomial"),
            (("--field", "2^7", "--coefficients", "0,0,1,0,0", "--format", "der"), "supersingular"),
            (("/dev/zero",), "limit"),
        ):
            with self.subTest(args):
                self.refused("convert", *args, cause=cause)

    def test_one_bad_curve_among_many(self):
        good = self.curve("K-163")
        curves = [{**good, "name": f"curve-{i}"} for i in range(500)]
        curves[7]["params"] = {"a": {"raw": "0x1"}, "b": {"raw": "ff"}}
        curves[300]["params"] = {"a": {"raw": "0x1"}, "b": {"raw": "0x0"}}
        name = self.write("many.json", *curves)
        for threads in (1, 5):
            done = self.ecmath("convert", name, "--format", "json", "--threads", threads, status=2)
            self.assertEqual(json_lines(done.stdout), curves[:7] + curves[8:300] + curves[301:])
            self.assertRegex(
                done.stderr,
                r"^.*many.json, line 8, curve 8 'curve-7': params.b.raw: 'ff'.*\n"
                r".*many.json, line 301, curve 301 'curve-300': .*singular.*\n$",
            )
        before = (self.dir / name).read_text()
        done = self.ecmath("convert", name, "--format", "json", "-o", name, status=2)
        self.assertEqual((self.dir / name).read_text(), before)
        self.assertEqual(len((self.dir / done.stderr.split()[-1]).read_text().splitlines()), 498)

    @linux_only
    def test_a_failed_write_ends_the_run(self):
        name = self.write("many.json", *[self.curve("K-163")] * 500)
        for threads in (1, 3):
            done = self.ecmath("convert", name, "--threads", threads, "-o", "/dev/full", status=3)
            self.assertEqual(done.stderr.count("cannot write"), 1)

    @linux_only
    def test_results_come_while_the_input_is_open(self):
        line = json.dumps(self.curve("P-192")) + "\n"
        command = ["timeout", str(TIMEOUT), ECMATH, "convert", "-", "--format", "json"]
        pipe = subprocess.PIPE
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, bufsize=1) as tool:
            tool.stdin.write(line * 2)
            for _ in range(2):
                self.assertEqual(json.loads(tool.stdout.readline()), json.loads(line))

    def test_every_curve_of_openssl_is_listed(self):
        listed = {name for row in self.results("convert", "--list") for name in row["names"]}
        lines = self.openssl("ecparam", "-list_curves").splitlines()
        names = {line.split(":")[0].strip() for line in lines if line.startswith("  ")}
        self.assertIn("prime256v1", names)
        self.assertLessEqual(names, listed)
