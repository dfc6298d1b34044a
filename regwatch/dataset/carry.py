"""Carries labels over to today's statements, from text that another splitter cut."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from rapidfuzz import fuzz, process

from classifier.dataset import Record
from classifier.text import key
from regwatch.dataset.catalogue import Entry
from regwatch.dataset.passages import passages
from regwatch.law.document import Document
from regwatch.law.text import fingerprint

MIN_SIMILARITY = 90
# A label survives a different cut, but not a change in these.
DECISIVE = frozenset({"shall", "must", "may", "not", "no", "only", "entitled", "prohibited"})


def _decisive(words: str) -> list[str]:
    return [word for word in words.split() if word in DECISIVE]


def carry(records: Sequence[Record], documents: Iterable[Document]) -> list[Entry]:
    """An entry for each record that has a close enough passage in its version of its act."""
    waiting = defaultdict(list)
    for record in records:
        waiting[record.act, record.version].append(record)
    entries = []
    for document in documents:
        version = document.act, document.version
        if not waiting[version]:
            continue
        places = {key(text): (p.id, text) for p in document.provisions for text in passages(p)}
        choices, unmatched = list(places), []
        for record in waiting[version]:
            if (closest := _closest(key(record.text), choices)) is None:
                unmatched.append(record)  # another fragment of the version may hold it
                continue
            provision, text = places[closest]
            entries.append(
                Entry(*version, provision, fingerprint(text), record.label, record.sample)
            )
        waiting[version] = unmatched
    return entries


def _closest(words: str, choices: list[str]) -> str | None:
    if words in choices:
        return words
    close = process.extract(words, choices, scorer=fuzz.ratio, score_cutoff=MIN_SIMILARITY)
    return next((found for found, *_ in close if _decisive(found) == _decisive(words)), None)
