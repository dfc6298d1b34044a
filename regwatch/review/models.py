from datetime import date
from functools import cached_property

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from classifier.prediction import DUTIES
from regwatch.acts.models import Act, Snapshot, Statement, Version
from regwatch.labels.models import LABEL_CHOICES, TrainedModel
from regwatch.reports.models import Change, Report


class Shared(models.Model):
    """A row that several people may edit at once; `review.editing` merges what they do."""

    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+"
    )
    revision = models.PositiveIntegerField(default=0)
    edits = models.JSONField(default=dict)  # field: [its last revision, by whose id, their name]

    class Meta:
        abstract = True


class Status(models.TextChoices):
    OPEN = "open"
    ASSESSING = "assessing"
    ACTION = "action", "Action needed"
    DONE = "done"
    NO_ACTION = "no-action", "No action needed"


CLOSED = (Status.DONE, Status.NO_ACTION)


class TriageQuerySet(models.QuerySet["Triage"]):
    def unfinished(self) -> TriageQuerySet:
        return self.filter(change__report__state=Report.State.READY).exclude(status__in=CLOSED)

    def overdue(self, today: date) -> TriageQuerySet:
        return self.unfinished().filter(due__lt=today)


class Triage(Shared):
    """What the team decided about a change. A change without one is open."""

    change = models.OneToOneField(Change, models.CASCADE, related_name="triage")
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    due = models.DateField("due date", null=True, blank=True)

    objects = TriageQuerySet.as_manager()

    @property
    def is_overdue(self) -> bool:
        return bool(self.due and self.due < timezone.localdate() and self.status not in CLOSED)


class Note(models.Model):
    """Only ever added, so two written at once both stay."""

    triage = models.ForeignKey(Triage, models.CASCADE, related_name="notes")
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    text = models.TextField()
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["created", "pk"]


class LastReview(models.Model):
    """The text up to which a person has reviewed an act. Its version may since be re-issued."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    act = models.ForeignKey(Act, models.CASCADE, related_name="+")
    snapshot = models.ForeignKey(Snapshot, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "act"], name="one_last_review")]

    @property
    def version(self) -> Version:
        assert self.snapshot.version
        return self.snapshot.version

    @cached_property
    def reissue(self) -> Report | None:
        """The first re-issue of that version that they have not reviewed."""
        return Report.objects.reissues_after(self.snapshot).first()

    def covers(self, snapshot: Snapshot) -> bool:
        """Whether it is the version that they reviewed, in no later issue."""
        later = self.reissue and self.reissue.new_snapshot_id <= snapshot.pk
        return snapshot.version_id == self.snapshot.version_id and not later


class Register(models.Model):
    """An act's duties. It exists from when someone first asks for it."""

    act = models.OneToOneField(Act, models.CASCADE, related_name="register")
    # What it was last brought into line with.
    version_name = models.CharField(max_length=100, blank=True)
    snapshot_id = models.BigIntegerField(null=True)
    provisions = models.JSONField(default=list)  # ids of `acts.Provision` rows, in reading order
    model = models.ForeignKey(TrainedModel, models.PROTECT, null=True, related_name="+")


class Duty(Shared):
    """An entry of a register. It follows its statement through the act, and is never deleted."""

    class Standing(models.TextChoices):
        IN_FORCE = "in-force"
        PROSPECTIVE = "prospective", "Not yet in force"
        NOT_A_DUTY = "not-a-duty", "No longer a duty"
        REMOVED = "removed", "No longer in the act"

    class State(models.TextChoices):
        OPEN = "open", "To review"
        REOPENED = "reopened"
        REVIEWED = "reviewed"

    LIVE = (Standing.IN_FORCE, Standing.PROSPECTIVE)

    register = models.ForeignKey(Register, models.CASCADE, related_name="duties")
    number = models.PositiveIntegerField()  # never changed and never used again
    position = models.PositiveIntegerField()  # reading order
    provision = models.TextField()  # "article-3"
    part = models.PositiveIntegerField(null=True)  # its index there; null once it has gone
    citation = models.TextField()
    statement = models.ForeignKey(Statement, models.PROTECT, related_name="+")
    label = models.CharField(max_length=12, choices=LABEL_CHOICES)
    standing = models.CharField(max_length=12, choices=Standing)

    status = models.CharField(max_length=10, choices=State, default=State.OPEN)
    reason = models.TextField(blank=True)  # why it was last added or reopened
    # The wording before it reopened, which is the one that its control was written for.
    previous = models.ForeignKey(Statement, models.PROTECT, null=True, related_name="+")
    control = models.CharField(max_length=500, blank=True)

    class Meta:
        ordering = ["position", "number"]
        constraints = [models.UniqueConstraint(fields=["register", "number"], name="one_duty")]

    def get_absolute_url(self) -> str:
        return reverse("duty", args=[self.pk])

    @property
    def reference(self) -> str:
        return f"D{self.number}"

    @property
    def possible(self) -> bool:
        """Listed because the model finds a duty likely enough, though another label leads."""
        return self.standing in self.LIVE and self.label not in DUTIES

    @property
    def adopted(self) -> bool:
        """Someone has taken it to be a duty of the firm's."""
        return bool(self.owner_id or self.control or self.status == self.State.REVIEWED)
