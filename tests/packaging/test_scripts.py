"""The shell scripts keep to what macOS has: bash 3.2, BSD's tools and Homebrew."""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SCRIPTS = [
    path
    for folder in [".ci", "scripts", "tests", "examples"]
    for path in (ROOT / folder).rglob("*")
    if path.is_file() and (path.suffix == ".sh" or re.match(rb"#!.*sh\n", path.read_bytes()))
]

# Each pattern, with a line that it must catch.
NOT_ON_MACOS = {
    r"\b(mapfile|readarray|coproc)\b": "mapfile -t lines",
    r"\b(declare|local) -\w*[Agnlu]": "local -A table",
    r"&>>|\|& |;;?&": "make &>>log",
    r"\$\{\w+(\[.\])?(,|\^|@\w)": "echo ${name,,}",
    r"\$\{\w+\[-\d": "echo ${words[-1]}",
    r"\[\[ -v |\bwait -n\b|\bglobstar\b|\{\w+\}[<>]": "wait -n",
    r"\b(realpath -[mes]|xargs -d|sed -i|grep -\w*P|stat -c|date -d|cp -\w*[Tu])\b": "xargs -d x",
}

# What scripts/run calls before it builds, and a Mac has without Homebrew.
BASIC_PROGRAMS = ["bash", "basename", "dirname", "mkdir", "perl", "realpath"]


class Syntax(unittest.TestCase):
    def test_no_script_needs_a_later_bash_or_a_gnu_option(self) -> None:
        self.assertIn(ROOT / "scripts" / "run", SCRIPTS)
        for pattern, sample in NOT_ON_MACOS.items():
            self.assertRegex(sample, pattern)
            for path in [*SCRIPTS, ROOT / "tool" / "manual.cpp"]:
                code = re.sub(r"(?m)^\s*(#|//).*", "", path.read_text())
                with self.subTest(path.name):
                    self.assertIsNone(re.search(pattern, code))


@unittest.skipUnless(shutil.which("perl"), "perl is not installed")
class ModelOfAMac(unittest.TestCase):
    """The scripts see Darwin, and only the programs in self.dir."""

    def setUp(self) -> None:
        directory = tempfile.TemporaryDirectory()
        self.addCleanup(directory.cleanup)
        self.dir = Path(directory.name)
        for name in BASIC_PROGRAMS:
            (self.dir / name).symlink_to(shutil.which(name) or name)
        self.program("c++", "exit 1")  # it finds no header
        self.variables = {
            "PATH": str(self.dir),
            "OSTYPE": "darwin24",
            "BASH_COMPAT": "3.2",
            "ECMATH_BUILD_DIR": str(self.dir / "build"),
        }

    def program(self, name: str, body: str) -> None:
        (self.dir / name).write_text(f"#!/bin/sh\n{body}\n")
        (self.dir / name).chmod(0o755)

    def execute(self, *command: str | Path) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            command, env=self.variables, capture_output=True, text=True, timeout=60, check=False
        )

    def with_common(self, commands: str) -> list[str]:
        source = f"set -euo pipefail; source '{ROOT}/scripts/common.sh'"
        return [os.fspath(self.dir / "bash"), "-c", f"{source}; {commands}"]

    def test_run_asks_homebrew_for_the_packages_that_the_manual_names(self) -> None:
        self.program("brew", f'[ "$1" = --prefix ] || {{ echo "$@" >"{self.dir}/asked"; exit 1; }}')
        done = self.execute(ROOT / "scripts" / "run", "--version")
        self.assertEqual((done.returncode, done.stdout), (3, ""), done.stderr)
        verb, *formulae = (self.dir / "asked").read_text().split()
        manual = (ROOT / "docs" / "how-to" / "install.md").read_text()
        self.assertIn(f"brew {verb} {' '.join(sorted(formulae))}\n", manual)

    def test_without_homebrew_run_says_what_to_install(self) -> None:
        done = self.execute(ROOT / "scripts" / "run", "--version")
        self.assertEqual(done.returncode, 3)
        self.assertRegex(done.stderr, "install Homebrew, and then: brew install .*gmp-ecm")

    def test_the_memory_limits_the_number_of_compilers(self) -> None:
        self.program("getconf", "echo 10")
        self.program("sysctl", f'[ "$*" = "-n hw.memsize" ] && echo {16 << 30}')
        self.assertEqual(self.execute(*self.with_common("build_jobs")).stdout, "5\n")

    def test_the_build_is_locked_without_the_flock_program(self) -> None:
        is_locked = """perl -e 'exit flock STDIN, 6' <"$build/.lock" && echo locked || echo free"""
        done = self.execute(*self.with_common(f"(lock_build; {is_locked}); {is_locked}"))
        self.assertEqual(done.stdout.split(), ["locked", "free"], done.stderr)
