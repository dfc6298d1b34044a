"""A person's own page: name, time zone, ways of signing in, and API tokens."""

from allauth.mfa.utils import is_mfa_enabled
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from regwatch.accounts.models import Token, User
from regwatch.accounts.roles import person
from regwatch.audit.trail import Topic, record
from regwatch.home import site_url
from regwatch.web.people.forms import ProfileForm, TokenForm


def profile(request: HttpRequest) -> HttpResponse:
    user = person(request)
    form = ProfileForm(request.POST or None, instance=User.objects.get(pk=user.pk))
    if form.is_valid():
        form.save(commit=False).save(update_fields=form.changed_data)
        messages.success(request, "Saved.")
        return redirect("profile")
    context = {"form": form, "two_factor": is_mfa_enabled(user), "tokens": user.tokens.count()}
    return render(request, "people/profile.html", context)


@never_cache
def tokens(request: HttpRequest) -> HttpResponse:
    user, form, secret = person(request), TokenForm(request.POST or None), ""
    if form.is_valid():
        purpose = form.cleaned_data["purpose"]
        with transaction.atomic():
            secret = Token.objects.issue(user, purpose)
            record(Topic.PEOPLE, f"Made the API token “{purpose}”.", by=user)
        form = TokenForm()
    context = {"form": form, "secret": secret, "tokens": user.tokens.all(), "site": site_url()}
    return render(request, "people/tokens.html", context)


@require_POST
@transaction.atomic
def revoke_token(request: HttpRequest, pk: int) -> HttpResponse:
    """An admin may revoke anyone's."""
    user = person(request)
    token = get_object_or_404(Token.objects if user.is_admin else user.tokens, pk=pk)
    token.delete()
    record(Topic.PEOPLE, f"Revoked the API token “{token.name}” of {token.user.email}.", by=user)
    messages.success(request, f"The token “{token.name}” no longer works.")
    return redirect("tokens") if token.user == user else redirect("person", token.user_id)
