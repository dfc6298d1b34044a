"""Reads who amended UK legislation, and from when, out of its commentaries."""

import re
from itertools import islice

from regwatch.law.document import Amendment
from regwatch.law.readers.blocks import tidy
from regwatch.law.readers.markup import Element, parse_date

# Before 1963 an Act is known by its regnal year: ukpga/Geo6/6-7/48.
_ITEM = re.compile(r"//[^/]+/(?:id/)?([a-z]+/(?:\d{4}|[A-Z]\w+/[\w-]+)/\d+|eut/[\w-]+)")
_DATE = re.compile(r"\b\d{1,2}\.\d{1,2}\.\d{4}\b")
_VERB = re.compile(r"\b(?:inserted|added|substituted|omitted|repealed|revoked|renumbered)\b")
_ACTIONS = {
    "added": "inserted",
    "substituted": "replaced",
    **dict.fromkeys(("omitted", "repealed", "revoked"), "deleted"),
}
_PLURAL = re.compile(r"^(s|reg|art|para|Sch)s\.")  # only the first of the provisions is kept
_LIMITED = re.compile(r"\((?:[EWS]\.|N\.I\.|prosp)|for (?:specified|certain) purposes")
_LONGEST_NOTE = 200  # in elements; the amending instrument is named in the first few
_BY = re.compile(r"\bby\b(?! virtue of the)")


def item_of(address: str) -> str:
    """The identifier of the item that an address is in: ukpga/2018/12."""
    found = _ITEM.search(address)
    return found[1] if found else ""


class Commentaries:
    def __init__(self, root: Element) -> None:
        self._notes = {
            note.get("id"): note
            for note in root.iterfind("{*}Commentaries/{*}Commentary")
            if note.get("Type") == "F"  # the others change no words
        }
        self._read: dict[str | None, Amendment | None] = {}

    def amendment(self, reference: str | None) -> Amendment | None:
        if reference not in self._read:
            note = self._notes.get(reference)
            self._read[reference] = None if note is None else _amendment(note)
        return self._read[reference]

    def is_limited(self, reference: str | None) -> bool:
        """Whether an amendment holds only in some places, for some purposes, or not yet."""
        note = self._notes.get(reference)
        return note is not None and bool(_LIMITED.search(_prose(note)))


def _prose(note: Element) -> str:
    return tidy("".join(islice(note.itertext(), _LONGEST_NOTE))[: _LONGEST_NOTE * 10])


def _amendment(note: Element) -> Amendment | None:
    """Reads "Words in s. 4 substituted (5.9.2025) by <Citation>, <CitationSubRef>"."""
    prose = _prose(note)
    verb = _VERB.search(prose)
    by = _BY.search(prose, verb.end() if verb else 0)
    # Citations before "by" name the amended provision, or a commencement order.
    after = prose[by.end() :] if by else prose
    cited = [
        (item_of(citation.get("URI", "")), tidy("".join(citation.itertext())), citation)
        for citation in islice(note.iter("{*}Citation", "{*}CitationSubRef"), _LONGEST_NOTE)
    ]
    cited = [entry for entry in cited if entry[0] and entry[1] in after]
    acts = [item for item, _, citation in cited if str(citation.tag).endswith("Citation")]
    operative = [(item, words) for item, words, citation in cited if citation.get("Operative")]
    instrument = acts[0] if acts else operative[0][0] if operative else ""
    if not instrument:
        return None
    places = [words for item, words in operative if item == instrument] or [
        words
        for item, words, citation in cited
        if item == instrument and citation.get("SectionRef")
    ]
    # A change may begin in stages; the last of them is when it holds for all purposes.
    dates = _DATE.findall(prose, 0, by.start() if by else len(prose))
    days = [day for text in dates if (day := parse_date(text, "%d.%m.%Y"))]
    return Amendment(
        instrument=instrument,
        location=_PLURAL.sub(r"\1.", places[0]) if places else "",
        commenced=max(days, default=None),
        mark=note.get("id", ""),
        action=_ACTIONS.get(verb[0], verb[0]) if verb else "",
    )
