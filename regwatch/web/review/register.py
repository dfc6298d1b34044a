"""The obligations register."""

from collections.abc import Iterable

from django.core.paginator import Paginator
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from regwatch.accounts.roles import reviewer_required
from regwatch.acts.models import Act
from regwatch.audit.models import Entry
from regwatch.jobs.register import open_register, refresh_register
from regwatch.law.comparison.words import redline
from regwatch.review.models import Duty, Register
from regwatch.review.texts import applying
from regwatch.web.reading.work import stuck, under_way
from regwatch.web.responses import from_htmx
from regwatch.web.review.editing import edit_many, edit_one, not_saved
from regwatch.web.review.filters import RegisterFilter
from regwatch.web.review.forms import DutyForm, posted_ids

PER_PAGE = 50
DUTIES = Duty.objects.select_related("statement", "previous", "owner").prefetch_related("register")


def register(request: HttpRequest, pk: int) -> HttpResponse:
    act = get_object_or_404(Act, pk=pk)
    found = Register.objects.filter(act=act).defer("provisions").first()
    if found is None:
        return _opening(request, act)
    filters = RegisterFilter(request.GET, DUTIES.filter(register=found), request=request)
    page = Paginator(filters.qs, PER_PAGE).get_page(request.GET.get("page"))
    context = {
        "act": act,
        "register": found,
        "updating": refresh_register(act.pk),
        "counts": _counts(found.duties.all()),
        "filters": filters,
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
    editor = edit_one(request, DutyForm, pk, lambda: get_object_or_404(DUTIES, pk=pk))
    if not (editor or from_htmx(request)):
        return redirect("duty", pk)
    context = {"duty": _redlined([DUTIES.get(pk=pk)])[0], **editor}
    template = "review/_duty_answer.html" if from_htmx(request) else "review/edit_duty.html"
    return render(request, template, context)


@reviewer_required
@require_POST
def edit_duties(request: HttpRequest) -> HttpResponse:
    form, whole = DutyForm(request.POST), posted_ids(request.POST, "everything")
    if whole and form.is_valid() and "status" in form.edits:
        return not_saved(request, ["A status can be set only on entries that you have seen."])
    duties = Duty.objects.filter(register__in=whole)
    matching = RegisterFilter(QueryDict(request.POST.get("query")), duties, request=request).qs
    return edit_many(request, form, matching.values_list("pk", flat=True), "entry,entries", "Saved")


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
