"""Invented training statements, in wording that the labelled acts are short of."""

from pathlib import Path

from classifier.examples import Example
from classifier.files import read_labelled


def invented_examples() -> list[Example]:
    files = sorted(Path(__file__).parent.glob("*.tsv"))
    return [example for file in files for example in read_labelled(file.read_bytes()).examples]
