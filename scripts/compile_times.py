#!/usr/bin/env python3
"""Prints, as a Markdown table, the CPU time to compile a small program for each entry header."""

import os
import subprocess
import sys

from check_sources import CXX, FLAGS

LIGHT_LIMIT = 3.0  # seconds, for the headers that need only the standard library
LIGHT_RUNS = 5  # of which the least counts: on a shared CPU, one run can be half as long again

# The header, whether it is one of those, and the body of main().
PROGRAMS = [
    (
        "field/binary_field.hpp",
        True,
        "binary_field<trinomial<233, 74>> k; return trace(inverse(k.x()));",
    ),
    (
        "field/prime_field.hpp",
        True,
        "const std::uint64_t p[]{101}; prime_field k(p); return is_zero(inverse(k.from_int(3)));",
    ),
    ("kummer/x25519.hpp", True, "return x25519::generate_key_pair().public_key[0];"),
    (
        "kummer/gaudry_schost.hpp",
        True,
        "return gaudry_schost().generate_key_pair().public_key.data()[0];",
    ),
    (
        "count/binary.hpp",
        False,
        "binary_field<> k({7, 1, 0}); (void)count_points(binary_curve(k, k.one(), k.x()));",
    ),
    ("count/point_counter.hpp", False, "(void)point_counter().count(curve_description{});"),
    ("generate/binary.hpp", False, 'generate_curve(binary_field<>({17, 3, 0}), {}, "seed");'),
    ("generate/prime.hpp", False, 'generate_curve(make_prime_field(65537), {}, "seed");'),
    (
        "generate/cm.hpp",
        False,
        'generate_cm_curve(chosen_uv{.bits = 256, .discriminant = 1000003}, {}, "seed");',
    ),
    ("audit/audit.hpp", False, "audit_curve(curve_description{});"),
    ("io/read.hpp", False, 'parse_curves("{}");'),
    ("ecmath.hpp", False, ""),
]


def seconds(program: str) -> float:
    before = os.times()
    command = [*CXX, *FLAGS, "-O2", "-w", "-c", "-x", "c++", "-", "-o", os.devnull]
    subprocess.run(command, input=program, text=True, check=True)
    after = os.times()
    return (
        after.children_user + after.children_system - before.children_user - before.children_system
    )


def main() -> int:
    status = 0
    print("| Header | Included (s) | Used, at -O2 (s) |\n|---|---|---|")
    for header, is_light, body in PROGRAMS:
        start = f"#include <ecmath/{header}>\nusing namespace ecmath;\n"
        programs = (f"{start}int main() {{ {text} }}" for text in ("", body))
        runs = LIGHT_RUNS if is_light else 1
        alone, used = (min(seconds(program) for _ in range(runs)) for program in programs)
        print(f"| `{header}` | {alone:.1f} | {used:.1f} |", flush=True)
        if is_light and used > LIGHT_LIMIT:
            print(f"{header} takes over {LIGHT_LIMIT} s", file=sys.stderr)
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
