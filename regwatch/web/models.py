from django.conf import settings
from django.db import models

from regwatch.acts.models import Event


class Seen(models.Model):
    """An event that is no longer new to a person."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False
    )
    event = models.ForeignKey(Event, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "event"], name="seen_once")]
