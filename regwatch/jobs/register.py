"""Keeping the obligations registers that people have opened up to date."""

from datetime import timedelta

from regwatch.acts.models import Act
from regwatch.jobs.models import Job
from regwatch.jobs.queue import BACKGROUND, URGENT, commit, task
from regwatch.review.models import Register
from regwatch.review.register import outdated, register_of
from regwatch.review.texts import applying
from regwatch.review.upkeep import Upkeep


@task("open-register", priority=URGENT)
def open_register(act_id: int) -> None:
    if act := Act.objects.filter(pk=act_id).first():
        with commit():
            register_of(act)


@task("register")
def update_register(register_id: int) -> None:
    register = Register.objects.filter(pk=register_id, act__in=applying().values("act")).first()
    if register:
        upkeep = Upkeep(register)
        with commit():
            upkeep.save()


@task("registers", priority=BACKGROUND, every=timedelta(minutes=10))
def find_outdated(_: int) -> None:
    """A version dated in the future becomes today's text with no snapshot arriving."""
    for register_id in outdated().values_list("pk", flat=True):
        update_register.enqueue(register_id)


def refresh_register(act_id: int) -> bool:
    """Ask for an update of the act's register if it needs one. True while one is to come."""
    register = Register.objects.filter(act=act_id).only("pk").first()
    if register is None:
        return False
    job = Job.objects.filter(task=update_register.name, subject=register.pk)
    # One that is waiting may be backing off after a failure, and must be left to.
    if (
        not job.filter(state=Job.State.WAITING).exists()
        and outdated().filter(pk=register.pk).exists()
    ):
        update_register.enqueue(register.pk)
    return job.exists()
