"""What an email says about one event."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date

from django.urls import reverse
from django.utils import timezone

from regwatch.acts.models import Act, Event, Version
from regwatch.alerts.excerpts import Excerpt, Found, choose, excerpts, shorten, substance
from regwatch.alerts.models import Delivery
from regwatch.analysis.reading import Group, in_words, summarise
from regwatch.analysis.report import ReportedChange
from regwatch.home import site_url
from regwatch.law.identifiers import official_url
from regwatch.law.titles import cited_as
from regwatch.reports.models import Report
from regwatch.reports.values import change_values

MOST_NAMED = 6

INSTRUMENT_IS = {
    Event.Kind.PENDING: "Amended by",
    Event.Kind.CORRIGENDUM: "Corrected by",
    Event.Kind.REPEAL: "Repealed by",
}
EXPLANATIONS = {
    Event.Kind.PENDING: (
        "The publisher has not yet worked this into the act's text. You will be sent the"
        " redline when it has."
    ),
    Event.Kind.REISSUE: "The publisher changed the text of a version that it had already issued.",
    Event.Kind.COMMENCEMENT: "This version was published ahead of its date, which has now come.",
    Event.Kind.FAILING: "You will be told when they recover.",
    Event.Kind.RECOVERED: "Anything that was published in the meantime is being caught up.",
}


@dataclass
class Section:
    event: Event
    act: Act | None
    name: str
    headline: str
    url: str
    link: str
    summary: str = ""
    explanation: str = ""
    facts: list[tuple[str, str]] = field(default_factory=list)
    changes: list[ReportedChange] = field(default_factory=list)  # all, shown or not
    excerpts: list[Excerpt] = field(default_factory=list)
    more: str = ""
    not_in_force: bool = False


def section(delivery: Delivery, words: int) -> Section:
    """With as many changes in full as fit in so many words."""
    event, act = delivery.event, delivery.event.act
    result = Section(
        event=event,
        act=act,
        name=name_of(act) if act else "",
        headline=event.get_kind_display(),
        explanation=EXPLANATIONS.get(Event.Kind(event.kind), ""),
        url=site_url(reverse("act", args=[act.pk]) if act else reverse("dashboard")),
        link="Open the act" if act else "Open regwatch",
        not_in_force=bool(event.applies_from and event.applies_from > timezone.now().date()),
    )
    if delivery.report:
        _describe_report(result, delivery, delivery.report, words)
    elif event.kind in (Event.Kind.FAILING, Event.Kind.RECOVERED):
        _describe_health(result, event)
    elif event.kind == Event.Kind.NEW_ACT:
        result.name = shorten(event.title or event.instrument, 60)
        result.facts = _known(("Number", event.instrument), ("Found by", str(event.search or "")))
        result.url, result.link = official_url(event.instrument), "Read it at the publisher"
    else:
        _describe_notice(result, event)
    if event.kind == Event.Kind.REPEAL and result.not_in_force:
        result.headline = "To be repealed"
    elif event.kind == Event.Kind.COMMENCEMENT and delivery.report and delivery.report.repealed:
        result.headline = "Repeal now applies"
    dates = _known(("Applies from", day(event.applies_from)), ("Published", day(event.published)))
    result.facts[:0] = dates
    return result


def name_of(act: Act) -> str:
    return f"{act.short_title} (fictional)" if act.fictional else act.short_title


def day(when: date | None) -> str:
    return f"{when.day} {when:%B %Y}" if when else ""


def counted(changes: list[ReportedChange]) -> str:
    summary = summarise(changes)
    if any(sum(counts.values()) for counts in summary.values()):
        return in_words(summary)
    return "Text moved, renumbered or retitled"


def _describe_report(result: Section, delivery: Delivery, report: Report, words: int) -> None:
    keys = set(delivery.changes)
    rows = [row for row in report.changes.filter(minor=False) if row.key in keys]
    found = list(zip(rows, change_values(rows, affected=False), strict=True))
    shown, rest = choose(substance(found), words)
    result.changes = [value for _, value in found]
    result.summary = counted(result.changes) if found else ""
    result.excerpts = excerpts(shown, in_force=not result.not_in_force)
    result.more = _more(rest)
    result.url, result.link = site_url(report.get_absolute_url()), "Read the full report"
    marks = Counter(mark.instrument for _, value in found for mark in value.amendments)
    instruments = [_cited(instrument) for instrument, _ in marks.most_common() if instrument]
    left_out = report.change_count - report.minor_count - len(rows)
    result.facts = _known(
        ("Repealed by" if report.repealed else "Amended by", _some(instruments)),
        ("Version", report.new_name),
        ("Followed by", _successor(report.new_version)),
        ("Left out", f"{left_out} that you had before or did not ask for" if left_out else ""),
    )


def _describe_notice(result: Section, event: Event) -> None:
    instrument = ", ".join(filter(None, (_cited(event.instrument), shorten(event.title, 45))))
    touched = _some(event.details.get("citations") or event.provisions)
    unknown = "" if event.kind == Event.Kind.REPEAL or event.version else "not stated"
    result.facts = _known(
        (INSTRUMENT_IS.get(Event.Kind(event.kind), "By"), instrument),
        ("Provisions", touched or unknown),
        ("Version", event.version.name if event.version else ""),
    )
    if event.kind == Event.Kind.VERSION:
        result.explanation = "This is the act's first text, so there is nothing to compare it with."
    if event.closed:
        result.explanation = "The amended text has since arrived."


def _describe_health(result: Section, event: Event) -> None:
    acts = Act.objects.filter(pk__in=event.details.get("acts", [])[:MOST_NAMED])
    names = [name_of(act) for act in acts]
    result.name = result.name or event.details.get("source", "")
    result.summary = event.title.removesuffix(".")
    result.facts = _known(
        ("Problem", shorten(event.details.get("problem", ""), 60)),
        ("Acts", _some(names, len(event.details.get("acts", [])))),
    )


def _cited(instrument: str) -> str:
    name = cited_as(instrument)
    return name if name == instrument else f"{name} ({instrument})"


def _successor(version: Version | None) -> str:
    """So that nobody takes an overtaken text for today's law."""
    if not (version and version.applies_from):
        return ""
    later = version.act.versions.filter(applies_from__gt=version.applies_from).first()
    return f"the version of {day(later.applies_from)}" if later else ""


def _more(rest: list[Found]) -> str:
    groups = Counter(Group(row.group).title.lower() for row, _ in rest)
    listed = ", ".join(f"{title} ({count})" for title, count in groups.items())
    return f"{len(rest)} more in the report: {listed}." if rest else ""


def _some(names: list[str], total: int = 0) -> str:
    others = max(total, len(names)) - MOST_NAMED
    return ", ".join(names[:MOST_NAMED]) + (f" and {others} more" if others > 0 else "")


def _known(*facts: tuple[str, str]) -> list[tuple[str, str]]:
    return [fact for fact in facts if fact[1]]
