"""Numbers, Markdown tables and SVG plots."""

import math
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import matplotlib as mpl
from matplotlib.figure import Figure

mpl.rcParams |= {"svg.hashsalt": "ecmath", "svg.fonttype": "none", "font.size": 9}


def number(value: float) -> str:
    """Three significant digits, or a dash for what did not run."""
    if math.isnan(value):
        return "-"
    return f"{value:,.0f}" if value >= 99.5 else f"{value:.3g}"


def duration(seconds: float) -> str:
    for unit, size in (("s", 1), ("ms", 1e-3), ("µs", 1e-6), ("ns", 1e-9)):
        if seconds >= size or (unit == "ns" and not math.isnan(seconds)):
            return f"{number(seconds / size)} {unit}"
    return "-"


def table(header: Sequence[object], rows: Iterable[Sequence[object]]) -> str:
    title, *body = ("| " + " | ".join(map(str, line)) + " |" for line in (header, *rows))
    return "\n".join([title, "|---" * len(header) + "|", *body])


def _save(figure: Figure, axes: Any, path: Path, title: str) -> str:
    axes.set_title(title)
    axes.set_axisbelow(True)
    axes.legend(loc="upper left", bbox_to_anchor=(1.01, 1), frameon=False)
    figure.savefig(path, metadata={"Date": None})
    return f"![{title}]({path.parent.name}/{path.name})"


def line_plot(
    path: Path, title: str, labels: tuple[str, str], series: Mapping[str, Mapping[int, float]]
) -> str:
    """On logarithmic axes. Returns the Markdown that shows it."""
    figure = Figure(figsize=(8, 4), layout="constrained")
    axes = figure.add_subplot(xscale="log", yscale="log", xlabel=labels[0], ylabel=labels[1])
    for name, points in series.items():
        style: dict[str, Any] = {"color": "black", "linestyle": "--"} if name == "PARI" else {}
        axes.plot(list(points), list(points.values()), marker="o", ms=3, label=name, **style)
    ticks = sorted({x for points in series.values() for x in points})
    ticks = [x for x, before in zip(ticks, [0, *ticks], strict=False) if x > 1.18 * before]
    axes.set_xticks(ticks, [str(x) for x in ticks])
    axes.set_xticks([], minor=True)
    axes.grid(alpha=0.3)
    return _save(figure, axes, path, title)


def bar_plot(
    path: Path,
    title: str,
    label: str,
    groups: Sequence[str],
    series: Mapping[str, Sequence[float]],
    scale: str = "linear",
) -> str:
    figure = Figure(figsize=(8, 3.6), layout="constrained")
    axes = figure.add_subplot(ylabel=label, yscale=scale)
    width = 0.8 / len(series)
    for i, (name, values) in enumerate(series.items()):
        places = [g - 0.4 + (i + 0.5) * width for g in range(len(groups))]
        axes.bar(places, values, width, label=name)
    axes.set_xticks(range(len(groups)), groups)
    axes.grid(axis="y", alpha=0.3)
    return _save(figure, axes, path, title)
