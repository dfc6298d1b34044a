"""Tags and filters that any page may use."""

from collections.abc import Iterable, Iterator
from datetime import date
from typing import Any

from django import template
from django.core.paginator import Page
from django.urls import reverse
from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import mark_safe

from regwatch.acts.models import Act, Version
from regwatch.analysis.reading import in_words
from regwatch.analysis.report import Side
from regwatch.law import identifiers, titles
from regwatch.law.changes import Edit, Span
from regwatch.law.document import Amendment
from regwatch.sources.names import name_of

register = template.Library()
register.filter(titles.short_title)
register.filter(titles.subject)
register.filter(identifiers.credit)
register.filter(in_words)
register.simple_tag(identifiers.official_url)

_TAGS = {Edit.KEEP: "{}", Edit.DELETE: "<del>{}</del>", Edit.INSERT: "<ins>{}</ins>"}


@register.simple_tag(takes_context=True)
def nav_link(context: template.RequestContext, name: str, text: str, *args: Any) -> str:
    """A link that is marked on its own page, and a section's link on the pages within it too."""
    url, path = reverse(name, args=args), context.request.path
    if url == path or (path.startswith(url) and url != "/" and not args):
        return format_html('<a href="{}" aria-current="page">{}</a>', url, text)
    return format_html('<a href="{}">{}</a>', url, text)


@register.filter
def page_numbers(page: Page[Any]) -> Iterator[str | int]:
    return page.paginator.get_elided_page_range(page.number, on_each_side=2, on_ends=1)


@register.filter
def label_name(label: str) -> str:
    return "Other" if label == "none" else label.capitalize()


@register.filter
def badge(label: str) -> str:
    return format_html('<span class="badge {}">{}</span>', label, label_name(label))


@register.filter
def side_badge(side: Side) -> str:
    """A statement's label, and whether a person chose it or the model doubts it."""
    doubted = side.prediction.uncertain and side.label == side.prediction.label
    remark = "corrected" if side.corrected else "uncertain" if doubted else ""
    name = ", ".join(filter(None, (label_name(side.label), remark)))
    return format_html('<span class="badge {} {}">{}</span>', side.label, remark, name)


@register.filter
def act_name(act: Act) -> str:
    """As in "Regulation (EU) 2016/679 (GDPR)"."""
    title, common = titles.short_title(act.title) or act.identifier, name_of(act.identifier)
    return f"{title} ({common})" if common and title != act.title else title


@register.filter(expects_localtime=True)
def day(when: date | None) -> str:
    return f"{when.day} {when:%b %Y}" if when else ""


@register.filter
def version_name(version: Version) -> str:
    """A version by the date it applies from, which only the original text lacks."""
    return day(version.applies_from) or "Original text"


@register.filter
def redline(spans: Iterable[Span], side: str = "") -> str:
    """Both sides' words, or those of the "old" or the "new" side alone."""
    hidden = {"old": Edit.INSERT, "new": Edit.DELETE}.get(side)
    return mark_safe(
        "".join(
            _TAGS[edit].format(escape(old if side == "old" or edit is Edit.DELETE else new))
            for edit, old, new in spans
            if edit is not hidden
        )
    )


@register.filter
def instrument(act: str) -> str:
    """An amending act, linked to its official text."""
    url = act and identifiers.official_url(act)
    link = '<a href="{url}" title="{act}" rel="noreferrer">{name}</a>' if url else "{name}"
    return format_html(link, url=url, act=act, name=titles.cited_as(act))


@register.filter
def amended_by(marks: Iterable[Amendment]) -> str:
    """One entry for each instrument and date, with all its places."""
    places: dict[tuple[str, date | None], dict[str, None]] = {}
    for mark in marks:
        places.setdefault((mark.instrument, mark.commenced), {})[mark.location] = None
    return format_html_join(
        "; ",
        "{}{}",
        (
            (
                instrument(act),
                "".join(f", {x}" for x in (*where, when and f"from {day(when)}") if x),
            )
            for (act, when), where in places.items()
        ),
    )
