"""A report as rows, one for each change."""

from collections.abc import Iterator

from regwatch.analysis.exports.tables import Redline, Table, table, workbook
from regwatch.analysis.reading import group, shift
from regwatch.analysis.report import Report, Side
from regwatch.analysis.wording import (
    amendments_in_words,
    headline,
    place,
    signal_in_words,
    small_print,
    versions,
)

HEADER = (
    "Provision",
    "Citation",
    "Change",
    "Group",
    "Old label",
    "New label",
    "Redline",
    "How it changed",
    "Old text",
    "New text",
    "Old probability",
    "New probability",
    "Shift",
    "In force",
    "Amended by",
    "Duties that use the term",
)


def report_csv(report: Report) -> bytes:
    return table(".csv", HEADER, _rows(report))


def report_workbook(report: Report) -> bytes:
    about = [
        ("Act", report.title),
        ("Versions", versions(report)),
        ("Summary", headline(report)),
        ("Note", small_print(report)),
    ]
    changes = Table(HEADER, _rows(report), HEADER.index("Old text"), versions(report))
    return workbook({"Changes": changes, "About": Table(("Field", "Value"), about)})


def _rows(report: Report) -> Iterator[tuple[object, ...]]:
    for provision in report.provisions:
        for change in provision.changes:
            old, new = change.old, change.new
            yield (
                provision.id,
                place(change),
                change.kind,
                group(change, provision.id).title,
                old and old.label,
                new and new.label,
                Redline(change.redline),
                "; ".join(map(signal_in_words, change.signals)),
                old and old.statement.text,
                new and new.statement.text,
                _probability(old),
                _probability(new),
                round(shift(change), 2),
                new and not new.statement.prospective,
                amendments_in_words(change.amendments),
                "; ".join(dict.fromkeys(side.statement.citation for side in change.affected)),
            )


def _probability(side: Side | None) -> float | None:
    return round(side.prediction.probabilities.get(side.label, 0), 2) if side else None
