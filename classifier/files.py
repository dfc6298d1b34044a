"""Users' labelled statements, as CSV or JSON Lines. Free of torch."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from classifier.examples import Example
from classifier.prediction import LABELS
from classifier.tables import SEPARATORS, csv_rows, decoded
from classifier.text import has_words, tokens

COLUMNS = ("text", "label", "annotator")
MAX_BYTES = 100_000_000
_SYNONYMS = {"statement": "text", "sentence": "text", "class": "label", "labeller": "annotator"}
_HEADER_WITHIN = 20  # lines, to allow for a title above the table
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")  # JSON can spell these; a database refuses them
_FORMULA = re.compile(r"'*[=+\-@\t\r]")  # what a spreadsheet would run


class UnreadableLabels(ValueError):
    """The file as a whole cannot be used. The message names the cause."""


@dataclass(frozen=True)
class Row:
    text: str
    label: str
    annotator: str = ""


@dataclass(frozen=True)
class BadRow:
    line: int
    problem: str

    def __str__(self) -> str:
        return f"Line {self.line}: {self.problem}"


@dataclass(frozen=True)
class LabelledFile:
    rows: list[Row]
    errors: list[BadRow]

    @property
    def examples(self) -> list[Example]:
        """One a row. `merge` shares the target of a statement that has several."""
        return [Example.labelled(row.text, row.label) for row in self.rows]


Record = tuple[int, Mapping[str, Any] | str]  # a line's number, and its fields or what is wrong


def read_labelled(data: bytes) -> LabelledFile:
    """The good rows, and an error for each bad one. The format is told by content."""
    if len(data) > MAX_BYTES:
        raise UnreadableLabels(f"The file is larger than {MAX_BYTES // 10**6} MB.")
    if (text := decoded(data)) is None:
        raise UnreadableLabels("The file is not text. Save it as CSV or JSON Lines.")
    lines = io.StringIO(text, newline=None).readlines()
    if re.match(r"\s*\[\s*\{", text):
        raise UnreadableLabels("The file is a JSON array. Save it with one object a line instead.")
    is_json = text.lstrip().startswith("{")
    found = [_checked(*record) for record in (_json(lines) if is_json else _csv(lines))]
    if not found:
        raise UnreadableLabels("The file has no rows below its header.")
    return LabelledFile(
        [row for row in found if isinstance(row, Row)],
        [row for row in found if isinstance(row, BadRow)],
    )


def write_labelled(rows: Iterable[Row]) -> bytes:
    """CSV that a spreadsheet opens safely, and that `read_labelled` reads back unchanged."""
    out = io.StringIO()
    table = [COLUMNS, *((row.text, row.label, row.annotator) for row in rows)]
    csv.writer(out).writerows([f"'{c}" if _FORMULA.match(c) else c for c in r] for r in table)
    return out.getvalue().encode("utf-8-sig")


def _column(name: str) -> str:
    name = name.strip().casefold()
    return _SYNONYMS.get(name, name)


def _json(lines: list[str]) -> Iterator[Record]:
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            yield number, {_column(name): value for name, value in json.loads(line).items()}
        except ValueError, AttributeError, RecursionError:
            yield number, "it is not a JSON object."


def _header(lines: list[str]) -> tuple[int, str, list[str]]:
    for number, line in enumerate(lines[:_HEADER_WITHIN], 1):
        for delimiter in SEPARATORS:
            cells = next(csv.reader([line[:10_000]], delimiter=delimiter, skipinitialspace=True))
            names = [_column(cell) for cell in cells]
            if twice := [name for name in COLUMNS[:2] if names.count(name) > 1]:
                raise UnreadableLabels(f'Line {number} has two columns for "{twice[0]}". Keep one.')
            if "text" in names and "label" in names:
                return number, delimiter, names
    raise UnreadableLabels('The file needs a header row with the columns "text" and "label".')


def _csv(lines: list[str]) -> Iterator[Record]:
    header, delimiter, names = _header(lines)
    for number, cells in csv_rows(lines, delimiter, skip=header):
        if cells is None:
            yield number, "a quotation mark is not closed, or one inside the text is not doubled."
            continue
        cells = [c[1:] if c.startswith("'") and _FORMULA.match(c) else c for c in cells]
        if "".join(cells[len(names) :]).strip():
            yield number, "it has more cells than the header. Put the text in quotation marks."
        elif "".join(cells).strip() and list(map(_column, cells)) != names:
            yield number, dict(zip(names, cells, strict=False))


def _checked(line: int, fields: Mapping[str, Any] | str) -> Row | BadRow:
    if isinstance(fields, str):
        return BadRow(line, fields)
    text = fields.get("text")
    label, annotator = (str(fields.get(name) or "").strip() for name in COLUMNS[1:])
    if not isinstance(text, str) or not has_words(tokens(text)):
        return BadRow(line, "it has no text.")
    if _UNSTORABLE.search(text + label + annotator):
        return BadRow(line, "it holds a character that is not text.")
    if (known := label.casefold().rstrip(".")) not in LABELS:
        problem = f'"{label[:40]}" is not a label' if label else "it has no label"
        return BadRow(line, f"{problem}. Use one of {', '.join(LABELS)}.")
    return Row(" ".join(text.split()), known, annotator)
