"""An admin's pages: inviting people, and changing what they may do."""

from allauth.mfa.models import Authenticator
from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.cache import add_never_cache_headers
from django.views.decorators.http import require_POST

from regwatch.accounts.links import add_person, password_path
from regwatch.accounts.models import User
from regwatch.accounts.roles import admin_required, person
from regwatch.audit.trail import Topic, record
from regwatch.home import site_url
from regwatch.jobs.password_mail import mail_password_link
from regwatch.web.people.forms import AccessForm, InvitationForm

PEOPLE = User.objects.annotate(two_factor=Exists(Authenticator.objects.filter(user=OuterRef("pk"))))


@admin_required
def people(request: HttpRequest) -> HttpResponse:
    form = InvitationForm(request.POST or None)
    if form.is_valid():
        with transaction.atomic():
            invited = add_person(**form.cleaned_data)
            record(Topic.PEOPLE, f"Invited {invited.email} as {invited.role}.", by=person(request))
            return _hand_over_link(request, invited)
    context = {"form": form, "people": PEOPLE.order_by("-is_active", "email")}
    return render(request, "people/people.html", context)


@admin_required
@transaction.atomic
def access(request: HttpRequest, pk: int) -> HttpResponse:
    member = get_object_or_404(PEOPLE, pk=pk)
    form = AccessForm(request.POST or None, instance=User.objects.get(pk=pk))
    if not form.is_valid():
        return render(request, "people/access.html", {"form": form, "member": member})
    if form.has_changed():
        changed = form.save(commit=False)
        changed.save(update_fields=form.changed_data)
        now = changed.role if changed.is_active else "deactivated"
        record(Topic.PEOPLE, f"{member.email} is now {now}.", by=person(request))
        messages.success(request, f"{member} is now {now}.")
    return redirect("dashboard" if member == request.user else "people")


@admin_required
@require_POST
@transaction.atomic
def new_link(request: HttpRequest, pk: int) -> HttpResponse:
    member = get_object_or_404(User, pk=pk, is_active=True)
    record(Topic.PEOPLE, f"Made a password link for {member.email}.", by=person(request))
    return _hand_over_link(request, member)


@admin_required
@require_POST
@transaction.atomic
def remove_two_factor(request: HttpRequest, pk: int) -> HttpResponse:
    member = get_object_or_404(User, pk=pk)
    Authenticator.objects.filter(user=member).delete()
    record(Topic.PEOPLE, f"Turned off two-factor sign-in for {member.email}.", by=person(request))
    messages.success(request, f"{member} can now sign in with a password alone.")
    return redirect("person", pk)


def _hand_over_link(request: HttpRequest, member: User) -> HttpResponse:
    """In this one response, and never in a message, which would travel in a cookie."""
    if settings.MAIL_HOST:
        mail_password_link.enqueue(member.pk)
    context = {
        "member": member,
        "link": site_url(password_path(member)),
        "mailed": bool(settings.MAIL_HOST),
    }
    response = render(request, "people/link.html", context)
    add_never_cache_headers(response)
    return response
