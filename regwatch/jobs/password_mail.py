"""Emailing an invitation or a password reset.

It is a job so that a slow mail server neither fails the page nor betrays who has an account.
The link is made as it is sent, and kept nowhere.
"""

from datetime import timedelta

from django.conf import settings
from django.core.mail import send_mail
from django.template.loader import render_to_string

from regwatch.accounts.links import password_path
from regwatch.accounts.models import User
from regwatch.home import site_url
from regwatch.jobs.queue import URGENT, task


@task("password-mail", priority=URGENT, attempts=8)
def mail_password_link(user_id: int) -> None:
    user = User.objects.filter(pk=user_id, is_active=True).first()
    if user is None:
        return
    context = {
        "user": user,
        "link": site_url(password_path(user)),
        "days": timedelta(seconds=settings.PASSWORD_RESET_TIMEOUT).days,
    }
    subject = "You are invited to regwatch" if user.invited else "Reset your regwatch password"
    send_mail(subject, render_to_string("people/password_mail.txt", context), None, [user.email])
