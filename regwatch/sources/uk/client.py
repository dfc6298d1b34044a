"""The legislation.gov.uk client."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import cache
from itertools import islice
from urllib.parse import urlencode
from urllib.robotparser import RobotFileParser

from regwatch.law.document import Format
from regwatch.sources.bodies import day, law_in
from regwatch.sources.contract import (
    Checked,
    Fetched,
    Found,
    ListedVersion,
    Listing,
    Search,
    Watched,
)
from regwatch.sources.errors import BadAnswer, NotFound, SourceError, Transient, Unlisted
from regwatch.sources.http import Answer, Http
from regwatch.sources.uk import log, metadata, xml
from regwatch.sources.uk.log import Marker
from regwatch.sources.uk.metadata import ORIGINALS

ALIASES = ("www.legislation.gov.uk", "legislation.gov.uk", "legislation.data.gov.uk")
CACHED_FOR = timedelta(minutes=65)  # a document may be an hour behind the log
FEW_ACTS = 10  # up to here, each act's own log is cheaper to read than the whole one
SECOND_OPINIONS = FEW_ACTS  # in one poll, so that more acts than that take turns
MAX_PAGES = 25  # of one act's log; past that, it is simply listed
MAX_REBUFFS = 5  # acts in a row; the service is then down, and the rest are not asked after
_ROBOTS_SECONDS = 24 * 3600


class Legislation:
    formats: tuple[Format, ...] = (Format.CLML,)

    def __init__(self, http: Http) -> None:
        self._http = http
        self._least_interval = http.interval
        self._robots_due = 0.0

    @property
    def http(self) -> Http:
        """The connection, slowed to the crawl delay that robots.txt asks for."""
        if time.monotonic() >= self._robots_due:
            robots = RobotFileParser()
            try:
                robots.parse(self._http.request("/robots.txt").body.decode("latin-1").splitlines())
            except NotFound, BadAnswer:
                robots.parse([])
            delay = float(robots.crawl_delay(self._http.user_agent) or 0)
            self._http.interval = max(self._least_interval, delay)
            self._http.pace.hold(delay)  # robots.txt was itself a request
            self._robots_due = time.monotonic() + _ROBOTS_SECONDS
        return self._http

    def check(self, acts: Sequence[Watched]) -> Iterator[tuple[str, Checked | SourceError]]:
        few, shared = len(acts) <= FEW_ACTS, sum(map(_cost, acts)) > FEW_ACTS
        whole = cache(lambda: self._whole_log(acts if shared else ()))
        turns = set() if few else _longest_unconfirmed(acts)
        rebuffs: list[Checked | SourceError] = []
        for watched in acts:
            answer: Checked | SourceError
            try:
                if len(rebuffs) >= MAX_REBUFFS:
                    answer = rebuffs[-1]
                else:
                    turn = watched.act in turns
                    answer = self._check(watched, whole, shared=shared, few=few, turn=turn)
            except SourceError as error:
                answer = error
            rebuffed = isinstance(answer, Transient) and not isinstance(answer, BadAnswer)
            rebuffs = [*rebuffs, answer] if rebuffed else []
            yield watched.act, answer

    def fetch(self, act: str, version: str, format: Format) -> Fetched:
        try:
            fetched = self._whole_act(act, f"/{act}/{version}/data.xml")
        except NotFound:
            if version in ORIGINALS:
                raise
            # An act that is wholly prospective is served only without a version.
            fetched = self._whole_act(act, f"/{act}/data.xml")
            if fetched.document.version != version:
                raise
        # The service answers any date, with the version in force on it.
        served = fetched.document.version
        if served != version and (version not in ORIGINALS or fetched.document.applies_from):
            linked = metadata.linked(xml.root(Answer(fetched.url, {}, fetched.data)))
            kind = BadAnswer if version in linked else Unlisted
            raise kind(f"The text that came is another version, {served}.")
        return fetched

    def search(self, search: Search, limit: int) -> list[Found]:
        query = {"title": search.words, "results-count": limit}
        if search.since:
            query["sort"] = "published"
        feed = xml.root(self.http.request(f"/all/data.feed?{urlencode(query)}"), "feed")
        found = [
            Found(
                xml.item(xml.text(entry, "atom:id")),
                xml.text(entry, "atom:title"),
                day(xml.attribute(entry, "ukm:CreationDate", "Date")),
            )
            for entry in feed.iterfind("atom:entry", xml.NAMES)
        ]
        # The service ignores a parameter that it does not know, and then lists everything.
        return [
            each
            for each in found
            if each.act
            and search.matches_title(each.title)
            and not (search.since and each.adopted and each.adopted < search.since)
        ]

    def _whole_act(self, act: str, path: str) -> Fetched:
        fetched = law_in(self.http.request(path))
        if fetched.document.act != act:
            raise BadAnswer(f"The text that came is of another act, {fetched.document.act}.")
        if fetched.document.partial or fetched.document.language == "cy":
            raise BadAnswer("The text that came is not the whole act in English.")
        return fetched

    def _whole_log(self, acts: Sequence[Watched]) -> log.Stretch:
        """It is read only while that costs less than asking after each act not yet covered."""
        behind = [(Marker.read(w.marker).time, _cost(w)) for w in acts if w.marker]
        entries: list[log.Entry] = []
        try:
            for read, (page, last) in enumerate(log.pages(self.http), 1):
                entries += page
                reaches = log.BEGINNING if last else min(entry.at for entry in page)
                if sum(cost for time, cost in behind if time < reaches) < read:
                    break
        except SourceError:
            return log.Stretch()  # each act's own log is then asked, and reports its own failure
        return log.Stretch(entries, reaches if entries else None)

    def _own_log(self, act: str, since: datetime) -> log.Stretch:
        entries: list[log.Entry] = []
        if not _has_own_log(act):
            return log.Stretch()
        # One editorial update republishes many versions, and the new one need not be on page 1.
        with suppress(NotFound):
            for page, last in islice(log.pages(self.http, act), MAX_PAGES):
                if any(entry.act != act for entry in page):
                    break
                entries += page
                if last or any(entry.at <= since for entry in page):
                    return log.Stretch(entries, log.BEGINNING)
        return log.Stretch(entries)

    def _log_of(
        self, watched: Watched, since: datetime, whole: Callable[[], log.Stretch], shared: bool
    ) -> tuple[list[log.Entry], bool]:
        """Entries that may concern the act, and whether they are all that came after `since`."""
        if shared and whole().covers(since):
            return whole().entries, True
        try:
            own = self._own_log(watched.act, since)
        except SourceError:
            # A broken log must not also stop the sweep that makes up for it.
            if watched.marker and not watched.relist:
                raise
            return [], False
        if own.entries and not shared:
            return own.entries, own.covers(since)
        # Silence about an act is believed only from a log that speaks of others.
        complete = whole().covers(since) or (own.covers(since) and own.entries + whole().entries)
        return own.entries + whole().entries, bool(complete)

    def _check(
        self,
        watched: Watched,
        whole: Callable[[], log.Stretch],
        *,
        shared: bool,
        few: bool,
        turn: bool,
    ) -> Checked:
        before, now = Marker.read(watched.marker), datetime.now(UTC)
        since = before.time if watched.marker else log.END
        entries, complete = self._log_of(watched, since, whole, shared)
        about = [entry for entry in entries if entry.act == watched.act and entry.matters]
        news = [entry for entry in about if entry.at > since]
        # An entry may be filed late, or in the same second as the last one seen.
        named = {entry.version for entry in about if day(entry.version)}
        quiet = watched.marker and complete and not (watched.relist or news)
        if quiet and named <= before.versions:
            linked = self._linked(watched.act) if few or turn else None
            # With no second opinion, a log that has never named the act is too little to go on,
            # unless there are too many acts to list.
            unsupported = few and linked is None and not about
            if not unsupported and before.versions.issuperset(linked or ()):
                confirmed = now if turn else before.confirmed
                return Checked(str(replace(before.after(entries), confirmed=confirmed)))
        listing = _with_news(self._listing(watched.act), news)
        marker = before.after(entries, named | {version.id for version in listing.versions})
        latest = max((entry.at for entry in about), default=log.BEGINNING)
        stale_for = min(latest - now, timedelta()) + CACHED_FOR
        listing = replace(listing, settles_in=max(0, stale_for.total_seconds()))
        return Checked(str(replace(marker, confirmed=now)), listing)

    def _linked(self, act: str) -> set[str] | None:
        """The dated versions in the act's metadata: a second opinion, for the log may lag."""
        # The table of contents has the same links, but may be far longer.
        with suppress(SourceError):
            for part in ("resources", "contents"):
                with suppress(NotFound):
                    answer = self.http.request(f"/{act}/{part}/data.xml")
                    return set(filter(day, metadata.linked(xml.root(answer))))
        return None

    def _listing(self, act: str) -> Listing:
        try:
            answer = self.http.request(f"/{act}/data.xml")
        except NotFound as error:
            raise NotFound(f"legislation.gov.uk knows no act {act}.") from error
        listing = metadata.listing(xml.root(answer, "Legislation"))
        # An act may go by two names (uksi and wsi, calendar and regnal year) but has one number.
        renamed = (
            f"/{listing.act}/" in answer.url
            and listing.act.rpartition("/")[2] == act.rpartition("/")[2]
        )
        if listing.act != act and not renamed:
            raise BadAnswer(f"The text that came is of another act, {listing.act}.")
        return listing


def _has_own_log(act: str) -> bool:
    """The log's addresses have no place for a regnal year."""
    return act.count("/") == 2


def _cost(watched: Watched) -> int:
    """In pages of the log. An act with no log of its own costs a whole document."""
    return 1 if _has_own_log(watched.act) else MAX_PAGES


def _longest_unconfirmed(acts: Sequence[Watched]) -> set[str]:
    """Those whose turn it is. None is asked after while the cache would give the same answer."""
    cached = datetime.now(UTC) - CACHED_FOR
    times = {w.act: Marker.read(w.marker).confirmed for w in acts if w.marker and not w.relist}
    due = sorted((act for act in times if times[act] < cached), key=times.__getitem__)
    return set(due[:SECOND_OPINIONS])


def _with_news(listing: Listing, news: list[log.Entry]) -> Listing:
    """Stamp the versions that the log names, and add those that a cached document lacks."""
    versions = {version.id: version for version in listing.versions}
    original = next((name for name in versions if name in ORIGINALS), None)
    aliases: dict[str, str | None] = dict.fromkeys(ORIGINALS, original)
    aliases[log.CURRENT] = max(filter(day, versions), default=original)
    for entry in sorted(news, key=lambda entry: entry.at):
        if name := aliases.get(entry.version) or entry.version:
            known = versions.get(name) or ListedVersion(name, day(name), promised=True)
            versions[name] = replace(known, stamp=entry.at.isoformat())
    return replace(listing, versions=tuple(versions.values()))
