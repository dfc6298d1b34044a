"""How the background work that a page waits for is getting on."""

from regwatch.jobs.models import Job, JobQuerySet
from regwatch.jobs.queue import Task


def under_way(task: Task) -> JobQuerySet:
    return Job.objects.filter(task=task.name, error="")


def stuck(task: Task, *subjects: int) -> bool:
    """It failed and will be tried again, so a page should stop promising that it is near."""
    return Job.objects.filter(task=task.name, subject__in=subjects).exclude(error="").exists()
