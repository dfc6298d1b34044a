"""Choosing what one is sent."""

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import BadRequest
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from regwatch.accounts.roles import person
from regwatch.acts.models import Act
from regwatch.alerts import subscriptions as choices
from regwatch.alerts import unsubscribing
from regwatch.alerts.models import Email
from regwatch.web.alerts.forms import PreferencesForm, SubscriptionForm


def subscriptions(request: HttpRequest) -> HttpResponse:
    user = person(request)
    form = PreferencesForm(request.POST or None, instance=choices.preferences_of(user))
    if form.is_valid():
        choices.save_preferences(form.save(commit=False))
        messages.success(request, "Your choices are saved.")
        return redirect("subscriptions")
    ids = choices.listed_acts(user).values_list("pk", flat=True)
    page = Paginator(ids, 50).get_page(request.GET.get("page"))
    context = {"form": form, "page": page, "shown": choices.subscriptions_of(user, list(page))}
    return render(request, "alerts/subscriptions.html", context)


def subscription(request: HttpRequest, pk: int) -> HttpResponse:
    act = get_object_or_404(Act, pk=pk)
    held = choices.subscription_of(person(request), act)
    form = SubscriptionForm(request.POST or None, instance=held)
    if form.is_valid():
        choices.save_subscription(form.save(commit=False))
        messages.success(request, "Your alerts for this act are saved.")
        return redirect("act", act.pk)
    return render(request, "alerts/subscription.html", {"form": form, "act": act})


@require_POST
def switch(request: HttpRequest, pk: int) -> HttpResponse:
    """The buttons of the box on an act's or a provision's page."""
    user, act = person(request), get_object_or_404(Act, pk=pk)
    provision = request.POST.get("provision", "")
    if provision and provision not in act.provisions.values_list("key", flat=True):
        raise BadRequest("The act has no such provision.")
    if "stop" in request.POST:
        choices.unsubscribe(user, act)
    else:
        choices.subscribe(user, act, provision)
    return redirect("history", act.pk, provision) if provision else redirect("act", act.pk)


# RFC 8058: a mail program posts here with no cookie, and must not be redirected. A GET changes
# nothing, because mail scanners follow links.
@login_not_required
@csrf_exempt
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    email = get_object_or_404(Email, token=token)
    if done := request.method == "POST":
        unsubscribing.stop(email)
    context = {"what": unsubscribing.stop_label(email), "done": done}
    return render(request, "alerts/unsubscribe.html", context)
