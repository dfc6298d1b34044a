"""A report as a file: one HTML page, Word with tracked changes, Excel or CSV."""

from collections.abc import Callable

from regwatch.analysis.exports.page import page
from regwatch.analysis.exports.sheets import report_csv, report_workbook
from regwatch.analysis.exports.tables import table
from regwatch.analysis.exports.word import word
from regwatch.analysis.report import Report

__all__ = ["CONTENT_TYPES", "export", "table"]

WRITERS: dict[str, Callable[[Report], bytes]] = {
    ".html": page,
    ".docx": word,
    ".xlsx": report_workbook,
    ".csv": report_csv,
}
CONTENT_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    ".csv": "text/csv; charset=utf-8",
}


def export(report: Report, suffix: str) -> bytes:
    if suffix not in WRITERS:
        raise ValueError(f"A report is exported as {', '.join(WRITERS)}, not as {suffix!r}.")
    return WRITERS[suffix](report)
