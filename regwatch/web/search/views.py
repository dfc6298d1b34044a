"""One box for words, acts' names and citations."""

from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode

from regwatch.acts.models import Act, Placement
from regwatch.web.reading.versions import applying
from regwatch.web.search import results
from regwatch.web.search.acts import acts_named, citation, cited
from regwatch.web.search.index import Phrase, phrases

PER_PAGE = 20
ACTS_SHOWN = 5
MAX_LENGTH = 300


class SearchForm(forms.Form):
    q = forms.CharField(required=False, max_length=MAX_LENGTH)
    act = forms.ModelChoiceField(Act.objects.all(), required=False)


def search(request: HttpRequest) -> HttpResponse:
    form = SearchForm(request.GET)
    form.is_valid()
    query, act = " ".join(form.cleaned_data.get("q", "").split()), form.cleaned_data.get("act")
    in_changes = request.GET.get("in") == "changes"
    context: dict[str, Any] = {"form": form, "query": query, "act": act, "in_changes": in_changes}
    if wanted := phrases(query):
        provisions = _cited(query, act)
        if len(provisions) == 1 and "in" not in request.GET:
            return redirect(_address(provisions[0]))
        context["provisions"] = [(each, _address(each)) for each in provisions]
        context["acts"] = [] if act else acts_named(query).order_by("identifier")[:ACTS_SHOWN]
        context |= _hits(wanted, act, in_changes, request.GET.get("page"))
    return render(request, "search/search.html", context)


def _hits(
    wanted: list[Phrase], act: Act | None, changes: bool, number: str | None
) -> dict[str, Any]:
    found = (results.in_changes if changes else results.in_texts)(wanted, act)
    page = Paginator(found.results, PER_PAGE).get_page(number)
    pattern = results.marker(wanted)
    hits: list[Any]
    if changes:
        hits = [
            (row, results.excerpt([side.text for side in (row.new, row.old) if side], pattern))
            for row in results.change_hits(page)
        ]
    else:
        hits = [
            (
                hit,
                _address(hit.placement),
                [results.excerpt([part.statement.text], pattern) for part in hit.parts],
            )
            for hit in results.provision_hits(page)
        ]
    return {"page": page, "hits": hits, "cut": found.cut, "most": results.MOST}


def _cited(query: str, act: Act | None) -> list[Placement]:
    """For each act that is meant: the provision today, or else in the last version to hold it."""
    key, name = citation(query)
    if not key or not (name or act):
        return []
    acts = Act.objects.filter(pk=act.pk) if act and not name else acts_named(name)
    placed = sorted(cited(key, acts.order_by("identifier")[:ACTS_SHOWN]), key=results.begins)
    chosen = []
    for act_id in sorted({placement.version.act_id for placement in placed}):
        own = {each.version: each for each in placed if each.version.act_id == act_id}
        chosen.append(own[applying(list(own)) or next(iter(own))])
    return chosen


def _address(placement: Placement) -> str:
    version = placement.version
    query = urlencode({"version": version.name, "provision": placement.provision.key})
    return f"{reverse('text', args=[version.act_id])}?{query}"
