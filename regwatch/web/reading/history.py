"""One provision across an act's versions."""

from collections import defaultdict
from statistics import fmean

from django.core.paginator import Paginator
from django.db.models import Case, F, QuerySet, When
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone

from classifier import LABELS
from regwatch.acts.models import Act, Part, Placement, Provision, Version
from regwatch.labels.models import Prediction
from regwatch.labels.registry import active_model
from regwatch.reports.models import Change, ChangedProvision, Report
from regwatch.web.reading.cards import sections
from regwatch.web.reading.charts import chart
from regwatch.web.reading.versions import with_text

PER_PAGE = 25  # changes
MOST_CHARTED = 5000  # statements, over all versions; a long annex has twenty times as many


def history(request: HttpRequest, pk: int, key: str) -> HttpResponse:
    act = get_object_or_404(Act, pk=pk)
    versions = with_text(list(act.versions.all()))
    reports = list(act.reports.current().select_related("act", "old_version", "new_version"))
    placed = Placement.objects.filter(version__act=act, provision__act=act)
    holding = set(placed.filter(provision__key=key).values_list("version", flat=True))
    if not holding:
        raise Http404
    keys = _keys(
        versions, reports, key, max(at for at, v in enumerate(versions) if v.pk in holding)
    )
    found = placed.filter(provision__key__in=set(keys.values())).select_related("provision")
    by_version = {
        p.version_id: p.provision for p in found if p.provision.key == keys.get(p.version_id)
    }
    states = {version: by_version[version.pk] for version in versions if version.pk in by_version}
    page = Paginator(_changes(versions, reports, keys), PER_PAGE).get_page(request.GET.get("page"))
    shown = sections(request, list(page), reports)
    charted, step = _charted(set(states.values()))
    means = _mean_probabilities(charted)
    over_time = {v: means[state.pk] for v, state in states.items() if state.pk in means}
    drawn = [label for label in LABELS if any(each[label] >= 0.02 for each in means.values())]
    context = {
        "act": act,
        "provision": list(states.values())[-1],
        "first": next(iter(states)),
        "last": list(states)[-1],
        "gone": _removing(versions, states),
        "today": timezone.localdate(),
        "page": page,
        "sections": shown,
        "by_version": True,
        "step": step,
        "chart": chart(over_time, drawn, "{:.0%}".format, top=1),
    }
    return render(request, "reading/history.html", context)


def _removing(versions: list[Version], states: dict[Version, Provision]) -> Version | None:
    """The version, perhaps a future one, from which the provision is out of the act for good."""
    live = [at for at, each in enumerate(versions) if each in states and not states[each].repealed]
    later = versions[live[-1] + 1 :] if live else list(states)
    return next(iter(later), None)


def _keys(versions: list[Version], reports: list[Report], key: str, last: int) -> dict[int, str]:
    """What the provision is called in each version, followed both ways from the one at `last`."""
    moved = ChangedProvision.objects.filter(report__in=reports).exclude(old_key="")
    moves = list(moved.values_list("report__new_version", "old_key", "key"))
    became = {(version, old): new for version, old, new in moves}
    was = {(version, new): old for version, old, new in moves}
    keys, name = {}, key
    for version in versions[last::-1]:
        keys[version.pk] = name
        if (version.pk, name) in became and (version.pk, name) not in was:
            break  # it is new here, under a number that another provision gave up
        name = was.get((version.pk, name), name)
    name = key
    for version in versions[last + 1 :]:
        keys[version.pk] = name = became.get((version.pk, name), name)
    return keys


def _changes(
    versions: list[Version], reports: list[Report], keys: dict[int, str]
) -> QuerySet[Change, int]:
    """Ids of the provision's changes, those of the newest version first."""
    rank = {version.pk: at for at, version in enumerate(versions)}
    rows = ChangedProvision.objects.filter(report__in=reports, key__in=set(keys.values()))
    own = sorted(
        (-rank[version], -report, pk)
        for version, report, key, pk in rows.values_list(
            "report__new_version", "report", "key", "pk"
        )
        if keys.get(version) == key
    )
    order = Case(*(When(provision=pk, then=at) for at, (*_, pk) in enumerate(own)), default=0)
    changes = Change.objects.filter(provision__in=[pk for *_, pk in own])
    return changes.order_by(order.asc(), "position").values_list("pk", flat=True)


def _charted(states: set[Provision]) -> tuple[QuerySet[Part], int]:
    """The statements to average, and one in how many they are."""
    parts = Part.objects.filter(provision__in=states, counts=True).order_by()
    step = 1 + parts.count() // MOST_CHARTED
    # By id, so that an unchanged statement is in every version's sample or in none.
    return parts.alias(rest=F("statement__pk") % step).filter(rest=0), step


def _mean_probabilities(parts: QuerySet[Part]) -> dict[int, dict[str, float]]:
    """Over the statements of each state of the provision, all by the active model."""
    predictions = Prediction.objects.filter(
        model=active_model(), fingerprint__in=parts.values("statement__fingerprint")
    )
    probabilities = dict(predictions.values_list("fingerprint", "probabilities"))
    held = defaultdict(list)
    for state, key in parts.values_list("provision", "statement__fingerprint"):
        held[state].append(probabilities[key])
    return {
        state: {label: fmean([each[label] for each in shares]) for label in LABELS}
        for state, shares in held.items()
    }
