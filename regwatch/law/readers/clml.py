"""Reads CLML, legislation.gov.uk's XML: the facts about a version, and then its text."""

import re
from collections import Counter

from regwatch.law.document import Document, Format, NoText, UnreadableDocument
from regwatch.law.readers.blocks import tidy
from regwatch.law.readers.clml_notes import Commentaries, item_of
from regwatch.law.readers.clml_provisions import ClmlProvisions
from regwatch.law.readers.markup import Element, parse_date

_ORIGINALS = {"primary": "enacted", "secondary": "made", "euretained": "adopted"}
_VERSION = re.compile(
    r"/(?:enacted|made|created|adopted|prospective|\d{4}-\d\d-\d\d|welsh|english|data\.xml)\b"
)
_REPEALED = re.compile(r"\((?:repealed|revoked)(?: [\d.]+)?\)$")


def read_clml(root: Element) -> Document:
    metadata = root.find("{*}Metadata")
    if metadata is None:
        raise UnreadableDocument("this CLML has no metadata")
    address = (metadata.findtext("{*}identifier") or root.get("DocumentURI", "")).strip()
    act = item_of(root.get("IdURI") or address)
    title = tidy(metadata.findtext("{*}title") or "")
    bodies = list(root.iterchildren("{*}Primary", "{*}Secondary", "{*}EURetained"))
    if root.find("{*}Contents") is not None and root.find(".//{*}P1") is None:
        raise UnreadableDocument("this is a table of contents, without the text")
    if not bodies:
        raise NoText("legislation.gov.uk has this item only as a PDF")

    provisions = ClmlProvisions(root, Commentaries(root)).read(bodies[0])
    applies_from = parse_date(metadata.findtext("{*}valid"))
    fragment = _VERSION.sub("", address.partition(act)[2]).strip("/") if act else ""
    partial = bool(fragment)
    numbered = [provision for provision in provisions if provision.id != "title"]
    repealed = (
        not partial
        and all(provision.repealed for provision in numbered if provision.id[-1].isdigit())
        and (bool(_REPEALED.search(title)) or root.get("Status") == "Repealed")
    )
    if not numbered and not partial and not repealed:
        raise NoText("legislation.gov.uk has this item only as a PDF")
    made = next(metadata.iter("{*}EnactmentDate", "{*}Made"), None)
    marks = [mark for provision in provisions for mark in provision.amendments] if repealed else []
    repeals = Counter(mark.instrument for mark in marks if mark.action == "deleted")
    return Document(
        format=Format.CLML,
        act=act,
        version=applies_from.isoformat() if applies_from else _original(metadata),
        title=title,
        provisions=() if repealed else provisions,
        applies_from=applies_from,
        published=None if made is None or applies_from else parse_date(made.get("Date")),
        repealed=repealed,
        repealed_by=max(repeals, key=repeals.__getitem__, default=""),
        partial=partial,
        fragment=fragment.replace("/", "-"),
        language=(metadata.findtext("{*}language") or "en").strip(),
    )


def _original(metadata: Element) -> str:
    """The name of the version, if it is the text as first made."""
    facts = {
        name: element.get("Value", "")
        for name in ("Category", "MainType", "Status")
        for element in metadata.iterfind(f"*/{{*}}DocumentClassification/{{*}}Document{name}")
    }
    if facts.get("Status") == "revised":
        return ""
    if facts.get("MainType") in ("UnitedKingdomChurchInstrument", "UnitedKingdomMinisterialOrder"):
        return "created"
    return _ORIGINALS.get(facts.get("Category", ""), "")
