from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from regwatch.accounts.roles import person
from regwatch.audit.models import Entry
from regwatch.web.review.filters import TrailFilter

PER_PAGE = 50


def trail(request: HttpRequest) -> HttpResponse:
    filters = TrailFilter(request.GET, Entry.objects.seen_by(person(request)))
    page = Paginator(filters.qs, PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "review/trail.html", {"filters": filters, "page": page})
