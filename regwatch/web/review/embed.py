"""What the reading pages call so that their changes can be triaged and corrected in place."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.http import HttpRequest

from regwatch.accounts.roles import person
from regwatch.reports.models import Change
from regwatch.review.models import Note, Triage


@dataclass(frozen=True)
class Picker:
    caption: str
    label: str
    statements: tuple[int, ...]


@dataclass(frozen=True)
class Footer:
    triage: Triage | None  # None in a comparison that someone asked for
    editable: bool
    notes: list[Note]
    pickers: list[Picker]


def attach(request: HttpRequest, rows: Sequence[Change]) -> None:
    """Give each row a `review` for its footer, in two queries. `row.report` must be loaded."""
    decided = Triage.objects.filter(change__in=rows).select_related("owner")
    triages = {triage.change_id: triage for triage in decided}
    notes = defaultdict(list)
    for note in Note.objects.filter(triage__change__in=rows).select_related("by"):
        notes[note.triage_id].append(note)
    may_edit, undecided = person(request).can_review, Triage()
    for row in rows:
        current = row.report.is_current
        triage = triages.get(row.pk) or (undecided if current else None)
        pickers = _pickers(row) if may_edit and row.report.act_id else []
        written = notes[triage.pk] if triage else []
        vars(row)["review"] = Footer(triage, may_edit and current, written, pickers)


def _pickers(row: Change) -> list[Picker]:
    sides = [
        Picker(caption, label, (statement,))
        for caption, label, statement in (
            ("Label before", row.old_label, row.old_id),
            ("Label after", row.new_label, row.new_id),
        )
        if statement
    ]
    # Correcting one side of a mere rewording would make it look as if its kind had changed.
    turned = " modal " in row.signal_names or " negation " in row.signal_names
    if sides[0].label == sides[-1].label and not turned:
        statements = dict.fromkeys(side.statements[0] for side in sides)
        return [Picker("Label", sides[0].label, tuple(statements))]
    return sides
