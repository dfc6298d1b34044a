from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from regwatch.accounts.roles import person
from regwatch.web.review.filters import TrailFilter

PER_PAGE = 50


def trail(request: HttpRequest) -> HttpResponse:
    form = TrailFilter(request.GET)
    page = Paginator(form.entries(person(request)), PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "review/trail.html", {"form": form, "page": page})
