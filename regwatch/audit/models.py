from django.db import models
from django.utils import timezone

from regwatch.accounts.models import User


class Topic(models.TextChoices):
    TRIAGE = "triage"
    LABEL = "label", "Label corrections"
    REGISTER = "register"
    REVIEW = "review", "Acts reviewed"
    WATCH = "watch", "Watching"
    POLL = "poll", "Polls"
    DELIVERY = "delivery", "Deliveries"
    MODEL = "model", "Models"
    PEOPLE = "people", "People and access"


class EntryQuerySet(models.QuerySet["Entry"]):
    def seen_by(self, user: User) -> EntryQuerySet:
        return self.all() if user.is_admin else self.exclude(topic=Topic.PEOPLE)


class Entry(models.Model):
    """One thing decided or done. Triggers in the database refuse to change or delete it.

    It copies what it speaks of and has no foreign key, so it outlives any act or report.
    """

    at = models.DateTimeField(default=timezone.now, db_index=True)
    topic = models.CharField(max_length=10, choices=Topic)
    summary = models.TextField()
    by = models.TextField(blank=True)  # an email address; empty for regwatch itself
    act = models.CharField(max_length=100, blank=True)
    version = models.TextField(blank=True)
    citation = models.TextField(blank=True)
    text = models.TextField(blank=True)  # the words that were decided on
    model = models.TextField(blank=True)  # the model whose label was shown
    subject = models.CharField(max_length=50, blank=True)  # "change:12", to list one thing's past

    objects = EntryQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]
        indexes = [models.Index(fields=[name, "id"]) for name in ("topic", "act", "subject")]
