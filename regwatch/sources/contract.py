"""What every publisher's client offers, and the values it answers with."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import Protocol

from regwatch.law.document import Document, Format
from regwatch.sources.errors import SourceError


@dataclass(frozen=True, slots=True)
class Watched:
    act: str
    marker: str = ""  # what the last good check answered with; only its client can read it
    relist: bool = False  # list the act even if nothing says that it changed


@dataclass(frozen=True, slots=True)
class ListedVersion:
    id: str
    applies_from: date | None = None  # None for the act as first published
    published: date | None = None
    stamp: str = ""  # differs when the publisher has touched the text; empty if nothing is known
    promised: bool = False  # the listing says that it has an English text


class NoticeKind(StrEnum):
    AMENDMENT = "amendment"
    CORRIGENDUM = "corrigendum"
    REPEAL = "repeal"


@dataclass(frozen=True, slots=True, order=True)
class Place:
    provision: str  # "article-34"; empty where the publisher names no single provision
    citation: str  # "Article 34(1)"


@dataclass(frozen=True, slots=True)
class Notice:
    """Another instrument does something to the act, from one date."""

    kind: NoticeKind
    instrument: str
    title: str = ""
    adopted: date | None = None
    applies_from: date | None = None
    places: tuple[Place, ...] = ()
    unapplied: bool = False  # the publisher itself says that the text does not show it yet


@dataclass(frozen=True, slots=True)
class Listing:
    act: str  # the publisher's own name for it, which may not be the one asked for
    title: str
    versions: tuple[ListedVersion, ...]
    notices: tuple[Notice, ...] = ()
    settles_in: float = 0  # seconds for which the publisher's cache may have kept news out of it


@dataclass(frozen=True, slots=True)
class Checked:
    marker: str
    listing: Listing | None = None  # None: nothing has happened since the last check


@dataclass(frozen=True, slots=True)
class Fetched:
    """A body that was read, and found to be the whole of the act and version asked for."""

    data: bytes
    url: str
    document: Document


@dataclass(frozen=True, slots=True)
class Found:
    act: str
    title: str
    adopted: date | None = None


@dataclass(frozen=True, slots=True)
class Search:
    """Acts that meet every condition given."""

    words: str = ""  # all in the title, in any order
    subject: str = ""  # a EuroVoc concept: its number or its English name
    under: str = ""  # the EU act that they are made under
    since: date | None = None

    def matches_title(self, title: str) -> bool:
        return all(word in title.casefold() for word in self.words.casefold().split())


class Client(Protocol):
    formats: tuple[Format, ...]  # in order of preference

    def check(self, acts: Sequence[Watched]) -> Iterator[tuple[str, Checked | SourceError]]:
        """One answer for each act, as cheaply as the publisher allows."""

    def fetch(self, act: str, version: str, format: Format) -> Fetched: ...

    def search(self, search: Search, limit: int) -> list[Found]:
        """The newest matches."""
