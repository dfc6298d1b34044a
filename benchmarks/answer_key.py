"""The corpus's pairs of versions, and the provisions that its answer key says changed."""

import csv
import os
import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from regwatch.law import Document, read_path
from regwatch.law.changes import Comparison

SUFFIXES = {"formex": (".fmx4",), "html": (".xhtml", ".html"), "clml": (".xml",)}
# The key covers articles and UK numbered provisions, and nothing else that is compared.
KEYED = re.compile(r"article-|section-|schedule-\w+-paragraph-")


class Pair(NamedTuple):
    old: Path  # without a suffix
    new: Path
    changed: frozenset[str]
    either: frozenset[str]


class Verdict(NamedTuple):
    missed: set[str]
    false_alarms: set[str]
    unchanged: int


def corpus() -> Path:
    if not os.environ.get("REGWATCH_CORPUS"):
        raise SystemExit("Set REGWATCH_CORPUS to the folder of real acts.")
    return Path(os.environ["REGWATCH_CORPUS"])


def pairs(root: Path) -> Iterator[Pair]:
    for source in ("eu", "uk"):
        with (root / source / "expected-changes.tsv").open(encoding="utf-8") as file:
            for row in csv.DictReader(file, delimiter="\t"):
                old, new = (_path(root / source, row[side]) for side in ("old", "new"))
                yield Pair(old, new, *(frozenset(row[c].split()) for c in ("changed", "either")))


def _path(source: Path, version: str) -> Path:
    if source.name == "uk":
        return source / "clml" / version
    return source / "acts" / f"3{version[1:].partition('-')[0]}" / version


def file_of(version: Path, *formats: str) -> Path | None:
    files = (Path(f"{version}{suffix}") for name in formats for suffix in SUFFIXES[name])
    return next((file for file in files if file.exists()), None)


@lru_cache(maxsize=4)  # a pair's new version is the next pair's old
def document(file: Path) -> Document:
    return read_path(file)


def judge(pair: Pair, old: Document, new: Document, comparison: Comparison) -> Verdict:
    reported = {id.lower() for p in comparison.provisions for id in (p.id, p.old_id)}
    keyed = {p.id.lower() for p in old.provisions + new.provisions if KEYED.match(p.id)}
    unchanged = keyed - pair.changed - pair.either
    return Verdict(set(pair.changed - reported), reported & unchanged, len(unchanged))
