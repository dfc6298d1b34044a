from typing import Any

from django import forms

from regwatch.law.identifiers import Source
from regwatch.web.watching.watchlist import MAX_BYTES, UnreadableList, decode, read_watchlist


class WatchlistForm(forms.Form):
    pasted = forms.CharField(
        required=False,
        strip=False,
        max_length=MAX_BYTES,
        label="Paste a list",
        help_text="One act a line, or cells copied from a spreadsheet.",
        widget=forms.Textarea({"rows": 6}),
    )
    file = forms.FileField(
        required=False,
        label="Or choose a CSV file",
        help_text="regwatch finds the column of acts, with or without a header.",
    )

    def clean(self) -> dict[str, Any] | None:
        pasted, file = self.cleaned_data.get("pasted", ""), self.cleaned_data.get("file")
        if self.errors:
            return None
        if bool(pasted.strip()) == bool(file):
            raise forms.ValidationError("Either paste a list or choose a file.")
        if file and file.size > MAX_BYTES:
            raise forms.ValidationError(f"The file is larger than {MAX_BYTES // 10**6} MB.")
        try:
            return {"rows": read_watchlist(decode(file.read()) if file else pasted)}
        except UnreadableList as error:
            raise forms.ValidationError(str(error)) from error


class SearchForm(forms.Form):
    source = forms.ChoiceField(
        label="Publisher", choices=[(source.value, source.label) for source in Source]
    )
    words = forms.CharField(required=False, label="Words in the title")
    subject = forms.CharField(
        required=False, label="EuroVoc subject", help_text="EU only. Its English name or number."
    )
    under = forms.CharField(
        required=False, label="Made under", help_text="EU only. The parent act, such as MiFIR."
    )
