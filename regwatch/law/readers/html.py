"""Reads EUR-Lex's (X)HTML: the Official Journal, consolidations, and old acts' plain pages."""

import re
from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from itertools import dropwhile, takewhile

from regwatch.law.document import Document, Format, UnreadableDocument
from regwatch.law.readers.blocks import tidy, unique
from regwatch.law.readers.eu import deletions, gather
from regwatch.law.readers.eu_lines import Kind, Line
from regwatch.law.readers.eu_names import ANNEX, celex_from_title, consolidated_version, full_celex
from regwatch.law.readers.html_lines import HtmlLines
from regwatch.law.readers.html_plain import recognise_headings, unwrap
from regwatch.law.readers.markup import Element, check_language, parse_date, parse_html

_FIREWALL = re.compile(rb"awswaf|gokuProps|cf-challenge|captcha", re.IGNORECASE)
_REFERENCE = re.compile(r"0?(\d{4}[A-Z]{1,2}\d{4}(?:\(\d+\))?) ?— ?([A-Z]{2}) ?— ?([\d.]{10})")
_CELEX = re.compile(r"\b\d{5}[A-Z]{1,2}[\dA-Z/]+(?:\(\d+\))?")
_ENACTS = re.compile(
    r"(?:HAS|HAVE) (?:ADOPTED|DECIDED|AGREED)[A-Z ,]{0,60}[:.]?$|^HEREBY [A-Z ]+:$"
)
_REPEALED = re.compile("[Rr]epealed by ?:?")
_COLOPHON = re.compile(r"ELI: ?http\S+$|ISSN \d{4}-\d{3}[\dX] \(")
_AFTER_THE_END = "body[1]/following::text()[normalize-space()][not(parent::script|parent::style)]"
_OPENINGS = (Kind.ARTICLE, Kind.DIVISION, Kind.ANNEX)


def read_html(data: bytes, accepted: bool) -> Document:
    page = parse_html(data, accepted)
    # The portal wraps the act in its own menus.
    holders = page.xpath("//*[@id='document1' or @id='textTabContent' or @id='TexteOnly']")
    body = holders[-1] if holders else page.find("body")
    if not accepted and not holders and page.xpath(_AFTER_THE_END):
        raise UnreadableDocument("the page is damaged: it has text after the end of its body")
    reader = HtmlLines()
    if body is not None:
        reader.read(body)
    lines = [line for line in reader.lines if not _COLOPHON.match(line.words)]
    reference = next(filter(None, (_REFERENCE.match(line.words) for line in lines[:12])), None)
    if reference:
        document = _consolidation(page, reference, lines, reader.start)
    elif lines and body is not None and body.get("id") == "TexteOnly":
        document = _plain_page(page, lines)
    elif _header(page, "hd-ti") or _header(page, "doc-ti"):
        document = _official_journal(page, lines)
    elif _FIREWALL.search(data):
        raise UnreadableDocument("this is a firewall's challenge page, not legislation")
    elif page.xpath("//*[@id='op-header' or @id='MyEurlex']"):
        raise UnreadableDocument("this is a page of the EUR-Lex portal without the text of an act")
    else:
        raise UnreadableDocument("this web page is not legislation in any known EUR-Lex dialect")
    if not document.repealed and (not document.provisions or _missed_articles(document, lines)):
        raise UnreadableDocument("no articles were found: the page's dialect may be unknown")
    return replace(document, amendments=deletions(lines))


def _missed_articles(document: Document, lines: list[Line]) -> bool:
    """Whether the page has articles in markup that we do not know, which is not a deletion."""
    if document.corrigendum or document.partial:
        return False
    found = any(provision.id.startswith("article") for provision in document.provisions)
    return not found and any(line.words == "Article 1" for line in lines)


def _consolidation(
    page: Element, reference: re.Match[str], lines: list[Line], start: int
) -> Document:
    check_language(reference[2])
    act, day = f"3{reference[1]}", parse_date(reference[3], "%d.%m.%Y")
    cover, text = (lines[:start], lines[start:]) if start else (lines, lines)
    if not any(line.kind is Kind.ARTICLE for line in text) and not _header(page, "reference"):
        text = recognise_headings(text)
    title = _title(text if start else (), Kind.TITLE, Kind.HEADING)
    if not title.words:
        title = _title((line for line in cover if line.kind is Kind.TITLE), Kind.TITLE)
    repealed = any(_REPEALED.fullmatch(line.words) for line in cover[:40])
    repealers = (
        page.xpath("//p[contains(., 'epealed by')][1]/following::a[@title][1]/@title")
        if repealed
        else []
    )
    return Document(
        format=Format.HTML,
        act=act,
        version=consolidated_version(act, day),
        title=title.words,
        provisions=() if repealed else gather(title, _enacted(text)),
        applies_from=day,
        repealed=repealed,
        repealed_by=full_celex(repealers[0].partition(":")[0]) if repealers else "",
    )


def _official_journal(page: Element, lines: list[Line]) -> Document:
    check_language(_header(page, "hd-lg"))
    first = next((at for at, line in enumerate(lines) if line.kind in (Kind.TITLE, *_OPENINGS)), 0)
    if lines and lines[first].kind is Kind.TITLE and ANNEX.match(lines[first].words):
        lines[first].kind = Kind.ANNEX  # to a treaty, and published on its own
    title = _title(lines[first:], Kind.TITLE)
    corrigendum = title.words.lower().startswith("corrigendum")
    act = celex_from_title(title.words)
    text = list(dropwhile(lambda line: line.kind is Kind.TITLE, lines[first:]))
    return Document(
        format=Format.HTML,
        act=act,
        version="" if corrigendum else act,
        title=title.words,
        provisions=gather(title, text if corrigendum else _enacted(text)),
        published=parse_date(_header(page, "hd-date"), "%d.%m.%Y"),
        corrigendum=corrigendum,
        partial=not title.words,  # a single article or annex of a treaty
    )


def _plain_page(page: Element, lines: list[Line]) -> Document:
    check_language(_meta(page, "DC.language"))
    named = _CELEX.search(_meta(page, "DC.title") or page.findtext(".//title") or "")
    title = _meta(page, "DC.description") or lines[0].words
    act = named[0] if named else celex_from_title(title)
    corrigendum = title.lower().startswith("corrigendum")
    lines = recognise_headings(unwrap(lines))
    treaty = act.startswith("1")
    articles = [at for at, line in enumerate(lines) if line.kind is Kind.ARTICLE]
    if treaty and articles:
        # The page opens with the article's numbers in earlier treaties.
        lines = lines[max(at for at in articles if lines[at].words == lines[articles[0]].words) :]
    whole = corrigendum or (treaty and not articles)
    return Document(
        format=Format.HTML,
        act=act,
        version="" if corrigendum else act,
        title=title,
        provisions=gather(Line(Kind.TITLE, title), lines if whole else _enacted(lines)),
        published=_journal_date(_meta(page, "DC.source")),
        corrigendum=corrigendum,
        partial=treaty,
    )


def _title(lines: Iterable[Line], *kinds: Kind) -> Line:
    """The opening lines that are of these kinds, as one."""
    opening = takewhile(lambda line: line.kind in (*kinds, Kind.FOOTNOTE) or not line.words, lines)
    own = [line for line in opening if line.kind in kinds and not line.words.startswith("(OJ ")]
    marks = unique([mark for line in own for mark in line.marks])
    return Line(Kind.TITLE, " ".join(line.words for line in own), marks)


def _enacted(lines: list[Line]) -> list[Line]:
    """The lines that follow the preamble."""
    for at, line in enumerate(lines):
        if line.kind is Kind.ARTICLE and (line.certain or line.words == "Article 1"):
            break
        if _ENACTS.search(line.words[-100:]):
            return lines[at + 1 :]
    return lines[next((at for at, ln in enumerate(lines) if ln.kind in _OPENINGS), len(lines)) :]


def _header(page: Element, style: str) -> str:
    for paragraph in page.iter("p"):
        if paragraph.get("class") in (style, f"oj-{style}"):
            return tidy("".join(paragraph.itertext()))
    return ""


def _meta(page: Element, name: str) -> str:
    found = page.find(f".//meta[@name='{name}']")
    return "" if found is None else tidy(found.get("content", ""))


def _journal_date(source: str) -> date | None:
    found = re.search(r"\d\d/\d\d/\d{4}", source)
    return parse_date(found[0], "%d/%m/%Y") if found else None
