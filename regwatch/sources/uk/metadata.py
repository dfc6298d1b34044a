"""What a CLML document says about its act: the versions, and the amendments not yet in them."""

import re
from collections import defaultdict
from datetime import date

from regwatch.sources.bodies import day
from regwatch.sources.contract import ListedVersion, Listing, Notice, NoticeKind, Place
from regwatch.sources.errors import BadAnswer
from regwatch.sources.uk import xml

ORIGINALS = ("enacted", "made", "adopted", "created")  # one version under four names

_HAS_VERSION = "atom:link[@rel='http://purl.org/dc/terms/hasVersion']"
_PROVISION = re.compile(
    r"schedule(?:-\w+)?-paragraph-\w+|(?:section|regulation|article|rule|annex|schedule)-\w+"
)
_WHOLE_ACT = re.compile(r"(?:whole )?(?:act|instrument|regulations?|order|rules|measure|decision)")


def version_named(title: str) -> str:
    """The version in a link's title; empty for an alias such as "current"."""
    return title if title in ORIGINALS else title[:10] if day(title) else ""


def linked(element: xml.Element) -> set[str]:
    """The English versions that it links to, and the one that it is, which may have no link."""
    titles = [*_link_titles(element), xml.text(element, ".//dct:valid")]
    return set(map(version_named, titles)) - {""}


def listing(document: xml.Element) -> Listing:
    metadata = document.find("ukm:Metadata", xml.NAMES)
    if metadata is None:
        raise BadAnswer("legislation.gov.uk sent a document without its metadata.")
    names = linked(metadata)
    # An original has no date to be named by.
    if not version_named(xml.text(metadata, "dct:valid")) and names.isdisjoint(ORIGINALS):
        served = xml.text(metadata, "dc:identifier").rpartition("/")[2]
        names.add(served if served in ORIGINALS else "enacted")
    made = day(
        xml.attribute(metadata, "*/ukm:EnactmentDate", "Date")
        or xml.attribute(metadata, "*/ukm:Made", "Date")
    )
    versions = [
        ListedVersion(name, day(name), made if name in ORIGINALS else None, promised=True)
        for name in sorted(names)
    ]
    notices = _unapplied(metadata)
    title = xml.text(metadata, "dc:title")
    repeals = [each for each in _link_titles(metadata) if "repealed" in each]
    if repeals or re.search(r"\((?:repealed|revoked)\b[^)]*\)$", title):
        notices.append(
            Notice(NoticeKind.REPEAL, "", applies_from=day(repeals[0] if repeals else ""))
        )
    return Listing(xml.item(document.get("IdURI")), title, tuple(versions), tuple(notices))


def _link_titles(element: xml.Element) -> list[str]:
    return [
        link.get("title") or link.get("href", "").rpartition("/")[2]
        for link in element.iterfind(f".//{_HAS_VERSION}", xml.NAMES)
        if link.get("hreflang") != "cy"
    ]


def _unapplied(metadata: xml.Element) -> list[Notice]:
    """One notice for each amending instrument and date, however many words it changes."""
    places: dict[tuple[NoticeKind, str, date | None], set[Place]] = defaultdict(set)
    titles = {}
    for effect in metadata.iterfind("*/ukm:UnappliedEffects/ukm:UnappliedEffect", xml.NAMES):
        if effect.get("RequiresApplied") == "false":
            continue
        instrument = xml.item(effect.get("AffectingURI"))
        titles[instrument] = xml.text(effect, "ukm:AffectingTitle")
        cited = " ".join(effect.get("AffectedProvisions", "").split())
        repeals = effect.get("Type") in ("repealed", "revoked") and (
            not cited or _WHOLE_ACT.fullmatch(cited.lower())
        )
        starts = effect.iterfind("ukm:InForceDates/ukm:InForce", xml.NAMES)
        dates = {day(start.get("Date")) for start in starts if start.get("Applied") != "true"}
        for applies_from in dates - {None} or {None}:
            kind = NoticeKind.REPEAL if repeals else NoticeKind.AMENDMENT
            places[kind, instrument, applies_from].update(() if repeals else _places(effect, cited))
    return [
        Notice(kind, instrument, titles[instrument], None, starts_on, tuple(sorted(where)), True)
        for (kind, instrument, starts_on), where in places.items()
    ]


def _places(effect: xml.Element, cited: str) -> list[Place]:
    sections = effect.iterfind("ukm:AffectedProvisions/ukm:Section", xml.NAMES)
    ids = {found[0] for section in sections if (found := _PROVISION.match(section.get("Ref", "")))}
    # "Sch. 19 para. 191" comes as two references, of which the first only leads to the second.
    ids = {each for each in ids if not any(other.startswith(f"{each}-") for other in ids)}
    # A range names no single provision, so it must reach those who follow any.
    if not ids or effect.find("ukm:AffectedProvisions/ukm:SectionRange", xml.NAMES) is not None:
        ids.add("")
    return [Place(each, cited) for each in ids] if cited else []
