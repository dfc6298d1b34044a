"""Choosing what is watched. The list is the team's; who hears of an act is each person's choice."""

from collections import Counter
from collections.abc import Iterator, Sequence

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from regwatch.accounts.models import User
from regwatch.accounts.roles import person, reviewer_required
from regwatch.acts.models import Act
from regwatch.alerts import subscriptions
from regwatch.audit.models import Entry
from regwatch.audit.trail import Topic, entry, record
from regwatch.jobs import discover
from regwatch.jobs import watch as watching
from regwatch.law.identifiers import InvalidIdentifier
from regwatch.sources.contract import Found
from regwatch.web.responses import back
from regwatch.web.review.forms import posted_ids
from regwatch.web.watching.forms import SearchForm, WatchlistForm
from regwatch.web.watching.watchlist import Row


@reviewer_required
def watch(request: HttpRequest) -> HttpResponse:
    """One box takes an identifier, which is watched, or words, which are looked for."""
    text = (request.POST or request.GET).get("q", "").strip()
    context: dict[str, object] = {"q": text, "form": WatchlistForm()}
    if text and request.method == "POST":
        try:
            identifier = watching.identify(text)
        except InvalidIdentifier as error:
            context["problem"] = str(error)
        else:
            acts, new = _watch([identifier], person(request))
            started = "Its history loads once the publisher answers, and alerts nobody."
            already = "It was watched already, and you now hear of it."
            messages.success(request, f"Watching {identifier}. {started if new else already}")
            return redirect("act", acts[identifier].pk)
    if text and "://" not in text and len(text) <= discover.MAX_WORDS_LENGTH:
        context |= {"searching": True, **_findings(text, ask_publishers=False)}
    return render(request, "watching/watch.html", context)


@reviewer_required
def find(request: HttpRequest) -> HttpResponse:
    """The slow half of a search, which asks the publishers."""
    words = request.GET.get("q", "")[: discover.MAX_WORDS_LENGTH]
    return render(request, "watching/_found.html", _findings(words, ask_publishers=True))


@reviewer_required
def import_watchlist(request: HttpRequest) -> HttpResponse:
    form = WatchlistForm(request.POST or None, request.FILES or None)
    if not form.is_valid():
        return render(request, "watching/watch.html", {"form": form})
    results = list(_import(form.cleaned_data["rows"], person(request)))
    context = {"results": results, "counts": dict(Counter(outcome for _, outcome, _ in results))}
    return render(request, "watching/imported.html", context)


@reviewer_required
def unwatch(request: HttpRequest, pk: int) -> HttpResponse:
    act = get_object_or_404(Act, pk=pk)
    if request.method != "POST":
        return render(request, "watching/unwatch.html", {"act": act})
    with transaction.atomic():
        watching.unwatch(act)
        record(Topic.WATCH, "Stopped watching the act.", by=person(request), act=act.identifier)
    messages.success(request, f"{act.identifier} is no longer watched.")
    return redirect("act", pk)


@reviewer_required
@require_POST
def check_now(request: HttpRequest) -> HttpResponse:
    """The act that is named, or else all of them."""
    named = posted_ids(request.POST, "act")
    watching.check_now(Act.objects.filter(pk__in=named) if named else Act.objects.all())
    messages.success(request, "A check has been asked for. Reload in a moment to see its result.")
    return back(request)


def searches(request: HttpRequest) -> HttpResponse:
    """A search alerts only its followers, so a reader may have their own."""
    user, form = person(request), SearchForm(request.POST or None)
    if form.is_valid():
        try:
            with transaction.atomic():
                search = discover.follow(user, **form.cleaned_data)
                record(Topic.WATCH, f"Followed the search: {search}.", by=user)
        except (discover.InvalidSearch, InvalidIdentifier) as error:
            form.add_error(None, str(error))
        else:
            messages.success(request, "You will hear of acts that match from now on.")
            return redirect("new-acts")
    context = {"form": form, "searches": user.searches.order_by("pk").prefetch_related("events")}
    return render(request, "watching/searches.html", context)


@require_POST
@transaction.atomic
def unfollow(request: HttpRequest, pk: int) -> HttpResponse:
    user = person(request)
    search = get_object_or_404(user.searches, pk=pk)
    record(Topic.WATCH, f"Stopped following the search: {search}.", by=user)
    subscriptions.unfollow(user, search)
    return redirect("new-acts")


@transaction.atomic
def _watch(identifiers: Sequence[str], user: User) -> tuple[dict[str, Act], set[str]]:
    """The acts by identifier, and which of them were not watched before."""
    new = watching.watch_all(identifiers)
    acts = Act.objects.in_bulk(identifiers, field_name="identifier")
    subscriptions.subscribe_all(user, acts.values())
    Entry.objects.bulk_create(
        entry(Topic.WATCH, "Started watching the act.", by=user, act=each) for each in sorted(new)
    )
    return acts, new


def _import(rows: Sequence[Row], user: User) -> Iterator[tuple[Row, str, Act | str]]:
    acts, new = _watch([row.act for row in rows if row.act], user)
    for row in rows:
        if row.act:
            yield row, "watched" if row.act in new else "already", acts[row.act]
            new.discard(row.act)
        else:
            yield row, "refused" if row.problem else "heading", row.problem


def _findings(words: str, *, ask_publishers: bool) -> dict[str, object]:
    findings = discover.find(words, ask_publishers=ask_publishers)
    watched = Act.objects.filter(watched=True, identifier__in=[each.act for each in findings.acts])
    ids = dict(watched.values_list("identifier", "pk"))
    found: list[tuple[Found, int | None]] = [(each, ids.get(each.act)) for each in findings.acts]
    return {"found": found, "problems": findings.problems, "asked": ask_publishers}
