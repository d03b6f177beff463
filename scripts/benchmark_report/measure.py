"""Which cases run together, and their results."""

import json
import math
import os
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Group:
    """The cases of one process. A ratio is taken within a group, but for the largest counts."""

    name: str
    full: str
    quick: str | None
    seconds: float = 0.1
    repetitions: int = 1


NIST = "(163|233|283|409|571)"
COUNT = f"count(_first)?/(ecmath(_portable|_avx2|_avx512)?|pari)/{NIST}|zq_product/.*"
LIFTER = "count/ecmath_(harley|msst|sst|agm.*|satoh_fgh)"
LADDERS = "(x25519|kummer|ecdh_binary).*"
TABLES = "(field|point|scalar)_.*"
TABLE_3 = "(count|sift)_binary_methods/.*/(155|196)"
PRIME_SIDES = "(ecmath(_avx2)?(_cold)?|pari)"
MULTIPLES = "(multiply_prime|multiply_g2|add_points)/.*"
POLYNOMIALS = "polynomial_(product|factors|roots)/(ecmath_avx2|ntl)"
GROUP_WORK = "(weil|tate)_pairing|isogeny_(chain|codomain|image)|modpoly"
GROUPS = [
    Group("count", COUNT, COUNT, 0.1, 7),
    Group(
        "lifters",
        f"{LIFTER}/.*|(lift|norm)/.*",
        f"{LIFTER}/(31|113|163|23.|283)|(lift|norm)/.*/...",
        0.03,
        3,
    ),
    # Each of these runs alone, so that the process's peak memory is its own.
    *[
        Group(f"{who}-{n}", f"{job}/{who}/{n}", f"{job}/{who}/{n}" if n <= 2003 else None, 0.5)
        for n in (163, 571, 1009, 2003, 3001, 8009)
        for job, who in (("count_first", "ecmath"), ("count", "pari"))
    ],
    Group(
        "search",
        "generate(_threads|_first)?/(ecmath(_.|_avx2)?|pari)/.*",
        "generate/(ecmath|pari)/163.*",
    ),
    Group("early-abort", "early_abort.*|ten_thousand.*", "early_abort.*|ten_thousand.*/163.*"),
    Group("ladders", LADDERS, LADDERS, 0.02, 9),
    Group("fields", TABLES, TABLES, 0.005, 5),
    Group(
        "cm",
        "(cm_curve|hilbert|weber)/.*",
        "(cm_curve|hilbert|weber)/.*/(1000003|39608|10055|601103)",
        1,
    ),
    Group("cm-tables", "cm_table.*", "cm_table[23].*", 0.05),
    Group(
        "prime",
        f"(count|generate)_prime/{PRIME_SIDES}/(192|256)",
        "count_prime/(ecmath|pari)/(192|256)",
        repetitions=3,
    ),
    Group(
        "prime-long",
        f"(count_prime|generate_montgomery)/{PRIME_SIDES}/(255|384)|count_special/.*",
        None,
    ),
    Group("extension", f"count_extension/.*|{TABLE_3}", "count_extension/.*/(3_163|5_71|7_101)"),
    Group("genus2", "genus2_.*", "genus2_(prime_order|twist_secure)/.*"),
    Group("jacobians", "(jacobian|divisor)_.*", "jacobian_binary/.*/(166|254)|divisor_.*"),
    Group("proofs", "(prove|verify)/.*/(256|521|1024|2048)|brainpool/.*", "(prove|verify)/.*/256"),
    Group("nums", "nums/.*", None),
    Group("analysis", "(info|isogenies|cycle|standard_polynomial)/.*", "(isogenies|cycle)/.*"),
    Group("words", "(count_word|traces)/.*", "(count_word|traces)/.*/(11|20|32|40)", 0.05, 2),
    Group("multiples", MULTIPLES, MULTIPLES, 0.02, 3),
    Group("polynomials", f"{POLYNOMIALS}/.*", f"{POLYNOMIALS}/.*/100", 0.03),
    Group("factoring", "factor/.*", "factor/.*/(128|176)"),
    Group("group", f"({GROUP_WORK})/.*|log/.*/(44|40_in_.*)", f"({GROUP_WORK})/.*"),
    Group("long-logs", "log/.*/(48|48_in_.*|56)", None),
    Group("sweep", "sweep_.*", "sweep_multiply/.*", 0.02),
    Group("python", "call/.*", "call/.*"),
    Group("tool", "tool_.*", None),
    Group("audit", "(audit|read)/.*", "(audit|read)/.*"),
]


def run_group(build: Path, group: Group, quick: bool, store: Path) -> None:
    cases = group.quick if quick else group.full
    if cases is None:
        return
    print(f"measuring {group.name}", file=sys.stderr)
    repetitions = (group.repetitions + 2) // 3 if quick else group.repetitions
    options = {
        "filter": f"^({cases})$",
        "min_time": group.seconds,
        "repetitions": repetitions,
        "enable_random_interleaving": "true",
        "format": "json",
    }
    program = str(build / "bench" / "ecmath-bench")
    command = [program, *(f"--benchmark_{key}={value}" for key, value in options.items())]
    scripts = Path(__file__).parents[2] / "bench"
    if group.name == "python":
        command = [sys.executable, str(scripts / "python_calls.py"), program]
    elif group.name == "tool":
        command = [sys.executable, str(scripts / "tool_runs.py"), str(build / "tool" / "ecmath")]
    variables = os.environ | {"PYTHONPATH": str(build / "python")}
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True, env=variables, check=False)
    if done.returncode != 0:
        sys.exit(
            f"the group {group.name} failed with status {done.returncode}: no report is written"
        )
    # The program prints nothing if a rival that was not built leaves the group empty.
    (store / f"{group.name}.json").write_text(done.stdout or "{}")


def _by_numbers(name: str) -> str:
    return re.sub(r"\d+", lambda m: m[0].zfill(12), name)


class Results:
    """The best repetition of each case. What did not run is NaN, which every formula passes on."""

    def __init__(self, store: Path) -> None:
        self.context: dict[str, Any] = {}
        self.cases: dict[str, dict[str, Any]] = {}
        self.alone: dict[str, dict[str, Any]] = {}
        self.skipped: dict[str, str] = {}
        for group in GROUPS:
            path = store / f"{group.name}.json"
            data = json.loads(path.read_text()) if path.exists() else {}
            self.context |= data.get("context", {})
            kept = self.alone if re.fullmatch(r"\w+-\d+", group.name) else self.cases
            for run in data.get("benchmarks", []):
                self._keep(run, kept)

    def _keep(self, run: dict[str, Any], kept: dict[str, dict[str, Any]]) -> None:
        name = re.sub(r"/(iterations:\d+|real_time)", "", run["run_name"])
        if run.get("error_occurred"):
            self.skipped[name] = run["error_message"]
        elif run["run_type"] == "iteration":
            kept[name] = max(run, kept.get(name, run), key=lambda r: r["items_per_second"])

    def time(self, name: str) -> float:
        """Seconds for one item."""
        return 1 / self.counter(name, "items_per_second")

    def ran(self, name: str) -> bool:
        return name in self.cases or name in self.alone

    def names(self) -> list[str]:
        """Those of all the cases that ran."""
        return sorted(self.cases | self.alone, key=_by_numbers)

    def counter(self, name: str, key: str) -> float:
        run = self.cases.get(name, {})
        return float(run.get(key, self.alone.get(name, {}).get(key, math.nan)))

    def process_mb(self, name: str) -> float:
        return float(self.alone.get(name, {}).get("process_mb", math.nan))

    def names_below(self, prefix: str) -> list[str]:
        """What follows JOB/WHO in the names that ran, with their numbers in order."""
        names = [
            name.removeprefix(prefix + "/") for name in self.cases if name.startswith(prefix + "/")
        ]
        return sorted(names, key=_by_numbers)

    def sizes(self, prefix: str) -> list[int]:
        """The sizes at which JOB/WHO ran."""
        names = [n.rpartition("/") for n in self.cases | self.alone]
        return sorted(int(size) for head, _, size in names if head == prefix)
