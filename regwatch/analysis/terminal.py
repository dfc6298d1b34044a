"""A report as text for a terminal. It reads the same without colour."""

import re
import textwrap
from collections.abc import Iterator

from click import style

from regwatch.analysis import wording
from regwatch.analysis.reading import grouped
from regwatch.analysis.report import Report, ReportedChange

MARKED = re.compile(r"(\[-.*?-\])|\{\+.*?\+\}", re.DOTALL)
INDENT = "    "


def as_text(report: Report, width: int) -> str:
    return "\n".join(_lines(report, width))


def _lines(report: Report, width: int) -> Iterator[str]:
    yield style(_fill(report.title or report.act, width), bold=True)
    yield _fill(wording.versions(report), width)
    yield _fill(wording.headline(report), width)
    for group, members in grouped(report).items():
        yield style(f"\n{group.title} ({len(members)})", bold=True, underline=True)
        previous = None
        for _, change in members:
            yield from _change(change, wording.lead_in(change, previous), width)
            previous = change


def _change(change: ReportedChange, lead_in: str, width: int) -> Iterator[str]:
    title = f"{wording.place(change)}: {wording.effect(change)}"
    yield "\n" + style(_fill(title, width, "  "), bold=True)
    statement = wording.statement_of(change)
    text = " ".join((lead_in, wording.marked(change.redline), statement.closing))
    yield MARKED.sub(
        lambda run: style(run[0], fg="red" if run[1] else "green"), _fill(text, width, INDENT)
    )
    for note in (*wording.notes(change), wording.probabilities(change)):
        if note:
            yield style(_fill(f"· {note}", width, INDENT), dim=True)


def _fill(text: str, width: int, indent: str = "") -> str:
    return textwrap.fill(
        wording.printable(text).strip(),
        width,
        initial_indent=indent,
        subsequent_indent=indent,
        break_on_hyphens=False,
        break_long_words=False,
    )
