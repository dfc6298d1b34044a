"""Changes made ready to show, under the provisions they fall in."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from django.http import HttpRequest

from classifier.prediction import DUTIES, LABELS
from regwatch.analysis import wording
from regwatch.analysis.reading import Group, can_bind, in_words, leading_label
from regwatch.analysis.report import ReportedChange, Side
from regwatch.law.changes import Edit, Kind, Span
from regwatch.law.comparison.words import redline
from regwatch.law.document import Amendment, Statement
from regwatch.law.identifiers import official_url
from regwatch.reports.models import Change, ChangedProvision, Report
from regwatch.reports.values import amendment_values, change_values
from regwatch.web.review import embed

PER_PAGE = 50
DRAWN = 0.1  # a label less likely than this, before and after, gets no bars
# Signals that alter what must be done, by whom or by when. The others are shown more quietly.
WEIGHTY = [
    "time-limit",
    "amount",
    "date",
    "modal",
    "negation",
    "exception",
    "addressee",
    "conjunction",
    "definition",
    "closing",
    "heading",
    "column",
    "extent",
    "commencement",
]


class Bars(NamedTuple):
    label: str
    before: str  # a percentage; empty where there was no statement
    after: str


@dataclass
class Card:
    row: Change
    value: ReportedChange
    previous: ReportedChange | None

    def __post_init__(self) -> None:
        self.sides = [side for side in (self.value.old, self.value.new) if side]
        self.statement: Statement = self.sides[-1].statement
        self.place = wording.place(self.value)
        self.label = leading_label(self.value)

    @property
    def labelled(self) -> list[Side]:
        """Both sides if their labels differ, and otherwise the later."""
        return self.sides if self.sides[0].label != self.sides[-1].label else self.sides[-1:]

    @property
    def possible_duty(self) -> bool:
        """It is ranked with the duties, though another label leads."""
        return self.row.group <= Group.REMOVED_DUTY and self.label not in DUTIES

    @property
    def signals(self) -> list[tuple[bool, str]]:
        # A changed lead-in is redlined in place, and would fill a line here.
        return [
            (
                each.name in WEIGHTY,
                "lead-in" if each.name == "lead-in" else wording.signal_in_words(each),
            )
            for each in sorted(self.value.signals, key=lambda each: each.name not in WEIGHTY)
        ]

    @property
    def lead_in(self) -> Sequence[Span]:
        old, new = self.sides[0].statement.lead_in, self.statement.lead_in
        if old != new:
            return redline(old, new)
        words = wording.lead_in(self.value, self.previous)
        return [Span(Edit.KEEP, words, words)] if words else []

    @property
    def bars(self) -> list[Bars]:
        """None where the words are the same, or are of a kind that the model has no say on."""
        if self.value.minor or self.value.kind is Kind.MOVED or not can_bind(self.statement):
            return []
        both = [side.prediction.probabilities if side else {} for side in self._both]
        return [
            Bars(label, *(f"{shares[label]:.0%}" if shares else "" for shares in both))
            for label in sorted(LABELS, key=lambda label: label != self.label)
            if any(shares.get(label, 0) >= DRAWN for shares in both)
        ]

    @property
    def _both(self) -> tuple[Side | None, Side | None]:
        return self.value.old, self.value.new


@dataclass
class Section:
    provision: ChangedProvision
    report: Report
    cards: list[Card]
    first: bool  # in another order than the act's, a provision may come up again

    @property
    def summary(self) -> str:
        return in_words(self.provision.summary)

    @property
    def amendments(self) -> list[Amendment]:
        """Those that no change on the page names, such as the repeal of a whole provision."""
        named = {mark.instrument for card in self.cards for mark in card.value.amendments}
        marks = amendment_values(self.provision.amendments)
        return [mark for mark in marks if mark.instrument not in named]

    @property
    def official_url(self) -> str:
        report, gone = self.report, self.provision.kind == Kind.REMOVED
        if not report.act:
            return ""
        version = report.old_name if gone else report.new_name
        return official_url(report.act.identifier, version, self.provision.key)


def sections(request: HttpRequest, ids: Sequence[int], reports: Sequence[Report]) -> list[Section]:
    """The changes with these ids, in this order. `reports` holds every report they belong to."""
    found = Change.objects.select_related("provision").in_bulk(ids)
    rows = [found[pk] for pk in ids]
    by_id = {report.pk: report for report in reports}
    for row in rows:
        row.report = by_id[row.report_id]
    embed.attach(request, rows)
    pairs = zip(rows, change_values(rows, affected=False), strict=True)
    result, met = [], set()
    for provision, run in groupby(pairs, lambda pair: pair[0].provision):
        cards: list[Card] = []
        for row, value in run:
            cards.append(Card(row, value, cards[-1].value if cards else None))
        first = provision.position not in met
        met.add(provision.position)
        result.append(Section(provision, by_id[provision.report_id], cards, first))
    return result
