"""Narrowing and ordering a report's changes."""

from django import forms
from django.db.models import Case, Q, QuerySet, When
from django_filters import CharFilter

from classifier.prediction import DUTIES, LABELS
from regwatch.analysis.reading import Group
from regwatch.law.changes import Kind
from regwatch.law.comparison.signals import NAMES
from regwatch.reports.models import Change, labelled, signalling
from regwatch.web.filters import Filters, choice
from regwatch.web.review.filters import TriageFilter
from regwatch.web.templatetags.regwatch import label_name

_RANKED_AS_DUTY = Q(group__lte=Group.REMOVED_DUTY)
# Within each group of duties, what is only possibly one comes last.
DUTIES_FIRST = ("group", Case(When(_RANKED_AS_DUTY & ~Q(label__in=DUTIES), then=1), default=0))


def signal_name(name: str) -> str:
    return name.replace("time-", "time ").capitalize()


class ChangeFilter(Filters):
    label = choice(
        "Label",
        [("duty", "Duties"), *((label, label_name(label)) for label in LABELS)],
        method="by_label",
    )
    kind = choice("Kind", [(kind.value, kind.title()) for kind in Kind])
    signal = choice("Signal", [(name, signal_name(name)) for name in NAMES], method="by_signal")
    shift = choice("Shift", [(str(n), f"{n}+ points") for n in (10, 25, 50, 75)], method="by_shift")
    order = choice(
        "Order",
        [("weight", "Duties first"), ("shift", "Largest shift")],
        "As in the act",
        method="in_order",
    )
    provision = CharFilter(label="Provision", widget=forms.HiddenInput, method="by_provision")

    def by_label(self, changes: QuerySet[Change], _: str, label: str) -> QuerySet[Change]:
        duty = labelled(*DUTIES) | _RANKED_AS_DUTY
        return changes.filter(duty if label == "duty" else labelled(label))

    def by_signal(self, changes: QuerySet[Change], _: str, name: str) -> QuerySet[Change]:
        return changes.filter(signalling(name))

    def by_shift(self, changes: QuerySet[Change], _: str, points: str) -> QuerySet[Change]:
        return changes.filter(shift__gte=int(points) / 100)

    def by_provision(self, changes: QuerySet[Change], _: str, key: str) -> QuerySet[Change]:
        return changes.filter(Q(provision__key=key) | Q(provision__old_key=key))

    def in_order(self, changes: QuerySet[Change], _: str, order: str) -> QuerySet[Change]:
        return changes.order_by(*(DUTIES_FIRST if order == "weight" else ["-shift"]), "position")


class TriagedChangeFilter(ChangeFilter, TriageFilter):
    """For a report that has triage."""
