"""Reads Formex, the Publications Office's XML: an act as published, or a consolidation."""

import re
from datetime import date

from regwatch.law.document import Document, Format, UnreadableDocument
from regwatch.law.readers.blocks import unique
from regwatch.law.readers.eu import deletions, gather
from regwatch.law.readers.eu_names import celex_from_title, consolidated_version, full_celex
from regwatch.law.readers.formex_lines import FormexLines
from regwatch.law.readers.markup import Element, check_language, parse_date

ACTS = ("CONS.ACT", "ACT", "CORR", "GENERAL", "AGR")
ROOTS = (*ACTS, "ANNEX", "DOC", "PUBLICATION")
_OWN_ANNEX = re.compile(r"\bAnnex(?:es)?\b(?![^.;]{0,40}\b(?:to|of) (?!this\b))")


def read_formex(roots: list[Element]) -> Document:
    """Reads the files of one act, given in any order."""
    acts = sorted((root for root in roots if root.tag in ACTS), key=_sequence)
    annexes = sorted((root for root in roots if root.tag == "ANNEX"), key=_sequence)
    if not acts:
        raise UnreadableDocument(
            "this Formex holds only an annex or a list of files: give the whole zip or folder"
        )
    if sum(root.tag in ("CONS.ACT", "ACT") for root in acts) > 1:
        raise UnreadableDocument("this Formex holds more than one act or version")
    main, *attached = acts
    _check_complete(roots, len(acts) + len(annexes))
    body = main.find("CONS.DOC") if main.tag == "CONS.ACT" else main
    if body is None:
        raise UnreadableDocument("this Formex consolidation has no text")

    check_language(body.findtext("BIB.INSTANCE/LG.DOC") or "")
    reader = FormexLines()
    title = reader.read_act(body)
    for annex in sorted(attached + annexes, key=_sequence):
        reader.read_annex(annex)
    info = main.find("INFO.CONSLEG")
    facts = {} if info is None else dict(info.attrib)
    repealed = facts.get("END") == "REPEALED"
    # The last consolidation of a repealed act may still hold all of the old text.
    provisions = () if repealed else gather(title, reader.lines)
    applies_from = _day(facts.get("START.DATE"))
    corrigendum = main.tag == "CORR"
    if info is None:
        act = celex_from_title(title.words)
        version = "" if corrigendum else act
    else:
        act = full_celex((body.findtext("FAM.COMP/BIB.DATA/NO.CELEX") or "").strip())
        act = act or (f"3{facts['CONSLEG.REF']}" if "CONSLEG.REF" in facts else "")
        version = consolidated_version(act, applies_from)
    return Document(
        format=Format.FORMEX,
        act=act,
        version=version,
        title=title.words,
        provisions=provisions,
        applies_from=applies_from,
        published=_published(roots) if info is None else None,
        repealed=repealed,
        repealed_by=full_celex(facts.get("SOURCE.END", "")) if repealed else "",
        corrigendum=corrigendum,
        partial=info is None and len(roots) == 1 and _lacks_annexes(main),
        amendments=unique((*reader.removed, *deletions(reader.lines))),
    )


def _sequence(root: Element) -> str:
    return root.findtext("BIB.INSTANCE/NO.SEQ") or ""


def _day(text: str | None) -> date | None:
    return parse_date(text, "%Y%m%d")


def _published(roots: list[Element]) -> date | None:
    days = (day for root in roots for day in root.iterfind("PUBLICATION.REF/DATE"))
    return next((_day(day.get("ISO")) for day in days), None)


def _check_complete(roots: list[Element], found: int) -> None:
    """A missing annex file must not be taken for a deleted annex."""
    listed = {
        file.get("FILE")
        for root in roots
        for file in root.iterfind("FMX/*/REF.PHYS[@TYPE='DOC.XML']")
    }
    if len(listed) > sum(root.tag not in ("DOC", "PUBLICATION") for root in roots):
        raise UnreadableDocument(
            f"this Formex is incomplete: it lists {len(listed)} files and holds {found}"
        )


def _lacks_annexes(act: Element) -> bool:
    """Whether an act's main file, given alone, speaks of annexes of its own."""
    return any(
        _OWN_ANNEX.search("".join(terms.itertext())) for terms in act.iterfind("ENACTING.TERMS")
    )
