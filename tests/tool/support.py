"""Runs the tool that the environment variable ECMATH names, as a user would."""

import atexit
import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
VECTORS = ROOT / "tests" / "vectors"
PUBLIC = ROOT.parent / "shared" / "public"
ECMATH = str(Path(os.environ.get("ECMATH", ROOT / "build" / "tool" / "ecmath")).resolve())
TIMEOUT = 300

# The tool's cache is shared by the tests of one run, and is never the user's own.
CACHE = tempfile.TemporaryDirectory()
atexit.register(CACHE.cleanup)
os.environ["XDG_CACHE_HOME"] = CACHE.name

linux_only = unittest.skipUnless(sys.platform == "linux", "this needs Linux's devices or programs")


def number(text: str) -> int:
    """A big integer as the tool writes it: decimal, or hex with 0x."""
    return int(text, 0)


def json_lines(text: str) -> list[Any]:
    return [json.loads(line) for line in text.splitlines()]


class ToolTest(unittest.TestCase):
    """Each test runs the tool in an empty directory of its own, self.dir."""

    def setUp(self) -> None:
        directory = tempfile.TemporaryDirectory()
        self.addCleanup(directory.cleanup)
        self.dir = Path(directory.name)

    def execute(
        self, *command: object, stdin: str | bytes = "", status: int = 0
    ) -> subprocess.CompletedProcess[str]:
        """Runs any program and requires its exit status."""
        words = [str(word) for word in command]
        data = stdin.encode() if isinstance(stdin, str) else stdin
        done = subprocess.run(
            words, input=data, capture_output=True, cwd=self.dir, timeout=TIMEOUT, check=False
        )
        out, err = (text.decode(errors="surrogateescape") for text in (done.stdout, done.stderr))
        self.assertEqual(done.returncode, status, f"{words}\n{out}\n{err}")
        return subprocess.CompletedProcess(words, status, out, err)

    def ecmath(
        self, *args: object, stdin: str | bytes = "", status: int = 0
    ) -> subprocess.CompletedProcess[str]:
        return self.execute(ECMATH, *args, stdin=stdin, status=status)

    def results(self, *args: object, stdin: str | bytes = "", status: int = 0) -> list[Any]:
        """The objects that the command prints with --format json."""
        return json_lines(self.ecmath(*args, "--format", "json", stdin=stdin, status=status).stdout)

    def result(self, *args: object, stdin: str | bytes = "", status: int = 0) -> Any:
        (only,) = self.results(*args, stdin=stdin, status=status)
        return only

    def refused(self, *args: object, cause: str, stdin: str | bytes = "", status: int = 2) -> None:
        """The command prints no result, and a message that matches the pattern `cause`."""
        done = self.ecmath(*args, stdin=stdin, status=status)
        self.assertEqual(done.stdout, "")
        self.assertRegex(done.stderr, cause)

    def need(self, program: str) -> None:
        if shutil.which(program) is None:
            self.skipTest(f"{program} is not installed")

    def need_openssl(self, *curves: str, unnamed: bool = False) -> None:
        """An openssl that has these curves and, if asked, loads curves that it has no name for."""
        self.need("openssl")
        listed = self.execute("openssl", "ecparam", "-list_curves").stdout.replace(":", " ").split()
        if missing := [name for name in curves if name not in listed]:
            self.skipTest(f"this OpenSSL is built without {', '.join(missing)}")
        probe = ["openssl", "ecparam", "-noout", "-in", str(VECTORS / "inputs" / "unnamed.pem")]
        if unnamed and subprocess.run(probe, capture_output=True, check=False).returncode != 0:
            self.skipTest("this OpenSSL refuses explicit parameters, as 4.0 does by default")

    def public_file(self, name: str) -> Path:
        """Third-party data, which is kept outside the repository."""
        if not (PUBLIC / name).exists():
            self.skipTest(f"{name} is absent")
        return PUBLIC / name

    def gp(self, script: str) -> list[str]:
        """The lines that PARI/GP prints for a script."""
        self.need("gp")
        done = self.execute("gp", "-q", "-f", "-s", "256M", stdin=script + "\n")
        self.assertEqual(done.stderr, "")
        return done.stdout.splitlines()

    def backends(self) -> list[str]:
        """The back ends that this CPU runs. The others are reported as skipped."""
        names = ["portable", "avx2", "avx512"]
        version = self.ecmath("--version").stdout
        best = next(i for i, name in enumerate(names) if f"({name} " in version)
        for name in names[best + 1 :]:
            print(f"SKIPPED: this CPU lacks the {name} back end")
        return names[: best + 1]
