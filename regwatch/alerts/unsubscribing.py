"""The link at the foot of an email. It stops emails of that kind, and needs no login."""

from django.db import transaction

from regwatch.acts.models import Search
from regwatch.alerts.models import Email, Preferences
from regwatch.alerts.sections import name_of
from regwatch.alerts.subscriptions import unfollow, unsubscribe
from regwatch.audit.trail import Topic, record


def stop_label(email: Email) -> str:
    """What the link stops, as in "Stop alerts about the Data Protection Act 2018"."""
    if email.act:
        return f"alerts about {name_of(email.act)}"
    if email.kind == Email.Kind.NEW_ACTS:
        return "alerts about new acts from this search"
    if email.kind == Email.Kind.HEALTH:
        return "emails about failing checks"
    return "all alerts and digests"


@transaction.atomic
def stop(email: Email) -> None:
    user = email.user
    if email.act:
        unsubscribe(user, email.act)
    elif email.kind == Email.Kind.NEW_ACTS:
        for search in Search.objects.filter(pk__in=email.deliveries.values("event__search")):
            unfollow(user, search)
    else:
        choice = {"health": False} if email.kind == Email.Kind.HEALTH else {"stopped": True}
        Preferences.objects.update_or_create(choice, user=user)
    summary = f"{user.email} stopped {stop_label(email)} from the link in an email."
    record(Topic.DELIVERY, summary, by=user, act=email.act.identifier if email.act else "")
