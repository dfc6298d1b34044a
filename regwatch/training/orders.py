"""What passes between a worker and the process that trains for it, as two JSON files."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Self

from classifier import Prediction
from classifier.examples import Example
from regwatch.training.comparison import Trial, Verdict
from regwatch.training.options import Options
from regwatch.training.rules import Rule

ORDER, OUTCOME, CANDIDATE = "order.json", "outcome.json", "candidate"


@dataclass(frozen=True)
class Order:
    options: Options
    parent: str  # its folder
    parent_learnt: list[str]  # digests of the sets of corrections that the parent has learnt
    corrections: list[Example]  # each reviewer's latest
    uploaded: list[Example]
    stored: list[str]  # in no order, so that its beginning is a fair sample
    parent_rules: list[Rule] = field(default_factory=list)  # those that the parent follows
    dataset: str = ""
    general_vectors: str = ""

    def write(self, folder: Path) -> None:
        _write(self, folder / ORDER)

    @classmethod
    def read(cls, folder: Path) -> Self:
        fields = json.loads((folder / ORDER).read_bytes())
        for name in ("corrections", "uploaded"):
            fields[name] = [Example(row["text"], tuple(row["target"])) for row in fields[name]]
        fields["parent_rules"] = list(map(Rule.from_json, fields["parent_rules"]))
        return cls(**fields | {"options": Options(**fields["options"])})


@dataclass(frozen=True)
class Outcome:
    verdict: Verdict
    grounds: list[str]
    notes: list[str]
    rules: list[Rule]  # found in this run
    inherited: list[Rule]
    trials: list[Trial]
    learnt: str
    learnt_without_file: str  # what the next run has to learn, unless there is news
    predictions: list[Prediction]  # for the order's stored statements; none if nothing was trained

    def write(self, folder: Path) -> None:
        _write(self, folder / OUTCOME)

    @classmethod
    def read(cls, folder: Path) -> Self:
        fields = json.loads((folder / OUTCOME).read_bytes())
        fields["verdict"] = Verdict(fields["verdict"])
        for name in ("rules", "inherited"):
            fields[name] = list(map(Rule.from_json, fields[name]))
        fields["trials"] = [Trial(**row) for row in fields["trials"]]
        fields["predictions"] = [Prediction(**row) for row in fields["predictions"]]
        return cls(**fields)


def _write(value: Any, path: Path) -> None:
    path.write_text(json.dumps(asdict(value)), encoding="utf-8")
