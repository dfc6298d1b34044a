"""The flat run of lines that Formex and HTML are both read into."""

from dataclasses import dataclass
from enum import Enum, auto

from regwatch.law.readers.blocks import Marks


class Kind(Enum):
    TEXT = auto()
    ROW = auto()
    HEADING = auto()  # of whatever it stands in
    ARTICLE = auto()  # "Article 3"
    DIVISION = auto()  # "CHAPTER II"
    ANNEX = auto()  # "ANNEX I"
    FINAL = auto()  # text after the last article
    FOOTNOTE = auto()
    TITLE = auto()  # of the act


@dataclass(slots=True)
class Line:
    kind: Kind
    words: str  # empty where only a mark is left of deleted text
    marks: Marks = ()
    quoted: bool = False
    certain: bool = True  # the markup says that this heading is the act's own, and no quoted one
