"""Ways to lose a result: bad advice, an output that is the input, torn and stray files."""

import os
import re
import resource
import shlex
import signal
import subprocess
import time
from collections.abc import Callable

from support import ECMATH, ROOT, TIMEOUT, ToolTest, json_lines, linux_only

SEARCH = ["generate", "--field", "2^163", "--seed", "demo", "--format", "json"]
TOOL = shlex.quote(ECMATH)


class InShell(ToolTest):
    def shell(self, line: str, status: int = 0) -> subprocess.CompletedProcess[str]:
        """Runs a line of bash in which `ecmath` is the tool."""
        script = f'ecmath() {{ {TOOL} "$@"; }}; {line}'
        return self.execute("bash", "-c", script, status=status)

    def files(self) -> dict[str, bytes]:
        return {path.name: path.read_bytes() for path in self.dir.iterdir()}


class Advice(InShell):
    COMMAND = "ecmath " + shlex.join([*SEARCH, "--count", "12"])

    def fail_and_advise(self, line: str) -> tuple[str, str]:
        """The advice after a failure for want of room: its words, and its options."""
        messages = self.shell(f"ulimit -f 3; {line}", status=3).stderr
        self.assertNotIn("\x1b", messages)
        ((how, options),) = re.findall("to go on, (.*)add to the same command:(.*)", messages)
        return how, options

    def whole(self) -> bytes:
        return self.shell(self.COMMAND).stdout.encode()

    def test_a_new_file(self) -> None:
        _, options = self.fail_and_advise(f"{self.COMMAND} -o o.json")
        self.shell(f"{self.COMMAND} -o o.json {options}")
        self.assertEqual(self.files(), {"o.json": self.whole()})

    def test_a_file_that_was_to_be_replaced(self) -> None:
        (self.dir / "o.json").write_text("precious")
        how, options = self.fail_and_advise(f"{self.COMMAND} -o o.json")
        self.assertIn("rename it to o.json", how)
        self.shell(f"{self.COMMAND} -o o.json {options}")
        (partial,) = self.dir.glob("ecmath-partial-*")
        self.assertEqual(self.files(), {"o.json": b"precious", partial.name: self.whole()})

    def test_a_redirection(self) -> None:
        how, options = self.fail_and_advise(f"{self.COMMAND} > o.json")
        self.assertIn(">>", how)
        self.shell(f"{self.COMMAND} {options} >> o.json")
        self.assertEqual(self.files(), {"o.json": self.whole()})

    def test_a_seed_with_control_characters(self) -> None:
        seed = "--seed $'a\\e[2J\\n\\'b'"
        _, options = self.fail_and_advise(f"{self.COMMAND} {seed} -o o.json")
        self.shell(f"{self.COMMAND} -o o.json {options}")
        whole = self.shell(f"{self.COMMAND} {seed}").stdout
        self.assertEqual(self.files(), {"o.json": whole.encode()})

    def test_a_shard_that_crashed_and_was_run_again(self) -> None:
        recipes = ROOT / "examples" / "clusters"
        whole = self.ecmath(*SEARCH, "--end", 3000).stdout
        lines = whole.splitlines(keepends=True)
        (self.dir / "shard-0.json").write_text("".join(lines[:3]) + lines[3][:90])
        start = json_lines(lines[1])[0]["characteristics"]["index"] + 1
        self.shell(
            f"PATH={shlex.quote(os.path.dirname(ECMATH))}:$PATH PMI_RANK=0 PMI_SIZE=1 "
            f"{shlex.quote(str(recipes / 'mpi.sh'))} --field 2^163 --seed demo --end 3000 "
            f"--start {start}"
        )
        merged = self.execute(recipes / "merge.py", "shard-0.json")
        self.assertEqual(merged.stdout, whole)
        self.assertIn("line 4", merged.stderr)

        other = lines[0].replace('"name":""', '"name":"other"')
        (self.dir / "shard-1.json").write_text(other)
        mixed = self.execute(recipes / "merge.py", "shard-0.json", "shard-1.json", status=1)
        self.assertIn("another search", mixed.stderr)


class OutputAndInput(InShell):
    def test_an_output_may_not_replace_or_feed_the_input(self) -> None:
        self.shell("ecmath convert B-163 --format json -o a.json; ln a.json b; ln -s a.json c")
        self.ecmath("classpoly", 1003, "--format", "json", "-o", "d.json")
        before = self.files()
        for line in [
            "count a.json -o a.json",
            "count a.json -o ./b",
            "check c -o a.json --append",
            "mul - --scalar 2 -o a.json < a.json",
            "count a.json >> a.json",
            "convert a.json --format json -o a.json --append",
            "convert a.json --format json >> a.json",
            "convert - --format json -o /dev/stdout < a.json >> b",
            "cm --bits 40 --polynomial d.json -o d.json",
        ]:
            with self.subTest(line):
                self.assertIn("same file as the input", self.shell(f"ecmath {line}", 2).stderr)
                self.assertEqual(self.files(), before)

    def test_converting_in_place(self) -> None:
        self.ecmath("convert", "B-163", "--format", "json", "-o", "a")
        self.ecmath("convert", "a", "--format", "pem", "-o", "a")
        expected = self.ecmath("convert", "B-163", "--format", "pem").stdout
        self.assertEqual(self.files(), {"a": expected.encode()})

    def test_converting_in_place_loses_nothing(self) -> None:
        cases = ROOT / "tests" / "vectors" / "audit"
        standard = self.ecmath("convert", "B-163", "--format", "json").stdout
        own = standard.replace('"B-163"', '"mine"')
        pem = self.ecmath("convert", "B-163", "--format", "pem").stdout
        for content, options, cause in [
            ((cases / "other-generator.pem").read_text(), "--format pem", "a key or a certificate"),
            ((cases / "collection.json").read_text(), "--format json", "would lose"),
            ('{"name": "list", "curves": [' + own + "]}", "--format json", "the collection"),
            (own.replace("{", '{"note": "keep",', 1), "--format json", "'note'"),
            (own.replace('"Binary"', '"Binary", "by": "me"'), "--format json", "'field.by'"),
            (own, "--complete", "cannot be read back"),
            (own, "--format pem", "names"),
            (own, "--format json --to twist", "the curve itself"),
            (own, "--format json --cofactor 4", "the cofactor"),
            ("# from Alice\n" + pem, "--format json", "text around"),
        ]:
            for line in (f"convert a {options} -o a", f"convert - {options} -o a < a"):
                with self.subTest(line, cause=cause):
                    (self.dir / "a").write_text(content)
                    self.assertIn(cause, self.shell(f"ecmath {line}", 2).stderr)
                    self.assertEqual(self.files(), {"a": content.encode()})

        self.ecmath("convert", "--field", 1009, "--a", 2, "--b", 3, "--format", "json", "-o", "a")
        self.ecmath("convert", "a", "--complete", "--format", "json", "-o", "a")
        self.assertIn("generator", json_lines((self.dir / "a").read_text())[0])

    def test_a_run_that_misses_a_curve_replaces_nothing(self) -> None:
        three = (ROOT / "tests" / "vectors" / "audit" / "three-curves.json").read_text()
        for target in ("three", "other"):
            for name in ("three", "other"):
                (self.dir / name).write_text(three)
            self.shell(f"ecmath convert three --to montgomery --format json -o {target}", 1)
            self.assertEqual((self.dir / target).read_text(), three)
        self.ecmath("check", "secp112r1", "-o", "other", status=1)  # a whole report
        self.assertIn("fail under sec1", (self.dir / "other").read_text())

    def test_factors_and_results_do_not_share_a_file(self) -> None:
        self.shell("ln -s new link")
        for factors in ("new", "./new", "link"):
            self.refused("check", "P-256", "--factor-file", factors, "-o", "new", cause="same file")
            self.assertFalse((self.dir / "new").exists())

    def test_a_full_disk_leaves_whole_factors(self) -> None:
        start = "#" * 1000 + "\n"
        (self.dir / "f").write_text(start)
        done = self.shell("ulimit -f 1; ecmath check P-256 --factor-file f")
        self.assertIn("could not be added", done.stderr)
        self.assertRegex((self.dir / "f").read_text(), rf"\A{start}(\d+\n)*\Z")
        self.ecmath("check", "P-256", "--factor-file", "f")

    def test_an_empty_result_spares_the_file(self) -> None:
        (self.dir / "k.json").write_text("precious")
        done = self.ecmath(
            "generate", "--field", "2^163", "--seed", "a", "--end", 1, "-o", "k.json"
        )
        self.assertRegex(done.stderr, "no candidate.*\n.*k.json is unchanged")
        self.assertEqual(self.files(), {"k.json": b"precious"})


class TornAndStray(InShell):
    def test_results_are_not_joined_to_part_of_one(self) -> None:
        for format_name in ["json", "pem"]:
            convert = f"ecmath convert B-163 --format {format_name}"
            whole = self.shell(convert).stdout
            for target in ["-o torn --append", ">> torn"]:
                with self.subTest(format=format_name, target=target):
                    (self.dir / "torn").write_text(whole + whole[:90])
                    self.assertIn("part of a line", self.shell(f"{convert} {target}").stderr)
                    counts = self.results("count", "torn", status=2)
                    self.assertEqual([count["index"] for count in counts], [0, 2])

    def test_der_is_not_added_to_part_of_a_value(self) -> None:
        command = ["convert", "B-163", "--format", "der", "-o", "d", "--append"]
        self.ecmath(*command)
        self.ecmath(*command)
        self.assertEqual(len(self.results("count", "d")), 2)
        os.truncate(self.dir / "d", 200)
        self.refused(*command, cause="could not be read")
        self.assertEqual((self.dir / "d").stat().st_size, 200)

    def test_an_interrupted_batch_names_its_file(self) -> None:
        curve = self.ecmath("convert", "B-163", "--format", "json").stdout
        (self.dir / "old").write_text("precious")
        command = [ECMATH, "count", "-", "--format", "json", "-o", "old"]
        pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE}
        with subprocess.Popen(command, cwd=self.dir, text=True, **pipes) as process:
            process.stdin.write(curve * 3)
            process.stdin.flush()
            deadline = time.monotonic() + TIMEOUT
            while not any(f.stat().st_size for f in self.dir.glob("ecmath-partial-*")):
                self.assertLess(time.monotonic(), deadline)
                time.sleep(0.01)
            process.send_signal(signal.SIGTERM)
            messages = process.stderr.read()
            self.assertEqual(process.wait(), -signal.SIGTERM)
        (partial,) = self.dir.glob("ecmath-partial-*")
        self.assertIn(partial.name, messages)
        self.assertEqual(json_lines(partial.read_text())[0]["index"], 0)
        self.assertEqual((self.dir / "old").read_text(), "precious")

    def test_closed_standard_streams(self) -> None:
        count = "ecmath count --field 101 --a 102 --b 1 --format json"
        expected = self.shell(count)
        self.assertIn("warning", expected.stderr)
        self.assertEqual(self.shell(f"{count} 2>&-").stdout, expected.stdout)
        self.shell(f"echo -n > out; {count} -o out --append 2>&- >&- <&-")
        self.assertEqual(self.files(), {"out": expected.stdout.encode()})
        self.shell(f"{count} -o /dev/null >&-")
        self.assertIn("standard output", self.shell(f"{count} >&-", status=3).stderr)
        self.assertIn("standard input", self.shell("ecmath count - <&-", status=3).stderr)


class Memory(ToolTest):
    @linux_only
    def test_no_limit_on_memory_aborts_the_tool(self) -> None:
        def limited(mib: int) -> Callable[[], None]:
            return lambda: resource.setrlimit(resource.RLIMIT_AS, (mib << 20, mib << 20))

        def run(mib: int, *args: str) -> subprocess.CompletedProcess[bytes]:
            return subprocess.run(
                [ECMATH, *args], capture_output=True, preexec_fn=limited(mib), check=False
            )

        least = next((mib for mib in range(8, 200) if run(mib, "--version").returncode == 0), None)
        if least is None:
            self.skipTest("this build does not start in 200 MiB of address space")
        # Numbers of 32 KiB each: GMP asks for their memory, and no estimate comes before it.
        factors = ",".join(["2^262000"] * 2000)
        done = run(least + 8, "check", "B-163", "--factors", factors)
        self.assertEqual((done.returncode, done.stderr), (3, b"ecmath: error: out of memory\n"))
        done = run(least + 8, "classpoly", "10000019")
        self.assertEqual(done.returncode, 2, done.stderr)
        done = run(2048, "classpoly", "59999999", "--max-memory", "20000")
        self.assertEqual(done.returncode, 2)
        self.assertIn(b"of memory that the process has left", done.stderr)

        search = ["generate", "--field", "2^163", "--seed", "a", "--count", "20", "--threads"]
        done = run(2048, *search, "256")
        self.assertEqual((done.returncode, done.stdout), (0, run(2048, *search, "1").stdout))
