"""What is kept between one check of a publisher and the next."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from regwatch.acts.models.acts import SOURCES, Act


class Publisher(models.Model):
    """The rate limit that all workers share."""

    source = models.CharField(max_length=10, choices=SOURCES, primary_key=True)
    next_request = models.DateTimeField(default=timezone.now)


class Notice(models.Model):
    """The publisher's word that an instrument amends, corrects or repeals the act from a date.

    Whether that is an event depends on texts that may still be on their way.
    """

    act = models.ForeignKey(Act, models.CASCADE, related_name="notices")
    key = models.CharField(max_length=255)  # that of its event
    kind = models.CharField(max_length=20)
    instrument = models.CharField(max_length=100, blank=True)
    title = models.TextField(blank=True)
    adopted = models.DateField(null=True)
    applies_from = models.DateField(null=True)
    places = models.JSONField(default=list)  # [provision id, citation] pairs
    unapplied = models.BooleanField()  # the publisher itself says that the text lacks it
    noticed = models.DateTimeField()
    news = models.BooleanField()


class Search(models.Model):
    """A standing search for new acts, which must meet every condition given."""

    source = models.CharField(max_length=10, choices=SOURCES)
    words = models.CharField(max_length=200, blank=True)
    subject = models.CharField(max_length=200, blank=True)
    under = models.CharField(max_length=100, blank=True)
    followers = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="searches")
    seen = models.JSONField(default=list)
    checked = models.DateTimeField(null=True)
    problem = models.TextField(blank=True)
    failures = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["source", "words", "subject", "under"], name="one_search"
            )
        ]

    def __str__(self) -> str:
        conditions = [
            self.words and f"with “{self.words}” in the title",
            self.subject and f"on the subject “{self.subject}”",
            self.under and f"made under {self.under}",
        ]
        return f"New {self.source.upper()} acts {', '.join(filter(None, conditions))}"
