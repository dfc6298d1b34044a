"""What the API's lists can be narrowed by. A value that makes no sense is refused."""

from datetime import UTC, datetime

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db.models import QuerySet
from django_filters import rest_framework as f

from regwatch.acts.models import Act
from regwatch.labels.models import LABEL_CHOICES
from regwatch.law.changes import Kind
from regwatch.law.comparison.signals import NAMES
from regwatch.reports.models import Change, Report, labelled, signalling
from regwatch.review.models import Duty, Status
from regwatch.review.triage import with_status

_ACT = "An act's identifier, such as 32015L0849 or ukpga/2018/12."
# At the ends of the calendar, a time in another zone has no equal in UTC.
_MOMENT = [
    MinValueValidator(datetime.min.replace(tzinfo=UTC)),
    MaxValueValidator(datetime.max.replace(tzinfo=UTC)),
]


class ActFilter(f.FilterSet):  # type: ignore[misc]
    class Meta:
        model = Act
        fields = ["identifier", "source", "watched"]


class ReportFilter(f.FilterSet):  # type: ignore[misc]
    act = f.CharFilter("act__identifier", help_text=_ACT)
    since = f.DateTimeFilter(
        "created", "gte", validators=_MOMENT, help_text="Made at or after this date or time."
    )


class ChangeFilter(f.FilterSet):  # type: ignore[misc]
    act = f.CharFilter("report__act__identifier", help_text=_ACT)
    report = f.ModelChoiceFilter(queryset=Report.objects.current(), help_text="A report's id.")
    since = f.DateTimeFilter(
        "report__created", "gte", validators=_MOMENT, help_text="Reported at or after this."
    )
    provision = f.CharFilter("provision__key", help_text="Such as article-3.")
    kind = f.ChoiceFilter(choices=[(kind.value, kind.value) for kind in Kind])
    label = f.ChoiceFilter(choices=LABEL_CHOICES, method="either", help_text="Before or after.")
    signal = f.ChoiceFilter(choices=[(name, name) for name in NAMES], method="signalled")
    minor = f.BooleanFilter()
    status = f.ChoiceFilter(choices=Status.choices, method="triaged")

    def either(self, changes: QuerySet[Change], _: str, label: str) -> QuerySet[Change]:
        return changes.filter(labelled(label))

    def signalled(self, changes: QuerySet[Change], _: str, name: str) -> QuerySet[Change]:
        return changes.filter(signalling(name))

    def triaged(self, changes: QuerySet[Change], _: str, status: str) -> QuerySet[Change]:
        return changes.filter(with_status(status))


class DutyFilter(f.FilterSet):  # type: ignore[misc]
    class Meta:
        model = Duty
        fields = ["standing", "status", "label", "provision"]
