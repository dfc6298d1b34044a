from typing import Any

from django.conf import settings
from django.db import models
from django.db.models.functions import Concat
from django.urls import reverse
from django.utils import timezone

from regwatch.acts.models import Statement
from regwatch.labels.models import TrainedModel
from regwatch.training.comparison import Verdict
from regwatch.training.options import Options
from regwatch.training.rules import Rule


class RunQuerySet(models.QuerySet["Run"]):
    def open(self) -> RunQuerySet:
        return self.filter(state__in=[Run.State.WAITING, Run.State.RUNNING])

    def write(self, lines: list[str], **fields: Any) -> int:
        """Add to the log, and set fields, in one update."""
        stamp = f"{timezone.now():%H:%M:%S}"
        added = models.Value("".join(f"{stamp} {line}\n" for line in lines), models.TextField())
        return self.update(log=Concat("log", added), **fields)

    def end(self, state: Run.State, problem: str) -> bool:
        """Those that are still open, without a candidate."""
        return bool(
            self.open().write([problem], state=state, problem=problem, ended=timezone.now())
        )


class Run(models.Model):
    """One attempt at a candidate."""

    class State(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"
        CANCELLED = "cancelled"

    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    choices = models.JSONField(default=dict)  # the fields of its Options
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    origin = models.TextField()  # "by Ann", "from the command line", "after 100 new corrections"
    last_correction = models.BigIntegerField()  # the newest that there was when it was asked for
    created = models.DateTimeField(default=timezone.now)
    ended = models.DateTimeField(null=True)
    progress = models.FloatField(default=0)
    log = models.TextField(blank=True)  # times are UTC
    problem = models.TextField(blank=True)

    parent = models.ForeignKey(TrainedModel, models.PROTECT, null=True, related_name="+")
    candidate = models.OneToOneField(TrainedModel, models.SET_NULL, null=True, related_name="run")
    verdict = models.CharField(max_length=10, blank=True)
    learnt = models.CharField(max_length=24, blank=True)
    findings = models.JSONField(default=dict)  # what the comparison page shows

    objects = RunQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]
        constraints = [
            # Every open run has the same value here, so there can be only one.
            models.UniqueConstraint(
                "problem",
                condition=models.Q(state__in=["waiting", "running"]),
                name="one_open_run",
            )
        ]

    def __str__(self) -> str:
        return f"Run {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("run", args=[self.pk])

    @property
    def options(self) -> Options:
        return Options(**self.choices)

    @property
    def rules(self) -> list[Rule]:
        return list(map(Rule.from_json, self.findings["rules"]))

    @property
    def inherited_rules(self) -> list[Rule]:
        return list(map(Rule.from_json, self.findings["inherited"]))

    @property
    def digests(self) -> list[str]:
        """Of all that it learnt, and of the team's corrections alone."""
        return [self.learnt, self.findings.get("learnt_without_file", self.learnt)]

    @property
    def is_open(self) -> bool:
        return self.state in (self.State.WAITING, self.State.RUNNING)

    @property
    def seconds(self) -> int:
        return round(((self.ended or timezone.now()) - self.created).total_seconds())

    @property
    def worse(self) -> bool:
        return self.verdict == Verdict.WORSE


class Upload(models.Model):
    """The good rows of a run's labelled file. Apart from the run, which pages read often."""

    run = models.OneToOneField(Run, models.CASCADE, related_name="upload")
    rows = models.JSONField()  # [text, label] pairs


class Flip(models.Model):
    """A stored statement that the candidate labels differently."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="flips")
    statement = models.ForeignKey(Statement, models.CASCADE, related_name="+")
    before = models.CharField(max_length=12)
    after = models.CharField(max_length=12)

    class Meta:
        ordering = ["pk"]


class Switch(models.Model):
    """A change of the active model. It waits until that model has classified all stored text."""

    class Kind(models.TextChoices):
        PROMOTION = "promotion"
        ROLLBACK = "rollback"
        UPGRADE = "upgrade"

    class State(models.TextChoices):
        WAITING = "waiting"
        RESCORING = "rescoring"  # the model is active, and stored reports are catching up
        DONE = "done"
        FAILED = "failed"

    kind = models.CharField(max_length=10, choices=Kind)
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    model = models.ForeignKey(TrainedModel, models.CASCADE, related_name="switches")
    previous = models.ForeignKey(TrainedModel, models.PROTECT, related_name="+")
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    reason = models.TextField(blank=True)
    problem = models.TextField(blank=True)
    at = models.DateTimeField(default=timezone.now)  # asked for, and then when it took effect

    MADE = (State.RESCORING, State.DONE)

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["state"], condition=models.Q(state="waiting"), name="one_waiting_switch"
            )
        ]
