"""Table rows, in which a value's column is its meaning."""

from collections.abc import Sequence
from typing import NamedTuple

from regwatch.law.document import CELL_BREAK
from regwatch.law.readers.blocks import tidy
from regwatch.law.readers.markup import Element

# One attribute can claim any width. Past this column, cells only follow each other.
MAX_COLUMNS = 100


class Row(NamedTuple):
    words: str
    columns: str  # see `Statement.columns`


class Grid:
    """Lays out rows one after another, remembering the cells that reach down into the next."""

    def __init__(self) -> None:
        self._group: Element | None = None
        self._reaching: dict[int, tuple[int, str]] = {}  # by column: the rows left, and its sign

    def row(self, row: Element, cells: Sequence[tuple[Element, str]]) -> Row:
        """The cells' words as one line, where an empty cell keeps its place."""
        if (group := row.getparent()) is not self._group:
            self._group, self._reaching = group, {}
        above = self._reaching
        columns = {at: sign for at, (_, sign) in above.items()}
        self._reaching = {at: (left - 1, sign) for at, (left, sign) in above.items() if left > 1}
        texts: list[str] = []
        at = 0
        for cell, words in cells:
            # Formex numbers its cells, and so may leave out an empty one.
            first = min(_count(cell, "COL") - 1, MAX_COLUMNS)
            while at < first or at in above:
                if at not in above:
                    texts.append("")
                at += 1
            texts.append(words)
            height = _count(cell, "ROWSPAN")
            start, at = at, min(at + _count(cell, "COLSPAN"), MAX_COLUMNS)
            for column in range(start, at):
                columns[column] = "." if not words else "x" if column == start else "-"
                if height > 1:
                    self._reaching[column] = height - 1, "^" if words else "."
        layout = "".join(columns.get(at, ".") for at in range(max(columns, default=-1) + 1))
        return Row(tidy(CELL_BREAK.join(texts)).rstrip("| "), layout)


def _count(cell: Element, name: str) -> int:
    """Formex writes the name in capitals, and HTML does not."""
    value = cell.get(name) or cell.get(name.lower()) or ""
    return max(1, int(value[:6])) if value.isdecimal() else 1
