"""What the review slots of the reading pages need to know."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from django import template
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html, format_html_join

from classifier import LABELS
from regwatch.accounts.roles import person
from regwatch.acts.models import Act, Snapshot
from regwatch.reports.models import Change
from regwatch.review.bookmarks import last_review
from regwatch.review.models import CLOSED, Duty, Triage
from regwatch.review.texts import applying
from regwatch.review.worklist import Worklist
from regwatch.web.review.forms import TriageForm
from regwatch.web.templatetags.regwatch import label_name

register = template.Library()

ON_DASHBOARD = 6


@register.simple_tag(takes_context=True)
def label_picker(context: template.Context, caption: str, label: str, ids: Iterable[int]) -> str:
    """Not a template, as a page has a hundred of these and most of each is the same."""
    return format_html(
        '<form method="post" {} role="group" aria-label="Correct the {}">'
        '<input type="hidden" name="csrfmiddlewaretoken" value="{}">{}<span>{}:</span>{}</form>',
        _correction_target(),
        caption.lower(),
        context["csrf_token"],
        format_html_join("", '<input type="hidden" name="statement" value="{}">', zip(ids)),
        caption,
        _label_buttons(label),
    )


@cache
def _correction_target() -> str:
    return format_html('action="{0}" hx-post="{0}" hx-swap="none"', reverse("correct"))


@cache
def _label_buttons(shown: str) -> str:
    buttons = ((label, str(label == shown).lower(), label_name(label)) for label in LABELS)
    return format_html_join(
        "", '<button name="label" value="{}" aria-pressed="{}">{}</button>', buttons
    )


@register.simple_tag
def bulk_triage_form() -> TriageForm:
    return TriageForm()


@register.simple_tag(takes_context=True)
def is_last_reviewed(context: template.RequestContext, act: Act, snapshot: Snapshot) -> bool:
    review = last_review(person(context.request), act)
    return bool(review and review.covers(snapshot))


@register.simple_tag
def todays_text(act: Act) -> Snapshot | None:
    """Its latest issue in any format, since a re-issue may show in only one."""
    version = applying().filter(act=act).last()
    return version.snapshots.filter(repeats=False).last() if version else None


@register.simple_tag(takes_context=True)
def work_in_hand(context: template.RequestContext) -> dict[str, Any]:
    user, today = person(context.request), timezone.localdate()
    pressing = Triage.objects.unfinished().filter(Q(due__lt=today) | Q(owner=user))
    pressing = pressing.select_related("owner", "change__report__act")
    reopened = Duty.objects.filter(status=Duty.State.REOPENED).values("register__act")
    return {
        "unfinished": len(Worklist(Change.objects.exclude(triage__status__in=CLOSED))),
        "overdue": Triage.objects.overdue(today).count(),
        "mine": Triage.objects.unfinished().filter(owner=user).count(),
        "pressing": pressing.order_by(F("due").asc(nulls_last=True), "pk")[:ON_DASHBOARD],
        "reopened": Act.objects.filter(pk__in=reopened).order_by("title")[:ON_DASHBOARD],
    }
