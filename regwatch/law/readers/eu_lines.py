"""The flat run of lines that Formex and HTML are both read into."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from enum import Enum, auto

from regwatch.law.document import Amendment, Marks
from regwatch.law.readers.blocks import LONGEST_JOIN, tidy, unique
from regwatch.law.readers.markup import Element
from regwatch.law.readers.tables import Grid

# A note's number shifts with every note before it, but that a cell has a note is part of the law.
TABLE_NOTE = " (*)"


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
    columns: str = ""
    indent: tuple[str, ...] = ()


class LineWriter(ABC):
    """Collects text into lines as a reader walks its markup."""

    def __init__(self) -> None:
        self.lines: list[Line] = []
        self._pieces: list[str] = []
        self._marks: list[Amendment] = []
        self._number = ""  # or a defined term; it waits for the words that follow it
        self._kind = Kind.TEXT  # what an ordinary paragraph is, here
        self._quoted = False
        self._flat = False  # within a cell, a title or a note, all is one line
        self._table_notes: set[str] = set()
        self._grid = Grid()
        self._indent: tuple[str, ...] = ()

    @abstractmethod
    def _children(self, element: Element) -> None:
        """Reads all that is in an element."""

    def _clean(self, text: str) -> str:
        return tidy(text)

    def _flatten(self, element: Element) -> str:
        outer = self._pieces, self._flat
        self._pieces, self._flat = [], True
        self._children(element)
        words = self._clean("".join(self._pieces))
        self._pieces, self._flat = outer
        return words

    def _list_item(self, element: Element) -> None:
        self._indent += (str(element.tag),)
        self._children(element)
        self._end_line()
        self._indent = self._indent[:-1]

    def _end_line(self) -> None:
        if self._flat:
            self._pieces.append(" ")
        elif self._pieces or self._marks:
            words = self._clean("".join(self._pieces))
            self._pieces.clear()
            self._add(self._kind, words)

    def _add_number(self, number: str) -> None:
        if len(self._number) > LONGEST_JOIN:
            self._end_number()
        self._number += f"{number} "

    def _end_number(self) -> None:
        """Gives a line to a number or a term that no words followed."""
        number, self._number = tidy(self._number), ""
        if number:
            self.lines.append(Line(Kind.TEXT, number, (), self._quoted))

    def _add(self, kind: Kind, words: str, certain: bool = True, columns: str = "") -> None:
        if not words:
            # Only the mark of a deletion has no words to come.
            if deleted := [mark for mark in self._marks if mark.action == "deleted"]:
                self.lines.append(Line(Kind.TEXT, "", unique(deleted), self._quoted))
            if not self._number:
                self._marks = []
            return
        if kind is Kind.ROW:
            self._end_number()
        elif self._number:
            words, self._number = tidy(self._number + words), ""
        marks, self._marks = unique(self._marks), []
        self.lines.append(Line(kind, words, marks, self._quoted, certain, columns, self._indent))
