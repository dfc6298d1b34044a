"""Narrowing the worklist, a register and the trail."""

from typing import Any

from django import forms
from django.db.models import Q, QuerySet
from django.utils import timezone
from django_filters import CharFilter, DateFilter

from classifier.prediction import DUTIES
from regwatch.accounts.models import User
from regwatch.accounts.roles import person
from regwatch.audit.models import Entry, Topic
from regwatch.reports.models import Change
from regwatch.review.models import CLOSED, Duty, Status
from regwatch.review.triage import with_status
from regwatch.web.filters import Filters, choice

DAY = forms.DateInput({"type": "date"}, "%Y-%m-%d")
MAX_WORDS = 200  # characters


def _owners() -> list[tuple[str, str]]:
    people = [(str(user.pk), str(user)) for user in User.objects.order_by("name", "email")]
    return [("me", "Me"), ("nobody", "Nobody"), *people]


class Owned(Filters):
    def by_owner(self, rows: QuerySet[Any], field: str, owner: str) -> QuerySet[Any]:
        named = {"me": person(self.request).pk, "nobody": None}
        return rows.filter(**{field: named.get(owner, owner)})


class TriageFilter(Owned):
    status = choice(
        "Status",
        [("unfinished", "Unfinished"), ("overdue", "Overdue"), *Status.choices],
        method="by_status",
    )
    owner = choice("Owner", _owners, "Anyone", field_name="triage__owner", method="by_owner")

    def by_status(self, changes: QuerySet[Change], _: str, status: str) -> QuerySet[Change]:
        if status in Status.values:
            return changes.filter(with_status(status))
        if status == "overdue":
            changes = changes.filter(triage__due__lt=timezone.localdate())
        return changes.exclude(triage__status__in=CLOSED)


_LIVE, _REOPENED = Q(standing__in=Duty.LIVE), Q(status=Duty.State.REOPENED)
_VIEWS = {
    "open": ("To review", _LIVE & Q(status=Duty.State.OPEN)),
    "reopened": ("Reopened", _REOPENED),
    "reviewed": ("Reviewed", _LIVE & Q(status=Duty.State.REVIEWED)),
    "no-control": ("Without a control", _LIVE & Q(control="")),
    "ended": ("Ended", ~_LIVE),
    "all": ("Every entry", Q()),
}


class RegisterFilter(Owned):
    show = choice(
        "Show",
        [(view, name) for view, (name, _) in _VIEWS.items()],
        "Today’s duties",
        method="by_view",
    )
    label = choice(
        "Label",
        [*((each, each.title()) for each in DUTIES), ("possible", "Possibly a duty")],
        method="by_label",
    )
    owner = choice("Owner", _owners, "Anyone", method="by_owner")
    words = CharFilter(
        label="Words, citation, control or id", max_length=MAX_WORDS, method="by_words"
    )

    def filter_queryset(self, duties: QuerySet[Duty]) -> Any:
        if "show" not in self.chosen:
            # A duty that has gone stays in view until someone has seen to its control.
            duties = duties.filter(_LIVE | _REOPENED)
        return super().filter_queryset(duties)

    def by_view(self, duties: QuerySet[Duty], _: str, view: str) -> QuerySet[Duty]:
        return duties.filter(_VIEWS[view][1])

    def by_label(self, duties: QuerySet[Duty], _: str, label: str) -> QuerySet[Duty]:
        return duties.filter(label=label) if label in DUTIES else duties.exclude(label__in=DUTIES)

    def by_words(self, duties: QuerySet[Duty], _: str, words: str) -> QuerySet[Duty]:
        if words[0] in "Dd" and words[1:].isdecimal():
            return duties.filter(Q(number=int(words[1:])) | Q(control__icontains=words))
        return duties.filter(_containing(words, "statement__text", "citation", "control"))


class TrailFilter(Filters):
    topic = choice("Topic", [("decisions", "Decided by people"), *Topic.choices], method="by_topic")
    act = CharFilter("act", "iexact", label="Act’s identifier", max_length=100)
    by = CharFilter("by", "icontains", label="By (email)", max_length=254)
    words = CharFilter(label="Words", max_length=MAX_WORDS, method="by_words")
    since = DateFilter("at", "date__gte", label="From", widget=DAY)
    until = DateFilter("at", "date__lte", label="To", widget=DAY)
    subject = CharFilter(label="Subject", max_length=50, widget=forms.HiddenInput)

    def by_topic(self, entries: QuerySet[Entry], _: str, topic: str) -> QuerySet[Entry]:
        if topic == "decisions":
            return entries.exclude(by="").exclude(topic=Topic.PEOPLE)
        return entries.filter(topic=topic)

    def by_words(self, entries: QuerySet[Entry], _: str, words: str) -> QuerySet[Entry]:
        return entries.filter(_containing(words, "summary", "citation", "text"))


def _containing(words: str, *fields: str) -> Q:
    return Q(*((f"{field}__icontains", words) for field in fields), _connector=Q.OR)
