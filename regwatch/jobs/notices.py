"""Corrigenda, repeals, and amendments that the text does not show yet."""

import re
from collections.abc import Sequence
from datetime import datetime

from django.db.models import Q
from django.utils import timezone

from regwatch.acts.models import Act, Event, Notice, Version
from regwatch.acts.store import digest
from regwatch.alerts.announce import announce
from regwatch.jobs.locking import commit_to
from regwatch.jobs.queue import task
from regwatch.sources import contract
from regwatch.sources.contract import NoticeKind

_EVENTS = {
    NoticeKind.AMENDMENT: Event.Kind.PENDING,
    NoticeKind.CORRIGENDUM: Event.Kind.CORRIGENDUM,
    NoticeKind.REPEAL: Event.Kind.REPEAL,
}


def record_notices(act: Act, listed: Sequence[contract.Notice], now: datetime) -> None:
    """Keep what is listed. Provisions that join a known amendment make a notice of their own."""
    stored = list(act.notices.all())
    kept = set()
    for notice in listed:
        identity = (notice.kind.value, notice.instrument, notice.applies_from)
        same = [row for row in stored if (row.kind, row.instrument, row.applies_from) == identity]
        places = {(place.provision, place.citation) for place in notice.places}
        unknown = set(places)
        for row in same:
            unknown.difference_update(map(tuple, row.places))
            remaining = [place for place in row.places if tuple(place) in places]
            if remaining or not row.places:
                kept.add(row.pk)
                if (row.places, row.title) != (remaining, notice.title):
                    row.places, row.title = remaining, notice.title
                    row.save()
        if unknown or kept.isdisjoint(row.pk for row in same):
            act.notices.create(
                key=f"notice:{act.pk}:{digest(f'{identity} {sorted(unknown)}')}",
                kind=notice.kind,
                instrument=notice.instrument,
                title=notice.title,
                adopted=notice.adopted,
                applies_from=notice.applies_from,
                places=sorted(unknown, key=lambda place: _reading_order(place[1])),
                unapplied=notice.unapplied,
                noticed=now,
                news=act.listed is not None,
            )
    gone = Notice.objects.filter(pk__in=[row.pk for row in stored if row.pk not in kept])
    # An amendment long in the text is remembered, or a link that came back would look new.
    gone.filter(Q(unapplied=True) | Q(key__in=act.events.values("key"))).delete()


@task("settle")
def settle(act_id: int) -> None:
    """Bring the act's timeline into line with its notices and the texts now stored."""
    with commit_to(Act.objects.filter(pk=act_id)) as locked:
        if not locked:
            return
        (act,) = locked
        versions = list(act.versions.all())
        # An amendment that comes with its text is not pending. Each fetch asks for this job again.
        if any(version.state == Version.State.WAITING for version in versions):
            return
        texts = [version for version in versions if version.state == Version.State.STORED]
        repeal_told = any(version.repealed for version in texts)
        current = []
        for notice in act.notices.all():
            if notice.kind == NoticeKind.AMENDMENT and any(_shows(text, notice) for text in texts):
                continue
            if notice.kind == NoticeKind.REPEAL and repeal_told:
                continue
            current.append(notice.key)
            _put_on_timeline(notice)
        if not any(version.failing and version not in texts for version in versions):
            pending = act.events.filter(kind=Event.Kind.PENDING, closed=None)
            pending.exclude(key__in=current).update(closed=timezone.now())


def _shows(version: Version, notice: Notice) -> bool:
    """Whether the amendment is in this version's text."""
    dated = version.applies_from
    if notice.unapplied or dated is None or dated < (notice.applies_from or dated):
        return False
    if notice.instrument in version.amended_by or version.repealed:
        return True
    # Later amendments overwrite marks, so dates must decide. But a text dated in the future
    # may have been made before this amendment was.
    if dated < (notice.adopted or dated):
        return False
    if version.news and version.noticed >= notice.noticed:
        return True
    return not notice.news and dated <= notice.noticed.date()


def _put_on_timeline(notice: Notice) -> None:
    ids = dict.fromkeys(provision for provision, _ in notice.places)
    facts = {
        "title": notice.title,
        # If any place is unknown, it must reach those who follow only some provisions too.
        "provisions": [] if "" in ids else list(ids),
        "details": {"citations": list(dict.fromkeys(citation for _, citation in notice.places))},
        "closed": None,
    }
    event, created = Event.objects.update_or_create(
        key=notice.key,
        defaults=facts,
        create_defaults={
            **facts,
            "act_id": notice.act_id,
            "kind": _EVENTS[NoticeKind(notice.kind)],
            "instrument": notice.instrument,
            "applies_from": notice.applies_from,
            "published": notice.adopted,
            "noticed": notice.noticed,
            "history": not notice.news,
        },
    )
    if created and notice.news:
        announce(event)


def _reading_order(citation: str) -> tuple[bool, str]:
    padded = re.sub(r"\d+", lambda number: number[0].zfill(6), citation)
    return citation.startswith(("Annex", "Sch")), padded
