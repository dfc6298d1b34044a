"""The publishers' clients, under this installation's settings and its shared rate limit."""

import math
import time
from datetime import timedelta
from functools import cache

from django.conf import settings
from django.utils import timezone

from regwatch.acts.models import Publisher
from regwatch.law.identifiers import Source
from regwatch.sources.clients import connect
from regwatch.sources.contract import Client
from regwatch.sources.errors import Held, SourceError, Transient

MAX_SLEEP = 30  # seconds; a job gives its worker back rather than wait longer


class SharedPace:
    def __init__(self, source: Source) -> None:
        self._source = source

    def wait(self, interval: float) -> None:
        while True:
            row, _ = Publisher.objects.get_or_create(source=self._source)
            now = timezone.now()
            ahead = (row.next_request - now).total_seconds()
            if ahead > max(MAX_SLEEP, interval):
                minutes = math.ceil(ahead / 60)
                raise Held(f"{self._source.label} asked us to wait ({minutes} min left).", ahead)
            if ahead > 0:
                time.sleep(ahead)
            elif Publisher.objects.filter(pk=row.pk, next_request=row.next_request).update(
                next_request=now + timedelta(seconds=interval)
            ):
                return

    def hold(self, seconds: float) -> None:
        until = timezone.now() + timedelta(seconds=seconds)
        Publisher.objects.filter(pk=self._source, next_request__lt=until).update(next_request=until)


def origin_of(source: Source) -> str:
    return settings.EURLEX_URL if source is Source.EURLEX else settings.UK_URL


@cache  # a client remembers robots.txt
def client_for(source: str) -> Client:
    source = Source(source)
    return connect(
        source,
        origin_of(source),
        SharedPace(source),
        interval=settings.EURLEX_DELAY if source is Source.EURLEX else settings.UK_DELAY,
        timeout=settings.SOURCE_TIMEOUT,
        contact=settings.CONTACT,
    )


def back_off(failures: int, error: SourceError, longest: timedelta) -> timedelta:
    """How long to wait after this many failures in a row."""
    wait: timedelta = min(settings.RETRY_INTERVAL * 3 ** min(failures - 1, 10), longest)
    return max(wait, timedelta(seconds=error.retry_after if isinstance(error, Transient) else 0))
