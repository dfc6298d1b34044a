"""Turn differences into changes: the redline, the signals, who made it and whom it affects."""

from collections.abc import Sequence

from regwatch.law.changes import Change, Edit, Kind, Signal, Span
from regwatch.law.comparison.attribution import Marks, fresh, of_statement
from regwatch.law.comparison.definitions import Usage
from regwatch.law.comparison.differences import Difference
from regwatch.law.comparison.signals import NAMES, signals
from regwatch.law.comparison.words import hunks, is_minor, redline
from regwatch.law.document import Role, Statement


def describe(differences: Sequence[Difference], marks: Marks, usage: Usage) -> tuple[Change, ...]:
    placed = [mark for d in differences if d.new for mark in d.new.amendments]
    unplaced = fresh(marks, placed) or marks
    return tuple(_change(difference, unplaced, usage) for difference in differences)


def _change(difference: Difference, unplaced: Marks, usage: Usage) -> Change:
    old, new, kind = difference.old, difference.new, difference.kind
    found = list(difference.signals)
    minor = False
    if old and new:
        marked = hunks(old.printed, new.printed) if old.printed != new.printed else []
        spans = redline(old.printed, new.printed, marked)
        if kind is Kind.MODIFIED:
            reworded = not is_minor(old.printed, new.printed)
            minor = not reworded and all(s.name in ("split", "merged") for s in found)
            if any(signal.name == "lead-in" for signal in found):
                found += signals(old.text, new.text, hunks(old.text, new.text))
            elif reworded and new.role is not Role.HEADING:
                found += signals(old.printed, new.printed, marked)
            if not minor and (old.defines or new.defines):
                found.append(Signal("definition", ", ".join(old.defines), ", ".join(new.defines)))
    else:
        spans = (Span(Edit.INSERT if new else Edit.DELETE, _words(old), _words(new)),)
    redefined = kind is not Kind.MOVED and not minor
    terms = [term for side in (old, new) if side and not side.quoted for term in side.defines]
    return Change(
        kind=kind,
        old=old,
        new=new,
        redline=spans,
        signals=tuple(sorted(dict.fromkeys(found), key=lambda signal: NAMES.index(signal.name))),
        minor=minor,
        amendments=() if minor else of_statement(old, new, unplaced),
        users=usage.users(terms) if redefined else (),
        moved_to=difference.moved_to,
    )


def _words(statement: Statement | None) -> str:
    return statement.printed if statement else ""
