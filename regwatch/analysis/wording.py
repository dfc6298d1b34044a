"""The phrases in which a report is put, the same in every format."""

import re
from collections.abc import Iterable
from datetime import date

from regwatch.analysis.reading import in_words, is_duty, leading_label, summarise
from regwatch.analysis.report import Report, ReportedChange, ReportedProvision
from regwatch.law.changes import Edit, Kind, Signal, Span
from regwatch.law.document import Amendment, Role, Statement
from regwatch.law.identifiers import credit

MARKS = {Edit.KEEP: "{new}", Edit.DELETE: "[-{old}-]", Edit.INSERT: "{{+{new}+}}"}
# XML cannot hold these, and a terminal would obey them.
UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
MOST_CITED = 12
REMINDER = 8  # words


def printable(text: str) -> str:
    return UNPRINTABLE.sub("\N{REPLACEMENT CHARACTER}", text)


def marked(redline: Iterable[Span]) -> str:
    """A redline in plain text, as in "within [-30-]{+10+} days"."""
    return "".join(MARKS[span.edit].format(old=span.old, new=span.new) for span in redline)


def signal_in_words(signal: Signal) -> str:
    """As in "time limit shorter: 30 days → 10 days"."""
    name = f"{signal.name.replace('time-', 'time ')} {signal.direction}".strip()
    words = " → ".join(dict.fromkeys(filter(None, (signal.old, signal.new))))
    return f"{name}: {words}" if words else name


def amendments_in_words(amendments: Iterable[Amendment]) -> str:
    return "; ".join(
        " ".join(filter(None, (mark.instrument, mark.location)))
        + (f", from {_day(mark.commenced)}" if mark.commenced else "")
        for mark in amendments
    )


def statement_of(change: ReportedChange) -> Statement:
    """The statement as it stands, or as it stood if it has gone."""
    return next(side.statement for side in (change.new, change.old) if side)


def lead_in(change: ReportedChange, previous: ReportedChange | None) -> str:
    """The words that lead into a statement, cut short if the reader has just seen them."""
    words = statement_of(change).lead_in
    seen = previous and statement_of(previous).text.startswith(words)
    if seen and len(words.split()) > REMINDER:
        return " ".join(["…", *words.split()[-REMINDER:]])
    return words


def place(change: ReportedChange) -> str:
    """The citation, and the old one too if the statement moved."""
    sides = [side.statement for side in (change.old, change.new) if side]
    cited = " → ".join(dict.fromkeys(statement.citation for statement in sides))
    return f"{cited}, heading" if sides[-1].role is Role.HEADING else cited


def effect(change: ReportedChange) -> str:
    """As in "obligation added" or "permission → obligation"."""
    if change.minor:
        return "punctuation only"
    old, new = change.old, change.new
    if old and new and old.label != new.label and change.kind is Kind.MODIFIED:
        return f"{old.label} → {new.label}"
    label = leading_label(change)
    if label == "none":
        label = "possible duty" if is_duty(old) or is_duty(new) else "text"
    return f"{label} {change.kind}"


def probabilities(change: ReportedChange) -> str:
    """The model's probability of the leading label, before and after."""
    label = leading_label(change)
    sides = [side for side in (change.old, change.new) if side]
    if label == "none" or change.minor or change.kind is Kind.MOVED:
        return ""
    values = " → ".join(f"{side.prediction.probabilities.get(label, 0):.0%}" for side in sides)
    last = sides[-1]
    remark = ", corrected" if last.corrected else ", uncertain" if last.prediction.uncertain else ""
    return f"{label} {values}{remark}"


def notes(change: ReportedChange) -> list[str]:
    """All that is known of a change beyond its words and label."""
    lines = [signal_in_words(signal) for signal in change.signals]
    statement = statement_of(change)
    if statement.prospective:
        lines.append("not yet in force")
    if statement.quoted:
        lines.append("text quoted for another act")
    if change.amendments:
        lines.append(f"amended by {amendments_in_words(change.amendments)}")
    if cited := list(dict.fromkeys(side.statement.citation for side in change.affected)):
        more = f" and {len(cited) - MOST_CITED} more" if len(cited) > MOST_CITED else ""
        lines.append(f"untouched duties that use the term: {', '.join(cited[:MOST_CITED])}{more}")
    return lines


def provision_title(provision: ReportedProvision) -> str:
    title = ": ".join(filter(None, (provision.citation, provision.heading)))
    origin = f" from {provision.old_id}" if provision.old_id not in ("", provision.id) else ""
    return f"{title} ({provision.kind}{origin})"


def headline(report: Report) -> str:
    if report.repealed:
        marks = [mark for provision in report.provisions for mark in provision.amendments]
        return f"The act is repealed by {marks[0].instrument}." if marks else "The act is repealed."
    if not (count := len(report.provisions)):
        return "The two versions say the same."
    summary = in_words(summarise(report.changes))
    return f"{summary}, in {count} provision{'' if count == 1 else 's'}."


def small_print(report: Report) -> str:
    source = credit(report.act) if report.act else ""
    return f"Labels are the reading of a model ({report.model}), not legal advice. {source}".strip()


def versions(report: Report) -> str:
    span = f"{report.old_version or 'old'} → {report.new_version or 'new'}"
    applies = f"applies from {_day(report.applies_from)}" if report.applies_from else ""
    return ", ".join(filter(None, (report.act, span, applies)))


def _day(day: date) -> str:
    return f"{day.day} {day:%B %Y}"
