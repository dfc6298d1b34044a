from typing import Any

from django import forms

from classifier.files import MAX_BYTES, Row, UnreadableLabels, read_labelled
from regwatch.training.options import ARCHITECTURE_NAMES, LOSSES, Options

ERRORS_SHOWN = 200


class RunForm(forms.Form):
    """Sent empty, it asks for the default run."""

    architecture = forms.ChoiceField(
        label="Kind of run",
        required=False,
        choices=[
            ("", "Default: teach the active model"),
            *((name, f"Full: {title}") for name, title in ARCHITECTURE_NAMES.items()),
        ],
    )
    file = forms.FileField(
        label="Labelled file",
        required=False,
        help_text="CSV or JSON Lines with the columns text and label, as corrections are exported. "
        "A default run learns its rows as corrections.",
    )
    skip_bad_rows = forms.BooleanField(label="Go on without bad rows", required=False)
    loss = forms.ChoiceField(
        required=False, choices=[(x, x.capitalize()) for x in LOSSES], help_text="For a full run."
    )
    epochs = forms.IntegerField(
        required=False,
        min_value=1,
        max_value=100,
        help_text="For a full run. Leave it empty for what suits the architecture.",
    )
    fresh_vectors = forms.BooleanField(
        label="Train fresh legal vectors on the stored acts",
        required=False,
        help_text="For a full run of the combined BiLSTM or the fusion model.",
    )
    encoder = forms.CharField(
        required=False,
        initial=Options.encoder,
        max_length=300,
        help_text="For a transformer: a Hugging Face name, or a folder on the worker.",
    )

    rows: list[Row] = []

    def clean(self) -> dict[str, Any]:
        if upload := self.cleaned_data.get("file"):
            try:
                found = read_labelled(upload.read(MAX_BYTES + 1))
            except UnreadableLabels as error:
                raise forms.ValidationError({"file": str(error)}) from error
            self.rows = found.rows
            if found.errors and not (found.rows and self.cleaned_data["skip_bad_rows"]):
                problems = [str(error) for error in found.errors[:ERRORS_SHOWN]]
                if more := len(found.errors[ERRORS_SHOWN:]):
                    problems.append(f"And {more:,} more bad rows.")
                raise forms.ValidationError({"file": problems})
        return self.cleaned_data

    @property
    def options(self) -> Options:
        if not self.cleaned_data["architecture"]:
            return Options()
        names = ("architecture", "loss", "epochs", "fresh_vectors", "encoder")
        return Options(
            **{name: self.cleaned_data[name] for name in names if self.cleaned_data[name]}
        )


class ReasonForm(forms.Form):
    reason = forms.CharField(required=False, max_length=1000)
