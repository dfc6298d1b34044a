"""Turning deliveries into emails, and sending them."""

import logging
from collections.abc import Iterable
from contextlib import closing
from datetime import datetime, timedelta
from itertools import chain

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from regwatch.alerts import commencement, digests, outbox
from regwatch.alerts.announce import announce_unheard
from regwatch.alerts.models import Email, EmailQuerySet
from regwatch.alerts.sending import Courier, NotSent, Refused, Unreachable
from regwatch.alerts.subscriptions import reachable, still_wanted
from regwatch.jobs.queue import URGENT, commit, task
from regwatch.jobs.runner import drain

logger = logging.getLogger(__name__)

FIRST_RETRY, LONGEST_RETRY = timedelta(seconds=5), timedelta(minutes=15)


def deliver_now() -> None:
    """Send or keep all that is due, without waiting for a worker or for a retry's turn."""
    digest.enqueue()
    drain(digest)
    Email.objects.queued().update(due=timezone.now())
    _gather(hold=False)
    drain(send)


@task("gather", priority=URGENT, every=timedelta(seconds=3))
def gather(_: int) -> None:
    _gather(hold=True)


@task("digest", every=timedelta(minutes=1))
def digest(_: int) -> None:
    """All that the calendar brings on."""
    for version in commencement.commencing():
        with commit():
            commencement.commence(version)
    _post(chain(digests.daily_bundles(), digests.weekly_bundles()))


@task("send", priority=URGENT)
def send(_: int) -> None:
    """One job for all mail, so that a stalled server ties up one thread and not every worker."""
    with closing(Courier()) as courier:
        for pk in Email.objects.due().order_by("pk").values_list("pk", flat=True):
            email = Email.objects.due().select_related("user", "act").filter(pk=pk).first()
            if email is None:
                continue
            address = email.user.email
            if not _wanted(email):
                _settle(email, Email.State.CANCELLED, f"Not sent to {address}: no longer wanted")
            elif not settings.MAIL_HOST:
                _settle(email, Email.State.KEPT, f"Kept for {address}, as no mail server is set")
            else:
                _attempt(courier, email)


def _gather(*, hold: bool) -> None:
    announce_unheard()
    _post(chain(outbox.backlog_bundles(), outbox.prompt_bundles(hold=hold)))


def _post(bundles: Iterable[outbox.Bundle]) -> None:
    """One email that cannot be written holds up no other, and fails the job for all to see."""
    failure = None
    for bundle in bundles:
        try:
            draft = outbox.Draft(bundle)
        except Exception as error:
            failure = error
            continue
        with commit():
            email = draft.save()
            if email and email.kind == Email.Kind.WEEKLY:
                digests.begin_week(email.user)
    if Email.objects.due().exists():
        send.enqueue()
    if failure:
        raise failure


def _wanted(email: Email) -> bool:
    deliveries = outbox.loaded(email.deliveries.all())
    if not deliveries:
        # A search that its last follower has left takes its deliveries with it.
        return email.kind != Email.Kind.NEW_ACTS and reachable().filter(pk=email.user_id).exists()
    return any(map(still_wanted, deliveries))


def _attempt(courier: Courier, email: Email) -> None:
    address, this = email.user.email, Email.objects.queued().filter(pk=email.pk)
    try:
        courier.connect()
        # The last look at the lease: from here on, only a crash can lead to a second copy.
        with commit():
            # Put off now, so that one which keeps crashing us is not sent over and over.
            this.update(offered=F("offered") + 1, due=_next_try(email.offered))
        courier.send(email)
    except Refused as error:
        _settle(email, Email.State.REFUSED, f"Refused for {address} ({error})", str(error))
    except Unreachable as error:
        _postpone(this | Email.objects.due(), error)
    except NotSent as error:
        _postpone(this, error)
    else:
        email.sent, email.sent_to = timezone.now(), address
        _settle(email, Email.State.SENT, f"Sent to {address} as {email.message_id}")


def _postpone(emails: EmailQuerySet, error: NotSent) -> None:
    logger.warning("Mail will be tried again. %s", error)
    with commit():
        for email in emails.select_related("user", "act").defer("text", "html"):
            if not email.error:
                outbox.log(email, f"Not yet sent to {email.user.email} ({error})")
            email.due, email.error = _next_try(email.failures), str(error)
            email.failures += 1
            email.save(update_fields=["due", "error", "failures"])


def _next_try(earlier: int) -> datetime:
    return timezone.now() + min(FIRST_RETRY * (1 << min(earlier, 10)), LONGEST_RETRY)


# Not `commit()`: what the mail server did is a fact, whoever holds the lease by now.
@transaction.atomic
def _settle(email: Email, state: Email.State, outcome: str, error: str = "") -> None:
    email.state, email.error = state, error
    email.save(update_fields=["state", "error", "sent", "sent_to"])
    outbox.log(email, outcome)
