"""Loopback stand-ins for both publishers, which the real clients are run against."""

from tests.standins.eurlex import EurLexStandIn
from tests.standins.invented import invented
from tests.standins.server import FAULTS
from tests.standins.uk import UkStandIn

__all__ = ["FAULTS", "EurLexStandIn", "UkStandIn", "invented"]
