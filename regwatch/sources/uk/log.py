"""The Publication Log, newest entry first."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from itertools import count

from regwatch.sources.errors import BadAnswer
from regwatch.sources.http import Http
from regwatch.sources.uk import xml
from regwatch.sources.uk.metadata import version_named

BEGINNING = datetime(1970, 1, 1, tzinfo=UTC)
END = datetime(9999, 1, 1, tzinfo=UTC)
CURRENT = "current"
_PAGE_SIZE = 20


@dataclass(frozen=True, slots=True)
class Entry:
    act: str
    at: datetime
    matters: bool  # False for a PDF, the Welsh text, and what the act does to other acts
    version: str = ""  # whose English XML was published


@dataclass(frozen=True, slots=True)
class Stretch:
    """The newest entries of a log."""

    entries: list[Entry] = field(default_factory=list)
    reaches: datetime | None = None  # none is missing after this time

    def covers(self, since: datetime) -> bool:
        return self.reaches is not None and self.reaches <= since


@dataclass(frozen=True, slots=True)
class Marker:
    """How far an act's checks have read, and the versions that they have met."""

    time: datetime
    versions: frozenset[str]
    confirmed: datetime  # when it was last listed, or had its turn for a second opinion

    @classmethod
    def read(cls, text: str) -> Marker:
        text, _, turn = text.partition(" @")
        time, *versions = text.split() or [BEGINNING.isoformat()]
        confirmed = datetime.fromisoformat(turn) if turn else BEGINNING
        return cls(datetime.fromisoformat(time), frozenset(versions), confirmed)

    def after(self, entries: Iterable[Entry], versions: Iterable[str] = ()) -> Marker:
        # One entry dated centuries ahead must not hide every later one.
        believable = datetime.now(UTC) + timedelta(days=1)
        times = [entry.at for entry in entries if entry.at < believable]
        return Marker(max([self.time, *times]), self.versions.union(versions), self.confirmed)

    def __str__(self) -> str:
        return " ".join([self.time.isoformat(), *sorted(self.versions), f"@{self.confirmed}"])


def pages(http: Http, act: str = "") -> Iterator[tuple[list[Entry], bool]]:
    """Each page of one act's log, or of the whole log, and whether it is the last."""
    path = f"/update/{act}/data.feed" if act else "/update/data.feed"
    # Page 1's own "next" link is malformed.
    for number in count(1):
        feed = xml.root(http.request(path if number == 1 else f"{path}?page={number}"), "feed")
        entries = [_entry(element) for element in feed.iterfind("atom:entry", xml.NAMES)]
        more = xml.text(feed, "leg:morePages")
        last = not entries or (more in ("0", "-1") if more else len(entries) < _PAGE_SIZE)
        yield entries, last
        if last:
            return


def _entry(element: xml.Element) -> Entry:
    try:
        at = datetime.fromisoformat(xml.text(element, "atom:updated"))
    except ValueError as error:
        raise BadAnswer("The Publication Log has an entry without a time.") from error
    content = xml.text(element, "pbl:ContentType")
    is_text = (
        content in ("", "legislation")
        and xml.text(element, "pbl:Format") in ("", "xml")
        and xml.text(element, "dc:language") != "cy"
    )
    is_effect = content == "changes" and xml.text(element, "pbl:Direction") != "affecting"
    published = is_text and xml.text(element, "pbl:Event") != "withdrawn"
    document = xml.text(element, "pbl:Document")
    return Entry(
        xml.item(xml.text(element, "dc:identifier") or document or xml.text(element, "atom:id")),
        at if at.tzinfo else at.replace(tzinfo=UTC),
        is_text or is_effect,
        (version_named(document.rpartition("/")[2]) or CURRENT) if published else "",
    )
