"""Answers that suit both htmx and a plain form."""

from collections.abc import Sequence

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

SHOWN = 10


def from_htmx(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers


def back(request: HttpRequest) -> HttpResponse:
    """To the page that the form was on."""
    if from_htmx(request):
        return HttpResponse(status=204, headers={"HX-Refresh": "true"})
    page = request.headers.get("Referer", "")
    ours = url_has_allowed_host_and_scheme(page, {request.get_host()})
    return redirect(page if ours else reverse("dashboard"))


def not_saved(request: HttpRequest, problems: Sequence[str]) -> HttpResponse:
    """Beside the form, which keeps what was typed."""
    if from_htmx(request):
        return render(request, "review/_problems.html", {"problems": problems})
    return render(request, "review/not_saved.html", {"problems": problems}, status=400)


def saved_in_bulk(request: HttpRequest, saved: str, refused: Sequence[str]) -> HttpResponse:
    if refused:
        more = f" And {len(refused) - SHOWN} more like these." if len(refused) > SHOWN else ""
        messages.warning(request, f"{saved} But: {' '.join(refused[:SHOWN])}{more}")
    else:
        messages.success(request, saved)
    return back(request)
