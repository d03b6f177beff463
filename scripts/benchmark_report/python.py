"""What a call from Python costs."""

from .measure import Results
from .names import PYTHON_CALLS, PYTHON_OBJECTS
from .render import duration, number, table


def calls(r: Results) -> list[str]:
    rows = []
    for name, work in PYTHON_CALLS.items():
        cpp, ours, theirs = (r.time(f"call/{who}/{name}") for who in ("cpp", "python", "cypari2"))
        extra = f"{round((ours - cpp) * 1e6)} µs"
        rows.append(
            [work, *map(duration, (cpp, ours)), extra, duration(theirs), number(theirs / ours)]
        )
    objects = []
    for name, work in PYTHON_OBJECTS.items():
        ours, theirs = (r.time(f"object/{who}/{name}") for who in ("python", "cypari2"))
        objects.append([work, duration(ours), duration(theirs), number(theirs / ours)])
    return [
        "## From Python",
        "This table shows what Python adds to the time of the same call from C++. The target is"
        " at most 20 µs. A call that may take long, such as the last, adds more, because it also"
        " starts a thread so that Ctrl-C can stop it. The ratio compares ecmath's package with"
        " cypari2, which is PARI's and has its `seadata` tables. All the calls are warm. They are"
        " measured in wall time, with C++ and Python in processes that take turns.",
        table(["Call", "C++", "Python", "Added", "cypari2", "Ratio"], rows),
        "The next operations act on objects that each side has made beforehand. For Curve25519"
        " and Ed25519, PARI adds the points on the equivalent Weierstrass curve. Its loop over"
        " curves runs inside GP.",
        table(["Operation", "Python", "cypari2", "Ratio"], objects),
    ]
