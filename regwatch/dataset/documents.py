"""Where the labelled acts' text comes from: a folder, or the publishers."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from regwatch.dataset.catalogue import Entry
from regwatch.law import Document, UnreadableDocument, read_path
from regwatch.law.identifiers import Source, source_of
from regwatch.sources.contract import Client
from regwatch.sources.errors import Permanent, SourceError

FORMEX_FOLDER = ".fmx4"
SUFFIXES = {FORMEX_FOLDER, ".zip", ".xml", ".xhtml", ".html", ".htm"}
MAX_FAILURES = 5  # in a row, after which the publisher is taken to be down

type Warn = Callable[[str], None]


def from_folder(folder: Path, warn: Warn) -> Iterator[Document]:
    """Every act in or below a folder. A version that is there in Formex is read only in Formex."""
    for path in sorted(folder.rglob("*")):
        formex = path.with_suffix(FORMEX_FOLDER)
        covered = path.parent.suffix == FORMEX_FOLDER or (path != formex and formex.exists())
        if path.suffix.lower() in SUFFIXES and not covered:
            try:
                yield read_path(path)
            except UnreadableDocument as error:
                warn(f"{path}: {error}")


def from_publishers(
    entries: Iterable[Entry], client_for: Callable[[Source], Client], warn: Warn
) -> Iterator[Document]:
    """Each version that has a label."""
    failures = 0
    for act, version in sorted({(entry.act, entry.version) for entry in entries}):
        try:
            yield _fetch(client_for(source_of(act)), act, version)
            failures = 0
        except SourceError as error:
            warn(f"{act} {version}: {error}")
            failures += not isinstance(error, Permanent)
            if failures == MAX_FAILURES:
                raise


def _fetch(client: Client, act: str, version: str) -> Document:
    for format in client.formats[:-1]:
        try:
            return client.fetch(act, version, format).document
        except Permanent:
            continue
    return client.fetch(act, version, client.formats[-1]).document
