"""The statements that benchmarks.retraining stores, corrects and scores on."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from random import Random

from classifier.examples import Example
from classifier.text import key
from regwatch.dataset.catalogue import part_of
from regwatch.law import UnreadableDocument, read_path


@dataclass(frozen=True)
class Material:
    ours: list[str]  # from the acts that the team is taken to watch, shuffled
    others: list[str]  # from acts that it has never seen
    test: list[Example]  # labelled, from acts that the classifier was not trained on
    hard: list[Example]  # from the same acts, drawn because a model hesitated over them


def material(corpus: Path) -> Material:
    ours, others = {}, {}
    for number, (act, texts) in enumerate(_acts(corpus)):
        watched = part_of(act) == "train" and number % 4
        (ours if watched else others).update((key(text), text) for text in texts)
    shuffled = list(ours.values())
    Random(0).shuffle(shuffled)
    lines = (corpus / "labels/statements.jsonl").read_text(encoding="utf-8").splitlines()
    rows = [
        (
            part_of(_act_of(row["version"])),
            row["sample"],
            Example.labelled(row["text"], row["label"]),
        )
        for row in map(json.loads, lines)
    ]
    return Material(
        shuffled,
        [text for found, text in others.items() if found not in ours],
        [e for part, sample, e in rows if part != "train" and sample != "uncertain"],
        [e for part, sample, e in rows if part != "train" and sample == "uncertain"],
    )


def _acts(corpus):
    """The fullest version of each act, without its tables."""
    for folder in sorted([*corpus.glob("eu/acts/*"), *corpus.glob("uk/clml/*")]):
        paths = [*folder.glob("*.fmx4")] or [*folder.glob("*ml")]
        try:
            document = read_path(max(paths, key=_size))
        except UnreadableDocument, ValueError:
            continue
        statements = (s for p in document.provisions for s in p.statements)
        yield document.act, [s.text for s in statements if s.role != "row" and not s.quoted]


def _size(path):
    return sum(file.stat().st_size for file in (path.iterdir() if path.is_dir() else [path]))


def _act_of(version):
    if re.match(r"\d", version):
        return re.sub(r"^0", "3", version.split("-")[0])
    return version.split("/")[0].replace("-", "/")
