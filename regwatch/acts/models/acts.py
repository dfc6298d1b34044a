"""Acts, their versions, the bytes fetched for them, and what happened to them."""

import zlib
from datetime import timedelta

from django.db import models
from django.utils import timezone

from regwatch.law.identifiers import Source, is_fictional
from regwatch.law.titles import short_title

SOURCES = [(source.value, source.label) for source in Source]
GRACE = timedelta(minutes=15)  # how late a check may be before people should worry


class Act(models.Model):
    identifier = models.CharField(max_length=100, unique=True)
    source = models.CharField(max_length=10, choices=SOURCES)
    title = models.TextField(blank=True)
    watched = models.BooleanField(default=False)  # an imported act is not polled

    listed = models.DateTimeField(null=True)  # its first listing, which fixed what is history
    checked = models.DateTimeField(null=True)  # the last good check
    marker = models.TextField(blank=True)  # the client's note of how far that check saw
    check_due = models.DateTimeField(default=timezone.now)
    sweep_due = models.DateTimeField(default=timezone.now)
    check_failures = models.PositiveIntegerField(default=0)  # in a row
    check_problem = models.TextField(blank=True)

    # These cover checks and the fetching of texts; `jobs.health.take_stock` keeps them.
    problem = models.TextField(blank=True)
    failing_since = models.DateTimeField(null=True)
    failures = models.PositiveIntegerField(default=0)
    outage = models.ForeignKey("Event", models.SET_NULL, null=True, related_name="+")  # if told

    def __str__(self) -> str:
        return self.title or self.identifier

    @property
    def fictional(self) -> bool:
        return is_fictional(self.identifier)

    @property
    def short_title(self) -> str:
        return short_title(self.title) or self.identifier

    @property
    def overdue(self) -> bool:
        return self.watched and self.check_due < timezone.now() - GRACE

    def progress(self) -> tuple[int, int]:
        """How many of its versions have been asked for, and how many there are."""
        states = list(self.versions.values_list("state", flat=True))
        return len(states) - states.count(Version.State.WAITING), len(states)


class Version(models.Model):
    class State(models.TextChoices):
        WAITING = "waiting", "Not fetched yet"
        STORED = "stored", "Stored"
        NO_ENGLISH = "no-english", "No English text yet"
        PDF_ONLY = "pdf-only", "PDF only"
        FAILED = "failed", "Could not be fetched"

    act = models.ForeignKey(Act, models.CASCADE, related_name="versions")
    name = models.CharField(max_length=100)  # the publisher's: "02015L0849-20241230", "enacted"
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    problem = models.TextField(blank=True)
    applies_from = models.DateField(null=True)  # the original text has none
    published = models.DateField(null=True)
    noticed = models.DateTimeField(default=timezone.now)
    news = models.BooleanField(default=False)  # history and imports alert nobody
    repealed = models.BooleanField(default=False)
    # The snapshot that its placements were made from.
    text_from = models.ForeignKey("Snapshot", models.SET_NULL, null=True, related_name="+")
    tally = models.JSONField(default=dict)  # its statements, counted by label

    listed = models.BooleanField(default=False)  # by the publisher; not if it was only imported
    stamp = models.TextField(blank=True)  # differs when the publisher has touched the text
    promised = models.BooleanField(default=False)  # the listing says it has an English text
    misses = models.PositiveIntegerField(default=0)  # fetches in a row that brought no text
    failing = models.BooleanField(default=False)  # the last of them counts against its act's health
    reread_due = models.DateTimeField(null=True)
    amended_by = models.JSONField(default=list)  # the instruments that its own marks name

    class Meta:
        ordering = [models.F("applies_from").asc(nulls_first=True), "name"]
        constraints = [models.UniqueConstraint(fields=["act", "name"], name="one_version")]

    def __str__(self) -> str:
        return self.name


class SnapshotManager(models.Manager["Snapshot"]):
    def get_queryset(self) -> models.QuerySet[Snapshot]:
        return super().get_queryset().defer("compressed")


class Snapshot(models.Model):
    """Bytes as fetched. They are kept in the database, which every worker shares."""

    version = models.ForeignKey(Version, models.CASCADE, null=True, related_name="snapshots")
    format = models.CharField(max_length=10)
    url = models.TextField(blank=True)  # empty for an imported or uploaded file
    fetched = models.DateTimeField(default=timezone.now)
    sha256 = models.CharField(max_length=64)
    compressed = models.BinaryField()
    # Whether its text is that of the snapshot before it in this format; null until compared.
    repeats = models.BooleanField(null=True)

    objects = SnapshotManager()

    class Meta:
        base_manager_name = "objects"
        ordering = ["pk"]

    @property
    def data(self) -> bytes:
        # Not through the deferred field, which would keep megabytes on the instance.
        rows = Snapshot.objects.values_list("compressed", flat=True)
        return zlib.decompress(rows.get(pk=self.pk))


class Event(models.Model):
    """Something that happened to an act, which its subscribers may be told."""

    class Kind(models.TextChoices):
        VERSION = "version", "New version"
        REISSUE = "reissue", "Text re-issued"
        CORRIGENDUM = "corrigendum", "Corrigendum"
        REPEAL = "repeal", "Repealed"
        PENDING = "pending", "Amended, text pending"
        NEW_ACT = "new-act", "New act"
        COMMENCEMENT = "commencement", "Now applies"
        FAILING = "failing", "Checks are failing"
        RECOVERED = "recovered", "Checks have recovered"

    act = models.ForeignKey(Act, models.CASCADE, null=True, related_name="events")
    kind = models.CharField(max_length=20, choices=Kind)
    key = models.CharField(max_length=255, unique=True)  # so that a job run twice makes it once
    version = models.ForeignKey(Version, models.CASCADE, null=True, related_name="events")
    search = models.ForeignKey("Search", models.CASCADE, null=True, related_name="events")
    instrument = models.CharField(max_length=100, blank=True)  # the amending, repealing or new act
    title = models.TextField(blank=True)
    provisions = models.JSONField(default=list)  # ids of those it touches, where known
    details = models.JSONField(default=dict)
    applies_from = models.DateField(null=True)
    published = models.DateField(null=True)
    noticed = models.DateTimeField(default=timezone.now, db_index=True)
    history = models.BooleanField(default=False)  # it was in the first listing, and alerted nobody
    closed = models.DateTimeField(null=True)  # when a pending amendment's text arrived
