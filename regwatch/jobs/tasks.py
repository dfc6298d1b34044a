"""The Celery task that beat and every nudge send."""

import time

from regwatch.celery import app
from regwatch.jobs.models import Job
from regwatch.jobs.queue import nudge
from regwatch.jobs.runner import run_next, schedule_repeating

# After this long a worker hands the rest on, so that it can be shut down between jobs.
TURN_SECONDS = 2


@app.task(name="regwatch.work")
def work(queue: str) -> None:
    schedule_repeating()
    end = time.monotonic() + TURN_SECONDS
    while run_next(Job.objects.filter(queue=queue)):
        if time.monotonic() > end:
            nudge(queue)
            return
