"""Answers that suit both htmx and a plain form."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.http import HttpResponseClientRefresh
from django_htmx.middleware import HtmxDetails


def from_htmx(request: HttpRequest) -> bool:
    """`request.htmx`, for the type checker."""
    return bool(HtmxDetails(request))


def back(request: HttpRequest) -> HttpResponse:
    """To the page that the form was on."""
    if from_htmx(request):
        return HttpResponseClientRefresh()
    page = request.headers.get("Referer", "")
    ours = url_has_allowed_host_and_scheme(page, {request.get_host()})
    return redirect(page if ours else "dashboard")
