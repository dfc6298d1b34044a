"""Choosing which changes an email shows, and how much of each."""

from collections import Counter
from dataclasses import dataclass

from django.utils.text import Truncator

from classifier.prediction import DUTIES
from regwatch.analysis import wording
from regwatch.analysis.reading import Group, frames_list
from regwatch.analysis.report import ReportedChange
from regwatch.home import site_url
from regwatch.law.changes import Edit, Kind, Signal, Span
from regwatch.reports.models import Change

type Found = tuple[Change, ReportedChange]

CONTEXT_WORDS = 14  # kept on each side of a marked run
MARKED_WORDS = 90  # of one inserted or deleted run
REDLINE_WORDS = 180
FRAME_WORDS = 25  # kept at each end of a long lead-in or closing
CITATION_WORDS = 20  # the room that a change takes besides its text
FROM_ONE_PROVISION = 3  # before other provisions have had their turn


@dataclass(frozen=True)
class Run:
    edit: str
    words: str
    # The spaces around it, which are not marked with it.
    before: str = ""
    after: str = ""


@dataclass(frozen=True)
class Excerpt:
    group: str
    citation: str
    effect: str
    not_in_force: bool
    notes: list[str]
    lead_in: str
    runs: list[Run]
    closing: str
    wholly_new: bool  # marking every word would only make it hard to read
    url: str


def substance(found: list[Found]) -> list[Found]:
    """Without the lead-ins that their items repeat, or the place that a moved statement left."""
    listed = {(row.provision_id, row.kind) for row, value in found if not frames_list(value)}
    kept = [
        (row, value)
        for row, value in found
        if not (frames_list(value) and (row.provision_id, row.kind) in listed) and not row.moved_to
    ]
    return kept or found


def choose(found: list[Found], words: int) -> tuple[list[Found], list[Found]]:
    """Those that fit in about so many words, and the rest, each in the order of their groups.

    A hundred new duties must not crowd out the one shorter deadline, so each group that
    matters gets a place before any gets a second.
    """
    seen: Counter[tuple[int, int]] = Counter()
    opened = set()
    ranks = {}
    for row, value in sorted(found, key=lambda pair: _doubts(*pair)):
        first = row.group not in opened and row.group < Group.OTHER
        turn = seen[row.group, row.provision_id] // FROM_ONE_PROVISION
        ranks[row.pk] = (not first, row.group, _doubts(row, value), turn, row.position)
        opened.add(row.group)
        seen[row.group, row.provision_id] += 1
    ranked = sorted(found, key=lambda pair: ranks[pair[0].pk])
    count = 0
    while count < len(ranked) and words > 0:
        words -= _length(ranked[count][1])
        count += 1
    shown, rest = (
        sorted(part, key=lambda pair: (pair[0].group, pair[0].position))
        for part in (ranked[:count], ranked[count:])
    )
    return shown, rest


def excerpts(shown: list[Found], *, in_force: bool) -> list[Excerpt]:
    result, frame = [], None
    for row, value in shown:
        statement = wording.statement_of(value)
        # The next item of the same list needs no second copy of its lead-in.
        repeated = frame == (row.group, statement.lead_in, statement.closing)
        frame = (row.group, statement.lead_in, statement.closing)
        signals = [signal for signal in value.signals if signal.name != "commencement"]
        result.append(
            Excerpt(
                group=Group(row.group).title,
                citation=wording.place(value),
                effect=wording.effect(value),
                not_in_force=bool(value.new) and (statement.prospective or not in_force),
                notes=[_note(signal) for signal in signals[:3]],
                lead_in="…"
                if repeated and statement.lead_in
                else _ends(statement.lead_in, FRAME_WORDS),
                runs=runs(value.redline),
                closing="" if repeated else _ends(statement.closing, FRAME_WORDS),
                wholly_new=value.old is None and not (statement.lead_in or statement.closing),
                url=site_url(row.get_absolute_url()),
            )
        )
    return result


def runs(redline: tuple[Span, ...]) -> list[Run]:
    """The marked words with enough around them to be read, however long the statement is."""
    whole = sum(len((span.new or span.old).split()) for span in redline) <= MARKED_WORDS
    result: list[Run] = []
    room = REDLINE_WORDS
    for span in redline:
        text = span.old if span.edit is Edit.DELETE else span.new
        # A deletion is never parted from the words that replace it.
        if room <= 0 and span.edit is not Edit.INSERT:
            return [*result, Run(Edit.KEEP, "…", before=" ")]
        words = text.strip()
        if not words:
            result.append(Run(Edit.KEEP, " " if span.new else ""))
            continue
        if span.edit is not Edit.KEEP:
            words = shorten(words, MARKED_WORDS)
        elif not whole:
            words = _ends(words, CONTEXT_WORDS)
        spaces = (" " if end.isspace() else "" for end in (text[0], text[-1]))
        result.append(Run(span.edit, words, *spaces))
        room -= len(words.split())
    return result


def shorten(text: str, most: int) -> str:
    return Truncator(text).words(most, truncate=" …")


def _ends(text: str, each: int) -> str:
    words = text.split()
    return " ".join(words if len(words) <= 2 * each + 5 else [*words[:each], "…", *words[-each:]])


def _doubts(row: Change, change: ReportedChange) -> int:
    """How many reasons there are to show another change of its group first."""
    unmarked = change.kind is Kind.MODIFIED and all(s.edit is Edit.KEEP for s in change.redline)
    return (
        (Group(row.group).is_duty and row.label not in DUTIES)
        + ({signal.name for signal in change.signals} == {"cross-reference"})
        + 2 * unmarked
    )


def _length(change: ReportedChange) -> int:
    statement = wording.statement_of(change)
    frame = _ends(f"{statement.lead_in} {statement.closing}", FRAME_WORDS)
    words = " ".join([frame, *(run.words for run in runs(change.redline))])
    return CITATION_WORDS + len(words.split())


def _note(signal: Signal) -> str:
    if signal.name == "lead-in":
        return "the words that lead into it changed"
    return shorten(wording.signal_in_words(signal), 20)
