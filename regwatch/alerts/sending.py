"""Handing emails to the mail server."""

import smtplib
from contextlib import suppress
from email.message import EmailMessage
from email.policy import SMTP, Policy
from email.utils import format_datetime
from typing import Any

from django.core.mail import EmailMultiAlternatives, mailers
from django.template.loader import render_to_string

from regwatch.alerts.letters import unsubscribe_url
from regwatch.alerts.models import Email


class NotSent(Exception):
    """The mail server did not take this email, but may later. The message says why."""


class Refused(NotSent):
    """It said no to this address or this message, and would say so again."""


class Unreachable(NotSent):
    """It would take no email at all: it is down, or a setting is wrong."""


class Courier:
    """One connection for many emails, opened when first needed and again after any trouble."""

    def __init__(self) -> None:
        self._connection = mailers.default

    def connect(self) -> None:
        try:
            self._connection.open()
        except (OSError, UnicodeError) as error:
            self.close()
            raise Unreachable(_explain(error)) from error

    def send(self, email: Email) -> None:
        try:
            self._connection.send_messages([_message(email)])
        except (OSError, ValueError) as error:
            self.close()
            raise _verdict(error) from error

    def close(self) -> None:
        # A failed goodbye takes back nothing that was accepted.
        with suppress(OSError):
            self._connection.close()


class _Message(EmailMultiAlternatives):
    def message(self, *, policy: Policy[Any] | None = None) -> EmailMessage:
        # Python folds a long link by encoding it, and mail programs then offer no way to leave.
        message = super().message(policy=SMTP.clone(refold_source="none"))
        del message["List-Unsubscribe"]
        message.set_raw("List-Unsubscribe", self.extra_headers["List-Unsubscribe"])
        return message


def _message(email: Email) -> _Message:
    message = _Message(
        email.subject,
        email.text,
        to=[email.user.email],
        headers={
            "Message-ID": email.message_id,
            "Date": format_datetime(email.created),
            "Auto-Submitted": "auto-generated",
            "List-Unsubscribe": f"<{unsubscribe_url(email)}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        },
    )
    message.attach_alternative(render_to_string("email/page.html", {"email": email}), "text/html")
    return message


def _verdict(error: OSError | ValueError) -> NotSent:
    if isinstance(error, ValueError):
        return Refused(f"It cannot be addressed: {error}")
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        error = smtplib.SMTPDataError(*next(iter(error.recipients.values())))
    if isinstance(error, smtplib.SMTPSenderRefused):
        return Unreachable(_explain(error))
    final = isinstance(error, smtplib.SMTPDataError) and error.smtp_code >= 500
    return (Refused if final else NotSent)(_explain(error))


def _explain(error: Exception) -> str:
    if isinstance(error, UnicodeError):  # its own words would quote the password
        return "EMAIL_URL needs a valid host name, and a user name and password in ASCII."
    if not isinstance(error, smtplib.SMTPResponseException):
        return f"The mail server could not be used: {error}"
    words = error.smtp_error
    text = words if isinstance(words, str) else words.decode(errors="replace")
    return f"The mail server answered {error.smtp_code} {text}".replace("\0", "")
