"""The order in which the watching jobs take their locks."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import QuerySet

from regwatch.acts.models import Act
from regwatch.jobs.queue import commit


@contextmanager
def commit_to(acts: QuerySet[Act]) -> Iterator[list[Act]]:
    """`commit()`, with these acts locked.

    They are locked before the job's own row, because whoever holds an act may ask for that job.
    """
    with transaction.atomic():
        locked = list(acts.select_for_update(no_key=True).order_by("pk"))
        with commit():
            yield locked
