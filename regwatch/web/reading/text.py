"""An act's text at any date, with its labels."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import reduce
from itertools import groupby
from operator import or_
from typing import Any, NamedTuple

from django import forms
from django.core.paginator import Paginator
from django.db.models import Count, OuterRef, Q, Subquery
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from regwatch.acts.models import Act, Event, Part, Version
from regwatch.analysis.reading import side
from regwatch.analysis.report import Side
from regwatch.labels.predictions import corrected_labels, stored_predictions
from regwatch.labels.registry import active_model
from regwatch.law.document import Statement
from regwatch.web.reading.versions import applying, with_text

PER_PAGE = 200  # statements


class TextForm(forms.Form):
    version = forms.CharField(required=False)
    date = forms.DateField(required=False)
    provision = forms.CharField(required=False)


class Listed(NamedTuple):
    """A provision in the table of contents."""

    pk: int
    key: str
    citation: str
    heading: str
    division: str
    repealed: bool
    prospective: bool
    size: int


@dataclass
class Passage:
    """As much of a provision as one page holds."""

    provision: Listed
    start: int
    lines: list[tuple[Statement, Side | None]] = field(default_factory=list)


def text(request: HttpRequest, pk: int) -> HttpResponse:
    act = get_object_or_404(Act, pk=pk)
    versions = list(act.versions.all())
    readable = with_text(versions)
    form = TextForm(request.GET)
    form.is_valid()
    day, key = form.cleaned_data.get("date"), form.cleaned_data.get("provision", "")
    if name := form.cleaned_data.get("version"):
        version = next((each for each in versions if each.name == name), None)
        if version is None:
            raise Http404
    elif day:
        version = applying(versions, day)
    else:
        version = applying(readable) or next(iter(readable), None)
    context = {
        "act": act,
        "form": form,
        "readable": readable,
        "version": version,
        "current": applying(versions),
        "pending": act.events.filter(kind=Event.Kind.PENDING, closed=None).count(),
        "asked": day,
        "key": key,
    }
    if version and version.text_from_id:
        context |= _reading(version, key, request.GET.get("page"))
        context["next"] = next(iter(versions[versions.index(version) + 1 :]), None)
    return render(request, "reading/text.html", context)


def _reading(version: Version, key: str | None, page_number: str | None) -> dict[str, Any]:
    contents = _contents(version)
    whole = _pages(contents)
    page = Paginator(_pages([p for p in contents if p.key == key]) if key else whole, 1)
    shown = page.get_page(page_number)
    passages = shown[0] if shown else []
    _fill(passages)
    here = {passage.provision.division for passage in passages}
    at = next((at for at, provision in enumerate(contents) if provision.key == key), None)
    return {
        "page": shown,
        "page_in_act": next(
            (n for n, on in enumerate(whole, 1) if any(p.provision.key == key for p in on)), 1
        ),
        "passages": passages,
        "on_page": {passage.provision.pk for passage in passages},
        "divisions": [
            (name, list(run), name in here) for name, run in groupby(contents, lambda p: p.division)
        ],
        "earlier": contents[at - 1] if at else None,
        "later": contents[at + 1] if at is not None and at + 1 < len(contents) else None,
    }


def _contents(version: Version) -> list[Listed]:
    parts = Part.objects.filter(provision=OuterRef("provision")).order_by().values("provision")
    placed = version.placements.annotate(size=Subquery(parts.annotate(n=Count("pk")).values("n")))
    names = [f"provision__{name}" for name in Listed._fields[:-1]]
    return [Listed._make((*row[:-1], row[-1] or 0)) for row in placed.values_list(*names, "size")]


def _pages(provisions: Sequence[Listed]) -> list[list[Passage]]:
    """Pages break between provisions, and within one only if it is longer than a page."""
    pages: list[list[Passage]] = []
    room = 0
    for provision in provisions:
        for start in range(0, max(provision.size, 1), PER_PAGE):
            size = min(max(provision.size - start, 1), PER_PAGE)
            if size > room:
                pages.append([])
                room = PER_PAGE
            pages[-1].append(Passage(provision, start))
            room -= size
    return pages


def _fill(passages: list[Passage]) -> None:
    if not passages:
        return
    by_provision = {passage.provision.pk: passage for passage in passages}
    wanted = [
        Q(
            provision__in=[p.provision.pk for p in run],
            position__range=(start, start + PER_PAGE - 1),
        )
        for start, run in groupby(passages, lambda passage: passage.start)
    ]
    parts = list(Part.objects.filter(reduce(or_, wanted)).select_related("statement"))
    keys = [part.statement.fingerprint for part in parts if part.counts]
    predictions, corrections = stored_predictions(active_model().pk, keys), corrected_labels(keys)
    for part in parts:
        value, key = part.value, part.statement.fingerprint
        labelled = side(value, predictions[key], corrections.get(key, "")) if part.counts else None
        passage = by_provision[part.provision_id]
        # A provision's heading is also its first part, and is shown beside its number.
        if part.position or value.words != passage.provision.heading:
            passage.lines.append((value, labelled))
