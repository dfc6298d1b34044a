import pytest

from regwatch.acts.models import Event
from regwatch.jobs.publishers import client_for
from regwatch.law.identifiers import Source
from regwatch.reports.models import Report
from regwatch.sources.clients import connect
from regwatch.sources.contract import Watched
from tests.standins import EurLexStandIn, UkStandIn, invented

EU_ACT = "32099R0001"
UK_ACT = "ukpga/2099/1"


@pytest.fixture
def eurlex():
    with EurLexStandIn() as standin:
        yield standin


@pytest.fixture
def uk():
    with UkStandIn() as standin:
        yield standin


class RecordedPace(list):
    """Notes each wait that is asked for, in place of waiting."""

    wait = hold = list.append


@pytest.fixture
def publishers(db, settings, eurlex, uk):
    """The jobs, pointed at both stand-ins. Gives the stand-in that has an act."""
    settings.EURLEX_URL, settings.UK_URL = eurlex.url, uk.url
    settings.EURLEX_DELAY = settings.UK_DELAY = 0
    client_for.cache_clear()
    yield lambda act: eurlex if act[0].isdigit() else uk
    client_for.cache_clear()


def events(*fields):
    """What was announced, oldest first."""
    found = Event.objects.filter(history=False).order_by("pk")
    return list(found.values_list(*fields) if fields else found.values_list("kind", flat=True))


def reported():
    return set(Report.objects.current().values_list("old_name", "new_name"))


def client_of(standin, pace=None, timeout=5):
    source = Source.UK if isinstance(standin, UkStandIn) else Source.EURLEX
    pace = RecordedPace() if pace is None else pace
    return connect(source, standin.url, pace, interval=0, timeout=timeout)


def checked(client, act, marker="", relist=False):
    return dict(client.check([Watched(act, marker, relist)]))[act]


def publish(standin, act, *positions):
    """Publish the invented versions at these positions, and return their names."""
    versions = list(invented(act, max(positions) + 1).items())
    for position in positions:
        standin.publish(act, *versions[position])
    return [versions[position][0] for position in positions]
