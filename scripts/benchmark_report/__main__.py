import argparse
from pathlib import Path

from . import binary, curves, extensions, genus_two, jobs, python, readme, summary
from .measure import GROUPS, Results, run_group

ROOT = Path(__file__).resolve().parents[2]


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/report")
    parser.add_argument("--build", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--output", type=Path, required=True, help="where to write benchmarks.md")
    parser.add_argument("--quick", action="store_true", help="leave out the slowest cases")
    parser.add_argument(
        "--only",
        nargs="*",
        choices=[group.name for group in GROUPS],
        help="measure these groups again, and keep the last results of the others",
    )
    args = parser.parse_args()

    store = args.build / ("results-quick" if args.quick else "results")
    store.mkdir(exist_ok=True)
    for group in GROUPS:
        if args.only is None or group.name in args.only:
            run_group(args.build, group, args.quick, store)
    results = Results(store)

    plots = args.output / "plots"
    plots.mkdir(parents=True, exist_ok=True)
    sections = [
        summary.introduction(results, args.quick),
        summary.targets(results),
        jobs.other_jobs(results),
        binary.counting(results, plots),
        binary.searching(results),
        binary.field_arithmetic(results, plots),
        binary.scalar_multiplication(results, plots),
        curves.ladders(results, plots),
        curves.complex_multiplication(results, plots),
        extensions.genus_two(results),
        genus_two.counting(results, plots),
        extensions.counting(results, plots),
        python.calls(results),
        curves.other_work(results),
    ]
    page = args.output / "benchmarks.md"
    page.write_text("\n\n".join(part for section in sections for part in section) + "\n")
    print(f"wrote {page}")
    if args.output.resolve() == ROOT / "docs" and not args.quick:
        readme.update(ROOT / "README.md", results)
        print("wrote the figures of README.md")


main()
