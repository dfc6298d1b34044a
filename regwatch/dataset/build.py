"""Joins the kept labels to the acts' text."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from classifier.checks import check_set
from classifier.dataset import Dataset, Record
from classifier.overlap import NearCopies
from classifier.text import key
from regwatch.dataset.catalogue import Entry, part_of
from regwatch.dataset.passages import passages
from regwatch.law.document import Document, Role
from regwatch.law.text import fingerprint

ITEMS_OF_A_LIST = 2  # they share their main clause, so more of them teach little
ROWS_OF_A_TABLE = 12
MAX_WORDS = 200


@dataclass(frozen=True)
class Built:
    dataset: Dataset
    missing: int  # labels whose text was in none of the documents
    repeats: int  # training statements dropped as near copies of held-out ones


def build(entries: Sequence[Entry], documents: Iterable[Document]) -> Built:
    wanted = defaultdict(set)
    for entry in entries:
        wanted[entry.act].add(entry.provision)
    texts: dict[str, str] = {}
    fullest: dict[str, list[str]] = {}
    for document in documents:
        for provision in document.provisions:
            if provision.id in wanted[document.act]:
                texts.update((fingerprint(text), text) for text in passages(provision))
        # A file that does not name its act might be a held-out one.
        if document.act and part_of(document.act) == "train":
            versions = fullest.get(document.act, []), list(_unlabelled(document))
            fullest[document.act] = max(versions, key=len)
    found = [
        Record(
            texts[e.fingerprint], e.label, e.sample, part_of(e.act), e.act, e.version, e.provision
        )
        for e in entries
        if e.fingerprint in texts
    ]
    if not found:
        raise ValueError("None of the labelled statements was found in these acts.")
    # Acts borrow each other's wording, so a split by act alone would still flatter the scores.
    held_out = NearCopies(
        [*(r.text for r in found if r.part != "train"), *(e.text for e in check_set())]
    )
    records = [r for r in found if r.part != "train" or r.text not in held_out]
    distinct = {key(text): text for act in sorted(fullest) for text in fullest[act]}
    unlabelled = [text for text in distinct.values() if text not in held_out]
    return Built(Dataset(records, unlabelled), len(entries) - len(found), len(found) - len(records))


def _unlabelled(document: Document) -> Iterator[str]:
    for provision in document.provisions:
        taken: Counter[str] = Counter()
        for statement in provision.statements:
            taken[statement.lead_in] += statement.role != Role.SENTENCE
            limit = ROWS_OF_A_TABLE if statement.role == Role.ROW else ITEMS_OF_A_LIST
            enough = statement.role != Role.SENTENCE and taken[statement.lead_in] > limit
            if not enough and len(statement.text.split()) <= MAX_WORDS:
                yield statement.text
