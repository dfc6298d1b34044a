"""Editing triage and register entries, one at a time or in bulk."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.db.models import Q
from django.http import QueryDict

from regwatch.accounts.models import User
from regwatch.review.models import Duty, Shared, Status
from regwatch.review.register import enter
from regwatch.review.triage import decide
from regwatch.web.review.filters import DAY

MAX_NOTE = 10_000


class EditForm(forms.Form):
    """With a row, it shows that row's values. Without, an empty field means "leave as it is"."""

    EDITED: tuple[str, ...]

    status = forms.ChoiceField(required=False)
    owner = forms.ModelChoiceField(User.objects.none(), required=False, empty_label="Nobody")
    revision = forms.IntegerField(min_value=0, required=False, widget=forms.HiddenInput)

    def __init__(self, data: QueryDict | None = None, row: Shared | None = None, at: str = "bulk"):
        initial = {name: getattr(row, name) for name in (*self.EDITED, "revision")} if row else {}
        super().__init__(data, initial=initial, auto_id=f"{at}-%s")
        status, owner = self.fields["status"], self.fields["owner"]
        assert isinstance(status, forms.ChoiceField) and isinstance(owner, forms.ModelChoiceField)
        # A posted form may still name an owner who has since been deactivated.
        offered = Q() if data else Q(is_active=True) | Q(pk=row and row.owner_id)
        owner.queryset = User.objects.filter(offered).order_by("name", "email")
        status.choices = self.statuses(row)
        if row is None:
            status.choices = [("", "Leave as is"), *self.statuses(row)]
            owner.empty_label = "Leave as is"
        # What the editor was shown travels with the form, so only what they changed is saved.
        for name in self.EDITED if row else ():
            self.fields[name].show_hidden_initial = True

    def statuses(self, row: Shared | None) -> list[tuple[str, Any]]:
        raise NotImplementedError

    def save(self, seen: Mapping[int, int], by: User) -> list[str]:
        """On these rows, each with the revision seen. Returns what others' edits kept out."""
        raise NotImplementedError

    @property
    def edits(self) -> dict[str, Any]:
        edits = {name: self.cleaned_data[name] for name in self.EDITED if name in self.changed_data}
        return {name: value for name, value in edits.items() if value or name != "status"}

    @property
    def problems(self) -> list[str]:
        return [f"{field.label}: {error}" for field in self for error in field.errors]


class TriageForm(EditForm):
    EDITED = ("status", "owner", "due")

    due = forms.DateField(required=False, widget=DAY)
    note = forms.CharField(
        required=False, max_length=MAX_NOTE, label="Add a note", widget=forms.Textarea({"rows": 1})
    )

    def statuses(self, row: Shared | None) -> list[tuple[str, Any]]:
        return list(Status.choices)

    def save(self, seen: Mapping[int, int], by: User) -> list[str]:
        return decide(seen, self.edits, self.cleaned_data["note"], by)


class DutyForm(EditForm):
    EDITED = ("status", "owner", "control")

    control = forms.CharField(required=False, max_length=500, label="Our control")

    def statuses(self, row: Shared | None) -> list[tuple[str, Any]]:
        """Only the law reopens an entry, so that is offered only as what it already is."""
        reopened = self.is_bound or getattr(row, "status", "") == Duty.State.REOPENED
        return [pair for pair in Duty.State.choices if reopened or pair[0] != Duty.State.REOPENED]

    def save(self, seen: Mapping[int, int], by: User) -> list[str]:
        return enter(seen, self.edits, by)


def posted_ids(data: QueryDict, name: str) -> list[int]:
    return [int(value) for value in data.getlist(name) if value.isdecimal() and len(value) <= 18]
