"""Editing triage or register entries: one in its place on the page, or many at once."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.defaultfilters import pluralize

from regwatch.accounts.roles import person
from regwatch.review.models import Shared
from regwatch.review.triage import Superseded
from regwatch.web.responses import back, from_htmx
from regwatch.web.review.forms import EditForm

REFUSALS_SHOWN = 10
_SEEN = re.compile(r"(\d{1,18}):(\d{1,9})", re.ASCII)


def edit_one(
    request: HttpRequest, kind: type[EditForm], pk: int, stored: Callable[[], Shared]
) -> dict[str, Any]:
    """What the editor shows next. Nothing, once the whole edit is saved."""
    at, problems = f"row-{pk}", []
    if request.method == "POST":
        form = kind(request.POST, stored(), at)
        if not form.is_valid():
            return {"form": form}
        try:
            problems = form.save({pk: form.cleaned_data["revision"] or 0}, person(request))
        except Superseded as error:
            return {"form": form, "problems": [str(error)]}
        if not problems:
            return {}
    return {"form": kind(row=stored(), at=at), "problems": problems}


def edit_many(
    request: HttpRequest, form: EditForm, unseen: Iterable[int], nouns: str, done: str
) -> HttpResponse:
    """On the ticked rows, and on those of other pages. `nouns` is as in "entry,entries"."""
    ticked = _SEEN.findall(" ".join(request.POST.getlist("rows")))
    # At revision 0, so that nothing that anyone has set on an unseen row is overwritten.
    seen = dict.fromkeys(unseen, 0) | {int(pk): int(revision) for pk, revision in ticked}
    if not form.is_valid():
        return not_saved(request, form.problems)
    if not (seen and (form.edits or form.cleaned_data.get("note"))):
        problem = f"Tick some {pluralize(2, nouns)}, and choose something to set on them."
        return not_saved(request, [problem])
    try:
        refused = form.save(seen, person(request))
    except Superseded as error:
        return not_saved(request, [str(error)])
    saved = f"{done} {len(seen):,} {pluralize(len(seen), nouns)}."
    if refused:
        shown, rest = refused[:REFUSALS_SHOWN], refused[REFUSALS_SHOWN:]
        more = f" And {len(rest)} more like these." if rest else ""
        messages.warning(request, f"{saved} But: {' '.join(shown)}{more}")
    else:
        messages.success(request, saved)
    return back(request)


def not_saved(request: HttpRequest, problems: list[str]) -> HttpResponse:
    """Beside the form, which keeps what was typed."""
    if from_htmx(request):
        return render(request, "review/_problems.html", {"problems": problems})
    return render(request, "review/not_saved.html", {"problems": problems}, status=400)
