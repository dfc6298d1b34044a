"""Matching statements, gathered into results: provisions of today's texts, and changes."""

import re
from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from regwatch.acts.models import Act, Part, Placement, Version
from regwatch.reports.models import Change, Report
from regwatch.web.search.index import Phrase, statements_matching

MOST = 500  # matching statements looked at; the page says so when there are more
QUOTED = 2  # statements shown for a provision
BEFORE, LENGTH = 110, 340  # characters of an excerpt


class Found(NamedTuple):
    """Each result is the ids of its matching rows."""

    results: list[list[int]]
    cut: bool


class ProvisionHit(NamedTuple):
    placement: Placement
    parts: list[Part]
    more: int


def in_texts(wanted: Sequence[Phrase], act: Act | None) -> Found:
    """Provisions whose heading matches come first, then those with most matching statements."""
    live = _live_placements().filter(provision=OuterRef("provision"))
    parts = Part.objects.filter(Exists(live), statement__in=statements_matching(wanted))
    if act:
        parts = parts.filter(provision__act=act)
    columns = ("provision__act", "provision__key", "provision", "position", "place__role", "pk")
    rows = list(parts.order_by().values_list(*columns)[: MOST + 1])
    states, headed = defaultdict(list), {}
    chosen: dict[tuple[int, str], int] = {}
    for act_id, key, state, position, role, pk in sorted(rows, key=lambda row: row[:4]):
        # A provision that a future version rewords is one result, not two.
        if chosen.setdefault((act_id, key), state) == state:
            states[state].append(pk)
            if role == "heading" and position == 0:
                headed[state] = pk
    order = sorted(states, key=lambda state: (state not in headed, -len(states[state]), state))
    # A heading is shown anyway, so it is quoted only where nothing else matched.
    quoted = [
        [pk for pk in states[state] if pk != headed.get(state)] or states[state] for state in order
    ]
    return Found(quoted, len(rows) > MOST)


def provision_hits(results: Sequence[list[int]]) -> list[ProvisionHit]:
    ids = [pk for result in results for pk in result[:QUOTED]]
    parts = Part.objects.select_related("statement").in_bulk(ids)
    placed = _live_placements().filter(provision__in={part.provision_id for part in parts.values()})
    newest_first = sorted(placed.select_related("version__act", "provision"), key=begins)[::-1]
    earliest = {placement.provision_id: placement for placement in newest_first}
    return [
        ProvisionHit(
            earliest[parts[result[0]].provision_id],
            [parts[pk] for pk in result[:QUOTED]],
            max(len(result) - QUOTED, 0),
        )
        for result in results
    ]


def in_changes(wanted: Sequence[Phrase], act: Act | None) -> Found:
    """Newest first."""
    reports = Report.objects.current()
    # Written so that the database starts from the act if there is one, and else from the matches.
    within = (
        Q(report__in=reports.filter(act=act))
        if act
        else Exists(reports.filter(pk=OuterRef("report")))
    )
    changes = Change.objects.filter(within).order_by()
    columns = ("report__new_version__applies_from", "report", "position", "pk")
    rows = {
        row
        # One query for each side: joined by OR, neither database would use its indexes.
        for side in ("old__in", "new__in")
        for row in changes.filter(Q((side, statements_matching(wanted)))).values_list(*columns)[
            : MOST + 1
        ]
    }
    order = sorted(rows, key=lambda row: (row[0] or date.min, row[1], -row[2]), reverse=True)
    return Found([[row[-1]] for row in order[:MOST]], len(rows) > MOST)


def change_hits(results: Sequence[list[int]]) -> list[Change]:
    related = ("old", "new", "report__act", "report__old_version", "report__new_version")
    rows = Change.objects.select_related(*related).in_bulk([pk for (pk,) in results])
    return [rows[pk] for (pk,) in results]


def begins(placement: Placement) -> date:
    return placement.version.applies_from or date.min


def marker(wanted: Sequence[Phrase]) -> re.Pattern[str]:
    """Close to what the index matched: a long word may have another ending."""

    def form(word: str) -> str:
        if not word.isalpha() or len(word) < 4:
            return rf"{re.escape(word)}s?"
        return rf"{re.escape(word[: max(4, len(word) - 4)])}\w*"

    either = "|".join(r"[\W_]+".join(map(form, words)) for words in wanted)
    return re.compile(rf"\b({either})\b", re.IGNORECASE)


def excerpt(texts: Sequence[str], pattern: re.Pattern[str]) -> list[str]:
    """Around the first match in these texts: plain and matching runs in turn."""
    found = next(filter(None, map(pattern.search, texts)), None)
    text = found.string if found else texts[0]
    start = text.rfind(" ", 0, max(found.start() - BEFORE, 0)) + 1 if found else 0
    end = text.find(" ", start + LENGTH)
    words = text[start:] if end < 0 else f"{text[start:end]} …"
    return pattern.split(f"… {words}" if start else words)


def _live_placements() -> QuerySet[Placement]:
    """In the text that applies today, and in those that will."""
    begun = Version.objects.filter(
        act=OuterRef("version__act"),
        text_from__isnull=False,
        applies_from__lte=timezone.localdate(),
    )
    replaced = Exists(begun.filter(applies_from__gt=OuterRef("version__applies_from")))
    original = Q(version__applies_from=None)
    return Placement.objects.filter((original & ~Exists(begun)) | (~original & ~replaced))
