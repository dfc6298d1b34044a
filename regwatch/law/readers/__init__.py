"""Reads any supported format into a Document, telling the formats apart by content."""

import gc
import re
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from regwatch.law.document import Document, UnreadableDocument
from regwatch.law.readers.archive import unzip, zip_folder
from regwatch.law.readers.clml import read_clml
from regwatch.law.readers.formex import ROOTS, read_formex
from regwatch.law.readers.html import read_html
from regwatch.law.readers.markup import MAX_BYTES, check_elements, check_size, local_name, parse_xml

_OPENING = 8192
_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*>")
_FIRST_TAG = re.compile(rb"<([A-Za-z]+)")


def read(data: bytes, *, accepted: bool = False) -> Document:
    """Reads Formex (XML or zip), EUR-Lex (X)HTML or CLML; raises UnreadableDocument otherwise.

    `accepted` is for bytes that some release has read before. They are spared the checks that
    0.1.0 did not make, since what is stored must stay readable.
    """
    check_size(len(data))
    with _collector_paused():
        document = _read_any(data, accepted)
    bare = all(provision.id in ("title", "final") for provision in document.provisions)
    if bare and not document.repealed and not (document.partial and document.provisions):
        raise UnreadableDocument("the file holds no provisions")
    return document


def read_path(path: Path | str) -> Document:
    """Reads a file, or a folder of unpacked Formex."""
    return read(snapshot_of(path))


def snapshot_of(path: Path | str) -> bytes:
    """The bytes to keep for a file, or for a folder of unpacked Formex."""
    path = Path(path)
    try:
        if path.is_dir():
            return zip_folder(path)
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise UnreadableDocument(f"the file cannot be opened: {error.strerror}") from error
    check_size(len(data))
    return data


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Reading makes many objects and no cycles, so looking for cycles meanwhile is time lost."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()


def _read_any(data: bytes, accepted: bool) -> Document:
    if data.startswith(b"PK"):
        files = unzip(data)
        check_elements(b"".join(files))
        return read_formex([parse_xml(file) for file in files])
    if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        data = _DECLARATION.sub("", data.decode("utf-16", "replace")).encode()
    opening = data[:_OPENING].removeprefix(BOM_UTF8).lstrip()
    if not opening:
        raise UnreadableDocument("the file is empty")
    if opening.startswith(b"%PDF"):
        raise UnreadableDocument("this is a PDF: use the act's Formex, HTML or CLML instead")
    if b"<" not in opening[:4]:
        raise UnreadableDocument("the file is not XML, HTML or a zip of Formex")
    first_tag = _FIRST_TAG.search(opening)
    if first_tag and first_tag[1].lower() in (b"html", b"head", b"body"):
        return read_html(data, accepted)
    root = parse_xml(data)
    if local_name(root) == "Legislation":
        return read_clml(root)
    if root.tag in ROOTS:
        return read_formex([root])
    raise UnreadableDocument(f"this XML is not legislation: its root is <{local_name(root)[:40]}>")
