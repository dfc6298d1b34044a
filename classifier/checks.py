"""The check set: invented statements in minimal pairs. No model is ever trained on them."""

from functools import cache
from pathlib import Path

from classifier.examples import Example
from classifier.files import read_labelled


@cache
def check_set() -> tuple[Example, ...]:
    return tuple(read_labelled(Path(__file__).with_name("checks.tsv").read_bytes()).examples)
