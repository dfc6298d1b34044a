"""A data set on disk: labelled statements, split by act, and unlabelled ones. Free of torch."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

from classifier.examples import Example, merge

LABELLED = "statements.jsonl"
UNLABELLED = "unlabelled.txt"


@dataclass(frozen=True)
class Record:
    text: str
    label: str  # several, joined by commas, share the target
    sample: str  # how it was drawn: "random", "enriched", "uncertain" or "targeted"
    part: str  # "train", "tuning", "calibration" or "test"
    act: str
    version: str
    provision: str


@dataclass(frozen=True)
class Dataset:
    records: list[Record]
    unlabelled: list[str]  # from training acts only

    def examples(self, part: str, *samples: str) -> list[Example]:
        return [
            Example.labelled(record.text, *record.label.split(","))
            for record in self.records
            if record.part == part and (not samples or record.sample in samples)
        ]

    @property
    def train(self) -> list[Example]:
        return merge(self.examples("train"))

    @property
    def tuning(self) -> list[Example]:
        return self.examples("tuning")

    @property
    def calibration(self) -> list[Example]:
        """In the natural mix of labels."""
        return self.examples("calibration", "random")

    @property
    def test(self) -> list[Example]:
        """Without the statements that were drawn because a model hesitated over them."""
        return self.examples("test", "random", "enriched")

    @classmethod
    def read(cls, folder: Path) -> Self:
        try:
            records = [Record(**json.loads(line)) for line in read_lines(folder / LABELLED)]
            return cls(records, read_lines(folder / UNLABELLED))
        except (OSError, ValueError, TypeError) as error:
            raise ValueError(f"{folder} holds no readable data set: {error}") from error

    def write(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        write_lines(folder / UNLABELLED, (" ".join(text.split()) for text in self.unlabelled))
        write_lines(folder / LABELLED, (json.dumps(asdict(record)) for record in self.records))


def read_lines(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").splitlines()


def write_lines(path: Path, lines: Iterable[str]) -> None:
    draft = path.with_suffix(".part")
    draft.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    draft.replace(path)
