"""Reading text and CSV as editors and spreadsheets save them."""

import csv
from collections.abc import Iterator, Sequence

from charset_normalizer import from_bytes

SEPARATORS = ",;\t|"
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # what English is saved in


def decoded(data: bytes) -> str | None:
    """None if it is not text."""
    found = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1).best()
    return None if found is None or "\0" in str(found) else str(found)


def csv_rows(
    lines: Sequence[str], separator: str, skip: int = 0
) -> Iterator[tuple[int, list[str] | None]]:
    """Each row's first line number, and its cells.

    A line with a stray quotation mark has None, and does not swallow the rows after it.
    """
    done = skip
    while done < len(lines):
        rest = (lines[place] for place in range(done, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            cells, used = next(reader), reader.line_num
        except csv.Error:
            cells, used = None, 1
        yield done + 1, cells
        done += used
