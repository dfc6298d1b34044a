"""Gathering waiting deliveries into emails."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from regwatch.accounts.models import User
from regwatch.acts.models import Act, Event, Version
from regwatch.alerts.letters import write
from regwatch.alerts.models import Delivery, DeliveryQuerySet, Email, Frequency
from regwatch.alerts.subscriptions import HEALTH, still_wanted
from regwatch.audit.trail import Topic, record
from regwatch.batches import batches

# The longest that an alert waits for other versions of its act to be fetched and compared.
LONGEST_HOLD = timedelta(minutes=5)


@dataclass(frozen=True)
class Bundle:
    """What one email is to hold."""

    user: User
    kind: Email.Kind
    deliveries: Sequence[Delivery]
    checked: Sequence[Act] = ()


def loaded(deliveries: DeliveryQuerySet) -> list[Delivery]:
    return list(deliveries.select_related("user", "event__act", "report").order_by("pk"))


def prompt_bundles(*, hold: bool) -> Iterator[Bundle]:
    """For those who want alerts at once: one for each person and act, search or outage."""
    waiting = Delivery.objects.waiting().filter(frequency=Frequency.AT_ONCE)
    acts = set(waiting.values_list("event__act", flat=True))
    if not acts:
        return
    # Asked before the deliveries are read, or the last to arrive could be left behind.
    busy = _acts_with_news_to_come() if hold else set()
    groups = defaultdict(list)
    for delivery in loaded(waiting):
        event = delivery.event
        if event.kind in HEALTH:
            groups[delivery.user, Email.Kind.HEALTH, event.pk].append(delivery)
        elif event.act_id is None:
            groups[delivery.user, Email.Kind.NEW_ACTS, event.search_id or 0].append(delivery)
        elif event.act_id in acts:
            groups[delivery.user, Email.Kind.ACT, event.act_id].append(delivery)
    for (user, kind, subject), deliveries in groups.items():
        fresh = deliveries[0].created > timezone.now() - LONGEST_HOLD
        if not (kind == Email.Kind.ACT and subject in busy and fresh):
            yield Bundle(user, kind, deliveries)


def backlog_bundles() -> Iterator[Bundle]:
    """Once there is a mail server, all that was kept for a person goes out as one digest."""
    kept = Delivery.objects.filter(email__state=Email.State.KEPT)
    if settings.MAIL_HOST:
        for user in User.objects.filter(pk__in=kept.values("user")):
            yield Bundle(user, Email.Kind.BACKLOG, loaded(kept.filter(user=user)))


class Draft:
    """An email, written ahead of the short transaction that saves it."""

    def __init__(self, bundle: Bundle) -> None:
        self._bundle = bundle
        self._wanted = [d for d in bundle.deliveries if still_wanted(d)]
        self._email = None
        if self._wanted or bundle.kind == Email.Kind.WEEKLY:
            self._email = write(bundle.user, bundle.kind, self._wanted, bundle.checked)

    @transaction.atomic
    def save(self) -> Email | None:
        """None if there is nothing to say, or if another process has just said it."""
        user, email = self._bundle.user, self._email
        User.objects.select_for_update(no_key=True).get(pk=user.pk)
        before = {delivery.pk: delivery.email_id for delivery in self._bundle.deliveries}
        for batch in batches(before):
            now = dict(Delivery.objects.filter(pk__in=batch).values_list("pk", "email"))
            if now != {pk: before[pk] for pk in batch}:
                return None
        kept = set(filter(None, before.values()))
        for batch in batches(kept):
            Email.objects.filter(pk__in=batch).update(state=Email.State.CANCELLED)
        for batch in batches(before.keys() - {delivery.pk for delivery in self._wanted}):
            Delivery.objects.waiting().filter(pk__in=batch).delete()
        if email is None:
            return None
        email.state = Email.State.QUEUED if settings.MAIL_HOST else Email.State.KEPT
        email.save()
        for batch in batches(delivery.pk for delivery in self._wanted):
            moved = Delivery.objects.filter(pk__in=batch)
            Email.objects.filter(pk__in=moved.values("email")).update(state=Email.State.IN_BACKLOG)
            moved.update(email=email)
        if email.state == Email.State.KEPT:
            log(email, f"Kept for {user.email}, as no mail server is set")
        return email


def retry_failing() -> int:
    """For when the server or an address has been put right."""
    return Email.objects.failing().update(state=Email.State.QUEUED, due=timezone.now())


@transaction.atomic
def give_up_refused(by: User) -> int:
    refused = list(Email.objects.filter(state=Email.State.REFUSED).select_related("user", "act"))
    for email in refused:
        email.state = Email.State.CANCELLED
        email.save(update_fields=["state"])
        log(email, f"Gave up sending to {email.user.email}", by)
    return len(refused)


def log(email: Email, outcome: str, by: User | None = None) -> None:
    act = email.act.identifier if email.act else ""
    summary = f"{outcome}: “{email.subject}”."
    record(Topic.DELIVERY, summary, by=by, act=act, subject=f"email:{email.pk}")


def _acts_with_news_to_come() -> set[int]:
    coming = Version.objects.filter(
        news=True, problem="", state__in=[Version.State.WAITING, Version.State.STORED]
    ).exclude(events__kind__in=[Event.Kind.VERSION, Event.Kind.REPEAL])
    return set(coming.values_list("act", flat=True))
