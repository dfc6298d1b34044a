from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from regwatch.acts.models import Act, Event, Snapshot, Statement, Version
from regwatch.labels.models import TrainedModel


class ReportQuerySet(models.QuerySet["Report"]):
    def record(self) -> ReportQuerySet:
        """How the law changed, without what readers asked to compare."""
        return self.filter(kind__in=Report.RECORD)

    def current(self) -> ReportQuerySet:
        return self.record().filter(state=Report.State.READY)

    def reissues_after(self, snapshot: Snapshot) -> ReportQuerySet:
        """Those that have since replaced the snapshot's text, oldest first."""
        reissues = self.filter(kind=Report.Kind.REISSUE, new_version=snapshot.version_id)
        return reissues.filter(new_snapshot__gt=snapshot.pk).order_by("new_snapshot")


class Report(models.Model):
    class Kind(models.TextChoices):
        VERSION = "version", "New version"  # against its predecessor
        REISSUE = "reissue", "Text re-issued"  # two snapshots of one version
        REQUESTED = "requested", "Comparison"  # any two versions
        UPLOAD = "upload", "Uploaded files"  # no act and no versions

    class State(models.TextChoices):
        WAITING = "waiting"
        READY = "ready"
        FAILED = "failed"
        SUPERSEDED = "superseded"

    RECORD = (Kind.VERSION, Kind.REISSUE)

    kind = models.CharField(max_length=10, choices=Kind)
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    problem = models.TextField(blank=True)
    act = models.ForeignKey(Act, models.CASCADE, null=True, related_name="reports")
    old_version = models.ForeignKey(Version, models.CASCADE, null=True, related_name="+")
    new_version = models.ForeignKey(Version, models.CASCADE, null=True, related_name="reports")
    old_snapshot = models.ForeignKey(Snapshot, models.CASCADE, related_name="+")
    new_snapshot = models.ForeignKey(Snapshot, models.CASCADE, related_name="+")
    title = models.TextField(blank=True)
    old_name = models.TextField(blank=True)  # the version's name, or the uploaded file's
    new_name = models.TextField(blank=True)
    repealed = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)
    requested_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True)
    # The event that announced it. History has none.
    event = models.OneToOneField(Event, models.SET_NULL, null=True, related_name="report")

    model = models.ForeignKey(TrainedModel, models.PROTECT, null=True, related_name="reports")
    first_model = models.ForeignKey(TrainedModel, models.PROTECT, null=True, related_name="+")
    summary = models.JSONField(default=dict)
    change_count = models.PositiveIntegerField(default=0)
    minor_count = models.PositiveIntegerField(default=0)

    objects = ReportQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["new_version"],
                condition=models.Q(kind="version", state="ready"),
                name="one_current_report",
            ),
            models.UniqueConstraint(
                fields=["new_snapshot"], condition=models.Q(kind="reissue"), name="one_reissue"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.old_name} to {self.new_name}"

    def get_absolute_url(self) -> str:
        return reverse("report", args=[self.pk])

    @property
    def is_current(self) -> bool:
        return self.state == self.State.READY and self.kind in self.RECORD


class ChangedProvision(models.Model):
    report = models.ForeignKey(Report, models.CASCADE, related_name="provisions")
    position = models.PositiveIntegerField()
    key = models.TextField()  # "article-3"
    old_key = models.TextField(blank=True)
    kind = models.CharField(max_length=10)
    citation = models.TextField()
    heading = models.TextField(blank=True)
    summary = models.JSONField(default=dict)
    amendments = models.JSONField(default=list)

    class Meta:
        ordering = ["position"]


def labelled(*labels: str) -> models.Q:
    """A condition on changes: either side has one of these labels."""
    return models.Q(old_label__in=labels) | models.Q(new_label__in=labels)


def signalling(name: str) -> models.Q:
    """A condition on changes."""
    return models.Q(signal_names__contains=f" {name} ")


class Change(models.Model):
    """One changed statement. `reports.values` reads rows back as `ReportedChange`s."""

    report = models.ForeignKey(Report, models.CASCADE, related_name="changes")
    provision = models.ForeignKey(ChangedProvision, models.CASCADE, related_name="changes")
    position = models.PositiveIntegerField()  # reading order within the report
    key = models.CharField(max_length=24)  # the same where another report finds the same change
    kind = models.CharField(max_length=10)
    citation = models.TextField()
    old = models.ForeignKey(Statement, models.PROTECT, null=True, related_name="changes_from")
    new = models.ForeignKey(Statement, models.PROTECT, null=True, related_name="changes_to")
    old_place = models.JSONField(null=True)
    new_place = models.JSONField(null=True)
    redline = models.JSONField()
    signals = models.JSONField(default=list)
    signal_names = models.TextField(blank=True)  # " modal negation ", to filter on
    minor = models.BooleanField(default=False)
    amendments = models.JSONField(default=list)
    moved_to = models.TextField(blank=True)
    affected = models.JSONField(default=list)  # [statement id, place] pairs

    # These follow the report's model and the corrections; `reports.labelling` keeps them so.
    old_label = models.CharField(max_length=12, blank=True)
    new_label = models.CharField(max_length=12, blank=True)
    label = models.CharField(max_length=12)  # the one that leads
    group = models.PositiveSmallIntegerField()  # analysis.reading.Group
    shift = models.FloatField()

    class Meta:
        ordering = ["position"]
        # So that the worklist is counted without reading the changes themselves.
        indexes = [models.Index(fields=["report", "minor", "id"], name="changes_of_a_report")]

    def get_absolute_url(self) -> str:
        return reverse("change", args=[self.pk])
