import threading
import time
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from regwatch.jobs.models import Job
from regwatch.jobs.queue import BACKGROUND, TASKS, URGENT, Later, commit, task
from regwatch.jobs.runner import drain, run_next

pytestmark = pytest.mark.django_db


@pytest.fixture
def declare():
    yield lambda run, **options: task("trial", **options)(run)
    TASKS.pop("trial")


def run_one():
    return run_next(Job.objects.filter(task="trial"))


def test_work_asked_for_twice_is_done_once_with_the_most_urgent_first(declare):
    done = []
    trial = declare(done.append)
    trial.enqueue(1, priority=BACKGROUND)
    trial.enqueue(2)
    trial.enqueue(2)
    trial.enqueue(3, priority=URGENT)
    drain(trial)
    assert done == [3, 2, 1]
    assert not Job.objects.exists()


def test_work_asked_for_while_it_runs_is_done_again(declare):
    done = []

    def run(subject):
        done.append(subject)
        if len(done) == 1:
            trial.enqueue(subject)

    trial = declare(run)
    trial.enqueue(1)
    drain(trial)
    assert done == [1, 1]


def test_a_failing_job_backs_off_and_gives_up_visibly(declare):
    trial = declare(lambda subject: 1 / 0, attempts=2)
    trial.enqueue(1)
    assert run_one()
    assert not run_one()
    assert not Job.objects.failing().exists()
    Job.objects.update(due=timezone.now())
    assert run_one()
    assert Job.objects.failing().get().error == "ZeroDivisionError: division by zero"


def test_waiting_is_not_failing(declare):
    def run(subject):
        raise Later(timedelta(hours=1))

    declare(run, attempts=1).enqueue(1)
    assert run_one()
    job = Job.objects.get()
    assert (job.state, job.failures) == (Job.State.WAITING, 0)
    assert job.due > timezone.now() + timedelta(minutes=59)


def test_a_worker_that_lost_its_lease_writes_nothing(declare):
    written = []

    def run(subject):
        attempt = Job.objects.get().failures
        if attempt == 0:
            Job.objects.update(lease_ends=timezone.now() - timedelta(seconds=1))
            assert run_one()
        with commit():
            written.append(attempt)

    declare(run).enqueue(1)
    assert run_one()
    assert written == [1]
    assert not Job.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_competing_workers_run_each_job_once_and_one_at_a_time_in_a_lane(declare):
    log = []

    def run(subject):
        log.append(subject)
        time.sleep(0.01)
        log.append(subject)

    def worker():
        drain(trial)
        connection.close()

    trial = declare(run)
    for subject in range(1, 13):
        trial.enqueue(subject, lane="narrow")
    workers = [threading.Thread(target=worker) for _ in range(4)]
    for thread in workers:
        thread.start()
    for thread in workers:
        thread.join()
    assert log[::2] == log[1::2]
    assert sorted(log[::2]) == list(range(1, 13))
