"""Narrowing and ordering a report's changes."""

from django import forms
from django.db.models import Case, Q, QuerySet, When

from classifier.prediction import DUTIES, LABELS
from regwatch.analysis.reading import Group
from regwatch.law.changes import Kind
from regwatch.law.comparison.signals import NAMES
from regwatch.reports.models import Change
from regwatch.web.templatetags.regwatch import label_name

ANY = ("", "Any")
# Within each group of duties, what is only possibly one comes last.
_POSSIBLE = When(Q(group__lte=Group.REMOVED_DUTY) & ~Q(label__in=DUTIES), then=1)
DUTIES_FIRST = ("group", Case(_POSSIBLE, default=0))


def signal_name(name: str) -> str:
    return name.replace("time-", "time ").capitalize()


class ChangeFilter(forms.Form):
    label = forms.ChoiceField(
        required=False,
        choices=[ANY, ("duty", "Duties"), *((label, label_name(label)) for label in LABELS)],
    )
    kind = forms.ChoiceField(
        required=False, choices=[ANY, *((kind.value, kind.title()) for kind in Kind)]
    )
    signal = forms.ChoiceField(
        required=False,
        choices=[ANY, *((name, signal_name(name)) for name in NAMES)],
    )
    shift = forms.ChoiceField(
        required=False, choices=[ANY, *((str(n), f"{n}+ points") for n in (10, 25, 50, 75))]
    )
    order = forms.ChoiceField(
        required=False,
        choices=[("", "As in the act"), ("weight", "Duties first"), ("shift", "Largest shift")],
    )
    provision = forms.CharField(required=False, widget=forms.HiddenInput)
    view = forms.ChoiceField(required=False, choices=[("side", "")], widget=forms.HiddenInput)

    def apply(self, changes: QuerySet[Change]) -> QuerySet[Change]:
        """A value that makes no sense narrows nothing, so that a mangled link hides nothing."""
        self.is_valid()
        chosen = self.cleaned_data
        if label := chosen.get("label"):
            labels = DUTIES if label == "duty" else [label]
            wanted = Q(old_label__in=labels) | Q(new_label__in=labels)
            if label == "duty":
                wanted |= Q(group__lte=Group.REMOVED_DUTY)
            changes = changes.filter(wanted)
        if kind := chosen.get("kind"):
            changes = changes.filter(kind=kind)
        if signal := chosen.get("signal"):
            changes = changes.filter(signal_names__contains=f" {signal} ")
        if shift := chosen.get("shift"):
            changes = changes.filter(shift__gte=int(shift) / 100)
        if key := chosen.get("provision"):
            changes = changes.filter(Q(provision__key=key) | Q(provision__old_key=key))
        orders: dict[str, tuple[str | Case, ...]] = {"weight": DUTIES_FIRST, "shift": ("-shift",)}
        return changes.order_by(*orders.get(chosen.get("order", ""), ()), "position")
