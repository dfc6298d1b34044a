"""The morning's page: what is new, what is coming, and whether every source answered."""

from datetime import date, timedelta
from typing import NamedTuple

from django.contrib import messages
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from regwatch.accounts.models import User
from regwatch.accounts.roles import person, reviewer_required
from regwatch.acts.models import Act, Event, Version
from regwatch.acts.models.acts import GRACE
from regwatch.alerts.subscriptions import HEALTH, subscribe, subscribed_acts
from regwatch.jobs.example import example_acts, load_example, remove_example
from regwatch.jobs.report import report as report_job
from regwatch.law.identifiers import Source
from regwatch.reports.models import Report
from regwatch.web.models import Seen
from regwatch.web.reading.work import under_way

NEWS_SHOWN, LATEST_SHOWN, COMING_SHOWN = 25, 8, 8
HORIZONS = {"Within 30 days": 30, "In 31 to 60 days": 60, "In 61 to 90 days": 90, "Later": 10**6}


class Coming(NamedTuple):
    day: date
    act: Act
    what: str


def dashboard(request: HttpRequest) -> HttpResponse:
    if not Act.objects.exists() and not _news(person(request)).exists():
        return render(request, "reading/welcome.html")
    news = _news(person(request)).order_by("-pk")
    late = Act.objects.filter(watched=True, check_due__lt=timezone.now() - GRACE)
    context = {
        "overdue": {
            Source(each).label for each in late.values_list("source", flat=True).distinct()
        },
        "news": list(news.select_related("act", "version", "report")[:NEWS_SHOWN]),
        "news_count": news.count(),
        "latest": _latest(),
        "horizons": _horizons(),
        "has_example": example_acts().exists(),
        "working": under_way(report_job).count(),
    }
    return render(request, "reading/dashboard.html", context)


@require_POST
def mark_read(request: HttpRequest) -> HttpResponse:
    """Only what the page showed, so that nothing is marked as read unseen."""
    user, shown = person(request), set(request.POST.getlist("event"))
    ids = [pk for pk in _news(user).values_list("pk", flat=True) if str(pk) in shown]
    Seen.objects.bulk_create([Seen(user=user, event_id=pk) for pk in ids], ignore_conflicts=True)
    return redirect("dashboard")


@require_POST
@reviewer_required
def add_example(request: HttpRequest) -> HttpResponse:
    load_example()
    for act in example_acts():
        subscribe(person(request), act)
    return redirect("dashboard")


@require_POST
@reviewer_required
def drop_example(request: HttpRequest) -> HttpResponse:
    remove_example()
    messages.success(request, "The example is removed.")
    return redirect("dashboard")


def _news(user: User) -> QuerySet[Event]:
    mine = Q(act__in=subscribed_acts(user)) | Q(search__in=user.searches.all())
    seen = Seen.objects.filter(user=user, event=OuterRef("pk"))
    return Event.objects.filter(mine, ~Exists(seen), history=False).exclude(kind__in=HEALTH)


def _latest() -> QuerySet[Report]:
    dated = Report.objects.current().filter(new_version__applies_from__isnull=False)
    dated = dated.order_by("-new_version__applies_from", "-pk")
    # Ids first: joined to their acts, every report would be fetched only to be sorted.
    ids = list(dated.values_list("pk", flat=True)[:LATEST_SHOWN])
    return dated.filter(pk__in=ids).select_related("act", "old_version", "new_version")


def _horizons() -> list[tuple[str, list[Coming], list[Coming]]]:
    """Each period, with the first of what starts to apply in it, and the rest."""
    today = timezone.localdate()
    versions = Version.objects.filter(applies_from__gt=today).select_related("act")
    notices = Event.objects.filter(
        kind__in=[Event.Kind.PENDING, Event.Kind.REPEAL],
        applies_from__gt=today,
        version=None,
        closed=None,
    ).select_related("act")
    coming = [
        Coming(v.applies_from, v.act, "Repealed" if v.repealed else "New version")
        for v in versions
        if v.applies_from
    ]
    coming += [
        Coming(e.applies_from, e.act, f"{e.get_kind_display()} ({e.instrument})")
        for e in notices
        if e.applies_from and e.act
    ]
    coming.sort(key=lambda each: each.day)
    periods, start = [], today
    for name, days in HORIZONS.items():
        end = today + timedelta(days=days)
        within = [each for each in coming if start < each.day <= end]
        periods.append((name, within[:COMING_SHOWN], within[COMING_SHOWN:]))
        start = end
    return periods
