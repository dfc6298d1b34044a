"""Bringing an act's text and reports into line with its snapshots.

It looks at what is stored rather than at what has just arrived, so versions may come in any
order, and a run that died halfway is finished by the next.
"""

from collections.abc import Iterator
from itertools import takewhile

from regwatch.acts.models import Act, Event, Snapshot, Version
from regwatch.acts.store import Contents, document_of
from regwatch.alerts.announce import announce
from regwatch.jobs.queue import commit, task
from regwatch.jobs.register import refresh_register
from regwatch.labels.predictions import ensure_predicted
from regwatch.labels.registry import active_model
from regwatch.labels.tally import recount
from regwatch.law import compare
from regwatch.law.document import Format
from regwatch.reports.building import Findings, Snapshots, pair, texts_by_format
from regwatch.reports.models import Report
from regwatch.review.triage import carry_over


@task("report")
def report(act_id: int) -> None:
    act = Act.objects.filter(pk=act_id).first()
    if act is None:
        return
    versions = list(act.versions.prefetch_related("snapshots"))
    texts = {version: _examine(version) for version in versions}
    current = {r.new_version_id: r for r in act.reports.current().filter(kind=Report.Kind.VERSION)}
    # Newest first: it is the one that people are waiting for.
    for version, predecessor, settled in reversed(list(_succession(texts))):
        _store_text(version, next(iter(texts[version].values())))
        if not settled:
            continue
        if predecessor is None:
            if version.news:
                _announce(version, Event.Kind.VERSION, f"first-text:{version.pk}")
            continue
        found = current.get(version.pk)
        if not (found and _holds(found, texts[predecessor], texts[version])):
            old, new = pair(texts[predecessor], texts[version])
            found = _replace(found, _between(Report.Kind.VERSION, old, new), versions)
        if version.news:
            kind = Event.Kind.REPEAL if found.repealed else Event.Kind.VERSION
            _announce(version, kind, f"version:{version.pk}", found)
    refresh_register(act_id)


def _succession(
    texts: dict[Version, Snapshots],
) -> Iterator[tuple[Version, Version | None, bool]]:
    """Each version with text, the one before it, and whether none between is about to arrive."""
    predecessor, settled = None, True
    for version, snapshots in texts.items():
        if snapshots:
            yield version, predecessor, settled
            predecessor, settled = version, True
        elif version.state in (Version.State.WAITING, Version.State.STORED):
            settled = False


def _examine(version: Version) -> Snapshots:
    """Find out which new snapshots only repeat a text, and report those that re-issue it."""
    snapshots = list(version.snapshots.all())
    for index, snapshot in enumerate(snapshots):
        if snapshot.repeats is not None:
            continue
        old = texts_by_format(snapshots[:index]).get(snapshot.format)
        snapshot.repeats = bool(
            old and not compare(document_of(old), document_of(snapshot)).provisions
        )
        reissued = old and not snapshot.repeats and not _shows_better(old, snapshots[:index])
        findings = old and reissued and Findings(_between(Report.Kind.REISSUE, old, snapshot))
        with commit():
            snapshot.save(update_fields=["repeats"])
            if findings:
                found = findings.save()
                if snapshot.url:
                    _announce(version, Event.Kind.REISSUE, f"reissue:{snapshot.pk}", found)
    return texts_by_format(snapshots)


def _shows_better(old: Snapshot, earlier: list[Snapshot]) -> bool:
    """Whether a preferred format reports the re-issue of `old`, which shows in every format.

    One that was first fetched after `old` may have held the new words from the start.
    """
    for form in takewhile(lambda form: form != old.format, Format):
        texts = [s for s in earlier if s.format == form and s.repeats is False]
        if len(texts) > 1 or (texts and texts[0].pk < old.pk):
            return True
    return False


def _store_text(version: Version, snapshot: Snapshot) -> None:
    if version.text_from_id == snapshot.pk:
        return
    contents = Contents(version, snapshot)
    # Only now, so that a model promoted from here on finds these statements stored.
    ensure_predicted(active_model(), contents.new_texts)
    with commit():
        contents.save()
        recount(version, active_model())


def _holds(found: Report, old: Snapshots, new: Snapshots) -> bool:
    """Whether it compares these texts, in formats as alike as can now be had."""
    used = (found.old_snapshot_id, found.new_snapshot_id)
    alike = [(old[form], new[form]) for form in old if form in new]
    return any(used == (a.pk, b.pk) for a, b in [*alike, pair(old, new)])


def _between(kind: Report.Kind, old: Snapshot, new: Snapshot) -> Report:
    assert old.version and new.version
    return Report(
        kind=kind,
        act_id=new.version.act_id,
        old_version=old.version,
        new_version=new.version,
        old_snapshot=old,
        new_snapshot=new,
        old_name=old.version.name,
        new_name=new.version.name,
    )


def _replace(outdated: Report | None, fresh: Report, versions: list[Version]) -> Report:
    findings = Findings(fresh)
    with commit():
        if outdated:
            Report.objects.filter(pk=outdated.pk).update(state=Report.State.SUPERSEDED)
        findings.save()
        for superseded in reversed(_spanning(fresh, versions)):
            carry_over(superseded, fresh)
    return fresh


def _spanning(fresh: Report, versions: list[Version]) -> list[Report]:
    """The reports whose span takes in this one's, oldest first.

    One may still be current, while a later version within its span is being fetched.
    """
    assert fresh.new_version
    at = versions.index(fresh.new_version)
    wider = Report.objects.filter(
        kind=Report.Kind.VERSION,
        old_version__in=versions[:at],
        new_version__in=versions[at:],
    )
    return list(wider.exclude(pk=fresh.pk).order_by("pk"))


def _announce(version: Version, kind: Event.Kind, key: str, found: Report | None = None) -> None:
    """Put it on the timeline and queue its alerts, both or neither, and only once."""
    if Event.objects.filter(key=key).exists():
        return
    with commit():
        event = Event.objects.create(
            key=key,
            kind=kind,
            act_id=version.act_id,
            version=version,
            provisions=list(found.provisions.values_list("key", flat=True)) if found else [],
            applies_from=version.applies_from,
            published=version.published,
        )
        if found:
            found.event = event
            found.save(update_fields=["event"])
        announce(event)
