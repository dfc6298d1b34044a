"""Turn differences into changes: the redline, the signals, who made it and whom it affects."""

from collections.abc import Iterator, Sequence

from regwatch.law.changes import Change, Kind, Signal
from regwatch.law.comparison.attribution import of_changes
from regwatch.law.comparison.definitions import Usage
from regwatch.law.comparison.differences import Difference
from regwatch.law.comparison.restyling import is_definition, redefined, relaid, unrelated
from regwatch.law.comparison.signals import NAMES, signals
from regwatch.law.comparison.words import is_minor, redline, same
from regwatch.law.document import Marks, Role, Statement

RESHAPED = ("split", "merged")


def describe(differences: Sequence[Difference], marks: Marks, usage: Usage) -> tuple[Change, ...]:
    return tuple(
        _change(difference, made_by, usage)
        for difference, made_by in zip(differences, of_changes(differences, marks), strict=True)
    )


def _change(difference: Difference, made_by: Marks, usage: Usage) -> Change:
    old, new, kind = difference.old, difference.new, difference.kind
    before, after = (statement.printed if statement else "" for statement in (old, new))
    reshaped_only = all(signal.name in RESHAPED for signal in difference.signals)
    minor = kind is not Kind.MOVED and reshaped_only and is_minor(before, after)
    substantial = not minor and kind is not Kind.MOVED
    found = list(difference.signals)
    if old and new and substantial and kind is Kind.MODIFIED:
        found += _signals(old, new, changed_list=any(s.name == "lead-in" for s in found))
        if relaid(old, new) and not same(before, after):
            found = [signal for signal in found if signal.name != "lead-in"]
        telling = any(signal.name not in RESHAPED for signal in found)
        if (is_definition(old) or is_definition(new)) and (telling or redefined(old, new)):
            found.append(Signal("definition", ", ".join(old.defines), ", ".join(new.defines)))
    terms = [term for side in (old, new) if side for term in side.defines]
    return Change(
        kind=kind,
        old=old,
        new=new,
        redline=redline(before, after),
        signals=tuple(sorted(dict.fromkeys(found), key=lambda signal: NAMES.index(signal.name))),
        minor=minor,
        amendments=() if minor else made_by,
        users=usage.users(terms) if substantial else (),
        moved_to=difference.moved_to,
    )


def _signals(old: Statement, new: Statement, changed_list: bool) -> Iterator[Signal]:
    if changed_list and old.lead_in and new.lead_in:
        # What binds an item is in its lead-in.
        framed = signals(old.text, new.text)
        yield from (s for s in framed if s.name in ("modal", "negation", "addressee"))
    if new.role is not Role.HEADING and old.printed != new.printed:
        own = signals(old.printed, new.printed)
        if own and unrelated(old, new):
            own = [signal for signal in own if not (signal.old and signal.new)]
        # The number in a row's first cell is its name.
        names = (old.first_cell, new.first_cell)
        for signal in own:
            # Words that went into a new lead-in, or came out of the old one, still apply.
            frames = {"removed": (signal.old, new.lead_in), "added": (signal.new, old.lead_in)}
            words, frame = frames.get(signal.direction, ("", ""))
            if signal.name == "exception":  # it is shown with its clause, which the list may cut
                words = " ".join(words.split()[:2])
            is_name = new.role is Role.ROW and (signal.old, signal.new) == names
            if not is_name and not (changed_list and words and words in frame):
                yield signal
