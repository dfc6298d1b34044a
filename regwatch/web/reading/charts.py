"""One small chart for each label, over an act's versions. Templates draw them in SVG."""

from collections.abc import Callable, Mapping, Sequence
from math import ceil
from typing import NamedTuple

from regwatch.acts.models import Version

MOST_TICKS = 6


class Line(NamedTuple):
    label: str
    points: str  # of steps, in a box of 100 by 100
    first: str
    last: str


class Chart(NamedTuple):
    lines: list[Line]
    marks: list[str]  # where each version begins
    ticks: list[tuple[str, Version]]
    table: list[tuple[Version, list[str]]]


def chart(
    values: Mapping[Version, Mapping[str, float]],
    labels: Sequence[str],
    shown: Callable[[float], str],
    top: float = 0,
) -> Chart | None:
    """Versions are equally wide, since years may pass between two and days between the next.

    Each line starts from zero, and has its own scale unless `top` gives them one.
    """
    if not values:
        return None
    width = 100 / len(values)
    lines = []
    for label in labels:
        series = [each.get(label, 0) for each in values.values()]
        heights = [100 - 96 * value / (top or max(series) or 1) for value in series]
        points = " ".join(
            f"{width * at:.2f},{y:.1f} {width * (at + 1):.2f},{y:.1f}"
            for at, y in enumerate(heights)
        )
        lines.append(Line(label, points, shown(series[0]), shown(series[-1])))
    marks = [f"{width * at:.2f}%" for at in range(len(values))]
    step = ceil(len(values) / MOST_TICKS)
    # A name needs a whole step to its right.
    ticks = list(zip(marks, values, strict=True))[: len(values) - step + 1 : step]
    table = [
        (version, [shown(each.get(label, 0)) for label in labels])
        for version, each in values.items()
    ]
    return Chart(lines, marks, ticks, table)
