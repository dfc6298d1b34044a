"""The Publication Log, newest entry first."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import count

from regwatch.sources.errors import BadAnswer
from regwatch.sources.http import Http
from regwatch.sources.uk import xml
from regwatch.sources.uk.metadata import version_named

BEGINNING = datetime(1970, 1, 1, tzinfo=UTC)


@dataclass(frozen=True, slots=True)
class Entry:
    act: str
    at: datetime
    matters: bool  # False for a PDF, the Welsh text, and what the act does to other acts
    version: str = ""  # whose English XML was published


def pages(http: Http, act: str = "") -> Iterator[tuple[list[Entry], bool]]:
    """Each page of one act's log, or of the whole log, and whether it is the last."""
    path = f"/update/{act}/data.feed" if act else "/update/data.feed"
    # Page 1's own "next" link is malformed.
    for number in count(1):
        feed = xml.root(http.request(path if number == 1 else f"{path}?page={number}"), "feed")
        entries = [_entry(element) for element in feed.iterfind("atom:entry", xml.NAMES)]
        last = not entries or xml.text(feed, "leg:morePages") in ("0", "-1")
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
        content == "legislation"
        and xml.text(element, "pbl:Format") in ("", "xml")
        and xml.text(element, "dc:language") != "cy"
    )
    is_effect = content == "changes" and xml.text(element, "pbl:Direction") != "affecting"
    published = is_text and xml.text(element, "pbl:Event") == "published"
    return Entry(
        xml.item(xml.text(element, "dc:identifier")),
        at if at.tzinfo else at.replace(tzinfo=UTC),
        is_text or is_effect,
        version_named(xml.text(element, "pbl:Document").rpartition("/")[2]) if published else "",
    )
