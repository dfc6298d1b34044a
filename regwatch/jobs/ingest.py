"""The one way in for a version's text, whether fetched, imported or part of the example."""

from regwatch.acts.models import Act, Version
from regwatch.acts.store import new_snapshot
from regwatch.jobs.queue import NORMAL, URGENT, commit
from regwatch.jobs.report import report
from regwatch.law.document import Document, UnreadableDocument
from regwatch.law.identifiers import source_of
from regwatch.sources.uk.metadata import ORIGINALS


def ingest(version: Version, data: bytes, document: Document, url: str = "") -> bool:
    """Keep the bytes, which the caller has checked are this version, and ask for its reports.

    False if they were already the version's latest in their format.
    """
    snapshot = new_snapshot(data, document, url)
    with commit():
        # First, because the report job also locks its own row before a version's.
        report.enqueue(version.act_id, priority=URGENT if version.news else NORMAL)
        version.refresh_from_db(from_queryset=Version.objects.select_for_update())
        earlier = version.snapshots.filter(format=document.format)
        # A publisher may go back to an earlier text; a file imported again says nothing new.
        known = list(earlier.values_list("sha256", flat=True))[-1 if url else 0 :]
        is_new = snapshot.sha256 not in known
        if is_new:
            snapshot.version = version
            snapshot.save()
            version.repealed = document.repealed
        version.state, version.problem = Version.State.STORED, ""
        version.applies_from = version.applies_from or document.applies_from
        version.published = version.published or document.published
        version.save()
        Act.objects.filter(pk=version.act_id, title="").update(title=document.title)
    return is_new


def version_for(document: Document) -> Version:
    """The version that a file says it is, made along with its act if they are new."""
    if document.partial:
        raise UnreadableDocument("it is a fragment, not a whole version of an act")
    if document.corrigendum:
        raise UnreadableDocument("it is a corrigendum, not a version of an act")
    if document.language != "en":
        raise UnreadableDocument("it is not the English text")
    if not (document.act and document.version):
        raise UnreadableDocument("it does not say which act and version it is")
    act, _ = Act.objects.get_or_create(
        identifier=document.act, defaults={"source": source_of(document.act)}
    )
    if document.version in ORIGINALS and (known := act.versions.filter(name__in=ORIGINALS).first()):
        return known
    version, _ = act.versions.get_or_create(
        name=document.version, defaults={"applies_from": document.applies_from}
    )
    return version
