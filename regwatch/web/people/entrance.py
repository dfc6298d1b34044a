"""The first start, and the pages of django-allauth's that need to know more."""

import logging

from allauth.account import views as allauth
from allauth.account.utils import perform_login
from allauth.socialaccount.providers.openid_connect import views as oidc
from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from requests import RequestException

from regwatch.accounts.links import add_person, first_admin_key
from regwatch.accounts.models import Role, User
from regwatch.audit.trail import Topic, record
from regwatch.web.people.forms import FirstAdminForm

logger = logging.getLogger(__name__)


@login_not_required
@sensitive_post_parameters("password")
def first_admin(request: HttpRequest, key: str) -> HttpResponse:
    form = FirstAdminForm(request.POST or None)
    with transaction.atomic():
        expected = first_admin_key()
        if not (expected and constant_time_compare(key, expected)):
            return render(request, "people/first_admin.html", status=404)
        if not form.is_valid():
            return render(request, "people/first_admin.html", {"form": form})
        user = add_person(role=Role.ADMIN, **form.cleaned_data)
        record(Topic.PEOPLE, "Created the first admin account.", by=user)
    response: HttpResponse = perform_login(request, user)
    return response


@login_not_required
def sign_in(request: HttpRequest) -> HttpResponse:
    if not User.objects.exists():
        return render(request, "people/not_set_up.html")
    response: HttpResponse = allauth.login(request)
    return response


@login_not_required
def forgotten_password(request: HttpRequest) -> HttpResponse:
    if not settings.MAIL_HOST:
        return render(request, "people/ask_an_admin.html")
    response: HttpResponse = allauth.password_reset(request)
    return response


@login_not_required
@never_cache
def sign_on(request: HttpRequest, provider_id: str) -> HttpResponse:
    try:
        response: HttpResponse = oidc.login(request, provider_id)
    except RequestException as error:
        logger.warning("The single sign-on provider cannot be reached: %s", error)
        return render(request, "socialaccount/authentication_error.html", status=502)
    if not (address := response.get("Location")):
        return response
    # A form's redirect is held to the content security policy, which allows no other site.
    response = render(request, "people/to_provider.html", {"address": address})
    response["Refresh"] = f"0; url={address}"
    return response
