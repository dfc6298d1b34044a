"""What the review slots of the reading pages need to know."""

from typing import Any

from django import template
from django.db.models import F, Q
from django.utils import timezone

from classifier import LABELS
from regwatch.accounts.roles import person
from regwatch.acts.models import Act, Version
from regwatch.review.models import CLOSED, Duty, Triage
from regwatch.review.texts import applying
from regwatch.review.triage import worklist
from regwatch.web.review.embed import is_current, last_reviewed
from regwatch.web.review.filters import TriageFilter
from regwatch.web.review.forms import TriageForm

register = template.Library()
register.filter(is_current)

ON_DASHBOARD = 6


@register.simple_tag
def labels() -> tuple[str, ...]:
    return LABELS


@register.simple_tag
def bulk_triage_form() -> TriageForm:
    return TriageForm()


@register.simple_tag(takes_context=True)
def triage_filter(context: template.RequestContext) -> TriageFilter:
    return TriageFilter(context.request.GET)


@register.simple_tag(takes_context=True)
def is_last_reviewed(context: template.RequestContext, act: Act, version: Version) -> bool:
    return last_reviewed(person(context.request), act) == version


@register.simple_tag
def todays_version(act: Act) -> Version | None:
    return applying().filter(act=act).last()


@register.simple_tag(takes_context=True)
def work_in_hand(context: template.RequestContext) -> dict[str, Any]:
    user, today = person(context.request), timezone.localdate()
    pressing = Triage.objects.unfinished().filter(Q(due__lt=today) | Q(owner=user))
    pressing = pressing.select_related("owner", "change__report__act")
    reopened = Duty.objects.filter(status=Duty.State.REOPENED).values("register__act")
    return {
        "unfinished": worklist().exclude(triage__status__in=CLOSED).count(),
        "overdue": Triage.objects.overdue(today).count(),
        "mine": Triage.objects.unfinished().filter(owner=user).count(),
        "pressing": pressing.order_by(F("due").asc(nulls_last=True), "pk")[:ON_DASHBOARD],
        "reopened": Act.objects.filter(pk__in=reopened).order_by("title")[:ON_DASHBOARD],
    }
