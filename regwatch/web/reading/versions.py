"""An act's versions: which applied when, and who made each."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date

from django.utils import timezone

from regwatch.acts.models import Version
from regwatch.reports.models import ChangedProvision, Report
from regwatch.reports.values import amendment_values


def with_text(versions: Sequence[Version]) -> list[Version]:
    return [version for version in versions if version.text_from_id]


def applying(versions: Sequence[Version], day: date | None = None) -> Version | None:
    """The last of these, which are oldest first, to have begun by that day or by today."""
    day = day or timezone.localdate()
    begun = [v for v in versions if (v.applies_from or v.published or date.min) <= day]
    return begun[-1] if begun else None


def amending(reports: Sequence[Report]) -> dict[int, list[str]]:
    """For each report, the instruments behind it; first the one that changed most provisions."""
    counts: dict[int, Counter[str]] = defaultdict(Counter)
    marked = ChangedProvision.objects.filter(report__in=reports).values_list("report", "amendments")
    for report, rows in marked:
        counts[report].update({mark.instrument: 1 for mark in amendment_values(rows)})
    return {pk: [act for act, _ in each.most_common() if act] for pk, each in counts.items()}
