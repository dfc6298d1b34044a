"""The one place where a request leaves regwatch."""

import time
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Protocol
from urllib.parse import urljoin, urlsplit

import requests
import urllib3

from regwatch.sources.errors import (
    BadAnswer,
    NotFound,
    Refused,
    SourceError,
    TooLarge,
    Transient,
    Unreachable,
    Unusable,
)

MAX_BYTES = 200_000_000
MAX_REDIRECTS = 5
MAX_RETRY_AFTER = 6 * 3600
_CONNECT_SECONDS = 10
_BODY_TIMEOUTS = 4  # a body may take this many time-outs in all, however steadily it trickles
_REDIRECTS = (301, 302, 303, 307, 308)
_REFUSALS = (401, 403, 429, 432, 436, 437)
_FIREWALL = b"awsWafCookieDomainList"


class Pace(Protocol):
    """One publisher's rate limit, shared by all who call it."""

    def wait(self, interval: float) -> None:
        """Block until it is this caller's turn, and keep the next caller `interval` behind."""

    def hold(self, seconds: float) -> None:
        """Give nobody a turn for this long."""


@dataclass(frozen=True, slots=True)
class Answer:
    url: str
    headers: Mapping[str, str]
    body: bytes


@dataclass
class Http:
    name: str
    origin: str
    aliases: tuple[str, ...]  # the hosts by which the publisher's own links name it
    user_agent: str
    pace: Pace
    interval: float
    timeout: float = 90
    max_bytes: int = MAX_BYTES

    def request(
        self, path: str, headers: Mapping[str, str] | None = None, data: bytes | None = None
    ) -> Answer:
        """The body of a 200 from the configured origin; `data` makes it a POST."""
        url = self.origin.rstrip("/") + path
        for _ in range(MAX_REDIRECTS + 1):
            self.pace.wait(self.interval)
            try:
                with _Session() as session, self._send(session, url, headers, data) as response:
                    if response.status_code == 200:
                        return Answer(url, response.headers, self._body(response))
                    if response.status_code not in _REDIRECTS:
                        raise self._failure(response)
            except (requests.Timeout, urllib3.exceptions.ReadTimeoutError) as error:
                raise Unreachable(f"{self.name} did not answer in time.") from error
            except requests.exceptions.SSLError as error:
                raise Unreachable(f"The certificate of {self.origin} was not accepted.") from error
            except requests.RequestException as error:
                raise Unreachable(f"No connection could be made to {self.origin}.") from error
            except urllib3.exceptions.HTTPError as error:
                raise Unreachable(f"The answer from {self.name} was cut short.") from error
            url = self._at_origin(url, response.headers.get("Location", ""))
            if response.status_code == 303:
                data = None
        raise BadAnswer(f"{self.name} redirects without end.")

    def _send(
        self,
        session: requests.Session,
        url: str,
        headers: Mapping[str, str] | None,
        data: bytes | None,
    ) -> requests.Response:
        return session.request(
            "POST" if data else "GET",
            url,
            data=data,
            headers={**(headers or {}), "User-Agent": self.user_agent},
            timeout=(min(_CONNECT_SECONDS, self.timeout), self.timeout),
            stream=True,
        )

    def _at_origin(self, url: str, location: str) -> str:
        """Where a redirect leads, moved to our origin: the publishers' own links say http://."""
        origin = self.origin.rstrip("/")
        try:
            absolute = urljoin(url, location)
            target = urlsplit(absolute)
        except ValueError as error:
            raise BadAnswer(f"{self.name} redirected to a malformed address.") from error
        if absolute.startswith(f"{origin}/"):
            return absolute
        if target.hostname not in (urlsplit(origin).hostname, *self.aliases):
            raise BadAnswer(f"{self.name} redirected to another site, which was not contacted.")
        return f"{origin}/{target.path.lstrip('/')}" + (f"?{target.query}" if target.query else "")

    def _body(self, response: requests.Response) -> bytes:
        deadline = time.monotonic() + self.timeout * _BODY_TIMEOUTS
        body = bytearray()
        # Unlike iter_content, read1 returns what has arrived, so a trickle meets the deadline.
        while chunk := response.raw.read1(1 << 18, decode_content=True):
            body += chunk
            if len(body) > self.max_bytes:
                raise TooLarge(f"The answer from {self.name} is over {self.max_bytes:,} bytes.")
            if time.monotonic() > deadline:
                raise requests.Timeout
        if _FIREWALL in body[:20_000]:
            raise Refused(f"{self.name} sent its firewall's challenge page in place of an answer.")
        return bytes(body)

    def _failure(self, response: requests.Response) -> SourceError:
        status = response.status_code
        if status in (404, 406):
            return NotFound(f"{self.name} does not have it (HTTP {status}).")
        if wait := _retry_after(response.headers.get("Retry-After", "")):
            self.pace.hold(wait)
        if status in _REFUSALS:
            return Refused(f"{self.name} refused the request (HTTP {status}).", wait)
        if status == 202:
            return Transient(f"{self.name} is still preparing its answer (HTTP 202).", wait)
        if status == 300:
            return BadAnswer(f"{self.name} has several documents of that name (HTTP 300).")
        if status >= 500:
            return Transient(f"{self.name} is out of order (HTTP {status}).", wait)
        kind = Unusable if status in (400, 415) else BadAnswer
        return kind(f"{self.name} gave an unexpected answer (HTTP {status}).")


class _Session(requests.Session):
    def get_redirect_target(self, resp: requests.Response) -> None:
        """Hide redirects: even when told not to follow one, requests reads its whole body."""


def _retry_after(header: str) -> float:
    try:
        return min(urllib3.Retry().parse_retry_after(header), MAX_RETRY_AFTER)
    except urllib3.exceptions.InvalidHeader:
        return 0
