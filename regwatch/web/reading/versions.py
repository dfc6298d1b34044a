"""Finding an act's versions by date."""

from collections.abc import Sequence
from datetime import date

from django.utils import timezone

from regwatch.acts.models import Version


def with_text(versions: Sequence[Version]) -> list[Version]:
    return [version for version in versions if version.text_from_id]


def applying(versions: Sequence[Version], day: date | None = None) -> Version | None:
    """The last of these, which are oldest first, to have begun by that day or by today."""
    day = day or timezone.localdate()
    begun = [v for v in versions if (v.applies_from or v.published or date.min) <= day]
    return begun[-1] if begun else None
