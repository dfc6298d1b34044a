"""Rows as Excel or CSV, in which text is always text."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime
from itertools import chain, islice
from typing import Any, NamedTuple

from xlsxwriter import Workbook

from regwatch.analysis.wording import marked, printable
from regwatch.law.changes import Edit, Span

LONGEST_CELL = 32_767  # Excel's limit
CUT = " [cut at Excel's limit for a cell; the CSV export has it whole]"
CUT_ROWS = "[cut at Excel's limit for rows; the CSV export has them all]"
LONGEST_FOOTER = 120  # with every ampersand doubled, it is within Excel's 255
MOST_ROWS = 1_048_575  # Excel's limit, less the header
NARROW, WIDE = 22, 60  # characters: the widest column for names, and for sentences
A4 = 9
LINE, TALLEST_ROW = 15, 409  # points
FORMULA_STARTS = ("=", "+", "-", "@")
STYLES: dict[object, dict[str, object]] = {
    "header": {"bold": True, "bg_color": "#E8ECF1", "bottom": 1},
    "cell": {"text_wrap": True, "align": "left"},
    date: {"num_format": "yyyy-mm-dd", "align": "left"},
    datetime: {"num_format": 'yyyy-mm-dd hh:mm:ss "UTC"', "align": "left"},
    Edit.KEEP: {},
    Edit.DELETE: {"font_strikeout": True, "font_color": "#A3201A"},
    Edit.INSERT: {"underline": True, "font_color": "#17602F"},
}


class Table(NamedTuple):
    header: Sequence[str]
    rows: Iterable[Sequence[object]]
    printed: int | None = None  # how many of its columns a page holds legibly, if not all
    footer: str = ""


@dataclass(frozen=True, slots=True)
class Redline:
    """A cell that Excel shows struck out and underlined, and CSV as [-old-]{+new+}."""

    spans: Sequence[Span]

    def __str__(self) -> str:
        return marked(self.spans)


def table(
    suffix: str,
    header: Sequence[str],
    rows: Iterable[Sequence[object]],
    printed: int | None = None,
    footer: str = "",
) -> bytes:
    """Cells may be text, numbers, dates, aware times (written in UTC), booleans or None."""
    if suffix == ".xlsx":
        return workbook({"regwatch": Table(header, rows, printed, footer)})
    if suffix != ".csv":
        raise ValueError(f"A table is exported as .xlsx or .csv, not as {suffix!r}.")
    data = io.BytesIO()
    # Without the mark, Excel guesses another encoding.
    with io.TextIOWrapper(data, "utf-8-sig", newline="") as text:
        csv.writer(text).writerows(map(_csv_cell, row) for row in chain([header], rows))
        text.flush()
        return data.getvalue()


def workbook(sheets: Mapping[str, Table]) -> bytes:
    data = io.BytesIO()
    with Workbook(data, {"remove_timezone": True}) as book:
        styles = {key: book.add_format({"valign": "top", **style}) for key, style in STYLES.items()}
        for name, content in sheets.items():
            _fill(book.add_worksheet(name), content, styles)
    return data.getvalue()


def _plain(value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, datetime):
        return value.astimezone(UTC).replace(microsecond=0)
    if isinstance(value, int | float | date):
        return value
    return "" if value is None else printable(str(value))


def _csv_cell(value: object) -> object:
    value = _plain(value)
    # CSV has no types: only the apostrophe stops a spreadsheet from running the cell.
    if isinstance(value, str) and value.lstrip().startswith(FORMULA_STARTS):
        return f"'{value}"
    return value


def _fill(sheet: Any, content: Table, styles: Mapping[object, Any]) -> None:
    header, rows, printed, footer = content
    for column, title in enumerate(header):
        sheet.write_string(0, column, title, styles["header"])
    sizes = []
    for number, row in enumerate(_fitting(rows, len(header)), 1):
        for column, value in enumerate(row):
            _write(sheet, (number, column), value, styles)
        sizes.append([len(str(_plain(value))) for value in row])
    widths = []
    for column, title in enumerate(header):
        longest = max((row[column] for row in sizes), default=0)
        widths.append(WIDE if longest > 2 * WIDE else max(len(title) + 2, min(longest, NARROW)) + 3)
        sheet.set_column(column, column, widths[-1])
    # LibreOffice does not fit a row to its wrapped text on opening.
    for number, row_sizes in enumerate(sizes, 1):
        lines = 1 + max(
            max(size - 1, 0) // (width - 3) for size, width in zip(row_sizes, widths, strict=True)
        )
        sheet.set_row(number, min(lines * LINE + 2, TALLEST_ROW))
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, len(sizes), len(header) - 1)
    sheet.set_landscape()
    sheet.set_paper(A4)
    sheet.set_margins(left=0.4, right=0.4)
    sheet.repeat_rows(0)
    sheet.fit_to_pages(1, 0)
    sheet.print_area(0, 0, len(sizes), (printed or len(header)) - 1)
    # XlsxWriter counts "&G" as a picture even when its ampersand is doubled.
    footer = printable(footer).replace("&G", "& G")[:LONGEST_FOOTER]
    sheet.set_footer(f"&L{footer.replace('&', '&&')}&R&P / &N")


def _fitting(rows: Iterable[Sequence[object]], width: int) -> Iterator[Sequence[object]]:
    """XlsxWriter drops the rows past Excel's last in silence, so the last says so."""
    rows = iter(rows)
    yield from islice(rows, MOST_ROWS - 1)
    last = list(islice(rows, 2))
    yield from last if len(last) < 2 else [(CUT_ROWS, *[None] * (width - 1))]


def _write(sheet: Any, cell: tuple[int, int], value: object, styles: Mapping[object, Any]) -> None:
    plain = _plain(value)
    if isinstance(plain, date):
        sheet.write_datetime(
            *cell, plain, styles[datetime if isinstance(plain, datetime) else date]
        )
    elif not isinstance(plain, str):
        sheet.write_number(*cell, plain, styles["cell"])
    elif len(plain) > LONGEST_CELL:
        sheet.write_string(*cell, plain[: LONGEST_CELL - len(CUT)] + CUT, styles["cell"])
    elif isinstance(value, Redline):
        runs = [(styles[span.edit], printable(span.new or span.old)) for span in value.spans]
        # A rich string needs two runs, so a lone one is cut in two.
        if len(runs) == 1:
            runs = [(runs[0][0], runs[0][1][:1]), (runs[0][0], runs[0][1][1:] or " ")]
        if runs:
            sheet.write_rich_string(*cell, *(part for run in runs for part in run), styles["cell"])
    elif plain:
        sheet.write_string(*cell, plain, styles["cell"])
