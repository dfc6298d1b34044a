"""A person's last review of an act. A reader has one too."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from regwatch.accounts.roles import person
from regwatch.acts.models import Act, Snapshot
from regwatch.jobs.requests import request_comparison
from regwatch.review.bookmarks import last_review, mark_reviewed
from regwatch.web.responses import back


@require_POST
def reviewed(request: HttpRequest, pk: int) -> HttpResponse:
    """It names the text that was on the page, as a re-issue may have come since."""
    texts = Snapshot.objects.filter(repeats=False, version__text_from__isnull=False)
    mark_reviewed(get_object_or_404(texts, pk=pk), person(request))
    messages.success(request, "Marked as reviewed. “Since my last review” now starts from here.")
    return back(request)


@require_POST
def since_review(request: HttpRequest, pk: int) -> HttpResponse:
    user, act = person(request), get_object_or_404(Act, pk=pk)
    review, newest = last_review(user, act), act.versions.exclude(text_from=None).last()
    if not (review and newest and (review.reissue or review.version != newest)):
        return redirect("act", pk)
    read = review.reissue.old_snapshot if review.reissue else None
    return redirect(request_comparison(review.version, newest, user, old_text=read))
