import calendar

from django import forms
from django.http import QueryDict

from regwatch.acts.models import Act, Provision, Version
from regwatch.alerts.excerpts import shorten
from regwatch.alerts.models import Frequency, Preferences, Subscription


class PreferencesForm(forms.ModelForm):  # type: ignore[type-arg]
    every_act = forms.ChoiceField(
        label="Watched acts that you have made no choice for",
        help_text="This includes acts that anyone starts watching later.",
        choices=Frequency.choices,
    )
    digest_hour = forms.TypedChoiceField(
        label="Digests come at", coerce=int, choices=[(n, f"{n:02}:00") for n in range(24)]
    )
    digest_day = forms.TypedChoiceField(
        label="The weekly digest comes on", coerce=int, choices=enumerate(calendar.day_name)
    )

    class Meta:
        model = Preferences
        fields = ["every_act", "digest_hour", "digest_day", "health", "stopped"]
        labels = {
            "health": "Tell me when checks fail, and when they recover",
            "stopped": "Send me nothing at all",
        }

    def __init__(self, data: QueryDict | None, instance: Preferences) -> None:
        super().__init__(
            data,
            instance=instance,
            initial={"every_act": instance.usual_frequency},
        )
        self.fields["digest_hour"].help_text = f"In your time zone, {instance.user.time_zone}."


class SubscriptionForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Subscription
        fields = ["frequency", "duties_only", "provisions"]
        labels = {"frequency": "Email me", "duties_only": "Only obligations and prohibitions"}
        help_texts = {
            "duties_only": (
                "You would not hear of a wider definition or a new annex row, nor of a duty that"
                " the model has failed to recognise. Repeals and pending amendments still alert."
            )
        }

    def __init__(self, data: QueryDict | None, instance: Subscription) -> None:
        super().__init__(data, instance=instance)
        choices = provision_names(instance.act)
        # One that has since been removed stays chosen, or saving would widen the subscription.
        choices |= {key: key for key in instance.provisions if key not in choices}
        self.fields["provisions"] = forms.MultipleChoiceField(
            required=False, widget=forms.CheckboxSelectMultiple, choices=list(choices.items())
        )


def provision_names(act: Act) -> dict[str, str]:
    """By id, those of its latest text."""
    texts = Version.objects.filter(act=act, repealed=False).exclude(text_from=None)
    rows = Provision.objects.filter(placements__version=texts.last(), act=act, repealed=False)
    # A chapter's own text is only its heading, so to offer it would promise more than it gives.
    rows = rows.exclude(key__regex=r"^(title|part|chapter)(-|$)")
    columns = rows.order_by("placements__position").values_list("key", "citation", "heading")
    return {key: shorten(": ".join(filter(None, names)), 16) for key, *names in columns}
