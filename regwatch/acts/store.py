"""Storing snapshots, and the text that is derived from them."""

import json
import threading
import zlib
from collections import OrderedDict
from collections.abc import Iterable
from hashlib import blake2b, sha256

from regwatch.acts.inserting import insert
from regwatch.acts.models import Part, Placement, Provision, Snapshot, Statement, Version
from regwatch.acts.models.texts import place_of
from regwatch.batches import batches
from regwatch.law import document as law
from regwatch.law import read
from regwatch.law.text import fingerprint

# A new version is read when it is fetched, and needed again at once beside its neighbours.
# Counted in statements, since acts differ in size a thousandfold.
_STATEMENTS_KEPT = 80_000
_documents: OrderedDict[str, tuple[law.Document, int]] = OrderedDict()
_documents_lock = threading.Lock()


def digest(text: str) -> str:
    return blake2b(text.encode(), digest_size=12).hexdigest()


def new_snapshot(data: bytes, document: law.Document | None = None, url: str = "") -> Snapshot:
    """An unsaved snapshot, so that compressing happens outside any transaction."""
    snapshot = Snapshot(url=url, sha256=sha256(data).hexdigest(), compressed=zlib.compress(data, 4))
    if document:
        snapshot.format = document.format
        _remember(snapshot, document)
    return snapshot


def document_of(snapshot: Snapshot, *, accepted: bool = True) -> law.Document:
    """Only an upload is stored unread, and so is not `accepted` until it has been compared."""
    kept = _documents.get(snapshot.sha256)
    document = kept[0] if kept else read(snapshot.data, accepted=accepted)
    _remember(snapshot, document)
    return document


def _remember(snapshot: Snapshot, document: law.Document) -> None:
    size = 100 + sum(len(provision.parts) for provision in document.provisions)  # none is free
    with _documents_lock:
        _documents[snapshot.sha256] = document, size
        _documents.move_to_end(snapshot.sha256)
        held = sum(size for _, size in _documents.values())
        while held > _STATEMENTS_KEPT and len(_documents) > 2:
            _, (_, size) = _documents.popitem(last=False)
            held -= size


def store_statements(texts: Iterable[str]) -> dict[str, int]:
    """The id of each text, storing those that are new."""
    by_digest = {digest(text): text for text in set(texts)}
    ids: dict[str, int] = {}
    # In one order, so that two workers storing the same statements cannot deadlock.
    for batch in batches(sorted(by_digest)):
        stored = Statement.objects.values_list("digest", "pk")
        ids.update(stored.filter(digest__in=batch))
        if missing := [key for key in batch if key not in ids]:
            rows = (
                {"digest": key, "text": by_digest[key], "fingerprint": fingerprint(by_digest[key])}
                for key in missing
            )
            insert(Statement, rows, skip_known=True)
            ids.update(stored.filter(digest__in=missing))
    return {text: ids[key] for key, text in by_digest.items()}


class Contents:
    """A version's provisions, worked out ahead of the short transaction that saves them."""

    def __init__(self, version: Version, snapshot: Snapshot) -> None:
        self._version, self._snapshot = version, snapshot
        self._provisions = {_digest_of(p): p for p in document_of(snapshot).provisions}
        self._ids: dict[str, int] = {}
        for batch in batches(self._provisions):
            stored = Provision.objects.filter(act=version.act_id, digest__in=batch)
            self._ids.update(stored.values_list("digest", "pk"))
        self._new = {key: p for key, p in self._provisions.items() if key not in self._ids}
        self.new_texts = [part.text for p in self._new.values() for part in p.parts]
        self._statements = store_statements(self.new_texts)

    def save(self) -> None:
        version = self._version
        rows = Provision.objects.bulk_create(
            Provision(
                act_id=version.act_id,
                digest=key,
                key=provision.id,
                citation=provision.citation,
                heading=provision.heading,
                division=provision.division,
                repealed=provision.repealed,
                prospective=provision.prospective,
            )
            for key, provision in self._new.items()
        )
        ids = self._ids | {row.digest: row.pk for row in rows}
        parts = (
            {
                "provision_id": ids[key],
                "position": position,
                "statement_id": self._statements[part.text],
                "place": place_of(part),
                "counts": part.role in law.STANDS_ALONE and not part.quoted,
            }
            for key, provision in self._new.items()
            for position, part in enumerate(provision.parts)
        )
        insert(Part, parts)
        version.placements.all().delete()
        placements = (
            {"version_id": version.pk, "position": position, "provision_id": ids[key]}
            for position, key in enumerate(self._provisions)
        )
        insert(Placement, placements)
        version.text_from = self._snapshot
        version.save(update_fields=["text_from"])


def _digest_of(provision: law.Provision) -> str:
    head = [provision.id, provision.citation, provision.heading, provision.division]
    parts = [(part.text, place_of(part)) for part in provision.parts]
    return digest(json.dumps([head, provision.repealed, provision.prospective, parts]))
