"""Where in an act a report's changes fall."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from math import log1p
from typing import NamedTuple

from regwatch.acts.models import Placement
from regwatch.analysis.reading import Group
from regwatch.law.changes import Kind
from regwatch.reports.models import Report

LEAST_SCALE = 5  # changes: so that a single one does not look like a rewrite
NAMED_SHARE = 0.04  # of the map's width: a narrower division has no room for its name


@dataclass
class Stop:
    """A changed provision, with those of its changes that the filters leave."""

    position: int
    key: str
    kind: str
    citation: str
    heading: str
    page: int = 0
    changes: int = 0
    duties: int = 0


class Column(NamedTuple):
    stop: Stop
    x: str
    width: str
    height: str
    duty_height: str


class Division(NamedTuple):
    name: str
    x: str
    width: str
    named: bool


class Map(NamedTuple):
    columns: list[Column]
    divisions: list[Division]
    size: int


def stops(report: Report, listed: Sequence[tuple[int, int, int]], per_page: int) -> list[Stop]:
    """`listed` holds the id, provision and group of each change, in the order shown."""
    rows = report.provisions.values_list("pk", "position", "key", "kind", "citation", "heading")
    found = {row[0]: Stop(*row[1:]) for row in rows}
    for index, (_, provision, group) in enumerate(listed):
        stop = found[provision]
        stop.page = stop.page or index // per_page + 1
        stop.changes += 1
        stop.duties += group <= Group.REMOVED_DUTY
    return list(found.values())


def act_map(report: Report, changed: list[Stop]) -> Map | None:
    places = _places(report, changed)
    if not (places and changed):
        return None
    size = len(places)
    index_of = {key: index for index, (key, _) in enumerate(places)}
    tallest = log1p(max(LEAST_SCALE, *(stop.changes for stop in changed)))
    width = f"{min(max(80 / size, 0.25), 3):.2f}%"
    columns = []
    for stop in changed:
        if stop.changes and stop.key in index_of:
            height = 100 * log1p(stop.changes) / tallest
            x = _share(index_of[stop.key] + 0.1, size)
            duties = height * stop.duties / stop.changes
            columns.append(Column(stop, x, width, f"{height:.0f}%", f"{duties:.0f}%"))
    divisions, start = [], 0
    for name, run in groupby(places, lambda place: place[1].partition(",")[0]):
        length = len(list(run))
        named = length / size >= NAMED_SHARE
        divisions.append(Division(name, _share(start, size), _share(length, size), named))
        start += length
    return Map(columns, divisions, size)


def _places(report: Report, changed: list[Stop]) -> list[tuple[str, str]]:
    """Each provision's key and division, with removed ones back where they stood."""
    new = _contents(report.new_version_id)
    if not any(stop.kind == Kind.REMOVED for stop in changed):
        return new
    index_of = {key: index for index, (key, _) in enumerate(new)}
    ranked, last = list(enumerate(new)), -1
    for key, division in _contents(report.old_version_id):
        if key in index_of:
            last = index_of[key]
        else:
            ranked.append((last, (key, division)))
    return [place for _, place in sorted(ranked, key=lambda entry: entry[0])]


def _contents(version_id: int | None) -> list[tuple[str, str]]:
    if version_id is None:
        return []
    placed = Placement.objects.filter(version=version_id)
    return list(placed.values_list("provision__key", "provision__division"))


def _share(part: float, whole: int) -> str:
    return f"{100 * part / whole:.2f}%"
