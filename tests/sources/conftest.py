import pytest

from regwatch.law.identifiers import Source
from regwatch.sources.clients import connect
from regwatch.sources.contract import Watched
from regwatch.sources.http import LocalPace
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


def client_of(standin, pace=None, timeout=5):
    source = Source.UK if isinstance(standin, UkStandIn) else Source.EURLEX
    pace = LocalPace() if pace is None else pace
    return connect(source, standin.url, pace, interval=0, timeout=timeout)


def checked(client, act, marker="", relist=False):
    return dict(client.check([Watched(act, marker, relist)]))[act]


def publish(standin, act, *positions):
    """Publish the invented versions at these positions, and return their names."""
    versions = list(invented(act, max(positions) + 1).items())
    for position in positions:
        standin.publish(act, *versions[position])
    return [versions[position][0] for position in positions]
