"""Narrowing lists. A value that makes no sense narrows nothing, so a mangled link hides nothing."""

from typing import Any

from django import forms
from django.db.models import Q, QuerySet
from django.utils import timezone

from classifier.prediction import DUTIES
from regwatch.accounts.models import User
from regwatch.audit.models import Entry, Topic
from regwatch.reports.models import Change
from regwatch.review.models import CLOSED, Duty, Status
from regwatch.review.triage import with_status

ANY = ("", "Any")
DAY = forms.DateInput({"type": "date"}, "%Y-%m-%d")


def _owners() -> list[tuple[str, str]]:
    people = [(str(user.pk), str(user)) for user in User.objects.order_by("name", "email")]
    return [("", "Anyone"), ("me", "Me"), ("nobody", "Nobody"), *people]


class Filter(forms.Form):
    def __init__(self, data: Any) -> None:
        super().__init__(data, label_suffix="")

    @property
    def chosen(self) -> dict[str, Any]:
        self.is_valid()
        return {name: value for name, value in self.cleaned_data.items() if value}

    def _owned(self, field: str, user: User) -> Q:
        if (owner := self.chosen.get("owner")) is None:
            return Q()
        return Q(**{field: {"me": user.pk, "nobody": None}.get(owner, owner)})


class TriageFilter(Filter):
    status = forms.ChoiceField(
        required=False,
        choices=[ANY, ("unfinished", "Unfinished"), ("overdue", "Overdue"), *Status.choices],
    )
    owner = forms.ChoiceField(required=False, choices=_owners)

    def apply(self, changes: QuerySet[Change], user: User) -> QuerySet[Change]:
        status = self.chosen.get("status")
        if status in ("unfinished", "overdue"):
            changes = changes.exclude(triage__status__in=CLOSED)
        elif status:
            changes = changes.filter(with_status(status))
        if status == "overdue":
            changes = changes.filter(triage__due__lt=timezone.localdate())
        return changes.filter(self._owned("triage__owner", user))


class RegisterFilter(Filter):
    show = forms.ChoiceField(
        required=False,
        choices=[
            ("", "Today’s duties"),
            *Duty.State.choices,
            ("no-control", "Without a control"),
            ("ended", "Ended"),
            ("all", "Every entry"),
        ],
    )
    label = forms.ChoiceField(
        required=False,
        choices=[ANY, *((each, each.title()) for each in DUTIES), ("possible", "Possibly a duty")],
    )
    owner = forms.ChoiceField(required=False, choices=_owners)
    words = forms.CharField(required=False, max_length=200, label="Words, citation, control or id")

    def apply(self, duties: QuerySet[Duty], user: User) -> QuerySet[Duty]:
        live, reopened = Q(standing__in=Duty.LIVE), Q(status=Duty.State.REOPENED)
        show = self.chosen.get("show", "")
        # A duty that has gone stays in view until someone has seen to its control.
        views = {"": live | reopened, "no-control": live & Q(control=""), "ended": ~live}
        views |= {"all": Q(), Duty.State.REOPENED: reopened}
        duties = duties.filter(views.get(show, live & Q(status=show)), self._owned("owner", user))
        if label := self.chosen.get("label"):
            duties = duties.filter(Q(label=label) if label in DUTIES else ~Q(label__in=DUTIES))
        if words := self.chosen.get("words"):
            found = _containing(words, "statement__text", "citation", "control")
            number = words.upper().removeprefix("D")
            if words[0] in "Dd" and number.isdecimal():
                found = Q(number=int(number)) | Q(control__icontains=words)
            duties = duties.filter(found)
        return duties


class TrailFilter(Filter):
    topic = forms.ChoiceField(
        required=False, choices=[ANY, ("decisions", "Decided by people"), *Topic.choices]
    )
    act = forms.CharField(required=False, max_length=100, label="Act’s identifier")
    by = forms.CharField(required=False, max_length=254, label="By (email)")
    words = forms.CharField(required=False, max_length=200)
    since = forms.DateField(required=False, widget=DAY, label="From")
    until = forms.DateField(required=False, widget=DAY, label="To")
    subject = forms.CharField(required=False, max_length=50, widget=forms.HiddenInput)

    def entries(self, user: User) -> QuerySet[Entry]:
        chosen, entries = self.chosen, Entry.objects.all()
        if not user.is_admin:
            entries = entries.exclude(topic=Topic.PEOPLE)
        if chosen.get("topic") == "decisions":
            del chosen["topic"]
            entries = entries.exclude(by="").exclude(topic=Topic.PEOPLE)
        lookups = {
            "topic": "topic",
            "act": "act__iexact",
            "by": "by__icontains",
            "since": "at__date__gte",
            "until": "at__date__lte",
            "subject": "subject",
        }
        if words := chosen.pop("words", ""):
            entries = entries.filter(_containing(words, "summary", "citation", "text"))
        return entries.filter(**{lookups[name]: value for name, value in chosen.items()})


def _containing(words: str, *fields: str) -> Q:
    return Q(*((f"{field}__icontains", words) for field in fields), _connector=Q.OR)
