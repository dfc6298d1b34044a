"""Trying each thing that regwatch asks of a publisher, on one real act, and storing nothing."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta

from regwatch.sources.contract import Client, Listing, Search, Watched
from regwatch.sources.errors import (
    BadAnswer,
    NotFound,
    Permanent,
    Refused,
    SourceError,
    Transient,
    Unreachable,
)

_ADVICE = {
    Unreachable: "Check this machine's connection, and its proxy and certificates "
    "(HTTPS_PROXY, REQUESTS_CA_BUNDLE). On a slow line, raise REGWATCH_SOURCE_TIMEOUT.",
    Refused: "Wait five minutes and try again. If it lasts, set REGWATCH_CONTACT to your email "
    "address, and ask the publisher whether this machine is blocked.",
    BadAnswer: "A proxy may be answering in the publisher's place. If none is, the publisher has "
    "changed its service: please report this output.",
    Transient: "The fault is the publisher's, and usually passes within the hour.",
    Permanent: "Check the origin that is set, or try another act. "
    "If the publisher's site shows the act, please report this output.",
}


@dataclass(frozen=True)
class Step:
    name: str
    outcome: str
    advice: str = ""  # only if it failed


def probe(client: Client, act: str, words: str) -> Iterator[Step]:
    try:
        marker, listing = _check(client, Watched(act))
        assert listing
    except SourceError as error:
        yield _failed("list versions", error)
        return
    yield Step(
        "list versions",
        f"{len(listing.versions)} versions and {len(listing.notices)} notices of {listing.act}",
    )
    try:
        if _check(client, Watched(listing.act, marker))[1]:
            raise BadAnswer("The act had to be listed again, so every check will be a costly one.")
        yield Step("quiet check", "nothing new, and no document downloaded")
    except SourceError as error:
        yield _failed("quiet check", error)
    yield from _texts(client, listing)
    try:
        since = date.today() - timedelta(days=20 * 365)  # noqa: DTZ011
        if not (found := client.search(Search(words, since=since), 20)):
            raise BadAnswer(f"No title was found with “{words}” in it.")
        yield Step("search titles", f"{len(found)} found for “{words}”")
    except SourceError as error:
        yield _failed("search titles", error)


def _check(client: Client, watched: Watched) -> tuple[str, Listing | None]:
    ((_, answer),) = client.check([watched])
    if isinstance(answer, SourceError):
        raise answer
    return answer.marker, answer.listing


def _texts(client: Client, listing: Listing) -> Iterator[Step]:
    in_english = [version for version in listing.versions if version.promised]
    newest = max(in_english, key=lambda version: version.applies_from or date.min, default=None)
    for format in client.formats:
        try:
            if newest is None:
                raise NotFound("No version is listed with an English text.")
            document = client.fetch(listing.act, newest.id, format).document
            yield Step(f"fetch {format}", f"{len(document.provisions)} provisions in {newest.id}")
        except SourceError as error:
            yield _failed(f"fetch {format}", error)


def _failed(name: str, error: SourceError) -> Step:
    advice = next(text for kind, text in _ADVICE.items() if isinstance(error, kind))
    cause = error.__cause__
    detail = f" ({cause})" if isinstance(error, Unreachable) and str(cause or "") else ""
    return Step(name, f"{error}{detail}", advice)
