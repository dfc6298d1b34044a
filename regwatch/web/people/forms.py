from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.contrib.auth import password_validation

from regwatch.accounts.models import Role, User

ROLES = (
    "A reader reads, subscribes and downloads. A reviewer also watches acts, triages, corrects "
    "labels and keeps the register. An admin also manages people and models."
)


@cache
def _time_zones() -> list[tuple[str, str]]:
    names = sorted(name for name in available_timezones() if "/" in name or name == "UTC")
    return [(name, name.replace("_", " ")) for name in names if not name.startswith("Etc/")]


class NewPersonForm(forms.Form):
    name = forms.CharField(max_length=100, required=False)
    email = forms.EmailField(max_length=254)

    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"].lower()
        if User.objects.filter(email=email).exists():
            raise forms.ValidationError("Someone with this address is already here.")
        return email


class FirstAdminForm(NewPersonForm):
    password = forms.CharField(
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        help_text="At least 12 characters.",
    )

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        known = {name: self.cleaned_data.get(name, "") for name in ("name", "email")}
        password_validation.validate_password(password, User(**known))
        return password


class InvitationForm(NewPersonForm):
    role = forms.ChoiceField(choices=Role, initial=Role.REVIEWER, help_text=ROLES)


class AccessForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ["role", "is_active"]
        labels = {"is_active": "May sign in"}
        help_texts = {
            "role": ROLES,
            "is_active": "Turning this off also stops their alerts and API tokens.",
        }

    def clean(self) -> dict[str, Any] | None:
        stays = self.cleaned_data.get("role") == Role.ADMIN and self.cleaned_data["is_active"]
        # Locked, so that two admins cannot each remove the other at the same moment.
        admins = User.objects.admins().select_for_update().order_by("pk")
        if not stays and list(admins) == [self.instance]:
            raise forms.ValidationError("This is the only admin. Make someone else an admin first.")
        return super().clean()


class ProfileForm(forms.ModelForm):  # type: ignore[type-arg]
    time_zone = forms.ChoiceField(
        choices=_time_zones, help_text="For the times on pages, and for when your digests go out."
    )

    class Meta:
        model = User
        fields = ["name", "time_zone"]


class TokenForm(forms.Form):
    purpose = forms.CharField(max_length=100, label="What the token is for")
