"""Reading a list of acts as people paste it, or save it from a spreadsheet.

No header is needed: the column of acts is the one in which most cells name an act.
"""

import io
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache

from classifier.tables import SEPARATORS, csv_rows, decoded
from regwatch.jobs.watch import identify
from regwatch.law.identifiers import InvalidIdentifier

MAX_BYTES = 2_000_000
MAX_ROWS = 2_000
MAX_COLUMNS = 100
_SAMPLE = 100  # rows from which the separator and the column are told
_HEADING = re.compile(r"(?:act )?(?:celex(?: n\w*\.?)?|identifier|id|url|link)", re.IGNORECASE)
# A bullet or a number from a word processor's list, or Excel's ="..." for keeping text as text.
_DECORATION = re.compile(r"^(?:[-*•·–]\s+|•|\d{1,4}[.)]\s+|=(?=\"))")

type Table = list[tuple[int, list[str]]]  # the rows that are not blank, with their line numbers


class UnreadableList(ValueError):
    """Nothing can be taken from it. The message names the cause."""


@dataclass(frozen=True)
class Row:
    line: int
    given: str
    act: str = ""
    problem: str = ""  # with neither an act nor a problem, it is a title or a header


def decode(data: bytes) -> str:
    if (text := decoded(data)) is None:
        raise UnreadableList("The file is not text. In your spreadsheet, save it as CSV.")
    return text


def read_watchlist(text: str) -> list[Row]:
    lines = io.StringIO(text, newline=None).readlines()
    # One act a line comes first, as an address or a citation may hold a comma of its own.
    whole = [(number, [line.strip()]) for number, line in enumerate(lines, 1) if line.strip()]
    if len(whole) > 10 * MAX_ROWS:
        raise _too_long()
    read = cache(_read)
    tables = [whole, *(_split(lines, separator) for separator in SEPARATORS)]
    table, column = max(
        ((table, column) for table in tables for column in range(_width(table))),
        key=lambda choice: _fitness(choice[0], choice[1], read),
        default=([], 0),
    )
    rows = list(_rows(table, column, read))
    if not rows:
        raise UnreadableList("The list is empty.")
    if sum(bool(row.act or row.problem) for row in rows) > MAX_ROWS:
        raise _too_long()
    return rows


type Read = Callable[[str], tuple[str, str]]


def _read(cell: str) -> tuple[str, str]:
    """The act that it names, or else why it names none."""
    try:
        return identify(_DECORATION.sub("", cell)), ""
    except InvalidIdentifier as error:
        return "", str(error)


def _split(lines: list[str], separator: str) -> Table:
    rows = (
        (line, [cell.strip() for cell in cells or lines[line - 1].split(separator)])
        for line, cells in csv_rows(lines, separator)
    )
    return [(line, cells) for line, cells in rows if any(cells)]


def _width(table: Table) -> int:
    return min(max((len(cells) for _, cells in table[:_SAMPLE]), default=0), MAX_COLUMNS)


def _fitness(table: Table, column: int, read: Read) -> tuple[bool, int, int]:
    cells = [cells[column] for _, cells in table[:_SAMPLE] if column < len(cells)]
    acts = sum(bool(read(cell)[0]) for cell in cells)
    headed = bool(acts) and any(map(_HEADING.fullmatch, cells))
    # Of equals, the split that finds most acts: an address would swallow those after it.
    return (
        headed,
        acts,
        sum(bool(read(c)[0]) for _, row in table[:_SAMPLE] for c in row[:MAX_COLUMNS]),
    )


def _rows(table: Table, column: int, read: Read) -> Iterator[Row]:
    def cell_of(cells: list[str]) -> str:
        return cells[column] if column < len(cells) else ""

    first = next((line for line, cells in table if read(cell_of(cells))[0]), 0)
    # The header is the last row above the first act that is not itself an attempt at one.
    above = [row for row in table if row[0] < first and not re.search(r"\d", cell_of(row[1]))]
    header = next((row for row in above if _HEADING.fullmatch(cell_of(row[1]))), None)
    header_line, header_cells = header or (above[-1] if above else (0, []))
    for line, cells in table:
        filled, given = [cell for cell in cells if cell], cell_of(cells)
        others = [cell for cell in filled if read(cell)[0]] if not (given and header_line) else []
        if (line <= header_line and not others) or cells == header_cells:
            yield Row(line, ", ".join(filled))
        elif not header_line and len({read(cell)[0] for cell in others}) > 1:
            # Several acts on a line. Each cell gets a result, as one may be mistyped.
            yield from (Row(line, cell, *read(cell)) for cell in filled)
        elif given:
            yield Row(line, given, *read(given))
        elif len({read(cell)[0] for cell in others}) == 1:
            yield Row(line, others[0], *read(others[0]))
        else:
            yield Row(line, ", ".join(filled), problem="The column of acts is empty in this row.")


def _too_long() -> UnreadableList:
    return UnreadableList(f"A list can have at most {MAX_ROWS:,} rows. Import it in parts.")
