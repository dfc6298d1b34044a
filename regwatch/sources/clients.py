"""Making a publisher's client."""

from regwatch import __version__
from regwatch.law.identifiers import Source
from regwatch.sources.contract import Client
from regwatch.sources.eurlex import client as eurlex
from regwatch.sources.http import Http, Pace
from regwatch.sources.uk import client as uk


def connect(
    source: Source, origin: str, pace: Pace, *, interval: float, timeout: float, contact: str = ""
) -> Client:
    agent = f"regwatch/{__version__} (regulatory change monitor{contact and f'; {contact}'})"
    aliases = eurlex.ALIASES if source is Source.EURLEX else uk.ALIASES
    http = Http(source.label, origin, aliases, agent, pace, interval, timeout)
    return eurlex.EurLex(http) if source is Source.EURLEX else uk.Legislation(http)
