"""The labels that the project keeps, and which acts are held out of training."""

import csv
from collections.abc import Iterable
from dataclasses import astuple, dataclass, fields
from functools import cache
from pathlib import Path

LABELS_FILE = Path(__file__).with_name("labels.tsv")
HELD_OUT_FILE = Path(__file__).with_name("held_out.tsv")


@dataclass(frozen=True, order=True)
class Entry:
    act: str
    version: str
    provision: str
    fingerprint: str
    label: str  # this and the sample are as in classifier.dataset.Record
    sample: str


def _rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def entries(path: Path = LABELS_FILE) -> list[Entry]:
    return [Entry(**row) for row in _rows(path)]


def write_entries(rows: Iterable[Entry], path: Path) -> None:
    table = [[field.name for field in fields(Entry)], *map(astuple, sorted(rows))]
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter="\t", lineterminator="\n").writerows(table)


@cache
def _held_out() -> dict[str, str]:
    return {row["act"]: row["part"] for row in _rows(HELD_OUT_FILE)}


def part_of(act: str) -> str:
    """Which of "train", "tuning", "calibration" and "test" all of an act belongs to."""
    return _held_out().get(act, "train")
