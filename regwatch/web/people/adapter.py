"""What django-allauth is told about regwatch."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

from regwatch.accounts.models import User
from regwatch.audit.trail import Topic, record
from regwatch.jobs.password_mail import mail_password_link


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return False

    def send_password_reset_mail(self, user: User, email: str, context: dict[str, Any]) -> None:
        if settings.MAIL_HOST:
            mail_password_link.enqueue(user.pk)

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("profile")

    def set_password(self, user: User, password: str) -> None:
        super().set_password(user, password)
        record(Topic.PEOPLE, "Chose a new password.", by=user)

    def login(self, request: HttpRequest, user: User) -> None:
        super().login(request, user)
        record(Topic.PEOPLE, "Signed in.", by=user)
