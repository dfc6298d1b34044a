from django.db import models
from django.utils import timezone


class JobQuerySet(models.QuerySet["Job"]):
    def due(self) -> JobQuerySet:
        return self.filter(state=Job.State.WAITING, due__lte=timezone.now())

    def running(self) -> JobQuerySet:
        return self.filter(state=Job.State.RUNNING)

    def failing(self) -> JobQuerySet:
        """Given up, or still being tried after several failures in a row."""
        return self.filter(models.Q(state=Job.State.FAILED) | models.Q(failures__gte=3))


class Job(models.Model):
    """Work to be done. There is one row for a task and subject, however often it is asked for."""

    class State(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        FAILED = "failed"

    task = models.CharField(max_length=50)
    subject = models.BigIntegerField()  # the id of the row to work on, or 0
    queue = models.CharField(max_length=20)
    lane = models.CharField(max_length=50, blank=True)  # jobs in one lane run one at a time
    priority = models.SmallIntegerField()  # lowest first
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    due = models.DateTimeField()
    again = models.DateTimeField(null=True)  # it was asked for while running: when to run next
    lease = models.UUIDField(null=True)
    lease_ends = models.DateTimeField(null=True)
    failures = models.PositiveIntegerField(default=0)
    error = models.TextField(blank=True)
    last_done = models.DateTimeField(null=True)  # only a repeating job's row outlives its work

    objects = JobQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["state", "queue", "priority", "due"])]
        constraints = [
            models.UniqueConstraint(fields=["task", "subject"], name="one_job"),
            models.UniqueConstraint(
                fields=["lane"],
                condition=models.Q(state="running") & ~models.Q(lane=""),
                name="one_job_in_a_lane",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.task} {self.subject}"
