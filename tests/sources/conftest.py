import pytest

from tests.standins import EurLexStandIn, UkStandIn


@pytest.fixture
def eurlex():
    with EurLexStandIn() as standin:
        yield standin


@pytest.fixture
def uk():
    with UkStandIn() as standin:
        yield standin
