"""Reading alerts in the site, and what became of each email."""

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.csp import CSP
from django.views.decorators.csp import csp_override
from django.views.decorators.http import require_POST

from regwatch.accounts.roles import admin_required, person
from regwatch.alerts import outbox
from regwatch.alerts.models import Email, EmailQuerySet
from regwatch.alerts.subscriptions import preferences_of
from regwatch.settings.site import SECURE_CSP


def mailbox(request: HttpRequest) -> HttpResponse:
    user = person(request)
    context = {
        "page": _page(request, Email.objects.filter(user=user)),
        "waiting": user.deliveries.filter(email=None).count(),
        "mail_server": bool(settings.MAIL_HOST),
        "stopped": preferences_of(user).stopped,
    }
    return render(request, "alerts/mailbox.html", context)


# An email's styles are inline, as mail programs need them to be.
@csp_override({**SECURE_CSP, "style-src-attr": [CSP.UNSAFE_INLINE]})
def email(request: HttpRequest, pk: int) -> HttpResponse:
    """For its addressee alone: it holds the link that unsubscribes them."""
    found = get_object_or_404(Email, pk=pk, user=person(request))
    context = {"email": found, "plain": "plain" in request.GET}
    return render(request, "alerts/email.html", context)


@admin_required
def deliveries(request: HttpRequest) -> HttpResponse:
    failing = Email.objects.failing()
    only_failing = "failing" in request.GET
    context = {
        "page": _page(request, failing if only_failing else Email.objects.all()),
        "failing": failing.count(),
        "only_failing": only_failing,
        "mail_server": settings.MAIL_HOST and f"{settings.MAIL_HOST}:{settings.MAIL_PORT}",
        "sender": settings.DEFAULT_FROM_EMAIL,
    }
    return render(request, "alerts/deliveries.html", context)


@require_POST
@admin_required
def resolve(request: HttpRequest) -> HttpResponse:
    if "give-up" in request.POST:
        count = outbox.give_up_refused(person(request))
        messages.success(request, f"Given up on: {count}. They can still be read in the site.")
    else:
        messages.success(request, f"Being tried again: {outbox.retry_failing()}.")
    return redirect("deliveries")


def _page(request: HttpRequest, emails: EmailQuerySet) -> Page[Email]:
    rows = emails.select_related("user").defer("text", "html").order_by("-pk")
    return Paginator(rows, 50).get_page(request.GET.get("page"))
