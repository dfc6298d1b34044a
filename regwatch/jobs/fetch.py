"""Fetching one version's text."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta
from itertools import pairwise

from django.conf import settings

from regwatch.acts.models import Act, Version
from regwatch.acts.store import document_of
from regwatch.jobs.health import take_stock, tell
from regwatch.jobs.ingest import ingest
from regwatch.jobs.locking import commit_to
from regwatch.jobs.notices import settle
from regwatch.jobs.publishers import back_off, client_for
from regwatch.jobs.queue import BACKGROUND, URGENT, Later, task
from regwatch.jobs.report import report
from regwatch.law.document import Document, Format
from regwatch.sources.contract import Fetched
from regwatch.sources.errors import (
    Held,
    NotFound,
    PdfOnly,
    Permanent,
    Refused,
    SourceError,
    TooLarge,
    Unlisted,
    Unusable,
)

# After this many tries, a day or so, a text that nobody is waiting for is left to the sweep.
PATIENCE = 8
# After this many, a text no longer waits for the best format, or for its neighbour in the same.
FORMAT_PATIENCE = 2
_LONGEST_WAIT = timedelta(hours=6)

type Texts = list[tuple[Version, Fetched]]


def request(version: Version, act: Act, priority: int | None = None) -> None:
    # One lane for each publisher: its rate limit would only make a second worker sleep.
    priority = URGENT if version.news and version.state != Version.State.STORED else priority
    fetch.enqueue(version.pk, priority=priority, lane=f"fetch-{act.source}")


@task("fetch", priority=BACKGROUND)
def fetch(version_id: int) -> None:
    found = Version.objects.select_related("act").filter(pk=version_id, act__watched=True)
    if (version := found.first()) is None:
        return
    held = _formats(version)
    texts: Texts = []
    error = None
    try:
        texts = _reread(version, held) if held else [(version, _first_text(version))]
    except Held as hold:
        raise Later(timedelta(seconds=hold.retry_after)) from hold
    except SourceError as failure:
        error = failure
    if not held:
        try:
            texts += _for_neighbours(version, {text.document.format for _, text in texts})
        except SourceError as failure:
            if texts and version.misses < FORMAT_PATIENCE:
                texts, error = [], failure

    # All in one transaction, or a report might be made from two unlike formats in between.
    with commit_to(Act.objects.filter(pk=version.act_id, watched=True)) as locked:
        if not (locked and found.exists()):
            return
        # Even after a failure, since the next version's report may have waited for this one.
        report.enqueue(version.act_id)
        for owner, text in texts:
            ingest(owner, text.data, text.document, text.url)
            owner.amended_by = sorted({*owner.amended_by, *_instruments(text.document)})
            owner.save(update_fields=["amended_by"])
        version.refresh_from_db()
        retry = _record(version, error)
        take_stock(version.act_id)
        settle.enqueue(version.act_id)
    if retry:
        raise Later(retry)


def _first_text(version: Version) -> Fetched:
    """The text in the best format that can be had."""
    errors: list[SourceError] = []
    for format in client_for(version.act.source).formats:
        try:
            return _text(version, format)
        except SourceError as error:
            final = isinstance(error, NotFound | TooLarge | Unusable)
            if isinstance(error, Refused) or not (final or version.misses >= FORMAT_PATIENCE):
                raise
            errors.append(error)
    raise next((error for error in errors if not isinstance(error, NotFound)), errors[0])


def _reread(version: Version, held: set[Format]) -> Texts:
    """Its stored formats that now read differently. Bytes differ at almost every request."""
    changed = []
    for format in sorted(held):
        # A text that has gone takes nothing from the stored one.
        with suppress(NotFound, PdfOnly, Unlisted):
            text = _text(version, format)
            if text.document != document_of(version.snapshots.filter(format=format).latest("pk")):
                changed.append((version, text))
    return changed


def _for_neighbours(version: Version, formats: set[Format]) -> Texts:
    """What must be fetched for the texts on either side of it to be compared like with like."""
    chain = [
        (other, formats if other == version else _formats(other))
        for other in version.act.versions.prefetch_related("snapshots")
    ]
    position = [other for other, _ in chain].index(version)
    before = _nearest(reversed(chain[:position]))
    after = _nearest(chain[position + 1 :])
    texts = []
    links = [*before, *([(version, formats)] if formats else []), *after]
    for pair in pairwise(links):
        # The lesser format first: a text is held only in that because it had no better one.
        for format in reversed(client_for(version.act.source).formats):
            lacking = [(owner, has) for owner, has in pair if format not in has]
            if len(lacking) == 1 and pair[0][1].isdisjoint(pair[1][1]):
                owner, has = lacking[0]
                with suppress(Permanent, Unusable):
                    texts.append((owner, _text(owner, format)))
                    has.add(format)
    return texts


def _nearest(chain: Iterable[tuple[Version, set[Format]]]) -> list[tuple[Version, set[Format]]]:
    """The first that has a text, unless one that is about to be fetched comes before it."""
    for version, formats in chain:
        if formats:
            return [(version, formats)]
        if version.state == Version.State.WAITING:
            break
    return []


def _text(version: Version, format: Format) -> Fetched:
    return client_for(version.act.source).fetch(version.act.identifier, version.name, format)


def _record(version: Version, error: SourceError | None) -> timedelta | None:
    """Note how the fetch went. Returns the wait before the next try, if there is to be one."""
    is_newest = version == version.act.versions.filter(listed=True).last()
    absent = isinstance(error, NotFound | PdfOnly)
    version.problem = str(error or "")
    version.misses = version.misses + 1 if error else 0
    if error and version.state != Version.State.STORED:
        version.state = (
            Version.State.PDF_ONLY
            if isinstance(error, PdfOnly)
            else Version.State.NO_ENGLISH
            if absent
            else Version.State.FAILED
        )
        # People wait for the newest text, so its arrival is news even if it is history.
        version.news = version.news or (absent and is_newest)
    awaited, patient = version.news or is_newest, version.misses < PATIENCE
    version.failing = bool(error and not absent and (awaited or patient))
    version.save(update_fields=["problem", "misses", "state", "news", "failing"])
    if version.failing or version.act.outage_id:
        tell.enqueue(wait=settings.RETRY_INTERVAL / 5)  # acts that fail together share a notice
    expected = isinstance(error, NotFound) and patient and (awaited or version.promised)
    if error and (version.failing or expected):
        return back_off(version.misses, error, settings.POLL_INTERVAL if awaited else _LONGEST_WAIT)
    return None


def _formats(version: Version) -> set[Format]:
    return {Format(snapshot.format) for snapshot in version.snapshots.all()}


def _instruments(document: Document) -> set[str]:
    marks = [*document.amendments, *(m for p in document.provisions for m in p.amendments)]
    return {mark.instrument for mark in marks}
