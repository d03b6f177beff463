"""Usage: tool_runs.py PATH_OF_ECMATH

Times whole runs of the tool and of gp on files of seeded random curves, in CPU time on one thread.
The tool has its AVX2 back end forced, if the CPU has it, and its modular polynomials on disk.
Prints Google Benchmark's JSON, and fails if an answer differs.
"""

import json
import random
import resource
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

TOOL = sys.argv[1]
ROUNDS = 3
SEARCHED_CURVES = 200  # as in generate.cpp, whose rival serves here too
FILES = {  # the field, and the number of curves
    "prime_32": ("4294967291", 20000),
    "prime_256": ("2^256-189", 6),
    "2_163": ("2^163", 500),
    "2_233": ("2^233", 250),
    "2_283": ("2^283", 150),
    "2_571": ("2^571", 30),
    "5_71": ("5^71", 200),
    "babybear_7": ("2013265921^7", 6),
}


def run(command: Sequence[object], rounds: int = 1) -> tuple[float, str]:
    """The least CPU time of a command, and its output."""
    times = []
    for _ in range(rounds):
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        done = subprocess.run(
            list(map(str, command)), stdin=subprocess.DEVNULL, capture_output=True, check=True
        )
        times.append(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before)
    return min(times), done.stdout.decode()


def terms(coefficients: Sequence[int]) -> list[dict[str, Any]]:
    return [{"power": i, "coeff": hex(c)} for i, c in enumerate(coefficients) if c]


def write_curves(field_text: str, count: int, curves: Path, script: Path) -> None:
    """The same curves as std-curves JSON, and as a GP script that prints their orders."""
    sample = [TOOL, "convert", "--field", field_text, "--a", 1, "--b", 3, "--format", "json"]
    field = json.loads(run(sample)[1])["field"]
    p = int(field.get("p") or field.get("base", "2"), 0)
    degree = field.get("degree", 1)
    modulus = "+".join(f"{int(t['coeff'], 0)}*t^{t['power']}" for t in field.get("poly", []))
    draw = random.Random(field_text).randrange

    pairs: list[list[Any]]
    written: list[list[Any]]
    if field["type"] == "Extension":
        pairs = [[[draw(p) for _ in range(degree)] for _ in "ab"] for _ in range(count)]
        written = [[{"poly": terms(c)} for c in pair] for pair in pairs]
        curve = "[subst(Polrev(c[1]), x, g), subst(Polrev(c[2]), x, g)], g"
    else:
        pairs = [[draw(1, p**degree) for _ in "ab"] for _ in range(count)]
        written = [[{"raw": hex(c)} for c in pair] for pair in pairs]
        a, b = (f"subst(Pol(binary(c[{i}])), x, g)" for i in (1, 2))
        curve = f"[1, {a}, 0, 0, {b}], g" if p == 2 else f"c, {p}"

    objects = (
        {"field": field, "form": "Weierstrass", "params": {"a": a, "b": b}} for a, b in written
    )
    curves.write_text("".join(json.dumps(one) + "\n" for one in objects))
    generator = f"g = ffgen(Mod(1, {p}) * ({modulus}));\n" if modulus else ""
    script.write_text(f"{generator}foreach({pairs}, c, print(ellcard(ellinit({curve}))))\n")


def main() -> None:
    has_avx2 = subprocess.run(
        [TOOL, "count", "B-163", "--backend", "avx2"], capture_output=True, check=False
    )
    settings = ["--threads", 1, "--backend", "avx2" if has_avx2.returncode == 0 else "auto"]
    rates = {}
    with tempfile.TemporaryDirectory() as folder:
        curves, script = Path(folder, "curves.json"), Path(folder, "curves.gp")
        for name, (field, count) in FILES.items():
            write_curves(field, count, curves, script)
            command = [TOOL, "count", curves, "--cache-dir", folder, "--format", "json"]
            ours, results = run([*command, *settings], ROUNDS)
            gp = ["gp", "-qf", "-s", "512M", "--default", "nbthreads=1", script]
            theirs, orders = run(gp, ROUNDS if name == "prime_32" else 1)
            if [json.loads(line)["points"] for line in results.splitlines()] != orders.split():
                sys.exit(f"the tool and gp disagree over {field}")
            rates[f"tool_count/ecmath/{name}"] = count / ours
            rates[f"tool_count/pari/{name}"] = count / theirs
    for degree in (163, 233):
        search = ["--field", f"2^{degree}", "--seed", "benchmark", "--count", SEARCHED_CURVES]
        seconds, _ = run([TOOL, "generate", *search, "--format", "json", *settings], ROUNDS)
        rates[f"tool_generate/ecmath/{degree}"] = SEARCHED_CURVES / seconds
    cases = [
        {"run_name": name, "run_type": "iteration", "items_per_second": rate}
        for name, rate in rates.items()
    ]
    print(json.dumps({"benchmarks": cases}))


main()
