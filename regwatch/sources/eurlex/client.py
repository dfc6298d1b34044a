"""The EUR-Lex client."""

import re
from collections.abc import Iterator, Sequence
from urllib.parse import quote

from regwatch.law.document import Document, Format
from regwatch.sources.bodies import day, law_in
from regwatch.sources.contract import Checked, Fetched, Found, Listing, Search, Watched
from regwatch.sources.errors import BadAnswer, NotFound, Refused, SourceError, Unusable
from regwatch.sources.eurlex import listing, queries
from regwatch.sources.eurlex.sparql import Row, select, select_all
from regwatch.sources.http import Http

ALIASES = ("publications.europa.eu",)
BATCH = 100  # acts in one query; a quiet check is two queries a batch

type Answers = dict[str, Checked | SourceError]

_ACCEPT = {
    Format.FORMEX: "application/zip;mtype=fmx4",
    Format.HTML: "application/xhtml+xml, text/html;q=0.9",
}


class EurLex:
    formats: tuple[Format, ...] = (Format.FORMEX, Format.HTML)

    def __init__(self, http: Http) -> None:
        self.http = http

    def check(self, acts: Sequence[Watched]) -> Iterator[tuple[str, Checked | SourceError]]:
        for start in range(0, len(acts), BATCH):
            batch = acts[start : start + BATCH]
            yield from self._narrowed(batch, self._attempt(batch)).items()

    def fetch(self, act: str, version: str, format: Format) -> Fetched:
        answer = self.http.request(
            f"/resource/celex/{quote(version, safe='')}",
            {"Accept": _ACCEPT[format], "Accept-Language": "eng"},
        )
        fetched = law_in(answer)
        _verify(fetched.document, act, version)
        if fetched.document.format is not format:
            raise Unusable("The text that came is in another format than was asked for.")
        return fetched

    def search(self, search: Search, limit: int) -> list[Found]:
        rows = select(self.http, queries.matching(search, limit))
        # A misspelt subject would otherwise look like a quiet one for ever.
        subject = search.subject
        if subject and not rows and not select(self.http, queries.subject_in_use(subject)):
            raise NotFound(f"EUR-Lex has no EuroVoc subject {subject!r}.")
        found = {
            row["celex"]: Found(row["celex"], row.get("title", ""), day(row.get("adopted")))
            for row in rows
            if search.matches_title(row.get("title", ""))
        }
        return list(found.values())

    def _attempt(self, batch: Sequence[Watched]) -> Answers | SourceError:
        try:
            return self._check_batch(batch)
        except SourceError as error:
            return error

    def _narrowed(self, batch: Sequence[Watched], outcome: Answers | SourceError) -> Answers:
        """Halve a batch that failed, so that an act which breaks the query holds up no other."""
        if not isinstance(outcome, SourceError):
            return outcome
        if len(batch) > 1 and not isinstance(outcome, Refused):
            left, right = batch[: len(batch) // 2], batch[len(batch) // 2 :]
            first, second = self._attempt(left), self._attempt(right)
            # If both halves fail too, it is the service that is down.
            if not (isinstance(first, SourceError) and isinstance(second, SourceError)):
                return self._narrowed(left, first) | self._narrowed(right, second)
        return dict.fromkeys((watched.act for watched in batch), outcome)

    def _check_batch(self, batch: Sequence[Watched]) -> Answers:
        acts = [watched.act for watched in batch]
        originals = self._rows(queries.originals(acts), "key")
        families = self._rows(queries.family(acts), "act")
        answers: Answers = {}
        changed = {}
        for watched in batch:
            act = watched.act
            marker = listing.digest(originals[act] + families[act])
            if not originals[act]:
                answers[act] = NotFound(f"EUR-Lex knows no act {act}.")
            elif watched.relist or marker != watched.marker:
                changed[act] = marker
            else:
                answers[act] = Checked(marker)
        affected = [
            act
            for act in changed
            if any(row["relation"] not in queries.CONSOLIDATES for row in families[act])
        ]
        instruments = self._rows(queries.instruments(affected), "key") if affected else {}
        effects = self._rows(queries.effects(affected), "act") if affected else {}
        for act, marker in changed.items():
            original, family = originals[act], families[act]
            answers[act] = Checked(
                marker,
                Listing(
                    act,
                    original[0].get("title", ""),
                    listing.versions(act, original, family),
                    listing.notices(original, family, instruments, effects.get(act, [])),
                ),
            )
        return answers

    def _rows(self, query: tuple[str, str], by: str) -> dict[str, list[Row]]:
        return listing.grouped(select_all(self.http, *query), by)


def _verify(document: Document, act: str, version: str) -> None:
    # An original names itself only by the number in its title, and for any act but a regulation
    # or directive that is often not its CELEX number. Then only its type can be checked.
    exact = version != act or re.fullmatch(r"3\d{4}[RL]\d{4}", act)
    known = slice(0, 10) if exact else slice(5, 6)
    if document.act and document.act[known] != act[known]:
        raise BadAnswer(f"The text that came is of another act, {document.act}.")
    if document.version and document.version.partition("-")[2] != version.partition("-")[2]:
        raise BadAnswer(f"The text that came is another version, {document.version}.")
    # One article of a treaty is a work of its own.
    if document.corrigendum or (document.partial and not act.startswith("1")):
        raise Unusable("The text that came is not the whole act.")
