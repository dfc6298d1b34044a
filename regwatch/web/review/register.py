"""The obligations register."""

from collections.abc import Iterable

from django.core.paginator import Paginator
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from regwatch.accounts.roles import person, reviewer_required
from regwatch.acts.models import Act
from regwatch.audit.models import Entry
from regwatch.jobs.register import open_register, refresh_register
from regwatch.law.comparison.words import redline
from regwatch.review.models import Duty, Register
from regwatch.review.register import enter
from regwatch.review.texts import applying
from regwatch.web.reading.work import stuck, under_way
from regwatch.web.review.filters import RegisterFilter
from regwatch.web.review.forms import DutyForm, posted_ids, selection
from regwatch.web.review.responses import from_htmx, not_saved, saved_in_bulk

PER_PAGE = 50
DUTIES = Duty.objects.select_related("statement", "previous", "owner").prefetch_related("register")


def register(request: HttpRequest, pk: int) -> HttpResponse:
    act = get_object_or_404(Act, pk=pk)
    found = Register.objects.filter(act=act).defer("provisions").first()
    if found is None:
        return _opening(request, act)
    form = RegisterFilter(request.GET)
    listed = form.apply(DUTIES.filter(register=found), person(request))
    page = Paginator(listed, PER_PAGE).get_page(request.GET.get("page"))
    context = {
        "act": act,
        "register": found,
        "updating": refresh_register(act.pk),
        "counts": _counts(found.duties.all()),
        "form": form,
        "bulk": DutyForm(),
        "page": page,
        "duties": _redlined(page),
    }
    return render(request, "review/register.html", context)


def register_opened(request: HttpRequest, pk: int) -> HttpResponse:
    """What the page asks while the register is first made."""
    if under_way(open_register).filter(subject=pk).exists():
        return HttpResponse(status=204)
    return HttpResponseClientRefresh()


def register_updated(request: HttpRequest, pk: int) -> HttpResponse:
    """What the page asks while it waits. It offers a reload, which could lose what is typed."""
    if refresh_register(pk):
        return HttpResponse(status=204)
    return render(request, "review/_register_updated.html")


def duty(request: HttpRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(DUTIES.select_related("register__act"), pk=pk)
    context = {
        "act": found.register.act,
        "duty": _redlined([found])[0],
        "statements": [found.statement_id],
        "entries": Entry.objects.filter(subject=f"duty:{pk}", act=found.register.act.identifier),
    }
    return render(request, "review/duty.html", context)


@reviewer_required
def edit_duty(request: HttpRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(DUTIES, pk=pk)
    form, problems, at = None, [], f"duty-{pk}"
    if request.method == "POST":
        form = DutyForm(request.POST, found, at)
        if form.is_valid():
            seen = {pk: form.cleaned_data["revision"] or 0}
            problems, form = enter(seen, form.edits, person(request)), None
            found = DUTIES.get(pk=pk)
        if not (form or problems or from_htmx(request)):
            return redirect(found)
    if not form and (problems or request.method != "POST"):
        form = DutyForm(row=found, at=at)
    context = {"duty": _redlined([found])[0], "form": form, "problems": problems}
    template = "review/_duty_answer.html" if from_htmx(request) else "review/edit_duty.html"
    return render(request, template, context)


@reviewer_required
@require_POST
def edit_duties(request: HttpRequest) -> HttpResponse:
    form, seen = DutyForm(request.POST), selection(request.POST)
    if not form.is_valid():
        return not_saved(request, form.problems)
    if whole := posted_ids(request.POST, "everything"):
        if "status" in form.edits:
            return not_saved(request, ["A status can be set only on entries that you have seen."])
        chosen = RegisterFilter(QueryDict(request.POST.get("query")))
        duties = chosen.apply(Duty.objects.filter(register__in=whole), person(request))
        # Entries on other pages were not seen, so nobody's owner or control is overwritten.
        seen = dict.fromkeys(duties.values_list("pk", flat=True), 0) | seen
    if not (seen and form.edits):
        return not_saved(request, ["Tick some entries, and choose something to set on them."])
    refused = enter(seen, form.edits, person(request))
    return saved_in_bulk(
        request, f"Saved {len(seen):,} entr{pluralize(len(seen), 'y,ies')}.", refused
    )


def _opening(request: HttpRequest, act: Act) -> HttpResponse:
    has_text, failed = applying().filter(act=act).exists(), stuck(open_register, act.pk)
    if has_text and not failed:
        open_register.enqueue(act.pk)
    context = {"act": act, "opening": has_text, "stuck": failed}
    return render(request, "review/register.html", context)


def _counts(duties: QuerySet[Duty]) -> dict[str, int]:
    live = Q(standing__in=Duty.LIVE)
    return duties.aggregate(
        live=Count("pk", filter=live),
        reviewed=Count("pk", filter=live & Q(status=Duty.State.REVIEWED)),
        reopened=Count("pk", filter=Q(status=Duty.State.REOPENED)),
        unowned=Count("pk", filter=live & Q(owner=None)),
        uncontrolled=Count("pk", filter=live & Q(control="")),
    )


def _redlined(duties: Iterable[Duty]) -> list[Duty]:
    """Give a reopened entry the changes since the words that were last looked at."""
    rows = list(duties)
    for row in rows:
        if row.previous:
            vars(row)["redline"] = redline(row.previous.text, row.statement.text)
    return rows
