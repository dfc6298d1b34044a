"""What the filters of every page share.

A value that makes no sense narrows nothing, so a mangled link hides nothing.
"""

from typing import Any

from django_filters import ChoiceFilter, FilterSet


class Filters(FilterSet):  # type: ignore[misc]
    @property
    def chosen(self) -> dict[str, Any]:
        self.is_valid()
        return {name: value for name, value in self.form.cleaned_data.items() if value}


def choice(label: str, choices: Any, unchosen: str = "Any", **options: Any) -> ChoiceFilter:
    return ChoiceFilter(label=label, choices=choices, empty_label=unchosen, **options)
