"""When daily and weekly digests are due, by each reader's own clock."""

from collections.abc import Iterator
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.db.models import Q
from django.utils import timezone

from regwatch.accounts.models import User
from regwatch.alerts.models import Delivery, Email, Frequency, Preferences, Subscription
from regwatch.alerts.outbox import Bundle, loaded
from regwatch.alerts.subscriptions import preferences_of, reachable, subscribed_acts


def last_due(preferences: Preferences, frequency: Frequency, now: datetime) -> datetime:
    """The latest moment at which such a digest fell due."""
    zone = ZoneInfo(preferences.user.time_zone)
    today = now.astimezone(zone).date()
    days = (today - timedelta(days=back) for back in range(15))
    moments = (
        datetime.combine(day, time(preferences.digest_hour), zone).astimezone(UTC)
        for day in days
        if frequency == Frequency.DAILY or day.weekday() == preferences.digest_day
    )
    return next(moment for moment in moments if moment <= now)


def daily_bundles() -> Iterator[Bundle]:
    """None on a day with nothing to say."""
    waiting = Delivery.objects.waiting().filter(frequency=Frequency.DAILY)
    for user in reachable().filter(pk__in=waiting.values("user")):
        due = last_due(preferences_of(user), Frequency.DAILY, timezone.now())
        if waiting.filter(user=user, created__lt=due).exists():
            yield Bundle(user, Email.Kind.DAILY, loaded(waiting.filter(user=user)))


def weekly_bundles() -> Iterator[Bundle]:
    """One every week, so that a quiet week is told apart from a monitor that has stopped."""
    waiting = Delivery.objects.waiting().filter(frequency=Frequency.WEEKLY)
    chosen = Subscription.objects.filter(frequency=Frequency.WEEKLY)
    readers = reachable().filter(
        Q(pk__in=chosen.values("user"))
        | Q(pk__in=waiting.values("user"))
        | Q(alert_preferences__every_act=Frequency.WEEKLY)
    )
    for user in readers:
        preferences, _ = Preferences.objects.get_or_create(user=user)
        if preferences.week_began is None:
            begin_week(user)
        elif preferences.week_began < last_due(preferences, Frequency.WEEKLY, timezone.now()):
            # Acts that alert at once are left out, or "nothing changed" would be false of them.
            followed = subscribed_acts(user, Frequency.WEEKLY).order_by("title")
            acts = [act for act in followed if not act.fictional]
            yield Bundle(user, Email.Kind.WEEKLY, loaded(waiting.filter(user=user)), acts)
    Preferences.objects.exclude(user__in=readers).exclude(week_began=None).update(week_began=None)


def begin_week(user: User) -> None:
    Preferences.objects.filter(user=user).update(week_began=timezone.now())
