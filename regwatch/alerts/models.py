import secrets

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from regwatch.acts.models import Act, Event
from regwatch.reports.models import Report


class Frequency(models.TextChoices):
    AT_ONCE = "at-once", "At once"
    DAILY = "daily", "Daily"
    WEEKLY = "weekly", "Weekly"
    NEVER = "never", "Never"


class Subscription(models.Model):
    """What a person chose for one act. It outranks `Preferences.every_act`, even as "never"."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="subscriptions")
    act = models.ForeignKey(Act, models.CASCADE, related_name="subscriptions")
    frequency = models.CharField(max_length=10, choices=Frequency, default=Frequency.AT_ONCE)
    provisions = models.JSONField(default=list)  # ids; none means the whole act
    duties_only = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "act"], name="one_subscription")]

    @property
    def active(self) -> bool:
        return self.frequency != Frequency.NEVER

    def covers(self, *provisions: str) -> bool:
        """A schedule covers its paragraphs, and news of a whole schedule concerns each of them."""
        return not self.provisions or any(
            f"{theirs}-".startswith(f"{mine}-") or mine.startswith(f"{theirs}-")
            for mine in self.provisions
            for theirs in provisions
        )


class Preferences(models.Model):
    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="alert_preferences"
    )
    # For watched acts with no subscription. Blank is at once for an admin, and never for others.
    every_act = models.CharField(max_length=10, choices=Frequency, blank=True)
    health = models.BooleanField(default=True)  # hear when checks fail and recover
    stopped = models.BooleanField(default=False)  # no email of any kind
    digest_hour = models.PositiveSmallIntegerField(default=7)  # in the person's time zone
    digest_day = models.PositiveSmallIntegerField(default=0)  # 0 is Monday
    # Where the last weekly digest left off; null while they read nothing weekly.
    week_began = models.DateTimeField(null=True)

    @property
    def usual_frequency(self) -> str:
        return self.every_act or (Frequency.AT_ONCE if self.user.is_admin else Frequency.NEVER)


def _token() -> str:
    return secrets.token_urlsafe(18)


class EmailQuerySet(models.QuerySet["Email"]):
    def queued(self) -> EmailQuerySet:
        return self.filter(state=Email.State.QUEUED)

    def due(self) -> EmailQuerySet:
        return self.queued().filter(due__lte=timezone.now())

    def failing(self) -> EmailQuerySet:
        """Refused for good, or still being tried after a failure."""
        return self.filter(state__in=[Email.State.QUEUED, Email.State.REFUSED]).exclude(error="")


class Email(models.Model):
    """Written once, so that every attempt sends the same words under the same Message-ID."""

    class Kind(models.TextChoices):
        ACT = "act", "Alert"
        NEW_ACTS = "new-acts", "New acts"
        HEALTH = "health", "Checks"
        DAILY = "daily", "Daily digest"
        WEEKLY = "weekly", "Weekly digest"
        BACKLOG = "backlog", "Backlog digest"

    class State(models.TextChoices):
        QUEUED = "queued", "Waiting to be sent"
        SENT = "sent", "Sent"
        KEPT = "kept", "Not sent: no mail server is set"
        IN_BACKLOG = "in-backlog", "Not sent by itself: it went into the backlog digest"
        REFUSED = "refused", "Not sent: the mail server refused it"
        CANCELLED = "cancelled", "Not sent: no longer wanted"

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="emails")
    kind = models.CharField(max_length=10, choices=Kind)
    act = models.ForeignKey(Act, models.CASCADE, null=True, related_name="+")
    state = models.CharField(max_length=10, choices=State, db_index=True)
    message_id = models.CharField(max_length=320, unique=True)
    token = models.CharField(max_length=24, unique=True, default=_token)  # to unsubscribe with
    subject = models.TextField()
    text = models.TextField()
    html = models.TextField()  # the content of its body, which a page can show too
    created = models.DateTimeField(default=timezone.now)
    sent = models.DateTimeField(null=True)
    sent_to = models.TextField(blank=True)
    due = models.DateTimeField(default=timezone.now)  # its next attempt
    offered = models.PositiveIntegerField(default=0)  # how often a mail server was handed it
    failures = models.PositiveIntegerField(default=0)
    error = models.TextField(blank=True)

    objects = EmailQuerySet.as_manager()

    def __str__(self) -> str:
        return self.subject

    def get_absolute_url(self) -> str:
        return reverse("email", args=[self.pk])


class DeliveryQuerySet(models.QuerySet["Delivery"]):
    def waiting(self) -> DeliveryQuerySet:
        """Not yet in an email."""
        return self.filter(email=None)


class Delivery(models.Model):
    """That a person is to hear of an event. It is written in the transaction that publishes it."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="deliveries")
    event = models.ForeignKey(Event, models.CASCADE, related_name="deliveries")
    report = models.ForeignKey(Report, models.CASCADE, null=True, related_name="deliveries")
    changes = models.JSONField(default=list)  # keys of the report's changes that are news to them
    frequency = models.CharField(max_length=10, choices=Frequency)
    created = models.DateTimeField(default=timezone.now)
    email = models.ForeignKey(Email, models.CASCADE, null=True, related_name="deliveries")

    objects = DeliveryQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "event"], name="one_delivery")]


class Unheard(models.Model):
    """An event from before there was an admin. It is announced again once there is one."""

    event = models.OneToOneField(Event, models.CASCADE, related_name="+")
