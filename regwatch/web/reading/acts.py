"""The list of acts, and an act's timeline."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from django.core.paginator import Paginator
from django.db.models import Count, Max, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone

from classifier import LABELS
from regwatch.accounts.roles import person
from regwatch.acts.models import Act, Event, Version
from regwatch.jobs.report import report as report_job
from regwatch.reports.models import Report
from regwatch.review.bookmarks import last_review
from regwatch.web.reading.charts import chart
from regwatch.web.reading.versions import amending, applying, with_text
from regwatch.web.reading.work import under_way
from regwatch.web.search.acts import acts_named

PER_PAGE = 50
NOTICES = (Event.Kind.PENDING, Event.Kind.CORRIGENDUM, Event.Kind.REPEAL)


class Entry(NamedTuple):
    """A version with its reports, or a notice."""

    day: date
    version: Version | None = None
    reports: Sequence[tuple[Report, list[str]]] = ()  # each with its amending acts
    event: Event | None = None


def acts(request: HttpRequest) -> HttpResponse:
    words = request.GET.get("q", "").strip()
    found = acts_named(words) if words else Act.objects.all()
    ids = found.order_by("identifier").values_list("pk", flat=True)
    page = Paginator(ids, PER_PAGE).get_page(request.GET.get("page"))
    # Counted for this page's acts alone.
    rows = Act.objects.filter(pk__in=list(page)).annotate(
        version_count=Count("versions"),
        latest=Max("versions__applies_from"),
        repeals=Count("versions", filter=Q(versions__repealed=True)),
    )
    context = {"page": page, "acts": rows.order_by("identifier"), "words": words}
    return render(request, "reading/acts.html", context)


def act(request: HttpRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(Act, pk=pk)
    versions = list(found.versions.all())
    readable = with_text(versions)
    notices = list(found.events.filter(kind__in=NOTICES, version=None).order_by("-pk"))
    pending = [event for event in notices if event.kind == Event.Kind.PENDING and not event.closed]
    fetched, known = found.progress()
    unfinished = under_way(report_job).filter(subject=pk).exists()
    context = {
        "act": found,
        "versions": versions,
        "readable": readable,
        "current": applying(versions),
        "today": timezone.localdate(),
        "pending": sorted(pending, key=lambda event: event.applies_from or date.max),
        "timeline": _timeline(
            found, versions, [e for e in notices if e.kind != Event.Kind.PENDING]
        ),
        "chart": chart({v: v.tally for v in readable}, LABELS[:-1], "{:,}".format),
        "review": last_review(person(request), found),
        "fetched": fetched,
        "loading": unfinished
        or (found.watched and not found.problem and (fetched < known or not found.listed)),
    }
    return render(request, "reading/act.html", context)


def _timeline(found: Act, versions: list[Version], notices: list[Event]) -> list[Entry]:
    """Newest first. A notice with no date of its own stands first, where it will be seen."""
    current = list(found.reports.current().defer("title").order_by("pk"))
    instruments, reports = amending(current), defaultdict(list)
    for report in current:
        reports[report.new_version_id].append((report, instruments.get(report.pk, [])))
    entries = [Entry(v.applies_from or date.min, v, reports[v.pk]) for v in versions]
    entries += [Entry(e.applies_from or e.published or date.max, event=e) for e in notices]
    return sorted(entries, key=lambda entry: entry.day)[::-1]
